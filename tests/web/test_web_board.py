"""What spectators see: captions, the plan, the evening and replays, in real Chromium."""

import pytest
import tomli_w
from browsing import faults, room_of, tap, type_line, unfold
from commands import SEATS
from playwright.sync_api import expect

from benchmarks.pages import PHONE, TELEVISION, WEB, page_url
from benchmarks.running import Running

pytestmark = pytest.mark.xdist_group("browser")
SMALL_TEXT = """() => [...document.querySelectorAll("body *")]
    .filter((one) => one.checkVisibility() && [...one.childNodes].some((n) => n.data?.trim()))
    .filter((one) => parseFloat(getComputedStyle(one).fontSize) < 12)
    .map((one) => one.outerHTML)"""
WHOLE = 0.98  # of an element, as edges fall between pixels


def fourteen_rooms(folder):
    floors = [
        ["hall", "living room", "dining room", "kitchen", "utility room", "conservatory"],
        ["landing", "main bedroom", "spare room", "bathroom", "nursery"],
        ["top landing", "attic", "study"],
    ]
    rooms = {}
    for floor, (hub, *others) in enumerate(floors):
        rooms[hub] = {
            "floor": floor,
            "doors": others + [above[0] for above in floors[floor + 1 :]][:1],
        }
        rooms |= {name: {"floor": floor, "objects": ["lamp", "chair"]} for name in others}
    rooms["hall"]["exits"], rooms["kitchen"]["exits"] = ["front door"], ["back door"]
    (path := folder / "house.toml").write_text(tomli_w.dumps({"name": "Tall", "rooms": rooms}))
    return str(path)


def win(referee):
    for line in ("stun", "push through the back door", "no block"):
        referee.type(line)
    assert referee.state["winner"]


def test_the_newest_caption_is_whole_and_in_view(home, visit):
    with Running(home, *SEATS, *WEB) as referee:
        pages = [visit(page_url(referee), device) for device in (PHONE, TELEVISION)]
        for page in pages:
            expect(page.locator("#banner")).to_have_text("Alice’s turn")
        breath = "stun Bob, push him into the hallway, then move to the hallway"
        for line in (breath, "power stun Bob with the piano", "help", "teach us"):
            first = len(referee.events)
            replies = referee.type(line)
            events = (e for e in referee.events[first:] if e["event"] != "sound")
            said = [event.get("say") or event.get("text") for event in events]
            for page in pages:
                newest = page.locator("#captions .latest")
                for text in filter(None, said):
                    expect(newest).to_contain_text(text)
                expect(newest).not_to_contain_text("[")
                expect(newest).to_be_in_viewport(ratio=WHOLE)
                expect(newest.locator("q")).to_have_text(line)
                if "piano" in line:
                    expect(page.locator("#log .refused")).to_have_text(replies[0]["say"])


def test_a_refusal_goes_from_the_log_with_the_play_before_it(home, visit):
    with Running(home, *SEATS, *WEB) as referee:
        page = visit(page_url(referee))
        for line in ("move to the hallway", "move to the bathroom", "undo", "stun Bob"):
            referee.type(line)
        expect(page.locator("#log li")).to_have_text(["Alice stunned Bob for this turn."])


def test_the_answer_to_a_typed_line_is_beside_the_box(home, visit):
    with Running(home, *SEATS, *WEB) as referee:
        page = visit(page_url(referee))
        type_line(page, "move to the bathroom")
        expect(page.locator("#answer")).to_contain_text("✕")
        for part in ("#line", "#answer"):
            expect(page.locator(part)).to_be_in_viewport(ratio=WHOLE)


def test_a_fight_in_fourteen_rooms_fits_a_phones_first_screen(home, visit, tmp_path):
    players = ("--player", "Alice:kitchen", "--player", "Bob:attic")
    with Running(home, "--house", fourteen_rooms(tmp_path), *players, *WEB) as referee:
        page = visit(page_url(referee), reduced_motion="reduce")
        expect(page.locator(".room")).to_have_count(14)
        for index, room in enumerate(("kitchen", "attic")):
            for part in ("#fighters", "#banner", "#captions", f".token.p{index} .badge"):
                expect(page.locator(part)).to_be_in_viewport(ratio=WHOLE)
            assert room_of(page, index) == room
            assert not page.evaluate(SMALL_TEXT)
            referee.type("end turn")
        expect(page.locator("#line")).to_be_hidden()
        assert not faults(page)


