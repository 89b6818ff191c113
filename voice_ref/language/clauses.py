"""Cutting the parts of a plain call into clauses of one verb each."""

from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from voice_ref.language.meaning import Link, Retraction
from voice_ref.language.phrases import Words, load
from voice_ref.language.vocabulary import Kind, Part

VERBS = {Kind.TITLE, Kind.CARD_VERB, Kind.EVERYDAY_VERB, Kind.SET_PHRASE, Kind.CRY_OF_PLAY}
VERBS |= {Kind.TURN_OF, Kind.TENTATIVE}
SUBJECTS = {Kind.SUBJECT, Kind.INTENT, Kind.ANNOUNCE}
NAMES = {Kind.PLAYER, Kind.PLACE, Kind.OBJECT}
RETRACTIONS = {
    Kind.SORRY: Retraction.SORRY,
    Kind.ACTUALLY: Retraction.ACTUALLY,
    Kind.MEND: Retraction.NO,
}


@dataclass
class Clause:
    parts: list[Part] = field(default_factory=list)
    link: Link = Link.NONE
    mend: Retraction = Retraction.NONE
    alone: bool = True  # a pause or a linking word sets it off from the clause before

    @property
    def verb(self) -> Part | None:
        return next((part for part in reversed(self.parts) if part.kind in VERBS), None)


def bridged(parts: list[Part]) -> Words:
    """The words without the pauses that fall inside a phrase: "into the, hallway"."""
    words: list[str] = []
    for before, part in pairwise([Part(Kind.BREAK, words=(".",)), *parts]):
        if not (part.value == "," and is_unfinished(before) and before.kind not in VERBS):
            words += part.words
    return tuple(words)


def is_unfinished(part: Part) -> bool:
    ends_open = part.words[-1] in load("words")["unfinished"]["words"] and part.kind not in NAMES
    return ends_open or part.kind is Kind.UNFINISHED


def stretches_of(parts: list[Part]) -> list[list[Part]]:
    """The parts between pauses."""
    runs = groupby(parts, lambda part: part.kind is Kind.BREAK)
    stretches = (_without_rejected_name(list(run)) for is_break, run in runs if not is_break)
    return [[Part(Kind.MEND, words=s[0].words)] if _denies_a_name(s) else s for s in stretches]


def clauses_of(stretches: list[list[Part]]) -> list[Clause]:
    clauses = [Clause()]

    def fresh(*, alone: bool = True) -> Clause:
        if clauses[-1].parts:
            clauses.append(Clause(alone=alone))
        return clauses[-1]

    for stretch in stretches:
        fresh()
        for part in stretch:
            clause = clauses[-1]
            if part.kind in (Kind.AND, Kind.THEN):
                fresh().link = Link.AND if part.kind is Kind.AND else Link.THEN
            elif part.kind in RETRACTIONS:
                clause = fresh()
                clause.mend = max(clause.mend, RETRACTIONS[part.kind])
            elif _is_a_stuns_length(clause, part):
                clause.parts.append(replace(part, kind=Kind.THIS_TURN))
            elif _starts_anew(clause, part):
                fresh(alone=False).parts.append(part)
            else:
                clause.parts.append(part)
    return [clause for clause in clauses if clause.parts]


def _is_a_stuns_length(clause: Clause, part: Part) -> bool:
    """Whether what sounds like an end of turn is "until the end of my turn", half heard."""
    if part.value != "end_turn" or not clause.verb or "stun" not in clause.verb.value:
        return False
    return part.words[:2] == ("end", "of") or _holds(clause.parts, Kind.UNFINISHED)


def _starts_anew(clause: Clause, part: Part) -> bool:
    if not (verb := clause.verb) or part.kind not in VERBS | SUBJECTS:
        return False
    # In "I play Power Stun", "I use my Block" and "block the stun", the card is no second verb.
    after_article = clause.parts[-1].words[-1] in load("words")["parts"]["article"]
    takes = verb.value == "take" and not _holds(clause.parts, Kind.OBJECT, Kind.CARD)
    names_card = takes or after_article or clause.parts[-1].kind is Kind.WITH
    whole_phrase = part.kind in (Kind.SET_PHRASE, Kind.TENTATIVE) and not takes
    return part.kind in SUBJECTS or whole_phrase or not names_card


def _denies_a_name(stretch: list[Part]) -> bool:
    """ "Not the kitchen", which makes way for the right name."""
    rest = [part.kind for part in stretch[1:] if part.kind not in (Kind.ARTICLE, Kind.TO)]
    return stretch[0].words == ("not",) and len(rest) == 1 and rest[0] in NAMES


def _without_rejected_name(stretch: list[Part]) -> list[Part]:
    """ "Into the hall not the kitchen" is into the hall."""
    for index in range(2, len(stretch)):
        if stretch[index - 1].kind in NAMES and _denies_a_name(stretch[index:]):
            return stretch[:index]
    return stretch


def _holds(parts: list[Part], *kinds: Kind) -> bool:
    return any(part.kind in kinds for part in parts)
