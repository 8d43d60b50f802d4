"""The view of each phone. All are looked at after every pick and press, so what they share is found once."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING
from unicodedata import normalize

from companion.games._parts import Clock
from companion.games.frozen import replace
from companion.games.people import Join, Seat, _Member
from companion.games.seat_view import SeatView
from companion.table.play import Play
from companion.table.players._members import Place, is_here, places_by_guest
from companion.table.players.views import _line_on_phones, view_of

if TYPE_CHECKING:
    from companion.web.screens import Screens


@dataclass(frozen=True)
class PhoneView:
    """Everything on one phone's screen. While it stays the same, nothing is sent."""

    game: str | None = None
    view: SeatView | None = None
    pass_to: Seat | None = None
    """On a shared phone: whose eyes the next screen is for."""
    others: tuple[Seat, ...] = ()
    free: tuple[str, ...] = ()
    can_add: bool = False
    can_share: bool = False
    waiting_as: str | None = None
    refusal: str | None = None
    takes_arrivals: bool = True
    """False during a game that nobody can join once it has begun."""
    _is_unapproved: bool = False
    """The host has yet to let in the name that it is waiting as."""
    _is_late: bool = False
    """It is waiting for a seat in a game that has begun."""
    _is_too_late: bool = False
    """It is waiting for the next game, as nobody can join this one any more."""
    _is_removed: bool = False
    _has_taken_seats: bool = False
    """A phone with no seat may be replacing one that has."""
    _member: _Member | None = None
    """Whose phone it is, in a team."""
    _free_people: tuple[str, ...] = ()
    """The names that one person can take: the rest of `free`, and the members of teams."""
    _free_teams: tuple[str, ...] = ()
    """Those of `free` that are teams."""
    _clock: Clock | None = None
    _is_muted: bool = False
    _told: str | None = None
    _suspense: float = 0

    @property
    def _has_names(self) -> bool:
        return bool(self.free or self._free_people)


class SeatViews:
    """The latest view of each seat of one table, as `view_of` gives it, remade only where it has changed."""

    def __init__(self) -> None:
        self._latest: dict[int, tuple[object, SeatView]] = {}
        self._displayed: tuple[object, object, object] = (None, None, None)
        """A state and a step, and what the display makes of the two."""

    def of(self, play: Play, seats: Iterable[Seat]) -> dict[int, SeatView]:
        history, prompt, step = play.match.history, play.prompt, None if play.interlude else play.step
        game, state, asks = history.game, history.state, prompt.asks
        line, latest, views = _line_on_phones(play), self._latest, {}
        if self._displayed[0] is not state or self._displayed[1] is not play.match.step:
            self._displayed = (state, play.match.step, play.match.step._as_displayed(state))
        displayed = self._displayed[2]
        for seat in seats:
            made_from, view = latest.get(seat.number) or (None, view_of(play, seat))
            ask, hand = asks.get(seat.name), None if step is None else game.hand(state, step, seat)
            if (called := prompt._called.get(seat.name)) != view._called:
                view = replace(view, _called=called)
            if made_from is not displayed:
                picture, standing = game.picture(state, seat), game.standing(displayed, seat)
                view = replace(
                    view, seat=seat, picture=picture, line=line, ask=ask, standing=standing, hand=hand
                )
            elif (line, ask, hand) != (view.line, view.ask, view.hand):
                view = replace(view, line=line, ask=ask, hand=hand)
            latest[seat.number], views[seat.number] = (displayed, view), view
        return views


