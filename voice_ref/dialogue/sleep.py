"""The service's mode while it waits to be called."""

from functools import cache
from itertools import product

from voice_ref.dialogue.messages import Message, Notice, Outcome, Reply, Verdict, answered, heeded
from voice_ref.dialogue.mode import Decision, Leave, Shared
from voice_ref.dialogue.phrase_list import PhraseList, PhraseMode
from voice_ref.dialogue.prompts import Intent
from voice_ref.language.meaning import Request
from voice_ref.language.phrases import bare_words, expand, load
from voice_ref.language.requests import usual_call_word
from voice_ref.language.wording import say
from voice_ref.utterance import Utterance

WAKE = Request("wake")


def is_wake_call(text: str) -> bool:
    return bare_words(text) == bare_words(load("appliance")["asleep"]["usual"])


@cache
def _wake_phrases() -> PhraseList:
    asleep = load("appliance")["asleep"]
    names, wishes = expand(asleep["name"]), expand(asleep["wish"])
    calls = [f"{a} {b}" for pair in product(names, wishes) for a, b in (pair, pair[::-1])]
    return PhraseList({WAKE: [asleep["usual"]] * (len(calls) // 4) + calls})


class SleepMode(PhraseMode):
    def __init__(self, shared: Shared, *, announces: bool) -> None:
        super().__init__(shared, _wake_phrases())
        self._announces = announces

    def greet(self, now: float) -> list[Message]:
        return [Notice("asleep", say("sleep", "asleep"))] if self._announces else []

    def heard(self, heard: Utterance) -> Request | None:
        return self.phrases.heard(heard) or self.phrases.within(heard, usual_call_word())

    def typed(self, line: str) -> Request | None:
        called = f"{usual_call_word()} {line}"
        return (self.phrases.typed(line) or self.phrases.typed(called)) if line else WAKE

    def perform(self, intent: Intent) -> Outcome:
        self.leave(Leave.SET_UP)
        return answered(say("sleep", "awake"))

    def reword(self, decision: Decision, messages: list[Message]) -> list[Message]:
        """Talk gets no reply at all, so that nothing overheard is shown or logged."""
        if decision.chosen.intents or decision.given.is_spoken:
            return list(heeded(messages))
        return [Reply(Verdict.IGNORED, say("sleep", "hint"), None, decision.chosen.text)]
