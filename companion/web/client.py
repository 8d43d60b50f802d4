"""One browser on its socket."""

import asyncio
from collections.abc import Callable, Iterable
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import WebSocket
from pydantic import BeforeValidator, Field, StrictBool, StrictInt
from pydantic_core import to_json

from companion.games.lines import Model
from companion.games.people import MAX_SEATS
from companion.table.inputs._gamepads import Gamepads, Reading
from companion.table.inputs.browser_buttons import Remote
from companion.table.inputs.button_map import SEAT_KEYS
from companion.web._kept import kept_for_the_game

Kind = Literal["display", "paired", "host", "phone"]
_AGES = 1e13
Milliseconds = Annotated[float, Field(ge=0, le=_AGES)]
STALLED_SECONDS = 2.5
"""A browser that answers no ping for this long is cut off: nobody waits for it, and it gets only pings."""
_AT_ONCE = "tableside.at_once"
"""Our server's extension of a socket's scope."""
_LEADING = ("sound", "frame")
"""A new screen often follows these kinds of letter."""


def _within(least: float, stamp: object) -> object:
    """After sleep a browser's stamp may be negative, or NaN, which comes as null. The press still counts."""
    if stamp is None or stamp != stamp:
        return least
    return min(max(stamp, least), _AGES) if isinstance(stamp, int | float) else stamp


class Message(Model):
    """What a browser sends. Times are on its own clock."""

    pong: StrictInt | None = None
    edge: Annotated[StrictInt, Field(ge=0, lt=len(SEAT_KEYS))] | Literal["next", "undo"] | None = None
    down: StrictBool = True
    at: Annotated[float, BeforeValidator(partial(_within, -_AGES))] = 0
    held: Annotated[Milliseconds, BeforeValidator(partial(_within, 0))] = 0
    move: dict[str, Any] | None = None
    show: StrictInt | None = None
    pad: Reading | None = None
    rows: Annotated[tuple[StrictInt, ...], Field(max_length=MAX_SEATS)] | None = None
    """The seats whose rows are open on a host page."""


class Client:
    """What can't be sent at once waits in its own mailbox, where the latest of each kind wins."""

    def __init__(self, socket: WebSocket, kind: Kind, remote: Remote, guest: str | None) -> None:
        self.kind = kind
        self.remote = remote
        self.guest = guest
        self.seat: int | None = None
        """The seat that its button and its moves are for."""
        self.showing: int | None = None
        self.drawn: object = None
        """What its screen was last drawn from."""
        self.has_pressed = False
        self.pinged_at = 0.0
        self._rows: tuple[int, ...] = ()
        self._is_cut_off = False
        self._is_local = False
        """Whether it runs on the table's own computer."""
        self._gamepads: Gamepads | None = None
        self._missed = 0
        """Rounds of pings since its last answer."""
        self._socket = socket
        extension = getattr(socket, "scope", {}).get("extensions", {}).get(_AT_ONCE, {})
        self._send_at_once: Callable[[str, bool], bool] = extension.get("send", lambda *_: False)
        self._unread: Callable[[], float] = extension.get("unread", lambda: 0.0)
        """For how long what it last sent has been on this computer."""
        self._is_sending = False
        self._screen = ""
        self._mail: dict[str, str | None] = {}
        self._has_mail = asyncio.Event()
        self._farewell: tuple[int, str] | None = None

    @property
    def is_closing(self) -> bool:
        return self._farewell is not None

    def post(self, kind: str, text: str) -> None:
        self._post(kind, text)

    def show(self, screen: str) -> None:
        if screen != self._screen:
            self._screen = screen
            self.post("html", screen)

    def ping(self) -> None:
        self._post("ping", None)

    def close(self, code: int, reason: str) -> None:
        self._farewell = (code, reason)
        self._has_mail.set()

    async def deliver(self) -> None:
        while await self._has_mail.wait() and self._farewell is None:
            self._has_mail.clear()
            self._is_sending = True
            while self._mail:
                await self._socket.send_text(self._mail.pop(next(iter(self._mail))) or self._ping_letter())
            self._is_sending = False
        await self._socket.close(*self._farewell or ())

    def _post(self, kind: str, text: str | None) -> None:
        is_clear = not (self._mail or self._is_sending or self._farewell)
        if not (is_clear and self._send_at_once(text or self._ping_letter(), kind in _LEADING)):
            self._mail[kind] = text
            self._has_mail.set()

    def _ping_letter(self) -> str:
        return f'{{"ping":{self.remote.ping()}}}'


def letter(**content: object) -> str:
    return to_json(content).decode()


def _html_letter(parts: Iterable[str]) -> str:
    """`letter(html=...)` for HTML in pieces, each of which is turned into JSON only once."""
    return f'{{"html":"{"".join(map(_in_json, parts))}"}}'


@kept_for_the_game(256)
def _in_json(text: str) -> str:
    return to_json(text).decode()[1:-1]
