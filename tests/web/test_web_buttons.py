"""A seat's buttons, hand and switches, in real Chromium."""

import pytest
from browsing import Cable, seated, serious_faults, tap, type_line
from commands import SEATS
from playwright.sync_api import expect

from benchmarks.pages import WEB, page_url
from benchmarks.running import Running

pytestmark = pytest.mark.xdist_group("browser")
DEALT = (*SEATS, *WEB, "--cards", "dealt", "--seed", "3")


def button(page, name):
    return page.locator("#choices").get_by_role("button", name=name, exact=True)


def places(page):
    return page.locator("#choices button").evaluate_all(
        """(buttons) => buttons.map((one) => {
            const { x, y, width, height } = one.getBoundingClientRect();
            return [one.classList[0], x + scrollX, y + scrollY, width, height];
        })"""
    )


def aim(page, name):
    """Where a finger would come down on this button."""
    button(page, name).tap(trial=True)
    box = button(page, name).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def settled(page):
    """Wait until the referee has dealt with all that this page has sent."""
    type_line(page, "where are the exits")
    expect(page.locator("#answer")).to_contain_text("back door")


def test_an_attack_waits_for_a_block_and_a_double_tap_blocks_once(home, visit):
    with Running(home, *SEATS, *WEB) as referee:
        alice, bob = (seated(visit(page_url(referee)), name) for name in ("Alice", "Bob"))
        before, end_turn = (places(alice), places(bob)), aim(alice, "End turn")
        tap(alice, "Stun Bob")
        expect(alice.locator("#banner")).to_have_text("Waiting for Bob")
        alice.wait_for_timeout(1200)  # longer than a double tap
        alice.touchscreen.tap(*end_turn)
        block = aim(bob, "Block")
        assert (places(alice), places(bob)) == before
        for delay in (120, 500, 1200, 0):
            bob.touchscreen.tap(*block)
            bob.wait_for_timeout(delay)
        settled(bob)
        expect(bob.locator("#log li")).to_have_count(2)
        expect(bob.locator("#log li").first).to_contain_text("Bob blocked")
        expect(bob.locator("#banner")).to_have_text("Alice’s turn")
        expect(button(alice, "Undo")).to_be_disabled()  # the Block is Bob's to take back
        tap(alice, "End turn")
        expect(bob.locator("#banner")).to_have_text("Your turn")
        assert (places(alice), places(bob)) == before


def test_a_late_tap_on_block_spends_nothing_and_undoes_nothing(home, visit):
    with Running(home, *SEATS, *WEB) as referee:
        cable = Cable(page_url(referee))
        alice, bob = seated(visit(page_url(referee)), "Alice"), seated(visit(cable.url), "Bob")
        switch = bob.get_by_role("switch", name="Always ask me to Block")
        switch.click()
        expect(switch).not_to_be_checked()
        tap(alice, "Stun Bob")
        block = aim(bob, "Block")

        cable.flowing.clear()  # Bob's Wi-Fi stalls, so he still sees the attack
        tap(alice, "End turn")
        expect(alice.locator("#banner")).to_have_text("Bob’s turn")
        bob.touchscreen.tap(*block)
        cable.flowing.set()
        expect(bob.locator("#banner")).to_have_text("Your turn")
        for delay in (100, 600, 0):
            bob.touchscreen.tap(*block)
            bob.wait_for_timeout(delay)
        settled(bob)
        expect(bob.locator("#log li")).to_have_count(2)
        expect(bob.locator("#banner")).to_have_text("Your turn")
        expect(bob.locator(".fighter.p1")).to_contain_text("3 cards")


