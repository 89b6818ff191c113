"""Where bursts of speech begin and end, by the voice detector and the level.

    IDLE ── a frame of voice ──► ONSET ── enough of them ──► BURST ── a pause ──► IDLE

A voice that rises above other talk begins a burst of its own at once, and only it keeps that going.

A burst is decoded as soon as it ends, which is far quicker than waiting for the recogniser to find
the end itself. Whether the *utterance* has ended is decided later, by what its words mean.
"""

from collections import deque
from dataclasses import dataclass, field
from enum import Enum, auto

from voice_ref.audio.listening.level import QUIETEST, NoiseTracker
from voice_ref.audio.listening.voice_detector import DELAY, Detection, VoiceDetector
from voice_ref.samples import FRAME, RATE, Samples
from voice_ref.utterance import faintness

TICK = FRAME / RATE


@dataclass(frozen=True)
class EndpointerParams:
    """A pair is for a clear voice and for a faint one, which the noise hides in places."""

    # The detector's probabilities.
    begins: float = 0.5
    goes_on: float = 0.35
    # In decibels.
    onset: float = 5.0  # above the noise, to begin a burst
    hold: float = 3.0  # and to keep it going
    near_peak: float = 6.0  # this near a foreground voice's peak, any voice is more of it
    above_talk: float = 4.0  # above the peak of the talk before it, to be a new voice
    weak_word: float = 10.0  # below the peak
    echo_hold: float = 6.0
    above_echo: float = 8.0  # above what is left of the referee's voice, to be someone else
    fade: float = 24.0  # this far below the burst's peak, a sound is reverberation or the room
    # In frames.
    onset_frames: int = 3  # of voice in a row, to begin a burst or to end a pause in one
    before: tuple[int, int] = (17, 30)  # kept from before the onset, for a weak first syllable
    noticed: int = 14  # that a new voice may have sounded before the detector tells
    clink: int = 5  # a sound that is loud for fewer does not count toward the SNR
    shortest: int = 4  # of voice, after the onset, in any word
    pause: tuple[int, int] = (10, 22)
    consonants: int = 4  # more of a pause while the detector hears a voice, as in "next turn"
    talked_over: int = 20  # the least pause in a burst that met the echo, which hides syllables
    longest_hiss: int = 8  # more than this is clatter, and no "s"
    longest: int = 600  # talk that never pauses is cut here


class Phase(Enum):
    IDLE = auto()
    ONSET = auto()
    BURST = auto()


@dataclass
class Frame:
    samples: Samples
    level: float
    echo: float  # the level of what may be left of the referee's voice
    detection: Detection  # that of an earlier frame, until its own is known


