"""Turns timestamped presses into an order."""

from bisect import bisect_right, insort
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from operator import attrgetter

from companion.games.race import Race
from hardware.signals import Source

LAPSE_SECONDS = 3.0
"""A lone press that nobody follows for this long was a slip, not a quatro."""
LOCKOUT_SECONDS = 1.0
"""After a false claim that button is dead for this long, or mashing would win every scramble."""
_ROUNDING = 1e-6
_AT = attrgetter("at")


@dataclass(frozen=True, order=True)
class Press:
    at: float
    name: str
    source: Source = field(compare=False)


def tolerance(one: Source, other: Source) -> float:
    """The largest gap at which presses on these two sources can't be told apart."""
    if one.in_reports and other.in_reports and one.name == other.name:
        return 0.0
    # A coarse stamp is late by up to its resolution, and never early. So the coarser one covers both.
    resolution = max(one.resolution, other.resolution)
    return resolution if one.name == other.name else resolution + one.clock_error + other.clock_error


class Referee:
    """Judges one scramble, by when each press happened and never by when it was delivered.

    >>> pins = Source("pins", seats=3, resolution=0.0001)
    >>> referee = Referee(["Ada", "Bo", "Cy"], armed_at=0.0)
    >>> referee.press("Ada", 1.25, pins)
    >>> referee.press("Cy", 1.0, pins)
    >>> race = referee.race(heard_until=2.0)
    >>> race.order, race.times_ms, race.over
    (('Cy', 'Ada'), (0.0, 250.0), True)
    """

    def __init__(
        self,
        racers: Collection[str],
        *,
        armed_at: float,
        head_starts: Mapping[str, float] | None = None,
        claimants: Collection[str] | None = None,
    ) -> None:
        self.racers = racers
        self.armed_at = armed_at
        self._head_starts = head_starts or {}
        self._claimants = None if claimants is None else frozenset(claimants)
        self._refused: dict[str, float] = {}
        self._presses: list[Press] = []
        self._mashed: set[tuple[str, float]] = set()
        """Presses that only kept up a rhythm. Where the cards aren't known, these are the false claims."""
        self._first_of: dict[str, Press] = {}
        """Each player's first press, the earliest first."""
        self._widest = 0.0
        """No two presses that are further apart than this are a tie."""
        self._heard_until = armed_at
        self._lapsed: list[tuple[float, float]] = []
        """From when to when each lone press stood as a claim."""

    @property
    def pressed(self) -> dict[str, float]:
        """When each player first pressed, as far as we know yet."""
        return dict(zip(self._first_of, map(_AT, self._first_of.values()), strict=True))

    @property
    def _has_presses(self) -> bool:
        return bool(self._presses)

    def _next_change(self, slack: Callable[[], float]) -> float | None:
        """When a lone press will lapse, or the last student's time will be up, if nobody presses."""
        firsts = self._firsts()
        dues = [press.at for press in firsts[-1:]]  # One that went round the queue is yet to be judged.
        if self._claimants is None and len(firsts) == 1:
            dues.append(firsts[0].at + LAPSE_SECONDS)
        if firsts and len(firsts) == len(self.racers) - 1:
            dues.append(self._last_chance(firsts) + slack() + _ROUNDING)
        return min((due for due in dues if due > self._heard_until), default=None)

    def press(self, name: str, at: float, source: Source) -> None:
        if name in self.racers and at >= self._refused.get(name, self.armed_at):
            insort(self._presses, Press(at, name, source))
            self._keep(self._presses)
            self._widest = max(self._widest, 2 * (source.resolution + source.clock_error) + _ROUNDING)

    def _press(self, name: str, at: float, source: Source, *, is_mashed: bool) -> None:
        if is_mashed:
            self._mashed.add((name, at))
        self.press(name, at, source)

    def race(self, heard_until: float, *, slack: float = 0.0) -> Race:
        """The order so far, given that every press before `heard_until` has been delivered.

        `slack` is the widest tolerance between any two sources: the last student gets that long to tie.
        """
        self._heard_until = heard_until = max(self._heard_until, heard_until)
        self._refuse(heard_until)
        while self._claimants is None and self._lapse(heard_until):
            self._refuse(heard_until)
        firsts = self._firsts()
        certain = firsts[: bisect_right(firsts, heard_until, key=_AT)]
        claimed = bool(self._claimants and not self._claimants.isdisjoint(self._first_of))
        if not certain:
            return Race(refused=tuple(self._refused), claimed=claimed)
        over = self._is_over(certain, heard_until - slack)
        presses = firsts if over else certain
        claim = presses[0]
        # A head start is for the scramble only. It can't make a professor of someone who had no quatro.
        near = bisect_right(presses, claim.at + self._widest, key=_AT)
        claims = [press for press in presses[:near] if _tied(claim, press) and self._may_claim(press)]
        others = [press for press in presses[:near] if press not in claims] + presses[near:]
        others = sorted(map(self._helped, others)) if self._head_starts else others
        groups = [claims, *_group(others, self._widest, complete=len(presses) == len(self.racers))]
        return Race(
            groups=tuple([tuple([press.name for press in group]) for group in groups]),
            times_ms=tuple([round(max(0.0, p.at - claim.at) * 1000, 3) for group in groups for p in group]),
            refused=tuple(self._refused),
            claimed=claimed,
            over=over,
            _armed_at=self.armed_at,
        )

    def _may_claim(self, press: Press) -> bool:
        if self._claimants is None:
            return (press.name, press.at) not in self._mashed
        return press.name in self._claimants

    def _refuse(self, heard_until: float) -> None:
        while self._presses and (false := self._presses[0]).at <= heard_until and not self._may_claim(false):
            self._refused[false.name] = free = false.at + LOCKOUT_SECONDS
            self._keep([press for press in self._presses if press.name != false.name or press.at >= free])

    def _is_over(self, presses: list[Press], heard_until: float) -> bool:
        if len(presses) != len(self.racers) - 1:
            return len(presses) == len(self.racers)
        return heard_until >= self._last_chance(presses)

    def _last_chance(self, presses: list[Press]) -> float:
        """Until when the one student who is missing could still get ahead of someone."""
        [missing] = set(self.racers).difference([press.name for press in presses])
        slowest = max(map(self._helped, presses)) if self._head_starts else presses[-1]
        return slowest.at + self._head_starts.get(missing, 0.0)

    def _lapse(self, heard_until: float) -> bool:
        """Drop the first press, with whatever was mashed after it, if nobody has followed it in time."""
        if not self._presses:
            return False
        lone, *later = self._presses
        followed = next((press.at for press in later if press.name != lone.name), heard_until)
        if min(followed, heard_until) < (end := lone.at + LAPSE_SECONDS):
            return False
        self._lapsed.append((lone.at, end))
        self._keep([press for press in later if press.at >= end or self._may_claim(press)])
        return True

    def _firsts(self) -> list[Press]:
        return list(self._first_of.values())

    def _keep(self, presses: list[Press]) -> None:
        self._presses, self._first_of = presses, {}
        for press in presses:
            self._first_of.setdefault(press.name, press)

    def _helped(self, press: Press) -> Press:
        if not (head_start := self._head_starts.get(press.name)):
            return press
        # Moved out of its report, it is known only as well as a press from another device.
        source = replace(press.source, in_reports=False) if press.source.in_reports else press.source
        return Press(press.at - head_start, press.name, source)


def _tied(one: Press, other: Press) -> bool:
    return abs(other.at - one.at) <= tolerance(one.source, other.source)


def _group(presses: list[Press], widest: float, *, complete: bool) -> list[list[Press]]:
    """Ties don't chain, or a coin could overturn a clear gap. The last place is grouped first."""
    cut = len(presses)
    while complete and cut and _tied(presses[cut - 1], presses[-1]):
        cut -= 1
    groups: list[list[Press]] = []
    for press in presses[:cut]:
        if groups and press.at - groups[-1][0].at <= widest and _tied(groups[-1][0], press):
            groups[-1].append(press)
        else:
            groups.append([press])
    return [*groups, presses[cut:]] if presses[cut:] else groups
