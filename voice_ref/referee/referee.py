"""The referee: takes what was heard or typed and the time, and returns what to say.

Words become deeds (`context`), and the `clerk` does them one by one. What follows a change is
added here: the bots' plays, a dealt hand, a hint, and the choices for those who pick.
"""

import random
from collections.abc import Collection, Iterator
from dataclasses import replace

from voice_ref.game.plays import Play
from voice_ref.game.state import State
from voice_ref.heard import Heard
from voice_ref.language.expected import UNKNOWN, Expected
from voice_ref.language.meaning import Call, Meaning, Request, Topic
from voice_ref.language.narration import briefly
from voice_ref.language.phrases import name_words
from voice_ref.language.requests import after_call_word
from voice_ref.language.wording import cards, say, sentences
from voice_ref.referee import answers, hands, hints, menu
from voice_ref.referee.attention import Attention
from voice_ref.referee.clerk import Clerk, Errands
from voice_ref.referee.context import BREATH
from voice_ref.referee.doubt import MAY_GO_ON, Taken, patience, weigh
from voice_ref.referee.match import Entry, Match
from voice_ref.referee.messages import Message, Notice, Reply, Verdict
from voice_ref.referee.opponent import bot_answers, bot_turns
from voice_ref.referee.preferences import Preferences
from voice_ref.referee.questions import Choice, Deed, Menu, Question
from voice_ref.referee.repeats import Applied, unless_repeated
from voice_ref.referee.umpire import Outcome

REMINDER = 30.0  # quiet seconds
CALLED = 5.0  # seconds for which the call word alone holds
DWELL = 2.0  # quiet seconds after each scanned choice
IN_TIME_OUT = {Topic.STOP, Topic.PLAY_ON, Topic.QUIT}
NEVER = float("-inf")


