"""Whatever is in a file or typed, the result is a match that plays or an error that explains.

FUZZ=20 tries twenty times as many cases, and new ones.
"""

import json
import os
import random
from contextlib import suppress
from pathlib import Path

import pytest
import tomli_w
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from table import Table, classic

from simulation.driver import Driver, refereeing
from voice_ref.cli.house_report import house_report
from voice_ref.dialogue.engine import Engine
from voice_ref.dialogue.interview.draft import Memory
from voice_ref.dialogue.preferences import Preferences
from voice_ref.errors import UserError
from voice_ref.game.history import Entry
from voice_ref.language.phrases import expand, load
from voice_ref.storage.decks import read_deck
from voice_ref.storage.houses import known_houses, read_house
from voice_ref.storage.journal import Journal, read_journal
from voice_ref.storage.results import past_matches
from voice_ref.storage.settings import read_settings

STORED = Path(__file__).parents[1] / "stored"
LONGER = int(os.environ.get("FUZZ", "1"))


def fuzz(cases):
    return settings(
        derandomize=LONGER == 1,
        max_examples=cases * LONGER,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )


ODD_NAMES = [
    '"; rm',
    "<b>&amp;",
    "../up",
    "{0}",
    "%h $HOME",
    "O'Neil's",
    "a\\b",
    "7",
    "ß",
    "the",
    "房",
]
NAMES = ["kitchen", "hall", "Hall", "den", "loft", "yard", "window", "lamp", "block", *ODD_NAMES]
names = st.sampled_from(NAMES) | st.text(max_size=8)
PROBES = "where am I|what can I do|more|options|1|1|block|no block|my hand|what happened|end turn"
PROBES += "|no block|discard everything|how long is Bob stunned|undo|undo|redo|rematch|yes"


def play_on(referee):
    referee.greet(0)
    for line in PROBES.split("|"):
        assert referee.read(line, 0)


@st.composite
def damaged(draw, data):
    """The bytes with a few cut out, put in or repeated."""
    for _ in range(draw(st.integers(1, 3))):
        at, size = draw(st.integers(0, len(data))), draw(st.integers(0, 12))
        new = draw(
            st.binary(max_size=3) | st.sampled_from([b'"', b"[", b"\n", data[at - size : at]])
        )
        data = data[:at] + new + data[at + draw(st.sampled_from([0, size])) :]
    return data


@st.composite
def altered(draw, value):
    """The JSON value with one part of it replaced or left out."""
    if isinstance(value, dict | list) and value and draw(st.integers(0, 9)):
        value = value.copy()
        key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
        if draw(st.integers(0, 9)):
            value[key] = draw(altered(value[key]))
        else:
            del value[key]
        return value
    if isinstance(value, bool):
        return not value
    likely = ["Bob", "Alice", "hallway", "attic", "Block", "Guardian", "full", "stun", "undo"]
    return draw(st.sampled_from([None, [], {}, -1, 0, 2, 99, 10**30, *likely]))


@st.composite
def house_files(draw):
    rooms = draw(st.lists(names, min_size=2, max_size=6, unique=True))
    few = st.lists(names, max_size=2)
    tables = {
        room: {"doors": rooms[:at][-1:], "objects": draw(few), "exits": draw(few)}
        for at, room in enumerate(rooms)
    }
    line = draw(st.just([]) | st.permutations(rooms))
    return tomli_w.dumps({"name": draw(names), "line": line, "rooms": tables}).encode()


@fuzz(120)
@given(house_files() | damaged(known_houses()["flat"].read_bytes()))
def test_house_files(tmp_path, content):
    (path := tmp_path / "house.toml").write_bytes(content)
    with suppress(UserError):
        house = read_house(path)
        rules = (
            "standard" if "Ready for the standard" in "".join(house_report(house)) else "classic"
        )
        table = Table(
            "Alice", "Bob", house=house, rules=rules, bots=["Bob"], rooms=list(house.room)
        )
        play_on(table.referee)
        table.referee.expected()


