"""Which mode the dialogue is in, and every way from one to another.

A mode never opens another. It only says why it ends (`Mode.leave`), and TRANSITIONS says what
comes next. The match is kept while set-up, the lesson or the sound check runs.
"""

from collections.abc import Callable
from dataclasses import replace

from voice_ref.dialogue.commands import handlers
from voice_ref.dialogue.interview.draft import HouseToSave, Memory, Presets, Progress
from voice_ref.dialogue.interview.mode import InterviewMode
from voice_ref.dialogue.lesson import LessonMode
from voice_ref.dialogue.match.mode import MatchMode
from voice_ref.dialogue.mode import Leave, Mode, Shared
from voice_ref.dialogue.sleep import OfferMode, SleepMode
from voice_ref.dialogue.sound_check import SoundCheckMode
from voice_ref.game.history import Abandon, Entry, MatchHistory
from voice_ref.game.lineup import Lineup, lineup_of

Unsaved = Entry | HouseToSave | Progress
END = None  # of the program; a referee that sleeps goes to sleep instead

TRANSITIONS: dict[tuple[type[Mode], Leave], type[Mode] | None] = {
    (SleepMode, Leave.OFFER): OfferMode,
    (SleepMode, Leave.SET_UP): InterviewMode,
    (OfferMode, Leave.BACK): MatchMode,
    (OfferMode, Leave.SET_UP): InterviewMode,
    (OfferMode, Leave.QUIT): END,
    (InterviewMode, Leave.START): MatchMode,
    (InterviewMode, Leave.LESSON): LessonMode,
    (InterviewMode, Leave.BACK): MatchMode,
    (InterviewMode, Leave.QUIT): END,
    (MatchMode, Leave.SET_UP): InterviewMode,
    (MatchMode, Leave.LESSON): LessonMode,
    (MatchMode, Leave.SOUND_CHECK): SoundCheckMode,
    (MatchMode, Leave.QUIT): END,
    (LessonMode, Leave.BACK): MatchMode,
    (SoundCheckMode, Leave.BACK): MatchMode,
}


class Modes:
    def __init__(
        self, shared: Shared, read_memory: Callable[[], Memory] | None, *, sleeps: bool
    ) -> None:
        self._shared, self._read_memory, self.sleeps = shared, read_memory, sleeps
        self.match: MatchMode | None = None  # the real one, whatever else runs
        self.ended = False
        self._history: MatchHistory | None = None  # of the latest match, while it is not open
        self._unsaved: list[Unsaved] = []
        self.current: Mode = SleepMode(shared, None, announces=False)

    @property
    def asleep(self) -> bool:
        return type(self.current) is SleepMode

    @property
    def _latest(self) -> MatchHistory | None:
        return self.match.match if self.match else self._history

    def open_match(self, match: MatchHistory) -> None:
        self._enter(opened := MatchMode(self._shared, handlers("match"), match))
        self.match = opened

    def open_lineup(self, lineup: Lineup) -> None:
        game, state = lineup.begin(self._shared.chance.getrandbits(48))
        if (replaced := self._latest) and replaced.is_resumable:
            replaced.enter(Abandon())  # or `--resume` would bring it back one day
        self.open_match(MatchHistory(game, state, lineup.deck, lineup.dispute))

    def open_interview(self, presets: Presets, memory: Memory | None = None) -> None:
        memory = memory or (self._read_memory or Memory)()
        self._enter(InterviewMode(self._shared, handlers("interview"), presets, memory))

    def sleep(self, stored: MatchHistory | None = None, *, announces: bool = True) -> Mode:
        """`stored` is the latest match on the disk, to be offered on waking."""
        self._enter(SleepMode(self._shared, latest := stored or self._latest, announces=announces))
        self._history, self.match = latest, None
        return self.current

    def move_on(self) -> bool:
        """Enter the next mode if this one has ended, and say whether it had."""
        left, why, command = self.current, self.current.leaving, self.current.left_by
        if why is None or self.ended:
            return False
        left.leave(None)
        if not self._read_memory:
            return False
        if isinstance(left, InterviewMode) and left.lineup:
            self.open_lineup(left.lineup)
        kind, match, shared = TRANSITIONS[type(left), why], self._latest, self._shared
        if kind is END:
            self.ended = not self.sleeps
            return self.sleeps and bool(self.sleep())
        if kind is InterviewMode:
            self.open_interview(_presets_after(self.match, command))
            return True
        assert match
        if kind is LessonMode:
            self._enter(LessonMode(shared, handlers("lesson"), match))
        elif kind is SoundCheckMode:
            self._enter(SoundCheckMode(shared, match))
        elif kind is OfferMode:
            self._enter(OfferMode(shared, match))
        elif self.match:
            self._enter(self.match)
        else:
            self.open_match(match)
        return True

    def take_unsaved(self) -> list[Unsaved]:
        """What must be on the disk before the replies are announced."""
        unsaved, self._unsaved = self._unsaved, []
        if isinstance(self.current, InterviewMode):
            unsaved += self.current.take_unsaved()
        owner = self.match or self._history
        return [*unsaved, *(owner.take_unsaved() if owner else ())]

    def _enter(self, mode: Mode) -> None:
        self._unsaved, self.current = self.take_unsaved(), mode


def _presets_after(left: MatchMode | None, command: str) -> Presets:
    if left is None:
        return Presets()
    lineup = lineup_of(left.match.game, left.match.start, left.state)
    return Presets(opening=command, current=replace(lineup, deck=left.match.deck))
