"""What a short answer, or a command about the house or the players, does to the draft."""

from dataclasses import replace

from voice_ref.dialogue.house.refusals import refusal
from voice_ref.dialogue.house.usual import NO_HOUSE
from voice_ref.dialogue.interview.agenda import Agenda
from voice_ref.dialogue.interview.answering import DraftStep, take_facts
from voice_ref.dialogue.interview.draft import FOR_PLAYERS, SPELLING, Ask, Draft, Question
from voice_ref.dialogue.interview.returning import with_same_company
from voice_ref.game import DEFAULT_RULES
from voice_ref.game.evening import Series
from voice_ref.game.house import safest_room
from voice_ref.language.facts import About, Fact
from voice_ref.language.meaning import Request

SHORT_ANSWERS = ("yes", "no", "done", "unsure")


def take_request(
    last: DraftStep, question: Question, request: Request, agenda: Agenda
) -> DraftStep | None:
    """None if it is no answer here, and changes no draft. Raises RefusedError."""
    outcome: Draft | list[Fact] | None = list(request.facts)
    if request.command in SHORT_ANSWERS:
        outcome = _short_answer(last.draft, question, request.command, agenda)
    elif not request.facts:
        outcome = _change(last, question, request.command)
    if isinstance(outcome, list):
        return take_facts(last, question, outcome, agenda)
    return DraftStep(outcome) if outcome else None


def _short_answer(
    draft: Draft, question: Question, word: str, agenda: Agenda
) -> Draft | list[Fact] | None:
    past = draft.past(question)
    match question.ask, word:
        case Ask.SAME | Ask.READY, "yes" | "done":
            return replace(past, by_touch=False)
        case Ask.CARRY_ON, "no":
            return past
        case Ask.SAME, "no":
            return past.asking(Ask.DIFFERENT)
        case Ask.DIFFERENT | Ask.CHANGES, "no" | "done" | "unsure":
            return replace(past, changing=False)
        case Ask.CHANGES, "yes" if question in draft.answered:
            return draft.without(Ask.CHANGES)
        case Ask.RULES, "unsure" | "done":
            return [Fact(About.RULES, DEFAULT_RULES)]
        case Ask.MORE_PLAYERS, _ if len(draft.entrants) == 1 and not draft.rotates:
            return [Fact(About.BOT)]
        case Ask.MORE_PLAYERS | Ask.NAME, "no" | "done" if question in draft.urgent:
            return past
        case (Ask.IMAGINED, "yes" | "unsure") | (Ask.HOUSE | Ask.KIND | Ask.LINE, "unsure"):
            return [Fact(About.HOUSE, agenda.sample(draft))]
        case Ask.IMAGINED, "no":
            return past.past(Question(Ask.HOUSE))
        case Ask.HOUSE, "done" if draft.house.rooms:
            return past
        case Ask.TOURNAMENT, "yes" | "unsure":
            return [Fact(About.SERIES, Series.TOURNAMENT)]
        case Ask.TOURNAMENT, "no":
            return draft.asking(Ask.PLAYERS)
        case Ask.SET_ASIDE, "yes":
            return past
        case Ask.SET_ASIDE, "no":
            return with_same_company(draft, agenda.presets)
        case Ask.DOORS, "done" | "unsure":  # play will show
            return replace(draft, house=replace(draft.house, complete=False), is_described=False)
        case Ask.START, "unsure" | "done" if draft.house.rooms:
            return safe_starts(draft, agenda)
        case Ask.CARDS, "yes" | "no" | "unsure":
            return [Fact(About.CARDS, holds=word != "yes")]
        case Ask.LESSON, _:
            return replace(past, lesson=word in ("yes", "unsure"))
        case (
            Ask.EXIT_ROOM | Ask.EXIT_NAME | Ask.DISPUTE | Ask.SPELL_PLAYER | Ask.SPELL_ROOM,
            "done" | "unsure",
        ):
            return past
        case Ask.DISPUTE, "no":
            return past
        case _, "done":
            raise refusal("needed")
    return None


def safe_starts(draft: Draft, agenda: Agenda) -> list[Fact]:
    taken, facts = [entrant.room for entrant in draft.entrants if entrant.room], []
    for name in agenda.roomless(draft):
        taken.append(safest_room(draft.house_in_play, taken))
        facts.append(Fact(About.START, taken[-1], name))
    return facts


def _change(last: DraftStep, question: Question, command: str) -> Draft | None:
    draft = last.draft
    # A command says what is different, so that need not be asked.
    left = draft.without(Ask.CARRY_ON, Ask.SAME, Ask.DIFFERENT, Ask.HOUSE, Ask.IMAGINED, *SPELLING)
    match command:
        case "new_house":
            return replace(left.in_house(NO_HOUSE), changing=False).past(Question(Ask.HOUSE))
        case "change_house":
            return replace(left, changing=True).without(Ask.CHANGES)
        case "list_houses":
            return replace(left, changing=False).asking(Ask.HOUSE)
        case "imagined":
            return replace(left, changing=False).asking(Ask.IMAGINED)
        case "change_players":
            return left.without(*FOR_PLAYERS).asking(Ask.PLAYERS)
        case "change_rules":
            return left.asking(Ask.RULES)
        case "teach":
            return draft.asking(Ask.LESSON)
        case "spell":
            named = any(fact.about in (About.PLAYER, About.RENAMED) for fact in last.facts)
            is_player = named or question.ask in FOR_PLAYERS
            return draft.asking(Ask.SPELL_PLAYER if is_player else Ask.SPELL_ROOM)
        case "spell_player" | "spell_room":
            return draft.asking(Ask(command))
    return None
