"""Set-up as a mode of the dialogue.

Words become requests (`interpret`), each request makes a new draft (`answering` and `commands`),
and once the whole breath is taken the draft decides the next question (`agenda`). `history` keeps
the drafts.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from voice_ref.dialogue.candidates import Candidate, Hearing
from voice_ref.dialogue.confidence import Confidence, weigh, weigh_typed
from voice_ref.dialogue.hearing import hearing_of
from voice_ref.dialogue.house.names import fighters
from voice_ref.dialogue.house.refusals import RefusedError
from voice_ref.dialogue.house.telling import ask_about, read_back
from voice_ref.dialogue.house.usual import NO_HOUSE
from voice_ref.dialogue.inputs import Input
from voice_ref.dialogue.interview import touch, wording
from voice_ref.dialogue.interview.agenda import Agenda
from voice_ref.dialogue.interview.answering import DraftStep, fits, take_facts
from voice_ref.dialogue.interview.beginning import afresh
from voice_ref.dialogue.interview.commands import take_request
from voice_ref.dialogue.interview.corrections import corrected
from voice_ref.dialogue.interview.draft import (
    SPELLING,
    YES_OR_NO,
    Ask,
    Draft,
    Memory,
    Presets,
    Progress,
    Question,
)
from voice_ref.dialogue.interview.expected import expected_at
from voice_ref.dialogue.interview.history import DraftHistory
from voice_ref.dialogue.interview.interpret import AnswerInterpreter, wait_after
from voice_ref.dialogue.interview.touch import EditorChange
from voice_ref.dialogue.messages import (
    Message,
    Notice,
    Outcome,
    Reply,
    Verdict,
    answered,
    asked,
    heeded,
    refused,
)
from voice_ref.dialogue.mode import Decision, Handler, Leave, Mode, Shared
from voice_ref.dialogue.preferences import PAUSE_STEP
from voice_ref.dialogue.prompts import Choice, Confirmed, Intent, Menu, ModeIntent, Prompt, scanned
from voice_ref.game.house import House
from voice_ref.game.house_changes import HouseToSave
from voice_ref.game.lineup import Lineup
from voice_ref.language.expected import Expected, answer_phrases
from voice_ref.language.facts import ALSO, About, Fact
from voice_ref.language.meaning import NO, YES, Request, stating
from voice_ref.language.phrases import spoken
from voice_ref.language.requests import after_call_word, without_call_word
from voice_ref.language.vocabulary import Vocabulary, vocabulary_of
from voice_ref.language.wording import say, sentences
from voice_ref.utterance import Hypothesis

LONGEST_READ_BACK = 26  # words, before the next question
MOST_PARDONS = 2  # in a row; talk that goes on is not nagged


@dataclass(frozen=True)
class _Mending(ModeIntent):
    """This statement in place of the last answer."""

    request: Request


@dataclass(frozen=True)
class _Agreed(ModeIntent):
    """A draft that has had its "yes" to what it takes out of the saved house."""

    step: DraftStep
    mends: bool = False
    then: tuple[Intent, ...] = ()


class InterviewMode(Mode):
    section, scan_event = "interview", "choice"

    def __init__(
        self, shared: Shared, handlers: Mapping[str, Handler], presets: Presets, memory: Memory
    ) -> None:
        super().__init__(shared, handlers)
        self.lineup: Lineup | None = None
        self.goes_on = False  # the match from which it was opened, changed as `lineup` says
        opened = (presets.house, presets.current and presets.current.house)
        files = {house.file: house for house in opened if house and house.file} | memory.files
        memory = replace(memory, saved=dict(memory.saved), files=files)
        self.agenda = Agenda(presets, memory, self.preferences)
        self.history = DraftHistory(self.agenda)
        self._misses = self._names_offered = 0
        self._is_plain = True  # of the input that is being committed
        self._expected: tuple[object, Expected] | None = None

    @property
    def draft(self) -> Draft:
        return self.history.draft

    @property
    def question(self) -> Question:
        return self.history.question

    @property
    def vocabulary(self) -> Vocabulary:
        draft, houses = self.draft, tuple(self.agenda.memory.houses)
        told = ((fact.value, fact.of) for fact in draft.aliases if fact.holds)
        aliases = (*self.preferences.aliases(draft.names), *told)
        aliases = tuple(pair for pair in aliases if pair[1] in draft.names)
        return vocabulary_of(draft.house, tuple(draft.names), aliases=aliases, houses=houses)

    @property
    def missing(self) -> list[str]:
        """What the draft lacks for a match."""
        is_on = self.agenda.goes_on(self.draft)
        return (touch.missing_from_house if is_on else touch.missing)(self.draft)

    @property
    def is_confirming(self) -> bool:
        return bool(self.conversation.prompt and self.conversation.prompt.confirms)

    @property
    def pause(self) -> float:
        return PAUSE_STEP * self.history.settings.pause(self.draft.people)

    @property
    def takes_any_words(self) -> bool:
        return self.question.ask is Ask.DISPUTE

    def take_unsaved(self) -> list[HouseToSave | Progress]:
        return self.history.take_unsaved()

    def expected(self) -> Expected:
        key = (self.vocabulary, self.question, self.preferences.call_word)
        if self._expected is None or self._expected[0] != key:
            numbers = len(self._prompt().numbers)
            self._expected = key, expected_at(*key, self.handlers, self.standing(), numbers)
        return self._expected[1]

    def due_answers(self) -> Sequence[str]:
        is_closed = self.is_confirming or self.question.ask in YES_OR_NO
        return answer_phrases(["yes_or_no"] if is_closed else [])

    def greet(self, now: float) -> list[Message]:
        troubles = (say("interview", "unreadable", cause=c) for c in self.agenda.memory.troubles)
        said = sentences(self.preferences.take_safety_line(), self.history.greeting)
        if opening := self.agenda.presets.opening:
            outcome = self.perform(opening)
            self.conversation.note_outcome(outcome, now)
            said = sentences(said if not opening.facts else "", outcome.say)
        said = sentences(said, self._go_on(now))
        return [*(Notice("warning", text) for text in troubles), Notice("greeting", said)]

    def standing(self) -> str:
        prompt = self._prompt()
        question = "" if prompt.confirms else wording.prompt(self.question, self.draft, self.agenda)
        return sentences(question, prompt.text)

    def reminder(self) -> str:
        return sentences(wording.help_with(self.question), self.standing())

    def restate(self, text: str) -> Outcome:
        return answered(text)  # the question follows whatever is said

    def interpret(self, given: Input) -> Decision:
        heard = given.utterance
        if not (given.is_spoken or heard.text):
            return Decision(given, Candidate(heard.hypotheses[0], self._switch_pressed()))
        if given.is_spoken:
            weighed = weigh(self.hearing(given))
        else:
            typed = self._candidate(self.interpreter(given), heard.hypotheses[0])
            weighed = weigh_typed(typed, in_set_up=True)
        chosen = weighed.candidate
        wait = wait_after(chosen, self.question.ask) + self.pause
        if weighed.confidence is Confidence.ASK and not self.conversation.paused:
            chosen = self._asked_about(chosen)
        is_doubtful = not weighed.is_obvious or bool(_facts_in(chosen.intents))
        return Decision(given, chosen, wait, weighed.why, is_doubtful, weighed.confidence)

    def interpreter(self, given: Input) -> AnswerInterpreter:
        stated, is_typed = self.history.stated, not given.is_spoken
        return AnswerInterpreter(
            self.question, self.vocabulary, stated, self.handlers, self.is_confirming, is_typed
        )

    def hearing(self, given: Input) -> Hearing:
        interpreter, heard = self.interpreter(given), given.utterance
        question = wording.prompt(self.question, self.draft, self.agenda)
        is_echo = spoken(heard.text).endswith(spoken(question))

        def candidate(words: Hypothesis, freely: bool) -> Candidate:
            if is_echo:
                return Candidate(words)
            return self.addressed(
                self._candidate(interpreter, self.from_the_call_word(words), freely), heard
            )

        return hearing_of(heard, candidate, self.vocabulary, self.conversation, awaits_answer=True)

    def begin(self, decision: Decision) -> tuple[Intent, ...]:
        self._is_plain = decision.chosen.meaning.is_plain
        return self._in_context(decision.chosen.intents)

    def perform(self, intent: Intent) -> Outcome:
        self._misses = 0
        try:
            match intent:
                case Prompt():
                    return asked(intent)
                case Menu():
                    prompt = self._fresh_prompt(intent.at)
                    return Outcome(Verdict.ANSWERED, prompt.text, prompt)
                case Request():
                    return self.handlers[intent.command](self, intent)
                case Confirmed(Request(command="quit")):
                    self.leave(Leave.QUIT)
                    return answered(say("interview", "goodbye"))
                case Confirmed():
                    self.history.add(DraftStep(afresh(self.agenda)))
                    return _applied(say("interview", "cleared"))
                case _Mending(request):
                    return self.take(request, mends=True)
                case _Agreed(step, mends, then):
                    self.history.add(
                        replace(step, draft=self.history.agreed(step.draft)), mends=mends
                    )
                    return self.perform(then[0]) if then else _applied(self._read_back(step))
                case EditorChange() if self.is_confirming:
                    return refused(say("interview", "answer_first"))
                case EditorChange():
                    return self._edit(intent)
        except RefusedError as refusal:
            return replace(refused(str(refusal)), closes=True)
        raise TypeError(intent)

    def follow_up(self, decision: Decision, messages: list[Message]) -> list[Message]:
        """The next question ends the last reply."""
        replies, is_tap = (
            heeded(messages),
            any(isinstance(one, EditorChange) for one in decision.chosen.intents),
        )
        if not replies or self.leaving or self.conversation.paused:
            return messages
        if (
            (prompt := self.conversation.prompt)
            and prompt.text
            and replies[-1].say.endswith(prompt.text)
        ):
            return messages
        last, said = replies[-1], self._go_on(decision.given.utterance.end)
        if left_out := decision.chosen.meaning.left_out:
            said = sentences(say("tell", "left_out", words=left_out), said)
        is_quiet = (is_tap and not self.leaving) or decision.chosen.intents == (Request("stop"),)
        if is_quiet or last.say.endswith(said):
            return messages
        return [replace(last, say=sentences(last.say, said)) if m is last else m for m in messages]

    def reword(self, decision: Decision, messages: list[Message]) -> list[Message]:
        """Words that made no sense get the question again."""
        given, text, paused = decision.given, decision.chosen.text, self.conversation.paused
        if heeded(messages):
            return messages
        self._misses += bool(text)
        help_ = (
            wording.help_with(self.question) if self._misses == 2 and not self.is_confirming else ""
        )
        said = sentences(say("interview", "pardon") if text else "", help_, self.standing())
        if not given.is_spoken:
            return [
                Reply(Verdict.IGNORED, say("interview", "time_out") if paused else said, None, text)
            ]
        is_addressed = not self.preferences.call_word or after_call_word(text)
        if paused or self._misses > MOST_PARDONS or not is_addressed:
            return messages
        self.conversation.note_said(messages := [Reply(Verdict.ASKED, said, None, text)])
        return messages

    def take(self, request: Request, *, mends: bool = False) -> Outcome:
        """A statement, a short answer, or a command about the house or the players."""
        command, history = request.command, self.history
        if self.is_confirming and command in ("no", "cancel", "undo"):
            return Outcome(Verdict.ASKED, closes=True)
        if self.question.ask is Ask.CARRY_ON and command in ("yes", "unsure"):
            return self.carry_on(request)
        last, question = history.before if mends else (history.last, self.question)
        if not (step := take_request(last, question, request, self.agenda)):
            is_denied = command == "no" and history.stated
            return (
                self.go_back(request)
                if is_denied
                else Outcome(Verdict.ASKED, wording.help_with(question))
            )
        if request.facts and not step.facts and step.draft.is_like(last.draft):
            return Outcome(Verdict.ASKED, say("interview", "no_change"), closes=True)
        if lost := history.unagreed(step.draft):
            return asked(self._confirmation(wording.may_lose(lost), _Agreed(step, mends)))
        if _is_a_surprise(last.draft.house, step):
            return asked(self._confirmation(ask_about(step.facts), _Agreed(step, mends)))
        return self.perform(_Agreed(step, mends))

    def go_back(self, request: Request) -> Outcome:
        if self.is_confirming:
            return Outcome(Verdict.ASKED, closes=True)
        if not self.history.can_go_back:
            return refused(say("interview", "at_start"))
        named = any(fact.about is About.PLAYER for fact in self.history.take_back())
        other_ways = say("interview", "other_ways") if named and request == NO else ""
        return _applied(sentences(say("interview", "went_back"), other_ways))

    def cancel(self, request: Request) -> Outcome:
        if self.is_confirming or self.question.ask in SPELLING:
            return self.go_back(request)
        if not (current := self.agenda.presets.current):
            return refused(say("interview", "no_match"))
        self.leave(Leave.BACK)
        self.history.close([entrant.name for entrant in current.entrants if not entrant.bot])
        return answered(say("interview", "cancelled"))

    def carry_on(self, _: Request) -> Outcome:
        stored = self.agenda.presets.stored
        assert stored
        self.leave(Leave.BACK)
        self.history.close([player.name for player in stored.players if not player.bot])
        return answered("")

    def begin_anew(self, _: Request) -> Outcome:
        """A new game is no to the unfinished one, and yes to the same again."""
        word = {Ask.CARRY_ON: "no", Ask.SAME: "yes"}.get(self.question.ask)
        return self.take(Request(word)) if word else Outcome(Verdict.ASKED)

    def confirm(self, request: Request) -> Outcome:
        return asked(self._confirmation(say("interview_ask", request.command), Confirmed(request)))

    def teach(self, request: Request) -> Outcome:
        """Whoever only says that they are new is offered the lesson."""
        if not self._is_plain:
            return self.take(request)
        self.history.add(DraftStep(replace(self.draft, lesson=True)))
        return _applied(say("interview", "lesson"))

    def offer_a_name(self, _: Request) -> Outcome:
        names = fighters([*self.draft.names, *self.draft.house.room])
        name = names[self._names_offered % len(names)]
        self._names_offered += 1
        joins = stating(Fact(About.PLAYER, name, ALSO))
        return asked(self._confirmation(say("interview_ask", "fighter", name=name), joins))

    def adjust(self, request: Request) -> Outcome:
        command = "seated" if request.command == "imagined" else request.command
        said = self.history.adjust(command, request.player)
        if request.command == "imagined":
            self.take(request)
        return _applied(said) if command == "seated" else answered(said)

    def help(self, _: Request) -> Outcome:
        return answered(
            sentences(wording.help_with(self.question), say("interview_help", "always"))
        )

    def list_choices(self, request: Request) -> Outcome:
        said = wording.numbered(self._prompt().numbers) or wording.help_with(self.question)
        return Outcome(Verdict.ASKED if request.command == "pick" else Verdict.ANSWERED, said)

    def _asked_about(self, doubtful: Candidate) -> Candidate:
        intents, prompt = self._in_context(doubtful.intents), self.conversation.prompt
        if prompt and intents[1:] and intents[0] in (YES, NO):  # that question is now settled
            intents = (*(prompt.yes if intents[0] == YES else ()), *intents[1:])
        if facts := _facts_in(intents):
            with suppress(RefusedError):  # with the rooms and players that they would be about
                facts = (
                    take_facts(self.history.last, self.question, facts, self.agenda).facts or facts
                )
            text = ask_about(facts)
        elif self.is_confirming:
            return doubtful.as_talk()
        else:
            text = say("interview_ask", "did_you_say", words=doubtful.text.rstrip(".?!"))
        return replace(doubtful, intents=(self._confirmation(text, *intents),))

    def _read_back(self, step: DraftStep) -> str:
        text = read_back(step.facts)
        is_long = len(text.split()) > LONGEST_READ_BACK and self.preferences.settings.detail <= 0
        return say("noted", "many") if is_long else text

    def _candidate(
        self, interpreter: AnswerInterpreter, words: Hypothesis, freely: bool = True
    ) -> Candidate:
        text = without_call_word(words.text) if self.preferences.call_word else words.text
        return replace(
            interpreter.candidate(replace(words, text=text), freely=freely), hypothesis=words
        )

    def _in_context(self, intents: tuple[Intent, ...]) -> tuple[Intent, ...]:
        """A "no" before a statement mends the last answer, or else just leads into it."""
        match intents:
            case [Request(command="no" | "yes") as word, Request(facts=(_, *_)) as request, *rest]:
                prompt = self.conversation.prompt if self.is_confirming else None
                old = _facts_in(prompt.yes) if prompt else self.history.stated
                if word == NO and (facts := corrected(old, request.facts)):
                    return (stating(*facts) if prompt else _Mending(stating(*facts)), *rest)
                is_asked = self.question.ask in {*YES_OR_NO} - {Ask.SAME, Ask.CARRY_ON}
                is_answer = prompt or (is_asked and not fits(request.facts, self.question))
                return intents if is_answer else (request, *rest)
        return intents

    def _prompt(self) -> Prompt:
        """The open confirmation, or else the choices for the draft's question."""
        prompt = self.conversation.prompt
        return prompt if prompt and prompt.confirms else self._fresh_prompt()

    def _fresh_prompt(self, at: int | None = None) -> Prompt:
        """Without `at`, a scan stays where it is."""
        choices = tuple(wording.choices(self.question, self.draft, self.agenda))
        scans = (
            self.history.settings.scans(self.draft.people) and self.question.ask not in YES_OR_NO
        )
        menu = self.conversation.prompt and self.conversation.prompt.menu
        at = (menu.at if menu else 0) if at is None else at
        prompt = scanned(Menu(choices, at), "interview_ask") if scans and choices else Prompt("")
        return replace(prompt, numbers=choices)

    def _confirmation(self, text: str, *yes: Intent) -> Prompt:
        agree, decline = wording.commands("yes", "no")
        declined = Choice(decline.label, (Request("repeat_question"),))
        return Prompt(text, yes=yes, numbers=(replace(agree, intents=yes), declined))

    def _switch_pressed(self) -> tuple[Intent, ...]:
        if self.question.ask is Ask.DISPUTE and not self.is_confirming:
            return (Request("done"),)
        command = "play_on" if self.conversation.paused else "yes"
        return (Request(command),) if self.history.settings.scans(self.draft.people) else ()

    def _edit(self, tap: EditorChange) -> Outcome:
        history, draft = self.history, self.draft
        if tap.command in ("begin", "save"):
            if (
                lacking := self.missing
                if tap.command == "begin"
                else touch.missing_from_house(draft)
            ):
                raise RefusedError(lacking[0])
            if lost := history.unagreed(draft):
                return asked(
                    self._confirmation(
                        wording.may_lose(lost), _Agreed(DraftStep(draft), then=(tap,))
                    )
                )
        if tap.command == "save":
            return answered(
                history.save_house(now=True) or say("interview", "is_saved"), closes=True
            )
        if tap.command == "begin":
            history.add(DraftStep(touch.completed(draft, self.agenda)))
        elif tap.command == "undo":
            if history.can_go_back:
                history.take_back()
        else:
            draft = draft.in_house(NO_HOUSE) if tap.command == "new_house" else draft
            history.add(DraftStep(touch.edited(draft, tap.facts, self.agenda)))
        return _applied("")

    def _go_on(self, now: float) -> str:
        """The next question. If there is none, set-up ends."""
        if self.is_confirming:
            return self.standing()
        saved = self.history.save_house()
        if self.agenda.next(self.draft):
            self.conversation.note_outcome(asked(self._fresh_prompt()), now)
            return sentences(saved, self.standing())
        self.goes_on = self.agenda.goes_on(self.draft)
        self.lineup, note = self.history.finish()
        self.leave(Leave.LESSON if self.draft.lesson else Leave.START)
        return sentences(saved, note)


def _is_a_surprise(house: House, step: DraftStep) -> bool:
    """A room that a whole house gains only by being mentioned is likely a slip."""
    new = step.draft.house.room.keys() - house.room.keys()
    mentioned = {fact.of for fact in step.facts if fact.about in (About.OBJECT, About.FLOOR)}
    told = {fact.value for fact in step.facts if fact.about in (About.ROOM, About.DOOR)}
    return house.complete and bool(house.rooms) and bool(new & mentioned - told)


def _applied(said: str) -> Outcome:
    return Outcome(Verdict.APPLIED, said, closes=True)


def _facts_in(intents: Sequence[Intent]) -> tuple[Fact, ...]:
    requests = (one.request if isinstance(one, _Mending) else one for one in intents)
    return tuple(fact for one in requests if isinstance(one, Request) for fact in one.facts)
