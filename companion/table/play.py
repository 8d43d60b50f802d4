"""A game in play: events in, one prompt out."""

import secrets
from collections.abc import Callable, Collection
from math import ceil
from typing import Any, NamedTuple

from companion.games._parts import Clock
from companion.games.errors import RuleError, TablesideError
from companion.games.flow import Commit, Outcome, Step
from companion.games.lines import Json, Rewind
from companion.games.people import seat_of
from companion.games.prompt import Prompt, Sign, Timer
from companion.table._deadlines import earliest
from companion.table._marks import GoBack, mark
from companion.table.inputs._mashing import Rhythms
from companion.table.inputs.buttons import Buttons
from companion.table.inputs.scramble import Heat
from companion.table.interludes import Paused, Waiting
from companion.table.match import Match
from companion.table.seats import Seats
from hardware.signals import Source

DEAF_SECONDS = 0.5
"""After a screen changes, so that a double press can't skip the next one."""
_LATE_SECONDS = 0.8
"""A screen that comes later than this starts when it is shown: nobody can answer or read it before."""
_UNSAVED = Waiting("Paused: that couldn’t be saved. NEXT tries again.")


class _Judged(NamedTuple):
    """The latest scramble. Until anything else happens, a press that was held up can still join it."""

    heat: Heat
    racing: Step[Any]
    result: Step[Any]
    writes: int


