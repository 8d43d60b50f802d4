"""From the referee's order to a semester's result, with a coin for each tie that matters."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal, Self, TypeVar

from companion.games.college.actions import Coin, Scramble
from companion.games.college.semester import full_order
from companion.games.college.state import College, Round
from companion.games.flow import Chance
from companion.games.names import PlayerName
from companion.games.race import Race
from companion.games.ring import leftwards

Role = Literal["professor", "graduate", "flunkout"]
ROLES: tuple[Role, ...] = ("professor", "graduate", "flunkout")
_State = TypeVar("_State", bound=College)


@dataclass(frozen=True)
class Verdict:
    """A semester that isn't written yet. Its three roles can change without losing the order."""

    professor: PlayerName | None = None
    graduate: PlayerName | None = None
    flunkout: PlayerName | None = None
    order: tuple[PlayerName, ...] = ()
    """Everyone still in, coins tossed; empty when real cards were grabbed."""
    race: Race = Race()  # noqa: RUF009 - frozen
    coins: tuple[Coin, ...] = ()
    night: tuple[PlayerName, ...] = ()
    """Night school's order."""

    @property
    def open_role(self) -> Role | None:
        return next((role for role in ROLES if getattr(self, role) is None), None)

    def naming(self, role: Role, name: str | None) -> Self:
        named = replace(self, **{role: name})  # type: ignore[arg-type]
        return replace(named, graduate=None) if named.graduate == named.professor else named

    def candidates(self, round_: Round, role: Role) -> tuple[str, ...]:
        if role == "graduate":
            return tuple(name for name in round_.quatros if name != self.professor)
        return round_.active

    def scramble(self) -> Scramble:
        assert self.professor
        assert self.graduate
        assert self.flunkout
        if not self.order:
            return Scramble(
                professor=self.professor, graduate=self.graduate, flunkout=self.flunkout, night=self.night
            )
        return Scramble(
            professor=self.professor,
            graduate=self.graduate,
            order=(*(name for name in self.order if name != self.flunkout), self.flunkout),
            times_ms=dict(zip(self.race.order, self.race.times_ms, strict=True)),
            coins=self.coins,
            night=self.night,
        )


def _verdict_of(round_: Round, scramble: Scramble) -> Verdict:
    """The verdict that writes this scramble. A script's times and coins may name anyone."""
    everyone = full_order(round_, scramble)
    roles = (scramble.professor, scramble.graduate, everyone[-1])
    if scramble.order is None:
        return Verdict(*roles, night=scramble.night)
    coins = tuple(coin for coin in scramble.coins if coin.order and set(coin.order) <= set(everyone))
    times = {name: ms for name, ms in scramble.times_ms.items() if name in everyone}
    ties = {name: coin.order for coin in coins for name in coin.order}
    groups = tuple(tuple(group) for _, group in groupby(times, lambda name: ties.get(name, name)))
    return Verdict(*roles, everyone, Race(groups, tuple(times.values()), over=True), coins, scramble.night)


def _with_its_professor(state: _State, verdict: Verdict) -> _State:
    """For showing only. Nobody is professor while that isn't known, or if they have flunked."""
    professor = "" if verdict.professor == verdict.flunkout else verdict.professor or ""
    return replace(state, round=replace(state.round, professor=professor))


def _is_in_doubt(verdict: Verdict) -> bool:
    """The host must be asked: the flunkout was cut off, or a press couldn't be timed."""
    return verdict.flunkout in verdict.race.dropped or bool(verdict.race.doubted)


def judge(state: College, race: Race, chance: Chance, *, toss_for_the_silent: bool = False) -> Verdict:
    round_ = state.round
    prizes = (*reversed(round_.study_area), 0)
    order: list[str] = []
    coins = []
    for group in race.groups:
        at_stake = prizes[len(order) : len(order) + len(group)]
        if len(group) > 1 and (not order or len(set(at_stake)) > 1):
            group = _tossed(state, race, chance, group)
            if not order:
                coins.append(Coin(decides="professor", order=group))
            if order or 0 in at_stake:
                coins.append(Coin(decides="flunkout" if 0 in at_stake else "cards", order=group))
        order += group
    silent = [name for name in leftwards(round_.ring, order[0], round_.active) if name not in order]
    if toss_for_the_silent and len(silent) > 1:
        silent = list(_tossed(state, race, chance, silent))
        coins.append(Coin(decides="flunkout", order=tuple(silent)))
    everyone = (*order, *silent)
    flunkout = everyone[-1] if len(silent) <= 1 or toss_for_the_silent else None
    return Verdict(order[0], None, flunkout, everyone, race, tuple(coins), _night_order(state, race, chance))


def _night_order(state: College, race: Race, chance: Chance) -> tuple[str, ...]:
    quickest, *others = race.side or ((),)
    if len(quickest) > 1:
        quickest = _tossed(state, race, chance, quickest)
    return (*quickest, *(name for group in others for name in group))


def _tossed(state: College, race: Race, chance: Chance, tied: Sequence[str]) -> tuple[str, ...]:
    """One draw ranks the whole table for a scramble, so a press that comes in late turns no coin over."""
    occasion = f"coin {state.round_number}.{state.round.semesters} {race._armed_at}"
    ranked = chance.shuffled(occasion, [seat.name for seat in state.seats])
    return tuple(sorted(tied, key=ranked.index))
