"""Set-up's questions, and getting about in them."""

import pytest
from interviewing import EXITS, FIRST_RUN, HOUSE, ROOMS, STANDING, STARTS, TWO, WHOLE, Family, heard

from voice_ref.app.lineup_options import presets_from
from voice_ref.dialogue.lesson import LessonMode
from voice_ref.dialogue.preferences import PAUSE_STEP
from voice_ref.language.expected import ANY_WORDS
from voice_ref.storage.houses import find_house
from voice_ref.storage.settings import read_settings

CLASSIC = ("classic", "Alice and Bob")


def test_four_answers_reach_the_first_turn():
    family, asked = Family(), []
    for line in FIRST_RUN:
        asked.append(family.ask)
        family.type(line)
    assert asked == ["players", "start", "exits", "cards"]
    seats = [(p.name, p.room, bool(p.pockets)) for p in family.match.start.players]
    assert seats == [("Alice", "bedroom", True), ("Bob", "kitchen", True)]
    house = find_house("our house")
    assert house == family.match.game.house and house.rules.first_turn_grace and not house.complete
    assert read_settings().players["alice"].dealt


def test_an_answer_that_settles_several_questions_skips_them():
    family = Family("Maya and Tom are playing, and we're both in the kitchen")
    assert family.ask == "exits"
    family.type("the back door here and the front door in the hall, and we've got our own cards")
    assert [(way.name, way.room) for way in family.match.game.house.exits] == [
        ("back door", "kitchen"),
        ("front door", "hall"),
    ]
    assert not family.match.start.turn.pockets


@pytest.mark.parametrize(
    ("answer", "rooms"),
    [
        ("the kitchen", ["kitchen", "kitchen"]),
        ("we're all in the boot room", ["boot room", "boot room"]),
        ("I'm in the snug and Bob's in Nana's bedroom", ["snug", "Nana's bedroom"]),
        ("Bob is in the hall", [None, "hall"]),
    ],
)
def test_where_players_stand(answer, rooms):
    assert [entrant.room for entrant in Family(*TWO, answer).draft.entrants] == rooms


def test_half_an_exit_leads_to_a_question_for_the_other_half():
    family = Family(*STARTS, "the front door")
    assert (family.ask, family.interview.question.about) == ("exit_room", "front door")
    family.type("the porch")
    assert family.ask == "exits"
    family.type("the bedroom window")
    assert {(e.name, e.room) for e in family.house.exits} == {
        ("front door", "porch"),
        ("window", "bedroom"),
    }


@pytest.mark.parametrize(
    ("answer", "dealt"),
    [
        ("yes", False),
        ("no", True),
        ("we haven't got any", True),
        ("we printed them ourselves", False),
    ],
)
def test_answers_about_cards(answer, dealt):
    assert bool(Family(*EXITS, answer).match.start.turn.pockets) == dealt


def test_cards_are_asked_about_only_where_nothing_says():
    Family(*EXITS, "Alice has paper cards", "deal for Bob")
    family = Family("Cy is playing too", "done", "the hall")
    assert (family.ask, "Cy" in family.said) == ("cards", True)
    family.type("no")
    assert [bool(p.pockets) for p in family.match.start.players] == [False, True, True]


def test_only_what_the_options_lack_is_asked():
    family = Family(given=presets_from("flat", None, ["Alice:kitchen", "Bob"], ["Rex"], dealt=True))
    assert (family.ask, family.interview.question.about) == ("start", "Bob")
    family.type("the garage")
    assert family.verdict == "refused"
    family.type("the lounge")
    assert [p.room for p in family.match.start.players[:2]] == ["kitchen", "living room"]


def test_someone_alone_gets_the_computer_and_a_kind_of_home():
    family = Family("Maya", "nobody")
    assert family.ask == "kind"
    family.type("full strength", "a bungalow", "the bathroom", "yes")
    maya, bot = family.match.start.players
    assert (bot.bot, maya.pockets, family.match.game.house.complete) == ("full", None, True)
    assert bot.room != maya.room


def test_a_speaker_who_gives_no_name_is_asked_for_it():
    family = Family("me and Tom")
    assert family.ask == "name"
    family.type("Sue")
    assert (family.draft.names, family.ask) == (["Tom", "Sue"], "start")


def test_the_classic_rules_ask_for_a_line_and_neither_exits_nor_starts():
    family = Family(*CLASSIC, "porch, hall, lounge")
    assert family.ask == "line"
    family.type("the kitchen and the garden", "yes")
    assert family.match.game.line == ("porch", "hall", "lounge", "kitchen", "garden")


def test_a_new_room_of_a_whole_house_needs_a_door_or_is_left_to_play():
    family = Family(*HOUSE, "add a garage")
    assert (family.ask, family.interview.question.about) == ("doors", "garage")
    family.type("the kitchen", "add a shed", "I don't know")
    assert (family.house.adjacent["garage"], family.house.complete) == (("kitchen",), False)


