"""What came of each past match."""

from collections.abc import Iterator
from pathlib import Path

from voice_ref.dialogue.match.score import PastMatch
from voice_ref.errors import UserError
from voice_ref.game.result import Result, result_of
from voice_ref.storage.journal import journals, outline


def past_matches(folder: Path) -> Iterator[PastMatch | UserError]:
    """The newest first. A journal that cannot be read gives its error, and hides no other."""
    for path in journals(folder):
        try:
            if (found := outline(path)) and (result := result_of(found.states)) != Result():
                yield PastMatch(int(path.stem), found.date, found.house, found.rules, result)
        except UserError as error:
            yield error


def won_matches(folder: Path) -> Iterator[PastMatch]:
    return (one for one in past_matches(folder) if isinstance(one, PastMatch) and one.winners)
