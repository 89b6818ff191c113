"""A natural voice, from the extra voice-ref[piper]."""

import json
import re
from pathlib import Path

import numpy as np
import piper

from voice_ref.audio.speech.voice import speakable
from voice_ref.errors import UserError
from voice_ref.onnx_models import model_call, open_model
from voice_ref.samples import Samples, silence

PACE = 1.15  # the voice was made for reading books aloud, and a referee is brisker
LONGEST = 100  # letters that are rendered at once; memory grows with them


class PiperVoice:
    def __init__(self, model: Path, config: Path) -> None:
        try:
            settings = piper.PiperConfig.from_dict(json.loads(config.read_bytes()))
            self._voice = piper.PiperVoice(open_model(model, threads=0), settings)
        except Exception as error:  # onnxruntime's errors share no narrower class
            raise UserError(f"The voice {model} is damaged. Delete it to fetch it anew.") from error

    def render(self, text: str, speed: float) -> tuple[Samples, int]:
        config, chunks = piper.SynthesisConfig(length_scale=1 / (PACE * speed)), [silence(0)]
        for piece in _pieces(speakable(text)):
            with model_call():
                chunks += [c.audio_float_array for c in self._voice.synthesize(piece, config)]
        return np.concatenate(chunks), int(self._voice.config.sample_rate)

    def close(self) -> None:
        """It holds nothing but memory."""


def _pieces(text: str) -> list[str]:
    """A long list is broken after a comma where it can be."""
    return re.findall(rf".{{1,{LONGEST}}}$|.{{1,{LONGEST}}},|.{{1,{LONGEST}}}\s|\S+", text)
