"""The seam: everything that the table, the web and the command line know of a game."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, Generic, TypeVar

from companion.games._box import Box, Setup
from companion.games._box import Entry as Entry
from companion.games._faces import ChooseFace
from companion.games._signs import Parts
from companion.games.errors import RuleError
from companion.games.flow import Step
from companion.games.lines import Action, Json, Undo, check
from companion.games.people import Seat
from companion.games.seat_view import Bot
from companion.games.story import Story, Turn
from companion.games.timing import Timing

State = TypeVar("State")


@dataclass(frozen=True)
class ScoreSheet:
    columns: tuple[str, ...]
    rows: tuple[tuple[str | int | Fraction | None, ...], ...]
    status: str


@dataclass(frozen=True, kw_only=True)
class Game(Box[Setup], Generic[Setup, State]):
    """It takes the fields of `Box` too."""

    blurb: str
    actions: tuple[type[Action], ...]
    steps: tuple[type[Step[State]], ...]

    first: str
    """The key of the set-up line that names who begins."""
    start: Callable[[Setup], State]
    apply: Callable[[State, Action], State]
    """The state after an action, or a RuleError."""
    begin: Callable[[State], Step[State]]
    """The first step of the turn that this state is waiting for."""
    seats: Callable[[State], tuple[Seat, ...]]
    winners: Callable[[State], tuple[str, ...]]
    """Empty until the game is over."""
    summary: Callable[[State], Json]
    """The public state, with nothing secret in it."""
    sheet: Callable[[State], ScoreSheet]
    describe: Callable[[State, Action], str]
    """Names an action, given the state before it, to follow the words "take back"."""

    reopen: Callable[[State, Action], Step[State] | None] = lambda state, action: None
    """Where UNDO lands: the step that would write this action, given the state just before it."""
    rulings: Mapping[str, Callable[[State, Action], bool]] = field(default_factory=dict)
    """Rules that are newer than some records. Each is a key of an action, and when it applies: the table
    sets it to true in a posted line that leaves it out. A line without it replays by the older rule."""
    emblem: str = "logo"
    """The name of the drawing, in `printables/art`, that stands for the game."""
    picture: Callable[[State, Seat], str] = lambda state, seat: "logo"
    """The one that stands for a player."""
    lessons: tuple[str, ...] = ()
    """How to play, one line for each picture of `screens/lessons.html`."""
    scrambles: bool = False
    """Quickness counts, so the table offers a practice and head starts."""
    shares_phones: bool = False
    """Nobody is in a hurry, so one phone can hold several seats."""
    standing: Callable[[State, Seat], Any] = lambda state, seat: None
    """How one player is doing, for their phone. Nothing in it is secret."""
    story: Callable[[Sequence[Turn[State]]], Story] = lambda turns: Story()
    timing: Timing[Setup, State] | None = None
    teams: tuple[str, ...] = ()
    """What `enrol` calls its teams by default. A list of players knows them when it sees them."""
    lengths: Mapping[str, Json] = field(default_factory=dict)
    """House rules by a word for how long they take, the shortest first. A rig with no screen offers these."""
    _proposed: Json = field(default_factory=dict)
    """House rules that set-up and the rig turn on, until the host says otherwise."""
    _unscored: Callable[[State], Parts] = lambda state: ()
    """A sign for how the players stand in ways that the sheet doesn't show yet."""
    demo_players: int | None = None
    """The seats at `tableside demo`; by default, as many as `sample` has."""
    demo_rules: Json | None = None
    """House rules that keep a demo short."""
    _tension: Callable[[State], float] = lambda state: 0.0
    """How near the end is, from 0 to 1. The music follows it."""
    _with_seats: Callable[[State, tuple[Seat, ...]], State] | None = None
    """The state with its seats in other faces. With `faces` in its set-up, everyone has one."""
    _prints_faces: bool = False
    """Its paper cards have the players' faces on them."""
    _has_scores: Callable[[State], bool] = lambda state: True
    _needed: Callable[[State], Collection[str]] = lambda state: ()
    """Those without any one of whom the game couldn't be finished."""
    _is_too_late: Callable[[State], bool] = lambda state: False
    """Nobody can join for the rest of the game."""
    _benched: Callable[[State], Sequence[str]] = lambda state: ()
    """Those who have a seat, but play only from the next round."""

    card_layer: "Callable[[AnyGame], AnyGame] | None" = None
    """Makes `dealt` from this game. It is called when first needed, which keeps the start quick."""
    _fresh_deal: type[Action] | None = None
    """A card action after which the state is the same, whether or not the earlier ones are left out."""
    hand: Callable[[State, Any, Seat], Any] = lambda state, step, seat: None
    """What only this player may see, at this step."""
    bot: Bot | None = None

    @cached_property
    def dealt(self) -> "AnyGame | None":
        """The same game with its cards on phones."""
        return self.card_layer(self) if self.card_layer else None

    def has(self, action_type: type[Action]) -> bool:
        """Whether it takes this kind of action, or a subclass: `game.has(Rename)`."""
        return any(issubclass(kind, action_type) for kind in self._kinds.values())

    def read_action(self, line: Any) -> Action:
        if not isinstance(line, dict):
            raise RuleError("an action should be a JSON object, in braces")
        kind = line.get("do")
        if not isinstance(kind, str) or kind not in self._kinds:
            fault = (
                '"do" is missing' if kind is None else f"“{str(kind)[:40]}” is not an action of {self.title}"
            )
            raise RuleError(f"{fault}; the actions are {', '.join(self._kinds)}")
        return check(self._kinds[kind], line)

    @cached_property
    def _kinds(self) -> dict[str, type[Action]]:
        models: tuple[type[Action], ...] = (*self.actions, *([ChooseFace] if self._with_seats else []), Undo)
        return {model.model_fields["do"].default: model for model in models}


AnyGame = Game[Any, Any]


def shown(cell: str | int | Fraction | None) -> str:
    """A cell of a score sheet."""
    return "–" if cell is None else one_decimal(cell) if isinstance(cell, Fraction) else str(cell)


def one_decimal(points: Fraction | int) -> str:
    """Points as they are shown. A half rounds up, as it does at school."""
    tenths = int(abs(Fraction(points)) * 10 + Fraction(1, 2))
    return f"{'-' if points < 0 else ''}{tenths // 10}.{tenths % 10}"
