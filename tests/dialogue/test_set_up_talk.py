"""The interview as a conversation: corrections, commands, waiting and doubt."""

import re

import pytest
from interviewing import DOORS, HOUSE, OBJECTS, ROOMS, STARTS, TWO, WHOLE, Family

from voice_ref.app.lineup_options import presets_from
from voice_ref.dialogue.inputs import Input
from voice_ref.dialogue.lesson import LessonMode
from voice_ref.dialogue.preferences import PAUSE_STEP
from voice_ref.dialogue.prompts import Prompt
from voice_ref.language.expected import ANY_WORDS
from voice_ref.language.phrases import load
from voice_ref.storage.settings import read_settings
from voice_ref.utterance import Hypothesis, Utterance

CLASSIC = ("classic", "Alice and Bob")


def heard(*hypotheses, voiced=0.5):
    pairs = (h if isinstance(h, tuple) else (h, 0.0) for h in hypotheses)
    return Utterance(tuple(Hypothesis(*pair) for pair in pairs), 100.0, 101.0, voiced=voiced)


def hear(family, *hypotheses, **how):
    return family.deliver(family.engine.hear(heard(*hypotheses, **how)))


@pytest.mark.parametrize(
    ("correction", "objects"),
    [
        ("no, a desk", ("desk",)),
        ("sorry, I meant a desk and a lamp", ("desk", "lamp")),
        ("not the table, a desk", ("refrigerator", "desk")),
        ("no table", ("refrigerator",)),
        ("and a chair", ("refrigerator", "table", "chair")),
        ("the kitchen has no fridge", ("table",)),
        ("the kitchen doesn't have a table", ("refrigerator",)),
    ],
)
def test_the_answer_before_is_corrected(correction, objects):
    family = Family(*DOORS, "a fridge and a table", correction)
    assert family.house.room["kitchen"].objects == objects
    assert family.said.endswith("What's in the hall?")


@pytest.mark.parametrize(
    "answer",
    [
        "the front door and the bedroom window",
        "bedroom window and front door",
        "a window in the bedroom and the front door",
    ],
)
def test_an_exit_is_not_put_in_the_room_of_another(answer):
    family = Family(*OBJECTS, answer)
    assert family.house.room["bedroom"].exits == ("window",)
    assert family.said.endswith("Which room is the front door in?")


def test_a_wrong_name_keeps_its_place():
    assert Family("standard", "Don and Maya", "not Don, Tom").draft.names == ["Tom", "Maya"]
    family = Family("start over", "yes", *DOORS, "not the hall, the corridor")
    assert family.house.adjacent["corridor"] == ("kitchen", "bedroom")


@pytest.mark.parametrize("words", ["go back", "undo", "that's wrong", "no"])
def test_going_back_one_answer(words):
    family = Family(*DOORS, "a fridge", words)
    assert family.house.room["kitchen"].objects == ()
    assert family.said.endswith("what is in the kitchen.")


def test_going_back_to_the_start_and_starting_over():
    family = Family(*OBJECTS, *["go back"] * len(OBJECTS))
    assert family.ask == "rules"
    assert "nothing that I can take back" in family.type("go back")
    family.type(*ROOMS, "start over", "no")
    assert family.ask == "doors"
    family.type("start over", "yes")
    assert (family.ask, family.house.rooms) == ("rules", ())
    family.type("go back")
    assert family.ask == "doors"


def test_a_name_is_spelled_or_swapped_for_a_fighters():
    family = Family("standard", "Eva")
    assert "spell it" in family.type("that's wrong")
    assert "Who else" in family.type("spell it", "sierra India double L, a")
    assert "call you Tiger?" in family.type("a fighter's name")
    assert "call you Dragon?" in family.type("no", "a fighter's name")
    family.type("yes", "that's all")
    assert family.draft.names == ["Silla", "Dragon"]
    family.type("spell it", "n o o k", "kitchen", "kitchen", "spell it", "u r n")
    assert family.house.room["nook"].objects == ("urn",)


