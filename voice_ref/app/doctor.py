"""The doctor's checks. Each returns what it found, or raises UserError with the cure."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from tempfile import TemporaryFile

import numpy as np

from voice_ref.app.loopback import Listened, judge_echo, judge_level, listen
from voice_ref.app.recorded_match import recorded_match
from voice_ref.audio.devices.converter import Converter
from voice_ref.audio.devices.portaudio import Direction, sounddevice
from voice_ref.audio.devices.probe import probe
from voice_ref.audio.devices.sound_file import blocks_of
from voice_ref.audio.listening.listener import Listener
from voice_ref.audio.loading import (
    RecognizerChoice,
    RecognizerName,
    VoiceName,
    fit_grammar,
    load_voice,
)
from voice_ref.audio.recognition.recognizer import Recognizer
from voice_ref.audio.speech.voice import CURE
from voice_ref.errors import UserError
from voice_ref.language.wording import say
from voice_ref.native import load_library
from voice_ref.storage.folders import home, make_folder, matches
from voice_ref.storage.journal import saved_matches
from voice_ref.storage.lock import only_referee
from voice_ref.storage.models import manifest
from voice_ref.storage.settings import read_settings

LINES = 4  # of the demo, heard to time this machine
SLOWEST = 0.7  # processor seconds for a second of speech; the echo and the voice need the rest


@dataclass(frozen=True)
class Finding:
    mark: str  # ok, FAULT or skipped
    topic: str
    text: str


class Doctor:
    def __init__(
        self,
        microphone: str | None,
        speaker: str | None,
        voice: VoiceName,
        choice: RecognizerChoice,
    ) -> None:
        self._microphone, self._speaker = microphone, speaker
        self._voice, self._choice = voice, choice
        self._recognizer: Recognizer
        self._listened: Listened

    def run(self) -> Iterator[Finding]:
        devices = ("microphone", "speaker", "voice")
        checks: list[tuple[str, Callable[[], str], tuple[str, ...]]] = [
            ("portaudio", _portaudio, ()),
            ("recogniser", self._recognizer_library, ()),
            ("canceller", _canceller, ()),
            ("data", self._data, ()),
            ("model", self._model, ("recogniser",)),
            ("speed", self._speed, ("model",)),
            ("voice", lambda: try_voice(self._voice), ()),
            ("microphone", lambda: self._device("input", self._microphone), ("portaudio",)),
            ("speaker", lambda: self._device("output", self._speaker), ("portaudio",)),
            ("level", self._level, devices),
            ("echo", lambda: judge_echo(self._listened), ("level", "canceller")),
        ]
        passed: set[str] = set()
        for topic, check, needs in checks:
            if missing := [need for need in needs if need not in passed]:
                yield Finding("skipped", topic, f"The {missing[0]} check must pass first.")
                continue
            try:
                yield Finding("ok", topic, check())
                passed.add(topic)
            except UserError as error:
                yield Finding("FAULT", topic, str(error))

    def _recognizer_library(self) -> str:
        engine = self._choice.engine or RecognizerName.VOSK
        load_library(engine)
        return f"{engine} loads."

    def _data(self) -> str:
        read_settings()
        next(saved_matches(matches()), None)
        try:
            make_folder(home())
            with TemporaryFile(dir=home(), buffering=0) as file:
                file.write(b"test")
        except OSError as error:
            raise UserError(
                f"Nothing can be saved in {home()}: {error.strerror}. Make room or make it "
                "writable, or name another folder in VOICE_REF_HOME."
            ) from error
        return f"Matches are saved in {home()}."

    def _model(self) -> str:
        choice = self._choice
        fetched = manifest()["vosk"].is_there
        if not (fetched or choice.model or choice.engine not in (None, RecognizerName.VOSK)):
            raise UserError(
                "The speech model has not been fetched. Run `voice-ref models fetch` with a "
                "connection, or name the model's folder or zip with --model."
            )
        self._recognizer = choice.load(print)
        return f"The {self._recognizer.name} model loads."

    def _speed(self) -> str:
        engine, calls = recorded_match()
        listener = Listener(fit_grammar(self._recognizer, engine.expected())[0].decoder(), engine)
        now, heard, began = 0.0, [], time.process_time()
        with closing(Converter()) as converter:
            for call in calls[:LINES]:
                for block in blocks_of(call, now):
                    now = block.end
                    heard += listener.feed(converter.convert(block), now)
                heard += listener.flush(now)
        share = (time.process_time() - began) / now
        if not heard:
            raise UserError("The model heard nothing in a recording. Fetch or unpack it again.")
        if share > SLOWEST:
            raise UserError(
                f"Hearing takes {share:.0%} of a core, so rulings will come late. Check the power "
                "supply and the cooling, or use a faster machine, such as a Raspberry Pi 4 or 5."
            )
        return f"Hearing speech takes {share:.0%} of a core."

    def _device(self, direction: Direction, name: str | None) -> str:
        found = probe(direction, name)
        if not found.fault:
            return f"{found.name!r} opens."
        try:
            with only_referee():
                holder = ""
        except UserError as error:
            holder = f" {error}"
        raise UserError(found.fault + holder)

    def _level(self) -> str:
        self._listened = listen(self._microphone, self._speaker, self._voice)
        return judge_level(self._listened)


def _portaudio() -> str:
    return f"{sounddevice().get_portaudio_version()[1].partition(',')[0]} loads."


def _canceller() -> str:
    load_library("pyaec")
    return "The echo canceller loads."


def try_voice(name: VoiceName) -> str:
    """With two sentences of a length, since some engines fail only after their first."""
    warnings: list[str] = []
    with closing(load_voice(name, warnings.append)) as voice:
        if warnings:
            raise UserError(f"{warnings[0]} Mend that, or leave out --voice.")
        first, second = (
            np.count_nonzero(voice.render(say("doctor", key), 1.0)[0]) for key in ("one", "two")
        )
    if not first:
        raise UserError(f"The voice makes no sound. {CURE}")
    if second < first / 2:
        raise UserError(
            "The voice cuts its second sentence short. Install voice-ref again, to get a pyttsx3 "
            "that suits this system, or use --voice piper."
        )
    return f"The {name} voice works."
