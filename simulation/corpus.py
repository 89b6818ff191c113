"""Makes a set of labelled clips: situations from random matches, spoken by synthetic voices."""

import json
import random
import tomllib
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import cycle
from pathlib import Path
from typing import Any

from simulation.voices import kept_speech
from voice_ref.game import RULEBOOKS
from voice_ref.game.game import Game
from voice_ref.game.history import Change, MatchHistory, Step
from voice_ref.game.house import Exit
from voice_ref.game.plays import GUARDIAN, Action, Combination, Play
from voice_ref.game.state import State
from voice_ref.language.phrases import draw, parse
from voice_ref.samples import Samples
from voice_ref.storage.houses import find_house

SETS = Path(__file__).parent / "sets"
WORDINGS = tomllib.loads((SETS / "wordings.toml").read_text(encoding="utf-8"))
NAMES = ["held-out", *sorted(path.stem for path in SETS.glob("tuning*.toml"))]
PLAYS, ILLEGAL = 200, 40
CLASSIC_SHARE = 0.25
SLIPS = [
    ("object", ["power_stun"]),
    ("object", ["power_attack"]),
    ("place", ["move", "push", "power_attack"]),
    ("place", ["push_out", "power_attack_out"]),
    ("follow", ["push", "attack_and_move_push"]),
]


@dataclass(frozen=True)
class Clip:
    kind: str  # "play", "illegal" or "remark"
    text: str
    voice: str
    rules: str
    seats: tuple[tuple[str, str], ...]
    before: tuple[Play, ...]
    play: Play | None
    speed: float

    @cached_property
    def samples(self) -> Samples:
        return kept_speech(self.voice, self.text, self.speed)

    def match(self, house: str) -> MatchHistory:
        game = RULEBOOKS[self.rules](find_house(house))
        match = MatchHistory(game, game.start(self.seats))
        for play in self.before:
            match.enter(Change((Step(play, game.apply(match.state, play)),)))
        return match


def settings(name: str) -> dict[str, Any]:
    chosen = tomllib.loads((SETS / f"{name}.toml").read_text(encoding="utf-8"))
    own = SETS / chosen["house"]
    if folder := chosen.get("remarks_from"):
        paths = sorted((SETS.parent.parent / folder).glob("*.jsonl"))
        cases = (json.loads(line) for path in paths for line in path.read_text().splitlines())
        chosen["remarks"] = [case["text"] for case in cases if not case["plain"]]
    return chosen | {"house": str(own) if own.is_file() else chosen["house"]}


def clips(name: str) -> list[Clip]:
    chosen = settings(name)
    chance, house = random.Random(chosen["seed"]), find_house(chosen["house"])
    kinds = ["play"] * chosen.get("plays", PLAYS) + ["illegal"] * chosen.get("illegal", ILLEGAL)
    kinds += ["misplaced"] * chosen.get("misplaced", 0) + ["slip"] * chosen.get("slips", 0)
    kinds += ["remark"] * len(chosen["remarks"])
    remarks, made = iter(chosen["remarks"]), []
    for index, kind in enumerate(kinds):
        rules = "classic" if chance.random() < CLASSIC_SHARE and kind != "slip" else "standard"
        game, play, text = RULEBOOKS[rules](house), None, ""
        while not text:
            seats, before, state = _situation(game, chosen["players"], WORDINGS[rules], chance)
            if kind == "remark":
                text = next(remarks)
            elif kind == "misplaced":
                other = _situation(game, chosen["players"], WORDINGS[rules], chance)[2]
                if play := _misplaced(game, state, _legal(game, other, WORDINGS[rules], chance)):
                    text = _word(play, state, WORDINGS[rules], chance)
            elif kind == "slip":
                part, apt = _slip_wordings(index)
                if play := _slip(game, state, part, _legal(game, state, apt, chance), chance):
                    text = _word(play, state, apt, chance)
            elif play := (_legal if kind == "play" else _illegal)(
                game, state, WORDINGS[rules], chance
            ):
                text = _word(play, state, WORDINGS[rules], chance)
        voice = chosen["voices"][index % len(chosen["voices"])]
        kind = "illegal" if kind in ("misplaced", "slip") else kind
        made.append(Clip(kind, text, voice, rules, seats, before, play, chance.uniform(0.9, 1.2)))
    return made