def test_a_long_past_match_is_replayed_with_its_log(home, visit):
    with Running(home, *SEATS, *WEB) as referee:
        for _ in range(100):
            referee.type("end turn")
        win(referee)
        referee.type("rematch")
        referee.type("yes")
        page = visit(page_url(referee))
        unfold(page)
        tap(page, "Past matches")
        page.get_by_role("button", name="Alice beat Bob").click()
        expect(page.locator("#replay-say")).to_contain_text("Step 0 of")
        page.get_by_label("Step", exact=True).fill("101")
        expect(
            page.locator("#captions .latest", has_text="Alice stunned Bob").first
        ).to_be_visible()
        expect(page.locator("#log li").first).to_contain_text("Alice stunned Bob")
        expect(page.locator("#log li").first).to_have_attribute("value", "101")
        margin, number = page.locator("#log").evaluate(
            """(log) => {
                const { font, paddingLeft } = getComputedStyle(log);
                const pen = Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), { font });
                return [parseFloat(paddingLeft), pen.measureText("101. ").width];
            }"""
        )
        assert margin >= number
        tap(page, "Close")
        expect(page.locator("#log li")).to_have_count(0)


def test_the_score_of_a_series_and_each_hit_are_shown(home, visit):
    with Running(home, *SEATS, "--best-of", "3", "--commentary", "full", *WEB) as referee:
        screen = visit(page_url(referee), TELEVISION, reduced_motion="reduce")
        expect(screen.locator("#evening-title")).to_have_text("Best of 3")
        screen.evaluate(
            """() => {
                window.hits = [];
                const motions = () => hit.getAnimations({ subtree: true }).length;
                const note = () => hit.textContent && hits.push(motions());
                new MutationObserver(note).observe(hit, { childList: true });
            }"""
        )
        win(referee)
        expect(screen.locator(".score li")).to_have_text(["Alice 1", "Bob 0"])
        hits = screen.evaluate("hits")
        assert hits and not any(hits)  # shown, and with no motion
        assert not faults(screen)
        tap(screen, "Use this screen to play", "Start the next match")
        expect(screen.locator("#banner")).to_have_text("Bob’s turn")
        expect(screen.locator(".fighter.p0 .name")).to_have_text("Alice")


def test_floors_are_in_order_and_stairs_end_at_their_signs(home, visit, tmp_path):
    players = ("--player", "Alice:kitchen", "--player", "Bob:attic", "--lives", "Bob:2")
    with Running(home, "--house", fourteen_rooms(tmp_path), *players, *WEB) as referee:
        screen = visit(page_url(referee), TELEVISION)
        expect(screen.locator("#stairs path")).to_have_count(2)
        expect(screen.locator(".fighter.p1")).to_contain_text("2 lives")
        tops = [label.bounding_box()["y"] for label in screen.locator("#levels b").all()]
        assert tops == sorted(tops, reverse=True)
        ends = screen.evaluate(
            """() => [...document.querySelectorAll("#stairs path")].map((path) =>
                [0, path.getTotalLength()].map((length) => {
                    const at = path.getPointAtLength(length).matrixTransform(path.getScreenCTM());
                    const under = document.elementsFromPoint(at.x, at.y);
                    const room = under.find((one) => one.matches(".room"));
                    return room.querySelector("h3").textContent;
                }).sort())"""
        )
        assert sorted(ends) == [["hall", "landing"], ["landing", "top landing"]]


def test_before_the_match_a_television_shows_how_to_join_and_the_house_so_far(home, visit):
    with Running(home, *WEB) as referee:
        screen = visit(page_url(referee), TELEVISION)
        expect(screen.locator("#welcome-qr")).to_be_visible()
        for line in ("Ann and Ben", "we're both in the lounge"):
            referee.type(line)
        expect(screen.locator(".room", has_text="Here: Ann, Ben")).to_contain_text("lounge")
        expect(screen.get_by_role("button")).to_have_count(1)
        assert screen.evaluate("locks") and not faults(screen)
