"""A seat on a small phone, in real Chromium."""

import pytest
from browsing import (
    SMALL_PHONE,
    Cable,
    faults,
    fits_one_screen,
    press,
    seated,
    tap,
    type_line,
    unfold,
)
from commands import SEATS
from playwright.sync_api import expect

from benchmarks.pages import TELEVISION, WEB, page_url
from benchmarks.running import Running

pytestmark = pytest.mark.xdist_group("seats")
DEALT = (*SEATS, *WEB, "--cards", "dealt", "--seed", "3")


def sit(visit, referee, *names):
    return [seated(visit(page_url(referee), SMALL_PHONE), name) for name in names]


def step(page, *names):
    """Each tap is made on a screen that shows all that it should."""
    for name in names:
        expect(
            page.get_by_role("button", name=name, exact=True, disabled=False).first
        ).to_be_visible()
        assert fits_one_screen(page) is True
        assert not faults(page)
        tap(page, name)


def middle(page, name):
    button = page.get_by_role("button", name=name, exact=True, disabled=False).first
    button.tap(trial=True)
    box = button.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_paper_match_by_touch(home, visit):
    with Running(home, *SEATS, *WEB, "--best-of", "3") as referee:
        alice, bob = sit(visit, referee, "Alice", "Bob")
        step(alice, "Stun Bob")
        expect(bob.locator("#question")).to_have_text("Block or no block?")
        step(bob, "No block")
        step(alice, "Push Bob", "through the back door")
        step(bob, "No block")
        expect(bob.locator("#banner")).to_have_text("Alice wins!")
        step(bob, "Next match")
        expect(bob.locator("#banner")).to_have_text("Your turn")
        assert "p1" in bob.locator(".fighter", has_text="Bob").get_attribute("class")


def test_a_dealt_match_by_touch(home, visit, tmp_path):
    (deck := tmp_path / "deck.toml").write_text("[cards]\nChair = 12")
    with Running(home, *DEALT, "--deck", str(deck)) as referee:
        alice, bob = sit(visit, referee, "Alice", "Bob")
        step(bob, "Chair")
        expect(bob.locator("#does")).to_contain_text("Wait for your turn")
        step(alice, "Chair", "Stun Bob")
        step(bob, "No block")
        step(alice, "Chair", "Push Bob", "through the back door")
        step(bob, "No block")
        expect(alice.locator("#banner")).to_have_text("Alice wins!")


def test_a_tournament_by_touch(home, visit):
    players = [f"--player={name}:kitchen" for name in ("Ann", "Ben", "Cy")]
    options = ("--house", "flat", *players, "--tournament", "--dispute", "who picks the film")
    with Running(home, *options, *WEB) as referee:
        screen = visit(page_url(referee), TELEVISION, reduced_motion="reduce")
        pages = {name: visit(page_url(referee), SMALL_PHONE) for name in ("Ann", "Ben", "Cy")}
        for is_final in (False, True):
            winner, loser = referee.type("whose turn")[-1]["state"]["players"]
            expect(screen.locator("#standings .news")).to_have_text(f"Now: {winner} v {loser}")
            for name in (winner, loser):
                if pages[name].locator("#seat").is_hidden():
                    seated(pages[name], name)
            tap(pages[winner], f"Stun {loser}")
            tap(pages[loser], "No block")
            tap(pages[winner], f"Push {loser}", "through the back door")
            step(pages[loser], "No block")
            if not is_final:
                expect(screen.locator("#stage .beaten")).to_have_text(loser)
                assert not faults(screen)
                step(pages[winner], "Next match")
                expect(screen.locator("#stage")).to_be_hidden()
        expect(screen.locator("#stage .champion")).to_have_text(winner)
        expect(screen.locator("#stage .verdict")).to_contain_text(f"{winner} picks the film")
        expect(screen.locator("#stage .awards li")).to_have_count(3)
        expect(screen.get_by_role("button")).to_have_text(["Use this screen to play"])
        assert not faults(screen)


@pytest.mark.parametrize(
    "options",
    [
        ["--house", "two-storey", *(f"--player={n}:kitchen" for n in ("Al", "Bo", "Cy", "Di"))],
        ["--house", "line", "--rules", "classic", "--player=Al", "--player=Bo", "--cards", "dealt"],
    ],
)
def test_every_choice_fits_and_so_does_a_question(home, visit, options):
    with Running(home, *options, *WEB, "--seed", "3") as referee:
        (page,) = sit(visit, referee, "Al")
        for opener in page.locator("#hand button, #choices .more").all():
            press(opener)
            assert fits_one_screen(page) is True
            if page.get_by_role("button", name="Back").is_visible():
                tap(page, "Back")
        referee.type("Al concedes")
        step(page, "No")


def test_a_double_tap_acts_once_and_a_quick_tap_elsewhere_counts(home, visit):
    with Running(home, *SEATS, *WEB) as referee:
        (alice,) = sit(visit, referee, "Alice")
        stun, end = middle(alice, "Stun Bob"), middle(alice, "End turn")
        alice.locator("#choices .stun").evaluate(
            """(button, [clientX, clientY]) => [1, 2].forEach((detail) => button.dispatchEvent(
                new MouseEvent("click", { bubbles: true, clientX, clientY, detail })))""",
            stun,
        )
        expect(alice.locator("#note")).to_contain_text("double tap")
        expect(alice.locator("#log li")).to_have_count(1)
        assert middle(alice, "End turn") == end and fits_one_screen(alice) is True
        alice.touchscreen.tap(*end)
        expect(alice.locator("#banner")).to_have_text("Bob’s turn")
        expect(alice.locator("#log li")).to_have_count(2)
        alice.wait_for_timeout(500)
        alice.touchscreen.tap(*end)
        expect(alice.locator("#note")).to_contain_text("not your turn")
        tap(alice, "Dismiss")
        expect(alice.locator("#note")).to_be_hidden()


