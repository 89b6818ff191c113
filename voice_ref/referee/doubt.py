"""How far to trust what was heard, and how long to wait for more."""

from dataclasses import dataclass

from voice_ref.game.plays import Play
from voice_ref.heard import Heard
from voice_ref.language.meaning import Call, Meaning
from voice_ref.language.vocabulary import Vocabulary
from voice_ref.referee.context import Context
from voice_ref.referee.match import Match
from voice_ref.referee.questions import Deed
from voice_ref.referee.umpire import judge

UNFINISHED = 0.8


@dataclass(frozen=True)
class Taken:
    """The words that the referee goes by, and what they ask for."""

    text: str
    deeds: tuple[Deed, ...]
    meaning: Meaning


def weigh(heard: Heard, context: Context, match: Match, vocabulary: Vocabulary) -> Taken:
    return Taken(
        heard.text, *context.deeds(heard.text, heard.start, match, vocabulary, typed=False)
    )


def patience(taken: Taken, match: Match) -> float:
    if not taken.deeds or taken.meaning.lead_in:
        return UNFINISHED
    last = taken.deeds[-1]
    return (
        UNFINISHED if isinstance(last, Call) and not isinstance(judge(match, last), Play) else 0.0
    )
