"""One running referee: every input goes through one queue, and every change to the disk first."""

import gc
import queue
import time
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from voice_ref.cli.recognizers import Engine, RecognizerChoice, match_grammar
from voice_ref.cli.voices import VoiceName, load_voice
from voice_ref.devices.awake import Awake
from voice_ref.devices.microphone import Block, Converter, Microphone, is_stale
from voice_ref.devices.recording import blocks_of
from voice_ref.devices.speaker import Speaker
from voice_ref.errors import UserError
from voice_ref.heard import Heard
from voice_ref.hearing.ear import Ear
from voice_ref.hearing.grammar import Grammar
from voice_ref.language.wording import say
from voice_ref.referee.messages import Notice, Reply, Verdict
from voice_ref.referee.referee import Referee
from voice_ref.sound import RATE, resample
from voice_ref.speaking.mouth import Mouth
from voice_ref.speaking.sounds import TUNES
from voice_ref.storage.folders import home
from voice_ref.storage.journal import Journal
from voice_ref.storage.settings import write_settings
from voice_ref.terminal.lines import LONGEST_LINE
from voice_ref.terminal.view import View

POLL = 0.25  # seconds between looks at the clock
LONGEST_GOODBYE = 30.0


@dataclass(frozen=True)
class Typed:
    line: str | None  # None at the end of input


