"""Which phone holds which seat, and who is waiting for one."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache, partial
from hashlib import sha256
from itertools import islice
from typing import TypeVar

from pydantic import TypeAdapter

from companion.games._teams import MAX_MEMBERS, JoinTeam, MemberChange, everyone, find_member, has_teams
from companion.games.errors import RuleError
from companion.games.history import History
from companion.games.lines import Json
from companion.games.names import MAX_NAME_LENGTH, check_name, check_unique
from companion.games.people import Join, Leave, Rename, Reseat, Seat, _answering_to
from companion.table._marks import GoBack, mark
from companion.table.play import Play
from companion.table.players import _members
from companion.table.players._door import Door
from companion.table.players._members import MemberPhone, Place
from companion.table.players.bots import Bots
from companion.table.table import Table

_Value = TypeVar("_Value")
MAX_WAITING = 40
_GUESTS = "guests"
_HOW_TO_FREE = "Ask the host to choose that name under People, and hand the seat to another phone"


def guest_of(token: str) -> str:
    """A phone is known by this, so the data folder never holds its secret."""
    return sha256(token.encode()).hexdigest()


@dataclass(frozen=True)
class GuestList:
    game: int | None = None
    holders: dict[int, str] = field(default_factory=dict)
    """The guest in each seat."""
    names: dict[int, str] = field(default_factory=dict)
    """The name on each of those seats, by which its phone finds it in the next game."""
    waiting: dict[str, str] = field(default_factory=dict)
    """The name that each guest without a seat has given."""
    offered: frozenset[int] = frozenset()
    """Seats that the host has freed. They can be taken though joining is closed."""
    _members: dict[int, MemberPhone] = field(default_factory=dict)
    """The phones of those who play in teams, by each member's number."""

    @property
    def _phones(self) -> list[tuple[str, str, str]]:
        """Each guest who has a seat or a place in a team, with the name on it and its source of presses."""
        seated = [(guest, self.names[n], _members.source_name(n, None)) for n, guest in self.holders.items()]
        return seated + [
            (each.guest, each.name, _members.source_name(each.seat, n))
            for n, each in self._members.items()
            if each.guest
        ]


