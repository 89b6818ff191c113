"""The first interview's questions, and what its answers mean."""

import pytest
from interviewing import DOORS, HOUSE, OBJECTS, ROOMS, STARTS, TWO, Family

from voice_ref.storage.settings import read_settings

CLASSIC = ("classic", "Alice and Bob")


def test_the_questions_in_order_and_the_match_that_comes_of_them():
    family, asked = Family(), []
    assert family.said.startswith("Welcome")
    for line in (*STARTS, "yes", "Who does the dishes?", "no"):
        asked.append(family.ask)
        family.type(line)
    assert " ".join(dict.fromkeys(asked)) == (
        "rules players rooms doors more_doors objects exits start cards dispute lesson"
    )
    match = family.engine.playing.match
    assert [(p.name, p.room) for p in match.start.players] == [
        ("Alice", "bedroom"),
        ("Bob", "kitchen"),
    ]
    assert all(player.pockets for player in match.start.players)
    assert match.dispute == "Who does the dishes"
    alice = read_settings().players["alice"]
    assert (alice.dealt, alice.hints) == (True, True)


@pytest.mark.parametrize("answer", ["I don't know", "no idea", "the standard rules please", "1"])
def test_the_standard_rules_are_the_default(answer):
    assert Family(answer).draft.rules == "standard"


@pytest.mark.parametrize(
    ("answer", "names"),
    [
        ("I'm Maya and this is Tom", ["Maya", "Tom"]),
        ("maya, tom, zbigniew", ["Maya", "Tom", "Zbigniew"]),
        ("Mary Jane and Zoë", ["Mary Jane", "Zoë"]),
        ("Will and Anne-Marie are playing", ["Will", "Anne-Marie"]),
        ("Jo-Jo, DJ", ["Jo-Jo", "DJ"]),
        ("Maya against the computer", ["Maya", "Tiger"]),
        ("me, Maya, with my brother Tom", ["Maya", "Tom"]),
        ("z i v a", ["Ziva"]),
    ],
)
def test_players(answer, names):
    assert Family("standard", answer).draft.names == names


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (["standard", "Al and al"], "Two players are called Al"),
        (["standard", "Al and " + "x" * 70], "over 50 letters"),
        (["standard", "Al and Snuggery", "kitchen and snuggery"], "already means something"),
        ([*ROOMS, "the hall leads to the hall"], "itself"),
        ([*HOUSE, "garage"], "no room called garage"),
        ([*HOUSE, "remove the piano"], "had not noted the piano"),
    ],
)
def test_what_cannot_be_is_refused_and_changes_nothing(lines, reason):
    family = Family(*lines[:-1])
    before = family.draft
    assert reason in family.type(lines[-1])
    assert (family.verdict, family.draft) == ("refused", before)


def test_one_person_is_offered_the_computer_which_chooses_its_own_room():
    family = Family("standard", "Maya")
    assert "against the computer?" in family.said
    assert "Who else" in family.type("no")
    family.type("play against the computer", "full", "the flat", "bedroom", "no", "none", "no")
    maya, bot = family.engine.playing.match.start.players
    assert (bot.name, bot.bot, maya.pockets) == ("Tiger", "full", None)
    assert bot.room != maya.room


def test_one_sentence_answers_several_questions():
    family = Family("classic rules, Maya against the easy computer, deal the cards")
    assert family.ask == "line"
    family = Family("start over", "yes", *TWO)
    family.type("the kitchen has a fridge and a table and the back door and leads to the hall")
    assert (family.ask, family.interview.question.about) == ("objects", "hall")
    assert family.house.room["kitchen"].objects == ("refrigerator", "table")
    assert "second Exit" in family.type("a lamp")
    family.type("the hall window", "I'm in the hall and Bob's in the kitchen")
    assert family.ask == "cards"


@pytest.mark.parametrize(
    ("answer", "rooms"),
    [
        ("we have a kitchen, a hall and two bedrooms", "kitchen|hall|bedroom one|bedroom two"),
        ("kitchen hall lounge", "kitchen|hall|lounge"),
        ("Bob's room, the purple bedroom, the boot room", "Bob's room|purple bedroom|boot room"),
        ("kitchn and the hall", "kitchen|hall"),
        ("the stairs, the toilet and the computer room", "stairs|toilet|computer room"),
    ],
)
def test_rooms(answer, rooms):
    assert "|".join(Family(*TWO, answer).house.room) == rooms


def test_a_word_of_the_game_is_no_player_or_room():
    assert Family("standard", "Al and Block").draft.names == ["Al"]
    assert list(Family(*TWO, "kitchen and push").house.room) == ["kitchen"]


