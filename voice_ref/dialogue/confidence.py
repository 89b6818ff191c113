"""The scorer: whether to apply what was heard, ask about it, or ignore it.

A small network, fitted by training/scorer.py, turns each option's evidence into a probability.
What is left over is the chance of a call that neither listener made out.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache

import numpy as np

from voice_ref.data import data_folder
from voice_ref.dialogue.candidates import Candidate, Effect, Hearing
from voice_ref.dialogue.evidence import UNLISTED, Option, options_in
from voice_ref.dialogue.messages import Explanation
from voice_ref.dialogue.prompts import Intent
from voice_ref.language.facts import About
from voice_ref.language.meaning import NO, YES, Call, Request, Verb
from voice_ref.language.phrases import load, split, spoken
from voice_ref.utterance import faintness

# Probabilities.
OBVIOUS = 0.95  # for a plain play to be ruled at once, with no second listener
SURE = 0.9  # the same for a command, an answer or a Block; a play then needs only a short wait
COSTLY = 0.85  # to do what is hard to take back, or make a play that only one listener found
APPLY = 0.7  # to change the match
ANSWER = 0.45  # to say something that changes nothing
READ_BACK = 0.4  # to take an answer in set-up, where it is read back and can be undone
ASK = 0.25  # for "Did you say ...?"
TALK = 0.9  # that it was talk, to do without the second listener
UNCLEAR = 0.8  # that it was some call, to ask for it again

CHAT_ODDS = 10  # the scorer is fitted on single utterances, and talk is likelier after talk

WELL_HEARD, SURELY_HEARD = -0.5, -0.12  # the least fit of a transcript
CLOSE = 0.4  # the most by which a clear voice may fit a legal play worse than an illegal one
COSTLY_COMMANDS = {"concede"}
CHANGING_COMMANDS = {"undo", "redo", "yes", "pick", "discard", "redraw", "that_was", "time_out"}


class Confidence(StrEnum):
    APPLY = auto()
    ASK = auto()
    UNCLEAR = auto()
    IGNORE = auto()


@dataclass(frozen=True)
class Weighed:
    candidate: Candidate
    confidence: Confidence
    why: Explanation
    is_sure: bool = False
    is_obvious: bool = False
    is_talk: bool = False  # so clearly that a transcript is not worth its time


def weigh_typed(typed: Candidate, *, in_set_up: bool = False) -> Weighed:
    """Its words are certain, so the tagger's probability is all there is to weigh."""
    chance = typed.meaning.probability if typed.intents else 0.0
    if typed.meaning.is_plain or not typed.intents:
        why = Explanation(((typed.text, typed.effect, 1.0),), "plain words" if chance else "talk")
        return Weighed(typed, Confidence.APPLY, why)
    return _decide([(typed.as_talk(), 1 - chance), (typed, chance)], None, in_set_up=in_set_up)


def weigh(hearing: Hearing) -> Weighed:
    options = options_in(hearing)
    chances = _in_context(probabilities(options, scorer_weights()), hearing)
    # However well words were heard, they are no surer to be a call than if they had been typed.
    calls = [
        (option.candidate, min(chance, option.candidate.meaning.probability))
        for option, chance in zip(options[1:], chances[1:], strict=True)
    ]
    is_talk = sum(chances) - sum(chance for _, chance in calls)
    if named := _by_its_transcript(hearing):
        calls = [(named, min(1 - chances[0], named.meaning.probability))]
    return _decide([(options[0].candidate, is_talk), *calls], hearing, in_set_up=hearing.in_set_up)


def _by_its_transcript(hearing: Hearing) -> Candidate | None:
    """A free statement in set-up is mostly names, which the first listener can only guess at."""
    second, transcript = hearing.transcribed, hearing.heard.transcript
    is_clear = hearing.in_set_up and transcript and transcript.fit >= WELL_HEARD
    is_free = second and not second.meaning.is_plain and any(map(_states, second.intents))
    return second if is_clear and is_free else None


def probabilities(options: Sequence[Option], weights: Mapping[str, np.ndarray]) -> list[float]:
    """The mean over several networks, each of one hidden layer."""
    rows = np.array([[option.evidence[name] for name in weights["names"]] for option in options])
    rows = (rows - weights["mean"]) / weights["spread"]
    hidden = np.maximum(rows @ weights["hidden"] + weights["hidden_bias"], 0)
    powers = np.exp(np.minimum(hidden @ weights["out"] + weights["out_bias"], 30))[..., 0]
    return list((powers / (1 + powers.sum(axis=1, keepdims=True))).mean(axis=0).tolist())


@cache
def scorer_weights() -> dict[str, np.ndarray]:
    with np.load(data_folder("models") / "scorer.npz") as arrays:
        return dict(arrays)


def _in_context(chances: list[float], hearing: Hearing) -> list[float]:
    """The first is that of talk."""
    talk = chances[0] * (CHAT_ODDS if hearing.in_chat else 1)
    return [chance / (1 - chances[0] + talk) for chance in (talk, *chances[1:])]


