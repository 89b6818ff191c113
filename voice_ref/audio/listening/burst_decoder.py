"""Decoding one burst while it goes on, at a standard level, and denoised if it is faint."""

from dataclasses import dataclass

import numpy as np

from voice_ref.audio.listening.denoise import Denoiser
from voice_ref.audio.listening.endpointer import Burst
from voice_ref.audio.listening.second_pass import pooled, sharpened
from voice_ref.audio.recognition.recognizer import Decoder
from voice_ref.audio.samples import Samples
from voice_ref.utterance import Hypothesis, faintness


@dataclass(frozen=True)
class DecodingParams:
    target: float = -14.0  # dBFS, to which a burst's peak is brought
    most_gain: float = 45.0  # decibels
    gauge: int = 15  # frames that are heard before the gain is set and decoding begins
    batch: int = 5  # frames
    second_pass_below: float = 23.0  # decibels of SNR
    longest_second_pass: int = 400  # frames; a longer burst is talk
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
        self._fed: list[Samples] = []
        self._done = 0  # frames
        self._gain: float | None = None

    def keep_up(self) -> None:
        frames = len(self._burst.frames)
        if frames >= self._params.gauge and frames - self._done >= self._params.batch:
            self._feed()

    def finish(self, *, second_pass: bool) -> list[Hypothesis]:
        """The hypotheses, the best first, or none if it was only noise."""
        burst, p = self._burst, self._params
        if self._done < len(burst.frames):
            self._feed()
        hypotheses = self._decoder.finish()
        is_faint = burst.snr < p.second_pass_below and len(burst.frames) <= p.longest_second_pass
        if second_pass and is_faint and self._has_words(hypotheses):
            self._decoder.feed(sharpened(np.concatenate(self._fed), self._denoiser.noise))
            hypotheses = pooled(hypotheses, self._decoder.finish())[: p.hypotheses]
        return hypotheses if self._has_words(hypotheses) else []

    def abandon(self) -> None:
        if self._fed:
            self._decoder.finish()

    def _feed(self) -> None:
        burst = self._burst
        gain = 10 ** (min(self._params.target - burst.peak, self._params.most_gain) / 20)
        lead = [] if self._fed else burst.before[-burst.by_snr(self._lead) :]
        self._fed.append(sound := np.concatenate(lead + burst.frames[self._done :]))
        sound = self._denoiser.clean(sound, faintness(burst.snr))
        self._decoder.feed(
            sound * np.linspace(self._gain or gain, gain, len(sound), dtype=np.float32)
        )
        self._gain, self._done = gain, len(burst.frames)

    def _has_words(self, hypotheses: list[Hypothesis]) -> bool:
        return any(h.text and h.cost <= self._params.noise_cost for h in hypotheses)
