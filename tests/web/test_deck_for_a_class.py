"""A teacher makes a deck in the editor, prints it, and plays it with a class, in real browsers."""

import io
import json
from zipfile import ZipFile

import pypdfium2
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from companion.games.record import replay
from tests.printables.proofs import Proof, all_text, squeezed
from tests.web.kit import live

TITLE = "Wild Weather"
TOOLS = ("Sun", "Rain", "Wind", "Snow")
SCENARIOS = {
    "Your wet socks are dry by noon.": ("Sun", "Its warmth turns the water into vapor."),
    "The pond is fuller than yesterday.": ("Rain", "It ran off the fields in the night."),
    "Your kite tugs at its string.": ("Wind", "Moving air pushes on the cloth."),
    "A fox has left white footprints.": ("Snow", "It is soft enough to keep their shape."),
}
PUPILS = [f"{first} {last}" for first in ("Ada", "Bo", "Cy", "Dee", "Eli", "Fay", "Zoë") for last in "KLMN"]
PATIENCE = 120_000


def upload(kind, sky, disc):
    picture, data = Image.new("RGB", (1200, 900), sky), io.BytesIO()
    ImageDraw.Draw(picture).circle((600, 450), 300, disc)
    picture.save(data, kind)
    return {"name": f"picture.{kind}", "mimeType": f"image/{kind}", "buffer": data.getvalue()}


def make_the_deck(page):
    """Its tools have an upload, an emoji that is picked, one that is typed, and a shape of ours."""
    page.get_by_role("link", name="Decks", exact=True).click()
    page.get_by_role("button", name="Make a deck").click()
    page.get_by_label("Title").fill(TITLE)
    page.get_by_role("button", name="Add a tool").click()
    for place, name in enumerate(TOOLS, 1):
        page.get_by_role("textbox", name=f"Tool {place}").fill(name)
    sun, rain, wind, _ = page.locator(".tool").all()
    sun.get_by_label("Upload a picture").set_input_files(upload("jpeg", "skyblue", "orange"))
    expect(sun.locator(".tool-face img[src*='/pictures/']")).to_have_js_property("naturalWidth", 480)
    rain.get_by_text("Pick an emoji").click()
    rain.get_by_role("button", name="🌧️").click()
    wind.get_by_placeholder("emoji").fill("🍃")

    page.get_by_role("link", name="On to the cards").click()
    for number, (predicament, (tool, answer)) in enumerate(SCENARIOS.items(), 1):
        page.get_by_role("button", name="New Scenario").first.click()
        expect(page.locator("#card-title")).to_have_text(f"{number} · Scenario")
        page.get_by_label("Predicament").fill(predicament)
        page.get_by_role("radio", name=tool).check()
        page.get_by_label("Answer").fill(answer)
    page.get_by_label("Upload a picture").set_input_files(upload("png", "navy", "white"))
    expect(page.get_by_role("button", name="No picture")).to_be_visible()
    page.get_by_role("button", name="New What’s Worse?").first.click()
    page.get_by_label("Choice A").fill("Hail in your hood")
    page.get_by_label("Choice B").fill("Fog in your lunch box")

    page.get_by_role("link", name="Words").click()
    page.get_by_label("Best tool").fill("The weather")
    page.locator("#verdict", has_text="Ready to play").click()
    expect(page.locator("#checks")).to_contain_text("“Snow” has only 1 card")
    expect(page.locator("#proof img[src^=blob]")).to_have_attribute("aria-busy", "false")


def seat_the_class(page):
    page.get_by_role("link", name="Play with this deck").click()
    page.wait_for_url("**/setup")  # Its script has run, and has taken the deck out of the address.
    page.get_by_label("Paste or type names").fill("\n".join(PUPILS))
    page.get_by_label("Paste or type names").press("Enter")
    expect(page.locator("#teams li")).to_have_count(6)
    page.get_by_label("Finish is space").fill("5")
    page.get_by_label("Finish is space").press("Tab")


def print_the_kit(page):
    page.get_by_role("button", name="Preview the kit").click()
    with page.expect_download(timeout=PATIENCE) as saving:
        page.get_by_role("link", name="Download the whole kit").click(timeout=PATIENCE)
    with ZipFile(saving.value.path()) as kit:
        return {name: [*map(Proof, pypdfium2.PdfDocument(kit.read(name)))] for name in kit.namelist()}


def start(server, page):
    page.get_by_role("button", name="Start the game").click()
    page.wait_for_url(server.url + "/")
    live(page)
    return {team["name"]: team["members"] for team in server.record[0]["players"]}


