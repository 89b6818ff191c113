"""A spoken edit changes no more of a house file than it must."""

from dataclasses import replace

import pytest

from voice_ref.dialogue.interview import building
from voice_ref.storage.house_writing import save_house
from voice_ref.storage.houses import read_house

WRITTEN = """\
# Never the cellar
name = "Ours"  # as on the gate

[rooms.kitchen]  # tiled
Doors = ["hall", "den"]
objects = [
  "fridge",  # heavy
  "lamp",
]
exits = "back door, window"

# Where the dog sleeps
[rooms.den]

# Mind the step
[rooms.hall]
objects = ["broom"]
"""
INLINE = """\
# Never the cellar
name = "Ours"
[rooms]
kitchen = {doors = ["hall", "den"], objects = ["lamp"]} # tiled
den = {}
hall = {}
"""
DOTTED = """\
# Never the cellar
name = "Ours"
rooms.kitchen.doors = ["hall", "den"]
rooms.den.objects = ["tv"] # "big"
rooms.hall.objects = ["broom"]
rooms.kitchen.objects = ["lamp"]
"""
EDITS = {
    "object": lambda h: building.changed(
        h, "kitchen", objects=building.minus(h.rooms[0].objects, "lamp")
    ),
    "exit": lambda h: building.changed(h, "kitchen", exits=(*h.rooms[0].exits, "hatch")),
    "new room": lambda h: building.with_door(
        building.with_room(h, "Mia's room"), "Mia's room", "den"
    ),
    "no room": lambda h: building.without_rooms(h, "den"),
    "renamed": lambda h: building.renamed(h, "den", "snug"),
    "weapon": lambda h: replace(h, weapons=("mop",)),
    "rule": lambda h: replace(h, rules=replace(h.rules, objects_break=True)),
    "name": lambda h: replace(h, name="Castle"),
}


def edited(home, text, edit, encoding="utf-8"):
    (path := home / "houses/ours.toml").parent.mkdir(parents=True)
    path.write_bytes(text.encode(encoding))
    house = read_house(path)
    path = save_house(EDITS[edit](house), house)
    assert read_house(path) == EDITS[edit](house)
    return path.read_bytes().decode()


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("text", [WRITTEN, INLINE, DOTTED], ids=["tables", "inline", "dotted"])
def test_every_comment_about_what_stays_is_kept(home, text, edit):
    after = edited(home, text, edit)
    comments = [line.partition("#")[2] for line in text.splitlines()]
    assert [c for c in comments if c not in after and (c, edit) != (' "big"', "no room")] == []


@pytest.mark.parametrize("edit", EDITS)
def test_the_layout_and_the_spellings_are_kept(home, edit):
    after = edited(home, WRITTEN, edit)
    assert '  "fridge",  # heavy\n' in after
    assert "# Mind the step\n[rooms.hall]\n" in after


def test_one_line_goes_from_a_file_that_windows_saved(home):
    text = WRITTEN.replace("\n", "\r\n").replace("dog", "dög")
    assert edited(home, text, "object", "cp1252") == text.replace('  "lamp",\r\n', "")
