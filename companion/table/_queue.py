"""The one queue of a running table. It applies events in the order of their times, however late they come."""

import asyncio
import time
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from heapq import heappop, heappush
from itertools import count
from math import ceil, inf
from typing import Any, NamedTuple, TypeVar

from companion.table.inputs._devices import Kind, device
from companion.table.inputs._inbox import Inbox, Work
from companion.table.inputs.button_map import wired
from companion.table.room import Room
from companion.table.storage.database import StorageError
from hardware.signals import Button, Edge, Source

T = TypeVar("T")

BEAT_SECONDS = 0.02
_STALE_SECONDS = 0.15
"""A move or a beat that comes this late has been held up, and presses made before it may have been too."""
_RECOVERY_BEATS = 10
"""After that, the drivers' threads get this much longer to catch up."""
_BEATS = 200
_RETRY_SECONDS = 0.01
_RUSH_SECONDS = 0.5
"""For so long after a press in a scramble, more presses or the verdict are expected."""
_REST_SECONDS = 0.1


class _After(Enum):
    """Which sources must have been heard past an event's time before it is applied."""

    NONE = auto()
    CLAIMANTS = auto()
    """Only those on which someone could claim the cards that they hold now."""
    OTHERS = auto()
    ALL = auto()


@dataclass(order=True)
class _Event:
    at: float
    number: int
    apply: Work = field(compare=False)
    after: _After = field(compare=False, default=_After.NONE)
    source: str = field(compare=False, default="")
    answer: Future[Any] | None = field(compare=False, default=None)


class Wait(NamedTuple):
    """The queue stands still until these sources have been heard past this time."""

    at: float
    sources: frozenset[str]


