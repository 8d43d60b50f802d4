"""A start leaves old card actions for later, and nobody can tell."""

from contextlib import closing, suppress
from functools import cache
from random import Random

import pytest

from companion.games._attendance import attendees
from companion.games._cast import CAST
from companion.games.college.dealt import rules
from companion.games.errors import RuleError
from companion.games.record import write_line
from companion.table import _replaying
from companion.table._replaying import TURNS_AT_HAND, Stored
from companion.table.players.simulation import Simulation
from companion.table.storage.database import DamageError
from companion.table.storage.journal import Journal
from companion.web.screens import Screens
from tests.games.dealt_play import dealt
from tests.table.kit import Players


def stored(lines):
    return Stored("game 1", [write_line(line) for line in lines])


def all_of(history):
    return [(point.action, point.state, point.latest) for point in history.past()]


@cache
def smooth_game():
    setup = dealt("college", 7, rounds=4, regular_semesters=4)
    return [setup | {"group": "7B", "bots": {}}, *(each.line() for each in Simulation(setup, 0).actions())]


def bumpy_game(seed):
    setup, luck = dealt("college", 6, rounds=3, regular_semesters=1), Random(seed)
    simulation, lines = Simulation(setup, seed), [setup]
    for action in simulation.actions():
        lines.append(action.line())
        while luck.random() < 0.15 and action is simulation.history.action and not simulation.history.over:
            seats = simulation.history.seats
            name = luck.choice(seats).name
            line = luck.choice(
                [
                    {"do": "undo"},
                    {"do": "rewind"},
                    {"do": "face", "name": name, "to": luck.choice(CAST).name},
                    {"do": "leave", "name": name},
                    {"do": "join", "name": f"Late {len(lines)}", "after": name},
                    {"do": "rename", "name": name, "to": f"Renamed {len(lines)}"},
                ]
            )
            with suppress(RuleError):
                simulation.history = after = simulation.history.play(line)
                simulation.step, action = after.game.begin(after.state), after.action
                lines.append(line)
        if len(lines) > 400:
            break
    return lines


@pytest.fixture
def passes(monkeypatch):
    """Gets an entry for each pass that is applied."""
    applied, pass_left = [], rules.pass_left
    monkeypatch.setattr(rules, "pass_left", lambda *args: applied.append(1) or pass_left(*args))
    return applied


@pytest.fixture
def started(tmp_path):
    tables = []

    def start(lines):
        with closing(Journal(tmp_path)) as journal:
            journal.add_game(lines[0], lines, notes={}, current=True)
        tables.append(Players(tmp_path))
        return tables[0]

    yield start
    for players in tables:
        players.table.journal.close()


@pytest.mark.parametrize("seed", range(8))
def test_a_skimmed_game_is_the_game(seed, monkeypatch, passes):
    monkeypatch.setattr(_replaying, "TURNS_AT_HAND", seed % 3)
    lines, saved = bumpy_game(seed), 0
    for length in Random(seed).sample(range(1, len(lines) + 1), 8):
        record = stored(lines[:length])
        passes.clear()
        whole = record.replayed()
        saved += len(passes)
        passes.clear()
        skimmed = record.skimmed()
        assert (skimmed.story(), attendees(skimmed)) == (whole.story(), attendees(whole))
        saved -= len(passes)
        assert all_of(skimmed) == all_of(whole)
    assert saved > 0


@pytest.mark.parametrize("unplayed", [0, 30])
def test_a_start_and_the_end_of_the_game_need_only_the_latest_passes(started, passes, unplayed):
    lines = smooth_game()
    passes.clear()
    table = started(lines[: len(lines) - unplayed]).table
    for line in lines[len(lines) - unplayed :]:
        table.post(line)
    assert table.history.story().awards
    assert 0 < len(passes) < 0.7 * sum(line.get("do") == "pass" for line in lines)


def test_after_a_start_undo_goes_back_to_the_first_deal_with_every_hand(started, passes):
    lines = smooth_game()
    expected = [point.state for point in stored(lines).replayed().past()][1:]
    players = started(lines)
    screens = Screens(players.room, listen="127.0.0.1", port=8000)
    replayed_by_then = []
    players.table._displays.insert(0, lambda: replayed_by_then.append(len(passes)))
    passes.clear()
    for count, state in enumerate(expected, start=1):
        assert players.table.post({"do": "undo"}).state == state
        screens.display(paired=True)
        assert len(passes) == replayed_by_then[-1], "a wait for a screen would leave UNDO listening"
        assert not passes or count > TURNS_AT_HAND
    assert passes


@pytest.mark.parametrize("text", ["{", "[]", "{}", '{"do": []}', '{"do": "tally"}'])
@pytest.mark.parametrize("number", [3, -5])
def test_a_bad_line_is_named_wherever_it_is(text, number):
    lines = list(stored(smooth_game()).lines)
    number %= len(lines)
    lines[number - 1] = text
    with pytest.raises(DamageError, match=f"game 1 is damaged at line {number}: "):
        Stored("game 1", lines).skimmed()
