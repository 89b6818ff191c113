"""The forms of an English verb."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from voice_ref.language.phrases import load


class Form(Enum):
    BASE = auto()
    THIRD = auto()  # pushes
    ING = auto()
    PAST = auto()


def forms_of(phrase: str) -> Iterator[tuple[str, Form]]:
    """The phrase with its first word in each form."""
    verb, space, rest = phrase.partition(" ")
    doubled = verb + verb[-1] if re.fullmatch(r"[^aeiou]*[aeiou][^aeiouwxy]", verb) else verb
    stem = verb[:-1] + "i" if re.search(r"[^aeiou]y$", verb) else doubled.removesuffix("e")
    irregular = load("words")["past_tense"].get(verb)
    for past in [stem + "ed"] if irregular is None else irregular.split():
        yield past + space + rest, Form.PAST
    third = stem + "es" if stem.endswith("i") else verb + ("es" if _hisses(verb) else "s")
    yield third + space + rest, Form.THIRD
    yield re.sub(r"(?<![eo])e$", "", doubled) + "ing" + space + rest, Form.ING
    yield phrase, Form.BASE


def _hisses(verb: str) -> bool:
    return verb.endswith(("s", "sh", "ch", "x", "o"))
