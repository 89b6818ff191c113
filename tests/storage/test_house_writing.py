"""A spoken edit changes no more of a house file than it must."""

import random
from dataclasses import replace

import pytest

from voice_ref.game import building
from voice_ref.game.house_changes import with_room_renamed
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
    "renamed": lambda h: with_room_renamed(h, "den", "snug"),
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


@pytest.mark.parametrize("seed", range(30))
def test_comments_stay_beside_their_lines_through_any_run_of_edits(home, seed):
    chance = random.Random(seed)
    (path := home / "houses/ours.toml").parent.mkdir(parents=True)
    path.write_text(WRITTEN)
    saved = house = read_house(path)
    for number in range(12):
        name, new = chance.choice(list(house.room)), f"room {number}"
        extra = [room for room in house.rooms[3:] if len(house.adjacent[room.name]) == 1]
        house = chance.choice(
            [
                with_room_renamed(house, name, new),
                building.with_door(building.with_room(house, new), new, name),
                building.without_rooms(house, *(room.name for room in extra[:1])),
                building.changed(house, name, objects=(*house.room[name].objects, f"box {number}")),
                building.changed(house, name, floor=number % 2),
            ]
        )
        if chance.random() < 0.4 or number == 11:
            assert save_house(house, saved) == path
            assert read_house(path) == (saved := house)
    text, (kitchen, den, hall) = path.read_text().replace('"', ""), list(house.room)[:3]
    assert text.startswith("# Never the cellar\nname = Ours  # as on the gate\n")
    assert f"[rooms.{kitchen}]  # tiled\n" in text and "  fridge,  # heavy\n" in text
    assert f"# Where the dog sleeps\n[rooms.{den}]" in text
    assert f"# Mind the step\n[rooms.{hall}]" in text


def test_what_was_written_by_hand_meanwhile_stays(home):
    (path := home / "houses/ours.toml").parent.mkdir(parents=True)
    path.write_text(WRITTEN)
    opened = read_house(path)
    path.write_text(WRITTEN.replace('["broom"]', '["broom", "chair"]  # new'))
    assert save_house(EDITS["renamed"](opened), opened) == path
    assert list(read_house(path).room) == ["kitchen", "snug", "hall"]
    assert '["broom", "chair"]  # new' in path.read_text()


def test_a_file_that_no_longer_opens_is_left_alone(home):
    (path := home / "houses/ours.toml").parent.mkdir(parents=True)
    path.write_text(WRITTEN)
    opened = read_house(path)
    path.write_text("[rooms.")
    assert read_house(save_house(EDITS["weapon"](opened), opened)).weapons == ("mop",)
    assert path.read_text() == "[rooms."


def test_a_file_from_elsewhere_is_edited_where_it_is_and_through_its_link(tmp_path):
    (real := tmp_path / "real.toml").write_text(WRITTEN)
    (link := tmp_path / "mine.toml").symlink_to(real)
    save_house(EDITS["weapon"](opened := read_house(link)), opened)
    assert link.is_symlink() and read_house(real).weapons == ("mop",)
