"""Rulings, the referee's questions, and plays with pauses in them."""

import pytest
from table import Table, classic, outcome, together, verdicts


@pytest.mark.parametrize(
    ("lines", "ruling"),
    [
        (["move to the hallway"], "Alice moved to the hallway."),
        (["stun Bob"], "Alice stunned Bob for this turn."),
        (["power stun"], "Alice stunned Bob through Alice's next turn."),
        (
            ["push Bob into the hallway and follow"],
            "Alice pushed Bob into the hallway and followed.",
        ),
        (["push Bob into the hallway", "block"], "Bob blocked, and stays in the kitchen."),
        (["power stun", "block"], "Bob blocked: stunned for this turn only."),
        (["stun", "push Bob out"], "Alice forced Bob to the back door. Block or no block?"),
        (["stun", "push Bob out", "no block"], "Bob is out! Alice wins!"),
        (["end turn"], "Bob's turn."),
    ],
)
def test_a_ruling_names_who_acted_and_what_changed(lines, ruling):
    assert together().play(*lines) == ruling


def test_missing_parts_are_asked_for_one_by_one_and_take_bare_answers():
    table = Table("Alice:kitchen", "Bob:kitchen", "Carmen:kitchen")
    assert table.asks("attack") == "Push or Stun?"
    assert table.asks("push") == "Who: Bob or Carmen?"
    assert table.asks("Carmen") == "Where to?"
    table.refuses("the bedroom")
    assert table.play("hallway") == "Alice pushed Carmen into the hallway."


def test_move_alone_asks_even_where_there_is_one_way():
    table = together("bedroom")
    assert table.asks("move") == "Move to the landing?"
    table.play("yes")


def test_a_play_that_fits_the_open_question_completes_it_and_another_drops_it():
    table = together()
    table.asks("Power Attack!")
    assert "power-attacked" in table.play("I force you into the hallway")
    table.asks("move")
    table.play("stun Bob")
    table.unchanged("dining room", "ignored")


def test_a_stun_with_a_power_object_is_asked_about():
    table = together()
    assert table.asks("I stun you with the fridge") == "Power Stun or plain Stun?"
    assert "next turn" in table.play("power")
    table.play("undo")
    table.asks("I stun you with the fridge")
    assert "this turn" in table.play("plain")


def test_the_rest_of_a_breath_waits_for_the_answer():
    table = together()
    table.asks("I push you, end turn")
    table.play("the hallway")
    assert (table["Bob"].room, table.state.turn.name) == ("hallway", "Bob")


def test_the_rest_of_a_breath_is_dropped_after_a_refusal():
    together().refuses("I push you into the bedroom, end turn")


def test_cancel_and_undo_drop_an_open_question():
    table = together()
    table.play("stun Bob")
    table.asks("move")
    table.answers("cancel")
    table.unchanged("hallway", "ignored")
    table.asks("move")
    table.play("undo")
    assert not table.stunned("Bob")
    table.unchanged("hallway", "ignored")


def test_shelves_are_spoken_of_in_the_plural():
    table = together()
    refusal = table.refuses("power stun with the shelves")
    assert refusal.startswith("There are no shelves in the kitchen.")
    assert table.answers("where are the shelves").startswith("There are shelves in ")


def test_a_legal_play_is_offered_and_played_only_on_a_yes():
    table = together()
    offer = "There's no table in the kitchen. With the counter instead?"
    assert table.refuses("power attack with the table into the hallway") == offer
    table.answers("no")
    table.unchanged("yes", "ignored")
    assert table.refuses("power attack with the tv into the hallway").endswith(
        "A plain Push instead?"
    )
    assert table.play("yes") == "Alice pushed Bob into the hallway."


def test_an_offer_is_dropped_once_the_talk_has_moved_on():
    table = together()
    table.refuses("power stun with the tv")
    table.hear("what a day", after=20)
    assert verdicts(table.hear("yes")) == ["ignored"]


def test_the_text_of_a_refused_card_is_not_a_plain_play():
    table = together("hallway")
    table.hear("power attack")
    assert verdicts(table.hear("i force you into the kitchen")) == ["refused"]


@pytest.mark.parametrize(
    ("pieces", "pause", "plain"),
    [
        (["power stun", "i stun you until the end of my next turn"], 20, "power stun"),
        (["i stun you", "until the end of my turn"], 2, "stun"),
        (["i stun you until the end of", "your turn"], 1, "stun"),
        (["i stun you", "until the end of my next turn"], 2, "power stun"),
        (
            ["i push you into the hallway", "and follow him"],
            2,
            "push Bob into the hallway and follow",
        ),
        (["i push you into the dining room", "no", "the hallway"], 1, "push Bob into the hallway"),
        (
            ["attack and move", "i stun you", "and move to the hallway"],
            2,
            "attack and move, stun Bob and move to the hallway",
        ),
        (
            ["i grab the counter", "power attack", "into the staircase"],
            2,
            "power attack Bob into the staircase",
        ),
    ],
)
def test_a_play_with_a_pause_in_it_is_one_play(pieces, pause, plain):
    said, meant = together(), together()
    for piece in pieces:
        said.hear(piece, after=pause)
    meant.play(plain)
    assert outcome(said) == outcome(meant)
    said.play("undo")
    assert outcome(said) == outcome(together())


def test_a_push_just_after_a_whole_power_attack_is_a_new_play():
    table = together()
    table.hear("power attack into the hallway")
    assert [reply.say for reply in table.hear("i push you", after=1)] == ["Where to?"]


def test_a_tail_that_changes_nothing_gets_no_reply():
    table = together()
    table.hear("i stun you")
    table.hear("weapon grip")
    assert [r.say for r in table.hear("i keep this card in my hand instead of discarding it")] == [
        ""
    ]


@pytest.mark.parametrize(
    ("play", "tail", "card"),
    [
        ("power stun bob", "with the lamp", "Power Stun"),
        ("move to the hallway", "no, the bedroom", "Move"),
    ],
)
def test_a_refused_tail_says_that_its_play_stands(play, tail, card):
    table = together()
    table.hear(play)
    before = outcome(table)
    (reply,) = table.hear(tail, after=1)
    assert reply.verdict == "refused"
    assert reply.say.endswith(f". The {card} stands.")
    assert outcome(table) == before


def test_a_late_tail_turns_an_attack_on_the_guardian():
    table = classic()
    table.play("guardian", "end turn")
    table.hear("i attack")
    table.hear("the guardian", after=1)
    assert (table["Alice"].room, table["Alice"].guardian, table["Bob"].cards_left) == (
        "living room",
        None,
        2,
    )


def test_a_wish_keeps_its_hold_across_a_pause():
    table = together()
    table.hear("i wish i had a")
    assert verdicts(table.hear("power stun", after=1)) == ["ignored"]


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("hallway, I move", "Alice moved to the hallway."),
        ("I hate the hallway, by the way. I move", "Where to?"),
        ("the broom, has anybody fed the cat, I stun you", "Alice stunned Bob for this turn."),
    ],
)
def test_a_room_or_a_thing_does_not_join_a_play_across_talk(text, answer):
    assert [reply.say for reply in together().type(text)] == [answer]
