"""A family at the keyboard, with the real engine, autosave and data folder."""

from benchmarks.driver import Driver
from voice_ref.app.autosave import Autosave
from voice_ref.app.startup import new_engine
from voice_ref.dialogue.interview.draft import Presets
from voice_ref.dialogue.mode import Leave
from voice_ref.storage.folders import home
from voice_ref.storage.journal import Journal

TWO = ("standard", "Alice and Bob")
ROOMS = (*TWO, "kitchen, hall and bedroom")
DOORS = (*ROOMS, "all of them", "no")
OBJECTS = (*DOORS, "a fridge", "a broom", "a lamp")
HOUSE = (*OBJECTS, "the front door in the hall and a window in the kitchen")
STARTS = (*HOUSE, "bedroom", "kitchen")
WHOLE = (*STARTS, "yes", "none", "no")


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
        return self.said

    def type(self, *lines):
        for line in lines:
            self.deliver(self.engine.read(line, self.now))
        return self.said

    def wait(self, seconds):
        said = []
        for _ in range(int(seconds * 4)):
            self.now += 0.25
            said += [notice.text for notice in self.engine.tick(self.now)]
        return said

    def reopen(self, command):
        """As the engine does when a match hears this command."""
        self.engine.mode.leave(Leave.SET_UP, command)
        self.engine.modes.move_on()
        self.interview = self.engine.mode
        return self.deliver(self.engine.greet(self.now))

    @property
    def ask(self):
        return self.interview.question.ask

    @property
    def draft(self):
        return self.interview.draft

    @property
    def house(self):
        return self.draft.house
