"""What an answer, or a command about the house or the players, does to the draft."""

from dataclasses import dataclass, replace

from voice_ref.dialogue.interview.agenda import Agenda
from voice_ref.dialogue.interview.answer_parser import Answer
from voice_ref.dialogue.interview.checks import refusal
from voice_ref.dialogue.interview.draft import (
    FOR_CHANGES,
    FOR_PLAYERS,
    FOR_ROOMS,
    NO_HOUSE,
    SPELLING,
    Ask,
    Draft,
    Question,
)
from voice_ref.dialogue.interview.facts import About, Fact, with_facts
from voice_ref.game import DEFAULT_RULES
from voice_ref.game.lineup import Lineup
from voice_ref.game.state import Level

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
    return Draft(lineup.rules, lineup.entrants).in_house(house, agenda.memory.key_of(house))


def take_facts(draft: Draft, question: Question, answer: Answer, agenda: Agenda) -> DraftStep:
    ask, facts = question.ask, answer.facts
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
    if fits(answer, question) and not elsewhere and ask not in (Ask.MORE_DOORS, Ask.OPPONENT):
        draft = draft.past(question)
    if ask in FOR_CHANGES:
        draft = replace(draft, changing=True).past(Question(Ask.CHANGES))
    draft = with_facts(draft, facts, agenda.memory)
    has_seat = len(draft.entrants) < draft.rulebook.most_players
    if ask is Ask.SPELL_PLAYER or (ask in FOR_PLAYERS and answer.unfinished):
        draft = draft.without(*FOR_PLAYERS)
        draft = draft.asking(Ask.MORE_PLAYERS) if has_seat else draft
    elif ask is Ask.SPELL_ROOM or (ask in FOR_ROOMS and answer.unfinished):
        draft = draft if draft.rulebook.on_a_line else draft.asking(Ask.MORE_ROOMS)
    return DraftStep(draft, answer.facts)


def take_command(
    draft: Draft, question: Question, command: str, agenda: Agenda
) -> DraftStep | None:
    """None if the command is no answer here, and changes no draft."""
    if command in ("yes", "no", "done", "unsure", "as_before", "same_room"):
        outcome = _short_answer(draft, question, command, agenda)
    elif command == "play_bot":
        return _against_bot(draft, agenda)
    else:
        outcome = _change(draft, question, command)
    if isinstance(outcome, list):
        return take_facts(draft, question, Answer(facts=tuple(outcome)), agenda)
    return DraftStep(outcome) if outcome else None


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
    taken = [entrant.room for entrant in draft.entrants]
    safest = min(rooms, key=lambda room: (bool(draft.house.room[room].exits), room in taken))
    return [Fact(About.START, safest, player)]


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
