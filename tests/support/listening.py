"""Real Vosk on real audio, through the same ear that the microphone feeds."""

from contextlib import closing
from functools import cache

import numpy as np
import soundfile

from simulation.rooms import at_level, noise
from voice_ref.audio.listening.listener import Listener
from voice_ref.audio.loading import fit_grammar
from voice_ref.audio.speech.voice import SystemVoice
from voice_ref.data import data_folder
from voice_ref.dialogue.messages import Reply
from voice_ref.samples import FRAME, RATE, resample, silence

FIXTURES = data_folder("audio_fixtures")


def clip(name, level=-22):
    path = FIXTURES / (name if "/" in name else f"clips/{name}.opus")
    return at_level(soundfile.read(path, dtype="float32")[0], level)


def pause(seconds):
    return silence(int(seconds * RATE))


def in_a_room(*pieces, hum=-55):
    sound = np.concatenate([pause(1), *pieces, pause(1.5)])
    return (sound + at_level(noise("fan", len(sound), np.random.default_rng(0), []), hum)).clip(
        -1, 1
    )


class Hearer:
    def __init__(self, table, recognizer, second=None):
        self.table = table
        grammar, self.notes = fit_grammar(recognizer, table.referee.expected())
        self.ear = Listener(grammar.decoder(), table.referee, None, second)
        self.times = []  # of each reply, in seconds into its sound

    def hear(self, sound, played=None):
        """The replies that are not silence. `played` is what the speaker gives meanwhile."""
        replies, start = [], self.table.now
        for at in range(0, len(sound) - FRAME, FRAME):
            self.table.now += FRAME / RATE
            if played is not None:
                self.ear.echo.played(played[at : at + FRAME])
            for heard in self.ear.feed(sound[at : at + FRAME], self.table.now):
                messages = self.table.referee.hear(heard)
                found = [m for m in messages if isinstance(m, Reply) and m.verdict != "ignored"]
                replies += found
                self.times += [self.table.now - start] * len(found)
        return replies

    def says(self, name):
        return " ".join(reply.say for reply in self.hear(in_a_room(clip(name), pause(2))))


@cache
def referee_says(text):
    """From a new engine, since espeak's sound depends on what it has said before."""
    with closing(SystemVoice()) as voice:
        return resample(*voice.render(text, 1.0), RATE)
