"""The cards, and a player's hand and two piles of them."""

import random
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

HAND = 3


class Card(StrEnum):
    MOVE = "Move"
    BLOCK = "Block"
    ATTACK_AND_MOVE = "Attack and Move"
    MOVE_AND_ATTACK = "Move and Attack"

    CHAIR = "Chair"
    SHELVES = "Shelves"
    TABLE = "Table"
    TV = "TV"
    WEAPON = "Weapon"
    LAMP = "Lamp"
    REFRIGERATOR = "Refrigerator"
    GARBAGE_CAN = "Garbage Can"

    ATTACK = "Attack"
    THROW = "Throw"
    GUARDIAN = "Guardian"
    POWER_STAIRCASE = "Power Attack (staircase)"
    POWER_CABINET = "Power Attack (cabinet)"
    POWER_TABLE = "Power Attack (table)"
    POWER_TV = "Power Attack (TV)"
    POWER_REFRIGERATOR = "Power Attack (refrigerator)"

    @property
    def heading(self) -> str:
        """Its name in the rules, which all the classic Power Attacks share."""
        return self.value.partition(" (")[0]

    @property
    def objects(self) -> tuple[str, ...]:
        """What must be in the room for its special play."""
        return _OBJECTS.get(self, ())


_OBJECTS = {
    Card.CHAIR: ("chair",),
    Card.SHELVES: ("shelves",),
    Card.TABLE: ("table", "desk", "counter"),
    Card.TV: ("tv", "computer"),
    Card.WEAPON: ("broom", "frying pan"),
    Card.LAMP: ("lamp",),
    Card.REFRIGERATOR: ("refrigerator",),
    Card.GARBAGE_CAN: ("garbage can",),
    Card.POWER_STAIRCASE: ("staircase",),
    Card.POWER_CABINET: ("cabinet",),
    Card.POWER_TABLE: ("table",),
    Card.POWER_TV: ("tv", "computer"),
    Card.POWER_REFRIGERATOR: ("refrigerator",),
}

COMBINATIONS = (Card.ATTACK_AND_MOVE, Card.MOVE_AND_ATTACK)
MOVES = (Card.MOVE, *COMBINATIONS)

Deck = tuple[Card, ...]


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

    def filled(self) -> "Pockets":
        if len(self.hand) >= HAND or not (self.draw or self.discards):
            return self
        if not self.draw:
            draw, seed = shuffled(self.discards, self.seed)
            return Pockets(self.hand, draw, (), seed).filled()
        return replace(self, hand=self.hand + self.draw[:1], draw=self.draw[1:]).filled()

    def without(self, card: Card) -> "Pockets":
        at = self.hand.index(card)
        hand = self.hand[:at] + self.hand[at + 1 :]
        return Pockets(hand, self.draw, (*self.discards, card), self.seed)

    def regained(self) -> "Pockets":
        """With the last card played back in the hand."""
        return replace(self, hand=self.hand + self.discards[-1:], discards=self.discards[:-1])
