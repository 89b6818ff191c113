"""How far to trust what was heard, and how long to wait for more.

Each hearing is turned into what it would do, and hearings that would do the same are one
candidate. A candidate's score is its hearing's cost, less credit for being a whole play, since
noise seldom spells one, plus a charge for each word that it leaves unexplained. The best is let
pass unless it leads talk. It is then done if the odds for it are good, and otherwise asked about.
"""

import math
from dataclasses import dataclass, replace
from enum import Enum, auto

from voice_ref.game.plays import DEFENCES, Action, Play
from voice_ref.heard import Heard, Hearing, faintness
from voice_ref.language.meaning import ATTACK_VERBS, Call, Meaning, Request, Topic, Verb
from voice_ref.language.requests import after_call_word
from voice_ref.language.vocabulary import Vocabulary
from voice_ref.language.wording import name_play, say
from voice_ref.referee.context import Context
from voice_ref.referee.match import Match
from voice_ref.referee.questions import Amendment, Deed, Question, Refused
from voice_ref.referee.ruling import rule
from voice_ref.referee.umpire import judge

# In the recogniser's log units. A pair is for a clear voice and for a faint one.
CREDIT = 1.0  # for each letter of a call beyond the first FREE
FREE = 3
MOST_CREDIT = (6.5, 3.0)
EXPECTED = 2.0  # more, for a Block while one is possible, or an answer to the referee
STRAY = 0.7  # charged for each letter that has no part in it
PACE = 0.11  # seconds that a letter can fill; each further such span is a letter unheard
MOST_UNHEARD = 8.0  # letters; with more, half of the play may be missing
UNFILLED = 5.0  # charged for each second of loud sound that is in no word
ODD = (0.5, 1.5)  # charged for each pair of words that the grammar never joins
ILLEGAL = 1.0  # charged, among calls, to a play that would be refused
INCOMPLETE = 1.5  # and to one that would be asked about
UNLISTED = 3.0  # what silence scores if no hearing is talk
HEEDED = 1.0  # the lead over silence that a ruling needs
OFFERED = 0.5  # that earns a "Did you say"
ASKED = (0.5, 3.5)  # that earns another question, a refusal or an answer
OBVIOUS = 3.0  # and that needs no wait to hear if talk goes on
FURTHEST = 1.5  # behind the best hearing, for a legal play to be applied
FURTHEST_ELSE = (1.0, 0.0)  # and for any other answer, which has no legality to vouch for it
LEAD = (0.5, 2.0)  # over a different play, to be applied without asking
SURE = -2.5  # the odds that a ruling on a clear voice needs
SOFTENING = 1.5  # the recogniser is surer of itself than it should be
UNSEEN = 6.0  # the cost of all the hearings that it did not list
UNRIVALLED = 3.0  # a lead over a different play that can grow no better
RIVALRY = 0.7  # of that lead counts for the odds
CLOSE = 0.4  # the most by which a legal play may fit worse than an illegal one, and be applied

# The further odds that a ruling on a faint voice needs.
DOUBT = 2.0
ENDS_TURN = 2.0  # it has so many short wordings that noise spells it most
BEHIND_DOUBT = 1.5  # for each unit by which another hearing fits better
ODD_DOUBT = 5.0  # for each pair of words that the grammar never joins
STRAY_DOUBT = 2.0  # for each letter that has no part in it
SKIPPED_DOUBT = 40.0  # for each second of voice between its words
TRAILING_DOUBT = 80.0  # and just after them: a sentence falls off, so its tail is lost first
CUT_OFF_DOUBT = 9.0  # if it ends in words that wait for more: "with the"

# Seconds of quiet that finish an utterance.
COMPLETE = 0.0
MAY_GO_ON = 0.45
UNFINISHED = 0.8

