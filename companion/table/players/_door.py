"""What is kept of phones besides their seats: which ask to come in, are shut out, or haven't turned up."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from companion.table.storage.journal import Journal

_DOOR = "door"
_SETS = ("removed", "absent", "shared", "queued", "put_back", "early")
_BY_GUEST = ("asking", "arrivals", "glimpsed")


@dataclass(frozen=True)
class Door:
    asking: Mapping[str, str] = field(default_factory=dict)
    """The name that each guest has typed, which only the host may see until they approve it."""
    removed: frozenset[str] = frozenset()
    absent: frozenset[str] = frozenset()
    """Guests who have a seat from the last game, but whose phones haven't been seen in this one."""
    shared: frozenset[str] = frozenset()
    """Guests who have held several seats in this game, so that anyone may be holding the phone."""
    queued: frozenset[str] = frozenset()
    """Guests who waited for their seats in this game, and so wait again if their arrival is undone."""
    arrivals: Mapping[str, list[int]] = field(default_factory=dict)
    """For each time that one of them came in or came back: how many turns stood once they had."""
    put_back: frozenset[str] = frozenset()
    """Guests whose arrival was undone. To let them straight in again would block the next UNDO."""
    early: frozenset[str] = frozenset()
    """Guests who came by the set-up page's code. They wait for the next game, and get no seat in this one."""
    glimpsed: Mapping[str, int] = field(default_factory=dict)
    """Guests who gave up their place in a team, and the seat whose cards they had seen by then."""

    @classmethod
    def load(cls, journal: Journal) -> Self:
        saved = journal.setting(_DOOR) or {}
        sets: dict[str, Any] = {key: frozenset(saved.get(key, ())) for key in _SETS}
        return cls(**{key: saved.get(key, {}) for key in _BY_GUEST}, **sets)

    def save(self, journal: Journal) -> None:
        sets = {key: sorted(getattr(self, key)) for key in _SETS}
        journal.set(_DOOR, {key: getattr(self, key) for key in _BY_GUEST} | sets)
