"""The button driver, through gpiozero's real pin factories over stand-ins for the native modules."""

import gc
import itertools
import random
import time
from contextlib import ExitStack

import pytest

from hardware import pi
from hardware.buttons import KernelClock
from hardware.pinmap import PinMap
from hardware.signals import HardwareError
from tests.hardware.mocks import Recorder
from tests.hardware.playback import START, Playback, chatter, tap
from tests.hardware.standins import stand_in_pi

LIBRARIES = ["lgpio", "rpigpio", "rpigpio without edges"]
GPIOS = PinMap().buttons


@pytest.fixture
def dice():
    return random.Random(7)


@pytest.fixture
def heard():
    return Recorder()


@pytest.fixture
def wire(tmp_path, heard):
    with ExitStack() as stack:

        def wire(library="lgpio", *, closed=(), busy=(), gpios=GPIOS):
            header = stack.enter_context(stand_in_pi(tmp_path, library))
            header.closed, header.busy = set(closed), set(busy)
            wires = Playback(header, stack.enter_context(pi.pin_factory()), gpios, heard)
            stack.callback(wires.buttons.close)
            return wires

        yield wire


@pytest.fixture(params=LIBRARIES)
def wires(request, wire):
    return wire(request.param)


def test_a_lone_spike_never_counts(wires, heard, dice):
    wires.oversleep = lambda: dice.choice([0, 0, 0.012])
    for count in range(200):
        at = START + count * 0.0503
        wires.play(3, [(at, True), (at + dice.choice([3e-6, 0.0005]), False)], lambda: dice.uniform(0, 0.04))
    wires.run(11)
    assert heard.edges == []


def test_a_spike_does_not_let_go_of_a_held_button(wires, heard, dice):
    wires.oversleep = lambda: dice.choice([0, 0, 0.012])
    wires.play(3, [(START, True)])
    for count in range(1, 100):
        wires.play(3, [(START + count * 0.0503, False), (START + count * 0.0503 + 0.0005, True)])
    wires.run(6)
    assert heard.moves == [(3, True)]


@pytest.mark.parametrize("racing", [True, False])
def test_a_bouncing_15_ms_tap_counts_once_and_so_does_the_next_press(wires, heard, dice, racing):
    wires.buttons.racing = racing
    for count in range(100):
        wires.play("next", tap(dice, START + count * 0.0401, hold=0.015, bounce=dice.uniform(0, 0.005)))
    wires.run(5)
    assert heard.moves == [("next", True), ("next", False)] * 100


def test_release_bounce_ends_released_with_no_second_press(wires, heard):
    wires.play(0, [(START, True), (START + 0.2, False), (START + 0.2001, True), (START + 0.205, False)])
    wires.run(1)
    assert heard.moves == [(0, True), (0, False)]


def test_a_press_is_stamped_within_the_resolution_and_reported_within_the_latency(wires, heard, dice):
    source = heard.sources["pins"]
    for _ in range(100):
        at = wires.now + dice.uniform(0, 0.002)
        edges = tap(dice, at, dice.uniform(0.015, 0.1), bounce=0.005)
        wires.play(5, edges, lambda: dice.uniform(0, 0.02) if source.resolution < 0.001 else 0)
        wires.run(source.latency)
        ((_, stamp),) = heard.presses
        assert -1e-9 <= stamp - at <= source.resolution
        wires.run(0.2)
        heard.edges.clear()


def test_every_ordered_pair_of_seats_is_alike_and_equal_times_tie(wires, heard):
    resolution = heard.sources["pins"].resolution
    for gap in (0, 2 * resolution):
        for first, second in itertools.permutations(range(16), 2):
            at = wires.now + 0.001
            wires.play(first, [(at, True), (at + 0.02, False)])
            wires.play(second, [(at + gap, True), (at + gap + 0.02, False)])
            wires.run(0.07)
            stamps = dict(heard.presses)
            assert stamps[second] - stamps[first] == pytest.approx(gap, abs=1e-8)
            heard.edges.clear()


@pytest.mark.parametrize(("first", "second"), [(0, 15), (15, 0)])
def test_presses_in_the_middle_of_a_poll_favour_no_seat(wire, heard, first, second):
    wires = wire("rpigpio without edges")

    def stall(gpio):
        if gpio == GPIOS[8]:
            wires.header.closed |= {GPIOS[first], GPIOS[second]}

    wires.header.before_read = stall
    wires.run(0.1)
    assert dict(heard.presses) == {0: START, 15: START}


@pytest.mark.parametrize("library", LIBRARIES)
def test_a_button_that_is_down_at_the_start_is_reported(wire, heard, library):
    wire(library, closed=[GPIOS[2]]).run(0.1)
    assert heard.moves == [(2, True)]


@pytest.mark.parametrize("library", ["lgpio", "rpigpio"])
def test_idle_buttons_do_no_work(wire, dice, library):
    wires = wire(library)
    wires.play(0, chatter(dice, START, True, 0.003))
    wires.run(1)
    steps = wires.steps
    wires.run(3600)
    assert wires.steps == steps


