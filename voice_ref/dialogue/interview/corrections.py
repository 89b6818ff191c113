"""A "no, ..." that mends a part of the answer just given."""

from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz import fuzz

from voice_ref.language.facts import ALSO, EVERYONE, About, Fact
from voice_ref.language.phrases import name_words

ALIKE = 60  # of 100, in spelling
LISTED = (About.PLAYER, About.ROOM, About.LINE)


def corrected(old: Sequence[Fact], new: Sequence[Fact]) -> tuple[Fact, ...]:
    """The last answer as it should have been, or nothing if these facts are of something else."""
    had = [fact.value for fact in old if fact.about in LISTED and fact.holds]
    if had and len(new) == 1 and new[0].about is About.RENAMED and new[0].of in ("", *had):
        return _swapped(old, {new[0].of or most_alike(new[0].value, had): new[0].value})
    kinds = {About.ROOM if fact.about is About.LINE else fact.about for fact in old}
    if not all(fact.holds and fact.about in kinds and fact.of != ALSO for fact in new):
        return ()
    said = [fact.value for fact in new if fact.about in LISTED]
    if not said:
        return (*(one for one in old if not any(_takes_the_place_of(one, f) for f in new)), *new)
    others = [name for name in had if name not in said]
    swaps = {was: name for name in said if name not in had for was in _resembled(name, others)}
    is_whole = len(said) >= len(had) or (not swaps and said[1:] and About.PLAYER in kinds)
    return tuple(new) if is_whole else tuple(dict.fromkeys((*_swapped(old, swaps), *new)))


def most_alike(name: str, others: Sequence[str]) -> str:
    return max(others, key=lambda other: _likeness(name, other))


def is_alike(name: str, other: str) -> bool:
    return _likeness(name, other) >= ALIKE


def _swapped(facts: Sequence[Fact], swaps: dict[str, str]) -> tuple[Fact, ...]:
    return tuple(
        replace(f, value=swaps.get(f.value, f.value), of=swaps.get(f.of, f.of)) for f in facts
    )


def _takes_the_place_of(old: Fact, new: Fact) -> bool:
    if old.about is About.START:
        return new.about is About.START and new.of in (old.of, "", EVERYONE)
    return old.about is new.about and (old.value == new.value or new.of in (old.of, ""))


def _resembled(name: str, others: list[str]) -> list[str]:
    """Its parts, as "family" is of "family room", or else the one that is most like it."""
    parts = [other for other in others if set(name_words(other)) < set(name_words(name))]
    return parts or [
        one for one in others if one == most_alike(name, others) and is_alike(name, one)
    ]


def _likeness(name: str, other: str) -> float:
    """Without "room", which makes no two rooms alike."""
    ours, theirs = ([word for word in name_words(one) if word != "room"] for one in (name, other))
    return 100 if set(ours) < set(theirs) else fuzz.ratio(" ".join(ours), " ".join(theirs))
