"""Fits the scorer on the trials, and reports its decisions on a fifth that is held out."""

import argparse
import os
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

import numpy as np
import torch

from simulation.driver import Driver
from simulation.recordings import Recordings
from simulation.scenes import Scenes
from training import scripts, trials
from training.tagged import Line
from training.trials import Trial
from voice_ref.app.replay import Replay
from voice_ref.audio.loading import RecognizerChoice
from voice_ref.data import data_folder
from voice_ref.dialogue.candidates import Candidate, Hearing
from voice_ref.dialogue.confidence import Confidence, scorer_weights, weigh
from voice_ref.dialogue.evidence import options_in
from voice_ref.dialogue.inputs import Input
from voice_ref.utterance import Hypothesis, Utterance

NETWORKS, HIDDEN, STEPS, BATCH = 5, 32, 2500, 128
MOST_OPTIONS = 10
AGREEMENTS = ("transcript agrees", "is the best answer")
TALK = Candidate(Hypothesis(""))
TALKING = ("talk", "remark", "banter")
# A match has more calls, and less talk, than the trials have.
WEIGHTS = {"plain": 2.0, "short": 2.0, "remark": 1.5, "banter": 3.0, "recorded": 5.0}


@dataclass(frozen=True)
class Case:
    kind: str
    place: str
    listeners: str  # first or both
    hearing: Hearing
    wanted: Candidate
    is_held_out: bool


def cases_of(trial: Trial, scenes: Scenes) -> Iterator[Case]:
    heard, (start, end), referee = trial.heard(scenes), trial.span, trial.referee()
    wanted = trials.wanted(trial, referee)

    def overlap(one: Utterance) -> float:
        return min(one.end, end) - max(one.start, start)

    whole = [one for one in heard if one.transcript]
    # The rest may be ruled on before more comes.
    parts = [one for one in heard if one.end not in {other.end for other in whole}]
    labelled = [(one, TALK) for one in whole + parts if overlap(one) < 0]
    whole, parts = ([one for one in some if overlap(one) >= 0] for some in (whole, parts))
    if wanted.upshot is not None:
        flourish = _lead_share(trial.line) * sum(one.voiced for one in whole)
        leads = [one for one in parts if one.start == parts[0].start and one.voiced <= flourish]
        covering = [one for one in parts if overlap(one) > 0.9 * (end - start)][:1]
        labelled += [(one, wanted) for one in sorted(whole, key=overlap)[-1:] + covering]
        labelled += [(one, TALK) for one in leads]
    elif trial.kind in TALKING:
        labelled += [(one, TALK) for one in whole + parts]
    is_held_out = random.Random(trial.name.replace(" again", "")).random() < 0.2
    for one, meant in labelled:
        for listeners, hearing in _views(referee, one):
            yield Case(trial.kind, trial.place, listeners, hearing, meant, is_held_out)


def recorded_cases(folder: Path) -> Iterator[Case]:
    """The labelled rulings of a real run."""
    for one in Replay(folder, RecognizerChoice(model=Path(os.environ["VOICE_REF_MODEL"]))).run():
        if one.hearing and one.wanted:
            yield Case("recorded", "", "first", one.hearing.without_transcript(), one.wanted, False)
            if one.hearing.transcribed:
                yield Case("recorded", "", "both", one.hearing, one.wanted, False)


def _lead_share(line: Line | None) -> float:
    """About how much of a labelled line is said before its first mark."""
    lead = takewhile(lambda piece: not piece.label, line.pieces if line else ())
    return 1.2 * sum(len(piece.text) for piece in lead) / len(line.text) if line else 0.0


def _views(referee: Driver, heard: Utterance) -> Iterator[tuple[str, Hearing]]:
    both = referee.mode.hearing(Input.spoken(heard))
    yield "first", both.without_transcript()
    if heard.transcript:
        yield "both", both


