"""The last defence against the referee's own voice: knowing its own words."""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rapidfuzz import fuzz

from voice_ref.heard import Heard, Hearing

LATEST_ECHO = 1.0  # seconds after a sentence
CLEARLY_LOUDER = 12.0  # decibels above the echo that is left
SAME_WORDS = 75  # of 100
LIKELIEST = 3  # hearings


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
        return above_echo < CLEARLY_LOUDER and self._matches(heard, heard.hearings, LATEST_ECHO)

    def is_own(self, heard: Heard) -> bool:
        """However loud it is: a phone moves about, so the level of an echo says little there."""
        return self._matches(heard, heard.hearings[:LIKELIEST], 0.0)

    def _matches(self, heard: Heard, hearings: Sequence[Hearing], after: float) -> bool:
        during = (s for s in self._sentences if s.start < heard.end and heard.start < s.end + after)
        spoken = " ".join(sentence.text for sentence in during)
        return any(fuzz.partial_ratio(h.text, spoken) >= SAME_WORDS for h in hearings if h.text)
