"""Joining the board and losing it, in real Chromium."""

import re
from urllib.parse import urlsplit

import pytest
import soundfile
from browsing import tap, unfold
from commands import SEATS, TYPED
from playwright.sync_api import expect

from benchmarks.pages import TELEVISION, WEB, Client, page_url
from benchmarks.running import Running
from voice_ref.samples import RATE, silence

pytestmark = pytest.mark.xdist_group("browser")


def join(page, code):
    page.get_by_label("Code").fill(code)
    tap(page, "Join")


def test_joining_by_the_code_on_the_board_and_each_way_of_failing_to(home, visit):
    with Running(home, *SEATS, *WEB) as referee:
        link = page_url(referee)
        address = link.partition("?")[0]
        screen, phone, guest = visit(link, TELEVISION), visit(address), visit(address)
        join(guest, "123456")
        expect(guest.get_by_role("alert")).to_contain_text("has given no code")

        expect(screen.locator("#banner")).to_have_text("Alice’s turn")
        referee.type("show the board")
        expect(screen.locator("#address")).to_contain_text(f":{urlsplit(link).port} and type")
        assert screen.locator("#qr").evaluate("async (qr) => (await qr.decode(), qr.naturalWidth)")
        code = re.search(r"\d{6}$", screen.locator("#address").inner_text())[0]
        join(guest, "12")
        expect(guest.get_by_role("alert")).to_contain_text("not the code")
        phone.get_by_label("Code").fill(code)
        # The first of two taps: the referee takes the code, and the browser drops the answer.
        assert Client(link).request("POST", "/join", f"code={code}", Cookie=None).status == 303
        tap(phone, "Join")
        expect(phone.locator("#banner")).to_have_text("Alice’s turn")
        phone.go_back()
        expect(phone.locator("#banner")).to_have_text("Alice’s turn")
        phone.goto(f"{address}join")
        expect(phone.locator("#banner")).to_have_text("Alice’s turn")

        referee.type("lock the board")
        expect(phone.get_by_text("locked since you joined")).to_be_visible()
        phone.goto(link)
        expect(phone.get_by_role("alert")).to_contain_text("out of date")


def test_a_television_is_told_of_a_quit_and_comes_back_after_resume(home, visit):
    with Running(home, *SEATS, *WEB) as referee:
        screen, port = visit(page_url(referee), TELEVISION), urlsplit(page_url(referee)).port
        referee.type("stun")
        expect(screen.locator("#log")).to_contain_text("Alice stunned Bob")
        referee.send("quit")
        referee.send("yes")
        referee.process.wait(60)
    expect(screen.locator("#alarms")).to_contain_text("The referee has stopped")
    with Running(home, "--resume", *TYPED, "--port", str(port)) as referee:
        referee.type("end turn")
        expect(screen.locator("#banner")).to_have_text("Bob’s turn")
        expect(screen.locator("#offline")).to_be_hidden()


@pytest.mark.real_time
def test_a_refused_microphone_can_be_dismissed_and_a_silent_one_says_so(
    home, visit, microphone, model
):
    soundfile.write(microphone, silence(2), RATE)
    with Running(home, *SEATS, *WEB) as referee:
        page = visit(page_url(referee))
        unfold(page)
        page.evaluate("locked = 'NotAllowedError'")
        tap(page, "Listen, in a room")
        expect(page.locator("#alarms")).to_contain_text("did not allow the microphone")
        tap(page, "Dismiss")
        expect(page.locator("#fault")).to_be_hidden()
        page.evaluate("locked = false")
        tap(page, "Listen, in a room")
        expect(page.locator("#stopped")).to_contain_text("only silence", timeout=60_000)
