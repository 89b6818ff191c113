"""How each deck plays between two full bots: length, dead turns and the first player's share."""

import argparse
import random
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from itertools import product
from statistics import mean, median

from benchmarks.limits import print_limits
from voice_ref.game import RULEBOOKS
from voice_ref.game.bot import Bot
from voice_ref.game.cards import Deck
from voice_ref.game.evening import Entrant, Level
from voice_ref.game.lineup import Lineup
from voice_ref.game.plays import DEFENCES, Action
from voice_ref.storage.houses import find_house

HOUSES = {
    "standard": ["flat", "two-storey", "line", "simulation/sets/bungalow.toml"],
    "classic": ["line", "two-storey", "simulation/sets/townhouse.toml"],
}
DECKS = ("default", "quick", "lively")
MOST_TURNS = 200
NO_PLAY = (*DEFENCES, Action.DISCARD, Action.END_TURN)


@dataclass(frozen=True)
class Played:
    turns: int
    dead: int  # turns in which the bot found no card worth playing
    dead_opening: bool  # the first hand had no legal play
    first_won: bool | None


def play_out(rules: str, deck: Deck, number: int) -> Played:
    """From random rooms with no Exit, or a line's middle, and with first_turn_grace."""
    chance = random.Random(number)
    house = find_house(HOUSES[rules][number % len(HOUSES[rules])])
    house = replace(house, rules=replace(house.rules, first_turn_grace=True))
    rooms: list[str | None] = [room.name for room in house.rooms if not room.exits]
    rooms = [None] if RULEBOOKS[rules].on_a_line else rooms
    entrants = tuple(
        Entrant(name, chance.choice(rooms), Level.FULL) for name in ("First", "Second")
    )
    game, state = Lineup(house, rules, entrants, deck).begin(number)
    bot, useful = Bot(game), set[int]()
    dead_opening = all(play.action in NO_PLAY for play in game.legal_plays(state))
    while not state.winner and state.clock < MOST_TURNS:
        play = bot.play(state)
        useful |= set() if play.action in NO_PLAY else {state.clock}
        state = game.apply(state, play)
        while play.target and (answer := bot.answer(state)):
            state = game.apply(state, answer)
    first_won = state.winner and state.winner.name == "First"
    return Played(state.clock + 1, state.clock + 1 - len(useful), dead_opening, first_won)


def row(played: list[Played]) -> str:
    dead = sum(one.dead for one in played) / sum(one.turns for one in played)
    first = mean(one.first_won for one in played if one.first_won is not None)
    return (
        f"{median(one.turns for one in played):g} | {mean(one.turns <= 2 for one in played):.0%} | "
        f"{mean(one.dead_opening for one in played):.0%} | {dead:.1%} | {first:.1%}"
    )


def main() -> None:
    parser = argparse.ArgumentParser("scripts/benchmark decks", description=__doc__)
    parser.add_argument("--matches", type=int, default=1000, help="for each deck")
    parser.add_argument("--first", type=int, default=10_000, help="the number of the first match")
    parser.add_argument("--rules", choices=list(HOUSES), action="append")
    parser.add_argument("--deck", choices=DECKS, action="append")
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    print(
        "| Rules | Deck | Turns, median | Over in two turns | Dead first hand | Dead turns "
        "| First player won |"
    )
    print("|---" * 7 + "|")
    numbers, limits = range(options.first, options.first + options.matches), {}
    for rules, name in product(options.rules or RULEBOOKS, options.deck or DECKS):
        rulebook = RULEBOOKS[rules]
        deck = (
            rulebook.lively_deck()
            if name == "lively"
            else rulebook.named_deck(quick=name == "quick")
        )
        with ProcessPoolExecutor(options.workers) as pool:
            played = list(
                pool.map(
                    play_out, *zip(*product([rules], [deck], numbers), strict=True), chunksize=20
                )
            )
        print(f"| {rules} | {name} | {row(played)} |", flush=True)
        if name == "lively":
            dead = sum(one.dead for one in played) / sum(one.turns for one in played)
            limits[f"Lively, {rules}: share of dead turns"] = dead, 0.08
            limits[f"Lively, {rules}: share over in two turns"] = (
                mean(p.turns <= 2 for p in played),
                0.1,
            )
    print_limits(limits)


if __name__ == "__main__":
    main()
