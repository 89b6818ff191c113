"""The two sides of a dispute, as far as its wording shows them, by disputes.toml."""

import re

from voice_ref.language.phrases import load


def sides_of(dispute: str) -> tuple[str, ...]:
    """What is true if the first player wins, and what if the second does; or nothing."""
    text = dispute.strip().rstrip(".?!")
    first, space, rest = text.partition(" ")
    if first.lower() in load("disputes")["asking"]:  # it may move into the middle of a side
        text = first.lower() + space + rest
    for row in load("disputes")["pattern"]:
        if found := re.fullmatch(row["is"], text, re.IGNORECASE):
            return tuple(found.expand(side) for side in row["sides"])
    return ()
