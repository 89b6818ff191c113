"""Reading grammars/: its files, its phrase templates, and the one way to split text into words."""

import itertools
import random
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import Any

from voice_ref.data import data_folder
from voice_ref.language import english

Words = tuple[str, ...]
Template = tuple["str | tuple[Template, ...]", ...]  # words, and choices between templates

BREAKS = {",": ",", ";": ",", ":": ",", "—": ",", "–": ",", "…": ",", ".": ".", "!": ".", "?": "?"}
# Vowel signs and accents, which are no letters to `re`.
MARKS = "".join(c for c in map(chr, range(0x300, 0x3100)) if unicodedata.category(c)[0] == "M")
WORD = rf"[^\W_](?:[^\W_]|[{MARKS}])*"
LONGEST_STEM = 40
DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # no file on Windows can be called so
_ACCENT = re.compile("[\u0300-\u036f]")
_TOKEN = re.compile(rf"{WORD}(?:'{WORD})*|" r"\{\w+\}|\[unk\]|'s\b|\.\.\.|\s-+\s|[&,;:—–….!?]")


@cache
def load(name: str) -> dict[str, Any]:
    """A file, or the files of a folder as one."""
    folder = data_folder("grammars") / english.FOLDER / name
    files = [f"{name}/{path.name}" for path in sorted(folder.glob("*.toml"))] or [f"{name}.toml"]
    return tomllib.loads("\n".join(map(_read, files)))


@cache
def word_list(name: str) -> Words:
    """The items of a text file: phrases if it has commas, and otherwise words."""
    lines = _read(f"{name}.txt").splitlines()
    text = " ".join(line for line in lines if not line.startswith("#"))
    return tuple(item.strip() for item in text.split("," if "," in text else None))


def _read(file: str) -> str:
    return (data_folder("grammars") / english.FOLDER / file).read_text(encoding="utf-8")


def plain(text: str) -> str:
    """Lower case, without accents or curly apostrophes."""
    letters = unicodedata.normalize("NFKD", text.replace("’", "'").casefold())
    return _ACCENT.sub("", letters)


def split(text: str) -> Words:
    """Words and breaks, respelled so that "I'm" and "i am" are the same."""
    spellings = load("words")["spellings"]
    words: list[str] = []
    for token in _TOKEN.findall(plain(text)):
        if token in spellings:
            words += spellings[token].split()
        elif token in BREAKS or token == "..." or not token.strip("- \t\n"):
            words.append(BREAKS.get(token, ","))
        elif clitic := english.CLITIC.fullmatch(token):
            words += [clitic[1], spellings[clitic[2]]]
        else:
            words.append(token)
    return tuple(words)


def without_breaks(words: Words) -> Words:
    return tuple(word for word in words if word not in BREAKS)


def bare_words(text: str) -> Words:
    return without_breaks(split(text))


def name_words(name: str) -> Words:
    """A name as it is matched: "The Kids' Room" is found by "kids room"."""
    words = bare_words(name)
    return words[1:] if words[:1] == ("the",) and words[1:] else words


def name_forms(name: str) -> list[Words]:
    """Its words, and also with its stops, as in "Dr. Who", and with no apostrophe."""
    words, written = name_words(name), split(name)
    kept = [at for at, word in enumerate(written) if word not in BREAKS][-len(words) :]
    stopped = written[kept[0] : kept[-1] + 1] if words else ()
    return list(dict.fromkeys([words, stopped, name_words(re.sub("['’]", "", name)) or words]))


def spoken(name: str) -> str:
    """A name as a recogniser spells it."""
    spellings = load("words")["spellings"]
    words = re.findall(
        rf"(?:[^\W\d_][{MARKS}]*)+(?:'[^\W\d_]+)*|{english.ORDINAL}|\d|&", plain(name)
    )
    said = [word if word[0].isalpha() else spellings.get(word, word) for word in words]
    return " ".join(said).removeprefix("the ")


@cache
def parse(template: str) -> Template:
    return _choices(iter(re.findall(r"[()\[\]|]|[^\s()\[\]|]+", template)))[0]


def _choices(tokens: Iterator[str]) -> tuple[Template, ...]:
    choices: list[Template] = [()]
    for token in tokens:
        if token in ")]":
            break
        if token == "|":
            choices.append(())
        elif token in "([":
            choices[-1] += (_choices(tokens) + (((),) if token == "[" else ()),)
        else:
            choices[-1] += (token,)
    return tuple(choices)


def expand(templates: list[str]) -> list[str]:
    """Every phrase that the templates stand for."""
    return [" ".join(words) for template in templates for words in _expand(parse(template))]


def _expand(template: Template) -> Iterator[Words]:
    options = (
        [(item,)] if isinstance(item, str) else [w for choice in item for w in _expand(choice)]
        for item in template
    )
    for picks in itertools.product(*options):
        yield tuple(itertools.chain(*picks))


def draw(template: Template, chance: random.Random) -> Iterator[str]:
    """The words of one phrase that the template stands for."""
    for item in template:
        if isinstance(item, str):
            yield item
        else:
            yield from draw(chance.choice(item), chance)


def file_stem(name: str) -> str:
    """A file name that is safe on every system."""
    stem = "-".join(re.findall(r"[a-z0-9]+", plain(name).replace("'", "")))[:LONGEST_STEM]
    return f"{stem}-house".lstrip("-") if not stem or DEVICE.fullmatch(stem) else stem
