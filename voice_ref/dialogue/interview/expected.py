"""What to listen for after each question. A grammar of its own hears a question's answers best."""

import random
import re
from collections.abc import Collection, Iterator
from functools import cache
from itertools import cycle

from voice_ref.dialogue.interview.draft import (
    FOR_CHANGES,
    FOR_PLAYERS,
    SPELLING,
    YES_OR_NO,
    Ask,
    Question,
)
from voice_ref.language import english
from voice_ref.language.expected import ANY_WORDS, Expected, stock
from voice_ref.language.phrases import draw, load, parse, spoken, word_list
from voice_ref.language.requests import set_up_phrases, templates_of, usual_call_word
from voice_ref.language.vocabulary import Vocabulary, known_objects
from voice_ref.utterance import UNKNOWN

# A recogniser weighs a phrase by how often it is listed.
PER_ANSWER = 400
PER_CHANGE = 20
PER_COMMAND = 6
PER_SHORT_ANSWER = 60
PER_SMALL_TALK = 4
PER_UNKNOWN = 200
USUAL = 6  # times as often as the rest of the stock

ANSWERS = {
    **dict.fromkeys(FOR_PLAYERS, ("players",)),
    **dict.fromkeys(SPELLING, ("letters",)),
    **dict.fromkeys((*FOR_CHANGES, Ask.HOUSE, Ask.IMAGINED), ("house",)),
    **dict.fromkeys((Ask.EXIT_ROOM, Ask.DOORS), ("room",)),
    **{
        ask: (ask.value,)
        for ask in (Ask.RULES, Ask.KIND, Ask.START, Ask.EXITS, Ask.EXIT_NAME, Ask.CARDS)
    },
    Ask.LINE: ("rooms",),
    Ask.CHANGES: ("house", "rooms"),
}


def expected_at(
    vocabulary: Vocabulary,
    question: Question,
    call_word: bool,
    commands: Collection[str],
    said: str,
    numbers: int,
) -> Expected:
    """`said` is the question, which is listened for so that its echo is heard as what it is."""
    if (ask := question.ask) is Ask.DISPUTE:
        return ANY_WORDS
    templates, shorts, drawn = (
        load("set_up")["answers"],
        load("set_up")["short_answers"],
        _Drawing(vocabulary),
    )
    answers = [p for key in ANSWERS.get(ask, ()) for p in drawn.of(templates[key], PER_ANSWER)]
    short = [*shorts["always"], *load("things")["numbers"][1 : numbers + 1]]
    answers += (
        short + (shorts["yes_or_no"] if ask in (*YES_OR_NO, Ask.CHANGES) else [])
    ) * PER_SHORT_ANSWER
    others = list(drawn.of(templates["changes"], PER_CHANGE * (5 if ask in FOR_CHANGES else 1)))
    others += drawn.of(templates["rooms"] + templates["newcomer"], PER_CHANGE * 3)
    phrases = [
        t for command in commands if command in load("commands") for t in templates_of(command)
    ]
    others += drawn.of(
        phrases + [t for group in set_up_phrases().values() for t in group], PER_COMMAND
    )
    others += [spoken(sentence) for sentence in re.split(r"[.?!] ", said)] * PER_COMMAND
    if call_word:
        called = usual_call_word()
        answers += [f"{called} {phrase}" for phrase in (*answers, "")]
        others += [f"{called} {phrase}" for phrase in others]
    names = [*vocabulary.players, *vocabulary.house.room]
    new = stock("names") if ask in FOR_PLAYERS else ()
    return Expected(answers, [*others, *_talk()], names, names=names, first_names=new)


@cache
def _talk() -> list[str]:
    return [
        *word_list("small_talk") * PER_SMALL_TALK,
        *word_list("decoys"),
        *[UNKNOWN] * PER_UNKNOWN,
    ]


class _Drawing:
    """Fills templates, so that every value of a slot is in every place where it may stand."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        ours, house, players = (
            load("set_up"),
            vocabulary.house,
            list(map(spoken, vocabulary.players)),
        )
        usual = ours["stock"]
        rooms = [*stock("rooms"), *usual["usual_rooms"] * USUAL]
        rooms += [
            room.format(owner=one)
            for one in players + usual["owners"]
            for room in usual["owned_rooms"]
        ]
        objects = [*stock("objects"), *[*known_objects(), *usual["usual_objects"]] * USUAL]
        known = [spoken(room) for room in house.room] * USUAL
        known += [name for name in vocabulary.nicknames() if name in stock("rooms")]
        self._slots = {
            "name": stock("names"),
            "new_room": rooms,
            "room": known if house.complete else known * USUAL + rooms,
            "object": objects + [spoken(thing) for room in house.rooms for thing in room.objects],
            "exit": [
                *stock("exits"),
                *usual["usual_exits"] * USUAL,
                *(spoken(e.name) for e in house.exits),
            ],
            "letter": [name for names in ours["letters"].values() for name in names],
            "player": players,
            "house": [
                spoken(name).replace(*ours["heard_as"]["storey"]) for name in vocabulary.houses
            ],
        }
        self._chance = random.Random(0)  # the same question always sounds the same

    def of(self, templates: list[str], least: int) -> Iterator[str]:
        for template in templates:
            sizes = [len(self._slots.get(slot, ())) for slot in re.findall(r"\{(\w+)\}", template)]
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
