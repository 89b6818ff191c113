"""Flourishes, advice, changes of mind and late Blocks."""

import pytest
from table import outcome, together

from voice_ref.language.free_speech import Span, meaning_of
from voice_ref.language.tagger import Asked


@pytest.mark.parametrize(
    ("said", "plain"),
    [
        ("I push you into the hallway where you belong", "push Bob into the hallway"),
        ("I stun you with my laser eyes", "stun Bob"),
        ("That's all I've got", "end turn"),
        ("Bob, it's you", "end turn"),
        ("My turn! I stun you", "stun Bob"),
        ("I run to the hallway, no wait, forget that, I stun you", "stun Bob"),
    ],
)
def test_a_flourish_is_no_part_of_the_play(said, plain):
    hammed, meant = together(), together()
    hammed.play(said)
    meant.play(plain)
    assert outcome(hammed) == outcome(meant)


def test_a_real_object_that_is_not_there_still_makes_a_power_play_illegal():
    assert "no lamp" in together().refuses("Ha ha, Power Stun with the lamp, you big lump!")


def test_giving_up_and_the_last_word():
    table = together()
    table.play("stun Bob", "Not under my roof! Out the back door!")
    assert "blocked" in table.play("No block, oh wait, look what I found, block!")
    table.play("undo")
    assert "Alice wins" in table.play("you got me")


def test_an_order_to_the_player_who_would_make_the_play_is_talk():
    table = together()
    table.unchanged("Go to the hallway, Alice!", "ignored")
    table.play("stun Bob")
    table.unchanged("Block it, Bob!", "ignored")


@pytest.mark.parametrize("claim", ["Bob here, I stun you", "It's my turn now, I stun you"])
def test_a_claim_to_be_another_player_or_to_have_the_turn_is_asked_about(claim):
    table = together()
    table.play("stun Bob")
    assert "Bob" in table.asks(claim)
    table.type("yes")
    assert table.stunned("Alice")


def test_a_late_block_is_offered_and_takes_the_end_of_turn_back():
    table = together()
    table.play("push Bob into the hallway", "end turn")
    assert table.asks("block") == "The turn has ended. Take that back for a Block?"
    table.play("yes")
    assert (table["Bob"].room, table.state.turn.name) == ("kitchen", "Alice")


def test_a_block_that_names_an_attack_after_a_later_card_is_refused():
    table = together()
    table.play("stun Bob", "push Bob into the hallway")
    assert "past blocking" in table.refuses("block the stun")


def test_what_is_left_out_of_a_breath_is_said():
    replies = together().type("I stun you, then I move to the bedroom, then I end my turn")
    assert [reply.verdict for reply in replies] == ["applied", "refused"]
    assert replies[-1].say.endswith("I left out what came after.")


def test_a_part_that_may_have_been_a_play_is_named():
    vocabulary = together().referee.mode.vocabulary
    spans = [Span("stun", ("stun",)), Span("move", ("off", "i", "pop"), probability=0.4)]
    assert meaning_of(spans, vocabulary, Asked.NOTHING).left_out == "off i pop"


def test_a_few_loose_words_answer_an_open_question():
    table = together()
    table.asks("push Bob")
    assert "hallway" in table.play("hmm, the hallway I suppose")
