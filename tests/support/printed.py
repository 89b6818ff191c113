"""What is on a printed deck, read back from its PDF."""

import re
from dataclasses import dataclass
from functools import cache

import pypdfium2
from pypdfium2.raw import FPDFText_GetFontSize, FPDFText_IsGenerated

from voice_ref.game import RULEBOOKS
from voice_ref.printing.pages import deck_pdf

MM = 72 / 25.4
CARD = (63.5 * MM, 88.9 * MM)


@dataclass(frozen=True)
class Letter:
    text: str
    points: float
    box: tuple  # left, bottom, right, top


@dataclass(frozen=True)
class Face:
    page: int
    box: tuple
    letters: tuple

    def _text(self, heading):
        largest = max(letter.points for letter in self.letters)
        return words(x for x in self.letters if (x.points == largest) == heading)

    @property
    def heading(self):
        return self._text(True)

    @property
    def lines(self):
        return tuple(line for line in re.split(r"(?<=[.!]) ?", self._text(False)) if line)


def words(letters):
    return " ".join("".join(letter.text for letter in letters).split())


def letters_of(page):
    text, letters = page.get_textpage(), []
    for at in range(text.count_chars()):
        if not FPDFText_IsGenerated(text, at):
            points = FPDFText_GetFontSize(text, at)
            letters.append(Letter(text.get_text_range(at, 1), points, text.get_charbox(at)))
        elif letters:  # the break after a row
            letters.append(Letter(" ", letters[-1].points, letters[-1].box))
    return letters


def inside(box, outer, by=0.0):
    return all(box[n] >= outer[n] + by and box[n + 2] <= outer[n + 2] - by for n in (0, 1))


def faces_of(pdf):
    """The cards, taking each page after the first as nine of poker size about its middle."""
    faces = []
    for number in range(1, len(pdf)):
        (wide, high), letters = pdf[number].get_size(), letters_of(pdf[number])
        for at in range(9):
            left = wide / 2 + (at % 3 - 1.5) * CARD[0]
            bottom = high / 2 + (0.5 - at // 3) * CARD[1]
            box = (left, bottom, left + CARD[0], bottom + CARD[1])
            if own := tuple(letter for letter in letters if inside(letter.box, box)):
                faces.append(Face(number, box, own))
    return faces


@cache
def printed(rules, large, paper="a4"):
    """The default deck's PDF, and its cards."""
    decks = [RULEBOOKS[rules].named_deck()] * (2 if rules == "classic" else 1)
    pdf = pypdfium2.PdfDocument(deck_pdf(decks, rules, paper, large))
    return pdf, faces_of(pdf)
