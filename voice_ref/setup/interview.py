"""The interview: takes what was heard or typed, and returns what to say.

Words become a meaning (`meanings`), a meaning makes a new draft (`answering`), and the draft
decides the next question (`agenda`). `notebook` keeps the drafts, and this module what lasts
from one utterance to the next.
"""

from dataclasses import dataclass, replace

from rapidfuzz import fuzz

from voice_ref.game.lineup import Lineup
from voice_ref.heard import Heard
from voice_ref.language.expected import Expected
from voice_ref.language.meaning import Topic
from voice_ref.language.phrases import spoken
from voice_ref.language.wording import say, sentences
from voice_ref.referee.clerk import Errands
from voice_ref.referee.messages import Message, Notice, Reply, Verdict
from voice_ref.referee.preferences import PAUSE_STEP, TOPICS, Preferences
from voice_ref.setup import telling
from voice_ref.setup.agenda import Agenda
from voice_ref.setup.answering import Step, fits, take_command, take_facts
from voice_ref.setup.beginning import afresh
from voice_ref.setup.checks import RefusedError
from voice_ref.setup.doubt import Taken, patience, weigh
from voice_ref.setup.draft import (
    FOR_ROOMS,
    SPELLING,
    YES_OR_NO,
    Ask,
    Draft,
    Memory,
    Question,
)
from voice_ref.setup.facts import About, Fact
from voice_ref.setup.given import Given
from voice_ref.setup.listening import expected_at
from voice_ref.setup.meanings import Meaning, Moment
from voice_ref.setup.names import fighters
from voice_ref.setup.notebook import Notebook

REMINDER = 30.0  # quiet seconds
SCAN = 2.5  # quiet seconds before the next choice is offered
ECHO = 90  # of 100, between words and the referee's own

Outcome = tuple[Verdict, str]


@dataclass(frozen=True)
class Check:
    """A question of yes or no that stands before the open one."""

    prompt: str
    yes: Meaning


