"""The package as it is installed elsewhere."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from commands import SEATS, TYPED

ROOT = Path(__file__).parents[2]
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
    options = ["--only-binary", ":all:", "--no-binary", "srt", "--no-annotate"]
    options += ["--extra", "piper", "--extra", "web"]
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


def test_the_wheel_installs_elsewhere_and_plays_with_no_extras(tmp_path):
    subprocess.run([*UV, "build", "--quiet", "--wheel", "-o", tmp_path, ROOT], check=True)
    wheel, venv = next(tmp_path.glob("*.whl")), tmp_path / "venv"
    subprocess.run([*UV, "venv", "--quiet", "--python", sys.executable, venv], check=True)
    subprocess.run([*UV, "pip", "install", "--quiet", "--python", venv, wheel], check=True)

    def installed(*arguments, lines=""):
        return subprocess.run(
            [venv / "bin/voice-ref", *arguments],
            cwd=tmp_path,
            env={key: value for key, value in os.environ.items() if key != "PYTHONPATH"},
            input=lines,
            capture_output=True,
            text=True,
        )

    assert "Alice wins!" in installed("demo", "--mute").stdout
    match = installed(*SEATS, *TYPED, lines="stun Bob\npush Bob out the back door\nno block\n")
    assert "Alice wins!" in match.stdout
    assert "voice-ref[web]" in installed(*SEATS, *TYPED, "--web").stderr
    with zipfile.ZipFile(wheel) as archive:
        shipped = {name.removeprefix("voice_ref/") for name in archive.namelist()}
    for top, folder in ((ROOT, "grammars"), (ROOT, "houses"), (ROOT / "voice_ref", "web/static")):
        files = {str(p.relative_to(top)) for p in (top / folder).rglob("*") if p.is_file()}
        assert files and files <= shipped
