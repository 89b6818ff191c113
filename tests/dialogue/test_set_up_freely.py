"""Set-up as newcomers talk: corrections, denials, odd rooms and loose answers."""

import pytest
from interviewing import DOORS, HOUSE, TWO, Family

from voice_ref.dialogue.interview import usual
from voice_ref.dialogue.interview.draft import Ask
from voice_ref.utterance import Hypothesis, Transcript, Utterance

FLAT = (*TWO, "Hall, kitchen, living room, bedroom, bathroom")
FLOORS = (*TWO, "Downstairs the hall and kitchen. Upstairs the landing, bedroom and master bath.")


def hear(family, listed, transcript, fit=-0.2):
    family.now += 10
    heard = Utterance(
        (Hypothesis(listed),),
        family.now - 1,
        family.now,
        voiced=1,
        transcript=Transcript(transcript, fit),
    )
    return family.deliver(family.engine.hear(heard))


def doors(family):
    """Those that are noted, and those that are guessed."""
    noted = {frozenset((a, b)) for a, rooms in family.house.adjacent.items() for b in rooms}
    guessed = {frozenset((door.of, door.value)) for door in usual.doors(family.draft)}
    return {"-".join(sorted(door)) for door in noted | guessed}


def test_a_room_before_upstairs_is_listed():
    family = Family(*TWO, "Downstairs are the hall and the plant room. Upstairs is the study.")
    assert list(family.house.room) == ["hall", "plant room", "study"]


def test_a_room_is_named_with_its_floor():
    assert Family(*FLOORS, "The hot press is a room upstairs").house.room["hot press"].floor == 1


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        (["It's Mike, Jen, and the kids Tyler and Emma"], "Mike Jen Tyler Emma"),
        (["Mike, Mad Tyler and Emma", "No, his name is just Tyler"], "Mike Tyler Emma"),
        (["Mike, Tyler and Emma", "No, his name is just Tyler"], "Mike Tyler Emma"),
        (["Mike, Bob and Emma", "No, Rob"], "Mike Rob Emma"),
        (["Mike, Bob and Emma", "No, just Mike and Emma"], "Mike Emma"),
        (["sam raj and chloe"], "Sam Raj Chloe"),
    ],
)
def test_players_are_told_apart_and_corrected_one_by_one(lines, names):
    assert Family("standard", *lines).draft.names == names.split()


@pytest.mark.parametrize(
    ("listed", "correction", "rooms"),
    [
        ("foyer, family, room, kitchen", "No, it's one room, the family room", "family room"),
        ("foyer, kitchen, living room, the pit", "no the pit is the living room", "living room"),
        ("foyer, kitchen, the majeune", "No, it's the mud room", "mud room"),
        ("foyer, kitchen, bedroom", "No, the spare bedroom", "spare bedroom"),
    ],
)
def test_correcting_one_room_keeps_the_rest(listed, correction, rooms):
    family = Family(*TWO, listed, correction)
    assert (set(family.house.room), family.ask) == ({"foyer", "kitchen", rooms}, Ask.DOORS)


def test_a_guess_stays_when_another_door_is_stated():
    family = Family(*FLAT)
    guessed = doors(family)
    family.type(
        "Close, but the bathroom's off the bedroom, "
        "and you can walk from the living room straight into the kitchen"
    )
    assert doors(family) == guessed - {"bathroom-hall"} | {
        "bathroom-bedroom",
        "kitchen-living room",
    }


def test_not_denies_a_door_of_the_subject():
    family = Family(*FLAT, "The kitchen is off the living room, not the hall.")
    wanted = {"kitchen-living room", "hall-living room", "bedroom-hall", "bathroom-hall"}
    assert doors(family) == wanted
    family.type("No. The hall goes to the living room, not the kitchen.")
    assert doors(family) == wanted


@pytest.mark.parametrize("comma", [",", ""])
def test_a_denial_goes_on_after_or(comma):
    family = Family(*FLAT, "yes", "the bedroom leads to the bathroom and the kitchen")
    family.type(
        f"There's no door from the hall to the kitchen{comma} or from the bedroom to the bathroom."
    )
    assert not doors(family) & {"hall-kitchen", "bathroom-bedroom"}
    assert {"bedroom-hall", "bathroom-hall"} <= doors(family)


def test_odd_rooms_in_a_list_are_not_dropped():
    family = Family(
        *TWO, "The hall, a half bath, master bath and the hot press, and then the attic"
    )
    family.type("yes")
    assert set(family.house.room) == {"hall", "half bath", "master bath", "hot press", "attic"}


@pytest.mark.parametrize("lines", [FLAT, (*FLAT, "yes"), DOORS, HOUSE, (*TWO, "hall, den, pit")])
def test_a_room_can_be_added_at_any_question(lines):
    family = Family(*lines, "I want to add another room called the hot press")
    assert "hot press" in family.house.room


