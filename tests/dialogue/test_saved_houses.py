"""What set-up remembers: houses, the last lineup and an interrupted interview."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from commands import TYPED, run
from interviewing import DOORS, HOUSE, TWO, WHOLE, Family

from voice_ref.app.lineup_options import presets_from
from voice_ref.game.house import HouseRules
from voice_ref.storage.house_writing import save_house
from voice_ref.storage.houses import find_house, read_house, sample_paths

STORED = Path(__file__).parents[1] / "stored"
AGAIN = ("done", "anywhere", "anywhere", "none")


def saved(home):
    return sorted(path.name for path in (home / "houses").iterdir())


def test_an_interview_that_was_cut_off_goes_on_where_it_stopped(home):
    run(*TYPED, lines=["longer pauses", *DOORS, "a fridge"])
    out = run(*TYPED, lines=["go back", "a table", *WHOLE[len(DOORS) + 1 :]]).stdout
    assert "where we stopped. What's in the hall?" in out
    assert "Alice's turn" in out
    assert find_house("our house").room["kitchen"].objects == ("table",)
    assert Family().engine.preferences.of("Bob").pause == 1
    assert not (home / "interview.json").exists()


def test_quitting_keeps_the_interview():
    Family(*DOORS, "quit", "yes")
    assert Family().ask == "objects"


def test_an_interview_of_the_first_format_goes_on(home):
    home.mkdir()
    shutil.copy(STORED / "interview-1.json", home / "interview.json")
    family = Family()
    assert family.said.endswith("What's in the hall?")
    assert family.house.room["kitchen"].objects == ("refrigerator",)


def test_a_newer_interview_is_left_untouched(home):
    home.mkdir()
    (home / "interview.json").write_text('{"version": 2}')
    family = Family(*WHOLE)
    assert "newer voice-ref" in family.log[0]
    assert family.engine.playing
    assert (home / "interview.json").read_text() == '{"version": 2}'


@pytest.mark.parametrize("text", ["", "[]", '{"version": 1, "drafts": [{"rules": "chess"}]}'])
def test_a_damaged_interview_is_told_and_begun_anew(home, text):
    home.mkdir()
    (home / "interview.json").write_text(text)
    assert "damaged" in Family("standard").log[0]
    assert Family().ask == "players"


def test_a_match_in_another_house_leaves_the_interview_for_later():
    Family(*DOORS)
    given = presets_from("flat", None, ["Al:kitchen", "Bo"], [], dealt=False)
    assert Family("bedroom", "none", "no", given=given).engine.playing
    assert Family().ask == "objects"


def test_same_house_and_players():
    Family(*WHOLE)
    family = Family()
    assert family.said.endswith("Alice and Bob in Our House. Same house and players?")
    family.type("yes", "hall", "kitchen", "none")
    assert family.engine.playing.match.game.house == find_house("our-house")


def test_other_players_or_rules_or_another_house():
    Family(*WHOLE)
    family = Family("no", "the players", "Cy and Di")
    assert (family.draft.names, family.ask) == (["Cy", "Di"], "start")
    assert "Our House and The Flat and The Long House" in family.type("list the houses")
    family.type("the two storey house", "change the rules", "classic")
    assert (family.house.name, family.ask) == ("The Two-Storey House", "cards")


def test_a_second_house_never_replaces_the_first(home):
    Family(*WHOLE)
    first = find_house("our house")
    family = Family("new house", "den and porch", "porch", "nothing", "nothing")
    assert "saved the house as Our House Two" in family.type("den window and porch window")
    assert "already have" in family.type("call it our house")
    family.type("call it ../Gran's cottage")
    assert saved(home) == ["grans-cottage.toml", "our-house.toml"]
    assert find_house("our house") == first
    assert list(find_house("Gran's Cottage").room) == ["den", "porch"]


@pytest.mark.parametrize(
    ("lines", "check"),
    [
        (["add a garage", "kitchen", "a ladder"], lambda h: h.adjacent["garage"] == ("kitchen",)),
        (["remove the bedroom"], lambda h: list(h.room) == ["kitchen", "hall"]),
        (["the kitchen leads to the bedroom"], lambda h: "kitchen" in h.adjacent["bedroom"]),
        (
            ["remove the door between the hall and the bedroom", "kitchen"],
            lambda h: h.adjacent["bedroom"] == ("kitchen",),
        ),
        (["add a chair to the hall"], lambda h: h.room["hall"].objects == ("broom", "chair")),
        (["remove the lamp"], lambda h: not h.room["bedroom"].objects),
        (["there's a window in the bedroom"], lambda h: len(h.exits) == 3),
        (
            ["remove the window from the kitchen", "a hatch in the bedroom"],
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
            lambda h: h.rules == HouseRules(False, False, False, True, True),
        ),
    ],
)
def test_a_saved_house_is_changed(home, lines, check):
    Family(*WHOLE)
    family = Family("change the house", *lines, *AGAIN)
    assert check(find_house("our house"))
    assert family.engine.playing.match.game.house == find_house("our house")
    assert saved(home) == ["our-house.toml"]


def test_a_changed_sample_is_saved_as_a_copy(home):
    flat = find_house("flat")
    assert "saved the house as Our Flat" in Family(*TWO, "the flat", "objects break").said
    assert find_house("flat") == flat
    assert find_house("our flat") == replace(
        flat, name="Our Flat", rules=HouseRules(objects_break=True)
    )


def test_a_file_that_was_edited_meanwhile_is_not_written_over(home):
    family = Family(*HOUSE)
    path = home / "houses/our-house.toml"
    path.write_text(edited := path.read_text().replace("broom", "desk"))
    family.type("objects break")
    assert path.read_text() == edited
    assert find_house("our-house-2").rules.objects_break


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
    Family(*WHOLE)
    family = Family("leave out the bedroom", *AGAIN)
    assert list(family.engine.playing.match.game.house.room) == ["kitchen", "hall"]
    assert "bedroom" in find_house("our house").room
    assert "bedroom" in Family().house.room


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ([*TWO, "the flat", "leave out the living room"], "no way to the kitchen"),
        ([*TWO, "the flat", "without the kitchen"], "fewer than two Exits"),
        (["classic", TWO[1], "the long house", "leave the porch out"], "no line of five"),
    ],
)
def test_a_room_that_is_needed_cannot_be_left_out(lines, reason):
    family = Family(*lines[:-1])
    assert reason in family.type(lines[-1])
    assert family.draft.left_out == ()


@pytest.mark.parametrize(
    ("words", "question"),
    [
        ("change the house", "What shall I change?"),
        ("new house", "Which rooms will you play in"),
        ("list the houses", "Which house shall it be?"),
        ("change the players", "Who is playing?"),
        ("play against the computer", "easy or full strength?"),
    ],
)
def test_set_up_opens_from_a_match_and_cancel_goes_back(home, words, question):
    family = Family(*WHOLE, "end turn")
    match = family.engine.playing.match
    assert question in family.type(words, "yes")
    family.type("remove the lamp", "back to the match")
    assert family.engine.playing.match is match
    assert find_house("our house").room["bedroom"].objects == ("lamp",)
    assert not (home / "interview.json").exists()


def test_the_computer_joins_from_a_match():
    family = Family(*WHOLE)
    family.reopen("play_bot")
    family.type("easy", "same as before", "none")
    players = family.engine.playing.match.start.players
    assert [(p.name, p.bot) for p in players] == [("Alice", None), ("Bob", None), ("Tiger", "easy")]


def test_with_no_seat_for_the_computer_it_is_asked_who_plays_it():
    family = Family("classic", TWO[1], "the long house", "no", "none", "no")
    family.reopen("play_bot")
    family.type("easy", "Bob")
    assert family.draft.names == ["Bob", "Tiger"]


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
