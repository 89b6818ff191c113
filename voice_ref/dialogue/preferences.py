"""What is remembered for everyone and for each player, and the commands that change it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Any

from voice_ref.language.facts import Fact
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
    open_hand: bool = False  # they have asked to hear it, though there were seats to take
    scanning: bool = False
    hints: bool = False
    practice: dict[str, int] = field(default_factory=dict)  # of each card, as far as hints count
    words: dict[str, str] = field(default_factory=dict)  # their own, each with what it means
    aliases: tuple[str, ...] = ()
    ring_name: str = ""
    plays: int = 0  # that they have called, as far as it takes to be experienced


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
    said_once: tuple[str, ...] = ()  # what is never offered or told again
    said_lately: tuple[int, ...] = ()  # checksums of the announcer's lines, the latest last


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
EXPERIENCED = 4  # plays, after which a player's rulings are brief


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
        self.said_tonight = set[str]()  # since the referee was started or woken
        self.has_seats = False  # the page is served
        self.seated: frozenset[str] = frozenset()  # players with a seat on a phone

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

    def take_safety_line(self) -> str:
        """With the title, as the first words of each run."""
        if not self.once_tonight("safety"):
            return ""
        settings = self.settings
        return say(
            "tell", "title" if settings.detail < 0 else "seated" if settings.seated else "greeting"
        )

    def once(self, topic: str) -> bool:
        """True only the first time."""
        said = self.settings.said_once
        self.settings = replace(self.settings, said_once=tuple(dict.fromkeys((*said, topic))))
        return topic not in said

    def once_tonight(self, topic: str) -> bool:
        is_new = topic not in self.said_tonight
        self.said_tonight.add(topic)
        return is_new

    def note_lines(self, said_lately: tuple[int, ...]) -> None:
        self.settings = replace(self.settings, said_lately=said_lately)

    def note_play(self, player: str) -> None:
        self.set(player, plays=min(self.of(player).plays + 1, EXPERIENCED))

    def wants_it_brief(self, player: str) -> bool:
        detail = self.settings.detail
        return detail < 0 or (not detail and self.of(player).plays >= EXPERIENCED)

    def note_alias(self, fact: Fact) -> None:
        """A name is one player's at most. A denial forgets it, or with no name all of theirs."""
        for name, profile in self.settings.players.items():
            is_cleared = not fact.value and name == fact.of.casefold()
            kept = (one for one in profile.aliases if one != fact.value and not is_cleared)
            self.set(name, aliases=tuple(kept))
        if fact.holds:
            self.set(fact.of, aliases=(*self.of(fact.of).aliases, fact.value))

    def aliases(self, players: Iterable[str]) -> tuple[tuple[str, str], ...]:
        """Each with its player."""
        return tuple((alias, name) for name in players for alias in self.of(name).aliases)

    def use_call_word(self, on: bool) -> None:
        self.call_word = on

    def note_seats(self, seated: frozenset[str]) -> None:
        self.has_seats, self.seated = True, seated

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
