import json
import os
import resource
import subprocess
from pathlib import Path

import pytest
from commands import SEATS, TYPED, fails, run
from table import together

from benchmarks.kills import run_kills
from benchmarks.running import COMMAND, Running
from simulation.driver import refereeing
from voice_ref.errors import UserError
from voice_ref.storage.journal import Journal, latest_unfinished, read_journal, saved_matches

SAMPLE = Path(__file__).parents[1] / "stored/match-1.jsonl"
LINES = [
    "I push you into the dining room, end turn",
    "no, the hallway",
    "block",
    "Alice is actually in the hallway",
    "yes",
    "power stun",
    "undo",
    "redo",
    "that was Alice",
    "move to the dining room",
    "undo",
]


def written(folder, lines=LINES):
    table, journal = together(), Journal(folder)
    states = [table.state]
    journal.write(table.referee.take_unsaved())
    for line in lines:
        states += [reply.state for reply in table.type(line) if reply.verdict == "applied"]
        journal.write(table.referee.take_unsaved())
    return table.referee.match, states


def test_a_match_comes_back_with_its_undo_and_redo(tmp_path):
    match, _ = written(tmp_path)
    back = latest_unfinished(tmp_path).match
    assert (back.steps, back.done, back.undone) == (match.steps, match.done, match.undone)
    assert back.game.house == match.game.house


def test_a_journal_of_format_1_opens(tmp_path):
    match, _ = written(tmp_path)
    assert read_journal(SAMPLE).match.steps == match.steps


@pytest.mark.slow
def test_a_journal_cut_anywhere_opens_up_to_its_last_whole_change_and_goes_on(tmp_path):
    _, states = written(tmp_path / "whole")
    whole, path = (tmp_path / "whole/000001.jsonl").read_bytes(), tmp_path / "1.jsonl"
    for size in range(len(whole) + 1):
        path.write_bytes(whole[:size])
        saved, lines = read_journal(path), whole[:size].count(b"\n")
        assert (saved.match.state == states[lines - 1]) if lines else saved is None
    path.write_bytes(whole[:-5])
    table, saved = together(), read_journal(path)
    table.referee = refereeing(saved.match)
    table.play("end turn")
    saved.journal.write(table.referee.take_unsaved())
    assert read_journal(path).match.state == table.state


def test_a_newer_or_damaged_journal_is_refused_and_left_alone(tmp_path):
    head, *rest = SAMPLE.read_text().splitlines(keepends=True)
    newer = json.dumps(json.loads(head) | {"version": 99}) + "\n"
    for text, message in ((newer, "newer voice-ref"), (head + "{}\n" + rest[0], "line 2")):
        (path := tmp_path / "1.jsonl").write_text(text)
        with pytest.raises(UserError, match=message):
            read_journal(path)
        assert path.read_text() == text


def test_a_match_that_was_won_or_given_up_for_a_rematch_is_not_resumed(tmp_path):
    written(tmp_path, ["stun Bob", "rematch", "yes", "I concede", "yes"])
    assert len(list(tmp_path.iterdir())) == 2
    assert latest_unfinished(tmp_path) is None


@pytest.mark.slow
def test_all_that_was_announced_survives_a_kill_with_a_question_open(home):
    with Running(home, *SEATS, *TYPED) as first:
        first.type("stun Bob")
        first.type("push Bob into the hallway")
        assert first.type("move")[0]["verdict"] == "asked"
        first.process.kill()
    with Running(home, "--resume", *TYPED) as second:
        assert second.state == first.state
        assert second.type("hallway")[0]["verdict"] != "applied"
        assert second.type("undo")[0]["say"].endswith("That put Bob back in the kitchen.")


def test_a_resumed_match_asks_again_for_the_block_that_it_waits_for():
    run("play", *SEATS, *TYPED, lines=["stun Bob", "push Bob out"])
    assert "Bob: block or no block?" in run("play", "--resume", *TYPED).stdout


def test_resume_with_nothing_to_resume():
    assert "no unfinished match" in fails("play", "--resume", *TYPED)


def test_play_goes_on_when_nothing_can_be_saved_and_catches_up_later(home):
    home.mkdir()
    (home / "matches").touch()
    with Running(home, *SEATS, *TYPED) as referee:
        assert referee.type("stun Bob")[0]["verdict"] == "applied"
        assert sum("can't save" in event.get("text", "") for event in referee.events) == 1
        (home / "matches").unlink()
        referee.type("whose turn")
        assert len(latest_unfinished(home / "matches").match.steps) == 1
        (home / "matches").rename(home / "moved")
        (home / "matches").touch()
        referee.type("end turn")
        assert sum("can't save" in event.get("text", "") for event in referee.events) == 2
        (home / "matches").unlink()
        referee.type("whose turn")
    assert len(latest_unfinished(home / "matches").match.steps) == 2


