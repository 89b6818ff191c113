"""Loading a library that has native code, which can fail on a machine where it installed well."""

import io
from contextlib import redirect_stdout
from importlib import import_module
from typing import Any

from voice_ref.errors import UserError

APT = "On Debian, Ubuntu and Raspberry Pi OS: sudo apt install"
# By a sign in the loader's message.
CURES = {
    "libatomic": f"{APT} libatomic1.",
    "GLIBC": "It needs glibc 2.34, as in Debian 12, Ubuntu 22.04 or Raspberry Pi OS Bookworm.",
    "PortAudio library not found": f"{APT} libportaudio2.",
    "Error initializing PortAudio": (
        "No sound server answers. Start one: systemctl --user start pipewire-pulse."
    ),
}
OTHERWISE = "Install voice-ref again, on a 64-bit system."


class LibraryError(UserError):
    """It may load at a later try, once the system has what it lacks."""


def load_library(name: str) -> Any:
    printed = io.StringIO()  # pyaec prints the cause, and then raises an unrelated error
    try:
        with redirect_stdout(printed):
            return import_module(name)
    except Exception as error:  # each library fails with a class of its own
        cause = printed.getvalue().strip() or str(error)
        cure = next((cure for sign, cure in CURES.items() if sign in cause), OTHERWISE)
        raise LibraryError(f"{name} does not load ({cause}). {cure}") from error
