"""Reading a TOML file as people save it: in any usual encoding, case and spacing."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import charset_normalizer
from rapidfuzz import fuzz, process

from voice_ref.errors import UserError

LARGEST = 1_000_000  # bytes
LONGEST_NAME = 60
ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
STRAIGHT = str.maketrans({"“": '"', "”": '"', "„": '"', "\u00a0": " "})
SINGLE = str.maketrans("‘’", "''")

TomlTable = dict[str, Any]
Parsed = TypeVar("Parsed")


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST + 1)
    except OSError as error:
        raise UserError(f"It cannot be read: {error.strerror}.") from error
    if len(data) > LARGEST:
        raise UserError(f"It is larger than {LARGEST:,} bytes. Is it the right file?")
    found = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=1.0).best()
    # Almost any bytes pass for UTF-16, but TOML in it always has zeros.
    if found is None or (found.encoding.startswith("utf_16") and b"\0" not in data):
        raise UserError("Its text is not in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return str(found).removeprefix("\ufeff")


def parse_toml(written: str, parse: Callable[[str], Parsed], example: str = "") -> Parsed:
    text = written.replace("\r\n", "\n").replace("\r", "\n")
    errors = []
    # Curly quotes are straightened only if need be, since a name may hold them.
    for attempt in (text, text.translate(STRAIGHT), text.translate(STRAIGHT).translate(SINGLE)):
        try:
            return parse(attempt)
        except (ValueError, RecursionError) as error:
            errors.append(error)
    twice = "twice" in str(errors[1]) or "overwrite" in str(errors[1])
    cure = "Use each name once." if twice else f"Names go in quotes, as in {example}."
    if re.search(r"= *(True|False|TRUE|FALSE|[Yy]es|[Nn]o)\b", text) and not twice:
        cure = "Write true or false, in small letters."
    raise UserError(f"It is not valid TOML: {errors[1]}. {cure}")


def likely(word: str, known: Iterable[str]) -> str:
    """The cure for an unknown name: the nearest known one, or else a few of them."""
    names = list(known)
    for scorer in (fuzz.ratio, fuzz.WRatio):  # a misspelling, or else a part of a name
        if near := process.extractOne(
            word, names, scorer=scorer, processor=str.casefold, score_cutoff=70
        ):
            return f'Did you mean "{near[0]}"?'
    return f"Choose from: {', '.join(names[:12])}{', ...' if names[12:] else '.'}"


def usual_key(written: str) -> str:
    return "_".join(written.casefold().replace("-", " ").split())


def table(value: object, where: str, keys: Iterable[str] | None = None) -> TomlTable:
    """A table. Given its `keys`, it comes back with them in their usual spelling."""
    if not isinstance(value, dict):
        raise UserError(f"{where} must be a table, under a heading in [square brackets].")
    if keys is None:
        return value
    known, found = list(keys), {}
    for written, item in value.items():
        key = usual_key(written)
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


def check_written_version(data: TomlTable, known: int) -> None:
    """Check a file that people write, where the version may be left out."""
    found = next((value for key, value in data.items() if key.casefold() == "version"), known)
    check_version(known if str(found).strip() == str(known) else found, known)


def check_version(found: object, known: int) -> None:
    if not isinstance(found, int) or isinstance(found, bool) or found < 1:
        raise UserError(f"Its version must be a whole number from 1, not {found!r:.40}.")
    if found > known:
        raise UserError(f"A newer voice-ref wrote it (format {found}). Upgrade to open it.")
