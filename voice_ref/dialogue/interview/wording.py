"""The words of each question, its help and its choices, and the reading back of answers."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import groupby

from voice_ref.dialogue.interview import building, usual
from voice_ref.dialogue.interview.agenda import Agenda, offers_doors, offers_objects
from voice_ref.dialogue.interview.answer_parser import Answer
from voice_ref.dialogue.interview.draft import (
    SPELLING,
    YES_OR_NO,
    About,
    Ask,
    Draft,
    Fact,
    Question,
)
from voice_ref.dialogue.interview.names import joined, number_word
from voice_ref.dialogue.prompts import Choice
from voice_ref.game import RULEBOOKS
from voice_ref.game.evening import Level
from voice_ref.language.phrases import load
from voice_ref.language.wording import a, floor_name, say, sentences, shown, the

MOST_CHOICES = 9
SAME_HELP = {
    Ask.MORE_ROOMS: Ask.ROOMS,
    Ask.WHICH_DOORS: Ask.MORE_DOORS,
    Ask.IS_ROOM: Ask.LESSON,
    Ask.OWN_CARD: Ask.LESSON,
    Ask.EXIT_ROOM: Ask.EXITS,
    Ask.EXIT_NAME: Ask.EXITS,
    **dict.fromkeys(SPELLING, "spell"),
}


def prompt(question: Question, draft: Draft, agenda: Agenda) -> str:
    ask, house = question.ask, draft.house
    key: str = ask
    slots: dict[str, object] = {"room": the(question.about), "player": question.about}
    match ask:
        case Ask.SAME:
            last = say(
                "interview_ask", "same_detail", players=joined(draft.names), house=house.name
            )
            return sentences(last, say("interview_ask", ask))
        case Ask.HOUSE:
            slots["houses"] = joined(agenda.memory.houses)
        case Ask.IMAGINED:
            sample = agenda.memory.houses[agenda.sample(draft)]
            slots |= {"house": sample.name, "rooms": joined(map(a, sample.room))}
        case Ask.LINE if house.rooms:
            line = house.classic_line()
            key, slots = "more_line", {"count": number_word(len(line)), "room": the(line[-1])}
        case Ask.PLAYERS if any(entrant.bot for entrant in draft.entrants):
            key = "your_name"
        case Ask.TOURNAMENT:
            slots["count"] = number_word(draft.rulebook.most_players)
        case Ask.OWN_CARD:
            slots["thing"] = the(question.about)
        case Ask.IS_ROOM:
            slots["name"] = question.about
        case Ask.MORE_OBJECTS if question in draft.answered:
            key = "more_changes"
        case Ask.DOORS if offers_doors(draft, question):
            key, slots["doors"] = "usual_doors", _facts(usual.doors(draft), draft)["all"]
        case Ask.OBJECTS if offers_objects(draft):
            key = "usual_objects"
        case Ask.DOORS if question in draft.answered:
            key, slots["hub"] = "join", the(building.hub(house))
        case Ask.OBJECTS if not any(q.ask is ask for q in draft.answered):
            key = "first_objects"
        case Ask.EXITS if house.exits:
            key = "second_exit"
        case Ask.EXIT_ROOM:
            slots["exit"] = the(question.about)
        case Ask.CHANGES if question in draft.answered:
            key = "more_changes"
        case Ask.START if agenda.preferences.settings.seated:
            key = "start_seated"
        case Ask.CARDS:
            undecided = agenda.undecided(draft)
            everyone = say("interview", "everyone")
            slots["players"] = everyone if undecided == draft.people else joined(undecided)
    return say("interview_ask", key, **slots)


def help_with(question: Question) -> str:
    return say("interview_help", SAME_HELP.get(question.ask, question.ask))


def commands(*keys: str) -> list[Choice]:
    return [Choice(say("interview_choice", key), (Answer(key),)) for key in keys]


def choices(question: Question, draft: Draft, agenda: Agenda) -> list[Choice]:
    """The answers that have numbers. An open question has one, for those who cannot answer it."""

    def stating(label: str, about: About, value: str, of: str = "") -> Choice:
        return Choice(label, (Answer(facts=(Fact(about, value, of),)),))

    rooms = [room for room in draft.house.room if room not in draft.left_out]
    match question.ask:
        case ask if ask in YES_OR_NO:
            return commands("yes", "no")
        case Ask.RULES:
            return [
                stating(say("interview_noted", "rules", value=r), About.RULES, r) for r in RULEBOOKS
            ]
        case Ask.LEVEL:
            return [stating(say("interview_choice", level), About.LEVEL, level) for level in Level]
        case Ask.HOUSE:
            houses = [stating(name, About.HOUSE, name) for name in agenda.memory.houses]
            return houses[: MOST_CHOICES - 1] + commands("new_house")
        case Ask.DIFFERENT:
            return commands("list_houses", "change_players", "change_rules")
        case Ask.CHANGES:
            return commands("done", "list_houses", "change_players", "change_rules")
        case Ask.START:
            return [stating(the(room), About.START, room, question.about) for room in rooms]
        case Ask.EXIT_ROOM:
            return [stating(the(room), About.EXIT, question.about, room) for room in rooms]
        case Ask.PLAYERS:
            return commands("fighter")
        case Ask.MORE_PLAYERS:
            return commands(*["done"] * (len(draft.entrants) > 1), "fighter")
        case Ask.ROOMS:
            kinds = load("set_up")["homes"]
            homes = (stating(say("interview_choice", kind), About.KIND, kind) for kind in kinds)
            return [*commands("imagined"), *homes]
        case Ask.LINE:
            return commands("imagined")
    return []


def numbered(options: Sequence[Choice]) -> str:
    return sentences(
        *(
            say("interview_ask", "number", number=number_word(number), choice=choice.label)
            for number, choice in enumerate(options[:MOST_CHOICES], 1)
        )
    )


def read_back(facts: Sequence[Fact], draft: Draft) -> str:
    """What was taken from an answer. `draft` is the one that it led to."""
    said = _facts(facts, draft).items()
    return sentences(*(say("interview_noted", key, facts=text) for key, text in said if text))


def _facts(facts: Sequence[Fact], draft: Draft) -> dict[str, str]:
    said: dict[str, list[str]] = {"removed": [], "all": []}
    floors = {fact.of: fact.value for fact in facts if fact.about is About.FLOOR}
    # Rooms are told floor by floor.
    facts = [
        Fact(About.FLOOR, fact.of, fact.value) if fact.about is About.FLOOR else fact
        for fact in facts
        if not (fact.about is About.ROOM and fact.value in floors)
        and not (fact.about is About.PLAYER and any(one.about is About.TEAM for one in facts))
    ]
    for (about, of, holds), group in groupby(facts, lambda f: (f.about, f.of, f.holds)):
        values = [fact.value for fact in group]
        is_setting = about in (
            About.CARDS,
            About.HOUSE_RULE,
            About.LEFT_OUT,
            About.TEAM,
            About.QUICK,
        )
        if text := _wording(about, values, of, holds, draft):
            said["all" if holds or is_setting else "removed"].append(text)
    return {key: joined(texts) for key, texts in said.items()}


def _wording(about: About, values: list[str], of: str, holds: bool, draft: Draft) -> str:
    def noted(key: str, value: str, of: str = the(of)) -> str:
        return say("interview_noted", key, value=value, of=of)

    bots = joined(entrant.name for entrant in draft.entrants if entrant.bot)
    plain, definite = joined(map(shown, values)), joined(map(the, values))
    match about:
        case About.PLAYER | About.ROOM | About.LINE | About.HOUSE:
            return plain
        case About.FLOOR:
            return noted(about, plain, floor_name(int(of), "spoken"))
        case About.KIND:
            floors = (Fact(About.FLOOR, str(room.floor), room.name) for room in draft.house.rooms)
            rooms = _facts(list(floors), draft)["all"] if draft.house.floors[1:] else ""
            exits = joined(noted("inside", the(e.name), the(e.room)) for e in draft.house.exits)
            return noted(about, rooms or joined(draft.house.room), exits)
        case About.SERIES:
            return noted(values[-1] or "one_match", number_word(int(of or 0)))
        case About.TEAM:
            return noted(about if holds else "no_teams", plain)
        case About.HAND:
            return noted(about, number_word(int(values[-1])), of)
        case About.SIDE:
            return noted(about, plain, of)
        case About.QUICK:
            return noted(about if holds else "usual_deck", "")
        case About.OWN_CARD:
            return noted(f"own_{of}", definite)
        case About.SPOT:
            return ""
        case About.BOT:
            return noted(about, bots) if holds else say("interview_noted", "no_bot")
        case About.LEVEL:
            return noted(about, values[-1], bots)
        case About.START:
            return noted(about, definite, of)
        case About.RENAMED:
            return noted(about, plain, of)
        case About.CARDS:
            return noted("dealt" if holds else "paper", plain or say("interview", "everyone"))
        case About.DOOR:
            return noted("doors" if values[1:] else "door", definite)
        case About.OBJECT | About.EXIT if not (of and plain):
            return "" if holds else definite
        case About.OBJECT:
            return noted("inside", joined(map(a, values)))
        case About.EXIT:
            return noted("inside", definite)
        case About.WEAPON:
            return noted(about, definite)
        case About.LEFT_OUT:
            return noted(about if holds else "brought_back", definite)
        case About.HOUSE_RULE:
            return joined(say("interview_rule", f"{v}_{'on' if holds else 'off'}") for v in values)
    return noted(about, plain)


def house_rules(draft: Draft) -> str:
    facts = (Fact(About.HOUSE_RULE, k, holds=v) for k, v in asdict(draft.house.rules).items())
    return sentences(*(read_back([f], draft) for f in facts), say("interview", "house_rules"))


def summary(draft: Draft) -> str:
    return sentences(*(read_back(facts, draft) for facts in _known(draft))) or say(
        "interview", "nothing_yet"
    )


def _known(draft: Draft) -> Iterator[list[Fact]]:
    yield [Fact(About.RULES, draft.rules)] if draft.rules else []
    yield [Fact(About.PLAYER, name) for name in draft.names]
    yield [Fact(About.ROOM, room) for room in draft.house.room]
    for room in draft.house.rooms:
        lists = {About.DOOR: room.doors, About.OBJECT: room.objects, About.EXIT: room.exits}
        yield [Fact(about, item, room.name) for about, items in lists.items() for item in items]
    yield [Fact(About.WEAPON, weapon) for weapon in draft.house.weapons]
    yield [Fact(About.LEFT_OUT, room) for room in draft.left_out]
