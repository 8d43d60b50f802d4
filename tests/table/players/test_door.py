"""Which phones come in, and what the screens say of them."""

import json
import re
from html import unescape

import pytest

from companion.games.errors import RuleError
from companion.table.inputs.button_map import phone_name
from companion.table.settings import Settings
from hardware.signals import Source
from tests.faults.kit import NOBODY
from tests.table.kit import FIVE, college, in_teams, junior
from tests.table.players.test_phones import held
from tests.table.test_come_and_go import DEALT, SEMESTER, goes_home, said, screens, seating
from tests.table.test_host_commands import order


def phone(players, guest, showing=None):
    shown = screens(players)
    return shown.phone(shown.phone_view(guest, showing))


def in_public(players):
    sign = said(players) if players.table.play else ""
    return f"{screens(players).display(paired=True)} {phone(players, 'another')} {sign}"


def button(players, words):
    """The attributes of the host's button that says this, and those of its form."""
    page = re.sub(r"</?bdi>", "", str(screens(players).host(range(8))))
    found = re.search(rf"(<form[^>]*>)?\s*<button([^>]*)>{words}</button>", page)
    return unescape(f"{found[1]} {found[2]}")


@pytest.mark.parametrize("setup", [None, college(), junior() | DEALT], ids=["no game", "paper", "dealt"])
def test_a_typed_name_is_shown_only_to_the_host_until_they_approve_it(seated, setup):
    players = seated(setup)
    players.table.adjust(Settings(approve_names=True))
    players.room.guests.take("rude", "Poobrain")
    players.room.guests.take("nice", "Fay")
    players.restart()
    guests = players.room.guests
    assert not re.search("Poobrain|Fay", in_public(players))
    assert "to approve: 2" in in_public(players)
    assert "let your name in first" in phone(players, "nice")
    assert "approve?name=Fay" in button(players, "Let Fay in")
    guests._turn_away("Poobrain")
    players.table.adjust(Settings(approve_names=True, joining=False))
    guests._approve("Fay")
    assert "Fay" in in_public(players)
    assert "Poobrain" not in in_public(players) + screens(players).host(range(8))
    assert "let that name in" in phone(players, "rude")
    with pytest.raises(RuleError, match="no phone is waiting as Poobrain"):
        guests._approve("Poobrain")


def test_approval_covers_coming_back_and_playing_again_but_not_a_listed_name(seated):
    players = seated(junior())
    guests = players.room.guests
    players.table.adjust(Settings(approve_names=True))
    guests.take("one", "Dee")
    assert held(players, "one") == ["Dee"]
    players.table.post({"do": "leave", "name": "Dee"})
    guests.take("one", "Dee")
    assert "let you back in first" in phone(players, "one")
    players.table.post({"do": "end"})
    guests.take("nice", "Fay")
    guests._approve("Fay")
    players.room.play_again(1)
    assert seating(players) == ["Ada", "Bo", "Cy", "Fay"]


def test_a_removed_phone_stays_out_and_its_name_can_be_changed_once_it_has_gone_home(seated):
    players = seated(college())
    players.room.guests.take("rude", "Poobrain")
    goes_home(players, "Poobrain")
    assert "remove?name=Poobrain" in button(players, "Remove Poobrain’s phone")
    players.room.guests._remove("Poobrain")
    assert (
        "disabled"
        not in re.search(r"<button([^>]*)>Rename <bdi>Poobrain", screens(players).host(range(8)))[1]
    )
    players.table.post({"do": "rename", "name": "Poobrain", "to": "Pat"})
    players.restart()
    players.next()
    assert "Poobrain" not in screens(players).host(range(8)) + in_public(players)
    players.table.start(junior())
    assert "has removed this phone" in phone(players, "rude")
    for name in ("Poobrain", "Ada"):
        with pytest.raises(RuleError, match="has removed this phone"):
            players.room.guests.take("rude", name)
    players.room.guests._readmit()
    players.room.guests.take("rude", "Ada")
    assert held(players, "rude") == ["Ada"]


def test_the_display_and_the_host_are_shown_who_waits(seated):
    players = seated(college())
    players.arm()
    players.press("Bo", "Ada")
    players.room.guests.take("late", "Fay")
    assert "Waiting for a seat: Fay" in in_public(players)
    assert "turn-away" in button(players, "Turn Fay away")
    assert "You’re in" not in phone(players, "late")
    players.table.post(SEMESTER)
    assert "In from the next round: Fay" in in_public(players)
    assert "from next round, phone" in screens(players).host(range(8))


