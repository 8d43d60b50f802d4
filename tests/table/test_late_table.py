"""A late table decides as a prompt one does, and its own delay is charged to nobody."""

from contextlib import ExitStack, closing
from random import Random

import pytest

from companion.table.players.views import view_of
from tests.faults.kit import NOBODY, SCENARIO
from tests.table.kit import FIVE, college, junior
from tests.table.queued import KEYS, PINS, START, Delays, Queued, phone, replayed

SIX = (*FIVE, "Fay")
DEALT = {"cards": "dealt"}
SETUPS = {
    "college": (college(SIX, rounds=2, regular_semesters=1, night_school=True), (1, 3, 4)),
    "junior": (junior(SIX, finish=15), (1, 3, 4)),
    "dealt college": (college(SIX, rounds=2, regular_semesters=1, night_school=True) | DEALT, range(6)),
    "dealt junior": (junior(SIX[:4], finish=15) | DEALT, range(4)),
}


@pytest.fixture
def queued(tmp_path):
    with ExitStack() as stack:
        numbers = iter(range(99))
        yield lambda setup, **how: stack.enter_context(
            closing(Queued(tmp_path / str(next(numbers)), setup, **how))
        )


def play_carelessly(table, phones, luck):
    """Taps, holds and the host's buttons, on every kind of button and often on top of each other."""
    free = dict.fromkeys([*range(6), "next", "undo"], 0.0)

    def tap(button, at, seconds):
        if at > free[button]:
            free[button] = at + seconds
            source = phone(button) if button in phones else luck.choice((PINS, KEYS))
            table.tap(source, 0 if button in phones else button, at, seconds)

    for turn in range(600):
        if turn >= 120 and len(table.record()) > 5:
            break
        play, soon = table.table.play, lambda: table.now + luck.uniform(0.01, 0.6)
        hands = {seat.number: view_of(play, seat).hand for seat in play.match.history.seats}
        bot = play.match.history.game.bot
        intents = {n: bot(hand, "sharp", luck) for n, hand in hands.items() if hand and bot}
        moves = {seat: intent.move for seat, intent in intents.items() if intent and intent.move}
        if moves and all(intent.move for intent in intents.values() if intent):
            table.wait(max(0.0, max(free.values()) - table.now) + 0.5)  # A fresh move waits for no press.
            for place, (seat, move) in enumerate(moves.items()):
                table.do(table.now + 0.3 * place, phone(seat), (seat, move))
            table.wait(0.3 * len(moves) + 0.5)
            continue
        for seat in play.match.history.seats:
            if luck.random() < (0.9 if play.heat else 0.4 if seat.name in play.prompt.asks else 0.05):
                tap(seat.number, soon(), luck.choice((0.08, 0.08, 0.95, 1.05, 1.5)))
        for button, chance in (("next", 0.2 if play.heat else 0.7), ("undo", 0.04)):
            if luck.random() < chance:
                tap(button, soon(), 0.08)
        table.wait(luck.choice((0.3, 0.8, 1.3, 3.1)))


def random_delays(luck, prompt):
    """Stalls and freezes of up to 0.4 s anywhere. Longer ones only where no screen is answered unseen."""
    answers = [at for at, _, deed in prompt.script if getattr(deed, "button", 0) in ("next", "undo")]

    def hides_nothing(start, end):
        hidden = [screen for screen in prompt.screens if start - 0.3 < screen[0] < end]
        is_answered = any(start < at < end + 1.1 for at in answers)
        return not any(timer or guarded or is_answered for _, _, timer, guarded in hidden)

    delays, start = Delays(link=lambda source, at: luck.uniform(0, 0.1)), START + 1
    while (start := start + luck.uniform(1, 2.5)) < prompt.now:
        seconds = luck.choice((1, 2))
        seconds = seconds if hides_nothing(start, start + seconds) else luck.choice((0.15, 0.4))
        luck.choice((delays.busy, delays.frozen)).append((start, start := start + seconds))
    return delays


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", SETUPS)
def test_the_same_events_make_the_same_record_however_late_they_come(queued, tmp_path, kind, seed):
    (setup, phones), luck = SETUPS[kind], Random(seed)
    prompt = queued(setup, phones=phones)
    play_carelessly(prompt, phones, luck)
    delays = random_delays(luck, prompt)
    assert any(end - start > 0.9 for start, end in delays.busy + delays.frozen)
    prompt.wait(60)
    assert len(prompt.record()) > 5
    late = replayed(tmp_path / "late", setup, prompt.script, prompt.now, phones=phones, delays=delays)
    assert late == prompt.record()


def armed(table):
    table.tap(PINS, "next", table.now)
    table.wait(3)
    assert table.prompt.racers
    return table


