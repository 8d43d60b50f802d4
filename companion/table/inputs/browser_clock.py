"""Maps a browser's clock onto the table's, from timed round trips."""

from bisect import insort
from collections import deque

_SAMPLES = 40
_KEPT_SECONDS = 40
_TRUSTED = 4
"""How many of the quickest trips are compared to measure the error."""
_DRIFT = 100e-6
"""Seconds a second: what a cheap crystal may gain or lose."""
_JUMP_SECONDS = 0.05


class _Bound:
    """The tightest few of one side's bounds, as upper ones. Each loosens by the drift since it was measured.

    They are kept for a time, not for a count of trips: a busy table pings often, and reads the answers late.
    """

    def __init__(self) -> None:
        self._kept: list[tuple[float, float]] = []
        """Each as it would have been at time 0, and when it was measured. Those outdone by later ones go."""

    def add(self, bound: float, now: float) -> list[float]:
        """Gives the tightest, in order, as they are now."""
        insort(self._kept, (bound - now * _DRIFT, now))
        kept: list[tuple[float, float]] = []
        latest: list[float] = []
        for each in self._kept:
            if each[1] >= now - _KEPT_SECONDS and (len(latest) < _TRUSTED or each[1] > latest[0]):
                kept.append(each)
                insort(latest, each[1])
                del latest[:-_TRUSTED]
        self._kept = kept
        return [bound + now * _DRIFT for bound, _ in kept[:_TRUSTED]]


class RemoteClock:
    """Each trip says that the offset lies between two bounds; the estimate is the middle of the tightest.

    Queues only ever add delay, so the tightest bounds come from trips that met none. What no measurement
    from one end can see is a link that is always slower one way than the other.
    """

    def __init__(self) -> None:
        self._trips: deque[float] = deque(maxlen=_SAMPLES)
        self._highs, self._lows = _Bound(), _Bound()
        self.offset = 0.0
        """Their clock less ours."""
        self.error = 0.0
        self.slowest_trip = 0.0

    @property
    def samples(self) -> int:
        return len(self._trips)

    def add(self, *, sent: float, theirs: float, back: float, _unread: float = 0.0) -> None:
        """`_unread` is how long the answer had been here by `back`. It would pass for a slow way back."""
        if self._trips and not sent - _JUMP_SECONDS <= theirs - self.offset <= back + _JUMP_SECONDS:
            self._trips.clear()  # The device has slept.
            self._highs, self._lows = _Bound(), _Bound()
        self._trips.append(back - sent)
        arrived = max(sent, back - _unread)
        highs, lows = self._highs.add(theirs - sent, back), self._lows.add(arrived - theirs, back)
        self.offset = (highs[0] - lows[0]) / 2
        widest = abs(highs[0] + lows[0]) / 2
        spread = max(highs[-1] - highs[0], lows[-1] - lows[0]) / 2
        self.error = widest if len(highs) < _TRUSTED else min(widest, spread)
        self.slowest_trip = max(self._trips)

    def ours(self, theirs: float) -> float:
        return theirs - self.offset
