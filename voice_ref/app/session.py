"""One running referee: every input goes through one queue, and every change to the disk first."""

import gc
import queue
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from voice_ref.app.autosave import Autosave
from voice_ref.app.keep_awake import Awake
from voice_ref.audio.device_manager import DeviceManager
from voice_ref.audio.devices.converter import Converter
from voice_ref.audio.devices.microphone import Block
from voice_ref.audio.devices.sound_file import blocks_of
from voice_ref.audio.listeners import FILE, MICROPHONE, Listeners, Stream
from voice_ref.audio.loading import RecognizerChoice
from voice_ref.dialogue.engine import Engine
from voice_ref.dialogue.inputs import Input, Source
from voice_ref.dialogue.messages import Message, Notice, Reply, Verdict, heeded
from voice_ref.errors import UserError
from voice_ref.language.wording import say
from voice_ref.samples import Samples
from voice_ref.terminal.lines import LONGEST_LINE, is_too_long, pasted_path
from voice_ref.terminal.view import View
from voice_ref.utterance import Finality, Utterance

POLL = 0.25  # seconds between looks at the clock


@dataclass(frozen=True)
class Typed:
    line: str | None  # None at the end of input


@dataclass(frozen=True)
class Delivery:
    messages: Sequence[Message]
    source: str  # the microphone or the page that led to them, if one did
    given: Input | None = None


Job = Callable[[], None]


