"""Choosing and loading the referee's voice."""

from collections.abc import Callable
from enum import StrEnum, auto

from voice_ref.errors import UserError
from voice_ref.running.recognizers import progress_bar
from voice_ref.speaking.voice import SystemVoice, Voice
from voice_ref.storage.folders import home
from voice_ref.storage.models import fetch_file, listed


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
    try:
        from voice_ref.speaking.piper_voice import PiperVoice
    except ImportError as error:
        raise UserError(
            "Piper is not installed: it comes with the extra voice-ref[piper]."
        ) from error
    store = home() / "models"
    for download in (listed("piper_config"), listed("piper")):
        if not (store / download.name).is_file():
            with progress_bar(download) as progress:
                fetch_file(download, store, progress)
    return PiperVoice(store / listed("piper").name)
