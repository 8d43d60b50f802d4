"""The time left in a game, from the pace that its table has kept so far."""

from concurrent.futures import Future, ThreadPoolExecutor

from companion.forecast import quick_trials, seconds_of
from companion.games.history import History
from companion.games.timing import Trials
from companion.table.play import Play
from companion.table.table import Table

_PRIOR_SECONDS = 60.0
"""Until the table has played about this long, the assumed pace counts for more than its own."""
_SLOWEST = 4.0
"""A turn that takes more than this many times what was assumed had a break in it."""


class Pace:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._play: Play | None = None
        self._turn: History | None = None
        self._since = table.clock()
        self._taken = self._assumed = _PRIOR_SECONDS
        self._trials: Future[Trials] | None = None
        self._left: tuple[History, float] | None = None
        table._displays.append(self._look)
        self._look()

    @property
    def minutes_left(self) -> int | None:
        turn, trials = self._turn, self._trials
        if not (turn and turn.game.timing and trials and trials.done()) or turn.over:
            return None
        if self._left is None or self._left[0] is not turn:
            self._left = (turn, seconds_of(turn, turn.game.timing.left(turn.state, trials.result())))
        return max(1, round(self._left[1] * self._taken / self._assumed / 60))

    def _look(self) -> None:
        play, now = self._table.play, self._table.clock()
        if play is not self._play:
            self._play, self._trials, self._turn = play, None, None
            self._taken = self._assumed = _PRIOR_SECONDS
        if play is None or play.interlude:
            self._since = now
        if play is None or (turn := play.match.history.turn) is self._turn:
            return
        if turn.game.timing and self._turn and turn._scored_before is self._turn and turn.action:
            if self._trials is None:
                worker = ThreadPoolExecutor(1)
                self._trials = worker.submit(quick_trials, turn)
                worker.shutdown(wait=False)
            elif self._trials.done():
                steps = turn.game.timing.taken(self._turn.state, turn.action, self._trials.result())
                assumed = seconds_of(turn, steps)
                self._assumed += assumed
                self._taken += min(now - self._since, _SLOWEST * assumed)
        self._turn, self._since = turn, now
