"""From words to meaning.

The stages, each a module: `phrases` splits text into words; `requests` tries them as a question or
command; `vocabulary` finds the parts of a play; `clauses` leaves out talk and cuts the rest into
clauses; `reading` reads each clause; `joining` makes calls of them. Nothing here knows the state
of the match, so an illegal play is understood exactly as a legal one is.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import groupby, pairwise

from voice_ref.language.clause_parser import IDLE, letters, read
from voice_ref.language.clauses import (
    NAMES,
    RETRACTIONS,
    VERBS,
    Clause,
    bridged,
    clauses_of,
    is_unfinished,
    without_talk,
)
from voice_ref.language.discards import find_discard
from voice_ref.language.english import Form
from voice_ref.language.joining import join
from voice_ref.language.meaning import Call, Link, Meaning, Reading, Request, Verb
from voice_ref.language.own_words import find_own_word
from voice_ref.language.phrases import BREAKS, Words, load, split
from voice_ref.language.requests import commands_with, find_request
from voice_ref.language.vocabulary import Kind, Part, Vocabulary

UNCOUNTED = (IDLE | set(RETRACTIONS) | {Kind.AND, Kind.THEN, Kind.BREAK}) - {Kind.UNKNOWN}
CARD_NAMES = {Kind.TITLE, Kind.CARD_VERB}


@lru_cache(64)  # each hypothesis is parsed with and without what came before
def understand(text: str, vocabulary: Vocabulary, earlier: Call | None = None) -> Meaning:
    """What the text means. Given an `earlier` call, the text may complete or mend it."""
    words = split(text)
    if vocabulary.dealt and (found := find_discard(words)):
        return _around(found, vocabulary)
    if request := find_own_word(words) or find_request(words, vocabulary):
        lead_in = text if request.command == "no" else ""
        return Meaning((request,), lead_in=lead_in, letters=request.letters)
    for before, after in _cuts(words):
        opener = find_request(before, vocabulary)
        if opener and opener.command in commands_with("before_a_play"):
            rest = understand(" ".join(after), vocabulary)
            return replace(rest, items=(opener, *rest.items), letters=rest.letters + opener.letters)
    parts = vocabulary.find(words)
    if len(whole := bridged(parts)) < len(words):
        parts = vocabulary.find(whole)
    readings = _readings(clauses_of(without_talk(parts)), vocabulary)
    calls, addition = join(readings, earlier)
    items: tuple[Call | Request, ...] = tuple(calls) or _last_request(words, vocabulary)
    if not items and readings and readings[-1].takes:
        return Meaning(lead_in=text, takes=True)
    used = sum(item.letters for item in items) - (earlier.letters if earlier and addition else 0)
    return Meaning(
        items,
        addition,
        _lead_in(parts, whole=not calls),
        letters=used,
        stray=_stray(parts, used),
        denies=not items and _denies(parts),
    )


def _around(found: tuple[Words, Request, Words], vocabulary: Vocabulary) -> Meaning:
    """A discard, with the plays before and after it."""
    before, after = (understand(" ".join(words), vocabulary) for words in found[::2])
    if before.denies:
        return before
    items = (*before.items, found[1], *after.items)
    used = sum(item.letters for item in items)
    return Meaning(items, letters=used, stray=before.stray + after.stray)


def _stray(parts: list[Part], used: int) -> int:
    """Filler counts for less than unexplained words, and so does talk that a pause sets apart."""
    stray = -used
    for _, group in groupby(parts, lambda part: part.kind is Kind.BREAK):
        stretch = list(group)
        said = letters(stretch, UNCOUNTED)
        stray += said if any(part.kind in VERBS | NAMES for part in stretch) else said // 2
    trailing = parts[-1:] if parts and parts[-1].kind in (Kind.ARTICLE, Kind.TO, Kind.IN) else []
    filler = [part for part in parts[1:] if part.kind is Kind.SMALL] + trailing
    filler += [p for p, after in pairwise(parts[1:]) if p.kind is Kind.CRY and after.kind in NAMES]
    return max(0, stray) + letters(filler, set()) // 2


def _denies(parts: list[Part]) -> bool:
    """Whether a play is there in so many words, but negated, asked, wished for or in the past."""
    denials = load("words")["denials"]["words"]
    marks = [i for i, p in enumerate(parts) if p.kind is Kind.HEDGE or p.words[-1] in denials]
    governed = bool(marks) and any(part.kind in CARD_NAMES for part in parts[marks[0] :])
    return governed or any(part.form is Form.PAST for part in parts[1:])


def _cuts(words: Words) -> Iterator[tuple[Words, Words]]:
    """The first few ways to cut the words at a pause."""
    breaks = [index for index, word in enumerate(words) if word in BREAKS]
    yield from ((words[:index], words[index + 1 :]) for index in breaks[:2])


def _last_request(words: Words, vocabulary: Vocabulary) -> tuple[Request, ...]:
    """A request after a remark: "That's not what I said. Undo!"."""
    for _, after in _cuts(words):
        request = find_request(after, vocabulary)
        if request and request.command in commands_with("after_a_remark"):
            return (request,)
    return ()


def _readings(clauses: list[Clause], vocabulary: Vocabulary) -> list[Reading]:
    readings: list[Reading] = []
    previous: Reading | None = None
    runs_on = False  # the clause before was talk, with no pause after it
    lost = False  # a card was called, and not understood: what follows may depend on it
    for clause in clauses:
        reading = read(clause, vocabulary.house)
        is_talk = reading is None and any(part.kind is Kind.UNKNOWN for part in clause.parts)
        errand = previous and previous.call.verb is Verb.MOVE and clause.link is Link.AND
        if is_talk and previous and (errand or not clause.alone):
            readings.pop()  # "I go to the kitchen and make tea"
        elif (
            reading is None
            and clause.verb
            and readings
            and (clause.mend or clause.link is Link.AND)
        ):
            readings[-1] = _unsure(readings[-1])  # the rest of that play was not understood
        if runs_on and not clause.alone:
            reading = None
        if reading and lost and clause.link is not Link.NONE:
            reading = _unsure(reading)
        if reading:
            readings.append(replace(reading, after_talk=runs_on))
        lost |= reading is None and clause.verb is not None and clause.verb.kind in CARD_NAMES
        previous, runs_on = reading, is_talk
    return readings


def _unsure(reading: Reading) -> Reading:
    return replace(reading, call=replace(reading.call, unsure=True))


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
