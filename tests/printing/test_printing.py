"""The printed deck as a thing to cut out, and the command that writes it."""

import itertools
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from commands import fails, run
from printed import CARD, MM, faces_of, inside, letters_of, printed, words

from voice_ref.game import RULEBOOKS

SAMPLE = Path(__file__).parents[1] / "stored" / "deck-1.toml"
PAPERS = {"a4": (210 * MM, 297 * MM), "letter": (612, 792)}
SAFETY = "Mime it, no contact, walk on stairs, and never go through a real window."
SCALE = 2  # pixels to a point
every_print = pytest.mark.parametrize(
    ("rules", "large", "paper"), list(itertools.product(RULEBOOKS, (False, True), PAPERS))
)


def ink(page):
    return page.render(scale=SCALE, grayscale=True).to_numpy().squeeze() < 200


def cut_out(pdf, face):
    left, _, _, top = face.box
    x, y = round(left * SCALE), round((pdf[face.page].get_height() - top) * SCALE)
    return ink(pdf[face.page])[y : y + round(CARD[1] * SCALE), x : x + round(CARD[0] * SCALE)]


def name(face):
    """What the rules call it."""
    card, _, thing = face.heading.removesuffix(" to the _____").partition(" with the ")
    return f"{card} ({thing})" if thing else card


