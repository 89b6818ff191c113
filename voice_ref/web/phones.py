"""Phones as microphones and as speakers, on the referee's thread."""

import base64
import time
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from voice_ref.app.session import Session
from voice_ref.audio.devices.converter import Converter
from voice_ref.audio.devices.microphone import STALE, Block
from voice_ref.audio.listeners import Stream
from voice_ref.audio.loading import VoiceName
from voice_ref.audio.speech.phone_speaker import Clip
from voice_ref.errors import UserError
from voice_ref.language.wording import say
from voice_ref.samples import to_int16
from voice_ref.web import page_requests
from voice_ref.web.routes import LATE
from voice_ref.web.viewer import Viewer

SOURCES = [f"phone {number}" for number in range(1, 7)]  # reused, as a listener is slow to make

# In seconds.
GAP = 0.35  # between two pieces of sound, that is a break and not the page's unsteady clock
STALLED = LATE + 0.2
STOPPED = 5.0


@dataclass
class _Phone:
    source: str
    end: float = float("-inf")  # of its latest sound
    stalled: bool = True
    converter: Converter = field(default_factory=Converter)


class Phones:
    def __init__(self, session: Session, voice: VoiceName) -> None:
        self._session, self._listeners, self._voice = session, session.listeners, voice
        self._listening: dict[Viewer, _Phone] = {}
        self._speaking: set[Viewer] = set()
        self._deaf = ""  # why there is no recogniser

    def holder_of(self, source: str) -> str | None:
        return next((v.holder for v, p in self._listening.items() if p.source == source), None)

    def hear(self, viewer: Viewer, sound: page_requests.SoundChunk, seat: str | None) -> None:
        if not (phone := self._listening.get(viewer) or self._add(viewer)):
            return
        if time.monotonic() - sound.end > STALE:  # it waited while the referee was busy
            return
        samples = (np.frombuffer(sound.pcm, "<i2") / 32768).astype(np.float32)
        if abs(sound.end - len(samples) / sound.rate - phone.end) > GAP:
            self._listeners.break_off(phone.source, self._session.now)
        phone.end, phone.stalled = sound.end, False
        stream = Stream(phone.source, seat if sound.carried else None, viewer in self._speaking)
        mono = phone.converter.convert(Block(samples[:, None], sound.rate, sound.end))
        self._session.hear_stream(stream, mono, sound.end)

    def watch(self, now: float) -> None:
        """A phone that stalls within a word must not keep the referee waiting for its end."""
        if not self._session.inbox.empty():  # its sound may be in there
            return
        for viewer, phone in list(self._listening.items()):
            if now - phone.end > STOPPED:
                self._remove(viewer)
            elif now - phone.end > STALLED and not phone.stalled:
                phone.stalled = True
                self._listeners.break_off(phone.source, self._session.now)

    def speak_on(self, viewer: Viewer, *, on: bool) -> None:
        (self._speaking.add if on else self._speaking.discard)(viewer)
        sound = self._session.devices
        sound.phones.listeners = tuple(partial(_send, viewer) for viewer in self._speaking)
        if on:
            sound.open_phone_speaker(self._voice)

    def drop(self, viewer: Viewer) -> None:
        self._remove(viewer)
        self.speak_on(viewer, on=False)

    def close(self) -> None:
        for phone in self._listening.values():
            phone.converter.close()

    def _add(self, viewer: Viewer) -> _Phone | None:
        used = {phone.source for phone in self._listening.values()}
        source = next((source for source in SOURCES if source not in used), None)
        if source and not self._deaf:
            try:
                self._listeners.listener(source)
            except UserError as error:
                self._deaf = str(error)
                self._session.warn(self._deaf)
        if self._deaf or not source:
            viewer.send("deaf", self._deaf or say("web", "enough_ears", count=len(SOURCES)))
            return None
        self._listening[viewer] = _Phone(source)
        viewer.send("hearing", None)
        return self._listening[viewer]

    def _remove(self, viewer: Viewer) -> None:
        if phone := self._listening.pop(viewer, None):
            phone.converter.close()
            self._listeners.break_off(phone.source, self._session.now)
            self._listeners.merger.forget(phone.source)


def _send(viewer: Viewer, clip: Clip | None) -> None:
    """With the time by the page's own clock, since the listeners must know when it is played."""
    if clip is None:
        viewer.send("hush", None)
    elif len(clip.samples) and (lead := viewer.clock.lead) is not None:
        pcm = base64.b64encode(to_int16(clip.samples).astype("<i2").tobytes()).decode()
        viewer.send("voice", {"pcm": pcm, "at": clip.start - lead})
