"""Undo and redo, and saying where they leave the players."""

from collections.abc import Iterator
from dataclasses import replace

from voice_ref.dialogue.match.queries import standing
from voice_ref.dialogue.match.revision import NAMED_BY
from voice_ref.dialogue.messages import Outcome, Verdict, asked, refused
from voice_ref.dialogue.prompts import Prompt
from voice_ref.game.corrections import Correction, CorrectionKind
from voice_ref.game.history import MatchHistory, Redo, Undo
from voice_ref.game.plays import ATTACKS, DEFENCES, Action, Play
from voice_ref.game.state import State
from voice_ref.language.meaning import VAGUE, Request
from voice_ref.language.narration import fact, narrate, who_must_move
from voice_ref.language.wording import card_name, say, sentences


def undo(match: MatchHistory, count: int = 1) -> Outcome:
    if not match.can_undo:
        return refused(say("refused", "nothing_to_undo"))
    before, told = match.state, list[str]()
    while len(told) < count and match.can_undo:
        while match.done[-1][0].by_bot:
            match.enter(Undo())
        told.append(_describe_last_change(match))
        match.enter(Undo())
    what = say("undo", "several", count=len(told)) if told[2:] else sentences(*told)
    return Outcome(Verdict.APPLIED, sentences(what, *_where_it_leaves(before, match.state)))


def undo_card(match: MatchHistory, card: str) -> Outcome:
    """Back to the last play of this card. If others came after it, that is asked about."""

    def is_meant(act: Play | Correction) -> bool:
        kinds = {card, *next((ours for verb, ours in NAMED_BY.items() if verb == card), ())}
        kinds |= ATTACKS if card in VAGUE else set()
        return isinstance(act, Play) and not {act.action, act.combination, act.object}.isdisjoint(
            kinds
        )

    changes = [change for change, _ in reversed(match.done) if not change.by_bot]
    found = (
        at for at, change in enumerate(changes, 1) if any(is_meant(s.act) for s in change.steps)
    )
    if not (count := next(found, 0)):
        return refused(say("refused", "no_such_play"))
    if count > 1:
        return asked(
            Prompt(say("ask", "undo_several", count=count), yes=(Request("undo", number=count),))
        )
    return replace(undo(match), closes=True)


def redo(match: MatchHistory) -> Outcome:
    if not match.undone:
        return refused(say("refused", "nothing_to_redo"))
    before = match.state
    match.enter(Redo())
    index = len(match.steps) - len(match.done[-1][0].steps)
    rewound = match.done[-1][0].rewound
    while match.undone and match.undone[-1].by_bot:
        match.enter(Redo())
    steps = enumerate(match.steps[index:], index)
    told = (narrate(match.game, match.before(i), step.act, step.state) for i, step in steps)
    moves = who_must_move(before, match.state) if rewound else ""
    return Outcome(Verdict.APPLIED, sentences(say("undo", "redone"), *told, moves))


def _describe_last_change(match: MatchHistory) -> str:
    steps = match.done[-1][0].steps
    index = len(match.steps) - len(steps)
    act, before = steps[0].act, match.before(index)
    if isinstance(act, Correction):
        return say("undo", "correction")
    if act.action is Action.END_TURN and len(steps) > 1:
        return say("undo", "handover")
    if match.done[-1][0].rewound and act.action is not Action.BLOCK:
        return say("undo", "amendment")
    player = before.defender if act.action in DEFENCES and before.defender else before.turn
    name = act.target if act.action is Action.CONCEDE else player.name
    return say("undo", "undone", player=name, card=card_name(act))


def _where_it_leaves(before: State, after: State) -> Iterator[str]:
    """What undo has brought back, and who must move."""
    for was, player in zip(before.players, after.players, strict=False):
        piles = was.pockets and player.pockets and was.pockets.draw != player.pockets.draw
        if piles and not player.bot:
            yield say("hand", "undrawn", player=player.name)
        if player.guardian and not was.guardian:
            yield say("undo", "guardian")
        if player.down and not was.down:
            yield fact(Correction(CorrectionKind.DOWN, player.name)) + "."
        if after.stunned(player) and not before.stunned(was):
            yield fact(Correction(CorrectionKind.STUNNED, player.name)) + "."
    yield who_must_move(before, after)
    if after.waiting or after.clock != before.clock:
        yield standing(after)
