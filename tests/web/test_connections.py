"""What a browser's socket writes to the network, and when."""

import asyncio

from fastapi import WebSocket
from uvicorn import Config
from uvicorn.server import ServerState
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from companion.web.client import Client
from companion.web.connections import Socket


class Wire(asyncio.Transport):
    """Reads each write as a browser would, and keeps its texts together."""

    def __init__(self):
        super().__init__({"sockname": ("127.0.0.1", 8000), "peername": ("127.0.0.1", 50000)})
        self.browser = ClientProtocol(parse_uri("ws://127.0.0.1/ws"))
        self.packets = []
        self.is_closed = False

    def write(self, data):
        self.browser.receive_data(data)
        frames = [each for each in self.browser.events_received() if isinstance(each, Frame)]
        if texts := [each.data.decode() for each in frames if each.opcode is Opcode.TEXT]:
            self.packets.append(texts)

    def close(self):
        self.is_closed = True

    def is_closing(self):
        return self.is_closed

    def get_write_buffer_size(self):
        return 0


async def packets_of(*turns):
    """Posts the kinds of letter in each turn of the loop. Gives the packets sent in it, and after it."""
    wire, sent = Wire(), []

    async def app(scope, receive, send):
        socket = WebSocket(scope, receive, send)
        await socket.accept()
        client = Client(socket, "display", remote=None, guest=None)
        for kinds in turns:
            for kind in kinds:
                client.post(kind, kind)
            at_once, wire.packets = wire.packets, []
            await asyncio.sleep(0)
            sent.append((at_once, wire.packets))
            wire.packets = []
        await socket.close()

    state = ServerState()
    connection = Socket(Config(app, log_config=None, ws_ping_interval=None), state, {})
    connection.connection_made(wire)
    wire.browser.send_request(wire.browser.connect())
    connection.data_received(b"".join(wire.browser.data_to_send()))
    await asyncio.gather(*state.tasks)
    return sent


def test_a_screen_goes_at_once_and_takes_the_sound_and_sign_before_it_along(run_async):
    assert run_async(packets_of(["html"], ["sound", "frame", "html"])) == [
        ([["html"]], []),
        ([["sound", "frame", "html"]], []),
    ]


def test_a_sound_that_no_screen_follows_goes_in_the_next_turn_of_the_loop(run_async):
    assert run_async(packets_of(["sound"], ["html", "sound"])) == [
        ([], [["sound"]]),
        ([["html"]], [["sound"]]),
    ]
