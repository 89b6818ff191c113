"""The page in real Chromium."""

import numpy as np
import pytest
import soundfile
from browsing import Cable, by_keyboard, faults, press, room_of, seated, tap, type_line, unfold
from commands import SEATS
from listening import clip, in_a_room, pause
from playwright.sync_api import expect
from shapes import SHAPES, house_file

from benchmarks.pages import PHONE, TELEVISION, WEB, page_url
from benchmarks.running import Running
from voice_ref.samples import RATE

pytestmark = pytest.mark.xdist_group("browser")


def test_a_whole_match_by_buttons_and_its_replay(home, visit):
    with Running(home, *SEATS, *WEB) as referee:
        cable = Cable(page_url(referee))
        alice, bob = visit(page_url(referee)), visit(cable.url)
        screen = visit(page_url(referee), TELEVISION, reduced_motion="reduce")
        by_keyboard(alice, "Alice")  # Alice never touches the screen
        seated(bob, "Bob")
        by_keyboard(alice, "Push Bob")
        by_keyboard(alice, "into the hallway")
        expect(screen.locator("#log")).to_contain_text("force Bob into the hallway")
        tap(bob, "Block")
        expect(screen.locator("#log")).to_contain_text("Bob blocked")
        assert room_of(screen, 1) == "kitchen"
        by_keyboard(alice, "End turn")
        expect(bob.locator("#banner")).to_have_text("Your turn")
        assert bob.evaluate("buzzes") == [5, 1] and bob.evaluate("locks") > 0

        bob.reload()
        tap(bob, "Stun Alice")
        by_keyboard(alice, "No block")
        expect(screen.locator(".fighter.p0")).to_contain_text("Stunned")
        assert screen.evaluate("document.getAnimations().length") == 0
        assert not faults(screen)
        cable.pull()
        expect(bob.get_by_role("alert")).to_contain_text("No connection")
        by_keyboard(alice, "Undo")  # her own answer
        expect(screen.locator(".fighter.p0")).not_to_contain_text("Stunned")
        cable.plugged = True
        expect(bob.locator("#captions")).to_contain_text("Took back")
        by_keyboard(alice, "No block")
        expect(bob.locator(".fighter.p0")).to_contain_text("Stunned")
        tap(bob, "Push Alice", "through the back door")
        expect(screen.locator("#banner")).to_have_text("Alice: block or no block?")
        assert not faults(alice)
        by_keyboard(alice, "No block")
        expect(screen.locator("#banner")).to_have_text("Bob wins!")

        by_keyboard(screen, "Use this screen to play")
        by_keyboard(screen, "Replay the match")
        expect(screen.locator("#replay-say")).to_contain_text("Step 0 of 7")
        by_keyboard(screen, "Next")
        expect(
            screen.locator("#captions .latest", has_text="force Bob into the hallway").first
        ).to_be_visible()
        expect(screen.locator("#log li")).to_have_count(1)
        assert room_of(screen, 1) == "kitchen" and not faults(screen)


