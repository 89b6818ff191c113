"""What set-up remembers: the houses, the last lineup, and an interview that was interrupted."""

import json
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from pathlib import Path
from typing import Any

from msgspec import to_builtins

from voice_ref.dialogue.house.names import free_file
from voice_ref.dialogue.interview.draft import Ask, Draft, Memory, Progress
from voice_ref.dialogue.preferences import SETTING_COMMANDS
from voice_ref.errors import UserError
from voice_ref.game import RULEBOOKS
from voice_ref.game.building import with_room
from voice_ref.game.house import House
from voice_ref.game.lineup import lineup_of
from voice_ref.language.phrases import file_stem
from voice_ref.storage.folders import home, matches, replace_file
from voice_ref.storage.houses import known_houses, read_house, sample_paths, saved_paths
from voice_ref.storage.journal import saved_matches
from voice_ref.storage.json_files import DAMAGE, convert, read_versioned, versioned

VERSION = 2
NAME = "interview.json"


def read_memory() -> Memory:
    """A file that cannot be read is passed over and told of, so that a match can still begin."""
    troubles: list[str] = []

    def houses(paths: list[Path]) -> dict[str, House]:
        read, found = list[House](), dict[str, House]()
        for path in paths:
            try:
                read.append(read_house(path))
            except UserError as error:
                troubles.append(str(error))
        # A copy of a house goes by its file's name.
        for house in sorted(read, key=lambda one: Path(one.file).stem != file_stem(one.name)):
            found[Path(house.file).stem if house.name in found else house.name] = house
        return found

    try:
        progress = read_progress()
    except UserError as error:
        progress = Progress()
        troubles.append(str(error))
    saved, samples = houses(saved_paths()), houses(sample_paths())
    try:
        last = next(saved_matches(matches()), None)
    except UserError as error:
        last = None
        troubles.append(str(error))
    lineup = lineup_of(last.match.game, last.match.start, last.match.state) if last else None
    files = {house.file: house for house in saved.values()}
    stems = frozenset(known_houses())
    drafts = tuple(_with_its_file(draft, saved, stems) for draft in progress.drafts)
    elsewhere = {*(draft.saved_as for draft in drafts), lineup.house.file if lineup else ""}
    for file in filter(lambda file: Path(file).is_absolute(), elsewhere):
        with suppress(UserError):
            files[file] = read_house(Path(file))
    progress = replace(progress, drafts=drafts)
    return Memory(saved, samples, lineup, progress, tuple(troubles), files, stems)


def _with_its_file(draft: Draft, saved: dict[str, House], stems: frozenset[str]) -> Draft:
    """Format 1 named a saved house, and not its file. A renaming may also have moved that."""
    file = draft.house.file
    if draft.saved_as and not file:
        named = saved.get(draft.saved_as) or saved.get(draft.house.name)
        file = named.file if named else free_file(draft.house.name, stems)
        return replace(draft, saved_as=file, house=replace(draft.house, file=file))
    return draft if (home() / draft.saved_as).exists() else replace(draft, saved_as=file)


def read_progress() -> Progress:
    path = home() / NAME
    try:
        progress = read_versioned(path, VERSION, Progress, _from_format_1) or Progress()
        if not SETTING_COMMANDS.issuperset(progress.wishes):
            raise ValueError("a setting that there is not")
        for draft in progress.drafts:
            rooms = draft.house.adjacent.keys()
            if draft.rules not in (None, *RULEBOOKS) or {*draft.house.line} - rooms:
                raise ValueError("a draft that no interview made")
        return progress
    except (OSError, *DAMAGE) as error:
        raise UserError(f"{path} is damaged, so the interview begins anew.") from error


def _from_format_1(record: dict[str, Any]) -> dict[str, Any]:
    """It asked for every door and object. What it had not yet been told is now learnt in play."""
    asks = set(Ask)
    for draft in record.get("drafts", ()) if record["version"] == 1 else ():
        for key in ("urgent", "answered"):
            draft[key] = [question for question in draft.get(key, ()) if question["ask"] in asks]
        house = convert(draft.get("house", {"name": "", "rooms": []}), House)
        held = (
            fact["value"] for fact in draft.get("held", ()) if fact["about"] in ("room", "line")
        )
        house = reduce(with_room, held, house)
        is_whole = len(house.rooms) > 1 and not house.cut_off
        draft["house"] = to_builtins(replace(house, complete=is_whole), enc_hook=str)
    return record


def write_progress(progress: Progress) -> None:
    """A file of a newer voice-ref stays as it is, which `read_memory` has told."""
    path = home() / NAME
    with suppress(OSError, *DAMAGE):
        if json.loads(path.read_bytes())["version"] > VERSION:
            return
    if progress.drafts:
        replace_file(path, versioned(progress, VERSION, indent=None))
    else:
        path.unlink(missing_ok=True)
