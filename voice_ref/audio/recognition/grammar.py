"""Fitting phrases to a recogniser's lexicon, and its hypotheses back to the phrases' own words."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

from voice_ref.audio.recognition.names import StandIn, stand_ins
from voice_ref.audio.recognition.recognizer import Decoder, Recognizer
from voice_ref.samples import Samples
from voice_ref.utterance import Hypothesis


class Grammar:
    """Phrases as this recogniser can hear them. Each word of `names` is made hearable."""

    def __init__(
        self,
        recognizer: Recognizer,
        likeliest: Sequence[str],
        others: Sequence[str],
        names: Sequence[str],
        spares: Sequence[str],
    ) -> None:
        self._recognizer = recognizer
        knows = cache(recognizer.knows)
        taken = {word for phrase in (*likeliest, *others) for word in phrase.split()}
        words = (word.removesuffix("'s") for name in names for word in name.split())
        self.stand_ins: list[StandIn] = stand_ins(words, recognizer, taken, spares)
        heard_as = {stand_in.word: stand_in.heard_as for stand_in in self.stand_ins}

        def hearable(word: str) -> str:
            # "Carmen's turn" is heard well enough as "carmen is turn", which is matched the same.
            stem = word.removesuffix("'s")
            return (
                word if knows(word) else heard_as.get(stem, stem) + ("" if stem == word else " is")
            )

        def fitted(phrases: Sequence[str]) -> list[str]:
            respelled = (" ".join(map(hearable, phrase.split())) for phrase in phrases)
            return [p for p in respelled if p and all(map(knows, p.split()))]

        self.fitted, self._likeliest = fitted, fitted(likeliest)
        self._phrases = self._likeliest + fitted(others)
        self.pairs = {pair for phrase in set(self._phrases) for pair in _word_pairs(phrase)}

    def decoder(self) -> "GrammarDecoder":
        return GrammarDecoder(self._recognizer.decoder(self._phrases, self._likeliest), self)


class GrammarDecoder:
    def __init__(self, decoder: Decoder, grammar: Grammar) -> None:
        self._decoder, self._names, self._pairs = decoder, grammar.stand_ins, grammar.pairs
        self._fitted = grammar.fitted

    def feed(self, samples: Samples) -> None:
        self._decoder.feed(samples)

    def finish(self) -> list[Hypothesis]:
        return [
            replace(h, text=self._named(h.text), odd=len(_word_pairs(h.text) - self._pairs))
            for h in self._decoder.finish()
        ]

    def among(self, phrases: Sequence[str]) -> list[Hypothesis]:
        found = self._decoder.among(self._fitted(phrases))
        return [replace(h, text=self._named(h.text)) for h in found]

    def _named(self, text: str) -> str:
        for name in self._names:
            text = re.sub(rf"\b{re.escape(name.heard_as)}\b", name.word, text)
        return text


def _word_pairs(phrase: str) -> set[tuple[str, str]]:
    """Each word with the next, and with the start and the end."""
    return set(pairwise(["", *phrase.split(), ""]))
