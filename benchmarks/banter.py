"""Lines by writers who gave no training examples, typed and then spoken close by."""

import argparse
import random
import time
from collections import Counter, defaultdict
from dataclasses import replace
from statistics import median

from benchmarks.limits import print_limits
from simulation import corpus, rooms
from simulation.driver import Driver
from simulation.hearing import listener_for
from simulation.recordings import Recordings
from simulation.scenes import Scenes
from training import examples, scripts, trials
from training.tagged import in_the_first_home, parsed
from training.trials import Trial
from voice_ref.dialogue.candidates import Effect
from voice_ref.dialogue.messages import Message, Verdict, heeded
from voice_ref.dialogue.prompts import Choice
from voice_ref.samples import FRAME, RATE

SCENES = Scenes(Recordings(), [])
TIMED = 12  # plays that are heard at the pace of a microphone


def _trials() -> list[Trial]:
    paths = sorted(corpus.SETS.glob("banter-*.txt"))
    lines = [parsed(text, is_first=True) for path in paths for text in examples.lines_of(path)]
    lines = [in_the_first_home(line, random.Random(0), ["player"]) for line in lines]
    pairs = zip(
        lines, corpus.held_out_voices([scripts.said(line.text) for line in lines]), strict=True
    )
    return [replace(trials.free(*pair), places=["close"], is_varied=False) for pair in pairs]


def _hear(referee: Driver, trial: Trial) -> list[Message]:
    sound, listener = trial.sound(SCENES), listener_for(referee)
    messages = []
    for at in range(0, len(sound), FRAME):
        for heard in listener.feed(sound[at : at + FRAME], (at + FRAME) / RATE):
            messages += referee.hear(heard)
    return messages


def _score(trial: Trial, *, is_spoken: bool) -> tuple[str, str, str]:
    """The kind of line, what came of it, and what was said."""
    model, referee = trial.referee(), trial.referee()
    wanted, before = trials.wanted(trial, model), model.state
    meant = (
        [r.say for r in heeded(model.choose(Choice("", wanted.intents), 0))]
        if wanted.intents
        else []
    )
    text = trial.line.text
    said = [r.say for r in heeded(_hear(referee, trial) if is_spoken else referee.read(text, 0))]
    kind = {Effect.NOTHING: "talk", Effect.REQUEST: "questions", Effect.PLAY: "plays"}
    if referee.state == model.state and (referee.state != before or said == meant):
        outcome = "right"
    else:
        outcome = "wrong change" if referee.state != before else "spoke" if said else "silent"
    return kind.get(wanted.effect, "illegal or incomplete"), outcome, " ".join(said)


def _delay(trial: Trial) -> float | None:
    """From the last word to a ruling that took the second listener."""
    referee, sound = trial.referee(), trial.sound(SCENES)
    listener = listener_for(referee)
    listener.is_live, began = True, time.monotonic()
    for at in range(0, len(sound), FRAME):
        end = (at + FRAME) / RATE
        time.sleep(max(0, began + end - time.monotonic()))
        for heard in listener.feed(sound[at : at + FRAME], end):
            applied = any(reply.verdict is Verdict.APPLIED for reply in heeded(referee.hear(heard)))
            if applied and heard.transcript:
                return time.monotonic() - began - rooms.LEAD - len(trial.dry()) / RATE
    return None


def main() -> None:
    parser = argparse.ArgumentParser("scripts/benchmark banter", description=__doc__)
    parser.add_argument("--answers", action="store_true", help="list the answers, to be read")
    parser.add_argument("--every", type=int, default=1, help="take every Nth line")
    options = parser.parse_args()
    every = _trials()[:: options.every]
    for way in ("typed", "spoken"):
        counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for trial in every:
            kind, outcome, said = _score(trial, is_spoken=way == "spoken")
            counts[kind][outcome] += 1
            if options.answers and kind == "questions":
                print(f"  {way}, {outcome}: {trial.line.text} -> {said}")
        for kind, count in counts.items():
            print(way, kind, count.total(), dict(count), flush=True)
    plays = [trial for trial in every if trials.wanted(trial, trial.referee()).play]
    delays = [delay for trial in plays[:: -(-len(plays) // TIMED)] if (delay := _delay(trial))]
    print_limits(
        {
            "Last word to a ruling by the second listener, median (s)": (
                median(delays or [float("inf")]),
                0.8,
            )
        }
    )


if __name__ == "__main__":
    main()
