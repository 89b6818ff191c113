"""Amendments, late Blocks, handovers, corrections and undo."""

import pytest
from table import Table, classic, together, verdicts


def test_no_the_hallway_amends_the_last_play():
    table = together()
    table.play("push Bob into the dining room, end turn")
    assert (
        table.play("no, the hallway") == "Changed. Alice pushed Bob into the hallway. Bob's turn."
    )
    assert (table["Alice"].cards_left, table.state.turn.name) == (2, "Bob")
    table.refuses("no, the bedroom")


def test_a_block_reaches_back_into_a_breath_that_ran_on():
    table = together()
    table.play("I push you into the hallway, end turn", "block")
    assert (table["Bob"].room, table.state.turn.name, table["Bob"].cards_left) == (
        "kitchen",
        "Bob",
        3,
    )
    table.play("undo")
    assert (table["Bob"].room, table.state.turn.name) == ("hallway", "Bob")


def test_a_named_block_has_what_followed_judged_again():
    table = together()
    table.play("I stun you and push you out the back door")
    assert table.play("block the stun") == "Bob blocked the stun. The Push no longer works."
    assert (table.state.waiting, table["Alice"].cards_left, table["Bob"].cards_left) == (
        False,
        2,
        2,
    )


@pytest.mark.parametrize(("pause", "verdict"), [(0.4, "applied"), (4, "asked")])
def test_a_short_pause_does_not_end_a_breath(pause, verdict):
    table = together()
    table.hear("i stun you")
    table.hear("end turn", after=pause)
    assert verdicts(table.hear("block")) == [verdict]


def test_that_was_bob_passes_the_turn_and_plays_it_as_his():
    table = together()
    table.play("I push you into the hallway")
    assert (
        table.play("that was Bob")
        == "Bob's turn. That put Bob back in the kitchen. Bob pushed Alice into the hallway."
    )
    assert (table["Alice"].cards_left, table["Bob"].cards_left) == (3, 2)
    table.play("undo")
    assert (table.state.turn.name, table["Bob"].room) == ("Alice", "hallway")


def test_that_was_bob_changes_nothing_if_he_could_not_play_it():
    table = Table("Alice:kitchen", "Bob:bedroom")
    table.play("move to the hallway")
    table.refuses("that was Bob")


def test_that_was_bob_takes_up_a_play_that_was_refused():
    table = Table("Alice:kitchen", "Bob:bedroom")
    table.play("move to the dining room")
    table.refuses("move to the landing")
    table.play("that was Bob")
    assert (table["Alice"].room, table["Bob"].room) == ("dining room", "landing")


def test_a_play_against_the_player_whose_turn_it_is_offers_to_pass_the_turn():
    table = together()
    assert table.refuses("stun Alice") == "It's still Alice's turn. Was that Bob?"
    table.play("yes")
    assert table.stunned("Alice")


def test_a_refusal_for_want_of_cards_offers_to_end_the_turn():
    table = together()
    table.play("stun", "stun", "stun")
    assert table.refuses("move to the hallway") == "Alice has no cards left. End the turn?"
    assert table.play("yes") == "Bob's turn."


def test_after_thirty_quiet_seconds_it_says_once_whose_turn_it_is():
    table = together()
    table.referee.greet(table.now)
    table.hear("what a day", after=19)
    assert table.referee.tick(table.now + 29) == []
    assert [notice.text for notice in table.referee.tick(table.now + 31)] == ["Alice's turn."]
    table.hear("what a day", after=40)
    assert table.referee.tick(table.now + 100) == []


@pytest.mark.parametrize(
    ("line", "holds"),
    [
        ("Bob is actually in the office", lambda t: t["Bob"].room == "office"),
        ("Bob isn't stunned", lambda t: not t.stunned("Bob")),
        ("I'm not stunned", lambda t: not t.stunned("Bob")),
        ("Alice is stunned", lambda t: t.stunned("Alice")),
        ("Bob is down", lambda t: t["Bob"].down),
        ("I have 1 card", lambda t: t["Alice"].cards_left == 1),
        ("Bob has no cards left", lambda t: t["Bob"].cards_left == 0),
        ("it's Bob's turn", lambda t: t.state.turn.name == "Bob"),
    ],
)
def test_a_correction_is_confirmed_free_and_undoable(line, holds):
    table = together()
    table.play("stun Bob")
    before = table.state
    table.asks(line)
    assert table.play("yes").startswith("Corrected")
    assert holds(table)
    assert "card" in line or table["Alice"].cards_left == 2
    table.play("undo")
    assert table.state == before


def test_a_correction_must_be_possible():
    assert "doesn't hold that many" in together().refuses("I have five cards")
    assert "pass" in classic().refuses("Alice is actually in the kitchen")
    assert verdicts(together().hear("bob is in the kitchen")) == ["ignored"]


def test_corrections_while_an_attack_waits():
    table = together()
    table.play("stun Bob", "push Bob out")
    table.asks("I have one card")
    table.play("yes")
    assert (table.state.waiting, table["Bob"].cards_left) == (True, 1)
    table.asks("Bob isn't stunned")
    table.play("yes")
    assert not table.state.waiting


def test_a_cry_of_no_does_not_lose_the_match():
    table = together()
    table.play("stun Bob", "push Bob out")
    assert table.asks("no") == "Say block, or no block."


def test_undo_says_what_it_took_back_and_who_must_stand_where():
    table = together()
    table.play("push Bob into the hallway and follow", "end turn")
    assert table.play("undo") == "Took back Alice's end of turn. Alice's turn."
    assert (
        table.play("undo")
        == "Took back Alice's Attack and Move. That put Alice and Bob back in the kitchen."
    )
    table.play("stun Bob")
    table.refuses("redo")


def test_undo_works_after_a_win():
    table = together()
    table.play("stun Bob", "push Bob out", "no block")
    assert table.play("undo").endswith("Bob: block or no block?")
