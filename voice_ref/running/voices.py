"""Choosing and loading the referee's voice."""

from collections.abc import Callable
from enum import StrEnum, auto
from importlib.util import find_spec

from voice_ref.errors import UserError
from voice_ref.native import load_library
from voice_ref.running.fetching import fetched
from voice_ref.speaking.voice import SystemVoice, Voice
from voice_ref.storage.models import manifest


class VoiceName(StrEnum):
    SYSTEM = auto()
    PIPER = auto()


def load_voice(name: VoiceName, warn: Callable[[str], None]) -> Voice:
    if name is VoiceName.PIPER:
        try:
            return _piper()
        except UserError as error:
            warn(f"{error} The system's voice speaks instead.")
    return SystemVoice()


def _piper() -> Voice:
    if not find_spec("piper"):
        raise UserError("Piper is not installed: it comes with the extra voice-ref[piper].")
    load_library("piper")
    from voice_ref.speaking.piper_voice import PiperVoice

    fetched(manifest()["piper_config"])
    return PiperVoice(fetched(manifest()["piper"]))
