"""Every word on a printed card is understood when it is read out. The words come from the PDF."""

import re
from dataclasses import dataclass

import pytest
from listening import Hearer, in_a_room
from printed import printed
from table import Table

from simulation.rooms import at_level
from simulation.voices import speak
from voice_ref.audio.listening.listener import Listener
from voice_ref.game.house import Exit, House, Room
from voice_ref.game.plays import Action, Combination, Play

BLANK = re.compile("_+")
RULES = ("standard", "classic")
THINGS = ("Chair", "Shelves", "Table", "TV", "Lamp", "Refrigerator", "Garbage Can")
THROWN = THINGS[4:]
FURNITURE = (*map(str.lower, THINGS), "broom", "staircase", "cabinet")
HOUSE = House(
    "Furnished",
    (
        Room("porch", ("hallway",)),
        Room("hallway", ("kitchen",), exits=("front door",)),
        Room("kitchen", ("bedroom",), FURNITURE, ("window",)),
        Room("bedroom", ("bathroom",)),
        Room("bathroom"),
    ),
)
# The plays of each card, from top to bottom. Where there are no lines, the heading is the play.
MOVE = "Move to the _____"
PLAIN = ["push", "stun"]
MEANS = {
    "standard": {
        MOVE: ["move"],
        "Block": ["block"],
        "Attack and Move": PLAIN,
        "Move and Attack": PLAIN,
        "Chair": [*PLAIN, "knock_down"],
        "Weapon": [*PLAIN, "weapon_grip"],
        **{thing: [*PLAIN, "power_attack", "power_stun"] for thing in THINGS[1:]},
    },
    "classic": {
        MOVE: ["move"],
        **{name: [name.lower()] for name in ("Block", "Attack", "Throw", "Guardian")},
        "Attack and Move": ["attack"],
        "Move and Attack": ["attack"],
        **{
            f"Power Attack with the {thing}": ["power_attack"]
            for thing in ("staircase", "cabinet", "table", "TV", "refrigerator")
        },
    },
}
COMBINED = {
    "Attack and Move": Combination.ATTACK_AND_MOVE,
    "Move and Attack": Combination.MOVE_AND_ATTACK,
}
# The only lines that leave something out, with the question that they get.
ASKS = {"I stun you and move on.": "And where does Alice move?", "Power Attack!": "Where to?"}
HEADING_ASKS = {
    "Attack and Move": "Push or Stun?",
    "Move and Attack": "Push or Stun?",
}


@dataclass(frozen=True)
class Reading:
    """One line of one card, with its blank filled."""

    rules: str
    heading: str
    line: str
    action: Action
    place: object

    @property
    def name(self):
        return getattr(self.place, "name", self.place) or ""

    @property
    def text(self):
        return BLANK.sub(self.name, self.line or self.heading)

    def table(self):
        """Alice to play, in a room with every object, and Bob where the card can reach him."""
        far = self.heading in (*THROWN, "Throw", "Move and Attack")
        if self.rules == "classic":
            table = Table("Alice", "Bob", house=HOUSE, rules="classic")
            if far:
                table.play("end turn", "move to the bedroom", "end turn")
        else:
            table = Table("Alice:kitchen", f"Bob:{'hallway' if far else 'kitchen'}", house=HOUSE)
        if self.action in (Action.BLOCK, Action.WEAPON_GRIP) or isinstance(self.place, Exit):
            # Two Blocks would fit a Power play, so a Block that counted twice would show.
            power = "power stun" if self.rules == "standard" else "power attack with the cabinet"
            table.play(power if self.action is Action.BLOCK else "I stun you for this turn")
        return table

    def check(self, *utterances, say=Table.type):
        """Say them, and require this play and no other."""
        table = self.table()
        before = len(table.referee.match.steps)
        *leads, replies = [say(table, text) for text in utterances]
        for lead in leads:
            questions = [reply.say for reply in lead if reply.verdict != "ignored"]
            assert questions == [q for q in [HEADING_ASKS.get(self.heading)] if q], utterances
        if self.line in ASKS:
            assert [reply.say for reply in replies] == [ASKS[self.line]], utterances
            replies = table.type(self.name)
        assert [reply.verdict for reply in replies] == ["applied"], (utterances, replies)
        (step,) = table.referee.match.steps[before:]
        part = "move" if self.action is Action.STUN else "place"
        meant = Play(self.action, combination=COMBINED.get(self.heading), **{part: self.place})
        assert meant.fits(step.act), (utterances, step.act)
        if named := re.search(r"with the (.+?)( to the|!|$)", self.line or self.heading):
            assert step.act.object == named[1].lower(), (utterances, step.act)


def places(heading, line, action):
    if not (BLANK.search(line or heading) or line in ASKS):
        return [None]
    if heading in THROWN:
        return ["porch", "kitchen"]
    if heading == "Move and Attack":
        return ["porch", Exit("front door", "hallway")]
    if action is Action.POWER_ATTACK:
        return ["porch", "hallway", Exit("window", "kitchen"), Exit("front door", "hallway")]
    return ["hallway", Exit("window", "kitchen")] if action is Action.PUSH else ["hallway"]


def readings(rules, large):
    cards = dict.fromkeys((face.heading, face.lines) for face in printed(rules, large)[1])
    assert sorted(heading for heading, _ in cards) == sorted(MEANS[rules])
    return [
        Reading(rules, heading, line, action, place)
        for heading, lines in cards
        for line, action in zip(lines or [""], map(Action, MEANS[rules][heading]), strict=True)
        for place in places(heading, line, action)
    ]


def as_recognized(table, text):
    """With no punctuation, a second after whatever came before."""
    return table.hear(re.sub("[.!:]", "", text.lower()), after=1)


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize("rules", RULES)
def test_each_line_is_its_play_alone_or_after_the_heading(rules, large):
    for reading in readings(rules, large):
        reading.check(reading.text)
        if reading.line:
            reading.check(f"{reading.heading}. {reading.text}")
            reading.check(reading.heading, reading.text)
            reading.check(f"{reading.heading} {reading.text}", say=as_recognized)
            reading.check(reading.heading, reading.text, say=as_recognized)


@pytest.mark.parametrize("large", [False, True])
def test_a_line_read_up_to_its_blank_is_asked_about(large):
    for reading in readings("standard", large):
        if reading.place:
            question = reading.table().asks(BLANK.split(reading.line or reading.heading)[0])
            assert "where" in question.lower(), (reading, question)


@pytest.mark.parametrize("rules", RULES)
def test_each_line_is_heard_from_a_synthetic_voice(rules, vosk):
    every = [reading for large in (False, True) for reading in readings(rules, large)]
    listener = Hearer(every[0].table(), vosk)

    def aloud(table, text):
        # One decoder serves every table, since it is slow to build.
        listener.table, listener.ear = (
            table,
            Listener(listener.ear.decoder, table.referee),
        )
        return listener.hear(in_a_room(at_level(speak("flite:slt", text), -22)))

    # A wording is heard once, with the last of its places, which is an Exit where one fits.
    for reading in {r.line or r.heading: r for r in every}.values():
        reading.check(reading.text, say=aloud)
    for reading in {r.heading: r for r in reversed(every) if r.line}.values():
        reading.check(f"{reading.heading}. {reading.text}", say=aloud)
