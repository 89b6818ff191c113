"""What words would do in the match as it stands, and how long to wait for more. Nothing changes."""

from dataclasses import dataclass, replace
from functools import cache

from voice_ref.dialogue.candidates import Candidate, Effect
from voice_ref.dialogue.confidence import Confidence, Weighed
from voice_ref.dialogue.conversation import BREATH
from voice_ref.dialogue.inputs import Input
from voice_ref.dialogue.match.apply import judge, moment_of, rule_before
from voice_ref.dialogue.match.context import Context, Scene
from voice_ref.dialogue.match.discovery import made, rule
from voice_ref.dialogue.match.resolve import Refused, Ruling, did_you_say
from voice_ref.dialogue.mode import Decision
from voice_ref.dialogue.preferences import SETTING_COMMANDS
from voice_ref.dialogue.prompts import Amendment, Intent, Prompt
from voice_ref.game.history import MatchHistory
from voice_ref.game.house import House
from voice_ref.game.plays import DEFENCES, Action, Combination, Play
from voice_ref.game.state import State
from voice_ref.language.meaning import ATTACK_VERBS, Call, Meaning, Request, Verb
from voice_ref.language.wording import say
from voice_ref.utterance import Hypothesis

# Seconds of quiet that finish an utterance.
COMPLETE, MAY_GO_ON, UNFINISHED = 0.0, 0.45, 0.8
REPEAT_WINDOW = 3.0  # seconds
ABOUT_THE_SPEAKER = SETTING_COMMANDS | {
    "where_me",
    "hand",
    "open_hand",
    "concede",
    "options",
    "statement",
    "dispute",
}
ONLY_ANSWERS = ("cancel", "done", "unsure", "answer", "objection")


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

    def candidate(self, hypothesis: Hypothesis, *, freely: bool = True) -> Candidate:
        """Without `freely`, only a plain call is understood."""
        scene = replace(self._scene, freely=freely)
        return self.judged(hypothesis, *self._context.intents(hypothesis.text, self._given, scene))

    def judged(self, words: Hypothesis, intents: tuple[Intent, ...], meaning: Meaning) -> Candidate:
        """The candidate for words that are already understood."""
        intents = self._said_once(with_table_manners(intents, meaning, self._match))
        if self._prompt and self._prompt.asks_who and not (intents or self._given.is_spoken):
            intents, meaning = (self._prompt.asks_who,), Meaning()  # any opinion will do
        if intents == (Request("done"),) and not self._prompt and _has_played(self._match):
            has_cards = self._match.state.turn.cards_left > 0
            intents = (Call(Verb.END_TURN, unsure=has_cards, tentative=True),)
        first = intents[0] if intents else None
        ruling = self._ruling(first) if isinstance(first, Call | Amendment) else None
        if (effect := self._effect(first, ruling)) is Effect.NOTHING:
            return Candidate(words, intents, effect, meaning, ruling)
        play = ruling if isinstance(ruling, Play) else None
        answers = self._prompt and (meaning.addition or effect is Effect.REQUEST)
        is_due = bool(answers or (play and play.action in DEFENCES)) or self._is_late(first, effect)
        is_due |= first == Request("stop")  # it comes over the referee's voice, and is harmless
        upshot, unplayable = self._upshot(intents, ruling)
        is_wasted = (
            play and intents[1:] and play.card and Combination.MOVE_AND_ATTACK in play.card.plays
        )
        if (unplayable or is_wasted) and play and (on_one_card := self._on_one_card(play, intents)):
            return self.judged(words, on_one_card, meaning)
        return Candidate(words, intents, effect, meaning, ruling, is_due, upshot, unplayable)

    def _on_one_card(self, move: Play, intents: tuple[Intent, ...]) -> tuple[Intent, ...]:
        """A move and an attack may be one card, if the hand has no plain Move or no second card."""
        attack, state = intents[1], self._match.state
        is_attack = isinstance(attack, Call) and attack.verb in ATTACK_VERBS and not attack.power
        if not (move.action is Action.MOVE and isinstance(attack, Call) and is_attack):
            return ()
        both = replace(attack, combination=Combination.MOVE_AND_ATTACK)
        play = self._ruling(both) if state.turn.pockets and not attack.combination else None
        goes_there = isinstance(play, Play) and state.player(play.target or "").room == move.place
        return (both, *intents[2:]) if goes_there else ()

    def _said_once(self, intents: tuple[Intent, ...]) -> tuple[Intent, ...]:
        """A yes may go on to say again what it agrees to."""
        agreed = self._prompt.yes[-1:] if self._prompt else ()
        match intents[:2], agreed:
            case [Request(command="yes"), Call() as call], [Call() | Play() as asked]:
                play = self._ruling(asked) if isinstance(asked, Call) else asked
                is_same = isinstance(play, Play) and self._ruling(call) == play and not call.again
                return (intents[0], *intents[2:]) if is_same else intents
        return intents

    def _is_late(self, first: Intent | None, effect: Effect) -> bool:
        """A Block or a play's tail that cannot be taken as it is, but is owed an answer."""
        if isinstance(first, Call) and first.verb is Verb.BLOCK:
            return effect is Effect.QUESTION or self._match.state.attack is not None
        return isinstance(first, Amendment) and effect is Effect.REFUSAL

    def _rule(self, intent: Call | Amendment) -> Ruling:
        match, secret = self._match, self._scene.secret
        if isinstance(intent, Call):
            return judge(match, intent, secret)
        return rule_before(match, intent.index, intent.call, secret)

    def _effect(self, first: Intent | None, ruling: Ruling | None) -> Effect:
        prompt = self._prompt
        match first, ruling:
            case Request(command="yes" | "no"), _ if not (prompt or self._match.state.waiting):
                return Effect.NOTHING
            case Request(command="objection"), _ if self._context.refused:
                return Effect.REQUEST
            case Request(command=command), _ if command in ONLY_ANSWERS and not prompt:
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

    def _upshot(self, intents: tuple[Intent, ...], ruling: Ruling | None) -> tuple[object, int]:
        """What these would come to, and how many of the later calls could not be played."""
        match, first = self._match, intents[0]
        if not isinstance(ruling, Play):
            reason = ruling.why if isinstance(ruling, Refused) else ruling and ruling.text
            if isinstance(first, Request) and first.word:
                return replace(first, word=""), 0  # the listeners need not agree on those words
            return reason or intents, 0
        index = first.index if isinstance(first, Amendment) else len(match.steps)
        if isinstance(first, Call):
            index = moment_of(match, first)
        game, state = made(match.game_at(match.before(index)), match.before(index), ruling)
        calls = [intent for intent in intents[1:] if isinstance(intent, Call)]
        while calls and isinstance(play := rule(game, state, calls[0]), Play):
            if play.action in DEFENCES and ruling.target:  # nobody Blocks their own attack
                break
            (game, state), calls = made(game, state, play), calls[1:]
        requests = tuple(intent for intent in intents if isinstance(intent, Request))
        return (index, state, requests, len(calls)), len(calls)


