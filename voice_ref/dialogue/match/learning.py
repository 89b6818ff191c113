"""Changing the house in mid-match."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from voice_ref.dialogue.house import edits
from voice_ref.dialogue.house.refusals import RefusedError, refusal
from voice_ref.dialogue.house.telling import read_back
from voice_ref.dialogue.match.resolve import rule
from voice_ref.dialogue.messages import Outcome, Verdict, refused
from voice_ref.dialogue.prompts import ModeIntent
from voice_ref.game.corrections import Correction, CorrectionKind
from voice_ref.game.history import Change, MatchHistory, Step
from voice_ref.game.house import House
from voice_ref.game.plays import Play, SetupError
from voice_ref.game.rebuilding import in_house
from voice_ref.game.state import State
from voice_ref.language.facts import About, Fact
from voice_ref.language.meaning import Call
from voice_ref.language.narration import who_must_move
from voice_ref.language.wording import say, sentences, the


@dataclass(frozen=True)
class Learnt(ModeIntent):
    """Facts about the house, each with its room, that it does not yet hold."""

    facts: tuple[Fact, ...]


def stated(match: MatchHistory, facts: Sequence[Fact], speaker: str) -> Learnt | None:
    """What is new in these facts. Raises RefusedError if no match could go on with them."""
    house, state, news = match.game.house_in_play, match.state, []
    here = state.player(speaker).room if state.has(speaker) else state.turn.room
    for fact in edits.placed(facts, house, here):
        before, house = house, edits.edited(house, fact)
        if house != before:
            news.append(fact)
    # A new room of a whole house must lead somewhere, and it was most likely seen from here.
    for room in house.cut_off if house.complete and here in house.room else ():
        if room not in match.game.house.room and room in house.cut_off:
            news.append(Fact(About.DOOR, room, here))
            house = edits.edited(house, news[-1])
    if news:
        _state_in(house, match)
    return Learnt(tuple(news)) if news else None


def allows(match: MatchHistory, learnt: Learnt, call: Call) -> bool:
    """Whether these facts are all that a refused call lacked."""
    state = after(match, learnt)
    return isinstance(rule(match.game_at(state), state, call, match.secret), Play)


def learn(match: MatchHistory, learnt: Learnt) -> Outcome:
    try:
        before, now = match.state, after(match, learnt)
    except RefusedError as error:
        return refused(str(error))
    house = match.game_at(now).house
    told = read_back(learnt.facts)
    match.enter(
        Change((Step(Correction(CorrectionKind.HOUSE, before.turn.name, words=told), now),))
    )
    moved = [p.name for p in before.inside if not house.now_called(p.room)]
    return Outcome(Verdict.APPLIED, sentences(told, who_must_move(before, now, moved)))


def may_be_whole(match: MatchHistory) -> bool:
    """Whether a match was fought out in a house that is being learnt, and taught it nothing."""
    house, state = match.game.house, match.state
    is_fought = any(isinstance(step.act, Play) and step.act.place for step in match.steps)
    is_same = house == match.game_at(match.start).house
    return bool(state.winner and is_fought and is_same and not (house.complete or house.cut_off))


def after(match: MatchHistory, learnt: Learnt) -> State:
    return _state_in(reduce(edits.edited, learnt.facts, match.game.house_in_play), match)


def _state_in(house: House, match: MatchHistory) -> State:
    edits.check(house)
    if house.complete and house.cut_off:
        raise RefusedError(say("refused", "cut_off", room=the(house.cut_off[0])))
    if len(house.exits) < match.game.least_exits:
        raise refusal("needs_exits")
    try:
        return in_house(match.game, match.state, house, {})
    except SetupError as error:
        raise refusal("needs_line") from error
