"""The limits that hold below the routes. Uvicorn has none by device, and no time-out for a head."""

import asyncio
import json
from functools import partial
from http import HTTPStatus

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import State

from companion.web import limits
from companion.web._arrival import seconds_since_arrival
from companion.web.client import _AT_ONCE

_READ_BYTES = 4096
"""Whatever is read is parsed in one go. With asyncio's 256 kB, a flood of tiny messages stalls the loop."""
_LINGER_SECONDS = 1


class Connection(H11Protocol):
    _refusal: str | None = None
    _watch: asyncio.TimerHandle

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if hasattr(transport, "max_size"):
            transport.max_size = _READ_BYTES
        device = self.client and self.client[0]
        peers = (getattr(each, "client", None) for each in self.connections)
        own = sum(peer[0] == device for peer in peers if peer)
        if own > limits.MAX_DEVICE_CONNECTIONS:
            self._refusal = f"this device has its limit of {limits.MAX_DEVICE_CONNECTIONS} connections"
        elif len(self.connections) > limits.MAX_CONNECTIONS:
            self._refusal = f"the table has its limit of {limits.MAX_CONNECTIONS} connections"
        if self._refusal:
            self.connections.discard(self)
        self._close_if_idle(after=_LINGER_SECONDS if self._refusal else limits.BODY_SECONDS)

    def connection_lost(self, exc: Exception | None) -> None:
        self._watch.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._refusal is None:
            super().data_received(data)
        else:
            self._refuse(HTTPStatus.SERVICE_UNAVAILABLE, self._refusal)

    def send_400_response(self, msg: str) -> None:
        if self.conn.our_state is h11.IDLE and len(self.conn.trailing_data[0]) > limits.MAX_HEAD_BYTES:
            cause = f"the address and headers are larger than the limit of {limits.MAX_HEAD_BYTES:,} bytes"
            self._refuse(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, cause)
        elif self.conn.our_state in (h11.IDLE, h11.SEND_RESPONSE):
            self._refuse(
                HTTPStatus.BAD_REQUEST, "that is not plain HTTP: the table's address starts with http://"
            )
        else:
            self.transport.close()

    def on_response_complete(self) -> None:
        self._watch.cancel()
        if not self.transport.is_closing():
            self._close_if_idle(after=limits.BODY_SECONDS)
        super().on_response_complete()

    def _refuse(self, status: HTTPStatus, cause: str) -> None:
        body = json.dumps({"detail": cause})
        self.transport.write(
            f"HTTP/1.1 {status.value} {status.phrase}\r\nconnection: close\r\n"
            f"content-type: application/json\r\ncontent-length: {len(body)}\r\n\r\n{body}".encode()
        )
        self.transport.close()

    def _close_if_idle(self, *, after: float) -> None:
        def look() -> None:
            self._watch.cancel()  # Or the two would keep each other until a full collection.
            is_socket = self.transport.get_protocol() is not self
            if not is_socket and (self.cycle is None or self.cycle.response_complete):
                self.transport.abort()

        self._watch = self.loop.call_later(after, look)


class Socket(WebSocketsSansIOProtocol):
    """Uvicorn reads on for ten seconds after it has closed a socket. A flood isn't read to its end."""

    _read_since_closing = 0

    async def run_asgi(self) -> None:
        unread = partial(seconds_since_arrival, self.transport.get_extra_info("socket"))
        self.scope.setdefault("extensions", {})[_AT_ONCE] = {"send": self._send_at_once, "unread": unread}
        await super().run_asgi()

    def _send_at_once(self, text: str, may_lead: bool) -> bool:
        """Send with no task or middleware in between. False if the text would have to wait.

        One that `may_lead` shares its packet with any that follows in this turn of the loop.
        """
        transport = self.transport
        if self.conn.state is not State.OPEN or transport.is_closing() or transport.get_write_buffer_size():
            return False
        self.conn.send_text(text.encode())
        self.loop.call_soon(self._write_out) if may_lead else self._write_out()
        return True

    def _write_out(self) -> None:
        if (data := b"".join(self.conn.data_to_send())) and not self.transport.is_closing():
            self.transport.write(data)

    def data_received(self, data: bytes) -> None:
        self._read_since_closing += len(data) if self.close_sent else 0
        if self._read_since_closing > _READ_BYTES:
            self.transport.pause_reading()
        else:
            super().data_received(data)
