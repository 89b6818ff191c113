"""What is remembered for everyone and for each player, and the commands that change it."""

from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Any

from voice_ref.language.wording import say


class Commentary(StrEnum):
    OFF = auto()
    SOME = auto()
    FULL = auto()


@dataclass(frozen=True)
class Profile:
    dealt: bool | None = None  # None until they have said
    pause: int = 0  # steps longer than the usual
    always_ask: bool = False
    waits_at_seat: bool = True  # attacks wait for them while they have a seat on a phone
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
    commentary: Commentary | None = None  # None until it has been asked for
    natural_voice: bool | None = None  # None until it has been offered


STEPS = {
    "louder": ("volume", +1),
    "quieter": ("volume", -1),
    "faster": ("speed", +1),
    "slower": ("speed", -1),
    "say_more": ("detail", +1),
    "say_less": ("detail", -1),
    "longer_pauses": ("pause", +1),
    "shorter_pauses": ("pause", -1),
}
RANGES = {"volume": (-3, 3), "speed": (-3, 3), "detail": (-1, 1), "pause": (0, 3)}
SWITCHES: dict[str, tuple[str, object]] = {
    "seated": ("seated", True),
    "standing": ("seated", False),
    "always_ask": ("always_ask", True),
    "never_ask": ("always_ask", False),
    "scanning_on": ("scanning", True),
    "scanning_off": ("scanning", False),
    "hints_on": ("hints", True),
    "hints_off": ("hints", False),
    "forget_words": ("words", {}),
}
SETTING_COMMANDS = frozenset({*STEPS, *SWITCHES})
PERSONAL_COMMANDS = {c for c, (key, _) in (STEPS | SWITCHES).items() if hasattr(Profile(), key)}
PAUSE_STEP = 1.5  # seconds


class Preferences:
    """The settings as they now stand, shared by all modes."""

    def __init__(
        self,
        settings: Settings | None = None,
        *,
        call_word: bool = False,
        scan_all: bool = False,
        plain: bool = False,
        has_show: bool = False,
        commentary: Commentary | None = None,
    ) -> None:
        """`commentary` is for this run alone. Without `has_show`, there is never any."""
        self._has_show, self._commentary = has_show, commentary
        self.settings, self.call_word, self.scan_all = settings or Settings(), call_word, scan_all
        self.plain = plain  # a screen reader may read the captions to the microphone
        self.secret: frozenset[str] = frozenset()  # players whose hands are not read aloud
        self.seated: frozenset[str] = frozenset()  # and those with a seat on a phone

    @property
    def commentary(self) -> Commentary:
        is_terse = self.plain or self.settings.detail < 0
        usual = Commentary.OFF if is_terse else self.settings.commentary or Commentary.SOME
        return (self._commentary or usual) if self._has_show else Commentary.OFF

    def step_commentary(self, steps: int) -> Commentary:
        levels = list(Commentary)
        at = min(max(levels.index(self.commentary) + steps, 0), len(levels) - 1)
        self._commentary, self.settings = levels[at], replace(self.settings, commentary=levels[at])
        return self.commentary

    def choose_voice(self, *, natural: bool) -> None:
        self.settings = replace(self.settings, natural_voice=natural)

    def use_call_word(self, on: bool) -> None:
        self.call_word = on

    def keep_secret(self, players: frozenset[str], seated: frozenset[str]) -> None:
        self.secret, self.seated = players, seated

    def is_asked_to_block(self, player: str) -> bool:
        own = self.of(player)
        return own.always_ask or (player in self.seated and own.waits_at_seat)

    def of(self, player: str) -> Profile:
        return self.settings.players.get(player.casefold()) or Profile()

    def scans(self, player: str) -> bool:
        return self.scan_all or self.of(player).scanning

    def set(self, player: str, **changes: Any) -> None:
        profile = replace(self.of(player), **changes)
        players = self.settings.players | {player.casefold(): profile}
        self.settings = replace(self.settings, players=players)

    def note(self, command: str) -> None:
        """Anyone can switch off the scanning that `--scan` gave to all."""
        self.scan_all &= command != "scanning_off"
        self._commentary = None if command == "say_less" else self._commentary

    def adjust(self, command: str, player: str) -> str:
        """Do one of SETTING_COMMANDS, for this player if it is personal, and return what to say."""
        key, value = SWITCHES.get(command) or STEPS[command]
        personal = not hasattr(self.settings, key)
        if command in STEPS:
            value = getattr(self.of(player) if personal else self.settings, key) + STEPS[command][1]
            if not RANGES[key][0] <= value <= RANGES[key][1]:
                return say("set", "at_limit")
        changes: dict[str, Any] = {key: value}
        if key == "always_ask":
            changes["waits_at_seat"] = value
        if personal:
            self.set(player, **changes)
        else:
            self.settings = replace(self.settings, **changes)
        self.note(command)
        return say("set", command, player=player)
