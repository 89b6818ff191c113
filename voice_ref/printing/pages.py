"""The whole PDF: the rules sheet, then the cards, nine to a page."""

import io
import itertools
from collections.abc import Sequence

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import inch, mm
from reportlab.pdfgen.canvas import Canvas

from voice_ref.game.cards import Deck
from voice_ref.language.phrases import load
from voice_ref.printing.faces import HEIGHT, LARGE, REGULAR, WIDTH, draw_face
from voice_ref.printing.fonts import check_printable
from voice_ref.printing.rules_sheet import draw_rules

PAPERS = {"a4": A4, "letter": LETTER}
ACROSS = 3
UNPRINTABLE = inch / 4  # at a home printer's edges; all that nine cards leave of Letter's height
CROSS, MARK = 2 * mm, 5 * mm


def deck_pdf(decks: Sequence[Deck], rules: str, paper: str, large_print: bool) -> bytes:
    """One deck, or two that are marked apart."""
    for card in {card for deck in decks for card in deck}:
        check_printable(card)
        for thing in card.objects[:1]:
            check_printable(thing)
    page, size, file = PAPERS[paper], LARGE if large_print else REGULAR, io.BytesIO()
    canvas = Canvas(file, page, invariant=True, lang="en")
    canvas.setTitle(load("cards")["sheet"]["title"])
    canvas.setAuthor("voice-ref")
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference("Duplex", "Simplex")
    draw_rules(canvas, page, rules, size)
    left, top = (page[0] - ACROSS * WIDTH) / 2, (page[1] + ACROSS * HEIGHT) / 2
    cards = [(card, at if decks[1:] else None) for at, deck in enumerate(decks) for card in deck]
    for at, (card, owner) in enumerate(cards):
        row, column = divmod(at % ACROSS**2, ACROSS)
        if row == column == 0:
            canvas.showPage()
            _cut_marks(canvas, page, left, top)
        canvas.saveState()
        canvas.translate(left + column * WIDTH, top - (row + 1) * HEIGHT)
        draw_face(canvas, card, rules, size, owner)
        canvas.restoreState()
    canvas.save()
    return file.getvalue()


def _cut_marks(canvas: Canvas, page: tuple[float, float], left: float, top: float) -> None:
    """A cross at each corner of a card. The outer ones reach as far out as a printer can."""
    canvas.setLineWidth(0.4)
    for column, row in itertools.product(range(ACROSS + 1), repeat=2):
        x, y = left + column * WIDTH, top - row * HEIGHT
        west, east, north, south = (
            MARK if outer else CROSS
            for outer in (column == 0, column == ACROSS, row == 0, row == ACROSS)
        )
        canvas.line(max(x - west, UNPRINTABLE), y, min(x + east, page[0] - UNPRINTABLE), y)
        canvas.line(x, max(y - south, UNPRINTABLE), x, min(y + north, page[1] - UNPRINTABLE))
