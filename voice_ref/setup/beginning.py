"""Where an interview begins: from a match, where it stopped, as last time, or with nothing."""

from dataclasses import dataclass, replace

from voice_ref.language.wording import say
from voice_ref.setup.agenda import Agenda
from voice_ref.setup.answering import from_lineup, take_command
from voice_ref.setup.checks import RefusedError
from voice_ref.setup.draft import Ask, Draft, Question
from voice_ref.setup.facts import with_facts


@dataclass(frozen=True)
class Beginning:
    drafts: tuple[Draft, ...]
    greeting: str
    resumes: bool = False


def beginning(agenda: Agenda) -> Beginning:
    given, memory = agenda.given, agenda.memory
    if given.current:
        draft = from_lineup(given.current, agenda).asking(Ask.SAME)
        step = take_command(draft, Question(Ask.SAME), given.opening or "", agenda)
        return Beginning((step.draft if step else draft,), say("interview", "from_match"))
    if drafts := _interrupted(agenda):
        return Beginning(drafts, say("interview", "resumed"), resumes=True)
    if memory.last and not (given.house or given.entrants):
        entrants = tuple(replace(entrant, deck=()) for entrant in memory.last.entrants)
        last = from_lineup(replace(memory.last, entrants=entrants), agenda)
        if draft_again := _fitting(last, agenda):
            return Beginning((draft_again.asking(Ask.SAME),), say("interview", "again"))
    return Beginning((afresh(agenda),), say("interview", "again" if memory.last else "welcome"))


def afresh(agenda: Agenda) -> Draft:
    """A draft of what the command line says, and no more."""
    given = agenda.given
    draft = Draft()
    if given.house:
        draft = draft.in_house(given.house, agenda.memory.key_of(given.house))
    return replace(draft, rules=given.rules, entrants=given.entrants)


def _interrupted(agenda: Agenda) -> tuple[Draft, ...]:
    drafts, house = agenda.memory.progress.drafts, agenda.given.house
    if not drafts or (house and house.name != drafts[-1].house.name):
        return ()
    latest = drafts[-1]
    if latest.saved_as not in agenda.memory.saved and latest.house.name in agenda.memory.saved:
        drafts = (replace(latest, saved_as=latest.house.name),)  # it was renamed, and then saved
    fitted = _fitting(drafts[-1], agenda)
    return () if fitted is None else drafts if fitted == drafts[-1] else (fitted,)


def _fitting(draft: Draft, agenda: Agenda) -> Draft | None:
    """The draft with what the command line says, unless the two cannot both be."""
    given = agenda.given
    if not {entrant.name for entrant in given.entrants} <= set(draft.names):
        draft = replace(draft, entrants=given.entrants).without(Ask.LEVEL)
    try:
        return with_facts(replace(draft, rules=given.rules or draft.rules), (), agenda.memory)
    except RefusedError:
        return None
