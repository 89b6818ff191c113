"""The referee as dealer."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from table import Table, classic, together

from simulation.driver import refereeing
from voice_ref.dialogue.match.buttons import buttons_for
from voice_ref.game import RULEBOOKS
from voice_ref.game.cards import Card
from voice_ref.game.evening import Entrant
from voice_ref.game.lineup import Lineup
from voice_ref.game.plays import SetupError
from voice_ref.storage.houses import find_house
from voice_ref.storage.journal import Journal, journals, read_journal


def dealt(alice, bob=("Move",) * 3, room="kitchen", **options):
    return together(room, dealt=True, **options).holding(Alice=alice, Bob=bob)


def cards_of(state):
    return {p.name: Counter(p.pockets.cards) for p in state.players if p.pockets}


@pytest.mark.parametrize("count", [2, 3, 4])
def test_the_standard_deck_is_shared_out_evenly(count):
    table = Table(*(f"{name}:kitchen" for name in ["Al", "Bo", "Cy", "Di"][:count]), dealt=True)
    shares = cards_of(table.state).values()
    assert sum(shares, Counter()) == RULEBOOKS["standard"].usual_deck
    assert {share.total() for share in shares} == {48 // count}
    assert {len(player.pockets.hand) for player in table.state.players} == {3}


def test_each_classic_player_has_a_whole_deck():
    assert (
        list(cards_of(classic(dealt=True).state).values()) == [RULEBOOKS["classic"].usual_deck] * 2
    )
    assert sum(RULEBOOKS["classic"].usual_deck.values()) == 48


def test_a_seed_repeats_a_deal_and_a_rematch_deals_anew():
    first, same, other = (together(dealt=True, seed=seed) for seed in (1, 1, 2))
    assert first.state == same.state != other.state
    first.type("rematch")
    first.play("yes")
    assert first["Alice"].pockets.cards != same["Alice"].pockets.cards
    assert sum(cards_of(first.state).values(), Counter()) == RULEBOOKS["standard"].usual_deck


@pytest.mark.parametrize(
    ("entrants", "deck", "message"),
    [
        ({}, (Card("Move"),) * 5, "would get 2 cards"),
        ({}, (Card("Guardian"),) * 8, "no Guardian card"),
        ({"deck": (Card("Move"),) * 5}, (), "share one deck"),
    ],
)
def test_a_deck_that_cannot_be_dealt_is_refused(entrants, deck, message):
    players = (Entrant(name, "kitchen", dealt=True, **entrants) for name in ("Al", "Bo"))
    with pytest.raises(SetupError, match=message):
        Lineup(find_house("flat"), "standard", tuple(players), deck).begin(0)


@pytest.mark.parametrize(
    ("hand", "room", "line", "spent"),
    [
        (["Move and Attack", "Move", "Block"], "kitchen", "move to the hallway", "Move"),
        (
            ["Move and Attack", "Chair", "Block"],
            "kitchen",
            "move to the hallway",
            "Move and Attack",
        ),
        (["Attack and Move", "Chair", "Block"], "kitchen", "I stun you", "Chair"),
        (["Attack and Move", "Move", "Block"], "kitchen", "I stun you", "Attack and Move"),
        # Melee is kept for the Exit, and a Weapon that can be gripped costs nothing.
        (["Chair", "Refrigerator", "Move"], "kitchen", "I stun you", "Refrigerator"),
        (["Lamp", "Weapon", "Move"], "kitchen", "I stun you", "Weapon"),
        # A card whose object is at hand is worth more.
        (["Lamp", "Shelves", "Move"], "bedroom", "I stun you", "Shelves"),
        (["Table", "Refrigerator", "Move"], "kitchen", "power stun with the counter", "Table"),
        (["Chair", "Refrigerator", "Move"], "kitchen", "power stun", "Refrigerator"),
        (["Lamp", "TV", "Move"], "kitchen", "I stun you with my TV card", "TV"),
        (["Lamp", "TV", "Move"], "kitchen", "I stun you with the television", "TV"),
        (["Lamp", "TV", "Move"], "kitchen", "I play the TV card and stun you", "TV"),
        (["Lamp", "TV", "Move"], "kitchen", "TV card, push Bob into the hallway", "TV"),
        (["Lamp", "Weapon", "Move"], "bedroom", "I stun you with my weapon", "Weapon"),
        (
            ["Attack and Move", "Move", "Block"],
            "kitchen",
            "I move to the hallway using my Attack and Move card",
            "Attack and Move",
        ),
    ],
)
def test_the_least_valuable_card_is_spent_unless_one_is_named(hand, room, line, spent):
    table = dealt(hand, room=room)
    table.play(line)
    assert table["Alice"].pockets.discards == (spent,)
    assert table["Alice"].cards_left == len(table.hand("Alice")) == 2


@pytest.mark.parametrize(
    ("hand", "line", "reason"),
    [
        (["Block"] * 3, "I stun you", "Alice has no card for that."),
        (["Chair"] * 3, "move to the hallway", "Alice has no card for that."),
        (["Chair"] * 3, "power stun with the fridge", "Alice has no card for that."),
        (["Chair"] * 3, "I stun you with the lamp card", "Alice has no Lamp card."),
        (["Chair", "Move"], "I stun you with my Move card", "The Move card can't do that."),
        (["Chair"] * 3, "attack and move, I push you into the hallway", "no card for that"),
        (["Chair"] * 3, "discard the chair and the lamp", "Alice has no Lamp card."),
        (["Chair"] * 3, "I have two cards", "I hold Alice's cards"),
    ],
)
def test_hands_are_enforced(hand, line, reason):
    assert reason in dealt(hand).refuses(line)


def test_the_card_decides_between_melee_and_a_throw():
    apart = Table("Alice:hallway", "Bob:kitchen", dealt=True).holding(Alice=["Chair", "Table"])
    apart.refuses("I stun you")
    apart.holding(Alice=["Chair", "Lamp"]).play("I stun you")
    assert apart.hand("Alice") == ["Chair"]
    table = dealt(["Lamp"] * 3)
    table.play("I stun you")
    table.refuses("I push you out the back door")
    dealt(["Lamp"] * 3, throw_in_same_room=False).refuses("I stun you")


def test_weapon_grip_needs_the_weapon_card_and_returns_it():
    table = dealt(["Weapon", "Move", "Move"])
    table.play("I stun you", "weapon grip")
    assert sorted(table.hand("Alice")) == ["Move", "Move", "Weapon"]
    table = dealt(["Chair", "Move", "Move"])
    table.play("I stun you")
    table.refuses("weapon grip")


def test_a_block_needs_its_card_but_an_exit_waits_without_one():
    table = dealt(["Chair"] * 3, ["Block", "Move", "Move"])
    table.play("I stun you", "block", "I stun you", "I push you out the back door")
    assert table.state.waiting
    table.refuses("block")
    assert table.hand("Bob") == ["Move", "Move"]


def test_a_classic_power_attack_needs_the_card_of_its_object():
    table = classic(dealt=True).holding(Alice=["Power Attack (cabinet)", "Power Attack (TV)"])
    assert table.asks("power attack") == "With the TV or the computer?"
    table.play("the computer")
    assert table.hand("Alice") == ["Power Attack (cabinet)"]
    table.play("discard the cabinet card")


@pytest.mark.parametrize(
    ("line", "left", "turn"),
    [
        ("discard the chair", ["Move", "Move"], "Alice"),
        ("I discard a Move and the Chair card", ["Move"], "Alice"),
        ("okay, I'll get rid of both moves", ["Chair"], "Alice"),
        ("discard move, move and chair", [], "Alice"),
        ("discard everything and end my turn", [], "Bob"),
        ("I stun you, discard the rest, your turn", [], "Bob"),
        ("I discard the chair and move to the hallway", ["Move"], "Alice"),
    ],
)
def test_discarding(line, left, turn):
    table = dealt(["Move", "Chair", "Move"])
    table.play(line)
    assert (table.hand("Alice"), table.state.turn.name) == (left, turn)


@pytest.mark.parametrize(
    "line", ["should I discard the chair", "I won't discard the chair", "discard the chair?"]
)
def test_talk_of_discarding_discards_nothing(line):
    table = dealt(["Move", "Chair", "Move"])
    before = table.state
    table.type(line)
    assert table.state == before


def test_a_bare_discard_asks_which():
    table = dealt(["Move", "Chair", "Move"])
    assert table.asks("discard") == "1 is Move. 2 is Chair."
    table.play("two")
    assert table.hand("Alice") == ["Move", "Move"]


def test_a_hand_is_read_at_the_start_of_a_turn_and_when_asked_for():
    table = dealt(["Move", "Chair", "Attack and Move"], ["Block"])
    greeting, hand = table.referee.greet(0)
    assert "hands aloud" in greeting.text
    assert hand.text == "Holding Move, Chair, Attack and Move."
    assert table.answers("what's in my hand") == "Alice has a Move, a Chair and an Attack and Move."
    assert "hands aloud" not in table.play("end turn") + table.told()
    assert table.told("hand").startswith("Holding Block, ")
    assert len(table.hand("Bob")) == 3


def test_nothing_that_is_said_gives_a_secret_hand_away():
    def everything_said(hand):
        table = dealt(hand, hand)
        table.keep_secret("Alice", "Bob")
        said = [message.text for message in table.referee.greet(0)]
        for name in table.referee.match.secret:
            table.referee.preferences.set(name, hints=True)
        lines = "my hand|what can I do|more|options|cancel|I stun you|can I block|discard|cancel"
        for line in [*lines.split("|"), "discard everything", "end turn", "what happened", "undo"]:
            table.type(line)
            said += [message.text for message in table.messages]
        return said

    assert everything_said(["Chair", "Block", "Move"]) == everything_said(["Lamp", "TV", "Table"])


@pytest.mark.parametrize(
    "line",
    ["discard the shelves", "power stun Bob with the broom", "move and attack", "attack Bob"],
)
def test_no_refusal_offer_or_question_gives_a_secret_hand_away(line):
    def said(hand):
        table = dealt(hand, hand)
        table.keep_secret("Alice")
        return table.type(line)[0].say

    assert said(["Refrigerator", "Block", "Move"]) == said(["Chair", "Block", "Block"])
    assert "Shelves" not in said(["Block", "Block", "Move"])


def test_discarding_more_of_a_card_than_is_held():
    table = dealt(["Move", "Chair", "TV"], ["Block"])
    assert table.refuses("discard two moves") == "Alice hasn't that many Move cards."


def test_undo_past_a_draw_is_announced_and_deals_the_same_cards_again():
    table = together(dealt=True)
    for _ in range(20):  # through a reshuffle
        table.play("discard everything", "end turn")
        drawn = table.state
        undone = table.play("undo")
        assert ("went back on the pile" in undone) == (drawn.clock > 1)
        table.play("end turn")
        assert table.state == drawn


def test_one_player_can_change_to_dealt_cards():
    table = together()
    table.play("deal me cards")
    assert table["Alice"].pockets and not table["Bob"].pockets
    table.play("end turn")
    assert "next match" in table.answers("dealt cards for Bob")
    table.type("rematch")
    table.play("yes")
    assert table["Alice"].pockets and table["Bob"].pockets
    assert table.referee.preferences.of("bob").dealt


@settings(derandomize=True, deadline=None, max_examples=40, database=None)
@given(st.booleans(), st.booleans(), st.integers(0, 99), st.randoms(use_true_random=True))
@pytest.mark.slow
def test_no_card_is_made_or_lost_across_undo_and_resume(tmp_path_factory, line, bot, seed, chance):
    how = {"dealt": True, "seed": seed, "bots": ["Bob"] * bot}
    table = classic(**how) if line else Table("Alice:kitchen", "Bob:hallway", "Cy:kitchen", **how)
    folder, dealt_out = tmp_path_factory.mktemp("matches"), cards_of(table.state)
    journal, referee = Journal(folder), table.referee
    lines = ["undo", "undo", "redo", "discard everything", "end turn", "no, the hallway", "block"]
    for _ in range(80):
        choices = buttons_for(referee.mode, chance.choice(referee.match.state.players).name)
        if choices and not referee.match.finished and chance.random() < 0.6:
            choice = chance.choice(choices)
            referee.choose(chance.choice(choice.choices or [choice]), 0)
        else:
            referee.read(chance.choice([*lines, "that was Cy"]), 0)
        if chance.random() < 0.04:
            journal.write(referee.take_unsaved())
            saved = read_journal(journals(folder)[0])
            assert saved.match.state == referee.match.state
            journal, referee = saved.journal, refereeing(saved.match)
        state = referee.match.state
        assert cards_of(state) == dealt_out
        assert all(p.cards_left == len(p.pockets.hand) <= 3 for p in state.players)


def test_a_move_and_an_attack_are_one_card_where_the_hand_has_no_plain_move():
    table = Table("Alice:kitchen", "Bob:hallway", dealt=True)
    table.holding(Alice=["Move and Attack", "Block", "Chair"])
    table.play("I run into the hallway and stun you")
    assert table.stunned("Bob") and table.hand("Alice") == ["Block", "Chair"]
