"""What to listen for after each question. A grammar of its own hears a question's answers best."""

import random
import re
from collections.abc import Iterator
from functools import cache
from itertools import cycle

from voice_ref.dialogue.interview.answer_parser import AnswerParser
from voice_ref.dialogue.interview.draft import (
    FOR_CHANGES,
    FOR_PLAYERS,
    FOR_ROOMS,
    SPELLING,
    YES_OR_NO,
    Ask,
)
from voice_ref.dialogue.interview.tagger import Tag, as_heard, stock
from voice_ref.language import english
from voice_ref.language.expected import ANY_WORDS, Expected
from voice_ref.language.phrases import draw, expand, load, parse, spoken, word_list
from voice_ref.language.requests import templates_of, usual_call_word
from voice_ref.language.vocabulary import known_objects
from voice_ref.utterance import UNKNOWN

# A recogniser weighs a phrase by how often it is listed.
PER_ANSWER = 400
PER_CORRECTION = 60
PER_CHANGE = 20
PER_COMMAND = 6
PER_SHORT_ANSWER = 60
PER_SMALL_TALK = 4
PER_UNKNOWN = 200
USUAL = 6  # times as often as the rest of the stock

ANSWERS = {
    **dict.fromkeys(FOR_PLAYERS, ("players",)),
    **dict.fromkeys(FOR_ROOMS, ("rooms",)),
    **dict.fromkeys(FOR_CHANGES, ("house",)),
    **dict.fromkeys(SPELLING, ("letters",)),
    **dict.fromkeys((Ask.HOUSE, Ask.IMAGINED), ("house",)),
    **dict.fromkeys((Ask.MORE_DOORS, Ask.WHICH_DOORS), ("more_doors",)),
    **{ask: (ask.value,) for ask in (Ask.RULES, Ask.LEVEL, Ask.OBJECTS, Ask.EXITS)},
    **{ask: (ask.value,) for ask in (Ask.EXIT_NAME, Ask.START, Ask.CARDS)},
    Ask.EXIT_ROOM: ("room",),
    Ask.DOORS: ("doors", "more_doors"),
    Ask.ROOMS: ("rooms", "kind"),
    Ask.MORE_OBJECTS: ("more_objects",),
}


def expected_at(parser: AnswerParser, said: str, numbers: int, *, call_word: bool) -> Expected:
    """`said` is the question, which is listened for so that its echo is heard as what it is."""
    ask, draft = parser.question.ask, parser.draft
    if ask is Ask.DISPUTE:
        return ANY_WORDS
    ours, drawn = load("set_up"), _Drawing(parser)
    templates = ours["answers"]
    answers = [p for key in ANSWERS.get(ask, ()) for p in drawn.of(templates[key], PER_ANSWER)]
    shorts = ours["short_answers"]
    short = [*shorts["always"], *load("things")["numbers"][1 : numbers + 1]]
    short += shorts["yes_or_no"] * 2 * (ask in (*YES_OR_NO, Ask.CHANGES, Ask.DOORS, Ask.OBJECTS))
    answers += [*short, *shorts.get(ask, shorts["otherwise"]), *shorts["last"]] * PER_SHORT_ANSWER
    others = list(drawn.of(templates["changes"], PER_CHANGE * (5 if ask in FOR_CHANGES else 1)))
    if ask in FOR_CHANGES:
        others += drawn.of(templates["newcomer"], PER_CORRECTION)
        answers += [p for ts in ours["what_changes"].values() for p in expand(ts)] * PER_COMMAND
    if parser.before and parser.stated:
        earlier = [t for key in ANSWERS.get(parser.before.question.ask, ()) for t in templates[key]]
        others += drawn.of([f"{templates['mend'][0]} {t}" for t in earlier[:3]], PER_CORRECTION)
    commands = [t for command in parser.commands for t in templates_of(command)]
    commands += [t for group in ours["commands"].values() for t in group]
    commands += [t for ways in ours["house_rules"].values() for way in ways.values() for t in way]
    others += drawn.of(commands, PER_COMMAND)
    others += [spoken(sentence) for sentence in re.split(r"[.?!] ", said)] * PER_COMMAND
    if call_word:
        called = usual_call_word()
        answers += [f"{called} {phrase}" for phrase in (*answers, "")]
        others += [f"{called} {phrase}" for phrase in others]
    names = [*draft.names, *draft.house.room]
    return Expected(answers, [*others, *_talk()], names, names)


@cache
def _talk() -> list[str]:
    cues = expand(load("set_up")["cues"]["talk"])
    small_talk = word_list("small_talk") * PER_SMALL_TALK
    return [*small_talk, *word_list("decoys"), *cues, *[UNKNOWN] * PER_UNKNOWN]


class _Drawing:
    """Fills templates, so that every value of a slot is in every place where it may stand."""

    def __init__(self, parser: AnswerParser) -> None:
        ours, draft = load("set_up"), parser.draft
        stocks, unheard = ours["stock"], ours["stock"]["unheard"]
        owners = [*map(spoken, draft.people), *stocks["owners"]]
        rooms = [*stock(Tag.ROOM_NAME), *stocks["usual_rooms"] * USUAL]
        rooms += [room.format(owner=owner) for owner in owners for room in stocks["owned_rooms"]]
        rooms += [
            f"{count} {plural}"
            for plural in stocks["several"]
            for count in load("things")["numbers"][2:4]
        ]
        objects = [*stock(Tag.OBJECT), *[*known_objects(), *stocks["usual_objects"]] * USUAL]
        objects += stocks["plural_objects"]
        objects += [spoken(thing) for room in draft.house.rooms for thing in room.objects]
        exits = [*stock(Tag.EXIT_NAME), *stocks["usual_exits"] * USUAL]
        known = [spoken(room) for room in draft.house.room] * USUAL
        nicknames = [n for n in parser.terms.vocabulary.nicknames() if n in stock(Tag.ROOM_NAME)]
        slots = {
            "name": stock(Tag.PERSON),
            "new_room": rooms,
            "object": objects,
            "exit": exits + [spoken(way.name) for way in draft.house.exits],
            "letter": [name for names in ours["letters"].values() for name in names],
            "player": [spoken(name) for name in draft.names],
            "room": known + nicknames or stocks["usual_rooms"],
            "house": [as_heard(name) for name in parser.memory.houses],
        }
        self._slots = {k: [v for v in values if v not in unheard] for k, values in slots.items()}
        self._chance = random.Random(0)  # the same question always sounds the same

    def of(self, templates: list[str], least: int) -> Iterator[str]:
        for template in templates:
            sizes = [len(self._slots[slot]) for slot in re.findall(r"\{(\w+)\}", template)]
            if 0 in sizes:
                continue
            streams: dict[tuple[str, int], Iterator[str]] = {}
            for _ in range(max([least, *sizes]) if least > PER_CHANGE else least):
                words = list(draw(parse(template), self._chance))
                phrase = " ".join(self._filled(words, at, streams) for at in range(len(words)))
                yield english.with_right_articles(phrase)

    def _filled(
        self, words: list[str], at: int, streams: dict[tuple[str, int], Iterator[str]]
    ) -> str:
        if not (slot := re.match(r"\{(\w+)\}", words[at])):
            return words[at]
        key, values = (slot[1], words[:at].count(words[at])), self._slots[slot[1]]
        if key not in streams:
            streams[key] = cycle(self._chance.sample(values, len(values)))
        return next(streams[key]) + words[at][slot.end() :]
