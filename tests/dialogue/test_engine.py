"""What every mode does alike, tried in a match and in set-up."""

import pytest
from interviewing import Family
from table import together

from voice_ref.dialogue.match import apply, interpret
from voice_ref.dialogue.match.apply import judge
from voice_ref.dialogue.modes import TRANSITIONS
from voice_ref.language.expected import ANY_WORDS
from voice_ref.utterance import Hypothesis, Utterance


def in_a_match(**options):
    table = together()
    vars(table.referee.preferences).update(options)
    table.referee.greet(0)
    return table.referee, "i stun you"


def in_set_up(**options):
    return Family("change the rules", **options).engine, "classic"


both = pytest.mark.parametrize("opened", [in_a_match, in_set_up])


def hear(engine, text, at):
    return engine.hear(Utterance((Hypothesis(text),), at, at + 1, voiced=0.07 * len(text)))[0]


@both
def test_the_call_word_is_needed_before_or_just_before(opened):
    engine, answer = opened(call_word=True)
    assert (hear(engine, answer, 10).verdict, hear(engine, "repeat", 20).say) == ("ignored", "")
    assert hear(engine, f"referee {answer}", 30).verdict == "applied"
    hear(engine, "referee", 40)
    assert hear(engine, "undo", 43).verdict == "applied"


@both
def test_yes_no_numbers_and_stop_need_no_call_word(opened):
    engine, _ = opened(call_word=True)
    assert hear(engine, "stop", 10).verdict == "answered"
    hear(engine, "referee options", 20)
    assert hear(engine, "two", 30).verdict == "applied"
    hear(engine, "referee quit", 40)
    hear(engine, "yes", 44)
    assert engine.finished


@both
def test_scanning_rests_after_three_rounds_and_the_switch_starts_it_again(opened):
    engine, _ = opened(scan_all=True)
    offers = [
        (now / 4, m.text)
        for now in range(2400)
        for m in engine.tick(now / 4)
        if m.kind != "reminder"
    ]
    texts = [text for _, text in offers]
    assert texts[-1].startswith("I'll rest")
    assert texts.count(texts[0]) == 3
    assert offers[1][0] - offers[0][0] == pytest.approx(2, abs=0.3)
    engine.read("", 700)
    assert [m.text for now in range(4) for m in engine.tick(700 + now)] == texts[:1]


@both
def test_a_time_out_heeds_only_its_end(opened):
    engine, answer = opened()
    hear(engine, "time out", 10)
    assert (hear(engine, answer, 20).verdict, engine.tick(500)) == ("ignored", [])
    hear(engine, "play on", 600)
    assert hear(engine, answer, 610).verdict == "applied"


@both
def test_repeat_says_the_last_reply(opened):
    engine, answer = opened()
    assert hear(engine, answer, 10).say == hear(engine, "repeat", 20).say


@pytest.mark.parametrize("ticks", [True, False])
def test_learning_a_word_lapses(ticks):
    table = together()
    table.asks("learn my word for block")
    table.wait(20 * ticks)
    assert (table.referee.expected() is ANY_WORDS) != ticks
    assert table.hear("i stun you", after=20)[0].verdict == "applied"


def test_an_utterance_is_ruled_on_once(monkeypatch):
    table, calls = together(), []
    monkeypatch.setattr(interpret, "judge", lambda *what: calls.append(what) or judge(*what))
    monkeypatch.setattr(apply, "judge", None)
    heard = table.heard("i stun you", ("stun you", 1), ("i stun you now", 2))
    table.referee.wait_after(heard)
    assert (table.referee.hear(heard)[0].verdict, len(calls)) == ("applied", 1)


def test_a_decision_is_not_reused_once_the_match_has_moved():
    table = together()
    heard = table.heard("i stun you")
    table.referee.wait_after(heard)
    table.play("move to the hallway", "move to the staircase")
    assert table.referee.hear(heard)[0].verdict == "refused"


def test_every_mode_that_is_entered_can_be_left():
    assert {mode for mode in TRANSITIONS.values() if mode} <= {mode for mode, _ in TRANSITIONS}
