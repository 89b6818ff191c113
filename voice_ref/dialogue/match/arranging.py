"""The commands for the evening and the dispute."""

from dataclasses import replace

from voice_ref.dialogue.match import evening, queries, series
from voice_ref.dialogue.match.mode import MatchMode
from voice_ref.dialogue.messages import Outcome, Verdict, answered, refused
from voice_ref.game.corrections import Correction, CorrectionKind, correct
from voice_ref.game.history import Change, Step
from voice_ref.game.result import is_decided
from voice_ref.language.meaning import Request
from voice_ref.language.wording import say, sentences


def swap_sides(mode: MatchMode, _: Request) -> Outcome:
    match, state = mode.match, mode.state
    firsts = [side[0] for side in evening.sides_in(state)]
    if len(firsts) != 2 or not any(player.side for player in firsts):
        return refused(say("dispute", "no_two_sides"))
    if is_decided(state):
        return refused(say("refused", "settled"))
    steps = []
    for player, other in zip(firsts, reversed(firsts), strict=True):
        change = Correction(CorrectionKind.SIDE, player.name, words=other.side)
        steps.append(Step(change, state := correct(match.game, state, change)))
    match.enter(Change(tuple(steps)))
    return Outcome(Verdict.APPLIED, evening.stakes(replace(state, dispute="")))


def next_match(mode: MatchMode, request: Request) -> Outcome:
    """With no evening under way, it is a rematch."""
    so_far = mode.state.evening_now
    if not so_far or so_far.is_over:
        return mode.handlers["rematch"](mode, Request("rematch"))
    if not mode.state.winner:
        return refused(say("refused", "match_goes_on"))
    match = series.begin_another(mode)
    where = "" if match.game.on_a_line else queries.starts(match.start)
    return Outcome(
        Verdict.APPLIED,
        sentences(evening.billing(match.start), where, mode.opening()),
        closes=True,
    )


def tell_dispute(mode: MatchMode, _: Request) -> Outcome:
    settled = mode.match.result.settlement if is_decided(mode.state) else None
    return answered(evening.verdict(settled) if settled else evening.stakes(mode.state))


def tell_standings(mode: MatchMode, _: Request) -> Outcome:
    state = mode.state
    following = (
        say("tell", "next_turn", player=state.next_turn().turn.name) if not state.is_over else ""
    )
    return answered(evening.standings(state) or following or queries.standing(state))


def count_the_vote(mode: MatchMode, request: Request) -> Outcome:
    return answered(mode.shared.announcer.on_a_vote(request.player or ""), closes=True)
