"""Match journals: a file for each match, and a JSON line for each change.

A line holds the states that a change led to, so a later ruling cannot alter an old match.
"""

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

import msgspec

from voice_ref.errors import UserError
from voice_ref.game import RULEBOOKS
from voice_ref.game.cards import HAND, Deck
from voice_ref.game.corrections import Correction
from voice_ref.game.history import Abandon, Change, Entry, MatchHistory, Redo, Start, Step, Undo
from voice_ref.game.house import Exit, House
from voice_ref.game.plays import Play
from voice_ref.game.state import State
from voice_ref.language.narration import retell
from voice_ref.storage.folders import replace_file, sync_folder
from voice_ref.storage.json_files import DAMAGE, convert
from voice_ref.storage.toml_files import check_version

VERSION = 1
MARKS: dict[str, type[Undo | Redo | Abandon]] = {"undo": Undo, "redo": Redo, "abandon": Abandon}


class Journal:
    """Writes entries in order. What a failing disk refuses is kept, and tried again next time."""

    def __init__(self, folder: Path, path: Path | None = None, written: bytes = b"") -> None:
        self._folder, self._path, self._written = folder, path, bytearray(written)
        self._unwritten: list[Entry] = []
        self._resumed = path is not None

    def write(self, entries: list[Entry]) -> None:
        """Returns once all is on the disk. Raises OSError if it is not."""
        self._unwritten += entries
        while self._unwritten:
            if isinstance(entry := self._unwritten[0], Start) and self._written:
                self._path, self._written = None, bytearray()
            line = msgspec.json.encode(_encode(entry), enc_hook=str) + b"\n"
            with self._file().open("r+b") as file:
                file.truncate(len(self._written))  # drops the stump of a line that was cut short
                file.seek(len(self._written))
                file.write(line)
                file.flush()
                os.fsync(file.fileno())
            self._written += line
            del self._unwritten[0]

    def _file(self) -> Path:
        """This match's file, which is the highest in number even if it was resumed or deleted."""
        if not (self._path and self._path.exists()):
            path = self._new_file()
            if self._written:
                replace_file(path, bytes(self._written))
            self._path = path
        elif self._resumed and journals(self._folder)[:1] not in ([], [self._path]):
            self._path = self._path.replace(self._new_file())
            sync_folder(self._folder)
        self._resumed = False
        return self._path

    def _new_file(self) -> Path:
        # Numbered, not dated: a Raspberry Pi may boot with its clock wrong.
        self._folder.mkdir(parents=True, exist_ok=True)
        while True:
            newest = next(iter(journals(self._folder)), None)
            path = self._folder / f"{int(newest.stem) + 1 if newest else 1:06}.jsonl"
            try:
                path.touch(exist_ok=False)
            except FileExistsError:
                continue
            sync_folder(self._folder)
            return path


@dataclass(frozen=True)
class Saved:
    match: MatchHistory
    journal: Journal


def journals(folder: Path) -> list[Path]:
    """The newest first."""
    paths = (path for path in folder.glob("*.jsonl") if path.stem.isascii() and path.stem.isdigit())
    return sorted(paths, key=lambda path: int(path.stem), reverse=True)


def saved_matches(folder: Path) -> Iterator[Saved]:
    return filter(None, map(read_journal, journals(folder)))


def latest_unfinished(folder: Path) -> Saved | None:
    opened = (read_journal(path) for path in journals(folder) if not _ends_finished(path))
    return next((saved for saved in opened if saved and not saved.match.finished), None)


def _ends_finished(path: Path) -> bool:
    """Whether its last whole line ends the match, in which case the rest need not be read."""
    try:
        data = path.read_bytes()
        end = data.rindex(b"\n")
        last = json.loads(data[data.rfind(b"\n", 0, end) + 1 : end])
        if last["entry"] == "abandon":
            return True
        return sum(not player["out"] for player in last["steps"][-1]["state"]["players"]) == 1
    except (OSError, *DAMAGE):
        return False


