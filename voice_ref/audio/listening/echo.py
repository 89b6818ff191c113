"""Taking the referee's own voice out of what the microphone hears.

Speex's linear filter does the cancelling, but only over a short span and on one clock. So the
sound that was played is first lined up with its echo: a cross-correlation finds the delay, which
is then followed as the two devices' clocks drift apart. A cheap speaker also distorts, and no
linear filter removes that, so each frame comes with the level of the echo that may be left in it.

The echo changes at a stroke when a busy machine drops a buffer, or the speaker is moved or turned
up. Much is then left, as when a player speaks, but it is like what the filter took off.
"""

import ctypes
from collections import deque
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from voice_ref.audio.listening.level import QUIETEST, Meter
from voice_ref.native import LibraryError, load_library
from voice_ref.samples import FRAME, RATE, Samples, silence, to_int16

# In samples.
LONGEST_DELAY = RATE  # from the speaker's buffer to the microphone's
COMPARED = RATE // 2  # how much of the echo is matched against what was played
FILTER = 10 * FRAME
HEAD_START = 64  # the filter also sees this much from before the loudest path
SLIP = 12  # a larger error in the delay is a jump, and not drift
TAPS = 16


@dataclass(frozen=True)
class EchoParams:
    # In frames.
    every: int = 10  # between two measurements of the delay
    ring: int = 25  # for which an echo outlasts its sound
    leak_memory: int = 250

    clear_peak: float = 9.0  # standard deviations by which a correlation must stand out
    least_likeness: float = 0.25
    most_drift: float = 1e-3
    decay: float = 2.0  # decibels a frame, as the room rings out
    leak_share: float = 0.75  # of frames leak less than the estimate
    a_player: float = 8.0  # decibels above it
    sounding: float = -55.0  # dBFS
    alike: float = 0.6  # a correlation; by chance, a player's voice reaches 0.5
    smoothing: float = 0.75


ECHO = EchoParams()


class _Tape:
    """The latest samples of a stream, by their place in the whole of it."""

    def __init__(self, length: int) -> None:
        self._length, self._samples, self.end = length, silence(2 * length), 0
        self._used = length

    def add(self, samples: Samples) -> None:
        kept = samples[-self._length :]
        if self._used + len(kept) > len(self._samples):
            self._samples[: self._length] = self._samples[self._used - self._length : self._used]
            self._used = self._length
        self._samples[self._used : self._used + len(kept)] = kept
        self._used += len(kept)
        self.end += len(samples)

    def cut(self, start: int, count: int) -> Samples:
        """Silence stands for whatever is gone or yet to come."""
        out = silence(count)
        first, last = max(start, self.end - self._length), min(start + count, self.end)
        if first < last:
            shift = self._used - self.end
            out[first - start : last - start] = self._samples[first + shift : last + shift]
        return out


class _Alignment:
    """Which played sample is echoed in which heard one."""

    def __init__(self) -> None:
        self.offset: float | None = None  # played index minus heard index
        self._drift = 0.0
        self._doubted: float | None = None
        self._since = 0  # samples since the offset was last measured

    def advance(self) -> None:
        self._since += FRAME
        if self.offset is not None:
            self.offset += self._drift * FRAME

    def measure(self, played: _Tape, heard: _Tape) -> None:
        span = LONGEST_DELAY + COMPARED
        source, echo = (
            played.cut(played.end - span, span),
            heard.cut(heard.end - COMPARED, COMPARED),
        )
        cross = _spectrum(source, span) * np.conj(_spectrum(echo * _EDGES, span))
        match = np.abs(
            np.fft.irfft(cross / (np.abs(cross) + 1e-9) ** 0.8, span)[: LONGEST_DELAY + 2]
        )
        peak = int(np.argmax(match[1:-1])) + 1
        if match[peak] <= ECHO.clear_peak * np.sqrt(np.mean(match**2)):
            return
        # A peak can be chance, when little was played or a player is the one being heard.
        likeness = _likeness(source[peak : peak + COMPARED], echo)
        start = heard.end - COMPARED
        usual = (
            0.0
            if self.offset is None
            else _likeness(played.cut(round(start + self.offset), COMPARED), echo)
        )
        if likeness < max(ECHO.least_likeness, usual / 2):
            return
        before, top, after = match[peak - 1 : peak + 2]
        lag = peak + 0.5 * float((before - after) / (before - 2 * top + after - 1e-12))
        self._follow(played.end - span + lag - start)

    def _follow(self, found: float) -> None:
        if self.offset is not None and abs(error := found - self.offset) <= SLIP:
            self.offset += 0.5 * error
            drift = self._drift + 0.15 * error / max(self._since, COMPARED)
            self._drift = float(np.clip(drift, -ECHO.most_drift, ECHO.most_drift))
            self._doubted, self._since = None, 0
        elif self.offset is None or (
            self._doubted is not None and abs(found - self._doubted) <= SLIP
        ):
            self.offset, self._doubted, self._since = found, None, 0
        else:
            self._doubted = found