@pytest.mark.parametrize("words", ["we're seated", "use an imagined house"])
def test_seated_players_are_offered_a_sample_and_never_asked_to_walk(words):
    family = Family(*TWO, words)
    assert "imagine The Flat?" in family.said
    assert "shall I put Alice in?" in family.type("yes")
    family.type("bedroom", "bathroom", "yes", "none", "no")
    assert read_settings().seated
    assert family.engine.playing.match.game.house.name == "The Flat"
    assert not re.search(r"\b(walk|stand|go to)\b", " ".join(family.log[3:]))


def test_the_imagined_house_fits_the_rulebook():
    assert "imagine The Long House?" in Family("we're seated", *CLASSIC).said


def test_cards_are_asked_about_only_where_nothing_says():
    Family(*STARTS, "Alice has paper cards", "deal for Bob", "none", "no")
    family = Family("add Cy", "done", "hall", "hall", "hall")
    assert "deal for Cy so" in family.said
    family.type("yes", "none", "no")
    assert [bool(p.pockets) for p in family.engine.playing.match.start.players] == [
        False,
        True,
        True,
    ]


def test_only_what_the_options_lack_is_asked():
    given = presets_from("flat", None, ["Alice:kitchen", "Bob"], ["Rex"], dealt=True)
    family = Family(given=given)
    assert family.said.endswith("Where does Bob start?")
    assert "dispute" in family.type("lounge")
    family.type("none", "no")
    assert [p.name for p in family.engine.playing.match.start.players] == ["Alice", "Bob", "Rex"]


def test_the_lesson_is_offered_to_new_players_and_can_be_asked_for():
    assert isinstance(Family(*WHOLE[:-1], "yes").engine.mode, LessonMode)
    family = Family("yes", "same as last time", "none")
    assert family.interview.lineup and not isinstance(family.engine.mode, LessonMode)
    assert isinstance(
        Family("teach us", "yes", "same as last time", "none").engine.mode, LessonMode
    )


@pytest.mark.parametrize(
    ("answer", "dispute"),
    [("none", ""), ("no", ""), ("", ""), ("the TV", "the TV"), ("{x} \x1b pizza!", "{x} pizza")],
)
def test_the_dispute_is_any_words_or_none(answer, dispute):
    family = Family(*STARTS, "yes")
    assert family.engine.expected() is ANY_WORDS
    family.type(answer)
    assert (family.ask, family.draft.dispute) == ("lesson", dispute)


def test_commands_leave_the_question_open():
    family = Family(*ROOMS)
    family.engine.add_command("show_board", lambda: "Here it is.")
    assert family.type("repeat") == family.log[-2]
    for words, part in [
        ("help", "which room leads to which"),
        ("louder", "louder"),
        ("slower", "slower"),
        ("show the board", "Here it is."),
        ("read it back", "Alice and Bob"),
        ("whose turn is it", "wait for the match"),
        ("how lovely", "didn't understand"),
    ]:
        assert part in family.type(words)
        assert family.said.endswith("tell me what differs.")
    assert (read_settings().volume, read_settings().speed) == (1, -1)
    assert family.type("stop") == ""
    assert "play on" in family.type("time out", "the kitchen")
    family.type("play on", "quit", "yes")
    assert family.engine.finished and not family.house.adjacent["hall"]


def test_a_list_is_waited_for_longer_and_a_pause_is_kept_for_the_players():
    family = Family()
    complete = family.engine.wait_after(heard("standard"))
    family.type("standard", "longer pauses", "longer pauses")
    in_list = family.engine.wait_after(heard("alice")) - 2 * PAUSE_STEP
    assert complete < in_list < family.engine.wait_after(heard("alice and")) - 2 * PAUSE_STEP
    assert in_list < complete + PAUSE_STEP
    family.type(WHOLE[1], "longer pauses for Bob", "hints off", *WHOLE[2:])
    players = read_settings().players
    assert [(p.pause, p.hints) for _, p in sorted(players.items())] == [(2, False), (3, False)]


def test_a_list_that_ends_in_and_stays_open():
    family = Family("standard", "Alice and Bob and")
    assert "Who else" in family.said
    assert "other rooms" in family.type("Cy", "kitchen, hall and")


def test_time_reminds_once_and_never_answers():
    family = Family(*DOORS)
    (reminder,) = family.wait(600)
    assert reminder.endswith("what is in the kitchen.")
    assert family.interview.question.about == "kitchen"


