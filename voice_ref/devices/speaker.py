"""The speaker. Its stream stays open, so speech starts at once and no first word is swallowed."""

import time
from collections import deque
from dataclasses import dataclass

from voice_ref.devices.microphone import Block
from voice_ref.devices.portaudio import open_stream
from voice_ref.sound import Samples, silence

KEPT = 200  # blocks, if nobody takes them


@dataclass
class _Clip:
    samples: Samples
    text: str
    at: int = 0


class Speaker:
    def __init__(self, name: str | None) -> None:
        self.played: deque[Block] = deque(maxlen=KEPT)  # for the echo canceller
        self.begun: deque[tuple[str, float, float]] = deque(maxlen=KEPT)  # text, start and end
        self._clips: deque[_Clip] = deque()
        self._stream = open_stream("output", name, self._fill)
        self.rate = int(self._stream.samplerate)
        self._stream.start()

    @property
    def busy(self) -> bool:
        return bool(self._clips) and bool(self._stream.active)

    def play(self, samples: Samples, text: str) -> None:
        self._clips.append(_Clip(samples, text))

    def stop(self) -> list[str]:
        cut, self._clips = self._clips, deque()  # the callback may be reading the old one
        return [clip.text for clip in cut.copy()]

    def close(self) -> None:
        self._stream.close()

    def _fill(self, out: Samples, count: int, *_: object) -> None:
        clips, block, filled, now = self._clips, silence(count), 0, time.monotonic()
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
        self.played.append(Block(block[:, None], self.rate, now))
