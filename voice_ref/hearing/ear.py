"""From a stream of sound to finished utterances.

Only bursts of sound are decoded. A burst ends after a short pause, and is then decoded to its end
at once, which is far quicker than waiting for the recogniser to find the end itself. Whether the
*utterance* has ended is the listener's to say: `patience` gives the quiet that these words need.
If another burst comes first, it joins the utterance, with a comma for the pause.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from voice_ref.heard import Heard, Hearing, faintness
from voice_ref.hearing.denoise import Denoiser
from voice_ref.hearing.echo import EchoCanceller
from voice_ref.hearing.level import QUIETEST, Level
from voice_ref.hearing.own_voice import OwnVoice
from voice_ref.hearing.recognizer import Decoder
from voice_ref.hearing.second_hearing import pooled, sharpened
from voice_ref.sound import FRAME, RATE, Samples, silence

TICK = FRAME / RATE

# In decibels.
ONSET = 8.0  # above the noise, to begin a burst
HOLD = (5.0, 10.0)  # above the noise, to keep it going: twice the noise's swing, within these
ABOVE_HOLD = 2.0  # to begin one
ABOVE_LULL = 7.0  # above the latest lull, to be no mere swell of the noise
NEAR_PEAK = 10.0  # below the burst's peak, a sound is the voice even so
ECHO_HOLD = 6.0
ABOVE_ECHO = 8.0  # above what is left of the referee's voice, to be someone else
FADE = 24.0  # below the burst's peak, a sound is its reverberation or the room
TARGET = -14.0  # the level that a burst's peak is brought to
MOST_GAIN = 45.0
HEARD_TWICE = 23.0  # a burst that is less clear than this

# In frames. A pair is for a clear voice and for a faint one, which the noise hides in places.
ONSET_FRAMES = 3  # of sound in a row, to begin a burst or to end a pause in one
BEFORE = (15, 50)  # kept from before the onset, so that no first syllable is lost
CLINK = 5  # a sound that is loud for fewer does not make a voice clear
GAUGE = 15  # heard before the gain is set and decoding begins
BATCH = 5
SHORTEST = 7  # of sound, after the onset, in any word
PAUSE = (10, 28)
# The referee's echo hides weak syllables, and for a while after it the room is judged too loud.
TALKED_OVER = 20  # the least pause in a burst that met the echo
DRONE = 30  # in which nothing stands out, to end a burst that the noise keeps going
LONGEST_HISS = 8  # more than this is clatter, and no "s"
LONGEST_TWICE = 400  # a longer burst is talk
LONGEST = 600  # of a burst; talk that never pauses is cut here

MUFFLE = 0.2  # what a frame of nothing but echo is multiplied by
LONGEST_UTTERANCE = 15.0  # seconds
HEARINGS = 20
NOISE = 1.0  # a burst is only noise if no words come within this cost of silence


@dataclass
class _Burst:
    start: float
    noise: float
    hold: float
    denoiser: Denoiser
    before: list[Samples]
    loudest: list[float]  # the levels of its loudest few frames, the least first
    unfed: list[Samples] = field(default_factory=list)
    fed: list[Samples] = field(default_factory=list)
    frames: int = 0
    quiet: int = 0
    sounded: int = ONSET_FRAMES
    droned: int = 0
    hissed: int = 0
    masked: bool = False
    gain: float | None = None
    above_echo: list[float] = field(default_factory=list)  # of each frame that sounded

    @property
    def peak(self) -> float:
        return self.loudest[-1]

    @property
    def clarity(self) -> float:
        return self.loudest[0] - self.noise

    @property
    def faintness(self) -> float:
        return faintness(self.clarity)

    @property
    def over(self) -> bool:
        pause = max(self.by_clarity(PAUSE), TALKED_OVER * self.masked)
        paused = self.quiet >= pause and not self.sounded
        return paused or self.droned >= DRONE or self.frames >= LONGEST

    def by_clarity(self, frames: tuple[int, int]) -> int:
        return round(frames[0] + self.faintness * (frames[1] - frames[0]))


class Ear:
    def __init__(
        self,
        decoder: Decoder,
        patience: Callable[[Heard], float],
        own_voice: OwnVoice | None = None,
    ) -> None:
        self.decoder, self._patience = decoder, patience
        self.level = Level()
        self.alone = True  # with other microphones, a faint voice is nearer to one of them
        self.echo, self.own_voice = EchoCanceller(), own_voice or OwnVoice()
        self._spare = silence(0)
        self._before: deque[Samples] = deque(maxlen=max(BEFORE))
        self._loud = 0
        self._burst: _Burst | None = None
        self._held: Heard | None = None
        self._due = self._last_peak = 0.0

    @property
    def busy(self) -> bool:
        """Whether someone may be in the middle of saying something."""
        return self._burst is not None or self._held is not None

    def feed(self, samples: Samples, end: float) -> list[Heard]:
        """Take the sound up to the time `end`, and return the utterances that it finishes."""
        sound = np.concatenate((self._spare, samples))
        whole = len(sound) // FRAME * FRAME
        self._spare = sound[whole:]
        found = (
            self._step(sound[at : at + FRAME], end - (len(sound) - at - FRAME) / RATE)
            for at in range(0, whole, FRAME)
        )
        return [heard for heard in found if heard]

    def flush(self, now: float) -> list[Heard]:
        """The sound has ended: whatever was being said is finished."""
        if self._burst:
            self._close(self._burst, now)
        held, self._held = self._held, None
        self._before.clear()
        self._spare, self._loud, self.level = silence(0), 0, Level()
        return [held] if held else []

    def _step(self, frame: Samples, now: float) -> Heard | None:
        frame, echo = self.echo.cancel(frame)
        if self.echo.changed:
            self._drop()
        level = self.level.measure(frame)
        if level < echo + ABOVE_ECHO and echo > self.level.noise:
            frame = frame * MUFFLE
        if burst := self._burst:
            self._extend(burst, frame, level, echo)
            if burst.over:
                self._close(burst, now)
        else:
            self._before.append(frame)
            self._loud = self._loud + 1 if level > max(self._threshold(), echo + ABOVE_ECHO) else 0
            if self._loud >= ONSET_FRAMES:
                start = now - ONSET_FRAMES * TICK
                noise, denoiser = self.level.noise, Denoiser(self.level.room)
                self._burst = _Burst(
                    start, noise, self._hold(), denoiser, list(self._before), [level]
                )
                self._before.clear()
                self._loud = 0
        if self._held and not self._burst and not self._loud and now >= self._due:
            held, self._held = self._held, None
            return held
        return None

    def _drop(self) -> None:
        """The burst may be the referee's own voice."""
        if self._burst and self._burst.fed:
            self.decoder.finish()
        self._burst, self._loud = None, 0

    def _hold(self) -> float:
        return min(max(HOLD[0], 2 * self.level.swing), HOLD[1])

    def _threshold(self) -> float:
        room = self.level.noise + max(ONSET, self._hold() + ABOVE_HOLD)
        # Just after a voice, what is much fainter than that voice is not more of it.
        return max(
            room, self.level.lull + ABOVE_LULL, self._last_peak - FADE if self._held else QUIETEST
        )

    def _extend(self, burst: _Burst, frame: Samples, level: float, echo: float) -> None:
        burst.unfed.append(frame)
        burst.frames += 1
        burst.loudest = sorted([*burst.loudest, level])[-CLINK:]
        if burst.frames > LONGEST // 4:  # a noise that stays is the room's
            burst.noise = self.level.noise
        floor = max(burst.noise + burst.hold, burst.peak - FADE)
        burst.masked |= echo + ECHO_HOLD > floor
        floor = max(floor, echo + ECHO_HOLD)
        hisses = self.level.hiss > max(floor, level) and burst.hissed < LONGEST_HISS
        burst.hissed = 0 if level > floor else burst.hissed + hisses
        sounding = level > floor or hisses
        if sounding:
            burst.above_echo.append(level - echo)
        burst.sounded = burst.sounded + 1 if sounding else 0
        goes_on = burst.sounded >= ONSET_FRAMES
        burst.quiet = 0 if goes_on or (sounding and not burst.quiet) else burst.quiet + 1
        stands_out = level > min(self.level.lull + ABOVE_LULL, burst.peak - NEAR_PEAK)
        burst.droned = 0 if goes_on and stands_out else burst.droned + 1
        if (
            burst.frames >= GAUGE
            and len(burst.above_echo) >= SHORTEST
            and len(burst.unfed) >= BATCH
        ):
            self._decode(burst)

    def _decode(self, burst: _Burst) -> None:
        gain = 10 ** (min(TARGET - burst.peak, MOST_GAIN) / 20)
        sound = np.concatenate(burst.before[-burst.by_clarity(BEFORE) :] + burst.unfed)
        burst.fed.append(sound)
        sound = burst.denoiser.clean(sound, burst.faintness)
        ramp = np.linspace(burst.gain or gain, gain, len(sound), dtype=np.float32)
        self.decoder.feed(sound * ramp)
        burst.gain, burst.before, burst.unfed = gain, [], []

    def _close(self, burst: _Burst, now: float) -> None:
        self._burst = None
        if burst.gain is None and len(burst.above_echo) < SHORTEST:
            self._before += burst.before + burst.unfed  # a knock, or the start of more to come
            return
        if burst.unfed or burst.before:
            self._decode(burst)
        hearings = self.decoder.finish()
        doubtful = self.alone and burst.clarity < HEARD_TWICE and burst.frames <= LONGEST_TWICE
        if doubtful and _has_words(hearings):
            self.decoder.feed(sharpened(np.concatenate(burst.fed), burst.denoiser.noise))
            hearings = pooled(hearings, self.decoder.finish())[:HEARINGS]
        if not _has_words(hearings):
            return
        voiced = len(burst.above_echo) * TICK
        heard = Heard(tuple(hearings), burst.start, now - burst.quiet * TICK, burst.clarity, voiced)
        above_echo = float(np.median(burst.above_echo or [0]))
        if above_echo < ABOVE_ECHO or self.own_voice.is_echo(heard, above_echo):
            return
        self._held = _joined(self._held, heard) if self._held else heard
        self._last_peak = burst.peak
        too_long = heard.end - self._held.start > LONGEST_UTTERANCE
        self._due = heard.end + (0.0 if too_long else self._patience(self._held))


def _has_words(hearings: list[Hearing]) -> bool:
    return any(hearing.text and hearing.cost <= NOISE for hearing in hearings)


def _joined(first: Heard, second: Heard) -> Heard:
    pairs = (a.then(b) for a in first.hearings for b in second.hearings)
    hearings = tuple(sorted(pairs, key=lambda hearing: hearing.cost)[:HEARINGS])
    return replace(
        first,
        hearings=hearings,
        end=second.end,
        clarity=max(first.clarity, second.clarity),
        voiced=first.voiced + second.voiced,
    )
