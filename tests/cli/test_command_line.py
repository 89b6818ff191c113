import json
import os
import pty
import re
import select
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
import soundfile
from commands import NO_DEVICES, SEATS, TYPED, fails, run
from listening import FIXTURES, clip, in_a_room

from benchmarks.running import COMMAND, Running
from voice_ref.audio.devices import sound_file as recording
from voice_ref.errors import UserError
from voice_ref.samples import RATE, resample

ROOT = Path(__file__).parents[2]
# A proxy on a closed loopback port: the model cannot be fetched, and nothing leaves the machine.
OFFLINE = {
    "VOICE_REF_MODEL": None,
    "https_proxy": "http://127.0.0.1:1",
    "no_proxy": "",
    "NO_PROXY": "",
}


def test_json_lines():
    out = run("play", *SEATS, *TYPED, "--json", lines=["stun Bob, end turn", "", "hello"]).stdout
    every = [json.loads(line) for line in out.splitlines()]
    assert [e["event"] for e in every[:3]] == ["greeting", "sound", "commentary"]
    events = [e for e in every if e["event"] not in ("sound", "commentary")]
    assert [e["event"] for e in events] == [
        "greeting",
        "ready",
        "reply",
        "reply",
        "ready",
        "ready",
        "reply",
        "ready",
    ]
    assert all(("say" in e) == (e["event"] == "reply") for e in events)
    bob = {
        "room": "kitchen",
        "stunned": True,
        "down": False,
        "out": False,
        "cards_left": 3,
        "guardian": None,
    }
    assert bob.items() <= events[2]["state"]["players"]["Bob"].items()


def test_typed_play_loads_no_sound_library_and_no_recogniser():
    imports = run("play", *SEATS, *TYPED, lines=["stun"], PYTHONPROFILEIMPORTTIME="1").stderr
    assert "voice_ref.dialogue.engine" in imports
    assert not re.search(r"\| +(sounddevice|vosk|pyttsx3|onnxruntime)$", imports, re.M)


@pytest.mark.parametrize(("rate", "channels"), [(8000, 1), (44100, 2), (48000, 4)])
def test_a_file_is_heard_at_any_rate_with_any_channels(home, tmp_path, rate, channels):
    sound = resample(in_a_room(clip("push")).astype(np.float32), RATE, rate)
    soundfile.write(tmp_path / "a play.wav", np.tile(sound[:, None], channels), rate)
    with Running(home, *SEATS, *TYPED) as referee:
        (reply,) = referee.type(f"@{tmp_path / 'a play.wav'}")
    assert reply["say"] == "Alice pushed Bob into the hallway."
    assert 0 < reply["at"] - 1 - len(clip("push")) / RATE < 0.5


def test_the_reminder_goes_by_a_heard_files_clock(home, tmp_path):
    soundfile.write(tmp_path / "quiet.wav", np.zeros(70 * RATE), RATE)
    with Running(home, *SEATS, *TYPED) as referee:
        referee.type(f"@{tmp_path / 'quiet.wav'}")
    assert [e["text"] for e in referee.events if e["event"] == "reminder"] == ["Alice's turn."]


def test_sound_beyond_the_limits_is_refused(tmp_path, monkeypatch):
    os.mkfifo(tmp_path / "pipe")
    soundfile.write(tmp_path / "many.wav", np.zeros((10, 17)), RATE)
    soundfile.write(tmp_path / "long.wav", np.zeros(4 * RATE), RATE)
    monkeypatch.setattr(recording, "MOST_HOURS", 0.001)
    for name, cause in (("pipe", "not a file"), ("many.wav", "17 channels"), ("long.wav", "hours")):
        with pytest.raises(UserError, match=cause):
            next(recording.blocks_of(tmp_path / name, 0))


def test_one_play_to_a_data_folder(home):
    with Running(home, *SEATS, *TYPED):
        assert "Another referee" in fails("play", *SEATS, *TYPED)
        assert run("history").returncode == run("demo", "--help").returncode == 0


