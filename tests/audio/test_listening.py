"""Real Vosk on the clips in audio_fixtures/."""

import shutil

import numpy as np
import pytest
from listening import Hearer, clip, in_a_room, pause
from table import TWINS, Table, outcome, together

from simulation import rooms
from voice_ref.audio.listening.listener import FixedWait, Listener
from voice_ref.audio.recognition import vosk_recognizer
from voice_ref.audio.recognition.names import confusable
from voice_ref.audio.recognition.vosk_recognizer import VoskRecognizer
from voice_ref.errors import UserError
from voice_ref.samples import RATE
from voice_ref.utterance import Hypothesis


def as_if(*lines):
    table = together()
    table.play(*lines)
    return outcome(table)


@pytest.mark.parametrize(
    ("name", "plain"),
    [
        ("stun", "stun Bob"),
        ("push", "push Bob into the hallway"),
        ("power-stun", "power stun Bob"),
        ("end-turn", "end turn"),
        ("mind", "push Bob into the hallway"),
    ],
)
@pytest.mark.parametrize("level", [-45, -22, -3], ids=["faint", "usual", "clipped"])
def test_a_play_is_heard_at_any_level(vosk, name, plain, level):
    table = together()
    Hearer(table, vosk).hear(in_a_room(clip(name, level), hum=min(level - 22, -50)))
    assert outcome(table) == as_if(plain)


@pytest.mark.parametrize(
    ("name", "plain"), [("push", "push Bob into the hallway"), ("power-stun", "power stun")]
)
@pytest.mark.parametrize("cut", [0, 0.05], ids=["whole", "within it"])
def test_a_recording_may_begin_with_its_first_word(vosk, name, plain, cut):
    table = together()
    Hearer(table, vosk).hear(np.concatenate([clip(name)[int(cut * RATE) :], pause(1)]))
    assert outcome(table) == as_if(plain)


def test_a_play_is_heard_across_a_noisy_room(vosk):
    table, dry, rng = together(), clip("push"), np.random.default_rng(1)
    clatter = rooms.noise("clatter", len(dry) + 3 * RATE, rng, [])
    Hearer(table, vosk).hear(rooms.stage(dry, rooms.DISTANCES["across"], 0.5, clatter, 15, rng))
    assert table["Bob"].room == "hallway"


@pytest.mark.parametrize("kind", ["babble", "traffic"])
@pytest.mark.parametrize("seed", range(4))
def test_a_restless_noise_does_not_keep_a_burst_going(kind, seed):
    class Wordy:
        def feed(self, samples):
            pass

        def finish(self):
            return [Hypothesis("words")]

    dry, rng = clip("push"), np.random.default_rng(seed)
    talk = [clip(name) for name in ("chat", "question", "past", "negation")]
    noise = rooms.noise(kind, len(dry) + 3 * RATE, rng, talk)
    sound = rooms.stage(dry, rooms.DISTANCES["across"], 0.5, noise, 15, rng)
    ends = [heard.end for heard in Listener(Wordy(), FixedWait()).feed(sound, len(sound) / RATE)]
    assert any(-0.3 < end - rooms.LEAD - len(dry) / RATE < 0.7 for end in ends)


@pytest.mark.parametrize("seed", range(3))
def test_a_play_is_heard_from_the_next_room(vosk, seed):
    table, dry, rng = together(), clip("push"), np.random.default_rng(seed)
    fan = rooms.noise("fan", len(dry) + 3 * RATE, rng, [])
    Hearer(table, vosk).hear(rooms.stage(dry, rooms.DISTANCES["next-room"], 0.5, fan, 10, rng))
    assert outcome(table) == as_if("push Bob into the hallway")


def test_a_few_phrases_and_a_match_can_be_listened_for_at_once(vosk):
    listener = Hearer(together(), vosk)
    ear = Listener(vosk.decoder(["yes", "no", "[unk]"], ["yes", "no"]), FixedWait())
    assert [heard.text for heard in ear.feed(in_a_room(clip("yes")), 0)] == ["yes"]
    assert listener.says("stun") == "Alice stunned Bob for this turn."


def test_a_model_whose_graph_is_damaged_is_explained(model, tmp_path):
    shutil.copytree(model, tmp_path / "model")
    (tmp_path / "model/graph/HCLr.fst").write_bytes(b"not a graph")
    with pytest.raises(UserError, match="damaged"):
        Hearer(together(), VoskRecognizer(tmp_path / "model"))


def test_an_illegal_play_is_heard_as_it_was_said(vosk):
    assert Hearer(together(), vosk).says("illegal") == "The bedroom isn't next to the kitchen."


@pytest.mark.parametrize("name", ["negation", "chat", "yes"])
def test_talk_gets_no_answer(vosk, second, name):
    assert Hearer(together(), vosk, second).says(name) == ""


@pytest.mark.parametrize("name", ["past", "negation", "question", "chat", "hallway", "yes"])
def test_talk_changes_nothing_even_without_the_second_listener(vosk, name):
    table = together()
    before = table.state
    Hearer(table, vosk).says(name)
    assert table.state == before


def test_a_conversation(vosk):
    listener = Hearer(together(), vosk)
    for name, reply in [
        ("move", "Where to?"),
        ("hallway", "Alice moved to the hallway."),
        ("where", "Alice is in the hallway. Bob is in the kitchen."),
        ("undo", "Took back Alice's Move. That put Alice back in the kitchen."),
        ("stun", "Alice stunned Bob for this turn."),
        ("that-was", "Bob's turn. Bob stunned Alice for this turn."),
        ("block", "Alice blocked the stun."),
        ("correction", "Bob is in the office?"),
        ("yes", "Corrected: Bob is in the office."),
    ]:
        assert listener.says(name) == reply


