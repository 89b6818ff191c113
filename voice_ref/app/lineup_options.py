"""Who plays where, and with which cards, as far as the command line says."""

from dataclasses import replace
from pathlib import Path

from voice_ref.dialogue.house.names import why_not_named
from voice_ref.dialogue.house.usual import NO_HOUSE
from voice_ref.dialogue.interview.draft import Presets
from voice_ref.dialogue.preferences import Preferences
from voice_ref.errors import UserError
from voice_ref.game import DEFAULT_RULES, RULEBOOKS
from voice_ref.game.cards import Deck
from voice_ref.game.evening import Entrant, Level, Series
from voice_ref.game.house import House
from voice_ref.game.lineup import Lineup
from voice_ref.game.plays import SetupError
from voice_ref.language.phrases import name_words
from voice_ref.language.vocabulary import Vocabulary
from voice_ref.storage.decks import read_deck
from voice_ref.storage.houses import find_house
from voice_ref.storage.toml_files import likely, tidy_name


def presets_from(
    house_name: str | None,
    rules: str | None,
    players: list[str],
    bots: list[str],
    level: Level = Level.FULL,
    dealt: bool | None = None,
    decks: list[str] | None = None,
    *,
    rotates: bool = False,
) -> Presets:
    house = find_house(house_name) if house_name else None
    rules = rules or (DEFAULT_RULES if house or decks else None)
    entrants: list[Entrant] = []
    for written, bot in [*((p, None) for p in players), *((b, level) for b in bots)]:
        name, _, room = (part.strip() for part in written.partition(":"))
        if room and not house:
            raise UserError(f"{name} starts in {room!r}, but no house was named. Add --house.")
        place = _room(room, house) if room and house else None
        entrants.append(Entrant(_name(name, house or NO_HOUSE, entrants), place, bot))
    _check(house, rules or DEFAULT_RULES, 2 if rotates else len(entrants))
    shared: Deck = ()
    for written in decks or []:
        owner, _, file = written.partition(":")
        own = [i for i, e in enumerate(entrants) if name_words(e.name) == name_words(owner)]
        if own and file:
            deck = read_deck(Path(file).expanduser(), rules or DEFAULT_RULES)
            entrants[own[0]] = replace(entrants[own[0]], deck=deck)
        else:
            shared = read_deck(Path(written).expanduser(), rules or DEFAULT_RULES)
    dealt = True if decks and dealt is None else dealt
    return Presets(house, rules and str(rules), tuple(entrants), dealt, shared)


def missing_from(presets: Presets) -> str:
    """What the options lack for a match, or nothing."""
    if not presets.house:
        return "No house was named. Add --house flat, or --house FILE."
    if len(presets.entrants) < 2 or all(entrant.bot for entrant in presets.entrants):
        return "A match needs two players, one of them a person. Add --player NAME:ROOM."
    roomless = [e.name for e in presets.entrants if not (e.room or e.bot)]
    rotates = presets.series not in (None, Series.BEST_OF)
    if roomless and not (rotates or RULEBOOKS[presets.rules or DEFAULT_RULES].on_a_line):
        example = f"{roomless[0]}:{presets.house.rooms[0].name}"
        return f"{roomless[0]} has no room to start in. Add one: --player '{example}'."
    return ""


def lineup_from(presets: Presets, preferences: Preferences) -> Lineup | None:
    if missing_from(presets) or not (presets.house and presets.rules):
        return None
    entrants = tuple(
        replace(
            e, dealt=bool(preferences.of(e.name).dealt if presets.dealt is None else presets.dealt)
        )
        for e in presets.entrants
    )
    evening = (presets.dispute, presets.series, presets.best_of)
    return Lineup(presets.house, presets.rules, entrants, presets.deck, *evening)


def _check(house: House | None, rules: str, count: int) -> None:
    """What no answer could mend is an error at once."""
    try:
        RULEBOOKS[rules].check_count(max(count, 2))
        if house:
            RULEBOOKS[rules](house)
    except SetupError as error:
        raise UserError(str(error)) from error


def _name(written: str, house: House, others: list[Entrant]) -> str:
    name = tidy_name(written, "A player's name")
    if why := why_not_named(name, house, (other.name for other in others)):
        raise UserError(why)
    return name


def _room(written: str, house: House) -> str:
    parts = Vocabulary(house, ()).find(name_words(written), names_only=True)
    places = parts[0].places if len(parts) == 1 and not parts[0].fuzzy else ()
    if len(places) == 1 and isinstance(places[0], str):
        return places[0]
    raise UserError(f"{house.name} has no room called {written!r}. {likely(written, house.room)}")
