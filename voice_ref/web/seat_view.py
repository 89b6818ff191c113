"""What one seat is shown: its hand, its buttons and its settings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from voice_ref.dialogue.preferences import Preferences
from voice_ref.dialogue.prompts import Choice, Menu
from voice_ref.game.cards import Card
from voice_ref.game.game import Game
from voice_ref.game.plays import Action, Combination, Play
from voice_ref.game.state import Player
from voice_ref.language.meaning import Call, Request, Verb
from voice_ref.language.phrases import load
from voice_ref.language.wording import a, hand_card, listed, say

Json = dict[str, Any]
# Each switch, with the commands that turn it on and off.
SWITCHES = {
    "asked": ("always_ask", "never_ask"),
    "hints": ("hints_on", "hints_off"),
    "scanning": ("scanning_on", "scanning_off"),
    "pauses": ("longer_pauses", "shorter_pauses"),
    "dealt": ("dealt_cards", "paper_cards"),
}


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


def seat_view(game: Game, me: Player, offer: Offer, preferences: Preferences) -> Json:
    hand, own = me.pockets.hand if me.pockets else (), preferences.of(me.name)
    states = {
        "asked": preferences.is_asked_to_block(me.name),
        "hints": own.hints,
        "scanning": preferences.scans(me.name),
        "pauses": own.pause > 0,
        "dealt": bool(me.pockets) if own.dealt is None else own.dealt,
    }
    return {
        "name": me.name,
        "hand": list(hand) if me.pockets else None,
        "cards": [
            {"name": hand_card(c), "card": c.reach if c.own else c, "does": _does(game, c)}
            for c in hand
        ],
        "offer": offer.number,
        "choices": _buttons(offer.choices),
        "slots": [
            {"slot": s, "label": say("slot", s)} for s in _slots(game, dealt=bool(me.pockets))
        ],
        "switches": [
            {"setting": k, "label": say("switch", k), "on": on} for k, on in states.items()
        ],
    }


def _does(game: Game, card: Card) -> str:
    key = (
        card.reach
        if {Action.POWER_ATTACK, Action.POWER_STUN} & {*card.plays} and card.reach
        else card.plays[0]
        if card.plays
        else "plain"
    )
    texts = load("replies")["card_does"]
    objects = listed(map(a, card.objects), "or")
    return str((texts | texts[game.name]).get(key, texts["plain"]).format(objects=objects))


def _slots(game: Game, *, dealt: bool) -> list[str]:
    """Every kind of button that this seat can ever have. Each keeps its place all match long."""
    plays = [
        action for action in Action if action in game.actions and action is not Action.STAND_UP
    ]
    return [
        "block",
        "no_block",
        "yes",
        "no",
        *plays,
        *Combination,
        *["discard"] * dealt,
        "end_turn",
        "undo",
        "redo",
        "other",
    ]


def _buttons(choices: Sequence[Choice]) -> list[Json]:
    return [
        {"label": c.label, "kind": _kind(c), "slot": _slot(c), "choices": _buttons(c.choices)}
        | {"cards": list(dict.fromkeys(_spent(c)))}
        for c in choices
    ]


def _spent(choice: Choice) -> Iterator[str]:
    play = choice.intents[0]
    if isinstance(play, Play) and play.card and play.action is not Action.DISCARD:
        yield hand_card(play.card)
    for inner in choice.choices:
        yield from _spent(inner)


def _slot(choice: Choice) -> str:
    answers = {say("choice", word): word for word in ("yes", "no")}
    match choice.intents[0]:
        case _ if choice.label in answers:
            return answers[choice.label]
        case Menu(choices=[first, *_]):
            return _slot(first)
        case Play(action=action, combination=combination):
            return combination or (Action.MOVE if action is Action.STAND_UP else action)
        case Call(verb=Verb.BLOCK | Verb.NO_BLOCK as verb):
            return verb
        case Request(command="undo" | "redo" as command):
            return command
    return "other"


def _kind(choice: Choice) -> str:
    match choice.intents[0]:
        case Call(verb=Verb.BLOCK):
            return "block"
        case Request(command="undo" | "redo" | "cancel") | Call(verb=Verb.NO_BLOCK):
            return "quiet"
        case Play(action=Action.END_TURN):
            return "end"
    return "play"
