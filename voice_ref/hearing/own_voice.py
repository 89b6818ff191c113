"""The last defence against the referee's own voice: knowing its own words."""

import re
from collections import deque
from dataclasses import dataclass, replace

from rapidfuzz import fuzz

from voice_ref.heard import Heard

LATEST_ECHO = 1.0  # seconds after a sentence
CLEARLY_LOUDER = 12.0  # decibels above the echo that is left
SAME_WORDS = 75  # of 100


@dataclass(frozen=True)
class _Sentence:
    text: str
    start: float
    end: float


class OwnVoice:
    def __init__(self) -> None:
        self._sentences: deque[_Sentence] = deque(maxlen=16)

    def spoke(self, text: str, start: float, end: float) -> None:
        self._sentences.append(
            _Sentence(" ".join(re.findall(r"[\w']+", text.casefold())), start, end)
        )

    def hushed(self, now: float) -> None:
        cut = [replace(sentence, end=min(sentence.end, now)) for sentence in self._sentences]
        self._sentences.clear()
        self._sentences += cut

    def is_echo(self, heard: Heard, above_echo: float) -> bool:
        during = (
            s for s in self._sentences if s.start < heard.end and heard.start < s.end + LATEST_ECHO
        )
        spoken = " ".join(sentence.text for sentence in during)
        if not spoken or above_echo >= CLEARLY_LOUDER:
            return False
        return any(
            fuzz.partial_ratio(h.text, spoken) >= SAME_WORDS for h in heard.hearings if h.text
        )
