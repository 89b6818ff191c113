"""How far to trust what was heard, and how long to wait for more.

Each hearing is turned into what it would do, and hearings that would do the same are one
candidate. A candidate's score is its hearing's cost, less credit for being a whole play, since
noise seldom spells one, plus a charge for each word that it leaves unexplained. The best is done
if it leads clearly, asked about if it leads narrowly, and otherwise let pass.
"""

from dataclasses import dataclass, replace
from enum import Enum, auto

from voice_ref.game.plays import DEFENCES, Play
from voice_ref.heard import Heard, Hearing
from voice_ref.language.meaning import ATTACK_VERBS, Call, Meaning, Request, Topic
from voice_ref.language.requests import after_call_word
from voice_ref.language.vocabulary import Vocabulary
from voice_ref.language.wording import name_play, say
from voice_ref.referee.context import Context
from voice_ref.referee.match import Match
from voice_ref.referee.questions import Amendment, Deed, Question, Refused
from voice_ref.referee.ruling import rule
from voice_ref.referee.umpire import judge

# In the recogniser's log units.
CREDIT = 0.6  # for each letter of a call beyond the first FREE
FREE = 3
MOST_CREDIT = 5.0
EXPECTED = 1.5  # more, for a Block while one is possible, or an answer to the referee
ILLEGAL = 1.0  # less, for a play that would be refused
INCOMPLETE = 1.5  # less, for one that would be asked about
STRAY = 0.4  # charged for each letter that has no part in it
UNLISTED = 3.0  # what silence scores if no hearing is talk
CLEAR = 3.0  # over silence, to be decided without waiting to hear if talk goes on
LEAD = 0.6  # over a different play, to be applied without asking
SURE = 0.5  # over silence, to be heeded at all
FAINT = 20.0  # decibels of clarity, below which credit shrinks

# Seconds of quiet that finish an utterance.
COMPLETE = 0.0
MAY_GO_ON = 0.45
UNFINISHED = 0.8


class Effect(Enum):
    NOTHING = auto()
    PLAY = auto()
    REFUSAL = auto()
    QUESTION = auto()
    REQUEST = auto()


@dataclass(frozen=True)
class Taken:
    """The words that the referee goes by, and what they ask for."""

    text: str
    deeds: tuple[Deed, ...]
    meaning: Meaning
    effect: Effect = Effect.NOTHING
    play: Play | None = None  # the first, if it is legal and complete
    score: float = 0.0
    clear: bool = False

    @property
    def upshot(self) -> object:
        rest = tuple(
            (d.verb, d.places, d.power) if isinstance(d, Call) else d for d in self.deeds[1:]
        )
        return self.effect, self.play or self.deeds[:1], rest


def weigh(
    heard: Heard, context: Context, match: Match, vocabulary: Vocabulary, *, call_word: bool
) -> Taken:
    candidates = [
        _candidate(hearing, heard, context, match, vocabulary) for hearing in heard.hearings
    ]
    if call_word:
        candidates = [
            c if _is_addressed(c, context) else Taken(c.text, (), Meaning(), score=hearing.cost)
            for c, hearing in zip(candidates, heard.hearings, strict=True)
        ]
    first = candidates[0]
    # Silence is always a candidate: at worst, as the first hearing that was not listed.
    talk = [c for c in candidates if c.effect is Effect.NOTHING]
    nothing = talk[0] if talk else Taken(first.text, (), Meaning(), score=UNLISTED)
    calls = sorted((c for c in candidates if c.effect is not Effect.NOTHING), key=lambda c: c.score)
    denied = first.effect is Effect.NOTHING and first.meaning.denies
    if denied or not calls or calls[0].score > nothing.score - SURE:
        return first if first.effect is Effect.NOTHING else replace(nothing, text=first.text)
    best = replace(calls[0], clear=nothing.score - calls[0].score >= CLEAR)
    rivals = (
        c for c in calls if c.effect in (Effect.PLAY, Effect.REFUSAL) and c.upshot != best.upshot
    )
    rival = next(rivals, None)
    overrules = first.effect is Effect.REFUSAL and best.score > first.score - LEAD
    if best.play and (overrules or (rival and rival.score - best.score < LEAD)):
        prompt = say("ask", "did_you_say", play=name_play(best.play, match.game.house))
        return replace(
            best, deeds=(Question(prompt, yes=best.deeds),), effect=Effect.QUESTION, play=None
        )
    return best


