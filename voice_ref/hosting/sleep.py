"""The host of a referee that never ends: it sleeps until it is called."""

from collections.abc import Callable
from itertools import product

from voice_ref.heard import Heard
from voice_ref.hosting.host import Host
from voice_ref.hosting.phrasebook import Phrasebook, words_of
from voice_ref.language.expected import Expected
from voice_ref.language.meaning import Topic
from voice_ref.language.phrases import expand, load
from voice_ref.language.wording import listed, say
from voice_ref.referee.menu import command
from voice_ref.referee.messages import Message, Notice, Reply, Verdict
from voice_ref.referee.referee import Referee
from voice_ref.setup.given import Given

# Seconds in which nothing is said to the referee. Talk does not count.
LONG_QUIET = 20 * 60.0
UNANSWERED = 5 * 60.0  # outside a match; set-up keeps its place


def _usual_call() -> str:
    return str(load("appliance")["asleep"]["usual"])


def _wake_phrases() -> Phrasebook[str]:
    names, wishes = (expand(load("appliance")["asleep"][key]) for key in ("name", "wish"))
    calls = [f"{a} {b}" for pair in product(names, wishes) for a, b in (pair, pair[::-1])]
    return Phrasebook({"wake": [_usual_call()] * (len(calls) // 4) + calls})


class SleepingHost(Host):
    """Asleep, then perhaps offering to resume, and then a host like any other."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._wake = _wake_phrases()
        offer = load("appliance")["offer"]
        self._offer = Phrasebook({key: expand(ways) for key, ways in offer.items()})
        self._phrases: Phrasebook[str] | None = self._wake  # None while it is fully awake
        self._heeded = 0.0

    @property
    def asleep(self) -> bool:
        return self._phrases is self._wake

    @property
    def playing(self) -> Referee | None:
        return None if self._phrases else super().playing

    @property
    def finished(self) -> bool:
        return False

    def greet(self, now: float) -> list[Message]:
        return [] if self._phrases else super().greet(now)

    def read(self, line: str, now: float) -> list[Message]:
        if not self._phrases:
            return self._noted(super().read(line, now), now)
        if self.asleep:
            called = not line or self._wake.typed(line) or self._wake.typed(f"referee {line}")
            choice, hint = "wake" if called else None, "hint"
        else:
            choice, hint = self._offer.typed(line) if line else "yes", "offer_again"
        if choice is None:
            return [Reply(Verdict.IGNORED, say("sleep", hint), None, line)]
        return self._choose(choice, line, now)

    def hear(self, heard: Heard) -> list[Message]:
        if self.playing and words_of(heard.text) == words_of(_usual_call()):
            # Whoever says it cannot know that the referee is still awake.
            meant = Topic.REMATCH if self.playing.match.finished else Topic.PLAY_ON
            wish = command(meant)
            return self.act(lambda referee: referee.choose(wish, heard.end), heard.end)
        if not self._phrases:
            return self._noted(super().hear(heard), heard.end)
        # Talk gets no reply at all, so that nothing overheard is shown or logged.
        choice = self._phrases.heard(heard) or self._wake.heard(heard)
        return self._choose(choice, heard.text, heard.end) if choice else []

    def act(self, deed: Callable[[Referee], list[Message]], now: float) -> list[Message]:
        return [] if self._phrases else self._noted(super().act(deed, now), now)

    def patience(self, heard: Heard) -> float:
        return self._phrases.patience(heard) if self._phrases else super().patience(heard)

    def tick(self, now: float) -> list[Message]:
        if self.asleep:
            return []
        if now - self._heeded > (LONG_QUIET if self.playing else UNANSWERED):
            return self._sleep()
        return [] if self._phrases else self._unless_over(super().tick(now))

    def expected(self) -> Expected:
        return self._phrases.expected if self._phrases else super().expected()

    def _choose(self, choice: str, words: str, now: float) -> list[Message]:
        self._heeded = now
        match = self.referee.match if self.referee else self.stored
        if choice == "sleep":
            return [Reply(Verdict.ANSWERED, "", None, words), *self._sleep()]
        if choice == "wake" and match and not match.finished:
            self._phrases = self._offer
            players = listed(player.name for player in match.start.players)
            return [Reply(Verdict.ASKED, say("sleep", "offer", players=players), None, words)]
        self._phrases = None
        if choice == "yes" and match:
            self.open_match(match)
        else:
            self.stored, self.referee = match, None  # so that set-up has no match to go back to
            self.open_set_up(Given())
        text = say("sleep", "awake") if choice == "wake" else ""
        return [Reply(Verdict.ANSWERED, text, self.state, words), *self.greet(now)]

    def _noted(self, messages: list[Message], now: float) -> list[Message]:
        # Set-up asks again at whatever it hears, so a television could keep it awake for ever.
        idle = {Verdict.IGNORED} if self.playing else {Verdict.IGNORED, Verdict.ASKED}
        if any(isinstance(m, Reply) and m.verdict not in idle for m in messages):
            self._heeded = now
        return self._unless_over(messages)

    def _unless_over(self, messages: list[Message]) -> list[Message]:
        return messages + self._sleep() if super().finished else messages

    def _sleep(self) -> list[Message]:
        self._phrases = self._wake
        return [Notice("asleep", say("sleep", "asleep"))]
