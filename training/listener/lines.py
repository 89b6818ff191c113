"""What synthetic voices say for the listener to be fitted on, as it should write it."""

import random
import re
from collections.abc import Callable
from functools import cache

from simulation.corpus import WORDINGS
from training.listener.first_names import any_first_name
from training.tagged import Line, in_another_home, names_in, pools, renamed, written_lines
from voice_ref.language.phrases import draw, load, parse
from voice_ref.language.requests import set_up_phrases
from voice_ref.language.vocabulary import known_objects

GAME_WORDS = re.compile(
    r"(?<![.?] )(?<!^)\b"
    r"(Power|Attack|Stun|Move|Block|Knock|Down|Weapon|Grip|Guardian|Push|Throw|Exit)(?=s?\b)"
)
UNUSUAL = 0.55  # the share of names that are drawn from thousands
ANSWERS = (
    "Yes.|Yes.|Yes.|Yeah.|Yep.|Yes, please.|No.|No.|No.|Nope.|Nah.|No, thanks.|Okay.|Block.|Block.|"
    "No block.|Undo.|Stop.|End turn.|More.|One.|Two.|Three.|Four.|Five.|Six.|"
    "The {room}.|The {room}.|{room}.|{room}.|To the {room}.|The {exit}.|With the {object}.|"
    "{player}.|{player}.|{player} and {player}.|{player}, {player} and {player}.|No, the {room}.|"
    "We're both in the {room}.|The {exit} and the {exit}.|{letters}."
)


def as_written(text: str) -> str:
    """With only the marks and capitals that can be heard, or that tell of a name."""
    text = re.sub(r"\b[A-Z]{4,}\b", lambda word: word[0].lower(), text.replace("’", "'"))
    text = re.sub(r"\s*(\.\.\.|[…—–;:]|\s-\s)\s*", ", ", re.sub(r'["“”()*]', "", text))
    text = re.sub(r"!+", ".", re.sub(r"[?!]*\?[?!]*", "?", text))
    text = re.sub(r"\bi\b", "I", GAME_WORDS.sub(lambda word: word[0].lower(), text)).strip(" ,")
    text = re.sub(
        r"(^|[.?] )[a-z]", lambda start: start[0].upper(), re.sub(r" ([.,?])", r"\1", text)
    )
    return text if text[-1] in ".?" else f"{text}."


def _filled(template: str, chance: random.Random) -> str:
    """Usual names are said more often, but any may be."""
    stock, names = load("set_up")["stock"], pools()

    def either(usual: list[str], sort: str) -> str:
        return chance.choice(usual if chance.random() < 0.55 else names[sort])

    def room() -> str:
        return either(stock["usual_rooms"] + stock["offered_rooms"], "room")

    def player() -> str:
        return (
            any_first_name(chance) if chance.random() < UNUSUAL else chance.choice(names["player"])
        )

    def thing() -> str:
        name, others = chance.choice(list(known_objects().items()))
        return chance.choice([name, name, *others[:3]]).replace("tv", "TV")

    slots: dict[str, Callable[[], str]] = {
        **dict.fromkeys(("room", "place", "move"), room),
        **dict.fromkeys(("player", "name"), player),
        **dict.fromkeys(("object", "weapon"), thing),
        "target": lambda: chance.choice(["you", "you", "you", "him", "her", player(), player()]),
        "exit": lambda: either(["front door", "back door", "window"], "exit"),
        "card": lambda: chance.choice(["power stun", "knock down", "weapon grip", "push", thing()]),
        "number": lambda: chance.choice(["two", "three", "four", "five"]),
        "letters": lambda: ", ".join(re.sub("[^A-Z]", "", player().upper())[:6]),
    }
    text = re.sub(
        r"\{(\w+)\}", lambda slot: slots[slot[1]](), " ".join(draw(parse(template), chance))
    )
    return re.sub(r"\b[Tt]he (?=[A-Z]\w+'s|my |our )", "", text)


@cache
def _calls() -> list[str]:
    plays = load("plays")
    heard = [
        t
        for key in ("both", "standard", "standard", "classic")
        for ts in plays[key].values()
        for t in ts
    ]
    said = [
        template.replace("{place}", "{exit}") if kind.endswith("_out") else template
        for key in ("standard", "standard", "classic")
        for kind, templates in WORDINGS[key].items()
        for template in templates
    ]
    return heard + said


@cache
def _requests() -> list[str]:
    rows = [row["say"] for row in load("commands").values()] + list(set_up_phrases().values())
    templates = [template for row in rows for template in row[:3]]
    return [one for one in templates if not re.search(r"\{(side|word|meant|house)\}", one)]


def _request(chance: random.Random) -> str:
    text = _filled(chance.choice(_requests()), chance)
    is_question = re.match(r"(wh\w+|how|is|am|can|could)\b", text)
    return f"{text}?" if is_question else text


@cache
def _examples(*, held_out: bool) -> list[list[Line]]:
    """All of them, those that name new people, and those about the house. Each is as likely."""
    every = written_lines(held_out=held_out)
    people = [one for one in every if {"players", "joins"} & {*one.labels}]
    places = [one for one in every if one.asked in ("changes", "exits", "start")]
    return [every, people, places]


def example(chance: random.Random, most_words: int, *, held_out: bool = False) -> Line:
    lines = chance.choice(_examples(held_out=held_out))
    while True:
        one = in_another_home(chance.choice(lines), chance, 0.7, held_out=held_out)
        people = (name for name, (sort, _) in names_in(one).items() if sort == "player")
        unusual = [name for name in people if chance.random() < UNUSUAL]
        one = renamed(one, {name: any_first_name(chance, held_out=held_out) for name in unusual})
        text = one.text
        if len(text.split()) <= most_words and text[0].isupper() and not re.search(r"\d", text):
            return one


def line(chance: random.Random, most_words: int, free_share: float) -> str:
    if chance.random() < free_share:
        return as_written(example(chance, most_words).text)
    kind = chance.choices(("call", "answer", "request"), (6, 3, 1.5))[0]
    if kind == "request":
        return as_written(_request(chance))
    return as_written(
        _filled(chance.choice(_calls() if kind == "call" else ANSWERS.split("|")), chance)
    )
