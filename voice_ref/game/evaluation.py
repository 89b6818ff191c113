"""How good a state looks for one player, in units of about one card well played."""

from collections import Counter
from functools import cache

from voice_ref.game.cards import COMBINATIONS, Card, Deck
from voice_ref.game.game import Game
from voice_ref.game.state import Player, State

WIN = 30.0
LIFE = WIN / 3
BLOCK_CARD = Card("Block")
# What the first and second of a card are worth in the hand, over a card drawn blind.
# They are small because going through the deck quickly wins more matches.
KEPT: dict[str, dict[Card, tuple[float, ...]]] = {
    "standard": {
        **dict.fromkeys(COMBINATIONS, (0.2, 0.1)),
        BLOCK_CARD: (0.05,),
    },
    "classic": {BLOCK_CARD: (0.05,)},
}
MELEE: tuple[float, ...] = (0.1,)
PUSH_AND_FOLLOW = 1.5  # cards, on average
DANGER = 6.0  # of an opponent who needs just two cards; each further card leaves FURTHER of it
FURTHER = 0.3
BLOCKED = 0.5  # what each Block in the hand leaves of the danger
UNKNOWN_WAY = 4  # steps, where a house is still being learnt
EXPOSED = (0.5, 0.25)  # classic: to end a turn in the opponent's room, or next door


class Evaluator:
    def __init__(self, game: Game) -> None:
        melee = {card: MELEE for card in game.deck if card.reach == "melee"}
        self._game, self._kept = game, melee | KEPT[game.name]
        self._steps = cache(self._steps_from)

    def worth(self, state: State, name: str, *, going_on: bool = False) -> float:
        """As the turn would end now or, with `going_on`, with a win in this turn counted on."""
        me = state.player(name)
        others = [player for player in state.inside if not player.is_with(me)]
        if me.out or not others:
            spare = me.lives_left - 1 if not others else sum(1 - p.lives_left for p in others)
            return (-WIN if others else WIN) + LIFE * spare
        hand = me.pockets.hand if me.pockets else ()
        kept = sum(sum(self._kept.get(card, ())[:n]) for card, n in Counter(hand).items())
        kept += LIFE * (me.lives_left - 1 - sum(other.lives_left - 1 for other in others))
        shield = BLOCKED ** hand.count(BLOCK_CARD)
        if (game := self._game).on_a_line:
            return kept + self._on_the_line(game, state, me, others[0], shield)
        attack = min(self._needs(me, other, other.stun_ends > state.clock) for other in others)
        now = min(self._needs(me, other, state.stunned(other)) for other in others)
        if going_on and me.cards_left:  # a risk can still be walked away from
            attack, shield = (now, 0) if now <= me.cards_left else (attack, shield * FURTHER)
        danger = sum(
            DANGER * FURTHER ** (self._needs(other, me, me.stun_ends > state.clock) - 2)
            for other in others
        )
        return kept - attack - danger * shield - WIN / 2 * (len(others) - 1)

    def spare(self, hand: Deck, size: int) -> list[Card]:
        """The cards worth less than a fresh draw. A full hand sheds one, or it could stick."""
        worths = [
            (*self._kept.get(c, ()), 0, 0, 0, 0, 0)[hand[:i].count(c)] for i, c in enumerate(hand)
        ]
        least = min(worths) if len(hand) == size else 0
        return [card for card, worth in zip(hand, worths, strict=True) if worth == least]

    def to_exit(self, room: str) -> int:
        return self._steps(room).get(None, UNKNOWN_WAY)

    def _steps_from(self, room: str) -> dict[str | None, int]:
        """To each room, and to the nearest room with an Exit under None."""
        game, steps = self._game, dict[str | None, int]()
        ring, distance = {room}, 0
        while ring:
            steps.update(dict.fromkeys(ring, distance))
            if any(game.house.room[name].exits for name in ring):
                steps.setdefault(None, distance)
            ring, distance = set().union(*map(game.beside, ring)).difference(steps), distance + 1
        return steps

    def _needs(self, attacker: Player, target: Player, stunned: bool) -> float:
        """About how many cards it takes to throw the target out."""
        gap = self._steps(attacker.room).get(target.room, UNKNOWN_WAY)
        pushes = PUSH_AND_FOLLOW * self.to_exit(target.room)
        return gap + pushes + (attacker.down and gap + pushes > 0) + (1 if stunned else 2)

    def _on_the_line(
        self, game: Game, state: State, me: Player, other: Player, shield: float
    ) -> float:
        mine, theirs = (self._steps(p.room)[game.end_of(state, p.name)] for p in (me, other))
        gap = self._steps(me.room)[other.room]
        danger: float = DANGER * FURTHER ** (mine + gap + 0.5) + (*EXPOSED, 0)[min(gap, 2)]
        chance: float = DANGER * FURTHER ** (theirs + gap + 1.5)
        guardians = 0.3 * (bool(me.guardian) - bool(other.guardian))
        return 0.8 * mine - 1.2 * theirs + chance - danger * shield + guardians