def test_a_stale_block_does_nothing_and_a_late_one_is_offered(home, visit):
    with Running(home, *SEATS, *WEB) as referee:
        cable = Cable(page_url(referee))
        bob = seated(visit(cable.url, SMALL_PHONE), "Bob")
        unfold(bob)
        press(switch := bob.get_by_role("switch", name="Always ask me to Block"))
        expect(switch).not_to_be_checked()
        referee.type("stun Bob")
        block = middle(bob, "Block")
        cable.flowing.clear()  # Bob's Wi-Fi stalls, so he still sees the attack
        referee.type("end turn")
        bob.touchscreen.tap(*block)
        cable.flowing.set()
        expect(bob.locator("#note")).to_contain_text("did nothing")
        expect(bob.locator("#banner")).to_have_text("Your turn")
        tap(bob, "Block", "Yes")
        expect(bob.locator("#log li").first).to_contain_text("Bob blocked")


def test_a_hand_explains_itself_and_only_its_own_seat_plays_it(home, visit):
    with Running(home, *DEALT) as referee:
        alice, bob = sit(visit, referee, "Alice", "Bob")
        expect(alice.locator("#hand b")).to_have_text(["Block", "Move", "Refrigerator"])
        for picture in alice.locator("#hand img").all():
            assert picture.evaluate("async (one) => (await one.decode(), one.naturalWidth)") > 0
        tap(alice, "Block")
        expect(alice.locator("#does")).to_contain_text("until you are attacked")
        tap(alice, "Refrigerator")
        expect(alice.locator("#does")).to_contain_text("Power with a refrigerator")
        type_line(bob, "Alice power stuns Bob with the refrigerator")
        expect(bob.locator("#answer")).to_contain_text("✕ Only Alice's own seat")
        referee.type("hints on for Alice")
        expect(alice.locator("#does")).to_contain_text("Try ")
        referee.type("Alice concedes")
        expect(bob.locator("#question")).to_contain_text("concede")
        expect(bob.locator("#question")).to_be_in_viewport(ratio=1)
        expect(bob.locator("#answers button")).to_have_count(0)


def test_the_route_of_a_power_attack_can_be_chosen(home, visit):
    with Running(home, *SEATS, *WEB) as referee:
        (alice,) = sit(visit, referee, "Alice")
        tap(alice, "Power Attack Bob", "into the living room", "via the dining room")
        expect(alice.locator("#log")).to_contain_text("into the living room")


def test_a_seat_teaches_a_room_and_the_board_draws_it(home, visit, tmp_path):
    text = 'complete = false\n[rooms.kitchen]\nexits = ["door"]\n[rooms.hall]\nexits = ["window"]'
    (house := tmp_path / "ours.toml").write_text(text)
    with Running(home, "--house", str(house), *SEATS[2:], *WEB) as referee:
        screen, (alice,) = visit(page_url(referee), TELEVISION), sit(visit, referee, "Alice")
        expect(screen.locator(".room h3")).to_have_text(["kitchen", "hall"])
        for what, name in (("object", "telly"), ("room", "the Snug")):
            tap(alice, f"Another {what}…")
            alice.keyboard.type(name)
            tap(alice, "Add it")
            expect(alice.locator("#unknown")).to_be_hidden()
        step(alice, "Move to the snug")
        expect(screen.locator(".room", has_text="Here: Alice")).to_contain_text("snug")
        expect(screen.locator(".room", has_text="Here: Bob")).to_contain_text("TV")


def test_taking_anothers_seat_leaves_a_notice_that_stays(home, visit):
    with Running(home, *DEALT) as referee:
        alice, bob = sit(visit, referee, "Alice", "Bob")
        for page in (alice, bob):
            tap(page, "Board", "Leave my seat")
        seated(bob, "Alice")
        for _ in range(25):
            referee.type("whose turn")
        alice.reload()
        expect(alice.locator("#notices")).to_contain_text("Bob's seat has taken Alice's")


def test_a_replay_has_no_live_controls_and_gives_way_to_an_attack(home, visit):
    with Running(home, *SEATS, *WEB, "--best-of", "5") as referee:
        for line in ("Bob concedes", "yes", "next match"):
            referee.type(line)
        (alice,) = sit(visit, referee, "Alice")
        tap(alice, "Board", "Past matches")
        press(alice.get_by_role("button", name="The Two-Storey House: Alice beat Bob"))
        tap(alice, "Next")
        expect(alice.locator("#banner")).to_have_text("Replay: Alice wins!")
        expect(alice.get_by_role("button")).to_have_text(["Back", "Next", "Close"])
        referee.type("stun Alice")
        step(alice, "Block")


def test_hands_are_not_read_aloud_after_set_up_by_phone(home, visit):
    with Running(home, *SEATS[:2], *WEB) as referee:
        page = visit(page_url(referee))
        tap(page, "Players")
        for name in ("Alice", "Bob"):
            page.get_by_label("A player’s name").fill(name)
            page.keyboard.press("Enter")
            expect(page.get_by_label(f"{name} starts in")).to_be_visible()
        tap(page, "Begin")
        expect(page.locator("#captions")).to_contain_text("take a seat")
        referee.type("whose turn")
        assert "hand" not in [event["event"] for event in referee.events]
        expect(seated(page, "Alice").locator("#hand button")).to_have_count(3)
