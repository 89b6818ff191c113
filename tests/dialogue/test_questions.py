"""Questions about what is possible, what is wise, and the rules."""

import pytest
from table import Table, classic, together

from voice_ref.dialogue.commands import RULE_TOPICS
from voice_ref.language.phrases import expand, load


def test_can_i_tries_the_play_without_making_it():
    table = together()
    assert "Push Bob into the hallway" in table.answers("Can I push him into the hallway?")
    refusal = table.answers("Could I get to the bedroom from here?")
    assert refusal == "No. The bedroom isn't next to the kitchen."
    assert table.answers("Why not?") == "The bedroom isn't next to the kitchen."


def test_whether_a_target_is_in_reach():
    question = "Can I hit him from here?"
    assert "same room" in together().answers(question)
    assert "throw" in Table("Alice:kitchen", "Bob:hallway").answers(question)
    assert Table("Alice:kitchen", "Bob:bedroom").answers(question).startswith("No. Bob is out of")


def test_why_not_is_about_the_last_refusal_until_the_match_moves():
    table = together()
    reason = table.refuses("move to the bedroom")
    assert table.answers("why not") == reason
    table.play("stun Bob")
    assert "haven't refused" in table.answers("why not")


def test_advice_finds_the_winning_play():
    table = together()
    table.play("stun Bob")
    assert "back door" in table.answers("What should I do?")


def test_advice_names_no_card_that_is_not_held():
    table = together(dealt=True)
    table.holding(Alice=["Move", "Move", "Block"])
    advice = table.answers("What should I do?")
    assert not any(card in advice for card in ("Push", "Stun", "Attack"))


def test_answers_about_a_secret_hand_are_the_same_whatever_it_holds():
    answers = set()
    for hand in (["Move", "Move", "Block"], ["Chair", "Weapon", "Attack and Move"]):
        table = together(dealt=True)
        table.holding(Alice=hand)
        table.keep_secret("Alice")
        answers.add(tuple(map(table.answers, ("What should I do?", "Can I stun him?"))))
    assert len(answers) == 1


@pytest.mark.parametrize("table", [together, classic])
@pytest.mark.parametrize("topic", RULE_TOPICS.split())
def test_each_rule_is_explained_in_both_rulebooks(table, topic):
    question = expand(load("commands")[f"rule_{topic}"]["say"])[0]
    texts = load("replies")["rules"]
    match = table()
    assert match.answers(question) == (texts["both"] | texts[match.referee.match.game.name])[topic]


@pytest.mark.parametrize(("allowed", "answer"), [(True, "Yes"), (False, "No")])
def test_a_rule_is_answered_by_the_house_rules(allowed, answer):
    table = together(block_while_stunned=allowed)
    assert table.answers("Can I block while I'm stunned?").startswith(answer)


def test_the_house_the_ends_and_who_leads():
    assert "The rooms are" in together().answers("Describe the house")
    assert "porch" in classic().answers("Which end is mine?")
    table = classic()
    assert table.answers("Who is winning?").startswith("It's level.")
    table.play("attack")
    assert table.answers("Who is winning?").startswith("Nearest to being thrown out: Bob.")


def test_sorry_what_repeats():
    table = together()
    assert table.play("stun Bob") == table.answers("Sorry, what?")


def test_questions_are_answered_in_the_lesson():
    table = together()
    table.type("teach us")
    assert "same room" in table.type("What's melee?")[0].say


@pytest.mark.parametrize("question", ["Did you just bite me?", "Who wants a cup of tea?"])
def test_a_question_between_players_gets_no_answer(question):
    together().unchanged(question, "ignored")


def test_knockdown_in_one_word_is_the_card():
    assert together().answers("What does the knockdown card do exactly?").startswith("Knock Down")
