"""Neither the table's own delays nor a link's are charged to a player."""

import asyncio
import re
import time
from functools import partial

import pytest

from benchmarks.kit import games
from benchmarks.kit.fingers import one_by_one, tap
from benchmarks.kit.folders import keep
from benchmarks.kit.players.children import junior
from benchmarks.kit.scrambles import armed, outcome, read_result

ORDER = (3, 0, 4, 2, 1)
"""Seats, quickest first. It isn't the order in which their sockets were opened."""
QUICKLY = ("--speed", "10")


async def seat(host, setup):
    await host.ask("/api/game", setup)
    phones = await host.phones(player["name"] for player in setup["players"])
    display = await host.open()
    for phone in phones:
        await phone.settles()
    return phones, display


async def arm(host, display):
    scene = await armed(display, (await host.order("next"))["scene"])
    await asyncio.sleep(0.05)
    return scene


async def judged(display, scene):
    """The screen, the seats in order, and those that tied. The last need not have been waited for."""
    screen = await outcome(display, scene)
    places, tied = read_result(display.html)
    order = sorted(range(len(ORDER)), key=lambda seat: places.get(seat, len(ORDER)))
    return screen, tuple(order), tied


def test_a_scramble_keeps_its_order_while_a_past_game_is_opened(at_the_table, data):
    keep(data, games.record(games.setup(games.FULL_TABLE, rounds=12)))

    async def scene(host):
        phones, display = await seat(host, games.setup(5))
        scene = await arm(host, display)
        page, _ = await asyncio.gather(host.ask("/history/1"), one_by_one(phones[n].touch for n in ORDER))
        assert b"Student 40" in page
        assert await judged(display, scene) == ("naming-graduate", ORDER, set())
        # Presses that were dated by when they were read may be in order by luck, but they are bunched.
        assert min(map(float, re.findall(r">\+([\d.]+) ms<", display.html))) > 15

    at_the_table(scene, *QUICKLY)


def test_a_scramble_keeps_its_order_while_something_is_saved(at_the_table, computer):
    async def scene(host):
        phones, display = await seat(host, games.setup(5))
        scene = await arm(host, display)
        computer.disk.delay(150)
        with computer.disk.held():
            saving = asyncio.create_task(host.ask("/api/settings", {"mute": True}))
            await computer.disk.is_waited_for("tableside.db-wal")
            await one_by_one(phones[n].touch for n in ORDER)
        await saving
        assert await judged(display, scene) == ("naming-graduate", ORDER, set())

    at_the_table(scene, *QUICKLY)


@pytest.mark.parametrize("seconds", [0.4, 3])
def test_a_scramble_of_phones_and_pins_keeps_its_order_through_a_freeze(at_the_table, computer, seconds):
    async def scene(host):
        phones, display = await seat(host, games.setup(5))
        fingers = [phone.touch for phone in phones]
        fingers[0], fingers[2] = (partial(computer.rig.touch, button=n) for n in (0, 2))
        scene = await arm(host, display)
        computer.freeze(seconds)
        await one_by_one(fingers[n] for n in ORDER)
        assert await judged(display, scene) == ("naming-graduate", ORDER, set())

    at_the_table(scene, *QUICKLY)


def test_a_phone_whose_every_answer_is_read_late_is_not_timed_as_late(at_the_table, computer):
    async def scene(host):
        await host.ask("/api/game", games.setup(5))
        [phone] = await host.phones([games.names(5)[ORDER[0]]])
        send = phone.send

        async def send_into_a_freeze(**message):
            if "pong" in message:
                computer.freeze(0.25)
                await asyncio.sleep(0.005)
            await send(**message)

        phone.send = send_into_a_freeze
        await phone.settles()
        display = await host.open()
        scene = await arm(host, display)
        pins = (partial(computer.rig.touch, button=n) for n in ORDER[1:])
        computer.freeze()
        await asyncio.sleep(0.02)
        await one_by_one([phone.touch, *pins], gap=0.06)
        assert await judged(display, scene) == ("naming-graduate", ORDER, set())

    at_the_table(scene, *QUICKLY)


def test_a_link_that_stalls_at_the_touch_does_not_flunk_its_student_unasked(at_the_table):
    async def scene(host):
        phones, display = await seat(host, games.setup(5))
        scene = await arm(host, display)
        *quick, stalled, last = (phones[n] for n in ORDER)
        await one_by_one(phone.touch for phone in quick)
        async with asyncio.TaskGroup() as meanwhile:
            meanwhile.create_task(stalled.stall(0.3))
            meanwhile.create_task(stalled.touch(time.monotonic()))
            await asyncio.sleep(0.12)
            await tap(last.touch)
        screen, order, tied = await judged(display, scene)
        assert screen == "doubting" or (screen, order, tied) == ("naming-graduate", ORDER, set())

    at_the_table(scene, *QUICKLY)


def test_five_guessers_who_tap_together_are_all_credited(at_the_table, computer):
    guessers = ["Bo", "Cy", "Dee", "Eli", "Fay"]

    async def scene(host):
        (_, *phones), display = await seat(host, junior(("Ada", *guessers), cards="paper"))
        await host.order("tap", name="Ada")  # The Chooser: it is a What's Worse?
        await display.reaches("guessing")
        await asyncio.sleep(0.05)
        computer.disk.delay(300)
        await asyncio.gather(*(tap(phone.touch, seconds=0.08) for phone in phones))
        await phones[0].is_pinged(2)  # By now a press whose release was missed would be a hold.
        await host.order("next")
        assert (await host.ask("/api/game"))["positions"] == {"Ada": 5} | dict.fromkeys(guessers, 1)

    at_the_table(scene)
