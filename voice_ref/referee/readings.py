"""The plays that a call could be under each rulebook, legal or not."""

from dataclasses import replace
from itertools import product

from voice_ref.game.classic import Classic
from voice_ref.game.game import Game
from voice_ref.game.house import Exit, Place
from voice_ref.game.plays import ATTACKS, POWER, Action, Combination, Play
from voice_ref.game.state import State
from voice_ref.language.card_names import card_names, meant_cards
from voice_ref.language.meaning import ATTACK_VERBS, FORCES, VAGUE, Call, Verb
from voice_ref.language.phrases import split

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
    tiers = _classic(game, call) if isinstance(game, Classic) else _standard(game, call)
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
        named = card_names()[split(call.card)]
        cards = meant_cards(named, hand) or meant_cards(named, game.deck) or named
        return replace(play, card=cards[0])
    held = [card for card in hand if play.object in card.objects]
    if held and not game.fitting_objects(play.action):
        paid = replace(play, object=None, card=held[0])
        return play if game.why_not(state, paid) else paid
    return play


def _standard(game: Game, call: Call) -> Tiers:
    mighty = _names_power_object(game, call)
    if call.verb is Verb.STUN:
        stuns = [Action.POWER_STUN] if call.power else [Action.STUN]
        # "I stun you into the kitchen" may be either; "with the lamp" may be either stun.
        return [stuns + [Action.POWER_STUN] * mighty]
    if call.verb in FORCES or (call.verb in VAGUE and (call.places or call.forward is False)):
        if call.power:
            return [[Action.POWER_ATTACK]]
        return [[Action.POWER_ATTACK]] * (mighty and call.verb is not Verb.PUSH) + [[Action.PUSH]]
    if call.verb in VAGUE:
        power, plain = [Action.POWER_ATTACK, Action.POWER_STUN], [Action.PUSH, Action.STUN]
        if call.power is None and call.object in game.fitting_objects(Action.KNOCK_DOWN):
            plain.append(Action.KNOCK_DOWN)
        return [power] if call.power else [power] * mighty + [plain]
    return [[SAME[call.verb]]] if call.verb else []


def _classic(game: Game, call: Call) -> Tiers:
    if call.verb not in FORCES | VAGUE:
        return [[SAME[call.verb]]] if call.verb else []
    if call.power or _names_power_object(game, call):
        return [[Action.POWER_ATTACK]]
    if call.verb is Verb.THROW and not call.combination:
        throws_them = not call.object and (call.places or call.forward is False)
        return [[Action.THROW]] + [[Action.ATTACK]] * bool(throws_them)
    return [[Action.THROW if call.verb is Verb.THROW else Action.ATTACK]]


def _names_power_object(game: Game, call: Call) -> bool:
    fits = call.object in game.fitting_objects(Action.POWER_ATTACK)
    return fits and call.power is None and not call.combination


def _placed(game: Game, state: State, call: Call) -> Call:
    """The call with places that are given by way of people or directions put into rooms."""
    others = [p for p in state.opponents if call.target in (None, p.name)]
    theirs = tuple(player.room for player in others)
    if call.verb is Verb.FOLLOW or (call.verb is Verb.MOVE and call.target):
        return replace(call, places=call.places or theirs)
    if call.verb is Verb.MOVE and isinstance(game, Classic) and call.forward is not None:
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
