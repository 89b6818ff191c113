"""Where an interview begins: from a match, where it stopped, as last time, or with nothing."""

from dataclasses import dataclass, replace

from voice_ref.dialogue.house.refusals import RefusedError
from voice_ref.dialogue.interview.agenda import Agenda
from voice_ref.dialogue.interview.draft import Ask, Draft
from voice_ref.dialogue.interview.facts import with_facts
from voice_ref.game.house import House
from voice_ref.game.lineup import Lineup
from voice_ref.language.wording import say


@dataclass(frozen=True)
class Beginning:
    drafts: tuple[Draft, ...]
    greeting: str
    resumes: bool = False


def beginning(agenda: Agenda) -> Beginning:
    presets = agenda.presets
    if presets.current:
        return Beginning((_from_match(presets.current, agenda),), say("interview", "from_match"))
    if drafts := _interrupted(agenda):
        return Beginning(drafts, say("interview", "resumed"), resumes=True)
    begun = _anew(agenda)
    if presets.stored:
        return Beginning((begun.drafts[0].asking(Ask.CARRY_ON),), say("interview", "again"))
    return begun


def _anew(agenda: Agenda) -> Beginning:
    presets, memory = agenda.presets, agenda.memory
    if memory.last and not (presets.house or presets.entrants or presets.series or presets.dispute):
        entrants = tuple(replace(entrant, deck=(), side="") for entrant in memory.last.entrants)
        last = _from_lineup(replace(memory.last, entrants=entrants), agenda)
        dealt = {
            e.name: e.dealt for e in entrants if agenda.dealt(last, e.name) is None and not e.bot
        }
        last = replace(last, dealt=dealt)
        if draft_again := _fitting(last, agenda):
            return Beginning((draft_again.asking(Ask.SAME),), say("interview", "again"))
    return Beginning((afresh(agenda),), say("interview", "again" if memory.last else "welcome"))


def _from_lineup(lineup: Lineup, agenda: Agenda) -> Draft:
    """The same house and players again. The house is as it is saved now, with no room left out."""
    house = agenda.memory.files.get(lineup.house.file, lineup.house)
    entrants = tuple(replace(e, room=house.now_called(e.room)) for e in lineup.entrants)
    return replace(Draft(lineup.rules).in_house(house), entrants=entrants)


def _from_match(current: Lineup, agenda: Agenda) -> Draft:
    draft = _from_lineup(current, agenda)
    left_out = current.house.left_out if agenda.presets.unfinished else ()
    draft = replace(draft, left_out=tuple(room for room in left_out if room in draft.house.room))
    return replace(draft, dispute=current.dispute, series=current.series, best_of=current.best_of)


def _is_about(draft: Draft, house: House) -> bool:
    return house.file in (draft.saved_as, draft.house.file) and house.name == draft.house.name


def afresh(agenda: Agenda) -> Draft:
    """A draft of what the command line says, and no more."""
    presets = agenda.presets
    draft = Draft()
    if presets.house:
        draft = draft.in_house(presets.house)
    draft = replace(draft, series=presets.series, best_of=presets.best_of, dispute=presets.dispute)
    return replace(draft, rules=presets.rules, entrants=presets.entrants)


def _interrupted(agenda: Agenda) -> tuple[Draft, ...]:
    drafts, house = agenda.memory.progress.drafts, agenda.presets.house
    if not drafts or (house and not _is_about(drafts[-1], house)):
        return ()
    fitted = _fitting(drafts[-1], agenda)
    return () if fitted is None else drafts if fitted == drafts[-1] else (fitted,)


def _fitting(draft: Draft, agenda: Agenda) -> Draft | None:
    """The draft with what the command line says, unless the two cannot both be."""
    presets = agenda.presets
    if not {entrant.name for entrant in presets.entrants} <= set(draft.names):
        draft = replace(draft, entrants=presets.entrants)
    try:
        return with_facts(replace(draft, rules=presets.rules or draft.rules), (), agenda.memory)
    except RefusedError:
        return None
