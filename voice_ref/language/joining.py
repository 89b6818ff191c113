"""Joining clauses into calls: a card's name with its text, a change of mind, a late part."""

from dataclasses import replace

from voice_ref.game.house import Exit
from voice_ref.game.plays import GUARDIAN, Combination
from voice_ref.language.meaning import (
    ATTACK_VERBS,
    FORCES,
    VAGUE,
    Call,
    Link,
    Reading,
    Retraction,
    Verb,
)

# Saying one of these twice in a breath is saying it once.
ONCE = {Verb.END_TURN, Verb.NO_BLOCK, Verb.WEAPON_GRIP, Verb.STAND_UP, Verb.SUMMON}
# These answer or end a play, so "no, block!" does not take that play back.
NEVER_MEND = {Verb.BLOCK, Verb.NO_BLOCK, Verb.END_TURN, Verb.WEAPON_GRIP}
SLOTS = (
    "target",
    "places",
    "via",
    "move",
    "object",
    "actor",
    "blocks",
    "card",
)


def join(readings: list[Reading], earlier: Call | None = None) -> tuple[list[Call], Reading | None]:
    """The calls. If the first is `earlier` with more said of it, also the first such addition."""
    calls = [earlier] if earlier else []
    addition: Reading | None = None
    waiting: Reading | None = None  # a piece that belongs to the play after it
    readings = _title_first(readings)
    for index, reading in enumerate(readings):
        if waiting and (joined := _lead_into(waiting, reading)):
            reading = joined
        waiting = None
        leads = reading.takes and any(later.stands for later in readings[index + 1 :])
        if earlier and not addition and calls == [earlier] and readings[index + 1 :]:
            leads |= _opens(reading, readings[index + 1])
        if calls and not leads and (merged := _merge(calls[-1], reading)):
            calls[-1] = merged
            if earlier and len(calls) == 1:
                addition = addition or reading
        elif reading.stands:
            calls.append(reading.call)
        elif calls and _repeats(calls[-1], reading):
            last = (
                replace(calls[-1], places=(), elsewhere=())
                if calls[-1].verb is Verb.MOVE
                else calls[-1]
            )
            calls.append(
                replace(
                    _fill(reading.call, last),
                    verb=calls[-1].verb,
                    letters=reading.call.letters,
                )
            )
        else:
            waiting = reading
        if reading.twice and reading.stands:
            calls.append(calls[-1])
    calls = calls[1:] if earlier and not addition else calls
    if (
        not calls
        and readings
        and all(reading.heads and not reading.call.target for reading in readings)
    ):
        # It may as well be the end of a push whose start was lost, so it is asked about.
        moves = (replace(r.call, verb=Verb.MOVE, acted=True, tentative=True) for r in readings)
        calls = [replace(move, unsure=not index) for index, move in enumerate(moves)]
    return calls, addition


def _opens(piece: Reading, following: Reading) -> bool:
    """Whether a piece begins the next attack, and is no tail of the last: "Table, Power Stun!"."""
    attack = following.stands and following.call.verb in ATTACK_VERBS
    return attack and following.link is Link.NONE and not (piece.stands or piece.call.mend)


def _title_first(readings: list[Reading]) -> list[Reading]:
    """Put a combination's name before its two halves, where it was said after them."""
    if len(readings) == 3 and readings[-1].call.combination and readings[-1].link is Link.NONE:
        verbs = [reading.call.verb for reading in readings[:2]]
        if sum(verb in (Verb.MOVE, Verb.FOLLOW) for verb in verbs) == 1:
            return [readings[-1], *readings[:2]]
    return readings


def _lead_into(piece: Reading, reading: Reading) -> Reading | None:
    """The reading with what led into it: "Bob, ...", "I grab the lamp ...", "I charge in and"."""
    lead, call = piece.call, reading.call
    if lead.verb is not None:
        merged = _merge(lead, reading)
        stands = reading.stands or (lead.verb is Verb.MOVE and reading.heads)  # "up I go, onto ..."
        return replace(reading, call=merged, link=piece.link, stands=stands) if merged else None
    if call.verb is Verb.END_TURN and lead.target:
        return replace(reading, call=_fill(call, Call(target=lead.target)))
    goes = call.verb is Verb.MOVE and bool(lead.places)
    if (
        goes
        or call.verb in ATTACK_VERBS | {None}
        or (call.verb is Verb.WEAPON_GRIP and piece.takes)
    ):
        call = _fill(call, replace(lead, target=None) if goes else lead)
        aimed = call.verb is not None and bool(lead.target)
        stands = reading.stands or goes or aimed
        return replace(
            reading, call=call, link=piece.link, stands=stands, takes=piece.takes and not stands
        )
    return None


