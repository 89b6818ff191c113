"""Speaking without holding up the referee: sentence by sentence, on a thread of its own."""

import queue
import re
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

import numpy as np

from voice_ref.audio.speech.chimes import chime
from voice_ref.audio.speech.effects import EFFECTS, effect
from voice_ref.audio.speech.voice import PATIENCE, SystemVoice, Voice
from voice_ref.samples import Samples, resample, silence

LOUDNESS = 0.45  # a sentence's peak at the usual volume
VOLUME_STEP = 1.3
SPEED_STEP = 1.15
AUDIBLE = 0.01  # of a sentence's peak
BETWEEN_SENTENCES = 0.15  # seconds
CACHED = 64  # sentences
STUCK = 3 * PATIENCE  # seconds on one sentence; two tries of an engine that can be killed take less


class Output(Protocol):
    @property
    def rate(self) -> int: ...

    @property
    def busy(self) -> bool: ...

    def play(self, samples: Samples, text: str) -> None: ...

    def stop(self) -> list[str]:
        """Returns the texts that were not played to their end."""


@dataclass(frozen=True)
class _Job:
    sentence: str
    volume: int
    speed: int
    era: int
    is_chime: bool = False


class SpeechQueue:
    def __init__(self, voice: Voice, output: Output, on_fault: Callable[[str], None]) -> None:
        self.stumbles = 0  # sentences that took a second try
        self._working_since: float | None = None
        self._voice, self._output, self._on_fault = voice, output, on_fault
        self._render = lru_cache(CACHED)(self._render_afresh)
        self._jobs: queue.Queue[_Job | None] = queue.Queue()
        self._era = 0  # `hush` begins a new one, and older jobs are dropped
        self._unrendered: deque[str] = deque()
        self._lock = threading.Lock()
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    @property
    def busy(self) -> bool:
        return bool(self._jobs.unfinished_tasks) or self._output.busy

    @property
    def stuck(self) -> bool:
        since = self._working_since
        return since is not None and time.monotonic() - since > STUCK

    def say(self, text: str, volume: int = 0, speed: int = 0) -> None:
        for sentence in re.split(r"(?<=[.!?])\s+", text):
            self._unrendered.append(sentence)
            self._jobs.put(_Job(sentence, volume, speed, self._era))

    def chime(self, name: str, volume: int = 0) -> None:
        self._jobs.put(_Job(name, volume, 0, self._era, is_chime=True))

    def hush(self) -> str:
        """Stop at once, and return what was left unsaid."""
        with self._lock:
            self._era += 1
            unsaid, self._unrendered = [*self._output.stop(), *self._unrendered], deque()
        return " ".join(filter(None, unsaid))

    def close(self) -> None:
        self.hush()
        self._jobs.put(None)
        self._thread.join(timeout=0 if self.stuck else 1)
        self._voice.close()

    def _work(self) -> None:
        while job := self._jobs.get():
            self._working_since = time.monotonic()
            samples = self._sound(job) if job.era == self._era else silence(0)
            self._working_since = None
            with self._lock:
                if job.era == self._era:
                    text = "" if job.is_chime else self._unrendered.popleft()
                    self._output.play(samples * LOUDNESS * VOLUME_STEP**job.volume, text)
            self._jobs.task_done()

    def _sound(self, job: _Job) -> Samples:
        if job.is_chime:
            return (effect if job.sentence in EFFECTS else chime)(job.sentence, self._output.rate)
        for again in (False, True):
            try:
                samples = self._render(job.sentence, job.speed, self._output.rate)
            except Exception as error:  # whatever an engine raises, this thread must go on
                fault = str(error)
            else:
                self.stumbles += again
                return samples
        self._on_fault(fault)
        return silence(0)

    def _render_afresh(self, sentence: str, speed: int, rate: int) -> Samples:
        samples, made_at = self._voice.render(sentence, SPEED_STEP**speed)
        peak = float(np.abs(samples).max(initial=0))
        if not peak:
            return silence(0)
        audible = np.flatnonzero(np.abs(samples) > peak * AUDIBLE)
        trimmed = resample(samples[audible[0] : audible[-1] + 1] / peak, made_at, rate)
        return np.concatenate((trimmed, silence(int(BETWEEN_SENTENCES * rate))))


class FailoverSpeech:
    """A queue whose voice is replaced by the system's if it hangs."""

    def __init__(self, voice: Voice, output: Output, warn: Callable[[str], None]) -> None:
        self._output, self._warn = output, warn
        self.queue = SpeechQueue(voice, output, warn)
        self._volume_and_speed = 0, 0

    def say(self, text: str, volume: int, speed: int) -> None:
        self._volume_and_speed = volume, speed
        if text:
            self.queue.say(text, volume, speed)

    def recover(self) -> bool:
        """Whether the engine has failed since the last call."""
        old = self.queue
        stumbled, old.stumbles = old.stumbles, 0
        if not old.stuck:
            return bool(stumbled)
        unsaid = old.hush()
        old.close()
        self.queue = SpeechQueue(SystemVoice(), self._output, self._warn)
        self.say(unsaid, *self._volume_and_speed)
        return True
