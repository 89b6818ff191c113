"""The package as it is installed elsewhere."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
UV = [sys.executable, "-m", "uv"]
PLATFORMS = [
    "aarch64-manylinux_2_36",
    "x86_64-manylinux_2_36",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
]


@pytest.mark.parametrize("python", ["3.11", "3.14"])
@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_dependencies_resolve_with_no_compiler(platform, python):
    # srt, which vosk needs, comes only as source, but is pure Python.
    options = ["--only-binary", ":all:", "--no-binary", "srt", "--extra", "piper", "--no-annotate"]
    done = subprocess.run(
        [
            *UV,
            "pip",
            "compile",
            "pyproject.toml",
            *options,
            "--python-platform",
            platform,
            "--python-version",
            python,
        ],
        cwd=ROOT,
        capture_output=True,
        text=True,
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.0"},
    )
    assert done.returncode == 0, done.stderr
    pins = done.stdout.split()
    assert ("vosk==0.3.44" in pins) == ("darwin" in platform)
    assert "windows" not in platform or "pyttsx3==2.99" not in pins
    assert any(pin.startswith("pocketsphinx") for pin in pins) == (python == "3.11")


def test_the_wheel_holds_all_that_the_demo_needs(tmp_path):
    subprocess.run([*UV, "build", "--quiet", "--wheel", "-o", tmp_path, ROOT], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    script = "import voice_ref; print(voice_ref.__file__); import voice_ref.__main__"
    done = subprocess.run(
        [sys.executable, "-c", script, "demo", "--mute"],
        cwd=tmp_path / "site",
        capture_output=True,
        text=True,
    )
    assert done.stdout.startswith(str(tmp_path / "site"))
    assert "Alice wins!" in done.stdout, done.stderr
