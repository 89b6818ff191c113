"""Moonshine beside Vosk, on synthetic voices."""

import threading

import pytest
from listening import Hearer, clip, in_a_room, pause
from table import together

from voice_ref.audio.listeners import FILE, Listeners
from voice_ref.audio.listening.second_listener import MOST_LATE, SecondListener, TooSlowError
from voice_ref.audio.loading import RecognizerChoice
from voice_ref.audio.recognition.moonshine import without_offence, without_repeats
from voice_ref.storage.folders import models_folder


def test_a_play_is_found_inside_a_flourish(vosk, second):
    assert Hearer(together(), vosk, second).says("flourish") == "Alice pushed Bob into the hallway."


def test_a_question_in_free_words_is_answered_and_changes_nothing(vosk, second):
    table = together()
    before = table.state
    assert Hearer(table, vosk, second).says("can-i").startswith("Yes")
    assert table.state == before


def test_a_story_about_a_play_gets_no_answer(vosk, second):
    assert Hearer(together(), vosk, second).says("heckle") == ""


def test_a_plain_call_is_not_transcribed(vosk, second, monkeypatch):
    begun, begin = [], second.begin
    monkeypatch.setattr(second, "begin", lambda sound: begun.append(sound) or begin(sound))
    hearer = Hearer(together(), vosk, second)
    assert "pushed" in hearer.says("push")
    assert begun == []
    hearer.says("can-i")
    assert len(begun) == 1


class Stuck:
    """Stands in for a machine on which a transcript never comes in time."""

    def __init__(self):
        self.released = threading.Event()

    def transcribe(self, sound, is_wanted):
        self.released.wait()


@pytest.fixture
def stuck():
    model = Stuck()
    second = SecondListener(lambda: model)
    assert second.is_ready(wait=True)
    yield second
    model.released.set()
    second.close()


def test_a_late_transcript_holds_up_no_play_and_a_slow_machine_is_given_up_once(vosk, stuck):
    hearer = Hearer(together(), vosk, stuck)
    hearer.ear.is_live = True
    replies = hearer.hear(in_a_room(clip("can-i"), pause(1.2), clip("stun"), pause(4)))
    assert replies[-1].say == "Alice stunned Bob for this turn."
    assert stuck.take_trouble() is None
    for _ in range(MOST_LATE - 1):
        hearer.hear(in_a_room(clip("can-i"), pause(4)))
    assert isinstance(stuck.take_trouble(), TooSlowError)
    assert (stuck.take_trouble(), stuck.is_ready(wait=True)) == (None, False)


def test_with_a_damaged_model_the_referee_says_so_once_and_plays_on(model):
    encoder = next(models_folder().glob("*encoder*"))
    encoder.unlink()
    encoder.write_bytes(b"not a model")
    table, told = together(), []
    listeners = Listeners(RecognizerChoice(model=model), table.referee.engine, told.append)
    for name in ("heckle", "push", "heckle"):
        for heard in listeners.listener(FILE).feed(in_a_room(clip(name)), table.now + 10):
            table.referee.hear(heard)
        table.now += 10
    listeners.close()
    assert table["Bob"].room == "hallway"
    assert [notice.kind for notice in told] == ["warning", "notice"]
    assert "damaged" in told[0].text
    assert "keep your calls plain" in told[1].text


def test_a_misheard_obscenity_is_left_out_of_a_transcript():
    assert without_offence(" Who cleans the shit in Scunthorpe?") == "Who cleans the in Scunthorpe?"


def test_a_transcript_that_loops_is_cut_to_one_round():
    assert without_repeats("Who does the dishes? Who does the d") == "Who does the dishes?"
    assert without_repeats("Oh, Maya. Maya. Maya. Ma") == "Oh, Maya."
    assert without_repeats("the hall and the kitchen are") == "the hall and the kitchen are"
