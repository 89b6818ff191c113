"""The standard rules: any house, two to four players, stun and then out through an Exit."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from voice_ref.game.cards import CARDS, COMBINATIONS, Card, Deck, cards_with, deck_of, objects_of
from voice_ref.game.game import Game, Seat
from voice_ref.game.house import Exit, House, Place
from voice_ref.game.plays import (
    GUARDIAN,
    POWER,
    Action,
    Combination,
    Play,
    Reason,
    Refusal,
    SetupError,
)
from voice_ref.game.state import Attack, Player, State

DECK = deck_of("standard")
NEED_AN_OBJECT = (Action.POWER_ATTACK, Action.POWER_STUN, Action.KNOCK_DOWN)
WEAPONS = objects_of(cards_with(Action.WEAPON_GRIP))
PLAIN = (Action.PUSH, Action.STUN)
FEW_MOVES = 8  # rooms that menus and bots consider for the move of an Attack and Move


def _as_listed(card: Card) -> int:
    return CARDS.index(card) if card in CARDS else len(CARDS)


class Standard(Game):
    name = "standard"
    actions = frozenset({*PLAIN, *NEED_AN_OBJECT, Action.MOVE, Action.STAND_UP, Action.WEAPON_GRIP})
    usual_deck = DECK
    takes_own_cards = True
    shares_deck = True
    most_players = 4
    least_exits = 2

    def __init__(self, house: House) -> None:
        super().__init__(house)
        self._throws = tuple(sorted((c for c in self.deck if c.reach == "throw"), key=_as_listed))
        self._melee = tuple(card for card in self.deck if card.reach == "melee")
        self._thrown = objects_of(self._throws)
        listed = sorted(self.deck, key=_as_listed)
        self._needs = {action: objects_of(cards_with(action, listed)) for action in NEED_AN_OBJECT}
        self._power_routes = cache(self._find_power_routes)
        if len(house.exits) < self.least_exits:
            raise SetupError(
                f"The standard rules need at least {self.least_exits} Exits, and {house.name} has "
                f'{len(house.exits)}. Add one to a room: exits = ["front door"]'
            )

    @classmethod
    def why_no_win(cls, cards: Deck) -> str:
        attacks = [card for card in cards if card.reach or card in COMBINATIONS]
        if all(card.reach == "throw" for card in attacks):
            return "only_throws" if attacks else "no_attack"
        return (
            "one_attack"
            if len(attacks) < 2
            and Action.WEAPON_GRIP not in attacks[0].plays
            and Action.POWER_STUN not in attacks[0].plays
            else ""
        )

    def start(self, seats: Sequence[Seat]) -> State:
        self._check_seats(seats)
        players = []
        for name, room in seats:
            if room is None or room not in self.house.room:
                raise SetupError(f"{name} needs a room of {self.house.name} to start in.")
            players.append(Player(name, room))
        return State(tuple(players))

    def exposed(self, state: State) -> list[Player]:
        near = (state.turn.room, *self.house.adjacent[state.turn.room])
        exposed = [p for p in state.opponents if p.room in near and self.house.exits_of(p.room)]
        return [] if self.house.rules.first_turn_grace else exposed

    def fitting_objects(self, action: Action) -> tuple[str, ...]:
        if action is Action.WEAPON_GRIP:
            return WEAPONS + self.house.weapons
        return self._needs.get(action, ())

    def breaks(self, play: Play) -> bool:
        return self.house.rules.objects_break and play.action in self._needs

    def _proposals(self, state: State, like: Play | None, *, every_way: bool) -> Iterator[Play]:
        me = state.turn
        doors = () if me.down else self.house.adjacent[me.room]
        yield from (Play(Action.MOVE, place=room) for room in doors)
        yield Play(Action.STAND_UP)
        yield Play(Action.WEAPON_GRIP)
        objects = dict.fromkeys(self.objects_in(state, me.room))
        moves = doors if every_way or like else doors[:FEW_MOVES]

        def wanted(action: Action, place: Place | None = None) -> bool:
            return like is None or (like.action is action and like.place in (None, place))

        for target in state.opponents:
            places = (p for p in self.house.steps_from(target.room) if wanted(Action.PUSH, p))
            pushes = [Play(Action.PUSH, target.name, place) for place in places]
            for play in (Play(Action.STUN, target.name), *pushes):
                yield play
                yield replace(play, combination=Combination.MOVE_AND_ATTACK)
                play = replace(play, combination=Combination.ATTACK_AND_MOVE)
                if play.action is Action.PUSH or not doors:
                    yield play
                if play.action is Action.STUN or like is None or like.move:
                    yield from (replace(play, move=room) for room in moves if room != play.place)
            routes = [
                (place, via)
                for place, vias in self._power_routes(target.room).items()
                if wanted(Action.POWER_ATTACK, place)
                for via in (vias if every_way or (like and like.via) else vias[:1])
            ]
            for thing in objects:
                yield Play(Action.KNOCK_DOWN, target.name, object=thing)
                yield Play(Action.POWER_STUN, target.name, object=thing)
                for place, via in routes if thing in self._needs[Action.POWER_ATTACK] else ():
                    yield Play(Action.POWER_ATTACK, target.name, place, thing, via)

    def _attack_cards(self, state: State, play: Play) -> Sequence[Card]:
        if play.action in self._needs:
            return [c for c in cards_with(play.action, self.deck) if play.object in c.objects]
        room = state.turn.room
        throws = () if isinstance(play.place, Exit) else self._throws
        if state.player(play.target or "").room != room:
            return throws
        here = set(self.objects_in(state, room))
        grips = not (state.gripped or here.isdisjoint(self.fitting_objects(Action.WEAPON_GRIP)))

        def worth(card: Card) -> tuple[bool, ...]:
            # A Weapon that can be gripped comes back, and by an Exit only melee can win.
            wins = card in self._melee and bool(self.house.room[room].exits)
            return (
                not (grips and Action.WEAPON_GRIP in card.plays),
                wins,
                not here.isdisjoint(card.objects),
            )

        throws = throws if self.house.rules.throw_in_same_room else ()
        hand = state.turn.pockets.hand if state.turn.pockets else ()
        return [
            *sorted((c for c in (*throws, *self._melee) if c in hand), key=worth),
            *COMBINATIONS,
        ]

    def _find_power_routes(self, room: str) -> dict[Place, list[str | None]]:
        """Each place one or two steps away, with the room on the way for each shortest route."""
        near: dict[Place, list[str | None]] = {p: [None] for p in self.house.steps_from(room)}
        far: dict[Place, list[str | None]] = {}
        for via in self.house.adjacent[room]:
            for place in self.house.steps_from(via):
                if place != room and place not in near:
                    far.setdefault(place, []).append(via)
        return near | far

    def _as_ruled(self, state: State, play: Play) -> Play:
        if play.action is Action.MOVE and state.turn.down:
            return Play(Action.STAND_UP)
        if play.action not in self._needs:
            play = replace(play, object=None)
        if play.combination is Combination.MOVE_AND_ATTACK and play.move and not state.turn.down:
            there = [p.name for p in state.opponents if p.room == play.move]
            play = replace(play, target=play.target or (there[0] if len(there) == 1 else None))
        keeps_move = play.combination is Combination.ATTACK_AND_MOVE and not state.turn.down
        return play if keeps_move and play.move != play.place else replace(play, move=None)

    def _why_not(self, state: State, play: Play) -> Refusal | None:
        me = state.turn
        if play.action is Action.STAND_UP:
            return None if me.down else Refusal(Reason.NOT_DOWN, me.name)
        if play.action is Action.MOVE:
            return self._why_not_move(me, play.place)
        if play.action is Action.WEAPON_GRIP:
            return self._why_not_grip(state, play)
        if play.target is None or play.target == GUARDIAN:
            return Refusal(Reason.NOT_IN_RULEBOOK)
        target = state.player(play.target)
        if refusal := self._why_not_object(state, play):
            return refusal
        if play.action in self._needs and play.object is None:
            here = [o for o in self.objects_in(state, me.room) if o in self._needs[play.action]]
            refusals = [self._why_not(state, replace(play, object=thing)) for thing in here]
            return None if None in refusals else refusals[0]
        return (
            self._why_out_of_reach(me, target, play)
            or self._why_not_there(state, target, play)
            or self._why_not_step(me, target, play)
        )

    def _why_not_move(self, me: Player, place: Place | None) -> Refusal | None:
        if me.down:
            return None
        if isinstance(place, Exit):
            return Refusal(Reason.NO_WALKING_OUT)
        if place == me.room:
            return Refusal(Reason.ALREADY_THERE, me.name, me.room)
        if not any(place in (None, room) for room in self.house.adjacent[me.room]):
            return Refusal(Reason.NOT_ADJACENT, me.name, me.room, place or me.room)
        return None

    def _why_not_grip(self, state: State, play: Play) -> Refusal | None:
        if state.gripped:
            return Refusal(Reason.GRIPPED)
        if not state.may_grip:
            return Refusal(Reason.NOTHING_TO_GRIP)
        refusal = self._why_not_object(state, play)
        if refusal and refusal.reason is Reason.NO_FITTING_OBJECT:
            return replace(refusal, reason=Reason.NO_WEAPON)
        return refusal

    def _why_out_of_reach(self, me: Player, target: Player, play: Play) -> Refusal | None:
        same, next_door = target.room == me.room, target.room in self.house.adjacent[me.room]
        if play.combination is Combination.MOVE_AND_ATTACK:
            if me.down:
                return None if same else Refusal(Reason.IS_DOWN, me.name)
            reaches, reason = next_door, Reason.NOT_NEXT_DOOR
        elif play.combination or (play.action in self._needs and play.object not in self._thrown):
            reaches, reason = same, Reason.NOT_SAME_ROOM
        elif play.object in self._thrown and not self.house.rules.throw_in_same_room:
            reaches, reason = next_door, Reason.NOT_NEXT_DOOR
        else:
            reaches, reason = same or next_door, Reason.OUT_OF_REACH
        if reaches:
            return None
        return Refusal(
            reason if same or next_door else Reason.OUT_OF_REACH, target.name, target.room
        )

    def _why_not_there(self, state: State, target: Player, play: Play) -> Refusal | None:
        place = play.place
        if place == target.room:
            return Refusal(Reason.ALREADY_THERE, target.name, target.room)
        if play.action is Action.POWER_ATTACK:
            routes = self._power_routes(target.room)
            ways = routes.get(place, []) if place else [v for vias in routes.values() for v in vias]
            if not ways:
                return Refusal(Reason.TOO_FAR, target.name, target.room, place or target.room)
            if play.via and play.via not in ways:
                return Refusal(Reason.WRONG_WAY, room=play.via)
        elif play.via or (place and place not in self.house.steps_from(target.room)):
            return Refusal(Reason.NOT_ADJACENT, target.name, target.room, place or play.via)
        elif place and play.action is not Action.PUSH:
            return Refusal(Reason.MOVES_NOBODY)
        if isinstance(place, Exit):
            close = state.turn.room == target.room or play.combination is not None
            if play.object in self._thrown or not close:
                return Refusal(Reason.THROWN_AT_EXIT)
            if self.house.rules.first_turn_grace and not target.has_begun:
                return Refusal(Reason.GRACE, target.name)
            if not state.stunned(target):
                return Refusal(Reason.NOT_STUNNED, target.name)
        return None

    def _why_not_step(self, me: Player, target: Player, play: Play) -> Refusal | None:
        """Judge the attacker's own move in a combination."""
        if play.combination is Combination.ATTACK_AND_MOVE:
            return self._why_not_move(me, play.move) if play.move else None
        if play.combination and not me.down and play.move not in (None, target.room):
            return Refusal(Reason.NOT_THERE, target.name, target.room)
        return None

    def _play_card(self, state: State, play: Play) -> tuple[State, Attack | None]:
        me = state.turn
        if play.target is None:
            return state.with_player(me.name, room=play.place or me.room, down=False), None
        target = state.player(play.target)
        if play.combination and me.down:
            state = state.with_player(me.name, down=False)
        elif play.combination is Combination.MOVE_AND_ATTACK:
            state = state.with_player(me.name, room=target.room)
        elif play.move:
            state = state.with_player(me.name, room=play.move)
        attack = Attack(
            play.action,
            target,
            force=2 if play.action in POWER else 1,
            route=tuple(place for place in (play.via, play.place) if place),
            followed=play.combination is Combination.ATTACK_AND_MOVE and not (play.move or me.down),
        )
        may_grip = play.action in PLAIN and not play.combination and target.room == me.room
        return replace(state, may_grip=may_grip), attack
