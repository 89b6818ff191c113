"""Choosing and loading the recogniser and the voice."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, auto
from importlib.util import find_spec
from pathlib import Path

from voice_ref.audio.recognition.grammar import Grammar
from voice_ref.audio.recognition.moonshine import FILES, Moonshine
from voice_ref.audio.recognition.names import confusable
from voice_ref.audio.recognition.recognizer import Recognizer
from voice_ref.audio.speech.voice import SystemVoice, Voice
from voice_ref.errors import UserError
from voice_ref.language.expected import Expected
from voice_ref.language.phrases import load, spoken
from voice_ref.language.wording import say
from voice_ref.native import load_library
from voice_ref.storage.models import fetch, fetched, manifest, own_model

MOST_WARNINGS = 3


class RecognizerName(StrEnum):
    VOSK = auto()
    POCKETSPHINX = auto()


@dataclass(frozen=True)
class RecognizerChoice:
    engine: RecognizerName | None = None
    model: Path | None = None

    def load(self, warn: Callable[[str], None]) -> Recognizer:
        if self.engine is RecognizerName.POCKETSPHINX:
            return _sphinx()
        try:
            load_library("vosk")
            folder = self.model.expanduser() if self.model else _vosk_model()
        except UserError as error:
            if self.engine is RecognizerName.VOSK:
                raise
            warn(str(error))
            return _sphinx()
        from voice_ref.audio.recognition.vosk_recognizer import VoskRecognizer

        return VoskRecognizer(own_model(folder))


def _vosk_model() -> Path:
    try:
        return fetched(manifest()["vosk"])
    except UserError as error:
        raise UserError(f"{error} Download it elsewhere, and name the zip with --model.") from error


def _sphinx() -> Recognizer:
    try:
        from voice_ref.audio.recognition.sphinx_recognizer import SphinxRecognizer
    except ImportError as error:
        raise UserError(
            "PocketSphinx is not installed; it has no build for Python 3.14 or later. Name a Vosk "
            "model with --model, or type your plays with --text."
        ) from error
    return SphinxRecognizer()


def fetch_moonshine() -> list[Path]:
    """It may run in the background, so a download shows no progress."""
    downloads = [manifest()[name] for name in FILES]
    for download in downloads:
        if not download.path.exists():
            fetch(download, lambda size: None)
    return [download.path for download in downloads]


def load_moonshine() -> Moonshine:
    paths = fetch_moonshine()
    try:
        return Moonshine(*paths)
    except ImportError as error:
        raise UserError(f"onnxruntime does not load ({error}).") from error
    except Exception as error:  # onnxruntime's errors have no common base
        raise UserError(
            f"Moonshine's files in {paths[0].parent} are damaged. Delete them to have "
            "them fetched again."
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
    return bool(find_spec("piper")) and manifest()["piper"].path.exists()


def load_natural_voice() -> Voice:
    if not find_spec("piper"):
        raise UserError("Piper is not installed: it comes with the extra voice-ref[piper].")
    load_library("piper")
    from voice_ref.audio.speech.piper_voice import PiperVoice

    fetched(manifest()["piper_config"])
    return PiperVoice(fetched(manifest()["piper"]))
