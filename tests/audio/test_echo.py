"""The referee's real voice comes back through a bad speaker and a drifting microphone."""

import numpy as np
import pytest
from listening import Hearer, clip, pause, referee_says
from scipy import signal
from table import together

from simulation import rooms
from voice_ref.audio.listening.echo import EchoCanceller
from voice_ref.audio.listening.endpointer import EndpointerParams
from voice_ref.audio.listening.level import NoiseTracker
from voice_ref.samples import FRAME, RATE, resample

# Delay in seconds, how hard the speaker is driven, and the clocks' drift in parts per million.
PATHS = [(0.02, 0.1, 0), (0.15, 2.0, 100), (0.3, 2.0, -200), (0.3, 3.0, 300)]
ECHO_LEVEL = -24  # dBFS; the player's voice is at -22


def through_the_room(played, delay, drive, drift):
    rng = np.random.default_rng(0)
    bent = np.tanh(played * drive) / drive
    wet = signal.fftconvolve(bent, rooms.response(rooms.DISTANCES["close"], 0.3, rng)).astype(
        np.float32
    )
    late = np.concatenate([pause(delay), resample(wet, RATE, RATE * (1 + drift / 1e6))])[
        : len(played)
    ]
    gain = 10 ** (ECHO_LEVEL / 20) / np.sqrt(np.mean(late[np.abs(late) > 0.01] ** 2))
    return late * gain + rooms.at_level(rooms.noise("fan", len(late), rng, []), -58)


def talk(vosk, table, text, path, player=None, over="", change=None):
    """The referee greets, then says `text`. The player begins during the sentence `over`.

    `change` is how many seconds into `text` the echo gets later, by how much, and how much louder.
    """
    listener, pieces, cue = Hearer(table, vosk), [pause(1)], 0
    for speech in (table.referee.greet(0)[0].text.split("window.")[0], text):
        begins = sum(map(len, pieces))
        for sentence in speech.replace("!", ".").split(". "):
            samples = referee_says(sentence) * 0.45 / np.abs(referee_says(sentence)).max()
            at = sum(map(len, pieces))
            listener.ear.own_speech.spoke(
                sentence, table.now + at / RATE, table.now + (at + len(samples)) / RATE
            )
            cue = at + int((path[0] + 0.25) * RATE) if over and over in sentence else cue
            pieces.append(samples)
        pieces.append(pause(2.5))
    played = np.concatenate(pieces)
    heard = through_the_room(played, *path)
    if change:
        after, later, louder = change
        at = begins + int(after * RATE)
        heard[at:] = through_the_room(played, path[0] + later, *path[1:])[at:] * louder
    if player is not None:
        heard[cue : cue + len(player)] += player
    return listener.hear(heard.astype(np.float32), played)


def test_a_player_who_speaks_just_after_the_referee_does_not_upset_the_canceller():
    ruling = referee_says("Bob blocked, and stays in the kitchen.") * 0.3
    ruling = np.trim_zeros(ruling)
    calls = [clip(name) for name in ("push", "power-stun", "illegal", "mind", "chat", "will")]
    played = np.concatenate(
        [p for call in calls for p in (ruling, pause(0.7), call * 0, pause(0.3))]
    )
    spoken = np.concatenate(
        [p for call in calls for p in (ruling * 0, pause(0.7), call, pause(0.3))]
    )
    echo = np.concatenate([pause(0.08), played])[: len(played)]
    canceller, leaks = EchoCanceller(), []
    for at in range(0, len(played) - FRAME, FRAME):
        now = slice(at, at + FRAME)
        canceller.played(played[now])
        left, _ = canceller.cancel(echo[now] + spoken[now])
        if at > len(ruling) + RATE and np.std(echo[now]) > 0.03:
            leaks.append(np.std(left) / np.std(echo[now]))
    assert max(leaks) < 0.7


