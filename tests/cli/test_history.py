"""Past results, the dispute, and what each player's settings carry from one match to the next."""

import json
from dataclasses import replace

from commands import SEATS, TYPED, fails, run
from table import together

from simulation.driver import refereeing
from voice_ref.game.history import MatchHistory
from voice_ref.storage.journal import Journal

WIN = ["I stun you", "I push you out the back door", "no block"]


def events(*arguments, lines=()):
    out = run(*arguments, *TYPED, "--json", lines=lines).stdout
    return [json.loads(line) for line in out.splitlines()]


def test_the_dispute_is_declared_settled_and_is_in_the_history(home):
    table = together()
    match = table.referee.match
    table.referee = refereeing(
        MatchHistory(match.game, replace(match.start, dispute="who does {the} dishes"))
    )
    table.play(*WIN)
    assert table.told() == "That settles it: Bob does {the} dishes."
    Journal(home / "matches").write(table.referee.take_unsaved())
    line, wins = run("history").stdout.splitlines()
    assert "Alice beat Bob" in line and line.endswith("Settled: who does {the} dishes")
    assert wins == "Wins: Alice 1, Bob 0."


def test_the_score_counts_finished_matches_only(home):
    assert run("history").stdout == "No match has been finished yet.\n"
    again = ["rematch", "yes"]
    lines = [*WIN, *again, *WIN, "undo", "redo", *again, *WIN, *again, *WIN, "undo"]
    answer = events(*SEATS, lines=[*lines, "what's the score"])[-2]["say"]
    assert answer == "So far Alice has won 2 and Bob has won 1. Alice won the last one."
    (home / "matches/000002.jsonl").write_text("nonsense\n")
    done = run("history")
    assert "000002.jsonl is damaged" in done.stderr
    assert done.stdout.endswith("Wins: Alice 2, Bob 0.\n")


def test_a_players_settings_are_remembered():
    events(*SEATS, lines=["dealt cards for Bob", "always ask Bob to block", "say less"])
    seen = events(*SEATS, lines=["I stun you"])
    players = seen[-1]["state"]["players"]
    assert len(players["Bob"]["hand"]) == 3 and "hand" not in players["Alice"]
    assert seen[-1]["state"]["awaiting"] == "block"
    assert "hand" not in events(*SEATS, "--cards", "own")[-1]["state"]["players"]["Bob"]


def test_a_seed_repeats_a_match_with_a_bot_and_it_can_be_resumed(home):
    options = ("--house", "line", "--rules", "classic", "--player", "Al", "--bot", "Robo")
    lines = ["end turn", "no block"] * 2
    first = events(*options, "--cards", "dealt", "--seed", 5, lines=lines)
    (home / "settings.json").unlink()  # or the announcer would avoid the lines that it has used
    second = events(*options, "--cards", "dealt", "--seed", 5, lines=lines)
    assert first == second
    assert [e for e in first if e["event"] == "bot" and "text" in e and "say" not in e]
    assert events("--resume")[-1]["state"] == first[-1]["state"]


def test_decks_from_the_command_line(tmp_path):
    (tmp_path / "walls.toml").write_text("[cards]\nBlock = 5\n")
    options = ("--house", "line", "--rules", "classic", "--player", "Al", "--player", "Bo")
    players = events(*options, "--deck", f"Bo:{tmp_path / 'walls.toml'}")[-1]["state"]["players"]
    assert players["Bo"]["hand"] == ["Block"] * 3 != players["Al"]["hand"]
    assert "would get 2 cards" in fails(*SEATS, *TYPED, "--deck", tmp_path / "walls.toml")


def test_the_enter_key_picks_a_scanned_choice():
    seen = events(
        "--house",
        "line",
        "--rules",
        "classic",
        "--player",
        "A",
        "--player",
        "B",
        "--scan",
        lines=[""],
    )
    assert seen[1]["event"] == "choices"
    assert len([e for e in seen if e.get("verdict") in ("applied", "answered")]) == 1
