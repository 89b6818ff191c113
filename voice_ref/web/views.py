"""What one viewer may see. All that a page learns of a match goes through here.

A board is drawn from a state with every hand taken out of it. One's own hand, one's buttons and
one's own words are added for that seat alone.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from voice_ref.dialogue.prompts import Choice
from voice_ref.game.history import MatchSnapshot
from voice_ref.game.plays import Action, Play
from voice_ref.game.state import Player
from voice_ref.language.meaning import Call, Request, Verb
from voice_ref.language.narration import narrate
from voice_ref.language.wording import say

LOGGED = 60  # steps

Json = dict[str, Any]


@dataclass(frozen=True)
class Caption:
    number: int
    batch: int  # shared by all that one input led to
    say: str
    kind: str
    heard: str = ""
    source: str | None = None  # the holder of the page that it was typed on or heard by
    private: bool = False  # a hint for that page alone


@dataclass(frozen=True)
class Offer:
    """A seat's buttons. A press names the number, so one on an older set does nothing."""

    number: int
    choices: tuple[Choice, ...]

    def at(self, path: Sequence[int]) -> Choice | None:
        """The button that these presses end on, if they end on one."""
        choice, choices = None, self.choices
        for index in path:
            if index >= len(choices):
                return None
            choice, choices = choices[index], choices[index].choices
        return None if choices else choice


@dataclass(frozen=True)
class PageState:
    record: MatchSnapshot | None
    captions: Sequence[Caption]
    seats: Mapping[str, str]  # each seated player's holder
    offers: Mapping[str, Offer]
    question: str = ""
    paused: bool = False


def view(scene: PageState, holder: str) -> Json:
    record = scene.record
    players = record.state.players if record else ()
    me = next((p for p in players if not p.bot and scene.seats.get(p.name) == holder), None)
    # Words can name cards, as in "discard the Block".
    guarded = any(player.pockets for player in players)
    captions = [
        {"number": caption.number, "batch": caption.batch, "say": caption.say, "kind": caption.kind}
        | {"heard": caption.heard if caption.source == holder or not guarded else ""}
        for caption in scene.captions
        if caption.source == holder or not caption.private
    ]
    return {
        "captions": captions,
        "question": scene.question,
        "paused": scene.paused,
        "match": record and _match(record),
        "free": [p.name for p in players if not p.bot and p.name not in scene.seats],
        "seat": me and _seat(me, scene.offers[me.name]),
    }


def replay(record: MatchSnapshot) -> list[Json]:
    return [
        {
            "board": _board(record, steps),
            "say": _told(record, steps) if steps else say("web", "start"),
        }
        for steps in range(len(record.steps) + 1)
    ]


def _told(record: MatchSnapshot, steps: int) -> str:
    """The last of so many steps, in words."""
    act = record.steps[steps - 1].act
    act = replace(act, card=None) if isinstance(act, Play) else act
    before, after = (record.after(count).seen_by(None) for count in (steps - 1, steps))
    return narrate(record.game, before, act, after)


def _log(record: MatchSnapshot) -> list[str]:
    return [_told(record, step + 1) for step in range(len(record.steps))[-LOGGED:]]


def _match(record: MatchSnapshot) -> Json:
    game, steps = record.game, len(record.steps)
    return {
        "house": game.house.name,
        "plan": str(hash(game.house)),  # when it changes, the page asks for the plan
        "rules": game.name,
        "dispute": record.dispute,
        "board": _board(record, steps),
        "log": _log(record),
    }


def _board(record: MatchSnapshot, steps: int) -> Json:
    game, state = record.game, record.after(steps).seen_by(None)

    def fighter(player: Player) -> Json:
        return {
            "name": player.name,
            "room": player.room,
            "cards": player.cards_left,
            "stunned": state.stunned(player),
            "down": player.down,
            "out": player.out,
            "guardian": player.guardian,
            "bot": bool(player.bot),
            "end": game.end_of(state, player.name),
        }

    return {
        "step": steps,
        "turn": state.turn.name,
        "attacked": state.defender and state.defender.name,
        "force": state.attack.force if state.attack else 0,
        "waiting": state.waiting,
        "winner": state.winner and state.winner.name,
        "players": [fighter(player) for player in state.players],
        "objects": {room: game.objects_in(state, room) for room in game.house.room},
        "broken": state.broken,
        "line": game.line or None,
    }


def _seat(me: Player, offer: Offer) -> Json:
    return {
        "name": me.name,
        "hand": list(me.pockets.hand) if me.pockets else None,
        "offer": offer.number,
        "choices": _buttons(offer.choices),
    }


def _buttons(choices: Sequence[Choice]) -> list[Json]:
    return [{"label": c.label, "kind": _kind(c), "choices": _buttons(c.choices)} for c in choices]


def _kind(choice: Choice) -> str:
    match choice.intents[0]:
        case Call(verb=Verb.BLOCK):
            return "block"
        case Request(command="undo" | "redo" | "cancel") | Call(verb=Verb.NO_BLOCK):
            return "quiet"
        case Play(action=Action.END_TURN):
            return "end"
    return "play"
