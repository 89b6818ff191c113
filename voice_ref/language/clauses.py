"""Cutting parts into clauses of one verb each, and leaving out the talk."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from voice_ref.language import english
from voice_ref.language.meaning import Link, Retraction
from voice_ref.language.phrases import Words, expand, load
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


def without_talk(parts: list[Part]) -> list[list[Part]]:
    """The stretches between pauses that could hold a play."""
    kept: list[list[Part]] = []
    for stretches, asked in _sentences(parts):
        # "I stun you, how about that?" asks only with its last stretch.
        if asked and not _holds(stretches[-1][:1], Kind.TALK, Kind.CRY):
            continue
        if any(_holds(stretch, Kind.HEDGE) for stretch in stretches):
            continue
        for stretch, following in pairwise([*map(_without_rejected_name, stretches), []]):
            goes_on = following and following[0].words == (load("words")["holding"]["then"],)
            if _holds(stretch, Kind.RETRACT):
                kept.clear()
            elif goes_on and stretch[-1].kind is Kind.TITLE and _is_held(stretch):
                kept.append(stretch[-1:])
            elif _denies_a_name(stretch):
                kept.append([Part(Kind.MEND, words=stretch[0].words)])
            elif not (_holds(stretch, Kind.TALK) or _negates(stretch)):
                kept.append(stretch)
            elif kept and kept[-1][-1].kind in NAMES:
                # Talk still stands between a name and what follows it.
                kept.append([Part(Kind.UNKNOWN, words=stretch[0].words)])
    return kept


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
    return part.words[:2] == english.END_OF or _holds(clause.parts, Kind.UNFINISHED)


def _starts_anew(clause: Clause, part: Part) -> bool:
    if not (verb := clause.verb) or part.kind not in VERBS | SUBJECTS:
        return False
    # In "I play Power Stun", "I use my Block" and "block the stun", the card is no second verb.
    after_article = clause.parts[-1].words[-1] in load("words")["parts"]["article"]
    takes = verb.value == "take" and not _holds(clause.parts, Kind.OBJECT, Kind.CARD)
    names_card = takes or after_article or clause.parts[-1].kind is Kind.WITH
    whole_phrase = part.kind in (Kind.SET_PHRASE, Kind.TENTATIVE) and not takes
    return part.kind in SUBJECTS or whole_phrase or not names_card


def _sentences(parts: list[Part]) -> Iterator[tuple[list[list[Part]], bool]]:
    """Each sentence as its stretches between commas, and whether it is a question."""
    stretches: list[list[Part]] = [[]]
    for part in [*parts, Part(Kind.BREAK, "")]:
        if part.kind is not Kind.BREAK:
            stretches[-1].append(part)
        elif part.value == ",":
            stretches.append([])
        elif any(stretches):
            yield [stretch for stretch in stretches if stretch], part.value == "?"
            stretches = [[]]


def _negates(stretch: list[Part]) -> bool:
    """ "I can't" alone gives up a Block, but in "I can't stun you" it denies what follows."""
    return any(
        part.kind is Kind.TENTATIVE
        and part.words[-1] == english.NOT
        and _holds(stretch[at:], *VERBS)
        for at, part in enumerate(stretch, 1)
    )


def _denies_a_name(stretch: list[Part]) -> bool:
    """ "Not the kitchen", which makes way for the right name."""
    rest = [part.kind for part in stretch[1:] if part.kind not in (Kind.ARTICLE, Kind.TO)]
    return stretch[0].words == (english.NOT,) and len(rest) == 1 and rest[0] in NAMES


def _without_rejected_name(stretch: list[Part]) -> list[Part]:
    """ "Into the hall not the kitchen" is into the hall."""
    for index in range(2, len(stretch)):
        if stretch[index - 1].kind in NAMES and _denies_a_name(stretch[index:]):
            return stretch[:index]
    return stretch


def _is_held(stretch: list[Part]) -> bool:
    """Whether all before the card's name says that the speaker holds it."""
    words = " ".join(word for part in stretch[:-1] for word in part.words)
    return words in expand(load("words")["holding"]["phrases"])


def _holds(parts: list[Part], *kinds: Kind) -> bool:
    return any(part.kind in kinds for part in parts)
