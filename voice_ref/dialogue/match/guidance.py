"""Answers to "Can I ...?", "Why not?" and "What should I do?". None of them gives a hand away."""

from dataclasses import replace

from voice_ref.dialogue.house.telling import in_words
from voice_ref.dialogue.match import discovery, menu, queries
from voice_ref.dialogue.match.discovery import TeachingPlay
from voice_ref.dialogue.match.mode import MatchMode
from voice_ref.dialogue.match.resolve import Refused, rule
from voice_ref.dialogue.messages import Outcome, Verdict, answered
from voice_ref.dialogue.prompts import Prompt
from voice_ref.game.bot import Bot
from voice_ref.game.plays import ATTACKS, Action, Play
from voice_ref.language.facts import About, Fact
from voice_ref.language.meaning import Request, Verb
from voice_ref.language.wording import say, sentences, the


def can(mode: MatchMode, request: Request) -> Outcome:
    """Tries the play without making it."""
    game, state, call = mode.match.game, mode.aloud, request.call
    if call is None:
        return why_not(mode, request)
    if call.verb is Verb.BLOCK:
        return answered(queries.can_block(mode.match, request))
    ruling = rule(game, state, call := replace(call, actor=None))
    if isinstance(ruling, Refused) and call.verb is Verb.HIT:
        thrown = rule(game, state, replace(call, verb=Verb.THROW))
        ruling = thrown if isinstance(thrown, Play) else ruling
    if isinstance(ruling, Refused) and not game.house.complete:
        supposed = discovery.rule(game, state, replace(call, vouched=True))
        if isinstance(supposed, TeachingPlay):
            return answered(say("learn", "if_so", facts=in_words(supposed.facts)))
        if isinstance(supposed, Prompt) and call.target and state.has(call.target):
            door = Fact(About.DOOR, state.player(call.target).room, state.turn.room)
            if door.value not in (door.of, *game.house.adjacent[door.of]):
                return answered(say("learn", "if_so", facts=in_words([door])))
        ruling = supposed
    if isinstance(ruling, Refused):
        return Outcome(Verdict.ANSWERED, say("guidance", "no", why=ruling.why), reason=ruling.why)
    me, target = state.turn, call.target or state.opponents[0].name
    key = "yes" if me.pockets or call.verb is Verb.END_TURN else "yes_with_card"
    if isinstance(ruling, Play) and not (ruling.action in ATTACKS and call.verb is Verb.HIT):
        return answered(
            say("guidance", f"{key}_play", player=me.name, play=menu.label(game, ruling))
        )
    is_about_reach = call.verb in (Verb.HIT, Verb.THROW) and target in (
        p.name for p in state.inside
    )
    reach = ""
    if is_about_reach and (call.target or len(state.opponents) == 1):
        is_here = state.player(target).room == me.room
        reach = say("guidance", "in_melee" if is_here else "in_throw", player=target)
    return answered(sentences(say("guidance", key), reach))


def why_not(mode: MatchMode, _: Request) -> Outcome:
    reason = mode.conversation.last_refusal
    return answered(reason or sentences(say("guidance", "nothing_refused"), mode.standing()))


def advise(mode: MatchMode, _: Request) -> Outcome:
    game, state = mode.match.game, mode.aloud
    me = state.turn
    if state.is_over or state.waiting or me.bot:
        return answered(mode.standing())
    if mode.state.turn.pockets and not me.pockets:  # any play that is named tells of the hand
        rival = min(state.opponents, key=lambda p: queries.steps_out(game, state, p))
        goal = (queries.way_out(game, state, rival) or game.house.exits)[-1]
        return answered(say("guidance", "aim", player=me.name, rival=rival.name, place=the(goal)))
    kinds = menu.useful_plays(game, state)
    play = Bot(game).play(state) if me.pockets else kinds[0][0] if kinds else Play(Action.END_TURN)
    if play.action in (Action.END_TURN, Action.DISCARD):
        if me.cards_left and not game.house.complete:
            return answered(say("learn", "explore"))
        return answered(say("guidance", play.action, player=me.name))
    key = "best" if me.pockets else "best_with_card"
    return answered(say("guidance", key, player=me.name, play=menu.label(game, play)))
