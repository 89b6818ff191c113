"""What a statement does to the draft, in the light of the open question and the last answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from voice_ref.dialogue.house.edits import placed
from voice_ref.dialogue.interview.agenda import Agenda
from voice_ref.dialogue.interview.checks import check
from voice_ref.dialogue.interview.corrections import most_alike
from voice_ref.dialogue.interview.draft import FOR_CHANGES, FOR_PLAYERS, Ask, Draft, Question
from voice_ref.dialogue.interview.facts import taken
from voice_ref.language.facts import ALSO, EVERYONE, HERE, IN_A_ROOM, About, Fact
from voice_ref.language.meaning import Call
from voice_ref.language.names import as_player_name, as_room_name

# The facts that answer a question, which otherwise stays open.
ANSWERED_BY = {
    **dict.fromkeys(
        FOR_PLAYERS, (About.PLAYER, About.TEAM, About.BOT, About.RENAMED, About.STANDS_IN)
    ),
    **dict.fromkeys((Ask.EXITS, Ask.EXIT_ROOM, Ask.EXIT_NAME), (About.EXIT,)),
    **dict.fromkeys(
        (Ask.HOUSE, Ask.IMAGINED, Ask.KIND), (About.HOUSE, About.KIND, About.ROOM, About.START)
    ),
    **dict.fromkeys(FOR_CHANGES, tuple(About)),
    Ask.LINE: (About.LINE, About.ROOM),
    Ask.DOORS: (About.DOOR,),
    Ask.RULES: (About.RULES,),
    Ask.TOURNAMENT: (About.SERIES,),
    Ask.START: (About.START,),
    Ask.CARDS: (About.CARDS, About.QUICK),
    Ask.DISPUTE: (About.DISPUTE, About.SIDE),
    Ask.SPELL_PLAYER: (About.PLAYER, About.RENAMED),
    Ask.SPELL_ROOM: (About.ROOM, About.LINE, About.RENAMED),
}


@dataclass(frozen=True)
class DraftStep:
    draft: Draft
    facts: tuple[Fact, ...] = ()  # that led to it, and are read back


def fits(facts: Sequence[Fact], question: Question) -> bool:
    return any(fact.about in ANSWERED_BY.get(question.ask, ()) for fact in facts)


def facts_in_answer(answer: Call, question: Question) -> tuple[Fact, ...]:
    """A bare room, as the answer to "Which room is that in?"."""
    unknown = [one.name for one in answer.elsewhere]
    rooms = [place for place in answer.places if isinstance(place, str)] or unknown
    about = {Ask.DOORS: About.DOOR, Ask.EXIT_ROOM: About.EXIT}.get(question.ask)
    return (Fact(about, question.about, rooms[0]),) if about and len(rooms) == 1 else ()


def take_facts(
    last: DraftStep, question: Question, facts: Sequence[Fact], agenda: Agenda
) -> DraftStep:
    """Raises RefusedError."""
    draft, ask = last.draft, question.ask
    facts = _without_asides(facts, draft)
    if fits(facts, question) or ask is Ask.CARRY_ON:
        draft = draft.past(question)
    if ask is Ask.CARRY_ON:
        draft = draft.without(Ask.SAME)
    if ask in FOR_CHANGES:
        draft = replace(draft, changing=True).past(Question(Ask.CHANGES))
    if ask is Ask.MORE_PLAYERS and not fits(facts, question):
        draft = draft.past(question)
    draft, told = _with_company(draft, ask, facts), list[Fact]()
    # One by one, since "here" may be where someone has just said that they stand.
    for at, fact in enumerate(facts):
        if fact == Fact(About.DISPUTE):
            draft = draft.asking(Ask.DISPUTE)
            continue
        meant = _meant(
            fact, [*facts[:at], *facts[at + 1 :]], replace(last, draft=draft), question, agenda
        )
        draft, news = taken(draft, list(meant), agenda.memory)
        told += (one for one in news if _is_whole(one))
    check(draft)
    is_described = draft.is_described or any(f.about in (About.ROOM, About.DOOR) for f in told)
    return DraftStep(replace(draft, is_described=is_described), tuple(dict.fromkeys(told)))


def _without_asides(facts: Sequence[Fact], draft: Draft) -> Sequence[Fact]:
    """In a list of rooms, the kind of home and a room that won't be used are only mentioned."""
    rooms = [fact.value for fact in facts if fact.about is About.ROOM and fact.holds]
    if not rooms[1:]:
        return facts
    known = {*rooms, *draft.house.room}
    asides = {f for f in facts if f.about is About.LEFT_OUT and f.value not in known}
    return [f for f in facts if f.about is not About.KIND and f not in asides]


