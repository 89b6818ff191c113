"""Dealt cards, the bot and the other ways to play, through real Vosk on a synthetic voice."""

import pytest
from commands import TYPED
from listening import FIXTURES, Hearer, clip, in_a_room, pause
from table import together

from benchmarks.running import Running
from voice_ref.dialogue.lesson import LessonMode

CLIPS = {"kitchen": "kitchen", "hall": "hallway", "living room": "living-room"}  # of moves there
THROWN = {"Lamp", "Refrigerator", "Garbage Can"}


def next_call(state):
    """The clip that a plain-thinking player would say now."""
    me, other = state["players"].values()
    attacks = [card for card in me["hand"] if card not in ("Move", "Block")]
    if state["awaiting"]:
        return "block" if "Block" in me["hand"] else "go-on"
    here, there = me["room"], other["room"]
    if here == there == "hall" and set(attacks) - THROWN and (other["stunned"] or attacks[1:]):
        return "out-hallway" if other["stunned"] else "stun"
    if here != there and "Move" in me["hand"] and (here != "hall" or there in CLIPS):
        return CLIPS[there if here == "hall" else "hall"]
    return "discard-all" if me["hand"] else "end-turn"


def test_from_an_empty_data_folder_to_a_winner(home):
    with Running(home, *TYPED, "--seed", "8") as referee:
        for path in sorted((FIXTURES / "dealt").glob("[0-9]*.opus")):
            if referee.type(f"@{path}")[-1]["verdict"] == "asked":
                referee.type(f"@{FIXTURES / 'dealt/yes.opus'}")
        for _ in range(60):
            if referee.state["winner"]:
                break
            referee.type(f"@{FIXTURES / 'dealt' / next_call(referee.state)}.opus")
        (score,) = referee.type(f"@{FIXTURES / 'dealt/score.opus'}")
    assert f"{referee.state['winner']} won the last one" in score["say"]
    kinds = {event["event"] for event in referee.events}
    assert {"bot", "hand", "settled"} <= kinds


def says(table, vosk, name):
    sound = in_a_room(clip(f"dealt/{name}.opus"), pause(1))
    return " ".join(reply.say for reply in Hearer(table, vosk).hear(sound))


@pytest.mark.parametrize(
    ("name", "said", "left"),
    [
        ("hand", "Alice has a Move, a Chair and a TV.", ["Move", "Chair", "TV"]),
        ("discard", "Alice discarded a Chair and a Move.", ["TV"]),
        ("named", "Alice stunned Bob for this turn.", ["Move", "Chair"]),
    ],
)
def test_a_hand_by_voice(vosk, name, said, left):
    table = together(dealt=True).holding(Alice=["Move", "Chair", "TV"])
    assert (says(table, vosk, name), table.hand("Alice")) == (said, left)


@pytest.mark.parametrize(("number", "name"), [(1, "one"), (2, "two"), (3, "three"), (4, "four")])
def test_numbers_by_voice(vosk, number, name):
    table, typed = together(), together()
    assert says(table, vosk, "options") == typed.answers("options")
    assert says(table, vosk, name) == typed.type(str(number))[0].say


def test_a_word_of_ones_own_is_learnt_by_ear(vosk):
    table = together()
    for name in ("learn", "own-word", "yes"):
        assert says(table, vosk, name)
    assert says(table, vosk, "own-word") == "Bob's turn."


def test_a_setting_and_a_lesson_are_asked_for_by_voice(vosk):
    table = together()
    says(table, vosk, "always-ask"), says(table, vosk, "teach")
    assert table.referee.preferences.of("Alice").always_ask
    assert isinstance(table.referee.mode, LessonMode)
