"""A labelled line as tokens, and what it means by its labels."""

from typing import NamedTuple

from training import examples
from voice_ref.language.free_speech import Span, meaning_of
from voice_ref.language.meaning import Meaning
from voice_ref.language.phrases import split
from voice_ref.language.vocabulary import Token, Vocabulary
from voice_ref.storage.houses import read_house

NAMES = "Alice Bob Priya Marcus Mia Dev Grace Kwame Tom Nadia Mum Dad"
VOCABULARY = Vocabulary(
    read_house(examples.FOLDER.with_name("house.toml")), NAMES.split(), dealt=True
)


class Marked(NamedTuple):
    token: Token
    label: str = ""
    role: str = ""
    asks: bool = False
    begins: bool = False


Line = list[Marked]


def marked(line: str, vocabulary: Vocabulary = VOCABULARY) -> Line:
    return [
        Marked(token, piece.label, piece.role, piece.asks, piece.begins and not at)
        for piece in examples.pieces(line)
        for at, token in enumerate(vocabulary.masked(split(piece.text)))
    ]


def labelled_meaning(line: str, vocabulary: Vocabulary = VOCABULARY) -> Meaning:
    """What the line means by its marks."""
    spans: list[Line] = []
    for one in marked(line, vocabulary):
        if one.begins:
            spans.append([])
        if one.label and spans:
            spans[-1].append(one)
    return meaning_of(
        [
            Span(
                s[0].label, [m.token for m in s], {m.role: m.token for m in s if m.role}, s[0].asks
            )
            for s in spans
        ],
        vocabulary,
    )
