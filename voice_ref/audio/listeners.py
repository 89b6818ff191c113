"""A listener for each microphone, each with the grammar that the dialogue expects."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Protocol

from voice_ref.audio.devices.converter import Converter, Resampler
from voice_ref.audio.devices.microphone import Block, is_stale
from voice_ref.audio.devices.speaker import Speaker
from voice_ref.audio.listening.echo import why_no_canceller
from voice_ref.audio.listening.listener import Listener
from voice_ref.audio.listening.merger import Merger
from voice_ref.audio.listening.own_speech import EchoPath, OwnSpeech
from voice_ref.audio.listening.second_listener import SecondListener, TooSlowError
from voice_ref.audio.loading import (
    RecognizerChoice,
    RecognizerName,
    fit_grammar,
    load_moonshine,
)
from voice_ref.audio.recognition.grammar import Grammar
from voice_ref.audio.recognition.recognizer import Recognizer
from voice_ref.audio.speech.phone_speaker import PhoneSpeaker
from voice_ref.dialogue.engine import Engine
from voice_ref.dialogue.messages import Notice
from voice_ref.language.expected import Expected
from voice_ref.language.wording import say
from voice_ref.samples import FRAME, RATE, Samples
from voice_ref.utterance import Finality, Utterance

MICROPHONE, FILE = "microphone", "file"


@dataclass(frozen=True)
class Stream:
    """A source of live sound."""

    source: str
    carrier: str | None = None  # the player who has it on them
    speaks: bool = False  # it is a phone that plays the referee's voice


class Tap(Protocol):
    """Is given all that the listeners hear."""

    def frame(self, source: str, frame: Samples, echo: float, end: float) -> None: ...

    def ended(self, source: str) -> None: ...

    def spoke(self, text: str, start: float, end: float) -> None: ...


class Listeners:
    def __init__(
        self,
        choice: RecognizerChoice,
        engine: Engine,
        tell: Callable[[Notice], None],
        rule: Callable[[Utterance, str], Finality] = lambda heard, source: Finality.OPEN,
        phones: PhoneSpeaker | None = None,
    ) -> None:
        self.merger, self._phones = Merger(rule), phones or PhoneSpeaker()
        self.own_speech = OwnSpeech()
        self._relayed = {FILE}  # listeners that do not take the speaker's sound as their echo
        self._choice, self._engine, self._tell = choice, engine, tell
        self._listeners: dict[str, tuple[Listener, Grammar]] = {}
        self._fitted: tuple[Expected, Grammar] | None = None
        self._told: set[str] = set()
        self._heard, self._played = Converter(), Resampler()
        self.tap: Tap | None = None
        self.last_sentence = ""  # that the referee has begun to say
        self._previous: Block | None = None
        self._second: SecondListener | None = None

    @property
    def busy(self) -> bool:
        return self.merger.busy or any(listener.busy for listener, _ in self._listeners.values())

    @property
    def hears_a_voice(self) -> bool:
        return any(listener.hears_a_voice for listener, _ in self._listeners.values())

    @cached_property
    def recognizer(self) -> Recognizer:
        recognizer = self._choice.load(lambda text: self._tell(Notice("warning", text)))
        if recognizer.name == RecognizerName.MOONSHINE and self._choice.engine is None:
            self._tell(Notice("notice", say("tell", "fallback")))
        return recognizer

    def listener(self, source: str) -> Listener:
        """The listener for this stream of sound. The recogniser is loaded for the first."""
        if source not in self._listeners:
            if source != FILE and (cause := why_no_canceller()):
                self._tell(Notice("warning", say("device", "no_canceller", cause=cause)))
            grammar = self._grammar()
            self._second = self._second or SecondListener(load_moonshine)
            listener = Listener(grammar.decoder(), self._engine, self.own_speech, self._second)
            listener.echo_path = EchoPath.NONE
            if self.tap:
                listener.on_frame = partial(self.tap.frame, source)
                listener.on_flush = partial(self.tap.ended, source)
            self._listeners[source] = listener, grammar
        if self._second and (trouble := self._second.take_trouble()):
            is_slow = isinstance(trouble, TooSlowError)
            if not is_slow:
                self._tell(Notice("warning", str(trouble)))
            self._tell(
                Notice("notice", say("device", "too_slow" if is_slow else "no_second_listener"))
            )
        listener, tuned = self._listeners[source]
        if not listener.busy and (grammar := self._grammar()) is not tuned:
            listener.decoder = grammar.decoder()
            self._listeners[source] = listener, grammar
        return listener

    def listen(self, block: Block, speaker: Speaker | None, skew: float) -> list[Utterance]:
        """Take a block from the microphone. `skew` is how far the referee's clock is ahead."""
        listener = self.listener(MICROPHONE)
        self.note_speech(speaker, block.end, skew)
        stale = is_stale(block, self._previous, time.monotonic(), time.time())
        self._previous = block
        if stale:
            self.break_off(MICROPHONE, block.end + skew)
            return []
        if block.first:
            listener.echo.forget()
        return self.feed(Stream(MICROPHONE), self._heard.convert(block), block.end, speaker, skew)

    def feed(
        self, stream: Stream, samples: Samples, end: float, speaker: Speaker | None, skew: float
    ) -> list[Utterance]:
        """Take live sound that ends at this time on the monotonic clock."""
        source, listener, utterances = stream.source, self.listener(stream.source), []
        relayed = stream.speaks or (speaker is None and self._phones.used)
        (self._relayed.add if relayed else self._relayed.discard)(source)
        is_fixed = source == MICROPHONE and not self._phones.listeners
        listener.echo_path = EchoPath.FIXED if is_fixed else EchoPath.MOVING
        listener.is_live = True
        listener.alone = self.merger.is_alone(source, end + skew)
        for at in range(0, len(samples), FRAME):
            piece = samples[at : at + FRAME]
            until = end - (len(samples) - at - len(piece)) / RATE
            if relayed:
                listener.echo.played(self._phones.played(source, len(piece), until))
            utterances += listener.feed(piece, until + skew)
            level, noise = listener.level.now, listener.level.noise
            self.merger.sounded(
                source, until + skew, level, noise, busy=listener.busy, carrier=stream.carrier
            )
        return utterances

    def note_speech(self, speaker: Speaker | None, until: float, skew: float) -> None:
        """Tell the listeners what the referee has played and said, up to this time."""
        while speaker and speaker.played and speaker.played[0].end <= until:
            block = speaker.played.popleft()
            samples = self._played.resample(block.samples[:, 0], block.rate)
            for source in self._listeners.keys() - self._relayed:
                if block.first:
                    self._listeners[source][0].echo.forget()
                self._listeners[source][0].echo.played(samples)
        begun = self._phones.take_begun(until)
        while speaker and speaker.begun:
            begun.append(speaker.begun.popleft())
        for text, start, end in begun:
            self.own_speech.spoke(text, start + skew, end + skew)
            self.last_sentence = text
            if self.tap:
                self.tap.spoke(text, start + skew, end + skew)

    def break_off(self, source: str, now: float) -> None:
        """This source's sound has a gap. Half of a play may mean another, so it is dropped."""
        if source in self._listeners:
            self._listeners[source][0].flush(now)
            self._listeners[source][0].echo.forget()

    def hushed(self, now: float) -> None:
        self.own_speech.hushed(now)

    def close(self) -> None:
        if self._second:
            self._second.close()
        self._heard.close()
        self._played.close()

    def _grammar(self) -> Grammar:
        expected = self._engine.expected()
        if self._fitted is None or self._fitted[0] is not expected:
            grammar, notes = fit_grammar(self.recognizer, expected)
            self._fitted = expected, grammar
            for note in notes:
                if note not in self._told:
                    self._told.add(note)
                    self._tell(Notice("notice", note))
        return self._fitted[1]
