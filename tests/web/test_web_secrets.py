"""What one seat can learn of another's cards, or do with them. No server is needed for it."""

from contextlib import contextmanager
from unittest.mock import Mock

import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st
from table import together

from voice_ref.app.session import Session
from voice_ref.audio.loading import RecognizerChoice, VoiceName
from voice_ref.dialogue.inputs import Input
from voice_ref.storage.folders import matches
from voice_ref.storage.journal import Journal, latest_unfinished
from voice_ref.web import seats
from voice_ref.web.access import Keys
from voice_ref.web.board import Board
from voice_ref.web.page_requests import Arrive, Depart, Edit, Press, Sit, Switch, TypeLine
from voice_ref.web.routes import Routes
from voice_ref.web.seat_view import SWITCHES

HANDS = (["Block", "Chair", "Refrigerator"], ["Move", "Lamp", "Table"])
LINES = [
    *("stun", "push Alice into the hallway", "move to the hallway", "end turn", "block"),
    *("no block", "Alice blocks", "Alice power stuns Bob with the refrigerator", "Alice stuns Bob"),
    *("Alice moves to the hallway", "power stun Bob with the refrigerator", "I'm Alice, stun Bob"),
    *("discard the block", "discard my hand", "discard", "undo", "redo", "yes", "no", "cancel"),
    *("what's in my hand", "what's in Alice's hand", "read Alice's hand aloud", "repeat"),
    *("read my hand aloud", "what can I do", "what should I do", "options", "one", "two", "more"),
    *("can Alice block", "can I power stun Bob with the refrigerator", "can I do that", "why not"),
    *("help", "Alice concedes", "Alice has one card", "it's Bob's turn", "it's Alice's turn"),
    *("that was a push", "Alice is in the hallway", "Alice has to go home", "rematch", "go on"),
    *("Carol stands in for Alice", "Carol joins", "paper cards for Alice", "hints on for Alice"),
    *("scanning on for Alice", "time out", "play on", "what happened", "end turn and stun Bob"),
    *("end turn, then discard the block", "teach us", "stop the lesson", "end the evening"),
    *("say that again", "what cards does Alice have", "what cards does Carol have"),
]
EVERY_LINE = [TypeLine(line) for first in LINES for line in (first, "yes", "play on")]
# What Alice can do whatever she holds.
ALOUD = ["end turn", "no block"]
# What she types at her seat is refused with either hand, or changes nothing.
BY_ALICE = [
    *(
        ("a", TypeLine(line))
        for line in ("knock Bob down", "move and attack", "discard the shelves")
    ),
    *(("a", TypeLine(line)) for line in ("power stun Bob with the broom", "what's in my hand")),
    *(("a", request) for request in (Sit(None), Sit("Alice"), Depart(), Arrive())),
]
UNSHRUNK = (Phase.explicit, Phase.generate)  # shrinking a whole match takes many minutes
OPENINGS = [[], ["end turn"], ["stun Bob"], ["stun Bob", "no block", "end turn"]]
SENT = st.one_of(
    *[st.builds(TypeLine, st.sampled_from(LINES))] * 3,
    st.sampled_from([TypeLine("yes"), TypeLine("undo"), *ALOUD]),
    st.sampled_from(BY_ALICE),
    st.lists(st.integers(0, 7), min_size=3, max_size=3),  # buttons, one inside another
    st.sampled_from([Sit("Alice"), Sit("Bob"), Sit(None), Edit("open"), Edit("begin")])
    | st.builds(Switch, st.sampled_from(list(SWITCHES)), st.booleans()),
)


class Page:
    token = "token"

    def __init__(self, board, holder):
        self.board, self.holder, self.traffic = board, holder, []
        self.ask(Arrive())

    def send(self, event, content):
        self.traffic.append((event, content))

    def close(self):
        pass

    def ask(self, request):
        self.board.take(self, request)

    @property
    def view(self):
        return next(content for event, content in reversed(self.traffic) if event == "view")

    def press(self, picks):
        if seat := self.view["seat"]:
            choices, path = seat["choices"], []
            for pick in picks:
                if choices:
                    path.append(pick % len(choices))
                    choices = choices[path[-1]]["choices"]
            self.ask(Press(seat["offer"], tuple(path)))


