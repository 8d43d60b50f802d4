import asyncio
import gc
import weakref
from contextlib import closing, contextmanager

import pytest

from companion.table.inputs.browser_buttons import Remote
from companion.web.client import Client, Message
from companion.web.hub import Hub
from companion.web.screens import Screens
from tests.table.kit import Players, college


@pytest.mark.parametrize(("phones", "display_at"), [(12, 0), (40, 40)])
def test_the_display_is_told_first_unless_the_phones_are_a_crowd(tmp_path, run_async, phones, display_at):
    async def order_of_telling():
        players, told = Players(tmp_path / "data"), []
        hub = Hub(Screens(players.room, listen="127.0.0.1", port=0))
        for guest in (None, *map(str, range(1, phones + 1))):
            client = Client(None, "phone" if guest else "display", Remote(lambda: players.now), guest)
            hub.add(client)
            client.show = lambda screen, kind=client.kind: told.append(kind)
        with closing(players.table.journal):
            players.table.start(college())
            hub.changed()
        return told

    told = run_async(order_of_telling())
    assert (told.index("display"), told.count("phone")) == (display_at, phones)


@contextmanager
def armed_table(tmp_path):
    """On the loop. Gives the players, their hub, and a queue of what its one display is shown."""
    players, shown = Players(tmp_path / "data"), asyncio.Queue()
    hub = Hub(Screens(players.room, listen="127.0.0.1", port=0))
    hub.add(display := Client(None, "display", Remote(lambda: players.now), None))
    display.show = shown.put_nowait
    with closing(players.table.journal):
        players.table.start(college())
        players.arm()
        yield players, hub, shown


def test_a_press_in_a_race_is_drawn_a_moment_later_and_the_result_at_once(tmp_path, run_async):
    async def race():
        with armed_table(tmp_path) as (players, hub, shown):
            players.press("Ada", "Bo")
            hub.changed()
            assert shown.empty()
            assert "flash" in await asyncio.wait_for(shown.get(), 60)
            players.press("Cy")
            hub.changed()
            players.press("Dee")
            players.wait(0.5)
            hub.changed()
            assert "naming-graduate" in shown.get_nowait()

    run_async(race())


@pytest.mark.parametrize(("rounds", "is_believed"), [((0, 2.4), True), ((0, 1, 2), False)])
def test_a_press_that_is_read_seconds_late_is_believed_if_pings_were_late_too(
    tmp_path, run_async, rounds, is_believed
):
    async def dated():
        with armed_table(tmp_path) as (players, hub, _):
            hub.add(keys := Client(None, "paired", Remote(lambda: players.now), None))
            hub.hear(keys, Message(pong=keys.remote.ping(), at=0))
            began = players.now
            for seconds in rounds:
                players.now = began + seconds
                pinging = asyncio.create_task(hub.keep_pinging())
                await asyncio.sleep(0)
                pinging.cancel()
            players.now += 0.3
            hub.hear(keys, Message(edge=0, at=10))
            return players.table.play.heat.referee.pressed["Ada"] - began

    assert (run_async(dated()) == pytest.approx(0.01)) == is_believed


def test_garbage_is_cleared_after_a_result_and_not_in_a_race(tmp_path, run_async):
    async def race():
        with armed_table(tmp_path) as (players, hub, shown):
            hub.changed()
            shown.get_nowait()
            players.press("Ada", "Bo")
            garbage = [weakref.ref(Knot()) for _ in range(5000)]
            hub.changed()
            await asyncio.wait_for(shown.get(), 60)
            assert garbage[0]() is not None
            players.press("Cy", "Dee")
            players.wait(0.5)
            hub.changed()
            assert garbage[0]() is None

    class Knot:
        def __init__(self):
            self.itself = self

    gc.disable()  # Or Python's own search might be the one that finds it.
    try:
        run_async(race())
    finally:
        gc.enable()