@every_print
def test_it_holds_the_whole_deck_nine_to_a_page(rules, large, paper):
    pdf, faces = printed(rules, large, paper)
    decks, pages = {"standard": (1, 6), "classic": (2, 11)}[rules]
    assert Counter(map(name, faces)) == {
        c: n * decks for c, n in RULEBOOKS[rules].usual_deck.items()
    }
    assert [face.page for face in faces] == [1 + at // 9 for at in range(len(faces))]
    assert len(pdf) == 1 + pages
    assert all(page.get_size() == pytest.approx(PAPERS[paper], abs=0.01) for page in pdf)


@every_print
def test_all_text_is_well_inside_its_card_and_large_enough(rules, large, paper):
    pdf, faces = printed(rules, large, paper)
    on_pages = sum(len(letters_of(pdf[page])) for page in range(1, len(pdf)))
    assert on_pages == sum(len(face.letters) for face in faces)
    for face in faces:
        assert all(inside(letter.box, face.box, by=3.5 * MM) for letter in face.letters), name(face)
        assert min(letter.points for letter in face.letters) >= (18 if large else 11)


@every_print
def test_the_rules_fit_the_first_page(rules, large, paper):
    letters = letters_of(printed(rules, large, paper)[0][0])
    for needed in (SAFETY, "Cramulus", f"{rules.title()} rules", "To win", "at actual size"):
        assert needed in words(letters)
    assert all(inside(letter.box, (0, 0, *PAPERS[paper]), by=12 * MM) for letter in letters)
    assert min(letter.points for letter in letters) >= (18 if large else 11)


@pytest.mark.parametrize("paper", PAPERS)
def test_the_cut_marks_give_poker_size_within_a_home_printers_reach(paper):
    page = printed("standard", False, paper)[0][1]
    marked = ink(page)
    rows, columns = np.nonzero(marked)
    reach = np.array([columns.min(), rows.min(), columns.max(), rows.max()]) / SCALE
    assert inside(reach, (0, 0, *PAPERS[paper]), by=17)  # a quarter of an inch, less a pixel or two
    # Only cut marks reach the first column and the first row of ink.
    for edge, size in ((marked[:, columns.min() + 2], CARD[1]), (marked[rows.min() + 4], CARD[0])):
        marks = np.flatnonzero(edge[1:] & ~edge[:-1]) / SCALE
        assert np.diff(marks) == pytest.approx([size] * 3, abs=0.6)


@pytest.mark.parametrize("rules", RULEBOOKS)
def test_no_two_cards_have_the_same_picture(rules):
    pdf, faces = printed(rules, False)
    kinds = {name(face): face for face in faces}
    pictures = {card: cut_out(pdf, face)[170:250, 30:-30] for card, face in kinds.items()}
    for (a, first), (b, second) in itertools.combinations(pictures.items(), 2):
        assert (first ^ second).sum() > 0.25 * (first | second).sum(), (a, b)


def test_the_two_classic_decks_can_be_told_apart():
    pdf, faces = printed("classic", False)
    first, second = faces[:48:8], faces[48::8]
    assert list(map(name, first)) == list(map(name, second))
    bands = [[cut_out(pdf, face)[22:70, 22:-22].mean() for face in d] for d in (first, second)]
    assert min(bands[0]) > 0.6 > 0.4 > max(bands[1])


def test_the_command_prints_a_built_deck_over_an_old_print(tmp_path):
    out = tmp_path / "my deck.pdf"
    out.write_text("old")
    done = run("cards", "-o", out, "--deck", SAMPLE, "--paper", "Letter", "--large-print")
    assert done.returncode == 0 and "31 cards" in done.stdout and "actual size" in done.stdout
    pdf = pypdfium2.PdfDocument(out.read_bytes())
    faces = faces_of(pdf)
    assert (len(faces), Counter(map(name, faces))["Table"]) == (31, 5)
    assert pdf[0].get_size() == PAPERS["letter"]
    assert min(letter.points for face in faces for letter in face.letters) == 18


def test_each_classic_player_gets_a_deck(tmp_path):
    out, files = tmp_path / "deck.pdf", []
    for card in ("Throw", "Block"):
        (tmp_path / card).write_text(f"[cards]\n{card} = 3")
        files += ["--deck", tmp_path / card]
    for given, cards in ((files[:2], ["Throw"] * 6), (files, ["Throw"] * 3 + ["Block"] * 3)):
        run("cards", "-o", out, "--rules", "classic", *given)
        assert list(map(name, faces_of(pypdfium2.PdfDocument(out.read_bytes())))) == cards
    assert "standard rules take 1" in fails("cards", "-o", out, *files)


@pytest.mark.slow
def test_a_failure_names_its_cause_and_loses_nothing(tmp_path):
    old, deck = tmp_path / "deck.pdf", tmp_path / "deck.toml"
    old.write_text("old")
    deck.write_text("[cards]\nBlok = 9")
    assert 'Did you mean "Block"' in fails("cards", "-o", old, "--deck", deck)
    assert "cannot be read" in fails("cards", "-o", old, "--deck", tmp_path / "none.toml")
    assert "not a folder" in fails("cards", "-o", old / "deck.pdf")
    assert "cannot be written" in fails("cards", "-o", tmp_path / f"{'long' * 99}.pdf")
    for other in (deck, tmp_path):
        assert "not a PDF" in fails("cards", "-o", other)
    assert (old.read_text(), deck.read_text()) == ("old", "[cards]\nBlok = 9")
    assert sorted(tmp_path.iterdir()) == [old, deck]


def test_a_full_disk_leaves_the_old_print_whole(tmp_path):
    old = tmp_path / "deck.pdf"
    old.write_text("old")
    script = (
        "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (999, 999)); import voice_ref.__main__"
    )
    command = [sys.executable, "-B", "-c", script, "cards", "-o", old]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2 and "cannot be written: File too large" in done.stderr
    assert old.read_text() == "old" and list(tmp_path.iterdir()) == [old]


def test_other_commands_do_not_load_reportlab():
    script = "import sys, voice_ref.cli.main; sys.exit('reportlab' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_a_houses_own_cards_are_printed_in_their_own_letters(tmp_path):
    house, pdf = tmp_path / "house.toml", tmp_path / "deck.pdf"
    rooms = '[rooms.hall]\ndoors = ["den"]\n[rooms.den]\n'
    house.write_text(
        rooms + '[own_cards."Łóżko"]\n[own_cards."Καναπές"]\n[own_cards."Диван"]\n', "utf-8"
    )
    run("cards", "-o", pdf, "--house", house)
    text = "".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf))
    assert [text.count(name) for name in ("Łóżko", "Καναπές", "Диван")] == [2, 2, 2]
    house.write_text(rooms + '[own_cards."ソファ"]\n', "utf-8")
    assert '"ソ"' in fails("cards", "-o", pdf, "--house", house)
