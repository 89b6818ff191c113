"""Choosing and loading the recogniser and the voice."""

import threading
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from voice_ref.audio.recognition.grammar import Grammar
from voice_ref.audio.recognition.moonshine import FILES, Moonshine
from voice_ref.audio.recognition.moonshine_recognizer import MoonshineRecognizer
from voice_ref.audio.recognition.names import confusable
from voice_ref.audio.recognition.recognizer import Recognizer
from voice_ref.audio.speech.voice import SystemVoice, Voice
from voice_ref.data import data_folder
from voice_ref.errors import UserError
from voice_ref.language.expected import Expected
from voice_ref.language.phrases import load, spoken
from voice_ref.language.wording import say
from voice_ref.native import load_library
from voice_ref.onnx_models import model_call
from voice_ref.storage.folders import models_folder
from voice_ref.storage.models import fetch, fetched, manifest, own_model, workshop

MOST_WARNINGS = 3

_loading_voice, _loading_moonshine = threading.Lock(), threading.Lock()


class RecognizerName(StrEnum):
    VOSK = auto()
    MOONSHINE = auto()


@dataclass(frozen=True)
class RecognizerChoice:
    engine: RecognizerName | None = None
    model: Path | None = None

    def load(self, warn: Callable[[str], None]) -> Recognizer:
        if self.engine is RecognizerName.MOONSHINE:
            return MoonshineRecognizer(load_moonshine())
        try:
            load_library("vosk")
            folder = self.model.expanduser() if self.model else _vosk_model()
        except UserError as error:
            if self.engine is RecognizerName.VOSK:
                raise
            warn(str(error))
            return MoonshineRecognizer(load_moonshine())
        from voice_ref.audio.recognition.vosk_recognizer import VoskRecognizer

        return VoskRecognizer(own_model(folder))


def _vosk_model() -> Path:
    try:
        return fetched(manifest()["vosk"])
    except UserError as error:
        raise UserError(f"{error} Download it elsewhere, and name the zip with --model.") from error


def fetch_moonshine() -> list[Path]:
    """It may run in the background, so a download shows no progress."""
    downloads = [manifest()[name] for name in FILES]
    for download in downloads:
        if not download.is_there:
            fetch(download, lambda size: None)
    return [download.path for download in downloads]


def adapted_moonshine(encoder: Path, decoder: Path, tokens: Path) -> list[Path]:
    """The published files with our adapter, which is merged into them once."""
    adapter = data_folder("models") / "listener.npz"
    folder = encoder.with_name(f"moonshine-adapted-{zlib.crc32(adapter.read_bytes()):08x}")
    if not folder.is_dir():
        from voice_ref.audio.recognition.adapter import merge  # slow to import

        with workshop(folder) as work, np.load(adapter) as arrays:
            if not folder.is_dir():
                (work / "merged").mkdir()
                merge(encoder, decoder, arrays, work / "merged")
                (work / "merged").rename(folder)
    return [folder / "encoder.onnx", folder / "decoder.onnx", tokens]


def load_moonshine() -> Moonshine:
    """Both listeners may use it, and share one."""
    with _loading_moonshine:
        return _shared_moonshine(models_folder())


@cache
def _shared_moonshine(folder: Path) -> Moonshine:
    if not find_spec("onnxruntime"):
        raise UserError("onnxruntime is not installed, since it has no build for this machine.")
    paths = fetch_moonshine()
    try:
        return Moonshine(*adapted_moonshine(*paths))
    except UserError:
        raise
    except ImportError as error:
        raise UserError(f"onnxruntime does not load ({error}).") from error
    except Exception as error:  # onnxruntime's errors have no common base
        raise UserError(
            f"Moonshine's files in {folder} are damaged. Delete them to have them fetched again."
        ) from error


def fit_grammar(recognizer: Recognizer, expected: Expected) -> tuple[Grammar, list[str]]:
    """The grammar, and what the players should be told about their names."""
    names, spares = [spoken(name) for name in expected.names], load("things")["fighters"]
    grammar = Grammar(recognizer, expected.likeliest, expected.others, names, spares)
    notes = [
        say(
            "tell",
            "sound_alike" if name.alike else "no_sound_alike",
            name=name.word.title(),
            alike=name.heard_as,
        )
        for name in grammar.stand_ins
    ]
    written = {spoken(name): name for name in expected.distinct}
    pairs = confusable(reversed(written))[:MOST_WARNINGS]
    return grammar, notes + [
        say("tell", "confusable", first=written[b], second=written[a]) for a, b in pairs
    ]


class VoiceName(StrEnum):
    SYSTEM = auto()
    PIPER = auto()


def load_voice(name: VoiceName, warn: Callable[[str], None]) -> Voice:
    if name is VoiceName.PIPER:
        try:
            return load_natural_voice()
        except UserError as error:
            warn(f"{error} The system's voice speaks instead.")
    return SystemVoice()


def is_natural_voice_here() -> bool:
    return bool(find_spec("piper")) and manifest()["piper"].is_there


def load_natural_voice() -> Voice:
    """The speaker and the phones share one, since each would take a few hundred megabytes."""
    with _loading_voice:
        return _shared_voice()


@cache
def _shared_voice() -> Voice:
    return open_natural_voice()


def open_natural_voice() -> Voice:
    if not find_spec("piper"):
        raise UserError("Piper is not installed: it comes with the extra voice-ref[piper].")
    with model_call():
        load_library("piper")
    from voice_ref.audio.speech.piper_voice import PiperVoice

    return PiperVoice(fetched(manifest()["piper"]), fetched(manifest()["piper_config"]))
