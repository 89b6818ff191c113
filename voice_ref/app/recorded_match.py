"""The recorded match that the demo and the doctor hear."""

import tomllib
from pathlib import Path

from voice_ref.app.evening_options import EveningOptions
from voice_ref.app.lineup_options import presets_from
from voice_ref.app.startup import new_engine, open_match
from voice_ref.data import data_folder
from voice_ref.dialogue.engine import Engine
from voice_ref.dialogue.preferences import Commentary, Preferences
from voice_ref.game import DEFAULT_RULES


def recorded_match() -> tuple[Engine, list[Path]]:
    """An engine with the match open, and the recordings of its calls."""
    folder = data_folder("audio_fixtures") / "demo"
    script = tomllib.loads((folder / "match.toml").read_text(encoding="utf-8"))
    house = str(data_folder("houses") / script["house"])
    # It cannot answer a real Alice's settings, and knows nothing of her past matches.
    engine = new_engine(preferences=Preferences(has_show=True, commentary=Commentary.FULL))
    engine.announcer.recall = list
    presets = presets_from(house, DEFAULT_RULES, script["players"], [])
    evening = EveningOptions(None, False, False, [], [], script["dispute"], [])
    open_match(engine, evening.added_to(presets), resume=False)
    return engine, [folder / line["file"] for line in script["lines"]]
