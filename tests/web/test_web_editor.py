"""The house editor, in real Chromium."""

import json

import pytest
from browsing import SMALL_PHONE, by_keyboard, faults, press, seated, tap
from commands import SEATS
from playwright.sync_api import expect

from benchmarks.pages import TELEVISION, WEB, Client, page_url
from benchmarks.running import Running
from voice_ref.storage.houses import sample_paths

pytestmark = pytest.mark.xdist_group("browser")
COUNT_TAPS = "window.taps = 0; addEventListener('pointerdown', () => taps++, true)"


def write(page, label, text, action):
    page.get_by_label(label, exact=True).tap()
    page.keyboard.type(text)
    tap(page, action)


def room(page, name):
    return page.locator(f'.draft-room[aria-label="{name}"]')


def test_a_home_of_nine_rooms_on_two_floors_in_forty_taps(home, visit):
    with Running(home, *WEB) as referee:
        page, screen = visit(page_url(referee)), visit(page_url(referee), TELEVISION)
        expect(page.locator("#editor-steps")).to_be_visible()
        page.evaluate(COUNT_TAPS)
        tap(page, "Start from two storeys")
        expect(screen.locator(".room")).to_have_count(8)
        expect(page.locator("#missing")).to_contain_text("Add a player")
        press(room(page, "landing"))
        tap(page, "Add study")
        expect(page.locator("#missing")).to_contain_text("door that leads to the study")
        press(page.locator('.draft-wall[aria-label*="study"]').first)
        expect(page.locator("#missing")).not_to_contain_text("study")
        tap(page, "lamp")
        expect(page.get_by_role("button", name="lamp", pressed=True)).to_be_visible()
        tap(page, "window")
        expect(room(page, "study")).to_contain_text("Exit")
        tap(page, "Players")
        for name in ("Alice", "Bob"):
            write(page, "A player’s name", name, "Add the player")
            expect(page.get_by_label(f"{name} starts in")).to_be_visible()
        for name in ("Alice", "Bob"):
            page.get_by_label(f"{name} starts in").select_option("study")
            expect(page.get_by_label(f"{name} starts in")).not_to_contain_text("A safe room")
        tap(page, "Match", "We have paper cards")
        expect(page.get_by_role("button", name="We have paper cards", pressed=True)).to_be_visible()
        expect(page.locator("#missing")).to_have_text("Ready to play.")
        assert not faults(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
        tap(page, "Begin")
        expect(screen.locator("#banner")).to_have_text("Alice’s turn")
        expect(screen.locator(".room")).to_have_count(9)
        taps = page.evaluate("taps") + 2 * 2  # a menu takes two, which the page does not see
        assert 10 < taps <= 40

        expect(screen.locator("#levels b")).to_have_count(2)
        expect(screen.locator(".room", has_text="Here: Alice, Bob")).to_contain_text("Upstairs")
        tap(seated(page, "Alice"), "Stun Bob")
        expect(page.locator("#log")).to_contain_text("Alice stunned Bob")
        tap(page, "End turn")
        expect(screen.locator("#banner")).to_have_text("Bob’s turn")


def test_the_editor_and_the_interview_share_a_draft_and_the_arrangement_is_kept(home, visit):
    def corners(referee):
        rooms = json.loads(Client(page_url(referee)).request("GET", "/plan").text)["rooms"]
        return {one["name"]: (one["x"], one["y"]) for one in rooms}

    with Running(home, *WEB) as referee:
        page = visit(page_url(referee), TELEVISION)
        by_keyboard(page, "Use this screen to play")
        by_keyboard(page, "Start from a flat")
        expect(page.locator(".draft-room")).to_have_count(5)
        referee.type("the players are Alice and Bob")
        expect(page.locator("#missing")).to_have_text("Ready to play.")

        kitchen, bedroom = room(page, "kitchen"), room(page, "bedroom")
        places = [one.get_attribute("title").partition(".")[0] for one in (kitchen, bedroom)]
        kitchen.drag_to(bedroom)
        expect(kitchen.and_(page.get_by_title(places[1]))).to_be_visible()
        by_keyboard(page, "Undo")
        expect(kitchen.and_(page.get_by_title(places[0]))).to_be_visible()
        kitchen.press("ArrowRight")
        expect(kitchen.and_(page.get_by_title(places[0]))).to_have_count(0)
        expect(kitchen).to_be_focused()
        shown = page.locator(".draft-room").evaluate_all(
            """(rooms) => rooms.map(({ ariaLabel, style }) =>
                [ariaLabel, ["--x", "--y"].map((axis) => Number(style.getPropertyValue(axis)))])"""
        )
        tap(page, "Begin")
        expect(page.locator(".room")).to_have_count(5)
        assert corners(referee) == {name: tuple(at) for name, at in shown}
    (saved,) = (home / "houses").glob("*.toml")
    with Running(
        home, "--house", str(saved), "--player=A:hall", "--player=B:hall", *WEB
    ) as referee:
        assert corners(referee) == {name: tuple(at) for name, at in shown}


def test_teams_a_series_a_handicap_and_a_card_of_your_own_by_touch(home, visit):
    with Running(home, *WEB) as referee:
        page = visit(page_url(referee))
        tap(page, "Start from a flat")
        press(room(page, "living room"))
        write(page, "Other furniture", "sofa", "Add the object")
        tap(page, "Players")
        for name in ("Alice", "Bob", "Cleo"):
            write(page, "A player’s name", name, "Add the player")
            expect(page.get_by_label(f"{name}’s hand")).to_be_visible()
        client = Client(page_url(referee)).open()
        for name, team in (("Alice", "Team A"), ("Cleo", "Team A"), ("Bob", "Team B")):
            page.get_by_label(f"{name}’s team").select_option(label=team)
        page.get_by_label("Bob’s hand").select_option("5")
        page.get_by_label("Bob’s lives").select_option("2")
        tap(page, "Match")
        matches = page.get_by_label("Matches", exact=True)
        matches.select_option(label="Tournament")
        expect(page.locator("label:has(select) + .reason")).to_contain_text("Teams are")
        expect(matches).to_have_value(" 0")
        matches.select_option(label="Best of three")
        client.sees(lambda view: view["draft"]["series"] == "best_of 3")
        tap(page, "Make a card for the sofa")
        expect(page.locator("#step-match")).to_contain_text("Your own cards: Sofa")
        tap(page, "Begin")
        expect(page.locator("#evening-title")).to_contain_text("Best of")
        expect(page.locator(".fighter", has_text="Bob")).to_contain_text("5 cards")
        expect(page.locator(".fighter", has_text="Bob")).to_contain_text("2 lives")
        referee.type("I push Cleo")
        expect(page.locator("#captions .latest", has_text="same team").first).to_be_visible()
        referee.type("what does the Sofa card do")
        expect(page.locator("#captions .latest", has_text="sofa").first).to_be_visible()


def test_the_classic_line_is_chosen_on_the_plan_with_begin_in_view(home, visit):
    line = ["living room", "dining room", "kitchen", "hallway", "staircase"]
    with Running(home, "--house", "two-storey", *SEATS[2:], *WEB) as referee:
        page = visit(page_url(referee), SMALL_PHONE)
        referee.type("change the house")
        tap(page, "Match", "classic rules", "House", "Choose the line")
        for name in line:
            press(room(page, name))
            for action in ("Cancel", "Begin"):
                expect(page.get_by_role("button", name=action)).to_be_in_viewport(ratio=0.98)
        tap(page, "Done")
        expect(page.locator("#editor-line")).to_contain_text(", ".join(line))
        assert room(page, "office").evaluate("one => getComputedStyle(one).touchAction") != "none"
        assert not faults(page)
        tap(page, "Begin")
        expect(page.locator(".room:not(.unused) h3")).to_have_text(line)


def test_a_tap_leaves_the_spoken_question_open(home):
    with Running(home, *WEB) as referee:
        client = Client(page_url(referee)).open()
        for line in ("Maya and Tom", "a flat"):
            referee.type(line)
        client.ask("edit", what="quick")
        client.sees(lambda view: view["draft"]["quick"])
        assert referee.type("the kitchen")[-1]["verdict"] == "applied"


def test_the_editor_needs_the_token(home, visit):
    with Running(home, *WEB) as referee:
        page = visit(page_url(referee).partition("?")[0])
        expect(page.get_by_label("Code")).to_be_visible()
        assert page.locator("#editor").count() == 0
        client = Client(page_url(referee)).open()
        edit = json.dumps({"ask": "edit", "what": "kind", "name": "two_storeys"})
        assert client.request("POST", "/ask", edit, Cookie=None).status == 401
        assert client.request("GET", "/plan?draft=true", Cookie=None).status == 401
        client.ask("edit", what="player", name="Alice")
        assert client.sees(lambda view: view["draft"]["players"])["draft"]["rooms"] == []


def test_changing_the_house_by_touch_keeps_the_match_and_asks_before_a_loss(home, visit):
    (path := home / "houses/ours.toml").parent.mkdir(parents=True)
    path.write_text(sample_paths()[0].read_text())
    players = ("--player", "Alice:kitchen", "--player", "Bob:kitchen", "--cards", "own")
    with Running(home, "--house", "ours", *players, *WEB) as referee:
        page = visit(page_url(referee))
        referee.type("I stun Bob")
        client = Client(page_url(referee)).open()
        client.ask("edit", what="open")
        tap(page, "Cancel")
        client.sees(lambda view: not view["draft"])
        client.ask("edit", what="open")
        tap(page, "Match")
        page.get_by_role("textbox", name="The dispute").fill("the last slice")
        tap(page, "House")
        press(room(page, "bathroom"))
        tap(page, "Remove the room")
        tap(page, "Begin")
        expect(page.locator("#missing")).to_contain_text("lose the bathroom?")
        assert "bathroom" in path.read_text()
        tap(page, "Yes")
        client.sees(lambda view: view["match"] and view["match"]["dispute"] == "the last slice")
        bob = referee.type("whose turn")[-1]["state"]["players"]["Bob"]
        assert bob["stunned"] and "hand" not in bob and "bathroom" not in path.read_text()


def test_a_resumed_match_is_served_on_the_same_port(home):
    with Running(home, *SEATS, *WEB) as referee:
        Client(url := page_url(referee)).open()
    with Running(home, "--resume", "--text", "--mute") as referee:
        assert page_url(referee) == url
