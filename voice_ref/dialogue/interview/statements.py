"""From names and cue words to facts.

The terms of a sentence are written as letters (see `Tag`), and each shape below takes what it can
from the front. A sentence with anything left over is talk. What a sentence leaves unsaid, such as
which room has the lamp, comes from the question.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from voice_ref.dialogue.interview import usual
from voice_ref.dialogue.interview.draft import (
    FOR_CHANGES,
    FOR_PLAYERS,
    FOR_ROOMS,
    About,
    Ask,
    Draft,
    Fact,
    Question,
)
from voice_ref.dialogue.interview.tagger import Tag, Term
from voice_ref.language import english

Facts = Iterator[Fact]
ABOUT_A_ROOM = (Ask.DOORS, Ask.OBJECTS, Ask.EXIT_NAME)


class _TalkError(Exception):
    """The words have the shape of a statement, but nothing calls for it."""


def facts_in(terms: list[Term], question: Question, draft: Draft) -> tuple[Fact, ...]:
    """What the terms state. Nothing, if they are talk."""
    signed = list(_signed(_with_rooms_of_exits(terms) if question.ask is Ask.EXITS else terms))
    letters, reader = "".join(term.tag for term in signed), _Reader(question, draft, terms)
    facts: list[Fact] = []
    at = 0
    while at < len(letters):
        found = ((shape.match(letters, at), read) for shape, read in _SHAPES)
        match, read = next(((m, read) for m, read in found if m), (None, None))
        if not (match and read):
            return ()
        try:
            facts += read(reader, signed[at : match.end()])
        except _TalkError:
            return ()
        at = match.end()
    # A player who is named twice is kept so, to be refused.
    once = (f for at, f in enumerate(facts) if f.about is About.PLAYER or f not in facts[:at])
    return _with_renaming(_without_absent(tuple(once), draft), draft)


def _with_rooms_of_exits(terms: list[Term]) -> list[Term]:
    """In "the front door and the bedroom window", only the window is the bedroom's."""
    letters = "".join("," if t.tag == "&" and t.written != english.AND else t.tag for t in terms)
    rooms = {found.start(1) for found in re.finditer("(?:^|&)_*(R)E(?=&|$)", letters)}
    return [replace(t, tag=Tag.ROOM_OF_EXIT) if at in rooms else t for at, t in enumerate(terms)]


def _plain(terms: list[Term]) -> list[Term]:
    """Without small words, and without a name that is taken back: "a chair, no, a table"."""
    kept: list[Term] = []
    for term, following in zip(terms, [*terms[1:], Term(Tag.SMALL)], strict=False):
        is_cry = term.written.lower() == english.NO and (
            following.tag in (Tag.SMALL, Tag.SEPARATOR)
            or following.written.lower().startswith(english.SUBJECTS)
        )
        if is_cry and not kept and terms[-1] is not term:
            continue  # "no, we have paper cards" does not deny the paper cards
        if (is_cry or term.tag is Tag.I_MEAN) and kept:
            kept = kept[:-1] if kept[-1].tag in "ROEP" and terms[-1] is not term else kept
        elif term.tag in "hl" and term.written.lower().startswith(english.RELATIVE):
            kept += [*_all(kept[-1:], "R"), term]  # "to the hall, which leads to the den"
        elif term.tag not in (Tag.SMALL, Tag.SEPARATOR):
            kept.append(term)
    return kept


def _signed(terms: list[Term]) -> Iterator[Term]:
    """The terms that matter. "Not" denies the next name, and "remove" all to the next statement."""
    once = onward = False
    terms = _plain(terms)
    for term, following in zip(terms, [*terms[1:], Term(Tag.SMALL)], strict=False):
        if term.tag in (Tag.NOT, Tag.REMOVE, Tag.ADD):
            once, onward = term.tag is Tag.NOT, term.tag is Tag.REMOVE
            continue
        onward &= not (term.tag is Tag.ROOM_NAME and following.tag in (Tag.HAS, Tag.LEADS))
        yield replace(term, holds=not (once or onward))
        once &= term.tag not in "ROEPC"


def _without_absent(facts: tuple[Fact, ...], draft: Draft) -> tuple[Fact, ...]:
    """In "a fridge but no table", a table that was never noted is only a remark."""

    def is_remark(fact: Fact) -> bool:
        room = draft.house.room.get(fact.of)
        denied = fact.about is About.OBJECT and not fact.holds
        return bool(denied and room and fact.value not in room.objects)

    return tuple(fact for fact in facts if not is_remark(fact)) or facts