class Interview:
    def __init__(
        self, given: Given, memory: Memory, preferences: Preferences, errands: Errands | None = None
    ) -> None:
        self.lineup: Lineup | None = None
        self.wants_lesson = self.cancelled = self._quit = self._paused = False
        self._agenda = Agenda(given, replace(memory, saved=dict(memory.saved)), preferences)
        self._errands = {} if errands is None else errands
        self._notes = Notebook(self._agenda, self._errands)
        self._check: Check | None = None
        self._last_said = ""
        self._misses = self._offers = self._offered = 0
        self._expected: tuple[Moment, Expected] | None = None
        self._quiet_since: float | None = None
        self._reminded = False

    @property
    def finished(self) -> bool:
        return self._quit or self.cancelled or self.lineup is not None

    @property
    def draft(self) -> Draft:
        return self._notes.draft

    @property
    def question(self) -> Question:
        return self._notes.moment.question

    @property
    def _longer(self) -> float:
        return PAUSE_STEP * self._notes.manner.pause(self.draft.people)

    def take_unsaved(self) -> list[object]:
        unsaved, self._notes.unsaved = self._notes.unsaved, []
        return unsaved

    def greet(self, now: float) -> list[Message]:
        troubles = [
            say("interview", "unreadable", cause=cause) for cause in self._agenda.memory.troubles
        ]
        self._last_said = self._go_on(self._notes.greeting)[1]
        return [
            *(Notice("warning", text) for text in troubles),
            Notice("greeting", self._last_said),
        ]

    def read(self, line: str, now: float) -> list[Message]:
        meaning = self._mean(line, typed=True) if line else self._press()
        verdict, text = self._do(meaning) if meaning else (Verdict.IGNORED, "")
        if verdict is Verdict.IGNORED:
            hint = sentences(say("interview", "hint"), telling.help_with(self.question))
            text = sentences(hint if line else "", self._prompt())
            text = say("interview", "time_out") if self._paused else text
        return self._reply((verdict, text), line)

    def hear(self, heard: Heard) -> list[Message]:
        taken = self._weigh(heard)
        if not taken.meaning:
            outcome = self._missed(heard)
        elif taken.sure or self._check or self._paused:
            outcome = self._do(taken.meaning)
        else:
            words = taken.text.replace(",", "")
            outcome = self._ask_first(
                say("interview_ask", "did_you_say", words=words), taken.meaning
            )
        return self._reply(outcome, taken.text)

    def patience(self, heard: Heard) -> float:
        return patience(self._weigh(heard).meaning, self.question.ask, self._longer)

    def tick(self, now: float) -> list[Message]:
        """Time only repeats the question or offers the next choice. It never answers."""
        if self._paused or self.finished:
            return []
        if self._quiet_since is None:
            self._quiet_since = now
        quiet = now - self._quiet_since
        if self._scanned() and quiet >= SCAN + self._longer:
            self._quiet_since, self._offered = None, self._offered + 1
            return [Notice("choice", self._offer())]
        if quiet >= REMINDER and not self._reminded:
            self._reminded = True
            return [Notice("reminder", sentences(telling.help_with(self.question), self._prompt()))]
        return []

    def expected(self) -> Expected:
        moment = self._notes.moment
        if self._expected is None or self._expected[0] is not moment:
            self._expected = moment, expected_at(moment, self._prompt(), len(self._choices()))
        return self._expected[1]

    def _prompt(self) -> str:
        if self._check:
            return self._check.prompt
        prompt = telling.prompt(self.question, self.draft, self._agenda)
        return sentences(prompt, self._offer() if self._scanned() else "")

    def _choices(self) -> list[telling.Choice]:
        if self._check:
            return telling.commands(Topic.YES, Topic.NO)
        return telling.choices(self.question, self.draft, self._agenda)

    def _scanned(self) -> list[telling.Choice]:
        """The choices that are offered one by one, round and round."""
        is_yes_or_no = self._check or self.question.ask in YES_OR_NO
        return (
            []
            if is_yes_or_no or not self._notes.manner.scans(self.draft.people)
            else self._choices()
        )

    def _offer(self) -> str:
        choices = self._scanned()
        return say("interview_ask", "offer", choice=choices[self._offered % len(choices)][0])

    def _press(self) -> Meaning:
        if self.question.ask is Ask.DISPUTE and not self._check:
            return Meaning("done")
        if not self._notes.manner.scans(self.draft.people):
            return Meaning()
        return Meaning(Topic.PLAY_ON if self._paused else Topic.YES)

    def _mean(self, text: str, *, typed: bool) -> Meaning:
        meaning = self._notes.moment.meaning(text, typed=typed)
        if any(fact.about is About.DISPUTE for fact in meaning.facts) and self._is_echo(text):
            return Meaning()
        return meaning

    def _is_echo(self, text: str) -> bool:
        words, own = spoken(text), spoken(self._last_said)
        return len(words.split()) > 2 and fuzz.partial_ratio(words, own) >= ECHO

    def _weigh(self, heard: Heard) -> Taken:
        def answers(meaning: Meaning) -> bool:
            if meaning.command in (Topic.YES, Topic.NO):
                is_open = self.question.ask in (*YES_OR_NO, Ask.CHANGES, Ask.DISPUTE)
                return is_open or bool(self._check or self._scanned())
            if self.question.ask is Ask.DISPUTE:  # any words fit, so only a command stands out
                return bool(meaning.command)
            is_short = meaning.command in ("done", "unsure")
            return is_short or meaning.mends or fits(meaning, self.question)

        return weigh(heard, lambda text: self._mean(text, typed=False), answers)

    def _missed(self, heard: Heard) -> Outcome:
        """Words that made no sense are asked for again, but talk that goes on is not nagged."""
        self._misses += 1
        if self._paused or self._misses > 2 or self._is_echo(heard.text):
            return Verdict.IGNORED, ""
        help_ = telling.help_with(self.question) if self._misses == 2 and not self._check else ""
        return Verdict.ASKED, sentences(say("interview", "pardon"), help_, self._prompt())

    def _reply(self, outcome: Outcome, heard: str) -> list[Message]:
        verdict, text = outcome
        if verdict is not Verdict.IGNORED:
            self._last_said = text or self._last_said
            self._quiet_since, self._reminded = None, False
        return [Reply(verdict, text, None, heard)]

    def _ask_first(self, prompt: str, yes: Meaning) -> Outcome:
        self._check = Check(prompt, yes)
        return Verdict.ASKED, prompt

    def _do(self, meaning: Meaning) -> Outcome:
        if self._paused and meaning.command != Topic.PLAY_ON:
            return Verdict.IGNORED, ""
        self._misses = 0
        if meaning.number:
            choices = self._choices()
            if meaning.number > len(choices):
                return Verdict.ASKED, sentences(telling.numbered(choices), self._prompt())
            meaning = choices[meaning.number - 1][1]
        elif meaning.command == Topic.YES and (choices := self._scanned()):
            meaning = choices[self._offered % len(choices)][1]
        if (text := self._tell(meaning)) is not None:
            return Verdict.ANSWERED, text
        check, self._check = self._check, None
        if check and meaning.command in (Topic.NO, Topic.CANCEL, Topic.UNDO, "wrong"):
            return Verdict.ASKED, self._prompt()
        try:
            if check and meaning.command == Topic.YES:
                return self._confirmed(check.yes)
            return self._change(meaning)
        except RefusedError as refused:
            return Verdict.REFUSED, sentences(str(refused), self._prompt())

    def _tell(self, meaning: Meaning) -> str | None:
        """Do a command that changes no draft, if this is one."""
        match meaning.command:
            case Topic.REPEAT:
                return self._last_said
            case Topic.STOP:
                return ""
            case Topic.TIME_OUT:
                self._paused = True
                return say("interview", "time_out")
            case Topic.PLAY_ON:
                self._paused, text = False, ""
            case Topic.HELP:
                text = sentences(telling.help_with(self.question), say("interview_help", "always"))
            case Topic.CHOICES:
                text = telling.numbered(self._choices()) or telling.help_with(self.question)
            case "summary":
                text = telling.summary(self.draft)
            case "house_rules":
                text = telling.house_rules(self.draft)
            case command if command in self._errands:
                text = self._errands[Topic(command)]()
            case command if command in TOPICS and command != Topic.SEATED:
                text = self._notes.adjust(Topic(command), meaning.player)
            case _:
                return None
        return sentences(text, self._prompt())

    def _confirmed(self, meaning: Meaning) -> Outcome:
        if meaning.command == Topic.QUIT:
            self._quit = True
            return Verdict.ANSWERED, say("interview", "goodbye")
        if meaning.command == "start_over":
            self._notes.add(Step(afresh(self._agenda)))
            return self._go_on(say("interview", "cleared"))
        return self._do(meaning)

    def _change(self, meaning: Meaning) -> Outcome:
        command = meaning.command
        moment = (
            self._notes.moment.before
            if meaning.mends and self._notes.moment.before
            else self._notes.moment
        )
        draft, question, said = moment.draft, moment.question, ""
        if command in (Topic.QUIT, "start_over"):
            return self._ask_first(say("interview_ask", command), meaning)
        if command == Topic.CANCEL and question.ask not in SPELLING:
            return self._cancel()
        if command == "fighter":
            names = fighters([*self.draft.names, *draft.house.room])
            name, self._offers = names[self._offers % len(names)], self._offers + 1
            more = question.ask is not Ask.PLAYERS or not self._notes.manner.scans(draft.people)
            joins = Meaning("", (Fact(About.PLAYER, name),), mends=meaning.mends, unfinished=more)
            return self._ask_first(say("interview_ask", "fighter", name=name), joins)
        if command in (Topic.SEATED, "imagined"):
            said = self._notes.adjust(Topic.SEATED, None)
            if command == Topic.SEATED and (draft.house.rooms or question.ask not in FOR_ROOMS):
                return self._go_on(said)
            command = "imagined"
        if meaning.facts:
            step: Step | None = take_facts(draft, question, meaning, self._agenda)
        else:
            step = take_command(draft, question, command, self._agenda)
        if step is None:
            return self._other(command)
        if command == Topic.TEACH and self._agenda.next(step.draft):
            said = say("interview", "lesson")
        self._notes.add(step, mends=meaning.mends)
        return self._go_on(sentences(said, telling.read_back(step.facts, step.draft)))

    def _other(self, command: str) -> Outcome:
        """A command that is no answer to the open question."""
        just_answered = command == Topic.NO and self._notes.moment.stated
        if command in (Topic.UNDO, Topic.CANCEL, "wrong") or just_answered:
            if not self._notes.moment.before:
                return Verdict.REFUSED, sentences(say("interview", "at_start"), self._prompt())
            named = any(fact.about is About.PLAYER for fact in self._notes.take_back())
            other_ways = say("interview", "other_ways") if named and command != Topic.UNDO else ""
            return self._go_on(sentences(say("interview", "went_back"), other_ways))
        if command == "for_the_match":
            return Verdict.REFUSED, sentences(say("interview", "not_now"), self._prompt())
        return Verdict.ASKED, sentences(telling.help_with(self.question), self._prompt())

    def _cancel(self) -> Outcome:
        if not self._agenda.given.current:
            return Verdict.REFUSED, sentences(say("interview", "no_match"), self._prompt())
        self.cancelled = True
        self._notes.close([e.name for e in self._agenda.given.current.entrants if not e.bot])
        return Verdict.ANSWERED, say("interview", "cancelled")

    def _go_on(self, said: str) -> Outcome:
        """What was said, and then the next question, if there is one."""
        self._offered, saved = 0, self._notes.save_house()
        if self._agenda.next(self.draft):
            return Verdict.APPLIED, sentences(said, saved, self._prompt())
        (self.lineup, note), self.wants_lesson = self._notes.finish(), self.draft.lesson
        return Verdict.APPLIED, sentences(said, saved, note)
