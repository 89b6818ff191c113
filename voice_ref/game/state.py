"""One moment of a match. States never change, so undo is keeping the old one."""

from dataclasses import dataclass, replace
from typing import Any

from voice_ref.game.house import Place
from voice_ref.game.plays import Action

HAND = 3
NEVER = -1


@dataclass(frozen=True)
class Player:
    name: str
    room: str
    cards_left: int = HAND
    stun_ends: int = NEVER  # the last value of State.clock at which they are stunned
    down: bool = False
    out: bool = False
    guardian: str | None = None


@dataclass(frozen=True)
class Attack:
    """The last attack, kept for as long as a Block may revise it."""

    action: Action
    target: Player  # as they were before it
    force: int
    route: tuple[Place, ...] = ()
    followed: bool = False
    waiting: bool = False  # it throws the target out unless they Block


@dataclass(frozen=True)
class State:
    players: tuple[Player, ...]
    # Counts turns, the skipped ones too, so a stun ends on time though the stunner is out.
    clock: int = 0
    attack: Attack | None = None
    may_grip: bool = False
    gripped: bool = False
    broken: tuple[tuple[str, str], ...] = ()  # (room, object)

    @property
    def turn(self) -> Player:
        return self.players[self.clock % len(self.players)]

    @property
    def inside(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if not player.out)

    @property
    def opponents(self) -> tuple[Player, ...]:
        return tuple(player for player in self.inside if player.name != self.turn.name)

    @property
    def winner(self) -> Player | None:
        return self.inside[0] if len(self.inside) == 1 else None

    @property
    def waiting(self) -> bool:
        return self.attack is not None and self.attack.waiting

    @property
    def defender(self) -> Player | None:
        """Who may Block."""
        return self.player(self.attack.target.name) if self.attack else None

    def player(self, name: str) -> Player:
        return {player.name: player for player in self.players}[name]

    def stunned(self, player: Player) -> bool:
        return player.stun_ends >= self.clock

    def with_player(self, name: str, **changes: Any) -> "State":
        players = (replace(p, **changes) if p.name == name else p for p in self.players)
        return replace(self, players=tuple(players))

    def with_cards(self, name: str, change: int) -> "State":
        return self.with_player(name, cards_left=self.player(name).cards_left + change)

    def with_broken(self, thing: str) -> "State":
        return replace(self, broken=(*self.broken, (self.turn.room, thing)))

    def next_turn(self) -> "State":
        state = replace(self, clock=self.clock + 1, attack=None, may_grip=False, gripped=False)
        if state.turn.out:
            return state.next_turn()
        return state.with_player(state.turn.name, cards_left=HAND)
