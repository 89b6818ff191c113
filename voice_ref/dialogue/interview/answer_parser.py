"""What an utterance means at one point of the interview."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import islice

from voice_ref.dialogue.inputs import Source
from voice_ref.dialogue.interview import building, corrections, description, new_rooms
from voice_ref.dialogue.interview.draft import (
    FOR_CHANGES,
    FOR_PLAYERS,
    FOR_ROOMS,
    SPELLING,
    About,
    Ask,
    Draft,
    Fact,
    Memory,
    Question,
    rooms_in,
)
from voice_ref.dialogue.interview.evening import evening_facts
from voice_ref.dialogue.interview.mentions import (
    Sort,
    has,
    length_at,
    may_be_named,
    mentions_in,
    phrases,
    sentences_in,
    words_in,
)
from voice_ref.dialogue.interview.room_edits import edited, room_edits
from voice_ref.dialogue.interview.statements import facts_in
from voice_ref.dialogue.interview.tagger import WRITTEN, Tag, Terms, stock
from voice_ref.dialogue.prompts import ModeIntent
from voice_ref.language import english
from voice_ref.language.phrases import BREAKS, Words, bare_words, expand, load, plain, split
from voice_ref.language.requests import find_request
from voice_ref.utterance import UNKNOWN

LONGEST_DISPUTE = 200  # letters
MOST_OPENERS = 8
LONGEST_KIND = 10  # words in "we live in a flat"
OFFERS = {
    **dict.fromkeys((Ask.DOORS, Ask.MORE_DOORS), About.DOOR),
    Ask.MORE_OBJECTS: About.OBJECT,
}
LISTS = (*FOR_PLAYERS, *FOR_ROOMS)
SPELLED = {
    Ask.SPELL_PLAYER: About.PLAYER,
    Ask.SPELL_ROOM: About.ROOM,
    Ask.SPELL_OBJECT: About.OBJECT,
}


@dataclass(frozen=True)
class Answer(ModeIntent):
    """A command, a number or facts. With none of them it is talk."""

    command: str = ""  # a command of the match, or a key of [commands]
    facts: tuple[Fact, ...] = ()
    player: str | None = None
    number: int | None = None
    mends: bool = False  # it takes the place of the answer before
    adds: bool = False  # it goes on from the answer before, or changes what stands
    agrees: bool = False  # it begins with "yes", and so takes what was offered
    is_exact: bool = False  # it was made by touch, so nothing in it is in doubt
    names_a_room: bool = False  # in so many words, so that it need not be asked about
    settled: tuple[str, ...] = field(default=(), compare=False)  # rooms whose way in it gives
    is_bare: bool = field(default=False, compare=False)  # its doors are of the room asked about
    unfinished: bool = field(default=False, compare=False)  # it ends in "and"

    def __bool__(self) -> bool:
        return bool(self.command or self.facts or self.number)


@cache
def _wholes(of_changes: bool) -> dict[Words, Answer]:
    ours = load("set_up")
    commands = [*ours["commands"].items(), *(ours["what_changes"].items() if of_changes else ())]
    wholes = {bare_words(p): Answer(key) for key, templates in commands for p in expand(templates)}
    for rule, ways in ours["house_rules"].items():
        for way, templates in ways.items():
            meaning = Answer(facts=(Fact(About.HOUSE_RULE, rule, holds=way == "on"),))
            wholes |= dict.fromkeys(map(bare_words, expand(templates)), meaning)
    ordinals, templates = ours["numbers"]["ordinals"], ours["numbers"]["phrases"]
    for number, word in enumerate(load("things")["numbers"][1:], 1):
        ordinal = ordinals[number - 1] if number <= len(ordinals) else word
        phrases = (phrase.format(number=word, ordinal=ordinal) for phrase in expand(templates))
        wholes |= dict.fromkeys(map(bare_words, phrases), Answer(number=number))
    return wholes


@cache
def _openers(key: str) -> set[Words]:
    return set(map(bare_words, expand(load("set_up")["openers"][key])))


def _after(text: str, key: str) -> str | None:
    """What follows the openers of this kind, or None if the text begins with none."""
    rest = None
    for _ in range(MOST_OPENERS):
        ends = [word.end() for word in islice(re.finditer(r"[\w'’]+", text), 5)]
        end = next((end for end in reversed(ends) if bare_words(text[:end]) in _openers(key)), None)
        if end is None:
            break
        rest = text = text[end:]
    return rest


def _whole(words: Words, ask: Ask) -> Answer:
    wholes = _wholes(ask in FOR_CHANGES)
    polite = {(word,) for word in load("words")["around_commands"]["polite"]}
    while words:
        for core in (words, words[:-1] if words[-1:] in polite else ()):
            if core in wholes:
                return wholes[core]
        words = words[1:] if words[:1] in polite else ()
    return Answer()


def spelled(text: str) -> str:
    """The word that these letters make, or nothing if they are not all letters."""
    ours = load("set_up")
    letters = {name: letter for letter, names in ours["letters"].items() for name in names}
    letters |= {ours["spelling"]["space"]: " ", ours["spelling"]["double"]: "+"}
    words = re.findall(english.LETTER_NAME, plain(text).replace("-", " "))
    if not all(word in letters for word in words):
        return ""
    word = re.sub(r"\+(\w)", r"\1\1", "".join(letters[word] for word in words))
    return " ".join(word.replace("+", "").split())


@dataclass(frozen=True)
class AnswerParser:
    """The open question, and the answer before it, which "no" and "and" refer to."""

    draft: Draft
    question: Question
    memory: Memory
    commands: Collection[str] = ()  # those of a match that work here too
    before: "AnswerParser | None" = None
    stated: tuple[Fact, ...] = ()  # by the answer that led here

    @cached_property
    def terms(self) -> Terms:
        return Terms(self.draft, self.memory.houses)

    @cached_property
    def _again(self) -> "AnswerParser":
        """The question before, with all that is known now."""
        return replace(self, question=(self.before or self).question, before=None)

    def meaning(self, text: str, source: Source, *, is_transcript: bool = False) -> Answer:
        """What is typed or transcribed may be in any words. The first listener's must all fit."""
        if UNKNOWN in text:
            return Answer()
        ask, freely = self.question.ask, is_transcript or source is Source.KEYBOARD
        if ask in SPELLING and len(word := spelled(text)) > 1:
            return self._spelled(word)
        if (
            ask is Ask.DISPUTE
            and source is Source.MICROPHONE
            and text in load("set_up")["heard_for"]["none"]
        ):
            return Answer("done")
        if whole := _whole(bare_words(text), ask):
            approves = whole.command == "yes" and has(words_in(text), "approvals")
            if approves and ask is Ask.MORE_OBJECTS:
                return Answer("done")  # "that's fine", to "what differs?"
            mends = whole.command in ("spell", "fighter") and _after(text, "mend") is not None
            return replace(whole, mends=mends and self.before is not None)
        request = find_request(split(text), self.terms.vocabulary)
        if request and request.command == "cancel" and ask is Ask.WHICH_DOORS:
            return Answer("no")
        if request and request.command in self.commands:
            return Answer(request.command, player=request.player)
        if (
            request
            and request.command == "concede"
            and source is Source.KEYBOARD
            and ask is not Ask.DISPUTE
        ):
            return Answer("for_the_match")  # and not an object of that name
        if freely and ask is not Ask.DISPUTE and has(words_in(text), "going_back"):
            return Answer("undo")
        if freely and ask is not Ask.DISPUTE and (edits := self._room_edits(text, source)):
            return edits
        if freely and (called := self._room_called(text)):
            return called
        if ask is Ask.DOORS and self._agrees_to_stairs(text):
            return Answer("yes")
        if (
            freely
            and ask is Ask.IS_ROOM
            and description.agrees(text)
            and not has(words_in(text), "same_as")
        ):
            return Answer("yes")
        if facts := evening_facts(text, self.question, self.draft, self.terms):
            return Answer(facts=facts, adds=ask is not Ask.PLAYERS)
        if ask not in (*FOR_ROOMS, Ask.START, Ask.DISPUTE) and (
            facts := description.floors_said(text, self.terms)
        ):
            return Answer(facts=facts, adds=True)
        if freely and ask in description.ABOUT_DOORS and (passing := self._room_in_passing(text)):
            return passing
        stated = self._stated(text, source, freely=freely)
        # "No" before what differs answers the question, and takes nothing back.
        if ask in OFFERS and any(fact.about is OFFERS[ask] and fact.of for fact in stated.facts):
            return stated
        if meaning := self._about_before(text, source, freely=freely) or stated:
            return meaning
        if (
            freely
            and ask is not Ask.DISPUTE
            and (command := description.short_answer(text, ask, self.terms))
        ):
            return Answer(command)
        if ask is Ask.DISPUTE and bare_words(text):
            dispute = " ".join("".join(c if c.isprintable() else " " for c in text).split())
            return Answer(facts=(Fact(About.DISPUTE, dispute[:LONGEST_DISPUTE].rstrip(".?!")),))
        return Answer("for_the_match" if request and source is Source.KEYBOARD else "")

    def _agrees_to_stairs(self, text: str) -> bool:
        """As in "yes, that's the stairs", which names no room."""
        said = mentions_in(text, self.terms, lists_rooms=False)
        has_rooms = any(one.sort is Sort.ROOM for one in said)
        return description.agrees(text) and has(words_in(text), "by_the_stairs") and not has_rooms

    def _room_edits(self, text: str, source: Source) -> Answer:
        """With what the other sentences say of the house as it then is."""
        edits, rest = room_edits(text, self.terms)
        if not edits or self.question.ask is Ask.IS_ROOM:
            return Answer()
        draft = replace(self.draft, house=edited(self.draft.house, edits))
        more = replace(self, draft=draft, before=None).meaning(rest, source, is_transcript=True)
        gone = {edit.of or edit.value for edit in edits}
        kept = [fact for fact in more.facts if not gone & {fact.of, fact.value}]
        return replace(more, facts=(*edits, *kept)) if kept else Answer(facts=edits, adds=True)

    def _room_called(self, text: str) -> Answer:
        said = mentions_in(text, self.terms, lists_rooms=False)
        name = new_rooms.room_called(said, words_in(text))
        if not name or self.draft.rulebook.on_a_line or name in self.draft.house.room:
            return Answer()
        return replace(self._with_new_room(text, name), names_a_room=True)

    def _room_in_passing(self, text: str) -> Answer:
        name = new_rooms.room_in_passing(mentions_in(text, self.terms, lists_rooms=False))
        return self._with_new_room(text, name) if name else Answer()

    def _with_new_room(self, text: str, name: str) -> Answer:
        """The room, and what is said of doors and floors once its name is known."""
        draft = replace(self.draft, house=building.with_room(self.draft.house, name))
        terms = Terms(draft, ())
        told = description.described(text, Question(Ask.MORE_DOORS), draft, terms)
        said = mentions_in(text, terms, lists_rooms=False)
        floors = [Fact(About.FLOOR, one.value, name) for one in said if one.sort is Sort.FLOOR]
        doors = [fact for fact in told if fact.about is About.DOOR]
        beside = [r for door in doors if name in rooms_in(door) for r in rooms_in(door)]
        levels = (draft.house.room[r].floor for r in beside if r in self.draft.house.room)
        floors += (Fact(About.FLOOR, str(level), name) for level in levels if level)
        return Answer(
            facts=(Fact(About.ROOM, name), *floors[:1], *doors),
            agrees=description.agrees(text),
            settled=description.settled_rooms(text, terms),
        )

    def _spelled(self, word: str) -> Answer:
        about = SPELLED[self.question.ask]
        if about is About.ROOM and self.draft.rulebook.on_a_line:
            about = About.LINE
        if about is not About.PLAYER:
            terms = self.terms.find(
                word, Ask.OBJECTS if self.question.about else Ask.ROOMS, takes_new_names=True
            )
            word = terms[0].value if len(terms) == 1 and terms[0].value else word
        name = word.title() if about is About.PLAYER and word.islower() else word
        return Answer(facts=(Fact(about, name, self.question.about),), adds=True)

    def _about_before(self, text: str, source: Source, *, freely: bool) -> Answer:
        before = self.before
        if not (before and self.stated):
            return Answer()
        mended, more = _after(text, "mend"), _after(text, "more")
        again = self._again
        if mended and before.question.ask in LISTS and has(words_in(mended), "as_well"):
            return replace(again._stated(mended, source, freely=freely), adds=True)
        denies = again._stated(text if mended is None else mended, source)
        if any(not f.holds or f.about is About.RENAMED for f in denies.facts):
            return denies if _concerns(denies.facts, self.stated) else Answer()
        if mended is not None:
            only = again._stated(text, source)  # "no lamp"
            is_bare = len(only.facts) == 1 and english.BARE_NO.match(text.lower())
            if is_bare and _concerns(only.facts, self.stated):
                return only
            if _denies_here(text, only, source):
                return Answer()
            instead = before._stated(mended, source, freely=freely)
            is_doubt = self.question.ask is Ask.IS_ROOM
            listed = (*self.stated, *self.draft.held)
            if corrections.items(instead.facts) and before.question.ask in LISTS:
                doubted, is_whole = self.question.about * is_doubt, _is_whole(mended)
                facts = corrections.corrected(listed, instead.facts, doubted, is_whole=is_whole)
                instead = replace(instead, facts=facts)
            elif is_doubt and (meant := self._stated(mended, source, freely=True)):
                return meant
            if {f.about for f in instead.facts} & {f.about for f in self.stated}:
                return replace(instead, facts=_completed(instead.facts, self.stated), mends=True)
            return self._stated(mended, source, freely=freely)
        if more is not None and (
            source is Source.KEYBOARD or not english.MISHEARD_AN.match(text)
        ):  # "an oven"
            return replace(
                again._stated(f"{english.ALSO} {more}", source, freely=freely), adds=True
            )
        return Answer()

    def _stated(
        self, text: str, source: Source, *, freely: bool = False, mended: bool = False
    ) -> Answer:
        ask = self.question.ask
        if ask in SPELLING:  # typed, there is no need for letters
            name = " ".join(word for word in WRITTEN.findall(text) if bare_words(word))
            return self._spelled(name) if source is Source.KEYBOARD and name else Answer()
        if (
            source is Source.KEYBOARD
            and ask in FOR_PLAYERS
            and re.fullmatch(r"(\w[ ,-]+){2,}\w\W*", text)
        ):
            text = spelled(text) or text
        if ask is not Ask.DISPUTE and bare_words(title := _after(text, "title") or ""):
            name = " ".join(
                word[:1].upper() + word[1:] for word in WRITTEN.findall(title) if bare_words(word)
            )
            return Answer(facts=(Fact(About.HOUSE_NAME, name),))
        terms = self.terms.find(
            text, ask, takes_new_names=source is Source.KEYBOARD and ask is not Ask.DISPUTE
        )
        facts = self._kind_of_home(text) or facts_in(terms, self.question, self.draft)
        if (
            freely
            and ask is not Ask.DISPUTE
            and not mended
            and self._needs_free_reading(facts, text)
        ):
            facts = description.described(text, self.question, self.draft, self.terms) or facts * (
                not _has_stray_name(facts, self.draft)
            )
        facts = tuple(_placed(f, self.draft) for f in facts if not _names_no_room(f, self.draft))
        if has(words_in(text), "all_exits"):
            facts = (*_other_exits(facts, self.draft), *facts)
        if not (facts or mended) and (rest := _after(text, "mend")) and ask is not Ask.DISPUTE:
            return self._stated(rest, source, mended=True)
        if ask is Ask.DISPUTE and any(f.about in (About.LEVEL, About.HOUSE) for f in facts):
            return Answer()
        adds = any(term.tag in (Tag.ADD, Tag.NOT, Tag.REMOVE, Tag.ABSENT) for term in terms)
        unfinished = bool(terms) and bare_words(text)[-1:] in _openers("more")
        unfinished |= (
            ask is Ask.PLAYERS and _lacks_speaker(text) and not has(words_in(text), "introductions")
        )
        adds = description.only_adds(text) if ask is Ask.DOORS else adds
        return Answer(
            facts=facts,
            adds=adds,
            agrees=description.agrees(text),
            settled=description.settled_rooms(text, self.terms) if ask is Ask.DOORS else (),
            is_bare=ask is Ask.DOORS and self._leaves_room_unsaid(facts, text),
            unfinished=unfinished,
        )

    def _leaves_room_unsaid(self, facts: tuple[Fact, ...], text: str) -> bool:
        room, said = self.question.about, mentions_in(text, self.terms, lists_rooms=False)
        return all(fact.of == room for fact in facts) and all(one.value != room for one in said)

    def _kind_of_home(self, text: str) -> tuple[Fact, ...]:
        words = bare_words(text)
        if (
            self.question.ask not in (Ask.ROOMS, Ask.HOUSE, Ask.IMAGINED)
            or len(words) > LONGEST_KIND
        ):
            return ()
        said = f" {' '.join(words)} "
        terms = self.terms.find(text, Ask.ROOMS, takes_new_names=False)
        is_other = (
            any(t.tag in (Tag.ROOM_NAME, Tag.NOT) for t in terms) or f" {english.THE} " in said
        )
        is_other |= (
            self.question.ask is not Ask.ROOMS
            and any(t.tag is Tag.HOUSE for t in terms)
            and not {*english.INDEFINITE} & {*words}
        )
        homes = load("set_up")["homes"].items()
        kinds = (k for k, home in homes for way in expand(home["say"]) if f" {way} " in said)
        return () if is_other else tuple(Fact(About.KIND, kind) for kind in islice(kinds, 1))

    def _needs_free_reading(self, facts: tuple[Fact, ...], text: str) -> bool:
        lists_rooms = self.question.ask in FOR_ROOMS and all(
            fact.about in (About.ROOM, About.LINE, About.DOOR) and fact.holds for fact in facts
        )
        said = mentions_in(text, self.terms, lists_rooms=False)
        has_floors = any(mention.sort is Sort.FLOOR for mention in said)
        ask, house = self.question.ask, self.draft.house
        rooms = (room for f in facts for room in (*rooms_in(f), f.value * (f.about is About.START)))
        is_new = any(room and room not in house.room for room in rooms)
        is_odd = is_new and ask not in FOR_ROOMS and bool(house.rooms)
        is_odd |= OFFERS.get(ask) is About.DOOR and any(f.about is not About.DOOR for f in facts)
        is_odd &= sum(mention.is_own for mention in said) > (ask is not Ask.START) or has_floors
        # In "it's a flat, with a hall and ...", the rooms are their own and not the sample's.
        is_odd |= ask in FOR_ROOMS and {About.HOUSE, About.ROOM} <= {f.about for f in facts}
        is_odd |= ask is Ask.EXITS and {f.about for f in facts} > {About.EXIT}
        is_stray = _has_stray_name(facts, self.draft) or has(words_in(text), "no_room")
        is_stray |= any(f.about is About.PLAYER and _has_a_label(f.value) for f in facts)
        # The strict reading knows nothing of where a sentence ends, nor of "only".
        is_long = ask in OFFERS and (
            len(list(sentences_in(said))) > 1 or has(said, "limits") or has(said, "nor_doors")
        )
        is_long |= has(said, "denials") and any(one.value == english.OR for one in said)
        is_odd |= ask in (Ask.OBJECTS, Ask.MORE_OBJECTS) and any(
            f.about is About.RULES for f in facts
        )
        return not facts or lists_rooms or has_floors or is_odd or is_stray or is_long


