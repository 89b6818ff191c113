"""The rules of English that are code. All other English is in grammars/en/."""

import re
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto

FOLDER = "en"
CLITIC = re.compile(r"(.*?)(n't|'m|'ll|'re|'ve|'d|'s)")
ORDINAL = r"\b\d(?:st|nd|rd|th)\b"
LETTER_NAME = r"x ray|\w+"


def is_plural(noun: str) -> bool:
    return noun.endswith("s") and not noun.endswith("ss")


def plural(noun: str) -> str:
    return f"{noun}s"


def singular(noun: str) -> str:
    return noun.removesuffix("s")


def indefinite(noun: str) -> str:
    return "an" if noun[:1].lower() in "aeiou" else "a"


def with_right_articles(phrase: str) -> str:
    return re.sub(r"\ba (?=[aeiou]\w)", "an ", phrase)


def with_right_prepositions(text: str, surfaces: Sequence[str]) -> str:
    return re.sub(rf"\bin(?=(to)? the ({'|'.join(surfaces)})\b)", "on", text)


def owned_by(name: str, speaker: str, hearer: str | None) -> str:
    """ "My room" needs a name that holds whoever says it."""
    first, _, rest = name.partition(" ")
    owner = {"my": speaker, "your": hearer, "his": hearer, "her": hearer}.get(first)
    return f"{owner}'s {rest}" if owner and rest else name


def is_adverb(word: str) -> bool:
    return word.endswith("ly") and len(word) > 5


def is_third_person(verb: str) -> bool:
    return verb.endswith("s")


def without_silent_letters(name: str) -> str:
    name = name.replace("ph", "f").replace("ck", "k").replace("y", "i")
    return "".join(c for i, c in enumerate(name) if i == 0 or (c != name[i - 1] and c != "h"))


class Form(Enum):
    BASE = auto()
    THIRD = auto()  # pushes
    ING = auto()
    PAST = auto()


def forms_of(phrase: str, past_tenses: Mapping[str, str]) -> Iterator[tuple[str, Form]]:
    """The phrase with its first word in each form."""
    verb, space, rest = phrase.partition(" ")
    doubled = verb + verb[-1] if re.fullmatch(r"[^aeiou]*[aeiou][^aeiouwxy]", verb) else verb
    stem = verb[:-1] + "i" if re.search(r"[^aeiou]y$", verb) else doubled.removesuffix("e")
    irregular = past_tenses.get(verb)
    for past in [stem + "ed"] if irregular is None else irregular.split():
        yield past + space + rest, Form.PAST
    third = stem + "es" if stem.endswith("i") else verb + ("es" if _hisses(verb) else "s")
    yield third + space + rest, Form.THIRD
    yield re.sub(r"(?<![eo])e$", "", doubled) + "ing" + space + rest, Form.ING
    yield phrase, Form.BASE


def _hisses(verb: str) -> bool:
    return verb.endswith(("s", "sh", "ch", "x", "o"))
