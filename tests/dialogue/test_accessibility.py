"""Other ways to play: by number, by one key, slowly, in one's own words, and without sight."""

import random
import re
from dataclasses import replace

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document
from table import Table, classic, together

from voice_ref.dialogue.match.buttons import buttons_for
from voice_ref.game.evening import Level
from voice_ref.language.expected import ANY_WORDS
from voice_ref.terminal.completion import Plays


def offered(table):
    return dict(re.findall(r"(\d) is ([^.]+)\.", table.messages[-1].text))


@pytest.mark.parametrize(
    "table",
    [together(), classic(), together(dealt=True, bots=["Bob"], level=Level.EASY)],
    ids=["standard", "classic", "dealt, with a bot"],
)
def test_a_whole_match_with_numbers_only(table):
    for _ in range(500):
        if table.state.winner:
            return
        choices = offered(table) if table.messages else {}
        labels = {label: number for number, label in choices.items()}
        stuck = (
            "1" in choices and choices["1"].startswith(("End turn", "Move")) and "Discard" in labels
        )
        table.type(
            labels.get("No block") or (labels["Discard"] if stuck else "1" if choices else "0")
        )
    pytest.fail("nobody won")


@pytest.mark.parametrize("table", [together(), classic()], ids=["standard", "classic"])
def test_a_whole_match_with_one_key(table):
    table.referee.preferences.scan_all = True
    table.messages = table.referee.greet(table.now)
    for _ in range(3000):
        if table.state.winner:
            return
        if (
            table.messages
            and table.messages[-1].text.startswith("Is it ")
            and ("Block?" not in table.messages[-1].text)
        ):
            table.type("")
        else:
            table.wait(0.25)
    pytest.fail("nobody won")


def test_numbers_go_a_page_at_a_time_and_into_a_second_level():
    table = together()
    table.answers("options")
    first = offered(table)
    assert len(first) == 6 and first["6"] == "more choices"
    assert "End turn" in first.values()
    while "Move" not in offered(table).values():
        table.answers("more")
    table.answers(next(n for n, label in offered(table).items() if label == "Move"))
    assert sorted(offered(table).values()) == ["to the dining room", "to the hallway"]
    where = offered(table)["2"]
    assert table.hear("to")[0].say == f"Alice moved {where}."  # as "two" is often heard
    assert table.told("choices").startswith("1 is ")


def test_a_number_means_nothing_until_choices_are_read_and_no_timer_takes_them():
    table = together()
    assert table.hear("two")[0].verdict == "ignored"
    assert "2 is Power Stun Bob." in table.hear("options")[0].say
    table.wait(600)
    table.hear("is anyone hungry", after=600)
    assert table.hear("two")[0].say == "Alice stunned Bob through Alice's next turn."
    assert "Alice" in table.referee.mode.manners.asked


def test_a_number_said_twice_picks_once():
    table = classic()
    table.hear("options")
    end = next(
        n for n, label in offered(table).items() if label == "Guardian" or label == "End turn"
    )
    word = ["one", "two", "three", "four", "five"][int(end) - 1]
    table.hear(word)
    after = table.state
    table.hear(word, after=1)
    assert table.state == after


def test_a_play_in_words_ends_the_reading_of_numbers():
    table = together()
    table.type("options")
    while not table.referee.match.steps:
        table.type("1")
    table.play("undo", "move to the hallway")
    assert not table.told("choices")


def test_scanning_comes_round_rests_and_loses_nothing():
    table = together()
    table.answers("scanning on")
    first = table.told("choices")
    said = table.wait(600)
    assert said.count(first) == 2
    assert [text for text in said if text.startswith("I'll rest")]
    assert table.type("")[0].say == first
    assert table.hear("no")[0].say == said[0]
    assert said[0] == "Is it Power Stun Bob?"
    assert table.hear("yes")[0].say == "Alice stunned Bob through Alice's next turn."


def test_only_a_scanning_player_is_scanned_for_and_attacks_on_them_wait():
    table = together()
    table.answers("scanning on for Bob")
    assert not table.told() and not table.type("")
    table.play("I stun you")
    assert table.told("choices") == "Is it Block?"
    table.play("")
    assert not table.stunned("Bob") and not table.told("choices")


def test_a_question_can_be_answered_by_the_key_either_way():
    table = together()
    table.referee.preferences.scan_all = True
    table.asks("I concede")
    assert table.told("choices") == "Is it Yes?"
    assert table.wait(2.5) == ["Is it No?"]
    table.answers("")
    assert not table.state.winner


