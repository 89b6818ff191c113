"""What holds with teams, handicaps, own cards, and people who come and go."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voice_ref.game import RULEBOOKS
from voice_ref.game.bot import Bot
from voice_ref.game.cards import HANDS, OwnCard
from voice_ref.game.corrections import Correction, CorrectionKind, correct
from voice_ref.game.evening import Bout, Entrant, Evening, Series
from voice_ref.game.lineup import Lineup, lineup_of
from voice_ref.game.plays import Action, IllegalPlayError, Play
from voice_ref.storage.houses import find_house

seeded = settings(derandomize=True, deadline=None, max_examples=40, database=None)
chances = st.randoms(use_true_random=True)

NAMES = ("Alice", "Bob", "Carmen", "Will")
HOUSES = {name: find_house(name) for name in ("flat", "two-storey", "line")}
OWN_PLAYS = ("power_attack", "power_stun", "knock_down")
SEATING = (CorrectionKind.LEAVES, CorrectionKind.JOINS, CorrectionKind.STANDS_IN)
LONGEST_MATCH = 3000  # plays


@st.composite
def lineups(draw):
    rules = draw(st.sampled_from(["standard", "standard", "standard", "classic"]))
    is_classic = rules == "classic"
    house = HOUSES[draw(st.sampled_from(["line", "two-storey" if is_classic else "flat"]))]
    shapes = [(None,) * 2, (None,) * 3, (None,) * 4, (0, 0, 1), (0, 1, 1), (0, 0, 1, 1)]
    teams = draw(st.sampled_from(shapes[:1] if is_classic else shapes))
    entrants = tuple(
        Entrant(
            name,
            draw(st.sampled_from(list(house.room))),
            dealt=True,
            team=team,
            hand=draw(st.sampled_from(HANDS)),
        )
        for name, team in zip(NAMES, teams, strict=False)
    )
    deck = RULEBOOKS[rules].named_deck(quick=draw(st.booleans()))
    if not is_classic and draw(st.booleans()):
        plays = tuple(draw(st.lists(st.sampled_from(OWN_PLAYS), unique=True)))
        sofa = OwnCard("Sofa", ("sofa",), draw(st.sampled_from(["melee", "throw"])), plays)
        rooms = tuple(replace(room, objects=(*room.objects, "sofa")) for room in house.rooms)
        house, deck = replace(house, rooms=rooms), deck + (sofa.card,) * 6
    series = draw(st.sampled_from([None, Series.BEST_OF]))
    return Lineup(house, rules, entrants, deck, series=series, best_of=3)


def wander(game, state, chance, steps=40):
    """Each state of a random match, in which people leave, join and stand in."""
    for step in range(steps):
        if state.winner:
            return
        if chance.random() < 0.15:
            name = chance.choice(state.players).name
            with suppress(IllegalPlayError):
                change = Correction(chance.choice(SEATING), name, words=f"Guest {step}")
                state = correct(game, state, change)
        else:
            state = game.after(state, chance.choice(game.legal_plays(state, every_way=False)))
        yield state


def cards_in(state):
    return Counter(card for player in state.players for card in player.pockets.cards)


def played_out(game, state, chance):
    """Everyone makes the best single play, and throws away what is of no use."""
    bot = Bot(game)
    for _ in range(LONGEST_MATCH):
        if state.winner:
            break
        if state.waiting:
            play = Play(Action.NO_BLOCK)
        elif plays := bot.ranked(state):
            play = plays[0] if chance.random() < 0.8 else chance.choice(plays)
        elif hand := state.turn.pockets.hand:
            play = Play(Action.DISCARD, card=hand[0])
        else:
            play = Play(Action.END_TURN)
        state = game.after(state, play)
    return state


@seeded
@given(lineups(), chances)
def test_no_card_is_made_or_lost(lineup, chance):
    game, start = lineup.begin(chance.getrandbits(48))
    assert cards_in(start) == Counter(lineup.deck * (1 if game.shares_deck else 2))
    for state in wander(game, start, chance):
        assert cards_in(state) == cards_in(start)
        for player in state.players:
            assert player.cards_left == len(player.pockets.hand) <= player.hand
            assert len(player.pockets.cards) >= player.hand


@seeded
@given(lineups(), chances)
def test_someone_inside_can_always_play_and_never_at_a_team_mate(lineup, chance):
    game, start = lineup.begin(chance.getrandbits(48))
    for state in (start, *wander(game, start, chance)):
        plays = game.legal_plays(state, every_way=False)
        assert state.winner or (plays and not state.to_act.out)
        mates = {player.name for player in state.players if player.is_with(state.turn)}
        assert mates.isdisjoint(play.target for play in plays)


@seeded
@given(lineups(), chances)
def test_every_match_can_end_and_the_next_can_begin(lineup, chance):
    game, start = lineup.begin(chance.getrandbits(48))
    *_, state = start, *wander(game, start, chance, chance.randrange(30))
    end = played_out(game, state, chance)
    assert end.winner and all(end.winner.is_with(player) for player in end.inside)
    assert not any(player.left for player in end.winners)
    evening = end.evening_now
    if evening and evening.is_over:
        assert evening.champions and set(evening.champions) <= set(evening.queue)
        return
    following = replace(lineup_of(game, start, end), deck=lineup.deck, evening=evening)
    assert cards_in(following.begin(0)[1]) == cards_in(start)


@seeded
@given(lineups(), chances)
def test_a_newcomer_changes_neither_the_turn_nor_who_is_stunned(lineup, chance):
    game, start = lineup.begin(chance.getrandbits(48))
    for state in (start, *wander(game, start, chance, 25)):
        joins = Correction(CorrectionKind.JOINS, state.turn.name, words="Sam")
        if state.winner or len(state.players) == game.most_players:
            with pytest.raises(IllegalPlayError):
                correct(game, state, joins)
            continue
        after = correct(game, state, joins)
        assert (after.turn.name, after.players[-1].name) == (state.turn.name, "Sam")
        assert [*map(after.stunned, after.players)] == [*map(state.stunned, state.players), False]


@seeded
@given(st.integers(3, 16), chances)
def test_a_knock_out_takes_one_match_for_each_loser_and_is_evenly_drawn(count, chance):
    names = tuple(f"Player {number}" for number in range(count))
    evening = Evening(Series.TOURNAMENT, tuple(map(Entrant, names)), names)
    while not evening.is_over:
        winner, loser = chance.sample(evening.next, 2)
        evening = evening.after(Bout((winner,), (loser,)))
    losers = [name for bout in evening.bouts for name in bout.losers]
    assert sorted([*losers, *evening.champions]) == sorted(names)
    rounds = (count - 1).bit_length()
    assert evening.wins[evening.champions[0]] in (rounds - 1, rounds)
