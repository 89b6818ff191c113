"""Saving a house. A file that is already there keeps its comments, layout and spellings."""

import re
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Comment, Table, Trivia, Whitespace

from voice_ref.dialogue.house.names import free_file
from voice_ref.errors import UserError
from voice_ref.game.house import House, Room
from voice_ref.game.house_changes import new_names, rebased
from voice_ref.language.phrases import name_words
from voice_ref.language.vocabulary import object_named
from voice_ref.storage.folders import home, replace_file
from voice_ref.storage.houses import (
    VERSION,
    known_houses,
    parse_house,
    read_house,
)
from voice_ref.storage.toml_files import names, parse_toml, read_text, usual_key

BLANK = House("", ())
COMMENT = re.compile(r"""^(?:"[^"\n]*"|'[^'\n]*'|[^"'#\n])*(#.*)""", re.MULTILINE)


def save_house(house: House, replaces: House | None = None) -> Path:
    """Make the change from `replaces` to its file, as that now is. No other file is written over.

    If the house names another file, it moves there.
    """
    old = home() / replaces.file if replaces and replaces.file else None
    path = home() / house.file if house.file else None
    try:
        stored = read_house(old) if old and old.exists() else None
        content = (
            _revised(old, rebased(replaces, house, stored), stored)
            if old and replaces and stored
            else None
        )
    except UserError:  # its owner has changed it since, and it must stay as they left it
        content = None
    if path is None or (path.exists() and (path != old or content is None)):
        path = _free_path(house.name)
    if old and content and path == old and content == read_text(old):
        return path
    replace_file(path.resolve(), (content or _new(house)).encode())
    if old and content and path != old:
        old.unlink()
    return path


def _free_path(name: str) -> Path:
    return home() / free_file(name, known_houses())


def _new(house: House) -> str:
    return _edited(f"version = {VERSION}\n", BLANK, house)


def _revised(path: Path, new: House, old: House) -> str:
    """Raises UserError if the result is no house."""
    text = read_text(path)
    try:
        edited = _edited(text, old, new)
        is_right = parse_house(edited, path.stem) == new
    except (UserError, TOMLKitError, ValueError, LookupError, TypeError, AttributeError):
        is_right = False
    if not is_right:  # a layout that tomlkit cannot edit, such as one room in several places
        edited = "".join(f"{line.strip()}\n" for line in COMMENT.findall(text)) + _new(new)
        parse_house(edited, path.stem)
    return edited.replace("\n", "\r\n") if "\r\n" in text else edited


def _edited(text: str, old: House, new: House) -> str:
    for was, now in _renamed(old, new).items():
        text = _with_heading(text, was, now)
    document = parse_toml(text, tomlkit.parse)
    if new.name != old.name:
        document[_key(document, "name")] = new.name
    if new.complete != old.complete:
        document[_key(document, "complete")] = new.complete
    _set_list(document, "weapons", old.weapons, new.weapons, _object)
    _set_list(document, "line", old.line, new.line, name_words)
    _set_rooms(document.setdefault(_key(document, "rooms"), tomlkit.table(True)), old, new)
    for rule, value in asdict(new.rules).items():
        if value != getattr(old.rules, rule):
            rules = document.setdefault(_key(document, "house_rules"), tomlkit.table())
            _put(rules, _key(rules, rule), value)
    for card in (card for card in new.cards if card not in old.cards):
        cards = document.setdefault(_key(document, "own_cards"), tomlkit.table(True))
        plays = [play.replace("_", " ").title() for play in card.plays]
        cards[card.name] = {"objects": list(card.objects), "reach": card.reach, "plays": plays}
    return tomlkit.dumps(document)


def _renamed(old: House, new: House) -> dict[str, str]:
    return {was: now for was, now in new_names(old, new).items() if was != now}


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
                _put(tables[key], _key(tables[key], part), value)
        _set_list(tables[key], "doors", was.doors, room.doors, name_words)
        _set_list(tables[key], "objects", was.objects, room.objects, _object)
        _set_list(tables[key], "exits", was.exits, room.exits, name_words)
        _set_list(tables[key], "also", was.also, room.also, name_words)


def _remove_room(tables: Any, key: str) -> None:
    """Its comments stay: an undo may bring it back, and the last are about the next room."""
    room, keys = tables[key], list(tables)
    text = room.trivia.comment + "\n" + room.as_string() if isinstance(room, Table) else ""
    for comment in COMMENT.findall(text):
        neighbour = tables[keys[keys.index(key) - 1 if key != keys[0] else 1]]
        neighbour.add(Comment(Trivia(comment=comment.strip())))
    del tables[key]


def _set_list(
    table: Any, name: str, old: Sequence[str], new: Sequence[str], meant: Callable[[str], object]
) -> None:
    """`meant` gives the same for each way to write a name."""
    key = _key(table, name)
    if old == new:
        return
    if not isinstance(table.get(key), list):
        _put(table, key, list(names(table.get(key, []), name)))
    items, wanted = table[key], [meant(item) for item in new]
    for at in reversed(range(len(items))):
        is_renamed = len(old) == len(new) == len(items) and new[at] not in old
        if meant(items[at]) not in wanted and is_renamed:
            items[at] = new[at]  # in its place, with its comment
        elif meant(items[at]) not in wanted:
            del items[at]
    for at, item in enumerate(new):
        if at == len(items) or meant(items[at]) != wanted[at]:
            items.insert(at, item)
    del items[len(new) :]


def _put(table: Any, key: str, value: object) -> None:
    """A new line goes above the comments at a table's end, which are about the next heading."""
    body = table.value.body if isinstance(table, Table) and key not in table else []
    tail: list[Any] = []
    for kind in (Comment, Whitespace):
        while body and isinstance(body[-1][1], kind):
            tail.insert(0, body.pop())
    table[key] = value
    body.extend(tail)


def _key(table: Any, usual: str) -> str:
    return next((str(key) for key in table if usual_key(key) == usual), usual)


def _object(name: str) -> object:
    return name_words(object_named(name.lower()))
