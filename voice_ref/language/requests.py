"""Exact requests: questions, commands and statements that are a listed phrase, and no more."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from voice_ref.language.matcher import Matcher, Slots
from voice_ref.language.phrases import (
    BREAKS,
    Words,
    bare_words,
    expand,
    load,
    name_words,
    split,
    word_list,
)
from voice_ref.language.spans import Name, Span
from voice_ref.language.tokens import tokens_of, written
from voice_ref.language.vocabulary import Kind, Vocabulary

SHORTEST_FUZZY = 12  # letters; a shorter request must be spelled right
LONGEST = 40  # words in a request, with its names and politeness
LONGEST_NAME = 2  # words
KNOWN_SLOTS = {
    "player": ("who", [Kind.PLAYER]),
    "place": ("to", [Kind.PLACE]),
    "object": ("thing", [Kind.OBJECT]),
    "card": ("card", [Kind.TITLE, Kind.CARD_VERB, Kind.OBJECT, Kind.GUARDIAN]),
}
ROLES = {"number": "count", "name": "new", "house": "new", "side": "about"}
ROLES |= {slot: role for slot, (role, _) in KNOWN_SLOTS.items()}


@cache
def commands_with(trait: str) -> frozenset[str]:
    return frozenset(name for name, row in load("commands").items() if row.get(trait))


def templates_of(command: str) -> list[str]:
    return list(load("commands")[command]["say"])


@cache
def phrases_of(key: str) -> list[Words]:
    """Of a command, or of a key of [around_commands] in words.toml."""
    templates = load("words")["around_commands"].get(key) or templates_of(key)
    return [split(phrase) for phrase in expand(templates)]


def set_up_phrases() -> dict[str, list[str]]:
    """The templates that set-up has besides. A house rule's key is its name, and on or off."""
    ours = load("set_up")
    rules = {
        f"{rule} {way}": said
        for rule, ways in ours["house_rules"].items()
        for way, said in ways.items()
    }
    return {
        **ours["commands"],
        **rules,
        **{kind: home["say"] for kind, home in ours["homes"].items()},
    }


@cache
def _phrases(*, in_set_up: bool) -> dict[Words, str]:
    names = (name for name in load("commands") if name not in commands_with("only_heard"))
    found = {phrase: name for name in names for phrase in phrases_of(name)}
    for name, templates in set_up_phrases().items() if in_set_up else ():
        found |= dict.fromkeys(map(split, expand(templates)), name)
    return found


@cache
def _matcher(*, in_set_up: bool) -> Matcher[str]:
    return Matcher(_phrases(in_set_up=in_set_up).items())


@cache
def _around(key: str) -> Matcher[str]:
    return Matcher((phrase, key) for phrase in phrases_of(key))


@lru_cache(128)
def exact_spans(text: str, vocabulary: Vocabulary) -> tuple[Span, ...]:
    """One request, perhaps after a yes or a no. Of several of those, the last stands."""
    said = _Said(text, vocabulary)
    at, answer = 0, tuple[Span, ...]()
    while at < len(said.words) <= LONGEST:
        if span := said.request_from(at):
            return (span,) if span.label in ("yes", "no") else (*answer, span)
        ends = {key: said.past(key, at) for key in ("polite", "agreeing", "refusing")}
        key = max(ends, key=ends.__getitem__)
        if ends[key] == at:
            break
        if key != "polite":
            answer = (Span("yes" if key == "agreeing" else "no", said.words[at : ends[key]]),)
        at = ends[key]
    return answer if at == len(said.words) else said.with_one_slip()


class _Said:
    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self._text, self._tokens, self._vocabulary = text, tokens_of(text), vocabulary
        found = [
            (w, at) for at, token in enumerate(self._tokens) for w in token.words if w not in BREAKS
        ]
        if len(found) > LONGEST:  # "no no no ..."
            found = [one for at, one in enumerate(found) if not at or one[0] != found[at - 1][0]]
        self.words, self._token_at = tuple(w for w, _ in found), [at for _, at in found]

    def past(self, key: str, at: int) -> int:
        return next((end for _, end, _ in _around(key).starting(self.words, at)), at)

    def request_from(self, at: int) -> Span | None:
        """The request that runs from here to the end, or to no more than politeness."""
        matcher = _matcher(in_set_up=self._vocabulary.in_set_up)
        found = matcher.starting(self.words, at, self._slot_ends)
        for command, end, slots in sorted(found, key=lambda one: -one[1]):
            rest = end
            while rest < (further := self.past("polite", rest)):
                rest = further
            if rest == len(self.words):
                return Span(command, self.words[at:end], tuple(self._names(command, slots)))
        return None

    def with_one_slip(self) -> tuple[Span, ...]:
        text, phrases = " ".join(self.words), _as_text(in_set_up=self._vocabulary.in_set_up)
        if len(text) < SHORTEST_FUZZY or not self._vocabulary.has_strangers(self.words):
            return ()
        near = process.extractOne(text, phrases.keys(), scorer=OSA.distance, score_cutoff=1)
        return (Span(phrases[near[0]], self.words),) if near else ()

    def _slot_ends(self, slot: str, at: int) -> Iterable[int]:
        words, things = self.words, load("things")
        if slot in KNOWN_SLOTS:
            return self._vocabulary.ends_of(
                KNOWN_SLOTS[slot][1], self._vocabulary.respelled(words), at
            )
        if slot == "number":
            return [at + 1] if words[at] in (*things["numbers"], *things["number_words"]) else []
        if slot == "house":
            names = map(name_words, self._vocabulary.houses)
            return [at + len(name) for name in names if words[at : at + len(name)] == name]
        if slot == "name":
            ends = range(at + 1, min(at + LONGEST_NAME, len(words)) + 1)
            return [end for end in ends if _no_names().isdisjoint(words[at:end])]
        return range(len(words), at, -1)

    def _names(self, command: str, slots: Slots) -> Iterator[Name]:
        for slot, (start, end) in slots.items():
            tokens = self._tokens[self._token_at[start] : self._token_at[end - 1] + 1]
            role = "who" if (command, slot) == ("joins", "name") else ROLES.get(slot, slot)
            words = self.words[start:end]
            if slot == "number" and words[0] in load("things")["number_words"]:
                words = (str(load("things")["number_words"][words[0]]),)
            yield Name(role, written(self._text, tokens), words)


@cache
def _as_text(*, in_set_up: bool) -> dict[str, str]:
    phrases = _phrases(in_set_up=in_set_up).items()
    return {text: name for words, name in phrases if "{" not in (text := " ".join(words))}


@cache
def _no_names() -> set[str]:
    polite = (
        word for key in ("polite", "agreeing", "refusing") for p in phrases_of(key) for word in p
    )
    return {*word_list("decoys"), *polite} - set(word_list("kin"))


def after_call_word(text: str) -> Words | None:
    """What follows the call word, or None if the text does not begin with it."""
    words = bare_words(text)
    calls = phrases_of("call_word")
    return next((words[len(call) :] for call in calls if words[: len(call)] == call), None)


def from_call_word(text: str) -> str:
    """The text from the first call word in it, or all of it if it has none."""
    found = re.search(rf"\b(?:{_call_words()})\b", text, flags=re.IGNORECASE)
    return text[found.start() :] if found else text


def _call_words() -> str:
    return "|".join(r"\W+".join(call) for call in phrases_of("call_word"))


def usual_call_word() -> str:
    return " ".join(next(call for call in phrases_of("call_word") if len(call) == 1))


def without_call_word(text: str) -> str:
    return re.sub(rf"^(?:{_call_words()})\b\W*", "", text, flags=re.IGNORECASE)
