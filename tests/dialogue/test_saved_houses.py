"""What set-up remembers: houses, the last lineup and an interrupted interview."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from commands import TYPED, run
from interviewing import HOUSE, ROOMS, STARTS, TWO, WHOLE, Family

from voice_ref.app.lineup_options import presets_from
from voice_ref.dialogue.interview.draft import Presets
from voice_ref.game.evening import Entrant
from voice_ref.game.house import HouseRules
from voice_ref.storage.house_writing import save_house
from voice_ref.storage.houses import find_house, read_house, sample_paths

STORED = Path(__file__).parents[1] / "stored"
OVER = (*WHOLE, "I concede", "yes")

ALICE_AND_BOB = (Entrant("Alice"), Entrant("Bob"))


def saved(home):
    return sorted(path.name for path in (home / "houses").iterdir())


def test_an_interview_that_was_cut_off_goes_on_where_it_stopped(home):
    run(*TYPED, lines=["longer pauses", *ROOMS, "the kitchen has a fridge"])
    out = run(*TYPED, lines=["go back", "the kitchen has a table", HOUSE[2], *WHOLE[-4:]]).stdout
    assert "where we stopped" in out
    assert find_house("our house").room["kitchen"].objects == ("table",)
    assert Family().engine.preferences.of("Bob").pause == 1, out


def test_quitting_keeps_the_interview():
    Family(*STARTS, "quit", "yes")
    assert Family().ask == "exits"


@pytest.mark.parametrize("name", ["interview-1.json", "interview-2.json"])
def test_an_interview_of_each_format_goes_on(home, name):
    home.mkdir()
    shutil.copy(STORED / name, home / "interview.json")
    family = Family()
    assert (family.ask, family.house.adjacent["hall"]) == ("start", ("kitchen", "bedroom"))
    assert family.house.room["kitchen"].objects == ("refrigerator",)


def test_a_newer_interview_is_left_untouched(home):
    home.mkdir()
    (home / "interview.json").write_text('{"version": 99}')
    family = Family(*WHOLE)
    assert "newer voice-ref" in family.log[0]
    assert family.engine.playing
    assert (home / "interview.json").read_text() == '{"version": 99}'


@pytest.mark.parametrize("text", ["", "[]", '{"version": 1, "drafts": [{"rules": "chess"}]}'])
def test_a_damaged_interview_is_told_and_begun_anew(home, text):
    home.mkdir()
    (home / "interview.json").write_text(text)
    assert "damaged" in Family("standard").log[0]
    assert Family().ask == "players"


def test_a_match_in_another_house_leaves_the_interview_for_later():
    Family(*STARTS)
    given = presets_from("flat", None, ["Al:kitchen", "Bo"], [], dealt=False)
    assert Family("the bedroom", given=given).engine.playing
    assert Family().ask == "exits"


def test_same_again_and_a_yes_start_the_match():
    first = Family(*OVER).match.start
    family = Family()
    assert family.ask == "same"
    family.type("yes")
    assert family.match.game.house == find_house("our-house")
    assert [(p.name, p.room) for p in family.match.start.players] == [
        (p.name, p.room) for p in first.players
    ]


def test_other_players_or_rules_or_another_house():
    Family(*OVER)
    family = Family("no", "different players", "Cy and Di")
    assert (family.draft.names, family.ask) == (["Cy", "Di"], "start")
    assert "Our House" in family.type("list the houses")
    family.type("the two-storey house", "change the rules", "classic")
    assert (family.house.name, family.ask) == ("The Two-Storey House", "cards")


def test_a_second_house_never_replaces_the_first(home):
    Family(*OVER)
    first = find_house("our house")
    family = Family("new house", "we're in the den")
    family.type("call the house Our House")
    assert family.verdict == "refused"
    family.type("call the house Gran's Cottage", "the den window and the porch window")
    assert saved(home) == ["grans-cottage.toml", "our-house.toml"]
    assert find_house("our house") == first
    assert list(find_house("Gran's Cottage").room) == ["den", "porch"]


@pytest.mark.parametrize(
    ("lines", "check"),
    [
        (["add a garage", "the kitchen"], lambda h: h.adjacent["garage"] == ("kitchen",)),
        (["remove the bedroom", "done", "the hall"], lambda h: list(h.room) == ["kitchen", "hall"]),
        (["the kitchen leads to the bedroom"], lambda h: "kitchen" in h.adjacent["bedroom"]),
        (
            ["remove the door between the hall and the bedroom", "kitchen"],
            lambda h: h.adjacent["bedroom"] == ("kitchen",),
        ),
        (["add a chair to the hall"], lambda h: h.room["hall"].objects == ("broom", "chair")),
        (["remove the lamp"], lambda h: not h.room["bedroom"].objects),
        (["there's a window in the bedroom"], lambda h: len(h.exits) == 3),
        (
            ["remove the window from the kitchen", "done", "a hatch in the bedroom"],
            lambda h: [way.name for way in h.exits] == ["front door", "hatch"],
        ),
        (["the umbrella is a weapon"], lambda h: h.weapons == ("umbrella",)),
        (
            ["the mop and the slipper are weapons", "the mop isn't a weapon"],
            lambda h: h.weapons == ("slipper",),
        ),
        (
            [
                "blocks don't stop stuns",
                "no blocking while stunned",
                "no throwing in the same room",
                "objects break",
                "throws need a lamp",
            ],
            lambda h: h.rules == HouseRules(False, False, False, True, True, True),
        ),
    ],
)
def test_a_saved_house_is_changed(home, lines, check):
    Family(*OVER)
    family = Family("change the house")
    for line in lines:
        family.type(line)
        if family.verdict == "asked":
            family.type("yes")
    if not family.engine.playing:
        family.type("done")
    assert check(find_house("our house"))
    assert family.engine.playing.match.game.house == find_house("our house")
    assert saved(home) == ["our-house.toml"]


def test_a_changed_sample_is_saved_as_a_copy(home):
    flat = find_house("flat")
    Family("objects break", given=Presets(flat, entrants=ALICE_AND_BOB))
    assert find_house("flat") == flat
    assert find_house("our flat") == replace(
        flat, name="Our Flat", rules=HouseRules(objects_break=True)
    )


def test_a_file_that_was_edited_meanwhile_keeps_that_edit(home):
    family = Family(*HOUSE)
    path = home / "houses/our-house.toml"
    path.write_text(path.read_text().replace("broom", "desk"))
    family.type("objects break")
    house = find_house("our house")
    assert house.rules.objects_break and house.room["hall"].objects == ("desk",)


@pytest.mark.parametrize(
    "line",
    [
        "remove the bedroom",
        "remove the lamp",
        "rename the hall to lobby",
        "the kitchen has no fridge",
    ],
)
def test_nothing_leaves_a_saved_house_without_a_yes(line):
    Family(*OVER)
    before, family = find_house("our house"), Family("change the house")
    family.type(line)
    assert family.verdict == "asked"
    family.type("no", "done")
    assert family.engine.playing and find_house("our house") == before


@pytest.mark.parametrize("line", ["go back", "remove the chair"])
def test_what_has_just_been_added_goes_with_no_question(line):
    family = Family(*HOUSE)
    before = find_house("our house")
    family.type("the hall has a chair too")
    assert find_house("our house") != before
    family.type(line)
    assert find_house("our house") == before


def test_an_edit_goes_to_the_file_that_was_opened_and_not_to_a_namesake(home, tmp_path):
    Family(*WHOLE)
    ours = home / "houses/our-house.toml"
    text, copy, mine = (
        ours.read_text(),
        ours.with_name("Our House - Copy.toml"),
        tmp_path / "my.toml",
    )
    for opened in (ours, copy, mine):
        for path in (ours, copy, mine):
            path.write_text(text)
        Family("objects break", given=Presets(read_house(opened), "standard", ALICE_AND_BOB))
        assert [path for path in (ours, copy, mine) if path.read_text() != text] == [opened]
        (home / "interview.json").unlink()


def test_what_is_added_in_a_match_is_saved_and_a_room_that_is_left_out_stays():
    Family(*WHOLE, "I concede", "yes")
    before, family = find_house("our house"), Family("leave out the bedroom", "done", "the hall")
    family.type("there's also a chair in the kitchen", "yes")
    house = find_house("our house")
    assert "chair" in house.room["kitchen"].objects and house.adjacent == before.adjacent
    family.type("undo")
    assert find_house("our house") == before


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("../../x", "x"),
        ("CON", "con-house"),
        ("我们的家", "house"),
        ("Flat", "flat-2"),
        ('a"\\b', "a-b"),
    ],
)
def test_any_name_makes_a_safe_file(home, name, file):
    house = replace(find_house("flat"), name=name)
    assert save_house(house) == home / f"houses/{file}.toml"
    assert find_house(file) == house


@pytest.mark.parametrize("path", sample_paths())
def test_a_house_is_read_as_it_was_written(path):
    assert read_house(save_house(read_house(path))) == read_house(path)


def test_a_room_is_left_out_for_one_match():
    Family(*OVER)
    family = Family("leave out the bedroom", "done", "the hall")
    assert list(family.engine.playing.match.game.house.room) == ["kitchen", "hall"]
    assert "bedroom" in find_house("our house").room
    assert "bedroom" in Family().house.room


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ([*TWO, "use the flat", "leave out the living room"], "no way to the kitchen"),
        ([*TWO, "use the flat", "without the kitchen"], "fewer than two Exits"),
        (["classic", *TWO, "the long house", "leave the porch out"], "no line of five"),
    ],
)
def test_a_room_that_is_needed_cannot_be_left_out(lines, reason):
    family = Family(*lines[:-1])
    assert reason in family.type(lines[-1])
    assert family.draft.left_out == ()


@pytest.mark.parametrize(
    ("words", "ask"),
    [
        ("change the house", "changes"),
        ("new house", "start"),
        ("list the houses", "house"),
        ("change the players", "players"),
    ],
)
def test_set_up_opens_from_a_match_and_cancel_goes_back(home, words, ask):
    family = Family(*WHOLE, "end turn")
    match = family.match
    family.type(words)
    assert family.ask == ask
    family.type("back to the match")
    assert family.match is match and not (home / "interview.json").exists()


def test_the_computer_joins_from_a_match():
    players = Family(*WHOLE, "play against the computer", "yes").match.start.players
    assert [(p.name, p.bot) for p in players] == [("Alice", None), ("Bob", None), ("Tiger", "easy")]


def test_with_no_seat_for_the_computer_it_is_asked_who_plays_it():
    family = Family(
        "classic", *TWO, "the long house", "no", "play against the computer", "yes", "Bob"
    )
    assert family.draft.names == ["Bob", "Tiger"]


def test_an_undo_leaves_a_room_that_has_been_furnished_since(home):
    family = Family(*WHOLE, "there's a garage off the kitchen", "yes")
    path = home / "houses/our-house.toml"
    path.write_text(
        path.read_text().replace("[rooms.garage]", '[rooms.garage]\nobjects = ["desk"]')
    )
    family.type("undo")
    assert "garage" not in family.match.game.house.room
    assert find_house("our house").room["garage"].objects == ("desk",)


def test_a_house_that_cannot_be_read_is_told_and_left_alone(home):
    (home / "houses").mkdir(parents=True)
    (home / "houses/our-house.toml").write_text("[rooms")
    assert "not valid TOML" in Family(*WHOLE).log[0]
    assert (home / "houses/our-house.toml").read_text() == "[rooms"
    assert saved(home) == ["our-house-2.toml", "our-house.toml"]


def test_a_failed_save_is_told_once_and_tried_again(home):
    home.mkdir()
    (home / "houses").write_text("in the way")
    family = Family(*WHOLE)
    assert " ".join(family.log).count("can't save the set-up") == 1
    assert family.engine.playing and (home / "interview.json").exists()
    (home / "houses").unlink()
    family.type("end turn")
    assert saved(home) == ["our-house.toml"]
    assert not (home / "interview.json").exists()