def _is_addressed(taken: Taken, context: Context) -> bool:
    """Whether it has the call word, or is one of the things that need none."""
    match taken.deeds[:1]:
        case [Call(verb=Verb.BLOCK | Verb.NO_BLOCK) | Request(topic=Topic.STOP)]:
            return True
        case [Request(topic=Topic.YES | Topic.NO | Topic.CANCEL)] if context.question:
            return True
    answers = context.question is not None and taken.meaning.addition is not None
    return answers or after_call_word(taken.text) is not None


def _candidate(
    hearing: Hearing, heard: Heard, context: Context, match: Match, vocabulary: Vocabulary
) -> Taken:
    deeds, meaning = context.deeds(hearing.text, heard.start, match, vocabulary, typed=False)
    effect, play = _effect(deeds, context, match)
    if effect is Effect.NOTHING:
        return Taken(hearing.text, deeds, meaning, score=hearing.cost)
    credit = min(CREDIT * (meaning.letters - FREE), MOST_CREDIT)
    answers = context.question and (meaning.addition or effect is Effect.REQUEST)
    credit += EXPECTED * bool(answers or (play and play.action in DEFENCES))
    credit *= min(1.0, heard.clarity / FAINT)
    credit -= {Effect.REFUSAL: ILLEGAL, Effect.QUESTION: INCOMPLETE}.get(effect, 0.0)
    stray = meaning.stray + _unplayable(deeds[1:], play, match)
    score = hearing.cost - credit + STRAY * stray
    return Taken(hearing.text, deeds, meaning, effect, play, score)


def _unplayable(rest: tuple[Deed, ...], first: Play | None, match: Match) -> int:
    """The letters of the later calls in a breath that could not follow the first."""
    game, state = match.game, match.state
    calls = [deed for deed in rest if isinstance(deed, Call)]
    play: object = first
    for index, call in enumerate(calls):
        if isinstance(play, Play) and not game.why_not(state, play):
            state = game.apply(state, play)
            play = rule(game, state, call)
        if not isinstance(play, Play):
            return sum(call.letters for call in calls[index:])
    return 0


def _effect(deeds: tuple[Deed, ...], context: Context, match: Match) -> tuple[Effect, Play | None]:
    match deeds[:1]:
        case [Call() as call]:
            ruling = judge(match, call)
        case [Amendment(index, call)]:
            ruling = rule(match.game, match.before(index), call)
        case [Request(topic=Topic.YES | Topic.NO)] if not (context.question or match.state.waiting):
            return Effect.NOTHING, None
        case [Request()]:
            return Effect.REQUEST, None
        case _:
            return Effect.NOTHING, None
    if isinstance(ruling, Play):
        return Effect.PLAY, ruling
    if isinstance(ruling, Refused):
        return Effect.NOTHING if call.tentative else Effect.REFUSAL, None
    return Effect.QUESTION, None


def patience(taken: Taken) -> float:
    if taken.effect in (Effect.NOTHING, Effect.QUESTION) or taken.meaning.lead_in:
        return UNFINISHED
    if not taken.clear:
        return MAY_GO_ON
    last = taken.deeds[-1]
    if isinstance(last, Call) and (
        taken.effect is Effect.REFUSAL or len(taken.deeds) > 1 or _may_go_on(last)
    ):
        return MAY_GO_ON
    return COMPLETE


def _may_go_on(call: Call) -> bool:
    """Whether what usually comes next could change the play: "Power Stun | with the lamp"."""
    bare = not (call.object or call.places or call.target)
    return call.verb in ATTACK_VERBS and bare and not (call.acted and call.power is not None)
