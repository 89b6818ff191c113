import logging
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
    """No test touches the real data folder, or downloads a model."""
    monkeypatch.setenv("VOICE_REF_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("VOICE_REF_MODELS", str(models := tmp_path_factory.mktemp("models")))
    for path in MODELS.glob("[!.]*"):
        (models / path.name).symlink_to(path)
    yield tmp_path / "home"
    faults = tmp_path / "home" / "faults.log"
    assert not faults.is_file(), faults.read_text()


class Raising(logging.Handler):
    def emit(self, record):
        raise record.exc_info[1]


@pytest.fixture(autouse=True)
def strict():
    """The engine plays on past a fault of its own, but a test must not."""
    logging.getLogger("voice_ref").addHandler(handler := Raising(logging.ERROR))
    yield handler
    logging.getLogger("voice_ref").removeHandler(handler)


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
    from voice_ref.audio.loading import adapted_moonshine
    from voice_ref.audio.recognition.moonshine import FILES, Moonshine
    from voice_ref.storage.models import manifest

    published = [MODELS / manifest()[name].name for name in FILES]
    listener = SecondListener(lambda: Moonshine(*adapted_moonshine(*published)))
    yield listener
    listener.close()
