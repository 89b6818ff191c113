"""What a card shows without words, since players read out every word: effects, reach, owner."""

from voice_ref.game.cards import CARDS, Card
from voice_ref.printing.pictures import BOLT, MONSTER, picture_of
from voice_ref.printing.shapes import (
    BLACK,
    GRID,
    WHITE,
    Drawing,
    Shape,
    box,
    disc,
    line,
    placed,
    solid,
    star,
)

SHADE = 0.88
OWNERS = ((disc(50, 50, 36, BLACK),), (star(50, 54, 48, 20, 5, BLACK),))
_ARROW = "M6 36 L50 36 L50 14 L94 50 L50 86 L50 64 L6 64 Z"


def _pawn(x: float, fill: float) -> Drawing:
    body = Shape(f"M{x - 15} 86 C{x - 15} 44 {x + 15} 44 {x + 15} 86 Z", fill, 5)
    return body, disc(x, 41, 11, fill, 5)


def _step(fill: float) -> Drawing:
    return (Shape("M-18 -8 L0 -8 L0 -18 L22 0 L0 18 L0 8 L-18 8 Z", fill, 5),)


# A plan is a row of rooms, seen from the side, with what happens in each doorway.
_IN_ROOM: dict[str, Drawing] = {
    "empty": (),
    "you": _pawn(48, BLACK),
    "them": _pawn(50, WHITE),
    "both": (*_pawn(25, BLACK), *_pawn(61, WHITE)),
    "guarded": (*_pawn(25, BLACK), *placed(MONSTER, 42, 38, 0.52)),
}
_IN_DOORWAY: dict[str, Drawing] = {
    "go": placed(_step(BLACK), 2, 60),
    "sent": placed(_step(WHITE), 2, 60),
    "follow": (*placed(_step(WHITE), 4, 40, 0.85), *placed(_step(BLACK), 4, 74, 0.85)),
    "throw": (line("M-26 52 C-20 40 -10 36 0 38", 5), disc(17, 45, 6, BLACK)),
}
_HOUSE = Shape("M2 96 L2 24 L50 3 L98 24 L98 96 Z", WHITE, 4)


def plan(words: str) -> tuple[Drawing, int]:
    """The drawing of rooms and doorways named by turns, and how many rooms wide it is."""
    rooms, doorways = words.split()[::2], words.split()[1::2]
    drawing: Drawing = ()
    for at, room in enumerate(rooms):
        drawing += placed((_HOUSE, *_IN_ROOM[room]), at * (GRID - 4), 0)
    for at, doorway in enumerate(doorways, 1):
        drawing += placed(_IN_DOORWAY[doorway], at * (GRID - 4), 0)
    return placed(drawing, 2 * len(doorways), 0), len(rooms)


def diagram_of(card: Card, rules: str) -> str:
    """The words for `plan`."""
    by_reach = {"melee": "both", "throw": "you throw them"}.get(card.reach or "", "")
    return str(card.entry.get(rules, {}).get("diagram", by_reach))


# Beside a card's lines, and in the key on the rules sheet.
SIGNS: dict[str, Drawing] = {
    "push": (Shape(_ARROW, WHITE, 9),),
    "stun": (star(50, 50, 46, 17, 4, BLACK),),
    "power_attack": (
        Shape("M46 16 L95 50 L46 84 Z", WHITE, 9),
        Shape("M6 16 L55 50 L6 84 Z", WHITE, 9),
    ),
    "power_stun": (star(29, 30, 28, 10, 4, BLACK), star(71, 70, 28, 10, 4, BLACK)),
    "knock_down": (
        solid("M38 4 L62 4 L62 36 L82 36 L50 72 L18 36 L38 36 Z"),
        line("M10 90 L90 90", 12),
    ),
    "weapon_grip": (
        Shape("M18 6 L82 6 L82 94 L18 94 Z", WHITE, 8),
        line("M32 52 L46 68 L68 32", 11),
    ),
    "shaded": (box(3, 22, 94, 56, SHADE), line("M18 42 L82 42 M18 58 L60 58", 6)),
    "power": BOLT,
    "you": placed(_pawn(50, BLACK), -15, -22, 1.3),
    "them": placed(_pawn(50, WHITE), -15, -22, 1.3),
}


def sign(name: str) -> tuple[Drawing, int]:
    """A sign, a card's picture or a plan by its name, and its width in squares."""
    if name in SIGNS:
        return SIGNS[name], 1
    return (picture_of(Card(name)), 1) if name in CARDS else plan(name)
