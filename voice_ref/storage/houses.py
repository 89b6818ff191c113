"""Finding and reading house files."""

import tomllib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path

from voice_ref.data import data_folder
from voice_ref.errors import UserError
from voice_ref.game.house import (
    FLOORS,
    MOST_IN_A_LIST,
    MOST_ROOMS,
    WIDEST,
    House,
    HouseRules,
    Room,
    is_on_the_plan,
)
from voice_ref.language.phrases import Words, file_stem, name_words
from voice_ref.language.vocabulary import object_named
from voice_ref.storage.folders import home
from voice_ref.storage.own_cards import read_own_cards
from voice_ref.storage.toml_files import (
    check_written_version,
    likely,
    names,
    parse_toml,
    read_text,
    table,
    tidy_name,
)

VERSION = 1
KEYS = ("version", "name", "complete", "weapons", "line", "rooms", "house_rules", "own_cards")


def known_houses() -> dict[str, Path]:
    """Samples, then saved houses, by name. A saved house hides a sample of its name."""
    return {path.stem.casefold(): path for path in (*sample_paths(), *saved_paths())}


def sample_paths() -> list[Path]:
    return sorted(data_folder("houses").glob("*.toml"))


def saved_paths() -> list[Path]:
    return sorted((home() / "houses").glob("*.toml"))


def find_house(name_or_file: str) -> House:
    known = known_houses()
    path = Path(name_or_file).expanduser()
    named = known.get("-".join(name_or_file.casefold().split()))
    if not (named or path.suffix or path.parts[1:]):
        named = known.get(file_stem(name_or_file))
    if named and not path.is_file():
        return read_house(named)
    if path.suffix or len(path.parts) > 1 or path.is_file():
        return read_house(path)
    raise UserError(
        f"There is no house or file called {name_or_file!r}. {likely(name_or_file, known)}"
    )


def read_house(path: Path) -> House:
    try:
        return replace(parse_house(read_text(path), path.stem), file=file_of(path))
    except UserError as error:
        raise UserError(f"{path}: {error}") from error


def file_of(path: Path) -> str:
    """A saved house is named from the data folder, so that the folder can be moved or copied."""
    folder = path.absolute().parent.resolve()
    if folder == data_folder("houses").resolve():
        return ""
    is_saved = folder == (home() / "houses").resolve()
    return f"houses/{path.name}" if is_saved else str(folder / path.name)


def file_of_namesake(house: House) -> str:
    """For a house that was stored with no file: the saved one that it was most likely read from."""
    for path in saved_paths():
        with suppress(UserError):
            saved = read_house(path)
            is_alike = saved.name == house.name and saved.room.keys() >= house.room.keys()
            if is_alike and path.stem.casefold() in (file_stem(house.name), house.name.casefold()):
                return saved.file
    return ""


def parse_house(text: str, stem: str) -> House:
    data = parse_toml(text, tomllib.loads, '[rooms."living room"]')
    check_written_version(data, VERSION)
    data = table(data, "The file", KEYS)
    tables = table(data.get("rooms", {}), "rooms")
    if not isinstance(complete := data.get("complete", True), bool):
        raise UserError("The key complete must be true or false, without quotes.")
    if not (2 if complete else 1) <= len(tables) <= MOST_ROOMS:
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
        read_own_cards(data.get("own_cards", {})),
        complete,
    )
    _check_whole(house)
    return house


def _room(name: str, value: object, known: dict[Words, str]) -> Room:
    where = f'Room "{name}"'
    at_the_top = ("weapons", "line", "complete")
    if stray := [key for key in table(value, where) if key.casefold() in at_the_top]:
        raise UserError(f'{where} holds "{stray[0]}". Move that line above the first [heading].')
    data = table(value, where, ("doors", "objects", "exits", "floor", "at", "also"))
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
    floor, at = _floor(data.get("floor", 0), where), _spot(data.get("at"), where)
    also = _few(
        names(data.get("also", []), f'the other names of "{name}"'), f'The names of "{name}"'
    )
    return Room(name, tuple(dict.fromkeys(doors)), objects, exits, floor, at, also)


def _floor(value: object, where: str) -> int:
    if type(value) is not int or value not in FLOORS:
        raise UserError(
            f"{where} has the floor {value!r:.40}. Give a whole number without quotes: 0 is the "
            f"ground floor, 1 is upstairs and -1 a cellar, from {FLOORS[0]} to {FLOORS[-1]}."
        )
    return value


def _spot(value: object, where: str) -> tuple[int, int, int, int] | None:
    match value:
        case None:
            return None
        case [int(x), int(y), int(w), int(h)] if is_on_the_plan((x, y, w, h)):
            return x, y, w, h
    raise UserError(
        f"{where} has at = {value!r:.40}. Give x, y, width and height within {WIDEST} cells, as in "
        "at = [0, 1, 2, 1], or leave it out."
    )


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
    if house.complete and (apart := house.cut_off):
        joined = (room for room in house.room if room not in apart)
        hub = max(joined, key=lambda room: len(house.adjacent[room]))
        raise UserError(
            f'No way leads from "{hub}" to "{apart[0]}". Add a door, such as doors = ["{hub}"].'
        )
    if twice := [room for room in set(house.line) if house.line.count(room) > 1]:
        raise UserError(f'"{min(twice)}" is in the line twice. List each room once.')
