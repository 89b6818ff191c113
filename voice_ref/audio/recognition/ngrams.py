"""A language model of some phrases, as the OpenFst file that Kaldi searches.

Vosk's own grammars know only pairs of words, take any other word to be as likely next as those
listed, and cannot tell how a sentence begins. In noise, "power stun" then loses to "power down".
Here each word depends on the two before it, and straying from the phrases has its price.
"""

import math
import struct
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

History = tuple[str, ...]

START, END = "<s>", "</s>"
REMEMBERED = 2  # words
SELDOM = 8  # a longer history that is met less often than this is not kept
# The chance that the next word is none of those listed there.
STRAYING = 0.1  # at least
STRAYING_AT_START = 0.3
ENDING = 0.15  # that talk ends after any word

FST_MAGIC = 2125659606
SORTED_ACCEPTOR = 0x50010003  # OpenFst's property bits


def language_model(phrases: Sequence[str], numbers: Mapping[str, int]) -> bytes:
    """A phrase weighs as often as it is listed. `numbers` are the model's labels for words."""
    following = _following(phrases)
    states = {history: state for state, history in enumerate(following)}
    chances: dict[History, dict[str, float]] = {}
    body, arc_count = [], 0
    for history in following:  # each comes after the shorter one that it falls back on
        counts = following[history]
        total = sum(counts.values())
        straying = _straying(history, len(counts), total)
        chances[history] = chance = {
            word: (1 - straying) * count / total
            + (straying * chances[history[1:]][word] if history else 0)
            for word, count in counts.items()
        }
        arcs = [(0, straying, states[history[1:]])] if history else []
        for word in chance.keys() - {END}:
            after = (*history, word)[-REMEMBERED:]
            while after not in states:
                after = after[1:]
            arcs.append((numbers[word], chance[word], states[after]))
        ending = -math.log(chance[END]) if END in chance else math.inf
        body.append(struct.pack("<fq", ending, len(arcs)))
        body += (struct.pack("<iifi", n, n, -math.log(p), to) for n, p, to in sorted(arcs))
        arc_count += len(arcs)
    header = struct.pack("<ii6si8sii", FST_MAGIC, 6, b"vector", 8, b"standard", 2, 0)
    sizes = struct.pack("<Qqqq", SORTED_ACCEPTOR, states[START,], len(states), arc_count)
    return b"".join((header, sizes, *body))


def _following(phrases: Sequence[str]) -> dict[History, dict[str, float]]:
    """How often each word follows each history, the shortest histories first."""
    counts: defaultdict[History, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for phrase, times in Counter(phrases).items():
        words = (START, *phrase.split(), END)
        for at in range(1, len(words)):
            for first in range(max(0, at - REMEMBERED), at + 1):
                counts[words[first:at]][words[at]] += times
    # Outside the phrases, their words are not much likelier than any others.
    anywhere = {word: math.sqrt(count) for word, count in counts.pop(()).items() if word != END}
    anywhere[END] = ENDING * sum(anywhere.values())
    kept = (h for h in sorted(counts, key=len) if len(h) == 1 or sum(counts[h].values()) >= SELDOM)
    return {(): anywhere} | {history: counts[history] for history in kept}


def _straying(history: History, kinds: int, total: float) -> float:
    """The more kinds of word were met here in few tries, the likelier is yet another."""
    if history == (START,):
        return STRAYING_AT_START
    return max(STRAYING, 2 * kinds / (total + 2 * kinds)) if history else 0.0
