import os
from pathlib import Path

import pytest

from voice_ref.hearing.vosk_recognizer import VoskRecognizer


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real data folder."""
    monkeypatch.setenv("VOICE_REF_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("VOICE_REF_MODELS", raising=False)
    return tmp_path / "home"


@pytest.fixture(scope="session")
def model():
    if not os.environ.get("VOICE_REF_MODEL"):
        pytest.fail("VOICE_REF_MODEL is not set. Run the tests with scripts/test.")
    return Path(os.environ["VOICE_REF_MODEL"])


@pytest.fixture(scope="session")
def vosk(model):
    return VoskRecognizer(model)
