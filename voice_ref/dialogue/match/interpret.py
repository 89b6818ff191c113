"""What words would do in the match as it stands, and how long to wait for more. Nothing changes."""

from dataclasses import dataclass, replace
from functools import cache

from voice_ref.dialogue.confidence import Candidate, Confidence, Effect, Weighed
from voice_ref.dialogue.conversation import BREATH
from voice_ref.dialogue.inputs import Input
from voice_ref.dialogue.match.apply import judge
from voice_ref.dialogue.match.context import Context, Scene
from voice_ref.dialogue.match.resolve import Ruling, rule
from voice_ref.dialogue.preferences import SETTING_COMMANDS
from voice_ref.dialogue.prompts import Amendment, Intent, Prompt
from voice_ref.game.house import House
from voice_ref.game.plays import DEFENCES, Action, Play
from voice_ref.game.state import State
from voice_ref.language.meaning import ATTACK_VERBS, Call, Request, Verb
from voice_ref.language.wording import name_play, say
from voice_ref.utterance import Hypothesis

# Seconds of quiet that finish an utterance.
COMPLETE, MAY_GO_ON, UNFINISHED = 0.0, 0.45, 0.8
REPEAT_WINDOW = 3.0  # seconds
ABOUT_THE_SPEAKER = SETTING_COMMANDS | {"where_me", "hand", "concede", "options"}


@dataclass(frozen=True)
class Applied:
    """The last thing that was heard and applied."""

    text: str
    plays: tuple[Play, ...]
    end: float


class Interpreter:
    """For one input. Hypotheses that make the same call share one ruling."""

    def __init__(self, context: Context, scene: Scene, given: Input) -> None:
        self._context, self._scene, self._given = context, scene, given
        self._match, self._prompt = scene.match, scene.prompt
        self._ruling = cache(self._rule)

    def candidate(self, hypothesis: Hypothesis) -> Candidate:
        intents, meaning = self._context.intents(hypothesis.text, self._given, self._scene)
        first = intents[0] if intents else None
        ruling = self._ruling(first) if isinstance(first, Call | Amendment) else None
        effect = self._effect(first, ruling)
        play = ruling if isinstance(ruling, Play) else None
        answers = self._prompt and (meaning.addition or effect is Effect.REQUEST)
        is_due = bool(answers or (play and play.action in DEFENCES))
        unplayable = self._unplayable(intents[1:], play)
        return Candidate(hypothesis, intents, effect, meaning, ruling, is_due, unplayable)

    def _rule(self, intent: Call | Amendment) -> Ruling:
        match, secret = self._match, self._scene.secret
        if isinstance(intent, Call):
            return judge(match, intent, secret)
        return rule(match.game, match.before(intent.index), intent.call, secret)

    def _effect(self, first: Intent | None, ruling: Ruling | None) -> Effect:
        prompt = self._prompt
        match first, ruling:
            case Request(command="yes" | "no"), _ if not (prompt or self._match.state.waiting):
                return Effect.NOTHING
            case Request(command="cancel"), _ if not prompt:
                return Effect.NOTHING
            case Request(command="pick"), _ if not (prompt and prompt.numbers):
                return Effect.NOTHING
            case Request(), _:
                return Effect.REQUEST
            case _, Play():
                return Effect.PLAY
            case _, Prompt():
                return Effect.QUESTION
            case (Call() as call) | Amendment(call=call), _ if not (call.tentative or call.unsure):
                return Effect.REFUSAL
        return Effect.NOTHING

    def _unplayable(self, rest: tuple[Intent, ...], first: Play | None) -> int:
        game, state = self._match.game, self._match.state
        calls = [intent for intent in rest if isinstance(intent, Call)]
        play: object = first
        for index, call in enumerate(calls):
            if isinstance(play, Play) and not game.why_not(state, play):
                state = game.after(state, play)
                play = rule(game, state, call)
            # Nobody Blocks their own attack.
            if not isinstance(play, Play) or (play.action in DEFENCES and first and first.target):
                return sum(call.letters for call in calls[index:])
        return 0


def decide(weighed: Weighed, house: House) -> tuple[Candidate, float]:
    """What to commit, and the quiet to wait for first."""
    chosen = weighed.candidate
    if chosen.play and weighed.confidence is Confidence.ASK:
        text = say("ask", "did_you_say", play=name_play(chosen.play, house))
        question = (Prompt(text, yes=chosen.intents),)
        return replace(chosen, intents=question, effect=Effect.QUESTION, ruling=None), UNFINISHED
    if chosen.effect in (Effect.NOTHING, Effect.QUESTION) or chosen.meaning.lead_in:
        return chosen, UNFINISHED
    if not weighed.is_obvious:
        return chosen, UNFINISHED if chosen.cost else MAY_GO_ON
    last = chosen.intents[-1]
    is_open = chosen.effect is Effect.REFUSAL or len(chosen.intents) > 1
    goes_on = isinstance(last, Call) and (is_open or _may_go_on(last))
    return chosen, MAY_GO_ON if goes_on else COMPLETE


def _may_go_on(call: Call) -> bool:
    """Whether what usually comes next could change the play: "Power Stun | with the lamp"."""
    bare = not (call.object or call.places or call.target)
    return call.verb in ATTACK_VERBS and bare and not (call.acted and call.power is not None)


def unless_repeated(chosen: Candidate, start: float, last: Applied | None) -> tuple[Intent, ...]:
    """People say a play again when they think that it was not heard, so that is asked about."""
    if not (last and chosen.intents and start - last.end <= REPEAT_WINDOW):
        return chosen.intents
    call, same_words = chosen.intents[0], chosen.text == last.text
    if isinstance(call, Request) and call.command == "pick" and same_words:
        return (replace(call, number=None),)  # the choices are new, so they are read out
    is_same = chosen.play in last.plays[-1:] or same_words
    if not (chosen.play and is_same and isinstance(call, Call)) or call.again:
        return chosen.intents
    if chosen.play.action is Action.END_TURN and not same_words and start - last.end <= BREATH:
        return ()  # "I'm done. Your turn."
    return (Prompt(say("ask", "again"), yes=chosen.intents),)


def attributed(
    intents: tuple[Intent, ...], speaker: str | None, state: State
) -> tuple[Intent, ...]:
    """Whose phone it came from says who "I" is, and is reason to ask about another's play."""
    first = intents[0] if intents else None
    if speaker not in [player.name for player in state.players]:
        return intents
    if isinstance(first, Request) and first.command in ABOUT_THE_SPEAKER:
        return (replace(first, player=first.player or speaker), *intents[1:])
    discards = isinstance(first, Request) and first.command == "discard"
    if state.winner or not (discards or (isinstance(first, Call) and not first.actor)):
        return intents
    defends = isinstance(first, Call) and first.verb in (Verb.BLOCK, Verb.NO_BLOCK)
    due = state.defender if defends else state.turn
    if due is None or due.name == speaker or due.bot:
        return intents
    return (Prompt(say("ask", "was_it", player=due.name), yes=intents),)