def _decide(
    scored: list[tuple[Candidate, float]], hearing: Hearing | None, *, in_set_up: bool
) -> Weighed:
    """The first of those scored is talk."""
    talk, is_talk = scored[0]
    best, chance = max(scored[1:], key=lambda pair: pair[1], default=(talk, 0.0))
    needed = READ_BACK if hearing and in_set_up and best.is_due else _needed(best)
    if in_set_up and best.meaning.probability < APPLY and any(map(_states, best.intents)):
        needed = APPLY  # a match asks about every statement, but set-up only about such a one
    if hearing and best.play and not _both_found(best, hearing):
        needed = needed if best.meaning.is_plain else COSTLY
    ranked = sorted(scored, key=lambda pair: -pair[1])

    def as_(confidence: Confidence, rule: str, threshold: float | None = None) -> Weighed:
        why = Explanation(tuple((c.text, c.effect, p) for c, p in ranked), rule, threshold)
        applies = confidence is Confidence.APPLY
        is_sure = applies and chance >= SURE and best.meaning.is_plain
        is_obvious = is_sure and (chance >= OBVIOUS or best.is_due or best.effect is Effect.REQUEST)
        is_obvious = is_obvious and not (hearing and _concedes(best, hearing))
        chosen = best if applies or confidence is Confidence.ASK else talk
        return Weighed(chosen, confidence, why, is_sure, is_obvious, is_talk >= TALK)

    if hearing and best.play and (hearing.transcribed or hearing.listed[0]).meaning.negates:
        return as_(Confidence.IGNORE, "a negation is respected")
    if chance >= needed:
        if hearing and _bends(best, hearing):
            return as_(Confidence.ASK, "an illegal play is not bent into a legal one")
        if hearing and _may_be_no(best, chance, hearing):
            return as_(Confidence.UNCLEAR, "a no is never taken for yes")
        if hearing and _may_be_half(best, hearing):
            return as_(Confidence.ASK, "half of a talked-over play is not applied")
        if hearing and _may_be_misheard(best, hearing):
            return as_(Confidence.ASK, "one listener's unsure words do not change the house")
        return as_(Confidence.APPLY, "apply", needed)
    if hearing and _both_heard_otherwise(best, hearing):
        return as_(Confidence.IGNORE, "both listeners heard the same other words")
    if hearing and _may_be_echo(best, hearing):
        return as_(Confidence.IGNORE, "it may be the referee's own echo")
    if chance >= ASK and (best.play or in_set_up):
        return as_(Confidence.ASK, "ask", ASK)
    if 1 - is_talk >= UNCLEAR:
        return as_(Confidence.UNCLEAR, "some call", UNCLEAR)
    return as_(Confidence.IGNORE, "ignore", ASK if best.play else needed)


def _states(intent: Intent) -> bool:
    return isinstance(intent, Request) and bool(intent.facts)


def _needed(candidate: Candidate) -> float:
    commands = {i.command for i in candidate.intents if isinstance(i, Request)}
    verbs = [i.verb for i in candidate.intents if isinstance(i, Call)]
    gives_up = candidate.play and (Verb.NO_BLOCK in verbs or Verb.END_TURN in verbs[:-1])
    if gives_up or commands & COSTLY_COMMANDS:
        return COSTLY
    changes = candidate.effect is Effect.REQUEST and (verbs or commands & CHANGING_COMMANDS)
    return APPLY if candidate.play or changes else ANSWER


def _both_found(best: Candidate, hearing: Hearing) -> bool:
    is_listed = any(candidate.upshot == best.upshot for candidate in hearing.listed)
    transcribed = hearing.transcribed
    return is_listed and transcribed is not None and transcribed.upshot == best.upshot


def _both_heard_otherwise(best: Candidate, hearing: Hearing) -> bool:
    first, second = hearing.listed[0], hearing.transcribed
    is_same = second is not None and spoken(second.text) == spoken(first.text)
    return is_same and first.upshot != best.upshot


def _concedes(best: Candidate, hearing: Hearing) -> bool:
    return hearing.yes_concedes and best.intents[:1] == (YES,)


def _may_be_no(best: Candidate, chance: float, hearing: Hearing) -> bool:
    is_agreed = _both_found(best, hearing) if hearing.transcribed else chance >= OBVIOUS
    if _concedes(best, hearing) and not is_agreed:
        return True
    firsts = (hearing.listed[0], *hearing.answers[:1], hearing.transcribed)
    return best.intents[:1] == (YES,) and any(first and first.intents == (NO,) for first in firsts)


def _may_be_misheard(best: Candidate, hearing: Hearing) -> bool:
    """One small word turns a statement about a door or an object into its opposite."""
    transcript = hearing.heard.transcript
    facts = (fact for one in best.intents if isinstance(one, Request) for fact in one.facts)
    is_detail = hearing.in_set_up and any(f.about in (About.DOOR, About.OBJECT) for f in facts)
    is_unsure = transcript is not None and transcript.fit < SURELY_HEARD
    return is_detail and is_unsure and not _both_found(best, hearing)


def _may_be_echo(best: Candidate, hearing: Hearing) -> bool:
    """What is left of "Bob's turn" can pass for "end my turn" with one listener."""
    is_disputed = hearing.transcribed is not None and not _both_found(best, hearing)
    return hearing.heard.is_talked_over and is_disputed


def _may_be_half(best: Candidate, hearing: Hearing) -> bool:
    """ "Power Stun" less its start is a Stun, and a Push less its start is a Move."""
    call, words = best.intents[0], split(best.text)
    if not (hearing.heard.is_talked_over and best.play and isinstance(call, Call)):
        return False
    is_begun = words[0] in load("words")["openings"]["words"] or call.combination is not None
    return not (is_begun or best.is_due or call.verb is Verb.END_TURN)


def _bends(best: Candidate, hearing: Hearing) -> bool:
    """Whether the likeliest words were an illegal play, and these are only a near miss of them."""
    if not best.play or (hearing.transcribed and hearing.transcribed.upshot == best.upshot):
        return False
    cost = min((c.cost for c in hearing.listed if c.upshot == best.upshot), default=UNLISTED)
    is_close = cost <= CLOSE and not faintness(hearing.heard.snr)
    return hearing.listed[0].effect is Effect.REFUSAL and not is_close
