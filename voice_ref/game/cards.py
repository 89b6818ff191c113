"""The cards, and a player's hand and two piles of them."""

import random
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal

from voice_ref.data import data_table

HAND = 3
MOST_OWN_CARDS = 20
LONGEST_CARD_NAME = 24  # letters, which fit a printed card
HANDS = range(2, 6)  # with a handicap


_ENTRIES = data_table("cards", "cards.toml")


@dataclass(frozen=True)
class OwnCard:
    """An attack card that a family has made up, for the standard rules."""

    name: str
    objects: tuple[str, ...]
    reach: Literal["melee", "throw"] = "melee"
    plays: tuple[str, ...] = ("power_attack", "power_stun")

    @property
    def card(self) -> "Card":
        return Card(self.name, self)


class Card(str):
    """A card is its name. All else about it is its entry in cards/cards.toml, or `own`."""

    def __new__(cls, name: str, own: OwnCard | None = None) -> "Card":
        return super().__new__(cls, name)

    def __init__(self, name: str, own: OwnCard | None = None) -> None:
        if not (own or (isinstance(name, str) and name in _ENTRIES)):
            raise ValueError(f"there is no card called {name!r}")
        self.own, self.entry = own, dict[str, Any](vars(own) if own else _ENTRIES[name])
        # The classic Power Attacks share theirs.
        self.heading = name if own else name.partition(" (")[0]
        self.objects: tuple[str, ...] = tuple(self.entry.get("objects", ()))
        self.reach: str | None = self.entry.get("reach")
        self.plays: tuple[str, ...] = tuple(self.entry.get("plays", ()))


CARDS = tuple(map(Card, _ENTRIES))
Deck = tuple[Card, ...]


def deck_of(rules: str, count: str = "count") -> dict[Card, int]:
    """How many of each card a rulebook's default deck has, the cheapest first."""
    cards = sorted((c for c in CARDS if rules in c.entry), key=lambda c: c.entry[rules]["rank"])
    return {card: card.entry[rules].get(count, card.entry[rules]["quick"]) for card in cards}


def cards_with(play: str, among: Iterable[Card] = CARDS) -> Deck:
    return tuple(card for card in among if play in card.plays)


COMBINATIONS = cards_with("attack_and_move") + cards_with("move_and_attack")


def objects_of(cards: Iterable[Card]) -> tuple[str, ...]:
    return tuple(thing for card in cards for thing in card.objects)


def shuffled(cards: Iterable[Card], seed: int) -> tuple[Deck, int]:
    """The cards and the next seed. Neither depends on the order in which the cards came."""
    chance, pile = random.Random(seed), sorted(cards)
    chance.shuffle(pile)
    return tuple(pile), chance.getrandbits(48)


@dataclass(frozen=True)
class Pockets:
    """The cards that the referee holds for a player. With the seed here, undo never deals anew."""

    hand: Deck
    draw: Deck
    discards: Deck = ()
    seed: int = 0  # of the next reshuffle

    @property
    def cards(self) -> Deck:
        return self.hand + self.draw + self.discards

    def filled(self, size: int = HAND) -> "Pockets":
        if len(self.hand) >= size or not (self.draw or self.discards):
            return self
        if not self.draw:
            draw, seed = shuffled(self.discards, self.seed)
            return Pockets(self.hand, draw, (), seed).filled(size)
        return replace(self, hand=self.hand + self.draw[:1], draw=self.draw[1:]).filled(size)

    def without(self, card: Card) -> "Pockets":
        at = self.hand.index(card)
        hand = self.hand[:at] + self.hand[at + 1 :]
        return Pockets(hand, self.draw, (*self.discards, card), self.seed)

    def regained(self) -> "Pockets":
        """With the last card played back in the hand."""
        return replace(self, hand=self.hand + self.discards[-1:], discards=self.discards[:-1])
