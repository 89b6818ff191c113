"""The names in a free answer, and its clauses. Every other word is kept as a word."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache

from voice_ref.dialogue.interview.tagger import WRITTEN, Tag, Terms
from voice_ref.dialogue.interview.usual import kind_of
from voice_ref.language import english
from voice_ref.language.phrases import BREAKS, Words, bare_words, expand, load, split, word_list

LONGEST = 6  # words in a name
MOST_MODIFIERS = 2


class Sort(Enum):
    WORD = auto()
    ROOM = auto()
    OBJECT = auto()
    EXIT = auto()
    FLOOR = auto()


@dataclass(frozen=True)
class Mention:
    sort: Sort
    value: str  # for a word, as `split` spells it
    written: str = ""  # only the first of the words that one written word makes has this
    is_own: bool = False  # the house has it
    room: str = ""  # of "the kitchen window"


Mentions = Sequence[Mention]


@cache
def phrases(key: str) -> frozenset[Words]:
    return frozenset(map(bare_words, expand(load("set_up")["free"][key])))


@cache
def _no_names() -> frozenset[str]:
    free = load("set_up")["free"]
    words = {*word_list("decoys"), *free["no_name"].split()}
    return frozenset(split(" ".join(words))) - set(free["modifiers"].split())


def may_be_named(word: str) -> bool:
    return word not in _no_names() and word not in BREAKS


def may_name_a_room(word: str) -> bool:
    """Where a room is expected, everyday words such as "hot" and "press" may name one."""
    return may_be_named(word) or (word not in BREAKS and word not in _small_words())


@cache
def _small_words() -> frozenset[str]:
    return frozenset(split(load("set_up")["free"]["no_name"]))


def length_at(said: Mentions, at: int, key: str) -> int:
    """Of the longest phrase of this key that begins here, or 0."""
    words = tuple(m.value if m.sort is Sort.WORD else "" for m in said[at : at + LONGEST])
    return next((n for n in range(len(words), 0, -1) if words[:n] in phrases(key)), 0)


def has(said: Mentions, key: str) -> bool:
    return any(length_at(said, at, key) for at in range(len(said)))


def words_in(text: str) -> list[Mention]:
    return [
        Mention(Sort.WORD, word, "" if at else written)
        for written in WRITTEN.findall(text.replace("’", "'"))
        for at, word in enumerate(split(written))
    ]


def as_written(said: Mentions) -> str:
    return " ".join(one.written for one in said if one.written)


@cache
def _floors() -> dict[Words, str]:
    floors = load("set_up")["floors"].items()
    return {split(phrase): floor for floor, ways in floors for phrase in expand(ways)}


def mentions_in(text: str, terms: Terms, *, lists_rooms: bool) -> list[Mention]:
    """In a list of rooms, everything that can be a room is one, under the speaker's own name."""
    words, found, at = words_in(text), list[Mention](), 0
    while at < len(words):
        spans = (words[at : at + n] for n in range(min(LONGEST, len(words) - at), 0, -1))
        named = ((span, _named(span, terms, lists_rooms=lists_rooms)) for span in spans)
        span, mention = next((pair for pair in named if pair[1]), (words[at : at + 1], words[at]))
        assert mention
        at += len(span)
        if mention.sort is Sort.ROOM and length_at(found, len(found) - 1, "whose"):
            mention = _of_its_owner(mention, words[:at], terms)
        is_heading = _is_new_room(mention) and as_written(words[at : at + 1]) == ":"
        if is_heading and (floor := _floors().get((*english.IN_THE, mention.value))):
            mention = replace(mention, sort=Sort.FLOOR, value=floor)  # "Basement: ..."
        has_stairs = length_at(words, at, "not_rooms") and (words[at].value,) not in _floors()
        if _is_new_room(mention) and not lists_rooms and has_stairs:
            below = terms.on_floor(mention.value)  # "the basement stairs" lead to its first room
            found += [Mention(Sort.ROOM, below, mention.written, is_own=True)] if below else []
            continue
        if mention.sort in (Sort.ROOM, Sort.EXIT) and not (mention.is_own and not lists_rooms):
            mention = _with_modifiers(mention, found, terms)
        if mention.sort is Sort.OBJECT and found and _is_new_room(found[-1]):
            found.pop()  # "a laundry basket"
        if mention.sort is Sort.ROOM and at < len(words) and _numbers(words[at : at + 2]):
            name = f"{mention.value} {words[at].value}"
            mention, at = replace(mention, value=name, written=name), at + 1
        several = mention.value.split(",") if mention.sort is Sort.ROOM else [mention.value]
        found += (replace(mention, value=one) for one in several)
    return _without_retracted(_without_counted(found))