@contextmanager
def two_seats(hand, seed=0):
    engine = together(dealt=True, seed=seed).holding(Alice=hand).referee.engine
    with Session(engine, Mock(), RecognizerChoice(), None) as session:
        keys = Keys(Page.token)
        board = Board(
            session, Routes(keys, Mock(), Mock()), keys, seats.Seats({}), VoiceName.SYSTEM
        )
        alice, bob = Page(board, "a"), Page(board, "b")
        session.deliver(engine.greet(0.0))
        alice.ask(Sit("Alice"))
        bob.ask(Sit("Bob"))
        yield session, alice, bob


def aloud(session, line):
    return " ".join(m.text for m in session.engine.handle(Input.typed(line, session.now)).messages)


def unnumbered(content):
    """Serial numbers come from the clock."""
    if isinstance(content, dict):
        serial = ("number", "batch", "offer")
        return {key: unnumbered(part) for key, part in content.items() if key not in serial}
    return list(map(unnumbered, content)) if isinstance(content, list | tuple) else content


def all_that_bob_learns(hand, seed, sent):
    with two_seats(hand, seed) as (session, alice, bob):
        match, said = session.engine.playing.match, []
        session.watchers.append(
            lambda given: said.extend(
                m.text for m in given.messages if not vars(m).get("is_private")
            )
        )
        for one in sent:
            before, is_hers = match.state.players[0], "Alice" not in bob.view["free"]
            if isinstance(one, str):
                session.handle(Input.typed(one, session.now))
            elif isinstance(one, tuple):
                alice.ask(one[1])
            elif is_hers or one != Sit("Alice"):  # taking her free seat is told to all
                bob.press(one) if isinstance(one, list) else bob.ask(one)
                after = match.state.players[0]
                assert (after.name, after.left) == ("Alice", False)
                assert after.pockets.discards == before.pockets.discards
        return said, unnumbered(bob.traffic)


@settings(derandomize=True, deadline=None, max_examples=40, database=None, phases=UNSHRUNK)
@given(st.integers(0, 9), st.sampled_from(OPENINGS), st.lists(SENT, min_size=6, max_size=25))
@example(0, OPENINGS[0], EVERY_LINE)
@example(0, OPENINGS[2], EVERY_LINE)
@example(
    0, [], [x for one in BY_ALICE for x in (one, TypeLine("why not"), TypeLine("say that again"))]
)
def test_nothing_that_a_seat_sends_reveals_or_spends_anothers_cards(seed, opening, sent):
    """Two matches differ only in Alice's hand, so Bob must be unable to tell them apart."""
    first, second = (all_that_bob_learns(hand, seed, opening + sent) for hand in HANDS)
    assert first == second


def test_a_hand_stays_secret_when_its_page_has_long_been_closed(monkeypatch):
    monkeypatch.setattr(seats, "AWAY", 1e-9)
    with two_seats(HANDS[0]) as (session, alice, bob):
        alice.ask(Depart())
        session.periodic_jobs[-1]()
        assert bob.view["free"] == ["Alice"]
        assert "stays secret" in bob.view["captions"][-1]["say"]
        for line in ("read Alice's hand aloud", "Alice power stuns Bob with the refrigerator"):
            bob.ask(TypeLine(line))
            assert bob.view["captions"][-1]["kind"] == "refused"
        for line in ("what's in my hand", "what can I do", "end turn", "end turn"):
            assert "refrigerator" not in aloud(session, line).lower()
        assert "Refrigerator" in aloud(session, "read my hand aloud")