def _placed(fact: Fact, draft: Draft) -> Fact:
    """The garage door is in the garage, if the house has one."""
    room = fact.value.rpartition(" ")[0]
    is_its = fact.about is About.EXIT and not fact.of and room in draft.house.room
    return replace(fact, of=room) if is_its else fact


def _other_exits(facts: tuple[Fact, ...], draft: Draft) -> list[Fact]:
    """Those that a full list of the Exits leaves out."""
    listed = [fact for fact in facts if fact.about is About.EXIT and fact.holds]
    had = (Fact(About.EXIT, way.name, way.room) for way in draft.house.exits)
    return [replace(fact, holds=False) for fact in had if listed[1:] and fact not in listed]


def _is_whole(text: str) -> bool:
    """As in "just Ann and Ben", but not "his name is just Ben"."""
    words = [word for word in words_in(text) if word.value not in BREAKS]
    return bool(length_at(words, 0, "wholly"))


def _has_a_label(name: str) -> bool:
    """As "kids Tyler" has."""
    words = words_in(name)
    return name[0].islower() and words[0].value in load("set_up")["free"]["no_name"].split()


def _names_no_room(fact: Fact, draft: Draft) -> bool:
    rooms = (room for room in rooms_in(fact) if room not in draft.house.room)
    return any(bare_words(room) in phrases("never_rooms") for room in rooms)


