"""Adding to the house in the middle of a match: "there's a lamp in here too"."""

from collections.abc import Iterator
from dataclasses import replace

from voice_ref.dialogue.interview.checks import RefusedError
from voice_ref.dialogue.interview.description import described
from voice_ref.dialogue.interview.draft import About, Ask, Draft, Fact, Memory, Question
from voice_ref.dialogue.interview.facts import with_facts
from voice_ref.dialogue.interview.statements import facts_in
from voice_ref.dialogue.interview.tagger import Terms
from voice_ref.dialogue.match.mode import MatchMode
from voice_ref.dialogue.messages import Outcome, Verdict, asked, refused
from voice_ref.dialogue.prompts import Prompt
from voice_ref.game.corrections import Correction, CorrectionKind
from voice_ref.game.evening import Entrant
from voice_ref.game.house import Addition, House
from voice_ref.language import english
from voice_ref.language.meaning import Request
from voice_ref.language.narration import fact
from voice_ref.language.wording import say, sentences


def propose(mode: MatchMode, request: Request) -> Outcome:
    """The words are read as set-up would read them, and checked as it would check them."""
    house, me = mode.match.game.house, mode.state.turn
    draft = Draft(mode.match.game.name, tuple(map(Entrant, mode.vocabulary.players)), house, "-")
    text = " ".join(me.room if word == english.HERE else word for word in request.word.split())
    terms, question = Terms(draft, ()), Question(Ask.OBJECTS, me.room)
    stated = facts_in(terms.find(text, Ask.OBJECTS, takes_new_names=False), question, draft)
    facts = [
        replace(one, about=About.DOOR, of=me.room) if one.about is About.ROOM else one
        for one in stated or described(text, question, draft, terms)
        if one.holds
        and one.value
        and one.about in (About.OBJECT, About.EXIT, About.DOOR, About.ROOM)
    ]
    if mode.state.winner or not (added := list(_additions(facts, house))):
        return Outcome(Verdict.IGNORED, say("tell", "had_that") if facts else "")
    try:
        with_facts(draft, facts, Memory())
    except RefusedError as refusal:
        return refused(str(refusal))
    news = tuple(Correction(CorrectionKind.ADDITION, me.name, addition=one) for one in added)
    questions = (say("ask", "correction", fact=fact(one)) for one in news)
    return asked(Prompt(sentences(*questions), yes=news))


def _additions(facts: list[Fact], house: House) -> Iterator[Addition]:
    for one in facts:
        room, name = one.of, one.value
        if one.about is About.DOOR:
            room, name = (room, name) if room in house.room else (name, room)
            addition = Addition(room, "doors", name)
        else:
            addition = Addition(room, "exits" if one.about is About.EXIT else "objects", name)
        if room in house.room and name not in (
            room,
            *house.adjacent[room],
            *getattr(house.room[room], addition.kind),
        ):
            house = house.with_addition(addition)
            yield addition
