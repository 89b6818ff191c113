"""Lines by writers who gave no training examples, typed and then spoken close by."""

import argparse
import random
import time
from collections import Counter, defaultdict
from dataclasses import replace
from statistics import median

from benchmarks import corpus, rooms
from benchmarks.contestants import listener_for
from benchmarks.driver import Driver
from benchmarks.recordings import Recordings
from training import examples, scripts, trials
from training.scenes import Scenes
from training.trials import Trial
from voice_ref.audio.samples import FRAME, RATE
from voice_ref.dialogue.candidates import Effect
from voice_ref.dialogue.messages import Message, Verdict, heeded
from voice_ref.dialogue.prompts import Choice

SCENES = Scenes(Recordings((), for_fitting=False), [])
TIMED = 12  # plays that are heard at the pace of a microphone


def _trials() -> list[Trial]:
    paths = sorted(corpus.SETS.glob("banter-*.txt"))
    lines = [line for path in paths for line in path.read_text("utf-8").splitlines() if line]
    clips = scripts.voiced([scripts.said(examples.unmarked(line)) for line in lines], 4)
    pairs = zip(lines, clips, strict=True)
    return [
        replace(trials.spoken("banter", trials.after, *pair), places=["close"]) for pair in pairs
    ]


def _referee(trial: Trial) -> Driver:
    return trials.somewhere_legal(trial, random.Random(trial.seed))


def _hear(referee: Driver, trial: Trial) -> list[Message]:
    sound, listener = trial.sound(SCENES), listener_for(referee, trials.decoder_for(referee))
    messages = []
    for at in range(0, len(sound), FRAME):
        for heard in listener.feed(sound[at : at + FRAME], (at + FRAME) / RATE):
            messages += referee.hear(heard)
    return messages


def _score(trial: Trial, *, is_spoken: bool) -> tuple[str, str, str]:
    """The kind of line, what came of it, and what was said."""
    model, referee = _referee(trial), _referee(trial)
    wanted, before = trials.wanted(trial, model), model.state
    meant = (
        [r.say for r in heeded(model.choose(Choice("", wanted.intents), 0))]
        if wanted.intents
        else []
    )
    text = examples.unmarked(trial.meant)
    said = [r.say for r in heeded(_hear(referee, trial) if is_spoken else referee.read(text, 0))]
    kind = {Effect.NOTHING: "talk", Effect.REQUEST: "questions", Effect.PLAY: "plays"}
    if referee.state == model.state and (referee.state != before or said == meant):
        outcome = "right"
    else:
        outcome = "wrong change" if referee.state != before else "spoke" if said else "silent"
    return kind.get(wanted.effect, "illegal or incomplete"), outcome, " ".join(said)


def _delay(trial: Trial) -> float | None:
    """From the last word to a ruling that took the second listener."""
    referee, sound = _referee(trial), trial.sound(SCENES)
    listener = listener_for(referee, trials.decoder_for(referee))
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
    options, every = parser.parse_args(), _trials()
    for way in ("typed", "spoken"):
        counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for trial in every:
            kind, outcome, said = _score(trial, is_spoken=way == "spoken")
            counts[kind][outcome] += 1
            if options.answers and kind == "questions":
                print(f"  {way}, {outcome}: {examples.unmarked(trial.meant)} -> {said}")
        for kind, count in counts.items():
            print(way, kind, count.total(), dict(count), flush=True)
    plays = [trial for trial in every if trials.wanted(trial, _referee(trial)).play]
    delays = [delay for trial in plays[:: len(plays) // TIMED] if (delay := _delay(trial))]
    print(f"With the second listener: median {median(delays):.2f} s, longest {max(delays):.2f} s")


if __name__ == "__main__":
    main()
