"""The ears of a running referee, each kept tuned to what the conversation expects."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from voice_ref.devices.converter import Converter, Resampler
from voice_ref.devices.microphone import Block, is_stale
from voice_ref.devices.speaker import Speaker
from voice_ref.heard import Heard
from voice_ref.hearing.ear import Ear
from voice_ref.hearing.echo import why_no_canceller
from voice_ref.hearing.grammar import Grammar
from voice_ref.hearing.merging import Merger, Ruled
from voice_ref.hearing.own_voice import OwnVoice
from voice_ref.hearing.recognizer import Recognizer
from voice_ref.language.expected import Expected
from voice_ref.language.wording import say
from voice_ref.referee.messages import Conversation, Notice
from voice_ref.running.recognizers import Engine, RecognizerChoice, fit_grammar
from voice_ref.running.relay import Relay
from voice_ref.sound import FRAME, RATE, Samples

MICROPHONE, FILE = "microphone", "file"


@dataclass(frozen=True)
class Stream:
    """A source of live sound."""

    source: str
    carrier: str | None = None  # the player who has it on them
    speaks: bool = False  # it is a phone that plays the referee's voice


class Ears:
    def __init__(
        self,
        choice: RecognizerChoice,
        conversation: Conversation,
        tell: Callable[[Notice], None],
        rule: Callable[[Heard, str], Ruled] = lambda heard, source: Ruled.OPEN,
        relay: Relay | None = None,
    ) -> None:
        self.merger, self._relay = Merger(rule), relay or Relay()
        self._own_voice = OwnVoice()
        self._relayed: set[str] = {FILE}  # ears that do not take the speaker's sound as their echo
        self._choice, self._conversation, self._tell = choice, conversation, tell
        self._ears: dict[str, tuple[Ear, Grammar]] = {}
        self._fitted: tuple[Expected, Grammar] | None = None
        self._told: set[str] = set()
        self._heard, self._played = Converter(), Resampler()
        self._previous: Block | None = None

    @property
    def busy(self) -> bool:
        return self.merger.busy or any(ear.busy for ear, _ in self._ears.values())

    @cached_property
    def recognizer(self) -> Recognizer:
        recognizer = self._choice.load(lambda text: self._tell(Notice("warning", text)))
        if recognizer.name == Engine.POCKETSPHINX and self._choice.engine is None:
            self._tell(Notice("notice", say("tell", "fallback")))
        return recognizer

    def ear(self, source: str) -> Ear:
        """The ear for this stream of sound. The recogniser is loaded for the first."""
        if source not in self._ears:
            if source != FILE and (cause := why_no_canceller()):
                self._tell(Notice("warning", say("device", "no_canceller", cause=cause)))
            grammar = self._grammar()
            own_voice = None if source == FILE else self._own_voice
            ear = Ear(grammar.decoder(), self._conversation.patience, own_voice)
            self._ears[source] = ear, grammar
        ear, tuned = self._ears[source]
        if not ear.busy and (grammar := self._grammar()) is not tuned:
            ear.decoder = grammar.decoder()
            self._ears[source] = ear, grammar
        return ear

    def listen(self, block: Block, speaker: Speaker | None, skew: float) -> list[Heard]:
        """Take a block from the microphone. `skew` is how far the referee's clock is ahead."""
        ear = self.ear(MICROPHONE)
        self.note_speech(speaker, block.end, skew)
        stale = is_stale(block, self._previous, time.monotonic(), time.time())
        self._previous = block
        if stale:
            self.break_off(MICROPHONE, block.end + skew)
            return []
        if block.first:
            ear.echo.forget()
        return self.feed(Stream(MICROPHONE), self._heard.convert(block), block.end, speaker, skew)

    def feed(
        self, stream: Stream, samples: Samples, end: float, speaker: Speaker | None, skew: float
    ) -> list[Heard]:
        """Take live sound that ends at this time on the monotonic clock."""
        source, ear, utterances = stream.source, self.ear(stream.source), []
        relayed = stream.speaks or (speaker is None and self._relay.used)
        (self._relayed.add if relayed else self._relayed.discard)(source)
        ear.alone = self.merger.is_alone(source, end + skew)
        for at in range(0, len(samples), FRAME):
            piece = samples[at : at + FRAME]
            until = end - (len(samples) - at - len(piece)) / RATE
            if relayed:
                ear.echo.played(self._relay.played(source, len(piece), until))
            utterances += ear.feed(piece, until + skew)
            level, noise = ear.level.now, ear.level.noise
            self.merger.sounded(
                source, until + skew, level, noise, busy=ear.busy, carrier=stream.carrier
            )
        if source == MICROPHONE and not self._relay.listeners:
            return utterances
        return [heard for heard in utterances if not self._own_voice.is_own(heard)]

    def note_speech(self, speaker: Speaker | None, until: float, skew: float) -> None:
        """Tell the ears what the referee has played and said, up to this time."""
        while speaker and speaker.played and speaker.played[0].end <= until:
            block = speaker.played.popleft()
            samples = self._played.resample(block.samples[:, 0], block.rate)
            for source in self._ears.keys() - self._relayed:
                if block.first:
                    self._ears[source][0].echo.forget()
                self._ears[source][0].echo.played(samples)
        begun = self._relay.take_begun(until)
        while speaker and speaker.begun:
            begun.append(speaker.begun.popleft())
        for text, start, end in begun:
            self._own_voice.spoke(text, start + skew, end + skew)

    def break_off(self, source: str, now: float) -> None:
        """This source's sound has a gap. Half of a play may mean another, so it is dropped."""
        if source in self._ears:
            self._ears[source][0].flush(now)
            self._ears[source][0].echo.forget()

    def hushed(self, now: float) -> None:
        self._own_voice.hushed(now)

    def close(self) -> None:
        self._heard.close()
        self._played.close()

    def _grammar(self) -> Grammar:
        expected = self._conversation.expected()
        if self._fitted is None or self._fitted[0] is not expected:
            grammar, notes = fit_grammar(self.recognizer, expected)
            self._fitted = expected, grammar
            for note in notes:
                if note not in self._told:
                    self._told.add(note)
                    self._tell(Notice("notice", note))
        return self._fitted[1]
