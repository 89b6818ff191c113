"""Where things are kept."""

import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs


def home() -> Path:
    chosen = os.environ.get("VOICE_REF_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("voice-ref", False)


def make_folder(folder: Path) -> None:
    """The data folder holds hands, names and the plan of a home, so only its owner may read it."""
    if folder.is_relative_to(home()):
        home().mkdir(mode=0o700, parents=True, exist_ok=True)
        with suppress(OSError):  # a disk that keeps no permissions, or is read-only
            if home().stat().st_mode & 0o077:
                home().chmod(0o700)
    folder.mkdir(parents=True, exist_ok=True)


def matches() -> Path:
    return home() / "matches"


def models_folder() -> Path:
    chosen = os.environ.get("VOICE_REF_MODELS")
    return Path(chosen).expanduser() if chosen else home() / "models"


def sync_folder(folder: Path) -> None:
    """Make a new or renamed file's name last through a power cut. Windows needs no such step."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def replace_file(path: Path, content: bytes) -> None:
    """Write the whole file or, on any failure, leave the old one."""
    make_folder(path.parent)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".new-") as folder:
        new = Path(folder) / path.name
        with new.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, new)
        new.replace(path)
    sync_folder(path.parent)
