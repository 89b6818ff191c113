"""Set-up through real Vosk, on synthetic voices."""

from dataclasses import replace

import numpy as np
import pytest
from commands import TYPED
from interviewing import ROOMS, TWO, WHOLE, Family, heard
from listening import FIXTURES, clip, in_a_room, pause

from benchmarks.running import Running
from voice_ref.audio.listeners import FILE, Listeners
from voice_ref.audio.loading import RecognizerChoice
from voice_ref.audio.speech.voice import SystemVoice
from voice_ref.language.expected import expected_in_match
from voice_ref.samples import FRAME, RATE, resample
from voice_ref.storage.houses import find_house
from voice_ref.storage.interviews import read_memory
from voice_ref.utterance import Transcript

INTERVIEW = sorted((FIXTURES / "set-up").glob("[0-9]*.opus"))


def ours(name):
    return clip(f"set-up/{name}.opus")


def speak(family, recognizer, *pieces):
    listeners, said = Listeners(RecognizerChoice(), family.engine, lambda notice: None), []
    listeners.recognizer = recognizer
    sound = in_a_room(*pieces, pause(1)).astype(np.float32)
    for at in range(0, len(sound) - FRAME, FRAME):
        family.now += FRAME / RATE
        for words in listeners.listener(FILE).feed(sound[at : at + FRAME], family.now):
            said.append(family.deliver(family.engine.hear(words)))
    return " ".join(said)


@pytest.mark.slow
def test_from_an_empty_data_folder_to_a_match_by_voice_alone(home):
    with Running(home, *TYPED) as referee:
        for path in INTERVIEW:
            assert [reply["verdict"] for reply in referee.type(f"@{path}")] == ["applied"], path
    assert referee.state["turn"] == "Maya"
    assert {name: one["room"] for name, one in referee.state["players"].items()} == {
        "Maya": "kitchen",
        "Tom": "kitchen",
    }
    exits = {room.name: room.exits for room in find_house("Our House").rooms}
    assert exits == {"kitchen": ("back door",), "hallway": ("front door",)}
    assert all(entrant.dealt for entrant in read_memory().last.entrants)


def test_names_are_heard_and_corrected(vosk):
    family = Family()
    speak(family, vosk, ours("names"))
    assert family.draft.names == ["Priya", "Omar", "Carlos"]
    speak(family, vosk, ours("mend"))
    assert family.draft.names == ["Emma", "Jack"]
    speak(family, vosk, ours("go-back"))
    assert family.ask == "players"


def test_a_name_is_spelled_aloud(vosk):
    family = Family()
    assert "spell" in speak(family, vosk, ours("spell-it"))
    speak(family, vosk, ours("nato"))
    assert family.draft.names == ["Ziva"]


def test_a_whole_sentence_is_heard(vosk):
    family = Family(*ROOMS)
    speak(family, vosk, ours("sentence"))
    assert family.house.room["kitchen"].objects == ("refrigerator", "table")
    assert family.house.adjacent["kitchen"] == ("hall",)


def test_a_room_is_left_out_by_voice(vosk):
    Family(*TWO, "use the flat", "the kitchen", "no", "I concede", "yes")
    family = Family()
    speak(family, vosk, ours("leave-out"))
    assert family.draft.left_out == ("bathroom",)


def test_talk_and_the_referees_own_words_change_nothing(vosk):
    voice = SystemVoice()
    for lines in ((), TWO, ROOMS):
        family = Family("start over", "yes", *lines)
        before, own = family.draft, resample(*voice.render(family.said, 1.0), RATE) * 0.3
        for sound in (clip("chat"), clip("past"), own):
            speak(family, vosk, sound)
            assert family.draft == before
    voice.close()


def test_no_word_of_set_up_is_listened_for_in_a_match():
    referee = Family(*WHOLE).engine.modes.match
    expected = expected_in_match(referee.match.game, referee.vocabulary)
    words = {word for phrase in (*expected.likeliest, *expected.others) for word in phrase.split()}
    assert "alice" in words
    assert words.isdisjoint({"foxtrot", "skylight"})


def test_set_up_listens_for_the_call_word_only_when_it_is_on():
    phrases = (Family(call_word=on).engine.expected().likeliest for on in (False, True))
    assert ["referee go back" in listed for listed in phrases] == [False, True]


@pytest.mark.parametrize(("fit", "verdict"), [(-0.05, "applied"), (-0.25, "asked")])
def test_a_door_that_one_listener_heard_unsurely_is_asked_about(fit, verdict):
    family = Family(*ROOMS)
    transcript = Transcript("You can get from the kitchen to the bedroom.", fit)
    words = replace(heard("[unk] the bedroom"), voiced=2.5, transcript=transcript)
    family.deliver(family.engine.hear(words))
    assert (family.verdict, "door" in family.said) == (verdict, True)
