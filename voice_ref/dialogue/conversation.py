"""What every mode remembers from one input to the next: the open prompt, time out and timers."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from voice_ref.dialogue.inputs import Input
from voice_ref.dialogue.messages import Message, Notice, Outcome, Reply, Verdict, is_ignored
from voice_ref.dialogue.prompts import Intent, Menu, Prompt
from voice_ref.language.meaning import Request
from voice_ref.language.requests import after_call_word
from voice_ref.language.wording import sentences
from voice_ref.utterance import Utterance

# In seconds.
REMINDER = 30.0  # of quiet, before the referee says what it waits for
DWELL = 2.0  # of quiet after each scanned choice
STALE = 10.0  # after which a prompt can lapse
CALLED = 5.0  # for which the call word alone holds
BREATH = 1.0  # between two utterances that count as one breath
LONGEST_ANSWER = 3.0  # of voice
SOON = 6.0  # after a question, in which an utterance is probably its answer
CHAT_GAP = 12.0  # of quiet, after which a chat is over
CHAT = 2  # utterances of talk in a row, after which the next is probably talk too
LOUDER = 3.0  # decibels
NOT_REPEATED = ("warning", "commentary", "sound")
NEVER = float("-inf")


class Conversation:
    def __init__(self) -> None:
        self.prompt: Prompt | None = None
        self.paused = False
        self.last_said = ""
        self.last_refusal = ""  # since the match last changed
        self.asked_at = 0.0
        self.called_until = NEVER  # until then, no call word is needed
        self._unsaid = self._more = ""
        self._remind_at: float | None = None
        self._scan_at: float | None = None
        self._asked_again = False
        self._is_above_talk = False  # of the last call
        self._talk: deque[Utterance] = deque(maxlen=2 * CHAT + 1)  # since the last call

    def answer(self, intent: Intent) -> tuple[Intent, ...]:
        """What this sets going, if it answers the open prompt, which it then closes."""
        found = self.prompt.answer(intent) if self.prompt and isinstance(intent, Request) else ()
        if found:
            self.prompt = None
        return found

    def drop_aside(self, intents: Sequence[Intent]) -> None:
        """A question that was only an aside gives way to anything but its answer."""
        if self.prompt and self.prompt.is_aside and intents:
            first = intents[0]
            is_answer = isinstance(first, Request) and first.command in ("yes", "no", "answer")
            self.prompt = self.prompt if is_answer else None

    def note_outcome(self, outcome: Outcome, now: float, rest: Sequence[Intent] = ()) -> None:
        """`rest` is what followed in the same breath, and waits for the answer to a new prompt."""
        if outcome.prompt:
            waiting = () if outcome.verdict is Verdict.REFUSED else tuple(rest)
            self.prompt = replace(outcome.prompt, rest=waiting)
        elif outcome.closes:
            self.prompt = None
        if outcome.prompt or outcome.verdict is Verdict.APPLIED:  # which may ask for a Block
            self.asked_at, self._asked_again = now, False
        if outcome.verdict is Verdict.APPLIED:
            self._more = self.last_refusal = ""
        self.last_refusal = outcome.reason or self.last_refusal

    def note_input(self, given: Input, text: str, replies: Sequence[Reply], pause: float) -> None:
        """`replies` leave out ignored talk. For a slow speaker, no question lapses."""
        start, end = given.utterance.start, given.utterance.end
        self._is_above_talk = given.utterance.is_above_talk if replies else self._is_above_talk
        if any(reply.verdict is not Verdict.ASKED for reply in replies):
            self._talk.clear()
        elif given.is_spoken and not replies:
            if self._talk and start - self._talk[-1].end > CHAT_GAP:
                self._talk.clear()
            self._talk.append(given.utterance)
        if replies or self._remind_at is not None:
            self.remind_from(end)
        if self.prompt and self.prompt.lapses and start - self.asked_at > STALE:
            self.prompt = self.prompt if replies or pause else None
        if given.is_spoken and after_call_word(text) == ():
            self.called_until = end + CALLED + pause
        elif given.is_spoken and any(reply.verdict is Verdict.APPLIED for reply in replies):
            self.called_until = end + BREATH

    def is_in_chat(self, heard: Utterance) -> bool:
        """Whether it follows a run of talk, and is no louder."""
        talk = [one for one in self._talk if one is not heard]  # it may be noted already
        if len(talk) < CHAT or heard.start - talk[-1].end > CHAT_GAP:
            return False
        is_louder = heard.snr > max(one.snr for one in talk) + LOUDER
        return not (is_louder and heard.is_above_talk) and heard.start > self.called_until

    def may_ask_again(self, heard: Utterance) -> bool:
        """Once for each question, if these words may be an answer that was not made out."""
        is_television = self._is_above_talk and not heard.is_above_talk
        is_stray = heard.voiced > LONGEST_ANSWER or heard.start - self.asked_at > SOON
        if self._asked_again or is_television or is_stray or self.is_in_chat(heard):
            return False
        self._asked_again, self.asked_at = True, heard.end
        return True

    def note_said(self, messages: Sequence[Message]) -> None:
        """For "repeat". A scanned choice gets its full time after these."""
        spoken = (m for m in messages if not (isinstance(m, Notice) and m.kind in NOT_REPEATED))
        public = (m for m in spoken if not (isinstance(m, Reply) and m.is_private))
        if texts := [m.text for m in public if not is_ignored(m)]:
            self.last_said, self._scan_at = sentences(*texts) or self.last_said, None

    def expire(self, now: float, pause: float) -> None:
        """A prompt that takes any words cannot wait for other talk to show that it is stale."""
        if self.prompt and self.prompt.captures and now - self.asked_at > STALE * (1 + pause):
            self.prompt = None

    def next_scanned(self, now: float, pause: float) -> Menu | None:
        following = self.prompt.following if self.prompt else None
        self._scan_at = self._scan_at or now + DWELL + pause
        return following if now >= self._scan_at else None

    def remind_from(self, now: float) -> None:
        self._remind_at = now + REMINDER

    def take_reminder(self, now: float) -> bool:
        due = self._remind_at is not None and now >= self._remind_at
        self._remind_at = None if due else self._remind_at
        return due

    def set_paused(self, paused: bool) -> None:
        self.paused = paused

    def cut_short(self, unsaid: str) -> None:
        self._unsaid = unsaid

    def keep_for_more(self, text: str) -> None:
        self._more = text

    def take_rest(self, *, cut_first: bool) -> str:
        """What was cut short, or the rest of a long answer."""
        cut = self._unsaid if cut_first else ""
        text, self._unsaid, self._more = cut or self._more, "", self._more if cut else ""
        return text

    def forget_what_was_said(self, instead: str) -> None:
        self.last_said, self._unsaid, self._more = instead, "", ""
        self.last_refusal = ""
        if self.prompt and self.prompt.menu:
            self.prompt = None
