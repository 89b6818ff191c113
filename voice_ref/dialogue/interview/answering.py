"""What an answer, or a command about the house or the players, does to the draft."""

from dataclasses import dataclass, replace

from voice_ref.dialogue.interview import usual
from voice_ref.dialogue.interview.agenda import Agenda, offers_doors, offers_objects
from voice_ref.dialogue.interview.answer_parser import Answer
from voice_ref.dialogue.interview.checks import refusal
from voice_ref.dialogue.interview.draft import (
    FOR_CHANGES,
    FOR_PLAYERS,
    FOR_ROOMS,
    NO_HOUSE,
    SPELLING,
    About,
    Ask,
    Draft,
    Fact,
    Memory,
    Question,
    rooms_in,
)
from voice_ref.dialogue.interview.facts import with_facts
from voice_ref.dialogue.interview.tagger import is_known_kind
from voice_ref.game import DEFAULT_RULES
from voice_ref.game.evening import ENTRANTS, Level, Series
from voice_ref.game.lineup import Lineup

# The facts that answer a question, which otherwise stays open.
ANSWERED_BY = {
    **dict.fromkeys((*FOR_PLAYERS, Ask.SPELL_PLAYER), (About.PLAYER, About.BOT, About.RENAMED)),
    **dict.fromkeys((*FOR_ROOMS, Ask.SPELL_ROOM), (About.ROOM, About.LINE, About.DOOR, About.KIND)),
    Ask.IS_ROOM: (About.ROOM,),
    **dict.fromkeys(
        (Ask.OBJECTS, Ask.MORE_OBJECTS, Ask.SPELL_OBJECT), (About.OBJECT, About.EXIT, About.EMPTY)
    ),
    **dict.fromkeys((Ask.DOORS, Ask.WHICH_DOORS, Ask.MORE_DOORS), (About.DOOR,)),
    **dict.fromkeys((Ask.EXITS, Ask.EXIT_ROOM, Ask.EXIT_NAME), (About.EXIT,)),
    **dict.fromkeys((Ask.HOUSE, Ask.IMAGINED), (About.HOUSE, About.KIND, About.ROOM)),
    **dict.fromkeys(FOR_CHANGES, tuple(About)),
    Ask.RULES: (About.RULES,),
    Ask.TOURNAMENT: (About.SERIES,),
    Ask.OWN_CARD: (About.OWN_CARD,),
    Ask.LEVEL: (About.LEVEL,),
    Ask.START: (About.START,),
    Ask.CARDS: (About.CARDS,),
    Ask.DISPUTE: (About.DISPUTE,),
}
OPTIONAL = (
    Ask.OWN_CARD,
    Ask.MORE_OBJECTS,
    Ask.MORE_DOORS,
    Ask.WHICH_DOORS,
    Ask.DISPUTE,
    Ask.LESSON,
    Ask.EXIT_ROOM,
    Ask.EXIT_NAME,
)


@dataclass(frozen=True)
class DraftStep:
    draft: Draft
    facts: tuple[Fact, ...] = ()  # to be read back


def fits(answer: Answer, question: Question) -> bool:
    return any(fact.about in ANSWERED_BY.get(question.ask, ()) for fact in answer.facts)


def from_lineup(lineup: Lineup, agenda: Agenda) -> Draft:
    """The same house and players again. The house is as it is saved now, with no room left out."""
    house, saved = lineup.house, agenda.memory.houses.get(lineup.house.name)
    if saved and 2 * len(saved.room.keys() & house.room) > len(house.rooms):
        house = saved
    entrants = tuple(replace(entrant, side="") for entrant in lineup.entrants)
    return Draft(lineup.rules, entrants).in_house(house, agenda.memory.key_of(house))


