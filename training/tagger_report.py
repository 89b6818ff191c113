"""Scores the tagger on the writers who are held out, by what it makes each line mean."""

import random
from collections import Counter, defaultdict
from dataclasses import replace

from training.tagged import Line, in_another_home, written_lines
from voice_ref.language.free_speech import PLAYS, read_freely
from voice_ref.language.meaning import Call, Meaning, Request
from voice_ref.language.statements import STATEMENTS
from voice_ref.language.tagger import Asked


def _gist(item: Call | Request) -> object:
    """All that decides what is done."""
    if isinstance(item, Call):
        return replace(item, again=False, forward=None, blocks=None, card=None, target=None)
    if item.facts:
        return item.facts
    return item.command, item.number, item.call and _gist(item.call)


def gist(meaning: Meaning) -> list[object]:
    found = [_gist(item) for item in meaning.items] if meaning.probability > 0.5 else []
    facts = {
        fact
        for one in found
        if isinstance(one, tuple) and not isinstance(one[0], str)
        for fact in one
    }
    rest = [one for one in found if not isinstance(one, tuple) or isinstance(one[0], str)]
    return [*rest, facts] if facts else rest


def is_read_rightly(line: Line) -> bool:
    line = in_another_home(line, random.Random(0), swapped=0.0, held_out=True)
    return gist(line.meaning()) == gist(
        read_freely(line.text, line.vocabulary(), Asked(line.asked))
    )


def _kind(labels: list[str], asked: str) -> str:
    if not labels:
        return "talk"
    if asked in ("confirm", "block", "which", "refused"):
        return "answers"
    return (
        "statements" if labels[0] in STATEMENTS else "plays" if labels[0] in PLAYS else "requests"
    )


def report(*, verbose: bool = False) -> None:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    chance = random.Random(0)
    for written in written_lines(held_out=True):
        line = in_another_home(written, chance, swapped=0.0, held_out=True)
        wanted = gist(line.meaning())
        found = gist(read_freely(line.text, line.vocabulary(), Asked(line.asked)))
        outcome = "right" if found == wanted else "wrong" if found else "missed"
        counts[_kind(line.labels, line.asked)][outcome] += 1
        if verbose and outcome != "right":
            print(f"{line.asked}> {line.text}\n  wanted {wanted}\n  found  {found}")
    for kind, count in sorted(counts.items()):
        print(
            f"Held-out {kind}: {count['right'] / count.total():.1%} right of {count.total()}; "
            f"{count['wrong']} taken for something else, {count['missed']} missed"
        )
