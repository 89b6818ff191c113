"""Where bursts of sound begin and end, by their level alone.

    IDLE ── a few loud frames ──► ONSET ── enough of them ──► BURST ── a pause ──► IDLE

A burst is decoded as soon as it ends, which is far quicker than waiting for the recogniser to find
the end itself. Whether the *utterance* has ended is decided later, by what its words mean.
"""

from collections import deque
from dataclasses import dataclass, field
from enum import Enum, auto

from voice_ref.audio.listening.level import NoiseTracker
from voice_ref.audio.samples import FRAME, RATE, Samples
from voice_ref.utterance import faintness

TICK = FRAME / RATE


@dataclass(frozen=True)
class EndpointerParams:
    """A pair is for a clear voice and for a faint one, which the noise hides in places."""

    # In decibels.
    onset: float = 8.0  # above the noise, to begin a burst
    hold: tuple[float, float] = (
        5.0,
        10.0,
    )  # to keep it going: twice the noise's swing, within these
    above_hold: float = 2.0  # to begin one
    above_lull: float = 7.0  # above the latest lull, so that a swell of the noise is no burst
    near_peak: float = 10.0  # this near the burst's peak, a sound is the voice whatever the lull
    echo_hold: float = 6.0
    above_echo: float = 8.0  # above what is left of the referee's voice, to be someone else
    fade: float = 24.0  # this far below the burst's peak, a sound is reverberation or the room
    # In frames.
    onset_frames: int = 3  # of sound in a row, to begin a burst or to end a pause in one
    before: tuple[int, int] = (15, 50)  # kept from before the onset, for a weak first syllable
    clink: int = 5  # a sound that is loud for fewer does not count toward the SNR
    shortest: int = 7  # of sound, after the onset, in any word
    pause: tuple[int, int] = (10, 28)
    talked_over: int = 20  # the least pause in a burst that met the echo, which hides syllables
    drone: int = 30  # in which nothing stands out, to end a burst that the noise keeps going
    longest_hiss: int = 8  # more than this is clatter, and no "s"
    longest: int = 600  # talk that never pauses is cut here


class Phase(Enum):
    IDLE = auto()
    ONSET = auto()
    BURST = auto()


@dataclass
class Burst:
    start: float
    noise: float
    hold: float
    before: list[Samples]
    loudest: list[float]  # the levels of its loudest few frames, the least first
    frames: list[Samples] = field(default_factory=list)
    above_echo: list[float] = field(default_factory=list)  # of each frame that sounded
    quiet: int = 0  # frames since it last sounded
    met_echo: bool = False

    @property
    def peak(self) -> float:
        return self.loudest[-1]

    @property
    def snr(self) -> float:
        return self.loudest[0] - self.noise

    def by_snr(self, frames: tuple[int, int]) -> int:
        return round(frames[0] + faintness(self.snr) * (frames[1] - frames[0]))


class Endpointer:
    def __init__(self, params: EndpointerParams) -> None:
        self.params, self.level = params, NoiseTracker()
        self.burst: Burst | None = None
        self._before: deque[Samples] = deque(maxlen=max(params.before))
        self._sounded = self._droned = self._hissed = 0  # frames in a row

    @property
    def phase(self) -> Phase:
        return Phase.BURST if self.burst else Phase.ONSET if self._sounded else Phase.IDLE

    def step(self, frame: Samples, echo: float, now: float, voice: float) -> Burst | None:
        """Take a frame that `level` has measured, and return a burst that it ends.

        `voice` is the peak of a voice that has only paused. What is much fainter is not more of it.
        """
        if self.burst is None:
            self._wait_for_onset(frame, echo, now, voice)
            return None
        self._extend(self.burst, frame, echo)
        return self.end() if self._is_over(self.burst) else None

    def end(self) -> Burst | None:
        """End the burst now. One too short for a word is kept as the lead of the next."""
        burst = self.drop()
        if burst and not self.has_a_word(burst):
            self._before += burst.before + burst.frames
            return None
        return burst

    def drop(self) -> Burst | None:
        burst, self.burst, self._sounded = self.burst, None, 0
        return burst

    def has_a_word(self, burst: Burst) -> bool:
        return len(burst.above_echo) >= self.params.shortest

    def _wait_for_onset(self, frame: Samples, echo: float, now: float, voice: float) -> None:
        p, level = self.params, self.level
        hold = min(max(p.hold[0], 2 * level.swing), p.hold[1])
        room = level.noise + max(p.onset, hold + p.above_hold)
        threshold = max(room, level.lull + p.above_lull, voice - p.fade, echo + p.above_echo)
        self._before.append(frame)
        self._sounded = self._sounded + 1 if level.now > threshold else 0
        if self._sounded >= p.onset_frames:
            start = now - p.onset_frames * TICK
            self.burst = Burst(start, level.noise, hold, list(self._before), [level.now])
            self._before.clear()
            self._droned = self._hissed = 0

    def _extend(self, burst: Burst, frame: Samples, echo: float) -> None:
        p, level = self.params, self.level.now
        burst.frames.append(frame)
        burst.loudest = sorted([*burst.loudest, level])[-p.clink :]
        if len(burst.frames) > p.longest // 4:  # a noise that stays is the room's
            burst.noise = self.level.noise
        floor = max(burst.noise + burst.hold, burst.peak - p.fade)
        burst.met_echo |= echo + p.echo_hold > floor
        floor = max(floor, echo + p.echo_hold)
        hisses = self.level.hiss > max(floor, level) and self._hissed < p.longest_hiss
        self._hissed = 0 if level > floor else self._hissed + hisses
        if sounding := level > floor or hisses:
            burst.above_echo.append(level - echo)
        self._sounded = self._sounded + 1 if sounding else 0
        goes_on = self._sounded >= p.onset_frames
        burst.quiet = 0 if goes_on or (sounding and not burst.quiet) else burst.quiet + 1
        stands_out = level > min(self.level.lull + p.above_lull, burst.peak - p.near_peak)
        self._droned = 0 if goes_on and stands_out else self._droned + 1

    def _is_over(self, burst: Burst) -> bool:
        p = self.params
        pause = max(burst.by_snr(p.pause), p.talked_over * burst.met_echo)
        paused = burst.quiet >= pause and not self._sounded
        return paused or self._droned >= p.drone or len(burst.frames) >= p.longest