def _situation(
    game: Game, players: list[str], wordings: dict[str, list[str]], chance: random.Random
) -> tuple[tuple[tuple[str, str], ...], tuple[Play, ...], State]:
    start = chance.choice(list(game.house.room))
    count = 3 if game.most_players > 2 and chance.random() < 0.2 else 2
    seats = tuple(
        (name, chance.choice([start, *game.house.adjacent[start]])) for name in players[:count]
    )
    state, before = game.start(seats), []
    for _ in range(chance.randrange(12)):
        play = _legal(game, state, wordings, chance)
        if play is None or (after := game.apply(state, play)).winner:
            break
        state = after
        before.append(play)
    return seats, tuple(before), state


def kind_of(play: Play) -> str:
    out = "out" if isinstance(play.place, Exit) else "guardian" if play.target == GUARDIAN else ""
    return "_".join(filter(None, (play.combination, play.action, out)))


def _legal(
    game: Game, state: State, wordings: dict[str, list[str]], chance: random.Random
) -> Play | None:
    """A play that its wording names fully. Each kind is as likely as another."""
    kinds = defaultdict(list)
    for play in game.legal_plays(state):
        usual = play in game.choices(state, replace(play, via=None))
        own_move = play.move is None or play.action is Action.STUN
        if (
            kind_of(play) in wordings
            and usual
            and own_move
            and not (play.combination and state.turn.down)
        ):
            kinds[kind_of(play)].append(play)
    if not kinds or (list(kinds) == ["end_turn"] and chance.random() < 0.7):
        return None
    return chance.choice(kinds[chance.choice(sorted(kinds))])


def _illegal(
    game: Game, state: State, wordings: dict[str, list[str]], chance: random.Random
) -> Play | None:
    """A legal play with its place swapped, which is the kind that a recogniser may bend back."""
    play = _legal(game, state, wordings, chance)
    return _slip(game, state, "place", play, chance) if play and play.place else None


def _slip_wordings(index: int) -> tuple[str, dict[str, list[str]]]:
    """The part that this slip gets wrong, and the wordings that can show it."""
    part, kinds = SLIPS[index % len(SLIPS)]
    return part, {
        kind: [one for one in WORDINGS["standard"][kind] if part != "object" or "{object}" in one]
        for kind in kinds
    }


def _slip(
    game: Game, state: State, part: str, play: Play | None, chance: random.Random
) -> Play | None:
    """The legal play, if one changed or added part makes it illegal."""
    if play is None or state.turn.down:
        return None
    if part == "place":
        places = game.house.exits if isinstance(play.place, Exit) else list(game.house.room)
        play = replace(play, place=chance.choice(places), via=None)
        return play if game.why_not(state, replace(play, object=None)) else None
    if part == "object":
        objects = sorted({thing for room in game.house.rooms for thing in room.objects})
        play = replace(play, object=chance.choice(objects))
    else:
        play = replace(play, combination=Combination.ATTACK_AND_MOVE)
    return play if game.why_not(state, play) else None


def _misplaced(game: Game, state: State, play: Play | None) -> Play | None:
    """The play, if no wording of it could be legal now."""
    if play is None or state.turn.down or play.target not in (None, state.opponents[0].name):
        return None
    loosest = replace(play, object=None, via=None, combination=None, move=None)
    return play if game.why_not(state, loosest) and game.why_not(state, play) else None


def _word(play: Play, state: State, wordings: dict[str, list[str]], chance: random.Random) -> str:
    template = " ".join(draw(parse(chance.choice(wordings[kind_of(play)])), chance)).replace(
        " .", "."
    )
    return template.format(
        name=play.target,
        target=chance.choice(["you", "you", "him", play.target])
        if len(state.inside) == 2
        else play.target,
        place=play.place.name if isinstance(play.place, Exit) else play.place,
        object={"tv": "TV", "refrigerator": chance.choice(["fridge", "refrigerator"])}.get(
            play.object or "", play.object
        ),
        move=play.move,
    )


def held_out_voices(lines: list[Clip]) -> list[Clip]:
    voices = cycle(settings("held-out")["voices"])
    return [replace(clip, voice=next(voices)) for clip in lines]
