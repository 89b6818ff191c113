"""How far to trust what was heard in an interview, and how long to wait for more.

Every answer is read back and can be undone, so the best hearing that answers the question is
taken. Whatever else would change the draft must be heard well, or it is asked about first.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from voice_ref.heard import Heard, Hearing, faintness
from voice_ref.language.meaning import Topic
from voice_ref.language.phrases import load
from voice_ref.setup.draft import FOR_PLAYERS, FOR_ROOMS, SPELLING, Ask
from voice_ref.setup.facts import About
from voice_ref.setup.meanings import Meaning

# In the recogniser's log units behind the best hearing.
CREDIT = 3.0  # for answering the question
ODD = 0.5  # charged for each pair of words that the grammar never joins
BREATH = 0.5  # and for taking a word at either end to be a breath
FURTHEST = 4.0  # for an answer to be taken
FURTHEST_ELSE = 1.0  # and for anything else
DOUBTFUL = 7.0  # for an answer to be asked about
PACE = 0.11  # seconds that a letter can fill
MOST_UNHEARD = 10  # letters
LONG = 5  # words
SHORTEST_DISPUTE = 0.6  # seconds; with no grammar, less is mostly heard wrongly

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
        return pair[0].cost + ODD * pair[0].odd - CREDIT * answers(pair[1])

    def candidates(hearings: Iterable[Hearing]) -> list[tuple[Hearing, Meaning]]:
        return [(hearing, meaning) for hearing in hearings if (meaning := mean(hearing.text))]

    trust = 1 - faintness(heard.clarity) / 2
    breathless = [pair for pair in candidates(_breathless(heard)) if pair[1].command]
    near = [
        (hearing, meaning)
        for hearing, meaning in (*candidates(heard.hearings), *breathless)
        if hearing.cost <= (DOUBTFUL if answers(meaning) else FURTHEST_ELSE) * trust
    ]
    if not near:
        mended = (pair for pair in candidates(_less_a_word(heard)) if answers(pair[1]))
        hearing, meaning = next(mended, (heard.hearings[0], Meaning()))
        return Taken(hearing.text, meaning, sure=False)
    hearing, meaning = min(near, key=score)
    is_whole = heard.voiced / PACE - len(hearing.text) <= MOST_UNHEARD
    is_grunt = heard.voiced < SHORTEST_DISPUTE and any(
        f.about is About.DISPUTE for f in meaning.facts
    )
    return Taken(
        hearing.text, meaning, hearing.cost <= FURTHEST * trust and is_whole and not is_grunt
    )


def _breathless(heard: Heard) -> Iterator[Hearing]:
    """Short commands without the small words that breaths were heard as."""
    breaths = load("set_up")["heard_for"]["breath"]
    for hearing in heard.hearings[:3]:
        words = hearing.text.replace(",", "").split()
        core = [word for word in words if word not in breaths]
        if (
            0 < len(core) <= 2
            and 0 < len(words) - len(core) <= 2
            and " ".join(core) in hearing.text
        ):
            yield Hearing(" ".join(core), hearing.cost + BREATH * (len(words) - len(core)))


def _less_a_word(heard: Heard) -> Iterator[Hearing]:
    """One unknown thing in a long list should not lose the rest."""
    words = heard.text.split()
    for at in range(len(words) if len(words) >= LONG else 0):
        yield Hearing(" ".join(words[:at] + words[at + 1 :]))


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
