"""Fits the tagger on examples/, and scores it on the held-out writers."""

import argparse
import json
import random
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import nn

from training import examples, tagger_report
from training.tagged import Line, in_another_home, listed_lines, parsed, pools, written_lines
from training.variations import as_heard, at_another_question, recombined
from voice_ref.data import data_folder
from voice_ref.language.free_speech import PLAYS
from voice_ref.language.statements import STATEMENTS
from voice_ref.language.tagger import FLAGS, HEADS, LONGEST, Asked, is_capitalised, pieces_of
from voice_ref.language.tokens import tokens_of

BASE = "sentence-transformers/all-MiniLM-L6-v2"
REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
LAYERS, WIDTH, INNER = 6, 384, 1536
COMMON_WORDS = 6000  # of the base's, which are listed from the most common
EPOCHS, BATCH, RATE = 8, 640, 3.5e-4  # a batch is counted in pieces
MORE_RATE, MORE_USES, MORE_SHARE = 2e-4, 2, 0.4  # the last is of the lines that it knows
KINDS = ["", "player", "room", "exit", "elsewhere", "object", "guardian"]
KINDS += ["power_attack", "knock_down", "weapon_grip"]
UNLABELLED = -100


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.qkv, self.mix = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.up, self.down = nn.Linear(WIDTH, INNER), nn.Linear(INNER, WIDTH)
        self.mix_norm, self.norm = nn.LayerNorm(WIDTH, 1e-12), nn.LayerNorm(WIDTH, 1e-12)
        self.drop = nn.Dropout(0.1)

    def forward(self, state: torch.Tensor) -> torch.Tensor:
        query, key, value = self.qkv(state).unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        mixed = nn.functional.scaled_dot_product_attention(query, key, value)
        state = self.mix_norm(state + self.drop(self.mix(mixed.transpose(1, 2).flatten(2))))
        return self.norm(state + self.drop(self.down(nn.functional.gelu(self.up(state)))))


class Network(nn.Module):
    def __init__(self, pieces: int, outputs: int) -> None:
        super().__init__()
        self.piece, self.position = nn.Embedding(pieces, WIDTH), nn.Embedding(LONGEST + 12, WIDTH)
        self.kind, self.capital = nn.Embedding(len(KINDS), WIDTH), nn.Embedding(2, WIDTH)
        self.asked, self.end = nn.Embedding(len(Asked), WIDTH), nn.Embedding(1, WIDTH)
        self.norm, self.drop = nn.LayerNorm(WIDTH, 1e-12), nn.Dropout(0.1)
        self.layers = nn.Sequential(*(Layer() for _ in range(LAYERS)))
        self.out = nn.Linear(WIDTH, outputs)
        self.piece.requires_grad_(False)  # so that words which no writer used keep their sense

    def forward(self, rows: torch.Tensor, asked: torch.Tensor) -> torch.Tensor:
        words = self.piece(rows[..., 0]) + self.kind(rows[..., 1]) + self.capital(rows[..., 2])
        end = self.end.weight.expand(len(rows), 1, WIDTH)
        state = torch.cat((self.asked(asked)[:, None], words, end), dim=1)
        state = self.drop(self.norm(state + self.position.weight[: state.shape[1]]))
        return self.out(self.drop(self.layers(state)))[:, 1:-1]

    @torch.no_grad()
    def begin_from(self, base: dict[str, torch.Tensor], rows: list[int]) -> None:
        words = base["embeddings.word_embeddings.weight"]
        places = base["embeddings.position_embeddings.weight"][: LONGEST + 12]
        self.piece.weight.copy_(words[rows])
        self.position.weight.copy_(places + base["embeddings.token_type_embeddings.weight"][0])
        self.asked.weight.copy_(words[101] + 0.02 * torch.randn(len(Asked), WIDTH))  # [CLS]
        self.end.weight.copy_(words[102])
        nn.init.normal_(self.kind.weight, std=0.005)
        nn.init.zeros_(self.capital.weight)
        parts = {"norm": ["embeddings.LayerNorm"]}
        for number in range(LAYERS):
            theirs = {
                "qkv": [f"attention.self.{one}" for one in ("query", "key", "value")],
                "mix": ["attention.output.dense"],
                "mix_norm": ["attention.output.LayerNorm"],
                "up": ["intermediate.dense"],
                "down": ["output.dense"],
                "norm": ["output.LayerNorm"],
            }
            for name, sources in theirs.items():
                parts[f"layers.{number}.{name}"] = [f"encoder.layer.{number}.{s}" for s in sources]
        for name, sources in parts.items():
            for end in ("weight", "bias"):
                self.get_parameter(f"{name}.{end}").copy_(
                    torch.cat([base[f"{s}.{end}"] for s in sources])
                )