UNSPOKEN = Hearing("")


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
    cost: float = 0.0
    score: float = 0.0
    hearing: Hearing = UNSPOKEN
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
    candidates = [_candidate(h, heard, context, match, vocabulary) for h in heard.hearings]
    if call_word:
        candidates = [c if _is_addressed(c, context) else _as_talk(c) for c in candidates]
    first = candidates[0]
    talk = first if first.effect is Effect.NOTHING else _as_talk(first)
    calls = sorted((c for c in candidates if c.effect is not Effect.NOTHING), key=_rank)
    behind = [min(other.cost for other in calls if other.upshot == c.upshot) for c in calls]
    furthest = _needed(FURTHEST_ELSE, heard)
    heeded = [
        (c, cost) for c, cost in zip(calls, behind, strict=True) if c.play or cost <= furthest
    ]
    if not heeded or talk.meaning.denies:
        return talk
    best, cost = heeded[0]
    lead = _silence(candidates, best) - best.score
    near = best.play is not None and cost <= FURTHEST
    if lead < (OFFERED if near else _needed(ASKED, heard)):
        return talk
    plays = (c for c in calls if c.effect in (Effect.PLAY, Effect.REFUSAL))
    rival = next((c for c in plays if c.upshot != best.upshot), None)
    margin = min(_rank(rival) - _rank(best), UNRIVALLED) if rival else UNRIVALLED
    bends = first.effect is Effect.REFUSAL and cost > CLOSE
    partial = _unheard(best.text, heard) > MOST_UNHEARD
    odds = _odds(best, candidates) + RIVALRY * margin - _doubt(best, cost, heard)
    sure = near and lead >= HEEDED and margin >= _needed(LEAD, heard) and odds >= SURE
    if best.play and (bends or partial or not sure):
        prompt = say("ask", "did_you_say", play=name_play(best.play, match.game.house))
        question = Question(prompt, yes=best.deeds)
        return replace(best, deeds=(question,), effect=Effect.QUESTION, play=None)
    return replace(best, clear=lead >= OBVIOUS)


def _odds(call: Taken, candidates: list[Taken]) -> float:
    """How far all its wordings together outweigh all else that may have been said."""
    same, other = 0.0, math.exp(-UNSEEN / SOFTENING)
    for candidate in candidates:
        weight = math.exp(-candidate.cost / SOFTENING)
        is_same = candidate.upshot == call.upshot
        same, other = same + weight * is_same, other + weight * (not is_same)
    return SOFTENING * math.log(same / other) - UNFILLED * call.hearing.unfilled


def _doubt(call: Taken, behind: float, heard: Heard) -> float:
    ends_turn = call.play is not None and call.play.action is Action.END_TURN
    flaws = BEHIND_DOUBT * behind + ODD_DOUBT * call.hearing.odd + STRAY_DOUBT * call.meaning.stray
    flaws += SKIPPED_DOUBT * call.hearing.skipped + CUT_OFF_DOUBT * bool(call.meaning.lead_in)
    flaws += TRAILING_DOUBT * call.hearing.trailing * _takes_a_tail(call.deeds[-1])
    return faintness(heard.clarity) * (DOUBT + ENDS_TURN * ends_turn + flaws)


def _takes_a_tail(deed: Deed) -> bool:
    """Whether "with the lamp" or "and follow" could come next, and make it another play."""
    call = deed.call if isinstance(deed, Amendment) else deed
    if not isinstance(call, Call) or call.verb not in ATTACK_VERBS:
        return False
    # A Stun that was acted out goes on "until the end of my turn", which changes nothing.
    acted_stun = call.verb is Verb.STUN and call.acted
    return not (call.object or call.combination or acted_stun)


def _needed(pair: tuple[float, float], heard: Heard) -> float:
    return pair[0] + faintness(heard.clarity) * (pair[1] - pair[0])


def _as_talk(taken: Taken) -> Taken:
    return Taken(taken.text, (), Meaning(), cost=taken.cost, score=taken.cost)


