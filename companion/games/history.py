"""A game and the way it got there."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from typing import Any, Self

from companion.games._cast import CAST, character_named, character_of
from companion.games._faces import ChooseFace, face_on_arrival, first_faces, uses_kit, wearing
from companion.games.errors import RuleError
from companion.games.frozen import replace
from companion.games.game import AnyGame
from companion.games.lines import FORMAT, Action, Json, Rewind, Undo, check
from companion.games.people import Join, Seat, _as_known, seat_of
from companion.games.registry import GAMES
from companion.games.ring import check_among
from companion.games.story import Story, Turn


@dataclass(frozen=True)
class _PutOff:
    """An earlier point that has only been replayed without its card actions."""

    without_cards: "History | None"
    replay: Callable[[], "History | None"]

    @cached_property
    def whole(self) -> "History | None":
        return self.replay()


class _Link:
    """The field `History.before`. If that was put off, to read it is to replay it."""

    def __get__(self, point: "History | None", owner: type) -> "History | None":
        link: History | _PutOff | None = point and point.__dict__["before"]
        return link.whole if isinstance(link, _PutOff) else link

    def __set__(self, point: "History", link: "History | _PutOff | None") -> None:
        point.__dict__["before"] = link


@dataclass(frozen=True, eq=False, repr=False)
class History:
    """The present state, linked to the one before it, so an action or an undo costs the same at any length.

    >>> players = [{"name": "Ada"}, {"name": "Bo"}]
    >>> game = History.open({"game": "junior", "format": 1, "youngest": "Bo", "players": players})
    >>> game.play({"do": "scenario", "right": ["Bo"], "die": 4}).summary()["positions"]
    {'Ada': 0, 'Bo': 4}
    """

    game: AnyGame
    setup: Any
    state: Any
    action: Action | None = None
    before: _Link = _Link()
    """Where the turn of `action` began. Card actions on the way aren't kept: undo never stops at one."""

    @classmethod
    def open(cls, line: Any) -> Self:
        """The start of the game that a set-up line describes."""
        if not isinstance(line, dict):
            raise RuleError("a set-up should be a JSON object, in braces")
        key, version = line.get("game"), line.get("format")
        if not isinstance(key, str) or key not in GAMES:
            raise RuleError(f'a set-up needs "game": one of {", ".join(GAMES)}')
        if type(version) is int and version > FORMAT:
            raise RuleError(f"format {version} is from a newer Tableside; this one reads format {FORMAT}")
        game = GAMES[key]
        setup = check(game.setup, line)
        if setup.cards == "dealt":
            if game.dealt is None:
                raise RuleError(f"{game.title} is played with paper cards only")
            game = game.dealt
        start = cls(game, setup, game.start(setup))._wearing(dict(enumerate(first_faces(setup).values())))
        names = [seat.name for seat in start.seats]
        check_among(setup.bots, names if game.bot else (), names, 'can be a bot only with "cards": "dealt"')
        return start

    def play(self, line: Any) -> "History":
        return self.after(self.game.read_action(line))

    def after(self, action: Action) -> "History":
        turn = self.turn
        if _is_ordinary(type(action)):
            return self._applied(action, turn)
        if isinstance(action, ChooseFace):
            return self._with_choice(action)
        if isinstance(action, Rewind):
            return self._back_to(turn)
        if isinstance(action, Join):
            action = _as_known(self.seats, action)
            return self._applied(action, turn)._with_arrival(action.name)
        if turn.before is None:
            raise RuleError("there is nothing to undo")
        return self._back_to(turn.before)

    def _applied(self, action: Action, turn: "History") -> "History":
        return replace(self, state=self.game.apply(self.state, action), action=action, before=turn)

    def _back_to(self, earlier: "History") -> "History":
        return earlier._wearing({seat.number: seat._face for seat in self.seats})

    def _wearing(self, faces: Mapping[int, str]) -> Self:
        if self.game._with_seats is None or (seats := wearing(self.seats, faces)) is self.seats:
            return self
        return replace(self, state=self.game._with_seats(self.state, seats))

    def _with_arrival(self, name: str) -> "History":
        if self.game._with_seats is None or uses_kit(self.setup):
            return self
        seat = seat_of(self.seats, name)
        return self._wearing({seat.number: face_on_arrival(self.seats, seat, self._printed_faces)})

    def _with_choice(self, choice: ChooseFace) -> "History":
        seat, character = seat_of(self.seats, choice.name), character_named(choice.to)
        if why := self._face_is_fixed(seat):
            raise RuleError(why)
        if character is None:
            raise RuleError(f"“{choice.to}” is not one of the cast: {', '.join(each.name for each in CAST)}")
        if holder := self._faces_taken(seat).get(character.name):
            raise RuleError(f"{character.name} is taken, by {holder}")
        return self._wearing({seat.number: character.name})

    @property
    def _printed_faces(self) -> dict[int, str]:
        """By seat, those on this game's paper cards."""
        is_printed = self.game._prints_faces and self.setup.cards == "paper"
        return dict(enumerate(first_faces(self.setup).values())) if is_printed else {}

    def _face_is_fixed(self, seat: Seat) -> str | None:
        """Why this player can't choose."""
        if not seat._face:
            return "in this game, each face is the one on that player’s cards"
        if seat._is_team and self.game._has_scores(self.state) and not self.over:
            return "a team keeps its face once the race has begun"
        return None

    def _faces_taken(self, seat: Seat) -> dict[str, str]:
        """Those that are another player's, or on another's cards, each with that player."""
        others, printed = [each for each in self.seats if each is not seat], self._printed_faces
        taken = {printed[each.number]: each.name for each in others if each.number in printed}
        return {
            face: name
            for face, name in (taken | {s._face: s.name for s in others}).items()
            if face != seat._face
        }

    @property
    def has_card_actions(self) -> bool:
        """Cards have moved since the turn in play began."""
        return self.turn is not self

    @property
    def turn(self) -> "History":
        """Where the turn in play began."""
        return (self.action and not self.action.ends_turn and self.before) or self

    def summary(self) -> Json:
        return self.game.summary(self.state)

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.game.seats(self.state)

    @property
    def over(self) -> bool:
        return bool(self.game.winners(self.state))

    @property
    def _champions(self) -> tuple[str, ...]:
        """The winners whom a screen cheers: nobody, if the game ended before anyone had scored."""
        return self.game.winners(self.state) if self.game._has_scores(self.state) else ()

    @property
    def latest(self) -> str | None:
        """What an undo would take back."""
        turn = self.turn
        before = turn._scored_before
        return self.game.describe(before.state, turn.action) if before and turn.action else None

    def story(self) -> Story:
        points = pairwise(self.turn._scored_past())
        turns = [Turn(before.state, after.action, after.state) for after, before in points if after.action]
        characters = {seat.name: each for seat in self.seats if (each := character_of(seat))}
        return replace(self.game.story(turns[::-1]), _characters=characters)

    def past(self) -> Iterator["History"]:
        """This point and every earlier one, latest first, without what was taken back."""
        point: History | None = self
        while point:
            yield point
            point = point.before

    @property
    def _scored_before(self) -> "History | None":
        """As `before`, for a reader who looks at no dealt cards. It replays nothing that was put off.

        Screens must use this: a wait while they are drawn doesn't count as their being late.
        """
        link: History | _PutOff | None = self.__dict__["before"]
        return link.without_cards if isinstance(link, _PutOff) else link

    def _scored_past(self) -> Iterator["History"]:
        """As `past`, by `_scored_before`."""
        point: History | None = self
        while point:
            yield point
            point = point._scored_before

    def _with_past_put_off(self, replay: Callable[[], "History"]) -> Self:
        """For a point whose past lacks its card actions. `replay` gives the same point, with them."""
        return replace(self, before=_PutOff(self.before, lambda: replay().before))


@cache
def _is_ordinary(kind: type[Action]) -> bool:
    """Whether the game's own rules do all that it needs."""
    return not issubclass(kind, ChooseFace | Rewind | Join | Undo)