def kept_pieces(lines: list[Line]) -> dict[str, int]:
    """Each with its row in the base: common words, short pieces, and all that writers used."""
    path = Path(hf_hub_download(BASE, "tokenizer.json", revision=REVISION))
    every = json.loads(path.read_bytes())["model"]["vocab"]
    texts = [line.text for line in lines] + [name for names in pools().values() for name in names]
    used = {p for text in texts for t in tokens_of(text) for p in pieces_of(t.written, every)}

    def is_kept(piece: str, row: int) -> bool:
        is_plain = piece.isascii() and piece.removeprefix("##").isalpha()
        is_common = row < 2000 + COMMON_WORDS or len(piece.removeprefix("##")) < 3
        return (
            piece in used
            or piece == "[UNK]"
            or (is_plain and is_common)
            or (piece.isdigit() and len(piece) < 3)
        )

    return {piece: row for piece, row in every.items() if is_kept(piece, row)}


class Encoder:
    """Lines as rows of numbers: three inputs, the label, the role and the flags."""

    def __init__(self, pieces: Iterable[str], labels: list[str], roles: list[str]) -> None:
        self.pieces = {piece: at for at, piece in enumerate(pieces)}
        self.labels, self.roles = labels, roles

    def rows(self, line: Line) -> list[list[int]]:
        rows, tagged = [], line.tagged()
        tokens, span = [token for token, _, _ in tagged], None
        for at, ((token, piece, is_first), kind) in enumerate(
            zip(tagged, line.kinds(), strict=True)
        ):
            span = piece if piece.begins and is_first else span
            role = "" if piece.role == "prop" else piece.role
            wanted = [
                self.labels.index(piece.label),
                self.roles.index(role),
                span is piece and is_first,
                is_first if role else UNLABELLED,
                *(piece.stance == s if piece.label else UNLABELLED for s in ("can", "not")),
                piece.role == "prop" if line.marks_props else UNLABELLED,
            ]
            marks = [KINDS.index(kind), is_capitalised(tokens, at)]
            for number, one in enumerate(pieces_of(token.written, self.pieces)):
                rows.append(
                    [self.pieces[one], *marks, *([UNLABELLED] * len(wanted) if number else wanted)]
                )
        return rows[:LONGEST]

    def batches(
        self, lines: list[Line], chance: random.Random
    ) -> Iterator[tuple[torch.Tensor, ...]]:
        by_length: dict[int, list[tuple[list[list[int]], int]]] = {}
        lines = [line for line in lines for _ in range(int(uses_of(line) + chance.random()))]
        for line in lines + recombined(lines, chance):
            line = as_heard(in_another_home(at_another_question(line, chance), chance), chance)
            if rows := self.rows(line):
                by_length.setdefault(len(rows), []).append((rows, list(Asked).index(line.asked)))
        for length, alike in by_length.items():
            chance.shuffle(alike)
            size = max(2, BATCH // 4 // (length + 2))
            for at in range(0, len(alike), size):
                yield tuple(torch.tensor(part) for part in zip(*alike[at : at + size], strict=True))


def uses_of(line: Line) -> float:
    """In an epoch. Statements are the hardest to learn, and plays have the most lines."""
    return 1.5 if STATEMENTS.keys() & set(line.labels) else 1.0 if line.marks_props else 0.5


def loss_of(out: torch.Tensor, rows: torch.Tensor, encoder: Encoder) -> torch.Tensor:
    parts = out.flatten(0, 1).split([len(encoder.labels), len(encoder.roles), len(FLAGS)], dim=1)
    wanted = rows.flatten(0, 1)[:, 3:]
    loss = sum(
        nn.functional.cross_entropy(parts[n], wanted[:, n], reduction="sum", label_smoothing=0.01)
        for n in (0, 1)
    )
    is_set = wanted[:, 2:] != UNLABELLED
    flags = nn.functional.binary_cross_entropy_with_logits
    loss += flags(parts[2][is_set], wanted[:, 2:][is_set].float(), reduction="sum")
    return loss / rows.shape[1] ** 0.5  # a short line matters nearly as much as a long one


def fit(network: nn.Module, encoder: Encoder, lines: list[Line], rate: float, epochs: int) -> None:
    chance, began = random.Random(0), time.monotonic()
    fresh = [
        p for name, p in network.named_parameters() if name.startswith(("out", "kind", "asked"))
    ]
    rest = [
        p for p in network.parameters() if p.requires_grad and all(p is not one for one in fresh)
    ]
    groups = [{"params": rest, "scale": 1}, {"params": fresh, "scale": 5}]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.03, fused=True)
    for epoch in range(epochs):
        batches, total = list(encoder.batches(lines, chance)), 0.0
        chance.shuffle(batches)
        # A step takes lines of several lengths, since one length tends to be one kind of line.
        steps = [batches[at : at + 4] for at in range(0, len(batches), 4)]
        for number, step in enumerate(steps):
            done = (epoch + number / len(steps)) / epochs
            for group in optimiser.param_groups:
                group["lr"] = rate * group["scale"] * min(done * 25 + 0.01, 1 - done)
            optimiser.zero_grad()
            for rows, asked in step:
                loss = loss_of(network(rows, asked), rows, encoder) / BATCH
                loss.backward()
                total += loss.item() / len(steps)
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
        minutes = (time.monotonic() - began) / 60
        print(f"Epoch {epoch + 1} of {epochs}: loss {total:.4f}, {minutes:.0f} min", flush=True)


