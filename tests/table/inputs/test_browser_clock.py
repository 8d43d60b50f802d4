from random import Random

import pytest

from companion.table.inputs.browser_clock import RemoteClock


class Link:
    """Times round trips to a device whose clock is `offset` ahead, and gains `drift` seconds a second."""

    def __init__(self, round_trip, *, jitter=0.0, offset=-5000.0, drift=0.0, seed=0):
        self.clock, self.now, self.luck = RemoteClock(), 9000.0, Random(seed)
        self.round_trip, self.jitter, self.offset, self.drift = round_trip, jitter, offset, drift

    @property
    def theirs(self):
        return self.now + self.offset + (self.now - 9000) * self.drift

    @property
    def miss(self):
        return abs(self.clock.ours(self.theirs) - self.now)

    def ping(self, times=1, *, out=0.0, back=0.0, unread=0.0):
        for _ in range(times):
            self.now += 1
            sent = self.now
            self.now += self._one_way() + out
            theirs = self.theirs
            self.now += self._one_way() + back + unread
            self.clock.add(sent=sent, theirs=theirs, back=self.now, _unread=unread)
        return self

    def _one_way(self):
        return self.round_trip / 2 + self.jitter * self.luck.expovariate(1)


@pytest.mark.parametrize("offset", [-8999.0, 0.0, 1.7e9])
def test_one_even_trip_gives_the_offset(offset):
    assert Link(0.2, offset=offset).ping().miss < 1e-6


def test_until_there_are_trips_to_compare_the_error_is_half_a_trip():
    link = Link(0.2).ping()
    assert link.clock.error == pytest.approx(0.1)
    assert link.ping(3).clock.error < 0.001


@pytest.mark.parametrize("round_trip", [0.025, 0.1, 0.2])
def test_the_offset_is_found_through_jitter(round_trip):
    links = [Link(round_trip, jitter=0.02, seed=seed).ping(40) for seed in range(100)]
    assert max(link.miss for link in links) < 0.004
    assert max(link.clock.error for link in links) < 0.005


def test_the_stated_error_covers_the_real_one_nine_times_in_ten():
    links = [Link(0.1, jitter=0.02, seed=seed).ping(16) for seed in range(300)]
    assert sum(link.miss <= link.clock.error for link in links) >= 270


@pytest.mark.parametrize("way", ["out", "back"])
def test_a_queue_in_one_direction_does_not_move_the_estimate(way):
    link = Link(0.05).ping(5).ping(10, **{way: 0.4})
    assert link.miss < 0.001
    assert link.clock.slowest_trip == pytest.approx(0.45)


def test_a_slow_trip_is_forgotten():
    assert Link(0.05).ping(back=0.4).ping(40).clock.slowest_trip == pytest.approx(0.05)


@pytest.mark.parametrize("drift", [-100e-6, 100e-6])
def test_a_drifting_clock_is_followed_for_an_hour(drift):
    link = Link(0.1, jitter=0.005, drift=drift).ping(40)
    assert max(link.ping().miss for _ in range(3600)) < 0.004


@pytest.mark.parametrize("jump", [-600.0, -0.3, 0.3])
def test_a_device_that_slept_is_measured_afresh(jump):
    link = Link(0.1, jitter=0.005).ping(40)
    link.offset += jump
    link.ping()
    assert link.clock.samples == 1
    assert link.miss <= link.clock.error
    assert link.ping(15).miss < 0.002


def test_a_link_that_is_always_slower_one_way_is_out_by_half_the_difference():
    assert Link(0.05).ping(40, back=0.02).miss == pytest.approx(0.01, abs=1e-4)


def test_a_burst_of_answers_that_are_read_late_does_not_move_the_estimate():
    link = Link(0.01).ping(16)
    for _ in range(100):
        link.now -= 0.95
        link.ping(back=0.04)
    assert link.miss < 0.001


def test_answers_that_all_lay_unread_do_not_move_the_estimate_but_are_waited_for():
    link = Link(0.01).ping(100, unread=0.06)
    assert link.miss < 0.001
    assert link.clock.slowest_trip == pytest.approx(0.07)