def test_the_host_is_warned_of_too_few_and_offered_a_bot(seated):
    players = seated(college() | DEALT)
    leaving = button(players, "Eli goes home")
    assert "too few are left" in leaving
    players.table.post(json.loads(re.search(r"data-action='(.*?)'", leaving)[1]))
    order(players, **json.loads(re.search(r"data-order='(.*?)'", button(players, "Add Beep, a bot"))[1]))
    assert (players.state["active"], players.room.bots.levels) == ([*FIVE[:4], "Beep"], {5: "steady"})


def test_no_bot_joins_a_paper_game(seated):
    players = seated(college())
    with pytest.raises(RuleError, match="paper cards"):
        order(players, "add-bot", name="Beep")
    assert players.actions == []


def test_people_can_be_changed_in_the_middle_of_a_dealt_junior_turn(seated):
    players = seated(junior() | DEALT)
    for action in (
        {"do": "rename", "name": "Ada", "to": "Addie"},
        {"do": "leave", "name": "Dee"},
        {"do": "join", "name": "Fay"},
        {"do": "reseat", "name": "Fay", "after": "Bo"},
    ):
        while players.prompt.screen != "choosing":
            players.next()
        for words in ("Cy goes home", "Rename Cy", "Move Cy", "Joins"):
            assert "disabled" not in button(players, words)
        assert "starts again" in button(players, "Cy goes home")
        players.table.post(action)
    assert [len(hand) for hand in players.table.history.state.hands.values()] == [5] * 4


def test_a_half_told_paper_semester_is_not_thrown_away_by_a_change_of_people(seated):
    players = seated(college())
    players.arm()
    players.press(*FIVE[:4])
    assert "disabled" in button(players, "Cy goes home")
    assert "disabled" not in button(players, "Hand Cy’s seat to another phone")


@pytest.fixture
def sharing(seated):
    players = seated(junior() | DEALT)
    for name in ("Ada", "Bo", "Cy"):
        players.room.guests.take("shared", name)
    players.next()
    return players


def test_a_shared_phone_gives_up_only_the_seat_that_it_names(sharing):
    assert 'data-leave="Bo"' in phone(sharing, "shared", 1)
    sharing.room.guests.let_go("shared", "Bo")
    with pytest.raises(RuleError, match="doesn't have Dee’s seat"):
        sharing.room.guests.let_go("shared", "Dee")
    assert held(sharing, "shared") == ["Ada", "Cy"]


def test_a_shared_phone_is_never_passed_to_someone_who_has_gone_home(sharing):
    sharing.table.post({"do": "leave", "name": "Ada"})
    assert "Pass the phone to" in phone(sharing, "shared")
    assert not any("Ada" in phone(sharing, "shared", showing) for showing in (None, 0, 1))


def test_the_last_hand_on_a_shared_phone_is_not_shown_to_whoever_has_just_left_it(sharing):
    sharing.table.post({"do": "leave", "name": "Ada"})
    sharing.room.guests.let_go("shared", "Bo")
    sharing.restart()
    sharing.next()
    for showing in (0, 1, None):
        view = screens(sharing).phone_view("shared", showing)
        assert (view.view, view.pass_to.name) == (None, "Cy")
    assert screens(sharing).phone_view("shared", 2).view.hand


def test_a_reload_does_not_lift_the_curtain_when_one_of_two_has_gone_home(sharing):
    sharing.room.guests.take("own", "Dee")
    for name in ("Bo", "Cy"):
        sharing.table.post({"do": "leave", "name": name})
    assert "Pass the phone to <bdi>Ada" in phone(sharing, "shared")
    assert screens(sharing).phone_view("own", None).view.hand


def test_phones_whose_arrival_is_undone_wait_again_until_play_moves_on(seated):
    players = seated(junior())
    turn = {"do": "scenario", "right": ["Cy"], "die": 1}
    players.table.post(turn)
    for name in ("Nina", "Omar"):
        players.room.guests.take(name, name)
    players.restart()
    players.next()
    for _ in range(3):
        players.undo()
    assert players.table.history.latest is None
    assert "Nearly there" in phone(players, "Nina")
    players.table.post(turn)
    assert seating(players)[-2:] == held(players, "Nina") + held(players, "Omar") == ["Nina", "Omar"]


@pytest.mark.parametrize(
    "setup", [college((*FIVE, "Fay")), college((*FIVE, "Fay")) | DEALT, junior(), in_teams()]
)
def test_a_phone_whose_return_is_undone_waits_again_but_not_one_that_goes_home(seated, setup):
    players = seated(setup)
    leave = {"do": "leave-team" if "members" in setup["players"][0] else "leave", "name": "Bo"}
    players.table.post(leave)
    players.room.guests.take("back", "Bo")
    assert players.actions[-1]["do"].startswith("join")
    players.table.post(leave)
    assert players.room.guests.list.waiting == {}
    players.restart()
    for waiting in ({}, {"back": "Bo"}, {}):
        players.table.post({"do": "undo"})
        assert players.room.guests.list.waiting == waiting
    assert "back" in [guest for guest, *_ in players.room.guests.list._phones]
    players.table.post(leave)
    assert players.room.guests.list.waiting == {}


