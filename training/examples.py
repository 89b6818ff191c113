"""The labelled lines in examples/, whose README gives their format."""

import re
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).parent / "examples"
HELD_OUT = ("writer-04", "writer-13")
SPAN = re.compile(r"\[(can )?(\w+) ([^\[\]]+)\]")
ROLE = re.compile(r"\{(\w+) ([^{}]+)\}")


@dataclass(frozen=True)
class Piece:
    text: str
    label: str = ""  # of its span
    role: str = ""
    asks: bool = False  # the span asks whether its play could be made
    begins: bool = False


def lines(*, held_out: bool) -> list[str]:
    paths = (p for p in sorted(FOLDER.glob("*.txt")) if (p.stem in HELD_OUT) == held_out)
    found = (line.strip() for path in paths for line in path.read_text("utf-8").splitlines())
    return [line for line in found if line and not line.startswith("#")]


def pieces(line: str) -> list[Piece]:
    found, parts = [], SPAN.split(line)
    for at in range(0, len(parts), 4):
        found.append(Piece(parts[at]))
        if parts[at + 1 :]:
            can, label, body = parts[at + 1 : at + 4]
            first, *rest = ROLE.split(body)
            inner = [("", first)]
            for role, name, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
                inner += [(role, name), ("", after)]
            texts = [(role, text) for role, text in inner if text.strip()]
            found += (Piece(t, label, r, bool(can), not n) for n, (r, t) in enumerate(texts))
    return found


def unmarked(line: str) -> str:
    return ROLE.sub(r"\2", SPAN.sub(r"\3", line))
