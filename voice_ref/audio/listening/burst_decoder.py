"""Decoding one burst while it goes on, at a standard level, and denoised if it is faint."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from voice_ref.audio.listening.denoise import Denoiser
from voice_ref.audio.listening.endpointer import Burst
from voice_ref.audio.recognition.recognizer import Decoder
from voice_ref.samples import Samples
from voice_ref.utterance import UNKNOWN, Hypothesis, faintness


@dataclass(frozen=True)
class DecodingParams:
    target: float = -14.0  # dBFS, to which a burst's peak is brought
    most_gain: float = 45.0  # decibels
    gauge: int = 15  # frames that are heard before the gain is set and decoding begins
    batch: int = 5  # frames
    longest_answer: int = 60  # frames of voice
    hypotheses: int = 20
    noise_cost: float = 1.0  # a burst is only noise if no words come within this cost of silence


class BurstDecoder:
    def __init__(
        self,
        burst: Burst,
        lead: tuple[int, int],
        room: Samples,
        decoder: Decoder,
        params: DecodingParams,
    ) -> None:
        """`lead` is in frames from before the onset, and `room` is the noise's spectrum."""
        self._burst, self._lead, self._decoder, self._params = burst, lead, decoder, params
        self._denoiser = Denoiser(room)
        self._done = 0  # frames
        self._gain: float | None = None

    def keep_up(self) -> None:
        frames = len(self._burst.frames)
        if frames >= self._params.gauge and frames - self._done >= self._params.batch:
            self._feed()

    def finish(self, answers: Sequence[str]) -> tuple[list[Hypothesis], list[Hypothesis]]:
        """The hypotheses, the best first, and those among just the `answers`. Noise has none."""
        burst, p = self._burst, self._params
        if self._done < len(burst.frames):
            self._feed()
        hypotheses = self._decoder.finish()
        is_short = bool(answers) and len(burst.sounded) <= p.longest_answer
        among = self._decoder.among(answers) if is_short else []
        if self._has_words(hypotheses):
            return hypotheses, among
        return ([Hypothesis(UNKNOWN)], among) if among and among[0].text in answers else ([], [])

    def abandon(self) -> None:
        if self._done:
            self._decoder.finish()

    def _feed(self) -> None:
        burst = self._burst
        gain = 10 ** (min(self._params.target - burst.peak, self._params.most_gain) / 20)
        lead = [] if self._done else burst.before[-burst.by_snr(self._lead) :]
        frames = lead + burst.frames[self._done :]
        sound = np.concatenate([frame.samples for frame in frames])
        sound = self._denoiser.clean(sound, faintness(burst.snr))
        self._decoder.feed(
            sound * np.linspace(self._gain or gain, gain, len(sound), dtype=np.float32)
        )
        self._gain, self._done = gain, len(burst.frames)

    def _has_words(self, hypotheses: list[Hypothesis]) -> bool:
        return any(h.text and h.cost <= self._params.noise_cost for h in hypotheses)
