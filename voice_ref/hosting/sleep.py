"""The host of a referee that never ends: it sleeps until it is called."""

from collections.abc import Callable
from dataclasses import fields
from itertools import product

from voice_ref.heard import Heard
from voice_ref.hosting.host import Host
from voice_ref.hosting.menu import Menu
from voice_ref.language.expected import Expected
from voice_ref.language.phrases import expand, load
from voice_ref.language.wording import listed, say
from voice_ref.referee.match import Match
from voice_ref.referee.messages import Message, Notice, Reply, Verdict
from voice_ref.referee.referee import Referee
from voice_ref.setup.given import Given

# Seconds in which nothing is said to the referee. Talk does not count.
LONG_QUIET = 20 * 60.0
UNANSWERED = 2 * 60.0  # after the offer to resume


def _wake_menu() -> Menu[str]:
    names, wishes = (expand(load("appliance")["asleep"][key]) for key in ("name", "wish"))
    usual = [load("appliance")["asleep"]["usual"]]
    calls = [f"{a} {b}" for pair in product(names, wishes) for a, b in (pair, pair[::-1])]
    return Menu({"wake": usual * (len(calls) // 4) + calls})


class SleepingHost(Host):
    """Asleep, then perhaps offering to resume, and then a host like any other."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._wake = _wake_menu()
        self._offer = Menu({key: expand(ways) for key, ways in load("appliance")["offer"].items()})
        self._menu: Menu[str] | None = self._wake  # None while it is fully awake
        self._stored: Match | None = None
        self._latest: Referee | None = None
        self._heeded = 0.0

    @classmethod
    def like(cls, host: Host, stored: Match | None) -> "SleepingHost":
        """`stored` is the newest match on the disk."""
        sleeper = cls(**{field.name: getattr(host, field.name) for field in fields(host)})
        sleeper._stored = stored
        return sleeper

    @property
    def asleep(self) -> bool:
        return self._menu is self._wake

    @property
    def playing(self) -> Referee | None:
        return None if self._menu else super().playing

    @property
    def finished(self) -> bool:
        return False

    def open_match(self, match: Match) -> None:
        super().open_match(match)
        self._stored, self._latest = None, self.referee

    def greet(self, now: float) -> list[Message]:
        return [] if self._menu else super().greet(now)

    def read(self, line: str, now: float) -> list[Message]:
        if not self._menu:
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
        if not self._menu:
            return self._noted(super().hear(heard), heard.end)
        # Talk gets no reply at all, so that nothing overheard is shown or logged.
        choice = self._menu.heard(heard) or self._wake.heard(heard)
        return self._choose(choice, heard.text, heard.end) if choice else []

    def act(self, deed: Callable[[Referee], list[Message]], now: float) -> list[Message]:
        return [] if self._menu else self._noted(super().act(deed, now), now)

    def patience(self, heard: Heard) -> float:
        return self._menu.patience(heard) if self._menu else super().patience(heard)

    def tick(self, now: float) -> list[Message]:
        if self.asleep:
            return []
        if now - self._heeded > (UNANSWERED if self._menu else LONG_QUIET):
            return self._sleep()
        return [] if self._menu else self._unless_over(super().tick(now))

    def expected(self) -> Expected:
        return self._menu.expected if self._menu else super().expected()

    def _choose(self, choice: str, words: str, now: float) -> list[Message]:
        self._heeded = now
        match = self._latest.match if self._latest else self._stored
        if choice == "sleep":
            return [Reply(Verdict.ANSWERED, "", None, words), *self._sleep()]
        if choice == "wake" and match and not match.finished:
            self._menu = self._offer
            players = listed(player.name for player in match.start.players)
            return [Reply(Verdict.ASKED, say("sleep", "offer", players=players), None, words)]
        self._menu = None
        if choice == "yes" and match:
            self.open_match(match)
        else:
            self.referee = None  # so that set-up has no match to go back to
            self.open_set_up(Given())
        text = say("sleep", "awake") if choice == "wake" else ""
        return [Reply(Verdict.ANSWERED, text, self.state, words), *self.greet(now)]

    def _noted(self, messages: list[Message], now: float) -> list[Message]:
        if any(isinstance(m, Reply) and m.verdict is not Verdict.IGNORED for m in messages):
            self._heeded = now
        return self._unless_over(messages)

    def _unless_over(self, messages: list[Message]) -> list[Message]:
        return messages + self._sleep() if super().finished else messages

    def _sleep(self) -> list[Message]:
        self._menu = self._wake
        return [Notice("asleep", say("sleep", "asleep"))]
