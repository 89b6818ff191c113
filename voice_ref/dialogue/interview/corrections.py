"""A "no, ..." that is about a part of the list just given."""

from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz import fuzz

from voice_ref.dialogue.interview.draft import About, Fact
from voice_ref.dialogue.interview.mentions import phrases
from voice_ref.language.phrases import name_words

ALIKE = 60  # of 100, in spelling
LISTED = (About.PLAYER, About.ROOM, About.LINE)


def items(facts: Sequence[Fact]) -> list[str]:
    return [fact.value for fact in facts if fact.about in LISTED and fact.holds]


def corrected(
    old: Sequence[Fact], new: Sequence[Fact], doubted: str, *, is_whole: bool
) -> tuple[Fact, ...]:
    """The old list with the new items in place of those they resemble, or else the new list.

    `doubted` is the room that was being asked about. `is_whole` is for "just" and "only".
    """
    had, said = items(old), items(new)
    fresh = [name for name in said if name not in had]
    if not 0 < len(said) < len(had):
        return tuple(new)
    others = [name for name in had if name not in said]
    swaps = {was: name for name in fresh for was in _resembled(name, others)}
    are_players = any(fact.about is About.PLAYER for fact in new)
    if not (swaps or doubted) and (is_whole or (are_players and said[1:])):
        return tuple(new)
    kept = (
        replace(fact, value=swaps.get(fact.value, fact.value), of=swaps.get(fact.of, fact.of))
        for fact in old
        if not doubted or doubted in (*swaps, *said) or doubted not in (fact.value, fact.of)
    )
    return tuple(fact for fact in dict.fromkeys((*kept, *new)) if fact.value != fact.of)


def _resembled(name: str, others: list[str]) -> list[str]:
    """Its parts, as "family" is of "family room", or else the one that is most like it."""
    words = set(name_words(name))
    if parts := [other for other in others if set(name_words(other)) < words]:
        return parts

    def likeness(other: str) -> float:
        if words < set(name_words(other)):
            return 100
        return fuzz.ratio(_telling(name), _telling(other))

    return [other for other in sorted(others, key=likeness)[-1:] if likeness(other) >= ALIKE]


def _telling(name: str) -> str:
    """Without "room", which makes no two rooms alike."""
    text = " ".join(name_words(name))
    for (head,) in phrases("room_heads"):
        text = text.removesuffix(f" {head}")
    return text
