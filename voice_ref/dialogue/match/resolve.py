"""Matching a call to the legal plays: one play, one short question, or the reason why not."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import product

from voice_ref.dialogue.match.stairs import by_stairs
from voice_ref.dialogue.prompts import Handover, Intent, Prompt
from voice_ref.game.game import Game
from voice_ref.game.house import DOWNSTAIRS, UPSTAIRS, Exit, House, Place
from voice_ref.game.plays import (
    ATTACKS,
    DEFENCES,
    FORCING,
    GUARDIAN,
    POWER,
    Action,
    Combination,
    Play,
    Reason,
    Refusal,
)
from voice_ref.game.state import State
from voice_ref.language.card_names import card_names, meant_cards
from voice_ref.language.meaning import ATTACK_VERBS, FORCES, VAGUE, Call, Verb
from voice_ref.language.phrases import load, split
from voice_ref.language.wording import card_name, listed, name_play, say, sentences, the, why

OBJECT_REASONS = {Reason.NO_SUCH_OBJECT, Reason.WRONG_OBJECT, Reason.NO_FITTING_OBJECT}


@dataclass(frozen=True)
class Refused:
    why: str
    offer: Prompt | None = None
    refusal: Refusal | None = None  # by the rules, of this reading of the call
    play: Play | None = None


Ruling = Play | Prompt | Refused


def rule(game: Game, state: State, call: Call, secret: Collection[str] = ()) -> Ruling:
    """A question, offer or refusal is heard by all, so it tells nothing of a `secret` hand."""
    for name in (call.actor, call.target):
        if name and name != GUARDIAN and not state.has(name):
            return Refused(say("refused", "not_in_match", player=name))
    if call.actor == GUARDIAN or (call.target == GUARDIAN and call.verb is Verb.END_TURN):
        return Refused(say("refused", "guardian_stays" if game.on_a_line else "not_in_rulebook"))
    if refusal := _wrong_speaker(state, call):
        return refusal
    # A way that the house lacks may be a flourish: "through the air".
    lacking = (one for one in call.elsewhere if one.part != "via" and not getattr(call, one.part))
    if (unknown := next(lacking, None)) and not state.winner:
        return Refused(say("refused", "no_such_place", name=unknown.name))
    if isinstance(placed := _by_stairs(game.house, state, call), Refused):
        return placed
    tiers = plays_for(game, state, call := placed)
    choices = _legal(game, state, tiers)
    if not choices:
        return _refuse(game, state, call, [play for tier in tiers for play in tier], secret)
    play = choices[0]
    unnamed = play.place is not None and not any(p.place for tier in tiers for p in tier)
    if len(choices) > 1 or unnamed:
        shown = _in_public(state, secret)
        if shown is not state:
            choices = _legal(game, shown, plays_for(game, shown, call)) or choices
        return _ask(game, shown, replace(call, unsure=False), choices)
    if call.unsure:
        return did_you_say(play, game.house, (replace(call, unsure=False),))
    return play


def _by_stairs(house: House, state: State, call: Call) -> Call | Refused:
    """The call with "upstairs" or "downstairs" put into rooms, from where its mover stands."""
    if not {UPSTAIRS, DOWNSTAIRS} & {*call.places, *call.move, *call.via}:
        return call
    me, beside = state.turn.room, house.adjacent[state.turn.room]
    theirs = [p.room for p in state.opponents if call.target in (None, p.name)]
    theirs = [room for room in theirs if room == me or room in beside] or theirs
    starts = theirs if call.verb in ATTACK_VERBS and theirs else [me]
    far = bool(call.power)
    places = [p for start in starts for p in by_stairs(house, start, call.places, far=far)]
    via = [p for start in starts for p in by_stairs(house, start, call.via)]
    move = by_stairs(house, me, call.move)
    for said, found, start in ((call.places, places, starts[0]), (call.move, move, me)):
        if said and not found:
            key = "no_way_up" if UPSTAIRS in said else "no_way_down"
            return Refused(say("refused", key, room=the(start)))
    return replace(call, places=tuple(dict.fromkeys(places)), via=tuple(via), move=move)


def did_you_say(play: Play, house: House, yes: tuple[Intent, ...]) -> Prompt:
    return Prompt(say("ask", "did_you_say", play=name_play(play, house)), yes=yes)


def _in_public(state: State, secret: Collection[str]) -> State:
    return state.seen_by(None) if state.turn.name in secret else state


def _legal(game: Game, state: State, tiers: list[list[Play]]) -> list[Play]:
    for tier in tiers:
        if choices := [whole for play in tier for whole in game.choices(state, play)]:
            return list(dict.fromkeys(choices))
    return []


def _wrong_speaker(state: State, call: Call) -> Refused | Prompt | None:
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
    offer = Prompt(say("ask", "was_it", player=call.actor), yes=(Handover(call.actor, call),))
    if call.claimed:
        return replace(offer, text=sentences(still, offer.text))
    return Refused(still, offer)


def _ask(game: Game, state: State, call: Call, choices: list[Play]) -> Prompt:
    """Ask for the first part in which the choices differ."""
    house = game.house
    actions = list(dict.fromkeys(play.action for play in choices))
    if actions == [Action.STUN, Action.POWER_STUN]:
        plain = say("ask", "plain", card=card_name(choices[0]))
        prompt = say("ask", "choice", choices=listed([say("card", actions[1]), plain], "or"))
        return Prompt(prompt, replace(call, power=False))
    if len(actions) > 1:
        prompt = say("ask", "choice", choices=listed((say("card", a) for a in actions), "or"))
        return Prompt(prompt, replace(call, power=actions[0] in POWER))
    if len(targets := dict.fromkeys(play.target or "" for play in choices)) > 1:
        return Prompt(say("ask", "target", choices=listed(targets, "or")), call)
    places = list(dict.fromkeys(play.place for play in choices))
    if len(choices) == 1:
        prompt = say("ask", "choice", choices=name_play(choices[0], house))
        return Prompt(prompt, call, yes=(choices[0],))
    if len(places) > 1 and call.places:
        prompt = say("ask", "choice", choices=listed((the(place, house) for place in places), "or"))
        return Prompt(prompt, replace(call, places=tuple(p for p in places if p)))
    if len(places) > 1:
        return Prompt(say("ask", "place"), call)
    if len({play.move for play in choices}) > 1:
        return Prompt(say("ask", "move", player=state.turn.name), call)
    return Prompt(
        say("ask", "object", choices=listed((the(p.object) for p in choices), "or")), call
    )


def _refuse(
    game: Game, state: State, call: Call, plays: list[Play], secret: Collection[str]
) -> Refused:
    refusals = [(refusal, play) for play in plays if (refusal := game.why_not(state, play, secret))]
    if not refusals:
        return Refused(why(Refusal(Reason.NOT_IN_RULEBOOK), game.house))
    # The reading that came closest is most likely the one that was meant.
    refusal, play = max(refusals, key=lambda pair: list(Reason).index(pair[0].reason))
    # An offer would either tell of a secret hand, or be of a play that it cannot make.
    is_secret = state.turn.pockets and state.turn.name in secret
    offers = not is_secret or refusal.reason in (Reason.NO_CARDS, Reason.OWN_TARGET)
    offer = _offer(game, state, call, play, refusal) if offers else None
    return Refused(why(refusal, game.house), offer, refusal, play)


def _offer(game: Game, state: State, call: Call, play: Play, refusal: Refusal) -> Prompt | None:
    """Something legal that the player may want instead. It is played only on a yes."""
    if refusal.reason is Reason.OWN_TARGET and [p.bot for p in state.opponents] == [None]:
        handover = Handover(state.opponents[0].name, call)
        return Prompt(say("ask", "was_it", player=handover.player), yes=(handover,))
    if refusal.reason in (Reason.NO_CARDS, Reason.OWN_TARGET):
        return Prompt(say("ask", "end_turn"), yes=(Play(Action.END_TURN),))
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
            return Prompt(prompt or plain, yes=(other,))
    return None


def _same_card(thing: str | None) -> list[str]:
    cards = ([card, *others] for card, others in load("things")["same_card"].items())
    return [other for card in cards if thing in card for other in card if other != thing]


Tiers = list[list[Action]]  # a later tier counts only if nothing in an earlier one is legal

SAME = {
    Verb.MOVE: Action.MOVE,
    Verb.FOLLOW: Action.MOVE,
    Verb.STAND_UP: Action.STAND_UP,
    Verb.KNOCK_DOWN: Action.KNOCK_DOWN,
    Verb.WEAPON_GRIP: Action.WEAPON_GRIP,
    Verb.SUMMON: Action.GUARDIAN,
    Verb.BLOCK: Action.BLOCK,
    Verb.NO_BLOCK: Action.NO_BLOCK,
    Verb.END_TURN: Action.END_TURN,
    Verb.STUN: Action.STUN,
}
VERB_OF = {action: verb for verb, action in reversed(SAME.items())} | {
    Action.PUSH: Verb.PUSH,
    Action.POWER_ATTACK: Verb.SEND,
    Action.POWER_STUN: Verb.STUN,
    Action.ATTACK: Verb.HIT,
    Action.THROW: Verb.THROW,
}


def plays_for(game: Game, state: State, call: Call) -> list[list[Play]]:
    """The readings of the call, likeliest tier first."""
    call = _placed(game, state, call)
    tiers = _with_pushes(game, call) if Action.PUSH in game.actions else _knocking_back(game, call)
    return [
        [_with_card(game, state, call, play) for action in tier for play in _plays(action, call)]
        for tier in tiers
    ]


def call_for(play: Play) -> Call:
    """A play as if it had been called in full."""
    return Call(
        VERB_OF.get(play.action),
        power=play.action in POWER or None,
        combination=play.combination,
        target=play.target,
        places=(play.place,) if play.place else (),
        move=(play.move,) if play.move else (),
        object=play.object,
        acted=True,
    )


def _with_card(game: Game, state: State, call: Call, play: Play) -> Play:
    """The play with the dealt card that the call names, by its name or by its object."""
    if not state.turn.pockets or play.action not in game.actions - {Action.WEAPON_GRIP}:
        return play
    hand = state.turn.pockets.hand
    if call.card:
        named = card_names(game.house.cards)[split(call.card)]
        cards = meant_cards(named, hand) or meant_cards(named, game.deck) or named
        return replace(play, card=cards[0])
    held = [card for card in hand if play.object in card.objects]
    if held and not game.fitting_objects(play.action):
        paid = replace(play, object=None, card=held[0])
        return play if game.why_not(state, paid) else paid
    return play


def _with_pushes(game: Game, call: Call) -> Tiers:
    """Where the attacker chooses what an attack does."""
    mighty = _names_power_object(game, call)
    if call.verb is Verb.STUN:
        stuns = [Action.POWER_STUN] if call.power else [Action.STUN]
        # "I stun you into the kitchen" may be either; "with the lamp" may be either stun.
        return [[*stuns, Action.POWER_STUN] if mighty else stuns]
    if call.verb in FORCES or (call.verb in VAGUE and (call.places or call.forward is False)):
        if call.power:
            return [[Action.POWER_ATTACK]]
        is_either = mighty and call.verb is not Verb.PUSH
        return [[Action.POWER_ATTACK], [Action.PUSH]] if is_either else [[Action.PUSH]]
    if call.verb in VAGUE:
        power, plain = [Action.POWER_ATTACK, Action.POWER_STUN], [Action.PUSH, Action.STUN]
        if call.power is None and call.object in game.fitting_objects(Action.KNOCK_DOWN):
            plain.append(Action.KNOCK_DOWN)
        return [power] if call.power else [power, plain] if mighty else [plain]
    return [[SAME[call.verb]]] if call.verb else []


def _knocking_back(game: Game, call: Call) -> Tiers:
    """Where every attack sends the target back along the line."""
    if call.verb not in FORCES | VAGUE:
        return [[SAME[call.verb]]] if call.verb else []
    if call.power or _names_power_object(game, call):
        return [[Action.POWER_ATTACK]]
    if call.verb is Verb.THROW and not call.combination:
        throws_them = not call.object and (call.places or call.forward is False)
        return [[Action.THROW], [Action.ATTACK]] if throws_them else [[Action.THROW]]
    return [[Action.THROW if call.verb is Verb.THROW else Action.ATTACK]]


def _names_power_object(game: Game, call: Call) -> bool:
    fits = call.object in game.fitting_objects(Action.POWER_ATTACK)
    return fits and call.power is None and not call.combination


def _placed(game: Game, state: State, call: Call) -> Call:
    """The call with places that are given by way of people or directions put into rooms."""
    others = [p for p in state.opponents if call.target in (None, p.name)]
    theirs = tuple(player.room for player in others)
    if call.verb is Verb.FOLLOW or (call.verb is Verb.MOVE and call.target):
        struck = state.attack and not call.target and state.player(state.attack.target.name)
        return replace(call, places=call.places or ((struck.room,) if struck else theirs))
    if call.verb is Verb.MOVE and game.on_a_line and call.forward is not None:
        return replace(call, places=call.places or game.ahead(state, forward=call.forward))
    named_where_they_are = bool(call.places) and set(call.places) <= set(theirs)
    moves_in = call.combination is Combination.MOVE_AND_ATTACK
    if named_where_they_are and call.verb in ATTACK_VERBS - FORCES:
        return replace(call, places=(), move=call.places if moves_in else call.move)
    if call.verb is Verb.STUN and call.combination is Combination.ATTACK_AND_MOVE:
        return replace(call, places=(), move=call.move or call.places)
    return call


def _plays(action: Action, call: Call) -> list[Play]:
    places: tuple[Place | None, ...] = call.places or (None,)
    if action not in ATTACKS:
        if action in (Action.MOVE, Action.GUARDIAN):
            return [Play(action, place=place) for place in places]
        return [Play(action, object=call.object if action is Action.WEAPON_GRIP else None)]
    return [
        Play(action, call.target, place, call.object, via, call.combination, move)
        for place, via, move in product(places, _rooms(call.via), _rooms(call.move))
    ]


def _rooms(places: tuple[Place, ...]) -> list[str | None]:
    rooms: list[str | None] = [place for place in places if not isinstance(place, Exit)]
    return rooms or [None]
