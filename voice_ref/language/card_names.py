"""The cards by name: in a deck file, in a play that names its card, and in a discard."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from voice_ref.game.cards import CARDS, Card, OwnCard
from voice_ref.language import english
from voice_ref.language.phrases import Words, load, name_words


@lru_cache(8)
def card_names(own: tuple[OwnCard, ...] = ()) -> dict[Words, tuple[Card, ...]]:
    """Each name with the cards, of either rulebook, that it could mean."""
    names: dict[Words, list[Card]] = defaultdict(list)
    everyday = load("things")["objects"]
    for card in (*CARDS, *(one.card for one in own)):
        things = [name for thing in card.objects for name in (thing, *everyday.get(thing, ()))]
        phrases = [str(card), card.heading, *things]
        if card.heading != card:
            for template in load("things")["power_card"]:
                phrases += (template.format(object=thing) for thing in things)
        for words in dict.fromkeys(map(name_words, phrases)):
            names[words].append(card)
    return {words: tuple(cards) for words, cards in names.items()}


def written_cards(name: str) -> tuple[Card, ...]:
    """The cards that a name in a file could mean, however it is spaced: "AttackAndMove cards"."""
    letters = english.singular("".join(name_words(name.replace("+", "&")))).removesuffix("card")
    others = load("cards")["written"]
    names = [
        *card_names().items(),
        *((name_words(other), (Card(card),)) for card in others for other in others[card]),
    ]
    forms = {english.singular(letters), english.plural(english.singular(letters))}
    return tuple({c: None for words, cards in names if "".join(words) in forms for c in cards})


def meant_cards(named: Iterable[Card], among: Iterable[Card]) -> list[Card]:
    known = set(among)
    return [card for card in named if card in known]
