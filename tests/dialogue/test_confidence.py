"""What the referee makes of a recogniser's alternatives, of repeats, and of the call word."""

from dataclasses import replace

import pytest
from table import together

from voice_ref.dialogue.confidence import APPLY, COSTLY
from voice_ref.dialogue.inputs import Input


def said(table, *hypotheses, **how):
    return [(reply.verdict, reply.say) for reply in table.hear(*hypotheses, **how)]


def score(text, *others, snr=40, transcript=None):
    """The probability that the scorer gives to the first play."""
    table = together()
    heard = table.heard(text, *others, snr=snr, transcript=transcript)
    why = table.referee.interpret(Input.spoken(heard)).why
    return next(chance for _, effect, chance in why.options if effect == "play")


def test_a_clear_plain_call_is_ruled_at_once_and_anything_else_is_doubtful():
    table = together()
    plain, free = (
        table.heard("i push you into the hallway"),
        table.heard("off to the hallway [unk]"),
    )
    assert (table.referee.wait_after(plain), table.referee.is_doubtful(plain)) == (0, False)
    assert (table.referee.wait_after(free), table.referee.is_doubtful(free)) == (0.8, True)


def test_a_play_far_behind_talk_is_not_applied():
    heard = "a little", ("i end my turn", 6.5)
    assert said(together(), *heard, transcript="A little.") == [("ignored", "")]


def test_close_rivals_lower_the_score():
    call, rival = "power stun bob", ("a little", 1.0)
    sound = score(call, rival, snr=20)
    assert score(call, ("a little", 0.1), ("you know", 0.1), snr=20) < sound


def test_a_transcript_of_other_words_lowers_the_score():
    heard = "your turn", ("you're done", 0.5), ("you know", 1.0)
    assert score(*heard, transcript="In Bern.") < score(*heard, transcript="Your turn.")


def test_a_negation_that_the_second_listener_heard_is_respected():
    heard = said(together(), "i stun you", transcript="I won't stun you.")
    assert heard == [("ignored", "")]


def test_giving_up_a_block_needs_more_than_a_play_does():
    def threshold(table, text):
        return table.hear(text)[0].why.threshold

    table = together()
    table.play("stun Bob")
    assert threshold(table, "i push you out the back door") == APPLY
    assert threshold(table, "no block") == COSTLY
    assert threshold(together(), "i end my turn and i stun you") == COSTLY


def test_legality_does_not_break_a_tie_between_faint_hearings():
    tie = ("move to the bedroom", ("move to the hallway", 0))
    assert said(together(), *tie, snr=21)[0][0] != "applied"


@pytest.mark.parametrize("praise", ["well done", "well done you", "nicely blocked"])
def test_praise_is_no_play(praise):
    table = together()
    table.play("stun Bob")
    assert said(table, praise) == [("ignored", "")]


def test_an_unlikely_request_does_not_silence_a_play():
    heard = "end turn", ("whose turn is it", 1.5)
    assert said(together(), *heard, transcript="End turn.") == [("applied", "Bob's turn.")]


def test_two_close_plays_get_a_question():
    table = together()
    ((verdict, question),) = said(table, "move to the hallway", ("move to the dining room", 0.1))
    room = question.removeprefix("Did you say Move to the ").removesuffix("?")
    assert verdict == "asked"
    assert said(table, "yes") == [("applied", f"Alice moved to the {room}.")]


def test_no_the_dining_room_mends_the_play_in_doubt_and_not_the_one_before():
    table = together()
    table.hear("i push you into the hallway")
    table.hear("move to the hallway", ("move to the dining room", 0.1))
    assert said(table, "no the dining room") == [("applied", "Alice moved to the dining room.")]


def test_talk_long_after_a_play_does_not_amend_it():
    table = together()
    table.hear("i push you into the hallway")
    assert said(table, "no the dining room", after=60) == [("ignored", "")]


