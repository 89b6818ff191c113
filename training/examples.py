"""The labelled lines in examples/, whose format is in LABELLING.md. Run it to check a file."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).parent / "examples"
HELD_OUT = ("writer-04", "writer-13", *(f"writer-{n}" for n in (25, 29, 33, 38, 43, 47, 56, 64)))
QUESTION = re.compile(r"(?:(\w+)> *)?(.*)")
SPAN = re.compile(r"\[(?:(can|not) )?(\w+) ([^\[\]]+)\]")
ROLE = re.compile(r"\{(\w+) ([^{}]+)\}")


@dataclass(frozen=True)
class Piece:
    text: str
    label: str = ""  # of its span
    role: str = ""
    stance: str = ""  # "can" or "not"
    begins: bool = False  # its span


def lines(*, held_out: bool) -> list[str]:
    paths = (p for p in sorted(FOLDER.glob("*.txt")) if (p.stem in HELD_OUT) == held_out)
    return [line for path in paths for line in lines_of(path)]


def lines_of(path: Path) -> list[str]:
    found = (line.strip() for line in path.read_text("utf-8").splitlines())
    return [line for line in found if line and not line.startswith("#")]


def question_of(line: str) -> str:
    return QUESTION.match(line)[1] or ""


def pieces(line: str) -> list[Piece]:
    found, parts = [], SPAN.split(QUESTION.match(line)[2])
    for at in range(0, len(parts), 4):
        found += (Piece(text, role=role) for role, text in _roles(parts[at]))
        if parts[at + 1 :]:
            stance, label, body = parts[at + 1 : at + 4]
            is_first = True
            for role, text in _roles(body):
                found.append(
                    Piece(text, label, role, stance or "", is_first and bool(text.strip()))
                )
                is_first &= not text.strip()
    return found


def _roles(text: str) -> Iterator[tuple[str, str]]:
    first, *rest = ROLE.split(text)
    yield "", first
    for role, name, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        yield from ((role, name), ("", after))


def unmarked(line: str) -> str:
    return "".join(piece.text for piece in pieces(line))


def faults(line: str) -> Iterator[str]:
    guide = FOLDER.with_name("LABELLING.md").read_text("utf-8")
    commands = (FOLDER.parents[1] / "grammars/en/commands.toml").read_text("utf-8")
    known = {*re.findall(r"`(\w+>?)`", guide), *re.findall(r"(?m)^(\w+)\.say", commands)}
    if (question := question_of(line)) and f"{question}>" not in known:
        yield f"an unknown question, {question}"
    for piece in pieces(line):
        if re.search(r"[\[\]{}]", piece.text):
            yield "a stray or nested bracket"
        if piece.role not in ("", "prop") and not piece.label:
            yield f"the role {piece.role} outside a span"
        yield from (
            f"an unknown name, {n}" for n in (piece.label, piece.role) if n and n not in known
        )


if __name__ == "__main__":
    checked = [line for name in sys.argv[1:] for line in lines_of(Path(name))]
    found = [f"{fault}: {line}" for line in checked for fault in dict.fromkeys(faults(line))]
    print(
        *found,
        f"{len(checked)} lines, {len(set(checked))} different, {len(found)} faults",
        sep="\n",
    )
    sys.exit(bool(found))