def test_numbers_answer_a_question_with_few_answers():
    family = Family()
    assert "Say two for the classic rules." in family.type("options")
    family.type("one", "Maya", "1", "number two", "the flat", "4")
    assert [(e.room, e.bot) for e in family.draft.entrants] == [("bedroom", None), (None, "full")]


def test_one_switch_is_enough():
    family = Family(scan_all=True)
    family.type("", "", "", "")  # the rules, a fighter's name, that name, the computer
    assert family.said.endswith("take easy?")
    assert family.wait(6)[:2] == ["Will you take full strength?", "Will you take easy?"]
    family.type(*[""] * 7)
    assert family.interview.lineup.house.name == "The Flat"
    assert [entrant.bot for entrant in family.interview.lineup.entrants] == [None, "easy"]


def test_a_stray_enter_answers_nothing():
    family = Family("standard", "Maya")
    assert "computer?" in family.type("")
    assert family.draft.names == ["Maya"]


def test_talk_is_asked_about_twice_at_most_and_changes_nothing():
    family = Family(*DOORS)
    talk = ("where did you put the lamp", "i like that table", "[unk] chair", "what a day")
    assert [bool(hear(family, words)) for words in talk] == [True, True, False, False]
    assert family.house.room["kitchen"].objects == ()


def test_a_doubtful_hearing_is_read_back_and_can_be_undone():
    family = Family(*DOORS)
    assert hear(family, "a lab", ("a lamp", 4.5)).startswith("I noted a lamp in the kitchen.")
    hear(family, "go back")
    assert family.house.room["kitchen"].objects == ()


def test_a_breath_or_one_unknown_thing_does_not_lose_an_answer():
    family = Family(*DOORS)
    assert hear(family, "a fridge a [unk] and a lamp").startswith("Did you say a fridge")
    hear(family, "i yes please a")
    assert family.house.room["kitchen"].objects == ("refrigerator", "lamp")
    hear(family, "and umbrella")
    assert family.house.room["hall"].objects == ("umbrella",)


def test_a_short_sound_is_not_taken_for_the_dispute():
    family = Family(*STARTS, "yes")
    assert hear(family, "was gamma", voiced=0.3) == "Did you say was gamma?"
    hear(family, "no")
    hear(family, "known", voiced=0.3)
    assert (family.ask, family.draft.dispute) == ("lesson", "")


def test_no_clause_of_the_referees_is_an_answer_or_a_command():
    lines = ("help", "options", *WHOLE[:-3], "leave out the hall", "house rules", "read it back")
    scripts = [
        (*lines, "yes", "none"),
        ("start over", "yes", "classic", "Maya", "yes", "easy", "new house", "porch, hall", "quit"),
        ("start over", "yes", "standard", "spell it", "a l", "fighter's name", "yes", "no"),
    ]
    replies = load("replies")
    fixed = [t for name in replies if name.startswith("interview") for t in replies[name].values()]
    fixed = [text for text in fixed if text[:1].isupper() and text[-1] in ".?" and "{" not in text]
    for script in scripts:
        family = Family()
        for line in script:
            said = family.type(line)
            if family.ask == "dispute":  # any words answer it, so the audio stages reject ours
                continue
            for clause in re.split(r"[.,?!:] ", " ".join([said, *fixed])):
                given = Input.spoken(Utterance((Hypothesis(clause),), 0, 1))
                intents = family.interview.interpret(given).chosen.intents
                assert all(isinstance(i, Prompt) for i in intents), (clause, family.ask)


@pytest.mark.parametrize("answer", ["me and my son Tariq", "Tariq and me"])
def test_a_speaker_who_gives_no_name_is_asked_for_it(answer):
    assert Family("standard", answer, "Sarah").draft.names == ["Tariq", "Sarah"]


def test_a_wheelchair_is_no_room():
    family = Family(*HOUSE, "I'm in a wheelchair", "bedroom", "same place")
    assert family.engine.preferences.settings.seated
    assert [entrant.room for entrant in family.draft.entrants] == ["bedroom"] * 2


def test_conceding_is_no_object():
    family = Family(*DOORS)
    family.type("I concede")
    assert family.verdict == "refused"
