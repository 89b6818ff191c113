"""One microphone's stages: echo canceller, endpointer, decoder, and the check for our own speech.

After a burst, the dialogue says how much quiet its words need (`wait_after`). If another burst
comes sooner, it joins the utterance, with a comma for the pause. If the dialogue is in doubt, the
second listener transcribes the utterance during that quiet.
"""

from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import wait
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from voice_ref.audio.listening.burst_decoder import BurstDecoder, DecodingParams
from voice_ref.audio.listening.echo import EchoCanceller
from voice_ref.audio.listening.endpointer import TICK, Burst, Endpointer, EndpointerParams, Phase
from voice_ref.audio.listening.level import NoiseTracker
from voice_ref.audio.listening.own_speech import EchoPath, OwnSpeech
from voice_ref.audio.listening.second_listener import SecondListener, Transcription
from voice_ref.audio.recognition.favour import Favour
from voice_ref.audio.recognition.recognizer import Decoder
from voice_ref.samples import FRAME, RATE, Samples, silence
from voice_ref.utterance import CLEAR, LikelyNames, Utterance

MUFFLE = 0.2  # what a frame of nothing but echo is multiplied by
# In seconds.
LONGEST_UTTERANCE = 15.0
BREATH = 0.3  # of quiet before a transcription begins, since more words would waste it
PATIENCE = (2.0, 0.3)  # for a transcript after an utterance's end, and for each second of it
MARGIN = 0.15  # of sound that is transcribed before and after the words


class Dialogue(Protocol):
    """What a listener asks of the engine."""

    def wait_after(self, heard: Utterance) -> float: ...

    def is_doubtful(self, heard: Utterance) -> bool: ...

    def due_answers(self, *, interrupts: bool) -> Sequence[str]: ...

    def expected(self) -> LikelyNames: ...


@dataclass(frozen=True)
class FixedWait:
    """For listening with no dialogue."""

    seconds: float = 0.0

    def wait_after(self, heard: Utterance) -> float:
        return self.seconds

    def is_doubtful(self, heard: Utterance) -> bool:
        return True

    def due_answers(self, *, interrupts: bool) -> Sequence[str]:
        return ()

    def expected(self) -> LikelyNames:
        return LikelyNames()


@dataclass
class _Held:
    """An utterance that is not yet passed on."""

    heard: Utterance
    due: float
    is_doubtful: bool
    burst: Burst  # its latest
    transcription: Transcription | None = None


