"""Putting the match right: "Bob is actually in the hall", and whatever else the host changes."""

from collections.abc import Sequence

from voice_ref.dialogue.messages import Outcome, Verdict, asked, refused
from voice_ref.dialogue.prompts import Prompt
from voice_ref.game.corrections import OF_THE_FIGHT, Correction, CorrectionKind, correct
from voice_ref.game.history import Change, MatchHistory, Step
from voice_ref.game.plays import IllegalPlayError
from voice_ref.game.result import is_decided
from voice_ref.game.state import Player, State
from voice_ref.language.meaning import Request
from voice_ref.language.narration import fact, narrate
from voice_ref.language.wording import cards, lives, say, sentences, why

CORRECTED_BY = {
    "is_stunned": CorrectionKind.STUNNED,
    "not_stunned": CorrectionKind.NOT_STUNNED,
    "is_down": CorrectionKind.DOWN,
    "not_down": CorrectionKind.NOT_DOWN,
    "has_cards": CorrectionKind.CARDS,
    "is_turn": CorrectionKind.TURN,
    "my_turn": CorrectionKind.TURN,
    "end_evening": CorrectionKind.EVENING_ENDS,
}


def propose(match: MatchHistory, request: Request) -> Outcome:
    state, kind = match.state, CORRECTED_BY[request.command]
    if kind is CorrectionKind.CARDS and request.number is None:
        return Outcome(Verdict.IGNORED)
    correction = Correction(kind, request.player or speaker(state, kind), cards=request.number)
    try:
        corrected = correct(match.game, state, correction)
    except IllegalPlayError as error:
        return refused(why(error.refusal, match.game.house))
    if corrected == state:
        return Outcome(Verdict.IGNORED, say("fact", "so_already", fact=fact(correction)))
    return asked(Prompt(question_about(match, correction), yes=(correction,)))


def question_about(match: MatchHistory, change: Correction) -> str:
    if change.fact in OF_THE_FIGHT:
        return say("ask", "correction", fact=fact(change))
    slots = {"player": change.player, "words": change.words, "count": change.cards}
    slots["lives"] = lives(change.cards or 1) if change.fact is CorrectionKind.LIVES else ""
    question = say("arrange", change.fact, cards=cards(change.cards or 0), **slots)
    leaves = (
        change.fact is CorrectionKind.LEAVES and match.state.evening and not is_decided(match.state)
    )
    ends_it = leaves and is_decided(correct(match.game, match.state, change))
    return sentences(say("arrange", "ends_it") if ends_it else "", question)


def apply_corrections(match: MatchHistory, corrections: Sequence[Correction]) -> Outcome:
    steps, told, state = [], [], match.state
    for correction in corrections:
        try:
            before, state = state, correct(match.game, state, correction)
        except IllegalPlayError as error:
            return refused(why(error.refusal, match.game.house))
        steps.append(Step(correction, state))
        told.append(narrate(match.game, before, correction, state))
    match.enter(Change(tuple(steps)))
    is_for_each = told[2:] and len({correction.fact for correction in corrections}) == 1
    return Outcome(Verdict.APPLIED, say("tell", "okay") if is_for_each else sentences(*told))


def speaker(state: State, about: CorrectionKind | None = None) -> str:
    """Who "I" is: whoever the fact is news about, and otherwise whoever must speak next."""
    marks: dict[CorrectionKind | None, list[Player]] = {
        CorrectionKind.NOT_STUNNED: [p for p in state.inside if state.stunned(p)],
        CorrectionKind.NOT_DOWN: [p for p in state.inside if p.down],
        CorrectionKind.TURN: list(state.opponents),
    }
    marked = marks.get(about, [])
    return marked[0].name if len(marked) == 1 else state.to_act.name
