"""Finding and opening a sound device."""

import atexit
import ctypes
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, Literal

from voice_ref.errors import UserError

BLOCK = 0.02  # seconds

# With less for the speaker, it runs dry whenever Python is busy, and the echo's delay jumps.
LATENCY = {"input": 0.04, "output": 0.08}

NUMBER = re.compile(r" ?\(hw:\d+,\d+\)")  # ALSA ends a name with it

Direction = Literal["input", "output"]
NAMES = {"input": "microphone", "output": "speaker"}
WITHOUT = {"input": "--text takes typed plays instead.", "output": "--mute shows captions instead."}


@cache
def sounddevice() -> Any:
    """The library, imported late: without PortAudio the import itself fails."""
    try:
        import sounddevice
    except OSError as error:
        raise UserError(
            "PortAudio is missing. On Debian, Ubuntu and Raspberry Pi OS: sudo apt install "
            "libportaudio2. --text --mute plays without it."
        ) from error
    if sys.platform == "linux":
        # ALSA prints each underrun, into the terminal or the log of an idle service. Its handler
        # is called from any thread, even as Python ends, so a harmless C function stands in.
        with suppress(OSError):
            ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(ctypes.CDLL(None).getpid)
    return sounddevice


def rescan() -> None:
    """Make a new list of devices. Every stream must be closed first."""
    library = sounddevice()
    if library._initialized:
        library._terminate()
    library._initialize()


def abandon() -> None:
    """Let the program end although PortAudio hangs."""
    atexit.unregister(sounddevice()._exit_handler)


def devices(direction: Direction) -> list[dict[str, Any]]:
    return [d for d in sounddevice().query_devices() if d[f"max_{direction}_channels"]]


def find(direction: Direction, name: str | None) -> dict[str, Any]:
    """The device with this in its name, or the default. Numbers change, so they are not used."""
    found, what = devices(direction), NAMES[direction]
    if not found:
        raise UserError(f"No {what} was found. Plug one in. {WITHOUT[direction]}")
    if name is None:
        default = sounddevice().default.device[direction]
        return next((device for device in found if device["index"] == default), found[0])
    named = _named(found, name) or _named(found, NUMBER.sub("", name) or name)
    if not named:
        listing = ", ".join(repr(device["name"]) for device in found)
        raise UserError(f"No {what} is called {name!r}. Choose from: {listing}.")
    return min(named, key=lambda device: device["name"].casefold() != name.casefold())


def _named(found: list[dict[str, Any]], name: str) -> list[dict[str, Any]]:
    return [device for device in found if name.casefold() in device["name"].casefold()]


def open_stream(direction: Direction, name: str | None, callback: Callable[..., None]) -> Any:
    """A stream, not yet started, at the device's own rate and with as few channels as it allows."""
    library, device = sounddevice(), find(direction, name)
    kind = library.InputStream if direction == "input" else library.OutputStream
    rate, most = int(device["default_samplerate"]), device[f"max_{direction}_channels"]
    # One channel of output would reach only the left speaker of some devices.
    counts = dict.fromkeys((1 if direction == "input" else min(2, most), min(2, most), most))
    failure = None
    for channels in counts:
        try:
            return kind(
                rate,
                int(rate * BLOCK),
                device["index"],
                channels,
                "float32",
                LATENCY[direction],
                callback=callback,
            )
        except library.PortAudioError as error:
            failure = error
    raise UserError(
        f"The {NAMES[direction]} {device['name']!r} does not open ({failure}). Close any program "
        f"that is using it, or choose another with --{NAMES[direction]}."
    )
