"""One moment of a match. States never change, so undo is keeping the old one."""

from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any

from voice_ref.game.cards import HAND, Card, Pockets
from voice_ref.game.evening import Bout, Evening, Level, Names
from voice_ref.game.house import House, Place
from voice_ref.game.plays import Action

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
    pockets: Pockets | None = None  # None with paper cards
    bot: Level | None = None
    team: int | None = None
    hand: int = HAND  # how many cards they draw to
    side: str = ""  # what they hold in the dispute
    left: bool = False  # they are out because they went home
    has_begun: bool = field(default=False, compare=False)  # a turn of theirs, once one is over
    next_hand: int | None = None  # a handicap that holds from when they next draw
    lives: int = 1  # that they begin a match with
    lives_lost: int = 0

    @property
    def lives_left(self) -> int:
        return 0 if self.out else self.lives - self.lives_lost

    def is_with(self, other: "Player") -> bool:
        return self.name == other.name or (self.team is not None and self.team == other.team)


@dataclass(frozen=True)
class Attack:
    """The last attack, kept for as long as a Block may revise it."""

    action: Action
    target: Player  # as they were before it
    force: int
    route: tuple[Place, ...] = ()
    followed: bool = False
    waiting: bool = False  # it has no effect until the target has answered
    asks: bool = False  # it waits even if it throws nobody out


@dataclass(frozen=True)
class State:
    players: tuple[Player, ...]
    # Counts turns, the skipped ones too, so a stun ends on time though the stunner is out.
    clock: int = 0
    attack: Attack | None = None
    may_grip: bool = False
    gripped: bool = False
    broken: tuple[tuple[str, str], ...] = ()  # (room, object)
    house: House | None = None  # if it has been changed since the match began
    evening: Evening | None = None  # without the result of this match
    gone: Names = ()  # who has gone home, in order, whether playing, waiting or beaten
    dispute: str = ""

    @property
    def turn(self) -> Player:
        return self.players[self.clock % len(self.players)]

    @property
    def inside(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if not player.out)

    @property
    def opponents(self) -> tuple[Player, ...]:
        return tuple(player for player in self.inside if not player.is_with(self.turn))

    @property
    def winner(self) -> Player | None:
        return next(iter(self.winners), None)

    @property
    def winners(self) -> tuple[Player, ...]:
        """The last team with anyone inside, with those of it who were thrown out."""
        inside = self.inside
        if not inside or not all(map(inside[0].is_with, inside[1:])):
            return ()
        return tuple(p for p in self.players if p.is_with(inside[0]) and not p.left)

    @property
    def is_over(self) -> bool:
        """It is won, or was broken off with its evening."""
        return bool(self.winner or (self.evening and self.evening.is_ended))

    @property
    def bout(self) -> Bout | None:
        if not (winners := tuple(player.name for player in self.winners)):
            return None
        losers = (p.name for p in self.players if p.name not in winners and not p.left)
        return Bout(winners, tuple(losers), tuple(p.name for p in self.players if p.left))

    @property
    def evening_now(self) -> Evening | None:
        """With the result of this match, once it has one, and without those who have gone."""
        if not (evening := self.evening):
            return None
        if bout := self.bout:
            return reduce(Evening.without, self.gone, evening.after(bout))
        return reduce(Evening.without, self.gone, evening)

    @property
    def waiting(self) -> bool:
        return self.attack is not None and self.attack.waiting

    @property
    def defender(self) -> Player | None:
        """Who may Block."""
        return self.player(self.attack.target.name) if self.attack else None

    @property
    def to_act(self) -> Player:
        """Whom the match waits for."""
        return self.defender if self.defender and self.waiting else self.turn

    def has(self, name: str) -> bool:
        return any(player.name == name for player in self.players)

    def player(self, name: str) -> Player:
        return {player.name: player for player in self.players}[name]

    def stunned(self, player: Player) -> bool:
        return player.stun_ends >= self.clock

    def with_player(self, name: str, **changes: Any) -> "State":
        players = (replace(p, **changes) if p.name == name else p for p in self.players)
        return replace(self, players=tuple(players))

    def with_pockets(self, name: str, pockets: Pockets) -> "State":
        return self.with_player(name, pockets=pockets, cards_left=len(pockets.hand))

    def spent(self, player: Player, card: Card | None) -> "State":
        if player.pockets and card:
            return self.with_pockets(player.name, player.pockets.without(card))
        return self.with_player(player.name, cards_left=player.cards_left - 1)

    def regained(self) -> "State":
        if pockets := self.turn.pockets:
            return self.with_pockets(self.turn.name, pockets.regained())
        return self.with_player(self.turn.name, cards_left=self.turn.cards_left + 1)

    def seen_by(self, name: str | None) -> "State":
        """With others' cards as if they were paper, and the order of one's own draw unknown."""

        def seen(player: Player) -> Player:
            own = player.pockets if player.name == name else None
            known = own and Pockets(own.hand, tuple(sorted(own.draw)), own.discards)
            return replace(player, pockets=known) if player.pockets else player

        return replace(self, players=tuple(map(seen, self.players)))

    def with_broken(self, thing: str) -> "State":
        return replace(self, broken=(*self.broken, (self.turn.room, thing)))

    def next_turn(self) -> "State":
        state = self if self.turn.has_begun else self.with_player(self.turn.name, has_begun=True)
        state = replace(state, clock=self.clock + 1, attack=None, may_grip=False, gripped=False)
        if (me := state.turn).out:
            return state.next_turn()
        hand = me.next_hand or me.hand
        state = state.with_player(me.name, hand=hand, next_hand=None, cards_left=hand)
        return state.with_pockets(me.name, me.pockets.filled(hand)) if me.pockets else state
