"""Saving a house. A file that is already there keeps its comments, layout and spellings."""

import re
from collections.abc import Callable, Sequence
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AbstractTable, Comment, Table

from voice_ref.errors import UserError
from voice_ref.game.house import House, Room
from voice_ref.language.phrases import name_words
from voice_ref.language.vocabulary import object_named
from voice_ref.storage.folders import home, replace_file
from voice_ref.storage.houses import (
    VERSION,
    file_stem,
    known_houses,
    parse_house,
    read_house,
    saved_paths,
)
from voice_ref.storage.toml_files import names, parse_toml, read_text, usual_key

BLANK = House("", ())
COMMENT = re.compile(r"""^(?:"[^"\n]*"|'[^'\n]*'|[^"'#\n])*(#.*)""", re.MULTILINE)


def save_house(house: House, replaces: House | None = None) -> Path:
    """Write over the saved file that holds just `replaces`, and never over any other."""
    old = next((path for path in saved_paths() if replaces and _holds(path, replaces)), None)
    renamed = not (old and replaces and replaces.name == house.name)
    path = old if old and not renamed else _free_path(house.name)
    text = _revised(read_text(old), replaces, house, path.stem) if old and replaces else _new(house)
    replace_file(path, text.encode())
    if old and renamed:
        old.unlink()
    return path


def _holds(path: Path, house: House) -> bool:
    try:
        return read_house(path) == house
    except UserError:
        return False


def _free_path(name: str) -> Path:
    known, stem = known_houses(), file_stem(name)
    stems = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return home() / "houses" / f"{next(one for one in stems if one not in known)}.toml"


def _new(house: House) -> str:
    return _edited(f"version = {VERSION}\n", BLANK, house)


def _revised(text: str, old: House, new: House, stem: str) -> str:
    try:
        edited = _edited(text, old, new)
        is_right = parse_house(edited, stem) == new
    except (UserError, TOMLKitError, ValueError, LookupError, TypeError):
        is_right = False
    if not is_right:  # a layout that tomlkit cannot edit, such as one room in several places
        edited = "".join(f"{line.strip()}\n" for line in COMMENT.findall(text)) + _new(new)
    return edited.replace("\n", "\r\n") if "\r\n" in text else edited


def _edited(text: str, old: House, new: House) -> str:
    for was, now in _renamed(old, new).items():
        text = _with_heading(text, was, now)
    document = parse_toml(text, tomlkit.parse)
    if new.name != old.name:
        document[_key(document, "name")] = new.name
    _set_list(document, "weapons", old.weapons, new.weapons, _object)
    _set_list(document, "line", old.line, new.line, name_words)
    _set_rooms(document.setdefault(_key(document, "rooms"), tomlkit.table(True)), old, new)
    for rule, value in asdict(new.rules).items():
        if value != getattr(old.rules, rule):
            rules = document.setdefault(_key(document, "house_rules"), tomlkit.table())
            rules[_key(rules, rule)] = value
    for card in (card for card in new.cards if card not in old.cards):
        cards = document.setdefault(_key(document, "own_cards"), tomlkit.table(True))
        plays = [play.replace("_", " ").title() for play in card.plays]
        cards[card.name] = {"objects": list(card.objects), "reach": card.reach, "plays": plays}
    return tomlkit.dumps(document)


def _renamed(old: House, new: House) -> dict[str, str]:
    """Each room that has another name in the same place, with that name."""
    places = zip(old.room, new.room, strict=False) if len(old.room) == len(new.room) else ()
    return {was: now for was, now in places if was not in new.room and now not in old.room}


def _with_heading(text: str, was: str, now: str) -> str:
    """tomlkit cannot rename a table in its place, and the order of rooms breaks ties."""
    heading = rf"""^(\s*\[?\s*(?:rooms\s*\.\s*)?)(["']?){re.escape(was)}\2(?=\s*[\].=])"""
    return re.sub(heading, lambda m: m[1] + tomlkit.key(now).as_string(), text, flags=re.MULTILINE)


def _set_rooms(tables: Any, old: House, new: House) -> None:
    renamed = _renamed(old, new)
    before = {renamed.get(room.name, room.name): room for room in old.rooms}
    keys = dict(zip(before, tables, strict=True))
    for name in before.keys() - new.room.keys():
        _remove_room(tables, keys[name])
    for room in new.rooms:
        was, key = before.get(room.name, Room("")), keys.get(room.name, room.name)
        if room.name not in keys:
            tables[key] = tomlkit.table() if isinstance(tables, Table) else tomlkit.inline_table()
        for part, value in (("floor", room.floor), ("at", room.at)):
            if value is None:
                tables[key].pop(_key(tables[key], part), None)
            elif value != getattr(was, part):
                tables[key][_key(tables[key], part)] = value
        _set_list(tables[key], "doors", was.doors, room.doors, name_words)
        _set_list(tables[key], "objects", was.objects, room.objects, _object)
        _set_list(tables[key], "exits", was.exits, room.exits, name_words)


def _remove_room(tables: Any, key: str) -> None:
    """Its lines of comment stay, since those above the next heading are about the next room."""
    room, keys = tables[key], list(tables)
    body = room.value.body if isinstance(room, AbstractTable) else ()
    if comments := [item for _, item in body if isinstance(item, Comment)]:
        neighbour = tables[keys[keys.index(key) - 1 if key != keys[0] else 1]]
        for comment in comments:
            neighbour.add(comment)
    del tables[key]


def _set_list(
    table: Any, name: str, old: Sequence[str], new: Sequence[str], meant: Callable[[str], object]
) -> None:
    """`meant` gives the same for each way to write a name."""
    key = _key(table, name)
    if old == new:
        return
    if not isinstance(table.get(key), list):
        table[key] = list(names(table.get(key, []), name))
    items, wanted = table[key], [meant(item) for item in new]
    for at in reversed(range(len(items))):
        if meant(items[at]) not in wanted:
            del items[at]
    for at, item in enumerate(new):
        if at == len(items) or meant(items[at]) != wanted[at]:
            items.insert(at, item)
    del items[len(new) :]


def _key(table: Any, usual: str) -> str:
    return next((str(key) for key in table if usual_key(key) == usual), usual)


def _object(name: str) -> object:
    return name_words(object_named(name.lower()))
