"""The scorer: whether to apply what was heard, ask about it, or ignore it.

A mode turns each hypothesis into a Candidate, and this module chooses among them. A candidate's
score is its hypothesis's cost, less credit for being a whole play, since noise seldom spells one,
plus a charge for each word that it leaves unexplained. Lower is better. The best candidate is
ignored unless it scores better than talk, and asked about unless its odds are good.
"""

import math
from dataclasses import dataclass, field
from enum import Enum, auto

from voice_ref.dialogue.prompts import Amendment, Intent
from voice_ref.game.plays import Action, Play
from voice_ref.language.meaning import ATTACK_VERBS, Call, Meaning, Verb
from voice_ref.utterance import Hypothesis, Utterance, faintness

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
OFFERED = 0.5  # that a "Did you say" needs
ASKED = (0.5, 3.5)  # that any other question, a refusal or an answer needs
OBVIOUS = 3.0  # with which it need not wait to hear whether talk goes on
FURTHEST = 1.5  # behind the best hypothesis, for a legal play to be applied
FURTHEST_ELSE = (1.0, 0.0)  # and for any other answer, which has no legality to vouch for it
LEAD = (0.5, 2.0)  # over a different play, to be applied without asking
SURE = -2.5  # the odds that a ruling on a clear voice needs
SOFTENING = 1.5  # the recogniser is surer of itself than it should be
UNSEEN = 6.0  # the cost of all the hypotheses that it did not list
UNRIVALLED = 3.0  # a lead over a different play that can grow no better
RIVALRY = 0.7  # of that lead counts for the odds
CLOSE = 0.4  # the most by which a legal play may fit worse than an illegal one, and be applied

# The further odds that a ruling on a faint voice needs.
DOUBT = 2.0
ENDS_TURN = 2.0  # it has so many short wordings that noise spells it most
BEHIND_DOUBT = 1.5  # for each unit by which another hypothesis fits better
ODD_DOUBT = 5.0  # for each pair of words that the grammar never joins
STRAY_DOUBT = 2.0  # for each letter that has no part in it
SKIPPED_DOUBT = 40.0  # for each second of voice between its words
TRAILING_DOUBT = 80.0  # and just after them: a sentence falls off, so its tail is lost first
CUT_OFF_DOUBT = 9.0  # if it ends in words that wait for more: "with the"

# In set-up, where every answer is read back and can be undone.
ANSWER_CREDIT, ANSWER_ODD = 3.0, 0.5
ANSWER_FURTHEST, ANSWER_DOUBTFUL, ANSWER_ELSE = 4.0, 7.0, 1.0
ANSWER_UNHEARD = 10  # letters


class Confidence(Enum):
    APPLY = auto()
    ASK = auto()
    IGNORE = auto()


class Effect(Enum):
    NOTHING = auto()
    PLAY = auto()
    REFUSAL = auto()
    QUESTION = auto()
    REQUEST = auto()


@dataclass(frozen=True)
class Candidate:
    """A hypothesis, and what it would do here and now."""

    hypothesis: Hypothesis
    intents: tuple[Intent, ...] = ()
    effect: Effect = Effect.NOTHING
    meaning: Meaning = field(default_factory=Meaning)
    ruling: object = None  # on its first intent, if that is a call
    is_due: bool = False  # it answers the open prompt, or an attack
    unplayable: int = 0  # letters of later calls that could not follow the first

    @property
    def text(self) -> str:
        return self.hypothesis.text

    @property
    def cost(self) -> float:
        return self.hypothesis.cost

    @property
    def play(self) -> Play | None:
        return self.ruling if isinstance(self.ruling, Play) else None

    @property
    def upshot(self) -> object:
        """The same for candidates that would do the same."""
        rest = tuple(
            (d.verb, d.places, d.power) if isinstance(d, Call) else d for d in self.intents[1:]
        )
        return self.effect, self.play or self.intents[:1], rest

    def as_talk(self) -> "Candidate":
        return Candidate(self.hypothesis)


@dataclass(frozen=True)
class Weighed:
    candidate: Candidate
    confidence: Confidence
    is_obvious: bool = False  # there is no need to wait and hear whether talk goes on


def weigh_answers(candidates: list[Candidate], heard: Utterance) -> Weighed:
    """In set-up. The best answer to the question is taken; anything else must be heard well."""
    trust = 1 - faintness(heard.snr) / 2
    near = [
        c
        for c in candidates
        if c.intents and c.cost <= (ANSWER_DOUBTFUL if c.is_due else ANSWER_ELSE) * trust
    ]
    if not near:
        return Weighed(Candidate(heard.hypotheses[0]), Confidence.IGNORE)
    best = min(
        near, key=lambda c: c.cost + ANSWER_ODD * c.hypothesis.odd - ANSWER_CREDIT * c.is_due
    )
    is_whole = heard.voiced / PACE - len(best.text) <= ANSWER_UNHEARD
    sure = best.cost <= ANSWER_FURTHEST * trust and is_whole
    return Weighed(best, Confidence.APPLY if sure else Confidence.ASK)


