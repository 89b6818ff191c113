"""What an utterance means at one point of the interview."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import islice

from voice_ref.language.meaning import Topic
from voice_ref.language.phrases import BREAKS, Words, expand, load, plain, split
from voice_ref.language.requests import find_request
from voice_ref.referee.preferences import TOPICS
from voice_ref.setup.draft import FOR_CHANGES, FOR_PLAYERS, SPELLING, Ask, Draft, Memory, Question
from voice_ref.setup.facts import About, Fact
from voice_ref.setup.statements import facts_in
from voice_ref.setup.terms import WRITTEN, Tag, Terms

LONGEST_DISPUTE = 200  # letters
MOST_OPENERS = 8
BARE_NO = r"\W*no (?!(the|an?|i) )"
HEEDED = (
    *sorted(TOPICS),
    *(Topic.YES, Topic.NO, Topic.UNDO, Topic.CANCEL, Topic.QUIT, Topic.TIME_OUT, Topic.PLAY_ON),
    *(Topic.REPEAT, Topic.STOP, Topic.HELP, Topic.CHOICES, Topic.TEACH, Topic.PLAY_BOT),
    *(Topic.CHANGE_HOUSE, Topic.NEW_HOUSE, Topic.LIST_HOUSES, Topic.CHANGE_PLAYERS),
)
SPELLED = {
    Ask.SPELL_PLAYER: About.PLAYER,
    Ask.SPELL_ROOM: About.ROOM,
    Ask.SPELL_OBJECT: About.OBJECT,
}


@dataclass(frozen=True)
class Meaning:
    """A command, a number or facts. With none of them it is talk."""

    command: str = ""  # a Topic, or a key of [commands]
    facts: tuple[Fact, ...] = ()
    player: str | None = None
    number: int | None = None
    mends: bool = False  # it takes the place of the answer before
    adds: bool = False  # it goes on from the answer before, or changes what stands
    unfinished: bool = field(default=False, compare=False)  # it ends in "and"

    def __bool__(self) -> bool:
        return bool(self.command or self.facts or self.number)


def _bare(text: str) -> Words:
    return tuple(word for word in split(text) if word not in BREAKS)


@cache
def _wholes(of_changes: bool) -> dict[Words, Meaning]:
    ours = load("set_up")
    commands = [*ours["commands"].items(), *(ours["what_changes"].items() if of_changes else ())]
    wholes = {_bare(p): Meaning(key) for key, templates in commands for p in expand(templates)}
    for rule, ways in ours["house_rules"].items():
        for way, templates in ways.items():
            meaning = Meaning(facts=(Fact(About.HOUSE_RULE, rule, holds=way == "on"),))
            wholes |= dict.fromkeys(map(_bare, expand(templates)), meaning)
    ordinals, templates = ours["numbers"]["ordinals"], ours["numbers"]["phrases"]
    for number, word in enumerate(load("things")["numbers"][1:], 1):
        ordinal = ordinals[number - 1] if number <= len(ordinals) else word
        phrases = (phrase.format(number=word, ordinal=ordinal) for phrase in expand(templates))
        wholes |= dict.fromkeys(map(_bare, phrases), Meaning(number=number))
    return wholes


@cache
def _openers(key: str) -> set[Words]:
    return set(map(_bare, expand(load("set_up")["openers"][key])))


def _after(text: str, key: str) -> str | None:
    """What follows the openers of this kind, or None if the text begins with none."""
    rest = None
    for _ in range(MOST_OPENERS):
        ends = [word.end() for word in islice(re.finditer(r"[\w'’]+", text), 5)]
        end = next((end for end in reversed(ends) if _bare(text[:end]) in _openers(key)), None)
        if end is None:
            break
        rest = text = text[end:]
    return rest


def _whole(words: Words, ask: Ask) -> Meaning:
    wholes = _wholes(ask in FOR_CHANGES)
    polite = {(word,) for word in load("requests")["polite"]}
    while words:
        for core in (words, words[:-1] if words[-1:] in polite else ()):
            if core in wholes:
                return wholes[core]
        words = words[1:] if words[:1] in polite else ()
    return Meaning()


def spelled(text: str) -> str:
    """The word that these letters make, or nothing if they are not all letters."""
    ours = load("set_up")
    letters = {name: letter for letter, names in ours["letters"].items() for name in names}
    letters |= {ours["spelling"]["space"]: " ", ours["spelling"]["double"]: "+"}
    words = re.findall(r"x ray|\w+", plain(text).replace("-", " "))
    if not all(word in letters for word in words):
        return ""
    word = re.sub(r"\+(\w)", r"\1\1", "".join(letters[word] for word in words))
    return " ".join(word.replace("+", "").split())


@dataclass(frozen=True)
class Moment:
    """The open question, and the answer before it, which "no" and "and" refer to."""

    draft: Draft
    question: Question
    memory: Memory
    errands: Collection[Topic] = ()
    before: "Moment | None" = None
    stated: tuple[Fact, ...] = ()  # by the answer that led here

    @cached_property
    def terms(self) -> Terms:
        return Terms(self.draft, self.memory.houses)

    @cached_property
    def _again(self) -> "Moment":
        """The question before, with all that is known now."""
        return replace(self, question=(self.before or self).question, before=None)

    def meaning(self, text: str, *, typed: bool) -> Meaning:
        if "[unk]" in text:
            return Meaning()
        ask = self.question.ask
        if ask in SPELLING and len(word := spelled(text)) > 1:
            return self._spelled(word)
        if ask is Ask.DISPUTE and not typed and text in load("set_up")["heard_for"]["none"]:
            return Meaning("done")
        if whole := _whole(_bare(text), ask):
            mends = whole.command in ("spell", "fighter") and _after(text, "mend") is not None
            return replace(whole, mends=mends and self.before is not None)
        request = find_request(split(text), self.terms.vocabulary)
        if request and request.topic in (*HEEDED, *self.errands):
            return Meaning(request.topic, player=request.player)
        if request and request.topic is Topic.CONCEDE and typed and ask is not Ask.DISPUTE:
            return Meaning("for_the_match")  # and not an object of that name
        if meaning := self._about_before(text, typed=typed) or self._stated(text, typed=typed):
            return meaning
        if ask is Ask.DISPUTE and _bare(text):
            dispute = " ".join("".join(c if c.isprintable() else " " for c in text).split())
            return Meaning(facts=(Fact(About.DISPUTE, dispute[:LONGEST_DISPUTE].rstrip(".?!")),))
        return Meaning("for_the_match" if request and typed else "")

    def _spelled(self, word: str) -> Meaning:
        about = SPELLED[self.question.ask]
        if about is About.ROOM and self.draft.rules == "classic":
            about = About.LINE
        if about is not About.PLAYER:
            terms = self.terms.find(
                word, Ask.OBJECTS if self.question.about else Ask.ROOMS, typed=True
            )
            word = terms[0].value if len(terms) == 1 and terms[0].value else word
        name = word.title() if about is About.PLAYER and word.islower() else word
        return Meaning(facts=(Fact(about, name, self.question.about),), adds=True)

    def _about_before(self, text: str, *, typed: bool) -> Meaning:
        before = self.before
        if not (before and self.stated):
            return Meaning()
        mended, more = _after(text, "mend"), _after(text, "more")
        again = self._again
        denies = again._stated(text if mended is None else mended, typed=typed)
        if any(not f.holds or f.about is About.RENAMED for f in denies.facts):
            return denies if _concerns(denies.facts, self.stated) else Meaning()
        if mended is not None:
            only = again._stated(text, typed=typed)  # "no lamp"
            is_bare = len(only.facts) == 1 and re.match(BARE_NO, text.lower())
            if is_bare and _concerns(only.facts, self.stated):
                return only
            if _denies_here(text, only, typed=typed):
                return Meaning()
            instead = before._stated(mended, typed=typed)
            if {f.about for f in instead.facts} & {f.about for f in self.stated}:
                return replace(instead, facts=_completed(instead.facts, self.stated), mends=True)
            return self._stated(mended, typed=typed)
        if more is not None and (typed or not re.match(r"and (?!an? )[aeiou]", text)):  # "an oven"
            return replace(again._stated(f"also {more}", typed=typed), adds=True)
        return Meaning()

    def _stated(self, text: str, *, typed: bool, mended: bool = False) -> Meaning:
        ask = self.question.ask
        if ask in SPELLING:  # typed, there is no need for letters
            name = " ".join(word for word in WRITTEN.findall(text) if _bare(word))
            return self._spelled(name) if typed and name else Meaning()
        if typed and ask in FOR_PLAYERS and re.fullmatch(r"(\w[ ,-]+){2,}\w\W*", text):
            text = spelled(text) or text
        if ask is not Ask.DISPUTE and _bare(title := _after(text, "title") or ""):
            name = " ".join(
                word[:1].upper() + word[1:] for word in WRITTEN.findall(title) if _bare(word)
            )
            return Meaning(facts=(Fact(About.HOUSE_NAME, name),))
        terms = self.terms.find(text, ask, typed=typed and ask is not Ask.DISPUTE)
        facts = facts_in(terms, self.question, self.draft)
        if not (facts or mended) and (rest := _after(text, "mend")) and ask is not Ask.DISPUTE:
            return self._stated(rest, typed=typed, mended=True)
        if ask is Ask.DISPUTE and any(f.about in (About.LEVEL, About.HOUSE) for f in facts):
            return Meaning()
        adds = any(term.tag in (Tag.ADD, Tag.NOT, Tag.REMOVE, Tag.ABSENT) for term in terms)
        unfinished = bool(terms) and _bare(text)[-1:] in _openers("more")
        unfinished |= ask is Ask.PLAYERS and _lacks_speaker(text)
        return Meaning(facts=facts, adds=adds, unfinished=unfinished)


def _denies_here(text: str, meaning: Meaning, *, typed: bool) -> bool:
    """Whether it is like "no TV, just a lamp", whose "no" is not about the answer before."""
    words = split(text)
    contrasts = set(words) & set(load("set_up")["openers"]["contrast"])
    return bool(meaning.facts and re.match(BARE_NO, text.lower()) and (typed or contrasts))


def _lacks_speaker(text: str) -> bool:
    words = f" {' '.join(_bare(text))} "
    return any(f" {phrase} " in words for phrase in expand(load("set_up")["unnamed"]["speaker"]))


def _completed(facts: tuple[Fact, ...], stated: tuple[Fact, ...]) -> tuple[Fact, ...]:
    """After "the front door in the hall", "no, in the kitchen" is still about the front door."""
    match facts, stated:
        case [Fact(About.EXIT) as new], [Fact(About.EXIT) as old]:
            return (replace(new, value=new.value or old.value, of=new.of or old.of),)
    return facts


def _concerns(facts: Collection[Fact], stated: Collection[Fact]) -> bool:
    """Whether these take back something that was stated, and state none of it again."""
    denied = {
        f.of if f.about is About.RENAMED else f.value
        for f in facts
        if not f.holds or f.about is About.RENAMED
    }
    is_new = not any(fact in stated for fact in facts)
    return is_new and any(fact.value in denied for fact in stated)
