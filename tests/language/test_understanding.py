"""Sentences and what they mean. Alice and Bob are in the kitchen, and it is Alice's turn."""

import json
from collections import Counter
from pathlib import Path

import pytest
from table import TWINS, Table, classic, outcome, together

from benchmarks.fresh_wordings import score

PUSH, MOVE, STUN = "push Bob into the hallway", "move to the hallway", "stun Bob"
POWER_STUN = "power stun Bob with the counter"
POWER_ATTACK = "power attack Bob with the counter into the staircase"
FOLLOW = "attack and move, push Bob into the hallway"

MEANINGS = {
    PUSH: [
        "I push you into the hallway",
        "Push opponent into the hallway",
        "I force you into the hall",
        "Into the hallway you go!",
        "I shove him hard into the corridor, loser!",
        "Bob, I kick you into the hallway",
        "Alice pushes Bob into the hallway",
        "I'll knock you back into the hallway",
        "Take that! I throw you into the hallway",
        "push Bob into the dining room, no, the hallway",
        "I push you into the dining room no the hallway",
        "I stun you, no, I push you into the hallway",
        "psuh Bob into the halway",
        "I push you out of the kitchen and into the hallway",
        "I push you, into the, hallway",
        "I move you to the hallway",
        "Push! I push you into the hallway.",
        "push Bob into the dining room. Not the dining room, the hallway",
        "I'm going to push you into the hallway",
    ],
    MOVE: [
        "I move into the hallway",
        "I'm going to the hall",
        "Heading for the hallway!",
        "I'm off to the hallway",
        "Into the hallway I go",
        "I quickly sneak out into the hallway",
        "I play Move, to the hallway",
        "I go to the dining room, I mean the hallway",
        "Alice runs to the hallway",
        "I enter the hallway",
    ],
    STUN: [
        "I stun you until the end of my turn",
        "Stun opponent until the end of your turn",
        "Stun opponent until the end of this turn",
        "Stun!",
        "I hit you with the frying pan and stun you",
        "I knock you senseless",
        "I'm stunning Bob",
        "i stun you end of my turn",
        "You can't stop me! I stun you!",
        "I stun you, how do you like that?",
        "I stun you until the end of, my turn",
    ],
    POWER_STUN: [
        "Power Stun! I stun you until the end of my next turn",
        "Stun opponent until the end of your next turn",
        "I grab the worktop. Power Stun!",
        "With the fridge, Power Stun Bob",
        "I throw the bin at you, Power Stun!",
        "I use my Power Stun card on you",
        "I hit you with a Power Stun",
        "Power Stun with the big old refridgerator",
    ],
    POWER_ATTACK: [
        "Power Attack! I force you into the staircase",
        "Power Attack with the counter, up the stairs",
        "I slam you into the staircase with the counter",
        "Power Attack Bob through the hallway to the stairs",
        "Power Attack, into the hallway and onto the staircase",
    ],
    FOLLOW: [
        "I push you into the hallway and follow",
        "Attack and Move into the hallway",
        "I shove you into the hall and chase after you",
        "Attack and Move! I push you into the hallway and move to the hallway",
    ],
    "attack and move, stun Bob and move to the hallway": [
        "Attack and Move. I stun you, then I run to the hallway",
        "I stun you and run to the hallway, Attack and Move!",
    ],
    "end turn": [
        "Your turn",
        "I'm done, your turn",
        "Over to you, Bob",
        "Bob's turn",
        "That's the end of my turn",
        "Pass",
        "Bob, you're up",
    ],
    f"{STUN}; {PUSH}; end turn": [
        "I stun you, push you into the hallway and end my turn",
        "Stun Bob then push Bob into the hall. Done.",
    ],
    f"{MOVE}; move to the staircase": ["I move to the hallway and then the staircase"],
    f"{MOVE}; {STUN}": ["I run to the hallway and stun you"],
    f"{STUN}; weapon grip": [
        "I stun you. Weapon Grip! I keep this card in my hand instead of discarding it"
    ],
}

NOTHING = [
    "Don't push me into the hallway",
    "I won't stun you",
    "I'm not moving to the hallway",
    "I wish I could Power Stun you",
    "If I stun you, I win",
    "I pushed you into the hallway",
    "You stunned me",
    "I stunned you",
    "Bob blocked",
    "I went to the hallway",
    "Nice block!",
    "What a stun",
    "I have a Power Attack",
    "Power Stun is overpowered",
    "I love the hallway",
    "Move your feet",
    "Move it!",
    "Move over",
    "Push the table",
    "I'll stun you next turn",
    "I stun you. Just kidding",
    "I'm going to the shop",
    "The hallway",
    "Bob",
    "yes",
    "no",
    "the block",
    "You push too hard",
    "I'm done with the dishes",
    "Whose bag is in the hallway?",
    "Throw the rubbish out",
    "I'll destroy you",
    "Bang!",
    "Your turn, Alice",
    "She said Power Stun with the counter",
    "I always push you into the hallway",
    "Let's go to the hallway",
    "[unk]",
    "",
]