@pytest.mark.parametrize("seconds", [0.3, 0.7, 2])
@pytest.mark.parametrize(
    ("first", "second", "plain"),
    [
        ("stun", "stun-tail", "power stun"),
        ("push", "follow", "push Bob into the hallway and follow"),
    ],
)
def test_a_play_with_a_pause_in_it(vosk, first, second, plain, seconds):
    table = together()
    Hearer(table, vosk).hear(in_a_room(clip(first), pause(seconds), clip(second)))
    assert outcome(table) == as_if(plain)


def test_a_whole_play_is_decided_sooner_than_a_missing_part_is_asked_for(vosk):
    """In seconds of audio, so the machine's speed plays no part."""
    waits = []
    for name in ("push", "move"):
        listener = Hearer(together(), vosk)
        listener.hear(in_a_room(clip(name)))
        waits.append(listener.times[0] - 1 - len(clip(name)) / RATE)
    assert waits[0] < 0.35
    assert 0.6 < waits[1] < 1


def test_a_repeated_play_is_asked_about(vosk):
    replies = Hearer(together(), vosk).hear(in_a_room(clip("stun"), pause(1.5), clip("stun")))
    assert [reply.say for reply in replies] == ["Alice stunned Bob for this turn.", "Again?"]


def test_the_call_word(vosk):
    listener = Hearer(together(), vosk)
    listener.table.answers("call word on")
    assert listener.says("stun") == ""
    assert "stunned" in listener.says("referee")
    assert "blocked" in listener.says("block")


@pytest.mark.parametrize("other", ["chat", "illegal", "question"])
@pytest.mark.parametrize("below", [0, 6, 18])
def test_two_people_at_once_get_the_play_at_the_first_or_second_try(vosk, other, below):
    play, talk = clip("push"), clip(other, -22 - below)
    both = np.zeros(max(len(play), len(talk)), np.float32)
    both[: len(play)] += play
    both[: len(talk)] += talk
    table = together()
    hearer = Hearer(table, vosk)
    hearer.hear(in_a_room(both))
    if below < 18 and outcome(table) == outcome(together()):  # the player says it again
        hearer.says("push")
    assert outcome(table) == as_if("push Bob into the hallway")


@pytest.mark.parametrize(
    ("players", "name", "reply"),
    [
        (("Ann", "Ben"), "ben-den", "Ann pushed Ben into the den."),
        (("Bob", "Ann", "Dan"), "ann", "Bob stunned Ann for this turn."),
        (("Bob", "Ann", "Dan"), "dan", "Bob stunned Dan for this turn."),
        (("Ann", "Will", "Bob"), "will", "Ann stunned Will for this turn."),
        (("Ann", "Bob"), "bathroom", "Ann moved to the bathroom."),
        (("Ann", "Bob"), "upstairs", "Ann moved to the upstairs bathroom."),
        (("Ann", "Bob", "Zorblat"), "zorblat", "Ann stunned Zorblat for this turn."),
    ],
)
def test_awkward_names(vosk, players, name, reply):
    table = Table(*(f"{player}:hall" for player in players), house=TWINS)
    assert Hearer(table, vosk).says(name) == reply


def test_one_of_two_windows(vosk):
    table = together("hall", house=TWINS)
    table.play("stun Bob")
    assert "den window" in Hearer(table, vosk).says("window")


def test_players_are_told_of_sound_alikes_and_of_names_that_are_easily_confused(vosk):
    table = Table("Ben:hall", "Zorblat:hall", "李明:hall", house=TWINS)
    notes = Hearer(table, vosk).notes
    assert notes[0].startswith("I don't know the word Zorblat. I'll listen for zor")
    assert notes[1] == "I can't hear the name 李明. Say tiger instead."
    assert notes[2:] == ["den and Ben sound alike, so say them clearly."]


def test_which_names_are_easily_confused():
    assert confusable(["ann", "dan", "alice", "bob", "jon", "john"]) == [
        ("ann", "dan"),
        ("jon", "john"),
    ]
    assert not confusable(
        ["bathroom", "upstairs bathroom", "bedroom one", "bedroom two", "kitchen"]
    )


def test_with_no_phrases_any_words_are_heard(vosk):
    ear = Listener(vosk.decoder([], []), FixedWait(0.5))
    (heard,) = ear.feed(in_a_room(clip("chat")), 0)
    assert heard.text == "has anybody fed the cat this evening"


def test_a_recogniser_that_is_renewed_hears_on(vosk, monkeypatch):
    monkeypatch.setattr(vosk_recognizer, "LIFE", 3)
    decoder = vosk.decoder(["i stun you"], [])
    for _ in range(3):
        decoder.feed(np.concatenate([pause(0.7), clip("stun"), pause(0.3)]))
        assert decoder.finish()[0].text == "i stun you"


def test_a_quiet_room_is_not_decoded():
    class Counting:
        fed = 0

        def feed(self, samples):
            self.fed += len(samples)

    decoder = Counting()
    assert Listener(decoder, FixedWait()).feed(in_a_room(pause(20)), 0) == []
    assert decoder.fed == 0
