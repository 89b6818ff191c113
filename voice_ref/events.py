"""The public JSON format of docs/command-line.md. Fields may be added, but never go."""

from typing import Any

from voice_ref.dialogue.interview.draft import Draft
from voice_ref.dialogue.messages import Explanation, Message, Reply
from voice_ref.game.evening import Evening
from voice_ref.game.state import Player, State


def message_json(message: Message) -> dict[str, Any]:
    if isinstance(message, Reply):
        said = {"heard": message.heard, "verdict": message.verdict.value, "say": message.say}
        draft = {"draft": draft_json(message.draft)} if message.draft else {}
        return {"event": "reply", **said, "state": state_json(message.state), **draft}
    changed = {"state": state_json(message.state)} if message.state else {}
    return {"event": message.kind, "text": message.text, **changed}


def draft_json(draft: Draft) -> dict[str, Any]:
    house = draft.house_in_play
    rooms = {
        room.name: {
            "floor": room.floor,
            "doors": list(house.adjacent[room.name]),
            "objects": list(room.objects),
            "exits": list(room.exits),
        }
        for room in house.rooms
    }
    return {"players": draft.names, "rooms": rooms}


def explanation_json(reply: Reply) -> dict[str, Any]:
    """For `--explain`. A button's press needs no weighing, and has no hypotheses."""
    why = reply.why or Explanation((), "certain")
    hypotheses = [
        {"text": text, "effect": str(effect), "score": round(score, 3)}
        for text, effect, score in why.options
    ]
    return {"hypotheses": hypotheses, "rule": why.rule, "threshold": why.threshold}


def evening_json(evening: Evening) -> dict[str, Any]:
    return {
        "kind": evening.series.value,
        "wins": evening.wins,
        "next": list(evening.next),
        "champion": next(iter(evening.champions), None),
        "champions": list(evening.champions),
    }


def _hand_json(player: Player) -> dict[str, list[str]]:
    if not player.pockets:
        return {}
    hand = player.pockets.hand
    return {"hand": [card.heading for card in hand], "hand_in_full": list(map(str, hand))}


def state_json(state: State | None) -> dict[str, Any]:
    if state is None:
        return {"turn": None, "awaiting": None, "winner": None, "winners": [], "players": {}}
    return {
        "turn": state.turn.name,
        "awaiting": "block" if state.waiting else None,
        "winner": state.winner.name if state.winner else None,
        "winners": [player.name for player in state.winners],
        **({"evening": evening_json(evening)} if (evening := state.evening_now) else {}),
        "players": {
            player.name: {
                "room": player.room,
                "stunned": state.stunned(player),
                "down": player.down,
                "out": player.out,
                "cards_left": player.cards_left,
                "lives": player.lives_left,
                "guardian": player.guardian,
                **_hand_json(player),
            }
            for player in state.players
        },
    }