@pytest.mark.parametrize(
    "lines",
    [
        ["Al and " + "X" * 70],
        ["Al and Snuggery", "we have a kitchen, a hall and a snuggery"],
        [*ROOMS, "best of four"],
        [*ROOMS, "Alice gets nine cards"],
    ],
)
def test_what_cannot_be_is_refused_and_changes_nothing(lines):
    family = Family(*lines[:-1])
    before = family.draft
    family.type(lines[-1])
    assert (family.verdict, family.draft) == ("refused", before)


def test_going_back_to_the_start_and_starting_over():
    family = Family(*EXITS, *["go back"] * len(EXITS))
    assert family.ask == "players"
    family.type("go back")
    assert family.verdict == "refused"
    family.type(*STARTS, "start over", "are you sure", "no")
    assert family.ask == "exits"
    family.type("start over", "yes")
    assert (family.ask, family.house.rooms) == ("players", ())
    family.type("go back")
    assert family.ask == "exits"


def test_a_name_is_spelled_or_swapped_for_a_fighters():
    family = Family("Cilla", "spell it", "sierra India double L, a")
    family.type("a fighter's name", "no", "a fighter's name", "yes")
    assert family.draft.names == ["Silla", "Dragon"]
    family.type("spell a room", "n o o k")
    assert list(family.house.room) == ["nook"]


@pytest.mark.parametrize("words", ["we're seated", "use an imagined house"])
def test_seated_players_are_offered_a_sample_and_not_asked_where_they_stand(words):
    family = Family(*TWO, words)
    assert family.ask == "imagined"
    assert "stand" not in family.type("yes")
    family.type("the bedroom", "yes")
    assert read_settings().seated and family.match.game.house.name == "The Flat"


def test_the_imagined_house_fits_the_rulebook():
    assert "The Long House" in Family("we're seated", *CLASSIC).said


def test_the_lesson_is_given_on_request_and_offered_to_those_who_are_new():
    family = Family(*TWO, "we've never played this before")
    assert family.ask == "lesson"
    family.type("no", *FIRST_RUN[1:])
    assert not isinstance(family.engine.mode, LessonMode)
    family.type("I concede", "yes")
    assert isinstance(Family("teach us", "yes").engine.mode, LessonMode)


@pytest.mark.parametrize(
    ("answer", "dispute"),
    [("no dispute", ""), ("", ""), ("who gets the TV remote?", "who gets the TV remote")],
)
def test_the_dispute_is_asked_for_on_request(answer, dispute):
    family = Family(*STARTS, "set the dispute")
    assert family.engine.expected() is ANY_WORDS
    family.type(answer)
    assert (family.ask, family.draft.dispute) == ("exits", dispute)


def test_commands_leave_the_question_open():
    family = Family(*TWO)
    family.engine.add_command("show_board", lambda: "Here it is.")
    question, before = family.interview.standing(), family.draft
    assert family.type("repeat") == family.log[-2]
    for words in (
        "help",
        "louder and slower",
        "show the board",
        "read it back",
        "whose turn is it",
        "how lovely",
    ):
        assert family.type(words).endswith(question) and family.said.count(question) == 1
    assert (read_settings().volume, read_settings().speed) == (1, -1)
    assert family.type("stop") == ""
    family.type("time out", "the kitchen", "play on", "quit", "yes")
    assert family.engine.finished and family.draft.entrants == before.entrants


def test_a_list_is_waited_for_longer_and_a_pause_is_kept_for_the_players():
    family = Family()
    waits = [
        family.engine.wait_after(heard(words))
        for words in ("go back", "alice", "alice and bob and")
    ]
    assert waits == sorted(set(waits))
    family.type("longer pauses", "longer pauses")
    assert family.engine.wait_after(heard("go back")) == waits[0] + 2 * PAUSE_STEP
    family.type(*TWO, "longer pauses for Bob", "hints off", *WHOLE[1:])
    players = read_settings().players
    assert [(p.pause, p.hints) for _, p in sorted(players.items())] == [(2, False), (3, False)]


def test_time_reminds_once_and_never_answers():
    family = Family(*TWO)
    (reminder,) = family.wait(600)
    assert reminder.endswith(family.interview.standing()) and family.ask == "start"


def test_numbers_answer_a_question_with_few_answers():
    family = Family("Maya", "1", "number two", "4")
    assert [(e.room, e.bot) for e in family.draft.entrants] == [("bedroom", None), (None, "easy")]


def test_one_switch_is_enough():
    family = Family(scan_all=True)
    for _ in range(12):
        if not family.engine.playing:
            family.type("")
    assert [bool(player.bot) for player in family.match.start.players] == [False, True]


def test_a_stray_enter_answers_nothing():
    family = Family("Maya")
    assert family.type("") == family.interview.standing() and family.draft.names == ["Maya"]


def test_talk_is_asked_about_twice_at_most_and_changes_nothing():
    family = Family(*TWO)
    talk = ("where did you put the lamp", "i like that table", "[unk] chair", "what a day")
    assert [bool(family.hear(words)) for words in talk] == [True, True, False, False]
    assert family.house.rooms == ()


def test_an_answer_about_a_start_takes_no_room_away():
    family = Family(*HOUSE)
    family.type("not the bedroom")
    family.type("no" if family.interview.is_confirming else STANDING)
    assert "bedroom" in find_house("our house").room