class Play:
    """Runs the steps of one match: arms the referee, keeps the timers, and says what NEXT and UNDO do."""

    def __init__(
        self,
        match: Match,
        buttons: Buttons,
        *,
        clock: Callable[[], float],
        speed: float,
        patience: Callable[[], float],
    ) -> None:
        self.match = match
        self.interlude: Step[Any] | None = None
        self.heat: Heat | None = None
        self._seats = Seats(match)
        self.prompt: Prompt = self.step.prompt(match.state)
        self.scene = secrets.randbelow(2**31)
        """Goes up when the screen changes. A tap names the scene that it was meant for."""
        self.since = self._deaf_from = clock()
        self._is_scene_new = True
        self._has_come_back = False
        """This scene came by an undo, a restart or the end of an interlude, and not by play."""
        self._timer_began: float | None = None
        """Only while the running timer is yet to be shown."""
        self._buttons = buttons
        self._clock = clock
        self._speed = speed
        self._patience = patience
        self._writes = match.writes
        self._timer_due: float | None = None
        self._is_waiting = False
        """No timer runs out, as the demo's learner is reading or choosing."""
        self._judged: _Judged | None = None
        self._seconds_to_read: Callable[[Sign], float] = lambda sign: 0.0
        self._rhythms = Rhythms(speed)
        self._moved_on_by: str | None = None
        """Whose press brought this screen up, until they pause: the rest of a double press isn't for it."""
        self._tapping: tuple[str, int] | None = None
        """The leader and the scene, while it isn't known whether their press is a tap or a hold."""
        self._own_moves = 0
        """Goes up whenever a timer or the referee has moved the game, and so nobody would try again."""
        self._refresh(afresh=True)

    @property
    def step(self) -> Step[Any]:
        return self.interlude or self.match.step

    @property
    def head_starts(self) -> dict[int, int]:
        """Milliseconds, by seat."""
        return self._seats.head_starts

    @head_starts.setter
    def head_starts(self, given: dict[int, int]) -> None:
        for seat in self.head_starts | given:
            self._seats.give_head_start(seat, given.get(seat, 0))

    @property
    def undo_label(self) -> str | None:
        if self.interlude:
            return self.prompt.undo
        return self.prompt.undo if self._undoes_a_step else self.match.history.latest

    @property
    def _undoes_a_step(self) -> bool:
        """A rewind can't pass an action made in mid-turn, such as a renaming, so that is undone first."""
        history = self.match.history
        if not self.prompt.undo:
            return False
        return history.has_card_actions or self.step.undo(history.state) != Commit((Rewind(),))

    @property
    def _is_at_rest(self) -> bool:
        """Paused, or over with nothing still moving."""
        if self.interlude:
            return isinstance(self.interlude, Waiting)
        return self.match.history.over and not self.prompt.timer

    @property
    def is_racing(self) -> bool:
        return (heat := self.heat) is not None and heat.referee._has_presses  # Any thread may ask.

    @property
    def is_midturn(self) -> bool:
        """An action from outside would throw away presses that the table has made."""
        prompt = self.match.step.prompt(self.match.state) if self.interlude else self.prompt
        has_begun = self.match.has_draft or self.match.history.has_card_actions
        return self.is_racing or (has_begun and not (prompt.between_turns or prompt.racers))

    @property
    def deadline(self) -> float | None:
        """When `tick` next has something to do."""
        return earliest(
            None if self._is_waiting else self._timer_due,
            self._buttons.next_hold(since=self.since),
            self.heat._deadline(self._clock()) if self.heat else None,
        )

    @property
    def _time_left(self) -> Clock | None:
        timer, due = self.prompt.timer, self._timer_due
        if not (timer and timer._is_shown and due) or self._is_waiting:
            return None
        return Clock(self.scene, max(0, ceil(round(due - self._clock(), 3))), ceil(self._seconds(timer)))

    def is_deaf(self, at: float) -> bool:
        return at < max(self.since, self._deaf_from) + DEAF_SECONDS / self._speed

    def name_of(self, seat: int) -> str | None:
        return next((each.name for each in self.match.history.seats if each.number == seat), None)

    def give_head_start(self, seat: int, milliseconds: int) -> None:
        self._seats.give_head_start(seat, milliseconds)
        if self.heat and not self.is_racing:
            self._arm()

    def post(self, line: Any) -> None:
        match = self.match
        match.post(line)
        if match.writes == self._writes:
            return
        if match.history.has_card_actions:  # Or the table would deal and pass too, and get there first.
            self.interlude = Paused("A script is moving the cards. NEXT takes over.")
        elif not isinstance(self.interlude, Paused) or match.history.over:
            self.interlude = None
        self._refresh()

    def interrupt(self, interlude: Step[Any]) -> None:
        self.match.rewind()
        self.interlude = interlude
        self._refresh(afresh=True)

    def void(self) -> None:
        """Run an open scramble again."""
        self.match.rewind()
        self.interlude = self.interlude and self.interlude.resumed()
        self._refresh(afresh=True)

    def next(self) -> None:
        self._take(self.step.next(self.match.state, self.match))

    def undo(self) -> None:
        if self._undoes_a_step:
            self._take(self.step.undo(self.match.state), afresh=True)
        elif self.undo_label:
            self.match._step_back()
            self._refresh(afresh=True)

    def press(self, name: str, at: float) -> None:
        if at >= self.since and not (self.prompt.guarded and self.is_deaf(at)):
            self._take(self.step.press(self.match.state, name, self.match))

    def hold(self, seat: int | None) -> None:
        if seat is not None and (name := self.name_of(seat)):
            self._take(self.step.hold(self.match.state, name))

    def tap(self, name: str) -> None:
        seat = seat_of(self.match.history.seats, name)
        self._take(self.step.tap(self.match.state, seat.name, self.match))

    def enter(self, digits: str) -> None:
        outcome = self.step.enter(self.match.state, digits)
        if outcome is None:
            raise RuleError("that number wasn’t used: no card or die is asked for now")
        self._take(outcome)

    def command(self, order: Json) -> None:
        self._take(self.step.command(self.match.state, order, self.match))

    def move(self, seat: int, move: Json) -> None:
        if name := self.name_of(seat):
            self._take(self.step.move(self.match.state, name, move, self.match))

    def tick(self) -> None:
        now = self._clock()
        while (seat := self._buttons.take_hold(now, since=self.since)) is not None:
            self.hold(seat)
        try:
            if self._timer_due is not None and now >= self._timer_due and not self._is_waiting:
                self._timer_due = None
                self._own_moves += 1
                self._take(self.step.timeout(self.match.state, self.match))
            if self.heat:
                self._judge(self.heat, self.step)
        except TablesideError:
            self.interrupt(_UNSAVED)
            raise

    def _wait(self, is_waiting: bool) -> None:
        """Stop the timers, or let them run. One that was stopped starts again from the top."""
        if self._is_waiting and not is_waiting and self.prompt.timer:
            self._timer_due = self._clock() + self._seconds(self.prompt.timer)
        self._is_waiting = is_waiting

    def _judge(self, heat: Heat, racing: Step[Any]) -> None:
        if (race := heat.race(self._clock())) != heat.told:
            heat.told, writes = race, self.match.writes
            self._own_moves += 1
            outcome = racing.race(self.match.state, race, self.match)
            self._take(outcome, afresh=heat is not self.heat, is_of_race=True)
            self._judged = None if self.heat else _Judged(heat, racing, self.step, writes)

    def _judge_the_side(self, judged: _Judged) -> None:
        """The scramble's own verdict stands, and so do its screen and its timer."""
        judged.heat.told = race = judged.heat._side.told_with(judged.heat.told)
        self._take(judged.racing.race(self.match.state, race, self.match), is_of_race=True)
        self._judged = judged._replace(result=self.step)

    def _is_due_at_the_side(self, name: str) -> bool:
        """Someone has claimed, and this player has yet to press in the race beside the scramble."""
        heat = self._open_heat
        if not (heat and heat.told.groups):
            return False
        return name in heat._side.waiting if self.heat else heat._side.is_in_time(name, self._clock())

    @property
    def _open_heat(self) -> Heat | None:
        """The scramble that is on, or else one whose verdict has only just been given."""
        judged = self._judged
        is_recent = judged and judged.result is self.step and judged.writes == self.match.writes
        return self.heat or (judged.heat if judged and is_recent else None)

    def _seat_pressed(self, name: str, at: float, source: Source) -> bool:
        """Says whether the press has had its one meaning, and so can't go on to be a hold."""
        beat, step, scene = self._rhythms.press(name, at), self.step, self.scene
        if self.heat:
            self.heat.referee._press(name, at, source, is_mashed=beat.is_mashed)
            self.heat._side.press(name, at, source)
            return True
        if self._judged and (heat := self._open_heat) and heat._side.is_in_time(name, at):
            heat._side.press(name, at, source)
            self._judge_the_side(self._judged)
            return True
        if self._judged and (heat := self._open_heat) and heat._was_not_last(name, at):
            heat.referee.press(name, at, source)
            self._judge(heat, self._judged.racing)
            return True
        if name == self._moved_on_by and not beat.is_double:
            self._moved_on_by = None
        if beat.is_late or name == self._moved_on_by:
            return True
        if name != self.prompt.leader:
            self.press(name, at)
        elif beat.is_mashed or self.is_deaf(at):
            return False
        elif self.step.hold(self.match.state, name):
            self._tapping = (name, self.scene)
        else:
            self.next()
        if self.scene != scene:
            self._moved_on_by = name
        return self.step != step

    def _seat_released(self, seat: int | None) -> None:
        if self._tapping and seat is not None and self._tapping[0] == self.name_of(seat):
            scene, self._tapping = self._tapping[1], None
            if scene == self.scene:
                self.next()

    def _unseen_until(self, now: float) -> None:
        if self._is_scene_new and now - self.since > _LATE_SECONDS:
            self._deaf_from = now
        began, timer = self._timer_began, self.prompt.timer
        if timer and self._timer_due is not None and began is not None and now - began > _LATE_SECONDS:
            self._timer_due = now + self._seconds(timer)

    def _shown(self, now: float) -> None:
        self._unseen_until(now)
        self._is_scene_new, self._timer_began = False, None

    def _mark(self) -> GoBack:
        restore, own_moves = mark(self, self.match, self._seats), self._own_moves

        def go_back() -> None:
            has_moved_itself = self._own_moves != own_moves
            restore()
            if has_moved_itself:
                self.interrupt(_UNSAVED)

        return go_back

    def _live_seats(self) -> Collection[int]:
        """The seats whose phones could change something now."""
        prompt, history = self.prompt, self.match.history
        if self.heat:
            return self.heat._awaited()
        if prompt.hushed:
            return ()
        has_hands = history.setup.cards == "dealt" and not self.interlude
        down = self._buttons.down(since=self.since)
        if heat := self._open_heat:
            down = down | {heat._side_seats[name] for name in heat._side.waiting}
        return down | {seat.number for seat in history.seats if has_hands or seat.name in prompt.asks}

    def _take(self, outcome: Outcome, *, afresh: bool = False, is_of_race: bool = False) -> None:
        if outcome is None:
            return
        if self.interlude:
            self.interlude = None if isinstance(outcome, Commit) else outcome
            afresh = afresh or self.interlude is None
        else:
            self.match.advance(outcome, _is_of_race=is_of_race)
        self._refresh(afresh=afresh)

    def _refresh(self, *, afresh: bool = False) -> None:
        now, before = self._clock(), self.prompt
        self.prompt = prompt = self.step.prompt(self.match.state)
        written, self._writes = self._writes != self.match.writes, self.match.writes
        history = self.match.history
        has_come_back, afresh = afresh, afresh or (written and not history.has_card_actions)
        if afresh or prompt.screen != before.screen:
            self.scene, self.since, self._is_scene_new = self.scene + 1, now, True
            self._moved_on_by, self._has_come_back = None, has_come_back
            self._rhythms.expect_late((), now)
        if afresh or prompt.timer != before.timer:
            self._timer_due = now + self._seconds(prompt.timer) if prompt.timer else None
            self._timer_began = now
        if self.heat and not (afresh or prompt.racers):
            self.heat.close()
            if pressed := self.heat.referee.pressed:
                self._rhythms.expect_late(self.heat.seats.keys() - pressed.keys(), now)
        if written:
            self._seats.prune()
        if afresh or written or prompt.racers != before.racers:
            self._arm()

    def _seconds(self, timer: Timer) -> float:
        """A step that moves on by itself waits until the rig's matrix has said all of its sign."""
        if timer.seconds is None:
            return self._patience()
        is_read = timer.seconds and not self.prompt.hushed
        return max(timer.seconds, self._seconds_to_read(self.prompt.sign) if is_read else 0) / self._speed

    def _arm(self) -> None:
        seats, side = (
            {seat.name: seat.number for seat in self.match.history.seats if seat.name in racers}
            for racers in (self.prompt.racers, self.prompt._side_racers)
        )
        if not seats:
            self.heat = None
            return
        head_starts = {seat: milliseconds / 1000 for seat, milliseconds in self.head_starts.items()}
        now, claimants = self._clock(), self.prompt.claimants
        self.heat = Heat(
            seats, self._buttons, now=now, head_starts=head_starts, claimants=claimants, _side_seats=side
        )
