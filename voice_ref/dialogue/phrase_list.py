"""Modes that listen for a few whole phrases, amid everyday talk."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from itertools import cycle, islice

from voice_ref.dialogue.candidates import Candidate
from voice_ref.dialogue.inputs import Input
from voice_ref.dialogue.mode import Decision, Mode, Shared
from voice_ref.language.expected import PER_SMALL_TALK, PER_UNKNOWN, Expected
from voice_ref.language.matcher import Matcher
from voice_ref.language.meaning import Request
from voice_ref.language.phrases import bare_words, word_list
from voice_ref.language.requests import after_call_word
from voice_ref.utterance import UNKNOWN, Utterance

PER_CHOICE = 100  # a recogniser weighs a phrase by how often it is listed
HALVED = 3  # one in so many is also listed in pieces
CLOSE = 1.0  # a hypothesis that costs no more than this fits as well as the best
SOON, MORE_MAY_COME = 0.2, 0.8  # seconds of quiet


class PhraseList:
    def __init__(self, phrases: Mapping[Request, Sequence[str]], names: Sequence[str] = ()) -> None:
        self._choices = Matcher((bare_words(p), one) for one, ways in phrases.items() for p in ways)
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
        self.expected = Expected([*listed, *halves], [*talk, *[UNKNOWN] * PER_UNKNOWN], names=names)

    def typed(self, line: str) -> Request | None:
        whole = self._choices.whole(bare_words(line))
        return self._choices.whole(after_call_word(line) or ()) if whole is None else whole

    def heard(self, heard: Utterance) -> Request | None:
        """By the best hypothesis, or by one as good that has most of its words from the best."""
        best = bare_words(heard.text)
        for hypothesis in heard.hypotheses:
            words, choice = bare_words(hypothesis.text), self.typed(hypothesis.text)
            alike = 2 * sum(word in best for word in words) > len(words)
            if choice is not None and hypothesis.cost <= CLOSE and alike:
                return choice
        return None

    def within(self, heard: Utterance, word: str) -> Request | None:
        """A phrase with this word in it, anywhere in the best hypothesis, unless it is retold."""
        words = bare_words(heard.text)
        retelling = (("say",), ("the",))
        starts = (at for at in range(len(words)) if words[at - 1 : at] not in retelling)
        found = (
            (one, words[at:end])
            for at in starts
            for one, end, _ in self._choices.starting(words, at)
        )
        return next((one for one, phrase in found if word in phrase), None)

    def wait_after(self, heard: Utterance) -> float:
        """It waits only after the beginning of a phrase, so talk is not joined to what follows."""
        words = bare_words(heard.text)
        begun = self._choices.begins_with(words)
        return MORE_MAY_COME if begun and self.heard(heard) is None else SOON


class PhraseMode(Mode):
    def __init__(self, shared: Shared, phrases: PhraseList) -> None:
        super().__init__(shared)
        self.phrases = phrases

    def expected(self) -> Expected:
        return self.phrases.expected

    def interpret(self, given: Input) -> Decision:
        heard = given.utterance
        request = self.heard(heard) if given.is_spoken else self.typed(heard.text)
        chosen = Candidate(heard.hypotheses[0], (request,) if request else ())
        return Decision(given, chosen, self.phrases.wait_after(heard))

    def heard(self, heard: Utterance) -> Request | None:
        return self.phrases.heard(heard)

    @abstractmethod
    def typed(self, line: str) -> Request | None: ...
