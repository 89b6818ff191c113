"""Teaching, and the way back to the real match."""

import re

import pytest
from table import classic, together

from simulation.driver import Driver
from voice_ref.dialogue.engine import Engine
from voice_ref.dialogue.interview.draft import Memory
from voice_ref.dialogue.preferences import Preferences
from voice_ref.game.plays import Action


def lesson(table):
    engine = Driver(Engine(Preferences(), Memory))
    engine.modes.open_match(table.referee.match)
    engine.take_unsaved()
    return engine, engine.read("teach us", 0)


def asked_for(messages):
    return re.search(r"(\w+) should say: (.*)\.$", messages[-1].text)


@pytest.mark.parametrize("table", [together(), classic()], ids=["standard", "classic"])
def test_the_players_say_the_basic_plays_and_come_back_to_their_match(table):
    engine, messages = lesson(table)
    practice, speakers = engine.playing.match, set()
    while step := asked_for(messages):
        speakers.add(step[1])
        messages = engine.read(step[2], 0)
        assert messages[0].verdict == "applied"
    made = {kind for step in practice.steps for kind in (step.act.action, step.act.combination)}
    attacks = {Action.PUSH, Action.STUN, Action.ATTACK, Action.THROW} & practice.game.actions
    assert made >= {*attacks, Action.MOVE, Action.BLOCK, Action.NO_BLOCK}
    assert practice.state.winner and speakers == {"Alice", "Bob"}
    assert engine.state == table.referee.match.start
    assert not engine.take_unsaved()


def test_another_play_is_taken_back_and_the_step_said_again():
    engine, messages = lesson(together())
    start = engine.state
    (reply,) = engine.read("move to the kitchen", 0)
    assert (reply.verdict, engine.state) == ("refused", start)
    assert reply.say.endswith(messages[-1].text)


def test_one_person_alone_says_only_their_own_lines():
    engine, messages = lesson(together(bots=["Bob"]))
    while step := asked_for(messages):
        assert step[1] == "Alice"
        messages = engine.read("skip", 0)
    assert engine.playing is engine.modes.match


@pytest.mark.parametrize("line", ["stop the lesson", "quit"])
def test_it_can_be_left(line):
    engine, _ = lesson(together())
    engine.read(line, 0)
    assert engine.playing is engine.modes.match and not engine.finished


def test_the_first_choice_is_always_the_lessons():
    engine, _ = lesson(together())
    practice = engine.playing.match
    engine.read("options", 0)
    for _ in range(40):
        if not practice.finished:
            engine.read("options", 0)
            assert engine.read("1", 0)[0].verdict == "applied"
    assert practice.state.winner


def test_a_screen_that_is_drawn_between_conversations_finds_no_match():
    engine = Driver(Engine(Preferences(), Memory))
    assert (engine.playing, engine.state) == (None, None)
