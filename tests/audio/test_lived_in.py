"""Calls among talk, music and clatter, and answers in high voices. All voices are synthetic."""

from dataclasses import replace
from itertools import count
from unittest.mock import Mock

import numpy as np
import pytest
import soxr
from listening import Hearer, clip, in_a_room, pause
from table import together

from simulation.rooms import at_level
from voice_ref.audio.listening.listener import FixedWait, Listener
from voice_ref.audio.listening.voice_detector import VoiceDetector
from voice_ref.samples import FRAME, RATE
from voice_ref.utterance import Hypothesis

TALK = ("appliance/football.opus", "appliance/office.opus", "chat", "appliance/really.opus")


def talk(level):
    return np.concatenate([clip(name, level) for name in TALK * 3])


def tune(level):
    time = np.arange(RATE // 4) / RATE
    pitches = np.random.default_rng(0).choice([196, 262, 330, 392, 523], 60)
    notes = (
        sum(np.sin(2 * np.pi * pitch * n * time) / n for n in (1, 2, 3, 4)) * np.exp(-6 * time)
        for pitch in pitches
    )
    return at_level(np.concatenate(list(notes)).astype(np.float32), level)


def over(background, call, at=4):
    sound = background.copy()
    sound[at * RATE : at * RATE + len(call)] += call
    return in_a_room(sound, hum=-65)


@pytest.mark.parametrize("background", [talk, tune])
def test_a_call_above_a_background_is_ruled_before_that_pauses(vosk, background):
    table, call = together(), clip("push")
    hearer = Hearer(table, vosk)
    hearer.hear(over(background(-40), call))
    assert table["Bob"].room == "hallway"
    assert hearer.times[0] < 1 + 4 + len(call) / RATE + 1.5


@pytest.mark.parametrize("background", [talk, tune])
def test_a_background_alone_changes_nothing(vosk, background):
    table = together()
    before = table.state
    Hearer(table, vosk).hear(in_a_room(background(-30)))
    assert table.state == before


@pytest.mark.parametrize(("louder", "is_new_voice"), [(2, False), (12, True)])
def test_only_a_much_louder_voice_cuts_off_the_words_before_it(louder, is_new_voice, monkeypatch):
    """The detector is made to err as it does now and then, at a stressed word."""
    words = clip("negation", -34)
    sound = in_a_room(words, words * 10 ** (louder / 20))
    step, frames = VoiceDetector.step, count(-(RATE + len(words)), FRAME)

    def erring(detector, power):
        detection = step(detector, power)
        return replace(detection, foreground=detection.voice * (next(frames) > 0))

    monkeypatch.setattr(VoiceDetector, "step", erring)
    listener = Listener(Mock(finish=lambda: [Hypothesis("words")]), FixedWait(0.8))
    last = listener.feed(sound, len(sound) / RATE)[-1]
    assert (last.is_above_talk, last.start > 2) == (is_new_voice, is_new_voice)


def test_a_yes_concedes_only_if_the_second_listener_hears_it_too():
    table = together()
    table.asks("I concede")
    assert table.referee.is_doubtful(table.heard("yes"))
    table.hear("yes", transcript="Chess.")
    assert not table.state.winner
    table.hear("yes", transcript="Yes.")
    assert table.state.winner


@pytest.mark.parametrize("higher", [1.0, 1.2, 1.35, 1.5])
def test_a_high_no_never_concedes(vosk, higher):
    table = together()
    table.asks("I concede")
    no = soxr.resample(clip("no"), RATE * higher, RATE)
    assert Hearer(table, vosk).hear(in_a_room(no, pause(1)))
    assert not table.state.winner


def test_an_answer_that_is_not_made_out_gets_the_question_once_more():
    table = together()
    table.asks("I concede")

    def reply_to(*answers):
        heard = replace(table.heard("[unk]", after=1, snr=12), answers=answers)
        table.now = heard.end
        return " ".join(reply.say for reply in table.referee.hear(heard))

    assert not reply_to(Hypothesis("[unk]"))  # a clatter is no answer
    muddle = Hypothesis("yes"), Hypothesis("no"), Hypothesis("[unk]")
    assert "Alice concedes?" in reply_to(*muddle)
    assert not reply_to(*muddle) and not table.state.winner


def test_half_of_a_talked_over_play_is_asked_about():
    table = together()
    before = table.state
    (reply, *_) = table.referee.hear(replace(table.heard("stun bob"), is_talked_over=True))
    assert (reply.verdict, table.state) == ("asked", before)


@pytest.mark.parametrize(
    "call", ["end turn", "attack and move, i push you into the hallway", "i stun you"]
)
def test_a_whole_play_over_the_referees_voice_is_applied(call):
    table = together()
    heard = replace(table.heard(call, snr=32), is_talked_over=True, answers=(Hypothesis("[unk]"),))
    assert table.referee.hear(heard)[0].verdict == "applied"


def test_a_room_that_is_too_loud_is_named_once_with_the_cure():
    table, told = together(), []
    for _ in range(8):
        heard = replace(table.heard("stun bob", after=12), is_talked_over=True, is_above_talk=True)
        table.now = heard.end
        told += [one.text for one in table.referee.hear(heard) if "phone" in one.text]
    assert len(told) == 1


def test_the_call_word_counts_anywhere_in_the_sound():
    table = together()
    table.answers("call word on")
    table.hear("the weather today, referee, i stun you", transcript="Today. Referee, I stun you.")
    assert table.state.stunned(table["Bob"])
