"""House files."""

import re
from collections.abc import Iterable
from dataclasses import asdict, fields
from itertools import count
from pathlib import Path

import tomli_w

from voice_ref.data import data_folder
from voice_ref.errors import UserError
from voice_ref.game.house import House, HouseRules, Room
from voice_ref.language.phrases import Words, name_words, plain
from voice_ref.language.vocabulary import object_named
from voice_ref.storage.folders import home, replace_file
from voice_ref.storage.toml_files import (
    Table,
    check_written_version,
    likely,
    names,
    read_toml,
    table,
    tidy_name,
)

VERSION = 1
MOST_ROOMS = 200
MOST_IN_A_LIST = 30
LONGEST_STEM = 40
DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # no file on Windows can be called so
KEYS = ("version", "name", "weapons", "line", "rooms", "house_rules")


def known_houses() -> dict[str, Path]:
    """Samples, then saved houses, by name. A saved house hides a sample of its name."""
    return {path.stem.casefold(): path for path in (*sample_paths(), *saved_paths())}


def sample_paths() -> list[Path]:
    return sorted(data_folder("houses").glob("*.toml"))


def saved_paths() -> list[Path]:
    return sorted((home() / "houses").glob("*.toml"))


def save_house(house: House, replaces: House | None = None) -> Path:
    """Write over the saved file that holds just `replaces`, and never over any other."""
    old = next((path for path in saved_paths() if replaces and _holds(path, replaces)), None)
    renamed = not (old and replaces and replaces.name == house.name)
    path = old if old and not renamed else _free_path(house.name)
    replace_file(path, _toml(house).encode())
    if old and renamed:
        old.unlink()
    return path


def _holds(path: Path, house: House) -> bool:
    try:
        return read_house(path) == house
    except UserError:
        return False


def _stem(name: str) -> str:
    """A file name that is safe on every system."""
    stem = "-".join(re.findall(r"[a-z0-9]+", plain(name).replace("'", "")))[:LONGEST_STEM]
    return f"{stem}-house".lstrip("-") if not stem or DEVICE.fullmatch(stem) else stem


def _free_path(name: str) -> Path:
    known, stem = known_houses(), _stem(name)
    stems = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return home() / "houses" / f"{next(one for one in stems if one not in known)}.toml"


def _toml(house: House) -> str:
    usual = asdict(HouseRules())
    rooms = {
        room.name: {key: items for key, items in asdict(room).items() if items and key != "name"}
        for room in house.rooms
    }
    rules = {rule: value for rule, value in asdict(house.rules).items() if value != usual[rule]}
    values = (VERSION, house.name, house.weapons, house.line, rooms, rules)
    return tomli_w.dumps({key: value for key, value in zip(KEYS, values, strict=True) if value})


def find_house(name_or_file: str) -> House:
    known = known_houses()
    path = Path(name_or_file).expanduser()
    named = known.get("-".join(name_or_file.casefold().split()))
    if not (named or path.suffix or path.parts[1:]):
        named = known.get(_stem(name_or_file))
    if named and not path.is_file():
        return read_house(named)
    if path.suffix or len(path.parts) > 1 or path.is_file():
        return read_house(path)
    raise UserError(
        f"There is no house or file called {name_or_file!r}. {likely(name_or_file, known)}"
    )


def read_house(path: Path) -> House:
    try:
        return _house(read_toml(path), path.stem)
    except UserError as error:
        raise UserError(f"{path}: {error}") from error


def _house(data: Table, stem: str) -> House:
    check_written_version(data, VERSION)
    data = table(data, "The file", KEYS)
    tables = table(data.get("rooms", {}), "rooms")
    if not 2 <= len(tables) <= MOST_ROOMS:
        raise UserError(
            f"A house has 2 to {MOST_ROOMS} rooms, and this has {len(tables)}. "
            "Each begins with a heading such as [rooms.kitchen]."
        )
    known: dict[Words, str] = {}
    for written in tables:
        name = tidy_name(written, "A room's name")
        if name_words(name) in known:
            raise UserError(f'Two rooms are called "{name}". Give one of them another name.')
        known[name_words(name)] = name
    rooms = tuple(
        _room(name, value, known)
        for name, value in zip(known.values(), tables.values(), strict=True)
    )
    house = House(
        tidy_name(data["name"], "The house's name") if "name" in data else stem,
        rooms,
        _objects(data.get("weapons", []), "weapons"),
        _rooms(names(data.get("line", []), "line"), "line", known),
        _house_rules(data.get("house_rules", {})),
    )
    _check_whole(house)
    return house


def _room(name: str, value: object, known: dict[Words, str]) -> Room:
    where = f'Room "{name}"'
    if stray := [key for key in table(value, where) if key.casefold() in ("weapons", "line")]:
        raise UserError(f'{where} holds "{stray[0]}". Move that line above the first [heading].')
    data = table(value, where, ("doors", "objects", "exits"))
    doors = _rooms(
        names(data.get("doors", []), f'the doors of "{name}"'), f'the doors of "{name}"', known
    )
    if name in doors:
        raise UserError(f"{where} has a door to itself. List only the rooms next to it.")
    exits = _few(names(data.get("exits", []), f'the exits of "{name}"'), f'The exits of "{name}"')
    said = [name_words(way) for way in exits]
    for way, words in zip(exits, said, strict=True):
        if words in known or said.count(words) > 1:
            raise UserError(f'{where} has an Exit "{way}", a name that is used twice. Rename it.')
    objects = _objects(data.get("objects", []), f'the objects of "{name}"')
    return Room(name, tuple(dict.fromkeys(doors)), objects, exits)


def _rooms(written: Iterable[str], where: str, known: dict[Words, str]) -> tuple[str, ...]:
    for name in written:
        if name_words(name) not in known:
            raise UserError(f'"{name}", in {where}, is no room. {likely(name, known.values())}')
    return tuple(known[name_words(name)] for name in written)


def _objects(value: object, where: str) -> tuple[str, ...]:
    return tuple(object_named(name.lower()) for name in _few(names(value, where), where))


def _few(items: tuple[str, ...], where: str) -> tuple[str, ...]:
    if len(items) > MOST_IN_A_LIST:
        raise UserError(f"{where} number over {MOST_IN_A_LIST}. Keep those that matter in play.")
    return items


def _house_rules(value: object) -> HouseRules:
    data = table(value, "house_rules", (rule.name for rule in fields(HouseRules)))
    for key, setting in data.items():
        if not isinstance(setting, bool):
            raise UserError(f"The house rule {key} must be true or false, without quotes.")
    return HouseRules(**data)


def _check_whole(house: House) -> None:
    hub = max(house.room, key=lambda room: len(house.adjacent[room]))
    reached = house.routes_from(hub)
    if apart := [room for room in house.room if room not in reached]:
        raise UserError(
            f'No way leads from "{hub}" to "{apart[0]}". Add a door, such as doors = ["{hub}"].'
        )
    if twice := [room for room in set(house.line) if house.line.count(room) > 1]:
        raise UserError(f'"{min(twice)}" is in the line twice. List each room once.')
