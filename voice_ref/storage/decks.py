"""Deck files."""

import tomllib
from pathlib import Path

from voice_ref.errors import UserError
from voice_ref.game import RULEBOOKS
from voice_ref.game.cards import HAND, Card, Deck
from voice_ref.language.card_names import meant_cards, written_cards
from voice_ref.language.phrases import name_words
from voice_ref.storage.own_cards import read_own_cards
from voice_ref.storage.toml_files import (
    TomlTable,
    check_written_version,
    likely,
    parse_toml,
    read_text,
    table,
)

VERSION = 1
MOST_CARDS = 500
QUICK = "quick"


def read_deck(path: Path, rules: str) -> Deck:
    """The name "quick" is the rulebook's quick deck, unless a file is called so."""
    if str(path) == QUICK and not path.exists():
        return RULEBOOKS[rules].named_deck(quick=True)
    try:
        return _deck(parse_toml(read_text(path), tomllib.loads, '"Attack and Move" = 4'), rules)
    except UserError as error:
        raise UserError(f"{path}: {error}") from error


def _deck(data: TomlTable, rules: str) -> Deck:
    check_written_version(data, VERSION)
    if any(map(written_cards, data)):
        raise UserError("Its cards need the heading [cards] above them.")
    data = table(data, "The file", ("version", "rules", "cards", "own_cards"))
    meant = " ".join(name_words(str(data.get("rules", "")))).removesuffix(" rules") or rules
    if meant not in RULEBOOKS:
        raise UserError(f"There are no {meant!r:.40} rules. {likely(meant, RULEBOOKS)}")
    if meant != rules:
        raise UserError(
            f"It is a deck for the {meant} rules, not the {rules}. Add --rules {meant}."
        )
    own = {name_words(c.name): c.card for c in read_own_cards(data.get("own_cards", {}))}
    if own and not RULEBOOKS[rules].takes_own_cards:
        raise UserError(f"The {rules} rules take no cards of your own. Remove [own_cards].")
    counts: dict[Card, int] = {}
    for written, count in table(data.get("cards", {}), "cards").items():
        card = own.get(name_words(written)) or _card(written, rules)
        if card in counts:
            raise UserError(f'{written!r:.70} lists the card "{card}" twice. Keep one line for it.')
        counts[card] = _count(count, card)
    if unlisted := [card for card in own.values() if card not in counts]:
        raise UserError(
            f'It defines "{unlisted[0]}" but has none. Under [cards], add: "{unlisted[0]}" = 2'
        )
    if not HAND <= sum(counts.values()) <= MOST_CARDS:
        raise UserError(
            f"A deck has {HAND} to {MOST_CARDS} cards, and this has {sum(counts.values())}. "
            "List them under [cards], as in: Move = 12"
        )
    return tuple(
        card
        for card in (*RULEBOOKS[rules].usual_deck, *own.values())
        for _ in range(counts.get(card, 0))
    )


def _card(written: str, rules: str) -> Card:
    named, known = written_cards(written), RULEBOOKS[rules].usual_deck
    cards = meant_cards(named, known)
    if len(cards) == 1:
        return cards[0]
    if cards:
        raise UserError(f"{written!r:.70} could be several cards. Choose from: {', '.join(cards)}.")
    others = [
        name for name, rulebook in RULEBOOKS.items() if meant_cards(named, rulebook.usual_deck)
    ]
    cure = f"The {others[0]} rules do: --rules {others[0]}." if others else likely(written, known)
    raise UserError(f"The {rules} rules have no card called {written!r:.70}. {cure}")


def _count(value: object, card: Card) -> int:
    text = str(value).strip().removesuffix(".0")
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise UserError(f'The count of "{card}" must be a whole number, not {value!r:.40}.')
    return int(text)
