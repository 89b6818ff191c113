"""A natural voice, from the extra voice-ref[piper]."""

from pathlib import Path

import numpy as np
import piper

from voice_ref.audio.samples import Samples, silence
from voice_ref.audio.speech.voice import speakable
from voice_ref.errors import UserError

PACE = 1.15  # the voice was made for reading books aloud, and a referee is brisker


class PiperVoice:
    def __init__(self, model: Path) -> None:
        try:
            self._voice = piper.PiperVoice.load(model)
        except Exception as error:  # onnxruntime's errors share no narrower class
            raise UserError(f"The voice {model} is damaged. Delete it to fetch it anew.") from error

    def render(self, text: str, speed: float) -> tuple[Samples, int]:
        config = piper.SynthesisConfig(length_scale=1 / (PACE * speed))
        chunks = [c.audio_float_array for c in self._voice.synthesize(speakable(text), config)]
        return np.concatenate([silence(0), *chunks]), int(self._voice.config.sample_rate)

    def close(self) -> None:
        """It holds nothing but memory."""