@pytest.mark.parametrize(
    ("sentence", "plain"), [(s, p) for p, all_ in MEANINGS.items() for s in all_]
)
def test_a_sentence_means_its_plays(sentence, plain):
    said, meant = together(), together()
    said.play(sentence)
    meant.play(*plain.split("; "))
    assert outcome(said) == outcome(meant)


@pytest.mark.parametrize("sentence", NOTHING)
def test_talk_changes_nothing_and_gets_no_answer(sentence):
    table = together()
    before = table.state
    assert [(reply.verdict, reply.say) for reply in table.hear(sentence)] == [("ignored", "")]
    assert table.state == before


@pytest.mark.parametrize(
    "sentence",
    [
        "I stun you, right?",
        "I run the kitchen",
        "Stunning!",
        "I go to the hallway and fetch my coat",
    ],
)
def test_what_is_nearly_a_play_changes_nothing(sentence):
    table = together()
    before = table.state
    table.hear(sentence)
    assert table.state == before


def test_a_typed_remark_gets_a_hint():
    assert "stun Bob" in together().unchanged("what a day", "ignored")


WRITTEN = [
    json.loads(line)
    for path in sorted((Path(__file__).parents[1] / "wordings").glob("*.jsonl"))
    for line in path.read_text(encoding="utf-8").splitlines()
]


def test_wordings_written_without_sight_of_the_grammar():
    """A refit moves single lines, so the rates are held."""
    plays = Counter(score(case)[0] for case in WRITTEN if case["plain"])
    remarks = Counter(score(case)[0] for case in WRITTEN if not case["plain"])
    assert plays["right"] >= 0.98 * plays.total()
    assert plays["wrong"] + remarks["wrong"] <= 0.005 * len(WRITTEN)
    assert remarks["silent"] >= 0.96 * remarks.total()


@pytest.mark.parametrize(
    ("sentence", "plain"),
    [
        ("I punch you", "attack"),
        ("I knock you back", "attack"),
        ("I throw you into the dining room", "attack"),
        ("I attack and follow you", "attack and move"),
        ("I smash you with the telly", "power attack with the tv"),
        ("I call up my monster", "guardian"),
    ],
)
def test_classic_sentences(sentence, plain):
    said, meant = classic(), classic()
    said.play(sentence)
    meant.play(plain)
    assert outcome(said) == outcome(meant)


def test_ben_and_the_den():
    table = Table("Ann:hall", "Ben:hall", house=TWINS)
    table.play("push Ben into the den")
    assert table["Ben"].room == "den"


def test_ann_and_dan():
    table = Table("Bob:hall", "Ann:hall", "Dan:hall", house=TWINS)
    table.play("stun Dan")
    assert (table.stunned("Ann"), table.stunned("Dan")) == (False, True)
    assert table.asks("stun") == "Who: Ann or Dan?"


def test_a_player_called_will():
    table = Table("May:kitchen", "Will:kitchen", "Bob:kitchen")
    assert table.type("will you stun Bob")[0].verdict != "applied"
    table.play("I will stun Will")
    assert (table.stunned("Will"), table.stunned("Bob")) == (True, False)
    table.play("Will blocks", "Will's turn", "Will pushes May into the hallway")
    assert table["May"].room == "hallway"


def test_a_bathroom_and_an_upstairs_bathroom():
    table = together("hall", house=TWINS)
    table.play("push Bob into the bathroom", "move to the upstairs bathroom")
    assert (table["Bob"].room, table["Alice"].room) == ("bathroom", "upstairs bathroom")
    table.play("move to the attic", "end turn", "end turn")
    assert "bathroom isn't next to" in table.refuses("move to the bathroom")


def test_two_exits_both_called_window():
    table = together("hall", house=TWINS)
    table.play("stun Bob")
    assert "hall window" in table.play("push Bob through the window")
    table.play("undo")
    assert table.asks("power attack Bob through the window") == "The hall window or the den window?"
    assert "den window" in table.play("the den")
    table.play("undo")
    assert "den window" in table.play("power attack Bob out of the window in the den")


def test_a_room_that_the_house_lacks_is_not_bent_into_one_that_it_has():
    assert together().refuses("I move to the garage") == "This house has no garage."


@pytest.mark.parametrize(
    "denial",
    ["I can't", "sorry I cannot", "I can't really", "I can't wait to", "I barely", "I won't"],
)
@pytest.mark.parametrize("play", ["stun you", "move to the hallway", "end my turn"])
def test_a_denied_play_is_talk(denial, play):
    table = together()
    assert [reply.verdict for reply in table.hear(f"{denial} {play}")] == ["ignored"]
    table.play("stun Bob", "push Bob out the back door")
    waiting = table.state
    table.hear(f"{denial} {play}")
    assert table.state == waiting


@pytest.mark.parametrize(
    "remark", ["good block", "that's a good stun", "no attack", "I'm done for", "I pass out"]
)
def test_a_remark_with_a_card_in_it_is_talk(remark):
    table = together()
    table.play("stun Bob")
    assert [reply.verdict for reply in table.hear(remark, after=8)] == ["ignored"]


def test_the_same_words_can_be_part_of_a_play():
    table = together()
    assert (
        table.play("I give you a good push into the hallway", "I'm done for now") == "Bob's turn."
    )
