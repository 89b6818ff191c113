import codecs

import pytest
from commands import fails, run

from voice_ref.errors import UserError
from voice_ref.storage.houses import find_house, known_houses, read_house

TEXT = """name = "Café"
[rooms.kitchen]
doors = ["living room"]
objects = ["refrigerator", "garbage can"]
exits = ["back door"]
[rooms."living room"]
objects = ["tv"]
exits = ["front door"]
"""


def read(tmp_path, content):
    (path := tmp_path / "house.toml").write_bytes(
        content.encode() if isinstance(content, str) else content
    )
    return read_house(path)


@pytest.mark.parametrize(
    "content",
    [
        codecs.BOM_UTF8 + TEXT.encode(),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.encode("cp1252"),
        TEXT.replace("\n", "\r\n"),
        TEXT.replace('"back door"', "“back door”").replace('"tv"', "‘tv’"),
        TEXT.replace("rooms.", "Rooms.")
        .replace("doors", "DOORS")
        .replace('["living room"]', '["Living Room"]'),
        TEXT.replace('["living room"]', '[" living   room "]'),
        TEXT.replace('["living room"]', '"living room"').replace(
            '["refrigerator", "garbage can"]', '"fridge, bin"'
        ),
        TEXT.replace("tv", "Television").replace("garbage can", "trash can"),
    ],
    ids=[
        "bom",
        "utf-16",
        "utf-16-be",
        "cp1252",
        "crlf",
        "curly",
        "case",
        "spaces",
        "strings",
        "everyday",
    ],
)
def test_a_house_is_the_same_however_it_was_saved(tmp_path, content):
    house = read(tmp_path, content)
    assert house == read(tmp_path, TEXT)
    assert (house.name, house.adjacent["living room"]) == ("Café", ("kitchen",))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            TEXT.replace('["living room"]', '["livng room"]'),
            'doors of "kitchen".*Did you mean "living room"',
        ),
        (TEXT.replace("objects", "objcts"), 'Room "kitchen".*Did you mean "objects"'),
        (TEXT + "[house_rules]\nobjects_break = True", "true or false, in small"),
        (TEXT + 'weapons = ["mop"]', "above the first"),
        (TEXT + "[rooms.attic]", '"attic". Add a door'),
        (TEXT + "[rooms.Kitchen]", 'Two rooms are called "Kitchen"'),
        (TEXT + "[rooms.kitchen]", "line 9.*each name once|twice"),
        (TEXT + "[rooms.dining room]", "line 9|in quotes"),
        (TEXT + '[house_rules]\nobjects_break = "yes"', "true or false"),
        (TEXT + "[house_rules]\nobject_break = true", 'Did you mean "objects_break"'),
        (TEXT.replace('["tv"]', "[3]"), "a name in quotes"),
        (TEXT.replace("back door", "kitchen"), "used twice"),
        (TEXT.replace("back door", "\\u001b[31m"), "control character"),
        ('line = ["kitchen", "kitchen"]\n' + TEXT, "twice"),
        ("version = 2\nlifts = 1\n" + TEXT, "newer voice-ref"),
        ("", "2 to 200 rooms"),
        ("#" * 1_000_001, "larger than"),
    ],
    ids=range(17),
)
def test_a_fault_is_named_with_its_place_and_cure(tmp_path, content, message):
    with pytest.raises(UserError, match=message):
        read(tmp_path, content)


@pytest.mark.parametrize("name", ["flat", "two-storey", "line"])
def test_the_samples_check_out_and_have_only_doors_for_exits(name):
    assert "Ready for the standard rules" in run("house", "check", known_houses()[name]).stdout
    assert all(way.name.endswith("door") for way in find_house(name).exits)


def test_house_check_reports_what_would_surprise_in_play(tmp_path):
    (tmp_path / "h.toml").write_text(
        TEXT.replace('"tv"', '"sofa"') + "[house_rules]\nobjects_break = true"
    )
    report = run("house", "check", tmp_path / "h.toml").stdout
    for part in (
        "2 rooms, 2 Exits",
        "at least 5 rooms",
        "No card uses: sofa",
        "objects_break = true",
    ):
        assert part in report


def test_house_check_fails_on_too_few_exits(tmp_path):
    (tmp_path / "h.toml").write_text(TEXT.replace('exits = ["back door"]', ""))
    assert "at least 2 Exits" in fails("house", "check", tmp_path / "h.toml")
