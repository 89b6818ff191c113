"""From spans to facts, with each name as the house knows it, or else as it was said."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise, product

from voice_ref.game import RULEBOOKS
from voice_ref.game.evening import Level, Series
from voice_ref.game.house import Exit, House
from voice_ref.language import english
from voice_ref.language.facts import ALSO, EVERYONE, HERE, About, Fact
from voice_ref.language.names import as_player_name, as_room_name, same_room_names
from voice_ref.language.phrases import Words, load, name_words
from voice_ref.language.spans import Name, Span
from voice_ref.language.vocabulary import Vocabulary, is_an_exit

FLOORS = {"below": -1, "ground": 0, "upper": 1, "top": 2}
LONGEST_DISPUTE = 200  # letters
MOST_OF_A_KIND = 9


@dataclass(frozen=True)
class _Statement:
    """One span, with those of its breath that came before it."""

    span: Span
    earlier: Sequence[Span]
    vocabulary: Vocabulary

    @property
    def holds(self) -> bool:
        return self.span.stance != "not"

    def carried(self, role: str, *labels: str) -> list[Name]:
        """The names in a role or, if it has none, those of the last span with such a label."""
        last = next((span for span in reversed(self.earlier) if span.label in labels), None)
        return self.span.named(role) or (last.named(role) if last else [])

    @property
    def first_player(self) -> str:
        return next(iter(self.players()), "")

    def players(self, *, are_new: bool = False) -> list[str]:
        return [self.player(name, is_new=are_new) for name in self.span.named("who")]

    def player(self, name: Name, *, is_new: bool = False) -> str:
        return self.vocabulary.player(name.words, exactly=is_new) or as_player_name(name.written)

    def room(self, name: Name, *, is_new: bool = False) -> str:
        """A room that is introduced is not taken for one that merely has a like name."""
        rooms, places = self.vocabulary.house.room, self.vocabulary.places(name.words)
        if self.holds and (is_new or name.after in load("things")["new_room_after"]):
            words = name_words(name.written)
            found = [r for r in rooms if r in places and words in same_room_names(r)]
        else:
            found = [room for room in rooms if room in places]
        return found[0] if len(found) == 1 else as_room_name(name.written)

    def subjects(self) -> list[str]:
        """The rooms that it is about: its own, where the speaker is, or the last that was named."""
        if own := self.span.named("room"):
            return [self.room(name) for name in own]
        if not set(load("things")["here"]).isdisjoint(self.span.words):
            return [HERE]
        return [self.last_room()]

    def last_room(self) -> str:
        for at in reversed(range(len(self.earlier))):
            last = _Statement(self.earlier[at], self.earlier[:at], self.vocabulary)
            if last.span.label == self.span.label == "exit":  # two Exits are seldom in one room
                break
            if names := last.span.named("room") or last.span.named("to"):
                return last.room(names[-1])
        return ""

    def thing(self, name: Name) -> str:
        return self.vocabulary.thing(name.words) or as_room_name(name.written).lower()

    def text(self, role: str) -> str:
        name = self.span.first(role)
        stake = name.after if name and name.after in ("loser", "winner") else ""
        return as_text(f"{stake} {name.written}").rstrip(" .?!,") if name else ""


def facts_of(span: Span, earlier: Sequence[Span], vocabulary: Vocabulary) -> tuple[Fact, ...]:
    return tuple(dict.fromkeys(STATEMENTS[span.label](_Statement(span, earlier, vocabulary))))


def as_the_house_suggests(facts: tuple[Fact, ...], house: House) -> tuple[Fact, ...]:
    """The tagger often misses which half of a move is the denial, and a whole house shows it.

    People seldom tell it what it has, or deny what it lacks. So a thing that is named with a room
    that has it and with one that does not is moved, and one that is denied is not also affirmed.
    """
    things = [fact for fact in facts if fact.about is About.OBJECT and fact.of in house.room]
    if not house.complete or not things:
        return facts

    def is_had(fact: Fact) -> bool:
        return fact.value in house.room[fact.of].objects

    def meant(fact: Fact) -> Fact:
        same = [one for one in things if one.value == fact.value]
        is_moved = len({one.of for one in same}) == len({is_had(one) for one in same}) == 2
        is_denied = replace(fact, holds=False) in same
        return replace(fact, holds=not (is_had(fact) if is_moved else is_denied))

    return tuple(dict.fromkeys(meant(fact) if fact in things else fact for fact in facts))


def as_text(written: str) -> str:
    """A player's own words, as they are kept."""
    printable = "".join(letter if letter.isprintable() else " " for letter in written)
    return " ".join(printable.split())[:LONGEST_DISPUTE]


