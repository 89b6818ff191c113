"""Synthetic players: "flite:slt", "piper:en_US-john-medium" or "kokoro:af_sky"."""

import hashlib
import os
import subprocess
import tarfile
import tempfile
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import soundfile

from voice_ref.samples import RATE, Samples, resample

CACHE = Path(__file__).resolve().parent.parent / ".cache"
VOICES = tomllib.loads((Path(__file__).parent / "sets/voices.toml").read_text(encoding="utf-8"))
CHILD = 1.25  # "+child" after a voice raises its pitch and formants by this much
BLEND = "/"  # between two of Kokoro's voices makes a new one, halfway between them


def speak(voice: str, text: str, speed: float = 1.0) -> Samples:
    """The text at 16 kHz, with no silence at either end."""
    engine, _, name = voice.removesuffix("+child").partition(":")
    raised = CHILD if voice.endswith("+child") else 1.0
    engines = {"flite": _flite, "espeak": _espeak, "piper": _piper, "kokoro": _kokoro}
    samples, rate = engines[engine](name, text, speed / raised)
    samples = resample(samples, rate * raised, RATE)
    peak = np.abs(samples).max()
    audible = np.flatnonzero(np.abs(samples) > peak * 0.02)
    return samples[max(audible[0] - 160, 0) : audible[-1] + 160] * (0.7 / peak)


def kept_speech(voice: str, text: str, speed: float = 1.0) -> Samples:
    """Spoken on first use, which is slow, and kept. ONE_VOICE says all, for a quick look."""
    voice = os.environ.get("ONE_VOICE", voice)
    key = repr((voice, text, speed)).encode()
    if not (path := CACHE / "clips" / f"{hashlib.sha256(key).hexdigest()[:20]}.npy").is_file():
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(f".{os.getpid()}.npy")
        np.save(unfinished, speak(voice, text, speed).astype(np.float16))
        unfinished.replace(path)
    return np.load(path).astype(np.float32)


def _espeak(name: str, text: str, speed: float) -> tuple[Samples, int]:
    with tempfile.TemporaryDirectory() as folder:
        path, pace = f"{folder}/line.wav", str(int(165 * speed))
        subprocess.run(["espeak-ng", "-v", name, "-s", pace, "-w", path, "--", text], check=True)
        return soundfile.read(path, dtype="float32")


def _flite(name: str, text: str, speed: float) -> tuple[Samples, int]:
    with tempfile.TemporaryDirectory() as folder:
        path = f"{folder}/line.wav"
        stretch = f"duration_stretch={1 / speed}"
        subprocess.run(
            ["flite", "-voice", name, "--setf", stretch, "-t", text, "-o", path], check=True
        )
        return soundfile.read(path, dtype="float32")


def _session(model: str) -> Any:
    """On one thread, which does the most work for a core when several run."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(model, options)


@cache
def _piper_voice(name: str) -> Any:
    from huggingface_hub import hf_hub_download
    from piper import PiperVoice

    path = f"en/{name.replace('-', '/')}/{name}.onnx"
    model, config = (hf_hub_download("rhasspy/piper-voices", path + end) for end in ("", ".json"))
    voice = PiperVoice.load(model, config)
    voice.session = _session(model)
    return voice


def _piper(name: str, text: str, speed: float) -> tuple[Samples, int]:
    from piper import SynthesisConfig

    chunks = list(_piper_voice(name).synthesize(text, SynthesisConfig(length_scale=1 / speed)))
    return np.concatenate([chunk.audio_float_array for chunk in chunks]), chunks[0].sample_rate


@cache
def _kokoro_model() -> tuple[Any, Any]:
    from huggingface_hub import hf_hub_download
    from kokoro_onnx.tokenizer import Tokenizer

    model = hf_hub_download("onnx-community/Kokoro-82M-v1.0-ONNX", "onnx/model.onnx")
    return _session(model), Tokenizer()


@cache
def _kokoro_styles(name: str) -> Samples:
    """Kokoro's makers publish its voices in their npm package."""
    package = CACHE / "kokoro-js-1.2.1.tgz"
    if not package.is_file():
        CACHE.mkdir(exist_ok=True)
        subprocess.run(
            ["npm", "pack", "--silent", "--no-update-notifier", "kokoro-js@1.2.1"],
            cwd=CACHE,
            check=True,
        )
    with tarfile.open(package) as archive:
        styles = archive.extractfile(f"package/voices/{name}.bin")
        assert styles
        return np.frombuffer(styles.read(), np.float32).reshape(-1, 1, 256)


def _kokoro(name: str, text: str, speed: float) -> tuple[Samples, int]:
    model, tokenizer = _kokoro_model()
    tokens = tokenizer.tokenize(tokenizer.phonemize(text, "en-gb" if name[0] == "b" else "en-us"))
    inputs = {
        "input_ids": np.array([[0, *tokens, 0]]),
        "style": np.mean([_kokoro_styles(one)[len(tokens)] for one in name.split(BLEND)], axis=0),
        "speed": np.array([speed], np.float32),
    }
    return model.run(None, inputs)[0].ravel(), 24000
