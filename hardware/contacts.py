"""From a switch's chatter to presses: stamp the first edge, and confirm it afterwards."""

from bisect import insort
from copy import copy

CONFIRM = 0.002
"""A contact must stay closed this long to be a press. Spikes on long wires are far shorter."""
QUIET = 0.006
"""A contact has stopped bouncing once it has been still for this long."""
LONGEST_BOUNCE = 0.010
"""No stamp goes further back than this, so a noisy wire can't win a scramble."""
LATE = 0.020
"""How long an edge is given to arrive before the time around it is judged."""
PATIENCE = 0.25
"""How long a pin may contradict its last edge before an edge is taken to be lost; for a press, `LATE`."""

Change = tuple[float, bool]
"""When a button went down (True) or up (False)."""


class Contact:
    """One switch. Tell it, in time order, of each edge and of how long the level is known to have held."""

    def __init__(self) -> None:
        self.closed = False
        self.down = False
        self.since = 0.0
        self._burst: list[float] = []

    @property
    def is_still(self) -> bool:
        return not self._burst

    @property
    def due(self) -> float:
        """When the present level will have held for long enough to be believed."""
        return self.since + (CONFIRM if self.closed and not self.down else QUIET)

    def edge(self, at: float, closed: bool) -> None:
        self.closed, self.since = closed, at
        self._burst = [earlier for earlier in self._burst if at - earlier <= LONGEST_BOUNCE] + [at]

    def held(self, until: float) -> list[Change]:
        if self.is_still or until < self.due:
            return []
        first, self._burst = self._burst[0], []
        if self.closed == self.down:
            return []
        self.down = self.closed
        return [(first, self.down)]


class StampedContact:
    """A switch whose edges carry their true times, but may arrive late, out of order or not at all."""

    def __init__(self) -> None:
        self._contact = Contact()
        self._waiting: list[Change] = []
        self._heard_at = 0.0
        self._doubted_at: float | None = None
        self._given_up: tuple[Contact, float] | None = None
        """The contact before a closing was taken for a spike, and when. Its opening may only be late."""

    @property
    def due(self) -> float | None:
        """When `judge` next has something to do."""
        if self._waiting:
            return self._waiting[0][0] + LATE
        return None if self._contact.is_still else max(self._contact.due + LATE, self._heard_at + QUIET)

    def edge(self, at: float, closed: bool, *, now: float) -> None:
        insort(self._waiting, (at, closed), key=lambda edge: edge[0])
        self._heard_at, self._doubted_at = now, None

    def judge(self, now: float, closed_now: bool) -> list[Change]:
        contact, changes = self._contact, []
        while self._waiting and self._waiting[0][0] + LATE <= now:
            at, closed = self._waiting.pop(0)
            if self._given_up and not closed and at <= self._given_up[1]:
                contact = self._contact = self._given_up[0]
            self._given_up = None
            if at >= contact.since:
                changes += contact.held(at)
                contact.edge(at, closed)
            elif contact.is_still:
                contact.edge(contact.since, contact.closed)  # too late to place: have the pin checked
        if not self._waiting and now < self._heard_at + QUIET:
            return changes  # after a stall, the rest of a backlog is close behind
        if not self._waiting and not contact.is_still and closed_now != contact.closed:
            # Silence proves nothing while the pin says that another edge is on its way.
            if self._doubted_at is None:
                self._doubted_at = now
            is_press = closed_now and not contact.down  # the referee won't wait long for one
            if now - self._doubted_at < (LATE if is_press else PATIENCE):
                return changes
            self._given_up = None if closed_now or contact.down else (copy(contact), now)
            contact.closed = closed_now
        return changes + contact.held(now - LATE)
