"""Who won each past match, read from the ends of its journal."""

import json
from collections.abc import Iterator
from pathlib import Path

from voice_ref.dialogue.match.score import Result
from voice_ref.errors import UserError
from voice_ref.storage.journal import VERSION, journals, read_journal
from voice_ref.storage.json_files import DAMAGE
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
        names = tuple(str(player["name"]) for player in start["state"]["players"])
        about = (
            start.get("date", ""),
            start["house"]["name"],
            start["rules"],
            start.get("dispute", ""),
        )
        if last["entry"] == "change":
            inside = [p["name"] for p in last["steps"][-1]["state"]["players"] if not p["out"]]
        else:  # only after an undo or the like must the whole match be gone through
            saved = read_journal(path)
            inside = [player.name for player in saved.match.state.inside] if saved else []
    except (OSError, UserError, *DAMAGE):
        read_journal(path)  # which names the fault, unless the match had barely begun
        return None
    date, house, rules, dispute = map(str, about)
    if len(inside) != 1:
        return None
    return Result(date, house, rules, names, str(inside[0]), dispute, int(path.stem))
