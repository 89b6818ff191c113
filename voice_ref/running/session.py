"""One running referee: every input goes through one queue, and every change to the disk first."""

import gc
import queue
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from voice_ref.devices.awake import Awake
from voice_ref.devices.converter import Converter
from voice_ref.devices.microphone import Block
from voice_ref.devices.recording import blocks_of
from voice_ref.errors import UserError
from voice_ref.heard import Heard
from voice_ref.hearing.merging import Ruled
from voice_ref.hosting.host import Host
from voice_ref.language.wording import say
from voice_ref.referee.messages import Message, Notice, Reply, Verdict
from voice_ref.running.ears import FILE, MICROPHONE, Ears, Stream
from voice_ref.running.keeper import Keeper
from voice_ref.running.recognizers import RecognizerChoice
from voice_ref.running.sound import Sound
from voice_ref.sound import Samples
from voice_ref.terminal.lines import LONGEST_LINE, is_too_long, pasted_path
from voice_ref.terminal.view import View

POLL = 0.25  # seconds between looks at the clock


@dataclass(frozen=True)
class Typed:
    line: str | None  # None at the end of input


@dataclass(frozen=True)
class Delivery:
    messages: Sequence[Message]
    source: str  # the ear or the page that led to them, if one did


Job = Callable[[], None]


class Session(ExitStack):
    def __init__(
        self, host: Host, view: View, choice: RecognizerChoice, keeper: Keeper | None
    ) -> None:
        super().__init__()
        self.host, self._view, self._keeper = host, view, keeper
        self.inbox: queue.SimpleQueue[Typed | Block | Notice | Job] = queue.SimpleQueue()
        self.watchers: list[Callable[[Delivery], None]] = []
        self.callback(view.close)
        self.sound = self.enter_context(Sound(self.inbox.put))
        self.chores: list[Job] = [self.sound.check]  # after each input, and at least every POLL
        self.ears = Ears(choice, host, self._tell, self._rule_on, self.sound.relay)
        self.callback(self.ears.close)
        self._awake = Awake()
        self.callback(self._awake.keep, False)
        self._skew = 0.0  # a heard file moves the clock on by its own length
        self._faults: set[str] = set()

    @property
    def now(self) -> float:
        return time.monotonic() + self._skew

    @property
    def view(self) -> View:
        return self._view

    def run(self, *, typing: bool = True) -> None:
        if typing:
            self._view.read_lines(lambda line: self.inbox.put(Typed(line)))
        if self.sound.listens:
            self.ears.ear(MICROPHONE)
            gc.freeze()  # collecting all that was loaded would stall the speaker
        self.sound.start()
        self.deliver(self.host.greet(self.now))
        self._view.ready(self.host.state)
        while not self.host.finished and self._take_input():
            state = self.host.state
            self._awake.keep(self.sound.listens and not (state and state.winner))
            self.ears.merger.pass_on(self.now)
            self._tick(self.now)
            for chore in self.chores:
                chore()
        self.sound.finish_speaking()

    def hear_file(self, path: Path) -> None:
        converter, start = Converter(), self.now
        end = start
        try:
            for block in blocks_of(path, start):
                end = block.end
                self._rule(self.ears.ear(FILE).feed(converter.convert(block), end), end - start)
                self._tick(end)
        finally:
            self._rule(self.ears.ear(FILE).flush(end), end - start)
            self._skew = end - time.monotonic()

    def hear_stream(self, stream: Stream, samples: Samples, end: float) -> None:
        """Take a phone's sound, which ends at this time on the monotonic clock."""
        self.ears.note_speech(self.sound.speaker, time.monotonic(), self._skew)
        utterances = self.ears.feed(stream, samples, end, self.sound.speaker, self._skew)
        self.ears.merger.add(stream.source, utterances, self.now)

    def deliver(
        self,
        messages: Sequence[Message],
        *,
        typed: bool = False,
        at: float | None = None,
        source: str = "",
    ) -> None:
        """Save what has changed, and then say and show it. A reply cuts earlier speech short."""
        if not messages:
            return
        trouble = self._keeper.save() if self._keeper else []
        settings = self.host.preferences.settings
        replies = [m for m in messages if isinstance(m, Reply) and m.verdict is not Verdict.IGNORED]
        if replies:
            if (unsaid := self.sound.hush()) and self.host.playing:
                self.host.playing.clerk.unsaid = unsaid
            self.sound.chime(replies[-1].sound, settings)
            self.ears.hushed(self.now)
        for message in (*messages, *trouble):
            if isinstance(message, Notice):
                self.sound.say(message.text, settings)
                self._view.notice(message)
            else:
                self.sound.say(message.say if message in replies else "", settings)
                self._view.reply(message, typed=typed, at=at)
        for watcher in self.watchers:
            watcher(Delivery((*messages, *trouble), source))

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
            utterances = self.ears.listen(item, self.sound.speaker, self._skew)
            self.ears.merger.add(MICROPHONE, utterances, self.now)
            self._view.level(self.ears.ear(MICROPHONE).level.now)
        elif isinstance(item, Notice):
            self._tell(item)
        elif not isinstance(item, Typed):
            item()
        elif item.line is None:
            return self.sound.listens
        else:
            self._read(item.line)
        return True

    def _read(self, line: str) -> None:
        state = self.host.state
        if is_too_long(line):
            too_long = say("tell", "too_long", limit=LONGEST_LINE)
            self.deliver([Reply(Verdict.IGNORED, too_long, state)], typed=True)
        elif line.startswith("@"):
            self.ears.ear(FILE)  # with no recogniser, give up
            try:
                self.hear_file(pasted_path(line[1:].strip()))
            except UserError as error:
                self.deliver([Reply(Verdict.IGNORED, str(error), state, line)], typed=True)
        else:
            self.deliver(self.host.read(line.strip(), self.now), typed=True)
        if not self.sound.listens:
            self._view.ready(self.host.state)

    def _tick(self, now: float) -> None:
        if not (self.ears.busy or self.sound.speaking or self.sound.relay.busy):
            self.deliver(self.host.tick(now))

    def _rule(self, utterances: Iterable[Heard], at: float) -> None:
        for heard in utterances:
            self.deliver(self.host.hear(heard), at=at)

    def _rule_on(self, heard: Heard, source: str) -> Ruled:
        state, playing = self.host.state, self.host.playing
        was_open = playing is None or playing.question is not None
        messages = self.host.hear(heard)
        self.deliver(messages, source=source)
        # After an answer, a question may be the next one, which the same words must not answer.
        undecided = {Verdict.IGNORED, *([] if was_open else [Verdict.ASKED, Verdict.REFUSED])}
        verdicts = {message.verdict for message in messages if isinstance(message, Reply)}
        if self.host.state != state or verdicts - undecided:
            return Ruled.SETTLED
        return Ruled.REFUSED if Verdict.REFUSED in verdicts else Ruled.OPEN
