"""What a host asks for in mid-match, and answers that run on."""

import pytest
from table import Table, together, verdicts


def three():
    return Table("Alice:kitchen", "Bob:kitchen", "Cleo:bedroom")


def agreed(table, line):
    """Whatever is said, it is asked about before anything changes."""
    table.asks(line)
    table.play("yes")
    return table


def test_a_series_in_free_words_is_asked_about_and_in_plain_ones_is_not():
    assert agreed(together(), "shall we say first to three wins?").state.evening.best_of == 5
    table = together()
    table.play("best of three")
    assert table.state.evening.best_of == 3


def test_leaving_joining_and_standing_in():
    table = agreed(three(), "Cleo needs to get to bed, so go on without her")
    agreed(agreed(table, "Ngozi wants a go as well"), "Femi is taking over from Bob")
    assert [player.name for player in table.state.inside] == ["Alice", "Femi", "Ngozi"]


def test_someone_who_asks_to_join_is_asked_their_name():
    table = together()
    table.asks("can I join in?")
    assert agreed(table, "it's Ruth").state.has("Ruth")


@pytest.mark.parametrize("dealt", [False, True])
def test_a_handicap_holds_from_the_next_draw(dealt):
    table = agreed(together(dealt=dealt), "let Bob have five cards")
    assert table["Bob"].cards_left == 3
    table.play("end turn")
    assert table["Bob"].cards_left == 5


def test_the_house_is_mended_in_one_step():
    table = together()
    before = table.referee.match.game.house
    agreed(table, "there's no fridge in the kitchen, but there is a lamp")
    objects = table.referee.match.game.house.room["kitchen"].objects
    assert "lamp" in objects and "refrigerator" not in objects
    table.play("undo")
    assert table.referee.match.game.house == before


def test_a_change_that_would_break_the_match_is_refused():
    table = together(house="flat")
    table.refuses("the back door isn't an Exit")
    table.refuses("remove the living room")


def test_undo_by_count_and_by_name():
    table = together()
    start = table.state
    table.play("stun Bob", "push Bob into the hallway", "take back the last two plays")
    assert table.state == start
    table.play("stun Bob", "push Bob into the hallway")
    assert agreed(table, "take back the stun").state == start
    table.refuses("take back the stun")


def test_the_last_few_plays_are_told():
    table = together()
    table.play(
        "push Bob into the hallway", "end turn", "move to the staircase", "move to the landing"
    )
    told = table.answers("tell me the last two moves")
    assert "staircase" in told and "landing" in told and "pushed" not in told


def test_a_card_that_is_to_be_kept_is_not_discarded():
    table = together(dealt=True).holding(Alice=["Move", "Block", "Chair"])
    table.refuses("discard all of them but the Lamp")
    table.play("discard all of them but the Block")
    assert table.hand("Alice") == ["Block"]


@pytest.mark.parametrize(
    ("answer", "concedes"), [("yes, no", False), ("no, no, yes", True), ("not a chance", False)]
)
def test_of_a_yes_and_a_no_the_last_stands_and_closes_the_question(answer, concedes):
    table = together()
    table.asks("I concede")
    table.type(answer)
    assert (bool(table.state.winner), table.referee.question) == (concedes, None)


def test_a_yes_that_says_the_play_again_makes_it_once():
    table = together()
    table.refuses("power stun with the lamp")
    assert verdicts(table.type("yes, I stun you")) == ["applied"]
    assert table["Alice"].cards_left == 2


@pytest.mark.parametrize(
    "lines", [["I concede"], ["push Bob"], ["stun Bob", "push Bob out the back door"]]
)
def test_words_that_do_not_answer_get_the_question_again(lines):
    table = together()
    question = [table.type(line) for line in lines][-1][-1].say.rpartition(". ")[2]
    assert table.asks("purple monkey business").endswith(question)
    heard = [table.hear("purple monkey", transcript="Purple monkey.", after=1) for _ in range(2)]
    assert list(map(verdicts, heard)) == [["asked"], ["ignored"]]
