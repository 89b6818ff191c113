"""Who plays where: from the command line, or else asked for in the terminal."""

import sys
from collections.abc import Callable
from typing import TypeVar

from voice_ref.errors import UserError
from voice_ref.game import RULEBOOKS
from voice_ref.game.game import Game, Seat
from voice_ref.game.house import House
from voice_ref.game.plays import GUARDIAN, SetupError
from voice_ref.game.standard import Standard
from voice_ref.language.phrases import name_words
from voice_ref.language.vocabulary import Kind, Vocabulary, is_card_word
from voice_ref.referee.match import Match
from voice_ref.storage.houses import find_house, known_houses
from voice_ref.storage.toml_files import likely, tidy_name
from voice_ref.terminal.lines import printable

T = TypeVar("T")


def new_match(house_name: str | None, rules: str, players: list[str]) -> Match:
    try:
        game = RULEBOOKS[rules](find_house(house_name) if house_name else _ask_house(rules))
        seats: list[Seat] = []
        for written in players:
            name, _, room = written.partition(":")
            seats.append(
                (_name(name, game, seats), _room(room, game.house) if room.strip() else None)
            )
        if len(seats) < 2:
            seats = _ask_players(game, seats)
        if isinstance(game, Standard) and len(seats) <= game.most_players:
            seats = [(name, room or _ask_room(name, game.house)) for name, room in seats]
        return Match(game, game.start(seats))
    except SetupError as error:
        raise UserError(str(error)) from error


def _name(written: str, game: Game, seats: list[Seat]) -> str:
    name = tidy_name(written, "A player's name")
    words = name_words(name)
    if any(words == name_words(other) for other, _ in seats):
        raise UserError(f"Two players are called {name}. Give one of them another name.")
    found = Vocabulary(game.house, ()).find(words)
    is_own = len(found) == 1 and found[0].kind in (Kind.PLACE, Kind.OBJECT) and not found[0].fuzzy
    if is_own or is_card_word(words) or name == GUARDIAN:
        raise UserError(f"{name} already means something in this match. Choose another name.")
    return name


def _room(written: str, house: House) -> str:
    parts = Vocabulary(house, ()).find(name_words(written), names_only=True)
    places = parts[0].places if len(parts) == 1 and not parts[0].fuzzy else ()
    if len(places) == 1 and isinstance(places[0], str):
        return places[0]
    raise UserError(
        f"{house.name} has no room called {written.strip()!r}. {likely(written, house.room)}"
    )


def _ask_house(rules: str) -> House:
    default = "line" if rules == "classic" else "flat"
    prompt = f"Which house: {', '.join(known_houses())}, or a file? [{default}]"
    return _ask(
        prompt,
        "No house was named. Add --house flat, or --house FILE.",
        lambda answer: find_house(answer or default),
    )


def _ask_players(game: Game, seats: list[Seat]) -> list[Seat]:
    missing = "A match needs two players. Add --player NAME:ROOM for each."
    while len(seats) < game.most_players:
        optional = len(seats) >= 2

        def read(answer: str, optional: bool = optional) -> str:
            return "" if optional and not answer else _name(answer, game, seats)

        name = _ask(f"Player {len(seats) + 1}{' (Enter for no more)' * optional}?", missing, read)
        if not name:
            break
        seats.append((name, None))
    return seats


def _ask_room(name: str, house: House) -> str:
    missing = f"{name} has no room to start in. Add one: --player '{name}:{house.rooms[0].name}'."
    return _ask(
        f"Where does {name} start: {', '.join(house.room)}?",
        missing,
        lambda answer: _room(answer, house),
    )


def _ask(prompt: str, missing: str, read: Callable[[str], T]) -> T:
    """Ask until `read` takes the answer. With nobody there to ask, `missing` is the error."""
    while sys.stdin and sys.stdin.isatty():
        print(printable(prompt), end=" ", file=sys.stderr, flush=True)
        if not (answer := sys.stdin.readline()):
            break
        try:
            return read(answer.strip())
        except UserError as error:
            print(printable(str(error)), file=sys.stderr)
    raise UserError(missing)
