"""Dealt games on the running table, on a clock that the test moves."""

import pytest

from companion.games.errors import RuleError
from companion.table.players.simulation import Simulation
from companion.table.players.views import view_of
from tests.games.college.test_dealt_rules import DEAL
from tests.games.dealt_play import dealt
from tests.table.kit import FIVE, college, junior
from tests.table.test_come_and_go import screens

DEALT = {"cards": "dealt"}


def hand(players, name):
    seat = next(seat for seat in players.table.history.seats if seat.name == name)
    return view_of(players.table.play, seat).hand


def move(players, name, do, **more):
    players.table.move(FIVE.index(name), {"do": do, "turn": hand(players, name).turn, **more})


def pick(players, *names):
    for name in names:
        move(players, name, "pick", card=hand(players, name).cards[0].number)


@pytest.fixture
def players(seated):
    """Bo holds Dee's quatro."""
    players = seated(college() | DEALT)
    players.table.post(DEAL)
    players.arm()
    return players


def test_all_pass_at_once_on_the_professors_call(players):
    pick(players, *FIVE)
    move(players, "Bo", "call")
    assert len(players.actions) == 1
    move(players, "Ada", "call")
    assert players.actions[-1] == {"do": "pass", "cards": [0, 12, 2, 3, 16]}


def test_a_dawdlers_card_is_picked_after_the_hosts_time(players):
    players.table.adjust(players.table.settings.model_copy(update={"pick_seconds": 3}))
    players.wait(600)
    assert len(players.actions) == 1, "a table that has walked away just waits"
    pick(players, "Ada", "Bo", "Cy", "Eli")
    players.wait(2.9)
    assert len(players.actions) == 1
    players.wait(0.2)
    assert players.actions[-1]["cards"][3] in (3, 7), "Dee keeps her pair"


def test_a_pick_of_anothers_card_or_for_an_earlier_pass_is_ignored(players):
    move(players, "Ada", "pick", card=12)
    players.table.move(0, {"do": "pick", "turn": "earlier", "card": 0})
    assert hand(players, "Ada").picked is None


def test_a_false_claim_is_refused_in_private_and_locks_that_button_for_a_second(players):
    players.press("Eli")
    assert (players.prompt.screen, hand(players, "Eli").refused, hand(players, "Cy").refused) == (
        "passing",
        True,
        False,
    )
    players.press("Bo", "Eli", "Ada", "Cy", "Dee")
    assert players.prompt.line == "Bo had Dee’s quatro. Eli flunks out!"


def test_a_true_claim_stops_the_pass_never_lapses_and_the_semester_runs_by_itself(players):
    pick(players, *FIVE)
    players.edge("Bo")
    move(players, "Ada", "call")
    players.wait(5)
    players.press("Eli", "Ada", "Dee")
    players.wait(9)
    assert [action["do"] for action in players.actions] == ["deal", "scramble", "trade"]
    assert (players.actions[1]["order"], players.prompt.screen) == (
        ["Bo", "Eli", "Ada", "Dee", "Cy"],
        "passing",
    )


def test_those_who_never_press_toss_for_last_place(players):
    players.press("Bo", "Ada", "Cy")
    players.wait(10.5)
    assert "No press from <bdi>Dee</bdi> and <bdi>Eli</bdi>:" in screens(players).display(paired=True)
    players.wait(5.5)
    (coin,) = players.actions[1]["coins"]
    assert (coin["decides"], sorted(coin["order"])) == ("flunkout", ["Dee", "Eli"])


def test_a_restart_keeps_the_hands_and_undo_gives_no_new_deal(seated):
    players = seated(college() | DEALT)
    players.arm()
    dealt = hand(players, "Cy")
    players.next()
    passed = hand(players, "Cy")
    players.restart()
    players.next()
    assert hand(players, "Cy") == passed != dealt
    players.undo()
    players.arm()
    assert hand(players, "Cy") == dealt


def test_next_chooses_for_children_who_have_not_only_when_pressed_twice(seated):
    players = seated(junior() | DEALT)
    for _ in ("deal", "draw", "ask"):
        players.next()
    assert players.table.history.state.awaited
    players.next()
    assert not players.table.history.state.awaited


@pytest.mark.parametrize("setup", [college(rounds=1, regular_semesters=2), junior(finish=10)])
def test_bots_play_a_game_out_through_the_buttons_and_moves(seated, setup):
    players = seated(setup | DEALT | {"bots": {each["name"]: "steady" for each in setup["players"]}})
    players.next()
    players.wait(3600)
    assert players.state["winners"]
    for action in players.actions:
        assert all(time >= 200 for time in list(action.get("times_ms", {}).values())[2:])


def test_a_bot_takes_over_from_a_leaver_and_keeps_the_seat_after_a_restart(players):
    players.room.bots.set(1, "sharp")
    players.restart()
    players.next()
    players.wait(3)
    assert players.prompt.line.startswith("Quatro for Bo")


def test_a_bot_cannot_hold_paper_cards(seated):
    with pytest.raises(RuleError, match="can't hold paper cards"):
        seated(college()).room.bots.set(1, "sharp")


def test_a_bot_whose_press_met_deaf_buttons_presses_again(seated, monkeypatch):
    monkeypatch.setattr("companion.table.players.bots.reaction", lambda *how: 0.3)
    players = seated(junior() | DEALT | {"bots": {"Bo": "sharp"}})
    players.next()
    players.wait(1)
    assert players.prompt.screen == "choosing"


def test_the_table_stands_back_while_a_script_posts_card_actions(seated):
    setup = dealt("junior", 3, finish=5)
    players, simulation = seated(setup), Simulation(setup, 0)
    for action in simulation.actions():
        players.table.post(action.line())
        players.wait(10)
    assert players.state == simulation.history.summary()
