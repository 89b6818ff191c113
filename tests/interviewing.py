"""A family at the keyboard, with the real host, keeper and data folder."""

from voice_ref.hosting.host import Host
from voice_ref.running.keeper import Keeper
from voice_ref.running.opening import new_host
from voice_ref.setup.given import Given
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
        self.host = new_host(Host, 1)
        vars(self.host.preferences).update(options)
        self.keeper = Keeper(self.host, Journal(home() / "matches"))
        self.host.open_set_up(given or Given())
        self.interview, self.now, self.log = self.host.active, 0.0, []
        self.said = self.deliver(self.host.greet(0))
        for line in lines:
            self.type(line)
            assert self.verdict in ("applied", "answered", "asked"), (line, self.said)

    def deliver(self, messages):
        messages = [*messages, *self.keeper.save()]
        self.verdict = next((m.verdict for m in messages if hasattr(m, "verdict")), None)
        self.said = " ".join(getattr(m, "say", None) or getattr(m, "text", "") for m in messages)
        self.log.append(self.said)
        return self.said

    def type(self, *lines):
        for line in lines:
            self.deliver(self.host.read(line, self.now))
        return self.said

    def wait(self, seconds):
        said = []
        for _ in range(int(seconds * 4)):
            self.now += 0.25
            said += [notice.text for notice in self.host.tick(self.now)]
        return said

    def reopen(self, topic):
        """As the host does when a match hears this command."""
        self.host._grant(topic, self.host.referee)
        self.interview = self.host.active
        return self.deliver(self.host.greet(self.now))

    @property
    def ask(self):
        return self.interview.question.ask

    @property
    def draft(self):
        return self.interview.draft

    @property
    def house(self):
        return self.draft.house
