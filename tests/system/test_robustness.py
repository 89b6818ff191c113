"""Full disks, signals, odd paths, odd names and huge houses."""

import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
from commands import SEATS, TYPED, fails, run
from interviewing import Family
from listening import FIXTURES
from table import Table, together

from benchmarks.running import COMMAND
from voice_ref.audio.speech.voice import speakable
from voice_ref.game.house import House, Room
from voice_ref.game.standard import FEW_MOVES
from voice_ref.storage.journal import latest_unfinished
from voice_ref.terminal.lines import pasted_path
from voice_ref.web.plan import floor_plan

STUCK = """
import ctypes, sys
from voice_ref.cli.termination import end_on_sigterm
from voice_ref.scratch import scratch_folder
end_on_sigterm()
folder = scratch_folder()
print(folder.name, flush=True)
while True:
    try:
        ctypes.CDLL(None).system(b"sleep 5")
    except SystemExit:  # as in a finaliser
        pass
"""


def test_the_version():
    assert run("--version").stdout == f"voice-ref {version('voice-ref')}\n"


@pytest.mark.parametrize(
    "command", [("play", *SEATS, *TYPED), (*SEATS, *TYPED, "--json"), ("history",)]
)
def test_output_on_a_full_disk_is_explained_and_play_goes_on(home, command):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [*COMMAND, *command],
            input="stun\nend turn\n",
            text=True,
            stdout=full,
            stderr=subprocess.PIPE,
        )
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)
    assert "No space left" in done.stderr
    assert command == ("history",) or len(latest_unfinished(home / "matches").match.steps) == 2


def test_sigterm_ends_a_program_that_is_in_native_code_or_swallows_it():
    with subprocess.Popen(
        [sys.executable, "-c", STUCK], stdout=subprocess.PIPE, text=True
    ) as stuck:
        folder = stuck.stdout.readline().strip()
        stuck.terminate()
        try:
            assert stuck.wait(60) == 0
        finally:
            stuck.kill()
    assert not pasted_path(folder).exists()


@pytest.mark.parametrize(
    "form",
    ["~/my clip's.opus", '"~/my clip\'s.opus"', r"~/my\ clip\'s.opus", r"'~/my clip'\''s.opus'"],
)
def test_a_path_is_taken_as_a_terminal_pastes_it(tmp_path, monkeypatch, form):
    monkeypatch.setenv("HOME", str(tmp_path))
    shutil.copy(FIXTURES / "clips/yes.opus", tmp_path / "my clip's.opus")
    assert pasted_path(form) == tmp_path / "my clip's.opus"


def test_a_path_of_an_unknown_user_is_only_missing():
    assert "cannot be read" in run(*SEATS, *TYPED, lines=["@~nobody-here/a.wav"]).stdout


@pytest.mark.parametrize(
    "names",
    [("राम", "रीमा"), ("かき", "がき"), ("Al", "Dr. Who"), ("Al", "J.R. Jr."), ("Al", "Yo! Li")],
)
def test_names_stay_apart_and_can_be_targets(names):
    table = Table("Cy:kitchen", *(f"{name}:kitchen" for name in names))
    table.play(f"I push {names[1]} into the hallway")
    assert [table[name].room for name in names] == ["kitchen", "hallway"]
    assert speakable(names[1]) == names[1]


def test_a_room_may_have_a_stop_in_its_name():
    house = House(
        "", (Room("hall", ("St. John's wing",), exits=("door", "window")), Room("St. John's wing"))
    )
    assert "St. John's wing" in together("hall", house=house).play("I move to St. John's wing")


def test_such_names_can_be_given_in_set_up():
    assert Family("standard", "राम, रीमा and Dr. Who").draft.names == ["राम", "रीमा", "Dr. Who"]


def test_damaged_settings_are_set_aside_and_play_goes_on(home):
    home.mkdir()
    (home / "settings.json").write_text("[" * 100_000)
    assert "Alice wins" in run("demo", "--mute").stdout
    assert "settings were damaged" in run(*SEATS, *TYPED).stdout
    assert (home / "settings.damaged-1.json").read_text() == "[" * 100_000


@pytest.mark.parametrize("name", [b"a\x8db", b"a\x8dbc"])
def test_a_file_in_no_known_encoding_is_refused_with_that_cause(tmp_path, name):
    (path := tmp_path / "house.toml").write_bytes(content := b'name = "%s"\n' % name)
    assert "not in UTF-8, UTF-16 or Windows-1252" in fails("house", "check", path)
    assert path.read_bytes() == content


def test_a_dense_house_has_few_plays_to_rank_but_takes_them_all():
    names = [f"room {n}" for n in range(200)]
    rooms = (
        Room(r, tuple(names[at + 1 : at + 31]), ("table",), ("door",) * (at < 2))
        for at, r in enumerate(names)
    )
    table = together("room 100", house=House("", tuple(rooms)))
    game = table.referee.match.game
    assert len(game.legal_plays(table.state, every_way=False)) < 60 * (FEW_MOVES + 8)
    table.play("power attack Bob into room 140 via room 129", "block")
    assert table["Bob"].room == "room 129"
    table.play("undo", "undo", "attack and move, push Bob into room 71 and move to room 130")
    assert (table["Alice"].room, table["Bob"].room) == ("room 130", "room 71")
    plan = floor_plan(game.house)
    assert len({(room["x"], room["y"]) for room in plan["rooms"]}) == 200


def test_a_word_said_over_and_over_is_still_that_word():
    table = together()
    table.asks("I concede")
    assert table.answers("no " * 666) == "Okay."
