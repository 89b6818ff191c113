"""Questions, answers, commands and corrections."""

import pytest
from table import Table, classic, outcome, together

from voice_ref.referee.preferences import Settings


def verdicts(replies):
    return [reply.verdict for reply in replies]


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


@pytest.mark.parametrize(("pause", "verdict"), [(0.4, "applied"), (4, "refused")])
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
    assert "three cards at most" in together().refuses("I have five cards")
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


def test_what_happened_retells_the_last_turn_once_it_has_ended():
    table = together()
    table.play("move to the hallway", "end turn", "move to the dining room", "end turn")
    assert table.answers("what happened") == "Bob moved to the dining room. Alice's turn."


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("how long is Bob stunned", "Bob is stunned through Alice's next turn."),
        ("can I block", "Alice can block."),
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


def test_an_object_or_a_player_that_is_not_there_is_not_passed_over():
    assert "no microwave" in together().refuses("power attack with the microwave into the hallway")
    assert together().asks("I push Carol into the hallway").startswith("Did you say")
    together().unchanged("I stun myself", "ignored")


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
