"""From words to meaning. Nothing here knows the state of the match.

A plain call is one whose every word the grammar explains: `requests` tries it as a command,
`vocabulary` finds the parts of a play, `clauses` and `clause_parser` read them, and `joining` makes
calls. All else is free speech, in which the wording model finds what there is (`free_speech`).
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache

from voice_ref.language import english
from voice_ref.language.card_names import card_names
from voice_ref.language.clause_parser import IDLE, read
from voice_ref.language.clauses import (
    RETRACTIONS,
    SUBJECTS,
    VERBS,
    bridged,
    clauses_of,
    is_unfinished,
    stretches_of,
)
from voice_ref.language.discards import find_discard
from voice_ref.language.english import Form
from voice_ref.language.expected import own_phrases
from voice_ref.language.free_speech import read_freely
from voice_ref.language.joining import join
from voice_ref.language.meaning import ATTACK_VERBS, Call, Meaning, Request, Verb
from voice_ref.language.own_words import find_own_word
from voice_ref.language.phrases import BREAKS, Words, expand, load, split, without_breaks
from voice_ref.language.requests import commands_with, find_request, phrases_of
from voice_ref.language.vocabulary import NAMED, Kind, Part, Vocabulary
from voice_ref.language.worded import find_worded

NEGATED = 3  # parts after a negation that it governs
OWN_PHRASE = 6  # words, with which a phrase of the referee's is nobody else's
SHORT_ANSWER = 6  # words
CARD_NAMES = {Kind.TITLE, Kind.CARD_VERB}
FILLER = (IDLE | {Kind.AND, Kind.THEN, Kind.AGAIN}) - {Kind.UNKNOWN}


def understand(
    text: str, vocabulary: Vocabulary, earlier: Call | None = None, *, freely: bool = True
) -> Meaning:
    """What the text means. Given an `earlier` call, a plain text may complete or mend it."""
    if plain := _plain_meaning(text, vocabulary, earlier):
        return plain
    words = split(text)
    parts = vocabulary.find(words)
    free = _free_meaning(words, vocabulary) if freely and not _is_idiom(parts) else None
    meaning = free or Meaning(is_plain=False, probability=0.0)
    is_sure = meaning.probability > 0.5
    return replace(
        meaning,
        lead_in=_lead_in(parts, whole=not is_sure),
        denies=not is_sure and _denies(parts),
        negates=not is_sure and _negates(parts),
        retells=any(part.form is Form.PAST for part in parts),
        addressee=_addressee(parts),
    )


def names_in(text: str, vocabulary: Vocabulary) -> str:
    """Of a short answer such as "oh, the hallway, I suppose", just what it names."""
    parts = vocabulary.find(split(text))
    denials = load("words")["denials"]["words"]
    if len(without_breaks(split(text))) > SHORT_ANSWER or any(
        p.words[-1] in denials for p in parts
    ):
        return ""
    return " ".join(word for part in parts if part.kind in NAMED for word in part.words)


@lru_cache(64)
def _free_meaning(words: Words, vocabulary: Vocabulary) -> Meaning | None:
    text = f" {' '.join(without_breaks(words))} "
    return (
        None if any(f" {mark} " in text for mark in _quoting()) else read_freely(words, vocabulary)
    )


@lru_cache(128)
def _plain_meaning(text: str, vocabulary: Vocabulary, earlier: Call | None) -> Meaning | None:
    words = split(text)
    if (
        vocabulary.dealt
        and "?" not in words
        and (found := find_discard(words, card_names(vocabulary.house.cards)))
    ):
        around = [
            Meaning()
            if _is_filler(vocabulary.find(rest))
            else _plain_meaning(" ".join(rest), vocabulary, None)
            for rest in found[::2]
        ]
        if not (around[0] and around[1]):
            return None
        items = (*around[0].items, found[1], *around[1].items)
        return Meaning(items, letters=sum(item.letters for item in items))
    if (
        request := find_own_word(words)
        or find_request(words, vocabulary)
        or find_worded(text, vocabulary)
    ):
        lead_in = text if request.command == "no" else ""
        return Meaning((request,), lead_in=lead_in, letters=request.letters)
    if _is_addition(words, vocabulary):
        letters = len("".join(words))
        return Meaning(
            (Request("addition", word=" ".join(words), letters=letters),), letters=letters
        )
    for at in [index for index, word in enumerate(words) if word in BREAKS][:2]:
        opener = find_request(words[:at], vocabulary)
        if opener and opener.command in commands_with("before_a_play"):
            rest = understand(" ".join(words[at + 1 :]), vocabulary)
            return replace(rest, items=(opener, *rest.items), letters=rest.letters + opener.letters)
    parts = vocabulary.find(words)
    if parts[1:] and parts[0].kind is Kind.PLAYER and parts[1].words == (english.HERE,):
        return None  # "Bob here" says who speaks
    if len(whole := bridged(parts)) < len(words):
        parts = vocabulary.find(whole)
    if parts[1:] and parts[0].kind is Kind.PLAYER and parts[1].kind is Kind.BREAK:
        unbroken = vocabulary.find(without_breaks(words))  # "Bob, it's you"
        parts = unbroken if [part.kind for part in unbroken] == [Kind.TURN_OF] else parts
    clauses = [c for c in clauses_of(stretches_of(parts)) if not _is_filler(c.parts)]
    readings = [reading for clause in clauses if (reading := read(clause, vocabulary.house))]
    if len(readings) < len(clauses) or "?" in words:
        return None
    calls, addition = join(readings, earlier)
    if any(call.verb is Verb.NO_BLOCK for call in calls[:-1]):  # "I can't stun you"
        return None
    if not calls and readings and readings[-1].takes:
        return Meaning(lead_in=text, takes=True)
    used = sum(call.letters for call in calls) - (earlier.letters if earlier and addition else 0)
    used = max(used, 0)  # a mended call may have fewer letters than it had
    lead_in = _lead_in(parts, whole=not calls)
    meaning = Meaning(tuple(calls), addition, lead_in, letters=used, addressee=_addressee(parts))
    return meaning if calls else None


def _is_addition(words: Words, vocabulary: Vocabulary) -> bool:
    said = without_breaks(words)
    if "?" in words or not any(said[: len(start)] == start for start in phrases_of("adding")):
        return False
    kinds = {part.kind for part in vocabulary.find(words)}
    is_play = kinds & {*CARD_NAMES, Kind.EVERYDAY_VERB, Kind.YOU, Kind.PLAYER, Kind.SET_PHRASE}
    return bool(kinds & {Kind.OBJECT, Kind.PLACE, Kind.ELSEWHERE} and not is_play)


def _is_filler(parts: Sequence[Part]) -> bool:
    """Cries and small words, or the start of a call that broke off: "I, I stun you"."""
    return all(part.kind in FILLER | {Kind.SUBJECT, Kind.WITH, Kind.UNFINISHED} for part in parts)


@cache
def _quoting() -> Sequence[str]:
    """Words that mark a line as the referee's own."""
    long = (" ".join(words) for words in map(split, own_phrases()) if len(words) >= OWN_PHRASE)
    return [*expand(load("words")["quoting"]["phrases"]), *long]