def test_bad_lines_are_explained_and_play_goes_on():
    lines = ["@nowhere.wav", f"@{ROOT / 'README.md'}", "x" * 100_000, "\x1b[2J\0", "stun Bob"]
    out = run("play", *SEATS, *TYPED, lines=lines).stdout
    for part in ("nowhere.wav cannot be read", "not a sound file", "over 2000", "stunned Bob"):
        assert part in out
    assert "\x1b" not in out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--house flta", 'Did you mean "flat"'),
        ("--house gone.toml", "gone.toml: It cannot be read"),
        ("--house flat", "Add --player"),
        ("--house flat --player A1:kitchen --player Bob", "Bob has no room"),
        ("--house flat --player Al:kitchn --player Bob:kitchen", 'Did you mean "kitchen"'),
        ("--house flat --player Al:kitchen --player al:kitchen", "Two players are called al"),
        ("--house flat --player Al:kitchen --player Block:kitchen", "already means something"),
        ("--house flat --player Al --player Bob --rules classic", "at least 5 rooms"),
        ("--rules modern", "modern"),
    ],
)
def test_bad_options_end_with_the_cause(arguments, message):
    assert message in fails("play", *TYPED, *arguments.split())


@pytest.mark.parametrize("recognizer", ["vosk", "moonshine"])
def test_both_recognisers_hear_the_demo_to_its_winner(recognizer):
    out = run("demo", "--mute", "--json", "--recognizer", recognizer).stdout
    replies = [e for e in map(json.loads, out.splitlines()) if e.get("say")]
    assert [r["verdict"] for r in replies] == ["applied"] * 5 + ["refused"] + ["applied"] * 4
    assert replies[-1]["state"]["winner"] == "Alice"


def test_with_no_vosk_model_and_no_speaker_the_demo_says_so_and_names_a_winner(tmp_path):
    (tmp_path / "alsa.conf").write_text(NO_DEVICES)
    out = run("demo", ALSA_CONFIG_PATH=str(tmp_path / "alsa.conf"), **OFFLINE).stdout
    for part in ("captions alone", "no connection", "Moonshine alone", "Alice wins!"):
        assert part in out


def test_a_recogniser_that_was_asked_for_has_no_fallback():
    assert "--model" in fails("demo", "--mute", "--recognizer", "vosk", **OFFLINE)
    assert "no model at" in fails("demo", "--mute", "--model", FIXTURES / "none")


def test_a_terminal_asks_for_what_is_missing_and_shows_the_match():
    ours, theirs = pty.openpty()
    env = os.environ | {"TERM": "xterm"}
    process = subprocess.Popen(
        [*COMMAND, *TYPED], stdin=theirs, stdout=theirs, stderr=theirs, env=env
    )
    dialogue = [
        ("Who's playing", "Alice and Bob"),
        ("Where are you", "use the flat"),
        ("Where are you", "Alice is in the garage"),
        ("no room called", "Alice is in the kitchen"),
        ("Where is Bob", "lounge"),
        ("got cards", "yes"),
        ("living room, cards: 3", "stun Bob"),
        ("Alice stunned Bob", "quit"),
        ("Yes or no", "yes"),
    ]
    try:
        for prompt, answer in dialogue:
            shown, deadline = b"", time.monotonic() + 60
            # Only once the cursor is back does the terminal take keys again.
            while b"\x1b[?25h" not in shown.partition(prompt.encode())[2]:
                assert select.select([ours], [], [], 30)[0], (prompt, shown)
                assert time.monotonic() < deadline, (prompt, shown[-2000:])
                shown += (chunk := os.read(ours, 4096))
                # A terminal says where its cursor is, as often as it is asked.
                os.write(ours, b"\x1b[1;1R" * chunk.count(b"\x1b[6n"))
            os.write(ours, answer.encode() + b"\r")
        assert process.wait(30) == 0
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)


def test_explain_shows_the_scores_and_the_threshold():
    lines = ["I stun you with my laser eyes"]
    out = run("play", *SEATS, *TYPED, "--json", "--explain", lines=lines).stdout
    (why,) = (event["why"] for event in map(json.loads, out.splitlines()) if "verdict" in event)
    assert (why["rule"], why["hypotheses"][0]["effect"]) == ("apply", "play")
    assert why["hypotheses"][0]["score"] >= why["threshold"]
    assert "Rule: apply" in run("play", *SEATS, *TYPED, "--explain", lines=lines).stdout
    assert '"why"' not in run("play", *SEATS, *TYPED, "--json", lines=lines).stdout