def phone_views(screens: "Screens", phones: Iterable[tuple[str, int | None]]) -> list[PhoneView]:
    """A view for each guest, given with the seat that their phone last asked to show."""
    phones, room = list(phones), screens.room
    play, guests = room.table.play, room.guests
    listed, refusals = guests.list, guests.refusals
    holders, asking, removed = listed.holders, guests._door.asking, guests._door.removed
    waiting, shared = {**listed.waiting, **asking}, guests._door.shared
    game = play.match.history.game if play else None
    shares = bool(game and game.shares_phones)
    held: dict[str, list[SeatView]] = {guest: [] for guest, _ in phones}
    places = places_by_guest(play) if play else {}
    if play:
        seats = [
            seat for seat in play.match.history.seats if holders.get(seat.number) in held or seat._is_team
        ]
        by_seat = screens._seat_views.of(play, seats)
        for number, view in by_seat.items():
            if holders.get(number) in held:
                held[holders[number]].append(view)
        online = {places[guest][1].name for guest in screens._online() if guest in places} if places else ()
        for guest in places.keys() & held.keys():
            held[guest] = [_for_member(play, by_seat[places[guest][0].number], places[guest], online)]
    is_choosing = shares or not all(held.values())
    free_seats = guests.free_seats() if is_choosing else []
    free = tuple(seat.name for seat in free_seats)
    teams = tuple(seat.name for seat in free_seats if seat._is_team)
    members = [] if all(held.values()) else sorted(guests._free_members(), key=_alphabetical)
    people = (*(name for name in free if name not in teams), *members)
    seated = PhoneView(game.key if game else None, free=free if shares else (), can_share=shares)
    made, is_on = [], bool(play and not play.match.history.over)
    clock = play._time_left if play else None
    told, suspense = (play.prompt._told, play.prompt._suspense) if play else ({}, 0)
    if play and not is_on:
        told = {seat.name: "Thanks for playing!" for seat in play.match.history.seats}
    for guest, showing in phones:
        views = held[guest]
        if len(views) > 1:
            views = [view for view in views if not view.seat.home] or views[:1]
        if guest in removed:
            phone = PhoneView(_is_removed=True)
        elif guest in guests._door.early:
            phone = PhoneView(can_add=room.table.settings.joining)
        elif not views:
            takes = game is None or not is_on or game.has(Join)
            can_add, has_taken = (
                takes and room.table.settings.joining,
                bool(holders or places or room.bots.levels),
            )
            phone = PhoneView(free=free, can_add=can_add, takes_arrivals=takes, _has_taken_seats=has_taken)
            phone = replace(phone, _free_people=people, _free_teams=teams)
        elif guest in places:
            phone = PhoneView(seated.game, views[0], _member=places[guest][1])
        elif len(views) == 1 and not (shares and guest in shared and _is_in_other_hands(views[0], showing)):
            phone = replace(seated, view=views[0])
        else:
            phone = _shared(seated, views, showing)
        if (guest in waiting or guest in refusals) and not phone.pass_to:
            phone = replace(
                phone,
                waiting_as=waiting.get(guest),
                refusal=refusals.get(guest),
                _is_unapproved=guest in asking,
                _is_late=is_on,
                _is_too_late=guests._is_too_late or (is_on and guest in guests._door.early),
            )
        if clock and phone.view and phone.view.ask:
            phone = replace(phone, _clock=clock)
        if phone.view and (suspense or phone.view.seat.name in told):
            phone = replace(phone, _told=told.get(phone.view.seat.name), _suspense=suspense)
        made.append(replace(phone, _is_muted=True) if room.table.settings.mute else phone)
    return made


def _for_member(play: Play, view: SeatView, place: Place, online: Container[str]) -> SeatView:
    """A member's turn is theirs while their phone is connected, or a quick teammate would take them all."""
    member, prompt = place[1], play.prompt
    if not is_here(place):
        return replace(view, ask=None, hand=None, _called=None)
    if view._called == member.name or view._called not in online:
        return view
    is_theirs = prompt.guarded or prompt.leader == view.seat.name
    return replace(view, ask=None if is_theirs else view.ask, _stands_by=True)


def _alphabetical(name: str) -> str:
    """Émile comes with the Es."""
    return normalize("NFD", name.casefold())


def _is_in_other_hands(view: SeatView, showing: int | None) -> bool:
    """Whoever has left a shared phone may still be looking, even after a reload."""
    return view.hand is not None and showing != view.seat.number


def _shared(seated: PhoneView, views: list[SeatView], showing: int | None) -> PhoneView:
    """While the table waits for someone on a shared phone, it is for them alone."""
    due = [view for view in views if view.hand and view.hand.to_play] or views
    shown = next((view for view in due if view.seat.number == showing), None)
    others = tuple(view.seat for view in due if view is not shown)
    if shown is None:
        return PhoneView(seated.game, pass_to=others[0], others=others[1:])
    return replace(seated, view=shown, others=others)
