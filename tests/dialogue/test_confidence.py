"""What the referee makes of a recogniser's alternatives, of repeats, and of the call word."""

from dataclasses import replace

import pytest
from table import together

from voice_ref.utterance import Hypothesis


def said(table, *hypotheses, **how):
    return [(reply.verdict, reply.say) for reply in table.hear(*hypotheses, **how)]


def test_a_play_just_behind_nonsense_is_applied():
    assert said(together(), "i'm in my turn", ("i end my turn", 0.5)) == [
        ("applied", "Bob's turn.")
    ]


def test_a_play_far_behind_is_not():
    assert said(together(), "i'm in my turn", ("i end my turn", 6.5)) == [("ignored", "")]


def test_a_play_just_behind_its_own_past_tense_is_not():
    assert said(together(), "i stunned you", ("i stun you", 0.2)) == [("ignored", "")]


def test_a_faint_play_needs_a_longer_lead_over_another():
    close = ("move to the hallway", ("move to the dining room", 0.6), ("in the", 0.1), ("and", 0.2))
    assert said(together(), *close)[0][0] == "applied"
    assert said(together(), *close, snr=18) == [("asked", "Did you say Move to the hallway?")]


@pytest.mark.parametrize(("unfilled", "applied"), [(0.0, True), (1.2, False)])
def test_a_faint_play_must_fill_its_loud_sound_however_long_the_noise_goes_on(unfilled, applied):
    table, hearing = together(), Hypothesis("i'm done", unfilled=unfilled)
    heard = replace(table.heard("", snr=18), hypotheses=(hearing,), voiced=3)
    assert (table.referee.hear(heard)[0].verdict == "applied") is applied


def verdict_on(text, snr, **sound):
    table = together()
    heard = replace(table.heard("", snr=snr), hypotheses=(Hypothesis(text, **sound),))
    return table.referee.hear(heard)[0].verdict


@pytest.mark.parametrize("play", ["power stun bob", "i push you into the hallway"])
def test_a_faint_attack_is_asked_about_if_the_voice_went_on(play):
    assert verdict_on(play, 18, trailing=0.2) == "asked"
    assert verdict_on(play, 18, trailing=0.01) == "applied"
    assert verdict_on(play, 40, trailing=0.2) == "applied"


@pytest.mark.parametrize(
    "play",
    [
        "power stun bob with the counter",
        "i push you into the hallway and follow",
        "i stun you",
        "move to the hallway",
    ],
)
def test_sound_after_a_play_that_takes_no_tail_casts_no_doubt(play):
    assert verdict_on(play, 18, trailing=0.2) == "applied"


def test_a_faint_play_with_a_voice_between_its_words_is_asked_about():
    assert verdict_on("i power stun bob", 18) == "applied"
    assert verdict_on("i power stun bob", 18, skipped=0.5) == "asked"


@pytest.mark.parametrize("play", ["power stun bob with the", "push bob into the hallway via"])
def test_a_faint_play_that_breaks_off_is_asked_about(play):
    assert verdict_on(play, 18) == "asked"


def test_after_a_pause_only_the_sound_after_the_last_words_is_a_tail():
    first = Hypothesis("power stun", skipped=0.1, trailing=0.3)
    assert first.then(Hypothesis("bob", skipped=0.1)) == Hypothesis("power stun, bob", skipped=0.2)
    assert first.then(Hypothesis("")) == first


def test_a_faint_play_among_many_near_hearings_is_asked_about():
    talk = ["a little", "you're not", "okay", "hold on", "you know", "you have", "one of", "in the"]
    near = [(text, 0.3) for text in talk]
    assert said(together(), "i stun you", near[0], snr=18)[0][0] == "applied"
    assert said(together(), "i stun you", *near, snr=18)[0][0] == "asked"


@pytest.mark.parametrize(
    ("odd", "snr", "verdict"), [(0, 18, "applied"), (1, 18, "asked"), (1, 40, "applied")]
)
def test_a_faint_play_in_words_that_nobody_joins_is_asked_about(odd, snr, verdict):
    table = together()
    hypotheses = Hypothesis("i stun you", odd=odd), Hypothesis("a little", 0.5)
    heard = replace(table.heard("", snr=snr), hypotheses=hypotheses)
    assert table.referee.hear(heard)[0].verdict == verdict


def test_a_faint_place_that_the_best_hearing_lacks_is_asked_about():
    hypotheses = "push him", ("push him into the hallway", 1.2)
    assert said(together(), *hypotheses)[0][0] == "applied"
    assert said(together(), *hypotheses, snr=18)[0][0] == "asked"


def test_legality_does_not_break_a_tie_between_faint_hearings():
    tie = ("move to the bedroom", ("move to the hallway", 0))
    assert said(together(), *tie, snr=21) == [("asked", "Did you say Move to the hallway?")]


def test_a_faint_end_of_turn_needs_better_odds_than_a_card():
    near = ("a little", 0.3), ("you know", 0.6)
    assert said(together(), "i stun you", *near, snr=18)[0][0] == "applied"
    assert said(together(), "your turn", *near)[0][0] == "applied"
    assert said(together(), "your turn", *near, snr=18) == [("asked", "Did you say End turn?")]


@pytest.mark.parametrize("praise", ["well done", "well done you", "nicely blocked"])
def test_praise_is_no_play(praise):
    table = together()
    table.play("stun Bob")
    assert said(table, praise) == [("ignored", "")]


def test_a_clear_play_may_be_said_slowly():
    table = together()
    (reply,) = table.referee.hear(replace(table.heard("i push you into the hallway"), voiced=3))
    assert reply.verdict == "applied"


def test_a_play_is_as_near_as_its_nearest_wording():
    assert said(together(), "your turn", ("your turn bob", 2), snr=18)[0][0] == "applied"


def test_an_unlikely_request_does_not_silence_a_play():
    assert said(together(), "end turn", ("whose turn is it", 1.5)) == [("applied", "Bob's turn.")]


def test_two_close_plays_get_a_question():
    table = together()
    close = ("move to the hallway", ("move to the dining room", 0.1))
    assert said(table, *close) == [("asked", "Did you say Move to the hallway?")]
    assert said(table, "yes") == [("applied", "Alice moved to the hallway.")]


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
    assert verdict == ("asked" if cost < 0.5 else "refused")


def test_a_card_word_in_the_middle_of_talk_is_talk():
    table = together()
    table.play("stun Bob")
    assert said(table, "i block, [unk] coffee [unk] [unk] large milk") == [("ignored", "")]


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
