"""One shout, heard by several microphones, is one utterance.

A clear hypothesis is passed on at once. A fainter one waits a moment for a microphone that may have
heard it better, but never for one that has stalled. Hypotheses of the same shout that come later
are dropped, unless the first came to nothing and the later one is clearer.
"""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from rapidfuzz import fuzz

from voice_ref.utterance import CLEAR, Finality, Utterance


@dataclass(frozen=True)
class MergerParams:
    # In seconds.
    longest_wait: float = 0.5
    stalled: float = 0.6  # since a microphone's latest sound was made
    slack: float = 0.2  # by which two microphones may disagree on the time
    same_span: float = 0.3
    memory: float = 20.0

    # In decibels.
    clearer: float = 3.0
    nearer: float = 10.0  # by which a phone's carrier is louder on it than on anyone else's

    other_words: int = 60  # of 100; two hypotheses that are less alike are of two speakers


MERGING = MergerParams()


@dataclass
class _Source:
    levels: deque[tuple[float, float, float]] = field(default_factory=deque)  # time, dBFS, noise
    until: float = float("-inf")
    busy: bool = False
    carrier: str | None = None

    def peak(self, heard: Utterance) -> tuple[float, float]:
        """Its highest level during this utterance, and how far that was above the noise."""
        during = (
            (level, level - noise)
            for time, level, noise in self.levels
            if heard.start - MERGING.slack <= time <= heard.end + MERGING.slack
        )
        return max(during, default=(float("-inf"), 0.0))


@dataclass(frozen=True)
class _Taken:
    source: str
    heard: Utterance
    since: float
    ruled: Finality = Finality.OPEN


class Merger:
    def __init__(self, rule: Callable[[Utterance, str], Finality]) -> None:
        """`rule` takes an utterance and its source."""
        self._rule = rule
        self._sources: dict[str, _Source] = {}
        self._waiting: list[_Taken] = []
        self._passed: deque[_Taken] = deque(maxlen=32)

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    def is_live(self, source: str, now: float) -> bool:
        return source in self._sources and now - self._sources[source].until < MERGING.stalled

    def is_alone(self, source: str, now: float) -> bool:
        return not any(self.is_live(other, now) for other in self._sources.keys() - {source})

    def sounded(
        self, name: str, end: float, level: float, noise: float, *, busy: bool, carrier: str | None
    ) -> None:
        """How loud a microphone was up to `end`, and whether it is within an utterance."""
        source = self._sources.setdefault(name, _Source())
        source.until, source.busy, source.carrier = end, busy, carrier
        source.levels.append((end, level, noise))
        while source.levels[0][0] < end - MERGING.memory:
            source.levels.popleft()

    def add(self, source: str, utterances: Iterable[Utterance], now: float) -> None:
        self._waiting += (_Taken(source, heard, now) for heard in utterances)
        self.pass_on(now)

    def pass_on(self, now: float) -> None:
        while self._waiting:
            first = min(self._waiting, key=lambda taken: taken.heard.start)
            rivals = [taken for taken in self._waiting if _same_shout(taken, first)]
            best = max([first, *rivals], key=lambda taken: taken.heard.snr)
            news = not any(_makes_needless(old, best) for old in self._passed)
            since = min(taken.since for taken in (first, *rivals))
            if news and now - since < MERGING.longest_wait and self._may_be_bettered(best, now):
                return
            self._waiting.remove(best)
            if news:
                heard = replace(best.heard, carrier=self._carrier(best.heard, now))
                self._passed.append(replace(best, ruled=self._rule(heard, best.source)))

    def _may_be_bettered(self, taken: _Taken, now: float) -> bool:
        heard = taken.heard
        return heard.snr < CLEAR and any(
            source.until < min(heard.end, heard.start + MERGING.same_span)
            or (source.busy and source.peak(heard)[1] > heard.snr + MERGING.clearer)
            for name, source in self._sources.items()
            if name != taken.source and self.is_live(name, now)
        )

    def _carrier(self, heard: Utterance, now: float) -> str | None:
        """Whose phone heard it far louder than the others', if all have sent enough to tell."""
        loudest: dict[str, float] = {}
        for source in self._sources.values():
            if source.carrier and now - source.until < MERGING.memory:
                level = source.peak(heard)[0]
                if source.until < (heard.start + heard.end) / 2 or level == float("-inf"):
                    return None
                loudest[source.carrier] = max(level, loudest.get(source.carrier, level))
        ranked = sorted(loudest, key=loudest.__getitem__, reverse=True)
        clearly = len(ranked) > 1 and loudest[ranked[0]] - loudest[ranked[1]] >= MERGING.nearer
        return ranked[0] if clearly else None

    def forget(self, source: str) -> None:
        self._sources.pop(source, None)


def _same_shout(one: _Taken, other: _Taken) -> bool:
    a, b = one.heard, other.heard
    if (
        one.source == other.source
        or a.start > b.end + MERGING.slack
        or b.start > a.end + MERGING.slack
    ):
        return False
    # Two people may talk at once in two rooms, or a Block may cut into its attack.
    apart = max(abs(a.start - b.start), abs(a.end - b.end)) > MERGING.same_span
    clear = min(a.snr, b.snr) >= CLEAR
    return not (apart and clear and _likeness(a, b) < MERGING.other_words)


def _likeness(a: Utterance, b: Utterance) -> float:
    return max(
        fuzz.partial_ratio(x.text, y.text) for x in a.hypotheses[:3] for y in b.hypotheses[:3]
    )


def _makes_needless(old: _Taken, new: _Taken) -> bool:
    clearer = new.heard.snr > old.heard.snr + MERGING.clearer
    refused_again = old.ruled is Finality.REFUSED and old.heard.text == new.heard.text
    return _same_shout(old, new) and (old.ruled is Finality.SETTLED or refused_again or not clearer)
