"""Dealt hands in the conversation: reading them out, discarding, and keeping them secret."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from voice_ref.dialogue.house.names import number_word
from voice_ref.dialogue.match.revision import Revision, TableManners
from voice_ref.dialogue.messages import Outcome, Verdict, refused
from voice_ref.game.cards import COMBINATIONS, Card
from voice_ref.game.evening import Names
from voice_ref.game.game import Game
from voice_ref.game.history import MatchHistory
from voice_ref.game.plays import DEFENCES, Action, Play, Reason
from voice_ref.game.state import Player, State
from voice_ref.language.card_names import card_names, meant_cards
from voice_ref.language.english import plural
from voice_ref.language.meaning import ALL_CARDS, Request
from voice_ref.language.phrases import split
from voice_ref.language.wording import a, cards, hand_card, listed, say, sentences, why

HALVES = (Card("Move"), Card("Attack"))  # "discard move and attack" may mean these two
PASS = (Request("redraw"),)


def is_dead(game: Game, state: State) -> bool:
    """Whether a whole dealt hand allows no play at all."""
    me = state.turn
    if state.is_over or state.waiting or not me.pockets or me.cards_left < me.hand:
        return False
    may_explore = any(card.reach or card in (*COMBINATIONS, HALVES[0]) for card in me.pockets.hand)
    if may_explore and not (game.house.complete or game.on_a_line):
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
    return say("tell", "has_cards", player=player.name, cards=_listed(player.pockets.hand))


def as_dealt(player: Player) -> str:
    """At the start of their turn. With no "and", it is plain where Move and Attack ends."""
    held = player.pockets.hand if player.pockets else ()
    return say("hand", "holding", cards=", ".join(map(hand_card, held)))


def _listed(held: Sequence[Card]) -> str:
    counts = Counter(map(hand_card, held)).items()
    named = (a(card) if n == 1 else f"{number_word(n)} {plural(card)}" for card, n in counts)
    return listed(named) or cards(0)


def whether_held(match: MatchHistory, player: Player, name: str) -> str:
    """For an open hand. A word for a play, such as "push", fits several cards, so all are read."""
    named = card_names(match.game.house.cards).get(split(name.replace("_", " ")))
    held = player.pockets.hand if player.pockets else ()
    word = say("hand", "held" if meant_cards(named, held) else "not_held") if named else ""
    return sentences(word, hand(player, ()))


def discard(match: MatchHistory, manners: TableManners, names: Names, keeps: Names = ()) -> Outcome:
    """Discard all of these cards but those to keep, or none."""
    revision, me = Revision(match, manners, len(match.steps)), match.state.turn
    held = list(me.pockets.hand if me.pockets else ())
    wanted = list(held) if ALL_CARDS in names else list(_named(match, names, held))
    known = card_names(match.game.house.cards)
    kept = list(_named(match, tuple(name for name in keeps if split(name) in known), held))
    if len(kept) < len(keeps) or Counter(kept) - Counter(held):
        return refused(say("refused", "which_to_keep"))
    for card in kept:
        wanted.remove(card)
    for play in [Play(Action.DISCARD, card=card) for card in wanted] or [Play(Action.DISCARD)]:
        if refusal := match.game.why_not(revision.state, play, manners.secret):
            if refusal.reason is Reason.NOT_HELD and play.card in held:
                refusal = replace(refusal, reason=Reason.TOO_FEW)
            return refused(why(refusal, match.game.house))
        revision.play(match.game.choices(revision.state, play)[0], tell=False)
    revision.commit()
    if len(wanted) == len(held):
        return Outcome(Verdict.APPLIED, say("hand", "all_discarded"))
    told = _listed(wanted) if is_open(me, manners.secret) else cards(len(wanted))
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
