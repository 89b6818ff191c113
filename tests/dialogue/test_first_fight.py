"""Four answers to the first turn, and a house that is learnt in play."""

import random
from dataclasses import replace

import pytest
from interviewing import Family
from table import Table, outcome

from voice_ref.game.house import House, Room
from voice_ref.game.plays import Action
from voice_ref.language.wording import full_call
from voice_ref.storage.houses import find_house

FOUR = ("Ines and Raj", "we're both in the lounge", "the lounge window and the porch window", "yes")
UNEXPLORED = House(
    "Ours", (Room("kitchen", exits=("back door",)), Room("hall", exits=("window",))), complete=False
)


def unexplored():
    return Table("Alice:kitchen", "Bob:kitchen", house=UNEXPLORED)


def known(table):
    return table.referee.match.game.house


def test_four_answers_and_few_words_reach_the_first_turn():
    family = Family(*FOUR)
    assert [player.room for player in family.match.state.players] == ["lounge"] * 2
    assert len(" ".join(family.log).split()) <= 110
    assert family.log[0].startswith("Not Under My Roof! Mime it, no contact")
    house = find_house("our house")
    assert (house.complete, house.rules.first_turn_grace, len(house.exits)) == (False, True, 2)


def test_what_is_learnt_is_saved_at_once_and_undo_forgets_it():
    family = Family(*FOUR, "I shove you into Nana's bedroom", "yes")
    assert find_house("our house").adjacent["Nana's bedroom"] == ("lounge",)
    family.type("undo")
    assert "Nana's bedroom" not in find_house("our house").room


def test_next_time_a_yes_starts_the_match():
    Family(*FOUR, "I concede", "yes")
    assert Family("yes").engine.playing


def test_a_no_refuses_the_play_and_talk_teaches_nothing():
    table = unexplored()
    table.asks("I push you into the den")
    for line in ("no", "who left the light on in the attic?", "I stun you into next week"):
        table.type(line)
    assert (known(table), table["Bob"].room) == (UNEXPLORED, "kitchen")


@pytest.mark.parametrize("line", ["can I throw something at Bob?", "can I move to the hall?"])
def test_what_needs_an_unknown_door_is_allowed_if_it_is_there_and_teaches_nothing(line):
    table = Table("Alice:kitchen", "Bob:hall", house=UNEXPLORED)
    assert table.answers(line) == "Yes, if the house has a door from the kitchen to the hall."
    assert known(table) == UNEXPLORED


def test_a_power_attack_is_asked_its_way():
    table = unexplored()
    assert "through which room" in table.asks("power attack Bob with the table into the den")
    table.type("through the hall")
    table.type("yes")
    assert (table["Bob"].room, known(table).adjacent["den"]) == ("den", ("hall",))


def test_a_misheard_room_is_renamed_and_merged():
    table = unexplored()
    for line in ("I move to the den", "rename the den to snug", "the snug is the same as the hall"):
        table.asks(line)
        table.play("yes")
    assert (list(known(table).room), table["Alice"].room) == (["kitchen", "hall"], "hall")


def test_a_whole_house_refuses_until_it_is_put_right():
    table = Table("Alice:kitchen", "Bob:kitchen", house="flat")
    table.refuses("I move to the bedroom")
    table.asks("it is, I can see the door")
    table.play("yes")
    assert table["Alice"].room == "bedroom"


def test_nothing_to_play_is_not_said_where_a_door_may_be_unknown():
    table = Table("Alice:kitchen", "Bob:hall", house=UNEXPLORED, dealt=True)
    table.holding(Bob=["Move", "Move", "Block"]).play("end turn")
    assert not table.told("offer")


def parts_of(house):
    rooms = house.rooms
    return {
        *((room.name, other) for room in rooms for other in (None, *house.adjacent[room.name])),
        *((room.name, thing) for room in rooms for thing in (*room.objects, *room.exits)),
    }


@pytest.mark.parametrize("name", ["flat", "two-storey"])
@pytest.mark.parametrize("seed", range(4))
def test_players_who_know_a_house_teach_its_empty_twin_only_what_is_true(name, seed):
    house, chance = find_house(name), random.Random(seed)
    start = chance.choice(list(house.room))
    bare = (Room(r.name, exits=r.exits) for r in house.rooms if r.exits or r.name == start)
    twin = replace(house, rooms=tuple(bare), line=(), complete=False, file="")
    real, learning = (Table(f"Alice:{start}", f"Bob:{start}", house=h) for h in (house, twin))
    while not real.state.winner and real.state.clock < 12:
        game = real.referee.match.game
        kinds = {}
        for play in game.legal_plays(real.state):
            kinds.setdefault((play.action, play.combination), []).append(play)
        play = chance.choice(kinds[chance.choice(list(kinds))])
        if play.action is Action.WEAPON_GRIP:
            here = game.objects_in(real.state, real.state.turn.room)
            play = replace(
                play, object=next(o for o in game.fitting_objects(play.action) if o in here)
            )
        line = full_call(play, house)
        real.play(line)
        replies = learning.type(line)
        if replies[-1].verdict == "asked":
            replies = learning.type("yes")
        assert replies[-1].verdict == "applied", (line, replies[-1].say)
        assert outcome(learning) == outcome(real), line
        assert parts_of(known(learning)) <= parts_of(house), line


def test_me_is_placed_with_the_player_who_is_named():
    family = Family("Ines, Raj and Bo", "me and Raj are in the den and Bo's in the study")
    assert [entrant.room for entrant in family.draft.entrants] == ["den", "den", "study"]


def test_rooms_that_are_often_apart_are_not_taken_for_one():
    family = Family(FOUR[0], "we're in the family room", "the front door is in the front room")
    assert family.house.room["front room"].exits == ("front door",)


def test_each_room_on_the_way_is_a_move_and_my_room_is_the_speakers():
    table = unexplored()
    table.asks("I wander into the hall, whistling, and on through to my bedroom")
    table.type("yes"), table.type("yes")
    assert known(table).adjacent["Alice's bedroom"] == ("hall",)


def test_a_player_can_stand_in_a_room_that_is_not_known_yet():
    table = unexplored()
    table.asks("Bob is in the basement")
    table.play("yes")
    assert table["Bob"].room == "basement"


def test_a_move_is_not_lost_to_the_end_of_a_turn():
    table = unexplored()
    assert "cellar" in table.asks("And I head down to the cellar. Done.")


def test_a_move_and_attack_may_name_the_room_and_then_the_exit():
    table = Table("Alice:dining room", "Bob:kitchen")
    table.play("stun Bob", "Move and Attack, into the kitchen and out the back door he goes")
    assert (table["Alice"].room, table["Alice"].cards_left) == ("kitchen", 1)
    assert table.state.waiting


def test_a_follower_goes_after_whoever_was_just_pushed():
    table = Table("Alice:kitchen", "Bob:kitchen", "Cleo:dining room")
    table.play("push Bob into the hallway", "then I walk in after him")
    assert table["Alice"].room == "hallway"


def test_a_family_name_is_known_in_the_next_set_up():
    Family(*FOUR, "everyone calls Raj Pops", "yes", "I concede", "yes")
    family = Family("Pops is in the porch")
    assert {one.name: one.room for one in family.draft.entrants}["Raj"] == "porch"


def test_exits_may_be_counted_off():
    family = Family(*FOUR[:2], "One is the porch window, and the other is the kitchen door")
    assert {way.room for way in family.house.exits} == {"porch", "kitchen"}
