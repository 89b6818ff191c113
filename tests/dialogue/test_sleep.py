"""The service's sleep, and the sound check."""

import pytest
from interviewing import heard
from listening import FIXTURES, clip, in_a_room, pause
from table import together

from simulation.driver import Driver
from voice_ref.app.startup import new_engine
from voice_ref.audio.listening.listener import Listener
from voice_ref.audio.loading import fit_grammar
from voice_ref.dialogue.engine import LONG_QUIET, UNANSWERED
from voice_ref.dialogue.interview.draft import Progress
from voice_ref.dialogue.preferences import Settings
from voice_ref.samples import RATE
from voice_ref.utterance import Hypothesis, Utterance


def sleeper(*plays):
    table = together()
    for play in plays:
        table.play(play)
    table.referee.take_unsaved()
    engine = Driver(new_engine(sleeps=True))
    if plays:
        engine.modes.keep(table.referee.match)
    engine.modes.sleep(announces=False)
    return engine


def sound_check(referee):
    referee.read("sound check", 0)
    return referee


def said(messages):
    return " ".join(message.text for message in messages)


def hear(conversation, text, at=0.0):
    return said(conversation.hear(heard(text, at=at)))


def listen(conversation, vosk, *pieces):
    ear = Listener(fit_grammar(vosk, conversation.expected())[0].decoder(), conversation)
    sound = in_a_room(*pieces)
    return said(m for heard in ear.feed(sound, len(sound) / RATE) for m in conversation.hear(heard))


@pytest.mark.parametrize("name", ["play", "wake-up", "name-last"])
def test_a_call_wakes_it_and_opens_set_up(vosk, name):
    engine = sleeper()
    answer = listen(engine, vosk, clip("chat"), pause(0.6), clip(f"appliance/{name}.opus"))
    assert "Who's playing?" in answer
    assert not engine.modes.asleep


def test_talk_neither_wakes_it_nor_gets_a_reply(vosk):
    engine = sleeper()
    near = [f"appliance/{name}.opus" for name in ("no-name", "football", "really")]
    talk = [*near, *(path.stem for path in sorted((FIXTURES / "clips").glob("*.opus")))]
    assert listen(engine, vosk, *(part for name in talk for part in (clip(name), pause(1)))) == ""
    assert engine.modes.asleep
    assert (engine.greet(0), engine.tick(1e6), engine.take_unsaved()) == ([], [], [])


def test_it_offers_an_unfinished_match_and_goes_on_with_it():
    engine = sleeper("stun Bob")
    assert "Alice and Bob have an unfinished match" in hear(engine, "referee let's play")
    assert "Go on with it?" in hear(engine, "i stun you") and not engine.state
    assert "Back to the match" in hear(engine, "yes")
    assert engine.state.stunned(engine.state.player("Bob"))
    assert engine.take_unsaved() == [Progress()]  # no set-up is left half done


@pytest.mark.parametrize("answer", ["no", "new game"])
def test_the_offer_can_be_turned_down(answer):
    engine = sleeper("stun Bob")
    hear(engine, "referee let's play")
    assert "Who's playing?" in hear(engine, answer)


def test_a_noise_that_might_have_been_an_answer_is_not_one():
    engine = sleeper("stun Bob")
    hear(engine, "referee let's play")
    engine.hear(Utterance((Hypothesis("[unk]"), Hypothesis("resume", 0.2)), 5, 6))
    assert not engine.playing


def test_a_finished_match_is_not_offered():
    engine = sleeper("stun Bob", "push Bob out", "no block")
    assert "Who's playing?" in hear(engine, "referee let's play")


def test_an_unanswered_offer_lapses():
    engine = sleeper("stun Bob")
    hear(engine, "referee let's play")
    engine.tick(UNANSWERED)
    assert not engine.modes.asleep
    assert "I'll sleep" in said(engine.tick(UNANSWERED + 2))
    assert (hear(engine, "yes"), engine.modes.asleep) == ("", True)


def test_quit_puts_it_to_sleep_and_the_match_is_offered_again():
    engine = sleeper("stun Bob")
    for line in ("let's play", "yes", "quit"):
        engine.read(line, 0)
    assert "I'll sleep" in said(engine.read("yes", 0))
    assert (engine.modes.asleep, engine.finished, engine.state) == (True, False, None)
    assert engine.read("end turn", 0)[0].verdict == "ignored"
    assert "unfinished match" in hear(engine, "referee let's play")
    assert "Back to the match" in hear(engine, "go on")
    assert engine.read("undo", 0)[0].verdict == "applied"


def test_talk_that_set_up_cannot_use_does_not_keep_it_awake():
    engine = sleeper()
    hear(engine, "referee let's play")
    for at in range(10, int(UNANSWERED), 60):
        hear(engine, "and now the weather in your area", at)
    assert "I'll sleep" in said(engine.tick(UNANSWERED + 2))


def test_answers_keep_set_up_awake():
    engine = sleeper()
    hear(engine, "referee let's play")
    hear(engine, "standard", UNANSWERED - 10)
    engine.tick(UNANSWERED + 2)
    assert not engine.modes.asleep


def test_the_call_is_answered_while_it_is_awake_too():
    engine = sleeper("stun Bob")
    for line in ("let's play", "yes", "time out"):
        engine.read(line, 0)
    assert "Alice's turn" in hear(engine, "referee let's play", 10)
    for line in ("push Bob out", "no block"):
        engine.read(line, 20)
    assert "new match" in hear(engine, "referee let's play", 30)


def test_a_long_quiet_sends_it_to_sleep_and_decides_nothing_for_a_slow_player():
    engine = sleeper("stun Bob")
    for words in ("referee let's play", "yes"):
        hear(engine, words)
    hear(engine, "push bob out", at=1000)
    waiting = engine.state
    hear(engine, "has anybody fed the cat", at=1500)
    engine.tick(1000 + LONG_QUIET)
    assert not engine.modes.asleep
    assert "I'll sleep" in said(engine.tick(1002 + LONG_QUIET))
    hear(engine, "referee let's play", at=9000)
    assert "Bob: block or no block?" in hear(engine, "yes", at=9005)
    assert engine.state == waiting


def test_the_sound_check_tells_clear_rooms_from_faint_and_unheard_ones(vosk):
    check = sound_check(together().referee)
    assert listen(check, vosk, clip("appliance/kitchen.opus")) == "The kitchen: loud and clear."
    assert listen(check, vosk, clip("chat")) == ""
    assert "The office: faint." in listen(check, vosk, clip("appliance/office.opus", level=-50))
    summary = listen(check, vosk, clip("appliance/done.opus"))
    assert "hear you from the kitchen. I heard nothing from the hallway" in summary
    assert "the office" in summary.split("A phone")[1]
    assert check.playing


def test_a_seated_player_is_not_sent_anywhere(vosk):
    referee = together().referee
    referee.preferences.settings = Settings(seated=True)
    check = sound_check(referee)
    assert "From where you are" in check.mode.conversation.last_said
    assert listen(check, vosk, clip("appliance/testing.opus")).startswith("Loud and clear.")
    assert listen(check, vosk, clip("stun")) == "That's 1."
    assert "1 of 3 calls" in listen(check, vosk, clip("appliance/done.opus"))
    assert check.playing


def test_a_sound_check_that_hears_nothing_ends_by_itself():
    check = sound_check(together().referee)
    assert not check.tick(60)
    assert "heard no test" in said(check.tick(100))
    assert check.playing