@pytest.mark.parametrize(
    "line",
    [
        "The hot press is off the landing",
        "The landing leads to the hot press",
        "You forgot the hot press, it's upstairs off the landing.",
    ],
)
def test_an_odd_room_is_asked_about_when_its_door_is_given(line):
    family = Family(*FLOORS, "yes", line, "yes")
    assert family.house.adjacent["hot press"] == ("landing",)
    assert family.house.room["hot press"].floor == 1


def test_a_half_bath_is_not_the_master_bath():
    family = Family(*FLOORS, "yes", "You missed the half bath, it's off the hall.", "yes")
    assert family.house.adjacent["half bath"] == ("hall",)
    assert family.house.adjacent["master bath"] == ("bedroom",)


@pytest.mark.parametrize("is_spoken", [False, True])
def test_a_floor_is_set(is_spoken):
    family = Family(*FLAT)
    if is_spoken:
        hear(family, "no, the bedroom is upstairs", "No, the bedroom is upstairs.")
    else:
        family.type("No. The bedroom is upstairs.")
    assert [room.floor for room in family.house.rooms] == [0, 0, 0, 1, 0]


@pytest.mark.parametrize(
    "line",
    ["Yes, that's the stairs", "The kitchen is a different room, downstairs.", "hall, upstairs"],
)
def test_words_about_rooms_are_no_rooms(line):
    family = Family(*FLOORS)
    family.type(line)
    assert (len(family.house.rooms), family.draft.held) == (5, ())


@pytest.mark.parametrize("is_spoken", [False, True])
@pytest.mark.parametrize(
    ("lines", "answer", "then"),
    [
        ((*FLAT, "yes"), "No, that's all of them", Ask.OBJECTS),
        ((*FLAT, "yes"), "No, I think that's the lot", Ask.OBJECTS),
        ((*FLAT, "yes"), "Ah forget it, no", Ask.OBJECTS),
        ((*FLAT, "yes", "no"), "Yes do", Ask.MORE_OBJECTS),
        ((*FLAT, "yes", "no"), "Yes, go on", Ask.MORE_OBJECTS),
        ((*FLAT, "yes", "no", "yes"), "That's fine", Ask.EXITS),
        ((), "Eh, I've no idea love, never played it", Ask.PLAYERS),
    ],
)
def test_short_answers_in_free_words(lines, answer, then, is_spoken):
    family = Family(*lines)
    if is_spoken:
        hear(family, answer.lower().replace(",", ""), f"{answer}.")
    else:
        family.type(answer)
    assert family.ask is then


def test_close_enough_confirms_the_names():
    family = Family("standard")
    assert "Did you say" in hear(family, "annie", "Nym and Shawan", fit=-0.8)
    hear(family, "yes klaus enough", "\"'Yes, close enough.'")
    assert family.draft.names == ["Nym", "Shawan"]


@pytest.mark.parametrize(
    "line",
    [
        "Oh, we haven't got a bedroom!",
        "Take out the bedroom. The bathroom is off the hall",
        "Remove the bedroom",
        "The bedroom is not a room, it's a corner of the living room",
    ],
)
@pytest.mark.parametrize("more", [(), ("yes",), ("yes", "no")])
def test_a_room_is_removed_at_any_question(more, line):
    rooms = Family(*FLAT, *more, line).house.room
    assert list(rooms) == ["hall", "kitchen", "living room", "bathroom"]


@pytest.mark.parametrize(
    "line",
    [
        "Rename the hall to lobby",
        "We call the hall the lobby",
        "The hall is called the lobby",
        "It's the lobby, not the hall",
    ],
)
def test_a_room_is_renamed_and_keeps_its_doors(line):
    house = Family(*TWO, "It's a flat", line).house
    assert "hall" not in house.room and "kitchen" in house.adjacent["lobby"]


@pytest.mark.parametrize(
    ("listed", "floors"),
    [
        (
            "Basement: den. First floor: foyer, great room. Second floor: bedroom.",
            {"den": -1, "foyer": 0, "great room": 0, "bedroom": 1},
        ),
        (
            "The hall. Then a den and a gym. They're in the basement.",
            {"hall": 0, "den": -1, "gym": -1},
        ),
        ("It's an end terrace. A hall, and a shed out the back", {"hall": 0, "shed": 0}),
        (
            "A hall and two bedrooms, the big bedroom and the wee bedroom",
            {"hall": 0, "big bedroom": 0, "wee bedroom": 0},
        ),
    ],
)
def test_words_about_the_building_are_no_rooms(listed, floors):
    family = Family(*TWO, listed)
    assert {room.name: room.floor for room in family.house.rooms} == floors
    assert family.ask is Ask.DOORS


