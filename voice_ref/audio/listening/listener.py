"""One microphone's stages: echo canceller, endpointer, decoder, and the check for our own speech.

After a burst, the dialogue says how much quiet its words need (`wait_after`). If another burst
comes sooner, it joins the utterance, with a comma for the pause.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from voice_ref.audio.listening.burst_decoder import BurstDecoder, DecodingParams
from voice_ref.audio.listening.echo import EchoCanceller
from voice_ref.audio.listening.endpointer import TICK, Burst, Endpointer, EndpointerParams, Phase
from voice_ref.audio.listening.level import QUIETEST, NoiseTracker
from voice_ref.audio.listening.own_speech import EchoPath, OwnSpeech
from voice_ref.audio.recognition.recognizer import Decoder
from voice_ref.audio.samples import FRAME, RATE, Samples, silence
from voice_ref.utterance import Utterance

MUFFLE = 0.2  # what a frame of nothing but echo is multiplied by
LONGEST_UTTERANCE = 15.0  # seconds


class Listener:
    endpointing, decoding = EndpointerParams(), DecodingParams()

    def __init__(
        self,
        decoder: Decoder,
        wait_after: Callable[[Utterance], float],
        own_speech: OwnSpeech | None = None,
    ) -> None:
        self.decoder, self._wait_after = decoder, wait_after
        self.echo, self.own_speech = EchoCanceller(), own_speech or OwnSpeech()
        self.alone = True  # with other microphones, a faint voice is nearer to one of them
        self.echo_path = EchoPath.FIXED
        self._endpointer = Endpointer(self.endpointing)
        self._decoding: BurstDecoder | None = None
        self._spare = silence(0)
        self._held: Utterance | None = None
        self._due = self._last_peak = 0.0

    @property
    def level(self) -> NoiseTracker:
        return self._endpointer.level

    @property
    def busy(self) -> bool:
        """Whether someone may be in the middle of saying something."""
        return self._endpointer.phase is Phase.BURST or self._held is not None

    def feed(self, samples: Samples, end: float) -> list[Utterance]:
        """Take the sound up to the time `end`, and return the utterances that it finishes."""
        sound = np.concatenate((self._spare, samples))
        whole = len(sound) // FRAME * FRAME
        self._spare = sound[whole:]
        found = (
            self._step(sound[at : at + FRAME], end - (len(sound) - at - FRAME) / RATE)
            for at in range(0, whole, FRAME)
        )
        return [heard for heard in found if heard]

    def flush(self, now: float) -> list[Utterance]:
        """The sound has ended: whatever was being said is finished."""
        if burst := self._endpointer.end():
            self._close(burst, now)
        held, self._held, self._decoding = self._held, None, None
        self._spare, self._endpointer = silence(0), Endpointer(self.endpointing)
        return [held] if held else []

    def _step(self, frame: Samples, now: float) -> Utterance | None:
        endpointer = self._endpointer
        frame, echo = self.echo.cancel(frame)
        # After a change in the echo, the burst may be the referee's own voice.
        if self.echo.changed and endpointer.drop() and self._decoding:
            self._decoding.abandon()
        if (
            self.level.measure(frame) < echo + self.endpointing.above_echo
            and echo > self.level.noise
        ):
            frame = frame * MUFFLE
        ended = endpointer.step(frame, echo, now, self._last_peak if self._held else QUIETEST)
        burst = ended or endpointer.burst
        if burst and not burst.frames:
            lead, room = self.endpointing.before, self.level.room
            self._decoding = BurstDecoder(burst, lead, room, self.decoder, self.decoding)
        elif burst and self._decoding and endpointer.has_a_word(burst):
            self._decoding.keep_up()
        if ended:
            self._close(ended, now)
        if self._held and endpointer.phase is Phase.IDLE and now >= self._due:
            held, self._held = self._held, None
            return held
        return None

    def _close(self, burst: Burst, now: float) -> None:
        assert self._decoding
        if not (hypotheses := self._decoding.finish(second_pass=self.alone)):
            return
        end, voiced = now - burst.quiet * TICK, len(burst.above_echo) * TICK
        heard = Utterance(tuple(hypotheses), burst.start, end, burst.snr, voiced)
        if self.own_speech.claims(heard, float(np.median(burst.above_echo)), self.echo_path):
            return
        self._held = self._joined(self._held, heard) if self._held else heard
        self._last_peak = burst.peak
        too_long = heard.end - self._held.start > LONGEST_UTTERANCE
        self._due = heard.end + (0.0 if too_long else self._wait_after(self._held))

    def _joined(self, first: Utterance, second: Utterance) -> Utterance:
        pairs = (a.then(b) for a in first.hypotheses for b in second.hypotheses)
        return replace(
            first,
            hypotheses=tuple(sorted(pairs, key=lambda h: h.cost)[: self.decoding.hypotheses]),
            end=second.end,
            snr=max(first.snr, second.snr),
            voiced=first.voiced + second.voiced,
        )
