"""What one seat is shown: its cards with their plays, its other buttons and its settings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from voice_ref.dialogue.preferences import Preferences
from voice_ref.dialogue.prompts import Choice, Menu
from voice_ref.game.cards import Card
from voice_ref.game.game import Game
from voice_ref.game.plays import Action, Play
from voice_ref.game.state import Player, State
from voice_ref.language.expected import stock
from voice_ref.language.facts import About, Fact
from voice_ref.language.meaning import Call, Request, Verb, stating
from voice_ref.language.phrases import load
from voice_ref.language.vocabulary import known_objects
from voice_ref.language.wording import a, hand_card, listed, say

Json = dict[str, Any]
# Each switch, with the requests that turn it on and off.
SWITCHES = {
    "asked": (Request("always_ask"), Request("never_ask")),
    "hints": (Request("hints_on"), Request("hints_off")),
    "scanning": (Request("scanning_on"), Request("scanning_off")),
    "pauses": (Request("longer_pauses"), Request("shorter_pauses")),
    "dealt": (stating(Fact(About.CARDS, "")), stating(Fact(About.CARDS, "", holds=False))),
}


@dataclass(frozen=True)
class Offer:
    """A seat's buttons. A press names the number, so one on an older set does nothing."""

    number: int
    choices: tuple[Choice, ...]
    cards: tuple[Choice, ...] = ()  # one for each card in the hand, numbered on from `choices`

    def at(self, path: Sequence[int]) -> Choice | None:
        """The button that these presses end on, if they end on one."""
        choice, choices = None, self.choices + self.cards
        for index in path:
            if index >= len(choices):
                return None
            choice, choices = choices[index], choices[index].choices
        return None if not choice or isinstance(choice.intents[0], Menu) else choice


def seat_view(game: Game, state: State, me: Player, offer: Offer, preferences: Preferences) -> Json:
    hand, own = me.pockets.hand if me.pockets else (), preferences.of(me.name)
    states = {
        "asked": preferences.is_asked_to_block(me.name),
        "hints": own.hints,
        "scanning": preferences.scans(me.name),
        "pauses": own.pause > 0,
        "dealt": bool(me.pockets) if own.dealt is None else own.dealt,
    }
    is_mine = state.turn == me and not (state.is_over or state.waiting)
    may_teach = is_mine and not (game.house.complete or game.on_a_line)
    return {
        "name": me.name,
        "hand": list(hand) if me.pockets else None,
        "cards": [
            {"name": hand_card(c), "card": c.reach if c.own else c, "does": _does(game, c)}
            | {
                "why_not": _why_not(game, c, plays, is_mine=is_mine),
                "choices": _buttons(plays.choices),
            }
            for c, plays in zip(hand, offer.cards, strict=True)
        ],
        "offer": offer.number,
        "choices": _buttons(offer.choices),
        "hint": _hint(game, offer.choices) if own.hints and is_mine else "",
        "unknown": {"room": stock("rooms"), "object": list(known_objects())} if may_teach else None,
        "switches": [
            {"setting": k, "label": say("switch", k), "on": on} for k, on in states.items()
        ],
    }


def _does(game: Game, card: Card) -> str:
    is_power = {Action.POWER_ATTACK, Action.POWER_STUN} & {*card.plays} and card.reach
    key = card.reach if is_power else next(iter(card.plays), "plain")
    texts = load("replies")["card_does"]
    objects = listed(map(a, card.objects), "or")
    return str((texts | texts[game.name]).get(key, texts["plain"]).format(objects=objects))


def _why_not(game: Game, card: Card, plays: Choice, *, is_mine: bool) -> str:
    if any(_slot(choice) != Action.DISCARD for choice in plays.choices):
        return ""
    needs = load("replies")["card_needs"]
    key = card.reach or card.plays[0]
    key = f"{game.name}_{key}" if f"{game.name}_{key}" in needs else key
    return str(needs.get(key, needs["melee"]) if is_mine or key == Action.BLOCK else needs["turn"])


def _hint(game: Game, choices: Sequence[Choice]) -> str:
    """The most useful play comes first."""
    best = next((one for one in choices if isinstance(_first(one), Play)), None)
    return say("web", "hint", play=best.label, does=_explained(game, _slot(best))) if best else ""


def _explained(game: Game, slot: str) -> str:
    explain = load("replies")["explain"]
    text: str = (explain["both"] | explain[game.name]).get(slot, "")
    return text and text.partition(". ")[0].rstrip(".") + "."


def _buttons(choices: Sequence[Choice]) -> list[Json]:
    return [
        {"label": c.label, "kind": _kind(c), "slot": _slot(c), "choices": _buttons(c.choices)}
        | {"cards": list(dict.fromkeys(_spent(c)))}
        for c in choices
    ]


def kinds_of_play(game: Game) -> Json:
    """For paper cards, and for the buttons that share a slot."""
    names = load("replies")["slot"].items()
    return {slot: {"label": label, "does": _explained(game, slot)} for slot, label in names}


def _spent(choice: Choice) -> Iterator[str]:
    play = choice.intents[0]
    if isinstance(play, Play) and play.card and play.action is not Action.DISCARD:
        yield hand_card(play.card)
    for inner in choice.choices:
        yield from _spent(inner)


def _first(choice: Choice) -> object:
    return _first(choice.choices[0]) if choice.choices else choice.intents[0]


def _slot(choice: Choice) -> str:
    answers = {say("choice", word): word for word in ("yes", "no")}
    match _first(choice):
        case _ if choice.label in answers:
            return answers[choice.label]
        case Play(action=action, combination=combination):
            return combination or (Action.MOVE if action is Action.STAND_UP else action)
        case Call(verb=Verb.BLOCK | Verb.NO_BLOCK as verb):
            return verb
        case Request(command="undo" | "redo" | "redraw" as command):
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