@pytest.mark.real_time
def test_a_whole_match_by_speech(home, visit, microphone, model):
    def say(name):
        sound = in_a_room(clip(name), pause(4))
        soundfile.write(microphone, sound[RATE // 2 :].astype(np.float32), RATE, "PCM_16")

    def again(name):
        say(name)
        tap(page, "Listen, carried", "Listen, carried")

    def logged(words):
        expect(page.locator("#log li").first).to_contain_text(words, timeout=60_000)

    with Running(home, *SEATS, *WEB) as referee:
        cable = Cable(page_url(referee))
        page = visit(cable.url)
        say("chat")
        tap(page, "Alice", "Board", "Listen, carried", "Play the voice")
        expect(page.locator("#ear")).to_have_text("Listening")
        again("push")
        logged("Alice pushed Bob into the hallway")
        assert page.evaluate("level.value") > -70
        again("block")
        logged("Bob blocked")
        assert page.evaluate("sentences") > 0

        say("stun")
        page.reload()  # it listens again by itself
        logged("Alice stunned Bob")
        tap(page, "Board")
        say("demo/10.opus")
        # As a locked screen does, it stops the microphone and keeps it from starting again.
        page.evaluate("locked = 'NotReadableError'; streams.at(-1).getTracks()[0].stop()")
        expect(page.locator("#alarms")).to_contain_text("The microphone has stopped")
        page.evaluate("locked = false")
        logged("Block or no block?")

        cable.pull()
        expect(page.locator("#alarms")).to_contain_text("not reaching the referee")
        again("no-block")
        cable.plugged = True
        logged("Alice wins!")
        expect(page.locator("#log li")).to_have_count(5)


def test_joining_by_the_spoken_code_and_setting_up_by_typing(home, visit):
    with Running(home, *SEATS, *WEB) as referee:
        page = visit(page_url(referee).partition("?")[0])
        assert not faults(page)
        code = referee.type("show the board")[0]["say"].partition("The code is")[2]
        page.get_by_label("Code").fill(code)
        page.keyboard.press("Enter")
        type_line(page, "new house")
        expect(page.locator("#editor-steps")).to_be_visible()
        expect(page.locator("#captions .latest").last).to_contain_text("?")
        assert not faults(page)
        page.get_by_label("Type to the referee").fill("cancel")
        page.keyboard.press("Enter")
        expect(page.locator("#captions")).to_contain_text("cancel")


def test_thirty_rooms_are_legible_and_names_stay_text(home, visit, tmp_path):
    names = ["<img src=x>", "Bob & <b>Co", "Carmen", "Dev"]
    players = [word for name in names for word in ("--player", f"{name}:library")]
    house = house_file(SHAPES["mansion"], tmp_path)
    with Running(home, "--house", house, *players, *WEB) as referee:
        referee.type("stun Dev")
        for device, smallest in ((TELEVISION, 16), (PHONE, 12)):
            page = visit(page_url(referee), device, reduced_motion="reduce")
            expect(page.locator(".room")).to_have_count(30)
            expect(page.locator(".name")).to_have_text(names)
            assert page.locator("img:not(#qr, #welcome-qr), .name b").count() == 0
            labels = page.locator(".label").evaluate_all(
                """(labels) => labels.map((label) => [parseFloat(label.style.fontSize),
                    label.scrollHeight - label.clientHeight,
                    label.scrollWidth - label.clientWidth])"""
            )
            assert all(size >= smallest and max(over) <= 1 for size, *over in labels)
            assert (
                page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"]
            )
            assert [room_of(page, index) for index in range(4)] == ["library"] * 4


SAFARI = """
navigator.audioSession = { type: "auto" };
const settings = MediaStreamTrack.prototype.getSettings;
MediaStreamTrack.prototype.getSettings = function () {
  const { autoGainControl, ...rest } = settings.call(this);
  return rest;
};
"""


@pytest.mark.parametrize("is_iphone", [False, True])
@pytest.mark.real_time
def test_only_a_phone_without_gain_control_is_compared_by_level(home, visit, microphone, is_iphone):
    soundfile.write(microphone, pause(2), RATE)
    with Running(home, *SEATS, *WEB) as referee:
        page = visit(page_url(referee))
        unfold(page)
        page.evaluate(f"() => {{ {SAFARI * is_iphone} }}")
        with page.expect_request("**/sound?*") as sent:
            press(page.locator("#carry"))
        assert ("carried=true" in sent.value.url) != is_iphone


@pytest.mark.real_time
def test_an_iphone_plays_the_voice_with_its_silent_switch_on(home, visit, microphone):
    soundfile.write(microphone, pause(2), RATE)
    with Running(home, *SEATS, *WEB) as referee:
        page, types = visit(page_url(referee)), []
        unfold(page)
        page.evaluate(f"() => {{ {SAFARI} }}")
        for button in ("#speak", "#carry", "#carry", "#speak"):
            press(page.locator(button))
            types.append(page.evaluate("navigator.audioSession.type"))
        assert types == ["playback", "play-and-record", "playback", "auto"]
