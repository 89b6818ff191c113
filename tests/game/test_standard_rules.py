"""Each standard rule and ruling, as an example, in the two-storey house."""

import pytest
from table import Table, together

from voice_ref.game.house import Exit, House, Room
from voice_ref.game.plays import Action, AmbiguousPlayError, IllegalPlayError, Play, SetupError


def test_a_move_goes_next_door_and_no_further():
    table = together()
    assert "isn't next to" in table.refuses("move to the bedroom")
    assert "already" in table.refuses("move to the kitchen")
    assert "Nobody walks" in table.refuses("move through the back door")
    table.play("move to the hallway")
    assert (table["Alice"].room, table["Alice"].cards_left) == ("hallway", 2)


def test_three_cards_a_turn_and_none_to_block_with_until_the_next():
    table = together()
    table.play("stun Bob", "stun Bob", "stun Bob")
    assert "no cards" in table.refuses("stun Bob")
    table.play("end turn", "stun Alice")
    assert "no card left" in table.refuses("block")
    table.play("end turn")
    assert table["Alice"].cards_left == 3


def test_a_push_goes_one_room_from_the_target():
    table = Table("Alice:kitchen", "Bob:hallway")
    table.refuses("push Bob into the dining room")
    table.play("push Bob into the staircase")
    assert "out of reach" in table.refuses("stun Bob")


def test_a_stun_ends_with_this_turn_and_a_power_stun_with_the_next():
    table = together()
    table.play("stun Bob")
    assert table.stunned("Bob")
    table.play("end turn")
    assert not table.stunned("Bob")
    table.play("power stun Alice", "end turn", "end turn")
    assert table.stunned("Alice")
    table.play("end turn")
    assert not table.stunned("Alice")


def test_of_two_stuns_the_later_end_holds():
    table = together()
    table.play("power stun Bob", "stun Bob", "end turn")
    assert table.stunned("Bob")


def test_an_exit_opens_only_to_melee_on_a_stunned_target():
    table = together()
    assert "stunned first" in table.refuses("push Bob through the back door")
    table.play("stun Bob")
    assert "throw" in table.refuses("power attack Bob with the fridge through the back door")
    table.play("move to the hallway")
    assert "throw" in table.refuses("push Bob through the back door")
    table.play("move and attack, push Bob through the back door", "no block")
    assert table.state.winner.name == "Alice"
    assert "over" in table.refuses("end turn")


def test_being_thrown_out_waits_only_for_a_target_with_a_card():
    table = together()
    table.refuses("no block")
    table.play("stun Bob", "push Bob through the back door")
    assert table.state.waiting
    assert table["Bob"].room == "kitchen"
    table.refuses("end turn")
    table.refuses("weapon grip")
    table.answers("where is everyone")
    table.play("block")
    assert not table.state.waiting

    table = together()
    table.play("end turn", *["stun Alice"] * 3, "end turn", "stun Bob")
    table.play("push Bob through the back door")
    assert table.state.winner.name == "Alice"


def test_each_block_takes_one_off_a_power_attack():
    table = together()
    table.play("power attack Bob with the counter into the staircase", "block")
    assert table["Bob"].room == "hallway"
    table.play("block")
    assert (table["Bob"].room, table["Bob"].cards_left) == ("kitchen", 1)
    assert "already blocked" in table.refuses("block")


def test_one_block_does_not_stop_a_power_attack_of_one_step():
    table = together()
    table.play("stun Bob", "power attack Bob with the counter through the back door", "block")
    assert table.state.waiting
    table.play("block")
    assert not table.state.waiting


def test_a_block_stops_a_power_attack_short_of_a_far_exit():
    table = together()
    table.play("stun Bob", "power attack Bob with the counter through the front door", "block")
    assert (table["Bob"].room, table.state.waiting) == ("hallway", False)


def test_a_blocked_power_stun_is_a_stun_and_an_earlier_stun_stays():
    table = together()
    table.play("power stun Bob", "block")
    assert table.stunned("Bob")
    table.play("stun Bob", "block")
    assert table.stunned("Bob")
    table.play("end turn")
    assert not table.stunned("Bob")


