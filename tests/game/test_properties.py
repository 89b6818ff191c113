"""What holds in every match, tried on seeded random ones."""

from dataclasses import fields, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from table import TWINS, Table

from voice_ref.dialogue.match import apply
from voice_ref.dialogue.match.apply import play_chosen
from voice_ref.dialogue.match.revision import TableManners
from voice_ref.game.house import HouseRules
from voice_ref.game.plays import GUARDIAN, Action, Combination, Play
from voice_ref.language.wording import full_call
from voice_ref.storage.houses import find_house

seeded = settings(derandomize=True, deadline=None, max_examples=60, database=None)

pytestmark = pytest.mark.slow


@st.composite
def tables(draw):
    """A table some way into a random match."""
    rules = draw(st.sampled_from(["standard", "standard", "classic"]))
    houses = [find_house("two-storey"), find_house("line")]
    house = draw(st.sampled_from(houses + [TWINS, find_house("flat")] * (rules == "standard")))
    names = ["Alice", "Bob", "Carmen", "Will"][
        : 2 if rules == "classic" else draw(st.integers(2, 4))
    ]
    seats = [f"{name}:{draw(st.sampled_from(list(house.room)[:3]))}" for name in names]
    house_rules = {rule.name: draw(st.booleans()) for rule in fields(HouseRules)}
    table = Table(*seats, house=house, rules=rules, **house_rules)
    match, chance = table.referee.match, draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(0, 40))):
        if plays := match.game.legal_plays(match.state):
            assert (
                apply.play_chosen(match, TableManners(), chance.choice(plays)).verdict == "applied"
            )
    return table


@seeded
@given(tables())
def test_undo_goes_back_through_every_state_and_redo_forward_again(table):
    match = table.referee.match
    states = [match.before(index) for index in range(len(match.steps) + 1)]
    for state in reversed(states[:-1]):
        table.play("undo")
        assert table.state == state
    table.refuses("undo")
    for state in states[1:]:
        table.play("redo")
        assert table.state == state
    table.refuses("redo")


@seeded
@given(tables())
def test_every_legal_play_can_be_said_and_is_understood(table):
    game, before = table.referee.match.game, table.state
    for play in game.legal_plays(before):
        words = full_call(play, game.house)
        table.play(words)
        assert table.state == game.apply(before, play), words
        table.play("undo")


@seeded
@given(tables(), st.randoms(use_true_random=True))
def test_a_play_has_a_reason_against_it_or_a_legal_play_that_fits(table, chance):
    game, before = table.referee.match.game, table.state
    rooms, legal = list(game.house.room), game.legal_plays(before)

    def maybe(options):
        return chance.choice(options) if chance.random() < 0.4 else None

    for _ in range(60):
        play = Play(chance.choice([a for a in Action if a is not Action.CONCEDE]))
        if play.action is Action.MOVE:
            play = replace(play, place=maybe([*rooms, *game.house.exits]))
        elif play.action in (
            Action.PUSH,
            Action.STUN,
            Action.ATTACK,
            Action.THROW,
            Action.POWER_ATTACK,
        ):
            play = Play(
                play.action,
                maybe([GUARDIAN, *(player.name for player in before.players)]),
                maybe([*rooms, *game.house.exits]),
                maybe(["lamp", "table", "chair", "tv"]),
                combination=maybe(list(Combination)),
                move=maybe(rooms),
            )
        choices = game.choices(before, play)
        assert bool(choices) != bool(game.why_not(before, play)), play
        assert set(choices) <= set(legal)
        if not choices:
            assert play_chosen(table.referee.match, TableManners(), play).verdict == "refused"
            assert table.state == before


PIECES = (
    "I|you|Alice|Bob|Will|push|stun|power attack|power stun|move|attack|and|then|follow|block|no|"
    "yes|into the|kitchen|hallway|den|window|front door|with the|lamp|table|end turn|undo|redo|"
    "that was|is in the|isn't stunned|I have two cards|guardian|throw|weapon grip|knock down|"
    "concede|rematch|cancel|what happened|what can I do|which way to the|what does|do|out|the|"
    "via|.|,|?|actually"
)
lines = st.lists(st.sampled_from(PIECES.split("|")), min_size=1, max_size=6).map(
    " ".join
) | st.text(min_size=1, max_size=30)


@seeded
@given(tables(), st.lists(st.tuples(lines, st.booleans()), min_size=20, max_size=40))
def test_only_an_applied_reply_changes_the_match_whatever_is_said(table, said):
    for line, typed in said:
        before = table.state
        replies = table.type(line) if typed else table.hear(line, after=0.5)
        assert replies
        assert all(reply.say for reply in replies) or not typed
        if all(reply.verdict != "applied" for reply in replies):
            assert table.state == before, line


@seeded
@given(tables())
def test_the_referees_own_rulings_are_never_plays(table):
    match = table.referee.match
    for play in match.game.legal_plays(table.state)[::5]:
        ruling = apply.play_chosen(match, TableManners(), play).say.removesuffix(
            "Block or no block?"
        )
        after = table.state
        for sentence in [ruling, *ruling.split(". ")]:
            table.hear(sentence.replace(".", "").replace("!", ""))
            assert table.state == after, sentence
        table.play("undo")