def test_always_ask_me_to_block():
    table = together()
    table.answers("always ask Bob to block")
    assert table.play("power attack with the counter into the living room").endswith("no block?")
    assert table["Bob"].room == "kitchen"
    table.refuses("end turn")
    assert table.play("block").endswith("no block?")
    assert table.play("no block") == "Bob was forced into the hallway."
    table.play("end turn")
    table.play("move to the kitchen", "I stun you")
    assert table.stunned("Alice")


def test_long_pauses_are_waited_through_for_that_player_alone():
    table = together()
    usual = table.referee.wait_after(table.heard("i push you"))
    table.answers("longer pauses")
    assert table.referee.wait_after(table.heard("i push you")) == usual + 1.5
    table.hear("i, push, you, into the, dining, room")
    assert table["Bob"].room == "dining room"
    table.play("end turn")
    assert table.referee.wait_after(table.heard("move")) == usual


def test_a_players_own_word():
    table = together()
    table.answers("when I say banana I mean move to the")
    table.play("banana hallway", "undo", "end turn")
    table.unchanged("banana", "ignored")  # it is Alice's word
    table.hear("learn my word for end turn")
    assert table.referee.expected() is ANY_WORDS
    assert table.hear("banana")[0].say == "Should “banana” mean end turn?"
    table.hear("yes")
    assert "banana" in table.referee.expected().likeliest
    assert table.hear("banana")[0].say == "Alice's turn."
    table.answers("forget my words")
    assert not table.referee.preferences.of("Alice").words


@pytest.mark.parametrize(
    "line",
    [
        "when I say kitchen I mean block",
        "when I say no I mean block",
        "when I say the I mean block",
        "when I say zoom I mean porridge",
    ],
)
def test_an_own_word_cannot_take_a_word_of_the_game(line):
    together().refuses(line)


def test_where_am_i_gives_room_objects_doors_exits_and_people():
    assert Table("Alice:kitchen", "Bob:hallway", house="flat").answers("where am I") == (
        "Alice is in the kitchen. The kitchen has a refrigerator, a counter and a frying pan. "
        "It leads to the living room. Its Exit: the back door. Bob is in the hallway."
    )


def test_what_can_i_do_gives_a_winning_play_first_and_more_gives_the_rest():
    table = together()
    table.play("I stun you")
    few = table.answers("what can I do")
    assert "through the back door" in few.split(",")[0] and few.endswith("More?")
    rest = table.answers("more")
    assert "Move to the " in rest and rest.endswith("or End turn.")
    table.unchanged("more", "ignored")


def test_how_much_is_said():
    table = together()
    table.answers("say less")
    assert table.play("I push you into the hallway") == "Bob landed in the hallway."
    table.answers("talk more"), table.answers("talk more")
    assert table.play("I stun you").endswith("Bob is in the hallway, stunned. Alice has one card.")


def test_seated_players_are_never_told_to_walk():
    table = together()
    table.answers("seated mode")
    said = [table.referee.greet(0)[0].text, table.play("move to the hallway"), table.play("undo")]
    assert not re.search(r"walk|stairs|go back|, back to", " ".join(said))


def test_hints_fade_as_a_play_is_made():
    table = classic()
    table.answers("hints on for Bob")
    hints = []
    for _ in range(4):
        table.play("attack")
        hints.append(table.told("hint"))
        table.play("block", "undo", "undo")
    assert hints[0].startswith("Bob could say: Block. A Block takes")
    assert hints[1:] == ["", "", ""]


def test_typing_is_completed_to_lines_that_are_understood():
    table = together(dealt=True, seed=1)
    completer = Plays(table.referee.snapshot)

    def completions(typed):
        return [c.text for c in completer.get_completions(Document(typed), CompleteEvent())]

    assert completions("end tu") == ["End turn"]
    for line in completions(""):
        fresh = together(dealt=True, seed=1)
        verdict = fresh.type(line)[0].verdict
        assert verdict == "applied" or not line[0].isupper(), line


def test_every_button_of_a_seat_is_a_legal_play():
    table, chance = (
        Table("Alice:kitchen", "Bob:kitchen", "Cy:hallway", dealt=True),
        random.Random(0),
    )
    for _ in range(150):
        if table.state.winner:
            break
        choice = chance.choice(buttons_for(table.referee.mode, table.state.to_act.name))
        reply = table.referee.choose(chance.choice(choice.choices or [choice]), 0)[0]
        assert reply.verdict == ("answered" if choice.label == "No" else "applied"), choice.label


def test_a_carried_phone_is_evidence_of_who_spoke():
    table = together()

    def from_bob(text):
        return table.referee.hear(replace(table.heard(text), carrier="Bob"))[0]

    assert from_bob("where am i").say.startswith("Bob is in")
    assert from_bob("move to the hallway").say == "Was that Alice?"
    assert from_bob("yes").say == "Alice moved to the hallway."
