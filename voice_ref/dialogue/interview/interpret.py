"""Further ways to hear an answer in set-up, and how long to wait for more of it."""

import re
from collections.abc import Collection, Iterator

from rapidfuzz.distance import OSA

from voice_ref.dialogue.interview.answer_parser import Answer
from voice_ref.dialogue.interview.draft import FOR_PLAYERS, FOR_ROOMS, SPELLING, Ask
from voice_ref.dialogue.interview.mentions import Sort, has, mentions_in
from voice_ref.dialogue.interview.tagger import Tag, Terms
from voice_ref.dialogue.prompts import Intent
from voice_ref.language import english
from voice_ref.language.meaning import Request
from voice_ref.language.mending import with_words_from
from voice_ref.language.phrases import load, split
from voice_ref.utterance import Hypothesis, Utterance

BREATH_COST = 0.5  # for taking a word at either end to be a breath
NAMES = (Tag.ROOM_NAME, Tag.OBJECT, Tag.EXIT_NAME, Tag.PERSON)
LISTED_WORD = rf"(?<=(?i:{english.THE}) )[a-z]+(?=,| {english.AND} |$)"
LONG = 5  # words
SHORTEST_DISPUTE = 0.6  # seconds; with no grammar, less is mostly heard wrongly

# Seconds of quiet that finish an utterance.
COMPLETE, MAY_GO_ON, IN_A_LIST, AFTER_AND = 0.3, 0.8, 1.3, 2.5
LISTS = {*FOR_PLAYERS, *FOR_ROOMS, *SPELLING, Ask.DOORS, Ask.OBJECTS, Ask.EXITS, Ask.DISPUTE}


def as_intent(answer: Answer, commands: Collection[str]) -> Intent:
    """Numbers and the commands that all modes know become requests, as in a match."""
    if answer.number:
        return Request("pick", number=answer.number)
    return Request(answer.command, answer.player) if answer.command in commands else answer


def without_breaths(heard: Utterance) -> Iterator[Hypothesis]:
    """Short commands without the small words that breaths were heard as."""
    breaths = load("set_up")["heard_for"]["breath"]
    for hypothesis in heard.hypotheses[:3]:
        words = hypothesis.text.replace(",", "").split()
        core = [word for word in words if word not in breaths]
        if (
            0 < len(core) <= 2
            and 0 < len(words) - len(core) <= 2
            and " ".join(core) in hypothesis.text
        ):
            yield Hypothesis(
                " ".join(core), hypothesis.cost + BREATH_COST * (len(words) - len(core))
            )


def less_a_word(heard: Utterance) -> Iterator[Hypothesis]:
    """One unknown thing in a long list should not lose the rest."""
    words = heard.text.split()
    for at in range(len(words) if len(words) >= LONG else 0):
        yield Hypothesis(" ".join(words[:at] + words[at + 1 :]))


def wait_for_more(answer: Answer, ask: Ask, longer: float) -> float:
    if answer.command == "stop":
        return 0.0
    if answer.unfinished:
        return AFTER_AND + longer
    if answer.command in ("yes", "no", "wrong"):  # the answer itself often follows
        return MAY_GO_ON + longer
    if answer.command or answer.number:
        return COMPLETE + longer
    return (IN_A_LIST if ask in LISTS or answer.mends else MAY_GO_ON) + longer


def with_known_names(transcript: str, listed: str, terms: Terms) -> str:
    """So "the hole and the kitchen" is mended by a listed "the hall and the kitchen"."""
    found = terms.find(listed, Ask.CHANGES, takes_new_names=False)
    known = {word for term in found if term.tag in NAMES for word in split(term.written)}
    # Words that make sense as they are, such as "ground floor", were probably heard rightly.
    said = mentions_in(transcript, terms, lists_rooms=False)
    sensible = (one for one in said if one.sort is Sort.FLOOR or has([one], "sensible"))
    kept = {word for one in sensible for word in split(one.written)}
    # The first listener has no possessives, and says "mia is room".
    owned = rf" {english.IS} (?=\w*{english.ROOM}\b)"
    listed = re.sub(owned, f"{english.POSSESSIVE} ", listed)
    mended = with_words_from(transcript, listed, known, kept)
    return re.sub(LISTED_WORD, lambda word: _as_usual_room(word[0], terms), mended)


def _as_usual_room(word: str, terms: Terms) -> str:
    """A word that names nothing, and is one letter from a usual room, was most likely that."""
    if terms.find(word, Ask.ROOMS, takes_new_names=False)[0].tag is not Tag.UNKNOWN:
        return word
    rooms = (room for room in load("set_up")["stock"]["usual_rooms"] if room[0] == word[0])
    return next((room for room in rooms if OSA.distance(room, word) == 1), word)
