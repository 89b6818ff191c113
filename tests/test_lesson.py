"""Teaching, and the way back to the real match."""

import re

import pytest
from table import classic, together

from voice_ref.game.plays import Action, Combination
from voice_ref.hosting.host import Host
from voice_ref.referee.preferences import Preferences


def lesson(table):
    host = Host(Preferences(), new_set_up=None)
    host.open_match(table.referee.match)
    host.take_unsaved()
    return host, host.read("teach us", 0)


def asked_for(messages):
    return re.search(r"(\w+) should say: (.*)\.$", messages[-1].text)


@pytest.mark.parametrize("table", [together(), classic()], ids=["standard", "classic"])
def test_the_players_say_each_kind_of_play_and_come_back_to_their_match(table):
    host, messages = lesson(table)
    practice, speakers = host.playing.match, set()
    while step := asked_for(messages):
        speakers.add(step[1])
        messages = host.read(step[2], 0)
        assert messages[0].verdict == "applied"
    made = {kind for step in practice.steps for kind in (step.act.action, step.act.combination)}
    assert made >= {*practice.game.actions, *Combination, Action.BLOCK, Action.NO_BLOCK}
    assert practice.state.winner and speakers == {"Alice", "Bob"}
    assert host.state == table.referee.match.start
    assert not host.take_unsaved()


def test_another_play_is_taken_back_and_the_step_said_again():
    host, messages = lesson(together())
    start = host.state
    (reply,) = host.read("move to the kitchen", 0)
    assert (reply.verdict, host.state) == ("refused", start)
    assert reply.say.endswith(messages[-1].text)


def test_one_person_alone_says_only_their_own_lines():
    host, messages = lesson(together(bots=["Bob"]))
    while step := asked_for(messages):
        assert step[1] == "Alice"
        messages = host.read("skip", 0)
    assert host.playing is host.referee


@pytest.mark.parametrize("line", ["stop the lesson", "quit"])
def test_it_can_be_left(line):
    host, _ = lesson(together())
    host.read(line, 0)
    assert host.playing is host.referee and not host.finished


def test_the_first_choice_is_always_the_lessons():
    host, _ = lesson(together())
    practice = host.playing.match
    host.read("options", 0)
    for _ in range(40):
        if not practice.finished:
            host.read("options", 0)
            assert host.read("1", 0)[0].verdict == "applied"
    assert practice.state.winner


def test_a_screen_that_is_drawn_between_conversations_finds_no_match():
    host = Host(Preferences(), new_set_up=None)
    assert (host.playing, host.state) == (None, None)
