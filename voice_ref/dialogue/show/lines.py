"""Picking a line from the pools of grammars/en/show/, so that none comes back soon."""

import random
from collections.abc import Iterable, Mapping
from string import Formatter
from zlib import crc32

from voice_ref.dialogue.preferences import Preferences
from voice_ref.language.phrases import load

APT = 0.7  # the chance of taking a line from a pool, and not from a more general one
REMEMBERED = 400  # lines, from run to run


class Repertoire:
    """No line is used twice in an evening, unless one is owed and all that fit are spent."""

    def __init__(self, chance: random.Random, preferences: Preferences) -> None:
        self._chance, self._preferences = chance, preferences
        self._tonight = set[str]()

    def begin_an_evening(self) -> None:
        self._tonight.clear()

    def pick(
        self,
        pools: Iterable[str],
        slots: Mapping[str, str],
        *,
        is_sure: bool = False,
        is_owed: bool = False,
    ) -> str:
        """With `is_sure`, from the first pool that has a line left."""
        lately = self._preferences.settings.said_lately
        ages = {checksum: len(lately) - at for at, checksum in enumerate(lately)}
        lists = (load("show")["lines"].get(pool, ()) for pool in pools)
        fitting = [[line for line in lines if _fields(line) <= slots.keys()] for lines in lists]
        unused = [some for ls in fitting if (some := [x for x in ls if _checksum(x) not in ages])]
        if unused:
            apt = (some for some in unused if is_sure or self._chance.random() < APT)
            line = self._chance.choice(next(apt, unused[-1]))
        else:
            spent = [x for lines in fitting for x in lines if is_owed or x not in self._tonight]
            if not spent:
                return ""
            line = max(spent, key=lambda one: ages[_checksum(one)])
        self._tonight.add(line)
        others = (checksum for checksum in lately if checksum != _checksum(line))
        self._preferences.note_lines((*others, _checksum(line))[-REMEMBERED:])
        return _with_capitals(line, slots)


def _checksum(line: str) -> int:
    return crc32(line.encode())


def _fields(line: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(line) if name}


def _with_capitals(line: str, slots: Mapping[str, str]) -> str:
    """ "The lamp", where it begins a sentence."""
    text = ""
    for literal, name, _, _ in Formatter().parse(line):
        text, value = text + literal, slots[name] if name else ""
        begins = not text or text.rstrip()[-1] in ".!?"
        text += value[:1].upper() + value[1:] if begins else value
    return text
