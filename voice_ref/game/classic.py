"""The classic rules: two players on a line of rooms, each knocked back toward their own end."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from voice_ref.game.cards import COMBINATIONS, Card, Deck, cards_with, deck_of, objects_of
from voice_ref.game.game import Game, Seat
from voice_ref.game.house import Exit, House, Place, Room
from voice_ref.game.plays import GUARDIAN, Action, Combination, Play, Reason, Refusal, SetupError
from voice_ref.game.state import Attack, Player, State

DECK = deck_of("classic")
POWER_CARDS = cards_with(Action.POWER_ATTACK, DECK)
STURDY = objects_of(card for card in POWER_CARDS if card.entry.get("sturdy"))


class Classic(Game):
    name = "classic"
    actions = frozenset(
        {Action.MOVE, Action.ATTACK, Action.THROW, Action.POWER_ATTACK, Action.GUARDIAN}
    )
    usual_deck = DECK
    shares_deck = False
    most_players = 2
    on_a_line = True
    least_rooms = 5

    def __init__(self, house: House) -> None:
        super().__init__(house)
        self.line = house.classic_line()
        if len(self.line) < self.least_rooms:
            raise SetupError(
                f"The classic rules need a line of at least {self.least_rooms} rooms, and that of "
                f"{house.name} has {len(self.line)}: {', '.join(self.line)}."
            )

    @classmethod
    def why_no_win(cls, cards: Deck) -> str:
        if any(card in (*POWER_CARDS, *COMBINATIONS, *cards_with(Action.ATTACK)) for card in cards):
            return ""
        return "only_throws" if cards_with(Action.THROW, cards) else "no_attack"

    def start(self, seats: Sequence[Seat]) -> State:
        self._check_seats(seats)
        middle = (self.line[(len(self.line) - 1) // 2], self.line[len(self.line) // 2])
        return State(tuple(Player(s[0], room) for s, room in zip(seats, middle, strict=True)))

    def _placed_anew(self, state: State, name: str) -> State:
        for player in self.start([(player.name, None) for player in state.players]).players:
            state = state.with_player(player.name, room=player.room)
        return state

    def fitting_objects(self, action: Action) -> tuple[str, ...]:
        if action is Action.THROW and self.house.rules.throw_uses_lamp:
            return ("lamp",)
        return objects_of(POWER_CARDS) if action is Action.POWER_ATTACK else ()

    def breaks(self, play: Play) -> bool:
        return play.object is not None and play.object not in STURDY

    def why_not_placed(self, state: State) -> Refusal | None:
        for player in state.players:
            if player.room not in self.line:
                return Refusal(Reason.NOT_ON_LINE, room=player.room)
        first, second = (self.line.index(player.room) for player in state.players)
        return Refusal(Reason.NO_PASSING) if first > second else None

    def beside(self, room: str) -> tuple[str, ...]:
        if room not in self.line:
            return ()
        index = self.line.index(room)
        return self.line[max(index - 1, 0) : index] + self.line[index + 1 : index + 2]

    def routes_from(self, room: str) -> dict[Place, tuple[Place, ...]]:
        links = zip(self.line, [*((name,) for name in self.line[1:]), ()], strict=True)
        return House("", tuple(Room(name, doors) for name, doors in links)).routes_from(room)

    def ahead(self, state: State, *, forward: bool) -> tuple[str, ...]:
        here = self.line.index(state.turn.room)
        rising = forward == (state.turn.name == state.players[0].name)
        return tuple(
            r for r in self.beside(state.turn.room) if (self.line.index(r) > here) == rising
        )

    def _route(self, state: State, action: Action) -> tuple[Place, ...]:
        """Where this attack sends the opponent. From their end room, that is out."""
        opponent = state.opponents[0]
        line = self.line if opponent.name == state.players[1].name else self.line[::-1]
        behind = line[line.index(opponent.room) + 1 :]
        return behind[: 2 if action is Action.POWER_ATTACK else 1] or (Exit("", opponent.room),)

    def _proposals(self, state: State, like: Play | None, *, every_way: bool) -> Iterator[Play]:
        me = state.turn
        yield from (Play(Action.MOVE, place=room) for room in self.beside(me.room))
        yield Play(Action.GUARDIAN)
        for target in (state.opponents[0].name, GUARDIAN):
            for combination in (None, *Combination):
                yield Play(Action.ATTACK, target, combination=combination)
            for action in (Action.THROW, Action.POWER_ATTACK):
                for thing in self.fitting_objects(action) or (None,):
                    yield Play(action, target, object=thing)

    def _attack_cards(self, state: State, play: Play) -> Sequence[Card]:
        if play.action is Action.THROW:
            return cards_with(Action.THROW)
        if play.action is Action.POWER_ATTACK:
            return [card for card in POWER_CARDS if play.object in card.objects]
        here = set(self.objects_in(state, state.turn.room))
        idle = [card for card in POWER_CARDS if here.isdisjoint(card.objects)]
        return [
            *cards_with(Action.ATTACK),
            *idle,
            *COMBINATIONS,
            *(c for c in POWER_CARDS if c not in idle),
        ]

    def _as_ruled(self, state: State, play: Play) -> Play:
        if play.action in (Action.MOVE, Action.GUARDIAN):
            return Play(play.action, place=play.place if play.action is Action.MOVE else None)
        if play.action not in self.actions:
            return play
        return Play(
            play.action,
            play.target or state.opponents[0].name,  # only an attack that names it hits a Guardian
            object=play.object if self.fitting_objects(play.action) else None,
            combination=play.combination,
        )

    def _why_not(self, state: State, play: Play) -> Refusal | None:
        me, opponent = state.turn, state.opponents[0]
        if play.action is Action.MOVE:
            rooms = [play.place] if play.place else self.beside(me.room)
            refusals = [self._why_not_move(state, room) for room in rooms]
            return None if None in refusals else refusals[0]
        if play.action is Action.GUARDIAN:
            if play.place not in (None, me.room):
                return Refusal(Reason.NOT_THERE, me.name, me.room)
            return Refusal(Reason.HAS_GUARDIAN, me.name, me.guardian) if me.guardian else None
        room = opponent.guardian if play.target == GUARDIAN else opponent.room
        if room is None:
            return Refusal(Reason.NO_GUARDIAN, opponent.name)
        # What a plain Throw throws is the player's own affair.
        judged = play.action is not Action.THROW or self.fitting_objects(play.action)
        if judged and (refusal := self._why_not_object(state, play)):
            return refusal
        return self._why_out_of_reach(state, play, room) or self._why_not_back(state, play)

    def _why_out_of_reach(self, state: State, play: Play, room: str) -> Refusal | None:
        me, moves_in = state.turn, play.combination is Combination.MOVE_AND_ATTACK
        if not (moves_in or play.action is Action.THROW):
            return None if room == me.room else Refusal(Reason.NOT_SAME_ROOM, play.target, room)
        if room not in self.beside(me.room):
            return Refusal(Reason.NOT_NEXT_DOOR, play.target, room)
        if moves_in and play.move not in (None, room):
            return Refusal(Reason.NOT_THERE, play.target, room)
        return self._why_not_move(state, room) if moves_in else None

    def _why_not_back(self, state: State, play: Play) -> Refusal | None:
        """Nobody chooses where an attack sends the target, but a named place must be right."""
        if play.target == GUARDIAN:
            return None
        end = self._route(state, play.action)[-1]
        if isinstance(end, Exit) and play.action is Action.THROW:
            return Refusal(Reason.AT_THEIR_END, play.target)
        follows_to = play.move if play.combination is Combination.ATTACK_AND_MOVE else None
        for place in (play.place, follows_to):
            both_out = isinstance(place, Exit) and isinstance(end, Exit)
            if place not in (None, end) and not both_out:
                return Refusal(Reason.GOES_BACK, play.target, place=end)
        return None

    def _why_not_move(self, state: State, place: Place) -> Refusal | None:
        me = state.turn
        if isinstance(place, Exit):
            return Refusal(Reason.NO_WALKING_OUT)
        if place == me.room:
            return Refusal(Reason.ALREADY_THERE, me.name, me.room)
        if place not in self.beside(me.room):
            return Refusal(Reason.NOT_ADJACENT, me.name, me.room, place)
        if refusal := self.why_not_placed(state.with_player(me.name, room=place)):
            return refusal
        return Refusal(Reason.GUARDED) if self._guarded(state, place) else None

    def _guarded(self, state: State, room: str) -> bool:
        """Whether a Guardian bars the step from the current player's room to this one."""
        me, opponent = state.turn, state.opponents[0]
        end = self.line.index(self.end_of(state, opponent.name) or "")
        nearer = abs(self.line.index(room) - end) < abs(self.line.index(me.room) - end)
        return nearer and opponent.guardian == me.room

    def _play_card(self, state: State, play: Play) -> tuple[State, Attack | None]:
        me, opponent = state.turn, state.opponents[0]
        if play.action is Action.MOVE:
            return state.with_player(me.name, room=play.place), None
        if play.action is Action.GUARDIAN:
            return state.with_player(me.name, guardian=me.room), None
        if play.combination is Combination.MOVE_AND_ATTACK:
            room = opponent.guardian if play.target == GUARDIAN else opponent.room
            state = state.with_player(me.name, room=room)
        if play.target == GUARDIAN:
            return state.with_player(opponent.name, guardian=None), None
        force = 2 if play.action is Action.POWER_ATTACK else 1
        attack = Attack(play.action, opponent, force, self._route(state, play.action))
        if play.combination is Combination.ATTACK_AND_MOVE and opponent.guardian != me.room:
            attack = replace(attack, followed=True)
        return state, attack