def test_a_journal_that_lacks_the_attack_before_a_block_is_damaged(home):
    run("play", *SEATS, *TYPED, lines=["stun Bob", "block"])
    (path,) = (home / "matches").iterdir()
    start, _, block = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(start + block)
    assert "damaged at line 2" in fails("play", "--resume", *TYPED)


def test_an_older_match_that_is_resumed_becomes_the_latest(home):
    run("play", *SEATS, *TYPED, lines=["stun Bob"])
    run("play", *SEATS, *TYPED, lines=["I concede", "yes"])
    run("play", "--resume", *TYPED, lines=["end turn"])
    latest, other = saved_matches(home / "matches")
    assert (len(latest.match.steps), other.match.finished) == (2, True)


@pytest.mark.slow
def test_all_that_was_announced_survives_kills_at_random_moments():
    totals = run_kills(4, each=1).values()
    assert [(counts["kills"], counts["lost"]) for counts in totals] == [(1, 0)] * 4
    assert sum(counts["changes announced"] for counts in totals) > 8


def test_a_disk_that_fills_in_the_middle_of_a_line_loses_nothing_once_there_is_room(home):
    def room_for(size):
        resource.prlimit(referee.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    with Running(home, *SEATS, *TYPED) as referee:
        room_for((home / "matches/000001.jsonl").stat().st_size + 40)
        assert referee.type("stun Bob")[0]["verdict"] == "applied"
        assert referee.type("push Bob into the hallway")[0]["verdict"] == "applied"
        assert sum("can't save" in event.get("text", "") for event in referee.events) == 1
        assert latest_unfinished(home / "matches").match.steps == []
        room_for(resource.RLIM_INFINITY)
        referee.type("end turn")
    assert len(latest_unfinished(home / "matches").match.steps) == 3


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        ("cat /dev/zero > filler 2> /dev/null", "No space left on device"),
        ("mount -o remount,ro .", "Read-only file system"),
    ],
)
def test_a_match_is_played_to_its_end_on_a_full_or_read_only_disk(home, spoil, cause):
    home.mkdir()
    private = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    mount = 'mount -t tmpfs -o size=16k disk "$VOICE_REF_HOME" && cd "$VOICE_REF_HOME"'
    if subprocess.run([*private, mount], capture_output=True).returncode:
        pytest.skip("this system allows no private mounts")
    script = f'({mount} && {spoil}); exec "$@"'
    done = subprocess.run(
        [*private, script, "sh", *COMMAND, "play", *SEATS, *TYPED],
        input="louder\nstun Bob\npush Bob out\nno block\n",
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.count(f"I can't save the match: {cause}.") == 1
    assert "Alice wins!" in done.stdout


def test_the_later_match_is_resumed_though_the_clock_had_gone_back(home):
    run("play", *SEATS, *TYPED, lines=["stun Bob"])
    run("play", *SEATS, *TYPED, lines=["move to the hallway"])
    later = home / "matches/000002.jsonl"
    head, *rest = later.read_text().splitlines(keepends=True)
    later.write_text("".join([json.dumps(json.loads(head) | {"date": "1970-01-01"}), "\n", *rest]))
    os.utime(later, (0, 0))
    with Running(home, "--resume", *TYPED) as referee:
        assert referee.state["players"]["Alice"]["room"] == "hallway"


def test_volume_and_speed_are_remembered(home):
    run("play", *SEATS, *TYPED, lines=["louder"])
    run("play", *SEATS, *TYPED, lines=["louder", "slower"])
    settings = json.loads((home / "settings.json").read_text())
    assert (settings["version"], settings["volume"], settings["speed"]) == (1, 2, -1)


def test_finished_matches_are_not_read_through_and_may_be_damaged(home):
    run("play", *SEATS, *TYPED, lines=["stun Bob"])
    run("play", *SEATS, *TYPED, lines=["end turn", "I concede", "yes"])
    finished = home / "matches/000002.jsonl"
    finished.write_bytes(b"damaged" + finished.read_bytes())
    assert len(latest_unfinished(home / "matches").match.steps) == 1


def test_a_match_that_set_up_has_replaced_is_not_resumed(home):
    again = ["change the players", "Cy and Di", "yes", "kitchen", "kitchen", "no", "none", "no"]
    said = run("play", *SEATS, *TYPED, lines=["stun Bob", *again, "I concede", "yes"]).stdout
    assert "Di wins!" in said
    assert "no unfinished match" in fails("play", "--resume", *TYPED)


def test_a_match_outlasts_a_set_up_that_is_left(home):
    run("play", *SEATS, *TYPED, lines=["stun Bob", "change the players", "yes", "Cy and Di"])
    assert len(latest_unfinished(home / "matches").match.steps) == 1
