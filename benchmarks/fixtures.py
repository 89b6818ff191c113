"""Makes the clips in audio_fixtures/ that are listed and missing."""

import tomllib
from pathlib import Path

import soundfile

from simulation.voices import speak
from voice_ref.samples import RATE

FIXTURES = Path(__file__).resolve().parent.parent / "audio_fixtures"

if __name__ == "__main__":
    for listing in sorted(FIXTURES.glob("*/*.toml")):
        for line in tomllib.loads(listing.read_text(encoding="utf-8"))["lines"]:
            if not (path := listing.parent / line["file"]).exists():
                soundfile.write(
                    path, speak(line["voice"], line["text"]), RATE, "OPUS", format="OGG"
                )
