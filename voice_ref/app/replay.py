"""Hearing a recording again, and comparing each ruling with the one that was recorded.

Before each utterance the match is put as it stood in the recording, so one ruling that differs
does not change all the later ones.
"""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from voice_ref.audio.listeners import FILE, MICROPHONE, Listeners
from voice_ref.audio.listening.echo import EchoCanceller
from voice_ref.audio.listening.own_speech import EchoPath
from voice_ref.audio.loading import RecognizerChoice
from voice_ref.dialogue.candidates import Candidate, Hearing
from voice_ref.dialogue.engine import Engine
from voice_ref.dialogue.inputs import Input
from voice_ref.dialogue.interview.draft import Memory, Presets
from voice_ref.dialogue.messages import Reply, heeded
from voice_ref.dialogue.preferences import Preferences
from voice_ref.errors import UserError
from voice_ref.game import RULEBOOKS
from voice_ref.game.history import MatchHistory
from voice_ref.game.house import House
from voice_ref.game.state import State
from voice_ref.language.wording import sentences
from voice_ref.samples import Samples
from voice_ref.storage.houses import read_house, sample_paths
from voice_ref.storage.recording import (
    Position,
    Ruling,
    Run,
    Sound,
    Spoke,
    read_events,
    read_frames,
)
from voice_ref.utterance import Finality, Hypothesis, Utterance

PATHS = {FILE: EchoPath.NONE, MICROPHONE: EchoPath.FIXED}


@dataclass(frozen=True)
class Comparison:
    at: float
    then: Ruling | None  # None if nothing was heard there at the time
    now: tuple[Reply, ...] = ()  # none if nothing is heard there now
    is_same_effect: bool = True  # on the match
    # If it has a label:
    is_right: bool | None = None
    hearing: Hearing | None = None
    wanted: Candidate | None = None

    @property
    def say(self) -> str:
        return sentences(*(reply.say for reply in self.now))

    @property
    def differs(self) -> bool:
        then = [v for v in self.then.verdicts if v != "ignored"] if self.then else []
        now = [reply.verdict for reply in heeded(self.now)]
        return then != now or not self.is_same_effect


class _RecordedEcho(EchoCanceller):
    level = 0.0

    def cancel(self, frame: Samples) -> tuple[Samples, float]:
        return frame, self.level


class Replay:
    def __init__(self, folder: Path, choice: RecognizerChoice) -> None:
        run, *self._events = read_events(folder)
        assert isinstance(run, Run)
        memory = Memory(samples={h.name: h for h in map(read_house, sample_paths())})
        self._engine = Engine(Preferences(run.settings, call_word=run.call_word), lambda: memory)
        self._engine.modes.open_interview(Presets())
        self._listeners = Listeners(choice, self._engine, lambda notice: None, self._rule)
        self._folder, self._echo = folder, _RecordedEcho()
        self._spoken = [e for e in self._events if isinstance(e, Ruling) and not e.typed]
        self._due = [e for e in self._events if not isinstance(e, Sound) and e not in self._spoken]
        self._house: House | None = None
        self._position: Position | None = None
        self._found: list[Comparison] = []

    def run(self) -> list[Comparison]:
        sounds = (self._frames(event) for event in self._events if isinstance(event, Sound))
        try:
            self._catch_up(next((e.at for e in self._events if isinstance(e, Sound)), 0.0))
            self._engine.greet(0.0)
            for end, source, frame, echo in heapq.merge(*sounds, key=lambda item: item[0]):
                self._hear(source, frame, echo, end)
            self._listeners.merger.pass_on(float("inf"))
        finally:
            self._listeners.close()
        seen = [found.then for found in self._found]
        lost = (then for then in self._spoken if then not in seen)
        self._found += (
            Comparison(then.at, then, is_right=None if then.meant is None else not then.meant)
            for then in lost
        )
        return sorted(self._found, key=lambda found: found.at)

    def _frames(self, sound: Sound) -> Iterator[tuple[float, str, Samples | None, float]]:
        end = sound.at
        for end, frame, echo in read_frames(self._folder, sound):
            yield end, sound.source, frame, echo
        yield end, sound.source, None, 0.0

    def _hear(self, source: str, frame: Samples | None, echo: float, end: float) -> None:
        listeners = self._listeners
        self._catch_up(end, whole=not listeners.busy)
        listener, self._echo.level = listeners.listener(source), echo
        listener.echo, listener.echo_path = self._echo, PATHS.get(source, EchoPath.MOVING)
        listener.alone = listeners.merger.is_alone(source, end)
        heard = listener.flush(end) if frame is None else listener.feed(frame, end)
        level, noise = listener.level.now, listener.level.noise
        listeners.merger.sounded(source, end, level, noise, busy=listener.busy, carrier=None)
        listeners.merger.add(source, heard, end)

    def _catch_up(self, now: float, *, whole: bool = True) -> None:
        """Without `whole`, someone is speaking, and the match must stay as they found it."""
        while due := [e for e in self._due[:8] if e.at <= now and (whole or isinstance(e, Spoke))]:
            self._due.remove(event := due[0])
            if isinstance(event, Spoke):
                self._listeners.own_speech.spoke(event.text, event.at, event.end)
            elif isinstance(event, Ruling):
                self._engine.handle(Input.typed(event.heard, event.end))
            elif isinstance(event, Position):
                self._position = event
                self._house = event.house or self._house
                self._restore()

    def _restore(self) -> None:
        position, match = self._position, self._engine.modes.match
        if not position or (
            match
            and (replace(match.state, house=None), match.match.game.house)
            == (position.state, self._house)
        ):
            return
        if not (self._house and position.rules in RULEBOOKS):
            raise UserError(f"{self._folder} has a position with no house or rules.")
        game = RULEBOOKS[position.rules](self._house)
        self._engine.modes.open_match(MatchHistory(game, position.state))

    def _state_after(self, ruling: Ruling) -> State | None:
        """As it was recorded."""
        positions = (e for e in self._events if isinstance(e, Position) and e.at <= ruling.end)
        states = [None, *(position.state for position in positions)]
        return states[-1]

    def _rule(self, heard: Utterance, source: str) -> Finality:
        def overlap(then: Ruling) -> float:
            return min(then.end, heard.end) - max(then.at, heard.start)

        self._catch_up(heard.start)
        self._restore()
        engine, given = self._engine, Input.spoken(heard)
        then = max((one for one in self._spoken if overlap(one) > 0), key=overlap, default=None)
        found, decision = Comparison(heard.start, then), engine.interpret(given)
        if then and then.meant is not None:
            wanted = Candidate(Hypothesis(""))
            if then.meant:
                wanted = engine.interpret(Input.typed(then.meant, heard.start)).chosen
            taken = None if decision.is_unsure else decision.chosen.upshot
            is_right = taken == wanted.upshot and not (then.meant and taken is None)
            hearing = engine.playing.hearing(given) if engine.playing else None
            found = replace(found, is_right=is_right, hearing=hearing, wanted=wanted)
        response = engine.commit(decision)
        replies = tuple(message for message in response.messages if isinstance(message, Reply))
        recorded = self._state_after(then) if then else None
        is_same = not (recorded and engine.state) or _effect(recorded) == _effect(engine.state)
        self._found.append(replace(found, now=replies, is_same_effect=is_same))
        return response.finality


def _effect(state: State | None) -> object:
    """What the players see of it. A new deal is not the same twice."""
    if not state:
        return None
    fighters = [
        (p.name, p.room, p.stun_ends, p.down, p.out, p.cards_left, p.guardian)
        for p in state.players
    ]
    return fighters, state.clock, state.waiting, state.broken
