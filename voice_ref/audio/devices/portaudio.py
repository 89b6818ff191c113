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
from voice_ref.native import load_library

BLOCK = 0.02  # seconds

# With less for the speaker, it runs dry whenever Python is busy, and the echo's delay jumps.
LATENCY = {"input": 0.04, "output": 0.08}

BAD_FORMAT = {-9998, -9997, -9994}  # PortAudio's codes for channels, rate and sample format
NUMBER = re.compile(r" ?\(hw:\d+,\d+\)")  # ALSA ends a name with it

Direction = Literal["input", "output"]
NAMES = {"input": "microphone", "output": "speaker"}
WITHOUT = {"input": "--text takes typed plays instead.", "output": "--mute shows captions instead."}


@cache
def sounddevice() -> Any:
    """The library, imported late: without PortAudio the import itself fails."""
    library = load_library("sounddevice")
    if sys.platform == "linux":
        # ALSA prints each underrun, into the terminal or the log of an idle service. Its handler
        # is called from any thread, even as Python ends, so a harmless C function stands in.
        with suppress(OSError):
            ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(ctypes.CDLL(None).getpid)
    return library


def rescan() -> None:
    """Make a new list of devices. Every stream must be closed first."""
    library = sounddevice()
    try:
        if library._initialized:
            library._terminate()
        library._initialize()
    except library.PortAudioError as error:
        raise UserError(f"PortAudio does not start ({error}).") from error


def abandon() -> None:
    """Let the program end although PortAudio hangs."""
    atexit.unregister(sounddevice()._exit_handler)


def devices(direction: Direction) -> list[dict[str, Any]]:
    library = sounddevice()
    listed = library.query_devices() if library._initialized else ()
    return [device for device in listed if device[f"max_{direction}_channels"]]


def find(direction: Direction, name: str | None) -> dict[str, Any]:
    """The device with this in its name, or the default. Numbers change, so they are not used."""
    found, what = devices(direction), NAMES[direction]
    if not found:
        raise UserError(f"No {what} was found. Plug one in. {WITHOUT[direction]}")
    if name is None:
        return _unasked(found, sounddevice().default.device[direction])
    named = _named(found, name) or _named(found, NUMBER.sub("", name) or name)
    if not named:
        listing = ", ".join(repr(device["name"]) for device in found)
        raise UserError(f"No {what} is called {name!r}. Choose from: {listing}.")
    return min(named, key=lambda device: device["name"].casefold() != name.casefold())


def _named(found: list[dict[str, Any]], name: str) -> list[dict[str, Any]]:
    return [device for device in found if name.casefold() in device["name"].casefold()]


def _unasked(found: list[dict[str, Any]], default: int) -> dict[str, Any]:
    """A sound server's default has both directions. A bare Pi's is HDMI, where nobody listens."""
    usual = next((device for device in found if device["index"] == default), found[0])
    both = [d for d in found if d["max_input_channels"] and d["max_output_channels"]]
    return usual if usual in both else next(iter(_named(both, "usb")), usual)


def open_stream(direction: Direction, name: str | None, callback: Callable[..., None]) -> Any:
    """A stream, not yet started, in the first format that the device takes."""
    library, device, what = sounddevice(), find(direction, name), NAMES[direction]
    kind = library.InputStream if direction == "input" else library.OutputStream
    latency = max(LATENCY[direction], device[f"default_low_{direction}_latency"])
    failures = []
    for rate, channels in _formats(direction, device):
        try:
            size = int(rate * BLOCK)
            return kind(
                rate, size, device["index"], channels, "float32", latency, callback=callback
            )
        except library.PortAudioError as error:
            failures.append(error)
    if other := [error for error in failures if not BAD_FORMAT & set(error.args[1:2])]:
        raise UserError(
            f"The {what} {device['name']!r} does not open ({other[0]}). Close any program that is "
            f"using it, or choose another with --{what}."
        )
    raise UserError(
        f"The {what} {device['name']!r} takes none of the usual sample rates ({failures[0]}). Use "
        f"it through a sound server or an ALSA plug device, or choose another with --{what}."
    )


def _formats(direction: Direction, device: dict[str, Any]) -> list[tuple[int, int]]:
    """Rates and channel counts. ALSA gives one default rate, though the directions may differ."""
    default, most = int(device["default_samplerate"]), device[f"max_{direction}_channels"]
    if direction == "input":
        rates, counts = (default, 16000, 48000, 44100), (1, 2, most)
    else:
        # Some speakerphones play too fast at other rates, and some play mono only on the left.
        rates, counts = (48000, default, 44100, 16000), (2, 1, most)
    return list(dict.fromkeys((rate, min(count, most)) for rate in rates for count in counts))