class Guests:
    """Seats phones. `list` is what is saved of them: the owners of the seats, and those who wait."""

    def __init__(self, table: Table, bots: Bots) -> None:
        self._table = table
        self._bots = bots
        saved = table.journal.setting(_GUESTS)
        self.list = _adapter().validate_python(saved) if saved else GuestList()
        self.refusals: dict[str, str] = {}
        """Why a guest who waited was given no seat."""
        self._door = Door.load(table.journal)
        self._left_plugged: frozenset[str] = frozenset()
        """Sources from the last game. Until it is unplugged, such a one may be another seat's phone."""
        self._play: Play | None = None
        self._seen: object = None
        self._matched: object = None
        """What had been seen when no seat was found for anyone who waits."""
        self._undone_to: History | None = None
        table._actors.append(self)
        table.tick()

    def seats_of(self, guest: str) -> list[Seat]:
        return [seat for seat in self._seats if self.list.holders.get(seat.number) == guest]

    def free_seats(self) -> list[Seat]:
        """A team whose members have phones isn't free: one more phone could see its cards unnoticed."""
        is_open = self._table.settings.joining
        return [
            seat
            for seat in self._seats
            if not (seat.home or seat.number in self.list.holders or self._bots.keeps(seat.number))
            and (is_open or seat.number in self.list.offered)
            and not _members.has_member_phones(self._table.playing, seat)
        ]

    def _free_members(self) -> list[str]:
        is_open, phones = self._table.settings.joining, self.list._members
        return [
            member.name
            for team, member in everyone(self._seats)
            if _members.is_here((team, member)) and not self._bots.keeps(team.number)
            if (phones[member.number].guest is None if member.number in phones else is_open)
        ]

    def take(self, guest: str, name: str) -> None:
        """Give a phone the seat of this name, or that member's place in their team.

        A name that the game doesn't have is added at the next chance.
        """
        self._take(guest, name, is_approved=not self._table.settings.approve_names)

    def let_go(self, guest: str, name: str | None = None) -> None:
        """A phone gives up the seat of this name; by default all its seats, and its place in the queue."""
        with self._changing():
            given_up = [seat for seat in self.seats_of(guest) if name in (None, seat.name)]
            place = self._place_of(guest)
            if name is None:
                self._stop_waiting(guest)
            elif not (given_up or (place and place[1].name == name)):
                raise RuleError(f"this phone doesn't have {name[:MAX_NAME_LENGTH]}’s seat")
            if team := self._team_seen(guest):
                latest = list(self._door.glimpsed.items())[-MAX_MEMBERS:]
                self._keep(replace(self._door, glimpsed=dict(latest) | {guest: team.number}))
            if place:
                self._table.playing._seats.take_from_members([place[1].number])
            for seat in given_up:
                self._table.playing._seats.take_from_phone(seat.number)

    def _choose_face(self, guest: str, name: str, face: str) -> None:
        """For the seat of this name, which is the phone's own or its team's."""
        with self._changing():
            place = self._place_of(guest)
            seats = [place[0]] if place and _members.is_here(place) else self.seats_of(guest)
            if (seat := next((each for each in seats if each.name == name), None)) is None:
                raise RuleError(f"this phone doesn't have {name[:MAX_NAME_LENGTH]}’s seat")
            if self._table.playing.prompt.hushed:
                raise RuleError("a race is on: choose your face when this scramble is over")
            if face != seat._face:
                self._table.post({"do": "face", "name": name, "to": face})

    def free(self, seat: int) -> None:
        """The host hands a seat to whichever phone takes it next. A team's members lose their phones too."""
        with self._changing():
            if play := self._table.play:
                play._seats.take_from_phone(seat, offered=True)
                play._seats.give_to_members({member: None for member, _ in play._seats[seat].members})

    def _free_member(self, name: str) -> None:
        """The host hands one member's place to whichever phone takes it next."""
        with self._changing():
            if (place := find_member(self._seats, name)) is None:
                raise RuleError(f"nobody in a team is called {name}")
            self._table.playing._seats.give_to_members({place[1].number: None})

    def _place_of(self, guest: str) -> Place | None:
        return _members.places_by_guest(self._table.play).get(guest) if self._table.play else None

    def _place_called(self, name: str) -> Place | None:
        return _members.place_called(self._table.play, name) if self._table.play else None

    def _team_seen(self, guest: str) -> Seat | None:
        """The team, still in the game, whose cards this phone has been shown."""
        place = self._place_of(guest)
        held = [place[0]] if place else self.seats_of(guest)
        seen = held or [seat for seat in self._seats if seat.number == self._door.glimpsed.get(guest)]
        teams = (seat for seat in seen if seat._is_team and not seat.home)
        return next((team for team in teams if _members.has_hand(self._table.playing, team)), None)

    def _check_unseen(self, guest: str, seat: Seat, name: str) -> None:
        """Or a pupil could give up their place, and tap a name in another team to look at its cards."""
        if (seen := self._team_seen(guest)) and seen.number != seat.number:
            raise RuleError(
                f"this phone has seen the cards of {seen.name}. "
                f"Ask the host to choose {name} under People, and hand that place to another phone"
            )

    def _check_place(self, guest: str, place: Place) -> None:
        """Refuse a phone that can't be this member's."""
        (team, member), own = place, self._place_of(guest)
        phone = self.list._members.get(member.number)
        if phone and phone.guest:
            raise RuleError(f"{member.name} is on another phone. {_HOW_TO_FREE}")
        if self._bots.keeps(team.number):
            raise RuleError(f"a bot is playing {team.name}. {_HOW_TO_FREE}")
        held = [seat.name for seat in self.seats_of(guest) if not seat.home]
        if held := [own[1].name] if own and _members.is_here(own) else held:
            raise RuleError(f"this phone already plays as {held[0]}")
        if phone is None:
            self._check_unseen(guest, team, member.name)

    @property
    def _seats(self) -> tuple[Seat, ...]:
        return self._table.history.seats if self._table.play else ()

    @property
    def _late(self) -> dict[str, str]:
        """Those of `list.waiting` who wait for the game in play."""
        return {guest: name for guest, name in self.list.waiting.items() if guest not in self._door.early}

    @property
    def _is_too_late(self) -> bool:
        """The game is still on, but whoever waits is waiting for the next one."""
        history = self._table.history if self._table.play else None
        return bool(history and not history.over and history.game._is_too_late(history.state))

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._table.changing():
            self._follow()
            yield
            self._follow()

    def _take(self, guest: str, name: str, *, is_approved: bool, is_invited: bool = False) -> None:
        """With `is_invited`, joining needn't be open."""
        try:
            name = check_name(name)
        except ValueError as error:
            raise RuleError(str(error)) from None
        if guest in self._door.removed:
            raise RuleError("the host has removed this phone from the table")
        with self._changing():
            if guest in self._door.early:
                if not (self._table.settings.joining or is_invited):
                    raise RuleError("the host has closed joining")
                self._wait(guest, name, is_approved=is_approved)
                self.refusals = _but(self.refusals, guest)
                return
            own, place = self._place_of(guest), self._place_called(name)
            if place:
                if place != own:
                    self._check_place(guest, place)
                    if not (is_invited or place[1].name in self._free_members()):
                        raise RuleError("the host has closed joining")
                    self._place(guest, place)
                return
            if own and _members.is_here(own):
                raise RuleError(f"this phone already plays as {own[1].name}")
            seat = _answering_to([seat for seat in self._seats if not seat.home], name)
            held = [each for each in self.seats_of(guest) if not each.home]
            if seat in held:
                return
            if held and not self._table.history.game.shares_phones:
                raise RuleError(f"this phone already has {held[0].name}’s seat")
            if seat and seat.number in self.list.holders:
                raise RuleError(f"{seat.name} is on another phone. {_HOW_TO_FREE}")
            if seat and self._bots.keeps(seat.number):
                raise RuleError(f"a bot is playing {seat.name}. {_HOW_TO_FREE}")
            if seat and _members.has_member_phones(self._table.playing, seat):
                raise RuleError(f"the members of {seat.name} have their own phones: tap your own name")
            if seat and not (held or seat.number in self.list.offered):
                self._check_unseen(guest, seat, seat.name)
            if not (self._table.settings.joining or is_invited or seat in self.free_seats()):
                raise RuleError("the host has closed joining")
            history = self._table.history if self._table.play else None
            if history and not (seat or history.over or history.game.has(Join)):
                raise RuleError(f"nobody can join {history.game.title} once it has begun")
            self._seat(guest, seat) if seat else self._wait(guest, name, is_approved=is_approved)
            self.refusals = _but(self.refusals, guest)

    def _expect(self, guest: str, *, after: int | None) -> None:
        """A phone has opened the join page: for the game after `after`, or else for the one in play."""
        is_early = self._table.play is not None and self._table.play.match.id == after
        if is_early != (guest in self._door.early):
            with self._changing():
                others = sorted(self._door.early - {guest}, key=lambda each: each not in self.list.waiting)
                early = frozenset(others[: 4 * MAX_WAITING]) | ({guest} if is_early else set())
                self._keep(replace(self._door, early=early))
                self._matched = None

    def _approve(self, name: str) -> None:
        with self._changing():
            guest = self._guest_called(name, seated=False)
            self._take(guest, name, is_approved=True, is_invited=True)

    def _turn_away(self, name: str) -> None:
        """The phone may try another name."""
        with self._changing():
            guest = self._guest_called(name, seated=False)
            self._stop_waiting(guest)
            self.refusals = self.refusals | {guest: "the host didn't let that name in"}

    def _remove(self, name: str) -> None:
        """The phone loses its seats, and can take none in any game. Its players stay in this one."""
        with self._changing():
            guest = self._guest_called(name, seated=True)
            self.let_go(guest)
            self.refusals = _but(self.refusals, guest)
            self._keep(replace(self._door, removed=self._door.removed | {guest}))

    def _readmit(self) -> None:
        with self._changing():
            self._keep(replace(self._door, removed=frozenset()))

    def _guest_called(self, name: str, *, seated: bool) -> str:
        names = [*self._door.asking.items(), *self.list.waiting.items()]
        names += [(guest, held) for guest, held, _ in self.list._phones if seated]
        if guest := next((guest for guest, given in names if given == name), None):
            return guest
        raise RuleError(f"no phone is {'here' if seated else 'waiting'} as {name}")

    def _stop_waiting(self, guest: str) -> None:
        door = self._door
        self._save(replace(self.list, waiting=_but(self.list.waiting, guest)))
        self._keep(replace(door, asking=_but(door.asking, guest), put_back=door.put_back - {guest}))

    def _seat(self, guest: str, seat: Seat) -> None:
        self._make_way(guest)
        self._table.playing._seats.give_to_phones({seat.number: guest})

    def _place(self, guest: str, place: Place) -> None:
        """A phone that is passed between teams loses this one, which no longer needs it."""
        (team, member), seats = place, self._table.playing._seats
        self._make_way(guest)
        if (holder := seats[team.number].phone) and len(self.seats_of(holder)) > 1:
            seats.take_from_phone(team.number)
        seats.give_to_members({member.number: guest})
        self.refusals = _but(self.refusals, guest)

    def _make_way(self, guest: str) -> None:
        """A phone that is being seated stops waiting, and is done with whoever has gone home."""
        seats, door = self._table.playing._seats, self._door
        for earlier in self.seats_of(guest):
            if earlier.home:
                seats.take_from_phone(earlier.number)
        if place := self._place_of(guest):
            seats.take_from_members([place[1].number])
        self._keep(replace(door, absent=door.absent - {guest}, glimpsed=_but(door.glimpsed, guest)))
        self._stop_waiting(guest)

    def _wait(self, guest: str, name: str, *, is_approved: bool) -> None:
        others = _but({**self.list.waiting, **self._door.asking}, guest)
        if len(others) >= MAX_WAITING:
            raise RuleError(f"{MAX_WAITING} people are waiting already, which is the limit")
        try:
            check_unique([*others.values(), name])
        except ValueError as error:
            raise RuleError(str(error)) from None
        is_approved = is_approved or self.list.waiting.get(guest) == name
        self._stop_waiting(guest)
        if is_approved:
            self._save(replace(self.list, waiting=self.list.waiting | {guest: name}))
        else:
            self._keep(replace(self._door, asking={**self._door.asking, guest: name}))

    def _keep(self, door: Door) -> None:
        """Only a removal is worth waiting for the disk."""
        if door != self._door:
            journal, before, self._door = self._table.journal, self._door, door
            save = partial(door.save, journal)
            journal._commits.behind(save) if door.removed == before.removed else save()
            self._tell_buttons()

    def _tell_buttons(self) -> None:
        buttons, holders = self._table.buttons, self.list.holders
        buttons.phones = set(holders)
        buttons._unseen_phones = {seat for seat, guest in holders.items() if guest in self._door.absent}

    def _save(self, guests: GuestList) -> None:
        """Synced behind: after a power cut the worst is that a phone is asked for its name again."""
        if guests != self.list:
            journal, self.list = self._table.journal, guests
            journal._commits.behind(
                partial(journal.set, _GUESTS, _adapter().dump_python(guests, mode="json"))
            )
        self._tell_buttons()

    def _catch_up(self) -> bool:
        self._follow()
        if self._door.absent:
            self._greet()
        play, waiting = self._table.play, self._late
        if not (play and waiting):
            return False
        if self._matched is not self._seen:
            if any(self._seat_from_queue(*each) for each in waiting.items()):
                return True
            self._matched = self._seen
        if self._door.put_back:
            self._follow_undoing(play.match.history.turn)
        if not play.prompt.between_turns or play.match.history.over or self._is_too_late:
            return False
        if due := next((guest for guest in waiting if guest not in self._door.put_back), None):
            self._admit(due, waiting[due])
        return due is not None

    def _follow_undoing(self, turn: History) -> None:
        is_later = any(point is self._undone_to for point in islice(turn._scored_past(), 1, None))
        if is_later and not isinstance(turn.action, Join | Leave | Rename | Reseat | MemberChange):
            self._keep(replace(self._door, put_back=frozenset()))
        self._undone_to = turn

    def _mark(self) -> GoBack:
        restore = mark(self)

        def go_back() -> None:
            restore()
            self._save(self.list)

        return go_back

    def _follow(self) -> None:
        """Bring the list into line with the game, its names and the owners of its seats."""
        if (play := self._table.play) is None:
            return
        seats, waiting = play._seats, self.list.waiting
        if play is not self._play:
            self._play, self._undone_to = play, play.match.history.turn
            if self.list.game == play.match.id:
                self._take_up(play)
            else:
                holders, members = self._found_by_name(play)
                self._note_the_absent(play, {*holders.values(), *members.values()})
                seats.give_to_phones(holders)
                seats.give_to_members(members)
                waiting = {}
                self._keep(Door(self._door.asking, self._door.removed, self._door.absent))
        if (seen := (play, seats.owners, self._seats)) != self._seen:
            self._seen = seen
            names = {seat.number: seat.name for seat in self._seats if seat.number in seats.phones}
            waiting = self._take_back_arrivals(play.match.history) | waiting
            phones = _members.member_phones(play)
            self._save(GuestList(play.match.id, seats.phones, names, waiting, seats.offered, phones))
            shared = {guest for guest, held in Counter(seats.phones.values()).items() if held > 1}
            self._keep(replace(self._door, shared=self._door.shared | shared))

    def _take_back_arrivals(self, history: History) -> dict[str, str]:
        """The guests who waited for a seat, and their names, if undo has taken it away or sent them home."""
        door, listed = self._door, self.list
        if not door.queued:
            return {}
        turns = _turns(history)
        standing = {guest: [at for at in each if at <= turns] for guest, each in door.arrivals.items()}
        seats = {seat.number: seat.home for seat in self._seats}
        members = {place[1].number: not _members.is_here(place) for place in everyone(self._seats)}
        held = [(guest, listed.names[n], seats.get(n)) for n, guest in listed.holders.items()]
        held += [(each.guest, each.name, members.get(n)) for n, each in listed._members.items() if each.guest]
        undone = {
            guest: name
            for guest, name, is_home in held
            if guest in door.queued
            if is_home is None or (is_home and standing.get(guest) != door.arrivals.get(guest))
        }
        self._keep(replace(door, arrivals=standing, put_back=door.put_back.union(undone)))
        if undone:
            self._undone_to = history.turn
        return undone

    def _note_the_absent(self, play: Play, guests: set[str]) -> None:
        """With paper cards, a player whose phone is no longer there is taken to be on a key or a button."""
        self._left_plugged = frozenset(self._table.buttons.sources)
        here = {guest for guest, _, source in self.list._phones if source in self._left_plugged}
        absent = guests - here - self.list.waiting.keys() if play.match.history.setup.cards == "paper" else ()
        self._keep(replace(self._door, absent=frozenset(absent)))

    def _greet(self) -> None:
        buttons = self._table.buttons
        self._left_plugged = self._left_plugged.intersection(buttons.sources)
        plugged = buttons.sources.keys() - self._left_plugged
        if here := {guest for guest, _, source in self.list._phones if source in plugged} & self._door.absent:
            self._keep(replace(self._door, absent=self._door.absent - here))

    def _take_up(self, play: Play) -> None:
        for seat in self.list.offered:
            play._seats.take_from_phone(seat, offered=True)
        play._seats.give_to_phones(self.list.holders)
        play._seats.give_to_members({number: each.guest for number, each in self.list._members.items()})
        play._seats.prune()

    def _found_by_name(self, play: Play) -> tuple[dict[int, str], dict[int, str]]:
        """The seats, and the members, in a new game of the last one's phones and of those that waited."""
        known = {name.casefold(): guest for guest, name, _ in self.list._phones}
        known |= {name.casefold(): guest for guest, name in self.list.waiting.items()}
        # A member's phone is theirs alone. The name that it gave last decides.
        places = {guest: place for name, guest in known.items() if (place := self._place_called(name))}
        members = {place[1].number: guest for guest, place in places.items()}
        holders: dict[int, str] = {}
        for seat in self._seats:
            guest = known.get(seat.name.casefold())
            has_room = guest not in holders.values() or play.match.history.game.shares_phones
            if guest and guest not in places and has_room and not self._bots.keeps(seat.number):
                holders[seat.number] = guest
        return holders, members

    def _admit(self, guest: str, name: str) -> None:
        self._stop_waiting(guest)
        try:
            self._table.post(self._arrival(guest, name))
        except RuleError as error:
            self.refusals = self.refusals | {guest: str(error)}
        else:
            self._seat_from_queue(guest, name)

    def _arrival(self, guest: str, name: str) -> Json:
        """Where there are teams, a newcomer joins one: that whose cards they have seen, if any."""
        is_player = _answering_to(self._seats, name) and not find_member(self._seats, name)
        if is_player or not has_teams(self._seats):
            return {"do": "join", "name": name}
        seen = self._team_seen(guest)
        return {"do": "join-team", "name": name} | ({"team": seen.name} if seen else {})

    def _seat_from_queue(self, guest: str, name: str) -> bool:
        """Says whether the game has a seat or a place of this name for them, whoever added it."""
        seat = _answering_to([seat for seat in self._seats if not seat.home], name)
        if place := self._place_called(name):
            try:
                if place != self._place_of(guest):
                    self._check_place(guest, place)
            except RuleError:
                return False
            self._place(guest, place)
        elif seat and self._is_open_to(guest, seat):
            self._seat(guest, seat)
        else:
            return False
        door, turn = self._door, self._table.history.turn
        arrivals = dict(door.arrivals)
        if isinstance(turn.action, Join | JoinTeam) and turn.action.name.casefold() == name.casefold():
            arrivals[guest] = sorted({*arrivals.get(guest, ()), _turns(turn)})
        self._keep(replace(door, queued=door.queued | {guest}, arrivals=arrivals))
        return True

    def _is_open_to(self, guest: str, seat: Seat) -> bool:
        if seat.number in self.list.holders:
            return self.list.holders[seat.number] == guest
        is_taken = self._bots.keeps(seat.number) or _members.has_member_phones(self._table.playing, seat)
        return not is_taken and self._team_seen(guest) in (None, seat)


def _turns(history: History) -> int:
    return sum(point.action is not None for point in history.turn._scored_past())


def _but(by_guest: Mapping[str, _Value], guest: str) -> dict[str, _Value]:
    return {other: value for other, value in by_guest.items() if other != guest}


@cache
def _adapter() -> TypeAdapter[GuestList]:
    return TypeAdapter(GuestList)
