"""The full bot against random legal play and against the easy level, with starts swapped."""

import argparse
import random
import sys
import time
from collections import Counter

from benchmarks.limits import marked
from voice_ref.game.bot import Bot
from voice_ref.game.evening import Entrant, Level
from voice_ref.game.game import Game
from voice_ref.game.lineup import Lineup
from voice_ref.game.plays import DEFENCES, Action, Play
from voice_ref.game.state import State
from voice_ref.storage.houses import find_house

HOUSES = {"standard": ["flat", "two-storey", "line"], "classic": ["line", "two-storey"]}
LEAST = {"random": 0.85, "easy": 0.60}
SLOWEST = 0.5  # seconds for a turn
MOST_TURNS = 300  # after which a match counts as not won


def start(rules: str, rival: str, number: int) -> tuple[Game, State]:
    """An odd match is the one before with the seats changed over, rooms and cards included."""
    chance = random.Random(number // 2)
    house = find_house(chance.choice(HOUSES[rules]))
    seats = [("Full", Level.FULL), ("Rival", Level.EASY if rival == "easy" else None)]
    entrants = tuple(
        Entrant(name, chance.choice(list(house.room)), level, dealt=True)
        for name, level in (seats[::-1] if number % 2 else seats)
    )
    return Lineup(house, rules, entrants).begin(number // 2)


def play_out(game: Game, state: State, chance: random.Random) -> tuple[str | None, float]:
    """The winner, and the seconds of the full bot's slowest turn."""
    bot, thought = Bot(game), Counter[int]()
    while not state.winner and state.clock < MOST_TURNS:
        began = time.process_time()
        play = bot.play(state) if state.turn.bot else _at_random(game, state, chance)
        thought[state.clock] += (time.process_time() - began) * (state.turn.bot is Level.FULL)
        state = game.apply(state, play)
        while play.target and state.defender and (answer := _answer(bot, game, state, chance)):
            state = game.apply(state, answer)
            if answer.action is Action.NO_BLOCK:
                break
    return state.winner.name if state.winner else None, max(thought.values())


def _at_random(game: Game, state: State, chance: random.Random) -> Play:
    """Any legal play. So that a dead hand does not stall it, it may also discard."""
    plays = [play for play in game.legal_plays(state) if play.action not in DEFENCES]
    hand = state.turn.pockets.hand
    if hand:
        plays.append(Play(Action.DISCARD, card=chance.choice(hand)))
    return chance.choice(plays)


def _answer(bot: Bot, game: Game, state: State, chance: random.Random) -> Play | None:
    if state.defender.bot:
        return bot.answer(state)
    legal = [play for play in game.legal_plays(state) if play.action in DEFENCES]
    return chance.choice(legal if state.waiting else [*legal, None])


def main() -> None:
    parser = argparse.ArgumentParser("scripts/benchmark bots", description=__doc__)
    parser.add_argument("--matches", type=int, default=500)
    parser.add_argument("--first", type=int, default=0, help="the number of the first match")
    parser.add_argument("--rules", choices=list(HOUSES), action="append")
    options, met = parser.parse_args(), True
    print("| Rules | Against | Won | Unfinished | Slowest turn (s) |\n|---|---|---|---|---|")
    for rules in options.rules or HOUSES:
        for rival, least in LEAST.items():
            numbers = range(options.first, options.first + options.matches)
            results = [play_out(*start(rules, rival, n), random.Random(n)) for n in numbers]
            winners, slowest = Counter(w for w, _ in results), max(s for _, s in results)
            won = winners["Full"] / options.matches
            share = marked(f"{won:.1%}", is_met=won >= least)
            seconds = marked(f"{slowest:.2f}", is_met=slowest < SLOWEST)
            print(f"| {rules} | {rival} | {share} | {winners[None]} | {seconds} |", flush=True)
            met &= won >= least and slowest < SLOWEST
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