class Listener:
    endpointing, decoding = EndpointerParams(), DecodingParams()

    def __init__(
        self,
        decoder: Decoder,
        dialogue: Dialogue,
        own_speech: OwnSpeech | None = None,
        second: SecondListener | None = None,
    ) -> None:
        self._second = second
        self.is_live = False  # if not, the sound can wait for a transcript
        self.decoder, self._dialogue = decoder, dialogue
        self.echo, self.own_speech = EchoCanceller(), own_speech or OwnSpeech()
        self.alone = True  # with other microphones, a faint voice is nearer to one of them
        self.echo_path = EchoPath.FIXED
        self.on_frame: Callable[[Samples, float, float], None] = lambda frame, echo, end: None
        self.on_flush: Callable[[], None] = lambda: None
        self._endpointer = Endpointer(self.endpointing)
        self._decoding: BurstDecoder | None = None
        self._spare = silence(0)
        self._held: _Held | None = None
        self._finished: deque[_Held] = deque()  # the first of them waits for its transcript
        self._recent: deque[Samples] = deque(maxlen=int(2 * LONGEST_UTTERANCE / TICK))

    @property
    def level(self) -> NoiseTracker:
        return self._endpointer.level

    @property
    def busy(self) -> bool:
        """Whether someone may be in the middle of saying something."""
        return self._endpointer.phase is Phase.BURST or bool(self._held or self._finished)

    @property
    def hears_a_voice(self) -> bool:
        burst = self._endpointer.burst
        return burst is not None and self._endpointer.has_a_word(burst)

    def feed(self, samples: Samples, end: float) -> list[Utterance]:
        """Take the sound up to the time `end`, and return the utterances that it finishes."""
        sound = np.concatenate((self._spare, samples))
        whole = len(sound) // FRAME * FRAME
        self._spare = sound[whole:]
        found = (
            self._step(sound[at : at + FRAME], end - (len(sound) - at - FRAME) / RATE)
            for at in range(0, whole, FRAME)
        )
        return [heard for some in found for heard in some]

    def flush(self, now: float) -> list[Utterance]:
        """The sound has ended: whatever was being said is finished."""
        if burst := self._endpointer.end():
            self._close(burst, now)
        self._finish(now)
        self.on_flush()
        self._decoding = None
        self._recent.clear()
        self._spare, self._endpointer = silence(0), Endpointer(self.endpointing)
        return self._pass_on(now)

    def _step(self, frame: Samples, now: float) -> list[Utterance]:
        endpointer = self._endpointer
        frame, echo = self.echo.cancel(frame)
        self.on_frame(frame, echo, now)
        # After a change in the echo, the burst may be the referee's own voice.
        if self.echo.changed and endpointer.drop() and self._decoding:
            self._decoding.abandon()
        if (
            self.level.measure(frame) < echo + self.endpointing.above_echo
            and echo > self.level.noise
        ):
            frame = frame * MUFFLE
        self._recent.append(frame)
        was_decoding = endpointer.burst and self._decoding
        ended = endpointer.step(frame, echo, now, self._held.burst if self._held else None)
        burst = ended or endpointer.burst
        if burst and not burst.frames:
            if was_decoding:
                was_decoding.abandon()
            if burst.is_above_talk:
                self._leave_the_background(now)
            lead, room = self.endpointing.before, self.level.room
            self._decoding = BurstDecoder(burst, lead, room, self.decoder, self.decoding)
        elif burst and self._decoding and endpointer.has_a_word(burst):
            self._decoding.keep_up()
        if ended:
            self._close(ended, now)
        if (held := self._held) and endpointer.phase is Phase.IDLE:
            if now >= held.due:
                self._finish(now)
            elif self.is_live and now >= held.heard.end + BREATH:
                self._transcribe(held, now)
        return self._pass_on(now)

    def _leave_the_background(self, now: float) -> None:
        """A louder voice is no part of the talk before it, and does not wait for its transcript."""
        if self._held and not self._held.burst.is_above_talk:
            self._finished.append(self._held)
            self._held = None
        for talk in self._finished:
            if talk.transcription and not talk.burst.is_above_talk:
                talk.transcription.cancel()
                talk.transcription = None

    def _finish(self, now: float) -> None:
        if held := self._held:
            self._transcribe(held, now)
            self._finished.append(held)
        self._held = None

    def _transcribe(self, held: _Held, now: float) -> None:
        heard, second = held.heard, self._second
        if held.transcription or not (second and held.is_doubtful):
            return
        if (self.alone or heard.snr >= CLEAR) and second.is_ready(wait=not self.is_live):
            count, lead = len(self._recent), self.endpointing.before[0] * TICK + MARGIN
            first, last = (
                max(0, count - round((now - time) / TICK))
                for time in (heard.start - lead, heard.end + MARGIN)
            )
            favour = Favour(self._dialogue.expected(), heard.text)
            held.transcription = second.begin(np.concatenate([*self._recent][first:last]), favour)

    def _pass_on(self, now: float) -> list[Utterance]:
        passed = []
        while self._finished:
            heard, transcription = self._finished[0].heard, self._finished[0].transcription
            if transcription and self._second:
                late = heard.end + PATIENCE[0] + PATIENCE[1] * (heard.end - heard.start)
                if wait([transcription], 0 if self.is_live else None).not_done and now < late:
                    break
                heard = replace(heard, transcript=self._second.finish(transcription))
            self._finished.popleft()
            if not self.own_speech.is_a_screen_reader(heard):
                passed.append(heard)
        return passed

    def _close(self, burst: Burst, now: float) -> None:
        assert self._decoding
        due_answers = self._dialogue.due_answers(interrupts=burst.met_echo)
        hypotheses, answers = self._decoding.finish(due_answers)
        if not hypotheses:
            return
        end, voiced = now - burst.quiet * TICK, len(burst.sounded) * TICK
        heard = Utterance(tuple(hypotheses), burst.start, end, burst.snr, voiced)
        heard = replace(heard, answers=tuple(answers), is_above_talk=burst.is_above_talk)
        heard = replace(heard, is_talked_over=self._endpointer.may_be_hidden(burst))
        if self.own_speech.claims(
            heard,
            float(np.median([frame.level - frame.echo for frame in burst.sounded])),
            self.echo_path,
        ):
            return
        if held := self._held:
            heard = self._joined(held.heard, heard)
            if held.transcription:
                held.transcription.cancel()
        too_long = heard.end - heard.start > LONGEST_UTTERANCE
        due = heard.end + (0.0 if too_long else self._dialogue.wait_after(heard))
        self._held = _Held(
            heard, due, bool(self._second) and self._dialogue.is_doubtful(heard), burst
        )

    def _joined(self, first: Utterance, second: Utterance) -> Utterance:
        pairs = (a.then(b) for a in first.hypotheses for b in second.hypotheses)
        return replace(
            first,
            hypotheses=tuple(sorted(pairs, key=lambda h: h.cost)[: self.decoding.hypotheses]),
            end=second.end,
            snr=max(first.snr, second.snr),
            voiced=first.voiced + second.voiced,
            answers=(),
            is_talked_over=first.is_talked_over or second.is_talked_over,
        )
