"""Which mode the dialogue is in, and every way from one to another.

A mode never opens another. It only says why it ends (`Mode.leave`), and TRANSITIONS says what
comes next. The match is kept while set-up, the lesson or the sound check runs.
"""

from collections.abc import Callable
from dataclasses import replace

from voice_ref.dialogue.commands import handlers
from voice_ref.dialogue.interview.draft import Memory, Presets, Progress
from voice_ref.dialogue.interview.mode import InterviewMode
from voice_ref.dialogue.interview.returning import presets_of
from voice_ref.dialogue.lesson import LessonMode
from voice_ref.dialogue.match import series
from voice_ref.dialogue.match.mode import MatchMode
from voice_ref.dialogue.match.secrecy import keep_secrets
from voice_ref.dialogue.mode import Leave, Mode, Shared
from voice_ref.dialogue.sleep import SleepMode
from voice_ref.dialogue.sound_check import SoundCheckMode
from voice_ref.game.history import Abandon, Entry, MatchHistory
from voice_ref.game.house_changes import HouseToSave
from voice_ref.game.lineup import Lineup

Unsaved = Entry | HouseToSave | Progress
END = None  # of the program; a referee that sleeps goes to sleep instead

TRANSITIONS: dict[tuple[type[Mode], Leave], type[Mode] | None] = {
    (SleepMode, Leave.SET_UP): InterviewMode,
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
        self.current: Mode = SleepMode(shared, announces=False)

    @property
    def asleep(self) -> bool:
        return isinstance(self.current, SleepMode)

    @property
    def _latest(self) -> MatchHistory | None:
        return self.match.match if self.match else self._history

    def open_match(self, match: MatchHistory) -> None:
        self._enter(opened := MatchMode(self._shared, handlers("match"), match))
        self.match = opened

    def open_lineup(self, lineup: Lineup) -> None:
        game, state = lineup.begin(self._shared.chance.getrandbits(48))
        opened, replaced = MatchHistory(game, state, lineup.deck), self._latest
        if replaced:
            keep_secrets(replaced, opened)
        # An evening stays unfinished. A match alone would come back one day with `--resume`.
        if replaced and replaced.is_resumable and not _has_results(replaced):
            replaced.enter(Abandon())
        self.open_match(opened)

    def open_interview(self, presets: Presets, memory: Memory | None = None) -> None:
        memory, stored = memory or (self._read_memory or Memory)(), self._history
        if stored and not self.match and _is_worth_offering(stored):
            presets = replace(presets, stored=stored.state)
        self._enter(InterviewMode(self._shared, handlers("interview"), presets, memory))

    def keep(self, stored: MatchHistory) -> None:
        """The latest match on the disk, which set-up then offers if it is unfinished."""
        self._history = stored

    def sleep(self, *, announces: bool = True) -> Mode:
        self._enter(SleepMode(self._shared, announces=announces))
        self._history, self.match = self._latest, None
        self._shared.preferences.said_tonight.clear()  # others may wake it
        return self.current

    def move_on(self) -> bool:
        """Enter the next mode if this one has ended, and say whether it had."""
        left, why, request = self.current, self.current.leaving, self.current.left_by
        if why is None or self.ended:
            return False
        left.leave(None)
        if not self._read_memory:
            return False
        if isinstance(left, InterviewMode) and left.lineup and left.goes_on and self.match:
            series.take_set_up(self.match, left.lineup)
        elif isinstance(left, InterviewMode) and left.lineup:
            self.open_lineup(left.lineup)
        kind, match, shared = TRANSITIONS[type(left), why], self._latest, self._shared
        if kind is END:
            self.ended = not self.sleeps
            return self.sleeps and bool(self.sleep())
        if kind is InterviewMode:
            self.open_interview(presets_of(self.match.match, request) if self.match else Presets())
            return True
        assert match
        if kind is LessonMode:
            self._enter(LessonMode(shared, handlers("lesson"), match))
        elif kind is SoundCheckMode:
            self._enter(SoundCheckMode(shared, match))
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


def _is_worth_offering(match: MatchHistory) -> bool:
    return match.is_resumable and (match.can_undo or _has_results(match))


def _has_results(match: MatchHistory) -> bool:
    evening = match.state.evening_now
    return bool(evening and (evening.bouts or match.can_undo))