def take_facts(draft: Draft, question: Question, answer: Answer, agenda: Agenda) -> DraftStep:
    ask, facts, was = question.ask, answer.facts, draft
    if ask is Ask.IS_ROOM and not (answer.names_a_room and facts[0].value != question.about):
        return _about_a_doubtful_room(draft, question, answer, agenda)
    guesses = offers_doors(draft, question) and any(f.about is About.DOOR for f in facts)
    if guesses and answer.adds:  # "the den also leads to the study" leaves both their other doors
        named = {room for fact in facts if fact.holds for room in rooms_in(fact)}
        kept = [door for door in usual.doors(draft) if door.value in named]
        answer = replace(answer, facts=(*kept, *facts))
    draft, facts = _without_doubtful_rooms(draft, question, answer)
    joining = any(fact.about is About.PLAYER and fact.holds for fact in facts)
    if ask is Ask.PLAYERS and joining and draft.people and not answer.adds:
        draft = replace(draft, entrants=())
    if ask is Ask.CARDS:  # it is no answer for those who were not asked
        names = agenda.undecided(draft)
        facts = tuple(
            replace(fact, value=name)
            for fact in facts
            for name in (names if fact.about is About.CARDS and not fact.value else [fact.value])
        )
    elsewhere = ask in (Ask.OBJECTS, Ask.DOORS) and all(f.of != question.about for f in facts)
    stays_open = ask in (Ask.MORE_DOORS, Ask.MORE_OBJECTS, Ask.OPPONENT)
    stays_open |= answer.names_a_room and ask is Ask.IS_ROOM
    if fits(answer, question) and not (elsewhere or stays_open):
        draft = draft.past(question)
    elif ask is Ask.MORE_OBJECTS:  # it is asked more briefly from now on
        draft = draft.past(question).asking(ask)
    if ask is Ask.OBJECTS and offers_objects(was) and answer.agrees:  # "yes, but with no lamp"
        furnished = _furnished(was, agenda)
        draft, facts = furnished.draft, (*furnished.facts, *facts)
    if ask is Ask.RULES and any(fact.about is About.BOT for fact in facts) and not draft.rules:
        facts = (Fact(About.RULES, DEFAULT_RULES), *facts) if not fits(answer, question) else facts
    if ask is Ask.MORE_PLAYERS and any(fact.about is About.ROOM for fact in facts):
        draft = draft.past(question)
    if ask in FOR_CHANGES:
        draft = replace(draft, changing=True).past(Question(Ask.CHANGES))
    draft = with_facts(draft, facts, agenda.memory)
    has_seat = len(draft.entrants) < (
        ENTRANTS[-1] if draft.rotates else draft.rulebook.most_players
    )
    if ask is Ask.SPELL_PLAYER or (ask in FOR_PLAYERS and answer.unfinished):
        draft = draft.without(*FOR_PLAYERS)
        draft = draft.asking(Ask.MORE_PLAYERS) if has_seat else draft
    elif ask is Ask.SPELL_ROOM or (ask in FOR_ROOMS and answer.unfinished):
        draft = draft if draft.rulebook.on_a_line else draft.asking(Ask.MORE_ROOMS)
    if guesses and not answer.is_bare:
        draft, kept = _with_guesses_kept(draft, was, answer, agenda)
        facts = (*facts, *kept)
    if guesses and answer.agrees and (rest := usual.doors(draft)) and not draft.held:
        draft, facts = with_facts(draft, rest, agenda.memory), (*facts, *rest)
    return DraftStep(draft, facts if ask is not Ask.CARDS else answer.facts)


def _with_guesses_kept(
    draft: Draft, was: Draft, answer: Answer, agenda: Agenda
) -> tuple[Draft, list[Fact]]:
    """A door that was read out stays, even if its room can now be reached another way."""
    stated = {_ends(f) for f in answer.facts if f.about is About.DOOR and f.holds}
    if len(stated) >= len(draft.house.rooms) - 1:  # the whole house was described anew
        return draft, []
    guessed = [d for d in usual.doors(was) if {d.of, d.value} <= draft.house.room.keys()]
    moved = {_ends(door) for door in guessed if door.value in answer.settled} - stated
    draft, kept = replace(draft, no_doors=(*draft.no_doors, *sorted(moved))), list[Fact]()
    while True:  # to keep one may cost another its place among the guesses
        known = {*draft.no_doors, *map(_ends, usual.doors(draft))}
        adjacent = draft.house.adjacent
        lost = [d for d in guessed if _ends(d) not in known and d.value not in adjacent[d.of]]
        if not lost:
            return draft, kept
        draft, kept = with_facts(draft, lost, agenda.memory), [*kept, *lost]


def _ends(door: Fact) -> tuple[str, str]:
    return min(door.of, door.value), max(door.of, door.value)


def _without_doubtful_rooms(
    draft: Draft, question: Question, answer: Answer
) -> tuple[Draft, tuple[Fact, ...]]:
    """An unknown kind of room, or one that is only spoken of in passing, is asked about first."""
    listed = {f.value for f in answer.facts if f.about in (About.ROOM, About.LINE) and f.holds}
    is_trusted = question.ask in SPELLING or answer.names_a_room

    def doubtful(fact: Fact) -> list[str]:
        rooms = (room for room in rooms_in(fact) if room not in draft.house.room)
        may_pass = question.ask in FOR_ROOMS
        return [r for r in rooms if not (is_known_kind(r) and (r in listed or may_pass))]

    held = tuple(fact for fact in answer.facts if fact.holds and doubtful(fact) and not is_trusted)
    rooms = dict.fromkeys(room for fact in held for room in doubtful(fact))
    if any(sum(name in room for room in draft.house.room) > 1 for name in rooms):
        return draft, answer.facts  # "the bedroom", of several: that is refused with the choice
    if any(fact.about is About.LINE for fact in held):  # the line must keep its order
        held = answer.facts
    if rooms:  # what cannot be is refused at once, and not after a "yes"
        with_facts(draft, [Fact(About.ROOM, room) for room in rooms], Memory())
    questions = tuple(Question(Ask.IS_ROOM, room) for room in rooms)
    draft = replace(draft, urgent=(*draft.urgent, *questions), held=draft.held + held)
    return draft, tuple(fact for fact in answer.facts if fact not in held)


