"""Set-up by touch. An edit is exact, is not read back, and never starts the match by itself."""

from dataclasses import replace

from voice_ref.dialogue.interview import building
from voice_ref.dialogue.interview.agenda import Agenda, about_company
from voice_ref.dialogue.interview.answering import safest_start
from voice_ref.dialogue.interview.checks import RefusedError
from voice_ref.dialogue.interview.draft import FOR_PLAYERS, About, Ask, Draft, Fact, Question
from voice_ref.dialogue.interview.facts import with_facts
from voice_ref.game import DEFAULT_RULES
from voice_ref.language.wording import say, the


def edited(draft: Draft, facts: tuple[Fact, ...], agenda: Agenda) -> Draft:
    """What was being asked is dropped, since the page shows what is still missing."""
    draft = replace(draft, rules=draft.rules or DEFAULT_RULES, urgent=(), held=())
    draft = with_facts(draft, facts, agenda.memory).past(Question(Ask.HOUSE))
    return replace(draft, changing=True, urgent=())


def missing_from_house(draft: Draft) -> list[str]:
    house, rulebook = building.without_rooms(draft.house, *draft.left_out), draft.rulebook
    if len(house.rooms) < rulebook.least_rooms:
        return [say("missing", "rooms", count=rulebook.least_rooms)]
    missing = [say("missing", "door", room=the(room)) for room in building.cut_off(house)[:3]]
    if rulebook.on_a_line and len(house.classic_line()) < rulebook.least_rooms:
        missing.append(say("missing", "line"))
    if len(house.exits) < rulebook.least_exits:
        missing.append(say("missing", "exit" if house.exits else "exits"))
    return missing


def missing(draft: Draft) -> list[str]:
    key = "players" if not draft.people else "opponent" if len(draft.entrants) < 2 else ""
    if not key and (question := about_company(draft)):
        key = {Ask.TOURNAMENT: "too_many", Ask.PLAYERS: "teams"}.get(question.ask, "third")
    return missing_from_house(draft) + ([say("missing", key)] if key else [])


def completed(draft: Draft, agenda: Agenda) -> Draft:
    """With every open question given its usual answer. Raises RefusedError if one has none."""
    if lacking := missing(draft):
        raise RefusedError(lacking[0])
    draft = replace(edited(draft, (), agenda), changing=False)
    for entrant in draft.entrants:
        if not (entrant.room or entrant.bot or draft.rulebook.on_a_line or draft.rotates):
            draft = with_facts(draft, [safest_start(draft, entrant.name)], agenda.memory)
    cards = [Fact(About.CARDS, name) for name in agenda.undecided(draft)]
    asks = (*FOR_PLAYERS, Ask.MORE_DOORS, Ask.OWN_CARD, Ask.DISPUTE, Ask.LESSON)
    rooms = (Question(Ask.OBJECTS, room) for room in draft.house.room)
    return with_facts(draft, cards, agenda.memory).past(*map(Question, asks), *rooms)