def _merge(call: Call, reading: Reading) -> Call | None:
    """The call with this reading as more of it, or None if the reading is another play."""
    more = reading.call
    if more.mend and (mended := _mend(call, reading)):
        return mended
    if more.verb is None:
        return _add_piece(call, reading)
    if more.again:
        return None
    if call.verb is Verb.SUMMON and not call.acted and more.target == GUARDIAN:
        return more  # "Die, monster! I punch the Guardian"
    if combined := _combine(call, reading):
        return combined
    if _conflict(call, more):
        return None
    if call.verb is more.verb and call.verb in ONCE:
        return _fill(call, more)
    verb = _same_play(call, reading)
    if (
        call.verb in VAGUE
        and verb is not call.verb
        and not (call.titled or call.object or call.target)
    ):
        call = replace(call, letters=0)  # in "attack, I push you" it may be half of a card's name
    return replace(_fill(call, more), verb=verb) if verb else None


def _same_play(call: Call, reading: Reading) -> Verb | None:
    """The verb of the one play that both describe, if they do."""
    more, link = reading.call, reading.link
    if more.tentative and (call.verb is more.verb or call.verb in VAGUE):
        return more.verb  # "I hit you, and you're stunned"
    if link is Link.THEN or (call.titled and more.titled and call.verb is not more.verb):
        return None
    if call.verb not in ATTACK_VERBS or more.verb not in ATTACK_VERBS:
        return call.verb if call.verb is more.verb and link is Link.NONE else None
    if call.combination and (more.power or more.verb is Verb.KNOCK_DOWN):
        return None
    unspent_title = call.titled and not call.acted and not more.titled
    if call.verb is more.verb or {call.verb, more.verb} == FORCES:
        unfinished = unspent_title or (call.titled and call.verb in FORCES and not more.titled)
        return call.verb if link is Link.NONE or (unfinished and not call.places) else None
    if more.verb in VAGUE:
        describes = unspent_title or (more.titled and link is Link.NONE)
        lands = call.verb is Verb.THROW and more.verb is Verb.HIT and call.object is not None
        return call.verb if describes or lands else None
    if call.verb in VAGUE and (not call.places or more.verb in FORCES):
        return more.verb  # "I hit you with the pan and stun you"
    return None


def _combine(call: Call, reading: Reading) -> Call | None:
    """An attack and a move as one card."""
    more = reading.call
    own_move = replace(_as_own_move(more), target=None, acted=False, unsure=False)
    moves_in = more.combination is Combination.MOVE_AND_ATTACK and more.acted
    if call.verb is Verb.MOVE and moves_in and reading.link is Link.AND:
        return replace(more, move=call.places, letters=call.letters + more.letters)
    if call.verb is Verb.MOVE and not call.places and reading.link is Link.AND:
        if more.verb in ATTACK_VERBS and not more.titled:
            moves = Call(combination=Combination.MOVE_AND_ATTACK, letters=call.letters)
            return replace(_fill(more, moves), mend=call.mend)
        return None
    if call.verb not in ATTACK_VERBS or call.move:
        return None
    if call.combination is Combination.MOVE_AND_ATTACK:
        if call.verb in VAGUE and call.places and more.verb in FORCES and more.places:
            return _fill(more, _as_own_move(call))  # "... into the hall and out you go"
        goes = more.verb in (Verb.MOVE, Verb.FOLLOW)
        return _fill(call, own_move) if goes and not call.acted else None
    if more.verb is Verb.MOVE and call.combination:
        goes_on = reading.link is Link.THEN and call.places and more.places not in ((), call.places)
        return None if goes_on else _fill(call, own_move)
    bare_move = more.verb is Verb.MOVE and not more.places and reading.link is Link.AND
    if more.verb is Verb.FOLLOW or (bare_move and reading.stands and more.forward is None):
        return replace(_fill(call, own_move), combination=Combination.ATTACK_AND_MOVE)
    return None


def _as_own_move(call: Call) -> Call:
    elsewhere = tuple(replace(one, part="move") for one in call.elsewhere)
    return replace(call, places=(), move=call.places or call.move, elsewhere=elsewhere)


