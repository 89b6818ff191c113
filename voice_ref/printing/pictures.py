"""Each card's picture. They differ in outline, so that none depends on colour or on detail."""

from voice_ref.game.cards import Card
from voice_ref.printing.shapes import (
    BLACK,
    GREY,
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

RUNNER = (
    disc(69, 15, 9, BLACK),
    line("M60 33 L48 58", 15),
    line("M31 44 L41 30 L60 31 L71 47 L87 43", 9),
    line("M48 58 L66 70 L60 92 M48 58 L38 76 L16 78", 10),
    line("M8 30 L24 30 M3 44 L18 44 M9 58 L30 58", 3),
)
HIT = (star(50, 50, 47, 27, 9, BLACK), star(50, 50, 27, 14, 9))
BOLT = (solid("M60 4 L20 56 L46 56 L38 96 L80 40 L53 40 Z"),)
SHIELD = (
    Shape("M50 4 C62 13 76 16 89 16 C91 56 80 82 50 97 C20 82 9 56 11 16 C24 16 38 13 50 4 Z"),
    solid("M50 27 L75 49 L68 49 L67 68 L33 68 L32 49 L25 49 Z"),
    box(43, 51, 14, 19),
)
CHAIR = (
    line("M31 60 L31 88 M69 60 L69 88", 4),
    line("M31 8 L31 56 M69 8 L69 56 M23 68 L23 95 M77 68 L77 95", 6),
    box(31, 8, 38, 12, GREY),
    line("M44 20 L44 40 M56 20 L56 40 M31 40 L69 40"),
    Shape("M30 54 L70 54 L80 66 L80 72 L20 72 L20 66 Z", GREY),
)
SHELVES = (
    box(16, 5, 68, 90),
    *(box(x, y, 8, floor - y, GREY) for x, y, floor in [(24, 15, 35), (32, 12, 35), (40, 18, 35)]),
    *(box(x, y, 8, 65 - y, GREY) for x, y in [(52, 46), (60, 42), (68, 47)]),
    Shape("M52 19 L59 14 L72 30 L65 35 Z", GREY),
    disc(32, 56, 6, BLACK),
    box(24, 78, 28, 16, GREY),
    box(63, 74, 8, 20, BLACK),
    line("M16 35 L84 35 M16 65 L84 65 M16 95 L84 95", 6),
)
TABLE = (
    line("M28 50 L28 74 M72 50 L72 74", 5),
    solid("M11 52 L19 52 L16 86 L13 86 Z M81 52 L89 52 L87 86 L84 86 Z"),
    Shape("M22 24 L78 24 L96 44 L4 44 Z", GREY),
    box(4, 44, 92, 9),
)
TV = (
    line("M32 6 L50 25 L70 4 M22 84 L17 95 M78 84 L83 95"),
    box(6, 26, 88, 58, BLACK),
    box(11, 31, 63, 48),
    line("M20 52 L32 40 M22 62 L42 42", 3),
    disc(84, 42, 7),
    disc(84, 60, 7),
)
BROOM_AND_PAN = (
    line("M17 4 L17 58", 5),
    Shape("M10 56 L24 56 L32 95 L2 95 Z", GREY),
    line("M9 65 L25 65 M13 78 L11 95 M21 78 L23 95", 3),
    line("M68 9 L68 40", 10),
    disc(68, 9, 3, WHITE, 1),
    disc(68, 66, 29, BLACK),
    Shape("M50 64 C48 50 62 44 70 49 C84 47 90 60 85 70 C84 84 68 88 61 82 C51 81 48 73 50 64 Z"),
    disc(68, 66, 7, GREY, 3),
)
LAMP = (
    line("M50 44 L50 86", 6),
    line("M66 46 L66 58 M10 20 L18 25 M90 20 L82 25 M3 38 L12 39 M97 38 L88 39", 3),
    disc(66, 61, 2, BLACK),
    Shape("M36 6 L64 6 L78 46 L22 46 Z", GREY),
    solid("M29 95 C31 80 69 80 71 95 Z"),
)
REFRIGERATOR = (
    line("M33 90 L33 96 M67 90 L67 96", 6),
    Shape("M25 91 L25 14 C25 7 28 4 35 4 L65 4 C72 4 75 7 75 14 L75 91 Z"),
    line("M25 36 L75 36"),
    line("M34 17 L34 28 M34 45 L34 63", 5),
    box(52, 48, 14, 17, GREY),
)
GARBAGE_CAN = (
    line("M40 16 L40 6 L60 6 L60 16"),
    Shape("M22 29 L78 29 L72 95 L28 95 Z", GREY),
    line("M36 41 L39 84 M50 41 L50 84 M64 41 L61 84"),
    solid("M15 28 C20 12 80 12 85 28 Z"),
)
STAIRCASE = (
    Shape("M5 95 L5 78 L27 78 L27 61 L49 61 L49 44 L71 44 L71 27 L95 27 L95 95 Z", GREY),
    line("M15 78 L15 53 M38 61 L38 36 M60 44 L60 20 M82 27 L82 5", 3),
    line("M10 57 L84 3", 5),
)
CABINET = (
    line("M18 86 L18 95 M82 86 L82 95", 7),
    box(11, 18, 78, 68),
    box(11, 18, 78, 18, GREY),
    box(6, 12, 88, 5, BLACK),
    line("M50 36 L50 86 M43 27 L57 27"),
    disc(41, 60, 2, BLACK),
    disc(59, 60, 2, BLACK),
)
MONSTER = (
    Shape("M24 34 C12 28 10 15 14 4 C19 15 27 20 38 22 Z"),
    Shape("M76 34 C88 28 90 15 86 4 C81 15 73 20 62 22 Z"),
    solid("M14 95 L14 56 C14 6 86 6 86 56 L86 95 L74 86 L62 95 L50 86 L38 95 L26 86 Z"),
    disc(50, 41, 15),
    disc(50, 43, 3, BLACK),
    Shape("M25 59 L75 59 L68 79 L59 67 L50 79 L41 67 L32 79 Z", WHITE, 2),
)
FLYING = (
    line("M4 84 C9 66 20 50 36 39 M20 94 C23 78 31 64 42 55 M41 92 C43 82 47 73 54 66"),
    disc(69, 33, 26, GREY),
    line("M52 14 C63 24 63 42 52 52 M86 14 C75 24 75 42 86 52", 3),
)


PICTURES: dict[str, Drawing] = {
    "runner": RUNNER,
    "shield": SHIELD,
    "hit and run": (*placed(HIT, -4, 0, 0.5), *placed(RUNNER, 36, 32, 0.68)),
    "run and hit": (*placed(RUNNER, -4, 32, 0.68), *placed(HIT, 54, 12, 0.5)),
    "chair": CHAIR,
    "shelves": SHELVES,
    "table": TABLE,
    "tv": TV,
    "broom and pan": BROOM_AND_PAN,
    "lamp": LAMP,
    "refrigerator": REFRIGERATOR,
    "garbage can": GARBAGE_CAN,
    "staircase": STAIRCASE,
    "cabinet": CABINET,
    "monster": MONSTER,
    "melee": HIT,
    "throw": FLYING,
}


def picture_of(card: Card) -> Drawing:
    drawing = PICTURES[card.entry.get("picture", card.reach or "melee")]
    if card.heading == card:
        return drawing
    return (*placed(drawing, 0, 0, 0.86), disc(80, 80, 18), *placed(BOLT, 66, 66, 0.28))
