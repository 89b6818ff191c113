"""The speaker. Its stream stays open, so speech starts at once and no first word is swallowed."""

import time
from collections import deque
from dataclasses import dataclass

from voice_ref.audio.devices.device import STALL, Device
from voice_ref.audio.devices.microphone import Block
from voice_ref.samples import Samples, resample, silence

KEPT = 200  # blocks, if nobody takes them


@dataclass
class _Clip:
    samples: Samples
    text: str
    at: int = 0


class Speaker(Device):
    """What it has yet to play outlasts its stream, and goes on when another is opened."""

    direction = "output"

    def __init__(self, name: str | None) -> None:
        super().__init__(name)
        self.played: deque[Block] = deque(maxlen=KEPT)  # for the echo canceller
        self.begun: deque[tuple[str, float, float]] = deque(maxlen=KEPT)  # text, start and end
        self._clips: deque[_Clip] = deque()
        self._alive_until = 0.0

    @property
    def busy(self) -> bool:
        return bool(self._clips) and time.monotonic() < self._alive_until

    def open(self) -> None:
        rate = self.rate
        super().open()
        self._alive_until = time.monotonic() + STALL
        for clip in self._clips.copy():
            clip.samples, clip.at = resample(clip.samples, rate, self.rate), 0

    def give_up(self) -> None:
        # The echo canceller must learn that the last sound is over.
        self.played.append(Block(silence(2 * self.rate)[:, None], self.rate, time.monotonic()))

    def play(self, samples: Samples, text: str) -> None:
        self._clips.append(_Clip(samples, text))

    def stop(self) -> list[str]:
        cut, self._clips = self._clips, deque()  # the callback may be reading the old one
        return [clip.text for clip in cut.copy()]

    def _exchange(self, out: Samples, /) -> None:
        count, now = len(out), time.monotonic()
        clips, block, filled = self._clips, silence(count), 0
        self._alive_until = now + STALL
        while clips and filled < count:
            clip = clips[0]
            if not clip.at:
                self.begun.append((clip.text, now, now + len(clip.samples) / self.rate))
            piece = clip.samples[clip.at : clip.at + count - filled]
            block[filled : filled + len(piece)] = piece
            filled += len(piece)
            clip.at += len(piece)
            if clip.at >= len(clip.samples):
                clips.popleft()
        out[:] = block[:, None]
        self.played.append(Block(block[:, None], self.rate, now, first=self.fresh))