@pytest.mark.parametrize("late", ["busy", "frozen"])
def test_presses_made_while_the_table_was_held_up_keep_their_order(queued, late):
    table = armed(queued(college(), phones=(0, 2)))
    setattr(table.delays, late, [(table.now, table.now + 2)])
    for place, (source, button) in enumerate([(PINS, 3), (phone(2), 0), (KEYS, 1), (PINS, 4), (phone(0), 0)]):
        table.tap(source, button, table.now + 0.1 + 0.03 * place)
    table.wait(3)
    assert (table.prompt.screen, table.step.verdict.order) == (
        "naming-graduate",
        ("Dee", "Cy", "Bo", "Eli", "Ada"),
    )
    assert table.step.verdict.race.times_ms == (0, 30, 60, 90, 120)


def judging(table):
    table.queue.scanned(str(SCENARIO))
    table.wait(1)
    table.tap(PINS, "next", table.now)
    table.wait(1)
    assert table.prompt.screen == "judging"
    return table


@pytest.mark.parametrize("late", ["busy", "frozen"])
def test_taps_whose_releases_are_read_late_are_no_holds(queued, late):
    table = judging(queued(junior(SIX), phones=(0, 2)))
    setattr(table.delays, late, [(table.now + 0.07, table.now + 2)])
    table.delays.drivers = 0.2
    for source, button in [(phone(0), 0), (phone(2), 0), (KEYS, 3), (PINS, 4), (PINS, 5)]:
        table.tap(source, button, table.now)
    table.wait(3)
    assert table.step.picked == ("Ada", "Cy", "Dee", "Eli", "Fay")


@pytest.mark.parametrize(("seconds", "picked"), [(0.08, ("Ada",)), (1.2, ())])
def test_a_hold_on_a_link_that_has_stalled_is_judged_by_its_release(queued, seconds, picked):
    table = judging(queued(junior(SIX), phones=(0,)))
    table.tap(phone(0), 0, table.now)
    table.wait(1)
    table.delays.link = lambda source, at, down=table.now: 2.0 * (source == phone(0) and at > down)
    table.tap(phone(0), 0, table.now, seconds)
    table.wait(2)
    assert table.step.picked == ("Ada",)
    table.wait(2)
    assert table.step.picked == picked


def test_a_press_on_a_slow_link_counts_though_next_arrives_first(queued):
    table = judging(queued(junior(SIX), phones=(0,)))
    table.delays.link = lambda source, at: 0.25 * (source == phone(0))
    table.tap(phone(0), 0, table.now)
    table.tap(PINS, "next", table.now + 0.02)
    table.wait(1)
    assert (table.prompt.screen, table.step.picked) == ("rolling", ("Ada",))


@pytest.mark.parametrize("last", [phone(4), KEYS])
def test_a_browser_that_stays_silent_is_not_flunked_without_asking(queued, last):
    table = queued(college(), phones=(4,) if last != KEYS else ())
    table.tap(last, 4 * (last == KEYS), table.now)
    armed(table).delays.link = lambda source, at: 5.0 * (source == last)
    for seat in range(4):
        table.tap(PINS, seat, table.now + 0.03 * seat)
    table.wait(1)
    assert table.prompt.screen == "doubting"
    table.tap(last, 4 * (last == KEYS), table.now - 0.95)
    table.wait(6)
    assert (table.prompt.screen, table.step.verdict.flunkout) == ("naming-graduate", "Dee")


def tie_for_professor(table):
    """Ada and Bo tie. Cy's phone is held up until after the verdict, though Cy wasn't last."""
    table.delays.link = lambda source, at: 3.0 * (source == phone(2))
    for seat, after in ((0, 0), (1, 0), (3, 0.06), (4, 0.09)):
        table.tap(PINS, seat, table.now + after)
    table.tap(phone(2), 0, table.now + 0.03)
    table.wait(1.5)
    assert table.prompt.screen == "doubting"
    return table.step.verdict.professor


@pytest.mark.parametrize("seed", range(6))
def test_a_press_that_comes_after_the_verdict_turns_no_coin_over(queued, seed):
    table = armed(queued(college(), phones=(2,), seed=seed))
    professor = tie_for_professor(table)
    table.wait(4)
    assert (table.step.verdict.professor, table.step.verdict.flunkout) == (professor, "Eli")


def test_a_scramble_that_is_run_again_gets_a_coin_of_its_own(queued):
    table, professors = armed(queued(college(), phones=(2,))), set()
    for _ in range(8):
        professors.add(tie_for_professor(table))
        table.wait(4)
        table.tap(PINS, "undo", table.now)
        table.wait(6)
    assert professors == {"Ada", "Bo"}


