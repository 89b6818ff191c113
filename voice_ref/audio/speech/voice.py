"""A sentence as samples, from pyttsx3."""

import json
import queue
import subprocess
import sys
import threading
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import IO, Protocol

import numpy as np
import soundfile

from voice_ref.errors import UserError
from voice_ref.samples import Samples
from voice_ref.scratch import scratch_folder

PATIENCE = 10.0  # seconds for one sentence, the engine's start included
CURE = "On Linux, install espeak-ng. --mute plays with captions alone."


class Voice(Protocol):
    def render(self, text: str, speed: float) -> tuple[Samples, int]:
        """The samples and their rate. Raises UserError if the engine fails, and may work again."""

    def close(self) -> None: ...


def speakable(text: str) -> str:
    """The text without marks that an engine would take for commands or markup."""
    kept = (c if unicodedata.category(c)[0] in "LMN" or c in "'’.,!?:;-" else " " for c in text)
    return "".join(kept)


class SystemVoice:
    def __init__(self, patience: float = PATIENCE) -> None:
        self._patience, self._closed = patience, False
        self._start()

    def render(self, text: str, speed: float) -> tuple[Samples, int]:
        try:
            # A new folder each time: the system sweeps away one that has lain for days.
            with scratch_folder() as folder:
                # AIFF on macOS; soundfile can tell.
                return self._render(text, speed, Path(folder) / "sentence.wav")
        except UserError:
            if not self._closed:
                self._stop()
                self._start()
            raise

    def close(self) -> None:
        self._closed = True
        self._stop()

    def _start(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-m", "voice_ref.audio.speech.render"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self._answers: queue.SimpleQueue[bool] = queue.SimpleQueue()
        threading.Thread(
            target=_listen, args=(self.process.stdout, self._answers), daemon=True
        ).start()

    def _stop(self) -> None:
        self.process.kill()
        self.process.wait()
        if self.process.stdin:
            with suppress(OSError):
                self.process.stdin.close()

    def _render(self, text: str, speed: float, path: Path) -> tuple[Samples, int]:
        job = json.dumps({"text": speakable(text), "speed": speed, "path": str(path)})
        try:
            print(job, file=self.process.stdin, flush=True)
            if not self._answers.get(timeout=self._patience):
                raise UserError(f"The speech engine does not start. {CURE}")
            samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
        except queue.Empty as error:
            raise UserError(f"The speech engine hangs. {CURE}") from error
        except (OSError, ValueError, soundfile.LibsndfileError) as error:
            raise UserError(f"The speech engine makes no sound. {CURE}") from error
        return np.asarray(samples.mean(axis=1), np.float32), int(rate)


def _listen(lines: IO[str], answers: "queue.SimpleQueue[bool]") -> None:
    with lines:
        for _ in lines:
            answers.put(True)
    answers.put(False)