@pytest.mark.parametrize("closers", [["move to the hallway"], ["end turn", "move to the hallway"]])
def test_the_next_card_closes_the_block(closers):
    table = together()
    table.play("stun Bob", *closers)
    assert "nothing to block" in table.refuses("block")


def test_a_power_play_needs_its_object_in_the_attackers_room():
    table = Table("Alice:dining room", "Bob:kitchen")
    assert "no refrigerator" in table.refuses("power stun with the fridge")
    assert "same room" in table.refuses("power stun with the table")
    assert "doesn't work" in table.refuses("power stun with the chair")
    assert "Nothing in" in together("hallway").refuses("power stun")
    table.play("end turn", "power stun")
    assert table.stunned("Alice")


def test_equal_routes_go_by_the_house_file_unless_the_way_is_named():
    table = together()
    table.play("power attack Bob into the living room", "block")
    assert table["Bob"].room == "hallway"
    table = together()
    table.play("power attack Bob through the dining room into the living room", "block")
    assert table["Bob"].room == "dining room"
    together().refuses("power attack Bob into the staircase via the dining room")
    assert "two steps" in together().refuses("power attack Bob into the landing")


def knocked_down():
    table = together("dining room")
    table.play("knock Bob down", "end turn")
    return table


def test_knock_down_needs_a_chair_and_can_be_blocked():
    assert "no chair" in together().refuses("knock Bob down")
    table = together("dining room")
    table.play("knock Bob down", "block")
    assert not table["Bob"].down
    table.refuses("stand up")


@pytest.mark.parametrize("line", ["stand up", "move", "move to the bedroom"])
def test_any_move_only_stands_up_a_player_who_is_down(line):
    table = knocked_down()
    table.play(line)
    assert (table["Bob"].room, table["Bob"].down, table["Bob"].cards_left) == (
        "dining room",
        False,
        2,
    )


def test_a_player_who_is_down_attacks_blocks_and_is_pushed_and_stays_down():
    table = knocked_down()
    table.play("stun Alice", "end turn", "stun Bob", "block", "push Bob into the kitchen")
    assert (table["Bob"].room, table["Bob"].down) == ("kitchen", True)


@pytest.mark.parametrize("card", ["attack and move", "move and attack"])
def test_a_combination_attacks_and_stands_up_a_player_who_is_down(card):
    table = knocked_down()
    table.play(f"{card}, push Alice into the kitchen")
    assert (table["Alice"].room, table["Bob"].room, table["Bob"].down) == (
        "kitchen",
        "dining room",
        False,
    )


def test_a_player_who_is_down_cannot_move_in_on_anyone():
    table = knocked_down()
    table.play("push Alice into the kitchen")
    assert "is down" in table.refuses("move and attack, stun Alice")


def test_a_follower_ends_where_the_target_does_and_any_other_move_stands():
    table = together()
    table.play("push Bob into the hallway and follow")
    assert table["Alice"].room == "hallway"
    table.play("block")
    assert table["Alice"].room == table["Bob"].room == "kitchen"
    table.play("attack and move, push Bob into the hallway and move to the dining room", "block")
    assert (table["Alice"].room, table["Bob"].room) == ("dining room", "kitchen")


def test_the_combinations_need_their_distances():
    together().refuses("move and attack, stun Bob")
    apart = Table("Alice:kitchen", "Bob:hallway")
    apart.refuses("attack and move, push Bob into the staircase")
    apart.play("move and attack into the staircase")
    assert (apart["Alice"].room, apart["Bob"].room) == ("hallway", "staircase")
    assert "plain attack" in together().refuses("power attack Bob into the hallway and follow")


def test_weapon_grip_keeps_a_plain_attacks_card_once_a_turn():
    table = together()
    table.refuses("weapon grip")
    table.play("stun Bob", "block", "weapon grip")
    assert table["Alice"].cards_left == 3
    table.play("stun Bob")
    assert "one Weapon Grip" in table.refuses("weapon grip")


