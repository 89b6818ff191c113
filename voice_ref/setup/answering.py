"""What an answer, or a command about the house or the players, does to the draft."""

from dataclasses import dataclass, replace

from voice_ref.game import RULEBOOKS
from voice_ref.game.lineup import Lineup
from voice_ref.game.state import Level
from voice_ref.language.meaning import Topic
from voice_ref.setup.agenda import Agenda
from voice_ref.setup.checks import refusal
from voice_ref.setup.draft import (
    FOR_CHANGES,
    FOR_PLAYERS,
    FOR_ROOMS,
    NO_HOUSE,
    SPELLING,
    Ask,
    Draft,
    Question,
)
from voice_ref.setup.facts import About, Fact, with_facts
from voice_ref.setup.meanings import Meaning

# The facts that answer a question, which otherwise stays open.
ANSWERED_BY = {
    **dict.fromkeys((*FOR_PLAYERS, Ask.SPELL_PLAYER), (About.PLAYER, About.BOT, About.RENAMED)),
    **dict.fromkeys((*FOR_ROOMS, Ask.SPELL_ROOM), (About.ROOM, About.LINE, About.DOOR)),
    **dict.fromkeys((Ask.OBJECTS, Ask.SPELL_OBJECT), (About.OBJECT, About.EXIT, About.EMPTY)),
    **dict.fromkeys((Ask.DOORS, Ask.WHICH_DOORS, Ask.MORE_DOORS), (About.DOOR,)),
    **dict.fromkeys((Ask.EXITS, Ask.EXIT_ROOM, Ask.EXIT_NAME), (About.EXIT,)),
    **dict.fromkeys((Ask.HOUSE, Ask.IMAGINED), (About.HOUSE,)),
    **dict.fromkeys(FOR_CHANGES, tuple(About)),
    Ask.RULES: (About.RULES,),
    Ask.LEVEL: (About.LEVEL,),
    Ask.START: (About.START,),
    Ask.CARDS: (About.CARDS,),
    Ask.DISPUTE: (About.DISPUTE,),
}
OPTIONAL = (Ask.MORE_DOORS, Ask.WHICH_DOORS, Ask.DISPUTE, Ask.LESSON, Ask.EXIT_ROOM, Ask.EXIT_NAME)


@dataclass(frozen=True)
class Step:
    draft: Draft
    facts: tuple[Fact, ...] = ()  # to be read back


def fits(meaning: Meaning, question: Question) -> bool:
    return any(fact.about in ANSWERED_BY.get(question.ask, ()) for fact in meaning.facts)


def from_lineup(lineup: Lineup, agenda: Agenda) -> Draft:
    """The same house and players again. The house is as it is saved now, with no room left out."""
    house, saved = lineup.house, agenda.memory.houses.get(lineup.house.name)
    if saved and 2 * len(saved.room.keys() & house.room) > len(house.rooms):
        house = saved
    return Draft(lineup.rules, lineup.entrants).in_house(house, agenda.memory.key_of(house))


def take_facts(draft: Draft, question: Question, meaning: Meaning, agenda: Agenda) -> Step:
    ask, facts = question.ask, meaning.facts
    joining = any(fact.about is About.PLAYER and fact.holds for fact in facts)
    if ask is Ask.PLAYERS and joining and draft.people and not meaning.adds:
        draft = replace(draft, entrants=())
    if ask is Ask.CARDS:  # it is no answer for those who were not asked
        names = agenda.undecided(draft)
        facts = tuple(
            replace(fact, value=name)
            for fact in facts
            for name in (names if fact.about is About.CARDS and not fact.value else [fact.value])
        )
    elsewhere = ask in (Ask.OBJECTS, Ask.DOORS) and all(f.of != question.about for f in facts)
    if fits(meaning, question) and not elsewhere and ask not in (Ask.MORE_DOORS, Ask.OPPONENT):
        draft = draft.past(question)
    if ask in FOR_CHANGES:
        draft = replace(draft, changing=True).past(Question(Ask.CHANGES))
    draft = with_facts(draft, facts, agenda.memory)
    has_seat = len(draft.entrants) < RULEBOOKS[draft.rules or "standard"].most_players
    if ask is Ask.SPELL_PLAYER or (ask in FOR_PLAYERS and meaning.unfinished):
        draft = draft.without(*FOR_PLAYERS)
        draft = draft.asking(Ask.MORE_PLAYERS) if has_seat else draft
    elif ask is Ask.SPELL_ROOM or (ask in FOR_ROOMS and meaning.unfinished):
        draft = draft if draft.rules == "classic" else draft.asking(Ask.MORE_ROOMS)
    return Step(draft, meaning.facts)


def take_command(draft: Draft, question: Question, command: str, agenda: Agenda) -> Step | None:
    """None if the command is no answer here, and changes no draft."""
    if command in (Topic.YES, Topic.NO, "done", "unsure", "as_before", "same_room"):
        outcome = _short_answer(draft, question, command, agenda)
    elif command == Topic.PLAY_BOT:
        return _against_bot(draft, agenda)
    else:
        outcome = _change(draft, question, command)
    if isinstance(outcome, list):
        return take_facts(draft, question, Meaning(facts=tuple(outcome)), agenda)
    return Step(outcome) if outcome else None


