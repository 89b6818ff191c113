"""Facts in a free answer, in which most words are no part of any fact.

`statements` reads an answer whose every word is known. Here only the names count, with how they are
grouped and whether they are denied: two rooms in a clause have a door between them, and a thing
is in the room that it is named with. What a clause lacks comes from the clause before.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from voice_ref.dialogue.interview import usual
from voice_ref.dialogue.interview.draft import (
    FOR_PLAYERS,
    FOR_ROOMS,
    YES_OR_NO,
    About,
    Ask,
    Draft,
    Fact,
    Question,
)
from voice_ref.dialogue.interview.mentions import (
    Mention,
    Mentions,
    Sort,
    clauses_in,
    has,
    is_between_items,
    length_at,
    may_be_named,
    mentions_in,
    phrases,
    sentences_in,
    words_in,
)
from voice_ref.dialogue.interview.player_list import players_in
from voice_ref.dialogue.interview.room_list import rooms_listed
from voice_ref.dialogue.interview.tagger import Tag, Terms, stock
from voice_ref.language import english
from voice_ref.language.phrases import split

ABOUT_DOORS = (Ask.DOORS, Ask.MORE_DOORS, Ask.WHICH_DOORS)
LONGEST_SHORT = 10  # words
ABOUT_EXITS = (Ask.EXITS, Ask.EXIT_ROOM, Ask.EXIT_NAME)


@dataclass
class _Group:
    """Names of one sort that are listed together."""

    names: list[Mention]
    holds: bool
    lead: Mentions  # the words since the group before

    @property
    def sort(self) -> Sort:
        return self.names[0].sort

    @property
    def values(self) -> list[str]:
        return [one.value for one in self.names]


def described(text: str, question: Question, draft: Draft, terms: Terms) -> tuple[Fact, ...]:
    ask, words = question.ask, words_in(text)
    if has(words, "quoting"):
        return ()
    if ask in (*FOR_PLAYERS, Ask.RULES) and has(words, "solo"):
        return (*players_in(words, only_known=True), Fact(About.BOT))
    said, listing = (mentions_in(text, terms, lists_rooms=lists) for lists in (False, True))
    switches = ask is not Ask.RULES and has(words, "switches")
    if switches and (rules := described(text, Question(Ask.RULES), draft, terms)):
        return rules
    if ask in FOR_PLAYERS and not (draft.people and _lists_more_rooms(said, listing)):
        return players_in(words, only_known=False)
    if ask is Ask.RULES:
        named = {
            t.value for t in terms.find(text, ask, takes_new_names=False) if t.tag is Tag.RULEBOOK
        }
        return tuple(
            Fact(About.RULES, name) for name in named if len(named) == 1 and "?" not in text
        )
    if not draft.people:
        return ()
    own = [one.value for one in said if one.is_own]
    if ask is Ask.START and (starts := _starts(said, draft)):
        return starts
    if ask is Ask.START and (hinted := _start_by_hint(said, question.about, draft, terms)):
        return (Fact(About.START, hinted, question.about),)
    if ask in (Ask.OBJECTS, Ask.MORE_OBJECTS):
        said = list(_with_unknown_things(said))
    if ask in FOR_ROOMS or _lists_more_rooms(said, listing):
        return _room_list(listing, draft, About.LINE if ask is Ask.LINE else About.ROOM)
    is_about_doors = has(words, "door_words") and len(own) > 1
    if own and not is_about_doors and (fact := _one_room(question, own[-1], said)):
        return (fact,)
    rooms = [one.value for one in said if one.sort is Sort.ROOM]
    if ask is Ask.IS_ROOM and len(rooms) == 1 and (fact := _one_room(question, rooms[0], said)):
        return (fact,)
    has_exits = ask in ABOUT_EXITS or has(words, "exit_words")
    exits = [one for one in said if one.sort is Sort.EXIT and (has_exits or _is_outer(one))]
    things = exits + [one for one in said if one.sort is Sort.OBJECT and not (has_exits and exits)]
    if things and not (ask in ABOUT_DOORS and is_about_doors):
        kept = [m if m in things or m.sort is Sort.ROOM else _as_word(m) for m in said]
        room = question.about if ask in (Ask.OBJECTS, Ask.EXIT_NAME) else ""
        return _possible(list(_contents(kept, room, has_exits=bool(exits))), draft)
    if ask in ABOUT_DOORS or has(words, "door_words"):
        doors = _possible(
            list(_doors(said, question.about if ask is Ask.DOORS else "", draft)), draft
        )
        return doors or tuple(_moved_floors(said))
    return tuple(_moved_floors(said))


def _as_word(mention: Mention) -> Mention:
    return replace(mention, sort=Sort.WORD)


def _starts(said: Mentions, draft: Draft) -> tuple[Fact, ...]:
    """Each player who is named starts in the next room that is."""
    players, waiting, facts = {name.casefold(): name for name in draft.names}, list[str](), []
    for one in said:
        name = players.get(one.written.casefold().removesuffix(english.POSSESSIVE))
        if one.is_own:
            facts += [Fact(About.START, one.value, player) for player in waiting]
        waiting = [] if one.sort is Sort.ROOM else [*waiting, name] if name else waiting
    return () if has(said, "denials") else tuple(facts)


def _start_by_hint(said: Mentions, player: str, draft: Draft, terms: Terms) -> str | None:
    """As in "his own room", or "up in the attic" where that floor has one room by that name."""
    if has(said, "own_room"):
        return terms.own_room((*split(player), english.IS, english.ROOM))
    words = [one.written.split()[-1] for one in said if one.sort is Sort.FLOOR]
    rooms = [room for room in draft.house.room if any(word in room for word in words)]
    return rooms[0] if len(rooms) == 1 else None


def _with_unknown_things(said: Mentions) -> Iterator[Mention]:
    """As in "a futon in the den", or "the den has a futon"."""
    for at, one in enumerate(said):
        before, after = said[max(at - 3, 0) : at], said[at + 1 :]
        is_name = one.sort is Sort.WORD and one.written and may_be_named(one.value)
        is_item = not before or is_between_items(before[-1:])
        place = length_at(after, 0, "placed_in")
        is_placed = place and any(room.is_own for room in after[place : place + 1])
        is_had = has(before, "has_a") and is_between_items(after[:1])
        is_thing = is_name and is_item and (is_placed or is_had)
        yield replace(one, sort=Sort.OBJECT) if is_thing else one


def _one_room(question: Question, room: str, said: Mentions) -> Fact | None:
    """The answer to a question that asks for a room."""
    has_things = any(one.sort in (Sort.OBJECT, Sort.EXIT) for one in said)
    match question.ask:
        case Ask.START if not has(said, "moves"):
            return Fact(About.START, room, question.about)
        case Ask.IS_ROOM if not has_things:
            return Fact(About.ROOM, room)
        case Ask.EXIT_ROOM if not any(one.sort is Sort.EXIT for one in said):
            return Fact(About.EXIT, question.about, room)
    return None


def _room_list(listing: Mentions, draft: Draft, about: About) -> tuple[Fact, ...]:
    """With the doors that it mentions in passing: "a pantry off the kitchen"."""
    rooms = rooms_listed(listing, draft.house, about)
    names, doors = {*draft.house.room, *(fact.value for fact in rooms)}, list[Fact]()
    places = [at for at, one in enumerate(listing) if one.sort is Sort.ROOM and one.value in names]
    for first, second in pairwise(places if about is About.ROOM else ()):
        between = listing[first + 1 : second]
        if has(between, "links") and not any(one.value in (".", english.AND) for one in between):
            doors.append(Fact(About.DOOR, listing[second].value, listing[first].value))
    return (*rooms, *(door for door in doors if door.of != door.value))


def agrees(text: str) -> bool:
    """Whether it takes what was offered, and goes on to what differs."""
    words = [word for word in words_in(text) if word.value != ","]
    return bool(length_at(words, 0, "yes") and not length_at(words, 1, "no")) or has(
        words, "agreements"
    )


def only_adds(text: str) -> bool:
    """Whether it tells of further doors, and of none in place of those that were guessed."""
    said = words_in(text)
    each = all(has(sentence, "additions") for sentence in sentences_in(said))
    return each and not (has(said, "limits") or has(said, "denials") or has(said, "ways_in"))


def settled_rooms(text: str, terms: Terms) -> tuple[str, ...]:
    """Those that are said to be "off" another room, or to have "only" such doors."""
    said = mentions_in(text, terms, lists_rooms=False)
    rooms, last = list[str](), list[str]()
    for clause, groups in _clauses(
        [m if m.sort is Sort.ROOM else _as_word(m) for m in said], "unreal_doors"
    ):
        rooms += groups[0].values if has(clause, "limits") else []
        for group, following in zip(groups, [*groups[1:], None], strict=True):
            if group.holds and has(group.lead, "settles") and not has(group.lead, "passes"):
                is_first = group is groups[0]  # "off the hall is the den"
                rooms += following.values if is_first and following else last
            last = group.values
    return tuple(rooms)


def floors_said(text: str, terms: Terms) -> tuple[Fact, ...]:
    """Of an answer that only says which floor some rooms are on."""
    said = mentions_in(text, terms, lists_rooms=False)
    names = [one for one in said if one.sort not in (Sort.WORD, Sort.FLOOR)]
    facts = tuple(_moved_floors(said[bool(length_at(said, 0, "no")) :]))
    is_plain = len(facts) == len(names) and not has(said, "door_words")
    has_verb = any(one.value in (english.IS, english.ARE) for one in said)
    return facts if is_plain and has_verb and not has(said, "quoting") else ()


def short_answer(text: str, ask: Ask, terms: Terms) -> str:
    """The command that an answer with no facts in it comes to: "ah no, we're grand"."""
    said = [one for one in mentions_in(text, terms, lists_rooms=False) if one.value != ","]
    if has(said, "quoting") or has(said, "buts") or "?" in text:
        return ""
    if ask is Ask.RULES and has(said, "no_idea"):
        return "unsure"
    if len(said) > LONGEST_SHORT:
        return ""
    if any(one.sort is not Sort.WORD for one in said) and ask is not Ask.IS_ROOM:
        return ""
    is_yes, is_no = (has(said[:3], key) for key in ("yes", "no"))
    is_no |= has(said[-1:], "no") and not is_yes
    if has(said, "endings") and ask in (
        *ABOUT_DOORS,
        Ask.MORE_OBJECTS,
        Ask.CHANGES,
        Ask.MORE_PLAYERS,
        Ask.MORE_ROOMS,
    ):
        return "no" if ask is Ask.DOORS and is_no else "done"
    is_closed = ask in (*YES_OR_NO, Ask.DOORS, Ask.OBJECTS, Ask.MORE_OBJECTS, Ask.CHANGES)
    return (
        ""
        if not is_closed
        else "no"
        if is_no
        else "yes"
        if is_yes or has(said, "approvals")
        else ""
    )


def _is_outer(way: Mention) -> bool:
    """Whether it is an Exit even where none was asked for."""
    return (
        way.value in stock(Tag.EXIT_NAME)
        and not has(words_in(way.value), "inner_doors")
        and (way.value,) not in phrases("bare_exits")
    )


def _lists_more_rooms(said: Mentions, listing: Mentions) -> bool:
    """New rooms and nothing else: several, or on a floor, or said to have been forgotten."""
    names = [one for one in said if one.sort not in (Sort.WORD, Sort.FLOOR)]
    rooms = [one for one in listing if one.sort is Sort.ROOM]
    if not rooms or any(one.is_own for one in names) or len(names) > len(rooms):
        return False
    is_new = any(one.sort is Sort.ROOM for one in names) and not has(said, "denials")
    is_placed = any(one.sort is Sort.FLOOR for one in said)
    return is_new and (len(rooms) > 1 or is_placed or has(said, "room_lists"))


def _moved_floors(said: Mentions) -> Iterator[Fact]:
    for clause in (c for sentence in sentences_in(said) for c in clauses_in(sentence)):
        floors = [one.value for one in clause if one.sort is Sort.FLOOR]
        if len(floors) == 1 and not has(clause, "denials"):
            yield from (Fact(About.FLOOR, floors[0], one.value) for one in clause if one.is_own)


def _groups(clause: Mentions) -> list[_Group]:
    groups, lead = list[_Group](), list[Mention]()
    holds = not has(clause, "denied_after")
    for at, one in enumerate(clause):
        if one.sort in (Sort.WORD, Sort.FLOOR):
            lead.append(one)
            holds &= not length_at(clause, at, "denials") or (not groups and _is_a_cry(clause, at))
            continue
        if groups and groups[-1].sort is one.sort and is_between_items(lead):
            groups[-1].names.append(one)
        else:
            groups.append(_Group([one], holds, lead))
        lead = []
    return groups


def _is_a_cry(clause: Mentions, at: int) -> bool:
    """As in "no the den is off the hall", and not "no door" or "no lamp"."""
    after = clause[at + 1 : at + 2]
    is_denied = after and (after[0].sort in (Sort.OBJECT, Sort.EXIT) or has(after, "door_words"))
    return bool(length_at(clause, at, "no")) and not is_denied


def _clauses(said: Mentions, unreal: str) -> Iterator[tuple[Mentions, list[_Group]]]:
    for sentence in sentences_in(said):
        holds = True
        for clause in clauses_in(sentence):
            if not has(clause, unreal) and (groups := _groups(clause)):
                first = next(one.value for one in clause if one.value != ",")
                if not holds and first in (english.OR, english.NOR):  # the denial goes on
                    groups = [replace(group, holds=False) for group in groups]
                holds = groups[-1].holds
                yield clause, groups


def _doors(said: Mentions, asked_about: str, draft: Draft) -> Iterator[Fact]:
    """A clause with one room is about the topic: of the last two, the one that is no hall."""
    topic = subject = last = [asked_about] if asked_about else []
    is_first, closed, joined = True, list[str](), list[tuple[str, str]]()
    has_from = False
    for clause, groups in _clauses(
        [m if m.sort is Sort.ROOM else _as_word(m) for m in said], "unreal_doors"
    ):
        first = groups[0]
        closed += (
            first.values
            if has(clause, "limits") and (groups[1:] or _is_subject(first, clause))
            else []
        )
        if not groups[1:] and has(clause, "stairs_begin") and (old := _stairs(first, draft)):
            yield from (replace(old, holds=False),) * (old.of != first.values[0])
            groups = [_Group([Mention(Sort.ROOM, old.value)], True, ()), first]
        elif not groups[1:]:
            is_subject = _is_subject(first, clause)
            is_new = is_first or clause[0].written[:1].isupper()
            if first.names[1:] and (is_subject or has(clause, "additions") or not topic):
                groups = [
                    replace(first, names=first.names[:1]),
                    replace(first, names=first.names[1:]),
                ]
            elif (
                not topic
                or (is_new and is_subject)
                or (
                    is_new
                    and has(first.lead, "from")
                    and clause[-1].sort is Sort.ROOM
                    and len(first.lead) < 3
                )
            ):
                topic = subject = last = first.values
                continue
            else:
                goes_on = clause[0].value == english.AND and first.holds
                # "A leads to B, not C" is about A.
                goes_on |= is_between_items([m for m in first.lead if m.value != english.NOT]) and (
                    not first.holds
                )
                # "From A to B, not from C" is about B.
                is_other_end = not first.holds and has(first.lead, "from") and has_from
                is_last = has(first.lead, "goes_on") or is_other_end
                rooms = last if is_last else subject if goes_on else topic
                groups = [_Group([Mention(Sort.ROOM, room) for room in rooms], True, ()), first]
        has_from = any(has(group.lead, "from") for group in groups[:-1])
        for one, other in _sides(groups):
            pairs = [(a, b) for a in one.values for b in other.values if a != b]
            yield from (Fact(About.DOOR, b, a, other.holds) for a, b in pairs)
            subject, is_first = one.values, False
            joined += pairs
            topic = min(subject, other.values, key=lambda rooms: usual.kind_of(rooms[0]) == "hall")
            last = other.values
    # "The hall only leads to ..." takes its other doors away, but not those just given.
    for room in (room for room in closed if room in draft.house.room):
        is_hall = usual.kind_of(room) == "hall"
        kinds = ("hall", usual.kind_of(room))
        others = (
            r for r in draft.house.room if r != room and (is_hall or usual.kind_of(r) in kinds)
        )
        level = draft.house.room[room].floor
        for other_room in (r for r in others if draft.house.room[r].floor == level):
            if (room, other_room) not in joined and (other_room, room) not in joined:
                yield Fact(About.DOOR, other_room, room, holds=False)


def _stairs(foot: _Group, draft: Draft) -> Fact | None:
    """The one door, noted or guessed, that leads up from this room's floor."""
    rooms = draft.house.room
    if not foot.holds or foot.names[1:] or not foot.names[0].is_own:
        return None
    level = rooms[foot.values[0]].floor
    doors = {(a, b) for a, others in draft.house.adjacent.items() for b in others}
    doors |= {pair for d in usual.doors(draft) for pair in ((d.of, d.value), (d.value, d.of))}
    up = [(a, b) for a, b in doors if rooms[a].floor == level < rooms[b].floor]
    return Fact(About.DOOR, up[0][1], up[0][0]) if len(up) == 1 else None


