"""Changing the match: plays, amendments, handovers and corrections."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from voice_ref.dialogue.match.corrections import propose
from voice_ref.dialogue.match.discovery import made, rule
from voice_ref.dialogue.match.resolve import Refused, Ruling, call_for
from voice_ref.dialogue.match.revision import (
    Revision,
    TableManners,
    last_breath,
    last_card,
    names_an_earlier_attack,
    was_just_blockable,
    where_to_block,
)
from voice_ref.dialogue.messages import Outcome, Verdict, asked, refused
from voice_ref.dialogue.prompts import Amendment, Prompt
from voice_ref.game.history import MatchHistory
from voice_ref.game.plays import DEFENCES, Action, Play
from voice_ref.game.state import State
from voice_ref.language.meaning import Call, Request, Verb
from voice_ref.language.narration import who_must_move
from voice_ref.language.wording import card_name, say, sentences, why


def _unplayed(ruling: Prompt | Refused) -> Outcome:
    if isinstance(ruling, Prompt):
        return asked(ruling)
    offer = ruling.offer
    text = sentences(ruling.why, offer.text if offer else "")
    return Outcome(Verdict.REFUSED, text, offer, reason=ruling.why)


def judge(match: MatchHistory, call: Call, secret: Collection[str]) -> Ruling:
    """The ruling on a call, with a late Block judged at the moment of its attack."""
    index = moment_of(match, call)
    if call.blocks and names_an_earlier_attack(match, call.blocks, index):
        return Refused(say("refused", "too_late_to_block"))
    ruling = rule_before(match, index, call, secret)
    if call.verb is Verb.BLOCK and isinstance(ruling, Refused) and was_just_blockable(match):
        return Prompt(say("ask", "late_block"), yes=(Request("undo"), call))
    return ruling


def rule_before(match: MatchHistory, index: int, call: Call, secret: Collection[str]) -> Ruling:
    """In the house as it was known then."""
    return rule(match.game_at(state := match.before(index)), state, call, secret)


def moment_of(match: MatchHistory, call: Call) -> int:
    """The step before which the call belongs."""
    return where_to_block(match, call.blocks) if call.verb is Verb.BLOCK else len(match.steps)


def play_call(
    match: MatchHistory,
    manners: TableManners,
    call: Call,
    ruling: Ruling | None = None,
    *,
    runs_on: bool = False,
) -> Outcome:
    state = match.state
    is_on = not (state.is_over or state.waiting)
    if call.verb is Verb.END_TURN and call.target and state.has(call.target) and is_on:
        if call.target == state.turn.name:
            return Outcome(Verdict.IGNORED)  # "your turn, Bob" only reminds him
        if call.target != state.next_turn().turn.name:
            return propose(match, Request("is_turn", call.target))
    ruling = ruling or judge(match, call, manners.secret)
    if call.tentative and (isinstance(ruling, Refused) or _is_old_news(state, ruling)):
        return Outcome(Verdict.IGNORED)
    if not isinstance(ruling, Play):
        return _unplayed(ruling)
    revision = Revision(match, manners, moment_of(match, call))
    revision.play(ruling, runs_on=runs_on)
    revision.replay(match.steps[revision.index :])
    return Outcome(Verdict.APPLIED, revision.commit())


def _is_old_news(state: State, ruling: Play | Prompt) -> bool:
    if isinstance(ruling, Prompt):
        return not ruling.yes
    target = state.player(ruling.target or state.turn.name)
    return {Action.STUN: state.stunned(target), Action.KNOCK_DOWN: target.down}.get(
        ruling.action, False
    )


def play_chosen(match: MatchHistory, manners: TableManners, chosen: Play) -> Outcome:
    if refusal := match.game.why_not(match.state, chosen, manners.secret):
        return refused(why(refusal, match.game.house))
    revision = Revision(match, manners, len(match.steps))
    revision.play(match.game.choices(match.state, chosen)[0])
    return Outcome(Verdict.APPLIED, revision.commit())


def amend(
    match: MatchHistory, manners: TableManners, amendment: Amendment, ruling: Ruling | None
) -> Outcome:
    index = amendment.index
    was = match.steps[index]
    ruling = ruling or rule_before(match, index, amendment.call, manners.secret)
    if isinstance(ruling, Refused):
        # A bare refusal would sound as if no card had been spent.
        stands = say("did", "stands", card=card_name(was.act)) if isinstance(was.act, Play) else ""
        return refused(sentences(ruling.why, stands))
    if isinstance(ruling, Prompt):
        again = tuple(
            Amendment(index, call_for(d) if isinstance(d, Play) else d)
            for d in ruling.yes
            if isinstance(d, Play | Call)
        )
        return asked(replace(ruling, amends=index, yes=again))
    before = match.before(index)
    if made(match.game_at(before), before, ruling, manners.asked)[1] == was.state:
        return Outcome(Verdict.IGNORED)
    revision = Revision(match, manners, index, told=[say("did", "amended")])
    revision.play(ruling, runs_on=was.runs_on)
    revision.replay(match.steps[index + 1 :])
    return Outcome(Verdict.APPLIED, revision.commit(amends=True))


def hand_over(
    match: MatchHistory,
    manners: TableManners,
    player: str,
    calls: Sequence[Call],
    index: int | None = None,
) -> Outcome:
    """Pass the turn and play the calls, in place of the steps from `index` on."""
    revision = Revision(match, manners, len(match.steps) if index is None else index)
    before, game = match.state, match.game
    if before.player(player).bot:
        return refused(say("refused", "is_bot", player=player))
    if refusal := game.why_not(revision.state, Play(Action.END_TURN, player)):
        return refused(why(refusal, game.house))
    while revision.state.turn.name != player:
        revision.play(Play(Action.END_TURN), tell=False)
    passed, question = revision.state, None
    for number, call in enumerate(calls):
        target = None if call.target == player else call.target
        ruling = rule(
            revision.game, revision.state, replace(call, actor=None, target=target), manners.secret
        )
        if isinstance(ruling, Refused):
            return refused(ruling.why)
        if isinstance(ruling, Prompt):
            question = ruling
            break
        revision.play(ruling, runs_on=number > 0)
    told = revision.commit()
    # Whoever the new plays leave where they were must still undo the old ones.
    back = [p.name for p in passed.players if p.room == match.state.player(p.name).room]
    turn, moves = say("tell", "turn", player=player), who_must_move(before, match.state, back)
    return Outcome(
        Verdict.APPLIED, sentences(turn, moves, told, question.text if question else ""), question
    )


def that_was(
    match: MatchHistory, manners: TableManners, player: str, called: Call | None
) -> Outcome:
    """Play the last breath's cards as this player's. `called` is how the last of them was put."""
    if (last := last_card(match)) is None:
        return refused(say("refused", "nothing_to_move"))
    turn = match.before(last)
    if turn.turn.name == player:
        return Outcome(Verdict.ANSWERED, say("tell", "so_it_was", player=player))
    cards = {
        index: call_for(act)
        for index in last_breath(match)
        if index <= last and match.before(index).clock == turn.clock
        if isinstance(act := match.steps[index].act, Play) and act.action not in DEFENCES
    }
    cards[last] = called or cards[last]
    return hand_over(match, manners, player, list(cards.values()), min(cards))


def propose_concession(match: MatchHistory, request: Request) -> Outcome:
    concession = Play(Action.CONCEDE, request.player or match.state.to_act.name)
    if refusal := match.game.why_not(match.state, concession):
        return refused(why(refusal, match.game.house))
    return asked(Prompt(say("ask", "concede", player=concession.target), yes=(concession,)))