def _against_bot(draft: Draft, agenda: Agenda) -> Step:
    """If every seat is taken, it is asked anew who plays."""
    draft = draft.without(Ask.SAME, Ask.DIFFERENT)
    if len(draft.people) >= RULEBOOKS[draft.rules or "standard"].most_players:
        draft = replace(draft, entrants=())
    return Step(with_facts(draft, [Fact(About.BOT)], agenda.memory), (Fact(About.BOT),))


def _short_answer(
    draft: Draft, question: Question, word: str, agenda: Agenda
) -> Draft | list[Fact] | None:
    past = draft.past(question)
    match question.ask, word:
        case Ask.SAME, Topic.YES | "as_before" | "done":
            return past
        case Ask.SAME, Topic.NO:
            return past.asking(Ask.DIFFERENT)
        case Ask.DIFFERENT | Ask.CHANGES, Topic.NO | "done":
            return replace(past, changing=False)
        case Ask.CHANGES, Topic.YES if question in draft.answered:
            return draft.without(Ask.CHANGES)
        case Ask.RULES, "unsure" | "done":
            return [Fact(About.RULES, "standard")]
        case Ask.OPPONENT, Topic.YES | "unsure":
            return [Fact(About.BOT)]
        case Ask.OPPONENT, Topic.NO:
            return past
        case Ask.MORE_PLAYERS, Topic.NO | "done":
            return past.without(Ask.OPPONENT)
        case Ask.LEVEL, "unsure" | "done":
            return [Fact(About.LEVEL, Level.EASY)]
        case (Ask.IMAGINED, Topic.YES | "unsure") | (Ask.HOUSE, "unsure"):
            return [Fact(About.HOUSE, agenda.sample(draft))]
        case Ask.IMAGINED, Topic.NO:
            return past.past(Question(Ask.HOUSE))
        case Ask.HOUSE, "done" | "as_before" if draft.house.rooms:
            return past
        case Ask.MORE_ROOMS, Topic.NO | "done" if question in draft.urgent:
            return past
        case Ask.MORE_DOORS, Topic.YES:
            return draft.asking(Ask.WHICH_DOORS)
        case Ask.OBJECTS, "done" | "unsure":
            return [Fact(About.EMPTY, of=question.about)]
        case Ask.START, "unsure" | "as_before" | "done":
            return _starts(draft, question.about, word, agenda)
        case Ask.START, "same_room":
            rooms = [entrant.room for entrant in draft.entrants if entrant.room]
            return [Fact(About.START, room, question.about) for room in rooms[-1:]] or None
        case Ask.CARDS, Topic.YES | Topic.NO | "unsure":
            return [Fact(About.CARDS, holds=word != Topic.NO)]
        case Ask.LESSON, Topic.YES | "unsure":
            return replace(past, lesson=True)
        case Ask.EXIT_ROOM | Ask.EXIT_NAME, Topic.NO:
            return None
        case ask, Topic.NO | "done" | "unsure" if ask in OPTIONAL:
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
        before = agenda.given.current or agenda.memory.last
        entrants = [e for e in before.entrants if e.name in draft.people] if before else []
        return [
            Fact(About.START, e.room or "", e.name) for e in entrants if e.room in rooms
        ] or None
    taken = [entrant.room for entrant in draft.entrants]
    safest = min(rooms, key=lambda room: (bool(draft.house.room[room].exits), room in taken))
    return [Fact(About.START, safest, player)]


def _change(draft: Draft, question: Question, command: str) -> Draft | None:
    # A command says what is different, so that need not be asked.
    left = draft.without(Ask.SAME, Ask.DIFFERENT, Ask.HOUSE, Ask.IMAGINED, *SPELLING)
    match command:
        case Topic.NEW_HOUSE:
            return replace(left.in_house(NO_HOUSE), changing=False).past(Question(Ask.HOUSE))
        case Topic.CHANGE_HOUSE if draft.house.rooms:
            return replace(left, changing=True).without(Ask.CHANGES)
        case Topic.LIST_HOUSES | Topic.CHANGE_HOUSE:
            return replace(left, changing=False).asking(Ask.HOUSE)
        case "imagined":
            return replace(left, changing=False).asking(Ask.IMAGINED)
        case Topic.CHANGE_PLAYERS:
            return left.without(*FOR_PLAYERS).asking(Ask.PLAYERS)
        case "change_both":
            return left.asking(Ask.HOUSE).asking(Ask.PLAYERS)
        case "change_rules":
            return left.asking(Ask.RULES)
        case Topic.TEACH:
            return replace(draft, lesson=True).past(Question(Ask.LESSON))
        case "spell" | "spell_object" if question.ask is Ask.OBJECTS:
            return draft.asking(Ask.SPELL_OBJECT, question.about)
        case "spell" | "spell_room" if command != "spell" or question.ask in FOR_ROOMS:
            return draft.asking(Ask.SPELL_ROOM)
        case "spell" | "spell_player":
            return draft.asking(Ask.SPELL_PLAYER)
    return None
