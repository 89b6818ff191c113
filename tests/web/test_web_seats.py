"""Seats: their buttons, and what each may see."""

import json
import random
import re

import pytest
from commands import SEATS, TYPED

from benchmarks.pages import WEB, Client, page_url
from benchmarks.running import Running
from voice_ref.game.cards import CARDS, Card

DEALT = (*SEATS, *WEB, "--cards", "dealt", "--seed", "3")
# Those that no play is named after. The rooms' objects are in lower case.
TELLING = "|".join(
    f"{re.escape(card)}(?! Grip)" for card in CARDS if card.objects and card != Card("TV")
)


def press(client, *labels):
    choices, path = client.view["seat"]["choices"], []
    for label in labels:
        path.append([choice["label"].lower() for choice in choices].index(label.lower()))
        choices = choices[path[-1]]["choices"]
    client.ask("press", offer=client.view["seat"]["offer"], path=path)


def last_caption(client, words):
    return client.sees(lambda view: words in view["captions"][-1]["say"])["captions"][-1]


@pytest.fixture
def dealt(home):
    with Running(home, *DEALT) as referee:
        screen, alice, bob = (Client(page_url(referee)).open() for _ in range(3))
        yield referee, screen, alice.sit("Alice"), bob.sit("Bob")


def test_a_doubled_or_stale_press_does_nothing(home):
    with Running(home, *SEATS, *WEB) as referee:
        alice, stranger = Client(page_url(referee)).open(), Client(page_url(referee)).open()
        alice.sit("Alice")
        stranger.ask("sit", player="Alice")
        assert "not free" in stranger.until("note")
        stranger.ask("press", offer=alice.view["seat"]["offer"], path=[0])
        stranger.until("note")
        alice.ask("press", offer=alice.view["seat"]["offer"], path=[99])
        alice.until("note")
        press(alice, "stun Bob")
        press(alice, "stun Bob")
        assert "did nothing" in alice.until("note")
        referee.type("whose turn")
        assert referee.state["players"]["Alice"]["cards_left"] == 2


def test_one_seats_traffic_never_holds_anothers_hand(dealt):
    referee, screen, *seats = dealt
    chance, hands = random.Random(1), set()
    for _ in range(40):
        board = screen.view["match"]["board"]
        if board["winner"]:
            break
        name = board["attacked"] if board["waiting"] else board["turn"]
        seat = seats[name == "Bob"]
        own = seat.sees(lambda view, board=board: view["match"]["board"] == board)["seat"]
        assert own["hand"] == referee.state["players"][name]["hand"]
        hands.update(own["hand"])
        referee.type(chance.choice(["what's in my hand", "what can I do", "repeat"]))
        path, choices = [], own["choices"]
        while choices:
            path.append(chance.choice([n for n, c in enumerate(choices) if c["label"][2:] != "do"]))
            choices = choices[path[-1]]["choices"]
        seat.ask("press", offer=own["offer"], path=path)
        referee.spoken_reply()
        screen.sees(lambda view, board=board: view["match"]["board"] != board)
    assert len(set(re.findall(TELLING, str(hands)))) > 2
    for client, name in zip((screen, *seats), (None, "Alice", "Bob"), strict=True):
        views = [content for event, content in client.traffic if event == "view"]
        assert {view["seat"]["name"] for view in views if view["seat"]} <= {name}
        public = json.dumps([view | {"seat": None} for view in views])
        assert not re.findall(f'{TELLING}|"hand":|"draw|seed', public)
    first_seat = next(n for n, e in enumerate(referee.events) if "on a phone" in e.get("text", ""))
    aloud = [e.get("say", "") + e.get("text", "") for e in referee.events[first_seat:]]
    assert not re.findall(TELLING, " ".join(aloud))


def test_what_a_seat_types_stays_on_that_seat(dealt):
    referee, screen, alice, bob = dealt
    assert alice.view["seat"]["hand"] == ["Block", "Move", "Refrigerator"]
    alice.ask("type", line="discard the lamp")
    last_caption(alice, "isn't open to Alice")
    assert "Lamp" not in referee.type("repeat")[-1]["say"]
    alice.ask("type", line="discard the refrigerator")
    assert last_caption(alice, "discarded")["heard"] == "discard the refrigerator"
    for other in (bob, screen):
        last_caption(other, "discarded")
        assert not re.findall("Lamp|Refrigerator|discard the", json.dumps(other.traffic))
    assert "Lamp" not in str([event.get("say") for event in referee.events])


def test_a_seat_speaks_for_its_own_player(dealt):
    _, _, _, bob = dealt
    for line in ("stun", "discard the block"):
        bob.ask("type", line=line)
        bob.sees(lambda view, line=line: any(c["heard"] == line for c in view["captions"]))
        assert "Only Alice's own seat" in bob.view["captions"][-1]["say"]
        assert (bob.view["question"], bob.view["match"]["board"]["step"]) == ("", 0)
    bob.ask("type", line="I concede")
    bob.sees(lambda view: "Bob concedes" in view["question"])


def test_a_hand_whose_seat_is_left_is_read_aloud_only_when_its_owner_asks(dealt):
    referee, screen, alice, _ = dealt
    alice.ask("sit", player=None)
    last_caption(screen, "stays secret")
    assert "Refrigerator" not in referee.type("what's in my hand")[-1]["say"]
    assert "Refrigerator" in referee.type("read my hand aloud")[-1]["say"]


def test_a_seat_that_is_taken_in_a_lesson_is_told_of(home):
    with Running(home, *DEALT) as referee:
        referee.type("teach us")
        last_caption(Client(page_url(referee)).open().sit("Alice"), "now on a phone")
        assert "is locked" in referee.type("lock the board")[0]["say"]


def test_seats_after_a_restart(home):
    with Running(home, *DEALT) as referee:
        alice = Client(page_url(referee)).open().sit("Alice")
    with Running(home, "--resume", *TYPED, "--port", "0") as referee:
        assert "hand" not in {event["event"] for event in referee.events}
        assert Client(page_url(referee), alice.secret).open().view["seat"]["hand"]
    with Running(home, "--house", "flat", "--player", "Bob:kitchen", "--bot", "Alice", *WEB) as bot:
        assert Client(page_url(bot), alice.secret).open().view["seat"] is None
