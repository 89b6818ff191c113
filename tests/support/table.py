"""A match to talk to, with a clock that the test moves."""

import random
from dataclasses import replace

from simulation.driver import refereeing
from voice_ref.dialogue.match.secrecy import set_secret
from voice_ref.dialogue.messages import Notice, Reply
from voice_ref.game.cards import Card
from voice_ref.game.evening import Entrant, Level
from voice_ref.game.history import MatchHistory
from voice_ref.game.house import House, HouseRules, Room
from voice_ref.game.lineup import Lineup
from voice_ref.storage.houses import find_house
from voice_ref.utterance import Hypothesis, Transcript, Utterance

# Twin names, and a room that sounds like a player.
TWINS = House(
    "Twins",
    (
        Room("hall", ("den", "bathroom", "upstairs bathroom"), ("table",), ("window",)),
        Room("den", (), ("lamp",), ("window",)),
        Room("bathroom"),
        Room("upstairs bathroom", ("attic",)),
        Room("attic"),
    ),
)


class Table:
    def __init__(
        self,
        *players,
        house="two-storey",
        rules="standard",
        dealt=False,
        bots=(),
        level=Level.FULL,
        seed=0,
        rooms=(),
        **house_rules,
    ):
        house = find_house(house) if isinstance(house, str) else house
        if house_rules:
            house = replace(house, rules=HouseRules(**house_rules))
        seats = [(*player.split(":"), None)[:2] for player in players]
        seats = [(name, room or next(iter(rooms), None)) for name, room in seats]
        entrants = (
            Entrant(name, room, level if name in bots else None, dealt) for name, room in seats
        )
        match = MatchHistory(*Lineup(house, rules, tuple(entrants)).begin(seed))
        self.referee = refereeing(match, chance=random.Random(seed))
        self.now = 100.0
        self.messages = []  # the replies to the last input, with what was said unprompted

    @property
    def state(self):
        return self.referee.match.state

    def __getitem__(self, name):
        return self.state.player(name)

    def stunned(self, name):
        return self.state.stunned(self[name])

    def type(self, line):
        return self._replies(self.referee.read(line, self.now))

    def wait(self, seconds):
        """Let time pass in silence, and return what is said in it."""
        self.messages = []
        for _ in range(round(seconds * 4)):
            self.now += 0.25
            self.messages += self.referee.tick(self.now)
        return [message.text for message in self.messages]

    def told(self, kind=None):
        """What was said unprompted after the last input."""
        notices = (m for m in self.messages if isinstance(m, Notice) and kind in (None, m.kind))
        return " ".join(notice.text for notice in notices)

    def hand(self, name):
        return list(self[name].pockets.hand)

    def holding(self, **hands):
        """Start with these hands, each a list of names."""
        match = self.referee.match
        for name, cards in hands.items():
            pockets = replace(self[name].pockets, hand=tuple(map(Card, cards)))
            match.start = match.start.with_pockets(name, pockets)
        return self

    def keep_secret(self, *names):
        for name in names:
            set_secret(self.referee.match, name, is_secret=True)
        self.referee.note_seats(names)

    def _replies(self, messages):
        self.messages = messages
        return [message for message in messages if isinstance(message, Reply)]

    def play(self, *lines):
        """Type lines that must all be applied, and return what was said to the last."""
        for line in lines:
            replies = self.type(line)
            assert [r.verdict for r in replies] == ["applied"] * len(replies), (line, replies)
        return " ".join(reply.say for reply in replies)

    def unchanged(self, line, verdict):
        before = self.state
        (reply,) = self.type(line)
        assert (reply.verdict, self.state) == (verdict, before), reply.say
        return reply.say

    def refuses(self, line):
        return self.unchanged(line, "refused")

    def asks(self, line):
        return self.unchanged(line, "asked")

    def answers(self, line):
        return self.unchanged(line, "answered")

    def heard(self, text, *others, after=5.0, snr=40.0, transcript=None):
        """An utterance that begins `after` seconds of quiet. Others are (text, cost)."""
        start = self.now + after
        hypotheses = (Hypothesis(text), *(Hypothesis(*other) for other in others))
        written = None if transcript is None else Transcript(transcript, -0.1)
        voiced = 0.2 + 0.055 * len(transcript or text)
        return Utterance(hypotheses, start, start + 1, snr, voiced, transcript=written)

    def hear(self, text, *others, **how):
        heard = self.heard(text, *others, **how)
        self.now = heard.end
        return self._replies(self.referee.hear(heard))


def together(room="kitchen", **options):
    return Table(f"Alice:{room}", f"Bob:{room}", **options)


def classic(**options):
    """Porch, hallway, living room, dining room, kitchen; both start in the living room."""
    return Table("Alice", "Bob", house="line", rules="classic", **options)


def verdicts(replies):
    return [reply.verdict for reply in replies]


def outcome(table):
    """All of a state that players can tell apart."""
    state = table.state
    return state.players, state.clock, state.waiting, state.broken
