"""The words of each question, its help and its choices, and of the draft as a whole."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from voice_ref.dialogue.house.names import number_word
from voice_ref.dialogue.house.telling import read_back
from voice_ref.dialogue.interview.agenda import Agenda
from voice_ref.dialogue.interview.draft import SPELLING, YES_OR_NO, Ask, Draft, Question
from voice_ref.dialogue.prompts import Choice
from voice_ref.game import RULEBOOKS
from voice_ref.game.house_changes import Loss
from voice_ref.language.facts import EVERYONE, About, Fact
from voice_ref.language.meaning import Request, stating
from voice_ref.language.phrases import load
from voice_ref.language.wording import a, listed, say, sentences, the

MOST_CHOICES = 9
MOST_LOSSES = 5
SAME_HELP = {
    **dict.fromkeys((Ask.CARRY_ON, Ask.LESSON, Ask.SET_ASIDE, Ask.READY), "yes_or_no"),
    **dict.fromkeys((Ask.EXIT_ROOM, Ask.EXIT_NAME), Ask.EXITS),
    **dict.fromkeys(SPELLING, "spell"),
}


def prompt(question: Question, draft: Draft, agenda: Agenda) -> str:
    ask, house = question.ask, draft.house
    key: str = ask
    slots: dict[str, object] = {"room": the(question.about), "player": question.about}
    match ask:
        case Ask.CARRY_ON if stored := agenda.presets.stored:
            evening = stored.evening_now
            names = evening.queue if evening else [player.name for player in stored.inside]
            key, slots["players"] = "carry_on_evening" if evening else key, listed(names)
        case Ask.SAME:
            slots |= {"players": listed(draft.names), "house": house.name}
        case Ask.HOUSE:
            slots["houses"] = listed(agenda.memory.saved or agenda.memory.houses, "or")
        case Ask.IMAGINED:
            sample = agenda.memory.houses[agenda.sample(draft)]
            slots |= {"house": sample.name, "rooms": listed(map(a, sample.room))}
        case Ask.LINE if house.line or (house.complete and house.rooms):
            line = house.classic_line()
            key, slots = "more_line", {"count": number_word(len(line)), "room": the(line[-1])}
        case Ask.MORE_PLAYERS if len(draft.entrants) == 1 and not draft.rotates:
            key = "opponent"
        case Ask.TOURNAMENT:
            slots["count"] = number_word(draft.rulebook.most_players)
        case Ask.EXITS if house.exits:
            key = "second_exit"
        case Ask.CHANGES if question in draft.answered:
            key = "more_changes"
        case Ask.CHANGES if not house.rooms:
            key = "describe"
        case Ask.START:
            key = "start_seated" if agenda.preferences.settings.seated else key
            key = f"{key}_of" if question.about else key
        case Ask.CARDS if (undecided := agenda.undecided(draft)) != draft.people:
            key, slots["players"] = "cards_of", listed(undecided)
    return say("interview_ask", key, **slots)


def help_with(question: Question) -> str:
    return say("interview_help", SAME_HELP.get(question.ask, question.ask))


def commands(*keys: str) -> list[Choice]:
    return [Choice(say("interview_choice", key), (Request(key),)) for key in keys]


def choices(question: Question, draft: Draft, agenda: Agenda) -> list[Choice]:
    """The answers that have numbers. An open question has one, for those who cannot answer it."""

    def choice(label: str, about: About, value: str = "", of: str = "") -> Choice:
        return Choice(label, (stating(Fact(about, value, of)),))

    rooms = [room for room in draft.house_in_play.room if room != question.about]
    homes = [choice(say("interview_choice", k), About.KIND, k) for k in load("set_up")["homes"]]
    match question.ask:
        case ask if ask in YES_OR_NO:
            return commands("yes", "no")
        case Ask.RULES:
            return [choice(say("noted", "rules", value=r), About.RULES, r) for r in RULEBOOKS]
        case Ask.HOUSE:
            houses = [choice(name, About.HOUSE, name) for name in agenda.memory.houses]
            return houses[: MOST_CHOICES - 1] + commands("new_house")
        case Ask.DIFFERENT:
            return commands("list_houses", "change_players", "change_rules")
        case Ask.CHANGES:
            return commands("done", "list_houses", "change_players", "change_rules")
        case Ask.START if rooms:
            return [choice(the(r), About.START, r, question.about or EVERYONE) for r in rooms]
        case Ask.EXIT_ROOM | Ask.DOORS:
            about = About.DOOR if question.ask is Ask.DOORS else About.EXIT
            return [choice(the(room), about, question.about, room) for room in rooms]
        case Ask.PLAYERS | Ask.NAME:
            return commands("fighter")
        case Ask.MORE_PLAYERS if len(draft.entrants) == 1:
            return [choice(say("noted", "bot"), About.BOT), *commands("fighter")]
        case Ask.MORE_PLAYERS:
            return commands("done", "fighter")
        case Ask.START | Ask.KIND | Ask.EXITS:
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


def may_lose(lost: Sequence[Loss]) -> str:
    """The question that comes before anything leaves a saved house."""
    if all(one.kind == "name" for one in lost):
        return say("interview_ask", "rename", rooms=listed(the(one.name) for one in lost))
    parts = [
        say("interview_lost", one.kind, name=the(one.name), room=the(one.room)) for one in lost
    ]
    if parts[MOST_LOSSES:]:
        parts[MOST_LOSSES - 1 :] = [
            say("interview_lost", "more", count=len(lost) - MOST_LOSSES + 1)
        ]
    return say("interview_ask", "lose", parts=listed(parts))


def house_rules(draft: Draft) -> str:
    facts = (Fact(About.HOUSE_RULE, k, holds=v) for k, v in asdict(draft.house.rules).items())
    return sentences(*(read_back([fact]) for fact in facts), say("interview", "house_rules"))


def summary(draft: Draft) -> str:
    return sentences(*map(read_back, _known(draft))) or say("interview", "nothing_yet")


def _known(draft: Draft) -> Iterator[list[Fact]]:
    yield [Fact(About.RULES, draft.rules)] if draft.rules else []
    yield [Fact(About.PLAYER, name) for name in draft.names]
    yield [Fact(About.ROOM, room) for room in draft.house.room]
    for room in draft.house.rooms:
        lists = {About.DOOR: room.doors, About.OBJECT: room.objects, About.EXIT: room.exits}
        yield [Fact(about, item, room.name) for about, items in lists.items() for item in items]
    yield [Fact(About.WEAPON, weapon) for weapon in draft.house.weapons]
    yield [Fact(About.LEFT_OUT, room) for room in draft.left_out]
