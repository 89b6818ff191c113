"""Each classic rule and ruling, on the line porch, hallway, living room, dining room, kitchen."""

from dataclasses import replace

import pytest
from table import Table, classic

from voice_ref.game.plays import SetupError
from voice_ref.storage.houses import find_house


def rooms(table):
    return table["Alice"].room, table["Bob"].room


def test_the_line_is_stated_or_else_the_longest_shortest_path():
    line = find_house("line")
    assert replace(line, line=()).classic_line() == line.line
    assert find_house("two-storey").classic_line() == (
        "dining room",
        "living room",
        "hallway",
        "staircase",
        "landing",
        "bedroom",
    )


def test_players_start_in_the_middle():
    assert rooms(classic()) == ("living room", "living room")
    assert rooms(Table("Alice", "Bob", rules="classic")) == ("hallway", "staircase")


def test_it_takes_two_players_and_five_rooms():
    with pytest.raises(SetupError, match="exactly 2"):
        Table("A", "B", "C", house="line", rules="classic")
    with pytest.raises(SetupError, match="at least 5"):
        Table("A", "B", house="flat", rules="classic")


def test_each_is_knocked_toward_their_own_end():
    table = classic()
    table.play("attack")
    assert rooms(table) == ("living room", "dining room")
    table.refuses("attack")
    table.play("end turn", "throw")
    assert rooms(table) == ("hallway", "dining room")


def test_players_never_pass_each_other():
    table = classic()
    assert "pass" in table.refuses("move to the dining room")
    table.play("move back", "I move forward")
    assert rooms(table) == ("living room", "living room")


def test_any_attack_but_a_throw_wins_at_their_end():
    table = classic()
    table.refuses("throw")
    table.play("attack", "throw", "move to the dining room", "end turn", "end turn")
    assert "can't knock Bob out" in table.refuses("throw")
    table.play("move and attack")
    assert table.state.waiting
    table.play("no block")
    assert table.state.winner.name == "Alice"


def test_a_power_attack_goes_two_rooms_and_stops_at_the_end():
    table = classic()
    table.play("attack and move", "power attack")
    assert (table["Bob"].room, table.state.waiting) == ("kitchen", False)
    table = classic()
    table.play("power attack with the tv")
    assert table["Bob"].room == "kitchen"


def test_an_object_breaks_even_if_the_attack_is_blocked():
    table = classic()
    assert table.asks("power attack") == "With the TV or the computer?"
    table.play("the TV", "block", "block")
    assert "no TV" in table.refuses("power attack with the tv")


def test_an_unnamed_object_is_one_that_does_not_break():
    house = find_house("line")
    stocked = tuple(replace(room, objects=("table", "cabinet")) for room in house.rooms)
    table = Table("Alice", "Bob", house=replace(house, rooms=stocked), rules="classic")
    table.play("power attack")
    assert table.state.broken == ()


def test_a_follower_goes_back_with_a_block():
    table = classic()
    table.play("attack and follow")
    assert rooms(table) == ("dining room", "dining room")
    table.play("block")
    assert rooms(table) == ("living room", "living room")


def guarded():
    table = classic()
    table.play("guardian")
    assert "already has" in table.refuses("guardian")
    return table


def test_a_guardian_bars_the_way_to_its_owners_end():
    table = guarded()
    table.play("move to the hallway", "end turn")
    assert "Guardian bars" in table.refuses("move to the hallway")
    assert "Guardian bars" in table.refuses("move and attack")
    table.play("move to the dining room", "move to the living room")


def test_attack_and_move_does_not_follow_past_a_guardian():
    table = guarded()
    table.play("end turn", "attack and move")
    assert (*rooms(table), table["Alice"].guardian) == ("hallway", "living room", "living room")


@pytest.mark.parametrize(
    "plays",
    [
        ["attack the guardian"],
        ["power attack the guardian with the tv"],
        ["attack and move the guardian"],
        ["move to the dining room", "throw at the guardian"],
        ["move to the dining room", "move and attack the guardian"],
    ],
)
def test_any_attack_that_names_the_guardian_kills_it_and_cannot_be_blocked(plays):
    table = guarded()
    table.play("end turn", *plays)
    assert (table["Alice"].guardian, table["Alice"].room) == (None, "living room")
    table.refuses("block")
    table.refuses("attack the guardian")


def test_a_named_room_must_be_where_the_attack_leads():
    table = classic()
    assert "into the dining room" in table.refuses("I push you into the hallway")
    table.play("I push you into the dining room")


def test_each_rulebook_refuses_the_others_cards():
    assert "not in these rules" in classic().refuses("stun Bob")
    assert "not in these rules" in Table("Alice:kitchen", "Bob:kitchen").refuses(
        "summon a guardian"
    )


def test_house_rule_throw_uses_lamp():
    table = classic(throw_uses_lamp=True)
    table.play("attack", "throw", "block")
    assert "no lamp" in table.refuses("throw")
