"""Set-up by touch. An edit is exact, is not read back, and never starts the match by itself."""

from dataclasses import dataclass, replace

from voice_ref.dialogue.interview.agenda import Agenda, about_company
from voice_ref.dialogue.interview.commands import safe_starts
from voice_ref.dialogue.interview.draft import Ask, Draft, Question
from voice_ref.dialogue.interview.facts import with_facts
from voice_ref.dialogue.prompts import ModeIntent
from voice_ref.language.facts import About, Fact
from voice_ref.language.wording import say, the


@dataclass(frozen=True)
class EditorChange(ModeIntent):
    command: str = ""  # begin, save, undo or new_house
    facts: tuple[Fact, ...] = ()


def edited(draft: Draft, facts: tuple[Fact, ...], agenda: Agenda) -> Draft:
    draft = with_facts(draft.without(Ask.SAME, Ask.DIFFERENT), facts, agenda.memory)
    return replace(draft.past(Question(Ask.HOUSE)) if draft.house.rooms else draft, by_touch=True)


def missing_from_house(draft: Draft) -> list[str]:
    house, rulebook = draft.house_in_play, draft.rulebook
    least = rulebook.least_rooms if house.complete or rulebook.on_a_line else 1
    if len(house.rooms) < least:
        return [say("missing", "rooms" if least > 1 else "room", count=least)]
    apart = house.cut_off[:3] if house.complete else ()
    missing = [say("missing", "door", room=the(room)) for room in apart]
    if rulebook.on_a_line and len(house.classic_line()) < rulebook.least_rooms:
        missing.append(say("missing", "line"))
    if len(house.exits) < rulebook.least_exits:
        missing.append(say("missing", "exit" if house.exits else "exits"))
    return missing


def missing(draft: Draft) -> list[str]:
    keys = {Ask.TOURNAMENT: "too_many", Ask.MORE_PLAYERS: "third" if draft.rotates else "opponent"}
    question = about_company(draft)
    key = question and keys.get(question.ask, "teams" if draft.people else "players")
    return missing_from_house(draft) + ([say("missing", key)] if key else [])


def completed(draft: Draft, agenda: Agenda) -> Draft:
    """With every open question given its usual answer."""
    draft = replace(draft, urgent=(), changing=False, by_touch=False, is_described=False)
    cards = [Fact(About.CARDS, name) for name in agenda.undecided(draft)]
    return with_facts(draft, [*safe_starts(draft, agenda), *cards], agenda.memory)