def count_in(words: Words) -> int | None:
    things = load("things")
    counts = things["counts"] | {word: number for number, word in enumerate(things["numbers"])}
    found = (int(w) if w.isdecimal() and len(w) < 4 else counts.get(w) for w in words)
    return next((count for count in found if count is not None), None)


def _count(said: _Statement, role: str = "count") -> int | None:
    name = said.span.first(role)
    return count_in(name.words) if name else None


def _rooms(said: _Statement) -> Iterator[Fact]:
    own, has_floor = said.span.named("room"), bool(said.span.named(*FLOORS))
    if has_floor and not (said.holds or own):
        return  # "not upstairs" takes no room away
    names = said.carried("room", "rooms") if has_floor else own
    is_list = len(names) > 1 or any(span.label == "rooms" for span in said.earlier)
    for name in names:
        floor = _floor_of(name, said) if has_floor else None
        for room in _each_room(said, name, floor, is_list=is_list and bool(own)):
            yield Fact(About.ROOM, room, holds=said.holds)
            if floor is not None and said.holds:
                yield Fact(About.FLOOR, str(floor), room)


def _floor_of(room: Name, said: _Statement) -> int | None:
    """A span's floors are each said before their rooms, or each after them."""
    names = said.span.named("room", *FLOORS)
    at = next((at for at, name in enumerate(names) if name is room), len(names))
    before, after = ([n for n in some if n.role in FLOORS] for some in (names[:at], names[at:]))
    mark = before[-1] if names[0].role in FLOORS or not after else after[0]
    floor, last = FLOORS[mark.role], names[names.index(mark) - 1]
    is_its_own = floor and load("set_up")["floor_of"].get(last.words[0]) == floor
    if mark in after and last is not room and is_its_own:
        return None  # as in "a hall, and a cellar underneath"
    has_upper = 1 in said.vocabulary.house.floors or any(s.named("upper") for s in said.earlier)
    is_american = floor == 2 and "second" in said.span.words and not has_upper
    return 1 if is_american else floor


def _each_room(said: _Statement, name: Name, floor: int | None, *, is_list: bool) -> list[str]:
    count, numbers = count_in(name.words[:1]), load("things")["numbers"]
    if count and not name.words[1:]:
        return []
    if count and name.words[1] != "car":
        kind = as_room_name(english.singular(name.written.split(maxsplit=1)[-1]))
        if count == 1:
            return [kind]
        if english.is_plural(name.words[-1]):
            return [f"{kind} {numbers[n + 1]}" for n in range(min(count, MOST_OF_A_KIND))]
    is_known = name.after == "the" and said.vocabulary.house.complete
    room, house = said.room(name, is_new=is_list and not is_known), said.vocabulary.house
    floors = {house.room[room].floor} if room in house.room else set()
    for span in said.earlier:
        if any(other.words == name.words for other in span.named("room")) and span.stance != "not":
            floors |= {FLOORS[one.role] for one in span.named(*FLOORS)}
    is_another = name.after in load("things")["new_room_after"] and said.span.named("room")
    if said.holds and floor is not None and floors - {floor} and is_another:
        return [f"{load('set_up')['floor_words'][str(floor)]} {room}"]
    return [room]


def _doors(said: _Statement) -> Iterator[Fact]:
    span = said.span
    ends = [said.room(name) for name in span.named("to") or span.named("room")[1:]]
    starts = said.subjects() if span.named("to") else said.subjects()[:1]
    if ends[1:] and starts == [""]:  # one of them is the room that leads to the rest
        known = [room for room in ends if room in said.vocabulary.house.room]
        starts = known if len(known) == 1 else ends[:1]
    if not ends and not span.named("via"):  # "the hall does, though"
        ends = [said.room(name) for name in said.carried("to", "door")]
    if middle := [said.room(name) for name in span.named("via")]:
        pairs = [*product(starts, middle[:1]), *pairwise(middle), *product(middle[-1:], ends)]
    else:
        pairs = list(product(starts, ends))
    if not pairs and span.named("room"):  # "the study is next door"
        pairs = [(said.last_room(), starts[0])]
    pairs = [pair for pair in pairs if {"upstairs", "downstairs"}.isdisjoint(pair)]
    return (Fact(About.DOOR, end, start, said.holds) for start, end in pairs if start != end)


