import csv
import io
import json
from contextlib import closing
from pathlib import Path

import pytest

from tests.faults.kit import NOBODY, SCENARIO, as_text
from tests.table.kit import college, junior
from tests.web.hosts import Host
from tests.web.kit import Server

RECORDS = Path(__file__).parents[1] / "games/records"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("history") / "data") as running:
        yield running


def latest(server):
    return server.host.get("/api/history").json()[0]


def bring_in(server, record):
    answer = server.host.post("/api/history", content=record)
    assert answer.is_success, answer.text
    return answer.json()


@pytest.mark.parametrize("expected", sorted(RECORDS.glob("*.json")), ids=lambda path: path.stem)
def test_an_imported_record_is_listed_opened_exported_resumed_and_played_again(server, expected):
    record, state = expected.with_suffix(".jsonl").read_text(), json.loads(expected.read_text())
    lines = [json.loads(line) for line in record.splitlines()]
    names = [player["name"] for player in lines[0]["players"]]
    game = bring_in(server, record)["id"]
    listed = latest(server)
    assert [listed[key] for key in ("id", "players", "winners", "current")] == [
        game,
        names,
        state["winners"],
        False,
    ]
    assert f"/history/{game}" in server.host.get("/history").text
    assert names[0] in server.host.get(f"/history/{game}").text
    assert server.host.get(f"/setup?like={game}").status_code == 200
    assert server.host.get(f"/api/history/{game}/record").text == as_text(*lines)
    server.post(f"/api/history/{game}/resume")
    assert (server.state, latest(server)["current"]) == (state, True)
    server.post(f"/api/history/{game}/again")
    [setup] = server.record
    assert {key: setup[key] for key in lines[0]} == lines[0]
    assert latest(server)["id"] == game + 1


def test_a_resumed_game_takes_up_in_mid_turn(server):
    server.begin(junior())
    game = latest(server)["id"]
    server.order("enter", digits=str(SCENARIO))
    prompt = server.order("next")
    server.begin(college())
    server.post(f"/api/history/{game}/resume")
    assert server.order("next")["line"] == prompt["line"]


def test_play_again_seats_those_who_were_there_at_the_end(server):
    server.begin(junior(finish=9) | {"cards": "dealt", "bots": {"Cy": "sharp", "Dee": "gentle"}})
    server.act({"do": "leave", "name": "Ada"}, {"do": "leave", "name": "Dee"})
    server.act({"do": "rename", "name": "Cy", "to": "Cyd"}, {"do": "join", "name": "Eli", "after": "Bo"})
    deck = server.record[0]["deck"]
    server.post(f"/api/history/{latest(server)['id']}/again")
    again = junior(("Bo", "Eli", "Cyd"), finish=9) | {
        "cards": "dealt",
        "bots": {"Cyd": "sharp"},
        "deck": deck,
    }
    assert server.record[0] == again | {"faces": {"Bo": "Owl", "Cyd": "Panda", "Eli": "Lion"}}


def test_a_torn_last_line_is_left_out_with_a_notice(server):
    whole = as_text(junior(), NOBODY)
    arrival = bring_in(server, whole + '{"do": "scen')
    assert arrival["notice"].startswith("Line 3 was cut off")
    assert server.host.get(f"/api/history/{arrival['id']}/record").text == whole


def test_a_broken_record_is_refused_at_its_line_and_nothing_is_kept(server):
    server.begin(junior())
    before = latest(server)
    answer = server.host.post("/api/history", content=as_text(junior()) + '{"do": "scen\n' + as_text(NOBODY))
    assert (answer.status_code, answer.json()["detail"][:22]) == (422, "line 2: not valid JSON")
    assert latest(server) == before


def test_a_name_that_looks_like_a_formula_stays_text_in_the_sheet(server):
    names = ("=1+1", "+Bo", "-2", "@Cy", 'Zoë, "Z"', "a;=2+2")
    server.begin(junior(names))
    answer = server.host.get(f"/api/history/{latest(server)['id']}/sheet.csv")
    assert answer.content.startswith(b"\xef\xbb\xbf")
    cells = {cell for row in csv.reader(io.StringIO(answer.content.decode("utf-8-sig"))) for cell in row}
    assert cells >= {"'=1+1", "'+Bo", "'-2", "'@Cy", 'Zoë, "Z"', "a;'=2+2", "0"}


def test_deleting_the_current_game_clears_the_table_and_its_number_is_not_used_again(server):
    server.begin(junior())
    game = latest(server)["id"]
    assert server.host.delete(f"/api/history/{game}").status_code == 204
    assert (server.anyone.get("/api/game").status_code, server.anyone.get("/").status_code) == (404, 200)
    server.restart()
    assert server.anyone.get("/api/game").status_code == 404
    server.begin(junior())
    assert latest(server)["id"] == game + 1


@pytest.mark.parametrize("game", [0, -1, 9999, 2**70])
def test_a_game_that_is_not_there_is_404(server, game):
    for route in ("GET /record", "GET /sheet.csv", "POST /resume", "POST /again", "DELETE "):
        method, end = route.split(" ")
        answer = server.host.request(method, f"/api/history/{game}{end}")
        assert (answer.status_code, answer.json()) == (404, {"detail": f"the history has no game {game}"})


def test_a_long_history_comes_in_pages(server):
    games = [bring_in(server, as_text(college()))["id"] for _ in range(52)][::-1]
    first = [game["id"] for game in server.host.get("/api/history").json()]
    second = [game["id"] for game in server.host.get(f"/api/history?before={first[-1]}").json()]
    assert (len(first), (first + second)[:52]) == (50, games)


def test_a_past_games_replay_offers_the_computer_back_at_every_line(tmp_path):
    with closing(Host(tmp_path)) as host:
        past = host.client.post("/api/history", content=as_text(junior(), NOBODY, NOBODY)).json()["id"]
        host.client.post("/api/game", json=college()).raise_for_status()
        offers = []
        host.room.table._inbox.give_way = lambda: offers.append(None)
        host.client.get(f"/history/{past}").raise_for_status()
        assert len(offers) == 2
