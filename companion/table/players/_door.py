"""What is kept of phones besides their seats: which ask to come in, are shut out, or haven't turned up."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from companion.table.storage.journal import Journal

_DOOR = "door"
_SETS = ("removed", "absent", "shared", "early")


@dataclass(frozen=True)
class Door:
    asking: Mapping[str, str] = field(default_factory=dict)
    """The name that each guest has typed, which only the host may see until they approve it."""
    removed: frozenset[str] = frozenset()
    absent: frozenset[str] = frozenset()
    """Guests who have a seat from the last game, but whose phones haven't been seen in this one."""
    shared: frozenset[str] = frozenset()
    """Guests who have held several seats in this game, so that anyone may be holding the phone."""
    queued: Mapping[str, int] = field(default_factory=dict)
    """Guests who waited for their seats in this game, and so wait again if their arrival is undone.

    With each is how many turns stood once they had arrived, or 0 if that isn't known.
    """
    early: frozenset[str] = frozenset()
    """Guests who came by the set-up page's code. They wait for the next game, and get no seat in this one."""
    glimpsed: Mapping[str, int] = field(default_factory=dict)
    """Guests who gave up their place in a team, and the seat whose cards they had seen by then."""

    @classmethod
    def load(cls, journal: Journal) -> Self:
        saved = journal.setting(_DOOR) or {}
        sets = {key: frozenset(saved.get(key, ())) for key in _SETS}
        queued = saved.get("queued", {})
        if isinstance(queued, list):  # As release 0.2 saved it.
            queued = dict.fromkeys(queued, 0)
        return cls(saved.get("asking", {}), queued=queued, glimpsed=saved.get("glimpsed", {}), **sets)

    def save(self, journal: Journal) -> None:
        sets = {key: sorted(getattr(self, key)) for key in _SETS}
        journal.set(_DOOR, {"asking": self.asking, "queued": self.queued, "glimpsed": self.glimpsed, **sets})
