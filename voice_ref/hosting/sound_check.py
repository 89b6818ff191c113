"""The sound check: which rooms can be heard from."""

from voice_ref.heard import CLEAR, FAINT, Heard
from voice_ref.hosting.phrasebook import Phrasebook
from voice_ref.language.expected import Expected
from voice_ref.language.phrases import expand, load, spoken
from voice_ref.language.wording import listed, say, sentences, the
from voice_ref.referee.messages import Message, Notice, Reply, Verdict
from voice_ref.referee.referee import Referee

LONG_QUIET = 90.0  # seconds; enough to try two rooms that are out of earshot
DONE, TEST = ("done", ""), ("test", "")


def _grade(clarity: float) -> str:
    return "clear" if clarity >= CLEAR else "fair" if clarity >= FAINT else "faint"


class SoundCheck:
    """Rooms come in any order, since a player who is far off cannot hear which is next."""

    def __init__(self, referee: Referee) -> None:
        self._state, self._seated = referee.match.state, referee.preferences.settings.seated
        self._rooms = list(referee.match.game.house.room)
        ways = {key: expand(ways) for key, ways in load("appliance")["sound_check"].items()}
        phrases = {
            ("room", room): [way.replace("{room}", spoken(room)) for way in ways["room"]]
            for room in self._rooms
        }
        self._phrases = Phrasebook({**phrases, TEST: ways["test"], DONE: ways["done"]}, self._rooms)
        self._clarity: dict[str, float] = {}
        self._until = float("inf")
        self.finished = False

    def greet(self, now: float) -> list[Message]:
        self._until = now + LONG_QUIET
        return [Notice("sound_check", _say("seated" if self._seated else "standing"))]

    def read(self, line: str, now: float) -> list[Message]:
        if line and self._phrases.typed(line) != DONE:
            return [Reply(Verdict.IGNORED, _say("hint"), self._state, line)]
        return [Reply(Verdict.ANSWERED, self._finish(), self._state, line)]

    def hear(self, heard: Heard) -> list[Message]:
        if (choice := self._phrases.heard(heard)) is None:
            return [Reply(Verdict.IGNORED, "", self._state, heard.text)]
        self._until, grade = heard.end + LONG_QUIET, _grade(heard.clarity)
        if choice == DONE:
            text = self._finish()
        elif self._seated:
            self.finished, text = True, _say(f"here_{grade}")
        elif choice == TEST:
            text = sentences(_say(f"here_{grade}"), _say("which_room"))
        else:
            self._clarity[choice[1]] = heard.clarity
            all_heard = len(self._clarity) == len(self._rooms)
            text = sentences(_say(grade, room=the(choice[1])), self._finish() if all_heard else "")
        return [Reply(Verdict.ANSWERED, text, self._state, heard.text)]

    def patience(self, heard: Heard) -> float:
        return self._phrases.patience(heard)

    def tick(self, now: float) -> list[Message]:
        return [Notice("sound_check", self._finish())] if now > self._until else []

    def expected(self) -> Expected:
        return self._phrases.expected

    def _finish(self) -> str:
        self.finished = True
        if not self._clarity:
            return _say("none_heard")
        groups: dict[str, list[str]] = {"heard": [], "heard_faintly": [], "unheard": []}
        for room in self._rooms:
            clarity = self._clarity.get(room)
            key = "unheard" if clarity is None else "heard" if clarity >= FAINT else "heard_faintly"
            groups[key].append(the(room))
        told = [_say(key, rooms=listed(rooms)) for key, rooms in groups.items() if rooms]
        return sentences(*told, _say("cure") if len(groups["heard"]) < len(self._rooms) else "")


def _say(key: str, **slots: str) -> str:
    return say("sound_check", key, **slots)
