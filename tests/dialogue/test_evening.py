"""An evening of matches: series, teams, who plays, the dispute, and a family's own cards."""

import random
import re
from collections import Counter
from dataclasses import replace

import pypdfium2
import pytest
from interviewing import EXITS, STARTS, Family
from printed import faces_of
from table import Table, classic, together

from simulation.driver import refereeing
from voice_ref.app.evening_options import EveningOptions
from voice_ref.app.lineup_options import presets_from
from voice_ref.cli.history import history
from voice_ref.dialogue.interview.draft import Ask
from voice_ref.errors import UserError
from voice_ref.game import RULEBOOKS
from voice_ref.game.evening import Entrant, Level, Series
from voice_ref.game.history import MatchHistory
from voice_ref.game.house import House, Room
from voice_ref.game.lineup import Lineup
from voice_ref.language.disputes import sides_of
from voice_ref.printing.pages import deck_pdf
from voice_ref.storage.decks import read_deck
from voice_ref.storage.folders import matches
from voice_ref.storage.houses import find_house
from voice_ref.storage.journal import Journal, latest_unfinished

SIX = ("Dave", "Priya", "Jess", "Kwame", "Maya", "Tom")
PIZZA = "does pineapple belong on pizza"
THE_HOUSE = ("we're all in the kitchen", EXITS[-1], "yes")
SOFA = """
[cards]
Sofa = 12

[own_cards.Sofa]
objects = ["sofa"]
reach = "melee"
plays = ["Power Attack", "Power Stun"]
"""
LOUNGE = House(
    "Lounge",
    (Room("den", ("hall",), ("sofa",)), Room("hall", (), (), ("front door", "window"))),
)


class Party(Table):
    """A table for any lineup. What the referee says is journalled."""

    def __init__(self, match, journal=None):
        self.referee = refereeing(match, chance=random.Random(0))
        self.now, self.messages, self.journal = 100.0, [], journal

    def type(self, line):
        replies = super().type(line)
        if self.journal:
            self.journal.write(self.referee.take_unsaved())
        return replies

    @property
    def names(self):
        return [player.name for player in self.state.players]

    @property
    def evening(self):
        return self.state.evening_now

    def agree(self, line):
        self.asks(line)
        return self.play("yes")

    def beat(self, loser):
        self.agree(f"{loser} concedes")


def party(*names, saved=False, best_of=None, teams=(), hands=(), dispute="", sides=(), **series):
    """As the command line makes it. In a best-of or one match, all start in the kitchen."""
    series = {"tournament": False, "winner_stays_on": False} | series
    options = EveningOptions(
        best_of, **series, teams=[*teams], hands=[*hands], dispute=dispute, sides=[*sides]
    )
    seats = [name if options.rotates else f"{name}:kitchen" for name in names]
    given = options.added_to(presets_from("two-storey", None, seats, [], rotates=options.rotates))
    lineup = Lineup(
        given.house, given.rules, given.entrants, (), given.dispute, given.series, given.best_of
    )
    match = MatchHistory(*lineup.begin(0))
    return Party(match, Journal(matches()) if saved else None)


def resumed():
    saved = latest_unfinished(matches())
    return Party(saved.match, saved.journal)


def throw_out(table, name):
    table.play(f"stun {name}", f"push {name} through the back door")
    if table.state.waiting:
        table.play("no block")


def test_best_of_three_ends_at_two_wins_and_each_loser_starts_the_next():
    table = party("Alice", "Bob", best_of=3)
    table.refuses("next match")
    throw_out(table, "Bob")
    assert "The score is Alice 1 and Bob 0." in table.told("evening")
    assert re.fullmatch(r"Match 2\..* Bob's turn\.", table.play("next match"))
    throw_out(table, "Alice")
    table.play("next match")
    assert table.state.turn.name == "Alice" and not table.evening.is_over
    throw_out(table, "Bob")
    assert "Alice is tonight's champion!" in table.told("evening")
    table.agree("next match")
    assert table.evening.wins == {"Alice": 0, "Bob": 0}


def test_a_match_that_has_been_lost_can_be_made_the_first_of_three():
    table = party("Alice", "Bob")
    table.beat("Bob")
    table.refuses("best of four")
    table.play("best of three", "next match")
    assert table.evening.wins == {"Alice": 1, "Bob": 0}


def test_the_winner_stays_on_until_the_players_end_the_evening():
    table = party(*SIX[:3], winner_stays_on=True)
    assert "Waiting to play: Jess." in table.answers("who's next?")
    table.beat("Priya")
    table.play("next match")
    assert table.evening.queue == ("Jess", "Dave", "Priya") and table.names == ["Jess", "Dave"]
    table.beat("Jess")
    table.agree("end the evening")
    assert "Dave is tonight's champion!" in table.told("evening")


