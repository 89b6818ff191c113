"""Requests with words of the speaker's own in them: a newcomer's name, or a side in the dispute."""

import re
from functools import cache

from voice_ref.language.meaning import Request
from voice_ref.language.phrases import bare_words, expand, name_words, split, word_list
from voice_ref.language.requests import commands_with, templates_of, without_call_word
from voice_ref.language.vocabulary import Kind, Vocabulary

LONGEST_NAME, LONGEST_SIDE = 2, 25  # words


@cache
def _patterns() -> list[tuple[str, re.Pattern[str]]]:
    def pattern(phrase: str) -> re.Pattern[str]:
        slots = re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+?)", re.escape(phrase))
        return re.compile(slots, re.IGNORECASE)

    commands = sorted(commands_with("worded"))
    return [(c, pattern(phrase)) for c in commands for phrase in expand(templates_of(c))]


def find_worded(text: str, vocabulary: Vocabulary) -> Request | None:
    """The words are kept as they were written."""
    said = " ".join(without_call_word(text.replace("’", "'")).strip(" .!?").split())
    for command, pattern in _patterns():
        if not (found := pattern.fullmatch(said) or pattern.fullmatch(said.replace(",", ""))):
            continue
        slots = found.groupdict()
        named = vocabulary.find(split(slots.get("player", "")), names_only=True)
        is_player = [part.kind for part in named] == [Kind.PLAYER]
        word = slots.get("name") or slots["side"]
        fits = _may_be_a_name(word) if "name" in slots else len(bare_words(word)) <= LONGEST_SIDE
        if fits and (is_player or "player" not in slots):
            word = word.title() if "name" in slots and word.islower() else word
            player = named[0].value if is_player else None
            return Request(command, player, word=word, letters=len(said.replace(" ", "")))
    return None


def _may_be_a_name(word: str) -> bool:
    words = name_words(word)
    is_common = set(words) & (set(word_list("decoys")) - set(word_list("kin")))
    return 0 < len(words) <= LONGEST_NAME and len(words) == len(split(word)) and not is_common