@pytest.mark.parametrize(
    ("answer", "doors"),
    [
        ("the kitchen and the bedroom", {"kitchen", "bedroom"}),
        ("the kitchen and the bedroom are off the hallway", {"kitchen", "bedroom"}),
        ("every room except the bedroom", {"kitchen"}),
        ("the kitchen but not the bedroom", {"kitchen"}),
        ("there's a door between the hall and the bedroom", {"bedroom"}),
        ("the kitchen, and the kitchen leads to the bedroom", {"kitchen"}),
        ("they all connect to the hall", {"kitchen", "bedroom"}),
        ("both", {"kitchen", "bedroom"}),
        ("it leads to the kitchen, which leads to the bedroom", {"kitchen"}),
    ],
)
def test_doors(answer, doors):
    assert set(Family(*ROOMS, answer).house.adjacent["hall"]) == doors


def test_a_room_of_no_known_kind_is_asked_about():
    family = Family(*TWO, "the kitchen and the Batcave")
    assert list(family.house.room) == ["kitchen"] and "Batcave" in family.said
    family.type("yes")
    assert list(family.house.room) == ["kitchen", "Batcave"]


def test_a_room_that_was_not_in_the_list_is_asked_about():
    family = Family(*ROOMS, "the hall leads to the garage")
    assert "garage" not in family.house.room and "garage" in family.said
    family.type("yes")
    assert "garage" in family.house.adjacent["hall"]


def test_a_door_is_guessed_for_a_part_that_is_cut_off():
    family = Family(*TWO, "hall, kitchen, bedroom, bathroom", "kitchen", "bathroom", "bedroom")
    assert "I would guess a door from the hall to the bedroom." in family.said
    family.type("yes")
    assert "bedroom" in family.house.adjacent["hall"]


@pytest.mark.parametrize(
    ("answer", "objects"),
    [
        ("There's a big fridge, two chairs and a bin.", ("refrigerator", "chair", "garbage can")),
        ("a computer and a toilet", ("computer", "toilet")),
        ("a fridge, a chair, no, a table", ("refrigerator", "table")),
        ("a table with a lamp on it", ("table", "lamp")),
        ("a didgeridoo", ("didgeridoo",)),
        ("nothing", ()),
        ("the kitchen is empty", ()),
    ],
)
def test_objects(answer, objects):
    family = Family(*DOORS, answer)
    assert family.house.room["kitchen"].objects == objects
    assert family.interview.question.about == "hall"


def test_half_an_exit_leads_to_a_question_for_the_other_half():
    family = Family(*OBJECTS)
    assert "Which room is the front door in?" in family.type("the front door")
    assert "second Exit" in family.type("kitchen", "no, in the hall")
    assert "Exit in the bedroom?" in family.type("the bedroom")
    family.type("a skylight")
    assert [(way.name, way.room) for way in family.house.exits] == [
        ("front door", "hall"),
        ("skylight", "bedroom"),
    ]


def test_the_classic_rules_ask_for_a_line_and_neither_exits_nor_starts():
    family = Family(*CLASSIC, "porch, hall, lounge")
    assert "this one has three. Which rooms come after the lounge?" in family.said
    family.type("kitchen and garden", *["nothing"] * 5)
    assert family.ask == "cards"
    family.type("no", "none", "no")
    assert family.engine.playing.match.game.line == ("porch", "hall", "lounge", "kitchen", "garden")


@pytest.mark.parametrize("answer", ["no tv, just a lamp", "a lamp but no table"])
def test_what_a_room_lacks_is_only_a_remark(answer):
    rooms = Family(*DOORS, "a fridge", answer).house.rooms
    assert [room.objects for room in rooms] == [("refrigerator",), ("lamp",), ()]


def test_both_bedrooms_are_not_all_rooms():
    house = Family(*TWO, "kitchen, hall and two bedrooms", "both bedrooms").house
    assert house.adjacent["hall"] == ("bedroom one", "bedroom two")


@pytest.mark.parametrize(
    ("answers", "name", "level"),
    [
        (["Mary Jane against the computer", "not too hard"], "Mary Jane", "easy"),
        (["Kim versus the computer", "not easy"], "Kim", "full"),
        (["I'm Ruth and I want to play the computer on easy"], "Ruth", "easy"),
    ],
)
def test_a_player_and_the_computers_level(answers, name, level):
    person, bot = Family("standard", *answers).draft.entrants
    assert (person.name, bot.bot) == (name, level)


@pytest.mark.parametrize(
    ("answer", "dealt"),
    [
        ("we haven't got any", True),
        ("no, we don't have cards", True),
        ("no cards", True),
        ("no thanks, we printed them", False),
        ("no, we have paper cards", False),
        ("no we have our own cards", False),
        ("no we have paper cards", False),
    ],
)
def test_plain_answers_about_cards(answer, dealt):
    assert Family(*STARTS, answer).draft.dealt == {"Alice": dealt, "Bob": dealt}


def test_a_room_can_be_added_late():
    assert "garage" in Family(*HOUSE, "add a garage").house.room
