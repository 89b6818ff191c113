"""Real PortAudio devices, from a private PulseAudio server."""

import tomllib

import numpy as np
import pytest
from commands import NO_DEVICES, SEATS, fails, run
from listening import FIXTURES, clip

from benchmarks.running import Running
from benchmarks.sound_server import REFEREE, SoundServer, wait_until
from voice_ref.audio.devices.microphone import Block, is_stale
from voice_ref.samples import RATE

pytestmark = [pytest.mark.real_time, pytest.mark.xdist_group("devices")]


@pytest.fixture
def room():
    with SoundServer() as server:
        yield server


def test_a_whole_match_from_microphone_to_speaker(room, home):
    script = tomllib.loads((FIXTURES / "demo/match.toml").read_text())
    seats = [word for player in script["players"] for word in ("--player", player)]
    # With commentary, a pause before a remark could pass for the end of the referee's speech.
    options = ("--house", "two-storey", *seats, "--microphone", "pulse", "--commentary", "off")
    with Running(home, *options, env=room.env) as referee:
        room.wait_for_speech(0)
        room.wait_for_quiet()
        calls = [line for line in script["lines"] if "wish" not in line["text"]]
        for line in calls:
            start = room.now
            room.say(clip(f"demo/{line['file']}"))
            referee.spoken_reply()
            room.wait_for_speech(start)
            room.wait_for_quiet()
        assert referee.state["winner"] == "Alice", [e.get("heard") for e in referee.events]
        assert sum(bool(event.get("say")) for event in referee.events) == len(calls)


def test_stop_cuts_the_speech_short_and_typing_still_works(room, home):
    with Running(home, *SEATS, env=room.env) as referee:
        room.wait_for_speech(0)
        room.wait_for_quiet()
        start = room.now
        referee.send("help")
        whole = referee.spoken_reply()["say"]
        room.wait_for_speech(start)
        room.say(clip("stop"))
        later = room.now + 2 * RATE
        wait_until(lambda: room.now > later)
        if len(room.audible(REFEREE, later - RATE // 2)):  # a dropped buffer deafens it briefly
            room.say(clip("stop"))
        assert referee.spoken_reply()["heard"] == "stop"
        room.wait_for_quiet()
        assert room.audible(REFEREE, start)[-1] - start < 6 * RATE  # the whole takes twice that
        referee.send("go on")
        rest = referee.spoken_reply()["say"]
        assert whole.endswith(rest)
        assert "what a card does" in rest


def test_the_demo_speaks(room):
    assert "Alice wins!" in run("demo", **room.env).stdout
    assert len(room.audible(REFEREE, 0)) > 10 * RATE


def test_an_unknown_device_is_named_with_those_that_there_are(room):
    assert "'pulse'" in fails("play", *SEATS, "--mute", "--microphone", "nonesuch", **room.env)


@pytest.mark.parametrize(("flag", "missing"), [("--mute", "microphone"), ("--text", "speaker")])
def test_a_missing_device_is_explained(tmp_path, flag, missing):
    (tmp_path / "alsa.conf").write_text(NO_DEVICES)
    assert f"No {missing} was found" in fails(
        "play", *SEATS, flag, ALSA_CONFIG_PATH=str(tmp_path / "alsa.conf")
    )


def test_sound_from_a_backlog_or_from_before_a_suspend_is_stale():
    def block(end, wall):
        return Block(np.zeros((320, 1), np.float32), RATE, end, wall)

    before = block(10, 500)
    assert not is_stale(block(10.02, 500.02), before, now=10.1, wall=500.1)
    assert is_stale(block(10.02, 500.02), before, now=15, wall=505)
    assert is_stale(block(10.02, 500.02), before, now=10.1, wall=4000)
    assert is_stale(block(10.04, 4000), before, now=10.1, wall=4000.1)