def roles_that_fit(labels: list[str], roles: list[str]) -> np.ndarray:
    """For each label, which roles its names have in the examples. Once may be a slip."""
    counts = np.zeros((len(labels), len(roles)))
    for piece in (
        p for line in written_lines(held_out=False) + listed_lines() for p in line.pieces
    ):
        if piece.role and piece.role in roles:
            counts[labels.index(piece.label), roles.index(piece.role)] += 1
    plays = [at for at, label in enumerate(labels) if label in PLAYS]
    counts[plays] = counts[plays].sum(axis=0)  # the rules say which parts a play can have
    return counts > 1


def save(network: nn.Module, encoder: Encoder) -> None:
    arrays = {"labels": encoder.labels, "roles": encoder.roles, "kinds": KINDS}
    arrays |= {
        "pieces": list(encoder.pieces),
        "fits": roles_that_fit(encoder.labels, encoder.roles),
    }
    for name, tensor in network.state_dict().items():
        arrays[name] = weights = tensor.numpy()
        if weights.size > 100_000:
            scale = np.abs(weights).max(axis=1, keepdims=True) / 127
            arrays |= {name: np.round(weights / scale).astype(np.int8), f"{name}.scale": scale}
    np.savez_compressed(data_folder("models") / "tagger.npz", **arrays)


def fit_from_the_base() -> None:
    rows = kept_pieces(lines := written_lines(held_out=False) + listed_lines())
    labels = sorted({"", *(label for line in lines for label in line.labels)})
    roles = sorted({piece.role for line in lines for piece in line.pieces} - {"prop"})
    encoder = Encoder(rows, labels, roles)
    network = Network(len(rows), len(labels) + len(roles) + len(FLAGS))
    base = load_file(hf_hub_download(BASE, "model.safetensors", revision=REVISION))
    network.begin_from(base, list(rows.values()))
    fit(network, encoder, lines, RATE, EPOCHS)
    save(network, encoder)


def fit_further(files: list[Path]) -> None:
    """On new writers' lines, among enough of the others that those are not forgotten."""
    with np.load(data_folder("models") / "tagger.npz") as arrays:
        encoder = Encoder(*(arrays[name].tolist() for name in ("pieces", "labels", "roles")))
        network = Network(len(encoder.pieces), len(arrays["out.bias"]))
        for name, tensor in network.state_dict().items():
            tensor.copy_(torch.tensor(arrays[name] * arrays.get(f"{name}.scale", 1)))
    known = written_lines(held_out=False) + listed_lines()
    new = [parsed(text) for path in files for text in examples.lines_of(path)]
    lines = random.Random(len(known)).sample(known, int(MORE_SHARE * len(known)))
    start = {name: tensor.clone() for name, tensor in network.state_dict().items()}
    fit(network, encoder, lines + new * MORE_USES, MORE_RATE, 1)
    # Halfway back, since a short fit leans toward what it saw most.
    for name, tensor in network.state_dict().items():
        tensor.lerp_(start[name], 0.5)
    save(network, encoder)


if __name__ == "__main__":
    parser = argparse.ArgumentParser("scripts/fit tagger", description=__doc__)
    parser.add_argument("--more", nargs="+", type=Path, help="go on from models/, with these files")
    parser.add_argument("--report", action="store_true", help="only score it")
    parser.add_argument("-v", action="store_true", help="list the lines that are read wrongly")
    options = parser.parse_args()
    torch.manual_seed(0)
    if options.more:
        fit_further(options.more)
    elif not options.report:
        fit_from_the_base()
    tagger_report.report(verbose=options.v)