def _about_a_doubtful_room(
    draft: Draft, question: Question, answer: Answer, agenda: Agenda
) -> DraftStep:
    """It is a room, or another name for one that is known, or nothing."""
    name, first = question.about, answer.facts[0]
    if answer.names_a_room:
        draft = replace(draft, held=(*draft.held, *answer.facts[1:]))
    elif first.about is not About.ROOM or answer.facts[1:]:
        return take_facts(
            draft, Question(Ask.CHANGES if draft.changing else Ask.MORE_DOORS), answer, agenda
        )
    meant = first.value if first.holds else ""
    held = tuple(
        replace(f, value=meant if f.value == name else f.value, of=meant if f.of == name else f.of)
        for f in draft.held
        if meant or name not in rooms_in(f)
    )
    draft = replace(draft.past(question), held=())
    waiting = {q.about for q in draft.urgent if q.ask is Ask.IS_ROOM}
    is_line = any(fact.about is About.LINE for fact in held)
    later = tuple(f for f in held if waiting.intersection(rooms_in(f)) or (waiting and is_line))
    facts = tuple(f for f in held if f not in later and f.of != f.value)
    draft = with_facts(replace(draft, held=later), facts, agenda.memory)
    return DraftStep(draft, facts)


def take_command(
    draft: Draft, question: Question, command: str, agenda: Agenda
) -> DraftStep | None:
    """None if the command is no answer here, and changes no draft."""
    if command in ("yes", "unsure") and question.ask is Ask.OBJECTS and offers_objects(draft):
        return _furnished(draft, agenda)
    if command in ("yes", "no", "done", "unsure", "as_before", "same_room"):
        outcome = _short_answer(draft, question, command, agenda)
    elif command == "play_bot":
        return _against_bot(draft, agenda)
    else:
        outcome = _change(draft, question, command)
    if isinstance(outcome, list):
        return take_facts(draft, question, Answer(facts=tuple(outcome)), agenda)
    return DraftStep(outcome) if outcome else None


def _furnished(draft: Draft, agenda: Agenda) -> DraftStep:
    bare = [
        q for room in draft.house.room if (q := Question(Ask.OBJECTS, room)) not in draft.answered
    ]
    facts = tuple(fact for question in bare for fact in usual.objects_in(question.about))
    draft = with_facts(draft, facts, agenda.memory).past(*bare).asking(Ask.MORE_OBJECTS)
    return DraftStep(draft, facts)


def _against_bot(draft: Draft, agenda: Agenda) -> DraftStep:
    """If every seat is taken, it is asked anew who plays."""
    draft = draft.without(Ask.SAME, Ask.DIFFERENT)
    if len(draft.people) >= draft.rulebook.most_players:
        draft = replace(draft, entrants=())
    return DraftStep(with_facts(draft, [Fact(About.BOT)], agenda.memory), (Fact(About.BOT),))


