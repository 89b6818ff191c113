"""--plain, and a screen reader that speaks it into the microphone."""

import io
import re
import subprocess

import pytest
import soundfile
from commands import SEATS, TYPED, run
from listening import clip, in_a_room
from table import classic, together

from simulation.driver import Driver
from simulation.rooms import at_level
from tests.support.interviewing import STARTS
from voice_ref.audio.listeners import FILE, Listeners
from voice_ref.audio.listening.own_speech import EchoPath, OwnSpeech
from voice_ref.audio.loading import RecognizerChoice
from voice_ref.dialogue.engine import Engine
from voice_ref.dialogue.interview.draft import Memory
from voice_ref.dialogue.preferences import Preferences
from voice_ref.samples import FRAME, RATE, resample

LINES = [
    "what can I do",
    "options",
    "cancel",
    "move",
    "cancel",
    "I stun you",
    "I push you out the back door",
    "where am I",
    "block",
    "undo",
    "quit",
    "no",
    "no block",
]


def read_aloud(text):
    """By eSpeak, the voice that Orca and NVDA come with."""
    wave = subprocess.run(["espeak-ng", "--stdout", text], capture_output=True, check=True).stdout
    samples, rate = soundfile.read(io.BytesIO(wave), dtype="float32")
    return at_level(resample(samples, rate, RATE), -24)


class Room:
    def __init__(self, table, model):
        preferences = Preferences()
        preferences.plain = True
        self.engine, self.now = Driver(Engine(preferences, Memory)), 0.0
        self.engine.modes.open_match(table.referee.match)
        self.listeners = Listeners(RecognizerChoice(model=model), self.engine, print)

    def hear(self, sound):
        said, sound = [], in_a_room(sound)
        for at in range(0, len(sound) - FRAME, FRAME):
            self.now += FRAME / RATE
            for heard in self.listeners.listener(FILE).feed(sound[at : at + FRAME], self.now):
                said += [message.text for message in self.engine.hear(heard) if message.text]
        return said

    def read_back(self, messages):
        before = self.engine.state
        text = " ".join(message.text for message in messages)
        self.listeners.own_speech.shown(text, self.now)
        assert (self.hear(read_aloud(text)), self.engine.state) == ([], before), text


def test_it_writes_one_line_for_each_event_and_no_echo(tmp_path):
    soundfile.write(tmp_path / "stun.wav", in_a_room(clip("stun")), RATE)
    out = run(*SEATS, *TYPED, "--plain", lines=[f"@{tmp_path / 'stun.wav'}", "end turn"]).stdout
    assert out.splitlines()[1:] == ["Alice stunned Bob for this turn.", "Bob's turn."]
    assert out.replace("\n", "").isprintable()


def test_its_lines_read_into_the_microphone_change_nothing_and_get_no_answer(model):
    room = Room(together(), model)
    room.read_back(room.engine.greet(room.now))
    for line in LINES:
        room.read_back(room.engine.read(line, room.now))
    assert room.engine.state.winner


def test_a_player_is_still_heard_after_the_reader(model):
    room = Room(together(), model)
    room.read_back(room.engine.greet(room.now))
    room.read_back(room.engine.read("I stun you and push you out the back door", room.now))
    assert room.hear(clip("no-block")) == ["Bob is out! Alice wins!"]


def test_with_the_reader_in_headphones_a_player_may_say_what_was_just_shown():
    table, own = together(), OwnSpeech()
    table.play("I stun you")
    own.shown(shown := table.answers("what can I do"), table.now)
    assert "Push Bob through the back door" in shown
    assert not own.claims(
        table.heard("push bob through the back door", after=1), 40, EchoPath.FIXED
    )


def test_the_question_about_the_dispute_is_not_taken_for_its_answer(model, tmp_path):
    question = "What are you fighting about?"
    soundfile.write(tmp_path / "echo.wav", in_a_room(read_aloud(question)), RATE)
    out = run(*TYPED, lines=[*STARTS, "set the dispute", f"@{tmp_path / 'echo.wav'}"]).stdout
    assert question in out
    assert "I noted the dispute" not in out, out[-400:]


@pytest.mark.parametrize(
    "make", [together, classic, lambda: together(dealt=True, bots=["Bob"], seed=4)]
)
def test_no_line_is_a_play_even_when_it_is_read_much_later(make):
    table = make()
    table.referee.preferences.set("Alice", hints=True)
    for line in [*LINES, "help", "attack", "end turn", "what happened", "I move to the garage"]:
        table.type(line)
        for text in [message.text for message in table.messages]:
            for piece in [text, *re.split(r"(?<=[.!?]) ", text)]:
                state = table.state
                table.hear(piece, after=60)
                assert table.state == state, piece