def weigh(candidates: list[Candidate], heard: Utterance) -> Weighed:
    """In a match."""

    def rank(call: Candidate) -> float:
        charge = {Effect.REFUSAL: ILLEGAL, Effect.QUESTION: INCOMPLETE}.get(call.effect, 0)
        return _score(call, heard) + charge

    first = candidates[0]
    talk = first if first.effect is Effect.NOTHING else first.as_talk()
    calls = sorted((c for c in candidates if c.effect is not Effect.NOTHING), key=rank)
    behind = [min(other.cost for other in calls if other.upshot == c.upshot) for c in calls]
    furthest = _needed(FURTHEST_ELSE, heard)
    heeded = [
        (c, cost) for c, cost in zip(calls, behind, strict=True) if c.play or cost <= furthest
    ]
    if not heeded or talk.meaning.denies:
        return Weighed(talk, Confidence.IGNORE)
    best, cost = heeded[0]
    lead = _silence(candidates, best) - _score(best, heard)
    near = best.play is not None and cost <= FURTHEST
    if lead < (OFFERED if near else _needed(ASKED, heard)):
        return Weighed(talk, Confidence.IGNORE)
    plays = (c for c in calls if c.effect in (Effect.PLAY, Effect.REFUSAL))
    rival = next((c for c in plays if c.upshot != best.upshot), None)
    margin = min(rank(rival) - rank(best), UNRIVALLED) if rival else UNRIVALLED
    bends = first.effect is Effect.REFUSAL and cost > CLOSE
    partial = _unheard(best.text, heard) > MOST_UNHEARD
    odds = _odds(best, candidates) + RIVALRY * margin - _doubt(best, cost, heard)
    sure = near and lead >= HEEDED and margin >= _needed(LEAD, heard) and odds >= SURE
    if best.play and (bends or partial or not sure):
        return Weighed(best, Confidence.ASK)
    return Weighed(best, Confidence.APPLY, lead >= OBVIOUS)


def _score(call: Candidate, heard: Utterance) -> float:
    credit = min(CREDIT * (call.meaning.letters - FREE), _needed(MOST_CREDIT, heard))
    credit += EXPECTED * call.is_due
    stray = call.meaning.stray + _unheard(call.text, heard) + call.unplayable
    score = call.cost - credit + STRAY * stray + _needed(ODD, heard) * call.hypothesis.odd
    return score + UNFILLED * call.hypothesis.unfilled * faintness(heard.snr)


def _odds(call: Candidate, candidates: list[Candidate]) -> float:
    """How far all its wordings together outweigh all else that may have been said."""
    same, other = 0.0, math.exp(-UNSEEN / SOFTENING)
    for candidate in candidates:
        weight = math.exp(-candidate.cost / SOFTENING)
        is_same = candidate.upshot == call.upshot
        same, other = same + weight * is_same, other + weight * (not is_same)
    return SOFTENING * math.log(same / other) - UNFILLED * call.hypothesis.unfilled


def _doubt(call: Candidate, behind: float, heard: Utterance) -> float:
    ends_turn = call.play is not None and call.play.action is Action.END_TURN
    flaws = (
        BEHIND_DOUBT * behind + ODD_DOUBT * call.hypothesis.odd + STRAY_DOUBT * call.meaning.stray
    )
    flaws += SKIPPED_DOUBT * call.hypothesis.skipped + CUT_OFF_DOUBT * bool(call.meaning.lead_in)
    flaws += TRAILING_DOUBT * call.hypothesis.trailing * _takes_a_tail(call.intents[-1])
    return faintness(heard.snr) * (DOUBT + ENDS_TURN * ends_turn + flaws)


def _takes_a_tail(intent: Intent) -> bool:
    """Whether "with the lamp" or "and follow" could come next, and make it another play."""
    call = intent.call if isinstance(intent, Amendment) else intent
    if not isinstance(call, Call) or call.verb not in ATTACK_VERBS:
        return False
    # A Stun that was acted out goes on "until the end of my turn", which changes nothing.
    acted_stun = call.verb is Verb.STUN and call.acted
    return not (call.object or call.combination or acted_stun)


def _needed(pair: tuple[float, float], heard: Utterance) -> float:
    return pair[0] + faintness(heard.snr) * (pair[1] - pair[0])


def _silence(candidates: list[Candidate], call: Candidate) -> float:
    """The score of the best hypothesis that is talk. The call with a noise after it is not that."""
    talk = (c for c in candidates if c.effect is Effect.NOTHING)
    rivals = (
        c
        for c in talk
        if c.cost < call.cost or c.meaning.denies or not c.text.startswith(f"{call.text} ")
    )
    return min((c.cost for c in rivals), default=UNLISTED)


def _unheard(text: str, heard: Utterance) -> float:
    """How many more letters there was sound for. Around a faint voice, that sound is noise."""
    letters = heard.voiced / PACE - len(text.replace(" ", ""))
    return max(0.0, letters) * (1 - faintness(heard.snr))
