"""Deck files, as people write and save them."""

import json
from collections import Counter
from pathlib import Path

import pytest

from voice_ref.errors import UserError
from voice_ref.game import RULEBOOKS
from voice_ref.game.cards import Card
from voice_ref.storage.decks import read_deck

SAMPLE = Path(__file__).parents[1] / "stored" / "deck-1.toml"
TEXT = SAMPLE.read_text()
COUNTS = {
    "Move": 10,
    "Block": 4,
    "Attack and Move": 3,
    "Move and Attack": 2,
    "Table": 5,
    "TV": 1,
    "Garbage Can": 6,
}


@pytest.fixture
def read(tmp_path):
    def read(content, rules="standard"):
        path = tmp_path / "deck.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_deck(path, rules)

    return read


def test_the_stored_sample_still_reads():
    assert Counter(read_deck(SAMPLE, "standard")) == COUNTS


SAVED = {
    "bom": TEXT.encode("utf-8-sig"),
    "utf-16": TEXT.encode("utf-16"),
    "windows-1252": f"# Zoë’s deck\n{TEXT}".encode("cp1252"),
    "crlf": TEXT.replace("\n", "\r\n"),
    "curly quotes": TEXT.replace('\n"', "\n“").replace('" =', "” ="),
    "upper case": TEXT.upper(),
    "lower case": TEXT.lower(),
    "spaces": TEXT.replace("\n", " \n\t").replace('"G', '" G').replace(" and ", "  and "),
    "no version or rules": TEXT[TEXT.index("[cards]") :],
    "rules left empty": TEXT.replace('"standard"', '""'),
    "rules in full": TEXT.replace('"standard"', '"Standard rules."'),
    "counts as text": TEXT.replace("= 10", '= " 10"').replace("= 4", "= 4.0"),
    "a card left out": TEXT + "Lamp = 0",
}


@pytest.mark.parametrize("how", SAVED)
def test_it_reads_however_it_was_saved(read, how):
    assert Counter(read(SAVED[how])) == COUNTS


def test_the_order_of_lines_does_not_change_a_deal(read):
    assert read("[cards]\nMove = 2\nBlock = 2") == read("[cards]\nBlock = 2\nMove = 2")


@pytest.mark.parametrize("rules", RULEBOOKS)
def test_the_default_deck_can_be_written_out(read, rules):
    lines = [f'"{card}" = {count}' for card, count in RULEBOOKS[rules].usual_deck.items()]
    assert read("\n".join(["[cards]", *lines]), rules) == RULEBOOKS[rules].named_deck()


@pytest.mark.parametrize(
    ("rules", "card", "names"),
    [
        ("standard", Card("Refrigerator"), ["fridge", "Fridges", "the freezer"]),
        ("standard", Card("Garbage Can"), ["bin", "trash_can", "GarbageCan", "garbage-cans"]),
        ("standard", Card("TV"), ["T.V.", "TVs", "television", "computer", "TV/Computer"]),
        ("standard", Card("Table"), ["desk", "Table, desk or counter"]),
        ("standard", Card("Shelves"), ["shelf", "shelves cards", "bookcase"]),
        ("standard", Card("Chair"), ["Chairs", "Knock Down"]),
        ("standard", Card("Weapon"), ["weapons", "Weapon Grip", "frying pan"]),
        ("standard", Card("Move"), ["Moves", "Move card", "move cards"]),
        ("standard", Card("Attack and Move"), ["Attack & Move", "Attack+Move", "attack_and_move"]),
        ("classic", Card("Move and Attack"), ["MoveAndAttack"]),
        ("classic", Card("Guardian"), ["guardians"]),
        (
            "classic",
            Card("Power Attack (staircase)"),
            ["stairs", "Power Attack with the staircase"],
        ),
        ("classic", Card("Power Attack (TV)"), ["TV", "Power Attack (TV or computer)"]),
        (
            "classic",
            Card("Power Attack (refrigerator)"),
            ["Power Attack: fridge", "fridge Power Attack"],
        ),
    ],
)
def test_a_card_takes_its_everyday_names(read, rules, card, names):
    for name in names:
        assert read(f"[cards]\n{json.dumps(name)} = 3", rules) == (card,) * 3, name


@pytest.mark.parametrize(
    ("content", "rules", "cause"),
    [
        ("", "standard", "3 to 500 cards, and this has 0"),
        ("Move = 9", "standard", "need the heading"),
        ("[cards]\nMoov = 9", "standard", 'mean "Move"'),
        ("[cards]\nMove = 2", "standard", "this has 2"),
        ("[cards]\nMove = 501", "standard", "this has 501"),
        ("[cards]\nMove = -3", "standard", '"Move" must be a whole number, not -3'),
        ("[cards]\nMove = 3.5", "standard", "not 3.5"),
        ("[cards]\nMove = true", "standard", "not True"),
        ("[cards]\nMove = [3]", "standard", "whole number"),
        ("[cards]\nBlok = 3", "standard", "no card called 'Blok'. Did you mean \"Block\""),
        ('[cards]\n"" = 3', "standard", "no card called ''"),
        ("[cards]\nGuardian = 3", "standard", "The classic rules do: --rules classic"),
        ('[cards]\n"Power Attack" = 3', "classic", "several cards. Choose from: Power Attack (st"),
        ("[cards]\nTable = 3\ndesk = 1", "standard", "'desk' lists the card \"Table\" twice"),
        ("[cards]\nAttack and Move = 3", "standard", "Names go in quotes"),
        ("[card]\nMove = 3", "standard", 'Did you mean "cards"'),
        ("cards = 3", "standard", "cards must be a table"),
        (TEXT, "classic", "Add --rules standard"),
        ('rules = "clasic"', "classic", "no 'clasic' rules. Did you mean \"classic\""),
        ("version = 2\nsuits = 4", "standard", "A newer voice-ref wrote it"),
    ],
)
def test_a_bad_deck_is_refused_with_its_cause(read, content, rules, cause):
    with pytest.raises(UserError, match=r"deck\.toml: ") as error:
        read(content, rules)
    assert cause in str(error.value)
