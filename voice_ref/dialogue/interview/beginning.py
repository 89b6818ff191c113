"""Where an interview begins: from a match, where it stopped, as last time, or with nothing."""

from dataclasses import dataclass, replace

from voice_ref.dialogue.interview.agenda import Agenda
from voice_ref.dialogue.interview.answering import from_lineup, take_command
from voice_ref.dialogue.interview.checks import RefusedError
from voice_ref.dialogue.interview.draft import Ask, Draft, Question
from voice_ref.dialogue.interview.facts import with_facts
from voice_ref.language.wording import say


@dataclass(frozen=True)
class Beginning:
    drafts: tuple[Draft, ...]
    greeting: str
    resumes: bool = False


def beginning(agenda: Agenda) -> Beginning:
    presets, memory = agenda.presets, agenda.memory
    if presets.current:
        draft = from_lineup(presets.current, agenda).asking(Ask.SAME)
        step = take_command(draft, Question(Ask.SAME), presets.opening or "", agenda)
        return Beginning((step.draft if step else draft,), say("interview", "from_match"))
    if drafts := _interrupted(agenda):
        return Beginning(drafts, say("interview", "resumed"), resumes=True)
    if memory.last and not (presets.house or presets.entrants or presets.series or presets.dispute):
        entrants = tuple(replace(entrant, deck=()) for entrant in memory.last.entrants)
        last = from_lineup(replace(memory.last, entrants=entrants), agenda)
        if draft_again := _fitting(last, agenda):
            return Beginning((draft_again.asking(Ask.SAME),), say("interview", "again"))
    return Beginning((afresh(agenda),), say("interview", "again" if memory.last else "welcome"))


def afresh(agenda: Agenda) -> Draft:
    """A draft of what the command line says, and no more."""
    presets = agenda.presets
    draft = Draft()
    if presets.house:
        draft = draft.in_house(presets.house, agenda.memory.key_of(presets.house))
    draft = replace(draft, series=presets.series, best_of=presets.best_of, dispute=presets.dispute)
    draft = draft.past(Question(Ask.DISPUTE)) if presets.dispute else draft
    return replace(draft, rules=presets.rules, entrants=presets.entrants)


def _interrupted(agenda: Agenda) -> tuple[Draft, ...]:
    drafts, house = agenda.memory.progress.drafts, agenda.presets.house
    if not drafts or (house and house.name != drafts[-1].house.name):
        return ()
    latest = drafts[-1]
    if latest.saved_as not in agenda.memory.saved and latest.house.name in agenda.memory.saved:
        drafts = (replace(latest, saved_as=latest.house.name),)  # it was renamed, and then saved
    fitted = _fitting(drafts[-1], agenda)
    return () if fitted is None else drafts if fitted == drafts[-1] else (fitted,)


def _fitting(draft: Draft, agenda: Agenda) -> Draft | None:
    """The draft with what the command line says, unless the two cannot both be."""
    presets = agenda.presets
    if not {entrant.name for entrant in presets.entrants} <= set(draft.names):
        draft = replace(draft, entrants=presets.entrants).without(Ask.LEVEL)
    try:
        return with_facts(replace(draft, rules=presets.rules or draft.rules), (), agenda.memory)
    except RefusedError:
        return None
