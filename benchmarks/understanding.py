"""How long a line takes to understand and answer, in a match and in set-up."""

import argparse
import random
import time
from collections.abc import Callable
from statistics import median

from benchmarks.limits import print_limits
from simulation.driver import Driver, refereeing, setting_up
from training.tagged import FIRST_HOME, in_the_first_home, written_lines
from voice_ref.game.history import MatchHistory
from voice_ref.game.standard import Standard
from voice_ref.utterance import Hypothesis, Transcript, Utterance

HYPOTHESES = 20
SLIPS = ("a", "the", "and", "in", "you", "it", "to", "[unk]")


def in_a_match() -> Driver:
    game = Standard(FIRST_HOME.house)
    room = game.house.rooms[0].name
    return refereeing(MatchHistory(game, game.start([("Alice", room), ("Bob", room)])))


def in_set_up() -> Driver:
    referee = setting_up()
    for line in ("Alice and Bob", "two storeys", "change the house"):
        referee.read(line, 0)
    return referee


def as_heard(text: str, chance: random.Random) -> Utterance:
    """With the first listener's near misses, and the second's transcript."""
    words, hypotheses = text.lower().split(), []
    for rank in range(HYPOTHESES):
        at = chance.randrange(len(words))
        slipped = [*words[:at], chance.choice(SLIPS), *words[at + 1 :]] if rank else words
        hypotheses.append(Hypothesis(" ".join(slipped), 0.3 * rank))
    return Utterance(tuple(hypotheses), 10, 12, 25, 2, transcript=Transcript(text, -0.1))


def milliseconds(open_: Callable[[], Driver], texts: list[str], *, is_heard: bool) -> float:
    times, chance = [], random.Random(0)
    for text in texts:
        referee, heard = open_(), as_heard(text, chance)
        referee.read("what a day", 0)  # which loads what any line needs
        began = time.process_time()
        _ = referee.hear(heard) if is_heard else referee.read(text, 10)
        times.append(1000 * (time.process_time() - began))
    return median(times)


def main() -> None:
    parser = argparse.ArgumentParser("scripts/benchmark understanding", description=__doc__)
    parser.add_argument("--lines", type=int, default=100, help="of the held-out writers")
    count, chance, rows = parser.parse_args().lines, random.Random(0), {}
    for where, open_, asked in (("a match", in_a_match, ""), ("set-up", in_set_up, "changes")):
        lines = [line for line in written_lines(held_out=True) if line.asked == asked]
        chosen = (in_the_first_home(one, chance, ["player"]) for one in chance.sample(lines, count))
        texts = [line.text for line in chosen]
        for way, most in (("typed", 20), ("heard", 60)):
            taken = milliseconds(open_, texts, is_heard=way == "heard")
            rows[f"A {way} line in {where}, median (ms)"] = taken, most
    print_limits(rows)


if __name__ == "__main__":
    main()
