"""What is remembered for everyone and for each player, and the commands that change it."""

from dataclasses import dataclass, field, replace
from typing import Any

from voice_ref.language.meaning import Topic
from voice_ref.language.wording import say


@dataclass(frozen=True)
class Profile:
    dealt: bool | None = None  # None until they have said
    pause: int = 0  # steps longer than the usual
    always_ask: bool = False
    scanning: bool = False
    hints: bool = False
    practice: dict[str, int] = field(default_factory=dict)  # of each card, as far as hints count
    words: dict[str, str] = field(default_factory=dict)  # their own, each with what it means


@dataclass(frozen=True)
class Settings:
    """The first three are in steps from the usual."""

    volume: int = 0
    speed: int = 0
    detail: int = 0
    seated: bool = False
    players: dict[str, Profile] = field(default_factory=dict)  # by name, in lower case


STEPS = {
    Topic.LOUDER: ("volume", +1),
    Topic.QUIETER: ("volume", -1),
    Topic.FASTER: ("speed", +1),
    Topic.SLOWER: ("speed", -1),
    Topic.SAY_MORE: ("detail", +1),
    Topic.SAY_LESS: ("detail", -1),
    Topic.LONGER_PAUSES: ("pause", +1),
    Topic.SHORTER_PAUSES: ("pause", -1),
}
RANGES = {"volume": (-3, 3), "speed": (-3, 3), "detail": (-1, 1), "pause": (0, 3)}
SWITCHES: dict[Topic, tuple[str, object]] = {
    Topic.SEATED: ("seated", True),
    Topic.STANDING: ("seated", False),
    Topic.ALWAYS_ASK: ("always_ask", True),
    Topic.NEVER_ASK: ("always_ask", False),
    Topic.SCANNING_ON: ("scanning", True),
    Topic.SCANNING_OFF: ("scanning", False),
    Topic.HINTS_ON: ("hints", True),
    Topic.HINTS_OFF: ("hints", False),
    Topic.FORGET_WORDS: ("words", {}),
}
TOPICS = frozenset({*STEPS, *SWITCHES})
PAUSE_STEP = 1.5  # seconds


class Preferences:
    """The settings as they now stand, shared by all conversations."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or Settings()
        self.call_word = False
        self.scan_all = False
        self.plain = False  # a screen reader may read the captions to the microphone

    def of(self, player: str) -> Profile:
        return self.settings.players.get(player.casefold()) or Profile()

    def scans(self, player: str) -> bool:
        return self.scan_all or self.of(player).scanning

    def set(self, player: str, **changes: Any) -> None:
        profile = replace(self.of(player), **changes)
        players = self.settings.players | {player.casefold(): profile}
        self.settings = replace(self.settings, players=players)

    def adjust(self, topic: Topic, player: str) -> str:
        """Do one of TOPICS, for this player if it is personal, and return what to say."""
        key, value = SWITCHES.get(topic) or STEPS[topic]
        personal = not hasattr(self.settings, key)
        if topic in STEPS:
            value = getattr(self.of(player) if personal else self.settings, key) + STEPS[topic][1]
            if not RANGES[key][0] <= value <= RANGES[key][1]:
                return say("set", "at_limit")
        changes: dict[str, Any] = {key: value}
        if personal:
            self.set(player, **changes)
        else:
            self.settings = replace(self.settings, **changes)
        self.scan_all &= topic is not Topic.SCANNING_OFF
        return say("set", topic, player=player)
