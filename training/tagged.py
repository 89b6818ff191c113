"""A labelled line as the tagger's inputs and wanted outputs, in a home that is made up for it."""

import random
import re
from collections import ChainMap, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache

from training import examples
from training.examples import Piece
from voice_ref.game.house import House, Room
from voice_ref.language.free_speech import meaning_of
from voice_ref.language.meaning import Meaning
from voice_ref.language.phrases import Words, expand, load, name_words, without_breaks
from voice_ref.language.spans import Name, Span
from voice_ref.language.tagger import Asked
from voice_ref.language.tokens import Token, kinds_of, tokens_of, words_of
from voice_ref.language.vocabulary import Vocabulary
from voice_ref.storage.houses import read_house

# The first writers used these names alone, marked no props, and marked an Exit as `to`.
FIRST_WRITERS = 21
FIRST_NAMES = [
    "Alice",
    "Bob",
    "Priya",
    "Marcus",
    "Mia",
    "Dev",
    "Grace",
    "Kwame",
    "Tom",
    "Nadia",
    "Mum",
    "Dad",
]
FIRST_HOME = Vocabulary(read_house(examples.FOLDER.with_name("house.toml")), FIRST_NAMES)
SORTS = {
    **dict.fromkeys(("who", "actor"), "player"),
    **dict.fromkeys(("to", "via", "own", "room"), "room"),
    "out": "exit",
    "thing": "thing",
    "prop": "prop",
}
NOT_ROOMS = re.compile(
    r"(?i)stairs|steps|^(one|two|three|four|five|both|\d)\b|^(my|our|your) |outside"
)


@dataclass(frozen=True)
class Line:
    asked: str
    pieces: tuple[Piece, ...]
    marks_props: bool = True
    known: tuple[tuple[str, str], ...] = ()  # names that the home has, each with its kind

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)

    @property
    def labels(self) -> list[str]:
        return [piece.label for piece in self.pieces if piece.begins]

    def tagged(self) -> list[tuple[Token, Piece, bool]]:
        """Each token with its piece, and whether it is that piece's first."""
        ends, found, at = [], [], 0
        for piece in self.pieces:
            ends.append((at := at + len(piece.text), piece))
        for token in tokens_of(self.text):
            piece = next(piece for end, piece in ends if token.start < end)
            found.append((token, piece, not found or found[-1][1] is not piece))
        return found

    def kinds(self) -> list[str]:
        tokens = tokens_of(self.text)
        names = {name_words(name): kind for name, kind in self.known}
        return kinds_of(tokens, words_of(tokens), ChainMap(names, _in_any_home()))

    def vocabulary(self) -> Vocabulary:
        """Of a home that has just the known names."""
        rooms, exits, players = (
            tuple(dict.fromkeys(name for name, kind in self.known if kind == sort))
            for sort in ("room", "exit", "player")
        )
        house = House("", (Room("porch zero", exits=exits), *map(Room, rooms)))
        houses = () if self.asked in ("players", "start", "exits", "cards", "changes") else None
        return Vocabulary(house, players, dealt=True, houses=houses)

    def meaning(self, vocabulary: Vocabulary | None = None) -> Meaning:
        """By its labels."""
        runs: list[list[Piece]] = []
        for piece in (piece for piece in self.pieces if piece.label):
            if piece.begins:
                runs.append([])
            if runs:
                runs[-1].append(piece)
        return meaning_of(
            list(map(_span, runs)), vocabulary or self.vocabulary(), Asked(self.asked)
        )


def _span(pieces: list[Piece]) -> Span:
    words: Words = ()
    names = []
    for piece in pieces:
        said = words_of(tokens_of(piece.text))
        if piece.role not in ("", "prop") and without_breaks(said):
            names.append(Name(piece.role, piece.text, without_breaks(said), "".join(words[-1:])))
        words += said
    return Span(pieces[0].label, words, tuple(names), pieces[0].stance)


@cache
def _in_any_home() -> dict[Words, str]:
    return Vocabulary(House("", ()), ()).kinds


@cache
def written_lines(*, held_out: bool) -> list[Line]:
    found = []
    for path in sorted(examples.FOLDER.glob("*.txt")):
        is_first = int(path.stem.rpartition("-")[2]) <= FIRST_WRITERS
        if (path.stem in examples.HELD_OUT) == held_out:
            found += (parsed(text, is_first=is_first) for text in examples.lines_of(path))
    return found


def parsed(text: str, *, is_first: bool = False) -> Line:
    pieces = [piece for piece in examples.pieces(text) if piece.text]
    for at, piece in enumerate(pieces):
        if is_first and piece.role == "to" and _kind_at_first(piece.text) == "exit":
            pieces[at] = replace(piece, role="out")
    return Line(examples.question_of(text), tuple(pieces), marks_props=not is_first)


def _kind_at_first(name: str) -> str:
    return FIRST_HOME.kinds.get(name_words(name), "")


