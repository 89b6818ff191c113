"""Making the host, and opening the conversation that the options ask for."""

import random
import sys
from enum import StrEnum, auto

from voice_ref.cli.history import spoken_score
from voice_ref.cli.seating import lineup_from, missing_from
from voice_ref.cli.set_up import new_set_up
from voice_ref.errors import UserError
from voice_ref.game.plays import SetupError
from voice_ref.hosting.host import Host
from voice_ref.language.meaning import Topic
from voice_ref.referee.preferences import Preferences
from voice_ref.setup.given import Given
from voice_ref.storage.folders import home
from voice_ref.storage.journal import Journal, latest_unfinished
from voice_ref.storage.settings import read_settings
from voice_ref.terminal.lines import JsonLines, Lines, PlainLines
from voice_ref.terminal.view import View


class Cards(StrEnum):
    OWN = auto()
    DEALT = auto()


def new_host(
    seed: int | None = None, *, call_word: bool = False, scan: bool = False, plain: bool = False
) -> Host:
    preferences = Preferences(read_settings())
    preferences.call_word, preferences.scan_all, preferences.plain = call_word, scan, plain
    host: Host = Host(preferences, lambda given: new_set_up(host, given), random.Random(seed))
    host.errands[Topic.SCORE] = lambda: spoken_score(host)
    return host


def open_match(host: Host, given: Given, *, resume: bool) -> Journal:
    """Open the match or its set-up, and return the journal to go on in."""
    folder = home() / "matches"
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
        raise UserError(missing_from(given))


def view_for(host: Host, *, as_json: bool, plain: bool) -> View:
    if as_json:
        return JsonLines()
    if plain:
        return PlainLines()
    if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        from voice_ref.terminal.screen import Screen

        return Screen(lambda: host.playing)
    return Lines()
