"""Reads a record backwards, and no further than it must."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, takewhile
from typing import NamedTuple

from pydantic_core import from_json

from companion.games._faces import ChooseFace
from companion.games.errors import RuleError
from companion.games.game import AnyGame
from companion.games.lines import Action, Rewind, Undo


class Numbered(NamedTuple):
    line: int
    """From 1."""
    action: Action


class LatestTurn(NamedTuple):
    line: int
    """The number of the line that ended it."""
    card_actions: tuple[Action, ...]
    """Those that led up to that line. A `History` doesn't keep them."""


def standing_actions(game: AnyGame, lines: Sequence[str]) -> Iterator[Numbered]:
    """Those that haven't been taken back, latest first. A choice of face isn't one."""
    undone, is_taken_back = 0, False
    for number in range(len(lines), 1, -1):
        action = game.read_action(from_json(lines[number - 1]))
        if isinstance(action, Undo | Rewind):
            undone += isinstance(action, Undo)
            is_taken_back = True
        elif action.ends_turn:
            is_taken_back = undone > 0
            undone -= is_taken_back
        if not (is_taken_back or isinstance(action, ChooseFace)):
            yield Numbered(number, action)


def latest_turn(game: AnyGame, lines: Sequence[str]) -> LatestTurn:
    """The turn that an undo would take back."""
    backwards = dropwhile(_is_within_turn, standing_actions(game, lines))
    if (end := next(backwards, None)) is None:
        raise RuleError("there is nothing to undo")
    cards = [each.action for each in takewhile(_is_within_turn, backwards)]
    return LatestTurn(end.line, tuple(reversed(cards)))


def _is_within_turn(each: Numbered) -> bool:
    return not each.action.ends_turn
