"""How far to trust what was heard in an interview, and how long to wait for more.

Every answer is read back and can be undone, so the best hearing that answers the question is
taken. Whatever else would change the draft must be heard well, or it is asked about first.
"""

from collections.abc import Callable
from dataclasses import dataclass

from voice_ref.heard import Heard, Hearing, faintness
from voice_ref.language.meaning import Topic
from voice_ref.setup.draft import FOR_PLAYERS, FOR_ROOMS, SPELLING, Ask
from voice_ref.setup.meanings import Meaning

# In the recogniser's log units behind the best hearing.
CREDIT = 3.0  # for answering the question
FURTHEST = 4.0  # for an answer to be taken
FURTHEST_ELSE = 1.0  # and for anything else
DOUBTFUL = 7.0  # for an answer to be asked about
PACE = 0.11  # seconds that a letter can fill
MOST_UNHEARD = 10  # letters

# Seconds of quiet that finish an utterance.
COMPLETE, MAY_GO_ON, IN_A_LIST, AFTER_AND = 0.3, 0.8, 1.3, 2.5
LISTS = {*FOR_PLAYERS, *FOR_ROOMS, *SPELLING, Ask.DOORS, Ask.OBJECTS, Ask.EXITS, Ask.DISPUTE}


@dataclass(frozen=True)
class Taken:
    text: str
    meaning: Meaning
    sure: bool = True


def weigh(
    heard: Heard, mean: Callable[[str], Meaning], answers: Callable[[Meaning], bool]
) -> Taken:
    def score(pair: tuple[Hearing, Meaning]) -> float:
        return pair[0].cost - CREDIT * answers(pair[1])

    meant = ((hearing, mean(hearing.text)) for hearing in heard.hearings)
    candidates = [(hearing, meaning) for hearing, meaning in meant if meaning]
    if not candidates:
        return Taken(heard.text, Meaning())
    hearing, meaning = min(candidates, key=score)
    trust = 1 - faintness(heard.clarity) / 2
    unheard = heard.voiced / PACE - len(hearing.text)
    if hearing.cost > (DOUBTFUL if answers(meaning) else FURTHEST_ELSE) * trust:
        return Taken(heard.text, Meaning())
    return Taken(
        hearing.text, meaning, hearing.cost <= FURTHEST * trust and unheard <= MOST_UNHEARD
    )


def patience(meaning: Meaning, ask: Ask, longer: float) -> float:
    if meaning.command == Topic.STOP:
        return 0.0
    if meaning.unfinished:
        return AFTER_AND + longer
    if meaning.command in (Topic.YES, Topic.NO, "wrong"):  # the answer itself often follows
        return MAY_GO_ON + longer
    if meaning.command or meaning.number:
        return COMPLETE + longer
    return (IN_A_LIST if ask in LISTS or meaning.mends else MAY_GO_ON) + longer