def _is_idiom(parts: list[Part]) -> bool:
    """Such as "good block", with no more to it."""
    said = [part for part in parts if part.kind is not Kind.BREAK]
    rest = [part for part in said if part.kind not in (Kind.TALK, *CARD_NAMES)]
    is_one_clause = parts[: len(said)] == said
    return is_one_clause and any(part.kind is Kind.TALK for part in said) and _is_filler(rest)


def _denies(parts: list[Part]) -> bool:
    """Whether a play is there in so many words, but negated or wished for."""
    denials = load("words")["denials"]["words"]
    marks = [at for at, part in enumerate(parts) if part.words[-1] in denials]
    return bool(marks) and any(part.kind in CARD_NAMES for part in parts[marks[0] :])


def _negates(parts: list[Part]) -> bool:
    negations = load("words")["denials"]["negations"]
    return any(
        part.kind in CARD_NAMES and any(p.words[-1] in negations for p in parts[:at][-NEGATED:])
        for at, part in enumerate(parts)
    )


def _addressee(parts: list[Part]) -> str | None:
    """A player who is named first or last in an order, and is not whom it is aimed at."""
    said = [part for part in parts if part.kind not in (Kind.BREAK, Kind.SMALL, Kind.CRY)]
    if len(said) < 2 or any(part.kind in SUBJECTS for part in said):
        return None
    if said[0].kind is Kind.PLAYER and said[1].kind in VERBS and said[1].form is Form.BASE:
        return None if english.is_third_person(said[1].words[-1]) else said[0].value
    aims = (
        said[-2].kind in (Kind.TITLE, Kind.AT, Kind.TO, Kind.IN) or said[-2].value in ATTACK_VERBS
    )
    return said[-1].value if said[-1].kind is Kind.PLAYER and not aims else None


def _lead_in(parts: list[Part], *, whole: bool) -> str:
    """The words at the end that wait for more: "... until the end of", "I wish I had a"."""
    while parts and parts[-1].value == ",":
        parts = parts[:-1]
    start = len(parts)
    while start and (is_unfinished(parts[start - 1]) or parts[start - 1].kind in RETRACTIONS):
        start -= 1
    if whole and start < len(parts):
        start = 0
    return " ".join(word for part in parts[start:] for word in part.words)
