"""Fitting phrases to a recogniser's lexicon, and its hearings back to the phrases' own words."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from voice_ref.heard import Hearing
from voice_ref.hearing.names import StandIn, stand_ins
from voice_ref.hearing.recognizer import Recognizer
from voice_ref.sound import Samples


class Grammar:
    """Phrases as this recogniser can hear them. Each word of `names` is made hearable."""

    def __init__(
        self,
        recognizer: Recognizer,
        phrases: Sequence[str],
        names: Sequence[str],
        spares: Sequence[str],
    ) -> None:
        self._recognizer = recognizer
        knows = cache(recognizer.knows)
        taken = {word for phrase in phrases for word in phrase.split()}
        words = (word.removesuffix("'s") for name in names for word in name.split())
        self.stand_ins: list[StandIn] = stand_ins(words, recognizer, taken, spares)
        heard_as = {stand_in.word: stand_in.heard_as for stand_in in self.stand_ins}

        def hearable(word: str) -> str:
            # "Carmen's turn" is heard well enough as "carmen is turn", which is matched the same.
            stem = word.removesuffix("'s")
            return word if knows(word) else heard_as.get(stem, stem) + " is" * (stem != word)

        respelled = (" ".join(map(hearable, phrase.split())) for phrase in phrases)
        self._phrases = [p for p in respelled if p and all(map(knows, p.split()))]

    def decoder(self) -> "NamedDecoder":
        return NamedDecoder(self._recognizer, self._phrases, self.stand_ins)


class NamedDecoder:
    def __init__(self, recognizer: Recognizer, phrases: list[str], names: list[StandIn]) -> None:
        self._decoder = recognizer.decoder(phrases)
        self._names = names

    def feed(self, samples: Samples) -> None:
        self._decoder.feed(samples)

    def finish(self) -> list[Hearing]:
        return [replace(h, text=self._named(h.text)) for h in self._decoder.finish()]

    def _named(self, text: str) -> str:
        for name in self._names:
            text = re.sub(rf"\b{re.escape(name.heard_as)}\b", name.word, text)
        return text
