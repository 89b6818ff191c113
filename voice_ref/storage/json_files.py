"""What the JSON files share: a version, and dataclasses whose fields are the stored keys."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from voice_ref.errors import UserError
from voice_ref.game.cards import OwnCard
from voice_ref.storage.toml_files import check_version

Stored = TypeVar("Stored")
DAMAGE = (ValueError, LookupError, TypeError, RecursionError, msgspec.MsgspecError)


def convert(record: object, kind: type[Stored], own: Iterable[OwnCard] = ()) -> Stored:
    """`own` are the cards that it may name, besides the rulebooks'."""
    known = {card.name: card for card in own}
    return msgspec.convert(record, kind, dec_hook=lambda card, name: card(name, known.get(name)))


def read_versioned(
    path: Path, version: int, kind: type[Stored], upgraded: Callable[[Any], Any] = dict
) -> Stored | None:
    """None if there is no file. Raises OSError, one of DAMAGE, or UserError for a newer file."""
    try:
        record = json.loads(path.read_bytes())
        check_version(record["version"], version)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except UserError as error:
        raise UserError(f"{path}: {error}") from error
    return convert(upgraded(record), kind)


def versioned(value: object, version: int, indent: int | None = 2) -> bytes:
    record = {"version": version, **msgspec.to_builtins(value, enc_hook=str)}
    return json.dumps(record, indent=indent).encode() + b"\n"
