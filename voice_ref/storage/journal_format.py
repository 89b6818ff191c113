"""A journal's lines. Each holds the states that a change led to, so a later ruling cannot alter
an old match.

Format 1 kept the dispute in the first line alone, what was added to the house as a list, and no
list of who had gone home. Reading puts those into each state. Nor did it name the house's file.
"""

from dataclasses import replace
from datetime import date
from functools import reduce
from typing import Any

import msgspec

from voice_ref.game import RULEBOOKS
from voice_ref.game.cards import HANDS, Deck
from voice_ref.game.corrections import Correction
from voice_ref.game.evening import LIVES
from voice_ref.game.history import (
    Abandon,
    Change,
    Entry,
    MatchHistory,
    Redo,
    Secrets,
    Start,
    Step,
    Undo,
)
from voice_ref.game.house import Addition, Exit, House
from voice_ref.game.plays import Play
from voice_ref.game.state import State
from voice_ref.language.narration import retell
from voice_ref.storage.houses import file_of_namesake
from voice_ref.storage.json_files import convert
from voice_ref.storage.toml_files import check_version

VERSION = 2
MARKS: dict[str, type[Undo | Redo | Abandon]] = {"undo": Undo, "redo": Redo, "abandon": Abandon}

Record = dict[str, Any]


def line_of(entry: Entry) -> bytes:
    return msgspec.json.encode(_record(entry), enc_hook=str) + b"\n"


def _record(entry: Entry) -> Record:
    match entry:
        case Start(game, state, deck):
            about = {"version": VERSION, "date": date.today(), "rules": game.name}
            return {"entry": "start", **about, "house": game.house, "state": state, "deck": deck}
        case Change(steps, rewound, amends, by_bot):
            stored = [
                {
                    "play" if isinstance(s.act, Play) else "correction": s.act,
                    "state": s.state,
                    "runs_on": s.runs_on,
                }
                for s in steps
            ]
            how = {"rewound": rewound, "amends": amends, "by_bot": by_bot}
            return {"entry": "change", "steps": stored, **how}
        case Secrets(seats):
            return {"entry": "secrets", "seats": sorted(seats)}
    return {"entry": next(name for name, mark in MARKS.items() if isinstance(entry, mark))}


class Reader:
    """For one journal, given its first line. What is damaged raises one of DAMAGE."""

    def __init__(self, first: Record) -> None:
        check_version(first["version"], VERSION)
        self._first, self.house = first, convert(first["house"], House)
        self._houses: dict[bytes, House] = {}  # so that states share them
        self.start = self.state(first["state"])

    def begin(self) -> MatchHistory:
        house = self.house
        if "file" not in self._first["house"]:
            house = self.house = replace(house, file=file_of_namesake(house))
        deck = convert(self._first.get("deck", ()), Deck, house.cards)
        match = MatchHistory(RULEBOOKS[self._first["rules"]](house), self.start, deck)
        _check(match, match.start)
        return match

    def enter(self, match: MatchHistory, record: Record) -> None:
        if record["entry"] in MARKS:
            match.enter(MARKS[record["entry"]]())
        elif record["entry"] == "secrets":
            match.enter(Secrets(convert(record["seats"], frozenset[int])))
        elif steps := tuple(map(self._step, record["steps"])):
            how = int(record["rewound"]), bool(record["amends"]), bool(record.get("by_bot"))
            match.enter(Change(steps, *how))
            for index in range(len(match.steps) - len(steps), len(match.steps)):
                _check(match, match.steps[index].state)
                _check_follows(match, index)
        else:
            raise ValueError("a change with no steps")

    def state(self, stored: Record) -> State:
        left = [player["name"] for player in stored["players"] if player.get("left")]
        earlier = {"gone": left, "dispute": self._first.get("dispute", "")}
        state = convert(earlier | stored | {"house": None}, State, self.house.cards)
        changed = stored.get("house") or stored.get("added")
        return replace(state, house=self._changed_house(changed)) if changed else state

    def _changed_house(self, stored: object) -> House:
        if (key := msgspec.json.encode(stored)) not in self._houses:
            if isinstance(stored, list):
                first = RULEBOOKS[self._first["rules"]](self.house).house_in_play
                house = reduce(House.with_addition, convert(stored, list[Addition]), first)
            else:
                house = convert(stored, House)
            self._houses[key] = house
        return self._houses[key]

    def _step(self, stored: Record) -> Step:
        if "play" in stored:
            act: Play | Correction = convert(stored["play"], Play, self.house.cards)
        else:
            act = convert(stored["correction"], Correction)
        return Step(act, self.state(stored["state"]), bool(stored["runs_on"]))


def _check_follows(match: MatchHistory, index: int) -> None:
    """With a line missing, a step may not follow from the one before, and could not be told."""
    step, before = match.steps[index], match.before(index)
    is_seating = isinstance(step.act, Correction) and step.act.words
    if not is_seating and _names(step.state) != _names(before):
        raise ValueError("a state of another match")
    retell(match.game, before, step.act, step.state)


def _names(state: State) -> list[str]:
    return [player.name for player in state.players]


def _check(match: MatchHistory, state: State) -> None:
    """Fail here, and not in the middle of play, on a state that does not belong to this match."""
    game, names, attack = match.game, _names(state), state.attack
    game.check_count(len(set(names)))
    players = [*state.players, *([attack.target] if attack else [])]
    rooms = [room for p in players for room in (p.room, p.guardian or p.room)]
    rooms += (p.room if isinstance(p, Exit) else p for p in (attack.route if attack else ()))
    rooms += (room for room, _ in state.broken)
    pockets = [(p, p.pockets) for p in state.players if p.pockets]
    here = [player.name for player in state.players if not player.left]
    sound = (
        len(set(names)) == len(names) >= len(match.start.players),
        not state.evening or {*here, *state.evening.queue} <= {*state.evening.wins},
        state.winner or not state.turn.out,
        not all(player.bot for player in state.players),
        all(room in game.house.adjacent for room in rooms) and not game.why_not_placed(state),
        all(p.hand in HANDS and p.next_hand in (None, *HANDS) for p in state.players),
        all(p.lives in LIVES and 0 <= p.lives_lost < p.lives for p in state.players),
        all(p.pockets or (0 <= p.cards_left <= p.hand and not p.bot) for p in state.players),
        # Cards that were held before a handicap are kept.
        all(p.cards_left == len(held.hand) <= max(HANDS) for p, held in pockets),
        all(p.hand <= len(held.cards) for p, held in pockets),
        all(card in game.deck for _, held in pockets for card in held.cards),
        not attack or (attack.target.name in names and 0 <= attack.force <= 2),
    )
    if not all(sound):
        raise ValueError("a state of another match")
