"""The package as it is installed elsewhere."""

import os
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

from commands import SEATS, TYPED

ROOT = Path(__file__).parents[2]
UV = [sys.executable, "-m", "uv"]
PLATFORMS = [
    "aarch64-manylinux_2_36",
    "x86_64-manylinux_2_36",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "x86_64-pc-windows-msvc",
]


def resolved(platform, python):
    # srt, which vosk needs, comes only as source, but is pure Python.
    options = ["--only-binary", ":all:", "--no-binary", "srt", "--no-annotate"]
    options += ["--extra", "web", "--python", sys.executable]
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
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": "13.0", "UV_PYTHON_DOWNLOADS": "never"},
    )
    assert done.returncode == 0, (platform, python, done.stderr)
    return done.stdout.split()


def test_the_dependencies_resolve_with_no_compiler():
    machines = list(product(PLATFORMS, ["3.11", "3.12", "3.13", "3.14", "3.15"]))
    with ThreadPoolExecutor(len(machines)) as pool:  # they wait for the network, and share a cache
        found = list(pool.map(lambda machine: resolved(*machine), machines))
    for (platform, python), pins in zip(machines, found, strict=True):
        assert ("vosk==0.3.44" in pins) == ("darwin" in platform)
        assert "windows" not in platform or "pyttsx3==2.99" not in pins
        has_build = python < ("3.14" if "darwin" in platform else "3.15")
        assert any(pin.startswith("onnxruntime") for pin in pins) == has_build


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
