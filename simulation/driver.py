"""The dialogue engine with short names for its inputs, for tests and benchmarks."""

import random
from typing import Any

from voice_ref.dialogue.engine import Engine
from voice_ref.dialogue.inputs import Input
from voice_ref.dialogue.interview.draft import Memory, Presets
from voice_ref.dialogue.messages import Message
from voice_ref.dialogue.preferences import Preferences
from voice_ref.dialogue.prompts import Choice, Prompt
from voice_ref.game.history import MatchHistory
from voice_ref.storage.houses import read_house, sample_paths
from voice_ref.utterance import Utterance


class Driver:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    def __getattr__(self, name: str) -> Any:
        return getattr(self.engine, name)

    @property
    def match(self) -> MatchHistory:
        return self.engine.modes.match.match

    @property
    def question(self) -> Prompt | None:
        return self.engine.mode.conversation.prompt

    def read(self, line: str, now: float, typist: str | None = None) -> list[Message]:
        return self.engine.handle(Input.typed(line, now, typist)).messages

    def hear(self, heard: Utterance) -> list[Message]:
        return self.engine.handle(Input.spoken(heard)).messages

    def choose(self, choice: Choice, now: float) -> list[Message]:
        return self.engine.handle(Input.pressed(choice, now)).messages

    def take_unsaved(self) -> list[Any]:
        return self.engine.modes.take_unsaved()


def refereeing(
    match: MatchHistory, preferences: Preferences | None = None, chance: random.Random | None = None
) -> Driver:
    engine = Engine(preferences or Preferences(), Memory, chance)
    engine.modes.open_match(match)
    return Driver(engine)


def setting_up() -> Driver:
    """A first run."""
    samples = {house.name: house for house in map(read_house, sample_paths())}
    engine = Engine(Preferences())
    engine.modes.open_interview(Presets(), Memory(samples=samples))
    return Driver(engine)
