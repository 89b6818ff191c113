"""The second listener's thread, on which its model is loaded and utterances are transcribed."""

import logging
import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress

from voice_ref.audio.recognition.favour import Favour
from voice_ref.audio.recognition.moonshine import NONE, Moonshine
from voice_ref.errors import UserError
from voice_ref.samples import Samples
from voice_ref.utterance import Transcript

MOST_LATE = 3  # transcripts in a row, before it rests
REST = 60.0  # seconds, after a slow spell or a failure to load; each further one doubles it

Transcription = Future[Transcript | None]  # cancelling it also stops the work on it


class TooSlowError(UserError):
    pass


class SecondListener:
    def __init__(
        self, load: Callable[[], Moonshine], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._load, self._clock = load, clock
        self._model: Moonshine | None = None
        self._tried = threading.Event()  # to load it
        self._late, self._rest, self._rests_until = 0, REST, 0.0
        self._trouble: UserError | None = None
        self._told: set[type] = set()
        self._queue: queue.SimpleQueue[tuple[Samples, Favour, Transcription] | None] = (
            queue.SimpleQueue()
        )
        self._closed = False
        self._start()

    def is_ready(self, *, wait: bool) -> bool:
        if self._clock() < self._rests_until:
            return False
        if self._tried.is_set() and not self._model:
            self._start()
        if wait:
            self._tried.wait()
        return self._model is not None

    def begin(self, sound: Samples, favour: Favour = NONE) -> Transcription:
        self._queue.put((sound, favour, transcription := Transcription()))
        return transcription

    def finish(self, transcription: Transcription) -> Transcript | None:
        """Its transcript, or none if that is late or has failed."""
        if not transcription.cancel():
            self._late, self._rest = 0, REST
            return transcription.result()
        self._late += 1
        if self._late == MOST_LATE:
            self._take_a_rest(TooSlowError())
        return None

    def take_trouble(self) -> UserError | None:
        """Why it does not listen. Each kind of cause is told once."""
        trouble = self._trouble
        if not trouble or type(trouble) in self._told:
            return None
        self._told.add(type(trouble))
        return trouble

    def close(self) -> None:
        self._closed = True
        self._queue.put(None)

    def _take_a_rest(self, trouble: UserError) -> None:
        self._trouble, self._late = trouble, 0
        self._rests_until, self._rest = self._clock() + self._rest, 2 * self._rest

    def _start(self) -> None:
        self._tried.clear()
        threading.Thread(target=self._work, name="second listener", daemon=True).start()

    def _work(self) -> None:
        try:
            self._model = model = self._load()
        except UserError as error:
            self._take_a_rest(error)
            return
        finally:
            self._tried.set()
        while job := self._queue.get():
            self._transcribe(model, *job)

    def _transcribe(
        self, model: Moonshine, sound: Samples, favour: Favour, job: Transcription
    ) -> None:
        def is_wanted() -> bool:
            return not (job.cancelled() or self._closed)

        transcript = None
        try:
            transcript = model.transcribe(sound, is_wanted, favour) if is_wanted() else None
        except Exception:  # whatever one sound does to the model, the next must be heard
            logging.getLogger(__name__).warning("A transcript failed.", exc_info=True)
        with suppress(InvalidStateError):  # it was cancelled meanwhile
            job.set_result(transcript)