def go_home_and_come_back(players):
    players.table.post({"do": "leave", "name": "Bo"})
    players.room.guests.take("back", "Bo")


def test_each_of_a_phones_returns_waits_again_when_it_is_undone(seated):
    players = seated(junior())
    go_home_and_come_back(players)
    players.table.post(NOBODY)
    go_home_and_come_back(players)
    for waiting in ({"back": "Bo"}, {}, {}, {"back": "Bo"}, {}):
        players.table.post({"do": "undo"})
        assert players.room.guests.list.waiting == waiting


def test_undoing_the_arrival_of_another_brings_nobody_back_from_home(seated):
    players = seated(junior())
    players.table.post(NOBODY)
    players.room.guests.take("late", "Nina")
    go_home_and_come_back(players)
    for _ in range(4):
        players.table.post({"do": "undo"})
    players.table.post({"do": "leave", "name": "Bo"})
    players.table.post(NOBODY)
    assert (players.room.guests.list.waiting, "Bo" in players.table.history.state.active) == ({}, False)


def test_an_undone_return_waits_for_a_turn_through_a_restart_and_then_for_the_next_game(seated):
    players = seated(junior(finish=5))
    go_home_and_come_back(players)
    players.table.post({"do": "undo"})
    players.restart()
    players.next()
    assert players.actions[-1] == {"do": "undo"}
    assert "back in after this turn" in phone(players, "back")
    players.table.post({"do": "scenario", "right": ["Ada"], "die": 6})
    assert "in for the next game" in phone(players, "back")


def test_a_queue_as_release_0_2_saved_it_still_follows_an_undo(seated):
    players = seated(junior())
    players.room.guests.take("late", "Nina")
    journal = players.table.journal
    saved = journal.setting("door")
    journal.set("door", {key: saved[key] for key in saved.keys() - {"arrivals", "put_back"}})
    players.restart()
    players.table.post({"do": "undo"})
    assert players.room.guests.list.waiting == {"late": "Nina"}


def test_a_waiting_phone_takes_the_seat_that_the_host_adds_in_its_name(seated):
    players = seated(college())
    players.arm()
    players.room.guests.take("late", "Nina")
    players.table.post({"do": "join", "name": "Nina"})
    guests = players.room.guests
    assert (held(players, "late"), guests.refusals, guests.list.waiting) == (["Nina"], {}, {})


def test_a_phone_that_comes_in_the_last_round_is_in_for_the_next_game(seated):
    players = seated(college(rounds=1))
    players.table.post(SEMESTER)
    players.room.guests.take("late", "Nina")
    assert "in for the next game" in phone(players, "late")
    assert "In for the next game: Nina" in in_public(players)
    players.table.post({"do": "end"})
    players.room.play_again(1)
    assert held(players, "late") == ["Nina"]


def test_a_dead_shared_phone_is_shown_as_offline(sharing):
    shown = screens(sharing)
    assert shown.display(paired=True).count("phone offline") == 3
    shown._online = lambda: {"shared"}
    assert "phone offline" not in shown.display(paired=True)


def test_a_replacement_phone_is_told_how_to_get_its_seat(seated):
    players = seated(college())
    assert "another phone" not in phone(players, "new")
    players.room.guests.take("dead", "Bo")
    assert "Ask the host to choose your name under People" in phone(players, "new")
    with pytest.raises(RuleError, match="under People"):
        players.room.guests.take("new", "Bo")


def test_a_new_game_by_keys_misses_the_last_games_phones_only_once_they_have_been_seen(seated):
    players = seated(college())
    players.room.guests.take("gone", "Bo")
    players.room.guests.take("here", "Ada")
    first_seat = Source(phone_name(0), seats=1, resolution=0.001)
    players.table.attached(first_seat)
    players.table.start(college(("Bo", "Ada", *FIVE[2:])))
    players.table.detached(first_seat)
    players.restart()
    assert screens(players).host(range(8)).count("phone offline") == 1  # Ada's, which was there at the start.
    assert not players.table.buttons.is_cut_off(0)
    players.table.attached(first_seat)
    players.table.detached(first_seat)
    assert screens(players).host(range(8)).count("phone offline") == 2


def test_only_an_open_row_is_sent_with_its_controls(seated):
    page = screens(seated(college())).host([1])
    assert re.findall(r"<bdi>(\w+)</bdi> goes home", page) == ["Bo"]
