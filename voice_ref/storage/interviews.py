"""What set-up remembers: the houses, the last lineup, and an interview that was interrupted."""

import json
from contextlib import suppress
from pathlib import Path

from voice_ref.dialogue.interview.draft import Memory, Progress
from voice_ref.dialogue.preferences import SETTING_COMMANDS
from voice_ref.errors import UserError
from voice_ref.game import RULEBOOKS
from voice_ref.game.house import House
from voice_ref.game.lineup import lineup_of
from voice_ref.storage.folders import home, matches, replace_file
from voice_ref.storage.houses import read_house, sample_paths, saved_paths
from voice_ref.storage.journal import saved_matches
from voice_ref.storage.json_files import DAMAGE, read_versioned, versioned

VERSION = 1
NAME = "interview.json"


def read_memory() -> Memory:
    """A file that cannot be read is passed over and told of, so that a match can still begin."""
    troubles: list[str] = []

    def houses(paths: list[Path]) -> dict[str, House]:
        found: dict[str, House] = {}
        for path in paths:
            try:
                house = read_house(path)
                found[path.stem if house.name in found else house.name] = house
            except UserError as error:
                troubles.append(str(error))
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
    return Memory(saved, samples, lineup, progress, tuple(troubles))


def read_progress() -> Progress:
    path = home() / NAME
    try:
        progress = read_versioned(path, VERSION, Progress) or Progress()
        if not SETTING_COMMANDS.issuperset(progress.wishes):
            raise ValueError("a setting that there is not")
        for draft in progress.drafts:
            rooms = draft.house.adjacent.keys()
            if draft.rules not in (None, *RULEBOOKS) or {*draft.house.line} - rooms:
                raise ValueError("a draft that no interview made")
        return progress
    except (OSError, *DAMAGE) as error:
        raise UserError(f"{path} is damaged, so the interview begins anew.") from error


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
