"""The commands for the evening, the dispute, and who is playing."""

from voice_ref.dialogue.interview.names import why_not_named
from voice_ref.dialogue.match import apply, evening, queries
from voice_ref.dialogue.match.mode import MatchMode
from voice_ref.dialogue.messages import Outcome, Verdict, answered, asked, refused
from voice_ref.dialogue.prompts import Prompt
from voice_ref.game.corrections import Correction, CorrectionKind, correct
from voice_ref.game.history import Change, Step
from voice_ref.game.plays import IllegalPlayError
from voice_ref.language.meaning import Request
from voice_ref.language.wording import say, sentences, why

LONGEST_NAME = 50  # letters
KINDS = {
    "leaves": CorrectionKind.LEAVES,
    "joins": CorrectionKind.JOINS,
    "stands_in": CorrectionKind.STANDS_IN,
    "end_evening": CorrectionKind.EVENING_ENDS,
    "best_of": CorrectionKind.BEST_OF,
    "side": CorrectionKind.SIDE,
}


def arrange(mode: MatchMode, request: Request) -> Outcome:
    """What changes who plays, or ends the evening, is asked about first."""
    match, state, kind = mode.match, mode.state, KINDS[request.command]
    words = "".join(letter for letter in request.word if letter.isprintable())
    change = Correction(
        kind, request.player or state.to_act.name, cards=request.number, words=words
    )
    if kind in (CorrectionKind.JOINS, CorrectionKind.STANDS_IN):
        others = {*mode.vocabulary.players, *(state.evening.wins if state.evening else ())}
        if len(words) > LONGEST_NAME:
            return refused(say("interview_refused", "too_long", limit=LONGEST_NAME))
        if reason := why_not_named(words, match.game.house, others):
            return refused(reason)
        if state.player(change.player).bot and kind is CorrectionKind.STANDS_IN:
            return refused(say("refused", "is_bot", player=change.player))
    if kind is CorrectionKind.BEST_OF:
        won = max(state.evening_now.wins.values()) if state.evening_now else bool(state.winner)
        if not (count := request.number or 0) % 2 or count < max(3, 2 * won + 1):
            return refused(say("refused", "odd_count"))
    try:
        correct(match.game, state, change)
    except IllegalPlayError as error:
        return refused(why(error.refusal, match.game.house))
    if kind in (CorrectionKind.SIDE, CorrectionKind.BEST_OF):
        return apply.apply_correction(match, change)
    return asked(Prompt(say("arrange", kind, player=change.player, words=words), yes=(change,)))


def swap_sides(mode: MatchMode, _: Request) -> Outcome:
    match, state = mode.match, mode.state
    firsts = [side[0] for side in evening.sides_in(state)]
    if len(firsts) != 2 or not any(player.side for player in firsts):
        return refused(say("dispute", "no_two_sides"))
    steps = []
    for player, other in zip(firsts, reversed(firsts), strict=True):
        change = Correction(CorrectionKind.SIDE, player.name, words=other.side)
        steps.append(Step(change, state := correct(match.game, state, change)))
    match.enter(Change(tuple(steps)))
    return Outcome(Verdict.APPLIED, evening.stakes(state, ""))


def next_match(mode: MatchMode, request: Request) -> Outcome:
    """With no evening under way, it is a rematch."""
    so_far = mode.state.evening_now
    if not so_far or so_far.is_over:
        return mode.handlers["rematch"](mode, Request("rematch"))
    if not mode.state.winner:
        return refused(say("refused", "match_goes_on"))
    match = mode.begin_next()
    where = "" if match.game.on_a_line else queries.starts(match.start)
    return Outcome(
        Verdict.APPLIED,
        sentences(evening.billing(match.start), where, queries.opening(match)),
        closes=True,
    )


def tell_dispute(mode: MatchMode, _: Request) -> Outcome:
    return answered(evening.stakes(mode.state, mode.match.dispute))


def tell_standings(mode: MatchMode, _: Request) -> Outcome:
    state = mode.state
    following = (
        say("tell", "next_turn", player=state.next_turn().turn.name) if not state.winner else ""
    )
    return answered(evening.standings(state) or following or queries.standing(state))
