"""The settings that are asked for during set-up, some of them before anyone has a name."""

from collections.abc import Iterable

from voice_ref.language.meaning import Topic
from voice_ref.language.wording import say
from voice_ref.referee.preferences import STEPS, SWITCHES, Preferences, Profile


class Manner:
    def __init__(self, preferences: Preferences, wishes: Iterable[Topic]) -> None:
        self._preferences = preferences
        self.wishes = list(wishes)  # for all the players, once it is certain who they are

    def adjust(self, topic: Topic, player: str | None, people: list[str]) -> str:
        """A personal setting that names nobody is for everyone, since nobody knows who spoke."""
        key, _ = SWITCHES.get(topic) or STEPS[topic]
        if player or not hasattr(Profile(), key):
            return self._preferences.adjust(topic, player or "")
        self._preferences.scan_all &= topic is not Topic.SCANNING_OFF
        everyone = say("interview", "everyone")
        trial = self._granted([everyone])
        trial.set(everyone, pause=self.pause(people))
        self.wishes.append(topic)
        return trial.adjust(topic, everyone)

    def pause(self, people: list[str]) -> int:
        granted = self._granted(people or [""])
        return max(granted.of(name).pause for name in people or [""])

    def scans(self, people: list[str]) -> bool:
        return any(map(self._granted(people or [""]).scans, people or [""]))

    def grant(self, people: list[str]) -> None:
        self._preferences.settings = self._granted(people).settings

    def _granted(self, people: list[str]) -> Preferences:
        granted = Preferences(self._preferences.settings)
        granted.scan_all = self._preferences.scan_all
        for topic in self.wishes:
            for name in people:
                granted.adjust(topic, name)
        return granted
