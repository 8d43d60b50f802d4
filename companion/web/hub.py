"""Carries between the browsers and the table: presses in, screens out, and pings to time them by."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count

from PIL.Image import Image

from companion.games.prompt import Sound
from companion.table._queue import Wait
from companion.table.displays.tunes import TUNES
from companion.table.inputs._gamepads import Gamepads, Reading
from companion.table.inputs.browser_buttons import INPUT_LAG
from companion.web._garbage import search_if_due
from companion.web._painter import Letters, Painter
from companion.web.client import STALLED_SECONDS, Client, Message, letter
from companion.web.screens import Screens
from hardware import machine
from hardware._bought.watcher import is_looking
from hardware.pinmap import PinMap
from hardware.signals import Source

PING_SECONDS = 1.0
RACING_PING_SECONDS = 0.05
"""The least between pings to a browser that the table is waiting to hear from."""
SILENT_SECONDS = 30
_FIRST_PINGS = 16
_PINGS_AT_ONCE = 6
_PING_GAP_SECONDS = 0.012
_PROMPT_TRIP_SECONDS = 0.006
"""An answer that is back so soon hasn't lain unread for long enough to be worth asking the kernel."""
_ROUNDS_TO_A_LOOK = 3
_FEW_CLIENTS = 20
_RACE_DRAW_SECONDS = 0.04
_MISSED_PINGS = 2
"""Silence counts against a browser only after so many rounds, as one may have been lost to our own delay."""
_MISSED_TAP_SECONDS = 0.25
"""A page that hasn't looked at its game pads for this long says so."""
_CUES: dict[Sound, str] = {"quatro": "claim", "flunkout": "loss"}
"""The page's names for the sounds that have one game's words."""
REPLACED = 4000
"""The code with which a socket is closed when the same phone opens another."""


