"""A few whole phrases to listen for, amid everyday talk."""

from collections.abc import Mapping, Sequence
from itertools import cycle, islice
from typing import Generic, TypeVar

from voice_ref.heard import Heard
from voice_ref.language.expected import PER_SMALL_TALK, PER_UNKNOWN, UNKNOWN, Expected
from voice_ref.language.phrases import BREAKS, Words, split, word_list
from voice_ref.language.requests import after_call_word

Choice = TypeVar("Choice")

PER_CHOICE = 100  # a recogniser weighs a phrase by how often it is listed
HALVED = 3  # one in so many is also listed in pieces
CLOSE = 1.0  # a hearing that costs no more than this fits as well as the best
SOON, MORE_MAY_COME = 0.2, 0.8  # seconds of quiet


def words_of(text: str) -> Words:
    return tuple(word for word in split(text) if word not in BREAKS)


class Phrasebook(Generic[Choice]):
    def __init__(self, phrases: Mapping[Choice, Sequence[str]], names: Sequence[str] = ()) -> None:
        self._choices = {words_of(p): choice for choice, ways in phrases.items() for p in ways}
        listed = [
            phrase
            for ways in phrases.values()
            for phrase in islice(cycle(ways), max(PER_CHOICE, len(ways)))
        ]
        # A pause can fall anywhere, and what is on each side of it is then heard by itself.
        halves = [
            " ".join(half)
            for words in map(str.split, listed[::HALVED])
            for at in range(1, len(words))
            for half in (words[:at], words[at:])
        ]
        talk = (*word_list("small_talk") * PER_SMALL_TALK, *word_list("decoys"))
        self.expected = Expected([*listed, *halves], [*talk, *[UNKNOWN] * PER_UNKNOWN], names)

    def typed(self, line: str) -> Choice | None:
        whole = self._choices.get(words_of(line))
        return self._choices.get(after_call_word(line) or ()) if whole is None else whole

    def heard(self, heard: Heard) -> Choice | None:
        """By the best hearing, or by one as good that has most of its words from the best."""
        best = words_of(heard.text)
        for hearing in heard.hearings:
            words, choice = words_of(hearing.text), self.typed(hearing.text)
            alike = 2 * sum(word in best for word in words) > len(words)
            if choice is not None and hearing.cost <= CLOSE and alike:
                return choice
        return None

    def patience(self, heard: Heard) -> float:
        """It waits only after the beginning of a phrase, so talk is not joined to what follows."""
        words = words_of(heard.text)
        begun = any(phrase[: len(words)] == words for phrase in self._choices)
        return MORE_MAY_COME if begun and self.heard(heard) is None else SOON
