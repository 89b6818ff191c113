"""Making the engine, and opening the mode that the options ask for."""

import random
from contextlib import suppress
from itertools import islice

from voice_ref.app.lineup_options import lineup_from, missing_from
from voice_ref.dialogue.engine import Engine
from voice_ref.dialogue.interview.draft import Presets
from voice_ref.dialogue.match.score import score
from voice_ref.dialogue.preferences import Preferences
from voice_ref.errors import UserError
from voice_ref.game.plays import SetupError
from voice_ref.storage.folders import matches
from voice_ref.storage.interviews import read_memory
from voice_ref.storage.journal import Journal, latest_unfinished, worth_offering
from voice_ref.storage.results import won_matches
from voice_ref.storage.settings import read_settings

REMEMBERED = 20  # past matches, for the commentary


def new_engine(
    seed: int | None = None, preferences: Preferences | None = None, *, sleeps: bool = False
) -> Engine:
    """An engine that knows what the data folder holds."""

    def spoken_score() -> str:
        players = [player.name for player in engine.state.players] if engine.state else []
        return score(list(won_matches(matches())), players)

    preferences = preferences or Preferences(read_settings(), has_show=True)
    engine = Engine(preferences, read_memory, random.Random(seed), sleeps=sleeps)
    engine.add_command("score", spoken_score)
    engine.announcer.recall = lambda: list(islice(won_matches(matches()), REMEMBERED))
    return engine


def open_match(engine: Engine, presets: Presets, *, resume: bool) -> Journal:
    """Open the match or its set-up, and return the journal to go on in."""
    folder = matches()
    if resume:
        if not (saved := latest_unfinished(folder)):
            raise UserError(
                f"There is no unfinished match in {folder}. Start one without --resume."
            )
        engine.modes.open_match(saved.match)
        return saved.journal
    saved = None
    if presets == Presets():
        with suppress(UserError):  # a damaged journal keeps nobody from a new match
            saved = worth_offering(folder)
    if saved:
        engine.modes.keep(saved.match)
    try:
        if lineup := lineup_from(presets, engine.preferences):
            engine.modes.open_lineup(lineup)
        else:
            engine.modes.open_interview(presets)
    except SetupError as error:
        raise UserError(str(error)) from error
    return saved.journal if saved else Journal(folder)


def check_started(engine: Engine, presets: Presets) -> None:
    """Options that fall short of a match are an error if input ends before the rest is said."""
    if (presets.house or presets.entrants) and not (engine.modes.match or engine.finished):
        raise UserError(f"Input ended during set-up. {missing_from(presets)}")
