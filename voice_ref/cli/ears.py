"""The ears of a running referee, each kept tuned to what the conversation expects."""

import time
from collections.abc import Callable
from functools import cached_property

from voice_ref.cli.recognizers import Engine, RecognizerChoice, fit_grammar
from voice_ref.devices.microphone import Block, Converter, is_stale
from voice_ref.devices.speaker import Speaker
from voice_ref.heard import Heard
from voice_ref.hearing.ear import Ear
from voice_ref.hearing.grammar import Grammar
from voice_ref.hearing.recognizer import Recognizer
from voice_ref.language.expected import Expected
from voice_ref.language.wording import say
from voice_ref.referee.messages import Conversation, Notice

MICROPHONE, FILE = "microphone", "file"


class Ears:
    def __init__(
        self, choice: RecognizerChoice, conversation: Conversation, tell: Callable[[Notice], None]
    ) -> None:
        self._choice, self._conversation, self._tell = choice, conversation, tell
        self._ears: dict[str, tuple[Ear, Grammar]] = {}
        self._fitted: tuple[Expected, Grammar] | None = None
        self._told: set[str] = set()
        self._heard, self._played = Converter(), Converter()
        self._previous: Block | None = None

    @property
    def busy(self) -> bool:
        return any(ear.busy for ear, _ in self._ears.values())

    @cached_property
    def recognizer(self) -> Recognizer:
        recognizer = self._choice.load(lambda text: self._tell(Notice("warning", text)))
        if recognizer.name == Engine.POCKETSPHINX and self._choice.engine is None:
            self._tell(Notice("notice", say("tell", "fallback")))
        return recognizer

    def ear(self, source: str) -> Ear:
        """The ear for this stream of sound. The recogniser is loaded for the first."""
        if source not in self._ears:
            grammar = self._grammar()
            self._ears[source] = Ear(grammar.decoder(), self._conversation.patience), grammar
        ear, tuned = self._ears[source]
        if not ear.busy and (grammar := self._grammar()) is not tuned:
            ear.decoder = grammar.decoder()
            self._ears[source] = ear, grammar
        return ear

    def listen(self, block: Block, speaker: Speaker | None, skew: float) -> list[Heard]:
        """Take a block from the microphone. `skew` is how far the referee's clock is ahead."""
        ear = self.ear(MICROPHONE)
        while speaker and speaker.played and speaker.played[0].end <= block.end:
            ear.echo.played(self._played.convert(speaker.played.popleft()))
        while speaker and speaker.begun:
            text, start, end = speaker.begun.popleft()
            ear.own_voice.spoke(text, start + skew, end + skew)
        stale = is_stale(block, self._previous, time.monotonic(), time.time())
        self._previous = block
        if stale:
            ear.flush(block.end + skew)
            return []
        return ear.feed(self._heard.convert(block), block.end + skew)

    def hushed(self, now: float) -> None:
        for ear, _ in self._ears.values():
            ear.own_voice.hushed(now)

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
