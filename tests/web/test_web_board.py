"""What spectators see: captions, the plan, the evening and replays, in real Chromium."""

import pytest
import tomli_w
from browsing import room_of, serious_faults, tap, type_line, unfold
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
            # The colour may give way to the rulings.
            events = [
                e for e in referee.events[first:] if e["event"] not in ("sound", "commentary")
            ]
            said = [event.get("say") or event.get("text") for event in events]
            for page in pages:
                newest = page.locator("#captions p:not(.sound, .commentary)").last
                expect(newest).to_contain_text([*filter(None, said)][-1])
                expect(newest).to_be_in_viewport(ratio=WHOLE)
                expect(page.locator("#captions .latest q")).to_have_text([line])
                if line == breath:
                    assert len(replies) == 3
                    expect(page.locator("#captions .latest").first).to_be_in_viewport(ratio=WHOLE)
                elif "piano" in line:
                    expect(page.locator("#log .refused")).to_have_text(replies[0]["say"])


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
        assert not serious_faults(page)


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
        page.get_by_label("Step").fill("101")
        expect(page.locator("#captions .latest")).to_contain_text("Alice stunned Bob")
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
        page.locator("#replay-close").click()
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
        expect(screen.locator("#standings")).to_contain_text("Alice 1 · Bob 0")
        hits = screen.evaluate("hits")
        assert hits and not any(hits)  # shown, and with no motion
        assert not serious_faults(screen)
        tap(screen, "Start the next match")
        expect(screen.locator("#banner")).to_have_text("Bob’s turn")
        expect(screen.locator("#standings")).to_contain_text("Alice 1 · Bob 0")


def test_the_bracket_of_a_tournament_is_shown(home, visit):
    names = {"Alice", "Bob", "Carmen", "Dev"}
    players = [f"--player={name}" for name in sorted(names)]
    with Running(home, "--house", "flat", *players, "--tournament", *WEB) as referee:
        screen, (loser, winner) = visit(page_url(referee), TELEVISION), referee.state["players"]
        expect(screen.locator("#standings")).to_contain_text(f"Now: {loser} v {winner}")
        referee.type(f"{loser} concedes")
        referee.type("yes")
        expect(screen.locator("#standings")).to_contain_text(f"{winner} beat {loser}")
        for name in names - {loser, winner}:
            expect(screen.locator("#standings li", has_text="Next:")).to_contain_text(name)
