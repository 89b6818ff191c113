"""The buttons of a seat: the answers to the open question, and then all else that can be done."""

from collections.abc import Iterator

from voice_ref.dialogue.match import hands, menu
from voice_ref.dialogue.match.mode import MatchMode
from voice_ref.dialogue.match.revision import was_just_blockable
from voice_ref.dialogue.prompts import Choice, choice_of, yes_or_no
from voice_ref.game.plays import Action, Play
from voice_ref.language.meaning import Call, Request, Verb
from voice_ref.language.wording import say


def buttons_for(mode: MatchMode, player: str) -> tuple[Choice, ...]:
    game, state = mode.match.game, mode.state
    others = (choice_of("play_on"),) if mode.conversation.paused else mode.choices_for(player)
    if state.turn.name == player and hands.is_dead(game, state):
        others += (Choice(say("slot", "redraw"), hands.PASS),)
    return (*_answers(mode, player), *(menu.with_ways(game, state, one) for one in others))


def _answers(mode: MatchMode, player: str) -> Iterator[Choice]:
    prompt, match = mode.conversation.prompt, mode.match
    if prompt and prompt.confirms:
        yield from yes_or_no(prompt)
    elif prompt and prompt.asks_who:
        for one in mode.state.players:
            yield Choice(one.name, (Request("answer", call=Call(target=one.name)),))
    elif prompt and prompt.call:
        yield Choice(say("slot", "cancel"), (Request("cancel"),))
    elif was_just_blockable(match) and not mode.conversation.paused:
        before, declined = match.before(len(match.steps) - 1), Play(Action.NO_BLOCK)
        is_able = not match.game.why_not(before, Play(Action.BLOCK))
        is_wanted = all(step.act != declined for step in match.steps[-2:])
        if before.defender and before.defender.name == player and is_able and is_wanted:
            yield Choice(say("slot", "block"), (Call(Verb.BLOCK),))
