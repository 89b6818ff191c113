"""Names that would break a match, names and names that the referee makes up."""

from collections.abc import Collection, Iterable
from itertools import count

from voice_ref.game.house import House
from voice_ref.game.plays import GUARDIAN
from voice_ref.language.names import place_names
from voice_ref.language.phrases import file_stem, load, name_words
from voice_ref.language.vocabulary import is_card_word, known_objects, object_named
from voice_ref.language.wording import say

LONGEST_NAME = 50  # letters
SAVED = "houses/"  # within the data folder


def why_not_named(name: str, house: House, others: Iterable[str]) -> str:
    """Why no player can have this name here, or nothing."""
    words = name_words(name)
    if words in map(name_words, others):
        return say("interview_refused", "twice", name=name)
    if len(name) > LONGEST_NAME:
        return say("interview_refused", "too_long", limit=LONGEST_NAME)
    things = {*known_objects(), *(thing for room in house.rooms for thing in room.objects)}
    is_own = (
        any(words in names for names in place_names(house)) or object_named(name.lower()) in things
    )
    # A match tells Mum from "Mum and Dad's room".
    owners = (name_words(room.rpartition("'s")[0]) for room in house.room)
    is_own &= not any({*words} <= {*owner} for owner in owners)
    if is_own or is_card_word(words) or name == GUARDIAN:
        return say("interview_refused", "taken", name=name)
    return ""


def fighters(taken: Iterable[str]) -> list[str]:
    used = set(map(name_words, taken))
    return [name.title() for name in load("things")["fighters"] if (name,) not in used]


def number_word(number: int) -> str:
    words: list[str] = load("things")["numbers"]
    return words[number] if number < len(words) else str(number)


def unused(name: str, taken: Iterable[str]) -> str:
    """The name, with a number after it if need be."""
    used = set(map(name_words, taken))
    numbered = (f"{name} {number_word(n).title()}" if n > 1 else name for n in count(1))
    return next(one for one in numbered if name_words(one) not in used)


def free_file(name: str, taken: Collection[str]) -> str:
    """Where a new house of this name is saved. `taken` are the stems of the files there."""
    stems = (f"{file_stem(name)}-{n}" if n > 1 else file_stem(name) for n in count(1))
    return f"{SAVED}{next(stem for stem in stems if stem not in taken)}.toml"
