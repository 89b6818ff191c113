"""The settings file."""

import json

import msgspec

from voice_ref.errors import UserError
from voice_ref.referee.preferences import RANGES, Settings
from voice_ref.storage.folders import home, replace_file
from voice_ref.storage.toml_files import check_version

VERSION = 1
NAME = "settings.json"


def read_settings() -> Settings:
    path = home() / NAME
    try:
        record = json.loads(path.read_bytes())
        check_version(record["version"], VERSION)
        return _in_range(msgspec.convert(record, Settings))
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except UserError as error:
        raise UserError(f"{path}: {error}") from error
    except (OSError, ValueError, LookupError, TypeError, msgspec.MsgspecError) as error:
        raise UserError(
            f"{path} cannot be read ({error}). Delete it to get the usual settings."
        ) from error


def _in_range(settings: Settings) -> Settings:
    for holder in (settings, *settings.players.values()):
        for key, (least, most) in RANGES.items():
            if not least <= getattr(holder, key, least) <= most:
                raise ValueError(f"{key} must be from {least} to {most}")
    return settings


def write_settings(settings: Settings) -> None:
    record = {"version": VERSION, **msgspec.to_builtins(settings)}
    replace_file(home() / NAME, json.dumps(record, indent=2).encode() + b"\n")
