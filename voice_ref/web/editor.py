"""The house editor: what it is shown of a draft, and what its edits say."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from voice_ref.dialogue.house import usual
from voice_ref.dialogue.house.edits import may_have_a_card
from voice_ref.dialogue.house.refusals import RefusedError, refusal
from voice_ref.dialogue.interview.draft import Ask, Draft
from voice_ref.dialogue.interview.mode import InterviewMode
from voice_ref.dialogue.interview.touch import EditorChange
from voice_ref.dialogue.prompts import Intent
from voice_ref.game import RULEBOOKS
from voice_ref.game.evening import Level, Series
from voice_ref.game.house import is_on_the_plan
from voice_ref.language.facts import ANEW, HERE, About, Fact
from voice_ref.language.meaning import Request
from voice_ref.language.names import as_room_name
from voice_ref.language.phrases import load, name_words
from voice_ref.language.statements import as_text
from voice_ref.language.vocabulary import Vocabulary, known_objects, object_named
from voice_ref.language.wording import say
from voice_ref.web.page_requests import Edit, Learn

NAMELESS = ("spots", "floor", "bot", "cards", "quick", "dispute", "line", "complete")
COMMANDS = ("begin", "save", "undo", "new_house")


def draft_view(mode: InterviewMode) -> dict[str, Any]:
    draft, house, stock = mode.draft, mode.draft.house, load("set_up")["stock"]
    confirms = mode.is_confirming or mode.question.ask is Ask.SET_ASIDE
    return {
        "name": house.name,
        "plan": str(hash(house)),
        "complete": house.complete,
        "line": house.classic_line() if draft.rulebook.on_a_line and house.rooms else None,
        "rooms": [
            {"name": r.name, "floor": r.floor, "objects": r.objects, "exits": r.exits}
            | {"doors": house.adjacent[r.name]}
            for r in house.rooms
        ],
        "players": [
            {
                "name": e.name,
                "room": e.room,
                "bot": bool(e.bot),
                "team": e.team,
                "hand": e.hand,
                "side": e.side,
                "lives": e.lives,
            }
            for e in draft.entrants
        ],
        "series": f"{draft.series or ''} {draft.best_of}",
        "dispute": draft.dispute,
        "quick": draft.quick,
        "own_cards": [card.name for card in house.cards],
        "cardless": list(
            {t: 0 for r in house.rooms for t in r.objects if may_have_a_card(t, house)}
            if draft.rulebook.takes_own_cards
            else ()
        ),
        "rules": draft.rulebook.name,
        "has_starts": not (draft.rulebook.on_a_line or draft.rotates),
        "dealt": all(mode.agenda.dealt(draft, name) is not False for name in draft.people or [""]),
        "missing": mode.missing,
        "can_undo": mode.history.can_go_back,
        "can_cancel": mode.agenda.presets.current is not None,
        "confirms": confirms,
        "question": mode.standing(),
        "offers": {
            "kinds": {kind: say("interview_choice", kind) for kind in load("set_up")["homes"]},
            "houses": list(mode.agenda.memory.houses),
            "rules": list(RULEBOOKS),
            "rooms": stock["offered_rooms"],
            "objects": list(known_objects()),
            "exits": stock["usual_exits"],
        },
    }


def intent_for(edit: Edit, mode: InterviewMode) -> Intent:
    """Raises RefusedError for an edit that names what is not there."""
    if edit.what in ("yes", "no", "cancel"):
        return Request(edit.what)
    if edit.what in COMMANDS:
        return EditorChange(edit.what)
    draft = mode.draft
    # What is on show stays where it is, so that nothing moves under a finger.
    spots = (
        Fact(About.SPOT, " ".join(map(str, at)), room)
        for room, at in edit.spots.items()
        if room in draft.house.room and is_on_the_plan(at)
    )
    return EditorChange(facts=(*spots, *_facts(edit, draft, list(mode.agenda.memory.houses))))


def _facts(edit: Edit, draft: Draft, houses: list[str]) -> Iterator[Fact]:
    name, text = as_text(edit.name), as_text(edit.text)
    room, on = edit.room, edit.on
    choices = {
        "kind": load("set_up")["homes"],
        "house": houses,
        "rules": RULEBOOKS,
        "series": list(Series),
    }
    if edit.what in NAMELESS or (edit.what == "series" and not name):
        name = ""
    elif not name_words(name) or name not in choices.get(edit.what, [name]):
        raise refusal("no_name")
    if (
        edit.what in ("rename", "floor", "door", "object", "exit", "start")
        and room not in draft.house.room
    ):
        raise refusal("no_room", name=room)
    match edit.what:
        case "room" if on:
            if name_words(name) in map(name_words, draft.house.room):
                raise refusal("taken", name=name)
            yield from (Fact(About.ROOM, name), Fact(About.FLOOR, str(edit.floor), name))
            yield from (Fact(About.OBJECT, thing, name) for thing in usual.objects_in(name))
        case "room":
            yield Fact(About.ROOM, name, holds=False)
        case "rename":
            yield Fact(About.RENAMED, name, room)
        case "floor":
            yield Fact(About.FLOOR, str(edit.floor), room)
        case "door" if name in draft.house.room:
            yield Fact(About.DOOR, name, room, on)
        case "object":
            yield Fact(About.OBJECT, object_named(name.lower()), room, on)
        case "exit":
            yield Fact(About.EXIT, name, room, on)
        case "player" if on and name_words(name) in map(name_words, draft.names):
            raise refusal("twice", name=name)
        case "player":
            yield Fact(About.PLAYER, name, holds=on)
        case "bot":
            yield Fact(About.LEVEL, Level.EASY) if on else Fact(About.BOT, holds=False)
        case "start":
            yield Fact(About.START, room, name)
        case "cards":
            yield Fact(About.CARDS, holds=on)
        case "series":
            yield Fact(About.SERIES, name, str(edit.number))
        case "team":
            yield Fact(About.TEAM, name, str(edit.number), on)
        case "hand":
            yield Fact(About.HAND, str(edit.number), name)
        case "lives":
            yield Fact(About.LIVES, str(edit.number), name)
        case "complete":
            yield Fact(About.COMPLETE, holds=on)
        case "line":
            yield from _line(edit.rooms, draft)
        case "side":
            yield Fact(About.SIDE, text, name)
        case "dispute":
            yield Fact(About.DISPUTE, text.rstrip(".?!"))
        case "quick":
            yield Fact(About.QUICK, holds=on)
        case "own_card":
            yield Fact(About.OWN_CARD, name, "melee")
        case "kind" | "house" | "rules" | "house_name":
            yield Fact(About(edit.what), name)


def _line(rooms: tuple[str, ...], draft: Draft) -> Iterator[Fact]:
    adjacent = draft.house.adjacent
    is_joined = all(second in adjacent.get(first, ()) for first, second in pairwise(rooms))
    least = min(game.least_rooms for game in RULEBOOKS.values() if game.on_a_line)
    if not is_joined or len(set(rooms)) < max(len(rooms), least):
        raise RefusedError(say("missing", "line"))
    yield Fact(About.LINE, rooms[0], ANEW)
    yield from (Fact(About.LINE, room) for room in rooms[1:])


def fact_for(learn: Learn, vocabulary: Vocabulary) -> Fact:
    """Raises RefusedError."""
    if not (words := name_words(name := as_room_name(as_text(learn.name)))):
        raise refusal("no_name")
    if learn.what == "object":
        return Fact(About.OBJECT, vocabulary.thing(words) or name.lower(), HERE)
    known = (place for place in vocabulary.places(words) if isinstance(place, str))
    return Fact(About.DOOR, next(known, name), HERE)