def _objects(said: _Statement) -> Iterator[Fact]:
    names = said.span.named("room", "thing")
    runs = [list(run) for _, run in groupby(names, lambda name: name.role)]
    pairs = list(product(said.subjects(), said.carried("thing", "has")))
    if runs[3:] and not len(runs) % 2:  # "a lamp in the hall and a bin in the den"
        rooms, things = (runs[::2], runs[1::2])[:: 1 if names[0].role == "room" else -1]
        both = zip(rooms, things, strict=True)
        pairs = [(said.room(room), thing) for two in both for room, thing in product(*two)]
    for room, name in pairs:
        yield Fact(About.OBJECT, said.thing(name), room, said.holds)


def _exits(said: _Statement) -> Iterator[Fact]:
    names = said.carried("out", "exit") if said.span.named("room") else said.span.named("out")
    rooms = said.subjects()
    if names[1:] and not said.span.named("room") and not is_an_exit(" ".join(names[0].words)):
        rooms, names = [said.room(names[0])], names[1:]  # "the porch window"
    if len(names) == 1 and not said.span.named("room") and _is_a_rooms_own(names[0], said):
        (name,), (room, _, window) = names, names[0].written.rpartition(" ")
        rooms = [said.room(replace(name, written=room, words=name.words[:-1]))]
        names = [replace(name, written=window, words=name.words[-1:])]
    for room in rooms:
        for name in names:
            ways = [p for p in said.vocabulary.places(name.words) if isinstance(p, Exit)]
            is_same = [
                way.name for way in ways if not said.holds or name_words(way.name) == name.words
            ]
            yield Fact(About.EXIT, (is_same or [as_room_name(name.written)])[0], room, said.holds)
        if not names and room:
            yield Fact(About.EXIT, "", room, said.holds)


def _is_a_rooms_own(name: Name, said: _Statement) -> bool:
    """As "the bathroom window" and "the kitchen door" are. A garage door may lead to the garage."""
    if name.words[-1] == "door":
        return " ".join(name.words[:-1]) in load("set_up")["stock"]["usual_rooms"]
    room, usual = name.words[:-1], (one for kind in load("things")["rooms"] for one in kind)
    is_room = bool(room) and (said.vocabulary.places(room) or room in map(name_words, usual))
    return name.words[-1] == "window" and bool(is_room)


def _renaming(about: About) -> Callable[[_Statement], Iterator[Fact]]:
    def facts(said: _Statement) -> Iterator[Fact]:
        old, new = said.span.first("who", "room", "to"), said.span.first("new")
        if old and old.role == "who" and not said.vocabulary.places(old.words):
            was, cased = said.player(old), as_player_name
            if about is About.ALIAS and not (said.holds or new):  # "forget the name Daddy"
                others = (n for n in said.span.named("who") if cased(n.written) != was)
                new = next(
                    (replace(n, written=n.written.removeprefix(f"{was} ")) for n in others), None
                )
        elif old:
            was, cased = said.room(old), as_room_name
        else:
            was, cased = "", lambda written: written
        if new or not said.holds:
            yield Fact(about, cased(new.written) if new else "", was, said.holds)

    return facts


def _same_room(said: _Statement) -> Iterator[Fact]:
    rooms = [said.room(name) for name in said.span.named("room", "to", "new")]
    return (Fact(About.SAME_ROOM, room, rooms[-1]) for room in rooms[:-1] if said.holds)


def _players(said: _Statement) -> Iterator[Fact]:
    holds = said.holds != (said.span.label == "leaves")
    if said.holds or not holds:  # "I'm not leaving" brings nobody in
        names, of = (
            said.players(are_new=holds),
            ALSO if holds and said.span.label == "joins" else "",
        )
        for name in [*names, ""] if not names or _speaker_is_unnamed(said.span) else names:
            yield Fact(About.PLAYER, name, of, holds)


def _speaker_is_unnamed(span: Span) -> bool:
    """As in "me and Tom"."""
    speaker, text = load("things")["speaker"], f" {' '.join(span.words)} "
    is_there, is_named = (any(f" {one} " in text for one in speaker[k]) for k in ("too", "named"))
    return span.label == "players" and is_there and not is_named


def _stands_in(said: _Statement) -> Iterator[Fact]:
    new = said.span.first("new")
    yield Fact(About.STANDS_IN, said.player(new, is_new=True) if new else "", said.first_player)


def _team(said: _Statement) -> Iterator[Fact]:
    number = sum(span.label == "team" for span in said.earlier)
    for name in said.players(are_new=True) or ([] if said.holds else said.vocabulary.players):
        yield Fact(About.TEAM, name, str(number), said.holds)


