"""Homes and players as people describe them, and putting an answer right."""

import pytest
from interviewing import ROOMS, STARTS, TWO, Family

from voice_ref.dialogue.interview.corrections import corrected
from voice_ref.language.facts import About, Fact

JOINED = (*ROOMS, "the hall leads to the kitchen and the bedroom")


@pytest.mark.parametrize(
    ("answer", "names"),
    [
        ("I'm Maya and this is Tom", ["Maya", "Tom"]),
        ("maya, tom, zbigniew", ["Maya", "Tom", "Zbigniew"]),
        ("Mary Jane and Zoë", ["Mary Jane", "Zoë"]),
        ("Will and Anne-Marie are playing", ["Will", "Anne-Marie"]),
        ("Old Jo and Young Jo", ["Old Jo", "Young Jo"]),
        ("A.J. and Ravi", ["A.J.", "Ravi"]),
        ("Maya against the computer", ["Maya", "Tiger"]),
        ("Priya and Omar, Gran's only watching", ["Priya", "Omar"]),
        ("z i v a", ["Ziva"]),
        ("give us a minute", []),
    ],
)
def test_players(answer, names):
    family = Family()
    family.type(answer)
    assert family.draft.names == names


@pytest.mark.parametrize(
    ("answer", "floors"),
    [
        (
            "we have a kitchen, a hall and two bedrooms",
            {"kitchen": 0, "hall": 0, "bedroom one": 0, "bedroom two": 0},
        ),
        (
            "Bob's room, the purple bedroom and the boot room",
            {"Bob's room": 0, "purple bedroom": 0, "boot room": 0},
        ),
        (
            "Downstairs there's the hall and the snug, and upstairs a landing and a box room",
            {"hall": 0, "snug": 0, "landing": 1, "box room": 1},
        ),
        (
            "We've got a den and a kitchen, and in the basement a gym",
            {"den": 0, "kitchen": 0, "gym": -1},
        ),
        (
            "There's a hall, a kitchen and a lounge, but we haven't got a garage",
            {"hall": 0, "kitchen": 0, "lounge": 0},
        ),
    ],
)
def test_a_list_adds_just_its_rooms(answer, floors):
    assert {room.name: room.floor for room in Family(*TWO, answer).house.rooms} == floors


@pytest.mark.parametrize(
    ("lines", "holds"),
    [
        (
            ["there's a door between the kitchen and the bedroom"],
            lambda h: "bedroom" in h.adjacent["kitchen"],
        ),
        (["the bedroom doesn't lead to the hall"], lambda h: not h.adjacent["bedroom"]),
        (["there's a pantry off the kitchen"], lambda h: h.adjacent["pantry"] == ("kitchen",)),
        (
            ["the kitchen has a fridge and a bin"],
            lambda h: h.room["kitchen"].objects == ("refrigerator", "garbage can"),
        ),
        (
            ["the hall has a didgeridoo", "and a lamp too"],
            lambda h: h.room["hall"].objects == ("didgeridoo", "lamp"),
        ),
        (
            ["the hall has a lamp", "take the lamp out of the hall"],
            lambda h: not h.room["hall"].objects,
        ),
        (["the bedroom is upstairs"], lambda h: h.room["bedroom"].floor == 1),
        (["rename the hall to lobby"], lambda h: h.adjacent["lobby"] == ("kitchen", "bedroom")),
        (["get rid of the bedroom"], lambda h: list(h.room) == ["kitchen", "hall"]),
        (["the umbrella counts as a weapon"], lambda h: h.weapons == ("umbrella",)),
        (
            ["the front door is in the kitchen", "the front door is in the hall"],
            lambda h: [way.room for way in h.exits] == ["hall"],
        ),
        (
            ["the lobby has a lamp", "the lobby and the hall are the same room"],
            lambda h: len(h.rooms) == 3 and any("lamp" in room.objects for room in h.rooms),
        ),
    ],
)
def test_statements(lines, holds):
    assert holds(Family(*JOINED, *lines).house)


@pytest.mark.parametrize(
    "line",
    [
        "please don't take out the bedroom",
        "leave the kitchen as it is",
        "who left the light on in the hall",
        "we used to have a piano in the kitchen",
        "I'd love a conservatory one day",
    ],
)
def test_talk_about_the_house_changes_nothing(line):
    family = Family(*JOINED, "change the house")
    before = family.house
    family.type(line)
    assert family.house == before


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        (["Kerry and Josh", "no, it's Carrie, not Kerry"], ["Carrie", "Josh"]),
        (["Kerry and Josh", "no, Emma and Jack"], ["Emma", "Jack"]),
        (["Kerry and Josh", "and Sam is playing too"], ["Kerry", "Josh", "Sam"]),
        (["Kerry, Josh and Sam", "Josh isn't playing after all"], ["Kerry", "Sam"]),
    ],
)
def test_players_are_put_right(lines, names):
    assert Family(*lines).draft.names == names


def test_a_misheard_room_goes_with_the_answer_that_brought_it():
    family = Family(*TWO, "we're in the kitchener", "no, we're in the kitchen")
    assert (list(family.house.room), family.ask) == (["kitchen"], "exits")


def test_a_bare_no_takes_the_last_answer_back():
    assert Family(*STARTS, "no").ask == "start"


@pytest.mark.parametrize(
    ("said", "rooms"),
    [
        (["family room"], ["hall", "family room", "lunch"]),
        (["launch"], ["hall", "family", "launch"]),
        (["den"], ["hall", "family", "lunch", "den"]),
        (["porch", "den", "snug"], ["porch", "den", "snug"]),
    ],
)
def test_a_correction_takes_the_place_of_what_it_resembles(said, rooms):
    old, new = (
        [Fact(About.ROOM, name) for name in names] for names in (["hall", "family", "lunch"], said)
    )
    assert [fact.value for fact in corrected(old, new)] == rooms


@pytest.mark.parametrize(
    ("answer", "floors"),
    [
        ("We have a hall, a den and a basement down below", {"hall": 0, "den": 0, "basement": -1}),
        ("The hall is downstairs and the study upstairs", {"hall": 0, "study": 1}),
    ],
)
def test_a_floor_that_is_said_last_is_not_every_rooms(answer, floors):
    family = Family(*TWO, "change the house", answer)
    assert {room.name: room.floor for room in family.house.rooms} == floors
