"""The house editor, in real Chromium."""

import json

import pytest
from browsing import by_keyboard, seated, serious_faults, tap
from playwright.sync_api import expect

from benchmarks.pages import TELEVISION, WEB, Client, page_url
from benchmarks.running import Running

pytestmark = pytest.mark.xdist_group("browser")
COUNT_TAPS = "window.taps = 0; addEventListener('pointerdown', () => taps++, true)"


def touch(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def write(page, label, text, action):
    page.get_by_label(label, exact=True).tap()
    page.keyboard.type(text)
    touch(page, action)


def room(page, name):
    return page.locator(f'.draft-room[aria-label="{name}"]')


def test_a_home_of_nine_rooms_on_two_floors_in_forty_taps(home, visit):
    with Running(home, *WEB) as referee:
        page, screen = visit(page_url(referee)), visit(page_url(referee), TELEVISION)
        expect(page.locator("#banner")).to_have_text("Setting up")
        page.evaluate(COUNT_TAPS)
        touch(page, "Start from two storeys")
        expect(screen.locator(".draft-room")).to_have_count(8)
        expect(page.locator("#missing")).to_contain_text("Add a player")
        room(page, "landing").tap()
        touch(page, "Add study")
        expect(page.locator("#missing")).to_contain_text("door that leads to the study")
        page.locator('.draft-wall[aria-label*="study"]').first.tap()
        expect(page.locator("#missing")).not_to_contain_text("study")
        touch(page, "lamp")
        expect(page.get_by_role("button", name="lamp", pressed=True)).to_be_visible()
        touch(page, "window")
        expect(room(page, "study")).to_contain_text("Exit")
        for name in ("Alice", "Bob"):
            write(page, "A player’s name", name, "Add the player")
            expect(page.get_by_label(f"{name} starts in")).to_be_visible()
        for name in ("Alice", "Bob"):
            page.get_by_label(f"{name} starts in").select_option("study")
            expect(page.get_by_label(f"{name} starts in")).not_to_contain_text("A safe room")
        touch(page, "We have paper cards")
        expect(page.get_by_role("button", name="We have paper cards", pressed=True)).to_be_visible()
        expect(page.locator("#missing")).to_have_text("Ready to play.")
        assert not serious_faults(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
        touch(page, "Begin")
        expect(screen.locator(".room")).to_have_count(9)
        taps = page.evaluate("taps") + 2 * 2  # a menu takes two, which the page does not see
        assert 10 < taps <= 40

        expect(screen.locator("#levels b")).to_have_count(2)
        expect(screen.locator(".room", has_text="Here: Alice, Bob")).to_contain_text("Upstairs")
        tap(seated(page, "Alice"), "Stun Bob", "End turn")
        expect(screen.locator("#log")).to_contain_text("Alice stunned Bob")
        expect(screen.locator("#banner")).to_have_text("Bob’s turn")


def test_the_editor_and_the_interview_share_a_draft_and_the_arrangement_is_kept(home, visit):
    def corners(referee):
        rooms = json.loads(Client(page_url(referee)).request("GET", "/plan").text)["rooms"]
        return {one["name"]: (one["x"], one["y"]) for one in rooms}

    with Running(home, *WEB) as referee:
        page = visit(page_url(referee), TELEVISION)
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
        touch(page, "Start from a flat")
        room(page, "living room").tap()
        write(page, "Other furniture", "sofa", "Add the object")
        for name in ("Alice", "Bob", "Cleo"):
            write(page, "A player’s name", name, "Add the player")
            expect(page.get_by_label(f"{name}’s hand")).to_be_visible()
        client = Client(page_url(referee)).open()
        for name, team in (("Alice", "Team A"), ("Cleo", "Team A"), ("Bob", "Team B")):
            page.get_by_label(f"{name}’s team").select_option(label=team)
        page.get_by_label("Bob’s hand").select_option("5")
        page.get_by_label("Matches", exact=True).select_option(label="Best of three")
        client.sees(lambda view: view["draft"]["series"] == "best_of 3")
        touch(page, "Make a card for the sofa")
        expect(page.locator("#editor-players")).to_contain_text("Your own cards: Sofa")
        touch(page, "Begin")
        expect(page.locator("#evening-title")).to_contain_text("Best of")
        expect(page.locator(".fighter", has_text="Bob")).to_contain_text("5 cards")
        referee.type("I push Cleo")
        expect(page.locator("#captions .latest")).to_contain_text("team")
        referee.type("what does the Sofa card do")
        expect(page.locator("#captions .latest")).to_contain_text("sofa")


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
