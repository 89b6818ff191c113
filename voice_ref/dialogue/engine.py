"""The one dialogue engine. Every input is interpreted once, and that decision is then committed.

The current mode says what words mean and performs intents. What all modes do alike is here and in
`conversation`: answers to the open prompt, time out, scanning, reminders and "repeat".
"""

import logging
import random
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, replace

from voice_ref.dialogue.candidates import Candidate
from voice_ref.dialogue.commands import works_in_time_out
from voice_ref.dialogue.inputs import Input
from voice_ref.dialogue.interview.draft import Memory
from voice_ref.dialogue.interview.mode import InterviewMode
from voice_ref.dialogue.loud_room import LoudRoom
from voice_ref.dialogue.match.mode import MatchMode
from voice_ref.dialogue.match.secrecy import conceal
from voice_ref.dialogue.messages import Message, Notice, Reply, Verdict, answered, heeded
from voice_ref.dialogue.mode import Decision, Mode, Shared
from voice_ref.dialogue.modes import Modes
from voice_ref.dialogue.preferences import Preferences
from voice_ref.dialogue.show.announcer import Announcer
from voice_ref.dialogue.sleep import is_wake_call
from voice_ref.game.history import MatchSnapshot
from voice_ref.game.state import State
from voice_ref.language.expected import Expected, answer_phrases
from voice_ref.language.meaning import Request
from voice_ref.language.wording import say, sentences
from voice_ref.utterance import Finality, Hypothesis, Utterance

# Seconds in which nothing is said to a referee that can sleep. Talk does not count.
LONG_QUIET = 20 * 60.0
UNANSWERED = 5 * 60.0  # outside a match; set-up keeps its place

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Response:
    messages: list[Message]
    finality: Finality


@dataclass(frozen=True)
class Snapshot:
    """What a screen shows. It never changes, so any thread may read it."""

    match: MatchSnapshot | None = None
    secret: frozenset[str] = frozenset()
    question: str = ""
    paused: bool = False