def sort_of(piece: Piece, line: Line) -> str:
    """What kind of name a piece is, if another of that kind could take its place."""
    if piece.role == "new":
        roles = {other.role for other in line.pieces if other.label == piece.label}
        is_person = piece.label == "stands_in" or "who" in roles or line.asked == "players"
        return "player" if is_person else "room" if "room" in roles else ""
    sort = SORTS.get(piece.role, "")
    is_special = _in_any_home().get(name_words(piece.text)) == "guardian"
    return "" if is_special or (sort == "room" and NOT_ROOMS.search(piece.text)) else sort


@cache
def pools(*, held_out: bool = False) -> dict[str, list[str]]:
    """The names that the writers used, each once, and then set-up's stock."""
    found: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for line in written_lines(held_out=held_out):
        for piece in line.pieces:
            sort, name = sort_of(piece, line), re.sub("['’]s$", "", piece.text.strip())
            if sort and (sort != "player" or name[0].isupper()):
                found[sort][name] = None
    stock = load("set_up")["stock"]
    for sort, key in (("room", "rooms"), ("exit", "exits"), ("thing", "objects")):
        found[sort] |= dict.fromkeys(expand(stock[key]))
    first_names = " ".join(load("set_up")["first_names"].values()).title().split()
    found["player"] |= dict.fromkeys(first_names[::2])  # the rest stay strange to it
    return {sort: list(names) for sort, names in found.items()}


def listed_lines() -> list[Line]:
    """The plain phrases of requests, so that they are known amid other words too."""
    labels = {label for line in written_lines(held_out=False) for label in line.labels}
    rows = {name: row for name, row in load("commands").items() if name in labels - {"yes", "no"}}
    return [
        parsed(f"[{name} {phrase}]")
        for name, row in rows.items()
        for phrase in expand(row["say"])[:12]
        if "{" not in phrase and not (row.get("only_heard") or row.get("on_demand"))
    ]


def names_in(line: Line) -> dict[str, tuple[str, Piece]]:
    """Each name that could be swapped, with its sort."""
    names = {
        re.sub("['’]s$", "", p.text.strip()): (sort, p)
        for p in line.pieces
        if (sort := sort_of(p, line))
    }
    for name in FIRST_NAMES if not line.marks_props else ():
        if name in line.text:
            names.setdefault(name, ("player", Piece(name)))
    return names


def in_another_home(
    line: Line, chance: random.Random, swapped: float = 0.5, *, held_out: bool = False
) -> Line:
    """With some names swapped wherever they stand, and with those that its home would know."""
    names = names_in(line)
    others = {
        name: chance.choice(pools(held_out=held_out)[sort]) if chance.random() < swapped else name
        for name, (sort, _) in names.items()
    }
    known = [
        (others[name], sort)
        for name, (sort, piece) in names.items()
        if sort in ("player", "room", "exit") and chance.random() < _known_share(piece, sort, line)
    ]
    known += _unmarked_names(line, chance)
    return replace(renamed(line, others), known=tuple(known))


def renamed(line: Line, others: dict[str, str]) -> Line:
    if not others:
        return line
    found = re.compile(
        rf"\b({'|'.join(map(re.escape, sorted(others, key=len, reverse=True)))})(?!\w)"
    )
    pieces = (replace(p, text=found.sub(lambda name: others[name[0]], p.text)) for p in line.pieces)
    return replace(line, pieces=tuple(pieces))


def _known_share(piece: Piece, sort: str, line: Line) -> float:
    if piece.role == "new":
        return 0.03
    if piece.label in ("players", "joins") or line.asked == "players":
        return 0.5 if piece.label == "rename" else 0.12
    if sort == "player":
        return 0.95
    is_new = line.asked in ("start", "exits") or (piece.label, piece.stance) == ("rooms", "")
    return 0.35 if is_new or piece.label == "exit" else 0.75


def _unmarked_names(line: Line, chance: random.Random) -> Iterable[tuple[str, str]]:
    """Talk is of the home's rooms and people too, so a known name must not give a mark away."""
    tokens = tokens_of(" . ".join(p.text for p in line.pieces if not p.role))
    words, kinds = words_of(tokens), _pooled_kinds()
    for at in range(len(words)):
        for end in (at + 3, at + 2, at + 1):
            if (kind := kinds.get(words[at:end])) and chance.random() < 0.7:
                name = " ".join(words[at:end])
                if kind != "player" or name.title() in line.text:
                    yield name, kind


@cache
def _pooled_kinds() -> dict[Words, str]:
    return {name_words(n): sort for sort in ("exit", "room", "player") for n in pools()[sort]}


def in_the_first_home(line: Line, chance: random.Random, sorts: Iterable[str]) -> Line:
    """With names of these sorts swapped for those of house.toml, where Alice plays Bob."""
    house = FIRST_HOME.house
    usual = {"room": list(house.room), "exit": [way.name for way in house.exits], "player": ["Bob"]}
    others = {
        name: "Alice" if piece.role == "actor" else chance.choice(usual[sort])
        for name, (sort, piece) in names_in(line).items()
        if sort in sorts and (sort == "player" or _kind_at_first(name) != sort)
    }
    return renamed(line, others)
