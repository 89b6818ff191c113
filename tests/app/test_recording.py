"""`--record` and `voice-ref replay`, with the real recogniser."""

import json
import os
import shutil
from pathlib import Path

import pytest
import soundfile
from commands import SEATS, TYPED, fails, run
from listening import clip, in_a_room, pause

from voice_ref.app.replay import Replay
from voice_ref.audio.loading import RecognizerChoice
from voice_ref.samples import RATE

pytestmark = pytest.mark.slow
KEPT = sorted((Path(__file__).parents[1] / "recordings").iterdir())


def play(tmp_path, *options):
    sound = in_a_room(clip("stun"), pause(2), clip("chat"), pause(2), clip("end-turn"))
    soundfile.write(tmp_path / "calls.wav", sound, RATE)
    return run(*SEATS, *TYPED, *options, lines=[f"@{tmp_path / 'calls.wav'}"]).stdout


def test_a_run_is_recorded_when_asked_and_heard_the_same_again(tmp_path):
    assert "I'm recording" in play(tmp_path, "--record", tmp_path / "run")
    shown = run("replay", tmp_path / "run").stdout
    assert "Alice stunned Bob" in shown and "Bob's turn" in shown and "Rule: " in shown
    assert "0 of 3 rulings differ" in shown


def test_no_sound_is_stored_unasked(tmp_path, home):
    assert "recording" not in play(tmp_path)
    assert {path.suffix for path in home.rglob("*.*")} <= {".json", ".jsonl", ".lock"}


@pytest.mark.parametrize(
    ("old", "new", "count"),
    [
        ("Alice stunned Bob", "Bob sees stars", 0),
        ('"verdicts":["ignored"]', '"verdicts":["asked"]', 1),
        ('"clock":1', '"clock":2', 1),
    ],
)
def test_a_ruling_differs_by_its_verdict_or_effect_and_not_its_wording(tmp_path, old, new, count):
    events = shutil.copytree(KEPT[0], tmp_path / "run") / "events.jsonl"
    assert old in events.read_text()
    events.write_text(events.read_text().replace(old, new))
    shown = run("replay", tmp_path / "run").stdout
    assert shown.count("DIFFERS") == count and f"{count} of 3 rulings differ" in shown


def test_a_folder_that_is_in_use_or_holds_no_recording_is_refused(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert "is not empty" in fails(*SEATS, *TYPED, "--record", tmp_path)
    assert "holds no recording" in fails("replay", tmp_path)
    (tmp_path / "events.jsonl").write_text(json.dumps({"event": "spoke"}) + "\n")
    assert "damaged at line 1" in fails("replay", tmp_path)


@pytest.mark.parametrize("folder", KEPT, ids=lambda folder: folder.name)
def test_a_kept_recording_is_ruled_as_its_labels_say(folder):
    choice = RecognizerChoice(model=Path(os.environ["VOICE_REF_MODEL"]))
    labelled = [one for one in Replay(folder, choice).run() if one.is_right is not None]
    assert labelled
    assert [one.then.meant for one in labelled if not one.is_right] == []
