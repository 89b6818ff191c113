"""The house editor: what it is shown of a draft, and what its edits say."""

from collections.abc import Iterator
from typing import Any

from voice_ref.dialogue.interview import touch, usual
from voice_ref.dialogue.interview.answer_parser import LONGEST_DISPUTE, Answer
from voice_ref.dialogue.interview.checks import may_have_a_card, refusal
from voice_ref.dialogue.interview.draft import About, Draft, Fact
from voice_ref.dialogue.interview.mode import InterviewMode
from voice_ref.game import RULEBOOKS
from voice_ref.game.evening import Level, Series
from voice_ref.game.house import is_on_the_plan
from voice_ref.language.phrases import load, name_words
from voice_ref.language.vocabulary import known_objects, object_named
from voice_ref.language.wording import say
from voice_ref.web.page_requests import Edit

COMMANDS = ("begin", "save", "undo", "new_house")


def draft_view(mode: InterviewMode) -> dict[str, Any]:
    draft, house, stock = mode.draft, mode.draft.house, load("set_up")["stock"]
    return {
        "name": house.name,
        "plan": str(hash(house)),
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
            }
            for e in draft.entrants
        ],
        "series": f"{draft.series or ''} {draft.best_of}",
        "dispute": draft.dispute,
        "quick": draft.quick,
        "own_cards": [card.name for card in house.cards],
        "cardless": list(
            {t: 0 for r in house.rooms for t in r.objects if may_have_a_card(t, draft)}
        ),
        "rules": draft.rulebook.name,
        "has_starts": not (draft.rulebook.on_a_line or draft.rotates),
        "dealt": draft.dealt.get("", True),
        "missing": touch.missing(draft),
        "can_undo": mode.can_go_back,
        "question": mode.standing() if draft.changing else "",
        "offers": {
            "kinds": {kind: say("interview_choice", kind) for kind in load("set_up")["homes"]},
            "houses": mode.houses,
            "rules": list(RULEBOOKS),
            "rooms": stock["offered_rooms"],
            "objects": list(known_objects()),
            "exits": stock["usual_exits"],
        },
    }


def answer_for(edit: Edit, mode: InterviewMode) -> Answer:
    """Raises RefusedError for an edit that names what is not there."""
    if edit.what in COMMANDS:
        return Answer(edit.what, is_exact=True)
    draft = mode.draft
    # What is on show stays where it is, so that nothing moves under a finger.
    spots = (
        Fact(About.SPOT, " ".join(map(str, at)), room)
        for room, at in edit.spots.items()
        if room in draft.house.room and is_on_the_plan(at)
    )
    return Answer(facts=(*spots, *_facts(edit, draft, mode.houses)), is_exact=True)


def _facts(edit: Edit, draft: Draft, houses: list[str]) -> Iterator[Fact]:
    name, text = (
        " ".join("".join(c if c.isprintable() else " " for c in written).split())
        for written in (edit.name, edit.text[:LONGEST_DISPUTE])
    )
    room, on = edit.room, edit.on
    choices = {
        "kind": load("set_up")["homes"],
        "house": houses,
        "rules": RULEBOOKS,
        "series": list(Series),
    }
    if edit.what in ("spots", "floor", "bot", "cards", "quick", "dispute") or (
        edit.what == "series" and not name
    ):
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
            yield from usual.objects_in(name)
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