class Referee:
    def __init__(
        self,
        match: Match,
        preferences: Preferences | None = None,
        chance: random.Random | None = None,
        errands: Errands | None = None,
        secret: Collection[str] = (),
    ) -> None:
        self.preferences = preferences or Preferences()
        errands = {} if errands is None else errands
        self.clerk = Clerk(match, self.preferences, chance or random.Random(), errands, secret)
        self.attention = Attention(self.clerk)
        self.wake_at: float | None = None
        self._applied: Applied | None = None
        self._heard_until = self._called_until = NEVER
        self._scan_at: float | None = None

    @property
    def match(self) -> Match:
        return self.clerk.match

    @property
    def finished(self) -> bool:
        return self.clerk.finished

    @property
    def question(self) -> Question | None:
        return self.clerk.context.question

    def take_unsaved(self) -> list[Entry]:
        """What must be in the journal before the replies are announced."""
        entries = self.clerk.unsaved + self.match.unsaved
        self.clerk.unsaved, self.match.unsaved = [], []
        return entries

    def expected(self) -> Expected:
        return self.attention.expected()

    def greet(self, now: float) -> list[Message]:
        self.wake_at = now + REMINDER
        self.clerk.last_said = text = self._greeting()
        return self._told([Notice("greeting", text), *self._follow_up(self.match.state)])

    def read(self, line: str, now: float, typist: str | None = None) -> list[Message]:
        """The player who typed the line, if that is known, is who "I" is."""
        clerk = self.clerk
        if not line:
            return self._press(now)
        if clerk.learning:
            return self._learn(line, now)
        text = self.attention.typed(line)
        deeds, meaning = clerk.context.deeds(text, now, self.match, clerk.vocabulary, typed=True)
        deeds = self.attention.heeded(deeds, typist) if typist else deeds
        messages = self._act(Taken(line, deeds, meaning), now, now, typed=True)
        if _heeded(messages) or not isinstance(reply := messages[0], Reply):
            return [m for m in messages if not _is_ignored(m)]
        key = "hint_paused" if clerk.paused else "hint_same" if meaning.addition else "hint"
        key = "hint_over" if self.match.finished and not clerk.paused else key
        hint = reply.say or say("tell", key, example=answers.example(self.match))
        return [replace(reply, say=hint)]

    def hear(self, heard: Heard) -> list[Message]:
        if self.clerk.learning:
            return self._learn(heard.text.replace(UNKNOWN, ""), heard.end)
        taken = unless_repeated(self._weigh(heard), heard.start, self._applied)
        taken = replace(taken, deeds=self.attention.heeded(taken.deeds, heard.carrier))
        messages = self._act(taken, heard.start, heard.end, typed=False)
        if not (taken.deeds or self.clerk.paused) and len(after_call_word(heard.text) or ()) > 1:
            return [Reply(Verdict.ASKED, say("tell", "pardon"), self.match.state, heard.text)]
        if after_call_word(taken.text) == ():
            self._called_until = heard.end + CALLED + self.attention.pause
        elif any(reply.verdict is Verdict.APPLIED for reply in _heeded(messages)):
            self._called_until = heard.end + BREATH
        return [
            replace(m, say="") if isinstance(m, Reply) and _is_ignored(m) else m for m in messages
        ]

    def choices_for(self, player: str) -> tuple[Choice, ...]:
        """What this player can do now. The labels may give their hand away."""
        question = self.question
        asks = question and question.yes and not question.menu
        answer = menu.answers_to(question) if question and asks else ()
        if self.clerk.paused:
            return (*answer, menu.command(Topic.PLAY_ON))
        lesson = self.clerk.lesson if player == self.clerk.due else ()
        return (*answer, *lesson, *menu.choices_for(self.match, player))

    def choose(self, choice: Choice, now: float) -> list[Message]:
        return self._act(Taken("", choice.deeds, Meaning()), now, now, typed=True)

    def patience(self, heard: Heard) -> float:
        seconds = MAY_GO_ON if self.clerk.learning else patience(self._weigh(heard))
        return seconds + self.attention.pause / (1 if seconds else 2)

    def tick(self, now: float) -> list[Message]:
        clerk, question, state = self.clerk, self.question, self.match.state
        if clerk.paused:
            return []
        if question and question.following:
            self._scan_at = self._scan_at or now + DWELL + self.attention.pause
            return self._told([self._offer(question.following)]) if now >= self._scan_at else []
        if state.turn.bot and not (state.winner or state.waiting):
            return self._told(list(self._follow_up(state)))
        if self.wake_at is None or now < self.wake_at:
            return []
        self.wake_at = None
        if self.match.finished or self.preferences.settings.detail < 0:
            return []
        prompt = question.prompt if question and question.call else ""
        return [Notice("reminder", sentences(answers.standing(state), prompt))]

    def _greeting(self) -> str:
        match, settings = self.match, self.preferences.settings
        if self.clerk.last_said:  # back from another conversation
            return answers.opening(match)
        key = "title" if settings.detail < 0 else "seated" if settings.seated else "greeting"
        is_open = hands.open_hands(match.state, self.clerk.secret) if not match.steps else ""
        return sentences(say("tell", key), is_open, answers.opening(match))

    def _weigh(self, heard: Heard) -> Taken:
        clerk, call_word = self.clerk, self.preferences.call_word
        call_word &= heard.start > self._called_until
        fitted = self.attention.heard(heard)
        return weigh(fitted, clerk.context, self.match, clerk.vocabulary, call_word=call_word)

    def _press(self, now: float) -> list[Message]:
        if not self.preferences.scans(self.clerk.chooser):
            return []
        topic = Topic.YES if self.question and self.question.yes else Topic.CHOICES
        topic = Topic.PLAY_ON if self.clerk.paused and not self.question else topic
        return self.choose(Choice("", (Request(topic),)), now)

    def _learn(self, text: str, now: float) -> list[Message]:
        request, self.clerk.learning = self.clerk.learning, None
        word = " ".join(name_words(text))
        cancels = not (request and word) or word == Topic.CANCEL
        deed = replace(request, word=word) if request and not cancels else Request(Topic.CANCEL)
        return self._act(Taken(text, (deed,), Meaning()), now, now, typed=True)

    def _act(self, taken: Taken, start: float, end: float, *, typed: bool) -> list[Message]:
        clerk, before = self.clerk, self.match.state
        runs_on = not typed and start - self._heard_until <= BREATH
        deeds, plays = list(taken.deeds), list[Play]()
        if clerk.paused and deeds and not self._heeded_in_time_out(deeds[0]):
            deeds = []
        messages: list[Message] = []
        while deeds:
            if answer := self._answer(deed := deeds.pop(0)):
                deeds[:0] = answer
                clerk.context = replace(clerk.context, question=None)
                continue
            count = len(self.match.steps)
            outcome = self._do(deed, runs_on=runs_on)
            plays += [s.act for s in self.match.steps[count:] if isinstance(s.act, Play)]
            clerk.context = clerk.context.after(deed, outcome, tuple(deeds), self.match, end)
            messages.append(Reply(outcome.verdict, outcome.say, self.match.state, taken.text))
            if outcome.verdict is Verdict.APPLIED:
                runs_on, clerk.more = True, ""
                messages += bot_answers(self.match)
            if outcome.question or outcome.verdict is Verdict.REFUSED or clerk.finished:
                break
        self._note_time(_heeded(messages), taken.meaning, start, end, typed=typed)
        if plays and not typed:
            self._applied = Applied(taken.text, tuple(plays), end)
        if _heeded(messages) and not (clerk.paused or clerk.finished or clerk.wish):
            messages += self._follow_up(None if self.match.state == before else before)
        return self._told(messages) or [Reply(Verdict.IGNORED, "", self.match.state, taken.text)]

    def _answer(self, deed: Deed) -> tuple[Deed, ...]:
        """What this deed sets going, if it answers the open question."""
        question = self.question
        if not (question and isinstance(deed, Request)):
            return ()
        if deed.topic is Topic.YES and question.yes:
            return (*question.yes, *question.rest)
        if deed.topic in (Topic.NO, Topic.MORE, Topic.SKIP) and question.following:
            return (question.following,)
        if deed.topic is Topic.MORE and question.numbers and (rest := menu.rest_of(question)):
            return (rest,)
        if deed.topic is Topic.PICK and 0 < (deed.number or 0) <= len(question.numbers):
            self.clerk.by_number.add(self.clerk.chooser)
            return question.numbers[(deed.number or 0) - 1].deeds
        return ()

    def _do(self, deed: Deed, *, runs_on: bool) -> Outcome:
        """Do the deed, and word its outcome at the length that is wanted."""
        match, chooser = self.match, self.clerk.chooser
        count, before = len(match.steps), match.state
        outcome = self.clerk.do(deed, runs_on=runs_on)
        made = [step.act for step in match.steps[count:] if isinstance(step.act, Play)]
        is_one_play = len(made) == 1 and isinstance(deed, Call | Play)
        if not is_one_play or match.done[-1][0].rewound or outcome.question:
            return outcome
        if isinstance(deed, Call) and deed.letters:
            self.clerk.by_number.discard(chooser)
        hints.practise(self.preferences, before, made[0])
        state, detail = match.state, self.preferences.settings.detail
        if detail < 0:
            return replace(outcome, say=briefly(match.game, before, made[0], state))
        if detail > 0 and not (state.waiting or state.winner):
            left = say(
                "tell", "has_cards", player=state.turn.name, cards=cards(state.turn.cards_left)
            )
            return replace(outcome, say=sentences(outcome.say, answers.positions(state), left))
        return outcome

    def _follow_up(self, before: State | None) -> Iterator[Message]:
        """What is said unprompted after a reply. `before` is given if the match has changed."""
        if before:
            yield from bot_turns(self.match)
            yield from (Notice(kind, text) for kind, text in self._remarks(before) if text)
        clerk, question = self.clerk, self.question
        if not clerk.picks(clerk.chooser) or clerk.learning:
            return
        if question is None:
            yield self._offer(None)
        elif question.yes and not question.menu:
            yield self._offer(Menu(menu.answers_to(question)))

    def _remarks(self, before: State) -> Iterator[tuple[str, str]]:
        match, clerk = self.match, self.clerk
        state, me, detail = match.state, match.state.turn, self.preferences.settings.detail
        if state.winner and match.dispute and not before.winner:
            yield "settled", say("tell", "settled", dispute=match.dispute, player=state.winner.name)
        if state.winner or state.waiting or self.question:
            return
        fresh = state.clock != before.clock or state == before or not match.steps
        changed = detail >= 0 and me.cards_left and me.pockets != before.turn.pockets
        if hands.is_open(me, clerk.secret) and (fresh or changed):
            yield "hand", hands.hand(me, clerk.secret)
        if detail >= 0 and not clerk.picks(me.name):
            yield "hint", hints.hint(self.preferences, match.game, before, clerk.aloud)

    def _offer(self, choices: Menu | None) -> Notice:
        outcome = self.clerk.offer(choices)
        self.clerk.context = replace(self.clerk.context, question=outcome.question)
        return Notice("choices", outcome.say)

    def _told(self, messages: list[Message]) -> list[Message]:
        """Note the messages for "repeat". A scanned choice gets its full time after them."""
        if texts := [m.text for m in messages if not _is_ignored(m)]:
            self.clerk.last_said = sentences(*texts) or self.clerk.last_said
            self._scan_at = None
        return messages

    def _heeded_in_time_out(self, deed: Deed) -> bool:
        topics = IN_TIME_OUT | ({Topic.YES, Topic.NO, Topic.CANCEL} if self.question else set())
        return isinstance(deed, Request) and deed.topic in topics

    def _note_time(
        self, heeded: list[Reply], meaning: Meaning, start: float, end: float, *, typed: bool
    ) -> None:
        if heeded or self.wake_at is not None:
            self.wake_at = end + REMINDER
        applied = any(reply.verdict is Verdict.APPLIED for reply in heeded)
        if applied:
            self._applied = None
        if heeded or typed:
            self._heard_until = end if applied and not typed else NEVER
        # For a slow speaker, no question grows stale.
        start = NEVER if self.attention.pause else start
        self.clerk.context = self.clerk.context.leading_on(
            meaning, start, end, heeded=bool(heeded), typed=typed
        )


def _is_ignored(message: Message) -> bool:
    return isinstance(message, Reply) and message.verdict is Verdict.IGNORED


def _heeded(messages: list[Message]) -> list[Reply]:
    return [m for m in messages if isinstance(m, Reply) and not _is_ignored(m)]
