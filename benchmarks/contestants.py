"""The referee, and what a user would otherwise build, behind one interface."""

import json
import os
import time
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import vosk
from rapidfuzz import fuzz, process, utils

from simulation.corpus import WORDINGS, kind_of
from simulation.driver import refereeing
from simulation.hearing import listener_for
from voice_ref.dialogue.match import apply
from voice_ref.dialogue.match.revision import TableManners
from voice_ref.dialogue.messages import Verdict
from voice_ref.game.history import MatchHistory
from voice_ref.game.house import Exit
from voice_ref.game.plays import Play
from voice_ref.language.phrases import expand
from voice_ref.samples import FRAME, RATE, Samples, to_int16

PAGE = os.sysconf("SC_PAGE_SIZE")
NEAR_ENOUGH = 70  # of 100, for the baseline to take a phrase


@dataclass
class Run:
    decided: float | None = None  # seconds of sound, and of work on its last block
    spoke: bool = False
    cpu: float = 0.0
    megabytes: list[float] = field(default_factory=list)  # resident, after each quarter


class Contestant:
    def listen(self, match: MatchHistory, sound: Samples, played: Samples | None = None) -> Run:
        """Feed the sound block by block. `played` is what the speaker gave meanwhile."""
        self.begin(match)
        run, began = Run(), time.process_time()
        for at in range(0, len(sound) - FRAME + 1, FRAME):
            state, before, end = match.state, time.process_time(), (at + FRAME) / RATE
            source = None if played is None else played[at : at + FRAME]
            run.spoke |= self.feed(sound[at : at + FRAME], source, end)
            if match.state != state:
                run.decided = end + time.process_time() - before
            if (at + FRAME) % (len(sound) // FRAME // 4 * FRAME) == 0:
                run.megabytes.append(
                    int(Path("/proc/self/statm").read_text().split()[1]) * PAGE / 1e6
                )
        run.cpu = time.process_time() - began
        return run

    def begin(self, match: MatchHistory) -> None:
        raise NotImplementedError

    def feed(self, block: Samples, played: Samples | None, end: float) -> bool:
        """Whether it answers."""
        raise NotImplementedError


class VoiceRef(Contestant):
    def begin(self, match: MatchHistory) -> None:
        self._referee = refereeing(match)
        self._ear = listener_for(self._referee)

    def feed(self, block: Samples, played: Samples | None, end: float) -> bool:
        if played is not None:
            self._ear.echo.played(played)
        replies = [r for heard in self._ear.feed(block, end) for r in self._referee.hear(heard)]
        return any(reply.verdict is not Verdict.IGNORED for reply in replies)


class Baseline(Contestant):
    """Open-vocabulary Vosk with its own end-pointing, and the nearest legal phrase.

    To be fair to it, its phrases are every wording that the synthetic players use.
    """

    def __init__(self) -> None:
        vosk.SetLogLevel(-2)
        self._kaldi = vosk.KaldiRecognizer(vosk.Model(os.environ["VOICE_REF_MODEL"]), RATE)

    def begin(self, match: MatchHistory) -> None:
        self._match = match
        self._kaldi.FinalResult()

    def feed(self, block: Samples, played: Samples | None, end: float) -> bool:
        if not self._kaldi.AcceptWaveform(to_int16(block).tobytes()):
            return False
        if not (text := json.loads(self._kaldi.Result())["text"]):
            return False
        game, phrases = self._match.game, {}
        for play in reversed(game.legal_plays(self._match.state)):
            phrases |= dict.fromkeys(_wordings(game.name, play), play)
        near = process.extractOne(
            utils.default_process(text), list(phrases), scorer=fuzz.ratio, score_cutoff=NEAR_ENOUGH
        )
        return bool(near and apply.play_chosen(self._match, TableManners(), phrases[near[0]]))


@cache
def _wordings(rules: str, play: Play) -> list[str]:
    place = play.place.name if isinstance(play.place, Exit) else play.place
    slots = {"name": play.target, "place": place, "object": play.object, "move": play.move}
    return [
        " ".join(utils.default_process(phrase.format(target=target, **slots)).split())
        for phrase in expand(WORDINGS[rules].get(kind_of(play), []))
        for target in ("you", "him", play.target)
    ]


CONTESTANTS = {"voice-ref": VoiceRef, "baseline": Baseline}
