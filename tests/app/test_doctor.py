"""`voice-ref doctor`, on real devices."""

import pytest
from commands import NO_DEVICES, run

from benchmarks.sound_server import SoundServer
from voice_ref.app import doctor as checkup
from voice_ref.app.loopback import Listened, judge_echo, judge_level
from voice_ref.audio.loading import RecognizerChoice, VoiceName
from voice_ref.errors import UserError


def findings(**env):
    """The status, and each fault by its topic. How fast this machine is, is not for a test."""
    done = run("doctor", **env)
    rows = [line.split(None, 2) for line in done.stdout.splitlines()[:-1]]
    assert len(rows) == 11
    faults = {topic: text for mark, topic, text in rows if mark == "FAULT"}
    assert done.returncode == bool(faults)
    faults.pop("speed", None)
    return faults, done.stdout


@pytest.mark.real_time
def test_all_is_well_until_the_microphone_is_muted():
    with SoundServer() as room:
        faults, report = findings(**room.env)
        assert (faults, "skipped" in report, "cancels that" in report) == ({}, False, True)
        room.pactl("set-source-mute", "microphone", "1")
        faults, _ = findings(**room.env)
        assert list(faults) == ["level"]
        assert "Unmute it" in faults["level"]


def test_with_nothing_in_place_it_ends_with_a_cure_for_each(tmp_path, home):
    (tmp_path / "alsa.conf").write_text(NO_DEVICES)
    home.touch()
    faults, _ = findings(ALSA_CONFIG_PATH=str(tmp_path / "alsa.conf"), VOICE_REF_MODEL=None)
    cures = {"data": "VOICE_REF_HOME", "model": "--model", "microphone": "Plug", "speaker": "Plug"}
    assert list(faults) == list(cures)
    assert all(cure in faults[topic] for topic, cure in cures.items())


def test_a_machine_that_does_not_keep_up_is_told_so(model, monkeypatch):
    monkeypatch.setattr(checkup, "SLOWEST", 0.0)
    checks = checkup.Doctor(None, None, VoiceName.SYSTEM, RecognizerChoice(None, model)).run()
    speed = next(finding for finding in checks if finding.topic == "speed")
    assert (speed.mark, "faster machine" in speed.text) == ("FAULT", True)


@pytest.mark.parametrize(
    ("room", "left", "peak", "fault"),
    [(-60, -55, 1.0, "overloads"), (-25, -25, 0.3, "room is loud"), (-60, -25, 0.3, "echo")],
)
def test_levels_that_would_spoil_a_match_are_faults(room, left, peak, fault):
    listened = Listened([room] * 50, [-15] * 50, [left] * 50, [peak] * 100)
    with pytest.raises(UserError, match=fault):
        judge_level(listened)
        judge_echo(listened)
