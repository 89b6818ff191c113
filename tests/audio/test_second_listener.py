"""Moonshine beside Vosk, on synthetic voices."""

import threading
from unittest.mock import Mock

import pytest
from commands import SEATS, TYPED, run
from listening import FIXTURES, Hearer, clip, in_a_room, pause
from table import together

from voice_ref.audio.listeners import FILE, Listeners
from voice_ref.audio.listening.second_listener import MOST_LATE, REST, SecondListener, TooSlowError
from voice_ref.audio.loading import RecognizerChoice
from voice_ref.audio.recognition.favour import Favour
from voice_ref.audio.recognition.moonshine import without_offence, without_repeats
from voice_ref.errors import UserError
from voice_ref.storage.folders import models_folder
from voice_ref.storage.models import manifest
from voice_ref.utterance import LikelyNames, Transcript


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
    monkeypatch.setattr(second, "begin", lambda *job: begun.append(job) or begin(*job))
    hearer = Hearer(together(), vosk, second)
    assert "pushed" in hearer.says("push")
    assert begun == []
    hearer.says("can-i")
    assert len(begun) == 1


class Stuck:
    """Stands in for a machine on which a transcript never comes in time."""

    def __init__(self):
        self.released = threading.Event()

    def transcribe(self, sound, is_wanted, favour):
        self.released.wait()


@pytest.fixture
def stuck():
    model = Stuck()
    second = SecondListener(lambda: model)
    assert second.is_ready(wait=True)
    yield second
    model.released.set()
    second.close()


def test_a_late_transcript_holds_up_no_play_and_a_slow_machine_is_told_of_once(vosk, stuck):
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
    for adapted in models_folder().glob("moonshine-adapted-*"):
        adapted.unlink()  # a link, so that the damaged file is merged anew
    encoder = next(models_folder().glob("*encoder*"))
    encoder.unlink()
    encoder.write_bytes(bytes(manifest()["moonshine_encoder"].size))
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


def transcribed(second):
    (job := second.begin(pause(0.1))).result()
    return second.finish(job)


def test_it_listens_again_after_an_error_in_the_model():
    model = Mock(**{"transcribe.side_effect": [RuntimeError, Transcript("block")]})
    second = SecondListener(lambda: model)
    assert second.is_ready(wait=True)
    assert [transcribed(second), transcribed(second)] == [None, Transcript("block")]


def test_it_listens_again_after_a_slow_spell():
    model, clock = Stuck(), Mock(return_value=0.0)
    second = SecondListener(lambda: model, clock)
    assert second.is_ready(wait=True)
    for _ in range(MOST_LATE):
        assert second.finish(second.begin(pause(0.1))) is None
    assert not second.is_ready(wait=True)
    model.released.set()
    model.transcribe, clock.return_value = lambda *_: Transcript("block"), REST
    assert second.is_ready(wait=True) and transcribed(second) == Transcript("block")


def test_a_model_that_could_not_be_fetched_is_tried_again_after_a_rest():
    load, clock = Mock(side_effect=[UserError("no connection"), Mock()]), Mock(return_value=0.0)
    second = SecondListener(load, clock)
    assert not second.is_ready(wait=True) and str(second.take_trouble()) == "no connection"
    clock.return_value = REST
    assert second.is_ready(wait=True)


def test_it_can_be_the_only_listener(model):
    lines = [f"@{FIXTURES / 'clips' / name}.opus" for name in ("chat", "push")]
    done = run(*SEATS, *TYPED, "--recognizer", "moonshine", lines=lines)
    assert done.stdout.count("pushed Bob into the hallway") == 1


def test_the_homes_names_are_favoured_and_a_first_name_that_the_first_listener_heard():
    likely = LikelyNames(names=["Siobhán"], first_names=["rosie", "maisie"])
    favour = Favour(likely, "maisie is lazy")
    words = ("Siobhan", "Siobhan's", "Maisie", "Rosie", "lazy")
    favoured = [word for word in words if favour.of(f"It is {word}.", is_whole=True)]
    assert favoured == ["Siobhan", "Siobhan's", "Maisie"]


def test_the_start_of_a_name_is_favoured_only_while_it_may_become_that_name():
    favour = Favour(LikelyNames(names=["Siobhan"]))
    assert 0 < favour.of("Sio", is_whole=False) < favour.of("Siobhan", is_whole=False)
    assert favour.of("Sio", is_whole=True) == favour.of("Sio and", is_whole=False) == 0