class Hub:
    """Lives on the loop, and never waits. Any thread may call `changed`, `show_frame` and `play_sound`."""

    def __init__(self, screens: Screens) -> None:
        self.clients: list[Client] = []
        self._table = screens.room.table
        self._screens, self._painter = screens, Painter(screens)
        screens._online = lambda: {client.guest for client in self.clients if not client._is_cut_off}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._frame: str | None = None
        self._is_due = self._is_put_off = False
        self._round_due = float("inf")
        self._pin_map = PinMap()
        self._lateness = 0.0
        """Of the latest round of pings."""

    @property
    def _is_racing(self) -> bool:
        return (play := self._table.play) is not None and play.is_racing

    def add(self, client: Client) -> None:
        self._loop = asyncio.get_running_loop()
        for other in self.clients:
            if client.guest and other.guest == client.guest:
                other.close(REPLACED, "this seat was opened in another tab")
                self._unplug(other)
        if client.kind == "paired":
            client._gamepads = Gamepads(
                self._table,
                client.remote,
                self._pin_map,
                is_local=client._is_local,
                taken=self._gamepad_names,
            )
            if client._is_local and is_looking() and machine.pi_model():
                # The kiosk would find none, and a browser that merely looks for them keeps a thread awake.
                client.post("gamepads", letter(gamepads=False))
        if client.guest and not client._is_local:  # A tab on this computer says nothing of the network.
            self._screens._unvisited_since = None
        self.clients = [*self.clients, client]
        if self._frame and client.kind in ("display", "paired"):
            client.post("frame", self._frame)
        client.ping()
        self.changed()

    def remove(self, client: Client) -> None:
        self._unplug(client)
        self.clients = [other for other in self.clients if other is not client]
        if client.guest:  # A shared phone may have had no button to unplug.
            self.changed()

    def hear(self, client: Client, message: Message) -> None:
        remote, at, held = client.remote, message.at / 1000, message.held / 1000
        now = self._table.clock()
        # Twice, as a round's lateness misses the part of a stall that came before it was due.
        remote._excused = 2 * max(self._lateness, now - self._round_due)
        if message.pong is not None:
            if (sent := remote._pings.get(message.pong)) is None:
                return
            unread = client._unread() if now - sent > _PROMPT_TRIP_SECONDS else 0.0
            remote.pong(message.pong, at, holding=held, _unread=unread)
            client._missed = 0
            if client._gamepads and not client.is_closing:
                client._gamepads.vouch()
            if remote.clock.samples < _FIRST_PINGS:
                client.ping()
            if client._is_cut_off and not client.is_closing:
                client._is_cut_off = False
                self.changed()
        elif message.edge is not None and (client.kind == "paired" or message.edge == 0):
            client.has_pressed |= isinstance(message.edge, int)
            remote.edge(message.edge, at, down=message.down, held_back=held if client.kind == "paired" else 0)
        elif message.pad is not None and client._gamepads:
            self._read_gamepad(client, client._gamepads, message.pad, at, gap=held)
        elif message.move is not None and (seat := client.seat) is not None:
            move = partial(self._table.move, seat, message.move)
            self._table._inbox.put(move, at=remote._date_move(at) if at else None)
        elif message.show is not None:
            client.showing = message.show
            self.changed()
        elif message.rows is not None and client.kind == "host":
            client._rows = message.rows
            self.changed()

    def changed(self) -> None:
        """Watches the table. Many changes in a row are drawn once.

        In a race that waits a moment, or drawing one press would hold up the next, which may decide it.
        """
        if not (self._loop and self.clients and self._is_racing):
            self._draw_soon()
        elif not self._is_put_off:
            self._is_put_off = True
            self._loop.call_soon_threadsafe(self._loop.call_later, _RACE_DRAW_SECONDS, self._draw_if_put_off)

    def show_frame(self, frame: Image) -> None:
        self._frame = f'{{"frame":"{frame.tobytes().hex()}","width":{frame.width}}}'
        self._on_loop(partial(self._tell_displays, "frame", self._frame))

    def _show_loop(self, frames: Sequence[tuple[Image, float]]) -> None:
        """The displays go on repeating these by themselves, until the next frame."""
        loop = [(frame.tobytes().hex(), round(seconds * 1000)) for frame, seconds in frames]
        self._frame = letter(frame=loop[0][0], width=frames[0][0].width, loop=loop)
        self._on_loop(partial(self._tell_displays, "frame", self._frame))

    def play_sound(self, sound: Sound) -> None:
        cue = _CUES.get(sound, sound)
        self._on_loop(partial(self._tell_displays, "sound", letter(sound=cue, notes=TUNES[sound])))

    async def keep_pinging(self) -> None:
        for round_ in count():
            now = self._table.clock()
            self._lateness, self._round_due = max(0.0, now - self._round_due), now + PING_SECONDS
            for place, client in enumerate(self.clients, start=1):
                silence = now - client.remote.answered_at if client._missed >= _MISSED_PINGS else 0
                if silence > SILENT_SECONDS:
                    client.close(1001, f"no answer for {SILENT_SECONDS} seconds")
                if silence > STALLED_SECONDS and not client._is_cut_off:
                    self._unplug(client)
                client._missed += 1
                client.pinged_at = self._table.clock()
                client.ping()
                if place % _PINGS_AT_ONCE == 0:
                    # All at once would hold up a screen, and the first answer until the last ping.
                    await asyncio.sleep(_PING_GAP_SECONDS)
            if round_ % _ROUNDS_TO_A_LOOK == 0:
                self.changed()  # The time left and the table's address change with no event.
            await asyncio.sleep(self._round_due - self._table.clock())

    def _ping_awaited(self, wait: Wait) -> None:
        """An answer vouches for all but the last `INPUT_LAG` before it, so an earlier ping is wasted."""
        now, soonest = self._table.clock(), wait.at + INPUT_LAG
        for client in self.clients if now >= soonest else ():
            is_on_its_way = client.pinged_at >= max(soonest, client.remote.answered_at)
            if is_on_its_way or now - client.pinged_at < RACING_PING_SECONDS:
                continue
            if any(source.name in wait.sources for source in _sources(client)):
                client.pinged_at = now
                client.ping()

    def _unplug(self, client: Client) -> None:
        with client.remote._plugging:
            source = client.remote.source
            client.remote.unplug()
            client._is_cut_off, client.seat = True, None
        if source and client.kind == "paired" and client.has_pressed:
            self._void_a_race([source], "the keyboard’s display lost its connection")
        if client._gamepads:
            self._void_a_race(client._gamepads.sources, "the buttons’ display lost its connection")
            client._gamepads.cut_off()

    def _read_gamepad(
        self, client: Client, pads: Gamepads, reading: Reading, at: float, *, gap: float
    ) -> None:
        play = self._table.play
        if gone := pads.read(reading, at, gap=gap, is_armed=bool(play and play.heat)):
            self._table._inbox.lost(gone, "its buttons were unplugged, or their display was hidden")
        if gap > _MISSED_TAP_SECONDS:
            reason = "the buttons’ display froze, and may have missed a press"
            self._void_a_race(pads.sources, reason, at=client.remote._claimed(at))

    def _gamepad_names(self) -> set[str]:
        return {source.name for client in self.clients for source in _sources(client)}

    def _void_a_race(self, sources: Sequence[Source], reason: str, *, at: float | None = None) -> None:
        def void() -> None:
            for source in sources:
                if self._is_racing:
                    self._table.lost(source, reason)

        if sources:
            self._table._inbox.put(void, at=at)

    def _draw_if_put_off(self) -> None:
        if self._is_put_off:
            self._draw_soon()

    def _draw_soon(self) -> None:
        self._is_put_off = False
        if self.clients and not self._is_due:
            self._is_due = True
            self._table._inbox.look(self._draw)

    def _draw(self) -> None:
        """On the table's thread. The display goes first, unless a crowd of phones takes longer to tell."""
        self._is_due = False
        self._painter.follow_the_game()
        first, second = self._painter.large_screens, self._painter.phones
        if len(self.clients) > _FEW_CLIENTS:
            first, second = second, first
        self._send(first, then=partial(self._send, second, then=self._rest))

    def _send(self, draw: Callable[[Sequence[Client]], Letters], *, then: Callable[[], None]) -> None:
        """`then` waits until the letters are on their way."""
        if letters := draw(self.clients):
            self._on_loop(partial(self._deliver, letters, then=then))
        else:
            then()

    def _deliver(self, letters: Letters, *, then: Callable[[], None]) -> None:
        for client, text in letters:
            client.show(text)
        self._table._inbox.look(then)

    def _rest(self) -> None:
        if not (self._is_due or self._is_racing):
            search_if_due()

    def _tell_displays(self, kind: str, text: str) -> None:
        for client in self.clients:
            if client.kind in ("display", "paired") and not client._is_cut_off:
                client.post(kind, text)

    def _on_loop(self, work: Callable[[], None]) -> None:
        if self._loop and self.clients:
            work() if asyncio._get_running_loop() is self._loop else self._loop.call_soon_threadsafe(work)


def _sources(client: Client) -> list[Source]:
    own = client.remote.source
    return [*([own] if own else ()), *(client._gamepads.sources if client._gamepads else ())]