def _is_subject(group: _Group, clause: Mentions) -> bool:
    """Whether the clause goes on to say something of these rooms."""
    said = [one for one in group.lead if one.value not in (",", english.AND)]
    return clause[-1].sort is Sort.WORD and not (has(said, "door_words") or has(said, "toward"))


def _sides(groups: list[_Group]) -> Iterator[tuple[_Group, _Group]]:
    """The pairs of groups that a clause joins, or denies to be joined."""
    subject = groups[0]
    for at, group in enumerate(groups[1:], 1):
        following = groups[at + 1] if groups[at + 1 :] else None
        is_relative = following and has(following.lead, "goes_on")
        if following and following.holds and group.names[1:] and not is_relative:
            # In "A leads to B and C leads to D", C is no part of the list before it.
            yield subject, replace(group, names=group.names[:-1])
        else:
            yield subject, group
        if following and following.holds:
            subject = replace(group, names=group.names[-1:])


def _contents(said: Mentions, asked_about: str, *, has_exits: bool) -> Iterator[Fact]:
    bare: list[_Group] = []  # rooms whose Exit has no name that we know
    rooms, things, unplaced = [asked_about] * bool(asked_about), list[Mention](), list[_Group]()
    for clause, groups in _clauses(said, "unreal"):
        named = [group for group in groups if group.sort is Sort.ROOM]
        for group in named:
            group.holds &= not (
                has(clause, "moves") and english.FROM in (m.value for m in group.lead)
            )
        if own := [group for group in groups if group.sort is not Sort.ROOM]:
            things = [thing for group in own for thing in group.names]
        elif not things and has_exits:
            bare += named
        elif has(clause, "pronouns") or not named[0].holds or unplaced:
            own, unplaced = unplaced or [_Group(things, True, ())], []
        for group in own:
            places = _rooms_of(group, groups) or named
            for thing in group.names:
                if thing.room and not (places and thing is group.names[-1]):
                    yield _fact(thing, thing.room, group.holds)
                elif places:
                    yield from (
                        _fact(thing, r, group.holds and p.holds) for p in places for r in p.values
                    )
                elif rooms and (thing.sort is Sort.OBJECT or has(said, "shared") or bare):
                    bare = []
                    yield from (_fact(thing, room, group.holds) for room in rooms)
                else:
                    unplaced.append(replace(group, names=[thing]))
        rooms = next(
            (group.values for group in reversed(named) if group.holds),
            named[-1].values if named else rooms,
        )
    yield from (Fact(About.EXIT, "", room) for group in bare for room in group.values)
    yield from (_fact(g.names[0], asked_about, g.holds) for g in unplaced)


