"""From words to meaning. Nothing here knows the state of the match.

Every mode takes this one path. First come exact requests (`requests`), and plain calls, whose every
word the grammar explains (`vocabulary`, `clauses`, `clause_parser` and `joining`). All else is free
speech, in which the tagger finds what there is (`spans`, `free_speech` and `statements`).
"""

import re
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
from voice_ref.language.facts import About, Fact
from voice_ref.language.free_speech import meaning_of, read_freely
from voice_ref.language.joining import join
from voice_ref.language.meaning import ATTACK_VERBS, Call, Meaning, Reading, Request, Verb, stating
from voice_ref.language.phrases import bare_words, expand, load, split, without_breaks
from voice_ref.language.requests import commands_with, exact_spans
from voice_ref.language.statements import as_text
from voice_ref.language.tagger import Asked
from voice_ref.language.tokens import tokens_of
from voice_ref.language.vocabulary import Kind, Part, Vocabulary
from voice_ref.utterance import UNKNOWN

NEGATED = 3  # parts after a negation that it governs
OWN_PHRASE = 6  # words, with which a phrase of the referee's is nobody else's
OWN_JOKE = 5  # the same for the announcer's lines, which are less like a player's
OPENER = 8  # tokens, within which a request ends that a play follows
CARD_NAMES = {Kind.TITLE, Kind.CARD_VERB}
FILLER = (IDLE | {Kind.AND, Kind.THEN, Kind.AGAIN}) - {Kind.UNKNOWN}


def understand(
    text: str,
    vocabulary: Vocabulary,
    earlier: Call | None = None,
    *,
    asked: Asked = Asked.NOTHING,
    freely: bool = True,
) -> Meaning:
    """What the text means. Given an `earlier` call, a plain text may complete or mend it."""
    if plain := _plain_meaning(text, vocabulary, earlier, asked):
        return plain
    return _free_meaning(text, vocabulary, asked, freely)


@lru_cache(64)
def _free_meaning(text: str, vocabulary: Vocabulary, asked: Asked, freely: bool) -> Meaning:
    words = split(text)
    parts, bare = vocabulary.find(words), f" {' '.join(without_breaks(words))} "
    has_words = bool(without_breaks(split(text.replace(UNKNOWN, ""))))
    is_read = freely and has_words and not (_is_idiom(parts) or _is_quoted(bare, vocabulary))
    meaning = read_freely(text, vocabulary, asked) if is_read else Meaning(probability=0.0)
    if asked is Asked.DISPUTE and freely and not meaning.items and without_breaks(words):
        dispute = Fact(About.DISPUTE, as_text(text).rstrip(" .?!,"))  # any words will do
        meaning = Meaning((stating(dispute),), letters=len(bare))
    is_sure = meaning.probability > 0.5
    return replace(
        meaning,
        is_plain=False,
        lead_in=_lead_in(parts, whole=not is_sure),
        denies=not is_sure and _denies(parts),
        negates=not is_sure and _negates(parts),
        retells=any(part.form is Form.PAST for part in parts),
        addressee=_addressee(parts),
    )


@lru_cache(128)
def _plain_meaning(
    text: str, vocabulary: Vocabulary, earlier: Call | None, asked: Asked
) -> Meaning | None:
    words = split(text)
    if (
        vocabulary.dealt
        and "?" not in words
        and (found := find_discard(words, card_names(vocabulary.house.cards)))
    ):
        around = [
            Meaning()
            if _is_filler(vocabulary.find(rest))
            else _plain_meaning(" ".join(rest), vocabulary, None, Asked.NOTHING)
            for rest in found[::2]
        ]
        if not (around[0] and around[1]):
            return None
        items = (*around[0].items, found[1], *around[1].items)
        return Meaning(items, letters=sum(item.letters for item in items))
    exact = meaning_of(exact_spans(text, vocabulary), vocabulary, asked)
    if exact.items:
        return replace(exact, lead_in=text if exact.items == (Request("no"),) else "")
    if opened := _after_an_opener(text, vocabulary, asked):
        return opened
    if vocabulary.in_set_up:  # where "I go first" and "the kitchen" are no plays
        return None
    parts = vocabulary.find(words)
    if parts[1:] and parts[0].kind is Kind.PLAYER and parts[1].words == ("here",):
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
    if calls and _loses_a_place(readings, calls):
        return None
    if not calls and readings and readings[-1].takes:
        return Meaning(lead_in=text, takes=True)
    used = sum(call.letters for call in calls) - (earlier.letters if earlier and addition else 0)
    used = max(used, 0)  # a mended call may have fewer letters than it had
    lead_in = _lead_in(parts, whole=not calls)
    meaning = Meaning(tuple(calls), addition, lead_in, letters=used, addressee=_addressee(parts))
    return meaning if calls else None


def _loses_a_place(readings: Sequence[Reading], calls: Sequence[Call]) -> bool:
    """As "I head down to the hall. Done" would, if only its end were made sense of."""
    is_named = any(one.call.places or one.call.elsewhere for one in readings)
    return is_named and all(call.verb is Verb.END_TURN for call in calls)


def _after_an_opener(text: str, vocabulary: Vocabulary, asked: Asked) -> Meaning | None:
    """As in "undo, and I push you", "louder and faster" and, to a question, "yes, I push you"."""
    openers = commands_with("before_a_play") | ({"yes"} if asked is Asked.CONFIRM else set())
    links = [t for t in tokens_of(text)[1:OPENER] if t.is_break or t.words[0] in ("and", "then")]
    for link in links[:2]:
        opener = meaning_of(exact_spans(text[: link.start], vocabulary), vocabulary, asked)
        after = text[link.start + len(link.written) :]
        if not isinstance(first := next(iter(opener.items), None), Request):
            continue
        rest: Meaning | None
        if first.command in openers:
            rest = _plain_meaning(after, vocabulary, None, Asked.NOTHING)
        else:
            rest = meaning_of(exact_spans(after, vocabulary), vocabulary, asked)
            rest = rest if link.words == ("and",) and not first.facts and rest.items else None
        if rest:
            return replace(rest, items=(first, *rest.items), letters=rest.letters + first.letters)
    return None


def _is_filler(parts: Sequence[Part]) -> bool:
    """Cries and small words, or the start of a call that broke off: "I, I stun you"."""
    return all(part.kind in FILLER | {Kind.SUBJECT, Kind.WITH, Kind.UNFINISHED} for part in parts)


def _is_quoted(bare: str, vocabulary: Vocabulary) -> bool:
    """Whether these are the referee's own words."""
    lines = _own_lines() + ([] if vocabulary.in_set_up else _own_choices())
    return any(all(part in bare for part in parts) for parts in lines if parts[0] in bare)


@cache
def _own_choices() -> list[list[str]]:
    return [[f" {words} "] for words in expand(load("words")["quoting"]["choices"])]


@cache
def _own_lines() -> list[list[str]]:
    """Each as the stretches that mark it."""
    phrases = (words for words in map(split, own_phrases()) if len(words) >= OWN_PHRASE)
    marks = map(split, expand(load("words")["quoting"]["phrases"]))
    found = [[words] for words in (*phrases, *marks)]
    for line in (line for pool in load("show")["lines"].values() for line in pool):
        parts = [words for part in re.split(r"\{\w+\}", line) if (words := bare_words(part))]
        found += [[words] for words in parts if len(words) >= OWN_JOKE]
        found += [parts] if sum(map(len, parts)) >= OWN_JOKE else []
    return [[f" {' '.join(words)} " for words in parts] for parts in found]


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
