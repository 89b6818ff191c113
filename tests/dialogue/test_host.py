"""Few words, lives and latecomers, the family's own names and props, and the dispute's pay-off."""

import random
import re
from dataclasses import replace

import pytest
from commands import SEATS, TYPED, fails, run
from table import Table, classic, together

from simulation.driver import refereeing
from simulation.evenings import Evening
from voice_ref.dialogue.match.evening import verdict
from voice_ref.dialogue.match.score import PastMatch
from voice_ref.dialogue.messages import Notice, Reply
from voice_ref.dialogue.preferences import EXPERIENCED, Commentary, Preferences
from voice_ref.dialogue.show.awards import awards
from voice_ref.game.evening import Bout, Entrant, Series
from voice_ref.game.history import MatchHistory
from voice_ref.game.lineup import Lineup
from voice_ref.game.result import Result, Settlement
from voice_ref.language.disputes import sides_of
from voice_ref.language.wording import say
from voice_ref.storage.houses import find_house

OUT = ("stun Bob", "push Bob out the back door", "no block")


def agreed(table, line):
    table.asks(line)
    table.type("yes")
    return table


def hosting(*names, past=(), level=Commentary.SOME, settings=None, series=None, seed=0):
    table, entrants = together(), tuple(Entrant(name, "kitchen") for name in names)
    match = MatchHistory(*Lineup(find_house("flat"), "standard", entrants, series=series).begin(1))
    preferences = Preferences(settings, has_show=True, commentary=level)
    table.referee = refereeing(match, preferences, random.Random(seed))
    bouts = (Result(Bout((winner,), (loser,))) for winner, loser in past)
    table.referee.announcer.recall = [PastMatch(1, "", "", "standard", b) for b in bouts].copy
    table.messages = table.referee.greet(0)
    return table


