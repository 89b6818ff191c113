"""Who won each past match, read from the ends of its journal."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from voice_ref.dialogue.match.score import Result
from voice_ref.errors import UserError
from voice_ref.game.evening import Bout, Evening, Names
from voice_ref.storage.journal import VERSION, journals, read_journal, winners_in
from voice_ref.storage.json_files import DAMAGE, convert
from voice_ref.storage.toml_files import check_version


def results(folder: Path) -> Iterator[Result | UserError]:
    """The newest first. A journal that cannot be read gives its error, and hides no other."""
    for path in journals(folder):
        try:
            if result := _result(path):
                yield result
        except UserError as error:
            yield error


def _result(path: Path) -> Result | None:
    try:
        *lines, _ = path.read_bytes().split(b"\n")
        start, last = json.loads(lines[0]), json.loads(lines[-1])
        check_version(start["version"], VERSION)
        about = (
            start.get("date", ""),
            start["house"]["name"],
            start["rules"],
            start.get("dispute", ""),
        )
        if last["entry"] == "change":
            state = last["steps"][-1]["state"]
        else:  # only after an undo or the like must the whole match be gone through
            saved = read_journal(path)
            state = (
                msgspec.to_builtins(saved.match.state, enc_hook=str) if saved else start["state"]
            )
        names = tuple(str(player["name"]) for player in state["players"] if not player.get("left"))
        winners = tuple(map(str, winners_in(state)))
        side = next((str(p.get("side", "")) for p in state["players"] if p["name"] in winners), "")
        is_settled, is_theirs = _settles(state, winners, names)
    except (OSError, UserError, *DAMAGE):
        read_journal(path)  # which names the fault, unless the match had barely begun
        return None
    date, house, rules, dispute = map(str, about)
    if not winners or winners == names:
        return None
    dispute, side = dispute * is_settled, side * is_theirs
    return Result(date, house, rules, names, winners, dispute, side, int(path.stem))


def _settles(state: dict[str, Any], winners: Names, names: Names) -> tuple[bool, bool]:
    """Whether the dispute is settled, and for these winners. In an evening only its end does it."""
    if not state.get("evening"):
        return True, True
    bout = Bout(winners, tuple(name for name in names if name not in winners))
    left = tuple(player["name"] for player in state["players"] if player.get("left"))
    champions = convert(state["evening"], Evening).after(bout, left).champions
    return bool(champions), {*champions} == {*winners}
