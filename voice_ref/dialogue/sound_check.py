"""The sound check: which rooms can be heard from."""

from voice_ref.dialogue.messages import Message, Notice, Outcome, Reply, Verdict, answered
from voice_ref.dialogue.mode import Decision, Leave, Shared
from voice_ref.dialogue.phrase_list import PhraseList, PhraseMode
from voice_ref.dialogue.prompts import Intent
from voice_ref.game.history import MatchHistory
from voice_ref.game.state import State
from voice_ref.language.meaning import Request
from voice_ref.language.phrases import expand, load, spoken
from voice_ref.language.wording import listed, say, sentences, the
from voice_ref.utterance import CLEAR, FAINT

LONG_QUIET = 90.0  # seconds; enough to try two rooms that are out of earshot
DONE, TEST = Request("done"), Request("test")


def _grade(snr: float) -> str:
    return "clear" if snr >= CLEAR else "fair" if snr >= FAINT else "faint"


class SoundCheckMode(PhraseMode):
    """Rooms come in any order, since a player who is far off cannot hear which is next."""

    def __init__(self, shared: Shared, match: MatchHistory) -> None:
        self._state, self._seated = match.state, shared.preferences.settings.seated
        self._rooms = list(match.game.house.room)
        ways = {key: expand(ways) for key, ways in load("appliance")["sound_check"].items()}
        rooms = {
            Request("room", places=(room,)): [
                w.replace("{room}", spoken(room)) for w in ways["room"]
            ]
            for room in self._rooms
        }
        phrases = PhraseList({**rooms, TEST: ways["test"], DONE: ways["done"]}, self._rooms)
        super().__init__(shared, phrases)
        self._snr: dict[str, float] = {}  # of each room that was heard
        self._latest_snr, self._until = 0.0, float("inf")

    @property
    def state(self) -> State:
        return self._state

    def greet(self, now: float) -> list[Message]:
        self._until = now + LONG_QUIET
        return [Notice("sound_check", _say("seated" if self._seated else "standing"))]

    def typed(self, line: str) -> Request | None:
        return DONE if not line or self.phrases.typed(line) == DONE else None

    def begin(self, decision: Decision) -> tuple[Intent, ...]:
        if decision.chosen.intents:
            heard = decision.given.utterance
            self._latest_snr, self._until = heard.snr, heard.end + LONG_QUIET
        return decision.chosen.intents

    def perform(self, intent: Intent) -> Outcome:
        grade = _grade(self._latest_snr)
        if not isinstance(intent, Request) or intent == DONE:
            return answered(self._finish())
        if self._seated:
            self.leave(Leave.BACK)
            return answered(_say(f"here_{grade}"))
        if intent == TEST:
            return answered(sentences(_say(f"here_{grade}"), _say("which_room")))
        self._snr[room := str(intent.places[0])] = self._latest_snr
        summary = self._finish() if len(self._snr) == len(self._rooms) else ""
        return answered(sentences(_say(grade, room=the(room)), summary))

    def reword(self, decision: Decision, messages: list[Message]) -> list[Message]:
        if decision.chosen.intents or decision.given.is_spoken:
            return messages
        return [Reply(Verdict.IGNORED, _say("hint"), self._state, decision.chosen.text)]

    def on_quiet(self, now: float) -> list[Message]:
        return [Notice("sound_check", self._finish())] if now > self._until else []

    def _finish(self) -> str:
        self.leave(Leave.BACK)
        if not self._snr:
            return _say("none_heard")
        groups: dict[str, list[str]] = {"heard": [], "heard_faintly": [], "unheard": []}
        for room in self._rooms:
            snr = self._snr.get(room)
            key = "unheard" if snr is None else "heard" if snr >= FAINT else "heard_faintly"
            groups[key].append(the(room))
        told = [_say(key, rooms=listed(rooms)) for key, rooms in groups.items() if rooms]
        return sentences(*told, _say("cure") if len(groups["heard"]) < len(self._rooms) else "")


def _say(key: str, **slots: str) -> str:
    return say("sound_check", key, **slots)
