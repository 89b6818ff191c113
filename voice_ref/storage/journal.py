"""Match journals: a file for each match, and a JSON line for each change.

A line holds the states that a change led to, so a later ruling cannot alter an old match.
"""

import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

import msgspec

from voice_ref.errors import UserError
from voice_ref.game import RULEBOOKS
from voice_ref.game.cards import HANDS, Deck, OwnCard
from voice_ref.game.corrections import Correction
from voice_ref.game.history import (
    Abandon,
    Change,
    Entry,
    MatchHistory,
    Redo,
    Reopen,
    Start,
    Step,
    Undo,
)
from voice_ref.game.house import Exit, House
from voice_ref.game.plays import Play
from voice_ref.game.state import State
from voice_ref.language.narration import retell
from voice_ref.storage.folders import replace_file, sync_folder
from voice_ref.storage.json_files import DAMAGE, convert
from voice_ref.storage.toml_files import check_version

VERSION = 1
UNDONE_MATCHES = 15  # of an evening, that undo can go back into after a restart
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
            if isinstance(entry := self._unwritten[0], Reopen):
                self._reopen()
                del self._unwritten[0]
                continue
            if isinstance(entry, Start) and self._written:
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

    def _reopen(self) -> None:
        """The file that is dropped holds a deal, and no play that still stands."""
        if self._path:
            self._path.unlink(missing_ok=True)
        self._path = next(iter(journals(self._folder)), None)
        self._written = bytearray(self._path.read_bytes() if self._path else b"")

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
    """A finished match counts if it is the newest, and its evening is not over."""
    paths = journals(folder)
    for at, path in enumerate(paths):
        saved = None if _ends_finished(path, or_its_evening=not at) else read_journal(path)
        if saved and saved.match.is_resumable and not (at and saved.match.finished):
            return _with_its_evening(saved, paths[at + 1 :]) if not at else saved
    return None


def _with_its_evening(saved: Saved, earlier: list[Path]) -> Saved:
    """So that undo can go back into the evening's earlier matches."""
    match = saved.match
    for path in earlier[:UNDONE_MATCHES]:
        try:
            before = (
                read_journal(path) if match.start.evening and match.start.evening.bouts else None
            )
        except UserError:
            before = None
        if not (before and before.match.state.evening_now == match.start.evening):
            break
        match.previous = before.match
        match = before.match
    return saved


def _ends_finished(path: Path, *, or_its_evening: bool) -> bool:
    """Whether its last whole line ends the match, in which case the rest need not be read."""
    try:
        data = path.read_bytes()
        end = data.rindex(b"\n")
        last = json.loads(data[data.rfind(b"\n", 0, end) + 1 : end])
        if last["entry"] == "abandon":
            return True
        state = last["steps"][-1]["state"]
        return bool(winners_in(state)) and not (or_its_evening and state.get("evening"))
    except (OSError, *DAMAGE):
        return False


def winners_in(state: dict[str, Any]) -> list[str]:
    """Of a stored state, without the cost of reading all of it."""
    sides = {p["name"]: p["name"] if p.get("team") is None else p["team"] for p in state["players"]}
    inside = {sides[player["name"]] for player in state["players"] if not player["out"]}
    playing = (player["name"] for player in state["players"] if not player.get("left"))
    return [name for name in playing if {sides[name]} == inside]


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
                entry = _decode(record, match.game.house.cards)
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
    game = RULEBOOKS[record["rules"]](house := convert(record["house"], House))
    deck, dispute = (
        convert(record.get("deck", ()), Deck, house.cards),
        str(record.get("dispute", "")),
    )
    return MatchHistory(game, convert(record["state"], State, house.cards), deck, dispute)


def _decode(record: dict[str, Any], own: Sequence[OwnCard]) -> Change | Undo | Redo | Abandon:
    if record["entry"] in MARKS:
        return MARKS[record["entry"]]()
    steps = tuple(
        Step(
            convert(step["play"], Play, own)
            if "play" in step
            else convert(step["correction"], Correction),
            convert(step["state"], State, own),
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
        is_seating = isinstance(step.act, Correction) and step.act.words
        if not is_seating and _names(step.state) != _names(match.before(index)):
            raise ValueError("a state of another match")
        retell(match.game, match.before(index), step.act, step.state)


def _names(state: State) -> list[str]:
    return [player.name for player in state.players]


def _check(match: MatchHistory, state: State) -> None:
    """Fail here, and not in the middle of play, on a state that does not belong to this match."""
    game, names = match.game, [player.name for player in state.players]
    game.check_count(len(set(names)))
    attack = state.attack
    players = [*state.players, *([attack.target] if attack else [])]
    rooms = [room for p in players for room in (p.room, p.guardian or p.room)]
    rooms += (p.room if isinstance(p, Exit) else p for p in (attack.route if attack else ()))
    pockets = [(p, p.pockets) for p in state.players if p.pockets]
    for room, _ in state.broken:
        game.objects_in(state, room)
    sound = (
        len(set(names)) == len(names) >= len(match.start.players),
        not state.evening or {*names, *state.evening.queue} <= {*state.evening.wins},
        state.winner or not state.turn.out,
        not all(player.bot for player in state.players),
        all(room in game.house.adjacent for room in rooms) and not game.why_not_placed(state),
        all(
            0 <= p.cards_left <= p.hand and p.hand in HANDS and (p.pockets or not p.bot)
            for p in state.players
        ),
        all(p.cards_left == len(held.hand) <= p.hand <= len(held.cards) for p, held in pockets),
        all(card in game.deck for _, held in pockets for card in held.cards),
        not attack or (attack.target.name in names and 0 <= attack.force <= 2),
    )
    if not all(sound):
        raise ValueError("a state of another match")
