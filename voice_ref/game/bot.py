"""A player that the program plays. It is shown only what a person in its seat could see."""

from dataclasses import replace

from voice_ref.game.evaluation import BLOCK_CARD, Evaluator
from voice_ref.game.evening import Level
from voice_ref.game.game import Game
from voice_ref.game.plays import DEFENCES, STUNS, Action, Play
from voice_ref.game.state import State

BEAM = (6, 3, 2)  # plays looked into at each depth of a turn; past that, only the best counts
SLIGHT = 0.01  # a play must gain more than this
BLOCK, NO_BLOCK, END_TURN = Play(Action.BLOCK), Play(Action.NO_BLOCK), Play(Action.END_TURN)


class Bot:
    def __init__(self, game: Game) -> None:
        self._game, self._evaluator = game, Evaluator(game)
        self._no_block = 1 - game.deck[BLOCK_CARD] / sum(game.deck.values())  # for one card

    def answer(self, state: State) -> Play | None:
        """What the target of the last attack does about it, if anything."""
        defender = state.defender
        if defender is None:
            return None
        state = state.seen_by(defender.name)
        blocks = self._game.choices(state, BLOCK)
        if blocks and (defender.bot is Level.EASY or self._worth_blocking(state, defender.name)):
            return blocks[0]
        return NO_BLOCK if state.waiting else None

    def play(self, state: State) -> Play:
        """The next play of the player whose turn it is."""
        me = state.turn
        state = state.seen_by(me.name)
        hand = me.pockets.hand if me.pockets else ()
        discards = self._evaluator.spare(hand, me.hand)
        if me.bot is Level.EASY:
            ranked = self._ranked(state)
            play = ranked[0][1] if ranked and ranked[0][0] > self._now(state) + SLIGHT else None
            discards = discards if len(hand) == me.hand else []
        else:
            play = self._plan(state, me.name, 0)[1]
        return play or (Play(Action.DISCARD, card=discards[0]) if discards else END_TURN)

    def ranked(self, state: State) -> list[Play]:
        """The card plays of the player whose turn it is, the best single play first."""
        return [play for _, play, _ in self._ranked(state.seen_by(state.turn.name))]

    def _now(self, state: State) -> float:
        return self._evaluator.worth(state, state.turn.name, going_on=True)

    def _ranked(self, state: State) -> list[tuple[float, Play, State]]:
        """Each with its worth if it is not blocked, and the state in which a Block is open."""
        game, name = self._game, state.turn.name
        legal = game.legal_plays(state, every_way=False)
        # Plays that differ only in an object that stays whole have the same result.
        distinct: dict[Play, Play] = {}
        for play in legal:
            distinct.setdefault(play if game.breaks(play) else replace(play, object=None), play)
        plays = (p for p in distinct.values() if p.action not in {*DEFENCES, Action.END_TURN})
        afters = ((play, game.after(state, play)) for play in plays)
        worth = self._evaluator.worth
        found = [(worth(self._landed(s), name, going_on=True), play, s) for play, s in afters]
        return sorted(found, key=lambda one: -one[0])

    def _plan(self, state: State, name: str, depth: int) -> tuple[float, Play | None]:
        """The worth of the rest of the turn, and its first play."""
        best: tuple[float, Play | None] = self._evaluator.worth(state, name), None
        if state.winner or not (state.turn.cards_left or state.may_grip):
            return best
        tried: set[object] = set()
        for _, play, after in self._ranked(state):
            landed = self._landed(after)
            if (landed.players, landed.may_grip) in tried:
                continue
            tried.add((landed.players, landed.may_grip))
            worth = self._plan(landed, name, depth + 1)[0]
            if play.target and (defender := after.defender) and self._game.choices(after, BLOCK):
                blocked = self._landed(self._game.after(after, BLOCK))
                unblocked = self._no_block**defender.cards_left
                worth = unblocked * worth + (1 - unblocked) * self._evaluator.worth(blocked, name)
            if worth > best[0] + SLIGHT:
                best = worth, play
            if len(tried) >= (*BEAM, 1)[min(depth, len(BEAM))]:
                break
        return best

    def _landed(self, state: State) -> State:
        return self._game.after(state, NO_BLOCK) if state.waiting else state

    def _worth_blocking(self, state: State, name: str) -> bool:
        game, worth, attack = self._game, self._evaluator.worth, state.attack
        if attack and attack.action in STUNS:  # a stun does nothing but open the Exits
            usable = attack.force > 1 or state.turn.cards_left > 0
            near = self._evaluator.to_exit(attack.target.room) < attack.force
            return usable and near and not state.stunned(attack.target)
        taken = worth(self._landed(state), name)
        while blocks := game.choices(state, BLOCK):
            state = game.after(state, blocks[0])
            if worth(self._landed(state), name) > taken + SLIGHT:
                return True
        return False