def _starts(said: _Statement) -> Iterator[Fact]:
    players = said.players() or ["" if {"i", "me"} & set(said.span.words) else EVERYONE]
    if said.vocabulary.in_set_up and said.players() and said.span.words[0] in ("i", "me"):
        players.append("")  # "me and Ravi"
    players = [EVERYONE] if said.span.label == "all_in" else players
    for player, name in product(players, said.carried("to", "is_in", "all_in")[:1]):
        yield Fact(About.START, said.room(name), player, said.holds)
    if not said.carried("to", "is_in", "all_in"):  # "Ravi is here too"
        yield from (Fact(About.START, HERE, player, said.holds) for player in said.players())


def _amount(about: About, sign: str = "") -> Callable[[_Statement], Iterator[Fact]]:
    def facts(said: _Statement) -> Iterator[Fact]:
        count = _count(said) or (1 if sign else None)
        is_for_all = about is About.LIVES and {"i", "me"}.isdisjoint(said.span.words)
        for player in said.players() or [EVERYONE if is_for_all else ""]:
            yield Fact(about, "" if count is None else f"{sign}{count}", player)

    return facts


def _best_of(said: _Statement) -> Iterator[Fact]:
    wins = _count(said, "wins")
    yield Fact(About.SERIES, Series.BEST_OF, str(2 * wins - 1 if wins else _count(said) or 3))


def _cards(said: _Statement) -> Iterator[Fact]:
    is_dealt = said.holds == (said.span.label == "dealt_cards")
    return (Fact(About.CARDS, player, holds=is_dealt) for player in said.players() or [""])


def _things(about: About, of: str = "") -> Callable[[_Statement], Iterator[Fact]]:
    return lambda said: (
        Fact(about, said.thing(name), of, said.holds)
        for name in said.carried("thing", "has", "weapon")
    )


def _just(*facts: Fact) -> Callable[[_Statement], Iterator[Fact]]:
    return lambda said: iter(facts if said.holds else ())


STATEMENTS: dict[str, Callable[[_Statement], Iterator[Fact]]] = {
    "rooms": _rooms,
    "door": _doors,
    "has": _objects,
    "exit": _exits,
    "weapon": _things(About.WEAPON),
    "own_card": _things(About.OWN_CARD, "melee"),
    "leave_out": lambda s: (
        Fact(About.LEFT_OUT, s.room(n), holds=s.holds) for n in s.span.named("room", "to")
    ),
    "no_dispute": lambda _: iter([Fact(About.DISPUTE, holds=False)]),
    "rename": _renaming(About.RENAMED),
    "alias": _renaming(About.ALIAS),
    "same_room": _same_room,
    **{kind: _just(Fact(About.KIND, kind)) for kind in load("set_up")["homes"]},
    "use_house": lambda said: iter([Fact(About.HOUSE, said.text("new"))]),
    "name_house": lambda said: iter([Fact(About.HOUSE_NAME, said.text("new"))]),
    "whole_house": lambda said: iter([Fact(About.COMPLETE, holds=said.holds)]),
    **dict.fromkeys(("players", "joins", "leaves"), _players),
    "stands_in": _stands_in,
    "team": _team,
    "first": lambda said: (Fact(About.FIRST, name) for name in said.players()[:1] if said.holds),
    **dict.fromkeys(("is_in", "all_in"), _starts),
    "play_bot": lambda said: iter([Fact(About.BOT, holds=said.holds)]),
    **{f"{level}_bot": _just(Fact(About.LEVEL, level)) for level in Level},
    **{rules: _just(Fact(About.RULES, rules)) for rules in RULEBOOKS},
    **dict.fromkeys(("paper_cards", "dealt_cards"), _cards),
    "quick_deck": lambda said: iter([Fact(About.QUICK, holds=said.holds)]),
    "best_of": _best_of,
    **{one: _just(Fact(About.SERIES, one)) for one in (Series.TOURNAMENT, Series.WINNER_STAYS_ON)},
    "one_match": _just(Fact(About.SERIES)),
    "handicap": _amount(About.HAND),
    "extra_card": _amount(About.HAND, "+"),
    "fewer_cards": _amount(About.HAND, "-"),
    "lives": _amount(About.LIVES),
    "extra_life": _amount(About.LIVES, "+"),
    "set_dispute": lambda said: iter([Fact(About.DISPUTE, said.text("about"), holds=said.holds)]),
    "side": lambda said: iter([Fact(About.SIDE, said.text("about"), said.first_player)]),
}