class Session(ExitStack):
    def __init__(
        self, engine: Engine, view: View, choice: RecognizerChoice, autosave: Autosave | None
    ) -> None:
        super().__init__()
        self.engine, self._view, self._autosave = engine, view, autosave
        self.inbox: queue.SimpleQueue[Typed | Block | Notice | Job] = queue.SimpleQueue()
        self.watchers: list[Callable[[Delivery], None]] = []
        self.callback(view.close)
        self.devices = self.enter_context(DeviceManager(self.inbox.put))
        self.periodic_jobs: list[Job] = [
            self.devices.check
        ]  # after each input, and at least every POLL
        self.listeners = Listeners(
            choice, engine, self._tell, self._take_utterance, self.devices.phones
        )
        self.callback(self.listeners.close)
        self._awake = Awake()
        self.callback(self._awake.keep, False)
        self._skew = 0.0  # a heard file moves the clock on by its own length
        self._faults: set[str] = set()
        self.has_effects = True
        self._colour = ""  # the commentary that ends what is being said

    @property
    def now(self) -> float:
        return time.monotonic() + self._skew

    @property
    def view(self) -> View:
        return self._view

    def run(self, *, typing: bool = True) -> None:
        if typing:
            self._view.read_lines(lambda line: self.inbox.put(Typed(line)))
        if self.devices.listens:
            self.listeners.listener(MICROPHONE)
            gc.freeze()  # collecting all that was loaded would stall the speaker
        self.devices.start()
        self.deliver(self.engine.greet(self.now))
        self._view.ready(self.engine.state)
        while not self.engine.finished and self._take_input():
            state = self.engine.state
            is_idle = self.engine.modes.asleep or bool(state and state.winner)
            self._awake.keep(self.devices.listens and not is_idle)
            self.listeners.merger.pass_on(self.now)
            self._give_way()
            self._tick(self.now)
            for job in self.periodic_jobs:
                job()
        self.devices.finish_speaking()

    def hear_file(self, path: Path) -> None:
        converter, start = Converter(), self.now
        end = start
        try:
            for block in blocks_of(path, start):
                end = block.end
                self._take_from_file(
                    self.listeners.listener(FILE).feed(converter.convert(block), end), end - start
                )
                self._tick(end)
        finally:
            self._take_from_file(self.listeners.listener(FILE).flush(end), end - start)
            self._skew = end - time.monotonic()

    def hear_stream(self, stream: Stream, samples: Samples, end: float) -> None:
        """Take a phone's sound, which ends at this time on the monotonic clock."""
        self.listeners.note_speech(self.devices.speaker, time.monotonic(), self._skew)
        utterances = self.listeners.feed(stream, samples, end, self.devices.speaker, self._skew)
        self.listeners.merger.add(stream.source, utterances, self.now)

    def handle(self, given: Input, *, at: float | None = None, source: str = "") -> Finality:
        response = self.engine.handle(given)
        self.deliver(response.messages, given.source, at=at, source=source, given=given)
        return response.finality

    def deliver(
        self,
        messages: Sequence[Message],
        came_by: Source = Source.MICROPHONE,
        *,
        at: float | None = None,
        source: str = "",
        given: Input | None = None,
    ) -> None:
        """Save what has changed, and then say and show it. A reply cuts earlier speech short."""
        messages = [
            m for m in messages if self.has_effects or not (isinstance(m, Notice) and m.sound)
        ]
        if not messages:
            return
        trouble = self._autosave.save() if self._autosave else []
        settings = self.engine.preferences.settings
        replies = [reply for reply in heeded(messages) if not reply.is_private]
        if replies:
            if unsaid := self.devices.hush():
                self.engine.mode.conversation.cut_short(unsaid)
            if not (given and given.source is Source.BUTTON and replies[-1].draft):
                self.devices.chime(replies[-1].sound, settings)
            self.listeners.hushed(self.now)
        # With no grammar, a caption that is read aloud would be heard word for word.
        if self.engine.preferences.plain or self.engine.mode.takes_any_words:
            now = given.utterance.end if given else self.now
            self.listeners.own_speech.shown(" ".join(m.text for m in messages), now)
        self._view.show(self.engine.snapshot())
        for message in (*messages, *trouble):
            if isinstance(message, Notice):
                if message.sound:
                    self.devices.play_effect(message.sound, settings)
                self.devices.say("" if message.is_silent else message.text, settings)
                self._view.notice(message)
            else:
                self.devices.say(message.say if message in replies else "", settings)
                self._view.reply(message, came_by, at)
                self._view.explain(message)
        last = messages[-1]
        if isinstance(last, Notice) or heeded(messages):
            self._colour = (
                last.text if isinstance(last, Notice) and last.kind == "commentary" else ""
            )
        for watcher in self.watchers:
            watcher(Delivery((*messages, *trouble), source, given))

    def warn(self, text: str) -> None:
        """Show a fault, once."""
        if text not in self._faults:
            self._faults.add(text)
            self._view.notice(Notice("warning", text))

    def _tell(self, notice: Notice) -> None:
        if notice.kind == "warning":
            self.warn(notice.text)
        else:
            self.deliver([notice])

    def _take_input(self) -> bool:
        """Deal with the next input, if one comes soon. False when no more can come."""
        try:
            item = self.inbox.get(timeout=POLL)
        except queue.Empty:
            return True
        if isinstance(item, Block):
            utterances = self.listeners.listen(item, self.devices.speaker, self._skew)
            self.listeners.merger.add(MICROPHONE, utterances, self.now)
            self._view.level(self.listeners.listener(MICROPHONE).level.now)
        elif isinstance(item, Notice):
            self._tell(item)
        elif not isinstance(item, Typed):
            item()
        elif item.line is None:
            return self.devices.listens
        else:
            self._read(item.line)
        return True

    def _read(self, line: str) -> None:
        state = self.engine.state
        if is_too_long(line):
            too_long = say("tell", "too_long", limit=LONGEST_LINE)
            self.deliver([Reply(Verdict.IGNORED, too_long, state)], Source.KEYBOARD)
        elif line.startswith("@"):
            self.listeners.listener(FILE)  # with no recogniser, give up
            try:
                self.hear_file(pasted_path(line[1:].strip()))
            except UserError as error:
                self.deliver([Reply(Verdict.IGNORED, str(error), state, line)], Source.KEYBOARD)
        else:
            self.handle(Input.typed(line.strip(), self.now))
        if not self.devices.listens:
            self._view.ready(self.engine.state)

    def _give_way(self) -> None:
        """Commentary stops as soon as anyone speaks."""
        sentence = self.listeners.last_sentence
        if sentence and sentence in self._colour and self.listeners.hears_a_voice:
            self._colour = ""
            self.devices.hush()
            self.listeners.hushed(self.now)

    def _tick(self, now: float) -> None:
        if not (self.listeners.busy or self.devices.speaking or self.devices.phones.busy):
            self.deliver(self.engine.tick(now))

    def _take_from_file(self, utterances: Iterable[Utterance], at: float) -> None:
        for heard in utterances:
            self.handle(Input.spoken(heard), at=at)

    def _take_utterance(self, heard: Utterance, source: str) -> Finality:
        return self.handle(Input.spoken(heard), source=source)
