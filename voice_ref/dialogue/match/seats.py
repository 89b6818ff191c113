"""Whom an intent acts for. A page may act for no player who has a seat on another."""

from voice_ref.dialogue.match.apply import moment_of
from voice_ref.dialogue.match.corrections import CORRECTED_BY
from voice_ref.dialogue.preferences import PERSONAL_COMMANDS
from voice_ref.dialogue.prompts import Amendment, Confirmed, Handover, Intent, Menu, Prompt
from voice_ref.game.corrections import Correction, CorrectionKind
from voice_ref.game.history import Change, MatchHistory
from voice_ref.game.plays import DEFENCES, Action, Play
from voice_ref.game.state import State
from voice_ref.language.facts import About, Fact
from voice_ref.language.meaning import Call, Request, Verb

OWN = {*PERSONAL_COMMANDS, "concede", "own_word", "learn_word", "open_hand"}
OWN_FACTS = (About.STANDS_IN, About.RENAMED, About.SIDE, About.HAND, About.LIVES)
FOR_ALL = ("renew_token", "rematch", "next_match")


def acts_for(match: MatchHistory, intent: Intent, prompt: Prompt | None) -> set[str]:
    state = match.state
    match intent:
        case Call(verb=Verb.BLOCK | Verb.NO_BLOCK):
            before = match.before(moment_of(match, intent))
            late = match.before(max(len(match.steps) - 1, 0))  # as the offer of a late Block has it
            return {(before.defender or late.defender or before.turn).name}
        case Call():
            return {state.turn.name, *filter(None, [intent.actor])}
        case Play():
            return {_maker(state, intent)}
        case Amendment():
            return {match.before(intent.index).turn.name}
        case Handover():
            return {state.turn.name, intent.player}
        case Correction(
            fact=CorrectionKind.JOINS
            | CorrectionKind.EVENING_ENDS
            | CorrectionKind.BEST_OF
            | CorrectionKind.DISPUTE
        ):
            return set()
        case Correction():
            return (
                {intent.player, state.turn.name}
                if intent.fact is CorrectionKind.TURN
                else {intent.player}
            )
        case Prompt():
            return _of_prompt(match, intent)
        case Menu():
            return {state.to_act.name}
        case Confirmed():
            return acts_for(match, intent.request, None)
        case Request():
            return _of_request(match, intent, prompt)
    return set()


def _of_prompt(match: MatchHistory, prompt: Prompt) -> set[str]:
    if prompt.numbers or prompt.menu:
        return {match.state.to_act.name}
    waiting = [*prompt.yes[-1:], *filter(None, [prompt.call, prompt.captures])]
    return {name for intent in waiting for name in acts_for(match, intent, None)}


def _of_request(match: MatchHistory, request: Request, prompt: Prompt | None) -> set[str]:
    state, command = match.state, request.command
    if prompt and command in ("yes", "no", "cancel", "pick", "more", "skip"):
        return _of_prompt(match, prompt)
    if request.facts:
        return {
            name or request.player or state.to_act.name
            for f in request.facts
            for name in _owners(f)
        }
    if command in OWN:
        return {request.player or state.to_act.name}
    if command in FOR_ALL and not state.is_over:
        return {player.name for player in state.players}
    if command in ("discard", "redraw", "choices", "pick", "go_on"):
        return {state.to_act.name}
    if command == "that_was":
        return {state.turn.name, *filter(None, [request.player])} | _makers(match, _latest(match))
    if command in CORRECTED_BY:  # they are asked about first, and the "yes" is checked
        return set(filter(None, [request.player]))
    if command == "undo":
        undone = match if match.can_undo or not match.previous else match.previous
        made = [at for at, (change, _) in enumerate(undone.done) if not change.by_bot]
        return {name for at in made[-(request.number or 1) :] for name in _makers(undone, at)}
    if command == "redo" and match.undone:
        change = match.undone[-1]
        return _steps_by(match.before(len(match.steps) - change.rewound), change)
    return set()


def _owners(fact: Fact) -> list[str]:
    """Whose own affair it is. An empty name is the speaker."""
    if fact.about is About.CARDS or (fact.about is About.PLAYER and not fact.holds):
        return [fact.value]
    return [fact.of] if fact.about in OWN_FACTS else []


def _latest(match: MatchHistory) -> int | None:
    """The place in `match.done` of the last change that a person made."""
    return next(
        (at for at in reversed(range(len(match.done))) if not match.done[at][0].by_bot), None
    )


def _makers(match: MatchHistory, at: int | None) -> set[str]:
    if at is None:
        return set()
    since = sum(len(change.steps) - change.rewound for change, _ in match.done[at + 1 :])
    change = match.done[at][0]
    return _steps_by(match.before(len(match.steps) - since - len(change.steps)), change)


def _steps_by(before: State, change: Change) -> set[str]:
    act = change.steps[0].act
    if isinstance(act, Play):
        return {_maker(before, act)}
    return {act.player, act.words} if act.fact is CorrectionKind.STANDS_IN else {act.player}


def _maker(state: State, play: Play) -> str:
    if play.action is Action.CONCEDE and play.target:
        return play.target
    return (state.defender if play.action in DEFENCES and state.defender else state.turn).name
