"""Dealt hands in the conversation: reading them out, discarding, and keeping them secret."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from voice_ref.dialogue.match.revision import Revision, TableManners
from voice_ref.dialogue.messages import Outcome, Verdict, refused
from voice_ref.game.cards import COMBINATIONS, Card
from voice_ref.game.game import Game
from voice_ref.game.history import MatchHistory
from voice_ref.game.plays import DEFENCES, Action, Play, Reason
from voice_ref.game.state import Player, State
from voice_ref.language.card_names import card_names, meant_cards
from voice_ref.language.meaning import ALL_CARDS, Request
from voice_ref.language.phrases import split
from voice_ref.language.wording import a, cards, hand_card, say, why

HALVES = (Card("Move"), Card("Attack"))  # "discard move and attack" may mean these two
PASS = (Request("discard", cards=(ALL_CARDS,)), Play(Action.END_TURN))


def is_dead(game: Game, state: State) -> bool:
    """Whether a whole dealt hand allows no play at all."""
    me = state.turn
    if state.winner or state.waiting or not me.pockets or me.cards_left < me.hand:
        return False
    free = (*DEFENCES, Action.END_TURN)
    return all(play.action in free for play in game.legal_plays(state, every_way=False))


def is_open(player: Player, secret: Collection[str]) -> bool:
    return bool(player.pockets) and not (player.bot or player.name in secret)


def hand(player: Player, secret: Collection[str]) -> str:
    if not player.pockets:
        return say("hand", "paper", player=player.name)
    if not is_open(player, secret):
        key = "of_bot" if player.bot else "secret"
        return say("hand", key, player=player.name, cards=cards(player.cards_left))
    # No commas: after a pause, "a Block" could be heard as a play.
    held = say("hand", "and").join(a(hand_card(card)) for card in player.pockets.hand)
    return say("tell", "has_cards", player=player.name, cards=held or cards(0))


def discard(match: MatchHistory, manners: TableManners, names: tuple[str, ...]) -> Outcome:
    """Discard all of these cards, or none."""
    revision, me = Revision(match, manners, len(match.steps)), match.state.turn
    held = list(me.pockets.hand if me.pockets else ())
    wanted = held if ALL_CARDS in names else list(_named(match, names, held))
    for play in [Play(Action.DISCARD, card=card) for card in wanted] or [Play(Action.DISCARD)]:
        if refusal := match.game.why_not(revision.state, play, manners.secret):
            if refusal.reason is Reason.NOT_HELD and play.card in held:
                refusal = replace(refusal, reason=Reason.TOO_FEW)
            return refused(why(refusal, match.game.house))
        revision.play(match.game.choices(revision.state, play)[0], tell=False)
    revision.commit()
    what = say("hand", "and").join(a(hand_card(card)) for card in wanted)
    told = what if is_open(me, manners.secret) else cards(len(wanted))
    return Outcome(Verdict.APPLIED, say("hand", "discarded", player=me.name, cards=told))


def _named(match: MatchHistory, names: tuple[str, ...], held: list[Card]) -> Iterator[Card]:
    left = list(held)
    for name in names:
        named = card_names(match.game.house.cards)[split(name)]
        found = (meant_cards(named, left) or meant_cards(named, match.game.deck) or named)[:1]
        if found[0] in COMBINATIONS and found[0] not in left and {*HALVES} <= {*left}:
            found = list(HALVES)
        for card in found:
            if card in left:
                left.remove(card)
            yield card


def aloud(state: State, secret: Collection[str]) -> State:
    """The state, with no hand that may not be read out."""
    return state.seen_by(state.to_act.name if is_open(state.to_act, secret) else None)


def open_hands(state: State, secret: Collection[str]) -> str:
    return say("hand", "open") if any(is_open(p, secret) for p in state.players) else ""