def fit(cases: list[Case]) -> None:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    names = list(options_in(cases[0].hearing)[0].evidence)
    rows = np.zeros((len(cases), MOST_OPTIONS, len(names)), np.float32)
    present = np.zeros(rows.shape[:2], bool)
    right = np.full(len(cases), MOST_OPTIONS)  # the last class is for a call that is not there
    for at, case in enumerate(cases):
        talk, *options = options_in(case.hearing)
        options.sort(
            key=lambda o: (
                -sum(o.evidence[name] for name in AGREEMENTS),
                o.evidence["cost"],
            )
        )
        for number, option in enumerate([talk, *options][:MOST_OPTIONS]):
            rows[at, number], present[at, number] = [*option.evidence.values()], True
            right[at] = number if option.candidate.upshot == case.wanted.upshot else right[at]
    mean, spread = rows[present].mean(axis=0), np.maximum(rows[present].std(axis=0), 0.05)
    inputs, absent, wanted = map(torch.tensor, ((rows - mean) / spread, ~present, right))
    weights = torch.tensor([WEIGHTS.get(case.kind, 1.0) for case in cases])
    shapes = {"hidden": (len(names), HIDDEN), "hidden_bias": (1, HIDDEN), "out": (HIDDEN, 1)}
    layers = {
        name: (0.1 * torch.randn(NETWORKS, *shape)).requires_grad_()
        for name, shape in (shapes | {"out_bias": (1, 1)}).items()
    }
    optimiser = torch.optim.AdamW(layers.values(), weight_decay=0.15)
    for step in range(STEPS):
        optimiser.param_groups[0]["lr"] = 0.008 * (1 - step / STEPS)
        batch = torch.multinomial(weights, NETWORKS * BATCH, replacement=True)
        hidden = inputs[batch].view(NETWORKS, -1, len(names)) @ layers["hidden"]
        hidden = torch.dropout((hidden + layers["hidden_bias"]).relu(), 0.1, train=True)
        scores = (hidden @ layers["out"] + layers["out_bias"]).view(-1, MOST_OPTIONS)
        scores = torch.nn.functional.pad(scores.masked_fill(absent[batch], -1e4), (0, 1))
        optimiser.zero_grad()
        torch.nn.functional.cross_entropy(scores, wanted[batch]).backward()
        optimiser.step()
    arrays = {name: layer.detach().numpy() for name, layer in layers.items()}
    path = data_folder("models") / "scorer.npz"
    np.savez_compressed(path, names=names, mean=mean, spread=spread, **arrays)
    scorer_weights.cache_clear()


def outcome_of(case: Case) -> str:
    """With both listeners, the second is heard only if the first leaves a doubt."""
    weighed = weigh(case.hearing.without_transcript() if case.listeners == "both" else case.hearing)
    quick = " at once" * weighed.is_obvious
    if case.listeners == "both" and not (weighed.is_obvious or weighed.is_talk):
        weighed = weigh(case.hearing)
    if weighed.confidence is not Confidence.APPLY:
        is_silent = weighed.confidence is Confidence.IGNORE
        return "silent" if is_silent else "asked"
    if weighed.candidate.upshot == case.wanted.upshot:
        return "right" + quick
    return "wrong" if weighed.candidate.play else "spoke"


def report(cases: Iterable[Case]) -> None:
    counts: defaultdict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for case in cases:
        is_talk = case.wanted.upshot is None
        kind = case.kind + " (talk)" * (is_talk and case.kind not in ("talk", "remark"))
        place = case.place if kind == "plain" else ""
        counts[case.listeners, kind, place][outcome_of(case)] += 1
    for key, count in sorted(counts.items()):
        print(*key, count.total(), dict(sorted(count.items())))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", type=Path, help="see simulation/recordings.py")
    parser.add_argument("--runs", type=Path, nargs="+", default=[], help="made by --record")
    folders = parser.parse_args()
    recordings = Recordings(folders.recordings)
    scenes = Scenes(recordings, [clip.samples for clip in scripts.plain(scripts.PLAIN_SETS[0])])
    every = (*trials.recorded(recordings), *trials.synthetic())
    cases = [case for trial in every for case in cases_of(trial, scenes)]
    cases += (case for folder in folders.runs for case in recorded_cases(folder))
    fit([case for case in cases if not case.is_held_out])
    report(case for case in cases if case.is_held_out)
    fit(cases)


if __name__ == "__main__":
    main()
