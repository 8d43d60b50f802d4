"""One game and its journal: the single writer."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from random import Random
from typing import Any, Self, TypedDict, TypeVar, cast

from pydantic import PydanticSchemaGenerationError, TypeAdapter, ValidationError

from companion.games._faces import ChooseFace
from companion.games._posting import read_posted
from companion.games._seen import chance_key
from companion.games._teams import MemberChange
from companion.games.errors import RuleError
from companion.games.flow import Commit, Step
from companion.games.history import History
from companion.games.lines import Action, Json, Undo, supplied
from companion.games.people import Rename
from companion.table._going_back import latest_turn
from companion.table._replaying import Stored
from companion.table.storage.journal import Journal

T = TypeVar("T")
OUTLINE = "outline"
_STEP = "step"
_INTERRUPTED = "step before line {}"


class _SavedStep(TypedDict):
    step: str
    """Its class's `saved_as`."""
    fields: Json


def load_history(journal: Journal, game: int) -> History:
    return Stored.read(journal, game).replayed()


def outline(history: History) -> Json:
    """What a list of games shows of this one. It is kept beside the record, so a list replays nothing."""
    game, players = history.game, [seat.name for seat in history.seats]
    return {"game": game.key, "players": players, "winners": list(game.winners(history.state))}


class Match:
    """A game's record and the step that it stands at. Every change is written to the journal as it is made.

    Actions and chance are synced. A half-made choice, which is a step or a secret pick, is synced behind.
    So is the verdict of a race, with its coins: they are kept or lost together, and no other race has them.
    """

    def __init__(self, journal: Journal, game: int, history: History, luck: Random) -> None:
        self.id = game
        self.history = history
        self.writes = 0
        """Goes up whenever the record grows, but for a choice of face, which disturbs nothing."""
        self._journal = journal
        self._luck = luck
        self._picked: dict[str, int] = {}
        """Chance that nobody has seen yet. It is written with the step that shows it, in the same sync."""
        self._saved: _SavedStep | None = journal.note(game, _STEP)
        self.step: Step[Any] = self._restored(self._saved) or self._begun(history)

    @classmethod
    def start(cls, journal: Journal, line: Any, *, supplies: Mapping[str, Any], luck: Random) -> Self:
        """Check a set-up line, and make its game the current one. It keeps its own copy of the supplies."""
        History.open(line)
        setup = supplied(line, supplies)
        history = History.open(setup)
        notes = {OUTLINE: outline(history)}
        # Card actions can't be replayed without the deck, so a dealt game's record carries it.
        first = setup if history.setup.cards == "dealt" else line
        return cls(journal, journal.add_game(setup, [first], notes=notes, current=True), history, luck)

    @property
    def state(self) -> Any:
        return self.history.state

    @property
    def has_draft(self) -> bool:
        """Part of a turn has been played that the record doesn't hold yet."""
        return self._saved is not None

    def post(self, line: Any) -> None:
        """Apply an action line from outside. A retry, known by its id, changes nothing."""
        game = self.history.game
        action = read_posted(game, line)
        earlier = None if action.id is None else self._journal.line_with_id(self.id, action.id)
        if earlier is not None:
            as_posted = {
                key: value for key, value in earlier.items() if key in line or key not in game.rulings
            }
            if game.read_action(as_posted) != action:
                raise RuleError(f"the id {action.id!r} was already used for another action")
            return
        rulings = game.rulings.items()
        if newer := {
            key: True for key, applies in rulings if key not in line and applies(self.state, action)
        }:
            action = game.read_action(line := line | newer)
        history, notes = self.history.after(action), {}
        if isinstance(action, ChooseFace):
            self._journal.write(self.id, [line])
            self.history = history
            return
        if self._saved and action.ends_turn and not isinstance(action, Undo):
            notes[_INTERRUPTED.format(self._journal._length(self.id) + 1)] = self._saved
        self._write(history, [line], self._step_after(action, history), notes=notes)

    def advance(self, outcome: Step[Any] | Commit, *, _is_of_race: bool = False) -> None:
        commit = outcome if isinstance(outcome, Commit) else Commit(then=outcome)
        history = self.history
        for action in commit.actions:
            history = history.after(action)
        lines = [action.line() for action in commit.actions]
        are_choices = all(each.is_choice for each in commit.actions)
        self._write(history, lines, commit.then, are_choices=are_choices, is_of_race=_is_of_race)

    def _step_back(self) -> None:
        """Take back the latest action, and stand where the table stood just before it, with all that it knew.

        An `undo` line goes back a whole turn, so that turn's card actions are written again after it.
        """
        game, undone = self.history.game, self.history.turn.action
        turn = latest_turn(game, self._journal.lines(self.id))
        actions, history = (Undo(), *turn.card_actions), self.history
        for action in actions:
            history = history.after(action)
        step = undone and game.reopen(history.state, undone)
        step = step or self._restored(self.note(_INTERRUPTED.format(turn.line)))
        self._write(history, [action.line() for action in actions], step)

    def rewind(self) -> None:
        """Go to where the turn takes up after a break. The disk has that step already."""
        self.step = self.step.resumed() or self._begun(self.history)

    def pick(self, occasion: str, among: int) -> int:
        key = chance_key(occasion, among)
        picked: int | None = self._picked.get(key, self.note(key))
        if picked is None:
            picked = self._picked[key] = self._luck.randrange(among)
        return picked

    def shuffled(self, occasion: str, cards: Sequence[T]) -> tuple[T, ...]:
        return tuple(Random(self.pick(occasion, 2**128)).sample(cards, len(cards)))

    def note(self, key: str) -> Any:
        return self._journal.note(self.id, key)

    def keep(self, key: str, value: Any) -> None:
        self._journal.write(self.id, notes={key: value})

    def record(self) -> str:
        return self._journal.record(self.id)

    def _step_after(self, action: Action, history: History) -> Step[Any] | None:
        """An action from outside starts the turn again, unless it only gives someone a new name."""
        if isinstance(action, MemberChange):
            return self.step.resumed()
        if isinstance(action, Rename) and (step := self.step.resumed()):
            return step.renamed(action)
        return self.step._interrupted(self.state, history.state)

    def _write(
        self,
        history: History,
        lines: Sequence[Json],
        step: Step[Any] | None,
        *,
        are_choices: bool = False,
        is_of_race: bool = False,
        notes: Json | None = None,
    ) -> None:
        begun = self._begun(history)
        step = step or begun
        resumed = step.resumed()
        saved = None if resumed in (None, begun) else _dumped(resumed)
        if saved and not self._saved:  # Each is slow to make, so none is left until a scramble needs it.
            for kind in history.game.steps:
                with suppress(PydanticSchemaGenerationError):
                    _adapter(cast(type, kind))
        is_same_kind = type(step) is type(self.step)
        seen = self._picked if is_same_kind else {**self._picked, **step._shows(history.state)}
        notes = {**(notes or {}), **seen, **({} if saved == self._saved else {_STEP: saved})}
        if lines and (told := outline(history)) != outline(self.history):
            notes[OUTLINE] = told
        # The last choice turns them all over, and what has been seen must not be played again.
        is_half_made = (is_of_race or not seen) and (not lines or (are_choices and is_same_kind))
        if lines or notes:
            write = partial(self._journal.write, self.id, lines, notes)
            self._journal._commits.behind(write) if is_half_made else write()
        self.history, self.step, self._saved, self._picked = history, step, saved, {}
        self.writes += bool(lines)

    def _restored(self, saved: _SavedStep | None) -> Step[Any] | None:
        for kind in self.history.game.steps:
            if saved and kind.saved_as == saved["step"]:
                try:
                    step: Step[Any] = _adapter(cast(type, kind)).validate_python(saved["fields"])
                except ValidationError:
                    return None  # Saved by a release whose steps differ. The record is whole without it.
                return step
        return None

    @staticmethod
    def _begun(history: History) -> Step[Any]:
        return history.game.begin(history.state)


def _dumped(step: Step[Any]) -> _SavedStep:
    kind: type = type(step)
    return {"step": step.saved_as, "fields": _adapter(kind).dump_python(step, mode="json")}


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
