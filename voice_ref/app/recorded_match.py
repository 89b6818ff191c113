"""The recorded match that the demo and the doctor hear."""

import tomllib
from pathlib import Path

from voice_ref.app.lineup_options import presets_from
from voice_ref.app.startup import new_engine, open_match
from voice_ref.data import data_folder
from voice_ref.dialogue.engine import Engine
from voice_ref.dialogue.preferences import Preferences
from voice_ref.game import DEFAULT_RULES


def recorded_match() -> tuple[Engine, list[Path]]:
    """An engine with the match open, and the recordings of its calls."""
    folder = data_folder("audio_fixtures") / "demo"
    script = tomllib.loads((folder / "match.toml").read_text(encoding="utf-8"))
    house = str(data_folder("houses") / script["house"])
    engine = new_engine(preferences=Preferences())  # it cannot answer a real Alice's settings
    open_match(engine, presets_from(house, DEFAULT_RULES, script["players"], []), resume=False)
    return engine, [folder / line["file"] for line in script["lines"]]
