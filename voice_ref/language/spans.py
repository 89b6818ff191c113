"""From the tagger's labels for each word to spans: what is said, of whom, and how surely."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from voice_ref.language.phrases import Words, load, plain, without_breaks, word_list
from voice_ref.language.tagger import Array, Labelling, Tagger
from voice_ref.language.tokens import Token, words_of, written

FAINTEST = 0.15  # the least chance that a word is part of something, for that to be a guess
LEAST_ROLE = 0.4
SURE_PROP = 0.8


@dataclass(frozen=True)
class Name:
    """The words in one role, which need not be any that the house knows."""

    role: str
    written: str
    words: Words
    after: str = ""  # the word before it, such as its article
    probability: float = 1.0  # of its role


@dataclass(frozen=True)
class Span:
    label: str
    words: Words
    names: tuple[Name, ...] = ()
    stance: str = ""  # "can" if it is only asked about, and "not" if it is denied
    probability: float = 1.0
    before: Words = ()  # the last words before it
    after: Words = ()

    def named(self, *roles: str) -> list[Name]:
        return [name for name in self.names if name.role in roles]

    def first(self, *roles: str) -> Name | None:
        return next(iter(self.named(*roles)), None)

    @property
    def letters(self) -> int:
        return len("".join(without_breaks(self.words)))


def spans_of(text: str, tokens: Sequence[Token], found: Labelling, model: Tagger) -> Iterator[Span]:
    # The tagger knows no word in another script, and here such a word is a name.
    is_foreign = [t.written[0].isalpha() and not plain(t.written).isascii() for t in tokens]
    roles = found.roles.copy()
    roles[is_foreign, 0] = 0
    for run in _runs(found):
        label = 1 + int(found.labels[run, 1:].sum(axis=0).argmax())
        # Writers disagree on where a span ends, so its surest half speaks for it.
        probability = float(np.sort(found.labels[run, label])[len(run) // 2 :].mean())
        stances = {stance: float(found.flags[stance][run].mean()) for stance in ("can", "not")}
        first, end = run[0], run[-1] + 1
        span = Span(model.labels[label], words_of(tokens[first:end]), probability=probability)
        fitting = replace(found, roles=_among(roles, model.fits[label]))
        yield replace(
            span,
            names=tuple(_names(text, tokens, range(first, end), fitting, model.roles)),
            stance=next((stance for stance, chance in stances.items() if chance > 0.5), ""),
            # To be unsure whether it is denied is to be unsure of all of it.
            probability=min(probability, *(max(chance, 1 - chance) for chance in stances.values())),
            before=words_of(tokens[max(first - 3, 0) : first]),
            after=words_of(tokens[end : end + 3]),
        )


def prop_in(text: str, tokens: Sequence[Token], found: Labelling) -> str:
    """The first imaginary thing that a player brandishes, if every word of it is surely one."""
    chances = found.flags["prop"]
    first = next((at for at, chance in enumerate(chances) if chance > 0.5), len(tokens))
    end = next((at for at in range(first, len(tokens)) if chances[at] <= 0.5), len(tokens))
    return (
        written(text, tokens[first:end])
        if first < end and chances[first:end].min() > SURE_PROP
        else ""
    )


def _runs(found: Labelling) -> list[list[int]]:
    chances, begins = found.labels, found.flags["begins"]
    active: Array = 1 - chances[:, 0]
    runs: list[list[int]] = []
    for at in np.flatnonzero(active > max(FAINTEST, min(0.5, 0.6 * active.max()))).tolist():
        label = int(chances[at, 1:].argmax())
        same = bool(runs) and label == chances[runs[-1], 1:].sum(axis=0).argmax()
        adjacent = bool(runs) and runs[-1][-1] == at - 1
        if (same or adjacent) and begins[at] < (0.5 if same else 0.15):
            runs[-1].append(at)
        else:
            runs.append([at])
    return runs


def _among(roles: Array, fits: NDArray[np.bool_]) -> Array:
    """A word is as likely to be a name as before, but only in a role that its span can have."""
    if not fits.any():
        return roles
    kept: Array = roles * fits
    kept *= (1 - roles[:, :1]) / kept.sum(axis=1, keepdims=True)
    kept[:, 0] = roles[:, 0]
    return kept


def _names(
    text: str, tokens: Sequence[Token], within: range, found: Labelling, roles: list[str]
) -> Iterator[Name]:
    runs: list[list[int]] = []
    for at in within:
        token, follows = tokens[at], bool(runs) and runs[-1][-1] == at - 1
        is_name = 1 - found.roles[at, 0] > LEAST_ROLE
        goes_on = is_name and found.flags["name_begins"][at] < 0.5
        if follows and (goes_on or _ends_in_a_title(tokens[:at])):
            runs[-1].append(at)
        elif is_name and not token.is_break:
            runs.append([at])
    for run in runs:
        while tokens[run[-1]].is_break:
            run.pop()
        role = 1 + int(found.roles[run, 1:].sum(axis=0).argmax())
        named, before = tokens[run[0] : run[-1] + 1], tokens[run[0] - 1].words[-1] if run[0] else ""
        name, words = written(text, named), without_breaks(words_of(named))
        if words[1:] and words[-1] == "is":  # "the porch's upstairs"
            name, words = re.sub("['’]s$", "", name), words[:-1]
        if owner := _owner(words, before, tokens[: run[0]]):
            name, words = f"{owner.written} {words[-1]}", (*owner.words, words[-1])
        marked = [at for at in run if 1 - found.roles[at, 0] > LEAST_ROLE]
        yield Name(roles[role], name, words, before, float(found.roles[marked, role].mean()))


def _ends_in_a_title(tokens: Sequence[Token]) -> bool:
    """Such as "Dr.", whose stop ends nothing."""
    last = tokens[-2] if tokens[1:] and tokens[-1].written == "." else tokens[-1]
    return last.written in load("things")["titles"]


def _owner(words: Words, before: str, earlier: Sequence[Token]) -> Token | None:
    """Whose "her room" is: the last person who was named."""
    words = tuple(word for word in words if word != "own")
    if not words or (before, *words)[-2] not in load("things")["third_persons"] or words[2:]:
        return None
    common = _common_words()
    names = (t for t in reversed(earlier) if t.written[0].isupper() and t.words[0] not in common)
    if not (last := next(names, None)):
        return None
    bare = re.sub("['’]s$", "", last.written)
    return replace(last, written=f"{bare}'s", words=(last.words[0], "is"))


@cache
def _common_words() -> set[str]:
    return {*word_list("decoys"), *word_list("small_talk")} - {*word_list("kin")}
