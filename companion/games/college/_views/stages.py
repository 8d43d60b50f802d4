"""What the display shows in the middle of the ring."""

from collections import Counter
from typing import TYPE_CHECKING, Literal, NamedTuple

from companion.games._cast import Character
from companion.games._layout import shortened
from companion.games._parts import Invitation, View
from companion.games._show import Person, Show, person
from companion.games.college._absence import degrees_out
from companion.games.college._onlookers import backers, night_students
from companion.games.college._printed import alias_on_cards, in_play
from companion.games.college._views import shows
from companion.games.college._views.photo import Photo, photo
from companion.games.college.semester import Settlement
from companion.games.college.state import Cards, College
from companion.games.college.verdict import Role, Verdict
from companion.games.moment import Moment
from companion.games.race import Race
from companion.games.ring import leftwards

if TYPE_CHECKING:
    from companion.games.college.dealt.state import DealtCollege, Face

_COINS_SHOWN = 2


class Cast(NamedTuple):
    """The characters whose cards are dealt."""

    characters: tuple[Character, ...]
    template: str = "college/cast.html"


class Dealing(NamedTuple):
    again: bool
    without_phones: tuple[str, ...] | None
    """None with paper cards."""
    for_the_middle: int | None
    """How many Degree Cards; None if they are on screen only."""
    invitation: Invitation | None
    cast: Cast | None
    to_the_fund: str
    """What to do with the Degree Cards of those who have just gone home."""
    template: str = "college/stages/dealing.html"


class Short(NamedTuple):
    has_bots: bool
    invitation: Invitation | None
    template: str = "college/stages/short.html"


class Passing(NamedTuple):
    study_area: Cards
    fund: int
    countdown: int | None
    is_trading: bool
    passes: int | None
    """None with paper cards."""
    troubles: tuple[tuple[str, str], ...]
    schools: tuple[str, ...]
    has_night_school: bool
    show: Show | None
    template: str = "college/stages/passing.html"


class Scramble(NamedTuple):
    left: Cards
    template: str = "college/stages/scramble.html"


class Toss(NamedTuple):
    """A coin that settled a tie, or chose among those who never pressed."""

    tied: tuple[str, ...]
    flunks: bool
    chosen: str
    have_pressed: bool
    template: str = "college/stages/toss.html"


class Doubting(NamedTuple):
    cut_off: str | None
    """The flunkout, unless the doubt is only about the time of a press."""
    tosses: tuple[Toss, ...]
    template: str = "college/stages/doubting.html"


class Culprit(NamedTuple):
    """The flunkout, large."""

    who: Person
    is_expelled: bool = False
    template: str = "college/stages/culprit.html"


class Naming(NamedTuple):
    role: Role
    professor: str | None
    has_cast: bool
    tosses: tuple[Toss, ...]
    culprit: Culprit | None
    photo: Photo | None
    show: Show | None
    template: str = "college/stages/naming.html"


class Settling(NamedTuple):
    professor: str | None
    flunkout: str
    by_hand: bool
    """The Degree Cards are paper."""
    grabbed: bool
    fee: int | None
    forfeit: int | None
    excused: str | None
    graduate: str | None
    printed_as: str | None
    """The character on the quatro, unless that is the graduate's name too."""
    trades: bool
    tosses: tuple[Toss, ...]
    culprit: Culprit
    photo: Photo | None
    show: Show
    template: str = "college/stages/settling.html"

    @property
    def lines(self) -> int:
        """About how many the list has to make room for, counting what shares the stage with it."""
        extras = (self.printed_as, self.by_hand, self.forfeit is not None, self.trades)
        return 2 + sum(map(bool, extras)) + len(self.tosses) + 3 * bool(self.photo)


class Laid(NamedTuple):
    """One finalist's card in a death semester."""

    number: int
    who: Person
    is_down: bool
    card: "Face | None"
    """Once it is face up, with dealt cards."""
    fate: Literal["", "professor", "safe", "out"]
    fans: int


class Reveal(NamedTuple):
    number: int
    finalists: tuple[Laid, ...]
    """The professor first."""
    is_stalemate: bool
    """And the table has to deal with it."""
    show: Show | None
    template: str = "college/stages/reveal.html"


def is_dealt(moment: Moment) -> bool:
    return bool(moment.history.setup.cards == "dealt")


def cast_of(state: College) -> Cast | None:
    return Cast(in_play(state)) if state.has_cast else None


