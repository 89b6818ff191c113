"""A faint burst is heard twice, and the two lists are made one."""

import numpy as np
import pytest
from listening import clip, in_a_room

from voice_ref.audio.listening.level import WINDOW
from voice_ref.audio.listening.listener import FixedWait, Listener
from voice_ref.audio.listening.second_pass import pooled, sharpened
from voice_ref.audio.listening.voice_detector import BANDS
from voice_ref.audio.samples import FRAME, RATE, silence
from voice_ref.utterance import Hypothesis

NO_NOISE, ALL_VOICE = np.zeros(WINDOW // 2 + 1), [np.ones(BANDS, np.float32)]


def listed(*pairs):
    return [Hypothesis(text, cost) for text, cost in pairs]


def test_words_that_both_hearings_offer_beat_the_best_of_either():
    first = listed(("end turn", 0), ("i stun you", 0.5))
    second = listed(("your turn", 0), ("i stun you", 0.5))
    best, *others = pooled(first, second)
    assert (best.text, best.cost) == ("i stun you", 0)
    assert [other.text for other in others] == ["your turn", "end turn"]
    assert all(other.cost > 1 for other in others)


def test_hearings_that_disagree_leave_no_clear_winner():
    _, rival = pooled(listed(("move to the hall", 0)), listed(("move to the porch", 0)))
    assert rival.cost < 1


def test_an_empty_hearing_takes_nothing_from_the_other():
    one = listed(("block", 0), ("lock", 2))
    assert pooled(one, []) == pooled([], one) == one


def test_the_dips_between_syllables_are_deepened():
    time = np.arange(2 * RATE) / RATE
    loud = np.sin(2 * np.pi * 4 * time) > 0
    sound = np.random.default_rng(0).standard_normal(len(time)) * np.where(loud, 0.02, 0.01)
    after = sharpened(sound.astype(np.float32), NO_NOISE, ALL_VOICE)[FRAME : FRAME + len(sound)]
    assert after[loud].std() / after[~loud].std() > 2.3


def test_any_level_comes_out_the_same():
    faint, loud = (sharpened(clip("push", level), NO_NOISE, ALL_VOICE) for level in (-60, -20))
    assert np.allclose(faint, loud, atol=1e-3)
    assert 0.1 < np.abs(faint).max() < 1


def test_zeros_stay_zeros():
    assert not sharpened(silence(RATE), NO_NOISE, ALL_VOICE).any()


@pytest.mark.parametrize(
    ("hum", "alone", "words", "times"),
    [
        (-35, True, "words", 2),
        (-60, True, "words", 1),
        (-35, False, "words", 1),
        (-35, True, "", 1),
    ],
    ids=["faint", "clear", "beside another microphone", "only noise"],
)
def test_only_faint_words_at_a_lone_microphone_cost_a_second_hearing(hum, alone, words, times):
    class Counting:
        finished = 0

        def feed(self, samples):
            pass

        def finish(self):
            self.finished += 1
            return [Hypothesis(words)]

    ear = Listener(Counting(), FixedWait())
    ear.alone = alone
    ear.feed(in_a_room(clip("push"), hum=hum), 0)
    assert ear.decoder.finished == times