def waiting():
    table = together()
    return table, table.play("stun Bob", "push Bob through the back door")


@pytest.mark.parametrize("path", PATHS)
def test_block_said_over_the_question_is_taken(vosk, path):
    table, question = waiting()
    replies = talk(vosk, table, question, path, clip("block"), over="Block or no block")
    assert [reply.say for reply in replies] == ["Bob blocked, and stays in the kitchen."]


@pytest.mark.parametrize("path", PATHS)
def test_the_question_left_unanswered_changes_nothing(vosk, path):
    table, question = waiting()
    assert talk(vosk, table, question, path) == []


@pytest.mark.parametrize("path", PATHS)
def test_help_that_quotes_plays_changes_nothing(vosk, path):
    table = together()
    text = f"{table.answers('help')} {table.answers('what can I do')} Stun Bob. End turn."
    assert talk(vosk, table, text, path) == []


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize(
    ("name", "reply"), [("push", "Alice pushed Bob into the hallway."), ("stop", "")]
)
def test_a_long_answer_can_be_talked_over(vosk, path, name, reply):
    table = together()
    replies = talk(vosk, table, table.answers("help"), path, clip(name), over="You can ask")
    assert [r.say for r in replies] == [reply]


@pytest.mark.parametrize("path", PATHS[:2])
@pytest.mark.parametrize("overlap", [0.4, 0.6, 0.8])
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("power-stun", "power stun with the fridge"),
        ("demo/04.opus", "i push you into the living room"),
    ],
)
def test_a_soft_play_that_outlasts_a_ruling_is_heard_whole(vosk, path, overlap, name, words):
    text = "Bob pushed Alice into the dining room, and followed. Alice's turn."
    ruling = referee_says(text)
    ruling = np.trim_zeros(ruling * 0.45 / np.abs(ruling).max())
    played = np.concatenate([pause(1), ruling, pause(1), ruling, pause(4)])
    heard, call = through_the_room(played, *path).astype(np.float32), clip(name, -28)
    cue = len(played) - int((4 - path[0] + overlap) * RATE)
    heard[cue : cue + len(call)] += call
    assert [reply.heard for reply in Hearer(together(), vosk).hear(heard, played)] == [words]


@pytest.mark.parametrize("path", [(0.2, 0.1, 0), PATHS[1]])
@pytest.mark.parametrize("after", [0, 1.3])
@pytest.mark.parametrize(("later", "louder"), [(0.003, 1), (0.04, 1), (-0.1, 1), (0, 2), (0, 4)])
def test_a_dropped_buffer_or_a_speaker_turned_up_plays_nothing(vosk, path, after, later, louder):
    table = together()
    assert talk(vosk, table, table.answers("help"), path, change=(after, later, louder)) == []


def test_a_player_is_heard_again_soon_after_a_dropped_buffer(vosk):
    table = together()
    text, dropped = table.answers("help"), (0, 0.04, 1)
    replies = talk(vosk, table, text, PATHS[1], clip("push"), "You can ask", dropped)
    assert [reply.say for reply in replies] == ["Alice pushed Bob into the hallway."]


@pytest.mark.parametrize("told", [True, False])
def test_after_a_break_the_echo_is_not_taken_for_a_player(told):
    speech = referee_says("I have the speaker now. I have the microphone now.")
    played = np.concatenate([speech * 0.45, pause(2)])
    canceller, level = EchoCanceller(), NoiseTracker()
    for delay in (0.02, 0.02, 0.3):
        heard, standing_out = through_the_room(played, delay, 0.1, 0).astype(np.float32), 0
        if told:
            canceller.forget()
        for at in range(0, len(played) - FRAME, FRAME):
            canceller.played(played[at : at + FRAME])
            frame, echo = canceller.cancel(heard[at : at + FRAME])
            standing_out += level.measure(frame) > max(echo + EndpointerParams.above_echo, -45)
    assert standing_out < EndpointerParams.shortest
