"""Doing what was asked: each deed changes the match, or is refused, or raises a question."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from voice_ref.game.corrections import Correction, Fact, correct
from voice_ref.game.house import Exit
from voice_ref.game.plays import DEFENCES, Action, IllegalPlayError, Play
from voice_ref.game.state import Player, State
from voice_ref.language.meaning import Call, Request, Topic, Verb
from voice_ref.language.narration import fact, narrate, who_must_move
from voice_ref.language.wording import card_name, listed, say, sentences, the, why
from voice_ref.referee.match import Change, Match, Step
from voice_ref.referee.messages import Verdict
from voice_ref.referee.questions import Amendment, Question, Refused
from voice_ref.referee.readings import call_for
from voice_ref.referee.rewinding import Revision, last_breath, last_card, where_to_block
from voice_ref.referee.ruling import rule

FACTS = {
    Topic.IS_IN: Fact.ROOM,
    Topic.IS_STUNNED: Fact.STUNNED,
    Topic.NOT_STUNNED: Fact.NOT_STUNNED,
    Topic.IS_DOWN: Fact.DOWN,
    Topic.NOT_DOWN: Fact.NOT_DOWN,
    Topic.HAS_CARDS: Fact.CARDS,
    Topic.IS_TURN: Fact.TURN,
    Topic.MY_TURN: Fact.TURN,
}


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    say: str = ""
    question: Question | None = None


def asked(question: Question) -> Outcome:
    return Outcome(Verdict.ASKED, question.prompt, question)


def answered(text: str) -> Outcome:
    return Outcome(Verdict.ANSWERED, text)


def refused(reason: str) -> Outcome:
    return Outcome(Verdict.REFUSED, reason)


def _unplayed(ruling: Question | Refused) -> Outcome:
    if isinstance(ruling, Question):
        return asked(ruling)
    offer = ruling.offer
    return Outcome(Verdict.REFUSED, sentences(ruling.why, offer.prompt if offer else ""), offer)


def judge(match: Match, call: Call) -> Play | Question | Refused:
    """The ruling on a call, with a late Block judged at the moment of its attack."""
    return rule(match.game, match.before(_moment(match, call)), call)


def _moment(match: Match, call: Call) -> int:
    return where_to_block(match, call.blocks) if call.verb is Verb.BLOCK else len(match.steps)


def play_call(match: Match, call: Call, *, runs_on: bool = False) -> Outcome:
    state = match.state
    if call.verb is Verb.END_TURN and call.target and not (state.winner or state.waiting):
        if call.target == state.turn.name:
            return Outcome(Verdict.IGNORED)  # "your turn, Bob" only reminds him
        if call.target != state.next_turn().turn.name:
            return propose_correction(match, Request(Topic.IS_TURN, call.target))
    ruling = judge(match, call)
    if call.tentative and (isinstance(ruling, Refused) or _is_old_news(state, ruling)):
        return Outcome(Verdict.IGNORED)
    if not isinstance(ruling, Play):
        return _unplayed(ruling)
    revision = Revision(match, _moment(match, call))
    revision.play(ruling, runs_on=runs_on)
    revision.replay(match.steps[revision.index :])
    return Outcome(Verdict.APPLIED, revision.commit())


def _is_old_news(state: State, ruling: Play | Question) -> bool:
    if isinstance(ruling, Question):
        return not ruling.yes
    target = state.player(ruling.target or state.turn.name)
    return {Action.STUN: state.stunned(target), Action.KNOCK_DOWN: target.down}.get(
        ruling.action, False
    )


def play(match: Match, chosen: Play) -> Outcome:
    if refusal := match.game.why_not(match.state, chosen):
        return refused(why(refusal, match.game.house))
    revision = Revision(match, len(match.steps))
    revision.play(match.game.choices(match.state, chosen)[0])
    return Outcome(Verdict.APPLIED, revision.commit())


def amend(match: Match, amendment: Amendment) -> Outcome:
    index = amendment.index
    was, ruling = match.steps[index], rule(match.game, match.before(index), amendment.call)
    if isinstance(ruling, Refused):
        # A bare refusal would sound as if no card had been spent.
        stands = say("did", "stands", card=card_name(was.act)) if isinstance(was.act, Play) else ""
        return refused(sentences(ruling.why, stands))
    if isinstance(ruling, Question):
        again = tuple(
            Amendment(index, call_for(d) if isinstance(d, Play) else d)
            for d in ruling.yes
            if isinstance(d, Play | Call)
        )
        return asked(replace(ruling, amends=index, yes=again))
    if match.game.apply(match.before(index), ruling) == was.state:
        return Outcome(Verdict.IGNORED)
    revision = Revision(match, index, told=[say("did", "amended")])
    revision.play(ruling, runs_on=was.runs_on)
    revision.replay(match.steps[index + 1 :])
    return Outcome(Verdict.APPLIED, revision.commit(amends=True))


def hand_over(
    match: Match, player: str, calls: Sequence[Call], index: int | None = None
) -> Outcome:
    """Pass the turn and play the calls, in place of the steps from `index` on."""
    revision = Revision(match, len(match.steps) if index is None else index)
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
        ruling = rule(game, revision.state, replace(call, actor=None, target=target))
        if isinstance(ruling, Refused):
            return refused(ruling.why)
        if isinstance(ruling, Question):
            question = ruling
            break
        revision.play(ruling, runs_on=number > 0)
    told = revision.commit()
    # Whoever the new plays leave where they were must still undo the old ones.
    back = [p.name for p in passed.players if p.room == match.state.player(p.name).room]
    turn, moves = say("tell", "turn", player=player), who_must_move(before, match.state, back)
    return Outcome(
        Verdict.APPLIED, sentences(turn, moves, told, question.prompt if question else ""), question
    )


def that_was(match: Match, player: str, called: Call | None) -> Outcome:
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
    return hand_over(match, player, list(cards.values()), min(cards))


def propose_correction(match: Match, request: Request) -> Outcome:
    state = match.state
    player = request.player or _speaker(state, FACTS[request.topic])
    rooms = [place for place in request.places if not isinstance(place, Exit)]
    if request.topic is Topic.IS_IN and len(rooms) != 1:
        names = listed(map(the, rooms), "or")
        return (
            refused(say("refused", "which_room", rooms=names))
            if rooms
            else Outcome(Verdict.IGNORED)
        )
    correction = Correction(
        FACTS[request.topic], player, rooms[0] if rooms else None, request.number
    )
    try:
        corrected = correct(match.game, state, correction)
    except IllegalPlayError as error:
        return refused(why(error.refusal, match.game.house))
    if corrected == state:
        return Outcome(Verdict.IGNORED, say("fact", "so_already", fact=fact(correction)))
    return asked(Question(say("ask", "correction", fact=fact(correction)), yes=(correction,)))


def propose_concession(match: Match, request: Request) -> Outcome:
    concession = Play(Action.CONCEDE, request.player or _speaker(match.state))
    if refusal := match.game.why_not(match.state, concession):
        return refused(why(refusal, match.game.house))
    return asked(Question(say("ask", "concede", player=concession.target), yes=(concession,)))


def _speaker(state: State, about: Fact | None = None) -> str:
    """Who "I" is: whoever the fact is news about, and otherwise whoever must speak next."""
    marks: dict[Fact | None, list[Player]] = {
        Fact.NOT_STUNNED: [p for p in state.inside if state.stunned(p)],
        Fact.NOT_DOWN: [p for p in state.inside if p.down],
        Fact.TURN: list(state.opponents),
    }
    marked = marks.get(about, [])
    if len(marked) == 1:
        return marked[0].name
    return state.to_act.name


def apply_correction(match: Match, correction: Correction) -> Outcome:
    before = match.state
    after = correct(match.game, before, correction)
    match.enter(Change((Step(correction, after),)))
    return Outcome(Verdict.APPLIED, narrate(match.game, before, correction, after))