class Session(ExitStack):
    def __init__(
        self, referee: Referee, view: View, choice: RecognizerChoice, journal: Journal | None
    ) -> None:
        super().__init__()
        self.referee, self._view, self._choice, self._journal = referee, view, choice, journal
        self._inbox: queue.SimpleQueue[Typed | Block | Notice] = queue.SimpleQueue()
        self._settings = referee.settings
        self._awake = Awake()
        self._grammar: Grammar | None = None
        self._mouth: Mouth | None = None
        self._speaker: Speaker | None = None
        self._microphone: Microphone | None = None
        self._ear: Ear | None = None  # the microphone's
        self._file_ear: Ear | None = None
        self._heard, self._played = Converter(), Converter()
        self._previous: Block | None = None
        self._sounds = False
        self._skew = 0.0  # a heard file moves the clock on by its own length
        self._faults: set[str] = set()
        self.callback(view.close)
        self.callback(self._heard.close)
        self.callback(self._played.close)
        self.callback(self._awake.keep, False)

    @property
    def now(self) -> float:
        return time.monotonic() + self._skew

    def open_speaker(self, name: str | None, voice: VoiceName, *, sounds: bool) -> None:
        self._sounds = sounds
        self._speaker = Speaker(name)
        self.callback(self._speaker.close)
        self._mouth = Mouth(
            load_voice(voice, self.warn),
            self._speaker,
            lambda fault: self._inbox.put(Notice("fault", fault)),
        )
        self.callback(self._mouth.close)

    def open_microphone(self, name: str | None) -> None:
        self._microphone = Microphone(name, self._inbox.put)
        self.callback(self._microphone.close)
        self._ear = self.new_ear()

    def new_ear(self) -> Ear:
        if self._grammar is None:
            recognizer = self._choice.load(self.warn)
            if recognizer.name == Engine.POCKETSPHINX and self._choice.engine is None:
                self.announce(Notice("notice", say("tell", "fallback")))
            self._grammar, notes = match_grammar(recognizer, self.referee)
            for note in notes:
                self.announce(Notice("notice", note))
        return Ear(self._grammar.decoder(), self.referee.patience)

    def run(self, *, resumed: bool) -> None:
        trouble = self._save()
        self._view.read_lines(lambda line: self._inbox.put(Typed(line)))
        if self._microphone:
            gc.freeze()  # collecting all that was loaded would stall the speaker
            self._microphone.start()
        self.announce(self.referee.greet(self.now, resumed=resumed))
        if trouble:
            self.announce(trouble)
        self._view.ready(self.referee.match.state)
        while not self.referee.finished:
            self._awake.keep(self._microphone is not None and not self.referee.match.finished)
            try:
                item = self._inbox.get(timeout=POLL)
            except queue.Empty:
                item = None
            if isinstance(item, Block) and self._ear:
                self._listen(self._ear, item)
            elif isinstance(item, Notice):
                self.warn(item.text)
            elif isinstance(item, Typed) and item.line is not None:
                self._read(item.line)
            elif isinstance(item, Typed) and not self._microphone:
                break
            self._tick(self.now, self._ear)
        self.finish_speaking()

    def hear_file(self, path: Path) -> None:
        ear = self._file_ear = self._file_ear or self.new_ear()
        converter, start = Converter(), self.now
        end = start
        try:
            for block in blocks_of(path, start):
                end = block.end
                self._rule(ear.feed(converter.convert(block), end), at=end - start)
                self._tick(end, ear)
        finally:
            self._rule(ear.flush(end), at=end - start)
            self._skew = end - time.monotonic()

    def play_aloud(self, path: Path) -> None:
        """Play a recording on the speaker, if there is one, and wait for its end."""
        if self._speaker:
            converter = Converter()
            samples = np.concatenate([converter.convert(block) for block in blocks_of(path, 0)])
            self._speaker.play(resample(samples, RATE, self._speaker.rate), "")
            self.finish_speaking()

    def announce(self, notice: Notice) -> None:
        self._view.notice(notice)
        self._say(notice.text)

    def warn(self, text: str) -> None:
        """Show a fault, once."""
        if text not in self._faults:
            self._faults.add(text)
            self._view.notice(Notice("warning", text))

    def finish_speaking(self) -> None:
        deadline = time.monotonic() + LONGEST_GOODBYE
        while self._mouth and self._mouth.busy and time.monotonic() < deadline:
            time.sleep(0.05)

    def _read(self, line: str) -> None:
        state = self.referee.match.state
        if len(line.encode()) > LONGEST_LINE:
            too_long = say("tell", "too_long", limit=LONGEST_LINE)
            self._deliver([Reply(Verdict.IGNORED, too_long, state)], typed=True)
        elif line.startswith("@"):
            self._file_ear = self._file_ear or self.new_ear()  # with no recogniser, give up
            try:
                self.hear_file(Path(line[1:].strip()))
            except UserError as error:
                self._deliver([Reply(Verdict.IGNORED, str(error), state, line)], typed=True)
        elif line.strip():
            self._deliver(self.referee.read(line.strip(), self.now), typed=True)
        if not self._microphone:
            self._view.ready(self.referee.match.state)

    def _listen(self, ear: Ear, block: Block) -> None:
        if speaker := self._speaker:
            while speaker.played and speaker.played[0].end <= block.end:
                ear.echo.played(self._played.convert(speaker.played.popleft()))
            while speaker.begun:
                text, start, end = speaker.begun.popleft()
                ear.own_voice.spoke(text, start + self._skew, end + self._skew)
        stale = is_stale(block, self._previous, time.monotonic(), time.time())
        self._previous = block
        if stale:
            ear.flush(self.now)
            return
        self._rule(ear.feed(self._heard.convert(block), block.end + self._skew))
        self._view.level(ear.level.now)

    def _tick(self, now: float, ear: Ear | None) -> None:
        if not ((ear and ear.busy) or (self._mouth and self._mouth.busy)):
            for notice in self.referee.tick(now):
                self.announce(notice)

    def _rule(self, utterances: Iterable[Heard], at: float | None = None) -> None:
        for heard in utterances:
            self._deliver(self.referee.hear(heard), typed=False, at=at)

    def _deliver(self, replies: list[Reply], *, typed: bool, at: float | None = None) -> None:
        trouble = self._save()
        if self._mouth and any(reply.verdict is not Verdict.IGNORED for reply in replies):
            self.referee.unsaid = self._mouth.hush() or self.referee.unsaid
            self._chime(self._mouth, replies[-1])
            if self._ear:
                self._ear.own_voice.hushed(self.now)
        for reply in replies:
            if reply.verdict is not Verdict.IGNORED:
                self._say(reply.say)
            self._view.reply(reply, typed=typed, at=at)
        if trouble:
            self.announce(trouble)

    def _chime(self, mouth: Mouth, reply: Reply) -> None:
        name = "win" if reply.verdict is Verdict.APPLIED and reply.state.winner else reply.verdict
        if self._sounds and name in TUNES:
            mouth.chime(name, self.referee.settings.volume)

    def _say(self, text: str) -> None:
        if self._mouth and text:
            self._mouth.say(text, self.referee.settings.volume, self.referee.settings.speed)

    def _save(self) -> Notice | None:
        """Write what has changed. Returns what to tell the players the first time that fails."""
        entries = self.referee.take_unsaved()
        try:
            if self._journal:
                self._journal.write(entries)
            if self.referee.settings != self._settings:
                self._settings = self.referee.settings
                write_settings(home() / "settings.json", self._settings)
        except OSError as error:
            text = say("tell", "cannot_save", cause=error.strerror)
            if text not in self._faults:
                self._faults.add(text)
                return Notice("warning", text)
        return None
