"""Matching a call to the legal plays: one play, one short question, or the reason why not."""

from dataclasses import replace

from voice_ref.game.game import Game
from voice_ref.game.plays import DEFENCES, FORCING, POWER, Action, Play, Reason, Refusal
from voice_ref.game.state import State
from voice_ref.language.meaning import UNHEARD, Call, Verb
from voice_ref.language.phrases import load
from voice_ref.language.wording import card_name, listed, name_play, say, the, why
from voice_ref.referee.questions import Handover, Question, Refused
from voice_ref.referee.readings import plays_for

OBJECT_REASONS = {Reason.NO_SUCH_OBJECT, Reason.WRONG_OBJECT, Reason.NO_FITTING_OBJECT}


def rule(game: Game, state: State, call: Call) -> Play | Question | Refused:
    if refused := _wrong_speaker(state, call):
        return refused
    if call.elsewhere and not call.places and not state.winner:
        return Refused(say("refused", "no_such_place", name=call.elsewhere))
    if call.stranger and not call.object and (call.power or call.verb is Verb.KNOCK_DOWN):
        unheard = call.stranger == UNHEARD
        call = replace(
            call, stranger=None, unsure=unheard, object=None if unheard else call.stranger
        )
    tiers = plays_for(game, state, call)
    choices = _legal(game, state, tiers)
    if not choices:
        return _refuse(game, state, call, [play for tier in tiers for play in tier])
    play = choices[0]
    unnamed = play.place is not None and not any(p.place for tier in tiers for p in tier)
    if len(choices) > 1 or unnamed:
        shown = _in_public(game, state)
        if shown is not state:
            choices = _legal(game, shown, plays_for(game, shown, call)) or choices
        return _ask(game, shown, replace(call, unsure=False), choices)
    if call.unsure:
        return confirm(game, play, replace(call, unsure=False))
    return play


def confirm(game: Game, play: Play, call: Call) -> Question:
    return Question(say("ask", "did_you_say", play=name_play(play, game.house)), yes=(call,))


def _in_public(game: Game, state: State) -> State:
    """What a question or an offer may go by, since all will hear it."""
    return state.seen_by(None) if state.turn.name in game.secret else state


def _legal(game: Game, state: State, tiers: list[list[Play]]) -> list[Play]:
    for tier in tiers:
        if choices := [whole for play in tier for whole in game.choices(state, play)]:
            return list(dict.fromkeys(choices))
    return []


def _wrong_speaker(state: State, call: Call) -> Refused | None:
    if call.actor is None or state.winner:
        return None
    if call.verb in (Verb.BLOCK, Verb.NO_BLOCK):
        if state.defender and state.defender.name != call.actor:
            return Refused(say("refused", "not_the_target", player=state.defender.name))
        return None
    if call.actor == state.turn.name:
        return None
    still = say("refused", "own_target", player=state.turn.name)
    if call.verb is Verb.END_TURN or state.waiting or state.player(call.actor).out:
        return Refused(still)
    return Refused(
        still, Question(say("ask", "was_it", player=call.actor), yes=(Handover(call.actor, call),))
    )


def _ask(game: Game, state: State, call: Call, choices: list[Play]) -> Question:
    """Ask for the first part in which the choices differ."""
    house = game.house
    actions = list(dict.fromkeys(play.action for play in choices))
    if actions == [Action.STUN, Action.POWER_STUN]:
        plain = say("ask", "plain", card=card_name(choices[0]))
        prompt = say("ask", "choice", choices=listed([say("card", actions[1]), plain], "or"))
        return Question(prompt, replace(call, power=False))
    if len(actions) > 1:
        prompt = say("ask", "choice", choices=listed((say("card", a) for a in actions), "or"))
        return Question(prompt, replace(call, power=actions[0] in POWER))
    if len(targets := dict.fromkeys(play.target or "" for play in choices)) > 1:
        return Question(say("ask", "target", choices=listed(targets, "or")), call)
    places = list(dict.fromkeys(play.place for play in choices))
    if len(choices) == 1:
        prompt = say("ask", "choice", choices=name_play(choices[0], house))
        return Question(prompt, call, yes=(choices[0],))
    if len(places) > 1 and call.places:
        prompt = say("ask", "choice", choices=listed((the(place, house) for place in places), "or"))
        return Question(prompt, replace(call, places=tuple(p for p in places if p)))
    if len(places) > 1:
        return Question(say("ask", "place"), call)
    if len({play.move for play in choices}) > 1:
        return Question(say("ask", "move", player=state.turn.name), call)
    return Question(
        say("ask", "object", choices=listed((the(p.object) for p in choices), "or")), call
    )


def _refuse(game: Game, state: State, call: Call, plays: list[Play]) -> Refused:
    refusals = [(refusal, play) for play in plays if (refusal := game.why_not(state, play))]
    if not refusals:
        return Refused(why(Refusal(Reason.NOT_IN_RULEBOOK), game.house))
    # The reading that came closest is most likely the one that was meant.
    refusal, play = max(refusals, key=lambda pair: list(Reason).index(pair[0].reason))
    return Refused(
        why(refusal, game.house), _offer(game, _in_public(game, state), call, play, refusal)
    )


def _offer(game: Game, state: State, call: Call, play: Play, refusal: Refusal) -> Question | None:
    """Something legal that the player may want instead. It is played only on a yes."""
    if refusal.reason is Reason.OWN_TARGET and [p.bot for p in state.opponents] == [None]:
        handover = Handover(state.opponents[0].name, call)
        return Question(say("ask", "was_it", player=handover.player), yes=(handover,))
    if refusal.reason in (Reason.NO_CARDS, Reason.OWN_TARGET):
        return Question(say("ask", "end_turn"), yes=(Play(Action.END_TURN),))
    if play.action in DEFENCES:
        return None
    instead: list[tuple[Call, str]] = []
    if refusal.reason in OBJECT_REASONS:
        for thing in _same_card(play.object):
            instead.append(
                (replace(call, object=thing), say("ask", "object_instead", object=the(thing)))
            )
        if call.verb is not Verb.KNOCK_DOWN:
            instead.append((replace(call, power=False, object=None, via=()), ""))
    elif refusal.reason is Reason.NOT_ADJACENT and play.action in FORCING and play.object:
        instead.append(
            (replace(call, power=True), say("ask", "instead", play=say("card", "power_attack")))
        )
    for other, prompt in instead:
        if choices := _legal(game, state, plays_for(game, state, other)):
            plain = say("ask", "plain_instead", card=card_name(choices[0]))
            return Question(prompt or plain, yes=(other,))
    return None


def _same_card(thing: str | None) -> list[str]:
    cards = ([card, *others] for card, others in load("things")["same_card"].items())
    return [other for card in cards if thing in card for other in card if other != thing]
