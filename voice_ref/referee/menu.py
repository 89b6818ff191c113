"""What a player can do now, as choices: for numbers, a switch, buttons and "what can I do?"."""

from collections.abc import Iterator
from functools import lru_cache

from voice_ref.game.bot import Bot
from voice_ref.game.game import Game
from voice_ref.game.plays import Action, Play
from voice_ref.game.state import State
from voice_ref.language.meaning import Call, Request, Topic, Verb
from voice_ref.language.wording import card_name, hand_card, listed, name_play, say, sentences, the
from voice_ref.referee.match import Match
from voice_ref.referee.questions import Choice, Menu, Question
from voice_ref.referee.rewinding import where_to_block

PAGE = 5
FEW = 3  # plays come before "more", and before the end of the turn
ROUNDS = 3  # of scanning, before it rests


def choices_for(match: Match, player: str, *, blind: bool = False) -> tuple[Choice, ...]:
    """The most useful first. With `blind`, they show nothing of any hand."""
    state = match.state.seen_by(None if blind else player)
    choices = list(_defences(match, player, blind=blind))
    if state.winner:
        choices.append(command(Topic.REMATCH))
    elif state.turn.name == player and not state.waiting:
        cards = [_choice(match.game, plays) for plays in useful_plays(match.game, state)]
        end = Play(Action.END_TURN)
        choices += [*cards[:FEW], Choice(name_play(end, match.game.house), (end,)), *cards[FEW:]]
        if discards := discard_choices(state):
            choices.append(Choice(say("choice", "discard"), (Menu(discards, nested=True),)))
    if match.can_undo:
        choices.append(command(Topic.UNDO))
    if match.undone:
        choices.append(command(Topic.REDO))
    return tuple(choices)


def answers_to(question: Question) -> tuple[Choice, ...]:
    yes = Choice(say("choice", "yes"), (*question.yes, *question.rest))
    return yes, Choice(say("choice", "no"), (Request(Topic.CANCEL),))


def discard_choices(state: State) -> tuple[Choice, ...]:
    hand = state.turn.pockets.hand if state.turn.pockets else ()
    return tuple(Choice(hand_card(c), (Play(Action.DISCARD, card=c),)) for c in dict.fromkeys(hand))


@lru_cache(8)  # hints, menus and each seat ask about the same state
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
    if not rest:
        return say("tell", "options", player=player, plays=listed([*few, end], "or")), ""
    first = say("tell", "options", player=player, plays=listed(few, "or"))
    more = say("tell", "options_rest", player=player, plays=listed([*rest, end], "or"))
    return sentences(first, say("tell", "options_more")), more


def numbered(menu: Menu) -> Question:
    choices = menu.choices[menu.at :]
    if len(choices) > PAGE + 1:
        more = Choice(say("choice", "more"), (Menu(menu.choices, menu.at + PAGE),))
        choices = (*choices[:PAGE], more)
    texts = (say("choice", "numbered", number=n, label=c.label) for n, c in enumerate(choices, 1))
    return Question(sentences(*texts), menu=menu, numbers=choices)


def rest_of(question: Question) -> Menu | None:
    """The next page of a numbered question."""
    last = question.numbers[-1].deeds[0]
    return last if isinstance(last, Menu) and last.at else None


def scanned(menu: Menu) -> Question:
    """One choice, for a yes. They come round again, and a rest keeps them."""
    if menu.at >= ROUNDS * len(menu.choices):
        return Question(say("choice", "resting"), yes=(Menu(menu.choices),), menu=menu)
    choice = menu.choices[menu.at % len(menu.choices)]
    following = Menu(menu.choices, menu.at + 1)
    prompt = say("choice", "scanned", label=choice.label.rstrip("?"))
    return Question(prompt, yes=choice.deeds, menu=menu, following=following)


def _defences(match: Match, player: str, *, blind: bool) -> Iterator[Choice]:
    state = match.before(where_to_block(match, None)).seen_by(None if blind else player)
    if state.defender and state.defender.name == player:
        for verb in (Verb.BLOCK, Verb.NO_BLOCK):
            if not match.game.why_not(state, play := Play(Action(verb))):
                yield Choice(name_play(play, match.game.house), (Call(verb),))


def command(topic: Topic) -> Choice:
    return Choice(say("choice", topic), (Request(topic),))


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