def stage(moment: Moment, race: Race, verdict: Verdict | None, settlement: Settlement | None) -> View:
    state: College = moment.history.state
    round_, screen = state.round, moment.prompt.screen
    if screen == "dealing":
        return _dealing(moment, state)
    if screen.startswith("short"):
        return Short(is_dealt(moment), moment.invitation)
    if screen in ("passing", "trading"):
        return _passing(moment, state)
    if screen == "scramble":
        return Scramble(round_.study_area[: len(round_.study_area) - len(race.order)])
    if verdict is None:
        return _reveal(moment, state)
    tosses = tuple(
        Toss(
            tuple(sorted(coin.order)),
            flunks := coin.decides == "flunkout",
            coin.order[-1 if flunks else 0],
            have_pressed=not verdict.race.groups or coin.order[0] in verdict.race.order,
        )
        for coin in verdict.coins[:_COINS_SHOWN]
    )
    if settlement:
        finish = photo(verdict, moment.chairs) if is_dealt(moment) else None
        return Settling(
            professor=verdict.professor,
            flunkout=settlement.flunkout,
            by_hand=state.rules.degree_cards == "paper" and not is_dealt(moment),
            grabbed=not verdict.order,
            fee=settlement.fee,
            forfeit=settlement.forfeit,
            excused=settlement.excused,
            graduate=verdict.graduate,
            printed_as=verdict.graduate and alias_on_cards(state, verdict.graduate),
            trades=settlement.forfeit is None and not is_dealt(moment),
            tosses=tosses,
            culprit=Culprit(person(moment.chairs[settlement.flunkout]), settlement.forfeit is not None),
            photo=finish,
            show=shows.settling(moment, verdict, settlement, finish),
        )
    if screen == "doubting":
        return Doubting(verdict.flunkout if verdict.flunkout in race.dropped else None, tosses)
    culprit = Culprit(person(moment.chairs[verdict.flunkout])) if verdict.flunkout else None
    finish = photo(verdict, moment.chairs)
    show = shows.naming(moment, verdict, finish)
    return Naming(moment.step.role, verdict.professor, state.has_cast, tosses, culprit, finish, show)


def _dealing(moment: Moment, state: College) -> Dealing:
    round_ = state.round
    without_phones = tuple(
        name for name, chair in moment.chairs.items() if name in round_.ring and not chair.by
    )
    to_the_fund = degrees_out(state).line if round_.taken_out and not is_dealt(moment) else ""
    return Dealing(
        again=round_.semesters > 0,
        without_phones=without_phones if is_dealt(moment) else None,
        for_the_middle=len(round_.study_area) if state.rules.degree_cards == "paper" else None,
        invitation=None if to_the_fund else moment.invitation,
        cast=cast_of(state),
        to_the_fund=shortened(to_the_fund, state.names),
    )


def _passing(moment: Moment, state: College) -> Passing:
    round_, chairs = state.round, moment.chairs.items()
    return Passing(
        study_area=round_.study_area,
        fund=round_._fund_held,
        countdown=getattr(moment.step, "count", None),
        is_trading=moment.prompt.screen == "trading",
        passes=moment.history.state.passes if is_dealt(moment) else None,
        troubles=tuple(
            (name, each.trouble) for name, each in chairs if each.trouble and name in round_.active
        ),
        schools=state.schools,
        has_night_school=bool(night_students(state)),
        show=shows.passing(moment),
    )


def _reveal(moment: Moment, state: College) -> Reveal:
    round_, chairs = state.round, moment.chairs
    *rivals, professor = leftwards(round_.ring, round_.professor, round_.active)
    cards: dict[str, Face] = {}
    show: Show | None
    if moment.prompt.screen == "showing":
        dealt: DealtCollege = moment.history.state
        cards = {name: dealt.faces[card] for name, card in dealt.laid.items()}
        down, out = round_.active, dealt.matched
        show = shows.turning(moment, (professor, *rivals), out)
    elif is_dealt(moment):
        down, out = tuple(moment.step.picks), ()
        show = shows.laying(moment, down[-1:])
    else:
        down, out = round_.active, moment.step.picked
        show = shows.owning_up(moment, out[-1]) if out else shows.laying(moment, (professor, *rivals))
    fans = Counter(backers(state, getattr(moment.step, "backs", {})).values())
    finalists = tuple(
        Laid(
            chairs[name].seat.number,
            person(chairs[name]),
            name in down,
            cards.get(name),
            "professor" if name == professor else "out" if name in out else "safe" if cards else "",
            fans[name],
        )
        for name in (professor, *rivals)
    )
    return Reveal(round_.reveals + 1, finalists, round_.is_stalemate and not is_dealt(moment), show)
