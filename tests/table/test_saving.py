"""Change, save, then tell: what shares a transaction, what waits for a sync, and what a failure leaves."""

import os
import sqlite3
from contextlib import closing
from threading import Event

import pytest

from companion.table.storage import _commits
from companion.table.storage.database import StorageError
from companion.table.storage.journal import Journal
from tests.faults.kit import NOBODY, SCENARIO
from tests.table.kit import FIVE, college, junior

DEALT = {"cards": "dealt"}


def watch(players):
    """A list that gets "synced" or "behind" for each commit from now on."""
    commits, db = [], players.table.journal._db
    mode = db.execute("PRAGMA synchronous").fetchone()[0]

    def note(statement):
        nonlocal mode
        mode = {"PRAGMA synchronous = FULL": 2, "PRAGMA synchronous = NORMAL": 1}.get(statement, mode)
        if statement == "COMMIT":
            commits.append("synced" if mode == 2 else "behind")

    db.set_trace_callback(note)
    return commits


def test_playing_again_with_thirty_phones_waiting_is_one_transaction(seated):
    players = seated(college())
    players.table.post({"do": "end"})
    for number in range(30):
        players.room.guests.take(f"guest {number}", f"Newcomer {number}")
    commits = watch(players)
    players.room.play_again(1)
    assert (commits, len(players.table.history.seats), len(players.room.guests.list.holders)) == (
        ["synced"],
        35,
        30,
    )


def test_a_scramble_waits_for_no_sync_until_it_is_an_action(seated):
    players = seated(college())
    commits = watch(players)
    players.arm()
    players.press("Ada", "Bo", "Cy", "Dee")
    players.hold("Cy")
    assert set(commits) == {"behind"}
    players.restart()
    players.next()
    commits = watch(players)
    players.next()
    assert (commits, players.actions[0]["graduate"]) == (["synced"], "Cy")


@pytest.mark.parametrize("seed", range(4))
def test_a_tie_waits_for_no_sync_either_and_its_coin_outlasts_a_restart(seated, seed):
    players = seated(college(), seed)
    players.arm()
    commits = watch(players)
    players.press("Ada", "Bo", "Cy")
    players.press("Dee", "Eli", seconds=0)
    verdict = players.step.verdict
    assert (commits, [coin.decides for coin in verdict.coins]) == (["behind"], ["flunkout"])
    players.restart()
    players.next()
    assert players.step.verdict == verdict


def test_chance_is_synced_before_it_is_shown(seated):
    players = seated(junior())
    commits = watch(players)
    players.next()
    assert (commits, players.step.card is not None) == (["synced"], True)


def test_chips_are_saved_behind_until_the_last_turns_them_over(seated):
    players = seated(junior() | DEALT)
    while players.prompt.sign[0] != "A/B?":
        players.next()
    commits = watch(players)
    for seat, side in [(0, "A"), (0, "B"), (1, "A"), (2, "B"), (3, "A")]:
        players.table.move(seat, {"do": "chip", "side": side})
    assert (commits, players.prompt.screen) == (["behind"] * 4 + ["synced"], "comparing")


def test_what_is_saved_behind_is_synced_soon_and_counts_as_progress_only_then(seated, monkeypatch):
    synced, told, players = Event(), [], seated(junior())
    monkeypatch.setattr(_commits, "_BEHIND_SECONDS", 0)
    monkeypatch.setattr(os, "fsync", lambda file: synced.set())
    journal = players.table.journal
    journal.on_write = lambda *progress: told.append(progress)
    journal._commits.behind(lambda: journal.write(1, [NOBODY]))
    assert (synced.wait(60), told) == (True, [])
    journal.set("anything", 1)
    assert told == [(1, 2)]


def test_a_long_log_is_folded_into_the_file(seated, monkeypatch):
    monkeypatch.setattr(_commits, "_LOG_BYTES", 100_000)
    players = seated(junior())
    for _ in range(100):
        players.table.post(NOBODY)
    assert (players.folder / "tableside.db-wal").stat().st_size < 150_000


def test_a_burst_is_shown_only_once_it_is_all_on_disk(seated):
    players, seen = seated(junior()), []
    with closing(Journal(players.folder)) as other:
        players.table.watchers.append(lambda: seen.append(len(other.lines(1))))
        with players.table.changing():
            for _ in range(3):
                players.table.post(NOBODY)
    assert seen == [4]


@pytest.mark.parametrize("refused", ["COMMIT", "settings"])
def test_a_burst_that_cannot_be_saved_leaves_nothing_of_itself(seated, refused):
    players = seated(college() | DEALT)
    table, room = players.table, players.room
    room.guests.take("one", "Ada")

    def everything():
        owners = (room.guests.list, room.bots.levels, table.play.head_starts, sorted(table.buttons.sources))
        return players.state, players.actions, players.prompt, table.play.scene, table.settings, owners

    def burst():
        with table.changing():
            table.post({"do": "rename", "name": "Bo", "to": "Beau"})
            room.bots.set(2, "sharp")
            table.play.give_head_start(3, 100)
            room.guests.take("two", "Fay")
            table.adjust(table.settings.model_copy(update={"mute": True}))
            table.start(junior(FIVE[::-1]))

    before = everything()
    table.journal._db.set_authorizer(lambda _, what, *rest: sqlite3.SQLITE_DENY * (what == refused))
    with pytest.raises(StorageError):
        burst()
    table.journal._db.set_authorizer(None)
    assert (everything(), "nothing has changed" in table.notice) == (before, True)
    burst()
    assert room.guests.list.holders == {4: "one"}


@pytest.mark.parametrize("name", ["Ada", "Cy", "Eli"])
def test_a_new_name_keeps_the_turn_where_it_stood_also_through_a_kill(seated, name):
    players = seated(college())
    players.arm()
    players.table.post({"do": "rename", "name": name, "to": "Zed"})
    players.restart()
    players.next()
    assert players.prompt.screen == "passing"


def test_a_new_name_is_followed_into_a_half_played_turn(seated):
    players = seated(junior())
    players.table.scanned(str(SCENARIO))
    players.next()
    players.press("Cy")
    players.table.post({"do": "rename", "name": "Cy", "to": "Cyril"})
    players.restart()
    players.next()
    assert players.step.picked == ("Cyril",)