def _spectrum(samples: Samples, size: int) -> NDArray[np.complexfloating]:
    """Up to 4 kHz, since little of a voice is above it. NumPy is faster here on doubles."""
    return np.fft.rfft(samples.astype(np.float64), size)[: size // 4]


def _likeness(source: Samples, echo: Samples) -> float:
    """The correlation of the two, or 0 if the source is mostly silence."""
    if np.count_nonzero(source) < len(source) // 2:
        return 0.0
    first, second = np.diff(source), np.diff(echo)  # or a voice's pitch would match any voice
    return abs(float(first @ second)) / float(
        np.linalg.norm(first) * np.linalg.norm(second) + 1e-12
    )


_EDGES = np.minimum(1, np.minimum(np.arange(COMPARED), np.arange(COMPARED)[::-1]) / FRAME).astype(
    np.float32
)


@cache
def why_no_canceller() -> str:
    """Why Speex cannot be loaded, or nothing. Without it, only the echo's level is estimated."""
    try:
        load_library("pyaec")
    except LibraryError as error:
        return str(error)
    return ""


class _SpeexFilter:
    def __init__(self) -> None:
        self._pyaec = load_library("pyaec")
        self._speex = self._pyaec.Aec(FRAME, FILTER, RATE, False)
        # pyaec's own method copies sample by sample through Python lists.
        self._buffers = np.zeros((3, FRAME), np.int16)  # heard, played, left
        self._pointers = [b.ctypes.data_as(ctypes.POINTER(ctypes.c_int16)) for b in self._buffers]

    def apply(self, frame: Samples, source: Samples) -> Samples:
        self._buffers[:2] = to_int16(np.array((frame, source)))
        self._pyaec.lib.AecCancelEcho(self._speex._aec, *self._pointers, FRAME)
        left: Samples = self._buffers[2] / np.float32(32767)
        return left


class EchoCanceller:
    def __init__(self) -> None:
        self._played, self._heard = _Tape(2 * LONGEST_DELAY), _Tape(COMPARED)
        self._sounded_until = -2 * LONGEST_DELAY
        self._alignment = _Alignment()
        self._source, self._left = Meter(), Meter()
        self._recent: deque[float] = deque(maxlen=LONGEST_DELAY // FRAME)
        self._ringing = QUIETEST
        self._leaks: deque[float] = deque(maxlen=ECHO.leak_memory)
        self._frames = 0
        self._products = np.zeros((2, 2))  # of what the filter left and took off, lately
        self.changed = False  # this frame showed a new echo, so those just before it had it too

    @cached_property
    def _filter(self) -> _SpeexFilter | None:
        return None if why_no_canceller() else _SpeexFilter()

    def played(self, samples: Samples) -> None:
        """Take all that goes to the speaker, silence too, before the echo of it."""
        self._played.add(samples)
        if samples.any():
            self._sounded_until = self._played.end

    def forget(self) -> None:
        """A stream had a break. Until its echo is found anew, none of that is known to be gone."""
        self._alignment = _Alignment()
        self._leaks.clear()
        self._products = np.zeros((2, 2))

    def cancel(self, frame: Samples) -> tuple[Samples, float]:
        """The frame without the echo, and the level in dBFS of what may be left of it."""
        alignment = self._alignment
        self._heard.add(frame)
        alignment.advance()
        self._frames += 1
        self.changed = False
        if self._played.end - self._sounded_until > LONGEST_DELAY + ECHO.ring * FRAME:
            self._ringing = QUIETEST
            return frame, QUIETEST
        if self._frames % ECHO.every == 0:
            self._realign()
        if alignment.offset is None:  # any of the last second's sound could be arriving now
            self._recent.append(
                self._source.measure(self._played.cut(self._played.end - FRAME, FRAME))
            )
            return frame, self._remaining(frame, max(self._recent))
        start = self._heard.end - FRAME + alignment.offset + HEAD_START
        if start - self._sounded_until > ECHO.ring * FRAME:  # the echo has died away
            self._ringing = QUIETEST
            return frame, QUIETEST
        source = self._aligned(start)
        self._ringing = max(self._source.measure(source), self._ringing - ECHO.decay)
        left = self._filter.apply(frame, source) if self._filter else frame
        remaining = self._remaining(left, self._ringing)
        stands_out = self._ringing > ECHO.sounding and self._left.now > remaining + ECHO.a_player
        if self._alike(left, frame - left) and stands_out:
            self.changed = True
            self.forget()
        return left, remaining

    def _realign(self) -> None:
        before = self._alignment.offset
        self._alignment.measure(self._played, self._heard)
        after = self._alignment.offset
        if after is not None and (before is None or abs(after - before) > SLIP):
            self.changed = before is not None
            self._leaks.clear()

    def _alike(self, left: Samples, taken: Samples) -> bool:
        parts = np.diff([left, taken])
        self._products = products = ECHO.smoothing * self._products + parts @ parts.T
        return bool(products[0, 1] ** 2 > ECHO.alike**2 * products[0, 0] * products[1, 1])

    def _remaining(self, frame: Samples, source: float) -> float:
        left = self._left.measure(frame)
        if len(self._leaks) < ECHO.ring:  # too soon to tell, so take all of it for echo
            if source > ECHO.sounding:
                self._leaks.append(left - source)
            return left if source > ECHO.sounding else QUIETEST
        expected = source + sorted(self._leaks)[int(len(self._leaks) * ECHO.leak_share)]
        # What stands far above the echo is a player, and is learnt from only in case it is not.
        if source > ECHO.sounding and (
            left < expected + ECHO.a_player or self._frames % ECHO.every == 0
        ):
            self._leaks.append(left - source)
        return expected

    def _aligned(self, start: float) -> Samples:
        """A frame of what was played, from a place between two samples."""
        whole = int(np.floor(start))
        steps = np.arange(-TAPS + 1, TAPS + 1) - (start - whole)
        kernel = np.sinc(steps) * np.cos(np.pi * steps / (2 * TAPS)) ** 2
        around = self._played.cut(whole - TAPS + 1, FRAME + 2 * TAPS - 1)
        return np.correlate(around, kernel).astype(np.float32)