def test_a_replay_beside_the_table_rests_only_during_a_scramble(queued, monkeypatch):
    table, rests = queued(junior()), []
    monkeypatch.setattr("time.sleep", rests.append)

    def rests_after_a_press(table, seconds):
        table.tap(PINS, 0, table.now)
        table.wait(seconds)
        rests.clear()
        table.queue.give_way()
        return bool(rests)

    assert not rests_after_a_press(table, 0.1)
    table = armed(queued(college()))
    assert rests_after_a_press(table, 0.1)
    assert not rests_after_a_press(table, 1)


@pytest.mark.parametrize("late", ["busy", "frozen", "saving"])
def test_undo_pressed_again_before_the_screen_has_changed_takes_back_one_action(queued, late):
    table = queued(junior())
    for _ in range(3):
        table.table.post(NOBODY)
    table.wait(1)
    if late == "saving":
        table.table.journal.on_write = lambda *progress: setattr(table, "now", table.now + 2)
    else:
        setattr(table.delays, late, [(table.now, table.now + 2)])
    for after in (0, 0.65, 1.3, 2.2):
        table.tap(PINS, "undo", table.now + after)
    table.wait(3)
    assert (table.record()[4:], table.prompt.screen) == ([{"do": "undo"}], "judging")
    table.tap(PINS, "undo", table.now)
    table.wait(3)
    assert table.prompt.screen == "reading"


def test_a_countdown_that_is_shown_late_is_shown_whole(queued):
    table = queued(college())
    table.delays.busy = [(table.now, table.now + 3)]
    table.tap(PINS, "next", table.now)
    for seat in (3, 4):
        table.tap(PINS, seat, table.now + 2.4)
    table.wait(5)
    assert table.step.count == 1
    table.wait(1)
    assert (table.prompt.screen, table.step.seen.order) == ("passing", ())


def test_bots_react_from_when_people_are_shown_the_same(queued):
    table = queued(college() | DEALT | {"bots": dict.fromkeys(FIVE[1:], "sharp")})
    table.tap(PINS, "next", table.now)
    table.delays.busy = [(table.now + 1.4, table.now + 30)]
    table.wait(30.4)
    assert (table.prompt.screen, table.step.picks) == ("passing", {})
    table.wait(3)
    assert len(table.step.picks) == 4


def test_someone_who_may_be_on_a_silent_keyboard_is_not_flunked_without_asking(queued):
    table = armed(queued(college()))
    table.delays.link = lambda source, at: 5.0
    for seat in range(4):
        table.tap(PINS, seat, table.now + 0.03 * seat)
    table.wait(1)
    assert table.prompt.screen == "doubting"


def test_a_fault_in_one_event_is_reported_and_the_next_still_counts(queued):
    table = queued(junior())
    table.queue.put(lambda: 1 / 0)
    table.queue.scanned(str(SCENARIO))
    table.wait(0.1)
    assert ([type(fault) for fault in table.faults], table.prompt.screen) == ([ZeroDivisionError], "reading")


def test_an_event_that_waits_for_nobody_does_not_close_a_scramble(queued):
    table = armed(queued(college(), phones=(3, 4)))
    table.delays.link = lambda source, at: {phone(3): 0.2, phone(4): 0.3}.get(source, 0)
    for place, (source, button) in enumerate([(PINS, 0), (PINS, 1), (PINS, 2)]):
        table.tap(source, button, table.now + 0.03 * place)
    table.wait(1)
    table.tap(phone(4), 0, table.now)
    table.tap(phone(3), 0, table.now + 0.03)
    table.wait(0.15)
    table.queue.trouble("Buzzer", "It has stopped working")
    table.wait(1)
    assert (table.prompt.screen, table.step.verdict.flunkout) == ("naming-graduate", "Dee")


def test_a_claim_on_a_slow_link_is_not_overtaken_by_the_pick_that_makes_the_pass(queued):
    table = queued(college() | DEALT, phones=range(5))
    hands = [[4, 5, 6, 7], [0, 1, 2, 8], [3, 9, 10, 12], [11, 13, 14, 16], [15, 17, 18, 19]]
    table.table.post({"do": "deal", "hands": hands})
    table.wait(1)
    armed(table).delays.link = lambda source, at: 0.06 * (source == phone(0))
    for seat, hand in enumerate(hands):
        pick = {"do": "pick", "turn": "0.0.0", "card": hand[0]}
        table.do(table.now + 0.2 * seat, phone(seat), (seat, pick))
    table.do(table.now + 0.1, phone(0), (0, {"do": "call", "turn": "0.0.0"}))
    table.tap(phone(0), 0, table.now + 0.77)
    table.wait(2)
    assert table.step.seen.order == ("Ada",)