class Engine:
    def __init__(
        self,
        preferences: Preferences,
        read_memory: Callable[[], Memory] | None = None,
        chance: random.Random | None = None,
        *,
        sleeps: bool = False,
    ) -> None:
        """Without `read_memory`, the engine stays in the mode that is opened."""
        self.preferences, self._app_commands = preferences, dict[str, Callable[[], str]]()
        chance = chance or random.Random()
        # It draws from a copy, so that the commentary never changes a deal.
        self.announcer = Announcer(copy(chance), preferences)
        shared = Shared(preferences, chance, self._app_commands, self.announcer)
        self.modes = Modes(shared, read_memory, sleeps=sleeps)
        self._latest: Decision | None = None  # while nothing has changed since it was made
        self._heeded_at, self._loud_room = 0.0, LoudRoom()

    @property
    def mode(self) -> Mode:
        return self.modes.current

    @property
    def playing(self) -> MatchMode | None:
        """The match or lesson that the players are in, if they are in one."""
        return self.mode if isinstance(self.mode, MatchMode) else None

    @property
    def state(self) -> State | None:
        return self.playing.state if self.playing else None

    @property
    def finished(self) -> bool:
        return self.modes.ended

    def add_command(self, name: str, answer: Callable[[], str]) -> None:
        self._app_commands[name] = answer

    def note_seats(self, seated: Iterable[str]) -> None:
        """The page is served, and these players have seats on it."""
        self.preferences.note_seats(frozenset(seated))
        self._latest = None

    def conceal(self, player: str) -> list[Message]:
        """For a player who has just sat down."""
        real, self._latest = self.modes.match, None
        if not (real and real.state.has(player)):
            return []
        was_open = player not in real.match.secret
        is_fresh = conceal(real.match, self.preferences, player)
        prompt = real.conversation.prompt
        if prompt and prompt.yes == (Request("open_hand", player),):
            real.conversation.note_outcome(answered("", closes=True), 0.0)
        if was_open and player in real.match.secret:
            real.conversation.forget_what_was_said(real.standing())
        told = say("arranged", "fresh_hand", player=player)
        return [Notice("notice", told, real.state)] if is_fresh else []

    def snapshot(self) -> Snapshot:
        if not self.playing:
            return Snapshot()
        prompt, paused = self.mode.conversation.prompt, self.mode.conversation.paused
        match = self.playing.match.snapshot()
        return Snapshot(match, self.playing.match.secret, prompt.text if prompt else "", paused)

    def expected(self) -> Expected:
        return self.mode.expected()

    def greet(self, now: float) -> list[Message]:
        messages = self.mode.greet(now)
        self.mode.conversation.remind_from(now)
        self.mode.conversation.note_said(messages)
        return self._move_on(messages, now)

    def wait_after(self, heard: Utterance) -> float:
        """How many seconds of quiet should follow these words before they count as finished."""
        return self.interpret(Input.spoken(heard)).wait

    def is_doubtful(self, heard: Utterance) -> bool:
        """Whether the second listener should hear these words too."""
        return self.interpret(Input.spoken(heard)).is_doubtful

    def due_answers(self, *, interrupts: bool) -> Sequence[str]:
        """What a short utterance most likely is, while a question is open or the referee speaks."""
        due = self.mode.due_answers()
        return (*due, *answer_phrases(["any"])) if due or interrupts else ()

    def handle(self, given: Input) -> Response:
        return self.commit(self.interpret(given))

    def interpret(self, given: Input) -> Decision:
        # The merger says whose phone heard it only after the wait has been asked for.
        anonymous = replace(given, utterance=replace(given.utterance, carrier=None))
        if not (self._latest and self._latest.given == anonymous):
            try:
                self._latest = self._interpret(anonymous)
            except Exception:
                log.exception("These words could not be understood: %r", given.utterance.text)
                self._latest = Decision(anonymous, Candidate(Hypothesis("")), has_failed=True)
        return replace(self._latest, given=given)

    def commit(self, decision: Decision) -> Response:
        """A fault is logged, and play goes on from the last whole change."""
        text = decision.given.utterance.text
        if not decision.has_failed:
            try:
                return self._commit(decision)
            except Exception:
                log.exception("These words could not be carried out: %r", text)
        self._latest = None
        said = sentences(say("tell", "fault"), self.playing.standing() if self.playing else "")
        return Response([Reply(Verdict.ASKED, said, self.state, text)], Finality.SETTLED)

    def _commit(self, decision: Decision) -> Response:
        mode, conversation, given = self.mode, self.mode.conversation, decision.given
        was_asking = conversation.prompt is not None or not self.playing
        messages = self._perform(decision)
        replies = heeded(messages)
        conversation.note_input(given, decision.chosen.text, replies, mode.pause)
        messages = mode.follow_up(decision, messages)
        messages = messages or [Reply(Verdict.IGNORED, "", mode.state, decision.chosen.text)]
        conversation.note_said(messages)
        draft = mode.draft if isinstance(mode, InterviewMode) else None
        messages = [
            replace(message, why=decision.why, draft=draft)
            if isinstance(message, Reply)
            else message
            for message in mode.reword(decision, messages)
        ]
        if given.is_spoken and self._loud_room.is_news(decision):
            key = "too_loud_called" if self.preferences.call_word else "too_loud"
            messages.insert(0, Notice("notice", say("tell", key)))
        verdicts = {reply.verdict for reply in heeded(messages)}
        # Set-up asks again at whatever it hears, so a television could keep it awake for ever.
        if verdicts - ({Verdict.ASKED} if isinstance(mode, InterviewMode) else set()):
            self._heeded_at = given.utterance.end
        messages = self._move_on(messages, given.utterance.end)
        return Response(messages, _finality(verdicts, was_asking=was_asking))

    def tick(self, now: float) -> list[Message]:
        """To be called several times a second, but only while nobody speaks."""
        mode, conversation = self.mode, self.mode.conversation
        conversation.expire(now, mode.pause)
        idle = now - self._heeded_at > (LONG_QUIET if self.playing else UNANSWERED)
        if idle and self.modes.sleeps and not self.modes.asleep:
            return self.modes.sleep().greet(now)
        if conversation.paused or self.finished:
            return []
        if not (conversation.prompt and conversation.prompt.following):
            messages = mode.on_quiet(now)
        elif following := conversation.next_scanned(now, mode.pause):
            conversation.note_outcome(outcome := mode.perform(following), now)
            messages = [Notice(mode.scan_event, outcome.say)]
        else:
            return []
        if messages:
            conversation.note_said(messages)
            return self._move_on(messages, now)
        text = mode.reminder() if conversation.take_reminder(now) else ""
        return [Notice("reminder", text)] if text else []

    def _interpret(self, given: Input) -> Decision:
        intents, mode = given.intents, self.mode
        mode.conversation.expire(given.utterance.start, mode.pause)
        if self.playing and self.modes.sleeps and is_wake_call(given.utterance.text):
            # Whoever says it cannot know that the referee is still awake.
            intents = (Request("rematch" if self.playing.match.finished else "play_on"),)
        if intents:
            return Decision(given, Candidate(Hypothesis(""), intents))
        return mode.interpret(given)

    def _perform(self, decision: Decision) -> list[Message]:
        mode, conversation = self.mode, self.mode.conversation
        intents, messages = list(mode.begin(decision)), list[Message]()
        if (
            conversation.paused
            and intents
            and not works_in_time_out(intents[0], conversation.prompt)
        ):
            return []
        while intents:
            if refusal := mode.why_barred(intents[0], decision.given.barred):
                text = decision.chosen.text
                return [
                    *messages,
                    Reply(Verdict.REFUSED, refusal, mode.state, text, is_private=True),
                ]
            if answer := conversation.answer(intent := intents.pop(0)):
                intents[:0] = answer
                if isinstance(intent, Request) and intent.command == "pick":
                    mode.on_pick()
                continue
            outcome = mode.perform(intent)
            if outcome.verdict is Verdict.REFUSED and intents and messages and not outcome.prompt:
                outcome = replace(outcome, say=sentences(outcome.say, say("tell", "rest_dropped")))
            reply = Reply(outcome.verdict, outcome.say, mode.state, decision.chosen.text)
            if mode.is_private(outcome, decision.given):  # it must leave no trace for others
                return [*messages, replace(reply, is_private=True)]
            conversation.note_outcome(outcome, decision.given.utterance.end, intents)
            messages.append(reply)
            if outcome.verdict is Verdict.APPLIED:
                messages += mode.after_change()
            if outcome.prompt or outcome.verdict is Verdict.REFUSED or mode.leaving:
                break
        return messages

    def _move_on(self, messages: list[Message], now: float) -> list[Message]:
        """The messages, and the greeting of the next mode if they end this one."""
        self._latest = None
        return messages + self.greet(now) if self.modes.move_on() else messages


def _finality(verdicts: set[Verdict], *, was_asking: bool) -> Finality:
    # After an answer, a question may be the next one, which the same words must not answer.
    if verdicts - (set() if was_asking else {Verdict.ASKED, Verdict.REFUSED}):
        return Finality.SETTLED
    return Finality.REFUSED if Verdict.REFUSED in verdicts else Finality.OPEN
