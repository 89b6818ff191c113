"""A match so far: its steps, what undo and redo would do, and what is yet to be saved."""

from collections import deque
from dataclasses import dataclass

from voice_ref.game.cards import Deck
from voice_ref.game.corrections import Correction
from voice_ref.game.game import Game
from voice_ref.game.plays import Play
from voice_ref.game.result import Result, is_decided, result_of
from voice_ref.game.state import State


@dataclass(frozen=True)
class Step:
    act: Play | Correction
    state: State  # after it
    runs_on: bool = False  # said in the same breath as the step before


@dataclass(frozen=True)
class Start:
    game: Game
    state: State
    deck: Deck = ()


@dataclass(frozen=True)
class Change:
    """What one undo takes back: these steps, put in place of the last `rewound`."""

    steps: tuple[Step, ...]
    rewound: int = 0
    amends: bool = False  # it first takes back the change before it, for good
    by_bot: bool = False


@dataclass(frozen=True)
class Undo: ...


@dataclass(frozen=True)
class Redo: ...


@dataclass(frozen=True)
class Abandon: ...


@dataclass(frozen=True)
class Reopen:
    """The match that has just begun is dropped, and the one before it goes on."""


@dataclass(frozen=True)
class Secrets:
    """From now on, the hands at just these seats are secret. Undo leaves that alone."""

    seats: frozenset[int]


Entry = Start | Change | Undo | Redo | Abandon | Reopen | Secrets


@dataclass(frozen=True)
class MatchSnapshot:
    """A match up to some moment. It never changes, so any thread may read it."""

    game: Game
    start: State
    steps: tuple[Step, ...]

    @property
    def state(self) -> State:
        return self.after(len(self.steps))

    def after(self, steps: int) -> State:
        return self.steps[steps - 1].state if steps else self.start


class MatchHistory:
    def __init__(self, game: Game, start: State, deck: Deck = ()) -> None:
        self.start, self.deck = start, deck
        self._first_game, self._games = game, deque[Game](maxlen=4)  # of the latest houses
        self.secret_seats = frozenset[int]()
        self.seats_met = 0  # how many have been made secret or left open, as they were dealt
        self.steps: list[Step] = []
        self.done: list[tuple[Change, list[Step]]] = []  # each with the steps that it replaced
        self.undone: list[Change] = []
        self.abandoned = False
        self.previous: MatchHistory | None = None  # of the same evening
        self._unsaved: list[Entry] = [Start(game, start, deck)]

    @property
    def state(self) -> State:
        return self.before(len(self.steps))

    @property
    def game(self) -> Game:
        """In the house as it now stands."""
        return self.game_at(self.state)

    def game_at(self, state: State) -> Game:
        if not (house := state.house):
            return self._first_game
        if not (game := next((one for one in self._games if one.house is house), None)):
            self._games.append(game := type(self._first_game)(house))
        return game

    @property
    def secret(self) -> frozenset[str]:
        """The players whose hands nobody else is told of."""
        seats = enumerate(self.state.players) if self.secret_seats else ()
        return frozenset(p.name for seat, p in seats if seat in self.secret_seats and p.pockets)

    @property
    def result(self) -> Result:
        return result_of(step.state for step in self.steps)

    @property
    def finished(self) -> bool:
        return self.abandoned or self.state.is_over

    @property
    def is_resumable(self) -> bool:
        """Whether it, or the evening that it is part of, is still going on."""
        return not (self.abandoned or is_decided(self.state))

    @property
    def can_undo(self) -> bool:
        """A bot's plays are taken back only with the person's that led to them."""
        return any(not change.by_bot for change, _ in reversed(self.done))

    def snapshot(self) -> MatchSnapshot:
        return MatchSnapshot(self.game, self.start, tuple(self.steps))

    def take_unsaved(self) -> list[Entry]:
        entries, self._unsaved = self._unsaved, []
        return entries

    def before(self, index: int) -> State:
        return self.steps[index - 1].state if index else self.start

    def enter(self, entry: Change | Undo | Redo | Abandon | Secrets) -> None:
        """The one way to change a match, for the referee and for a journal read back alike."""
        match entry:
            case Change():
                if entry.amends:
                    self._take_back()
                self._add(entry)
                self.undone.clear()
            case Undo():
                self.undone.append(self._take_back())
            case Redo():
                self._add(self.undone.pop())
            case Abandon():
                self.abandoned = True
            case Secrets():
                self.secret_seats = entry.seats
        self._unsaved.append(entry)

    def _add(self, change: Change) -> None:
        keep = len(self.steps) - change.rewound
        if not 0 <= keep <= len(self.steps):
            raise ValueError("it rewinds past the start")
        self.done.append((change, self.steps[keep:]))
        self.steps[keep:] = change.steps

    def _take_back(self) -> Change:
        change, replaced = self.done.pop()
        self.steps[len(self.steps) - len(change.steps) :] = replaced
        return change