def _without_counted(said: list[Mention]) -> list[Mention]:
    """In "two bedrooms, the big bedroom and the spare room", the names replace the count."""
    rooms = [one for one in said if one.sort is Sort.ROOM]
    for at, first in enumerate(rooms):
        counted = [one for one in rooms[at:] if one.written == first.written and not one.is_own]
        named = rooms[at + len(counted) :][: len(counted)]
        is_alike = all(kind_of(one.value) == kind_of(first.value) for one in named)
        is_count = first.written.lower().partition(" ")[0] in load("things")["numbers"]
        if is_count and counted[1:] and len(named) == len(counted) and is_alike:
            return [one for one in said if one not in counted]
    return said


def _of_its_owner(room: Mention, before: Mentions, terms: Terms) -> Mention:
    """As in "Mia has a TV in her room"."""
    names = (
        (one.value, english.IS, head)
        for one in reversed(before)
        for head in (english.ROOM, room.written)
    )
    own = next(filter(None, map(terms.own_room, names)), None)
    return replace(room, value=own, is_own=True) if own else room


def _is_new_room(mention: Mention) -> bool:
    return mention.sort is Sort.ROOM and not mention.is_own


def _numbers(words: Mentions) -> bool:
    """As in "bedroom five, ...", but not "the hall, two bedrooms" without its comma."""
    is_last = len(words) == 1 or words[1].value in (*BREAKS, english.AND, english.IS)
    return words[0].value in load("things")["numbers"][1:] and is_last


def _named(span: Mentions, terms: Terms, *, lists_rooms: bool) -> Mention | None:
    words, written = tuple(one.value for one in span), as_written(span)
    if written.endswith(english.POSSESSIVE) and words[-1] != english.IS:
        written = written.removesuffix(english.POSSESSIVE)
    is_number = words[0] in load("things")["numbers"] and not words[1:]
    if lists_rooms and words[1:2] == (
        english.AND,
    ):  # "Mum and Dad's room" is kept as it is written
        return None
    if words in phrases("no_room"):
        return Mention(Sort.WORD, english.THE, written)
    if not (lists_rooms or is_number) and (own := terms.own_room(words)):
        return Mention(Sort.ROOM, own, written, is_own=True)
    if words in _floors():
        return Mention(Sort.FLOOR, _floors()[words], written)
    if words[-1:] in phrases("exit_heads") and not (lists_rooms or words[1:]):
        return Mention(Sort.EXIT, words[0], written)
    if not lists_rooms and (thing := terms.known(words, Tag.OBJECT)):
        return None if words in phrases("not_rooms") else Mention(Sort.OBJECT, thing, written)
    if (room := terms.known(words, Tag.ROOM_NAME)) and (
        lists_rooms or words not in phrases("not_rooms")
    ):
        return Mention(Sort.ROOM, room, written)
    return Mention(Sort.ROOM, "", written) if words in phrases("room_heads") else None


def _with_modifiers(head: Mention, before: list[Mention], terms: Terms) -> Mention:
    """The name with the words that lead up to it, which are taken off `before`."""
    if head.sort is Sort.EXIT and before and before[-1].sort is Sort.ROOM:
        room = before.pop()
        name = (
            head.value
            if room.is_own and head.value not in load("set_up")["free"]["bare_exits"]
            else f"{room.written.lower()} {head.value}"
        )
        return replace(head, value=name, room=room.value if room.is_own else "")
    count = _modifiers(before, takes_rooms=not head.value) if "," not in head.value else 0
    is_owned = count == 1 and (before[-1].value,) in phrases("owners")
    if is_owned and head.value and kind_of(head.value) != "bedroom":
        count = 0  # only bedrooms are told apart by whose they are
    lead = before[len(before) - count :]
    del before[len(before) - count :]
    if not (lead or head.value) and before[-1:] and (before[-1].value,) in phrases("named_sizes"):
        lead = [before.pop()]  # "the wee room"
    if not lead:
        return head if head.value else Mention(Sort.WORD, bare_words(head.written)[0], head.written)
    name = f"{as_written(lead)} {head.written.lower()}"
    name = name[0].upper() + name[1:] if english.POSSESSIVE in name else name.lower()
    own = terms.own_room(bare_words(name)) if head.sort is Sort.ROOM else None
    return replace(head, value=own or name, written=name, is_own=bool(own))


