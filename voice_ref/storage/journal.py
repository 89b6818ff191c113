"""Match journals: a file for each match, and a JSON line for each change."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from voice_ref.errors import UserError
from voice_ref.game.evening import Evening
from voice_ref.game.history import Entry, MatchHistory, Reopen, Start
from voice_ref.game.result import is_decided
from voice_ref.game.state import State
from voice_ref.storage.folders import make_folder, replace_file, sync_folder
from voice_ref.storage.journal_format import Reader, line_of
from voice_ref.storage.json_files import DAMAGE, convert

UNDONE_MATCHES = 15  # of an evening, that undo can go back into after a restart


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
            line = line_of(entry)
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
        start = Reader(json.loads(self._written.partition(b"\n")[0])).start
        dropped, self._path = self._path, match_before(start, journals(self._folder))
        self._written, self._resumed = (
            bytearray(self._path.read_bytes() if self._path else b""),
            True,
        )
        if dropped:
            dropped.unlink(missing_ok=True)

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
        make_folder(self._folder)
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


@dataclass(frozen=True)
class Outline:
    """A journal by its two ends."""

    date: str
    house: str
    rules: str
    start: State
    states: list[State]  # its last one, with those before it wherever its result may need them
    is_abandoned: bool = False


def outline(path: Path) -> Outline | None:
    """None if not even its first line is whole. Most need not be read through."""
    try:
        data = path.read_bytes()
        end = data.rindex(b"\n")
        first = json.loads(data[: data.index(b"\n")])
        last, reader = json.loads(data[data.rfind(b"\n", 0, end) + 1 : end]), Reader(first)
        about = str(first.get("date", "")), reader.house.name, str(first["rules"]), reader.start
        if "play" in (step := last.get("steps", [{}])[-1]):
            return Outline(*about, [reader.state(step["state"])])
    except (OSError, UserError, *DAMAGE):
        about = None
    if not (saved := read_journal(path)):  # which names any fault
        return None
    match = saved.match
    about = about or ("", match.game.house.name, match.game.name, match.start)
    return Outline(*about, [match.start, *(step.state for step in match.steps)], match.abandoned)


def match_before(start: State, paths: list[Path]) -> Path | None:
    """The match of the same evening that led to this start, whatever was played in between."""
    for path in paths if start.evening and start.evening.bouts else ():
        with suppress(UserError):
            found = outline(path)
            last = found.states[-1] if found and not found.is_abandoned else None
            if last and last.winner and standing_of(last.evening_now) == standing_of(start.evening):
                return path
    return None


def standing_of(evening: Evening | None) -> object:
    return evening and (evening.series, evening.results)


def latest_unfinished(folder: Path) -> Saved | None:
    """A finished match counts if its evening is not over, and no later match went on from it."""
    paths, followed = journals(folder), set[object]()
    for at, path in enumerate(paths):
        if _is_a_finished_friendly(path) or not (found := outline(path)) or found.is_abandoned:
            continue
        last = found.states[-1]
        if last.winner and (standing := standing_of(last.evening_now)) in followed:
            followed.remove(standing)
        elif not is_decided(last) and (saved := read_journal(path)):
            _link_evening(saved.match, paths[at + 1 :])
            return saved
        if found.start.evening and found.start.evening.bouts:
            followed.add(standing_of(found.start.evening))
    return None


def _is_a_finished_friendly(path: Path) -> bool:
    """By its last line alone, so that damage to the rest keeps nobody from resuming another."""
    try:
        state = json.loads(path.read_bytes().split(b"\n")[-2])["steps"][-1]["state"]
        players = [player | {"pockets": None} for player in state["players"]]
        return bool(convert({"players": players}, State).winner) and not state.get("evening")
    except (OSError, *DAMAGE):
        return False


def worth_offering(folder: Path) -> Saved | None:
    """An unfinished evening, or else the newest match: one left for another is not brought up."""
    newest, unfinished = next(saved_matches(folder), None), latest_unfinished(folder)
    is_newest = newest and newest.match.is_resumable
    return unfinished if unfinished and (is_newest or unfinished.match.state.evening) else newest


def _link_evening(match: MatchHistory, earlier: list[Path]) -> None:
    """So that undo can go back into the evening's earlier matches."""
    for _ in range(UNDONE_MATCHES):
        path = match_before(match.start, earlier)
        try:
            before = read_journal(path) if path else None
        except UserError:
            before = None
        if not (path and before):
            return
        match.previous, earlier = before.match, earlier[earlier.index(path) + 1 :]
        match = before.match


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
                match = (reader := Reader(record)).begin()
            else:
                reader.enter(match, record)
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
    match.seats_met = len(match.state.players)
    return Saved(match, Journal(path.parent, path, data[:size]))
