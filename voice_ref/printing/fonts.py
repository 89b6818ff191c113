"""The typeface: FiraGO, which has the Latin, Greek and Cyrillic alphabets."""

import io
import unicodedata

import pymupdf_fonts
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from voice_ref.errors import UserError

REGULAR_FONT, FONT = "FiraGO", "FiraGO-Bold"
ALPHABETS = ("LATIN", "GREEK", "CYRILLIC")  # the others need shaping, or run from right to left

_bold = TTFont(FONT, io.BytesIO(pymupdf_fonts.myfont("figbo")))
pdfmetrics.registerFont(_bold)
pdfmetrics.registerFont(TTFont(REGULAR_FONT, io.BytesIO(pymupdf_fonts.myfont("figo"))))
pdfmetrics.registerFontFamily(REGULAR_FONT, normal=REGULAR_FONT, bold=FONT)


def check_printable(name: str) -> None:
    for letter in name:
        is_other = letter.isalpha() and not unicodedata.name(letter, "").startswith(ALPHABETS)
        if is_other or ord(letter) not in _bold.face.charToGlyph:
            raise UserError(
                f'"{name}" has "{letter}" (U+{ord(letter):04X}), which cannot be printed. '
                "Write it in Latin, Greek or Cyrillic letters."
            )
