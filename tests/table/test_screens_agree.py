"""What a phone says agrees with the display, and nobody is called silent for keeping to the rules."""

import pytest

from companion.web.screens import Screens
from tests.table.kit import FIVE, PINS, college, junior
from tests.table.queued import KEYS
from tests.table.test_nothing_is_lost import DEALT, FLUNK, SCENARIOS, at_the_tally, go_on_until, post


def with_phones(players):
    """Seats a phone for everyone. What it returns gives the names of those whose phone shows some words."""
    screens = Screens(players.room, listen="127.0.0.1", port=8000)
    names = [seat.name for seat in players.table.history.seats]
    for name in names:
        players.room.guests.take(name, name)
    return lambda words: [name for name in names if words in screens.phone(screens.phone_view(name, None))]


def test_phones_ask_for_a_try_while_the_display_does(seated):
    players = seated(college())
    showing = with_phones(players)
    assert "Try your button" in Screens(players.room, listen="127.0.0.1", port=8000).display(paired=False)
    assert (showing("Try your button"), showing("Nothing to press")) == (list(FIVE), [])


@pytest.mark.parametrize("cards", [{}, DEALT])
@pytest.mark.parametrize("game", [college, junior])
def test_phones_say_goodbye_for_as_long_as_the_game_is_over(seated, game, cards):
    players = seated(game(FIVE) | cards)
    showing = with_phones(players)
    post(players, {"do": "end"})
    assert showing("Thanks for playing!") == list(FIVE)
    post(players, {"do": "undo"})
    assert showing("Thanks for playing!") == []


def test_the_professor_on_the_phones_is_the_one_on_the_display(seated):
    players = seated(college(regular_semesters=1))
    showing, told = with_phones(players), []
    for deed in (
        players.arm,
        lambda: players.press("Bo", "Ada"),  # No phone may change in a scramble.
        lambda: players.press("Cy", "Dee"),
        lambda: players.table.play.command({"do": "name", "role": "graduate", "name": "Dee"}),
        lambda: players.table.play.command({"do": "name", "role": "professor", "name": "Cy"}),
        players.next,
        lambda: post(players, FLUNK, {"do": "death", "flunk": ["Ada", "Cy", "Dee"]}),
    ):
        deed()
        told.append(showing("You’re professor"))
    assert told == [["Ada"], ["Ada"], ["Bo"], ["Bo"], ["Cy"], ["Cy"], []]


def test_a_finalists_phone_shows_the_count_that_the_host_typed(seated):
    assert with_phones(at_the_tally(seated))("<b>20</b>") == ["Bo"]


def test_only_a_right_tool_gets_a_tick_and_no_phone_tells_the_die_before_it_lands(seated):
    players = seated(junior() | DEALT | {"deck": SCENARIOS}, 1)
    showing = with_phones(players)
    go_on_until(players, "choosing")
    hands = players.table.history.state.hands
    right = next(name for name in ("Ada", "Cy", "Dee") if "flashlight" in hands[name])
    wrong = [name for name in ("Ada", "Cy", "Dee") if name != right]
    tools = {name: min(set(hands[name]) - {"flashlight", "wild"}) for name in wrong} | {right: "flashlight"}
    for name, tool in tools.items():
        players.table.move(FIVE.index(name), {"do": "play", "tool": tool})
    assert showing("tools right") == showing("tools wrong") == []
    for screen in ("answering", "rolling"):
        go_on_until(players, screen)
        assert (showing("tools right"), showing("tools wrong")) == ([right], wrong)
    players.next()
    assert len(showing('value="0"')) == 4
    players.wait(2)
    assert right not in showing('value="0"')


@pytest.mark.parametrize(
    ("source", "has_worked", "silent"),
    [
        (KEYS, False, [False] * 4),
        (PINS, True, [False, False, False, True]),
        (PINS, False, [False, True, True, True]),
    ],
    ids=["a key", "a button that has worked", "a button that never has"],
)
def test_a_flunkout_who_need_not_press_is_told_from_a_dead_button(seated, source, has_worked, silent):
    players, seen = seated(None), []
    players.table.detached(PINS)
    players.table.attached(source)
    players.table.start(college())

    def press(*names):
        for name in names:
            players.edge(name, source=source)
            players.wait(0.1)
            players.edge(name, down=False, source=source)
        players.wait(1.5)

    press(*["Eli"] * has_worked)
    for _ in silent:
        players.arm()
        press("Bo", "Cy", "Dee", "Ada")
        seen.append(players.table.buttons.is_silent(4))
        post(players, FLUNK | {"flunkout": "Bo"}, {"do": "undo"})
    assert seen == silent
