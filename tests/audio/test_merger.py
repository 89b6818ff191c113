"""Several microphones, and one shout."""

import time

import numpy as np
import pytest
from listening import clip, in_a_room, pause
from table import Table

from benchmarks.phones import Simulated
from voice_ref.audio.listeners import MICROPHONE, Stream
from voice_ref.audio.listening.merger import MERGING, Merger
from voice_ref.audio.speech.voice import SystemVoice
from voice_ref.samples import RATE, resample
from voice_ref.utterance import Finality, Hypothesis, Utterance

CLEAR, FAINT = 40, 18


class Room:
    def __init__(self, settles=lambda heard: True):
        self.passed = []

        def rule(heard, _):
            self.passed.append(heard)
            return Finality.SETTLED if settles(heard) else Finality.OPEN

        self.merger = Merger(rule)

    def sound(self, source, until, level=-20, busy=False, carrier=None):
        for end in np.linspace(9, until, 30):
            self.merger.sounded(source, end, level, -60, busy=busy, carrier=carrier)

    def hears(self, source, text, snr, now, start=10.0, end=11.0):
        self.merger.add(source, [Utterance((Hypothesis(text),), start, end, snr)], now)
        return [heard.text for heard in self.passed]


def test_a_clear_hearing_waits_for_nobody_and_is_not_played_again():
    room = Room()
    room.sound("slow", 10.9, level=-5, busy=True)
    assert room.hears("near", "i stun you", CLEAR, 11.2) == ["i stun you"]
    assert room.hears("slow", "i stun you", CLEAR + 15, 11.6, 10.1, 11.1) == ["i stun you"]
    assert room.hears("far", "end turn", FAINT, 12.4, 10.3, 11.5) == ["i stun you"]


def test_a_faint_hearing_waits_for_a_better_one():
    room = Room()
    room.sound("phone", 11.0, busy=True)
    assert room.hears(MICROPHONE, "stun", FAINT, 11.3) == []
    assert room.hears("phone", "power stun", CLEAR, 11.5) == ["power stun"]
    assert not room.merger.busy


def test_a_microphone_is_alone_unless_another_is_live():
    room = Room()
    room.sound(MICROPHONE, 11.0)
    assert room.merger.is_alone(MICROPHONE, 11.0)
    room.sound("phone", 11.0)
    assert not room.merger.is_alone(MICROPHONE, 11.0)
    assert room.merger.is_alone(MICROPHONE, 20.0)


def test_but_not_for_long():
    room = Room()
    room.sound("phone", 11.3, busy=True)
    assert room.hears(MICROPHONE, "stun", FAINT, 11.3) == []
    room.sound("phone", 11.8, busy=True)
    room.merger.pass_on(11.31 + MERGING.longest_wait)
    assert len(room.passed) == 1


@pytest.mark.parametrize(("until", "level"), [(10.2, -20), (11.3, -55)], ids=["stalled", "fainter"])
def test_nor_for_a_phone_that_cannot_help(until, level):
    room = Room()
    room.sound("phone", until, level, busy=True)
    assert room.hears(MICROPHONE, "stun", FAINT, 11.3) == ["stun"]


def test_a_clearer_hearing_follows_one_that_came_to_nothing_but_a_fainter_does_not():
    room = Room(settles=lambda heard: False)
    room.hears(MICROPHONE, "the sun", FAINT, 11.3)
    assert room.hears("phone", "i stun you", CLEAR, 11.6) == ["the sun", "i stun you"]
    assert len(room.hears("other", "end turn", FAINT + 6, 11.7)) == 2


def test_a_block_that_cuts_into_its_attack_is_heard():
    room = Room()
    room.hears("alice", "i push you into the hallway", CLEAR, 11.2)
    assert room.hears("bob", "block", CLEAR, 11.5, 10.9, 11.3)[1:] == ["block"]


def test_the_same_words_later_are_another_shout():
    room = Room()
    room.hears("alice", "block", CLEAR, 11.2)
    assert room.hears("bob", "block", CLEAR, 12.3, 11.6, 12.0) == ["block", "block"]


@pytest.mark.parametrize(
    ("other", "carrier"),
    [
        ({"until": 11, "level": -40, "carrier": "Bob"}, "Alice"),
        ({"until": 11, "level": -25, "carrier": "Bob"}, None),
        ({"until": 11, "level": -5, "carrier": "Bob"}, "Bob"),
        ({"until": 11, "level": -40}, None),
        ({"until": 10.1, "level": -40, "carrier": "Bob"}, None),
    ],
    ids=["louder", "alike", "fainter", "left in a room", "stalled"],
)
def test_who_spoke_is_the_carrier_of_a_clearly_louder_phone(other, carrier):
    room = Room()
    room.sound("a", 11.2, carrier="Alice")
    room.sound("b", **other)
    room.hears("a", "i stun you", CLEAR, 11.2)
    assert room.passed[0].carrier == carrier


@pytest.fixture(scope="module")
def session(model):
    with Simulated() as session:
        yield session


def begin(session, *lines):
    table = Table("Alice:kitchen", "Bob:kitchen")
    for line in lines:
        table.referee.read(line, 0)
    session.open(table.referee.match)
    session.now = max(session.now, time.monotonic()) + 60
    return table.referee.match


def hear(session, sounds):
    start, piece = session.now, RATE // 10
    for at in range(0, min(map(len, sounds.values())) - piece, piece):
        session.now = start + (at + piece) / RATE
        for stream, sound in sounds.items():
            session.hear_stream(stream, sound[at : at + piece], session.now)
    for stream in sounds:
        session.listeners.break_off(stream.source, session.now)
        session.listeners.merger.forget(stream.source)


def test_two_microphones_that_both_hear_a_play_make_one_play(session):
    match = begin(session)
    sound = in_a_room(clip("push"), pause(1))
    session.play(sound / 2, sound, np.random.default_rng(0))
    assert [reply.say for reply in session.replies] == ["Alice pushed Bob into the hallway."]
    assert len(match.steps) == 1


def test_an_illegal_play_is_refused_once(session):
    begin(session)
    call = clip("illegal")
    session.play(
        in_a_room(call, pause(1), hum=-52),
        in_a_room(call, pause(1), hum=-70),
        np.random.default_rng(0),
    )
    assert [reply.verdict for reply in session.replies] == ["refused"]


def test_a_play_from_the_wrong_players_phone_is_asked_about(session):
    match = begin(session)
    near, far = in_a_room(clip("push")), in_a_room(clip("push", level=-42))
    hear(session, {Stream("phone", "Bob"): near, Stream(MICROPHONE, "Alice"): far})
    assert [reply.verdict for reply in session.replies] == ["asked"]
    assert not match.steps


@pytest.mark.parametrize("speaks", [True, False], ids=["its own speaker", "another phone's"])
def test_the_referees_voice_on_a_phone_is_no_play_but_the_answer_is(session, speaks):
    voice, phones = SystemVoice(), session.devices.phones
    words = "You could say: no block."
    spoken = resample(*voice.render(words, 0.9), RATE) * 0.3
    voice.close()
    sounds = {Stream("phone", speaks=speaks): in_a_room(spoken, pause(1.5))}
    threat = ("stun Bob", "push Bob through the back door")

    match = begin(session, *threat)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(time, "monotonic", lambda: session.now)
        session.now += 0.7
        phones.play(spoken, words)
        session.now -= 0.7
        hear(session, sounds)
        assert match.state.waiting and not session.replies
        hear(session, {Stream("phone", speaks=speaks): in_a_room(clip("no-block"), pause(1))})
    assert match.state.winner
