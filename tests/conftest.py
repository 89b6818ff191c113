import os
from pathlib import Path

import pytest

MODELS = Path(__file__).parent.parent / ".cache" / "models"
SLOW_FOLDERS = {"app", "audio", "cli", "service", "system", "web"}


def pytest_collection_modifyitems(items):
    """`scripts/test --quick` leaves out what is marked here."""
    for item in items:
        is_slow = item.path.parent.name in SLOW_FOLDERS and item.path.name != "test_layers.py"
        if is_slow or "model" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def home(tmp_path, tmp_path_factory, monkeypatch):
    """No test touches the real data folder, or downloads the second listener's model."""
    monkeypatch.setenv("VOICE_REF_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("VOICE_REF_MODELS", str(models := tmp_path_factory.mktemp("models")))
    for path in MODELS.glob("moonshine-*"):
        (models / path.name).symlink_to(path)
    return tmp_path / "home"


@pytest.fixture(scope="session")
def model():
    if not os.environ.get("VOICE_REF_MODEL"):
        pytest.fail("VOICE_REF_MODEL is not set. Run the tests with scripts/test.")
    return Path(os.environ["VOICE_REF_MODEL"])


@pytest.fixture(scope="session")
def vosk(model):
    from voice_ref.audio.recognition.vosk_recognizer import VoskRecognizer

    return VoskRecognizer(model)


@pytest.fixture(scope="session")
def second(model):
    """The second listener, with its model loaded."""
    from voice_ref.audio.listening.second_listener import SecondListener
    from voice_ref.audio.recognition.moonshine import FILES, Moonshine
    from voice_ref.storage.models import manifest

    listener = SecondListener(lambda: Moonshine(*(MODELS / manifest()[f].name for f in FILES)))
    yield listener
    listener.close()
