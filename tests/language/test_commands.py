"""Questions and commands."""

import pytest
from table import Table, classic, together, verdicts

from voice_ref.dialogue.preferences import Settings


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("where is everyone?", "Alice is in the kitchen. Bob is in the hallway, stunned."),
        ("Where's Bob?", "Bob is in the hallway, stunned."),
        ("Referee, whose turn is it?", "Alice's turn, with one card."),
        (
            "what's in the dining room",
            "The dining room has a table and a chair. It leads to the living room and the kitchen.",
        ),
        ("what is in this room", "Its Exit: the back door."),
        (
            "where are the exits",
            "The Exits are the front door in the hallway and the back door in the kitchen.",
        ),
        ("how many cards", "Alice has one card. Bob has three cards."),
        ("how many cards does Bob have", "Bob has three cards."),
        ("what does Weapon Grip do?", "Weapon Grip keeps the card"),
        ("what does the lamp card do", "With a lamp in your room"),
        (
            "what happened",
            "Alice stunned Bob for this turn. Alice pushed Bob into the hallway. Alice's turn.",
        ),
        (
            "which way to the landing",
            "From the kitchen: the hallway, then the staircase, then the landing.",
        ),
        ("which way to the nearest exit", "From the kitchen: the back door."),
        ("what can I do", "Alice could say: "),
        ("repeat that please", "Alice pushed Bob into the hallway."),
        ("help", "Call a card"),
        ("how do I win", "Stun your opponent"),
    ],
)
def test_questions(question, answer):
    table = together()
    table.play("stun Bob", "push Bob into the hallway")
    assert answer in table.answers(question)


def test_where_an_object_is():
    table = together()
    assert table.answers("where's the fridge") == "There is a refrigerator in the kitchen."
    assert table.answers("which rooms have a lamp").startswith("There is a lamp in the living room")
    assert Table("Ann:kitchen", "Bob:kitchen", house="flat").answers("where is the cabinet") == (
        "No room has a cabinet."
    )


def test_what_happened_retells_the_last_turn_once_it_has_ended():
    table = together()
    table.play("move to the hallway", "end turn", "move to the dining room", "end turn")
    assert table.answers("what happened") == "Bob moved to the dining room. Alice's turn."


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("how long is Bob stunned", "Bob is stunned through Alice's next turn."),
        ("can I block", "The rules let Alice block."),
        ("what did Alice do", "Alice stunned Bob through Alice's next turn. Bob's turn."),
        ("what's a power stun", "Power Stun lasts"),
    ],
)
def test_questions_about_an_earlier_turn(line, answer):
    table = together()
    table.play("power stun", "end turn", "push Alice into the hallway")
    assert table.answers(line).startswith(answer)


def test_that_was_bob_hands_over_the_whole_breath():
    table = together()
    table.play("I stun you and push you into the hallway", "that was Bob")
    assert (table["Alice"].room, table.stunned("Alice"), table["Bob"].cards_left) == (
        "hallway",
        True,
        1,
    )


def test_an_object_that_is_not_there_is_not_passed_over():
    assert "no lamp" in together().refuses("power attack with the lamp into the hallway")
    assert together().type("I stun myself")[0].verdict != "applied"


def test_two_targets_are_two_plays():
    table = Table("Alice:kitchen", "Bob:kitchen", "Carmen:hallway")
    table.play("stun Bob and Carmen")
    assert (table.stunned("Bob"), table.stunned("Carmen"), table["Alice"].cards_left) == (
        True,
        True,
        1,
    )


def test_words_addressed_to_the_referee_always_get_an_answer():
    assert verdicts(together().hear("referee [unk] the coffee")) == ["asked"]


def test_volume_and_speed():
    table = together()
    for line in ("louder", "louder", "quieter", "slower", "slower", "slower"):
        table.answers(line)
    assert "as far as" in table.answers("slower")
    table.answers("faster")
    assert table.referee.preferences.settings == Settings(volume=1, speed=-2)


def test_nothing_is_a_play_during_a_time_out():
    table = together()
    table.referee.greet(table.now)
    table.answers("time out")
    assert verdicts(table.hear("i stun you")) == ["ignored"]
    assert table.referee.tick(table.now + 100) == []
    assert table.answers("play on") == "Playing on. Alice's turn."
    table.play("stun Bob")


def test_a_rematch_is_confirmed_and_changes_who_starts():
    table = together()
    table.play("move to the hallway")
    table.asks("rematch")
    assert table.play("yes").endswith("Bob's turn.")
    assert (table["Alice"].room, table["Alice"].cards_left) == ("kitchen", 3)
    table.refuses("undo")


def test_conceding_is_confirmed():
    table = Table("Alice:kitchen", "Bob:kitchen", "Carmen:kitchen")
    table.asks("I give up")
    assert table.play("yes") == "Alice conceded. Bob's turn."
    table.asks("Carmen concedes")
    assert table.play("yes") == "Carmen conceded. Bob wins!"


def test_quitting_is_confirmed():
    table = together()
    table.asks("quit")
    table.answers("no")
    assert not table.referee.finished
    table.asks("quit")
    table.answers("yes")
    assert table.referee.finished


def test_the_greeting_gives_the_line_of_safety():
    text = classic().referee.greet(0)[0].text
    assert "Mime it, no contact, walk on stairs, and never go through a real window." in text