@fuzz(100)
@given(damaged((STORED / "deck-1.toml").read_bytes()))
def test_deck_files(tmp_path, content):
    (path := tmp_path / "deck.toml").write_bytes(content)
    with suppress(UserError):
        assert 3 <= len(read_deck(path, "standard")) <= 500


def records(name):
    return [json.loads(line) for line in (STORED / name).read_text().splitlines()]


@fuzz(200)
@given(
    st.one_of(altered(records(name)) for name in ("match-1.jsonl", "match-1-dealt.jsonl")).map(
        lambda lines: (
            "".join(f"{json.dumps(line)}\n" for line in lines).encode()
            if isinstance(lines, list)
            else b""
        )
    )
    | damaged((STORED / "match-1-dealt.jsonl").read_bytes())
)
def test_journals(tmp_path, content):
    (path := tmp_path / "000001.jsonl").write_bytes(content)
    assert len(list(past_matches(tmp_path))) <= 1
    with suppress(UserError):
        if saved := read_journal(path):
            play_on(refereeing(saved.match))
    assert path.read_bytes() == content


@fuzz(60)
@given(altered(json.loads((STORED / "settings-1.json").read_text())))
def test_settings(home, record):
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_text(json.dumps(record))
    with suppress(UserError):
        found = read_settings()
        assert abs(found.volume) <= 3 and all(0 <= p.pause <= 3 for p in found.players.values())
        play_on(refereeing(classic().referee.match, Preferences(found)))


SLOTS = {"player": "Bob", "place": "hallway", "card": "block", "number": "two"}
SLOTS |= {"word": "banana", "meant": "end turn", "name": "Priya", "side": "pineapple"}
SLOTS |= {"object": "lamp", "room": "kitchen"}
LEAVING = {"change_house", "new_house", "list_houses", "change_players", "play_bot", "quit"}
COMMANDS = [
    expand(row["say"])[0].format(**SLOTS)
    for command, row in load("commands").items()
    if command not in LEAVING
]
CALLS = "I stun you|I push you into the hallway|attack|move|block|no block|end turn|the chair|"
CALLS += "with my lamp card|discard the move|and|1|2|3||yes|yes|no|skip|banana"
lines = st.lists(
    st.sampled_from(COMMANDS) | st.sampled_from(CALLS.split("|")) | names, min_size=1, max_size=2
).map(" ".join)


@fuzz(25)
@given(
    st.booleans(),
    st.booleans(),
    st.lists(st.tuples(lines, st.booleans()), min_size=30, max_size=50),
)
def test_typed_and_heard_lines(tmp_path_factory, line_rules, bot, said):
    how = {"dealt": True, "bots": ["Bob"] * bot}
    table = classic(**how) if line_rules else Table("Alice:kitchen", "Bob:kitchen", **how)
    engine, folder = (
        Driver(Engine(Preferences(), Memory, random.Random(0))),
        tmp_path_factory.mktemp("matches"),
    )
    engine.modes.open_match(table.referee.match)
    for line, typed in said:
        table.now += 2
        messages = (
            engine.read(line, table.now) if typed else engine.hear(table.heard(line, after=-1))
        )
        is_stop = [m.verdict for m in messages if not m.text] == ["answered"]
        assert not (typed and line) or any(message.text for message in messages) or is_stop
        engine.tick(table.now)
    Journal(folder).write([one for one in engine.take_unsaved() if isinstance(one, Entry)])
    assert read_journal(max(folder.iterdir())).match.state == engine.modes.match.match.state


@pytest.mark.parametrize("name", ODD_NAMES[:7])
def test_a_name_is_told_as_it_was_written(name):
    table = Table("Alice:kitchen", f"{name}:kitchen")
    assert table.play("I stun you") == f"Alice stunned {name} for this turn."
