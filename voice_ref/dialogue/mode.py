"""What the engine asks of a mode: sleep, the interview, a match, the lesson or the sound check."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, ClassVar

from voice_ref.dialogue.candidates import Candidate
from voice_ref.dialogue.confidence import Confidence
from voice_ref.dialogue.conversation import Conversation
from voice_ref.dialogue.inputs import Input
from voice_ref.dialogue.messages import Explanation, Message, Outcome, answered
from voice_ref.dialogue.preferences import Preferences
from voice_ref.dialogue.prompts import Intent
from voice_ref.dialogue.show.announcer import Announcer
from voice_ref.game.state import State
from voice_ref.language.expected import Expected, answer_phrases
from voice_ref.language.meaning import Call, Request, Verb
from voice_ref.language.requests import after_call_word, from_call_word
from voice_ref.language.wording import sentences
from voice_ref.utterance import Hypothesis, Utterance

Handler = Callable[[Any, Request], Outcome]  # is given the mode


class Leave(Enum):
    """Why a mode ends. modes.py says where each leads."""

    QUIT = auto()
    BACK = auto()
    START = auto()
    LESSON = auto()
    SOUND_CHECK = auto()
    SET_UP = auto()


@dataclass(frozen=True)
class Shared:
    """What all modes of one referee have in common."""

    preferences: Preferences
    chance: random.Random  # for the shuffle
    app_commands: Mapping[str, Callable[[], str]]  # those that need I/O, such as "show the board"
    announcer: Announcer


@dataclass(frozen=True)
class Decision:
    """What an input means, worked out once. Making one changes nothing."""

    given: Input
    chosen: Candidate
    wait: float = 0.0  # seconds of quiet after which the utterance counts as finished
    why: Explanation | None = None
    is_doubtful: bool = False  # a transcript by the second listener could change it
    confidence: Confidence = Confidence.APPLY
    has_failed: bool = False  # by a fault of the program's

    @property
    def is_unsure(self) -> bool:
        """It was likely a call, but could not be made out for certain."""
        return self.confidence in (Confidence.ASK, Confidence.UNCLEAR)


class Mode(ABC):
    section: ClassVar[str] = "tell"  # of replies/, for what every mode says in its own words
    scan_event: ClassVar[str] = "choices"
    need_no_call_word: ClassVar[tuple[str, ...]] = ("yes", "no", "pick")  # if a prompt is open

    def __init__(self, shared: Shared, handlers: Mapping[str, Handler] | None = None) -> None:
        self.shared, self.preferences, self.handlers = shared, shared.preferences, handlers or {}
        self.conversation = Conversation()
        self.leaving: Leave | None = None
        self.left_by: Request | None = None

    @abstractmethod
    def expected(self) -> Expected:
        """What to listen for. It is asked often, and is the same object until that changes."""

    @abstractmethod
    def greet(self, now: float) -> list[Message]: ...

    @abstractmethod
    def interpret(self, given: Input) -> Decision:
        """Of speech or a typed line."""

    @abstractmethod
    def perform(self, intent: Intent) -> Outcome: ...

    @abstractmethod
    def reword(self, decision: Decision, messages: list[Message]) -> list[Message]:
        """The replies as they are given, with a hint for what was not understood."""

    @property
    def state(self) -> State | None:
        return None

    @property
    def pause(self) -> float:
        """The further seconds of quiet that the slowest of those who may speak needs."""
        return 0.0

    @property
    def takes_any_words(self) -> bool:
        return False

    def due_answers(self) -> Sequence[str]:
        prompt = self.conversation.prompt
        if not prompt or prompt.captures:
            return ()
        kinds = {"yes_or_no": prompt.yes, "number": prompt.numbers}
        return answer_phrases(kind for kind, answers in kinds.items() if answers)

    def begin(self, decision: Decision) -> tuple[Intent, ...]:
        """The intents to perform."""
        return decision.chosen.intents

    def why_barred(self, intent: Intent, barred: frozenset[str]) -> str:
        """Why a page may not do this, if it would act for one of these players."""
        return ""

    def is_private(self, outcome: Outcome, given: Input) -> bool:
        """Whether only the page that gave the input may be told."""
        return False

    def after_change(self) -> Iterable[Message]:
        """What comes between an applied intent and the next."""
        return ()

    def follow_up(self, decision: Decision, messages: list[Message]) -> list[Message]:
        """With what is said unprompted once all of an input is done."""
        return messages

    def on_pick(self) -> None:
        """A choice was picked by its number."""
        return

    def on_quiet(self, now: float) -> list[Message]:
        return []

    def standing(self) -> str:
        """What the mode waits for."""
        return ""

    def reminder(self) -> str:
        return ""

    def restate(self, text: str) -> Outcome:
        return answered(sentences(text, self.standing()))

    def leave(self, why: Leave | None, request: Request | None = None) -> None:
        self.leaving, self.left_by = why, request

    def from_the_call_word(self, words: Hypothesis) -> Hypothesis:
        """Where the call word is in use, what comes before it is other people's talk."""
        is_used = self.preferences.call_word
        return replace(words, text=from_call_word(words.text)) if is_used else words

    def addressed(self, candidate: Candidate, heard: Utterance) -> Candidate:
        """The candidate, or talk in its place if it needs the call word and lacks it."""
        prompt = self.conversation.prompt
        if not self.preferences.call_word or heard.start <= self.conversation.called_until:
            return candidate
        match candidate.intents[:1]:
            case [Call(verb=Verb.BLOCK | Verb.NO_BLOCK) | Request(command="stop")]:
                return candidate
            case [Request(command=command)] if prompt and command in self.need_no_call_word:
                return candidate
        completes = prompt and candidate.meaning.addition
        called = after_call_word(candidate.text) is not None
        return candidate if completes or called else candidate.as_talk()
