"""Fits the wording model on examples/, and reports its score on the writers who are held out."""

import random
import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

import numpy as np
import torch
from torch import nn

from training import examples
from training.marks import VOCABULARY, Marked, labelled_meaning, marked
from training.variations import MISHEARD, as_heard, recombined
from voice_ref.data import data_folder
from voice_ref.language.free_speech import read_freely
from voice_ref.language.meaning import Meaning
from voice_ref.language.phrases import split
from voice_ref.language.wording_model import ENDINGS, LAYERS, ROLES, UNKNOWN_WORD, ending_of

NETWORKS, EPOCHS, BATCH, WIDTH, HIDDEN = 4, 14, 64, 56, 80
LEAST_COUNT = 2


class Network(nn.Module):
    def __init__(self, words: int, classes: int, labels: int) -> None:
        super().__init__()
        self.word, self.ending, self.kind = (
            nn.Embedding(n, WIDTH) for n in (words, ENDINGS, classes)
        )
        for table in (self.word, self.ending, self.kind):
            nn.init.normal_(table.weight, std=0.15)
        self.lstm = nn.LSTM(
            WIDTH, HIDDEN, LAYERS, batch_first=True, bidirectional=True, dropout=0.2
        )
        self.drop, self.out = nn.Dropout(0.25), nn.Linear(2 * HIDDEN, labels + len(ROLES) + 2)

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        summed = self.word(rows[..., 0]) + self.ending(rows[..., 1]) + self.kind(rows[..., 2])
        return self.out(self.drop(self.lstm(self.drop(summed))[0]))


def fit() -> None:
    with ProcessPoolExecutor() as pool:
        fitted = list(pool.map(fit_one, range(NETWORKS)))
    weights = {name: np.stack([one[1][name] for one in fitted]) for name in fitted[0][1]}
    np.savez_compressed(data_folder("models") / "wording.npz", **fitted[0][0], **weights)


def fit_one(seed: int) -> tuple[dict[str, list[str]], dict[str, np.ndarray]]:
    """What its inputs and outputs stand for, and its weights."""
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    chance, lines = (
        random.Random(seed),
        [line for line in map(marked, examples.lines(held_out=False)) if line],
    )
    counts = Counter(one.token.text for line in lines for one in line)
    counts.update(" ".join(MISHEARD.values()).split() * LEAST_COUNT)
    words = [UNKNOWN_WORD, *sorted(word for word, count in counts.items() if count >= LEAST_COUNT)]
    classes = sorted({one.token.kind for line in lines for one in line})
    labels = sorted({one.label for line in lines for one in line})
    numbers = [
        {name: at for at, name in enumerate(names)} for names in (words, classes, labels, ROLES)
    ]

    def row(one: Marked) -> tuple[int, ...]:
        text = one.token.text
        # A rare word is often hidden, so that the model learns to read on past a new one.
        hidden = text[0].isalpha() and chance.random() < 0.02 + 0.6 / (1 + counts[text] / 3)
        inputs = (
            0 if hidden else numbers[0].get(text, 0),
            ending_of(text),
            numbers[1].get(one.token.kind, 0),
        )
        return *inputs, numbers[2][one.label], numbers[3][one.role], one.begins, one.asks

    network = Network(len(words), len(classes), len(labels))
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    for epoch in range(EPOCHS):
        by_length = defaultdict(list)
        for line in lines + recombined(lines, chance):
            rows = [row(one) for one in as_heard(line, chance)]
            by_length[len(rows)].append(rows)
        batches = []
        for alike in by_length.values():
            chance.shuffle(alike)
            batches += [alike[at : at + BATCH] for at in range(0, len(alike), BATCH)]
        chance.shuffle(batches)
        for step, batch in enumerate(map(torch.tensor, batches)):
            done = (epoch + step / len(batches)) / EPOCHS
            optimiser.param_groups[0]["lr"] = 0.009 * min(done * 30 + 0.02, 1 - done)
            out = network(batch).flatten(0, 1).split([len(labels), len(ROLES), 2], dim=1)
            wanted = batch.flatten(0, 1)
            loss = sum(
                nn.functional.cross_entropy(out[n], wanted[:, 3 + n], reduction="sum")
                for n in (0, 1)
            ) + nn.functional.binary_cross_entropy_with_logits(
                out[2], wanted[:, 5:].float(), reduction="sum"
            )
            optimiser.zero_grad()
            (loss / BATCH / batch.shape[1] ** 0.7).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 2.0)
            optimiser.step()
        print(f"Network {seed + 1}: epoch {epoch + 1} of {EPOCHS}", file=sys.stderr, flush=True)
    weights = {
        name: array.numpy().astype(np.float16) for name, array in network.state_dict().items()
    }
    return {"words": words, "classes": classes, "labels": labels}, weights


def _gist(meaning: Meaning) -> list[object]:
    def gist(item: object) -> object:
        if call := getattr(item, "call", None):
            return "can", gist(call)
        if hasattr(item, "command"):
            return item.command
        return replace(
            item, again=False, forward=None, blocks=None, object=None, card=None, target=None
        )

    return [gist(item) for item in meaning.items] if meaning.probability > 0.5 else []


def report() -> None:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for line in examples.lines(held_out=True):
        wanted = _gist(labelled_meaning(line))
        found = _gist(read_freely(split(examples.unmarked(line)), VOCABULARY))
        kind = "talk" if not wanted else "plays" if hasattr(wanted[0], "verb") else "requests"
        counts[kind]["right" if found == wanted else "wrong" if found else "missed"] += 1
    for kind, count in counts.items():
        print(
            f"Held-out {kind}: {count['right'] / count.total():.1%} right of {count.total()}; "
            f"{count['wrong']} taken for something else, {count['missed']} missed"
        )


if __name__ == "__main__":
    if sys.argv[1:] != ["--report"]:
        fit()
    report()
