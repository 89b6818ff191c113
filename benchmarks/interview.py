"""A first run, spoken by ten synthetic families from across a simulated room.

A family answers the question that it is asked. It says "yes" to what is true and "no" to what is
not, and takes back an answer that was read back wrongly. It never types or spells.
"""

import argparse
import random
import tomllib
from statistics import median
from typing import Any

import numpy as np

from benchmarks.limits import print_limits
from simulation import corpus, rooms
from simulation.driver import Driver
from simulation.hearing import listener_for
from simulation.voices import kept_speech
from voice_ref.audio.speech.voice import SystemVoice
from voice_ref.dialogue.engine import Engine
from voice_ref.dialogue.interview.draft import Ask, Draft, Memory, Presets
from voice_ref.dialogue.messages import Message, Notice
from voice_ref.dialogue.preferences import Preferences
from voice_ref.language.phrases import name_words
from voice_ref.samples import FRAME, RATE

SET = tomllib.loads((corpus.SETS / "interview.toml").read_text(encoding="utf-8"))
ANSWERS = {Ask.PLAYERS: "players", Ask.START: "start", Ask.EXITS: "exits", Ask.CARDS: "cards"}
MOST_BREATHS = 12
TAIL = 3.5  # seconds of the room after an answer, which is more than the referee waits


class Family:
    def __init__(self, number: int, referees_voice: SystemVoice) -> None:
        self._home: dict[str, Any] = SET["families"][number]
        self._voice = corpus.settings("held-out")["voices"][number]
        self._noise = SET["noises"][number % len(SET["noises"])]
        self._rng, self._referees_voice = np.random.default_rng(number), referees_voice
        engine = Engine(Preferences(has_show=True), Memory, random.Random(number))
        engine.modes.open_interview(Presets())
        self._referee, self._interview, self._now = Driver(engine), engine.mode, 0.0
        self.seconds, self.breaths, self.log = 0.0, 0, list[str]()

    def set_up(self) -> bool:
        """Whether the first turn is reached, with the right players, rooms and Exits."""
        self._listen_to(self._referee.greet(0))
        while not self._referee.playing and self.breaths < MOST_BREATHS:
            self._say(self._answer())
        draft = self._interview.draft
        return bool(self._referee.playing) and _facts(draft) == self._truth()

    def _truth(self) -> set[object]:
        starts, ways = self._home["rooms"], self._home["ways_out"]
        return {
            *(name_words(name) for name in (*starts, *starts.values(), *ways)),
            *((name_words(a), name_words(b)) for a, b in (*starts.items(), *ways.items())),
        }

    def _answer(self) -> str:
        interview, question = self._interview, self._interview.question
        if interview.is_confirming:
            names = {word for fact in self._truth() for word in fact if isinstance(word, str)}
            names |= {"back", "cards"}  # "Did you say go back?" and "Shall I note dealt cards?"
            return "Yes." if names & set(name_words(interview.standing())) else "No."
        if _facts(interview.draft) - self._truth():
            return "Go back."
        if question.ask is Ask.EXIT_ROOM:
            ways = self._home["ways_out"]
            return f"The {next((r for r in ways if ways[r] == question.about), [*ways][-1])}."
        return self._home[ANSWERS.get(question.ask, "players" if not question.about else "exits")]

    def _say(self, text: str) -> None:
        speed = 1 - 0.05 * min(self.log.count(f"> {text}"), 4)  # people slow down to repeat
        dry, place = kept_speech(self._voice, text, speed), rooms.DISTANCES["across"]
        count = len(dry) + int((rooms.LEAD + TAIL) * RATE)
        noise = rooms.noise(self._noise, count, self._rng, [])
        sound = rooms.stage(dry, place, SET["reverberation"], noise, place.snr, self._rng)
        self.seconds, self.breaths = self.seconds + len(dry) / RATE, self.breaths + 1
        self.log.append(f"> {text}")
        listener = listener_for(self._referee)
        for at in range(0, len(sound) - FRAME, FRAME):
            self._now += FRAME / RATE
            for heard in listener.feed(sound[at : at + FRAME], self._now):
                self._listen_to([] if self._referee.playing else self._referee.hear(heard))

    def _listen_to(self, messages: list[Message]) -> None:
        for message in messages:
            if message.text and not (isinstance(message, Notice) and message.is_silent):
                samples, rate = self._referees_voice.render(message.text, 1.0)
                self.seconds += len(samples) / rate
                self.log.append(message.text)


def _facts(draft: Draft) -> set[object]:
    pairs = [(e.name, e.room) for e in draft.entrants if e.room]
    pairs += [(way.room, way.name) for way in draft.house.exits]
    return {
        *map(name_words, (*draft.names, *draft.house.room)),
        *((name_words(a), name_words(b)) for a, b in pairs),
    }


def main() -> None:
    parser = argparse.ArgumentParser("scripts/benchmark interview", description=__doc__)
    parser.add_argument("--every", type=int, default=1, help="take every Nth family")
    parser.add_argument("--verbose", action="store_true", help="print what both sides say")
    options, voice = parser.parse_args(), SystemVoice()
    families = [Family(n, voice) for n in range(0, len(SET["families"]), options.every)]
    failed = 0
    for number, family in enumerate(families, 1):
        failed += not (is_right := family.set_up())
        outcome = "right" if is_right else "wrong"
        print(f"Family {number}: {outcome}, {family.breaths} answers, {family.seconds:.0f} s")
        print(*(f"    {line}\n" for line in family.log if options.verbose), sep="", end="")
    voice.close()
    print_limits(
        {
            "Share of families that went wrong": (failed / len(families), 0.1),
            "Sound up to the first turn, median (s)": (median(f.seconds for f in families), 60),
        }
    )


if __name__ == "__main__":
    main()
