"""The set-up interview, spoken by synthetic families in a simulated room. It times nothing.

    scripts/benchmark interview [unseen] [tuning] [half-seen] [--verbose]

A family knows what each of its answers should lead to, because the same answers are typed into a
second interview. If nothing came of an answer it says it again, and if the read-back is wrong it
says "no" and the answer, or "go back". After TRIES it gives up and types that answer.
"""

import hashlib
import sys
import tomllib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from os import environ
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks import rooms
from benchmarks.driver import Driver
from benchmarks.voices import CACHE, speak
from voice_ref.audio.listeners import FILE, Listeners
from voice_ref.audio.loading import RecognizerChoice, RecognizerName
from voice_ref.audio.recognition.recognizer import Recognizer
from voice_ref.audio.samples import FRAME, RATE, Samples
from voice_ref.audio.speech.voice import SystemVoice
from voice_ref.dialogue.engine import Engine
from voice_ref.dialogue.interview.draft import Draft, Memory, Presets
from voice_ref.dialogue.preferences import Preferences
from voice_ref.game.house import House, Room
from voice_ref.storage.houses import read_house, sample_paths

SET = tomllib.loads((Path(__file__).parent / "sets/interview.toml").read_text(encoding="utf-8"))
SPEEDS = (1.0, 0.9, 0.8)  # people slow down when they have to say it again
TRIES = len(SPEEDS)
TAIL = 3.5  # seconds of the room after an answer, which is more than the referee waits
GROUPS = ["unseen", "tuning", "half-seen"]  # in the last, either the voice or the home is unseen
VERBOSE = "--verbose" in sys.argv


def clip(voice: str, text: str, speed: float = 1.0) -> Samples:
    name = hashlib.sha256(f"{voice} {speed} {text}".encode()).hexdigest()[:20]
    if not (path := CACHE / "interview" / f"{name}.npy").is_file():
        path.parent.mkdir(parents=True, exist_ok=True)
        np.save(path, speak(voice, text, speed))
    return np.load(path)


@cache
def recognizer() -> Recognizer:
    model = environ.get("VOICE_REF_MODEL")
    return RecognizerChoice(RecognizerName.VOSK, Path(model) if model else None).load(print)


def new_interview() -> Driver:
    samples = {house.name: house for house in map(read_house, sample_paths())}
    engine = Engine(Preferences())
    engine.modes.open_interview(Presets(), Memory(samples=samples))
    return Driver(engine)


def essence(house: House) -> object:
    return {
        room.name: (set(house.adjacent[room.name]), set(room.objects), set(room.exits))
        for room in house.rooms
    }


def wanted_house(home: dict[str, Any]) -> House:
    return House("", tuple(Room(name, **lists) for name, lists in home["rooms"].items()))


