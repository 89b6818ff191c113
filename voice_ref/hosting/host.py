"""The one conversation that the program sees. It passes each input to whichever is running."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from voice_ref.game.lineup import Lineup, lineup_of
from voice_ref.game.state import State
from voice_ref.heard import Heard
from voice_ref.hosting.lesson import Lesson
from voice_ref.hosting.read_back import ReadBack
from voice_ref.hosting.sound_check import SoundCheck
from voice_ref.language.expected import Expected
from voice_ref.language.meaning import Topic
from voice_ref.referee.clerk import SET_UP, Errands
from voice_ref.referee.match import Abandon, Match
from voice_ref.referee.messages import Conversation, Message
from voice_ref.referee.preferences import Preferences
from voice_ref.referee.referee import Referee
from voice_ref.setup.given import Given, SetUp


@dataclass
class Host:
    preferences: Preferences
    new_set_up: Callable[[Given], SetUp]
    chance: random.Random = field(default_factory=random.Random)  # for the shuffle
    errands: Errands = field(default_factory=dict)
    secret: set[str] = field(default_factory=set)  # players whose hands are not read aloud
    # Conversations that a request opens, and after which the match goes on.
    asides: dict[Topic, Callable[[Referee], Conversation]] = field(
        default_factory=lambda: {Topic.TEACH: Lesson, Topic.SOUND_CHECK: SoundCheck}
    )

    def __post_init__(self) -> None:
        self.referee: Referee | None = None
        self.stored: Match | None = None  # the newest match, while no referee has it open
        self._set_up: SetUp | None = None
        self._aside: Conversation | None = None
        self._unsaved: list[object] = []
        self._read_back = ReadBack()

    @property
    def _opened(self) -> Conversation | None:
        return self._aside or self._set_up or self.referee

    @property
    def active(self) -> Conversation:
        conversation = self._opened
        assert conversation, "nothing has been opened"
        return conversation

    @property
    def playing(self) -> Referee | None:
        """The referee of the match or lesson that the players are in, if they are in one."""
        conversation = self._opened  # the screen's thread may ask between two conversations
        return conversation if isinstance(conversation, Referee) else None

    @property
    def state(self) -> State | None:
        return self.playing.match.state if self.playing else None

    @property
    def finished(self) -> bool:
        return self.active.finished

    def open_set_up(self, given: Given) -> None:
        self._set_up, self._aside = self.new_set_up(given), None

    def open_lineup(self, lineup: Lineup) -> None:
        game, state = lineup.begin(self.chance.getrandbits(48))
        replaced = self.referee.match if self.referee else self.stored
        if replaced and not replaced.finished:  # or `--resume` would bring it back one day
            self._unsaved = [*self.take_unsaved(), Abandon()]
            replaced.abandoned = True
        self.open_match(Match(game, state, lineup.deck, lineup.dispute))

    def open_match(self, match: Match) -> None:
        self._unsaved = self.take_unsaved()
        self._set_up = self._aside = None
        self.referee = Referee(match, self.preferences, self.chance, self.errands, self.secret)

    def take_unsaved(self) -> list[object]:
        """What must be on the disk before the replies are announced."""
        unsaved, self._unsaved = self._unsaved, []
        for conversation in (self._set_up, self.referee):
            unsaved += conversation.take_unsaved() if conversation else []
        return unsaved

    def greet(self, now: float) -> list[Message]:
        return self._pass_on(self.active.greet(now), now)

    def read(self, line: str, now: float) -> list[Message]:
        return self._pass_on(self.active.read(line, now), now)

    def hear(self, heard: Heard) -> list[Message]:
        if self._read_back.take(heard):
            return []
        return self._pass_on(self.active.hear(heard), heard.end)

    def act(self, deed: Callable[[Referee], list[Message]], now: float) -> list[Message]:
        """Something done to the match without words, such as the press of a button."""
        return self._pass_on(deed(self.playing), now) if self.playing else []

    def patience(self, heard: Heard) -> float:
        return 0.0 if self._read_back.is_echo(heard) else self.active.patience(heard)

    def tick(self, now: float) -> list[Message]:
        return self._pass_on(self.active.tick(now), now)

    def expected(self) -> Expected:
        return self.active.expected()

    def _pass_on(self, messages: list[Message], now: float) -> list[Message]:
        """The messages, and the greeting of the next conversation if they end this one."""
        while self._move_on():
            messages = messages + self.active.greet(now)
        if self.preferences.plain:
            self._read_back.shown(" ".join(message.text for message in messages), now)
        return messages

    def _move_on(self) -> bool:
        set_up, referee = self._set_up, self.referee
        if self._aside:
            self._aside = None if self._aside.finished else self._aside
            return self._aside is None
        if set_up and set_up.lineup:
            self.open_lineup(set_up.lineup)
            if set_up.wants_lesson and self.referee:
                self._aside = Lesson(self.referee)
        elif set_up and set_up.cancelled and referee:
            self._unsaved, self._set_up = self.take_unsaved(), None
        elif referee and (wish := referee.clerk.wish):
            referee.clerk.wish = None
            self._grant(wish, referee)
        else:
            return False
        return True

    def _grant(self, wish: Topic, referee: Referee) -> None:
        if wish in self.asides:
            self._aside = self.asides[wish](referee)
        elif wish in SET_UP or wish is Topic.LIST_HOUSES:
            match = referee.match
            current = replace(lineup_of(match.game, match.start), deck=match.deck)
            self.open_set_up(Given(opening=wish, current=current))
