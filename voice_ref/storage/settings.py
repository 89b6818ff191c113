"""The settings file."""

import json
from pathlib import Path

import msgspec

from voice_ref.errors import UserError
from voice_ref.referee.messages import Settings
from voice_ref.storage.folders import replace_file
from voice_ref.storage.toml_files import check_version

VERSION = 1


def read_settings(path: Path) -> Settings:
    try:
        record = json.loads(path.read_bytes())
        check_version(record["version"], VERSION)
        return msgspec.convert(record, Settings)
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except UserError as error:
        raise UserError(f"{path}: {error}") from error
    except (OSError, ValueError, LookupError, TypeError, msgspec.MsgspecError) as error:
        raise UserError(
            f"{path} cannot be read ({error}). Delete it to get the usual settings."
        ) from error


def write_settings(path: Path, settings: Settings) -> None:
    record = {"version": VERSION, **msgspec.to_builtins(settings)}
    replace_file(path, json.dumps(record, indent=2).encode() + b"\n")