@dataclass
class Family:
    voice: str
    home: str
    counts: Counter[str] = field(default_factory=Counter)
    seconds: float = 0.0  # of the family's speech
    replies: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._typed_house = False
        self.interview, self._now = new_interview(), 0.0
        self._listeners = Listeners(
            RecognizerChoice(), self.interview, lambda n: self.replies.append(n.text)
        )
        self._listeners.recognizer = recognizer()
        self._rng = np.random.default_rng(list(f"{self.voice} {self.home}".encode()))
        self._noise = SET["noises"][self._rng.integers(len(SET["noises"]))]

    def play(self) -> "Family":
        home, typed = SET["homes"][self.home], new_interview()
        typed.greet(0)
        self.replies += [notice.text for notice in self.interview.greet(0)]
        for answer in home["answers"]:
            before = typed.mode.draft
            (reply,) = typed.read(answer, 0)
            assert reply.verdict == "applied", (answer, reply)
            self._answer(answer, before, typed.mode.draft)
        assert typed.mode.lineup and essence(typed.mode.lineup.house) == essence(wanted_house(home))
        lineup = self.interview.mode.lineup
        right = lineup and essence(lineup.house) == essence(wanted_house(home))
        self.counts.update(interviews=1, right=int(bool(right) and not self._typed_house))
        return self

    def _answer(self, answer: str, before: Draft, after: Draft) -> None:
        self.counts["answers"] += 1
        self._say(answer, SPEEDS[0])
        outcomes = set()
        for speed in (*SPEEDS[1:], None):
            if self._is_at(before) and self.replies[-1].startswith("Did you say"):
                outcomes.add("confirmed")
                self._say("Yes." if self._would_be_right(answer) else "No.")
            if self._is_at(after):
                break
            if self.interview.mode.lineup:  # too late to mend
                outcomes.add("lost")
                break
            if speed is None:
                outcomes.add("typed")
                self._type(answer, before)
                self._typed_house |= before.house != after.house
            elif self._is_at(before):
                outcomes.add("repeated")
                self._say(answer, speed)
            else:
                outcomes.add("corrected")
                if speed == SPEEDS[1] and len(answer.split()) > 2:
                    self._say(f"No, {answer}", speed)
                else:
                    for slower in SPEEDS:
                        if not self._is_at(before):
                            self._say("Go back.", slower)
                    self._say(answer, speed)
        self.counts.update(outcomes | ({"again"} if outcomes - {"confirmed"} else set()))

    def _is_at(self, draft: Draft) -> bool:
        def seen(one: Draft) -> object:
            return (
                replace(one, house=House("", ()), answered=()),
                essence(one.house),
                {*one.answered},
            )

        return seen(self.interview.mode.draft) == seen(draft)

    def _would_be_right(self, answer: str) -> bool:
        def words(text: str) -> set[str]:
            return {w.strip(".,?") for w in text.lower().split()} - {"a", "an", "the", "and"}

        return words(self.replies[-1].removeprefix("Did you say")) == words(answer)

    def _type(self, answer: str, before: Draft) -> None:
        for _ in range(2 * TRIES):
            if not self._is_at(before):
                self.interview.read("go back", self._now)
        self.replies += [reply.say for reply in self.interview.read(answer, self._now)]

    def _say(self, text: str, speed: float = 1.0) -> None:
        dry, place = clip(self.voice, text, speed), rooms.DISTANCES["close"]
        self.seconds += len(dry) / RATE
        babble = [clip(self.voice, line) for line in SET["homes"][self.home]["answers"]]
        count = len(dry) + int((rooms.LEAD + TAIL) * RATE)
        background = rooms.noise(self._noise, count, self._rng, babble)
        sound = rooms.stage(dry, place, SET["reverberation"], background, place.snr, self._rng)
        if VERBOSE:
            print(f"  > {text}")
        for at in range(0, len(sound) - FRAME, FRAME):
            self._now += FRAME / RATE
            for heard in self._listeners.listener(FILE).feed(sound[at : at + FRAME], self._now):
                replies = [] if self.interview.mode.lineup else self.interview.hear(heard)
                self.replies += [reply.say for reply in replies if reply.say]
                if VERBOSE:
                    hypotheses = "; ".join(f"{h.text} {h.cost:.1f}" for h in heard.hypotheses[:4])
                    print(f"    [{hypotheses}] {[reply.say for reply in replies]}")


def report(title: str, families: list[Family], voice: SystemVoice) -> None:
    @cache
    def length(text: str) -> float:
        samples, rate = voice.render(text, 1.0)
        return len(samples) / rate

    counts = sum((family.counts for family in families), Counter[str]())
    five = [f for f in families if len(SET["homes"][f.home]["rooms"]) == 5]
    seconds = [family.seconds + sum(map(length, family.replies)) for family in five]
    print(f"{title}: {counts['interviews']} interviews, {counts['answers']} answers")
    for key in ("again", "repeated", "corrected", "confirmed", "typed", "lost"):
        print(f"  {key}: {counts[key]} ({counts[key] / counts['answers']:.1%})")
    print(f"  houses right by voice alone: {counts['right']}")
    print(
        f"  seconds of speech, five rooms: median {np.median(seconds):.0f}, most {max(seconds):.0f}"
    )


def pairs(group: str) -> Iterator[tuple[str, str]]:
    for name, home in SET["homes"].items():
        for kind, voices in SET["voices"].items():
            if group == (kind if (kind == "unseen") == home.get("unseen", False) else "half-seen"):
                yield from ((voice, name) for voice in voices)


def main(groups: list[str]) -> None:
    referee, everyone = SystemVoice(), []
    for group in groups:
        families = []
        for voice, home in pairs(group):
            families.append(Family(voice, home).play())
            print(voice, home, dict(families[-1].counts), flush=True)
        report(group, families, referee)
        everyone += families
    report("together", everyone, referee)
    referee.close()


if __name__ == "__main__":
    main([group for group in GROUPS if group in sys.argv] or GROUPS)