def _with_renaming(facts: tuple[Fact, ...], draft: Draft) -> tuple[Fact, ...]:
    """With "not Don, Tom" the turn order stays, as the doors do with "not the den, the hall"."""
    if len(facts) == 2 and facts[0].holds != facts[1].holds:
        old, new = sorted(facts, key=lambda fact: fact.holds)
        kinds = {old.about, new.about}
        is_new = new.value not in (*draft.names, *draft.house.room)
        if is_new and (kinds == {About.PLAYER} or kinds <= {About.ROOM, About.LINE}):
            return (Fact(About.RENAMED, new.value, old.value),)
    return facts


def _all(terms: list[Term], tags: str) -> list[Term]:
    return [term for term in terms if term.tag in tags]


class _Reader:
    def __init__(self, question: Question, draft: Draft, terms: list[Term]) -> None:
        self.ask, self.about, self.draft = question.ask, question.about, draft
        self.subjects = [question.about] if question.ask in ABOUT_A_ROOM else []
        self.named: set[str] = set()
        self.adds = any(term.tag in (Tag.ADD, Tag.NOT, Tag.REMOVE) for term in terms)
        self.of_players = self.ask in FOR_PLAYERS or bool(_all(terms, "pCK"))

    def subject(self, terms: list[Term]) -> Facts:
        self.subjects = [term.value for term in _all(terms, "R")]
        yield from ()

    def contents(self, terms: list[Term]) -> Facts:
        things = _all(terms, "OEz") or _all(terms, "e")
        for room in self.subjects or [""]:
            for thing in things:
                is_exit = thing.tag in "Ee"
                expected = self.adds or (is_exit and self.ask is Ask.EXITS)
                if not (room or expected):
                    raise _TalkError
                about = About.EXIT if is_exit else About.OBJECT if thing.value else About.EMPTY
                yield Fact(about, thing.value, room, thing.holds)

    def placed(self, terms: list[Term]) -> Facts:
        self.subjects = [term.value for term in _all(terms, "RQ")]
        yield from self.contents(terms)
        if self.ask is Ask.EXITS:  # the next one may be anywhere
            self.subjects = []

    def listed(self, terms: list[Term]) -> Facts:
        """A room and then things, with no word between: "kitchen window"."""
        if self.ask is Ask.DOORS and terms[0].value != self.about:
            yield from self.rooms(terms[:1])
        else:
            self.subjects = [terms[0].value]
        yield from self.contents(terms)

    def added(self, terms: list[Term]) -> Facts:
        """As in "add a lamp to the kitchen", or "front door, hallway"."""
        if self.adds or self.ask in (Ask.EXITS, Ask.EXIT_ROOM):
            yield from self.placed(terms)
        else:
            yield from self.contents(terms[:-1])
            yield from self.rooms(terms[-1:])

    def doors(self, terms: list[Term]) -> Facts:
        if not self.subjects:
            raise _TalkError
        rooms = _all(terms, "R")
        if _all(terms, "y"):
            others = [*self.subjects, *(room.value for room in rooms)]
            rooms = [Term(Tag.ROOM_NAME, r) for r in self.draft.house.room if r not in others]
        if self.ask is Ask.DOORS:  # "the kitchen, but not the bedroom" takes no door away
            joined = [*self.draft.house.adjacent.get(self.subjects[0], ()), *self._guessed()]
            rooms = [room for room in rooms if room.holds or room.value in joined]
        for subject in self.subjects:
            yield from (Fact(About.DOOR, room.value, subject, room.holds) for room in rooms)

    def _guessed(self) -> list[str]:
        """The rooms that the subject was guessed to lead to."""
        if Question(Ask.USUAL_DOORS) in self.draft.answered:
            return []
        doors = ((door.of, door.value) for door in usual.doors(self.draft))
        return [room for door in doors if self.subjects[0] in door for room in door]

    def all_lead(self, terms: list[Term]) -> Facts:
        yield from self.subject(terms)
        yield from self.doors(terms[:1])

    def joined(self, terms: list[Term]) -> Facts:
        first, *others = _all(terms, "R")
        yield from (Fact(About.DOOR, room.value, first.value, first.holds) for room in others)

    def rooms(self, terms: list[Term]) -> Facts:
        ask, rooms = self.ask, _all(terms, "R")
        are_new = rooms and all(
            room.holds and room.value not in self.draft.house.room for room in rooms
        )
        if ask is Ask.DOORS and not (self.adds and are_new):
            self.subjects = [self.about]
            yield from self.doors([t for t in terms if t.value != self.about])
        elif _all(terms, "y"):
            raise _TalkError
        elif (
            ask in FOR_ROOMS
            or (self.adds and (ask is not Ask.START or are_new))
            or terms[0].tag is Tag.ROOM
        ):
            for room in rooms:
                about = About.LINE if ask is Ask.LINE and room.holds else About.ROOM
                yield Fact(about, room.value, holds=room.holds)
        elif ask in (Ask.MORE_DOORS, Ask.WHICH_DOORS) and len(rooms) == 2:
            yield from self.joined(rooms)
        elif ask is Ask.EXITS and are_new and terms[0].tag is Tag.ROOM_NAME:  # "the balcony"
            yield from (Fact(About.EXIT, room.value) for room in rooms)
        elif ask is Ask.EXITS:
            yield from (Fact(About.EXIT, "", room.value) for room in rooms)
        elif ask in (Ask.START, Ask.EXIT_ROOM) and len(kept := [r for r in rooms if r.holds]) == 1:
            is_start, name = ask is Ask.START, kept[0].value
            yield (
                Fact(About.START, name, self.about)
                if is_start
                else Fact(About.EXIT, self.about, name)
            )
        elif not any(room.holds for room in rooms):
            yield from (Fact(About.ROOM, room.value, holds=False) for room in rooms)
        else:
            raise _TalkError

    def left_out(self, terms: list[Term]) -> Facts:
        for term in _all(terms, "RP"):
            is_room, back = term.tag is Tag.ROOM_NAME, bool(_all(terms, "k"))
            about = About.LEFT_OUT if is_room else About.PLAYER
            yield Fact(about, term.value, holds=is_room != back)

    def weapons(self, terms: list[Term]) -> Facts:
        for thing in _all(terms, "O"):
            yield Fact(About.WEAPON, thing.value, holds=thing.holds and not _all(terms, "W"))

    def players(self, terms: list[Term]) -> Facts:
        absent = bool(_all(terms, "X"))
        if not (self.of_players or self.adds or absent):
            raise _TalkError
        for term in _all(terms, "PC"):
            holds = term.holds and not absent
            self.named.add(term.value)
            if term.tag is Tag.BOT:
                yield Fact(About.BOT, holds=holds)
            elif not holds or term.value not in self.draft.names or self.ask is Ask.PLAYERS:
                yield Fact(About.PLAYER, term.value, holds=holds)

    def _who(self, terms: list[Term]) -> Facts:
        """Those who are named along with something else join by that, if players are asked for."""
        if self.ask in FOR_PLAYERS:
            yield from self.players([t for t in _all(terms, "P") if t.value not in self.named])

    def starts(self, terms: list[Term]) -> Facts:
        yield from self._who(terms)
        names = [term.value for term in _all(terms, "P")]
        names += self.draft.people if _all(terms, "Y") else []
        names += [e.name for e in self.draft.entrants if e.bot and _all(terms, "C")]
        if not names and self.ask is not Ask.START:
            raise _TalkError
        yield from (Fact(About.START, terms[-1].value, name) for name in names or [self.about])

    def cards(self, terms: list[Term]) -> Facts:
        yield from self._who(terms)
        (cards,) = _all(terms, "D")
        dealt = (cards.value == "dealt") == cards.holds
        for name in [term.value for term in _all(terms, "P")] or [""]:
            yield Fact(About.CARDS, name, holds=dealt)

    def first(self, terms: list[Term]) -> Facts:
        yield Fact(About.FIRST, terms[0].value)

    def level(self, terms: list[Term]) -> Facts:
        has_bot = any(entrant.bot for entrant in self.draft.entrants)
        if not (has_bot or _all(terms, "C") or self.ask is Ask.OPPONENT):
            raise _TalkError
        if not has_bot:
            yield Fact(About.BOT)
        yield from (Fact(About.LEVEL, term.value) for term in _all(terms, "V") if term.holds)

    def rulebook(self, terms: list[Term]) -> Facts:
        yield from (Fact(About.RULES, term.value) for term in _all(terms, "K") if term.holds)

    def house(self, terms: list[Term]) -> Facts:
        if self.ask in FOR_CHANGES and not terms[-1].holds:
            raise _TalkError
        yield Fact(About.HOUSE, terms[-1].value)

    def nothing(self, terms: list[Term]) -> Facts:
        yield from ()


