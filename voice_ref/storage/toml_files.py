"""Reading a TOML file as people save it: in any encoding, case and spacing."""

import codecs
import re
import tomllib
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from rapidfuzz import fuzz, process

from voice_ref.errors import UserError

LARGEST = 1_000_000  # bytes
LONGEST_NAME = 60
STRAIGHT = str.maketrans({"“": '"', "”": '"', "„": '"', "\u00a0": " "})
SINGLE = str.maketrans("‘’", "''")

Table = dict[str, Any]


def read_toml(path: Path, example: str = '[rooms."living room"]') -> Table:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST + 1)
    except OSError as error:
        raise UserError(f"It cannot be read: {error.strerror}.") from error
    if len(data) > LARGEST:
        raise UserError(f"It is larger than {LARGEST:,} bytes. Is it the right file?")
    text = _decode(data).replace("\r\n", "\n").replace("\r", "\n")
    errors = []
    # Curly quotes are straightened only if need be, since a name may hold them.
    for attempt in (text, text.translate(STRAIGHT), text.translate(STRAIGHT).translate(SINGLE)):
        try:
            return tomllib.loads(attempt)
        except (ValueError, RecursionError) as error:
            errors.append(error)
    twice = "twice" in str(errors[1]) or "overwrite" in str(errors[1])
    cure = "Use each name once." if twice else f"Names go in quotes, as in {example}."
    if re.search(r"= *(True|False|TRUE|FALSE|[Yy]es|[Nn]o)\b", text) and not twice:
        cure = "Write true or false, in small letters."
    raise UserError(f"It is not valid TOML: {errors[1]}. {cure}")


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    if b"\0" in data[:2]:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def likely(word: str, known: Iterable[str]) -> str:
    """The cure for an unknown name: the nearest known one, or else a few of them."""
    names = list(known)
    for scorer in (fuzz.ratio, fuzz.WRatio):  # a misspelling, or else a part of a name
        if near := process.extractOne(
            word, names, scorer=scorer, processor=str.casefold, score_cutoff=70
        ):
            return f'Did you mean "{near[0]}"?'
    return f"Choose from: {', '.join(names[:12])}{', ...' if names[12:] else '.'}"


def table(value: object, where: str, keys: Iterable[str] | None = None) -> Table:
    """A table. Given its `keys`, it comes back with them in their usual spelling."""
    if not isinstance(value, dict):
        raise UserError(f"{where} must be a table, under a heading in [square brackets].")
    if keys is None:
        return value
    known, found = list(keys), {}
    for written, item in value.items():
        key = "_".join(written.casefold().replace("-", " ").split())
        if key not in known:
            raise UserError(f"{where} has an unknown key, {written!r}. {likely(key, known)}")
        if key in found:
            raise UserError(f'{where} has "{key}" twice. Keep one.')
        found[key] = item
    return found


def tidy_name(value: object, where: str) -> str:
    if not isinstance(value, str):
        raise UserError(f"{where} must be a name in quotes, not {value!r:.40}.")
    name = " ".join(unicodedata.normalize("NFC", value).split())
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise UserError(f"{where}, {name!r:.70}, holds a control character. Take it out.")
    if not any(letter.isalnum() for letter in name):
        raise UserError(f"{where}, {name!r:.70}, has nothing in it that can be said. Use a word.")
    if len(name) > LONGEST_NAME:
        raise UserError(f"{where}, {name[:20]!r}..., is over {LONGEST_NAME} letters. Shorten it.")
    return name


def names(value: object, where: str) -> tuple[str, ...]:
    """A list of names. One string stands for a list too."""
    items = [part for part in value.split(",") if part.strip()] if isinstance(value, str) else value
    if not isinstance(items, list):
        raise UserError(f'{where} must be a list of names, such as ["lamp", "table"].')
    return tuple(tidy_name(item, f"A name in {where}") for item in items)


def check_written_version(data: Table, known: int) -> None:
    """Check a file that people write, where the version may be left out."""
    found = next((value for key, value in data.items() if key.casefold() == "version"), known)
    check_version(known if str(found).strip() == str(known) else found, known)


def check_version(found: object, known: int) -> None:
    if not isinstance(found, int) or isinstance(found, bool) or found < 1:
        raise UserError(f"Its version must be a whole number from 1, not {found!r:.40}.")
    if found > known:
        raise UserError(f"A newer voice-ref wrote it (format {found}). Upgrade to open it.")