@pytest.mark.parametrize(
    "line",
    [
        "Nearly, the stairs go up from the kitchen, not the hall",
        "The stairs go from the kitchen to the landing, not from the hall",
    ],
)
def test_the_stairs_are_moved(line):
    found = doors(Family(*FLOORS, line))
    assert {"kitchen-landing", "hall-kitchen"} <= found and "hall-landing" not in found


def test_bedrooms_open_off_the_hallway_and_not_the_entry():
    assert "bedroom-hallway" in doors(Family(*TWO, "entry, lounge, kitchen, hallway, bedroom"))


def test_a_kind_of_home_names_its_exits_and_a_full_list_replaces_them():
    family = Family(*TWO, "It's a flat")
    assert "the window in the living room" in family.said
    family.type("The exits are the front door in the hall and the back door in the kitchen")
    assert [way.name for way in family.house.exits] == ["front door", "back door"]


def test_unlisted_furniture_is_taken_and_the_word_assume_is_none():
    family = Family(*FLAT, "yes", "no", "There is a diwan in the hall. Assume the rest.")
    assert family.house.room["hall"].objects == ("diwan",)
    assert "refrigerator" in family.house.room["kitchen"].objects


def test_each_player_gets_the_start_that_is_said_for_them():
    family = Family(*HOUSE, "Oh, Alice can have the hall and Bob likes the bedroom best")
    assert [entrant.room for entrant in family.draft.entrants] == ["hall", "bedroom"]


def test_a_change_of_rules_is_no_player():
    family = Family("classic", "Ann, Ben and Cy", "No, all together. Switch to the standard rules")
    assert (family.draft.rules, family.draft.names) == ("standard", ["Ann", "Ben", "Cy"])


def test_a_flat_with_its_rooms_is_not_the_sample():
    family = Family(*TWO, "It's a flat. There's a hall, a kitchen, and a bedroom")
    assert list(family.house.room) == ["hall", "kitchen", "bedroom"]


def test_no_before_one_more_player_takes_nobody_away():
    assert Family("standard", "Kylie", "No bruce is playing too").draft.names == ["Kylie", "Bruce"]


def test_never_mind_drops_the_question_of_which_rooms_a_door_joins():
    assert Family(*FLAT, "yes", "yes", "never mind").ask is Ask.OBJECTS


def test_a_floor_in_a_transcript_is_not_mended_into_a_name():
    family = Family(*TWO)
    hear(
        family,
        "the grandma's room there is the hall and kitchen first florence the landing and bedroom",
        "The ground floor there is the hall and kitchen. First floor the landing and bedroom.",
    )
    assert [room.floor for room in family.house.rooms] == [0, 0, 1, 1]


@pytest.mark.parametrize(
    ("line", "room"), [("Her own room", "Alice's room"), ("Up in the attic", "attic room")]
)
def test_a_start_is_found_by_a_hint(line, room):
    rooms = "The hall, Alice's room and the attic room"
    exits = "The front door and a window in the hall"
    family = Family(*TWO, rooms, "yes", "no", "yes", "nothing", exits, line)
    assert family.draft.entrants[0].room == room


def test_a_denial_goes_on_over_or():
    found = doors(Family(*FLAT, "There's no door from the hall to the kitchen or the bedroom"))
    assert not {"hall-kitchen", "bedroom-hall"} & found


def test_a_word_one_letter_from_a_usual_room_is_heard_as_that_room():
    family = Family(*TWO)
    hear(family, "[unk]", "The launge, the kitchen and the den")
    assert list(family.house.room) == ["lounge", "kitchen", "den"]


def test_only_a_bedroom_keeps_my():
    family = Family(*TWO, "There's the hall, my sewing room and my room")
    assert list(family.house.room) == ["hall", "sewing room", "my room"]


def test_correcting_a_doubtful_room_moves_no_exit():
    family = Family(*TWO, "hall, scullery and bedroom", "yes", "no", "yes", "nothing")
    family.type("Front door's in the hall and back door's in t'scullery", "No, it's the scullery")
    assert [room.exits for room in family.house.rooms] == [("front door",), ("back door",), ()]


def test_a_player_may_share_a_room():
    family = Family("standard", "Mum and Priya", "the hall, the kitchen and Mum and Dad's room")
    assert list(family.house.room) == ["hall", "kitchen", "Mum and Dad's room"]


def test_names_that_were_transcribed_as_ordinary_words_come_from_the_first_listener():
    family = Family("standard")
    hear(family, "anjali and wei", "And jolly and way.")
    assert family.draft.names == ["Anjali", "Wei"]


def test_so_does_a_players_room():
    family = Family("standard", "Tom and Emma")
    hear(family, "the hall the kitchen and emma is room", "The hall, the kitchen and emmers room.")
    assert list(family.house.room) == ["hall", "kitchen", "Emma's room"]