def _rooms_of(things: _Group, groups: list[_Group]) -> list[_Group]:
    """The rooms that follow these things, or those before them if a room begins the clause."""
    at = next((at for at, group in enumerate(groups) if group is things), None)
    if at is None:
        return []
    before, after = (
        list(takewhile(lambda group: group.sort is Sort.ROOM, side))
        for side in (reversed(groups[:at]), groups[at + 1 :])
    )
    is_led = groups[0].sort is Sort.ROOM and before
    return before if is_led else after


def _fact(thing: Mention, room: str, holds: bool) -> Fact:
    return Fact(About.EXIT if thing.sort is Sort.EXIT else About.OBJECT, thing.value, room, holds)


def _possible(facts: list[Fact], draft: Draft) -> tuple[Fact, ...]:
    """Without a thing that has no room, or the denial of what was never noted."""
    house, guessed = draft.house, [{door.of, door.value} for door in usual.doors(draft)]

    def is_remark(fact: Fact) -> bool:
        room = house.room.get(fact.of)
        if fact.about is About.DOOR:
            is_known = room and fact.value in house.room
            is_there = is_known and (
                fact.value in house.adjacent[fact.of] or {fact.of, fact.value} in guessed
            )
            return not (fact.holds or is_there)
        if fact.holds:
            return fact.about is About.OBJECT and not fact.of
        places = [room] if room else [] if fact.of else house.rooms
        return not any(fact.value in (*one.objects, *one.exits) for one in places)

    once = {(f.about, f.holds, *sorted((f.of, f.value))): f for f in reversed(facts)}
    return tuple(dict.fromkeys(f for f in facts if f in once.values() and not is_remark(f)))