@pytest.mark.parametrize("cost", [0.0, 1.0, 2.0, 6.0])
def test_an_illegal_play_that_was_heard_best_is_never_applied_as_a_legal_one(cost):
    ((verdict, _),) = said(together(), "move to the bedroom", ("move to the hallway", cost + 0.5))
    assert verdict in (("asked", "refused") if cost < 2 else ("refused",))


def test_a_card_word_in_the_middle_of_talk_is_talk():
    table = together()
    table.play("stun Bob")
    words = "i block, [unk] coffee [unk] [unk] large milk"
    order = "A black coffee, please, and a large one with milk."
    assert said(table, words, transcript=order)[0][0] != "applied"


@pytest.mark.parametrize("play", ["i stun you", "end turn", "i stun you and end my turn"])
def test_a_play_heard_again_at_once_is_asked_about(play):
    table = together()
    table.hear(play)
    before = table.state
    assert said(table, play, after=2) == [("asked", "Again?")]
    assert table.state == before
    assert table.hear("yes", after=1)[0].verdict == "applied"


def test_it_is_a_new_play_when_later_undone_typed_or_said_to_be():
    table = together()
    table.hear("i stun you")
    table.play("undo")
    assert table.hear("i stun you", after=1)[0].verdict == "applied"
    assert table.hear("i stun you again", after=1)[0].verdict == "applied"
    table.play("stun Bob", "end turn", "end turn")
    table.hear("end turn")
    assert table.hear("end turn", after=3.5)[0].verdict == "applied"


def test_two_ways_to_end_a_turn_in_one_breath_end_one():
    table = together()
    table.hear("i'm done")
    assert said(table, "your turn", after=0.4) == [("ignored", "")]


def test_with_the_call_word_on_answers_and_blocks_need_none():
    table = together()
    table.hear("call word on")
    assert said(table, "i stun you") == [("ignored", "")]
    assert said(table, "referee i push you") == [("asked", "Where to?")]
    assert table.hear("the hallway")[0].verdict == "applied"
    assert table.hear("block")[0].verdict == "applied"
    table.hear("referee")
    assert table.hear("i stun you", after=2)[0].verdict == "applied"
    table.hear("referee call word off")
    assert table.hear("end turn")[0].verdict == "applied"


def test_what_was_cut_short_can_be_heard_again():
    table = together()
    ruling = table.play("stun Bob")
    assert said(table, "stop") == [("answered", "")]
    table.referee.mode.conversation.cut_short("The rest.")
    assert table.answers("repeat") == ruling
    assert table.answers("go on") == "The rest."


def test_a_call_that_is_said_again_after_did_you_say_is_applied():
    table = together()
    assert said(table, "move to the hallway", ("move to the dining room", 0.1))[0][0] == "asked"
    assert said(table, "move to the hallway") == [("applied", "Alice moved to the hallway.")]


def test_what_is_ignored_is_not_performed():
    assert said(together(), "never mind", transcript="Nevada mines.") == [("ignored", "")]


def test_in_a_chat_a_doubtful_call_is_left_alone_and_a_clear_one_is_ruled():
    def chatting():
        table = together()
        for talk in ("what a lovely day", "we went to the shops"):
            table.hear(talk)
        return table

    def ignored(start):
        """From nearly sure to hardly there, since a refit moves the line between them."""
        hearings = [("your go", ("you know", cost)) for cost in (2.0, 1.0, 0.5, 0.1)]
        hearings += [("you know", ("your go", cost)) for cost in (0.1, 0.5, 1.0, 2.0)]
        return {one for one in hearings if said(start(), *one) == [("ignored", "")]}

    assert ignored(together) < ignored(chatting)
    table = chatting()
    assert said(table, "i stun you")[0][0] == "applied"


def test_doubtful_words_under_the_referees_voice_get_no_question():
    def verdicts(is_talked_over):
        for text in ("[unk]", "bob", "burn", "and my"):
            table = together()
            heard = table.heard(text, snr=22, transcript="End my turn.")
            replies = table.referee.hear(replace(heard, is_talked_over=is_talked_over))
            yield from (reply.verdict for reply in replies)

    assert "asked" in verdicts(is_talked_over=False)
    assert "asked" not in verdicts(is_talked_over=True)
