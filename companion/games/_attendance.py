"""The people of one game, followed through their changes of name."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.games.history import History
from companion.games.people import Seat


class Attendee(NamedTuple):
    key: str
    """Theirs alone in this game. It outlasts a change of name, seat or team."""
    came_as: str
    name: str
    is_home: bool
    seat: Seat
    """Their own, or their team's."""


def attendees(history: History) -> list[Attendee]:
    """Each player, or each member where the player is a team. Those who went home are among them."""
    came_as: dict[str, str] = {}
    later: Sequence[Seat] = ()
    for point in history._scored_past():
        if point.seats is not later:
            later = point.seats
            came_as |= {each.key: each.name for each in seated(later)}
    return [each._replace(came_as=came_as[each.key]) for each in seated(history.seats)]


def seated(seats: Sequence[Seat]) -> Iterator[Attendee]:
    """As `attendees`, from the seats alone, and so as if nobody had been renamed."""
    for seat in seats:
        if seat._roll is None:
            yield Attendee(f"seat {seat.number}", seat.name, seat.name, seat.home, seat)
        for member in seat._roll or ():
            yield Attendee(
                f"member {member.number}", member.name, member.name, member.home or seat.home, seat
            )