def read_journal(path: Path) -> Saved | None:
    """The match up to its last whole line, or None if not even the first is whole."""
    try:
        *lines, _ = (data := path.read_bytes()).split(b"\n")
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}.") from error
    match, size = None, 0
    for number, line in enumerate(lines, 1):
        try:
            record = json.loads(line)
            if match is None:
                match = _begin(record)
                _check(match, match.start)
            else:
                entry = _decode(record)
                match.enter(entry)
                for step in entry.steps if isinstance(entry, Change) else ():
                    _check(match, step.state)
                _check_last(match, len(entry.steps) if isinstance(entry, Change) else 0)
        except UserError as error:
            raise UserError(f"{path}: {error}") from error
        except DAMAGE as error:
            if number == len(lines) and b"\0" in line:
                break  # a power cut can leave zeros where the last line was to go
            cure = "Delete that line and those after it to go on from there, or move"
            raise UserError(
                f"{path} is damaged at line {number}. {cure if match else 'Move'} the file away."
            ) from error
        size += len(line) + 1
    if match is None:
        return None
    match.take_unsaved()
    return Saved(match, Journal(path.parent, path, data[:size]))


def _encode(entry: Entry) -> dict[str, Any]:
    match entry:
        case Start(game, state, deck, dispute):
            return {
                "entry": "start",
                "version": VERSION,
                "rules": game.name,
                "house": game.house,
                "state": state,
                "deck": deck,
                "dispute": dispute,
                "date": date.today(),
            }
        case Change(steps, rewound, amends, by_bot):
            stored = [
                {
                    "play" if isinstance(s.act, Play) else "correction": s.act,
                    "state": s.state,
                    "runs_on": s.runs_on,
                }
                for s in steps
            ]
            how = {"rewound": rewound, "amends": amends, "by_bot": by_bot}
            return {"entry": "change", "steps": stored, **how}
    return {"entry": next(name for name, mark in MARKS.items() if isinstance(entry, mark))}


def _begin(record: dict[str, Any]) -> MatchHistory:
    check_version(record["version"], VERSION)
    game = RULEBOOKS[record["rules"]](convert(record["house"], House))
    deck, dispute = convert(record.get("deck", ()), Deck), str(record.get("dispute", ""))
    return MatchHistory(game, convert(record["state"], State), deck, dispute)


def _decode(record: dict[str, Any]) -> Change | Undo | Redo | Abandon:
    if record["entry"] in MARKS:
        return MARKS[record["entry"]]()
    steps = tuple(
        Step(
            convert(step["play"], Play)
            if "play" in step
            else convert(step["correction"], Correction),
            convert(step["state"], State),
            bool(step["runs_on"]),
        )
        for step in record["steps"]
    )
    if not steps:
        raise ValueError("a change with no steps")
    return Change(steps, int(record["rewound"]), bool(record["amends"]), bool(record.get("by_bot")))


def _check_last(match: MatchHistory, count: int) -> None:
    """With a line missing, a step may not follow from the one before, and could not be told."""
    for index in range(len(match.steps) - count, len(match.steps)):
        step = match.steps[index]
        retell(match.game, match.before(index), step.act, step.state)


def _check(match: MatchHistory, state: State) -> None:
    """Fail here, and not in the middle of play, on a state that does not belong to this match."""
    game, names = match.game, [player.name for player in match.start.players]
    game.check_count(len(set(names)))
    attack = state.attack
    players = [*state.players, *([attack.target] if attack else [])]
    rooms = [room for p in players for room in (p.room, p.guardian or p.room)]
    rooms += (p.room if isinstance(p, Exit) else p for p in (attack.route if attack else ()))
    pockets = [(p.cards_left, p.pockets) for p in state.players if p.pockets]
    for room, _ in state.broken:
        game.objects_in(state, room)
    sound = (
        [player.name for player in state.players] == names,
        state.winner or not state.turn.out,
        not all(player.bot for player in state.players),
        all(room in game.house.adjacent for room in rooms) and not game.why_not_placed(state),
        all(0 <= p.cards_left <= HAND and (p.pockets or not p.bot) for p in state.players),
        all(left == len(held.hand) <= HAND <= len(held.cards) for left, held in pockets),
        all(card in game.deck for _, held in pockets for card in held.cards),
        not attack or (attack.target.name in names and 0 <= attack.force <= 2),
    )
    if not all(sound):
        raise ValueError("a state of another match")