def restart(server, *pages):
    """Each page must catch up, or its "Welcome back" could replace a control while that is being used."""
    before = server.record
    server.restart()
    for page in pages:
        page.get_by_text("Welcome back").first.wait_for()
    assert server.record == before
    server.order("next")


def play_on_paper(server, display, host, codes):
    """With no buttons: the host enters each card's printed code, and taps the team that was right."""
    last = list(server.state["positions"])[-1]
    for die, (code, (predicament, (tool, _))) in zip(
        "23", zip(codes, SCENARIOS.items(), strict=True), strict=False
    ):
        host.get_by_label("The card’s number").fill(code)
        host.get_by_role("button", name="Show it", exact=True).click()
        expect(display.locator(".game-card")).to_contain_text(predicament)
        host.locator("#next", has_text="Reveal the answer").click()
        expect(display.locator(".game-card .answer h2")).to_contain_text(tool)
        host.locator("#taps").get_by_role("button", name=last).click()
        host.locator("#next", has_text="On to the roll").click()
        host.locator("#faces").get_by_role("button", name=die).click()
        host.wait_for_selector("#faces", state="detached")
        if die == "2":
            restart(server, display, host)
    display.wait_for_selector(".tv[data-screen=over]")
    assert server.state["winners"] == [last]


def play_on_phones(server, display, phones):
    """A Scenario from its draw to its answer, with a restart when all the teams but one have played."""
    server.order("next")
    display.wait_for_selector(".tv[data-screen=drawing]")
    reader = phones.pop(server.state["reader"])
    reader.locator("#press").tap()
    display.wait_for_selector(".tv[data-screen=choosing]")
    predicament, played = display.locator(".game-card.scenario .face p").inner_text(), []
    reader.close()  # An open page costs a redraw at every step.
    for phone in phones.values():
        if len(played) == len(phones) - 1:
            restart(server, display, phone)
        expect(phone.locator("#news")).to_contain_text(predicament)
        card = phone.locator("#tools > button[data-move]").first
        played.append(card.locator("b").inner_text())
        card.tap()
        phone.wait_for_selector("#tools .played")
        expect(phone.locator("img[hidden]")).to_have_js_property("naturalWidth", 480)
        phone.close()
    plays = [line["tool"] for line in server.actions if line["do"] == "play"]
    assert plays == played
    assert set(plays) <= set(TOOLS)
    # If nobody is right, the answer is gone in less time than `expect` leaves between its looks.
    shown = "() => document.querySelector('.game-card .answer')?.textContent"
    assert SCENARIOS[predicament][1] in display.wait_for_function(shown, polling=50).json_value()


def test_a_deck_is_made_printed_and_played_by_a_class(quick_server, browsers):
    server = quick_server
    page = browsers.paired(server, "/setup")
    make_the_deck(page)
    seat_the_class(page)
    kit = print_the_kit(page)
    teams = start(server, page)
    assert sorted(map(len, teams.values())) == [4, 4, 5, 5, 5, 5]
    assert sorted(name for members in teams.values() for name in members) == sorted(PUPILS)

    [sheet] = kit["game-cards.pdf"]
    assert all(squeezed(words) in sheet.text() for words in (*SCENARIOS, TITLE, "The weather"))
    assert len([*sheet.page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])]) == 2
    assert [all_text(kit["tool-cards.pdf"]).count(tool) for tool in TOOLS] == [12, 11, 11, 11]
    assert all(word in all_text(kit["rules.pdf"]) for word in (squeezed(TITLE), *TOOLS))
    assert all(squeezed(name) in all_text(kit["team-signs.pdf"]) for name in PUPILS)

    host = browsers.paired(server, "/host", width=360, height=640)
    play_on_paper(server, page, host, sorted(code for code, _ in sheet.codes(150))[:4])
    host.close()

    [deck] = [each for each in server.host.get("/api/decks").json() if each["title"] == TITLE]
    only_scenarios = {"changes": [{"do": "remove", "place": "cards/5"}]}  # So that the deal draws one.
    server.post(f"/api/decks/{deck['id']}/changes", only_scenarios)
    page.goto(server.url + "/setup")
    page.get_by_label("Cards on phones").check()
    assert start(server, page) == teams
    server.host.delete(f"/api/decks/{deck['id']}").raise_for_status()  # The game has its own copy.
    phones = {team: browsers.phone(f"{server.url}/join", team) for team in teams}
    play_on_phones(server, page, phones)
    server.order("pause")
    assert replay("\n".join(map(json.dumps, server.record))).summary() == server.state
