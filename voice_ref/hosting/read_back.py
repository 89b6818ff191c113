"""Knowing the referee's own captions when a screen reader speaks them to the microphone.

No canceller knows that voice. But a reader starts soon after a line appears, and reads it once,
from the top. Until one has been heard doing so, only a close match of a line's start is dropped.
"""

from rapidfuzz import fuzz

from voice_ref.heard import Heard
from voice_ref.language.phrases import spoken

STARTS_WITHIN = 8.0  # seconds of the line, or of the last piece of it
SURE, LIKELY = 80, 68  # of 100
SHORTEST_PROOF = 3  # words
MISSED = 80  # letters that the ear may have lost before a piece
LONGEST = 4000  # letters


class ReadBack:
    def __init__(self) -> None:
        self._unread = ""
        self._until = float("-inf")
        self._audible = False

    def shown(self, text: str, now: float) -> None:
        if text:
            earlier = self._unread if now <= self._until and self._audible else ""
            self._unread = f"{earlier} {spoken(text)}".strip()[-LONGEST:]
            self._until = now + STARTS_WITHIN

    def is_echo(self, heard: Heard) -> bool:
        return self._read_to(heard) is not None

    def take(self, heard: Heard) -> bool:
        """Whether this is the reader, whose place in the text is then moved on."""
        if (end := self._read_to(heard)) is not None:
            self._unread = self._unread[end:].partition(" ")[2]
            self._audible, self._until = True, heard.end + STARTS_WITHIN
        return end is not None

    def _read_to(self, heard: Heard) -> int | None:
        if heard.start > self._until or not self._unread:
            return None
        for text in (spoken(hearing.text) for hearing in heard.hearings[:3]):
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
