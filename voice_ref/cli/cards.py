"""`voice-ref cards`."""

from enum import StrEnum, auto
from pathlib import Path
from typing import Annotated

import typer

from voice_ref.cli.options import Rules
from voice_ref.errors import UserError
from voice_ref.game import DEFAULT_RULES, RULEBOOKS
from voice_ref.game.cards import Deck
from voice_ref.language.wording import say
from voice_ref.storage.decks import read_deck
from voice_ref.storage.folders import replace_file
from voice_ref.storage.houses import find_house
from voice_ref.terminal.lines import printable


class Paper(StrEnum):
    A4 = auto()
    LETTER = auto()


USUAL_RULES = Rules(DEFAULT_RULES)


def cards(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE.pdf", help="The PDF to write.")
    ],
    rules: Annotated[Rules, typer.Option(case_sensitive=False, help="The rulebook.")] = USUAL_RULES,
    deck: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE", help="A deck file, or quick. Give two for two different classic decks."
        ),
    ] = None,
    house: Annotated[
        str | None,
        typer.Option(metavar="NAME_OR_FILE", help="Add the cards that this house defines."),
    ] = None,
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="Its size.")] = Paper.A4,
    large_print: Annotated[
        bool, typer.Option("--large-print", help="Fewer words, in 18 points or more.")
    ] = False,
) -> None:
    """Print a deck to cut out, with a rules sheet."""
    from voice_ref.printing.pages import deck_pdf  # reportlab would slow every other command

    decks = _decks(deck or [], rules)
    if house:
        home = find_house(house)
        decks = [RULEBOOKS[rules].with_own_cards(one, home) for one in decks]
    _write(output.expanduser(), deck_pdf(decks, rules, paper, large_print))
    for lack in filter(None, map(RULEBOOKS[rules].why_no_win, decks)):
        print(say("no_win", "deck", why=say("no_win", lack)))
    counts = " and ".join(str(len(one)) for one in decks)
    print(printable(f"Wrote {output}: the {rules} rules, and {counts} cards."))
    print(f"Print it on {paper.title()} paper at actual size (100%), on one side.")


def _decks(files: list[Path], rules: str) -> list[Deck]:
    rulebook = RULEBOOKS[rules]
    wanted = 1 if rulebook.shares_deck else rulebook.most_players
    if len(files) > wanted:
        raise UserError(f"--deck was given {len(files)} times. The {rules} rules take {wanted}.")
    decks = [read_deck(file.expanduser(), rules) for file in files]
    return ((decks or [rulebook.named_deck()]) * wanted)[:wanted]


def _write(path: Path, pdf: bytes) -> None:
    try:
        # A slip such as "-o my-deck.toml" must not cost anyone a file.
        if path.exists() and not (path.is_file() and path.suffix.casefold() == ".pdf"):
            raise UserError(f"{path} exists and is not a PDF file. Name one, as in: -o deck.pdf")
        replace_file(path, pdf)
    except FileExistsError as error:
        raise UserError(f"{path} cannot be written: {path.parent} is not a folder.") from error
    except OSError as error:
        raise UserError(f"{path} cannot be written: {error.strerror}.") from error