def _rank(taken: Taken) -> float:
    return taken.score + {Effect.REFUSAL: ILLEGAL, Effect.QUESTION: INCOMPLETE}.get(taken.effect, 0)


def _silence(candidates: list[Taken], call: Taken) -> float:
    """The score of the best hearing that is talk. The call with a noise after it is not that."""
    talk = (c for c in candidates if c.effect is Effect.NOTHING)
    rivals = (
        c
        for c in talk
        if c.cost < call.cost or c.meaning.denies or not c.text.startswith(f"{call.text} ")
    )
    return min((c.cost for c in rivals), default=UNLISTED)


def _is_addressed(taken: Taken, context: Context) -> bool:
    """Whether it has the call word, or is one of the things that need none."""
    match taken.deeds[:1]:
        case [Call(verb=Verb.BLOCK | Verb.NO_BLOCK) | Request(topic=Topic.STOP)]:
            return True
        case [Request(topic=Topic.YES | Topic.NO | Topic.CANCEL | Topic.PICK)] if context.question:
            return True
    answers = context.question is not None and taken.meaning.addition is not None
    return answers or after_call_word(taken.text) is not None


def _candidate(
    hearing: Hearing, heard: Heard, context: Context, match: Match, vocabulary: Vocabulary
) -> Taken:
    deeds, meaning = context.deeds(hearing.text, heard.start, match, vocabulary, typed=False)
    effect, play = _effect(deeds, context, match)
    if effect is Effect.NOTHING:
        return Taken(hearing.text, deeds, meaning, cost=hearing.cost, score=hearing.cost)
    credit = min(CREDIT * (meaning.letters - FREE), _needed(MOST_CREDIT, heard))
    answers = context.question and (meaning.addition or effect is Effect.REQUEST)
    credit += EXPECTED * bool(answers or (play and play.action in DEFENCES))
    stray = meaning.stray + _unheard(hearing.text, heard) + _unplayable(deeds[1:], play, match)
    score = hearing.cost - credit + STRAY * stray + _needed(ODD, heard) * hearing.odd
    score += UNFILLED * hearing.unfilled * faintness(heard.clarity)
    return Taken(hearing.text, deeds, meaning, effect, play, hearing.cost, score, hearing)


def _unheard(text: str, heard: Heard) -> float:
    """How many more letters there was sound for. Around a faint voice, that sound is noise."""
    letters = heard.voiced / PACE - len(text.replace(" ", ""))
    return max(0.0, letters) * (1 - faintness(heard.clarity))


def _unplayable(rest: tuple[Deed, ...], first: Play | None, match: Match) -> int:
    """The letters of the later calls in a breath that could not follow the first."""
    game, state = match.game, match.state
    calls = [deed for deed in rest if isinstance(deed, Call)]
    play: object = first
    for index, call in enumerate(calls):
        if isinstance(play, Play) and not game.why_not(state, play):
            state = game.apply(state, play)
            play = rule(game, state, call)
        # Nobody Blocks their own attack.
        if not isinstance(play, Play) or (play.action in DEFENCES and first and first.target):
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
        case [Request(topic=Topic.CANCEL)] if not context.question:
            return Effect.NOTHING, None
        case [Request(topic=Topic.PICK)] if not (context.question and context.question.numbers):
            return Effect.NOTHING, None
        case [Request()]:
            return Effect.REQUEST, None
        case _:
            return Effect.NOTHING, None
    if isinstance(ruling, Play):
        return Effect.PLAY, ruling
    if isinstance(ruling, Refused):
        return Effect.NOTHING if call.tentative or call.unsure else Effect.REFUSAL, None
    return Effect.QUESTION, None


def patience(taken: Taken) -> float:
    if taken.effect in (Effect.NOTHING, Effect.QUESTION) or taken.meaning.lead_in:
        return UNFINISHED
    if not taken.clear:
        return UNFINISHED if taken.cost else MAY_GO_ON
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
