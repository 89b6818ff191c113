"""Deck files."""

from pathlib import Path

from voice_ref.errors import UserError
from voice_ref.game import RULEBOOKS
from voice_ref.game.cards import HAND, Card, Deck
from voice_ref.language.card_names import card_names, meant_cards
from voice_ref.language.phrases import name_words
from voice_ref.storage.toml_files import Table, check_written_version, likely, read_toml, table

VERSION = 1
MOST_CARDS = 500


def read_deck(path: Path, rules: str) -> Deck:
    try:
        return _deck(read_toml(path), rules)
    except UserError as error:
        raise UserError(f"{path}: {error}") from error


def _deck(data: Table, rules: str) -> Deck:
    check_written_version(data, VERSION)
    data = table(data, "The file", ("version", "rules", "cards"))
    if (meant := str(data.get("rules", rules)).strip().casefold()) != rules:
        cure = f"Add --rules {meant}." if meant in RULEBOOKS else likely(meant, RULEBOOKS)
        raise UserError(f"It is a deck for the {meant!r:.40} rules, not the {rules}. {cure}")
    known = list(RULEBOOKS[rules].deck)
    counts: dict[Card, int] = {}
    for written, count in table(data.get("cards", {}), "cards").items():
        cards = meant_cards(card_names().get(name_words(written), ()), known)
        if len(cards) != 1:
            cure = f"Choose from: {', '.join(cards)}." if cards else likely(written, known)
            raise UserError(f"{written!r:.70} is not one card of the {rules} rules. {cure}")
        if cards[0] in counts:
            raise UserError(f'The card "{cards[0]}" is listed twice. Keep one line for it.')
        counts[cards[0]] = _count(count, cards[0])
    if not HAND <= sum(counts.values()) <= MOST_CARDS:
        raise UserError(
            f"A deck has {HAND} to {MOST_CARDS} cards, and this has {sum(counts.values())}. "
            "List them under [cards], as in: Move = 12"
        )
    return tuple(card for card in known for _ in range(counts.get(card, 0)))


def _count(value: object, card: Card) -> int:
    text = str(value).strip()
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise UserError(f'The count of "{card}" must be a whole number, not {value!r:.40}.')
    return int(text)
