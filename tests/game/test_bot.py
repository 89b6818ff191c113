"""The computer as an opponent."""

import random
from dataclasses import replace

import pytest
from table import Table, classic, together

from benchmarks.bots import play_out, start
from voice_ref.game.bot import Bot
from voice_ref.game.cards import Card
from voice_ref.game.evening import Level


def against(hand, *seats, **options):
    table = Table(*(seats or ("Alice:kitchen", "Robo:kitchen")), bots=["Robo"], **options)
    return table.holding(Robo=hand)


def test_it_has_a_deck_of_its_own_beside_paper_cards_and_keeps_its_hand_to_itself():
    table = Table("Alice:kitchen", "Robo", bots=["Robo"])
    assert table["Alice"].pockets is None
    assert len(table["Robo"].pockets.cards) == 24
    assert not table.referee.match.game.house.room[table["Robo"].room].exits
    assert table.answers("what is in Robo's hand") == "Robo has three cards and isn't telling."


def test_it_plans_a_win_and_waits_after_each_attack():
    table = against(["Move", "Chair", "Lamp"], "Alice:kitchen", "Robo:hallway")
    table.play("end turn")
    while not table.state.winner:
        assert table.state.waiting
        assert table.told("bot").endswith("Block or no block?")
        assert table["Alice"].room == "kitchen"
        table.refuses("I stun you")
        table.play("go on")
    assert table.state.winner.name == "Robo"


def test_a_waiting_attack_has_no_effect_until_it_is_answered():
    table = against(["Chair", "Chair", "Move"])
    table.play("end turn")
    assert table.told() == "Robo tried to stun Alice. Block or no block?"
    assert not table.stunned("Alice")
    assert table.play("no block") == "Alice was stunned for this turn."
    assert table.stunned("Alice")
    table.play("block")
    assert not table["Alice"].out
    assert table.told().endswith("Alice's turn.")
    assert f"to the {table['Robo'].room}" in table.told()


def test_it_does_not_wait_for_a_player_with_no_card_left():
    table = against(["Chair", "Chair", "Move"])
    table.play("move to the hallway", "move to the kitchen", "I stun you", "end turn")
    assert table.state.winner.name == "Robo"


def test_it_blocks_within_a_breath_and_only_when_that_is_worth_a_card():
    table = against(["Block", "Move", "Move"])
    replies = table.type("I stun you and push you out the back door")
    assert [m.text for m in table.messages][1] == "Robo blocked the stun."
    assert [reply.verdict for reply in replies] == ["applied", "refused"]
    far = against(["Block", "Move", "Move"], "Alice:bedroom", "Robo:bedroom")
    far.play("I stun you")
    assert far.stunned("Robo") and "Block" in far.hand("Robo")


def test_it_takes_being_thrown_out_when_it_has_no_block():
    table = against(["Move"] * 3)
    table.play("I stun you", "I push you out the back door")
    assert table.told() == "Robo is out! Alice wins!"


def test_undo_and_redo_pass_over_its_plays():
    table = against(["Chair", "Chair", "Move"])
    before = table.state
    table.play("end turn")
    waiting = table.state
    assert table.play("undo").startswith("Took back Alice's end of turn.")
    assert table.state == before
    table.play("redo")
    assert table.state == waiting


def test_its_plays_cannot_be_amended_or_taken_over():
    table = against(["Chair", "Chair", "Move"])
    table.play("I push you into the hallway")
    table.refuses("that was Robo")
    table.play("undo", "end turn")
    table.asks("no, the hallway")  # for the Block that is still due


def test_it_goes_first_in_a_rematch_and_that_cannot_be_undone():
    table = classic(bots=["Bob"])
    table.type("rematch")
    table.play("yes")
    assert table.told("bot")
    assert table.state.to_act.name == "Alice"
    table.refuses("undo")


def test_a_block_that_was_talked_over_survives_its_turn():
    table = against(["Move"] * 3, "Alice:bedroom", "Robo:kitchen", "Bob:bedroom")
    table.hear("i push bob into the landing, end turn")
    assert table.state.turn.name == "Bob"
    table.hear("block", after=2)
    assert table["Bob"].room == "bedroom"


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("seed", range(6))
def test_it_sees_neither_other_hands_nor_its_own_next_cards(seed, level):
    table = together(dealt=True, bots=["Alice"], level=level, seed=seed)
    bot, state = Bot(table.referee.match.game), table.state
    own = state.turn.pockets
    for hand in (Card("Block"), Card("Chair")):
        other = state.with_pockets("Bob", replace(state.player("Bob").pockets, hand=(hand,) * 3))
        other = other.with_pockets("Alice", replace(own, draw=own.draw[::-1], seed=7))
        assert other.seen_by("Alice") == state.seen_by("Alice")
        assert bot.play(other) == bot.play(state)


def test_the_easy_level_takes_the_best_single_play():
    table = together(dealt=True, bots=["Alice"], level=Level.EASY)
    table.holding(Alice=["Chair", "Move", "Refrigerator"])
    bot = Bot(table.referee.match.game)
    assert bot.play(table.state) == bot.ranked(table.state)[0]


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("house", ["flat", "two-storey"])
def test_it_hunts_down_a_player_who_does_nothing(level, house):
    table = Table("Alice:bedroom", "Robo", house=house, bots=["Robo"], level=level)
    while not table.state.winner and table.state.clock < 120:
        table.play("no block" if table.state.waiting else "end turn")
    assert table.state.winner


@pytest.mark.parametrize("rules", ["standard", "classic"])
def test_it_beats_random_play(rules):
    winners = [play_out(*start(rules, "random", n), random.Random(n))[0] for n in range(10)]
    assert winners.count("Full") >= 8


def test_nobody_is_asked_whether_a_bot_blocks():
    table = together(bots=["Bob"]).holding(Bob=["Move"])
    assert "?" not in table.play("stun Bob", "push Bob out the back door")
