"""A family at the keyboard, with the real engine, autosave and data folder."""

from simulation.driver import Driver
from voice_ref.app.autosave import Autosave
from voice_ref.app.startup import new_engine
from voice_ref.dialogue.interview.draft import Presets
from voice_ref.dialogue.interview.mode import InterviewMode
from voice_ref.storage.folders import home
from voice_ref.storage.journal import Journal
from voice_ref.utterance import Hypothesis, Transcript, Utterance

TWO = ("Alice and Bob",)
STANDING = "Alice is in the bedroom and Bob is in the kitchen"
STARTS = (*TWO, STANDING)
EXITS = (*STARTS, "the front door in the hall and a window in the kitchen")
FIRST_RUN = (*EXITS, "no")
ROOMS = (*TWO, "kitchen, hall and bedroom")
# A house that is described in full, up to the question of where they stand.
HOUSE = (
    *ROOMS,
    "the hall leads to the kitchen and the bedroom",
    "the kitchen has a fridge, the hall has a broom and the bedroom has a lamp",
    "the front door is in the hall, and a window in the kitchen is an Exit",
    "that's the whole house",
)
WHOLE = (*HOUSE, STANDING, "no")


def heard(text, *others, transcript=None, at=0.0):
    hypotheses = (Hypothesis(text), *(Hypothesis(*other) for other in others))
    written = transcript and Transcript(transcript, -0.1)
    return Utterance(hypotheses, at, at + 1, 40.0, 0.2 + 0.055 * len(text), transcript=written)


class Family:
    def __init__(self, *lines, given=None, **options):
        self.engine = Driver(new_engine(1))
        vars(self.engine.preferences).update(options)
        self.autosave = Autosave(self.engine, Journal(home() / "matches"))
        self.engine.modes.open_interview(given or Presets())
        self.interview, self.now, self.log = self.engine.mode, 0.0, []
        self.said = self.deliver(self.engine.greet(0))
        for line in lines:
            self.type(line)
            assert self.verdict in ("applied", "answered", "asked"), (line, self.said)

    def deliver(self, messages):
        messages = [*messages, *self.autosave.save()]
        self.verdict = next((m.verdict for m in messages if hasattr(m, "verdict")), None)
        self.said = " ".join(getattr(m, "say", None) or getattr(m, "text", "") for m in messages)
        self.log.append(self.said)
        if isinstance(self.engine.mode, InterviewMode):
            self.interview = self.engine.mode
        return self.said

    def type(self, *lines):
        for line in lines:
            self.deliver(self.engine.read(line, self.now))
        return self.said

    def hear(self, text, *others, transcript=None):
        """Others are (text, cost)."""
        self.now += 5
        return self.deliver(
            self.engine.hear(heard(text, *others, transcript=transcript, at=self.now))
        )

    def wait(self, seconds):
        said = []
        for _ in range(int(seconds * 4)):
            self.now += 0.25
            said += [notice.text for notice in self.engine.tick(self.now)]
        return said

    @property
    def ask(self):
        return self.interview.question.ask

    @property
    def draft(self):
        return self.interview.draft

    @property
    def match(self):
        return self.engine.playing.match

    @property
    def house(self):
        return self.draft.house
