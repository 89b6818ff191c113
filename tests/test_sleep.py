"""The service's sleep, and the sound check."""

import pytest
from listening import FIXTURES, clip, in_a_room, pause
from table import together

from voice_ref.heard import Heard, Hearing
from voice_ref.hearing.ear import Ear
from voice_ref.hosting.sleep import LONG_QUIET, UNANSWERED, SleepingHost
from voice_ref.hosting.sound_check import SoundCheck
from voice_ref.referee.preferences import Settings
from voice_ref.running.opening import new_host
from voice_ref.running.recognizers import fit_grammar
from voice_ref.sound import RATE


def sleeper(*plays):
    table = together()
    for play in plays:
        table.play(play)
    table.referee.take_unsaved()
    host = new_host(SleepingHost)
    host.stored = table.referee.match if plays else None
    return host


def said(messages):
    return " ".join(message.text for message in messages)


def hear(conversation, text, at=0.0):
    return said(conversation.hear(Heard((Hearing(text),), at, at + 1)))


def listen(conversation, vosk, *pieces):
    ear = Ear(fit_grammar(vosk, conversation.expected())[0].decoder(), conversation.patience)
    sound = in_a_room(*pieces)
    return said(m for heard in ear.feed(sound, len(sound) / RATE) for m in conversation.hear(heard))


@pytest.mark.parametrize("name", ["play", "wake-up", "name-last"])
def test_a_call_wakes_it_and_opens_set_up(vosk, name):
    host = sleeper()
    answer = listen(host, vosk, clip("chat"), pause(0.6), clip(f"appliance/{name}.opus"))
    assert "Welcome" in answer
    assert not host.asleep


def test_talk_neither_wakes_it_nor_gets_a_reply(vosk):
    host = sleeper()
    near = [f"appliance/{name}.opus" for name in ("no-name", "football", "really")]
    talk = [*near, *(path.stem for path in sorted((FIXTURES / "clips").glob("*.opus")))]
    assert listen(host, vosk, *(part for name in talk for part in (clip(name), pause(1)))) == ""
    assert host.asleep
    assert (host.greet(0), host.tick(1e6), host.take_unsaved()) == ([], [], [])


def test_it_offers_an_unfinished_match_and_goes_on_with_it():
    host = sleeper("stun Bob")
    assert "Alice and Bob have an unfinished match" in hear(host, "referee let's play")
    assert (hear(host, "i stun you"), host.state) == ("", None)
    assert "Back to the match" in hear(host, "yes")
    assert host.state.stunned(host.state.player("Bob"))
    assert host.take_unsaved() == []


@pytest.mark.parametrize("answer", ["no", "new game"])
def test_the_offer_can_be_turned_down(answer):
    host = sleeper("stun Bob")
    hear(host, "referee let's play")
    assert "Welcome" in hear(host, answer)


def test_a_noise_that_might_have_been_an_answer_is_not_one():
    host = sleeper("stun Bob")
    hear(host, "referee let's play")
    assert host.hear(Heard((Hearing("[unk]"), Hearing("resume", 0.2)), 5, 6)) == []


def test_a_finished_match_is_not_offered():
    host = sleeper("stun Bob", "push Bob out", "no block")
    assert "Welcome" in hear(host, "referee let's play")


def test_an_unanswered_offer_lapses():
    host = sleeper("stun Bob")
    hear(host, "referee let's play")
    assert not host.tick(UNANSWERED)
    assert "I'll sleep" in said(host.tick(UNANSWERED + 2))
    assert (hear(host, "yes"), host.asleep) == ("", True)


def test_quit_puts_it_to_sleep_and_the_match_is_offered_again():
    host = sleeper("stun Bob")
    for line in ("let's play", "yes", "quit"):
        host.read(line, 0)
    assert "I'll sleep" in said(host.read("yes", 0))
    assert (host.asleep, host.finished, host.state) == (True, False, None)
    assert host.read("end turn", 0)[0].verdict == "ignored"
    assert "unfinished match" in hear(host, "referee let's play")
    assert "Back to the match" in hear(host, "go on")
    assert host.read("undo", 0)[0].verdict == "applied"


def test_talk_that_set_up_cannot_use_does_not_keep_it_awake():
    host = sleeper()
    hear(host, "referee let's play")
    for at in range(10, int(UNANSWERED), 60):
        hear(host, "and now the weather in your area", at)
    assert "I'll sleep" in said(host.tick(UNANSWERED + 2))


def test_answers_keep_set_up_awake():
    host = sleeper()
    hear(host, "referee let's play")
    hear(host, "standard", UNANSWERED - 10)
    host.tick(UNANSWERED + 2)
    assert not host.asleep


def test_the_call_is_answered_while_it_is_awake_too():
    host = sleeper("stun Bob")
    for line in ("let's play", "yes", "time out"):
        host.read(line, 0)
    assert "Alice's turn" in hear(host, "referee let's play", 10)
    for line in ("push Bob out", "no block"):
        host.read(line, 20)
    assert "new match" in hear(host, "referee let's play", 30)


def test_a_long_quiet_sends_it_to_sleep_and_decides_nothing_for_a_slow_player():
    host = sleeper("stun Bob")
    for words in ("referee let's play", "yes"):
        hear(host, words)
    hear(host, "push bob out", at=1000)
    waiting = host.state
    hear(host, "has anybody fed the cat", at=1500)
    host.tick(1000 + LONG_QUIET)
    assert not host.asleep
    assert "I'll sleep" in said(host.tick(1002 + LONG_QUIET))
    hear(host, "referee let's play", at=9000)
    assert "Bob: block or no block?" in hear(host, "yes", at=9005)
    assert host.state == waiting


def test_the_sound_check_tells_clear_rooms_from_faint_and_unheard_ones(vosk):
    check = SoundCheck(together().referee)
    check.greet(0)
    assert listen(check, vosk, clip("appliance/kitchen.opus")) == "The kitchen: loud and clear."
    assert listen(check, vosk, clip("chat")) == ""
    assert "The office: faint." in listen(check, vosk, clip("appliance/office.opus", level=-50))
    summary = listen(check, vosk, clip("appliance/done.opus"))
    assert "hear you from the kitchen. You're faint from the office. I heard nothing" in summary
    assert "the hallway" in summary
    assert check.finished


def test_a_seated_player_is_not_sent_anywhere(vosk):
    referee = together().referee
    referee.preferences.settings = Settings(seated=True)
    check = SoundCheck(referee)
    assert "From where you are" in said(check.greet(0))
    assert listen(check, vosk, clip("appliance/testing.opus")) == "Loud and clear."
    assert check.finished


def test_a_sound_check_that_hears_nothing_ends_by_itself():
    check = SoundCheck(together().referee)
    check.greet(0)
    assert not check.tick(60)
    assert "heard no test" in said(check.tick(100))
    assert check.finished
