"""Making the host, and opening the conversation that the options ask for."""

import random
from typing import TypeVar

from voice_ref.errors import UserError
from voice_ref.game.plays import SetupError
from voice_ref.hosting.host import Host
from voice_ref.language.meaning import Topic
from voice_ref.referee.preferences import Preferences, Settings
from voice_ref.referee.score import Result, score
from voice_ref.running.seating import lineup_from, missing_from
from voice_ref.setup.given import Given, SetUp
from voice_ref.setup.interview import Interview
from voice_ref.storage.folders import matches
from voice_ref.storage.interviews import read_memory
from voice_ref.storage.journal import Journal, latest_unfinished
from voice_ref.storage.results import results
from voice_ref.storage.settings import read_settings

AnyHost = TypeVar("AnyHost", bound=Host)


def new_host(
    kind: type[AnyHost], seed: int | None = None, settings: Settings | None = None
) -> AnyHost:
    """A host that knows what the data folder holds."""

    def new_set_up(given: Given) -> SetUp:
        return Interview(given, read_memory(), host.preferences, host.errands)

    def spoken_score() -> str:
        found = [result for result in results(matches()) if isinstance(result, Result)]
        return score(found, [player.name for player in host.state.players] if host.state else [])

    host = kind(Preferences(settings or read_settings()), new_set_up, random.Random(seed))
    host.errands[Topic.SCORE] = spoken_score
    return host


def open_match(host: Host, given: Given, *, resume: bool) -> Journal:
    """Open the match or its set-up, and return the journal to go on in."""
    folder = matches()
    if resume:
        if not (saved := latest_unfinished(folder)):
            raise UserError(
                f"There is no unfinished match in {folder}. Start one without --resume."
            )
        host.open_match(saved.match)
        return saved.journal
    try:
        if lineup := lineup_from(given, host.preferences):
            host.open_lineup(lineup)
        else:
            host.open_set_up(given)
    except SetupError as error:
        raise UserError(str(error)) from error
    return Journal(folder)


def check_started(host: Host, given: Given) -> None:
    """Options that fall short of a match are an error if input ends before the rest is said."""
    if (given.house or given.entrants) and not (host.referee or host.finished):
        raise UserError(f"Input ended during set-up. {missing_from(given)}")