def _has_stray_name(facts: tuple[Fact, ...], draft: Draft) -> bool:
    """Whether a word that names nothing, such as "right" or "nowhere", was taken for a new name."""
    house = draft.house
    known = {*draft.names, *house.room, *(n for r in house.rooms for n in (*r.objects, *r.exits))}
    kinds = (
        About.PLAYER,
        About.ROOM,
        About.LINE,
        About.DOOR,
        About.OBJECT,
        About.EXIT,
        About.START,
    )
    names = {
        name for fact in facts if fact.about in kinds for name in (fact.value, fact.of)
    } - known
    tags = (Tag.PERSON, Tag.ROOM_NAME, Tag.OBJECT, Tag.EXIT_NAME)
    new = (name for name in names if not any(name.lower() in stock(tag) for tag in tags))
    words = (word for name in new for word in words_in(name) if word.written)
    return any(
        not may_be_named(word.value)
        and word.value
        not in load("things")["numbers"]
        + load("set_up")["free"]["room_heads"]
        + load("set_up")["free"]["exit_heads"]
        for word in words
    )


def _denies_here(text: str, meaning: Answer, source: Source) -> bool:
    """Whether it is like "no TV, just a lamp", whose "no" is not about the answer before."""
    words = split(text)
    contrasts = set(words) & set(load("set_up")["openers"]["contrast"])
    return bool(
        meaning.facts
        and english.BARE_NO.match(text.lower())
        and (source is Source.KEYBOARD or contrasts)
    )


def _lacks_speaker(text: str) -> bool:
    words = f" {' '.join(bare_words(text))} "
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
