"""What a player can do now, as choices: for numbers, a switch, buttons and "what can I do?"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from voice_ref.dialogue.match.revision import where_to_block
from voice_ref.dialogue.prompts import Choice, Menu, choice_of
from voice_ref.game.bot import Bot
from voice_ref.game.game import Game
from voice_ref.game.history import MatchHistory
from voice_ref.game.plays import Action, Play
from voice_ref.game.state import State
from voice_ref.language.meaning import Call, Verb
from voice_ref.language.wording import card_name, hand_card, listed, name_play, say, sentences, the

FEW = 3  # plays come before "more", and before the end of the turn


def choices_for(match: MatchHistory, player: str, *, blind: bool = False) -> tuple[Choice, ...]:
    """The most useful first. With `blind`, they show nothing of any hand."""
    state = match.state.seen_by(None if blind else player)
    choices = list(_defences(match, player, blind=blind))
    if state.is_over:
        choices.append(choice_of("next_match" if match.is_resumable else "rematch"))
    elif state.turn.name == player and not state.waiting:
        cards = [_choice(match.game, plays) for plays in useful_plays(match.game, state)]
        end = Play(Action.END_TURN)
        choices += [*cards[:FEW], Choice(name_play(end, match.game.house), (end,)), *cards[FEW:]]
        if discards := discard_choices(state):
            choices.append(Choice(say("choice", "discard"), (Menu(discards, nested=True),)))
    if match.can_undo or match.previous:
        choices.append(choice_of("undo"))
    if match.undone:
        choices.append(choice_of("redo"))
    return tuple(choices)


def by_card(match: MatchHistory, player: str, others: Sequence[Choice]) -> tuple[Choice, ...]:
    """For each card in the hand, its plays. `others` has the Block, if one is open."""
    game, state = match.game, match.state.seen_by(player)
    pockets, found = state.player(player).pockets, []
    for card in pockets.hand if pockets else ():
        plays = [
            c for c in others if Action.BLOCK in card.plays and c.intents == (Call(Verb.BLOCK),)
        ]
        if pockets and state.turn.name == player and not (state.is_over or state.waiting):
            alone = state.with_pockets(player, replace(pockets, hand=(card,)))
            kinds = (kind for kind in useful_plays(game, alone) if kind[0].card)
            plays += (with_ways(game, state, _choice(game, kind)) for kind in kinds)
            plays.append(Choice(say("slot", "discard"), (Play(Action.DISCARD, card=card),)))
        found.append(Choice(hand_card(card), (Menu(tuple(plays), nested=True),)))
    return tuple(found)


def with_ways(game: Game, state: State, choice: Choice) -> Choice:
    """For buttons: where a Power Attack could take several ways, a further choice of them."""
    if choice.choices:
        inner = tuple(with_ways(game, state, one) for one in choice.choices)
        return Choice(choice.label, (Menu(inner, nested=True),))
    play = choice.intents[0]
    if not (isinstance(play, Play) and play.via and play.target):
        return choice
    ways = (replace(play, via=room) for room in game.beside(state.player(play.target).room))
    legal = [way for way in ways if not game.why_not(state, way)]
    inner = tuple(Choice(say("play", "via", play="", room=the(w.via)).strip(), (w,)) for w in legal)
    return Choice(choice.label, (Menu(inner, nested=True),)) if inner[1:] else choice


def discard_choices(state: State) -> tuple[Choice, ...]:
    hand = state.turn.pockets.hand if state.turn.pockets else ()
    return tuple(Choice(hand_card(c), (Play(Action.DISCARD, card=c),)) for c in dict.fromkeys(hand))


@lru_cache(16)  # hints, menus and each seat ask about the same state
def useful_plays(game: Game, state: State) -> list[list[Play]]:
    """The card plays by kind and target, the best first, and so within each kind."""
    kinds: dict[object, dict[str, Play]] = {}
    for play in Bot(game).ranked(state):
        kind = kinds.setdefault((play.action, play.combination, play.target), {})
        kind.setdefault(label(game, play), play)
    return [list(plays.values()) for plays in kinds.values()]


def label(game: Game, play: Play) -> str:
    text = name_play(play, game.house)
    return say("play", "with", play=text, object=the(play.object)) if game.breaks(play) else text


def what_can_be_done(game: Game, state: State) -> tuple[str, str]:
    """The few most useful plays, and the rest."""
    kinds, player = useful_plays(game, state), state.turn.name
    few = [label(game, plays[0]) for plays in kinds[:FEW]]
    rest = [_summary(game, plays) for plays in kinds[FEW:]]
    end = say("tell", "option_end")
    explore = "" if game.house.complete or not state.turn.cards_left else say("learn", "explore")
    if not rest:
        plays = listed([*few, end], "or")
        return sentences(say("tell", "options", player=player, plays=plays), explore), ""
    first = say("tell", "options", player=player, plays=listed(few, "or"))
    more = say("tell", "options_rest", player=player, plays=listed([*rest, end], "or"))
    return first, sentences(more, explore)


def _defences(match: MatchHistory, player: str, *, blind: bool) -> Iterator[Choice]:
    state = match.before(where_to_block(match, None)).seen_by(None if blind else player)
    if state.defender and state.defender.name == player:
        for verb in (Verb.BLOCK, Verb.NO_BLOCK):
            if not match.game.why_not(state, play := Play(Action(verb))):
                yield Choice(name_play(play, match.game.house), (Call(verb),))


def _choice(game: Game, plays: list[Play]) -> Choice:
    if len(plays) == 1:
        return Choice(label(game, plays[0]), (plays[0],))
    heading = _heading(game, plays[0])
    ways = (
        Choice(label(game, p).removeprefix(heading).strip(" ,") or heading, (p,)) for p in plays
    )
    return Choice(heading, (Menu(tuple(ways), nested=True),))


def _heading(game: Game, play: Play) -> str:
    kind = Play(play.action, play.target, combination=play.combination)
    return card_name(play) if play.action is Action.MOVE else name_play(kind, game.house)


def _summary(game: Game, plays: list[Play]) -> str:
    """One kind of play. Places are named for a Move alone; the rest would take a minute."""
    if plays[0].action is Action.MOVE:
        return say("play", Action.MOVE, place=listed((the(p.place) for p in plays), "or"))
    return card_name(plays[0]) if plays[0].combination else _heading(game, plays[0])
