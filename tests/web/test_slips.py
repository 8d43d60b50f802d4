"""Slips of a finger that only a browser can show. They share one table and three pages."""

import json
import re

import pytest
from playwright.sync_api import expect

from companion.games.codes import game_card_code
from companion.intake.decks import builtin_deck
from tests.faults.kit import until
from tests.games.junior.test_dealt_rules import DEALT, SETUP
from tests.table.kit import FIVE, college, junior
from tests.web.careless import Careless
from tests.web.display import DEAF_MS, Display
from tests.web.kit import Browsers, Server, caught_up, first_held, outlast, timed

SEMESTER = {"do": "scramble", "professor": "Bo", "graduate": "Dee", "flunkout": "Eli"}
FRENCH = "à&é\"'(-è_ç"


class Unhurried:
    """Luck by which no answer is slow."""

    def random(self):
        return 1


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("slips") / "data", "--speed", 10) as running:
        yield running


@pytest.fixture(scope="module")
def pages(browser):
    opened = Browsers(browser)
    yield opened
    opened.close()
    assert not opened.errors


@pytest.fixture(scope="module")
def keyboard(server, pages):
    return Careless(pages.paired(server), Unhurried())


@pytest.fixture(scope="module")
def host(server, pages):
    return Careless(pages.paired(server, "/host", width=360, height=640, has_touch=True), Unhurried())


@pytest.fixture(scope="module")
def phone(server, pages):
    return Careless(pages.phone(f"{server.url}/join"), Unhurried())


def show(server, player):
    """Wait until the page has caught up, and the table hears again."""
    player.page.wait_for_selector(f"[data-scene='{server.prompt['scene']}']")
    timed(player.page).wait_for_timeout(DEAF_MS)


def test_a_brushed_digit_is_no_scan_and_does_not_swallow_next(server, keyboard):
    server.begin(college())
    display = Display(keyboard.page, FIVE)
    show(server, keyboard)
    keyboard.page.keyboard.press("5")
    expect(keyboard.page.locator("#typed")).to_contain_text("5")
    display.next()
    display.wait_armed()
    keys = "p5qmt"
    keyboard.keys(*[(10 * n, "keydown", key) for n, key in enumerate(keys)])
    display.wait_for("naming-graduate", "doubting")
    keyboard.keys(*[(0, "keyup", key) for key in keys])


def test_space_is_next_after_the_mouse_has_opened_and_shut_the_menu(server, keyboard):
    server.begin(junior())
    page = keyboard.page
    show(server, keyboard)
    for _ in range(2):
        page.locator("#menu summary").click()
    Display(page).next()
    assert page.locator("#menu").get_attribute("open") is None


def test_a_scanner_on_a_french_layout_reads_a_four_and_a_six(server, keyboard):
    server.begin(junior())
    show(server, keyboard)
    card = next(each for each in builtin_deck() if each.number == 46)
    keys = [(FRENCH[int(digit)], f"Digit{digit}") for digit in game_card_code(46)] + [("Enter", "Enter")]
    keyboard.keys(*[(0, kind, *key) for key in keys for kind in ("keydown", "keyup")])
    expect(keyboard.page.locator("#main")).to_contain_text(getattr(card, "predicament", None) or card.a)


def test_a_count_that_is_typed_while_the_last_is_being_saved_is_kept(server, host):
    server.begin(college(regular_semesters=1))
    server.act(SEMESTER, SEMESTER, {"do": "death", "flunk": ["Ada", "Cy", "Dee"]})
    page, held_up = host.page, []
    show(server, host)
    page.route("**/api/table", lambda route: held_up.append(route), times=1)
    for name, count in (("Ada", "3"), ("Bo", "20"), ("Cy", "7")):
        page.get_by_label(f"{name}’s savings").first.fill(count)
    first_held(page, held_up).continue_()
    expect(page.locator("#counts [name=Bo]")).to_have_attribute("value", "20")
    expect(page.locator("#counts [name=Cy]")).to_be_focused()
    expect(page.locator("#counts [name=Cy]")).to_have_value("7")
    for screen in ("tallying", "tallying-sure"):
        page.wait_for_selector(f"main[data-screen={screen}]")
        show(server, host)
        host.tap("#next", "double")
    expect(page.locator(".status")).to_contain_text("Round 2")
    assert server.actions[-1] == {"do": "tally", "points": {"Ada": 3, "Bo": 20, "Cy": 7}}