def _short_answer(
    draft: Draft, question: Question, word: str, agenda: Agenda
) -> Draft | list[Fact] | None:
    past = draft.past(question)
    match question.ask, word:
        case Ask.SAME, "yes" | "as_before" | "done":
            return past
        case Ask.SAME, "no":
            return past.asking(Ask.DIFFERENT)
        case Ask.DIFFERENT | Ask.CHANGES, "no" | "done":
            return replace(past, changing=False)
        case Ask.CHANGES, "yes" if question in draft.answered:
            return draft.without(Ask.CHANGES)
        case Ask.RULES, "unsure" | "done":
            return [Fact(About.RULES, DEFAULT_RULES)]
        case Ask.OPPONENT, "yes" | "unsure":
            return [Fact(About.BOT)]
        case Ask.OPPONENT, "no":
            return past
        case Ask.MORE_PLAYERS, "no" | "done":
            return past.without(Ask.OPPONENT)
        case Ask.LEVEL, "unsure" | "done":
            return [Fact(About.LEVEL, Level.EASY)]
        case (Ask.IMAGINED, "yes" | "unsure") | (Ask.HOUSE, "unsure"):
            return [Fact(About.HOUSE, agenda.sample(draft))]
        case Ask.IMAGINED, "no":
            return past.past(Question(Ask.HOUSE))
        case Ask.HOUSE, "done" | "as_before" if draft.house.rooms:
            return past
        case Ask.MORE_ROOMS, "no" | "done" if question in draft.urgent:
            return past
        case Ask.TOURNAMENT, "yes" | "unsure":
            return [Fact(About.SERIES, Series.TOURNAMENT)]
        case Ask.TOURNAMENT, "no":
            return draft.without(*FOR_PLAYERS).asking(Ask.PLAYERS)
        case Ask.OWN_CARD, "yes":
            return [Fact(About.OWN_CARD, question.about, "melee")]
        case Ask.IS_ROOM, _:
            return [Fact(About.ROOM, question.about, holds=word == "yes")]
        case Ask.DOORS, "yes" | "done" | "unsure" if offers_doors(draft, question):
            return with_facts(draft, usual.doors(draft), agenda.memory)
        case Ask.DOORS, "no" if offers_doors(draft, question):
            return draft.past(Question(Ask.USUAL_DOORS))
        case Ask.OBJECTS, "no" if offers_objects(draft):
            return draft.past(Question(Ask.MORE_OBJECTS))
        case Ask.MORE_DOORS, "yes":
            return draft.asking(Ask.WHICH_DOORS)
        case Ask.OBJECTS, "done" | "unsure":
            return [Fact(About.EMPTY, of=question.about)]
        case Ask.START, "unsure" | "as_before" | "done":
            return _starts(draft, question.about, word, agenda)
        case Ask.START, "same_room":
            rooms = [entrant.room for entrant in draft.entrants if entrant.room]
            return [Fact(About.START, room, question.about) for room in rooms[-1:]] or None
        case Ask.CARDS, "yes" | "no" | "unsure":
            return [Fact(About.CARDS, holds=word != "no")]
        case Ask.LESSON, "yes" | "unsure":
            return replace(past, lesson=True)
        case Ask.EXIT_ROOM | Ask.EXIT_NAME, "no":
            return None
        case ask, "no" | "done" | "unsure" if ask in OPTIONAL:
            return past.past(Question(Ask.MORE_DOORS)) if ask is Ask.WHICH_DOORS else past
        case ask, "done" if ask in SPELLING:
            return past
        case Ask.PLAYERS, "done":
            raise refusal("your_name")
        case _, "done":
            raise refusal("needed")
    return None


def _starts(draft: Draft, player: str, word: str, agenda: Agenda) -> list[Fact] | None:
    rooms = [room for room in draft.house.room if room not in draft.left_out]
    if word == "as_before":
        before = agenda.presets.current or agenda.memory.last
        entrants = [e for e in before.entrants if e.name in draft.people] if before else []
        return [
            Fact(About.START, e.room or "", e.name) for e in entrants if e.room in rooms
        ] or None
    return [safest_start(draft, player)]


def safest_start(draft: Draft, player: str) -> Fact:
    rooms = (room for room in draft.house.rooms if room.name not in draft.left_out)
    taken = [entrant.room for entrant in draft.entrants]
    safest = min(rooms, key=lambda room: (bool(room.exits), room.name in taken))
    return Fact(About.START, safest.name, player)


def _change(draft: Draft, question: Question, command: str) -> Draft | None:
    # A command says what is different, so that need not be asked.
    left = draft.without(Ask.SAME, Ask.DIFFERENT, Ask.HOUSE, Ask.IMAGINED, *SPELLING)
    match command:
        case "new_house":
            return replace(left.in_house(NO_HOUSE), changing=False).past(Question(Ask.HOUSE))
        case "change_house" if draft.house.rooms:
            return replace(left, changing=True).without(Ask.CHANGES)
        case "list_houses" | "change_house":
            return replace(left, changing=False).asking(Ask.HOUSE)
        case "imagined":
            return replace(left, changing=False).asking(Ask.IMAGINED)
        case "change_players":
            return left.without(*FOR_PLAYERS).asking(Ask.PLAYERS)
        case "change_both":
            return left.asking(Ask.HOUSE).asking(Ask.PLAYERS)
        case "change_rules":
            return left.asking(Ask.RULES)
        case "teach":
            return replace(draft, lesson=True).past(Question(Ask.LESSON))
        case "spell" | "spell_object" if question.ask is Ask.OBJECTS:
            return draft.asking(Ask.SPELL_OBJECT, question.about)
        case "spell" | "spell_room" if command != "spell" or question.ask in FOR_ROOMS:
            return draft.asking(Ask.SPELL_ROOM)
        case "spell" | "spell_player":
            return draft.asking(Ask.SPELL_PLAYER)
    return None
