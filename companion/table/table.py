"""One running table. Every source of presses reports here, and every display is drawn from here."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from random import Random, SystemRandom
from typing import Any, Protocol

from companion.games._results import Poster
from companion.games.errors import MissingError, TablesideError
from companion.games.history import History
from companion.games.lines import Json
from companion.games.people import seat_of
from companion.games.prompt import Sign
from companion.table._deadlines import earliest
from companion.table._front import Aside, Front, fault, oops
from companion.table._marks import GoBack
from companion.table._replaying import Stored
from companion.table.inputs._inbox import Inbox, Work
from companion.table.inputs._roll_call import RollCall
from companion.table.inputs.button_map import Seating, device_of
from companion.table.inputs.buttons import Buttons
from companion.table.interludes import Waiting, _ShowingScores
from companion.table.match import Match, load_history
from companion.table.play import Play
from companion.table.settings import Settings
from companion.table.storage.database import StorageError
from companion.table.storage.journal import Journal
from hardware.signals import Edge, Source

HOLD_SECONDS = 1.0
NOTICE_SECONDS = 6.0
_SEATING = "seating"
_SETTINGS = "settings"
_HOUSE_RULES = "house rules"


class NoGameError(MissingError):
    def __init__(self) -> None:
        super().__init__("no game has been set up yet")


class _Actor(Protocol):
    def _catch_up(self) -> bool:
        """Follow what has changed. Says whether that changed the game again."""

    def _mark(self) -> GoBack: ...


@dataclass(frozen=True)
class _Replayed:
    """A game that was replayed beforehand: at the start, or on another thread."""

    game: int
    lines: int
    history: History


class Table:
    """Every call is applied at once, and saved. Call `tick` whenever `deadline` comes, or let a `Runner`.

    `supplies` gives what a game's set-up may leave out, such as its deck, by the game's key.
    """

    def __init__(
        self,
        journal: Journal,
        *,
        supplies: Callable[[str], Mapping[str, Any]] = lambda game: {},
        clock: Callable[[], float] = time.monotonic,
        luck: Random | None = None,
        speed: float = 1.0,
    ) -> None:
        self.journal = journal
        self.clock = clock
        self.speed = speed
        self.buttons = Buttons(hold_seconds=HOLD_SECONDS / speed)
        self.settings = Settings.model_validate(journal.setting(_SETTINGS) or {})
        self.play: Play | None = None
        self.notice: str | None = None
        """A passing message: why a press was refused, or a scramble voided."""
        self.troubles: dict[str, str] = {}
        """What is wrong with each device that has failed."""
        self.watchers: list[Callable[[], None]] = []
        """Called once events have been saved, whether or not anything has changed. They only read."""
        self._displays: list[Callable[[], None]] = []
        """Our own watchers, which are called on whichever thread made the change."""
        self._call_watchers: Callable[[], None] = self._watch
        self.supplies = supplies
        self.luck = luck or SystemRandom()
        self._notice_ends = 0.0
        self._front: Front | None = None
        self._aside: Aside | None = None
        self._seconds_to_read: Callable[[Sign], float] = lambda sign: 0.0
        """How long a sign takes on the rig's own matrix, if it has one."""
        self._roll_call = RollCall()
        self._actors: list[_Actor] = []
        self._inbox = Inbox(self)
        self._lock = journal._commits.lock
        self._is_in_burst = self._is_changing = False
        self._event_time: float | None = None
        self._replayed: _Replayed | None = None
        self._idle_poster: Poster | None = None
        self._followed: tuple[Match, History, Mapping[int, object]] | None = None
        """The game, how it stood and its bots, when its group and its places were last kept."""
        if (game := journal.current) is not None:
            self._replayed = _Replayed(game, journal._length(game), Stored.read(journal, game).skimmed())
            self.resume(game)
            self._replayed = None

    @property
    def playing(self) -> Play:
        if self.play is None:
            raise NoGameError
        return self.play

    @property
    def history(self) -> History:
        return self.playing.match.history

    @property
    def deadline(self) -> float | None:
        return earliest(self.play.deadline if self.play else None, self._notice_ends if self.notice else None)

    def start(self, setup: Any) -> None:
        """Start the game of a set-up line. The earlier one stays in the journal."""
        self._start(setup, None)

    def _start(self, setup: Any, joined: Seating | None) -> None:
        supplies = self.supplies(History.open(setup).game.key)
        earlier, seating = self.history if self.play else None, self.buttons.seating
        with self.changing():
            match = Match.start(self.journal, setup, supplies=supplies, luck=self.luck)
            numbers = _same_players(earlier, match.history) if earlier else {}
            keeps_buttons = seating.by_press and len(numbers) == len(match.history.seats)
            self._seat(match, joined or (seating.renumbered(numbers) if keeps_buttons else Seating()))
            self._save_seating()
            self._keep_house_rules({match.history.game.key: setup.get("rules", {})})

    def resume(self, game: int) -> None:
        """Take up a game of the journal where it stood. It waits for NEXT."""
        with self.changing():
            match = Match(self.journal, game, self._history_on_disk(game), self.luck)
            if game != self.journal.current:
                self.journal.make_current(game)
            self._seat(match, Seating.load(match.note(_SEATING)))
            self._followed = (match, match.history, self.playing._seats.bots)
            if not match.history.over:
                self.playing.interrupt(Waiting("Welcome back. NEXT carries on."))

    def clear(self) -> None:
        """The current game has been deleted."""
        with self._unanswered():
            self.play = None

    def history_of(self, game: int | None) -> History:
        """Any game of the journal; by default the current one."""
        is_current = game is None or (self.play and self.play.match.id == game)
        return self.history if is_current else self._history_on_disk(game or 0)

    def move(self, seat: int, move: Json) -> None:
        """A phone or a bot has touched a dealt card."""
        with self._unanswered():
            self.playing.move(seat, move)

    def post(self, action: Any) -> History:
        """Apply an action line. It is on disk when this returns, or else the `changing` that it is in."""
        with self.changing():
            self.playing.post(action)
            return self.history

    def adjust(self, settings: Settings) -> None:
        with self.changing():
            self.journal.set(_SETTINGS, settings.model_dump())
            self.settings = settings

    def tick(self) -> None:
        with self._unanswered():
            if self._now() >= self._notice_ends:
                self.notice = None

    def tell(self, notice: str) -> None:
        self.notice, self._notice_ends = notice, self.clock() + NOTICE_SECONDS
        self._aside = oops(notice, self.clock())

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Wraps every event. Then what has come due is done, all is saved, and the watchers are told."""
        with self._burst():
            if self._is_changing:
                yield
                return
            self._is_changing = True
            try:
                yield
            finally:
                try:
                    self._settle()
                finally:
                    self._is_changing = False

    def attached(self, source: Source) -> None:
        with self._unanswered():
            self.buttons.attach(source, self._now())
            if self.buttons.seating.add(source) and self.play:
                self._save_seating()

    def detached(self, source: Source) -> None:
        with self._unanswered():
            self.buttons.detach(source)

    def heard(self, source: Source, until: float) -> None:
        """Every press on this source before `until` has been delivered, so the referee needn't wait."""
        self.buttons.heard(source, until)

    def edge(self, edge: Edge) -> None:
        with self._unanswered():
            if isinstance(edge.button, int):
                self._seat_edge(self.play, edge, edge.button)
            elif self.play and edge.down and not self.play.is_deaf(edge.at):
                self.play.next() if edge.button == "next" else self.play.undo()

    def lost(self, source: Source, reason: str) -> None:
        with self._unanswered():
            served = self.buttons.seating.buttons_of(device_of(source)).values()
            if self.play and self.play.heat and not set(served).isdisjoint(self.play.heat.seats.values()):
                self.play.void()
                self.tell(f"That scramble is void: {reason}")

    def scanned(self, code: str) -> None:
        with self._unanswered():
            self.playing.enter(code)

    def trouble(self, device: str, message: str | None) -> None:
        with self._unanswered():
            if message:
                if message != self.troubles.get(device):
                    self._aside = fault(device, message, self.clock())
                self.troubles[device] = message
            elif self.troubles.pop(device, None) and not self.notice:
                self._aside = None

    @property
    def _house_rules(self) -> dict[str, Json]:
        """The last of each game, by its key."""
        return self.journal.setting(_HOUSE_RULES) or {}

    @property
    def _poster(self) -> Poster | None:
        """The league that is on the display. It holds a game as a pause does."""
        if self.play is None:
            return self._idle_poster
        return self.play.interlude.league if isinstance(self.play.interlude, _ShowingScores) else None

    def _put_up(self, poster: Poster | None) -> None:
        """None takes down any that is up."""
        with self.changing():
            if self.play is None:
                self._idle_poster = poster
            elif poster:
                self.play.interrupt(_ShowingScores.over(self.play.interlude, poster))
            elif self._poster:
                self.play.next()

    def _keep_house_rules(self, rules: Mapping[str, Json]) -> None:
        self.journal.set(_HOUSE_RULES, self._house_rules | dict(rules))

    def _now(self) -> float:
        """The time of the event in hand, which a busy table may be well past."""
        return self.clock() if self._event_time is None else self._event_time

    def _listen_through(self, queue: Inbox | None) -> None:
        self._inbox, self.buttons._vouched = queue or Inbox(self), self.clock() if queue else None

    def _apply(self, event: Work, at: float) -> object:
        self._event_time = at
        try:
            with self.changing():
                return event()
        finally:
            self._event_time = None

    def _settle(self) -> None:
        """Do what has come due, and let phones and bots follow."""
        self._tick()
        with self.telling():
            while any(actor._catch_up() for actor in self._actors):
                self._tick()
        self._follow_roll_call()
        if self.play:
            self._follow_group(self.play.match, self.play._seats.bots)
            self.play._unseen_until(self.clock())

    def _follow_group(self, match: Match, bots: Mapping[int, object]) -> None:
        """Tell the game's group of arrivals and new names, and keep a finished game's places."""
        history, last, self._followed = match.history, self._followed, (match, match.history, bots)
        if last == self._followed or not (history.setup.group or history.over):
            return
        from companion.table.storage import _ties

        if history.setup.group and (
            not last or (last[0], last[1].seats, last[2]) != (match, history.seats, bots)
        ):
            _ties.follow(self.journal, match.id, history, bots)
        if history.over:
            _ties.keep_places(
                self.journal, match.id, self.journal._length(match.id), _ties.places(history, bots)
            )

    def _follow_roll_call(self) -> None:
        if self.play:
            self._roll_call.follow(self.history.seats, self.play.prompt.calling)

    def _tick(self) -> None:
        # Beside a queue, only the queue can tell that nothing earlier is still on its way.
        if self.play and (self._event_time is not None or not self.buttons._in_order):
            with self.telling():
                self.play.tick()

    @contextmanager
    def _burst(self) -> Iterator[None]:
        """Change, save, then tell. If the one transaction fails, the table goes back to how it was."""
        with self._lock:
            if self._is_in_burst:
                yield
                return
            self._is_in_burst, go_back, refusal = True, self._mark(), None
            try:
                with self.journal._commits.together():
                    try:
                        yield
                    except Exception as error:  # What came due meanwhile must be saved all the same.
                        refusal = error
            except StorageError as error:
                go_back()
                self.tell(str(error))  # Whoever asked is answered, but the whole table should know.
                raise
            finally:
                self._is_in_burst = False
                if self.play:
                    self.play._shown(self.clock())
                for display in self._displays:
                    display()
                if self.watchers:
                    self._call_watchers()
            if refusal:
                raise refusal

    def _watch(self) -> None:
        with self._lock:
            for watcher in self.watchers:
                watcher()

    def _mark(self) -> GoBack:
        play, settings, seating = self.play, self.settings, self.buttons.seating
        places, by_press = seating.places.copy(), seating.by_press
        followed = self._followed
        parts = [part._mark() for part in (play, *self._actors) if part]

        def go_back() -> None:
            self.play, self.settings, self._followed = play, settings, followed
            if self.buttons.seating is not seating or seating.places != places:
                seating.places, seating.by_press = places, by_press
                self.buttons.reseat(seating)
            for part in parts:
                part()
            self._follow_roll_call()

        return go_back

    @contextmanager
    def _unanswered(self) -> Iterator[None]:
        """Wraps an event that has nobody to answer to."""
        with suppress(StorageError), self.changing(), self.telling():
            yield

    def _history_on_disk(self, game: int) -> History:
        ready = self._replayed
        if ready and (ready.game, ready.lines) == (game, self.journal._length(game)):
            return ready.history
        return load_history(self.journal, game)

    def _doubt(self, edge: Edge, claimed: float) -> None:
        """This press is coming, and says that it was made earlier than can be believed."""
        if self.play and (heat := self.play._open_heat) and isinstance(edge.button, int):
            seat = self.buttons.seating.seat_at((device_of(edge.source), edge.button))
            if seat is not None:
                heat._doubt(seat, claimed, edge.at)

    def _seat_edge(self, play: Play | None, edge: Edge, button: int) -> None:
        if play is None:  # A button that is stuck from the start must be known once there is a game.
            self.buttons.press(edge, button) if edge.down else self.buttons.release(edge, button, since=0)
            return
        if not edge.down:
            play.hold(self.buttons.release(edge, button, since=play.since))
            play._seat_released(self.buttons.seating.seat_at((device_of(edge.source), button)))
            return
        place = (device_of(edge.source), button)
        if (
            (called := play.prompt.calling)
            and edge.at >= play.since
            and self._roll_call.answer(place, called)
        ):
            self.buttons.seating.give(place, seat_of(self.history.seats, called).number)
            self._save_seating()
        seat = self.buttons.press(edge, button)
        name = None if seat is None else play.name_of(seat)
        if name and play._seat_pressed(name, edge.at, edge.source):
            self.buttons._spend(edge, button)

    def _seat(self, match: Match, seating: Seating) -> None:
        self.buttons.reseat(seating)
        self.play = Play(
            match,
            self.buttons,
            clock=self._now,
            speed=self.speed,
            patience=lambda: self.settings.pick_seconds,
        )
        self.play._seconds_to_read = lambda sign: self._seconds_to_read(sign)
        self.notice = self._aside = self._idle_poster = None

    def _save_seating(self) -> None:
        self.playing.match.keep(_SEATING, self.buttons.seating.dump())

    @contextmanager
    def telling(self) -> Iterator[None]:
        """A button can't be answered, so its refusal goes on the screens."""
        try:
            yield
        except TablesideError as error:
            self.tell(str(error))


def _same_players(earlier: History, later: History) -> dict[int, int]:
    """The new seat of each old seat whose player plays again."""
    numbers = {seat.name: seat.number for seat in later.seats}
    return {seat.number: numbers[seat.name] for seat in earlier.seats if seat.name in numbers}
