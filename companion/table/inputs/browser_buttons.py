"""Buttons in a browser: a phone's one, or a keyboard's many. They are stamped there, and judged here."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count
from threading import RLock
from typing import Protocol

from companion.table.inputs._inbox import Inbox
from companion.table.inputs.browser_clock import RemoteClock
from hardware.signals import Button, Edge, Source

RESOLUTION = 0.001
"""Browsers round their clocks to as much as this."""
INPUT_LAG = 0.05
"""A touch is stamped by the system, and may reach the page this much later."""
LONGEST_WAIT = 1.0
"""However slow a link is, the referee waits no longer for it, and believes no press that took longer."""
_GRACE = 0.35
_OPEN_PINGS = 50


class _Table(Protocol):
    _inbox: Inbox

    def _doubt(self, edge: Edge, claimed: float) -> None: ...


class Remote:
    """Pings measure the browser's clock. Each answer also says that every earlier press has been sent.

    So a press is believed, unless it claims to be from before such an answer, or from very long ago.
    """

    def __init__(self, clock: Callable[[], float]) -> None:
        self.clock = RemoteClock()
        self.answered_at = clock()
        self._now = clock
        self._pings: dict[int, float] = {}
        self._numbers = count()
        self._complete_until = self._moved_at = 0.0
        self._plugged: tuple[_Table, str, int] | None = None
        self._plugging = RLock()
        self._excused = 0.0
        """For how long this computer has just been too busy to read. That isn't the link's fault."""

    @property
    def source(self) -> Source | None:
        if (plugged := self._plugged) is None:
            return None
        _, name, seats = plugged
        return Source(name, seats, RESOLUTION, clock_error=self.clock.error, latency=self._latency)

    @property
    def _latency(self) -> float:
        return min(LONGEST_WAIT, self.clock.slowest_trip + _GRACE)

    def plug(self, table: _Table, name: str, *, seats: int) -> None:
        if self._plugged != (table, name, seats):
            with self._plugging:
                self.unplug()
                self._plugged = (table, name, seats)
                assert self.source
                table._inbox.attached(self.source)

    def unplug(self) -> None:
        with self._plugging:
            if self._plugged and (source := self.source):
                table, self._plugged = self._plugged[0], None
                table._inbox.detached(source)

    def ping(self) -> int:
        """The number of a ping that is being sent this instant."""
        number = next(self._numbers)
        self._pings[number] = self._now()
        self._pings.pop(number - _OPEN_PINGS, None)
        return number

    def pong(self, number: int, theirs: float, *, holding: float = 0.0, _unread: float = 0.0) -> None:
        """`holding` is the age of the oldest press that the browser has yet to send."""
        if (sent := self._pings.pop(number, None)) is None:
            return
        self.answered_at = now = self._now()
        self.clock.add(sent=sent, theirs=theirs, back=now, _unread=_unread)
        answered = min(max(self.clock.ours(theirs), sent), now)
        self._complete_until = max(self._complete_until, answered - INPUT_LAG - holding)
        with self._plugging:
            if self._plugged and (source := self.source):
                self._plugged[0]._inbox.heard(source, self._complete_until)

    def edge(self, button: Button, theirs: float, *, down: bool, held_back: float = 0.0) -> None:
        """`held_back` is how long a keyboard waited to be sure that this was no scanner."""
        with self._plugging:
            if self._plugged and (source := self.source):
                at = self._claimed(theirs)
                self._send(self._plugged[0], Edge(source, button, down, at), held_back=held_back)

    def _send(self, table: _Table, claim: Edge, *, held_back: float = 0.0) -> None:
        # A release wins nothing by being early, and dating it later would make a hold of a tap.
        edge = replace(claim, at=self._believed(claim.at, held_back)) if claim.down else claim
        if claim.at < edge.at:
            table._inbox.put(partial(table._doubt, edge, claim.at), at=edge.at)
        table._inbox.edge(edge)

    def _date_move(self, theirs: float) -> float:
        self._moved_at = max(self._moved_at, self._complete_until, self._claimed(theirs))
        return self._moved_at

    def _claimed(self, theirs: float) -> float:
        return min(self._now(), self.clock.ours(theirs)) if self.clock.samples else self._now()

    def _believed(self, claimed: float, held_back: float) -> float:
        now = self._now()
        if claimed >= max(self._complete_until, now - LONGEST_WAIT - self._excused - held_back):
            return claimed
        usual = min(LONGEST_WAIT, self.clock.slowest_trip + INPUT_LAG + held_back)
        return max(claimed, now - usual, self._complete_until)