def test_late_and_shuffled_callbacks_keep_the_first_edges(wire, heard, dice):
    wires = wire()
    gc.collect()  # gpiozero would drop a callback that only it knows of
    for _ in range(30):
        truth = {seat: wires.now + 0.001 * place for place, seat in enumerate(dice.sample(range(16), 16))}
        for seat, at in truth.items():
            wires.play(seat, tap(dice, at, 0.08, dice.uniform(0, 0.005)), lambda: dice.uniform(0, 0.02))
        wires.run(0.2)
        assert len(heard.edges) == 32
        assert dict(heard.presses) == pytest.approx(truth, abs=1e-8)
        heard.edges.clear()
    assert not any(wires.header.lgpio.debounce.values())


def test_a_long_stall_changes_no_stamp(wire, heard, dice):
    wires = wire()
    wires.play(1, tap(dice, START, 0.05, 0.004), lambda: 2.0)
    wires.run(3)
    assert (heard.presses, heard.moves) == ([(1, START)], [(1, True), (1, False)])


@pytest.mark.parametrize("on_time", [1, 2, 3])
def test_a_tap_counts_though_a_stall_falls_between_its_edges(wire, heard, on_time):
    wires = wire()
    edges = [(START, True), (START + 0.001, False), (START + 0.0015, True), (START + 0.015, False)]
    wires.play(1, edges[:on_time])
    wires.play(1, edges[on_time:], lambda: 0.5)
    wires.run(2)
    assert heard.moves == [(1, True), (1, False)]
    assert heard.presses == [(1, pytest.approx(START, abs=0.002))]


def test_two_spikes_that_each_lose_an_edge_make_no_press(wire, heard):
    wires = wire()
    wires.play(1, [(START, True), (START + 1.0005, False)])
    wires.play(1, [(START + 0.0005, False), (START + 1, True)], lambda: None)
    wires.run(2)
    assert heard.moves == []


def test_a_spike_before_a_press_gives_it_no_head_start(wire, heard):
    wires = wire()
    wires.play(1, [(START, True), (START + 0.0005, False), (START + 0.007, True)])
    wires.run(1)
    assert heard.presses == [(1, pytest.approx(START + 0.007))]


def test_a_humming_wire_gains_no_more_than_one_bounce(wire, heard):
    wires = wire()
    hum = [(START + count / 1000 + width, not width) for count in range(500) for width in (0, 1e-5)]
    wires.play(1, [*hum, (START + 0.5, True)])
    wires.run(1)
    ((_, stamp),) = heard.presses
    assert stamp >= START + 0.49 - 1e-6


@pytest.mark.parametrize(
    ("levels", "moves"),
    [([True, False], []), ([True, False, True], [(1, True)])],
    ids=["a spike's end", "a press's last bounce"],
)
def test_a_lost_edge_is_mended_from_the_pin(wire, heard, levels, moves):
    wires = wire()
    edges = [(START + count * 0.0002, closed) for count, closed in enumerate(levels)]
    wires.play(1, edges[:-1])
    wires.play(1, edges[-1:], lambda: None)
    wires.run(1)
    assert heard.moves == moves


@pytest.mark.parametrize("last_delay", [None, 0.0], ids=["is lost", "overtakes one with the same stamp"])
def test_a_press_is_in_time_though_its_last_edge(wire, heard, last_delay):
    wires = wire()
    wires.play(1, [(START, True), (START + 0.001, False)], lambda: 0.005)
    wires.play(1, [(START + 0.001, True)], lambda: last_delay)
    wires.run(heard.sources["pins"].latency)
    assert heard.presses == [(1, START)]


def test_ticks_from_1970_are_put_on_our_clock(wire, heard):
    wires = wire()
    wires.header.epoch = 1_800_000_000
    wires.buttons._kernel = KernelClock(lambda: wires.now, lambda: wires.now + wires.header.epoch)
    for date_change in (0, -86_400):
        wires.header.epoch += date_change
        at = wires.now
        wires.play(1, [(at, True), (at + 0.05, False)], lambda: 0.01)
        wires.run(1)
        assert heard.presses[-1] == (1, pytest.approx(at, abs=1e-6))


def test_the_real_clocks_keep_gaps_between_ticks_from_1970():
    kernel, wall, ours = KernelClock(time.monotonic), time.time(), time.monotonic()
    first, second = kernel.to_ours(wall - 0.002), kernel.to_ours(wall - 0.001)
    assert second - first == pytest.approx(0.001, abs=1e-6)
    assert first == pytest.approx(ours, abs=1)


def test_a_busy_pin_is_named_and_the_rest_work(wire, heard):
    wires = wire(busy=[4])
    wires.play(1, [(START, True)])
    wires.run(1)
    assert heard.moves == [(1, True)]
    assert list(heard.troubles) == ["seat 1"]
    assert "GPIO4 won't open (GPIO busy)" in heard.troubles["seat 1"]


def test_when_all_pins_are_busy_another_tableside_is_suspected(wire, heard):
    with pytest.raises(HardwareError, match="another Tableside"):
        wire(busy=GPIOS.values())
    assert not heard.sources
