"""The real speech engines."""

import os
import signal

import numpy as np
from table import classic, together

from benchmarks.sound_server import wait_until
from voice_ref.audio import loading as voices
from voice_ref.audio.loading import VoiceName, load_voice
from voice_ref.audio.speech.chimes import TUNES, chime
from voice_ref.audio.speech.speech_queue import SpeechQueue
from voice_ref.audio.speech.voice import SystemVoice, speakable
from voice_ref.errors import UserError
from voice_ref.storage.folders import models_folder


class Tape:
    rate, busy = 48000, False

    def __init__(self):
        self.clips = []

    def play(self, samples, text):
        self.clips.append((text, samples))

    def stop(self):
        return []


def spoken(*texts, voice=None, **how):
    tape, faults = Tape(), []
    mouth = SpeechQueue(voice or SystemVoice(), tape, faults.append)
    for text in texts:
        mouth.say(text, **how)
    wait_until(lambda: not mouth.busy)
    mouth.close()
    assert not faults
    return tape.clips


def test_a_usual_ruling_takes_under_three_seconds_to_say():
    plays = [
        "move to the dining room",
        "stun",
        "power stun",
        "push Bob into the dining room",
        "power attack Bob into the living room",
        "push Bob into the hallway and follow",
        "end turn",
    ]
    rulings = [together().play(play) for play in plays] + [classic().play("attack", "block")]
    seconds = {text: len(samples) / Tape.rate for text, samples in spoken(*rulings)}
    assert {text: length for text, length in seconds.items() if not 0.3 < length < 3} == {}


def test_speech_comes_sentence_by_sentence_with_no_silence_first():
    clips = spoken("Bob is out! Alice wins!")
    assert [text for text, _ in clips] == ["Bob is out!", "Alice wins!"]
    assert all(np.abs(samples[:480]).max() > 0.003 for _, samples in clips)


def test_no_sentence_comes_out_empty():
    voice = SystemVoice()
    assert min(len(voice.render("Bob's turn.", 1.0)[0]) for _ in range(300)) > 5000
    voice.close()


def test_slower_and_louder():
    ((_, usual),) = spoken("It is Bob's turn now.")
    ((_, changed),) = spoken("It is Bob's turn now.", volume=2, speed=-2)
    assert len(changed) > 1.15 * len(usual)
    assert 1.5 * np.abs(usual).max() < np.abs(changed).max() <= 1


def test_a_hung_engine_is_replaced():
    voice = SystemVoice(patience=3)
    hung = voice.process
    os.kill(hung.pid, signal.SIGSTOP)
    assert spoken("Still here.", voice=voice)[0][1].any()
    assert hung.poll() is not None


def test_an_engine_that_breaks_in_any_way_is_reported_and_the_next_sentence_is_tried():
    class Brittle(SystemVoice):
        def render(self, text, speed):
            if "Zorblat" in text:
                raise RuntimeError("no phonemes")
            return super().render(text, speed)

    tape, faults = Tape(), []
    mouth = SpeechQueue(Brittle(), tape, faults.append)
    mouth.say("Zorblat is out. Alice wins!")
    wait_until(lambda: not mouth.busy)
    mouth.close()
    assert faults == ["no phonemes"]
    assert tape.clips[-1][1].any()


def test_a_name_gives_the_engine_no_commands():
    assert not set(speakable("[[rate 900]] <audio src='x'/>\x01")) & set("[]<>\x01")


def test_the_sounds_are_short_and_distinct():
    lengths = [len(chime(name, 16000)) for name in TUNES]
    assert len(set(lengths)) == 4
    assert max(lengths[:3]) < 0.2 * 16000


def test_piper_is_fetched_and_speaks():
    warnings = []
    voice = load_voice(VoiceName.PIPER, warnings.append)
    assert warnings == []
    assert 0.5 < len(spoken("Bob's turn.", voice=voice)[0][1]) / Tape.rate < 2
    assert len(list(models_folder().glob("en_US-*"))) == 2


def test_without_its_voice_file_piper_gives_way_to_the_system_voice(monkeypatch):
    def offline(*_):
        raise UserError("There is no connection.")

    monkeypatch.setattr(voices, "fetched", offline)
    monkeypatch.setattr(voices, "_shared_voice", voices.open_natural_voice)
    warnings = []
    assert spoken("Hello.", voice=load_voice(VoiceName.PIPER, warnings.append))[0][1].any()
    assert warnings == ["There is no connection. The system's voice speaks instead."]