def test_a_tournament_of_six_takes_five_matches_and_tells_the_bracket():
    table, losers = party(*SIX, tournament=True), []
    third, fourth = table.evening.queue[2:4]
    assert f"After this match it is {third} against {fourth}." in table.answers("who's next?")
    for number in range(1, 6):
        losers.append(table.names[0])
        table.beat(losers[-1])
        assert not any(loser in table.told("evening") for loser in losers)
        if number < 5:
            assert ("The final is" in table.play("next match")) == (number == 4)
    (champion,) = set(SIX) - set(losers)
    assert table.told("evening") == f"{champion} is tonight's champion!"


def test_a_tournament_that_is_ended_early_crowns_nobody():
    table = party(*SIX, tournament=True, dispute="who washes up")
    table.beat(table.names[0])
    table.agree("end the tournament")
    assert table.told() == "The evening has no champion."


def test_teams_take_turns_spare_each_other_and_win_together():
    table = party(*SIX[:4], teams=["Dave,Priya", "Jess,Kwame"])
    assert table.names == ["Dave", "Jess", "Priya", "Kwame"]
    table.refuses("stun Priya")
    table.beat("Priya")
    table.beat("Jess")
    assert not table.state.winner
    throw_out(table, "Kwame")
    assert [player.name for player in table.state.winners] == ["Dave", "Priya"]


def test_a_team_that_goes_home_in_the_lead_is_not_the_champion():
    table = party(*SIX[:4], teams=["Dave,Priya", "Jess,Kwame"], best_of=3)
    table.beat("Jess")
    table.beat("Kwame")
    table.play("next match")
    table.agree("Dave has to leave")
    table.agree("Priya has to leave")
    assert table.evening.champions == ("Jess", "Kwame")


@pytest.mark.parametrize("size", [2, 4, 5])
def test_a_handicap_is_how_many_cards_a_player_may_play(size):
    table = party("Alice", "Bob", hands=[f"Alice:{size}"], best_of=3)
    for room in ["hallway", "kitchen", "hallway", "kitchen", "hallway"][:size]:
        table.play(f"move to the {room}")
    table.refuses("stun Bob")
    table.beat("Bob")
    table.play("next match")
    assert (table["Alice"].cards_left, table["Bob"].cards_left) == (size, 3)


@pytest.mark.parametrize(
    ("options", "cure"),
    [
        ({"best_of": 4}, "odd number"),
        ({"best_of": 3, "tournament": True}, "just one of"),
        ({"hands": ["Dave:9"]}, "from 2 to 5"),
        ({"teams": ["Dave,Pria"]}, "no player"),
        ({"teams": ["Dave,Priya", "Priya,Jess"]}, "two teams"),
    ],
)
def test_options_that_make_no_evening_say_why(options, cure):
    with pytest.raises(UserError, match=cure):
        party(*SIX[:3], **options)


def test_whoever_leaves_is_asked_first_and_is_not_beaten():
    table = party(*SIX[:3], best_of=3)
    table.asks("Priya has to go home")
    table.type("no")
    assert not table["Priya"].out
    table.agree("Priya has to go home")
    table.beat("Jess")
    assert table.evening.bouts[0].losers == ("Jess",)
    assert "Priya" not in table.told("evening") + table.play("next match")


def test_a_newcomer_starts_somewhere_safe_plays_last_and_can_be_named():
    table = party("Alice", "Bob")
    table.hear("sam wants to join")
    table.hear("yes", after=1)
    room = table["Sam"].room
    assert room != "kitchen" and not table.referee.match.game.house.room[room].exits
    table.play("end turn", "end turn")
    assert table.state.turn.name == "Sam"
    assert room in table.answers("where is Sam?")
    table.agree("Maya joins")
    assert "no room" in table.refuses("Tom joins")


def test_a_substitute_takes_the_seat_and_its_score_as_they_stand():
    table = party("Alice", "Bob", best_of=3)
    table.beat("Alice")
    table.play("next match", "stun Bob", "push Bob through the back door")
    seat = table["Bob"]
    table.refuses("Alice stands in for Bob")
    table.agree("Maya stands in for Bob")
    assert table["Maya"] == replace(seat, name="Maya")
    assert table.evening.wins == {"Alice": 0, "Maya": 1}
    table.play("undo")
    assert table["Bob"] == seat


def test_the_classic_rules_take_a_substitute_but_no_newcomer():
    table = classic()
    table.refuses("Sam joins")
    table.refuses("Bob has to leave")
    table.asks("Sam stands in for Bob")
    assert "Sam has taken over" in table.play("yes")


