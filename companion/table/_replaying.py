"""Makes a `History` of a game in the journal."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from pydantic_core import from_json

from companion.games.errors import RuleError
from companion.games.game import AnyGame
from companion.games.history import History
from companion.games.lines import CardAction
from companion.table._going_back import standing_actions
from companion.table.storage.database import DamageError
from companion.table.storage.journal import Journal

TURNS_AT_HAND = 20
"""UNDO goes back further than this after a start, before it has to wait for the rest to be replayed."""


@dataclass(frozen=True)
class Stored:
    """A game's lines as they were read, so that they can be replayed after the journal has moved on."""

    name: str
    lines: Sequence[str]
    give_way: Callable[[], None] = lambda: None

    @classmethod
    def read(cls, journal: Journal, game: int) -> "Stored":
        lines = [journal.setup(game), *journal.lines(game)[1:]]
        return cls(f"game {game} in {journal.folder}", lines, journal._give_way)

    def replayed(self, *, until: int | None = None) -> History:
        """Checks every line, or those up to and with line `until`."""
        number = 1
        try:
            history = History.open(from_json(self.lines[0]))
            for line in self.lines[1:until]:
                number += 1
                self.give_way()
                history = history.play(from_json(line))
        except (RuleError, ValueError) as error:
            raise DamageError(f"{self.name} is damaged at line {number}: {error}") from None
        return history

    def skimmed(self) -> History:
        """The same history, sooner: card actions before a recent deal are replayed only if they are wanted.

        Until then they aren't checked either, so this is for rows whose checksums have been.
        """
        with suppress(RuleError, ValueError, LookupError, TypeError):  # `replayed` names the bad line.
            start = self.replayed(until=1)
            if turn := _dealing_turn(start.game, self.lines):
                return self._skimmed(start, *turn)
        return self.replayed()

    def _skimmed(self, history: History, deal: int, end: int) -> History:
        skipped = {do for do, kind in history.game._kinds.items() if issubclass(kind, CardAction)}
        for number, line in enumerate(map(from_json, self.lines[1:]), start=2):
            if number >= deal or line["do"] not in skipped:
                history = history.play(line)
            if number == end:
                history = history._with_past_put_off(lambda: self.replayed(until=end))
        return history


def _dealing_turn(game: AnyGame, lines: Sequence[str]) -> tuple[int, int] | None:
    """The first and last line of the latest turn that dealt afresh, before those that are kept at hand."""
    if game._fresh_deal is None:
        return None
    ends = []
    for number, action in standing_actions(game, lines):
        if action.ends_turn:
            ends.append(number)
        elif len(ends) > TURNS_AT_HAND and isinstance(action, game._fresh_deal):
            return number, ends[-1]
    return None