def _is_whole(fact: Fact) -> bool:
    is_half = fact.about is About.EXIT and fact.holds and not (fact.of and fact.value)
    return not (is_half or (fact.about is About.PLAYER and not fact.value))


def _with_company(draft: Draft, ask: Ask, facts: Sequence[Fact]) -> Draft:
    """A list of who plays takes the place of the one before, unless it only adds to it."""
    listing = (
        f for f in facts if f.about in (About.PLAYER, About.TEAM) and f.holds and f.of != ALSO
    )
    names = list(dict.fromkeys(fact.value for fact in listing))
    is_asked_anew = ask is Ask.PLAYERS or (names[1:] and ask in (Ask.CARRY_ON, *FOR_CHANGES[:2]))
    is_repeated = (
        names[1:] and ask is not Ask.MORE_PLAYERS and not set(names).isdisjoint(draft.names)
    )
    is_teamed = all(f.about is not About.PLAYER for f in facts) and set(names) <= set(draft.names)
    if not (names and draft.people and (is_asked_anew or is_repeated)) or is_teamed:
        return draft
    staying = (entrant for entrant in draft.entrants if entrant.name in names)
    return replace(draft, entrants=tuple(replace(entrant, team=None) for entrant in staying))


def _meant(
    fact: Fact, others: Sequence[Fact], last: DraftStep, question: Question, agenda: Agenda
) -> Iterator[Fact]:
    """With the rooms and players that it leaves to be understood."""
    draft, ask = last.draft, question.ask
    rooms = {entrant.room for entrant in draft.entrants if entrant.room}
    match fact:
        case Fact(About.ROOM, holds=True) if ask is Ask.LINE:
            yield replace(fact, about=About.LINE)
        case Fact(About.TEAM, holds=True):
            yield from (Fact(About.PLAYER, fact.value), fact)
        case Fact(About.START):
            room = _last_room([*last.facts, *others]) if fact.value == HERE else fact.value
            for name in _standing(fact, others, draft, agenda):
                if name not in draft.names and (ask in FOR_PLAYERS or not draft.people):
                    yield Fact(About.PLAYER, name)
                yield replace(fact, value=room, of=name)
        case Fact(About.CARDS, value="") if (
            ask is Ask.CARDS and agenda.undecided(draft) != draft.people
        ):
            yield from (replace(fact, value=name) for name in agenda.undecided(draft))
        case Fact(About.QUICK, holds=True) if ask is Ask.CARDS:
            yield from (fact, Fact(About.CARDS))
        case Fact(About.HAND | About.LIVES) if fact.of == EVERYONE:
            yield from (replace(fact, of=name) for name in draft.names)
        case Fact(About.RENAMED, of=""):
            yield _renaming(fact.value, last)
        case Fact(About.EXIT, of="") if ask is Ask.EXIT_NAME:
            yield replace(fact, of=question.about)
        case Fact(About.EXIT, value="") if ask is Ask.EXIT_ROOM:
            yield replace(fact, value=question.about)
        case Fact(About.DOOR, of="") if ask is Ask.DOORS:
            yield replace(fact, of=question.about)
        case Fact(About.EXIT, of=""):  # it is asked about
            yield from placed([fact], draft.house, "")
        case _:
            here = (
                rooms.pop() if len(rooms) == 1 and (fact.of == HERE or not draft.changing) else ""
            )
            yield from placed([fact], draft.house, here, _last_room(last.facts))


def _standing(fact: Fact, others: Sequence[Fact], draft: Draft, agenda: Agenda) -> list[str]:
    """Nobody knows who speaks, so "I" is the first who is neither placed nor named."""
    roomless = agenda.roomless(draft) or draft.people
    named = {other.of for other in others if other.about is About.START}
    rest = [name for name in roomless if name not in named]
    return rest if fact.of == EVERYONE else [fact.of] if fact.of else rest[:1]


def _renaming(name: str, last: DraftStep) -> Fact:
    """ "No, it's Hannah" is about whichever of the last names is most like it."""
    rooms = [f.value for f in last.facts if f.about in (About.ROOM, About.LINE, About.START)]
    players = [f.value for f in last.facts if f.about is About.PLAYER]
    known = [
        one
        for one in players or rooms or last.draft.people
        if one in (*last.draft.names, *last.draft.house.room)
    ]
    if not known:
        return Fact(About.PLAYER, as_player_name(name))
    old = most_alike(name, known)
    return Fact(
        About.RENAMED, (as_player_name if old in last.draft.names else as_room_name)(name), old
    )


def _last_room(facts: Sequence[Fact]) -> str:
    def room(fact: Fact) -> str:
        return (
            fact.of
            if fact.about in IN_A_ROOM
            else fact.value
            if fact.about in (About.ROOM, About.START)
            else ""
        )

    return next((name for fact in reversed(facts) if (name := room(fact)) not in ("", HERE)), "")