def test_six_names_get_the_offer_of_a_tournament():
    family = Family("standard", "Dave, Priya, Jess, Kwame, Maya and Tom")
    assert family.ask is Ask.TOURNAMENT and "tournament" in family.said
    family.type("yes", *THE_HOUSE)
    evening = family.engine.state.evening
    assert (evening.series, sorted(evening.queue)) == (Series.TOURNAMENT, sorted(SIX))


def test_set_up_takes_teams_a_handicap_a_series_and_sides():
    family = Family("standard", "Dave and Priya versus Jess and Kwame")
    family.type("Jess gets five cards", "best of three", "the dispute is cats or dogs", *THE_HOUSE)
    state = family.engine.state
    assert [(p.name, p.team, p.hand, p.side) for p in state.players] == [
        ("Dave", 0, 3, "the answer is cats"),
        ("Jess", 1, 5, "the answer is dogs"),
        ("Priya", 0, 3, "the answer is cats"),
        ("Kwame", 1, 3, "the answer is dogs"),
    ]
    assert state.evening.best_of == 3


@pytest.mark.parametrize(
    ("dispute", "sides"),
    [
        (PIZZA, ("pineapple does belong on pizza", "pineapple does not belong on pizza")),
        ("Is a hot dog a sandwich?", ("a hot dog is a sandwich", "a hot dog is not a sandwich")),
        ("cats or dogs", ("the answer is cats", "the answer is dogs")),
        ("who does the dishes", ()),
    ],
)
def test_the_sides_follow_from_how_the_dispute_is_worded(dispute, sides):
    assert sides_of(dispute) == sides


def test_the_winners_side_is_declared_true_once_the_evening_is_won():
    table = party("Alice", "Bob", best_of=3, dispute=PIZZA)
    assert "If Alice wins, pineapple does belong" in table.answers("what are we fighting about?")
    table.play("swap sides")
    table.beat("Bob")
    assert not table.told("settled")
    table.play("next match")
    table.beat("Bob")
    assert table.told("settled") == "Alice wins, so pineapple does not belong on pizza."


def test_a_side_that_is_taken_in_a_tournament_lasts_to_the_final():
    table = party(*SIX[:3], tournament=True, dispute="what is for tea")
    winner, loser = table.names
    table.play(f"{winner}'s side is that we have chips")
    table.beat(loser)
    table.play("next match")
    table.beat(table.names[0])
    assert table.told("settled") == f"{winner} wins, so we have chips."


def test_undo_goes_back_across_the_end_of_a_match():
    table = party("Alice", "Bob", best_of=3, saved=True)
    throw_out(table, "Bob")
    table.play("next match", "stun Alice", "undo")
    assert "We are back in the last match." in table.play("undo")
    assert table.evening.wins == {"Alice": 0, "Bob": 0} and not table.state.winner
    assert resumed().state == table.state


def test_an_evening_resumes_between_matches_and_can_still_be_undone():
    table = party(*SIX[:4], tournament=True, saved=True)
    table.beat(table.names[0])
    again = resumed()
    assert again.state == table.state
    assert "Ask for the next match" in again.referee.greet(0)[0].text
    again.play("next match")
    again = resumed()
    assert tuple(again.names) == table.evening.next
    again.play("undo")
    assert again.names == table.names and not again.evening.bouts


def test_a_match_resumes_with_all_who_came_and_went():
    table = party(*SIX[:3], teams=["Dave,Priya", "Jess"], hands=["Jess:4"], best_of=3, saved=True)
    for line in ("Sam joins", "Maya stands in for Dave", "Priya has to leave"):
        table.agree(line)
    assert resumed().state == table.state


def test_history_shows_the_rivalry_and_settles_the_dispute_once(capsys):
    table = party("Alice", "Bob", best_of=3, dispute=PIZZA, saved=True)
    for loser in ("Bob", "Alice"):
        table.beat(loser)
        table.play("next match")
    table.beat("Bob")
    assert latest_unfinished(matches()) is None
    history()
    last, *earlier, rivalry, _ = capsys.readouterr().out.splitlines()
    assert last.endswith(f"Settled: {PIZZA}. Verdict: pineapple does belong on pizza.")
    assert ["Settled" in line for line in earlier] == [False, False]
    assert rivalry == "Rivalry: Alice 2, Bob 1."


def test_a_hand_with_nothing_to_play_may_be_discarded_with_a_yes():
    table = together(dealt=True).holding(Alice=["Move"] * 3, Bob=["Block"] * 3)
    table.play("end turn")
    assert table.told("offer") == "Nothing to play. Redraw?"
    table.play("yes")
    assert (table.hand("Bob"), table.state.turn.name) == ([], "Alice")
    assert not table.told("offer")


