"""What the two rulebooks share: turns, cards, Blocks and winning.

A rulebook proposes every play that is near enough to be worth judging (`_proposals`) and judges
any play, whole or partial (`_why_not`). The legal plays are the proposals that pass, so "what can
I do?" and "why not?" cannot disagree. Where the referee holds the hand, a play must also have a
card to pay for it.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import ClassVar

from voice_ref.game.attacks import land, why_no_block
from voice_ref.game.cards import Card, Deck, cards_with, deck_of
from voice_ref.game.house import House, Place, safest_room
from voice_ref.game.plays import (
    ATTACKS,
    DEFENCES,
    GUARDIAN,
    Action,
    AmbiguousPlayError,
    IllegalPlayError,
    Play,
    Reason,
    Refusal,
    SetupError,
)
from voice_ref.game.state import NEVER, Attack, Player, State

Seat = tuple[str, str | None]  # a player's name, and the room that they chose

SHARED = (Action.BLOCK, Action.NO_BLOCK, Action.END_TURN)
OWN_COPIES = 2  # in the default deck, of each card that the house file defines
FREE = (Action.NO_BLOCK, Action.END_TURN)


class Game(ABC):
    """A rulebook, in one house."""

    name: ClassVar[str]
    actions: ClassVar[frozenset[Action]]  # of this rulebook alone
    usual_deck: ClassVar[dict[Card, int]]  # how many of each card, the least valuable first
    takes_own_cards: ClassVar[bool] = False
    shares_deck: ClassVar[bool]
    most_players: ClassVar[int]
    # Traits, which the rest of the program goes by in place of the rulebook's name.
    on_a_line: ClassVar[bool] = False  # and then the rules choose where players start
    least_rooms: ClassVar[int] = 2
    least_exits: ClassVar[int] = 0  # with none, the house's Exits are not in play
    line: tuple[str, ...] = ()  # the rooms in play, from the first player's end

    def __init__(self, house: House) -> None:
        self.house = house
        own = house.cards if self.takes_own_cards else ()
        self.deck = self.usual_deck | {one.card: OWN_COPIES for one in own}

    @property
    def house_in_play(self) -> House:
        """With its line stated, so that a new door does not move that."""
        return replace(self.house, line=self.line or self.house.line)

    @classmethod
    def named_deck(cls, *, quick: bool = False) -> Deck:
        return tuple(Counter(deck_of(cls.name, "quick" if quick else "count")).elements())

    @classmethod
    def lively_deck(cls) -> Deck:
        """With few turns that have nothing to play, and few matches that end at once."""
        return tuple(Counter(deck_of(cls.name, "lively")).elements())

    @classmethod
    def with_own_cards(cls, deck: Deck, house: House) -> Deck:
        """With those of the house's cards that it lacks, if this rulebook takes them."""
        own = (one.card for one in house.cards if cls.takes_own_cards and one.name not in deck)
        return (*deck, *(card for card in own for _ in range(OWN_COPIES)))

    def default_deck(self) -> Deck:
        return tuple(Counter(self.deck).elements())

    @classmethod
    @abstractmethod
    def why_no_win(cls, cards: Deck) -> str:
        """What these cards lack for a win, as a key of [no_win] in the replies, or nothing."""

    @classmethod
    def check_count(cls, players: int) -> None:
        if not 2 <= players <= cls.most_players:
            wanted = "exactly 2" if cls.most_players == 2 else f"2 to {cls.most_players}"
            raise SetupError(f"The {cls.name} rules take {wanted} players, not {players}.")

    @abstractmethod
    def start(self, seats: Sequence[Seat]) -> State: ...

    @abstractmethod
    def fitting_objects(self, action: Action) -> tuple[str, ...]:
        """The objects, wherever they are, with which this action can be played."""

    @abstractmethod
    def breaks(self, play: Play) -> bool: ...

    @abstractmethod
    def _proposals(self, state: State, like: Play | None, *, every_way: bool) -> Iterator[Play]:
        """It may leave out those that `like` does not fit, and so spare a large house much work."""

    @abstractmethod
    def _why_not(self, state: State, play: Play) -> Refusal | None: ...

    @abstractmethod
    def _as_ruled(self, state: State, play: Play) -> Play:
        """A legal play without the parts that make no difference to it."""

    @abstractmethod
    def _play_card(self, state: State, play: Play) -> tuple[State, Attack | None]:
        """The state before the play's attack lands, and that attack."""

    @abstractmethod
    def _attack_cards(self, state: State, play: Play) -> Sequence[Card]:
        """The cards for an attack that is no combination, the one to spend first."""

    def why_not_placed(self, state: State) -> Refusal | None:
        """Why the players cannot stand as this state has them."""
        return None

    def end_of(self, state: State, name: str) -> str | None:
        """The room that this player is knocked toward."""
        return self.line[0 if name == state.players[0].name else -1] if self.line else None

    def ahead(self, state: State, *, forward: bool) -> tuple[str, ...]:
        """The room, if any, one step toward the opponent's end, or back toward one's own."""
        return ()

    def exposed(self, state: State) -> list[Player]:
        """Who starts where they may lose before their first turn."""
        return []

    def reach_with(self, thing: str) -> str | None:
        """The reach of a Power play with this object, where objects differ in that."""
        cards = cards_with(Action.POWER_ATTACK, self.deck)
        return next((card.reach for card in cards if thing in card.objects), None)

    def beside(self, room: str) -> tuple[str, ...]:
        return self.house.adjacent[room]

    def routes_from(self, room: str) -> dict[Place, tuple[Place, ...]]:
        return self.house.routes_from(room)

    def objects_in(self, state: State, room: str) -> list[str]:
        objects = list(self.house.room[room].objects)
        for where, thing in state.broken:
            if where == room and thing in objects:
                objects.remove(thing)
        return objects

    def legal_plays(self, state: State, *, every_way: bool = True) -> list[Play]:
        """Every legal play but discarding and conceding, with all of its parts named.

        Without `every_way`, a place has one route, and an attacker a few rooms to move on to.
        """
        if state.is_over:
            return []
        return list(self._legal(state, self._all_proposals(state, None, every_way=every_way)))

    def choices(self, state: State, play: Play) -> list[Play]:
        """The legal plays that this one could mean, and that differ in their result."""
        if self._against_rules(state, play):
            return []
        if play.action is Action.CONCEDE:
            return [replace(play, target=play.target or state.turn.name)]
        if play.action is Action.DISCARD:
            return list(self._legal(state, [play], play.card))
        ruled = self._as_ruled(state, play)
        distinct: dict[Play, Play] = {}
        for whole in self._legal(
            state, filter(ruled.fits, self._all_proposals(state, ruled)), play.card
        ):
            distinct.setdefault(self._essence(whole), whole)
        found = list(distinct.values())
        return [whole for whole in found if not self.breaks(whole)] or found

    def why_not(self, state: State, play: Play, secret: Collection[str] = ()) -> Refusal | None:
        """Why no legal play fits this one, or None. It tells nothing of a `secret` hand."""
        if refusal := self._against_rules(state, play):
            return refusal
        payer = _payer(state, play)
        if not payer.pockets or self.choices(state, play):
            return None
        if payer.name in secret:
            return Refusal(Reason.SECRET_HAND, payer.name)
        if play.card is None:
            return Refusal(Reason.NO_CARD_FOR_IT, payer.name)
        held = play.card in payer.pockets.hand
        return Refusal(Reason.WRONG_CARD if held else Reason.NOT_HELD, payer.name, card=play.card)

    def cards_for(self, state: State, play: Play) -> list[Card]:
        """The cards in the hand that allow this whole play, the least valuable first."""
        pockets = _payer(state, play).pockets
        fitting: Sequence[Card]
        if play.combination:
            fitting = cards_with(play.combination)
        elif play.action in ATTACKS:
            fitting = self._attack_cards(state, play)
        else:
            fitting = list(self.deck) if play.action is Action.DISCARD else cards_with(play.action)
        return [card for card in fitting if pockets and card in pockets.hand]

    def _legal(
        self, state: State, wholes: Iterable[Play], named: Card | None = None
    ) -> Iterator[Play]:
        for play in wholes:
            pockets = _payer(state, play).pockets
            if pockets and play.action is Action.WEAPON_GRIP:
                if not cards_with(play.action, pockets.discards[-1:]):
                    continue
            elif pockets and play.action not in FREE:
                if not (cards := [c for c in self.cards_for(state, play) if named in (None, c)]):
                    continue
                play = replace(play, card=cards[0])
            if not self._against_rules(state, play):
                yield play

    def _against_rules(self, state: State, play: Play) -> Refusal | None:
        if state.is_over:
            return why_over(state)
        if play.target not in (None, GUARDIAN) and state.player(play.target).out:
            return Refusal(Reason.IS_OUT, play.target)
        if play.action is Action.CONCEDE:
            return None
        if state.defender and state.waiting and play.action not in DEFENCES:
            return Refusal(Reason.WAITING, state.defender.name)
        if play.action is Action.BLOCK:
            return why_no_block(state, self.house.rules)
        if play.action is Action.NO_BLOCK:
            return None if state.waiting else Refusal(Reason.NOTHING_WAITS)
        if play.action is Action.END_TURN:
            return None
        if play.action is Action.DISCARD:
            return None if state.turn.pockets else Refusal(Reason.PAPER, state.turn.name)
        if play.action not in self.actions:
            return Refusal(Reason.NOT_IN_RULEBOOK)
        if play.combination and play.action not in (Action.PUSH, Action.STUN, Action.ATTACK):
            return Refusal(Reason.NO_COMBINATION)
        if not state.turn.cards_left and play.action is not Action.WEAPON_GRIP:
            return Refusal(Reason.NO_CARDS, state.turn.name)
        if play.target == state.turn.name:
            return Refusal(Reason.OWN_TARGET, play.target)
        if play.target not in (None, GUARDIAN) and state.player(play.target).is_with(state.turn):
            return Refusal(Reason.TEAM_MATE, play.target)
        if play.action in ATTACKS and play.target is None:
            return self._why_not_anyone(state, play)
        return self._why_not(state, play)

    def apply(self, state: State, play: Play) -> State:
        if refusal := self.why_not(state, play):
            raise IllegalPlayError(refusal)
        choices = self.choices(state, play)
        if len(choices) > 1:
            raise AmbiguousPlayError(choices)
        return self.after(state, choices[0])

    def after(self, state: State, play: Play, asked: Collection[str] = ()) -> State:
        """What a play from `legal_plays` or `choices` leads to. Attacks on the `asked` wait."""
        if play.action is Action.DISCARD:
            return replace(state, may_grip=False).spent(state.turn, play.card)
        if play.action is Action.END_TURN:
            return state.next_turn()
        if play.action is Action.CONCEDE:
            return put_out(state, play.target or state.turn.name)
        if play.action is Action.WEAPON_GRIP:
            return replace(state, may_grip=False, gripped=True).regained()
        if (attack := state.attack) and play.action is Action.NO_BLOCK:
            return self.land(state, attack, final=True)
        if attack and play.action is Action.BLOCK:
            state = state.spent(_payer(state, play), play.card)
            return self.land(state, replace(attack, force=attack.force - 1))
        state = replace(state, attack=None, may_grip=False).spent(state.turn, play.card)
        if play.object and self.breaks(play):
            state = state.with_broken(play.object)
        state, attack = self._play_card(state, play)
        if attack is None:
            return state
        asks = bool(state.turn.bot) or attack.target.name in asked
        attack = replace(attack, target=replace(attack.target, pockets=None), asks=asks)
        return self.land(state, attack)

    def land(self, state: State, attack: Attack, *, final: bool = False) -> State:
        """Whoever it throws out with a life to spare comes straight back."""
        after, target = land(state, attack, self.house.rules, final=final), attack.target.name
        if not (after.player(target).out and state.player(target).lives_left > 1):
            return after
        lost = state.player(target).lives_lost + 1
        back = after.with_player(target, out=False, lives_lost=lost, stun_ends=NEVER, down=False)
        return self._placed_anew(back, target)

    def _placed_anew(self, state: State, name: str) -> State:
        others = [player.room for player in state.inside if player.name != name]
        return state.with_player(name, room=safest_room(self.house, others))

    def _all_proposals(
        self, state: State, like: Play | None, *, every_way: bool = False
    ) -> list[Play]:
        return [*self._proposals(state, like, every_way=every_way), *map(Play, SHARED)]

    def _essence(self, play: Play) -> Play:
        """The play less the parts that have a default, which is the first one proposed."""
        return replace(
            play,
            via=None,
            card=None,
            object=play.object if self.breaks(play) else None,
            move=play.move if play.action is Action.STUN else None,
        )

    def _why_not_anyone(self, state: State, play: Play) -> Refusal | None:
        refusals = []
        for opponent in state.opponents:
            refusal = self._why_not(state, replace(play, target=opponent.name))
            if refusal is None:
                return None
            refusals.append(refusal)
        # The target who came closest is most likely the one that was meant.
        return max(refusals, key=lambda refusal: list(Reason).index(refusal.reason))

    def _why_not_object(self, state: State, play: Play) -> Refusal | None:
        room = state.turn.room
        here, fitting = self.objects_in(state, room), self.fitting_objects(play.action)
        if play.object and play.object not in here:
            return Refusal(Reason.NO_SUCH_OBJECT, room=room, object=play.object)
        if play.object and fitting and play.object not in fitting:
            return Refusal(Reason.WRONG_OBJECT, object=play.object)
        if fitting and set(fitting).isdisjoint(here):
            if len(fitting) == 1:
                return Refusal(Reason.NO_SUCH_OBJECT, room=room, object=fitting[0])
            return Refusal(Reason.NO_FITTING_OBJECT, room=room)
        return None

    def _check_seats(self, seats: Sequence[Seat]) -> None:
        self.check_count(len(seats))
        names = [name.casefold() for name, _ in seats]
        for name, _ in seats:
            if names.count(name.casefold()) > 1:
                raise SetupError(f"Two players are called {name}. Give one of them another name.")


def why_over(state: State) -> Refusal:
    winner = state.winner
    return Refusal(Reason.MATCH_OVER, winner.name) if winner else Refusal(Reason.EVENING_OVER)


def _payer(state: State, play: Play) -> Player:
    return state.defender if play.action in DEFENCES and state.defender else state.turn


def put_out(state: State, name: str) -> State:
    state = state.with_player(name, out=True, guardian=None)
    if state.winner or (state.defender and state.defender.name == name):
        state = replace(state, attack=None)
    return state.next_turn() if state.turn.out and not state.winner else state
