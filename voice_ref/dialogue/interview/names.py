"""Names that would break a match, names that the referee makes up, and lists of names."""

from collections.abc import Iterable
from itertools import count

from voice_ref.game.house import House
from voice_ref.game.plays import GUARDIAN
from voice_ref.language import english
from voice_ref.language.phrases import load, name_words
from voice_ref.language.vocabulary import Kind, Vocabulary, is_card_word
from voice_ref.language.wording import say


def why_not_named(name: str, house: House, others: Iterable[str]) -> str:
    """Why no player can have this name here, or nothing."""
    words = name_words(name)
    if words in map(name_words, others):
        return say("interview_refused", "twice", name=name)
    found = Vocabulary(house, ()).find(words)
    is_own = len(found) == 1 and found[0].kind in (Kind.PLACE, Kind.OBJECT) and not found[0].fuzzy
    # A match tells Mum from "Mum and Dad's room".
    owners = (name_words(room.rpartition(english.POSSESSIVE)[0]) for room in house.room)
    is_own &= not any({*words} <= {*owner} for owner in owners)
    if is_own or is_card_word(words) or name == GUARDIAN:
        return say("interview_refused", "taken", name=name)
    return ""


def fighters(taken: Iterable[str]) -> list[str]:
    used = set(map(name_words, taken))
    return [name.title() for name in load("things")["fighters"] if (name,) not in used]


def joined(items: Iterable[str], joiner: str = "and") -> str:
    """A list with no commas, since a clause of one name would be an answer."""
    text, *rest = list(items) or [""]
    for item in rest:
        text = say("grammar", joiner, first=text, last=item)
    return text


def number_word(number: int) -> str:
    words: list[str] = load("things")["numbers"]
    return words[number] if number < len(words) else str(number)


def unused(name: str, taken: Iterable[str]) -> str:
    """The name, with a number after it if need be."""
    used = set(map(name_words, taken))
    numbered = (f"{name} {number_word(n).title()}" if n > 1 else name for n in count(1))
    return next(one for one in numbered if name_words(one) not in used)