def test_four_seated_players_play_to_a_winner(home, visit):
    names = ["Alice", "Bob", "Carmen", "Dev"]
    players = [f"--player={name}:kitchen" for name in names]
    with Running(home, "--house", "flat", *players, *WEB) as referee:
        pages = {name: seated(visit(page_url(referee)), name) for name in names}
        for attacker, victim in (("Alice", "Bob"), ("Carmen", "Dev"), ("Alice", "Carmen")):
            mine, theirs = pages[attacker], pages[victim]
            expect(mine.locator("#banner")).to_have_text("Your turn")
            is_last = victim == "Carmen"
            tap(mine, *["Stun"] * (not is_last), f"Stun {victim}")
            expect(mine.locator("#banner")).to_have_text(f"Waiting for {victim}")
            tap(theirs, "No block")
            tap(mine, *["Push"] * (not is_last), f"Push {victim}", "through the back door")
            tap(theirs, "No block")
            expect(mine.locator(".fighter", has_text=victim)).to_contain_text("Out")
            if not is_last:
                tap(mine, "End turn")
        for page in pages.values():
            expect(page.locator("#banner")).to_have_text("Alice wins!")


def test_a_hand_has_pictures_and_only_its_own_seat_plays_it(home, visit):
    with Running(home, *DEALT) as referee:
        alice, bob = (seated(visit(page_url(referee)), name) for name in ("Alice", "Bob"))
        expect(alice.locator("#hand b")).to_have_text(["Block", "Move", "Refrigerator"])
        expect(alice.locator("#hand li").last).to_contain_text("Power with a refrigerator")
        for picture in alice.locator("#hand img").all():
            assert picture.evaluate("async (one) => (await one.decode(), one.naturalWidth)") > 0
        assert not serious_faults(alice)

        type_line(bob, "Alice power stuns Bob with the refrigerator")
        expect(bob.locator("#answer")).to_contain_text("✕ Only Alice's own seat")
        expect(bob.locator("#answer")).to_be_in_viewport(ratio=1)
        referee.type("Alice concedes")
        expect(button(alice, "Yes")).to_be_enabled()
        alice.evaluate("scrollTo(0, 0)")
        expect(button(alice, "Yes")).to_be_in_viewport(ratio=1)
        expect(bob.locator("#question")).to_contain_text("concede")
        expect(bob.locator("#choices .yes")).to_be_disabled()
        tap(alice, "No")

        expect(alice.locator("#choices .power_attack")).to_contain_text("Refrigerator card")
        for setting in alice.get_by_role("switch").all()[:2]:
            was_on = setting.is_checked()
            setting.click()
            expect(setting).to_be_checked(checked=not was_on)


def test_the_route_of_a_power_attack_can_be_chosen(home, visit):
    with Running(home, *SEATS, *WEB) as referee:
        alice = seated(visit(page_url(referee)), "Alice")
        alice.locator("#choices .power_attack").click()
        alice.locator("#choices").get_by_role("button", name="living room").first.click()
        alice.locator("#choices").get_by_role("button", name="dining room").click()
        expect(alice.locator("#log")).to_contain_text("into the living room")


def test_taking_anothers_seat_leaves_a_notice_that_stays(home, visit):
    with Running(home, *DEALT) as referee:
        alice, bob = (seated(visit(page_url(referee)), name) for name in ("Alice", "Bob"))
        tap(alice, "Leave my seat")
        tap(bob, "Leave my seat")
        seated(bob, "Alice")
        for _ in range(15):
            referee.type("whose turn")
        alice.reload()
        expect(alice.locator("#notices")).to_contain_text("Alice's seat")


def test_hands_are_not_read_aloud_after_set_up_by_phone(home, visit):
    with Running(home, *SEATS[:2], *WEB) as referee:
        page = visit(page_url(referee))
        for name in ("Alice", "Bob"):
            page.get_by_label("A player’s name").fill(name)
            page.keyboard.press("Enter")
            expect(page.get_by_label(f"{name} starts in")).to_be_visible()
        tap(page, "Begin")
        expect(page.locator("#captions")).to_contain_text("Take your seat")
        referee.type("whose turn")
        assert "hand" not in [event["event"] for event in referee.events]
        expect(seated(page, "Alice").locator("#hand li")).to_have_count(3)