def _add_piece(call: Call, reading: Reading) -> Call | None:
    piece = reading.call
    if call.verb is Verb.END_TURN:
        return _fill(call, piece) if piece == Call(target=piece.target) else None
    if call.verb is Verb.MOVE:
        fits = piece.places or piece.elsewhere or piece.card or piece.forward is not None
        return _fill(call, piece) if fits and not _conflict(call, piece) else None
    if call.verb is Verb.WEAPON_GRIP:
        return _fill(call, piece) if piece.object else None
    if call.verb not in ATTACK_VERBS:
        return None
    if call.combination and call.verb is Verb.STUN:
        piece = _as_own_move(piece)
    if of_room := tuple(p for p in call.places if isinstance(p, Exit) and p.room in piece.places):
        return replace(_fill(call, piece), places=of_room)  # which of two windows
    if call.power and call.places and piece.places and reading.link is not Link.NONE:
        # "into the hall and out the front door"
        return replace(_fill(call, piece), via=call.places, places=piece.places)
    return None if _conflict(call, piece) else _fill(call, piece)


def _repeats(call: Call, reading: Reading) -> bool:
    """Whether a piece is the play again: "to the hall and then the kitchen", "Bob and Carmen"."""
    piece = reading.call
    if piece.verb is not None or reading.link is Link.NONE or reading.takes:
        return False
    goes = bool(piece.places or piece.elsewhere)
    return goes if call.verb is Verb.MOVE else bool(piece.target and call.target)


def _mend(call: Call, reading: Reading) -> Call | None:
    more = reading.call
    if call.verb in NEVER_MEND or more.verb in NEVER_MEND or reading.link is not Link.NONE:
        return None
    if more.verb is None:
        if call.verb is Verb.MOVE and not (more.places or more.elsewhere):
            return None
        if call.move or (call.combination and call.verb is Verb.STUN):
            more = _as_own_move(more)
        if more.target and more.mend is Retraction.SORRY:
            return None  # "sorry, Bob" is an apology
    elif not reading.stands:
        return None
    elif call.verb is not more.verb and {call.verb, more.verb} != FORCES:
        if more.mend is Retraction.SORRY:
            return None
        both_attack = {call.verb, more.verb} <= ATTACK_VERBS
        keeps = Call(target=call.target, combination=None if more.titled else call.combination)
        return _fill(more, replace(keeps if both_attack else Call(), letters=call.letters))
    elif more.verb in ATTACK_VERBS and more.power is None and call.power:
        call = replace(call, power=None if not more.places else call.power, titled=False)
    if more.places or any(one.part == "places" for one in more.elsewhere):
        call = replace(call, places=(), via=(), elsewhere=())
    elif more.move or more.elsewhere:
        kept = tuple(one for one in call.elsewhere if one.part != "move")
        call = replace(call, move=(), elsewhere=kept)
    power = call.power if more.power is None else more.power
    return replace(_fill(more, call), verb=more.verb or call.verb, power=power, unsure=more.unsure)


def _conflict(call: Call, more: Call) -> bool:
    if call.places and more.places and not set(call.places) & set(more.places):
        return True
    if (call.places or call.elsewhere) and more.elsewhere not in ((), call.elsewhere):
        return True
    if call.elsewhere and more.places:
        return True
    pairs = ((getattr(call, slot), getattr(more, slot)) for slot in ("target", "object", "actor"))
    return any(first and second and first != second for first, second in pairs)


def _fill(call: Call, more: Call) -> Call:
    """The call, with what it lacks taken from `more`."""
    filled = replace(call, **{slot: getattr(call, slot) or getattr(more, slot) for slot in SLOTS})
    narrowed = tuple(place for place in call.places if place in more.places)
    return replace(
        filled,
        places=narrowed or filled.places,
        elsewhere=tuple({one.part: one for one in (*more.elsewhere, *call.elsewhere)}.values()),
        power=call.power if more.power is None else call.power or more.power,
        forward=more.forward if call.forward is None else call.forward,
        combination=call.combination or more.combination,
        titled=call.titled or more.titled,
        acted=call.acted or more.acted,
        card_line=call.card_line or more.card_line,
        tentative=call.tentative and (more.tentative or more.verb is None),
        unsure=call.unsure or more.unsure,
        letters=call.letters + more.letters,
    )
