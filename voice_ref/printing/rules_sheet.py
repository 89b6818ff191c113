"""The rules on one page, with the key to the cards' signs."""

import itertools
from typing import Any

from reportlab.lib.colors import black
from reportlab.lib.enums import TA_CENTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Paragraph, Spacer, Table

from voice_ref.language.phrases import load
from voice_ref.printing.faces import LARGE, Print
from voice_ref.printing.fonts import FONT, REGULAR_FONT
from voice_ref.printing.shapes import draw
from voice_ref.printing.signs import sign

MARGIN = 13 * mm
SIGN = 30


class _Sign(Flowable):
    def __init__(self, name: str, height: float) -> None:
        super().__init__()
        self.drawing, squares = sign(name)
        self.width, self.height = squares * height, height

    def draw(self) -> None:
        draw(self.canv, self.drawing, 0, self.height, self.height)


def draw_rules(canvas: Canvas, page: tuple[float, float], rules: str, size: Print) -> None:
    """In the largest type that fits."""
    wide, high = (side - 2 * MARGIN for side in page)
    points = 20.0 if size is LARGE else 13.0
    while True:
        parts = _parts(rules, size, points, wide)
        heights = [part.wrapOn(canvas, wide, high)[1] for part in parts]
        if sum(heights) <= high:
            break
        points -= 0.25
    top = MARGIN + high
    for part, height in zip(parts, heights, strict=True):
        top -= height
        part.drawOn(canvas, MARGIN, top)


def _parts(rules: str, size: Print, points: float, wide: float) -> list[Flowable]:
    text = load("cards")["sheet"]
    own = text[rules][size.name]
    body = ParagraphStyle("body", fontName=REGULAR_FONT, fontSize=points, leading=points * 1.2)
    centred = ParagraphStyle("centred", body, alignment=TA_CENTER)
    bold = ParagraphStyle("bold", centred, fontName=FONT)
    title = ParagraphStyle("title", bold, fontSize=30, leading=36)
    safety = Table([[Paragraph(text["safety"], bold)]], [wide])
    safety.setStyle([("BOX", (0, 0), (-1, -1), 2, black), *_padding(6, 5)])
    parts: list[Flowable] = [
        Paragraph(text["title"], title),
        Paragraph(text["credit"].format(rules=rules.title()), centred),
    ]
    blocks = [
        safety,
        *(Paragraph(paragraph, body) for paragraph in own["rules"]),
        *(_key(key, body, wide) for key in own["keys"]),
        Paragraph(text["printing"][size.name] + " " + own["decks"], body),
    ]
    for before, block in itertools.pairwise([parts[-1], *blocks]):
        joined = isinstance(before, Table) and isinstance(block, Table)
        parts += [Spacer(0, 0 if joined else points * 0.6), block]
    return parts


def _key(entries: dict[str, str], style: ParagraphStyle, wide: float) -> Table:
    """Signs and their meanings, in two columns between rules."""
    pairs = [(_Sign(name, SIGN), Paragraph(text, style)) for name, text in entries.items()]
    signs = max(drawn.width for drawn, _ in pairs) + 12
    cells = [cell for pair in pairs for cell in pair]
    table = Table(
        [cells[at : at + 4] for at in range(0, len(cells), 4)], [signs, wide / 2 - signs] * 2
    )
    table.setStyle(
        [
            ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
            ("ALIGN", (0, 0), (-1, -1), "CENTER"),
            ("LINEABOVE", (0, 0), (-1, 0), 1.5, black),
            ("LINEBELOW", (0, 0), (-1, -1), 0.25, black),
            *_padding(3, 3),
        ]
    )
    return table


def _padding(across: float, down: float) -> list[Any]:
    sides = {"LEFT": across, "RIGHT": across, "TOP": down, "BOTTOM": down + 1}
    return [(f"{side}PADDING", (0, 0), (-1, -1), points) for side, points in sides.items()]