class EventQueue(Inbox):
    """Any thread hands it events, and one calls `run`. Timers, holds and lapses take their turn among them.

    Nothing goes before every source that could still send something earlier has been heard past its time.
    A source that stays silent is given up on after its `latency`, which is counted in `beat`s and not on
    the clock: time in which the computer wasn't listening is charged to nobody.
    """

    def __init__(
        self, room: Room, *, wake: Callable[[], None], on_fault: Callable[[Exception], None]
    ) -> None:
        super().__init__(room.table)
        self.wait: Wait | None = None
        self._room, self._table, self._clock = room, room.table, room.table.clock
        self._wake, self._on_fault = wake, on_fault
        self._arrivals: deque[Work] = deque()
        self._marks: dict[str, tuple[Source, float]] = {}
        """How far each source has been heard. They wake nobody unless there is a `wait`."""
        self._looks: deque[Work] = deque()
        self._events: list[_Event] = []
        self._numbers = count()
        self._beats: deque[float] = deque(maxlen=_BEATS)
        self._changing: Counter[str] = Counter()
        """Sources whose attaching or detaching is in the queue. What they say is of another connection."""
        self._latest: dict[str, dict[Button | None, float]] = {}
        """By source: when it was attached, and each button's latest edge. Their order must hold."""
        self._time = -inf
        """Every source has been heard up to here, or given up on."""
        self._ticked = self._held_up_until = self._rush_until = -inf

    def put(self, change: Work, *, at: float | None = None) -> None:
        now = self._clock()
        at = now if at is None else at
        self._arrive(
            partial(self._file, at, change, _After.ALL if now - at > _STALE_SECONDS else _After.CLAIMANTS)
        )

    def look(self, read: Work) -> None:
        self._looks.append(read)
        self._wake()

    async def ask(self, change: Callable[[], T], *, after_presses: bool = False) -> T:
        answer: Future[T] = _unstoppable()
        after = _After.ALL if after_presses else _After.NONE
        self._arrive(partial(self._file, self._clock(), change, after, answer=answer))
        return await asyncio.wrap_future(answer)

    async def read(self, read: Callable[[], T]) -> T:
        answer: Future[T] = _unstoppable()
        self.look(lambda: _give(answer, _outcome(read)))
        return await asyncio.wrap_future(answer)

    def give_way(self) -> None:
        if self._clock() < self._rush_until:
            time.sleep(_REST_SECONDS)

    def attached(self, source: Source) -> None:
        self._arrive(partial(self._file_change, self._clock(), source, self._attach))

    def detached(self, source: Source) -> None:
        self._arrive(partial(self._file_change, self._clock(), source, self._table.detached))

    def edge(self, edge: Edge) -> None:
        now, play = self._clock(), self._table.play
        if edge.down and play and play.heat:
            self._rush_until = now + _RUSH_SECONDS
        self._arrive(partial(self._file_edge, min(edge.at, now), edge))

    def heard(self, source: Source, until: float) -> None:
        self._marks[source.name] = (source, until)
        if self.wait:
            self._wake()

    def lost(self, source: Source, reason: str) -> None:
        # Nobody knows since when, so it spoils a scramble that is open at either end of the queue.
        void = partial(self._table.lost, source, reason)
        self._arrive(lambda: self._file(self._time, void))
        self.put(void)

    def beat(self) -> None:
        """Call this every `BEAT_SECONDS` for as long as there is a `wait`, from where sources are read."""
        self._arrive(partial(self._count_beat, self._clock()))

    def run(self) -> float | None:
        """Apply all that is ready, as one burst. Gives when to call again, if nothing arrives before."""
        with self._table._lock:
            now = self._clock()
            # A mark vouches for the edges that came before it, so it is taken first and applied last.
            marks = [self._marks.pop(name) for name in list(self._marks)]
            for _ in range(len(self._arrivals)):
                self._guarded(self._arrivals.popleft())
            for source, until in marks:
                self._hear(source, until)
            if first := self._next(now):
                self._apply_burst(first, now)
            for _ in range(len(self._looks)):
                self._guarded(self._looks.popleft())
            if self.wait:
                return None
            return self._events[0].at if self._events else self._due()

    def _guarded(self, work: Work) -> None:
        if isinstance(fault := _outcome(work), Exception):
            self._on_fault(fault)

    def _apply_burst(self, event: _Event | None, now: float) -> None:
        outcomes: list[tuple[Future[Any], object]] = []
        try:
            with self._table._burst():
                while event:
                    at = max(self._time, event.at)
                    if event.after in (_After.OTHERS, _After.ALL):
                        self._time = self._table.buttons._vouched = at
                    outcome = _outcome(partial(self._table._apply, event.apply, at))
                    if event.answer:
                        outcomes.append((event.answer, outcome))
                    elif isinstance(outcome, Exception) and not isinstance(outcome, StorageError):
                        self._on_fault(outcome)
                    event = self._next(now)
        except Exception as error:
            outcomes = [(answer, error) for answer, _ in outcomes]
            if not isinstance(error, StorageError):
                self._on_fault(error)
        for answer, outcome in outcomes:
            _give(answer, outcome)

    def _next(self, now: float) -> _Event | None:
        """Take the earliest event or deadline, if its turn has come."""
        head = self._events[0] if self._events else None
        if (due := self._due()) is not None and due <= (head.at if head else now):
            head = _Event(due, -1, self._room.tick, _After.ALL)
        unheard = self._unheard(head) if head else None
        self.wait = Wait(head.at, unheard) if head and unheard else None
        if head is None or unheard:
            return None
        if head.number < 0:
            self._ticked = head.at
            return head
        self._ticked = -inf
        return heappop(self._events)

    def _due(self) -> float | None:
        """A deadline that its own tick didn't move is put off, so that a fault can't spin the table."""
        due = self._room.deadline
        return due if due is None or due > self._ticked else self._ticked + _RETRY_SECONDS

    def _unheard(self, event: _Event) -> frozenset[str] | None:
        play, buttons = self._table.play, self._table.buttons
        # A release waits only if it may be that of a tap which moves the game on.
        if play is None or (event.after is _After.NONE and not (event.source and play._tapping)):
            return None
        if event.after is not _After.CLAIMANTS:
            seats = play._live_seats()
        elif play.heat and play.prompt.claimants:
            seats = [seat for name, seat in play.heat.seats.items() if name in play.prompt.claimants]
        else:
            return None
        # One device's buttons may be confirmed a few milliseconds out of order. Only a race can tell.
        own = event.source if event.after is _After.OTHERS and not play.heat else ""
        return frozenset(
            source.name
            for source in buttons._awaited(seats)
            if source.name != own
            and buttons._heard.get(source.name, -inf) < event.at
            and not self._is_given_up(source, event.at)
            and not self._changing[source.name]
        )

    def _is_given_up(self, source: Source, at: float) -> bool:
        if not source.latency:
            return True
        beats = ceil(source.latency / BEAT_SECONDS) + _RECOVERY_BEATS * (at < self._held_up_until)
        beats = min(beats, _BEATS - 1)
        return beats < len(self._beats) and self._beats[-1 - beats] >= at

    def _count_beat(self, now: float) -> None:
        if self.wait and now - max(self.wait.at, self._beats[-1] if self._beats else -inf) > _STALE_SECONDS:
            self._held_up_until = now
        self._beats.append(now)

    def _arrive(self, filing: Work) -> None:
        self._arrivals.append(filing)
        self._wake()

    def _file(
        self,
        at: float,
        apply: Work,
        after: _After = _After.NONE,
        source: str = "",
        answer: Future[Any] | None = None,
    ) -> None:
        heappush(self._events, _Event(at, next(self._numbers), apply, after, source, answer))

    def _file_edge(self, at: float, edge: Edge) -> None:
        name = edge.source.name
        latest = self._latest.setdefault(name, {})
        at = latest[edge.button] = max(at, latest.get(edge.button, at), latest.get(None, at))
        if device(name).is_browser:  # It sends in order.
            self._hear(edge.source, at)
        # A rig's NEXT and UNDO act when they are let go.
        acts = edge.down or (wired(name) and not isinstance(edge.button, int))
        self._file(at, lambda: self._room._panel.edge(edge), _After.OTHERS if acts else _After.NONE, name)

    def _file_change(self, at: float, source: Source, change: Callable[[Source], None]) -> None:
        def apply() -> None:
            self._changing -= Counter([source.name])
            change(source)
            if source.name not in self._table.buttons.sources and not self._changing[source.name]:
                self._latest.pop(source.name, None)

        self._changing[source.name] += 1
        self._latest[source.name] = {None: at}
        self._file(at, apply)

    def _attach(self, source: Source) -> None:
        self._table.attached(source)
        if device(source.name).kind is not Kind.WIRED:  # A browser must answer to count as heard.
            self._hear(source, self._table._now())

    def _hear(self, source: Source, until: float) -> None:
        buttons = self._table.buttons
        if source.name in buttons.sources and not self._changing[source.name]:
            self._table.heard(source, max(until, buttons._heard.get(source.name, until)))


def _unstoppable() -> Future[Any]:
    """What was asked is done even if its caller has hung up."""
    answer: Future[Any] = Future()
    answer.set_running_or_notify_cancel()
    return answer


def _outcome(work: Work) -> object:
    try:
        return work()
    except Exception as error:
        return error


def _give(answer: Future[Any], outcome: object) -> None:
    answer.set_exception(outcome) if isinstance(outcome, Exception) else answer.set_result(outcome)
