"""The scorer's inputs: for each thing that an utterance may do, the evidence for it, as numbers."""

import math
from dataclasses import dataclass, replace

from rapidfuzz import fuzz

from voice_ref.dialogue.candidates import Candidate, Effect, Hearing
from voice_ref.dialogue.prompts import Amendment, Intent
from voice_ref.language.meaning import ATTACK_VERBS, NO, YES, Call, Request, Verb
from voice_ref.language.phrases import spoken
from voice_ref.utterance import UNKNOWN, Hypothesis, faintness

# In the first listener's log units.
UNLISTED = 8.0  # the cost of words that its list lacks
SOFTENING = 1.5  # it is surer of itself than it should be
PACE = 0.11  # seconds that a letter can fill

Evidence = dict[str, float]


@dataclass(frozen=True)
class Option:
    """All the candidates that would do the same, by the one whose words say so most clearly."""

    candidate: Candidate
    evidence: Evidence


def options_in(hearing: Hearing) -> list[Option]:
    """The first is that it was talk."""
    top, transcribed = hearing.listed[0], hearing.transcribed
    talk = top if top.upshot is None else top.as_talk()
    talk = replace(talk, hypothesis=(transcribed or top).hypothesis, intents=())

    def clarity(one: Candidate) -> tuple[bool, float, bool]:
        """Only the second listener can spell a name that is in no list."""
        is_worded = any(isinstance(intent, Request) and intent.word for intent in one.intents)
        return (
            not one.meaning.is_plain,
            -one.meaning.probability,
            is_worded and one is not transcribed,
        )

    found: dict[object, Candidate] = {None: talk}
    every = (*hearing.listed, *hearing.answers, *filter(None, [transcribed]))
    for candidate in sorted(every, key=clarity):
        found.setdefault(candidate.upshot, candidate)
    sound = _of_the_sound(hearing)
    parts = (_of_the_list, _of_the_answers, _of_the_transcript)
    return [
        Option(
            c, sound | _of_the_match(c) | {k: v for of in parts for k, v in of(c, hearing).items()}
        )
        for c in found.values()
    ]


def _of_the_sound(hearing: Hearing) -> Evidence:
    heard, top = hearing.heard, hearing.listed[0]
    return {
        "faintness": faintness(heard.snr),
        "snr": min(heard.snr, 40),
        "length": math.log(0.1 + heard.voiced),
        "pauses": min(heard.text.count(","), 3),
        "unknown words": min(heard.text.count(UNKNOWN), 3),
        "best is plain": bool(top.intents) and top.meaning.is_plain,
        "best is refused": top.effect is Effect.REFUSAL,
        "best denies": top.meaning.denies,
        "best is odd": min(top.hypothesis.odd, 5),
        "best is past": top.meaning.retells,
        "a prompt is open": hearing.is_asking,
        "in set-up": hearing.in_set_up,
        "is above talk": heard.is_above_talk,
    }


def _of_the_match(candidate: Candidate) -> Evidence:
    first = _call_in(candidate.intents[0]) if candidate.intents else None
    verb = first.verb if isinstance(first, Call) else None
    return {
        "is talk": candidate.effect is Effect.NOTHING,
        "is a legal play": candidate.effect is Effect.PLAY,
        "is a request": candidate.effect is Effect.REQUEST,
        "is due": candidate.is_due,
        "parts": min(len(candidate.intents), 3),
        "unplayable parts": min(candidate.unplayable, 2),
        "ends the turn": verb is Verb.END_TURN,
        "defends": verb in (Verb.BLOCK, Verb.NO_BLOCK),
        "is yes or no": first in (YES, NO),
        "takes a tail": bool(candidate.intents) and _takes_a_tail(candidate.intents[-1]),
        "letters": math.log1p(candidate.meaning.letters),
    }


