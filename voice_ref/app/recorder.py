"""`--record`: keeping a run's sound and rulings."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from voice_ref.app.session import Delivery, Session
from voice_ref.dialogue.inputs import Source
from voice_ref.dialogue.messages import Notice, Reply
from voice_ref.game.house import House
from voice_ref.game.state import State
from voice_ref.language.wording import say, sentences
from voice_ref.samples import Samples
from voice_ref.storage import recording


class Recorder:
    """If the disk refuses, it says so and stops, and the match goes on."""

    def __init__(self, session: Session, folder: Path) -> None:
        self._session, self._began = session, session.now
        self._writer, self._has_failed = recording.RecordingWriter(folder), False
        self._state: State | None = None
        self._house: House | None = None
        preferences = session.engine.preferences
        with self._writing():
            run = recording.Run(0.0, recording.VERSION, preferences.settings, preferences.call_word)
            self._writer.write(run)
        session.callback(self._close)
        session.watchers.append(self._note)
        session.listeners.tap = self
        session.deliver([Notice("recording", say("device", "recording"))])

    def frame(self, source: str, frame: Samples, echo: float, end: float) -> None:
        if not self._has_failed:
            with self._writing():
                self._writer.write_frame(source, frame, echo, end - self._began)

    def ended(self, source: str) -> None:
        with self._writing():
            self._writer.end_sound(source)

    def spoke(self, text: str, start: float, end: float) -> None:
        self._write(recording.Spoke(self._time(start), self._time(end), text))

    def _note(self, delivery: Delivery) -> None:
        given, match = delivery.given, self._session.engine.modes.match
        now = self._time(given.utterance.end if given else self._session.now)
        if given and given.source is not Source.BUTTON:
            replies = [message for message in delivery.messages if isinstance(message, Reply)]
            self._write(
                recording.Ruling(
                    self._time(given.utterance.start),
                    now,
                    heard=replies[0].heard if replies and given.is_spoken else given.utterance.text,
                    verdicts=tuple(reply.verdict for reply in replies),
                    say=sentences(*(reply.say for reply in replies)),
                    typed=not given.is_spoken,
                )
            )
        if match and (match.state, match.match.game.house) != (self._state, self._house):
            game, self._state = match.match.game, match.state
            house, self._house = None if game.house == self._house else game.house, game.house
            # A recording may be passed on, so it names no file of this machine.
            house = house and replace(house, file="")
            self._write(recording.Position(now, game.name, replace(match.state, house=None), house))

    def _time(self, time: float) -> float:
        return round(time - self._began, 3)

    def _write(self, event: recording.Event) -> None:
        if not self._has_failed:
            with self._writing():
                self._writer.write(event)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except recording.REFUSALS as error:
            cause, self._has_failed = getattr(error, "strerror", None) or "the disk refuses", True
            self._session.inbox.put(
                Notice("device", say("device", "recording_failed", cause=cause))
            )

    def _close(self) -> None:
        with suppress(*recording.REFUSALS):
            self._writer.close()
