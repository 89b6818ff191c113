"""The referee's voice on phones: a speaker that sends each sentence with the time to play it."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from voice_ref.samples import RATE, Samples, silence

# In seconds.
HEAD_START = 0.15  # for a sentence to reach the phones
EARLY = 0.2  # the echo canceller must have a sound before its echo, and clocks disagree a little
KEPT = 5.0
ADRIFT = 0.25


@dataclass(frozen=True)
class Clip:
    samples: Samples
    text: str
    start: float  # on the monotonic clock

    @property
    def end(self) -> float:
        return self.start + len(self.samples) / RATE


class PhoneSpeaker:
    """The speech thread writes and the main thread reads, so its tuples are replaced whole."""

    rate = RATE

    def __init__(self) -> None:
        self.listeners: tuple[Callable[[Clip | None], None], ...] = ()  # None says to stop
        self._clips: tuple[Clip, ...] = ()
        self._told = float("-inf")  # the start of the last clip that `take_begun` gave
        self._places: dict[str, float] = {}

    @property
    def used(self) -> bool:
        return bool(self._clips)

    @property
    def busy(self) -> bool:
        return any(clip.end > time.monotonic() for clip in self._clips)

    def play(self, samples: Samples, text: str) -> None:
        now = time.monotonic()
        kept = tuple(clip for clip in self._clips if clip.end > now - KEPT)
        clip = Clip(samples, text, max([now + HEAD_START, *(clip.end for clip in kept)]))
        self._clips = (*kept, clip)
        for listener in self.listeners:
            listener(clip)

    def stop(self) -> list[str]:
        now = time.monotonic()
        if unsaid := [clip.text for clip in self._clips if clip.end > now]:
            self._clips = tuple(
                replace(clip, samples=clip.samples[: int((now - clip.start) * RATE)])
                for clip in self._clips
                if clip.start < now
            )
            for listener in self.listeners:
                listener(None)
        return unsaid

    def take_begun(self, now: float) -> list[tuple[str, float, float]]:
        """The text, start and end of each sentence that has begun since the last call."""
        begun = [clip for clip in self._clips if self._told < clip.start <= now]
        self._told = begun[-1].start if begun else self._told
        return [(clip.text, clip.start, clip.end) for clip in begun]

    def played(self, source: str, count: int, until: float) -> Samples:
        """What was played beside these samples of a source, in one unbroken stream for each."""
        due = until + EARLY - count / RATE
        start = self._places.get(source, due)
        start = start if abs(start - due) < ADRIFT else due
        self._places[source], out = start + count / RATE, silence(count)
        for clip in self._clips:
            at = round((start - clip.start) * RATE)
            if -count < at < len(clip.samples):
                piece = clip.samples[max(0, at) : at + count]
                out[max(0, -at) : max(0, -at) + len(piece)] = piece
        return out
