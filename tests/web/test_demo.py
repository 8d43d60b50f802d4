"""`tableside demo` in real browsers. tests/table/test_guide.py has a slower learner, in more games."""

from playwright.sync_api import expect

from tests.web.kit import Server
from tests.web.learner import learn

_ANSWER_LATE = """() => {
    const fetchNow = fetch;
    let release;
    const isRealTableSeen = new Promise(resolve => (release = resolve));
    window.fetch = async (path, how) => {
        const text = await (await fetchNow(path, how)).text();
        if (path === "/demo/guide") await isRealTableSeen;
        else if (!text.includes("data-stage")) setTimeout(release, 200);
        return new Response(text);
    };
}"""


def demo_in(folder, *words):
    return Server(folder / "data", *words, "--speed", 20, command="demo", env={"TMPDIR": str(folder)})


def test_a_newcomer_does_what_the_screens_say_and_goes_on_to_the_rig(tmp_path, browsers):
    with demo_in(tmp_path) as demo:
        page = browsers.open(demo.link)
        page.get_by_role("button", name="Take the seat").click()
        expect(page.frame_locator("#tv").get_by_text("Look at your cards…")).to_be_visible()
        titles = learn(page, page.frame_locator("#phone"))
        assert {"You have a quatro!", "Night school", "Lay a card"} <= set(titles)
        assert "You are expelled" not in titles

        stranger = browsers.open(f"{demo.url}/demo")
        expect(stranger.get_by_role("heading", name="Try the virtual rig")).to_be_visible()
        expect(stranger.get_by_role("button", name="Try the virtual rig")).to_have_count(0)
        stranger.close()
        assert not demo.folder.exists()
        page.evaluate(_ANSWER_LATE)
        page.get_by_role("button", name="Try the virtual rig").click()
        page.wait_for_url("**/rig")
        assert demo.host.get("/api/rig").is_success
        assert not list(tmp_path.glob("tableside-demo-*"))


def test_bots_play_until_a_phone_takes_the_seat_and_nothing_is_kept(tmp_path, browsers):
    with demo_in(tmp_path, "junior") as demo:
        tv = browsers.open(demo.url)
        expect(tv.locator(".game-card").first).to_be_visible()
        phone = browsers.phone(f"{demo.url}/join")
        expect(phone.get_by_role("textbox")).to_have_count(0)
        phone.get_by_role("button", name="Take the seat").tap()
        phone.get_by_role("button", name="Go on").tap()
        expect(phone.get_by_text("Tap the tool that would help most.")).to_be_visible()
        expect(tv.get_by_text("Everyone else, play your best tool.")).to_be_visible()
        expect(tv.locator("footer .control")).to_have_count(0)
        phone.reload()
        expect(phone.get_by_text("Tap the tool that would help most.")).to_be_visible()

        for wish, status in (({"do": "own"}, 401), ({"do": "sit", "game": "chess"}, 422)):
            assert phone.request.post(f"{demo.url}/demo/guide", data=wish).status == status
        tv.goto(f"{demo.url}/demo")
        play_here = tv.get_by_role("button", name="Play here instead")
        expect(tv.locator("#guide")).to_have_attribute("data-link", "up")
        expect(play_here).to_have_css("pointer-events", "auto")
        demo.process.terminate()
        demo.process.communicate()
        expect(play_here).to_have_css("pointer-events", "none")
    assert [path.name for path in tmp_path.iterdir()] == ["data.log"]
