"""The one check that rejects the referee's own words, however they reach a microphone.

From a speaker, the time of each sentence is known. A screen reader's voice is known to no echo
canceller, but it starts soon after a caption appears, and reads it once, from the top.
"""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from rapidfuzz import fuzz

from voice_ref.language.phrases import spoken
from voice_ref.utterance import Hypothesis, Utterance

LATEST_ECHO = 1.0  # seconds after a sentence
BARELY_LOUDER, CLEARLY_LOUDER = 8.0, 12.0  # decibels above the echo that is left
SAME_WORDS = 75  # of 100
LIKELIEST = 3  # hypotheses


@dataclass(frozen=True)
class _Sentence:
    text: str
    start: float
    end: float


class EchoPath(Enum):
    NONE = auto()  # a sound file
    FIXED = auto()
    MOVING = auto()  # to or from a phone, so the level of an echo says little


class OwnSpeech:
    def __init__(self) -> None:
        self._sentences: deque[_Sentence] = deque(maxlen=16)
        self._reader = _ScreenReader()

    def spoke(self, text: str, start: float, end: float) -> None:
        self._sentences.append(
            _Sentence(" ".join(re.findall(r"[\w']+", text.casefold())), start, end)
        )

    def hushed(self, now: float) -> None:
        cut = [replace(sentence, end=min(sentence.end, now)) for sentence in self._sentences]
        self._sentences.clear()
        self._sentences += cut

    def shown(self, text: str, now: float) -> None:
        """A caption that a screen reader may speak."""
        self._reader.shown(text, now)

    def claims(self, heard: Utterance, above_echo: float, path: EchoPath) -> bool:
        """Whether this is the referee. `above_echo` is decibels above the cancelled echo."""
        if above_echo < BARELY_LOUDER or self._reader.take(heard):
            return True
        if path is EchoPath.MOVING and self._matches(heard, heard.hypotheses[:LIKELIEST], 0.0):
            return True
        is_quiet = path is not EchoPath.NONE and above_echo < CLEARLY_LOUDER
        return is_quiet and self._matches(heard, heard.hypotheses, LATEST_ECHO)

    def is_a_screen_reader(self, heard: Utterance) -> bool:
        """Whether it is a screen reader after all, by its transcript or by what has followed it."""
        words = (Hypothesis(heard.transcript.text),) if heard.transcript else heard.hypotheses
        return self._reader.take(replace(heard, hypotheses=words))

    def _matches(self, heard: Utterance, hypotheses: Sequence[Hypothesis], after: float) -> bool:
        during = (s for s in self._sentences if s.start < heard.end and heard.start < s.end + after)
        spoken = " ".join(sentence.text for sentence in during)
        return any(fuzz.partial_ratio(h.text, spoken) >= SAME_WORDS for h in hypotheses if h.text)


STARTS_WITHIN = 8.0  # seconds of the line, or of the last piece of it
SURE, LIKELY = 80, 68  # of 100
SHORTEST_PROOF = 3  # words
MISSED = 80  # letters that the listener may have lost before a piece
RUNS_ON = 1.0  # seconds between two pieces of one reading, at most
LONGEST = 4000  # letters


class _ScreenReader:
    """Until one has been heard, only a close match of a caption's start is taken for it."""

    def __init__(self) -> None:
        self._unread = self._read = ""
        self._until = self._paused_at = float("-inf")
        self._audible = False

    def shown(self, text: str, now: float) -> None:
        if text:
            earlier = self._unread if now <= self._until and self._audible else ""
            self._unread = f"{earlier} {spoken(text)}".strip()[-LONGEST:]
            self._until = now + STARTS_WITHIN

    def take(self, heard: Utterance) -> bool:
        """Whether this is the reader, whose place in the text is then moved on."""
        if (end := self._read_to(heard)) is not None:
            self._read = f"{self._read} {self._unread[: end + 1]}"[-MISSED:]
            self._unread = self._unread[end:].partition(" ")[2]
        elif not self._was_skipped(heard):
            return False
        self._audible, self._paused_at = True, heard.end
        self._until = heard.end + STARTS_WITHIN
        return True

    def _was_skipped(self, heard: Utterance) -> bool:
        """A misheard piece can move the place too far. A short answer at the end is a player's."""
        text, goes_on = spoken(heard.text), bool(self._unread) or heard.end < self._paused_at
        return (
            heard.start - self._paused_at < RUNS_ON
            and (goes_on or len(text.split()) > SHORTEST_PROOF)
            and fuzz.partial_ratio(text, self._read) >= SURE
        )

    def _read_to(self, heard: Utterance) -> int | None:
        if heard.start > self._until or not self._unread:
            return None
        for text in (spoken(hypothesis.text) for hypothesis in heard.hypotheses[:3]):
            if self._audible:
                near = self._unread[: len(text) + MISSED]
                found = fuzz.partial_ratio_alignment(text, near, score_cutoff=LIKELY)
                if found and len(text) <= 2 * len(near):
                    return found.dest_end - 1
            elif len(words := text.split()) >= min(SHORTEST_PROOF, len(self._unread.split())):
                start = self._unread[: len(text)]
                if start.split()[:1] == words[:1] and fuzz.ratio(text, start) >= SURE:
                    return len(text) - 1
        return None
