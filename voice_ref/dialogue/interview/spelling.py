"""A name that is spelled out, in letters or in the NATO alphabet."""

import re
from collections.abc import Sequence

from voice_ref.dialogue.interview.corrections import LISTED, is_alike, most_alike
from voice_ref.dialogue.interview.draft import Ask
from voice_ref.language import english
from voice_ref.language.facts import ALSO, About, Fact
from voice_ref.language.names import as_player_name, as_room_name
from voice_ref.language.phrases import load, plain


def spelled(text: str) -> str:
    """The word that these letters make, or nothing if they are not all letters."""
    ours = load("set_up")
    letters = {name: letter for letter, names in ours["letters"].items() for name in names}
    letters |= {ours["spelling"]["space"]: " ", ours["spelling"]["double"]: "+"}
    words = re.findall(english.LETTER_NAME, plain(text).replace("-", " "))
    if len(words) < 2 or not all(word in letters for word in words):
        return ""
    word = re.sub(r"\+(\w)", r"\1\1", "".join(letters[word] for word in words))
    return " ".join(word.replace("+", "").split())


def fact_of(word: str, ask: Ask, stated: Sequence[Fact]) -> Fact:
    """It mends a name like it in the last answer, and is otherwise one more."""
    is_player = ask is Ask.SPELL_PLAYER
    name = (as_player_name if is_player else as_room_name)(word)
    kinds = (About.PLAYER,) if is_player else (*LISTED[1:], About.START)
    if (names := [f.value for f in stated if f.about in kinds]) and is_alike(
        name, old := most_alike(name, names)
    ):
        return Fact(About.RENAMED, name, old)
    return Fact(About.PLAYER, name, ALSO) if is_player else Fact(About.ROOM, name)
