"""The settings file."""

from itertools import count

from voice_ref.dialogue.preferences import RANGES, Settings
from voice_ref.errors import UserError
from voice_ref.storage.folders import home, replace_file
from voice_ref.storage.json_files import DAMAGE, read_versioned, versioned

VERSION = 1
NAME = "settings.json"


class DamagedSettingsError(UserError):
    """Unlike a newer version's file, or one that is out of reach, this one is of no use."""


def read_settings() -> Settings:
    path = home() / NAME
    try:
        return _in_range(read_versioned(path, VERSION, Settings) or Settings())
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}.") from error
    except DAMAGE as error:
        raise DamagedSettingsError(
            f"{path} cannot be read ({error}). Delete it to get the usual settings."
        ) from error


def set_aside_if_damaged() -> bool:
    """Whether the file was damaged, and so was renamed. Nothing is overwritten."""
    try:
        read_settings()
    except DamagedSettingsError as damage:
        names = (home() / f"settings.damaged-{number}.json" for number in count(1))
        try:
            (home() / NAME).rename(next(name for name in names if not name.exists()))
        except OSError as error:
            raise damage from error
        return True
    return False


def _in_range(settings: Settings) -> Settings:
    for holder in (settings, *settings.players.values()):
        for key, (least, most) in RANGES.items():
            if not least <= getattr(holder, key, least) <= most:
                raise ValueError(f"{key} must be from {least} to {most}")
    return settings


def write_settings(settings: Settings) -> None:
    replace_file(home() / NAME, versioned(settings, VERSION))
