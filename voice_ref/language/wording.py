"""The referee's phrases, and the way that names and lists are put into them."""

import re
from collections.abc import Iterable

from voice_ref.game.cards import Card
from voice_ref.game.house import Exit, House, Place
from voice_ref.game.plays import GUARDIAN, Action, Combination, Play, Reason, Refusal
from voice_ref.language import english
from voice_ref.language.english import is_plural
from voice_ref.language.phrases import load


def say(section: str, key: str, /, **slots: object) -> str:
    """A phrase of replies/. What goes into its slots is text, and never itself a template."""
    template: str = load("replies")[section][key]
    text = template.format(**slots)
    if "{room}" in template or "{place}" in template:
        text = english.with_right_prepositions(text, load("things")["stood_on"])
    names_first = template.startswith(("{place}", "{room}", "{choices}", "{fact}"))
    return _capital(text) if names_first and section != "grammar" else text


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentences(*texts: str) -> str:
    return " ".join(text for text in texts if text)


def cut_after(text: str, most: int) -> tuple[str, str]:
    """As many whole sentences as have at most so many words, or else the first; and the rest."""
    first, *rest = re.split(r"(?<=[^A-Z][.?!]) ", text)
    while rest and len(f"{first} {rest[0]}".split()) <= most:
        first = f"{first} {rest.pop(0)}"
    return first, " ".join(rest)


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *first, last = list(dict.fromkeys(items)) or [""]
    return say("grammar", joiner, first=", ".join(first), last=last) if first else last


def shown(name: str) -> str:
    return str(load("replies")["shown_as"].get(name, name))


def the(place: Place | None, house: House | None = None) -> str:
    """A room, Exit or object with its article. Given the house, twin Exits are told apart."""
    if isinstance(place, Exit):
        twins = house and sum(way.name == place.name for way in house.exits) > 1
        if not place.name:
            return say("grammar", "house")
        return (
            say("grammar", "exit_in", room=the(place.room), name=place.name)
            if twins
            else the(place.name)
        )
    name = place or ""
    first = name.casefold().replace("’", "'").partition(" ")[0]
    last = name.casefold().rpartition(" ")[2]
    numbered = last != first and (last.isdigit() or last in load("things")["numbers"])
    if (
        first in load("replies")["articles"]["needless_before"]
        or first.endswith("'s")
        or (name[:1].isupper() and "'s " in name)
        or numbered
    ):
        return name
    return say("grammar", "the", name=shown(name))


def a(thing: str) -> str:
    if is_plural(thing):
        return thing
    return say("grammar", english.indefinite(thing), name=shown(thing))


def floor_name(floor: int, how: str) -> str:
    """`how` is "spoken" or "written"."""
    names = load("replies")[f"floor_{how}"]
    return str(names.get(str(floor), names["other"]).format(number=floor))


def who(target: str | None) -> str:
    return say("grammar", "guardian") if target == GUARDIAN else target or ""


def cards(count: int) -> str:
    key = f"cards_{count}"
    return say("grammar", key if key in load("replies")["grammar"] else "cards", count=count)


def lives(count: int) -> str:
    return say("grammar", f"lives_{count}")


def card_name(play: Play) -> str:
    return say("card", play.combination or play.action)


def hand_card(card: Card) -> str:
    is_power = card.heading != card
    return say("hand", "power", object=shown(card.objects[0])) if is_power else card


def to_place(place: Place | None, house: House) -> str:
    if place is None:
        return ""
    return say("play", "out" if isinstance(place, Exit) else "into", place=the(place, house))


def name_play(play: Play, house: House) -> str:
    """A play as a player would call it."""
    slots = {"target": who(play.target), "place": the(play.place, house)}
    text = say("play", play.action, to_place=to_place(play.place, house), **slots).strip()
    if play.move and play.combination is Combination.ATTACK_AND_MOVE:
        text = say("play", "then", play=text, room=the(play.move))
    if play.combination and play.action is Action.ATTACK and play.target != GUARDIAN:
        return card_name(play)
    return say("play", "combined", card=card_name(play), play=text) if play.combination else text


def full_call(play: Play, house: House) -> str:
    """With its object and its way too."""
    text = name_play(play, house)
    text = say("play", "with", play=text, object=the(play.object)) if play.object else text
    return say("play", "via", play=text, room=the(play.via)) if play.via else text


def why(refusal: Refusal, house: House) -> str:
    lacks_several = refusal.reason is Reason.NO_SUCH_OBJECT and is_plural(refusal.object or "")
    return say(
        "refused",
        "no_such_objects" if lacks_several else refusal.reason,
        player=_capital(who(refusal.player)) if refusal.player == GUARDIAN else refusal.player,
        room=the(refusal.room),
        place=the(refusal.place, house),
        to_place=to_place(refusal.place, house),
        object=the(refusal.object),
        thing=shown(refusal.object or ""),
        card=hand_card(refusal.card) if refusal.card else "",
    )