def test_what_is_done_before_a_pages_script_has_arrived_waits_for_it(server, browsers):
    def open_without_script(path):
        with page.expect_request("**/api.js"):
            page.goto(server.url + path, wait_until="commit")

    page, held = browsers.paired(server, "/decks"), []
    page.route("**/api.js", lambda route: held.append(route), times=3)
    open_without_script("/setup")
    page.get_by_label("Paste or type names").fill("Ada, Bo")
    add = page.get_by_role("button", name="Add", exact=True)
    expect(add).to_have_css("pointer-events", "none")
    first_held(page, held).continue_()
    add.click()
    expect(page.locator("#head-count")).to_contain_text("2 players")

    open_without_script("/setup")
    page.get_by_label("Seat 1", exact=True).fill("Alice")
    page.get_by_label("Seat 1", exact=True).press("Tab")
    page.get_by_label("Seat 2", exact=True).fill("Bob")  # Still being typed in.
    page.locator("#printshop").get_by_label("Paper").evaluate(
        "list => { list.value = 'a4'; list.dispatchEvent(new Event('change', { bubbles: true })); }"
    )
    first_held(page, held).continue_()
    expect(page.locator("html")).not_to_have_attribute("data-loading", "")
    page.get_by_label("Seat 2", exact=True).press("Tab")
    until(lambda: re.search("Alice.*Bob", server.host.get("/api/draft").text))
    until(lambda: server.host.get("/api/print/choices").json().get("paper") == "a4")

    open_without_script("/history")
    line = json.dumps(junior(finish=77))  # Unlike any game that the table has had.
    record = {"name": "game.jsonl", "mimeType": "text/plain", "buffer": line.encode()}
    page.get_by_label("A record").set_input_files(record)
    first_held(page, held).continue_()
    page.wait_for_url("**/history/*")


def test_a_page_that_has_lost_the_table_takes_no_tap_until_it_shows_the_present_screen(server, browsers):
    server.begin(junior())
    page, display = browsers.paired(server, "/host"), browsers.paired(server, "/")
    page.get_by_label("The card’s number").fill("3")
    for each in (page, display):  # It can't reconnect until it has its real sockets back.
        each.evaluate("() => { window.Real = WebSocket; WebSocket = class { close() {} }; }")
    server.restart()
    server.order("next")
    show_it = page.get_by_role("button", name="Show it", exact=True)
    expect(show_it).to_have_css("pointer-events", "none")
    expect(display.locator("[data-ticket]").first).to_have_css("pointer-events", "none")
    expect(display.locator("[data-fullscreen]")).to_have_css("pointer-events", "auto")
    page.evaluate("() => { WebSocket = Real; }")
    show_it.click()
    expect(page.locator("#next")).to_contain_text("Nobody was right")