def test_a_visit_to_set_up_does_not_open_the_hand_of_a_player_who_is_away(monkeypatch):
    monkeypatch.setattr(seats, "AWAY", 1e-9)
    with two_seats(HANDS[0]) as (session, alice, bob):
        match = session.engine.playing.match
        alice.ask(Depart())
        session.periodic_jobs[-1]()
        for request in (Edit("open"), Edit("player", "Alice", on=False)):
            bob.ask(request)
        assert [player["name"] for player in bob.view["draft"]["players"]] == ["Bob"]
        for line in ("cancel", "yes"):
            bob.ask(TypeLine(line))
        assert session.engine.playing.match is match
        assert "Refrigerator" not in aloud(session, "what's in my hand") + str(bob.traffic[-1])


def test_a_hand_is_secret_from_the_deal_until_its_owner_asks_to_hear_it():
    engine = together(dealt=True).holding(Alice=HANDS[0]).referee.engine
    engine.note_seats(())
    assert "Refrigerator" not in str([message.text for message in engine.greet(0.0)])
    assert "Refrigerator" in engine.handle(Input.typed("yes", 0.0)).messages[0].text
    assert engine.playing.match.secret == {"Bob"}
    engine.handle(Input.typed("read Bob's hand aloud", 0.0))  # it is not his turn
    assert engine.playing.match.secret == {"Bob"}


def test_whoever_sits_down_to_a_hand_that_was_read_out_gets_another():
    table = together(dealt=True)
    table.referee.greet(0.0)
    before = table["Alice"].pockets
    table.referee.note_seats(["Alice"])
    table.referee.conceal("Alice")
    after = table["Alice"].pockets
    assert after.hand != before.hand and sorted(after.cards) == sorted(before.cards)
    assert (table.referee.match.secret, table.referee.conceal("Alice")) == ({"Alice"}, [])


@pytest.mark.parametrize(
    "aloud_first", [(), ("Sam takes over from Alice", "yes"), ("rematch", "yes")]
)
def test_a_hand_stays_secret_when_its_seat_is_left_or_taken_over_and_after_a_restart(aloud_first):
    with two_seats(HANDS[0]) as (session, alice, _):
        alice.ask(Sit(None))
        for line in aloud_first:
            aloud(session, line)
        Journal(matches()).write(session.engine.modes.take_unsaved())
        names = {player.name for player in session.engine.state.players}
        assert (
            session.engine.playing.match.secret
            == latest_unfinished(matches()).match.secret
            == names
        )


@pytest.mark.parametrize("seat", ["Alice", "Sam"])
def test_a_phone_that_comes_to_see_anothers_hand_leaves_a_lasting_notice(seat):
    with two_seats(HANDS[0]) as (session, alice, bob):
        alice.ask(Sit(None))
        for line in ("Sam takes over from Alice", "yes") if seat == "Sam" else ():
            aloud(session, line)
        for page in (bob, Page(bob.board, "c")):
            page.ask(Sit(None))
            page.ask(Sit(seat))
            page.ask(Sit(None))
        assert len(bob.view["notices"]) == 2


def test_ones_own_cards_switch_deals_nobody_else_anew():
    with two_seats(HANDS[0]) as (session, _, bob):
        hers, his = session.engine.state.players[0].pockets, set()
        for on in (False, True, False, True):
            bob.ask(Switch("dealt", on))
            his.add(session.engine.state.players[1].pockets)
        assert session.engine.state.players[0].pockets == hers and len(his) == 2
        assert session.engine.playing.match.secret == {"Alice", "Bob"}


def test_a_page_cannot_undo_anothers_play_in_the_match_before():
    with two_seats(HANDS[0]) as (session, alice, bob):
        for line in ("best of three", "Bob concedes", "yes", "next match"):
            aloud(session, line)
        for page, wins in ((alice, 1), (Page(bob.board, "c"), 1), (bob, 0)):
            page.ask(TypeLine("undo"))
            assert session.engine.state.evening_now.wins["Alice"] == wins