def _of_the_list(candidate: Candidate, hearing: Hearing) -> Evidence:
    same = [c for c in hearing.listed if c.upshot == candidate.upshot]
    others = [c for c in hearing.listed if c.upshot != candidate.upshot]
    own = candidate if candidate in same else same[0] if same else None
    words, meaning = own.hypothesis if own else Hypothesis(""), (own or candidate).meaning
    letters, is_call = len(words.text.replace(" ", "")), bool(own and own.upshot is not None)
    unheard = hearing.heard.voiced / PACE - letters
    return {
        "is listed": bool(same),
        "is best": hearing.listed[0] in same,
        "cost": _least_cost(same),
        "cost as plain": _least_cost([c for c in same if c.meaning.is_plain and c.intents]),
        "odds": math.log(_weight(same) / _weight(others)),
        "cost of talk": _least_cost([c for c in others if c.upshot is None]),
        "cost of another play": _least_cost([c for c in others if c.play]),
        "cost of a refusal": _least_cost([c for c in others if c.effect is Effect.REFUSAL]),
        "cost of another that is due": _least_cost([c for c in others if c.is_due]),
        "is plain": is_call and meaning.is_plain,
        "wording": meaning.probability * is_call,
        "share of its words": min(1, meaning.letters / max(letters, 1)) * is_call,
        "breaks off": bool(own and meaning.lead_in),
        "odd pairs": min(words.odd, 4),
        "unheard letters": max(-15, min(unheard, 20)) * bool(own),
    }


def _of_the_answers(candidate: Candidate, hearing: Hearing) -> Evidence:
    same = [c for c in hearing.answers if c.upshot == candidate.upshot]
    others = [c for c in hearing.answers if c.upshot != candidate.upshot]
    evidence = {
        "is heard as an answer": 1.0,
        "is the best answer": bool(same) and same[0] is hearing.answers[0],
        "cost as an answer": _least_cost(same) - UNLISTED,
        "cost of another answer": _least_cost(others) - UNLISTED,
    }
    return evidence if hearing.answers else dict.fromkeys(evidence, 0.0)


def _of_the_transcript(candidate: Candidate, hearing: Hearing) -> Evidence:
    transcribed, transcript = hearing.transcribed, hearing.heard.transcript
    other = transcribed or Candidate(Hypothesis(""))
    own = next((c for c in hearing.listed if c.upshot == candidate.upshot), hearing.listed[0])
    text, listed = spoken(other.text), spoken(own.text)
    agrees, is_call = other.upshot == candidate.upshot, other.upshot is not None
    evidence = {
        "is transcribed": 1.0,
        "transcript agrees": agrees,
        "transcript is talk": not is_call,
        "transcript is refused": other.effect is Effect.REFUSAL,
        "transcript is of its kind": is_call and _kind(other) == _kind(candidate),
        "transcript is plain": is_call and other.meaning.is_plain,
        "transcript's wording": other.meaning.probability if other.intents else 0.0,
        "transcript's doubt": -math.log(1.01 - other.meaning.probability) * (agrees and is_call),
        "transcript denies": other.meaning.denies,
        "transcript is past": other.meaning.retells,
        "transcript's fit": max(transcript.fit, -2.0) if transcript else 0.0,
        "likeness": fuzz.ratio(text, listed) / 100,
        "listeners agree on other words": text == spoken(hearing.listed[0].text) != listed,
        "likeness of the best": fuzz.ratio(text, spoken(hearing.listed[0].text)) / 100,
        "likeness in part": fuzz.partial_ratio(text, listed) / 100,
        "longer": math.log((len(text) + 5) / (len(listed) + 5)),
    }
    return evidence if transcribed else dict.fromkeys(evidence, 0.0)


def _least_cost(candidates: list[Candidate]) -> float:
    return min([UNLISTED, *(candidate.cost for candidate in candidates)])


def _weight(candidates: list[Candidate]) -> float:
    return sum(math.exp(-cost / SOFTENING) for cost in (UNLISTED, *(c.cost for c in candidates)))


def _call_in(intent: Intent) -> Intent:
    return intent.call if isinstance(intent, Amendment) else intent


def _kind(candidate: Candidate) -> object:
    first = _call_in(candidate.intents[0]) if candidate.intents else None
    if isinstance(first, Call):
        return Verb.SEND if first.verb is Verb.PUSH else first.verb
    return first.command if isinstance(first, Request) else None


def _takes_a_tail(intent: Intent) -> bool:
    """Whether "with the lamp" or "and follow" could come next, and make it another play."""
    call = _call_in(intent)
    if not isinstance(call, Call) or call.verb not in ATTACK_VERBS:
        return False
    # A Stun that was acted out goes on "until the end of my turn", which changes nothing.
    acted_stun = call.verb is Verb.STUN and call.acted
    return not (call.object or call.combination or acted_stun)