def test_weapon_grip_needs_no_card_and_leaves_the_block_open():
    table = together()
    table.play("stun Bob", "stun Bob", "push Bob into the hallway", "weapon grip", "block")
    assert (table["Alice"].cards_left, table["Bob"].room) == (1, "kitchen")


@pytest.mark.parametrize(
    ("players", "attack"),
    [
        (("Alice:kitchen", "Bob:kitchen"), "power stun Bob"),
        (("Alice:kitchen", "Bob:hallway"), "stun Bob"),
        (("Alice:kitchen", "Bob:kitchen"), "push Bob into the hallway and follow"),
        (("Alice:bedroom", "Bob:bedroom"), "stun Bob"),
    ],
)
def test_weapon_grip_needs_a_plain_melee_attack_and_a_weapon(players, attack):
    table = Table(*players)
    table.play(attack)
    table.refuses("weapon grip")


def test_an_agreed_weapon_can_be_gripped():
    together("hallway", house="flat").play("stun Bob", "weapon grip with the umbrella")


def test_a_player_who_is_out_is_skipped_and_their_stun_ends_on_time():
    table = Table("Alice:kitchen", "Bob:kitchen", "Carmen:kitchen")
    table.play("power stun Carmen", "end turn")
    table.play("stun Alice", "push Alice through the back door", "no block")
    assert "is out" in table.refuses("stun Alice")
    table.play("end turn")
    assert table.stunned("Carmen")
    table.play("end turn")
    assert (table.state.turn.name, table.stunned("Carmen"), table.state.winner) == (
        "Bob",
        False,
        None,
    )


def test_a_stun_opens_the_exits_to_any_attacker():
    table = Table("Alice:kitchen", "Bob:kitchen", "Carmen:kitchen")
    table.play("power stun Carmen", "end turn", "push Carmen through the back door")


def test_the_target_need_not_be_named_when_one_is_in_reach():
    table = Table("Alice:kitchen", "Bob:bedroom", "Carmen:hallway")
    table.play("stun")
    assert table.stunned("Carmen")


def test_house_rule_block_stops_stuns():
    table = together(block_stops_stuns=False)
    table.play("stun Bob")
    table.refuses("block")
    table.play("push Bob into the hallway", "block")


def test_house_rule_block_while_stunned():
    table = together(block_while_stunned=False)
    table.play("stun Bob", "block", "stun Bob", "push Bob through the back door")
    assert table.state.winner.name == "Alice"


def test_house_rule_throw_in_same_room():
    table = together(throw_in_same_room=False)
    assert "next door" in table.refuses("power stun with the fridge")
    table.play(
        "power stun with the counter",
        "move to the hallway",
        "end turn",
        "power stun with the fridge",
    )


def test_house_rule_objects_break():
    table = together(objects_break=True)
    assert table.asks("power stun") == "With the refrigerator, the counter or the garbage can?"
    assert "broke the counter" in table.play("the counter")
    assert "no counter" in table.refuses("power stun with the counter")
    table = together("dining room", objects_break=True)
    table.play("knock Bob down")
    table.refuses("knock Bob down")


def test_the_engine_tells_illegal_from_ambiguous():
    match = together().referee.match
    with pytest.raises(IllegalPlayError):
        match.game.apply(match.state, Play(Action.PUSH, place=Exit("back door", "kitchen")))
    with pytest.raises(AmbiguousPlayError):
        match.game.apply(match.state, Play(Action.PUSH))


def test_a_match_needs_two_exits_and_two_to_four_players():
    with pytest.raises(SetupError, match="2 Exits"):
        together("a", house=House("Shed", (Room("a", ("b",), exits=("door",)), Room("b"))))
    with pytest.raises(SetupError, match="2 to 4"):
        Table(*(f"{name}:kitchen" for name in "VWXYZ"))


def test_a_start_by_an_exit_near_the_first_player_is_warned_of():
    assert "Careful, Bob" in Table("Alice:dining room", "Bob:kitchen").referee.greet(0)[0].text
    assert "Careful" not in Table("Alice:bedroom", "Bob:kitchen").referee.greet(0)[0].text