def test_a_secret_hand_is_not_given_away_by_the_offer():
    table = together(dealt=True).holding(Bob=["Block"] * 3)
    table.keep_secret("Bob")
    table.play("end turn")
    assert "nothing to play" not in table.told()


def test_set_up_takes_the_quick_deck():
    family = Family(*EXITS, "the quick deck")
    dealt = Counter(card for p in family.engine.state.players for card in p.pockets.cards)
    assert dealt == Counter(RULEBOOKS["standard"].named_deck(quick=True))


def test_set_up_makes_a_card_for_a_thing_that_no_card_uses():
    family = Family(
        *STARTS, "the kitchen has a trampoline", "make a card for the trampoline", EXITS[-1], "no"
    )
    dealt = [card for p in family.engine.state.players for card in p.pockets.cards]
    assert (dealt.count("Trampoline"), len(find_house("Our House").cards)) == (2, 1)


@pytest.fixture
def deck_from(tmp_path):
    def read(text, rules="standard"):
        (path := tmp_path / "deck.toml").write_text(text)
        return read_deck(path, rules)

    return read


def in_the_lounge(deck, bot=None):
    entrants = (Entrant("Alice", "den", dealt=True), Entrant("Bob", "den", bot, dealt=True))
    match = MatchHistory(*Lineup(LOUNGE, "standard", entrants, deck).begin(0), deck)
    return Party(match, Journal(matches()))


def test_an_own_card_is_dealt_heard_and_resumed(deck_from):
    table = in_the_lounge(deck_from(SOFA))
    assert table.hand("Alice") == ["Sofa"] * 3
    table.hear("power stun bob with the sofa")
    assert table.stunned("Bob") and table.hand("Alice") == ["Sofa"] * 2
    table.play("discard the sofa")
    assert [card.own for card in resumed().hand("Alice")] == [table.hand("Alice")[0].own]


def test_an_own_card_makes_only_the_plays_that_it_names(deck_from):
    table = in_the_lounge(deck_from(SOFA.replace('"Power Attack", "Power Stun"', '"Knock Down"')))
    table.refuses("power stun Bob with the sofa")
    table.play("knock down Bob with the sofa")
    assert table["Bob"].down


def test_an_own_card_is_explained(deck_from):
    table = in_the_lounge(deck_from(SOFA.replace('"Power Attack"', '"Knock Down"')))
    assert "a sofa there, it's a Knock Down or Power Stun" in table.answers("what does Sofa do")
    assert "Sofa card does it too" in table.answers("what is knock down")
    assert "Sofa" not in table.answers("what is power attack")


def test_the_bot_plays_an_own_card(deck_from):
    table = in_the_lounge(deck_from(SOFA), Level.FULL)
    table.play("end turn")
    while table.state.waiting:
        table.play("no block")
    assert table.state.winner.name == "Bob"
    assert any(step.act.object == "sofa" for step in table.referee.match.steps)


def test_an_own_card_is_printed(deck_from):
    deck = deck_from(SOFA.replace('"Power Attack"', '"Knock Down"'))
    faces = faces_of(pypdfium2.PdfDocument(deck_pdf([deck], "standard", "a4", False)))
    assert [face.heading for face in faces] == ["Sofa"] * 12
    assert faces[0].lines[2:] == ("Knock Down with the sofa!", "Power Stun with the sofa!")


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ('"melee"', '"laser"', 'It must be "melee" or "throw"'),
        ('"Power Stun"', '"Power Stan"', "cannot play 'Power Stan'.*Power Stun"),
        ('["sofa"]', '["lamp"]', "which another card has"),
        ('["sofa"]', "[]", "has no object"),
        ("own_cards.Sofa", "own_cards.Block", "already means something"),
        ("Sofa = 12", "Move = 12", 'defines "Sofa" but has none'),
        ("reach", "range", "range"),
    ],
)
def test_a_bad_own_card_gets_an_error_that_names_the_fault(deck_from, old, new, error):
    with pytest.raises(UserError, match=error):
        deck_from(SOFA.replace(old, new))


def test_the_classic_rules_take_no_own_cards(deck_from):
    with pytest.raises(UserError, match="take no cards of your own"):
        deck_from(SOFA, "classic")


def test_a_deck_that_cannot_win_gets_a_warning(deck_from):
    table = in_the_lounge(deck_from(SOFA.replace("melee", "throw")))
    assert "a throw never puts anyone out" in table.referee.greet(0)[0].text