@dataclass
class Burst:
    start: float
    noise: float
    is_above_talk: bool
    before: list[Frame]
    loudest: list[float]  # the levels of its loudest few frames, the least first
    frames: list[Frame] = field(default_factory=list)
    sounded: list[Frame] = field(default_factory=list)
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
        self.params, self.level, self._detector = params, NoiseTracker(), VoiceDetector()
        self.burst: Burst | None = None
        self._recent: deque[Frame] = deque(maxlen=max(params.before))
        self._sounded = self._rose = self._hissed = 0  # frames in a row

    @property
    def phase(self) -> Phase:
        return Phase.BURST if self.burst else Phase.ONSET if self._sounded else Phase.IDLE

    def step(self, samples: Samples, echo: float, now: float, paused: Burst | None) -> Burst | None:
        """Take a frame that `level` has measured, and return a burst that it ends.

        `paused` is of a voice that may go on. What is much fainter is not more of it.
        """
        p, detection = self.params, self._detector.step(self.level.power)
        self._recent.append(frame := Frame(samples, self.level.now, echo, detection))
        self._recent[max(-1 - DELAY, -len(self._recent))].detection = detection
        is_loud = frame.level > max(self.level.noise + p.onset, echo + p.above_echo)
        self._rose = self._rose + 1 if is_loud and detection.foreground > p.begins else 0
        burst = self.burst
        if burst is None:
            is_voice = is_loud and self._is_voice(frame, paused, p.begins)
            is_more = not paused or frame.level > paused.peak - p.fade
            self._sounded = self._sounded + 1 if is_voice and is_more else 0
            if self._sounded >= p.onset_frames:
                is_above = self._rose > 0 and self._is_above(frame, paused)
                self._begin(now, is_above or bool(paused and paused.is_above_talk))
        elif (
            self._rose >= p.onset_frames
            and not burst.is_above_talk
            and self._is_above(frame, paused)
        ):
            self._begin(now, is_above_talk=True)
        else:
            self._extend(burst, frame)
            return self.end() if self._is_over(burst) else None
        return None

    def end(self) -> Burst | None:
        """End the burst now. One too short for a word is kept as the lead of the next."""
        burst = self.drop()
        if not (burst and self.has_a_word(burst)):
            return None
        self._recent = deque(burst.frames[len(burst.frames) - burst.quiet :], self._recent.maxlen)
        return burst

    def drop(self) -> Burst | None:
        burst, self.burst, self._sounded = self.burst, None, 0
        return burst

    def has_a_word(self, burst: Burst) -> bool:
        return len(burst.sounded) >= self.params.shortest

    def may_be_hidden(self, burst: Burst) -> bool:
        """Whether a weak word in or beside it could have been taken for the referee's echo."""
        echo = max(frame.echo for frame in burst.before + burst.frames)
        return echo + self.params.above_echo > burst.peak - self.params.weak_word

    def _is_above(self, frame: Frame, paused: Burst | None) -> bool:
        """The detector also takes a stressed word for a new voice, and its sentence for talk."""
        earlier = self.burst.frames[: -self._rose - self.params.noticed] if self.burst else []
        talk = [one.level for one in earlier] + ([paused.peak] if paused else [])
        return frame.level > max(talk, default=QUIETEST) + self.params.above_talk

    def _is_voice(self, frame: Frame, of: Burst | None, least: float) -> bool:
        is_any = not (of and of.is_above_talk) or frame.level > of.peak - self.params.near_peak
        return (frame.detection.voice if is_any else frame.detection.foreground) > least

    def _begin(self, now: float, is_above_talk: bool) -> None:
        start, level = now - (self.params.onset_frames + DELAY) * TICK, self.level
        self.burst = Burst(start, level.noise, is_above_talk, list(self._recent), [level.now])
        self._hissed = 0

    def _extend(self, burst: Burst, frame: Frame) -> None:
        p, level = self.params, frame.level
        burst.frames.append(frame)
        if len(burst.frames) > p.longest // 4:  # a noise that stays is the room's
            burst.noise = self.level.noise
        if is_voice := self._is_voice(frame, burst, p.goes_on):
            burst.loudest = sorted([*burst.loudest, level])[-p.clink :]
        floor = max(burst.noise + p.hold, burst.peak - p.fade)
        burst.met_echo |= frame.echo + p.echo_hold > floor
        floor = max(floor, frame.echo + p.echo_hold)
        hisses = self.level.hiss > max(floor, level) and self._hissed < p.longest_hiss
        self._hissed = 0 if level > floor else self._hissed + hisses
        if sounding := is_voice and (level > floor or hisses):
            burst.sounded.append(frame)
        self._sounded = self._sounded + 1 if sounding else 0
        goes_on = self._sounded >= p.onset_frames
        burst.quiet = 0 if goes_on or (sounding and not burst.quiet) else burst.quiet + 1

    def _is_over(self, burst: Burst) -> bool:
        p = self.params
        pause = max(burst.by_snr(p.pause), p.talked_over * burst.met_echo)
        last = burst.frames[-p.onset_frames :]
        pause += p.consonants * any(self._is_voice(frame, burst, p.begins) for frame in last)
        return (burst.quiet >= pause and not self._sounded) or len(burst.frames) >= p.longest
