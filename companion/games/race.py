"""A scramble as the referee saw it."""

from dataclasses import dataclass, field
from itertools import chain

from companion.games.names import PlayerName


@dataclass(frozen=True)
class Race:
    groups: tuple[tuple[PlayerName, ...], ...] = ()
    """Those who have pressed, quickest first. Names in one group were too close to tell apart."""
    times_ms: tuple[float, ...] = ()
    """For each name of `order`, how long after the first press it came."""
    held: tuple[PlayerName, ...] = ()
    """Buttons that were down at arming, and still are."""
    dropped: tuple[PlayerName, ...] = ()
    """Players whose phone or button board was cut off before they pressed."""
    refused: tuple[PlayerName, ...] = ()
    """Players whose claim was false."""
    claimed: bool = False
    """A true claim has arrived, though it may not be in `groups` until slower links are heard."""
    over: bool = False
    """At most one player is left, and no press still on its way could change the order."""
    doubted: tuple[PlayerName, ...] = ()
    """Players whose press carried a time that the table couldn't believe, and that would change the order."""
    side: tuple[tuple[PlayerName, ...], ...] = ()
    """The order of the race beside this one, as in `groups`. It may still grow once this one is over."""
    early: tuple[PlayerName, ...] = ()
    """Players who are out of that race, as they pressed before the claim."""
    _armed_at: float = field(default=0.0, compare=False, repr=False)
    """Tells this scramble from one that is run again, however many presses have come in."""

    @property
    def order(self) -> tuple[str, ...]:
        return tuple(chain.from_iterable(self.groups))

    @property
    def tied(self) -> frozenset[str]:
        return frozenset(name for group in self.groups if len(group) > 1 for name in group)

    @property
    def gaps_ms(self) -> dict[str, float]:
        """How long after the press before it each press came."""
        earlier = (0.0, *self.times_ms)
        return {
            name: round(time - before, 3)
            for name, time, before in zip(self.order, self.times_ms, earlier, strict=False)
        }