def _modifiers(before: Mentions, *, takes_rooms: bool) -> int:
    values = [m.value if m.sort in (Sort.WORD, Sort.OBJECT) else "." for m in before[-6:]]
    values = ["."] * (6 - len(values)) + values
    if takes_rooms and before and _is_new_room(before[-1]) and " " not in before[-1].value:
        return 1  # "the utility area"
    if values[-1] == english.IS and not before[-1].written and may_be_named(values[-2]):
        is_shared = values[-3] == english.AND and values[-4] in load("set_up")["stock"]["parents"]
        return 4 if is_shared else 2  # "Mum and Dad's room"
    if (values[-1],) in phrases("owners"):
        return 1
    count = 0
    while count < len(before) and (
        may_be_named(values[-1 - count]) or not before[-1 - count].written
    ):
        if values[-1 - count] in (english.IS, english.NOT) or count > MOST_MODIFIERS:
            break
        count += 1
    while count and not before[-count].written:
        count -= 1
    return (
        count
        if sum(bool(m.written) for m in before[len(before) - count :]) <= MOST_MODIFIERS
        else 0
    )


def _without_retracted(said: list[Mention]) -> list[Mention]:
    """In "the den, sorry, the hall", the second name takes the place of the first."""
    kept, retracts = list[Mention](), False
    bare = [one for one in said if one.value not in BREAKS]
    starts = {id(bare[at]) for at in range(len(bare)) if length_at(bare, at, "retractions")}
    for one in said:
        retracts |= id(one) in starts
        if retracts and one.sort is not Sort.WORD:
            names = [at for at, old in enumerate(kept) if old.sort is not Sort.WORD]
            if names and kept[names[-1]].sort is one.sort:
                del kept[names[-1] :]
            retracts = False
        kept.append(one)
    return kept


def sentences_in(said: Mentions) -> Iterator[Mentions]:
    """A question states nothing."""
    start = 0
    for at, one in enumerate([*said, Mention(Sort.WORD, ".")]):
        if one.value in (".", "?"):
            if at > start and one.value == ".":
                yield said[start:at]
            start = at + 1


def clauses_in(sentence: Mentions) -> Iterator[Mentions]:
    """A comma or an "and" within a list of names ends no clause."""
    start = 0
    for at, one in enumerate(sentence):
        ends = one.value in (",", english.AND) and not _is_within_a_list(sentence, at)
        begins = length_at(sentence, at, "clauses") and not length_at(sentence, at, "denied_after")
        if at > start and (ends or begins):
            yield sentence[start:at]
            start = at
    yield sentence[start:]


def is_between_items(said: Mentions) -> bool:
    joins = (",", english.AND, english.OR, english.NOR)
    return all(
        m.sort is Sort.WORD and (m.value in joins or (m.value,) in phrases("articles"))
        for m in said
    )


def _describes(word: Mention) -> bool:
    return may_be_named(word.value) or (word.value,) in phrases("sizes")


def _is_within_a_list(sentence: Mentions, at: int) -> bool:
    """Whether names of one sort stand on both sides, and the second is not the subject of more."""
    start = at - (sentence[at - 1].value == ",")
    after = next((i for i in range(at, len(sentence)) if sentence[i].sort is not Sort.WORD), 0)
    if not (start > 0 and after and sentence[start - 1].sort is sentence[after].sort):
        return False
    lead = [m for m in sentence[at:after] if sentence[after].sort is Sort.ROOM or not _describes(m)]
    has_comma = any(one.value == "," for one in sentence[start:after])
    is_subject = has_comma and not is_between_items(sentence[after + 1 : after + 2])
    return is_between_items(lead) and not (is_subject and sentence[after].sort is Sort.ROOM)
