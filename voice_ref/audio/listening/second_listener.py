"""The second listener's thread, on which its model is loaded and utterances are transcribed."""

import queue
import threading
from collections.abc import Callable
from dataclasses import dataclass, field

from voice_ref.audio.recognition.moonshine import Moonshine
from voice_ref.audio.samples import Samples
from voice_ref.errors import UserError
from voice_ref.utterance import Transcript

MOST_LATE = 3  # transcripts in a row, before the machine counts as too slow


class TooSlowError(UserError):
    pass


@dataclass
class Transcription:
    sound: Samples
    transcript: Transcript | None = None
    is_wanted: bool = True
    done: threading.Event = field(default_factory=threading.Event)


class SecondListener:
    def __init__(
        self, load: Callable[[], Moonshine], fetch: Callable[[], object] = lambda: None
    ) -> None:
        self._load, self._fetch, self._late = load, fetch, 0
        self._in_model = threading.Lock()
        self._model: Moonshine | None = None
        self._loaded = threading.Event()
        self._trouble: UserError | None = None
        self._queue: queue.SimpleQueue[Transcription | None] = queue.SimpleQueue()
        self._closed = False
        threading.Thread(target=self._work, name="second listener", daemon=True).start()

    def is_ready(self, *, wait: bool) -> bool:
        if wait:
            self._loaded.wait()
        return self._model is not None and self._late < MOST_LATE

    def begin(self, sound: Samples) -> Transcription:
        self._queue.put(transcription := Transcription(sound))
        return transcription

    def finish(self, transcription: Transcription) -> Transcript | None:
        """Its transcript, or none if that is late."""
        transcription.is_wanted = is_done = transcription.done.is_set()
        if self._late < MOST_LATE:
            self._late = 0 if is_done else self._late + 1
            if self._late == MOST_LATE:
                self._trouble = TooSlowError()
        return transcription.transcript if is_done else None

    def take_trouble(self) -> UserError | None:
        """Why it does not listen, once."""
        if trouble := self._trouble:
            self._trouble = None
        return trouble

    def close(self) -> None:
        self._closed = True
        self._queue.put(None)
        with (
            self._in_model
        ):  # onnxruntime aborts a process that ends meanwhile; a download does not
            pass

    def _work(self) -> None:
        try:
            self._fetch()
            with self._in_model:
                self._model = None if self._closed else self._load()
        except UserError as error:
            self._trouble = error
        finally:
            self._loaded.set()
        while self._model and (transcription := self._queue.get()):
            self._transcribe(self._model, transcription)

    def _transcribe(self, model: Moonshine, job: Transcription) -> None:
        def is_wanted() -> bool:
            return job.is_wanted and not self._closed

        try:
            with self._in_model:
                if is_wanted():
                    job.transcript = model.transcribe(job.sound, is_wanted)
        finally:
            job.done.set()
