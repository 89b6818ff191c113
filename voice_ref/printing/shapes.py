"""Drawings as data: outlines on a grid that is 100 high, with y running down as in SVG."""

import math
import re
from dataclasses import dataclass, replace

from reportlab.pdfgen.canvas import Canvas

BLACK, GREY, WHITE = 0.0, 0.78, 1.0
GRID = 100
_BEND = 0.5523  # puts a Bézier curve on a quarter circle


@dataclass(frozen=True)
class Shape:
    path: str  # SVG's absolute M, L, C and Z, each with its own letter
    fill: float | None = WHITE
    width: float = 4
    at: tuple[float, float] = (0, 0)
    scale: float = 1


Drawing = tuple[Shape, ...]


def line(path: str, width: float = 4) -> Shape:
    return Shape(path, None, width)


def solid(path: str) -> Shape:
    return Shape(path, BLACK)


def box(x: float, y: float, wide: float, high: float, fill: float = WHITE) -> Shape:
    return Shape(f"M{x} {y} L{x + wide} {y} L{x + wide} {y + high} L{x} {y + high} Z", fill)


def disc(x: float, y: float, r: float, fill: float = WHITE, width: float = 4) -> Shape:
    k = r * _BEND
    curves = f"C{r} {k} {k} {r} 0 {r} C{-k} {r} {-r} {k} {-r} 0 "
    curves += f"C{-r} {-k} {-k} {-r} 0 {-r} C{k} {-r} {r} {-k} {r} 0"
    return Shape(f"M{r} 0 {curves} Z", fill, width, (x, y))


def star(x: float, y: float, r: float, inner: float, points: int, fill: float = WHITE) -> Shape:
    corners = [(inner if n % 2 else r, math.pi * n / points) for n in range(2 * points)]
    path = " L".join(f"{far * math.sin(a):.2f} {-far * math.cos(a):.2f}" for far, a in corners)
    return Shape(f"M{path} Z", fill, at=(x, y))


def placed(drawing: Drawing, x: float, y: float, scale: float = 1) -> Drawing:
    """The drawing as a part of another."""
    return tuple(
        replace(s, at=(x + s.at[0] * scale, y + s.at[1] * scale), scale=s.scale * scale)
        for s in drawing
    )


def as_svg(drawing: Drawing) -> str:
    def path(shape: Shape) -> str:
        fill = "none" if shape.fill is None else f"hsl(0 0% {shape.fill:.0%})"
        move = f"translate({shape.at[0]} {shape.at[1]}) scale({shape.scale})"
        paint = f'fill="{fill}" stroke-width="{shape.width}"'
        return f'<path d="{shape.path}" {paint} transform="{move}"/>'

    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-6 -6 112 112" stroke="#000" '
        f'stroke-linecap="round" stroke-linejoin="round">{"".join(map(path, drawing))}</svg>'
    )


def draw(canvas: Canvas, drawing: Drawing, left: float, top: float, height: float) -> None:
    unit = height / GRID
    for shape in drawing:
        canvas.saveState()
        canvas.translate(left + shape.at[0] * unit, top - shape.at[1] * unit)
        canvas.scale(unit * shape.scale, -unit * shape.scale)
        canvas.setLineWidth(shape.width)
        canvas.setLineJoin(1)
        canvas.setLineCap(1)
        canvas.setStrokeGray(BLACK)
        canvas.setFillGray(shape.fill or BLACK)
        path = canvas.beginPath()
        steps = {"M": "moveTo", "L": "lineTo", "C": "curveTo", "Z": "close"}
        for letter, numbers in re.findall(r"([MLCZ])([^MLCZ]*)", shape.path):
            getattr(path, steps[letter])(*map(float, numbers.split()))
        canvas.drawPath(path, fill=shape.fill is not None)
        canvas.restoreState()
