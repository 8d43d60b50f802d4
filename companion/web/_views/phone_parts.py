"""Draws a phone. A seated one is put together from kept parts, as forty may be due at once."""

from typing import NamedTuple

from markupsafe import Markup

from companion.games._cast import Character, alias, character_of
from companion.games._parts import View
from companion.games.people import Join, Seat
from companion.games.registry import GAMES
from companion.games.seat_view import SeatView
from companion.web._kept import kept_for_the_game
from companion.web._plain import Plain
from companion.web._views.own import Name, maker, plain_template
from companion.web._views.phone import PhoneView
from companion.web.templating import _halves, _part, render


class SeatFrame(NamedTuple):
    number: int
    name: str
    picture: str
    character: Character | None
    others: tuple[str, ...]
    """Those to whom the phone can be passed."""
    free: tuple[str, ...]
    """Those with whom it can be shared."""
    members: tuple[str, ...]
    me: str | None
    """Whose phone it is, in a team."""
    is_muted: bool
    can_choose: bool
    side: str
    """Such as their university."""
    suspense: float
    template: str = "live/phone/seat.html"

    @property
    def alias(self) -> str | None:
        return alias(self.name, self.character)


class Turn(NamedTuple):
    """Whose turn it is in a team; between turns, who is in it."""

    members: tuple[str, ...]
    called: str | None
    is_mine: bool
    template: str = "live/phone/turn.html"


class Button(NamedTuple):
    line: str
    ask: str | None
    told: str | None
    template: str = "live/phone/button.html"


class GoneHome(NamedTuple):
    name: str
    refusal: str | None
    is_waiting: bool
    is_unapproved: bool
    is_too_late: bool
    is_over: bool
    can_return: bool
    template: str = "live/phone/gone-home.html"


def draw_phone(phone: PhoneView) -> Markup:
    return Markup("".join(phone_parts(phone)))


def phone_parts(phone: PhoneView) -> tuple[str, ...]:
    """Its HTML, in pieces that mostly come up again and again."""
    view, key = phone.view, phone.game
    if view is None or key is None:
        page = "curtain" if phone.pass_to else "waiting" if phone.waiting_as else "door"
        return (str(render(f"live/phone/{'removed' if phone._is_removed else page}.html", view=phone)),)
    seat = view.seat
    others = tuple(other.name for other in phone.others) if phone.others else ()
    free = phone.free if phone.can_share else ()
    me = phone._member.name if phone._member else None
    head, tail = _frame(key, seat, view.picture, others, free, me, phone._is_muted, phone._suspense)
    if seat.home or (phone._member and phone._member.home):
        gone = GoneHome(
            me or seat.name,
            phone.refusal,
            bool(phone.waiting_as),
            phone._is_unapproved,
            phone._is_too_late,
            not phone._is_late,
            GAMES[key].has(Join),
        )
        return head, _part(gone), tail
    body = _own(key, "hand", phone, view) if view.hand else Button(view.line, view.ask, phone._told)
    turn = _part(Turn(seat.members, view._called, view._called == me)) if seat.members else ""
    turn += _part(phone._clock) if phone._clock else ""
    return head, _part(_own(key, "standing", phone, view)), turn, _part(body), tail


@kept_for_the_game(256)
def _frame(
    key: str,
    seat: Seat,
    picture: str,
    others: tuple[str, ...],
    free: tuple[str, ...],
    me: str | None,
    is_muted: bool,
    suspense: float,
) -> tuple[str, str]:
    side = seat.team if GAMES[key].teams else ""
    who = (seat.number, seat.name, picture, character_of(seat))
    return _halves(
        SeatFrame(*who, others, free, seat.members, me, is_muted, bool(seat._face), side, suspense)
    )


def _own(key: str, name: Name, phone: PhoneView, view: SeatView) -> View | None:
    if make := maker(key, name):
        return make(view)
    template = plain_template(key, name)
    return Plain(template, {"phone": phone, "view": view}) if template else None
