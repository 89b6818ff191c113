"""The face of one card: its heading, its picture, its plan, and the lines to call."""

from dataclasses import dataclass, replace

from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from voice_ref.game.cards import Card
from voice_ref.language.phrases import load
from voice_ref.language.wording import shown
from voice_ref.printing.fonts import FONT
from voice_ref.printing.pictures import picture_of
from voice_ref.printing.shapes import BLACK, WHITE, draw
from voice_ref.printing.signs import OWNERS, SHADE, SIGNS, diagram_of, plan

WIDTH, HEIGHT = 63.5 * mm, 88.9 * mm
EDGE = 3 * mm  # from the cut to the frame, so that a crooked cut loses nothing
WIDE, HIGH = WIDTH - 2 * EDGE, HEIGHT - 2 * EDGE
CORNER, PAD, RULE = 7, 6, 0.75
LEADING = 1.14
LEAST_ART, LEAST_HEADING = 40, 10  # points
NEED_OBJECT = ("power_attack", "power_stun", "knock_down", "weapon_grip")


@dataclass(frozen=True)
class Print:
    """A size of print, in points."""

    name: str
    heading: float
    line: float
    padding: float  # above and below a line
    sign: float  # large print has no room for signs

    @property
    def indent(self) -> float:
        return self.sign + 2 * PAD if self.sign else PAD

    def height(self, rows: list[str]) -> float:
        return len(rows) * self.line * LEADING + 2 * self.padding


REGULAR, LARGE = Print("regular", 19, 11, 5.5, 16), Print("large", 24, 18, 3.5, 0)


def _printed_plays(card: Card, rules: str) -> list[str]:
    """The keys of its lines in grammars/en/cards.toml."""
    if card.reach:
        return ["push", "stun", *card.plays]
    return list(load("cards")["plays"].get(rules, {}).get(card, []))


def draw_face(canvas: Canvas, card: Card, rules: str, size: Print, owner: int | None) -> None:
    """Draw at the origin. `owner` says whose deck it is of, where each player has one."""
    canvas.translate(EDGE, EDGE)
    frame = canvas.beginPath()
    frame.roundRect(0, 0, WIDE, HIGH, CORNER)
    canvas.saveState()
    canvas.clipPath(frame, stroke=0)
    text = load("cards")
    thing = shown(card.objects[0]) if card.objects else ""
    heading = text["headings"].get(card, card)
    if card.heading != card:
        heading = text["power_card"].format(object=thing)
    wording = text["lines"][REGULAR.name] | text["lines"][size.name]
    lines = {
        play: simpleSplit(
            wording[play].format(object=thing), FONT, size.line, WIDE - size.indent - 4
        )
        for play in _printed_plays(card, rules)
    }
    bottom = sum(size.height(rows) for rows in lines.values())
    top = _heading(canvas, heading, _fitted(heading, size, HIGH - bottom), dark=not owner)
    if not card.own or top - bottom >= LEAST_ART:
        _art(canvas, card, rules, top, bottom)
    for play, rows in lines.items():  # from the top, which is the order for a screen reader too
        bottom -= size.height(rows)
        _line(canvas, rows, play, size, bottom)
    if owner is not None:
        for left in (PAD - 1, WIDE - PAD - 13):
            draw(canvas, OWNERS[owner], left, top - PAD + 1, 14)
    canvas.restoreState()
    canvas.setLineWidth(1.5)
    canvas.drawPath(frame)


def _band(heading: str, size: Print) -> tuple[list[str], float]:
    """The heading's rows, and the height that they take."""
    rows = simpleSplit(heading, FONT, size.heading, WIDE - 8)
    return rows, len(rows) * size.heading * LEADING + 11


def _fitted(heading: str, size: Print, space: float) -> Print:
    """A family's own card may have a long name and five lines."""
    while _band(heading, size)[1] > space and size.heading > LEAST_HEADING:
        size = replace(size, heading=size.heading - 1)
    return size


def _heading(canvas: Canvas, heading: str, size: Print, dark: bool) -> float:
    """Returns the height of its lower edge."""
    rows, band = _band(heading, size)
    canvas.setFillGray(BLACK if dark else WHITE)
    canvas.setLineWidth(3)
    canvas.rect(-PAD, HIGH - band + 1.5, WIDE + 2 * PAD, band + PAD, fill=1)
    canvas.setFillGray(WHITE if dark else BLACK)
    canvas.setFont(FONT, size.heading)
    for at, row in enumerate(rows):
        canvas.drawCentredString(WIDE / 2, HIGH - 4.5 - size.heading * (0.92 + at * LEADING), row)
    return HIGH - band


def _line(canvas: Canvas, rows: list[str], play: str, size: Print, bottom: float) -> None:
    high = size.height(rows)
    if play in NEED_OBJECT:
        canvas.setFillGray(SHADE)
        canvas.rect(0, bottom, WIDE, high, stroke=0, fill=1)
    canvas.setLineWidth(RULE)
    canvas.line(0, bottom + high, WIDE, bottom + high)
    if size.sign:
        effect = SIGNS[play.partition("-")[0]]
        draw(canvas, effect, PAD, bottom + (high + size.sign) / 2, size.sign)
    canvas.setFillGray(BLACK)
    canvas.setFont(FONT, size.line)
    for at, row in enumerate(rows):
        canvas.drawString(
            size.indent, bottom + high - size.padding - size.line * (0.9 + at * LEADING), row
        )


def _art(canvas: Canvas, card: Card, rules: str, top: float, bottom: float) -> None:
    """The picture, with the plan under it if there is room, and otherwise beside it."""
    drawing, rooms = plan(diagram_of(card, rules))
    space, middle = top - bottom, (top + bottom) / 2
    if space > 160 or not bottom:
        room = 42 if rooms else 0
        picture = min(space - room - 5 * PAD, WIDE - 6 * PAD)
        gap = (space - picture - room) / (3 if rooms else 2)
        draw(canvas, picture_of(card), (WIDE - picture) / 2, top - gap, picture)
        draw(canvas, drawing, (WIDE - rooms * room) / 2, bottom + gap + room, room)
    else:
        room = 38 if rooms == 1 else 32
        picture = min(space - PAD - space / 12, WIDE - rooms * room - 4 * PAD, 80)
        gap = (WIDE - picture - rooms * room) / 3
        draw(canvas, picture_of(card), gap, middle + picture / 2, picture)
        draw(canvas, drawing, 2 * gap + picture, middle + room / 2, room)