def with_table_manners(
    intents: tuple[Intent, ...], meaning: Meaning, match: MatchHistory
) -> tuple[Intent, ...]:
    """Advice is no play, and "my turn" needs no question from one whose turn has just begun."""
    state, first = match.state, intents[0] if intents else None
    if isinstance(first, Call) and meaning.addressee:
        defends = first.verb in (Verb.BLOCK, Verb.NO_BLOCK)
        maker = match.before(moment_of(match, first)).defender if defends else state.turn
        return () if maker is None or maker.name == meaning.addressee else intents
    if first == Request("my_go") or (first == Request("my_turn") and not meaning.is_plain):
        return (Request("my_turn"), *intents[1:]) if _has_played(match) else intents[1:]
    return intents


def _has_played(match: MatchHistory) -> bool:
    """In this turn."""
    return bool(match.steps) and match.before(len(match.steps) - 1).clock == match.state.clock


def decide(given: Input, weighed: Weighed, house: House) -> Decision:
    """What to commit, and the quiet to wait for first."""
    chosen, wait = weighed.candidate, _wait_after(weighed)
    if chosen.play and weighed.confidence is Confidence.ASK:
        question = (did_you_say(chosen.play, house, chosen.intents),)
        chosen = replace(chosen, intents=question, effect=Effect.QUESTION, ruling=None)
    is_worded = (
        any(isinstance(one, Request) and one.word for one in chosen.intents)
        or chosen.meaning.new_names
    )
    is_doubtful = bool(is_worded) or not (weighed.is_obvious or weighed.is_talk)
    return Decision(given, chosen, wait, weighed.why, is_doubtful, weighed.confidence)


def _wait_after(weighed: Weighed) -> float:
    chosen = weighed.candidate
    is_whole = weighed.confidence is Confidence.APPLY and chosen.meaning.is_plain and chosen.intents
    if not is_whole or chosen.meaning.lead_in or chosen.effect is Effect.QUESTION:
        return UNFINISHED
    if not weighed.is_sure:
        return UNFINISHED if chosen.effect is Effect.REFUSAL else MAY_GO_ON
    last = chosen.intents[-1]
    is_open = chosen.effect is Effect.REFUSAL or len(chosen.intents) > 1
    goes_on = isinstance(last, Call) and (is_open or _may_go_on(last))
    return MAY_GO_ON if goes_on or not weighed.is_obvious else COMPLETE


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
    discards = isinstance(first, Request) and first.command in ("discard", "redraw")
    if state.winner or not (discards or (isinstance(first, Call) and not first.actor)):
        return intents
    defends = isinstance(first, Call) and first.verb in (Verb.BLOCK, Verb.NO_BLOCK)
    due = state.defender if defends else state.turn
    if due is None or due.name == speaker or due.bot:
        return intents
    return (Prompt(say("ask", "was_it", player=due.name), yes=intents),)