def test_a_form_outlives_a_reload_and_a_second_tap_harms_nobody(server, host):
    server.begin(college((*FIVE, "Fay", "Gus")))
    page = host.page
    show(server, host)

    def open_row(number):
        for panel in ("#people", f"#person-{number}"):
            if page.locator(panel).get_attribute("open") is None:
                host.tap(f"{panel} > summary", "double")

    open_row(2)
    page.locator("#savings-2").get_by_label("Doctor").fill("0")
    host.reload()
    open_row(2)
    expect(page.locator("#savings-2").get_by_label("Doctor")).to_have_value("0")
    for _ in range(2):
        host.tap("#savings-2 button", "double")
        expect(page.locator("#savings-2").get_by_label("Doctor")).to_have_attribute("value", "0")
        outlast(caught_up(page), 1000)  # The form is then no longer busy.
        assert server.state["savings"]["Cy"] == 10
    spot = host.tap("#leave-2 button", "late")
    expect(page.locator("#gone-2")).to_be_visible()
    outlast(page, 600)
    page.touchscreen.tap(*spot)
    caught_up(page)
    assert server.actions[-1]["do"] == "leave"
    assert server.state["active"] == ["Ada", "Bo", "Dee", "Eli", "Fay", "Gus"]


def test_free_seats_keep_their_places_when_another_phone_takes_one(server, phone):
    server.begin(college(("Uma", "Vic", "Wyn", "Xi", "Yan")))
    seats = phone.page.locator("[data-take]:is(button)")
    expect(seats.first).to_have_text("Uma")
    places = [seat.bounding_box() for seat in seats.all()]
    server.anyone.get("/join")
    assert server.anyone.post("/api/seat", json={"name": "Vic"}).is_success
    expect(seats.nth(1)).to_be_hidden()
    assert [seat.bounding_box() for seat in seats.all()] == places


def on_the_page(control):
    """Not on the screen, which Playwright scrolls while it waits to click."""
    return control.evaluate("(it) => Math.round(it.getBoundingClientRect().top + scrollY)")


def test_letting_one_in_or_moving_one_brings_nobody_else_under_the_finger(server, host):
    server.begin(college((*FIVE, "Fay")))
    page = host.page
    server.post("/api/settings", {"approve_names": True})
    for name in ("Nina", "Poobrain"):
        server.anyone.cookies.clear()
        server.anyone.get("/join")
        assert server.anyone.post("/api/seat", json={"name": name}).is_success
    server.anyone.cookies.clear()
    server.post("/api/settings", {"approve_names": False})
    nina, other = (page.get_by_role("button", name=f"Let {name} in") for name in ("Nina", "Poobrain"))
    place = on_the_page(other)
    nina.click()
    expect(nina).to_be_hidden()
    assert on_the_page(other) == place
    page.get_by_role("button", name="Turn Poobrain away").click()
    expect(other).to_be_hidden()

    for panel in ("#people", "#person-2"):
        if page.locator(panel).get_attribute("open") is None:
            page.locator(f"{panel} > summary").click()
    page.locator("#reseat-2 select").select_option("Eli")
    move = page.get_by_role("button", name="Move Cy")
    place = on_the_page(move)
    move.click()
    expect(page.locator("#reseat-2 option").first).to_have_text("Eli (now)")
    assert on_the_page(move) == place
    page.locator("#person-2 > summary").click()
    expect(page.locator(".person").nth(4)).to_have_id("person-2")


def test_gone_home_keeps_its_words_whole_on_a_narrow_sheet(server, host):
    server.begin(college((*FIVE, "Fay")))
    server.act({"do": "leave", "name": "Cy"})
    host.page.locator("#scores > summary").click()
    box = host.page.locator("#scores .home small").bounding_box()
    assert box["width"] > box["height"]


def test_a_double_tap_on_a_shared_phone_plays_nothing_unseen_and_opens_no_other_hand(server, phone):
    server.begin(SETUP)
    server.act(*DEALT)
    server.order("next")
    page = phone.page
    for control in ("[data-take=Ada]", "#more summary", "[data-take=Cy]", "#curtain .go"):
        phone.tap(control, "double")
    expect(page.locator(".tool-card")).to_have_count(5)
    assert server.actions[len(DEALT) :] == []
    phone.tap(".tools > button[data-move]", "late")
    expect(page.locator("#curtain")).to_be_visible()
    assert [each["shown"] for each in phone.log if "shown" in each][-1] == "Ada"
