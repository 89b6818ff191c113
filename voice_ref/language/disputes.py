"""The sides of a dispute and its stake, as far as its wording shows them, by disputes.toml."""

import re
from dataclasses import dataclass

from voice_ref.language import english
from voice_ref.language.phrases import load


@dataclass(frozen=True)
class Stake:
    kind: str  # "chore" or "prize"
    of_one: str  # "does the washing up"
    of_several: str


def stake_of(dispute: str) -> Stake | None:
    """None unless it is plainly a chore or plainly a prize."""
    table, text = load("disputes"), dispute.strip().rstrip(".?!")
    kinds = [k for k, words in table["stakes"].items() if re.search(rf"(?i)\b({words})\b", text)]
    named = [k for k, words in table["whose"].items() if re.match(rf"(?i)({words})\b", text)]
    kinds = named or kinds
    if len(kinds) != 1 or (not named and re.search(rf"(?i)\b({table['unclear']})\b", text)):
        return None
    for row in table["deed"]:
        if found := re.fullmatch(row["is"], text, re.IGNORECASE):
            verb, _, rest = (deed := found.expand(row.get(kinds[0]) or row["deed"])).partition(" ")
            plural = table["plurals"].get(verb) or english.singular(verb)
            return Stake(kinds[0], deed, f"{plural} {rest}".strip())
    return None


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