def _shape(pattern: str) -> re.Pattern[str]:
    """A regular expression over the names of tags."""
    return re.compile(re.sub(r"[A-Z_]+", lambda name: Tag[name[0]], pattern).replace(" ", ""))


_THINGS = "(?:EXIT? [OBJECT EXIT_NAME NOTHING]+ EXIT? | EXIT)"
_ROOMS = "(?:ROOM_NAME (?![HAS LEADS]))+"  # none of which is the subject of the next statement
_SHAPES: list[tuple[re.Pattern[str], Callable[[_Reader, list[Term]], Facts]]] = [
    (_shape(pattern), read)
    for read, pattern in (
        (_Reader.rulebook, "[HAS PLAYER]? RULEBOOK"),  # we play classic
        (_Reader.house, "PLAYER? INSIDE? HOUSE"),  # play in the flat
        (
            _Reader.level,
            "[PLAYER HAS]? (?:LEVEL BOT | BOT INSIDE? LEVEL | LEVEL)",
        ),  # the bot on easy
        (_Reader.cards, "(?:PERSON+ | EVERYONE) [HAS HAVE]? CARDS"),  # Ann has paper cards
        # paper cards for Ann
        (
            _Reader.cards,
            "[HAS HAVE]? CARDS (?:PERSON+ (?![HAS HAVE CARDS INSIDE STARTS]) | EVERYONE)?",
        ),
        (
            _Reader.starts,
            "(?:[PERSON BOT]+ | EVERYONE) [INSIDE STARTS] ROOM_NAME",
        ),  # Ann in the den
        # Ann, den
        (_Reader.starts, "[PERSON BOT] ROOM_NAME (?![HAS LEADS ROOM_NAME]) | STARTS ROOM_NAME"),
        (_Reader.first, "PERSON FIRST"),  # Ann goes first
        # leave out the den
        (
            _Reader.left_out,
            "[LEAVE_OUT BRING_BACK] [ROOM_NAME PERSON]+ | [ROOM_NAME PERSON]+ LEFT_OUT",
        ),
        # Ann and Ben are playing
        (
            _Reader.players,
            "[PLAYER HAS]? (?:[PERSON BOT] (?![INSIDE STARTS CARDS FIRST]))+ [PLAYER ABSENT]?",
        ),
        (_Reader.weapons, "OBJECT+ [WEAPON NO_WEAPON] | WEAPON OBJECT+"),  # the mop is a weapon
        (_Reader.all_lead, "ALL_ROOMS [LEADS LEAD] ROOM_NAME"),  # they all lead to the hall
        # between the hall and the den
        (_Reader.joined, "BETWEEN ROOM_NAME LEADS? ROOM_NAME | ROOM_NAME ROOM_NAME JOINED"),
        (
            _Reader.subject,
            "ROOM_NAME+ (?=[HAVE LEAD]) | ROOM_NAME (?=[HAS LEADS])",
        ),  # the den has ...
        (
            _Reader.subject,
            "INSIDE ROOM_NAME (?=[HAS HAVE]? [OBJECT EXIT_NAME NOTHING])",
        ),  # in the den ...
        (_Reader.doors, f"[LEADS LEAD] (?:ALL_ROOMS (?:{_ROOMS})? | {_ROOMS})"),  # leads to the den
        (
            _Reader.placed,
            f"ROOM_OF_EXIT EXIT_NAME | {_THINGS} INSIDE ROOM_NAME",
        ),  # a lamp in the den
        (_Reader.listed, "ROOM_NAME [OBJECT EXIT_NAME NOTHING]+ (?!INSIDE)"),  # kitchen window
        # add a lamp to the den
        (_Reader.added, "EXIT? [OBJECT EXIT_NAME]+ ROOM_NAME (?![HAS LEADS OBJECT EXIT_NAME])"),
        (_Reader.added, "EXIT_NAME ROOM_NAME (?![HAS LEADS])"),  # front door, hall
        (_Reader.contents, f"[HAS HAVE]? {_THINGS}"),  # has a lamp
        (_Reader.rooms, f"ALL_ROOMS (?:{_ROOMS})?"),  # all but the den
        # the hall and the den
        (
            _Reader.rooms,
            "[ROOM INSIDE HAVE]? (?:ROOM_NAME (?![HAS LEADS OBJECT EXIT_NAME NOTHING]))+",
        ),
        (_Reader.nothing, "PLAYER"),  # ... are playing
    )
]
