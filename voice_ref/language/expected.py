"""The phrases that a recogniser should expect in a match: every play, legal or not."""

import random
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

from voice_ref.data import data_folder
from voice_ref.game.game import Game
from voice_ref.game.plays import Action
from voice_ref.language.phrases import draw, expand, load, parse, spoken, word_list
from voice_ref.language.requests import commands_with, templates_of
from voice_ref.language.vocabulary import Vocabulary, known_objects
from voice_ref.language.wording import hand_card
from voice_ref.utterance import UNKNOWN, LikelyNames

# A recogniser weighs a phrase by how often it is listed.
PER_KIND = 300
PER_REQUEST = 6
PER_SMALL_TALK = 8
PER_UNKNOWN = 300
NO_CARDS = ("correction", "discard")


@dataclass(frozen=True, eq=False)
class Expected(LikelyNames):
    """What to listen for. With no phrases at all, it is any words."""

    likeliest: Sequence[str] = ()
    others: Sequence[str] = ()
    distinct: Sequence[str] = ()  # those of the names that should not sound alike


ANY_WORDS = Expected()


def expected_in_match(
    game: Game,
    vocabulary: Vocabulary,
    on_demand: Collection[str] = (),
    own_words: Sequence[str] = (),
    plain: bool = False,
) -> Expected:
    """The usual ways to call each play, and all else that may be said.

    `on_demand` are such commands as are of use now. With `plain`, a screen reader may speak
    the referee's own phrases, and they must be heard as what they are.
    """
    slots = _slots(game, vocabulary)
    chance = random.Random(0)  # the same house always sounds the same

    def filled(sentence: str) -> str:
        return re.sub(r"\{(\w+)\}", lambda slot: chance.choice(slots[slot[1]]), sentence)

    def sample(templates: list[str], count: int) -> Iterator[str]:
        for index in range(count):
            yield filled(" ".join(draw(parse(templates[index % len(templates)]), chance)))

    plays = load("plays")
    kinds = (*plays["both"].values(), *plays[game.name].values())
    calls = [phrase for templates in kinds for phrase in sample(templates, PER_KIND)]
    phrases = [p for templates in plays["besides"].values() for p in sample(templates, PER_KIND)]
    for command in load("commands"):
        templates = templates_of(command)
        if command not in commands_with("on_demand"):
            phrases += sample(templates, PER_REQUEST * len(templates))
        elif command in on_demand:
            calls += sample(templates, PER_KIND if command == "pick" else PER_KIND // 10)
    if game.house.floors[1:]:
        calls += sample(plays["floors"]["calls"], PER_KIND // 3)
    if vocabulary.dealt:
        for templates in (*load("dealt").values(), templates_of("hand")):
            calls += sample(templates, PER_KIND // 2)
    calls += [*own_words] * (PER_KIND // 4)
    phrases += own_phrases() * PER_REQUEST if plain else []
    phrases += [name for names in slots.values() for name in dict.fromkeys(names)]
    unheard = set(plays["unheard"])
    phrases += (phrase for phrase in _other_wordings() if unheard.isdisjoint(phrase.split()))
    phrases += map(filled, (data_folder("models") / "phrases.txt").read_text("utf-8").splitlines())
    phrases += word_list("small_talk") * PER_SMALL_TALK
    phrases += [*word_list("decoys"), *[UNKNOWN] * PER_UNKNOWN]
    players, aliases = vocabulary.players, (alias for alias, _ in vocabulary.aliases)
    names = [*_names(game, players), *aliases, *own_words]
    return Expected(calls, phrases, (*game.house.room, *players), names=names)


def _names(game: Game, players: tuple[str, ...]) -> list[str]:
    """The names that the players gave: their own, and those in the house file."""
    house = game.house
    objects = [thing for room in house.rooms for thing in room.objects]
    return list(
        dict.fromkeys(
            [*players, *house.room, *(w.name for w in house.exits), *objects, *house.weapons]
        )
    )


def _slots(game: Game, vocabulary: Vocabulary) -> dict[str, list[str]]:
    """The words for each slot, the likelier ones listed more often."""
    things, house = load("things"), game.house
    players = [spoken(name) for name in (*vocabulary.players, *dict(vocabulary.aliases))]
    rooms = [spoken(room) for room in house.room]
    exits = [spoken(way.name) for way in house.exits]
    nicknames = vocabulary.nicknames()
    own = [spoken(thing) for room in house.rooms for thing in room.objects]
    synonyms = [name for thing, names in things["objects"].items() for name in names[:3]]
    weapons = [spoken(weapon) for weapon in game.fitting_objects(Action.WEAPON_GRIP)]
    cards = [spoken(name) for key, name in load("replies")["card"].items() if key not in NO_CARDS]
    often, may_learn = 8, not (house.complete or game.on_a_line)
    more_exits = stock("exits") if may_learn else []
    if may_learn:  # the known ones are still the likeliest
        often = len(stock("rooms")) // len(rooms) + 1
        nicknames += [*stock("rooms"), *load("set_up")["stock"]["usual_rooms"] * 6]
    return {
        "player": players,
        "target": things["you"] * 2 * len(players) + things["him_or_her"] + players * 2,
        "room": rooms * often + nicknames + [kind[0] for kind in things["rooms"]],
        "exit": exits * 8 + [kind[0] for kind in things["exits"]] + things["door"] + more_exits,
        "place": rooms + exits,
        "object": list(known_objects()) * 2 + own + synonyms,
        "weapon": weapons,
        "card": cards,
        "held": [spoken(hand_card(card)) for card in game.deck],
        "name": things["newcomers"],
        "side": [UNKNOWN],
        "meant": things["own_word_for"],
        "number": things["numbers"][1:4],
    }


@cache
def stock(kind: Literal["rooms", "exits", "objects", "names"]) -> list[str]:
    """Those that can be heard before anyone has named them."""
    ours, things = load("set_up"), load("things")
    if kind == "names":
        names = [*" ".join(ours["first_names"].values()).split(), *things["fighters"]]
    elif kind == "objects":
        names = [name for key, others in known_objects().items() for name in (key, *others)]
    else:
        names = [name for alike in things[kind] for name in alike]
    names += expand(ours["stock"].get(kind, []))
    return [name for name in dict.fromkeys(names) if name not in ours["stock"]["unheard"]]


def own_phrases() -> list[str]:
    """The stretches of the referee's phrases between their slots and stops."""
    sections = (
        section for name, section in load("replies").items() if name not in ("explain", "terminal")
    )
    texts = [text for section in sections for text in section.values() if isinstance(text, str)]
    texts += [text for section in load("replies")["explain"].values() for text in section.values()]
    return [said for text in texts for s in re.split(r"\{\w+\}|[.!?]", text) if (said := spoken(s))]


def _other_wordings() -> Iterator[str]:
    words = load("words")
    for section in (
        "titles",
        "card_verbs",
        "everyday_verbs",
        "set_phrases",
        "cries_of_play",
        "tentative",
        "parts",
    ):
        for templates in words[section].values():
            for template in templates:
                phrases = expand([template])
                # Enough phrases to bring in every word, so that a long template weighs no more.
                seen: set[str] = set()
                for phrase in phrases:
                    if not seen.issuperset(phrase.split()):
                        seen.update(phrase.split())
                        yield phrase
    for thing, names in load("things")["objects"].items():
        yield from (thing, *names)


def answer_phrases(kinds: Iterable[str], names: Iterable[str] = ()) -> tuple[str, ...]:
    """For hearing a short utterance again. `kinds` are keys of [answers] in plays.toml."""
    listed = (phrase for kind in kinds for phrase in load("plays")["answers"][kind])
    named = (f"{the}{spoken(name)}" for name in names for the in ("", "the "))
    return (*listed, *named)