@pytest.mark.parametrize("is_dealt", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_each_kind_of_reply_keeps_to_its_budget(seed, is_dealt):
    rulings = []
    for line, messages in Evening(seed, is_dealt).played(Preferences(has_show=True)):
        texts = [m.text.replace(say("tell", "greeting"), "") for m in messages]
        assert max(len(text.split()) for text in texts) <= 30, texts
        assert not re.search(r" and [^,.]* and [^,.]* and ", " ".join(texts))
        if line == "End turn":
            told = (m for m in messages if isinstance(m, Reply) or m.kind == "hand")
            assert sum(len(m.text.split()) for m in told) <= 12, texts
        elif line and isinstance(messages[0], Reply) and line != "next match":
            assert messages[0].verdict == "applied", (line, texts)
            rulings.append(len(texts[0].split()))
    assert rulings and sum(rulings) <= 6.5 * len(rulings)


def test_rulings_grow_brief_and_still_name_their_outcome():
    table = together()
    first = table.play("push Bob into the hallway")
    table.play("undo")
    table.referee.preferences.set("Alice", plays=EXPERIENCED)
    later = table.play("push Bob into the hallway")
    assert "Bob" in later and "hallway" in later and len(later) < len(first)
    assert "kitchen" in table.play("block") and "stunned" in table.play("stun Bob")
    table.answers("talk more")
    assert "pushed Bob into the hallway" in table.play("push Bob into the hallway")


def test_a_hand_is_read_when_it_has_changed_or_is_asked_for():
    table = together(dealt=True).holding(Alice=["Move", "Block", "Chair"])
    table.play("end turn")
    assert table.told("hand")
    table.play("end turn")
    assert not table.told("hand")
    assert all(card in table.answers("what have I got") for card in ("Move", "Block", "Chair"))
    table.play("redraw")
    assert (table.hand("Alice"), table.state.turn.name) == ([], "Bob")
    table.play("end turn")
    assert all(card in table.told("hand") for card in table.hand("Alice"))


def test_a_long_answer_comes_in_parts():
    table = together()
    first = table.answers("help")
    assert first.endswith("More?") and len(first.split()) <= 30
    assert "time out" in table.answers("yes")
    table.answers("help")
    table.play("stun Bob")
    table.unchanged("yes", "ignored")


def test_a_spare_life_brings_a_player_back_and_the_turn_goes_on():
    table = agreed(together(house="flat"), "give Bob two lives")
    table.play(*OUT)
    bob = table["Bob"]
    assert (bob.lives_left, bob.out, table.stunned("Bob")) == (1, False, False)
    assert (table.state.turn.name, table.state.winner) == ("Alice", None)
    assert not table.referee.match.game.house.exits_of(bob.room) and bob.room != "kitchen"
    table.play("undo")
    assert table["Bob"].lives_left == 2
    assert agreed(table, "Bob concedes")["Bob"].lives_left == 0
    assert agreed(table, "rematch")["Bob"].lives_left == 2


def test_in_the_classic_rules_both_go_back_to_the_start():
    table = agreed(classic(), "give Bob two lives")
    table.play("attack and move", "attack and move", "attack", "no block")
    assert [(p.room, p.lives_left) for p in table.state.players] == [("living room", 1)] * 2


def test_lives_are_an_option_within_limits():
    assert '"lives": 3' in run(*SEATS, *TYPED, "--json", "--lives", "Bob:3").stdout
    assert "from 1 to 3" in fails(*SEATS, *TYPED, "--lives", "Bob:4")
    together().refuses("give Bob five lives")


def test_lives_are_mentioned_once_where_three_play():
    first = hosting("Alice", "Bob", "Cleo")
    again = hosting("Alice", "Bob", "Cleo", settings=first.referee.preferences.settings)
    assert ["lives" in t.told("hint") for t in (first, again, hosting("Al", "Bo"))] == [1, 0, 0]


def test_a_third_defeat_in_a_row_brings_one_offer_of_a_handicap():
    table = hosting("Alice", "Bob", past=[("Alice", "Bob")] * 2)
    table.play(*OUT)
    assert "Bob" in table.told("offer")
    table.play("yes")
    assert agreed(table, "rematch")["Bob"].hand == 4
    assert not agreed(table, "Bob concedes").told("offer")
    table = hosting("Alice", "Bob", past=[("Alice", "Bob"), ("Bob", "Alice")])
    assert not agreed(table, "Bob concedes").told("offer")


@pytest.mark.parametrize("series", [Series.WINNER_STAYS_ON, Series.TOURNAMENT])
def test_a_latecomer_gets_a_match(series):
    table = agreed(hosting("Al", "Bo", "Cy", series=series), "Ruth joins")
    met = set()
    for _ in range(3):
        met |= {player.name for player in table.state.players}
        agreed(table, "I concede").type("next match")
    assert "Ruth" in met


def test_a_full_draw_takes_no_latecomer():
    hosting("Al", "Bo", "Cy", "Di", series=Series.TOURNAMENT).refuses("Ruth joins")
    table = agreed(hosting("Al", "Bo", "Cy", series=Series.TOURNAMENT), "I concede")
    table.play("next match")
    table.refuses("Ruth joins")


def test_whoever_waits_votes_and_every_player_gets_an_award():
    table = agreed(hosting("Al", "Bo", "Cy", series=Series.TOURNAMENT), "I concede")
    (waiting,) = {"Al", "Bo", "Cy"} - {player.name for player in table.state.players}
    assert table.told("offer").startswith(waiting)
    assert table.state.winner.name in table.answers(f"definitely {table.state.winner.name}")
    table.play("next match", "I stun you", "I stun you again")
    attacker = table.state.turn.name
    agreed(table, "I concede")
    given = [m.text for m in table.messages if isinstance(m, Notice) and m.kind == "award"]
    assert sorted(award.split()[0] for award in given) == ["Al", "Bo", "Cy"]
    assert f"{attacker} is the Star Maker, with two sets of stars." in given


def test_a_deed_that_two_did_as_often_earns_no_award():
    table = hosting("Al", "Bo", series=Series.BEST_OF)
    table.play("I stun you", "I stun you again")
    assert "Star Maker" in " ".join(awards(table.referee.match, {}).values())
    table.play("end turn", "I stun you", "I stun you again")
    assert "Star Maker" not in " ".join(awards(table.referee.match, {}).values())


def test_a_family_name_is_heard_kept_and_forgotten():
    table = agreed(Table("Alice:kitchen", "Bob:kitchen", "Cleo:kitchen"), "we call Bob Pops")
    assert table.referee.preferences.of("Bob").aliases == ("Pops",)
    assert "Pops" in table.referee.expected().names
    table.play("I stun Pops")
    assert (table.stunned("Bob"), table.stunned("Cleo")) == (True, False)
    table.refuses("everyone calls Bob Cleo")
    assert not agreed(table, "stop calling Bob Pops").referee.preferences.of("Bob").aliases


def test_a_ring_name_stays_and_a_joke_does_not_come_back():
    settings, jokes = None, []
    for seed in range(4):
        table = hosting("Alice", "Bob", settings=settings, seed=seed % 2)
        settings = settings or table.referee.preferences.settings
        assert settings.players["alice"].ring_name in table.told("commentary")
        table.play(*OUT)
        jokes.append(table.told("commentary").split(". ", 1)[-1])
        settings = table.referee.preferences.settings
    assert len(set(jokes)) == 4
    assert not agreed(table, "rematch").told("commentary")


@pytest.mark.parametrize(("last", "is_hailed"), [("Bob", True), ("Gus", False)])
def test_only_the_last_winner_is_called_champion(last, is_hailed):
    told = hosting("Alice", "Bob", past=[(last, "Alice"), ("Alice", "Bob")]).told("commentary")
    hailed = [one for one in re.split(r"[.!] ", told) if "champion" in one]
    assert ["Bob" in one for one in hailed] == [True] * is_hailed


def test_a_streak_is_told():
    assert "three" in hosting("Alice", "Bob", past=[("Bob", "Alice")] * 3).told("commentary")


def test_a_prop_is_echoed_and_comes_back_in_the_summing_up():
    table = hosting("Alice", "Bob", level=Commentary.FULL)
    table.play("I stun you with my enormous rubber duck!")
    assert "rubber duck" in table.told("commentary")
    table.play(*OUT[1:])
    assert "rubber duck" in table.told("commentary")


def test_a_rude_or_doubtfully_heard_prop_is_not_echoed():
    table = hosting("Alice", "Bob", level=Commentary.FULL)
    table.play("I stun you with my stinky underpants!")
    assert "stinky" not in table.told("commentary")
    heard = table.heard("i stun you with a [unk]", transcript="I stun you with a haddock.")
    heard = replace(heard, transcript=replace(heard.transcript, fit=-0.9))
    assert "haddock" not in str([message.text for message in table.referee.hear(heard)])


@pytest.mark.parametrize(
    ("dispute", "one", "several"),
    [
        ("who takes out the bins", "Bob takes out the bins", "Bob and Cy take out the bins"),
        ("who has to walk the dog", "Bob has to walk the dog", "Bob and Cy have to walk the dog"),
        ("whose turn it is to cook", "Bob has to cook", "Bob and Cy have to cook"),
        ("who's doing the laundry", "Bob is doing the laundry", "Bob and Cy are doing the"),
        ("the dishes", "Bob does the dishes", "Bob and Cy do the dishes"),
        ("who picks the film", "Alice picks the film", "Alice picks the film"),
        ("who should get the remote", "Alice gets the remote", "Alice gets the remote"),
        ("who gets out of the washing up", "Alice has the last word", "Alice has the last word"),
        ("who is the best dancer", "Alice has the last word", "Alice has the last word"),
    ],
)
def test_a_chore_goes_to_the_loser_and_a_prize_to_the_winner(dispute, one, several):
    assert one in verdict(Settlement(("Alice",), dispute, "", ("Bob",)))
    assert several in verdict(Settlement(("Alice",), dispute, "", ("Bob", "Cy")))


@pytest.mark.parametrize(
    "dispute", ["Tom says cats are best but Ann says dogs", "tea is nice and coffee is not"]
)
def test_no_sides_are_made_of_reported_or_joined_clauses(dispute):
    assert sides_of(dispute) == ()


@pytest.mark.parametrize("table", [together, classic])
def test_the_lesson_is_short(table):
    table, words = table(), 0
    table.type("teach us")
    while table.referee.mode is not table.referee.modes.match:
        words += sum(len(message.text.split()) for message in table.messages)
        table.play(table.told("lesson").rpartition("should say: ")[2])
    over = (m for m in table.messages if isinstance(m, Reply) or m.kind == "lesson")
    words += sum(len(message.text.split()) for message in over)
    assert words <= 200


def test_mummy_is_mum_and_an_old_name_still_works():
    table = agreed(Table("Al:kitchen", "Mum:kitchen", "Bob:kitchen"), "rename Bob to Rob")
    table.play("I stun Mummy", "I stun Bob")
    assert table.stunned("Mum") and table.stunned("Rob")


def test_a_push_does_not_sound_like_a_move_when_it_is_brief():
    table = Table("Alice:kitchen", "Bob:kitchen")
    table.type("say less")
    assert table.play("push Bob into the hallway") == "Bob landed in the hallway."
