"""The recorded match that the demo and the doctor hear."""

import tomllib
from pathlib import Path

from voice_ref.data import data_folder
from voice_ref.hosting.host import Host
from voice_ref.referee.preferences import Settings
from voice_ref.running.opening import new_host, open_match
from voice_ref.running.seating import given_by


def recorded_match() -> tuple[Host, list[Path]]:
    """A host with the match open, and the recordings of its calls."""
    folder = data_folder("audio_fixtures") / "demo"
    script = tomllib.loads((folder / "match.toml").read_text(encoding="utf-8"))
    house = str(data_folder("houses") / script["house"])
    host = new_host(Host, settings=Settings())  # it cannot answer a real Alice's settings
    open_match(host, given_by(house, "standard", script["players"], []), resume=False)
    return host, [folder / line["file"] for line in script["lines"]]
