"""Room for files that last a moment."""

import os
import shutil
import tempfile
from pathlib import Path

MEMORY = "/dev/shm"
PREFIX = f"voice-ref-{os.getpid()}-"
SHARED = ("PROGRAMDATA", "PUBLIC")  # variables that name folders for all of Windows' users

_places: set[str] = set()


def scratch_folder(*, ascii_path: bool = False) -> tempfile.TemporaryDirectory[str]:
    """In memory where that can be had: the disk may be full, read-only, or an SD card.

    On Windows the recognisers open only ASCII paths, and the usual one holds the user's name.
    """
    place = MEMORY if os.access(MEMORY, os.W_OK) else tempfile.gettempdir()
    if ascii_path:
        places = filter(None, (place, *map(os.environ.get, SHARED)))
        place = next((p for p in places if p.isascii() and os.access(p, os.W_OK)), place)
    _places.add(place)
    return tempfile.TemporaryDirectory(prefix=PREFIX, dir=place, ignore_cleanup_errors=True)


def remove_scratch_folders() -> None:
    """For a program that must end without unwinding."""
    for place in _places.copy():
        for folder in Path(place).glob(f"{PREFIX}*"):
            shutil.rmtree(folder, ignore_errors=True)
