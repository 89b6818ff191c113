"""A match to talk to, with a clock that the test moves."""

from dataclasses import replace

from voice_ref.game import RULEBOOKS
from voice_ref.game.house import House, HouseRules, Room
from voice_ref.heard import Heard, Hearing
from voice_ref.referee.match import Match
from voice_ref.referee.referee import Referee
from voice_ref.storage.houses import find_house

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
    def __init__(self, *players, house="two-storey", rules="standard", **house_rules):
        house = find_house(house) if isinstance(house, str) else house
        if house_rules:
            house = replace(house, rules=HouseRules(**house_rules))
        game = RULEBOOKS[rules](house)
        seats = [(*player.split(":"), None)[:2] for player in players]
        self.referee = Referee(Match(game, game.start(seats)))
        self.now = 100.0

    @property
    def state(self):
        return self.referee.match.state

    def __getitem__(self, name):
        return self.state.player(name)

    def stunned(self, name):
        return self.state.stunned(self[name])

    def type(self, line):
        return self.referee.read(line, self.now)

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

    def heard(self, text, *others, after=5.0, clarity=40.0):
        """An utterance that begins `after` seconds of quiet. Others are (text, cost)."""
        start = self.now + after
        hearings = (Hearing(text), *(Hearing(*other) for other in others))
        return Heard(hearings, start, start + 1, clarity)

    def hear(self, text, *others, **how):
        heard = self.heard(text, *others, **how)
        self.now = heard.end
        return self.referee.hear(heard)


def together(room="kitchen", **options):
    return Table(f"Alice:{room}", f"Bob:{room}", **options)


def classic(**options):
    """Porch, hallway, living room, dining room, kitchen; both start in the living room."""
    return Table("Alice", "Bob", house="line", rules="classic", **options)


def outcome(table):
    """All of a state that players can tell apart."""
    state = table.state
    return state.players, state.clock, state.waiting, state.broken
