"""A stand-in for what pyttsx3's own macOS driver calls, so that the driver runs on Linux.

As on a Mac, speech is written while the run loop turns, it can be cut off, and a file with no
sound is 4 kB.
"""

import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import soundfile

timers, speaking, stoppers = [], [], []


class NSObject:
    alloc = classmethod(lambda cls: cls())

    def init(self):
        return self


class Synthesizer(NSObject):
    def initWithVoice_(self, _):
        self.tries = 0
        return self

    def __getattr__(self, name):
        return lambda value: vars(self).update({name: value})

    def startSpeakingString_toURL_(self, text, path):
        self.tries += 1
        speaking.append((self, path, 0 if "shy" in text and self.tries == 1 else len(text)))

    def stopSpeaking(self):
        while speaking:
            write(speaking.pop()[1], 1)


def write(path, letters):
    soundfile.write(path, np.sin(np.arange(letters * 1500)), 22050, format="AIFF")
    if not letters:
        Path(path).write_bytes(Path(path).read_bytes().ljust(4096, b"\0"))


def turn_loop(*_):
    if timers:
        timers.pop().onPumpFirst_(None)
    elif speaking:
        synthesizer, path, letters = speaking.pop()
        write(path, letters)
        synthesizer.setDelegate_.speechSynthesizer_didFinishSpeaking_(synthesizer, True)
    return True


class Stopper(NSObject):
    addRunLoopStopper_toRunLoop_ = staticmethod(lambda stopper, _: stoppers.append(stopper))
    removeRunLoopStopperFromRunLoop_ = staticmethod(lambda _: stoppers.pop())

    def shouldRun(self):
        return not self.shouldStop


def install():
    loop = SimpleNamespace(limitDateForMode_=lambda _: None, runMode_beforeDate_=turn_loop)
    helper = SimpleNamespace(
        PyObjCAppHelperRunLoopStopper=Stopper, stopEventLoop=lambda: stoppers[-1].stop()
    )
    schedule = "scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_"
    sys.modules |= {
        "objc": SimpleNamespace(python_method=lambda method: method, super=super),
        "AppKit": SimpleNamespace(NSSpeechSynthesizer=Synthesizer),
        "PyObjCTools": SimpleNamespace(AppHelper=helper),
        "PyObjCTools.AppHelper": helper,
        "Foundation": SimpleNamespace(
            NSObject=NSObject,
            NSDefaultRunLoopMode=None,
            NSURL=SimpleNamespace(fileURLWithPath_=str),
            NSDate=SimpleNamespace(dateWithTimeIntervalSinceNow_=float),
            NSRunLoop=SimpleNamespace(currentRunLoop=lambda: loop),
            NSTimer=SimpleNamespace(**{schedule: lambda _, target, *rest: timers.append(target)}),
        ),
    }
    sys.platform = "darwin"
