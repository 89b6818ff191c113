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
RUNS_ON = 1.0  # seconds between two pieces of one reading, at most
LONGEST = 4000  # letters


class ReadBack:
    def __init__(self) -> None:
        self._unread = self._read = ""
        self._until = self._paused_at = float("-inf")
        self._audible = False

    def shown(self, text: str, now: float) -> None:
        if text:
            earlier = self._unread if now <= self._until and self._audible else ""
            self._unread = f"{earlier} {spoken(text)}".strip()[-LONGEST:]
            self._until = now + STARTS_WITHIN

    def is_echo(self, heard: Heard) -> bool:
        return self._read_to(heard) is not None or self._was_skipped(heard)

    def take(self, heard: Heard) -> bool:
        """Whether this is the reader, whose place in the text is then moved on."""
        if (end := self._read_to(heard)) is not None:
            self._read = f"{self._read} {self._unread[: end + 1]}"[-MISSED:]
            self._unread = self._unread[end:].partition(" ")[2]
        elif not self._was_skipped(heard):
            return False
        self._audible, self._paused_at = True, heard.end
        self._until = heard.end + STARTS_WITHIN
        return True

    def _was_skipped(self, heard: Heard) -> bool:
        """A misheard piece can move the place too far. A short answer at the end is a player's."""
        text = spoken(heard.text)
        return (
            heard.start - self._paused_at < RUNS_ON
            and (bool(self._unread) or len(text.split()) > SHORTEST_PROOF)
            and fuzz.partial_ratio(text, self._read) >= SURE
        )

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
