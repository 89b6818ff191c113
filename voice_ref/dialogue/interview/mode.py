"""Set-up as a mode of the dialogue.

Words become an answer (`answer_parser`), an answer makes a new draft (`answering`), and the draft
decides the next question (`agenda`). `history` keeps the drafts.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from voice_ref.dialogue.candidates import Candidate, Effect, Hearing
from voice_ref.dialogue.confidence import Confidence, weigh
from voice_ref.dialogue.inputs import Input, Source
from voice_ref.dialogue.interview import touch, wording
from voice_ref.dialogue.interview.agenda import Agenda
from voice_ref.dialogue.interview.answer_parser import OFFERS, Answer, AnswerParser
from voice_ref.dialogue.interview.answering import DraftStep, fits, take_command, take_facts
from voice_ref.dialogue.interview.beginning import afresh
from voice_ref.dialogue.interview.checks import RefusedError
from voice_ref.dialogue.interview.draft import (
    FOR_PLAYERS,
    FOR_ROOMS,
    NO_HOUSE,
    SPELLING,
    YES_OR_NO,
    About,
    Ask,
    Draft,
    Fact,
    HouseToSave,
    Memory,
    Presets,
    Progress,
    Question,
)
from voice_ref.dialogue.interview.expected import expected_at
from voice_ref.dialogue.interview.history import DraftHistory
from voice_ref.dialogue.interview.interpret import (
    SHORTEST_DISPUTE,
    as_intent,
    less_a_word,
    wait_for_more,
    with_known_names,
    without_breaths,
)
from voice_ref.dialogue.interview.names import fighters
from voice_ref.dialogue.interview.player_list import garbled_names
from voice_ref.dialogue.messages import (
    Message,
    Notice,
    Outcome,
    Reply,
    Verdict,
    answered,
    asked,
    heeded,
)
from voice_ref.dialogue.mode import Decision, Handler, Leave, Mode, Shared
from voice_ref.dialogue.preferences import PAUSE_STEP
from voice_ref.dialogue.prompts import Choice, Confirmed, Intent, Menu, Prompt, scanned
from voice_ref.game.lineup import Lineup
from voice_ref.language import english
from voice_ref.language.expected import Expected, answer_phrases
from voice_ref.language.meaning import Request
from voice_ref.language.requests import after_call_word, without_call_word
from voice_ref.language.wording import say, sentences
from voice_ref.utterance import Hypothesis

ASK_AGAIN = Answer("ask_again")
WELL_HEARD = -0.6  # a transcript's fit, from which it is read back and not asked about
SHORT_ANSWERS = ("yes", "no", "done", "unsure", "undo")
CONFIRMED_FIRST = ("quit", "start_over")


class InterviewMode(Mode):
    section, scan_event = "interview", "choice"

    def __init__(
        self, shared: Shared, handlers: Mapping[str, Handler], presets: Presets, memory: Memory
    ) -> None:
        super().__init__(shared, handlers)
        self.lineup: Lineup | None = None
        self._agenda = Agenda(
            presets,
            replace(memory, saved=dict(memory.saved)),
            self.preferences,
            frozenset(memory.saved),
        )
        self._history = DraftHistory(self._agenda, handlers.keys())
        self._misses = self._names_offered = 0
        self._expected: tuple[AnswerParser, Expected] | None = None

    @property
    def draft(self) -> Draft:
        return self._history.draft

    @property
    def question(self) -> Question:
        return self._history.parser.question

    @property
    def can_go_back(self) -> bool:
        return self._history.parser.before is not None

    @property
    def houses(self) -> list[str]:
        return list(self._agenda.memory.houses)

    @property
    def pause(self) -> float:
        return PAUSE_STEP * self._history.settings.pause(self.draft.people)

    @property
    def takes_any_words(self) -> bool:
        return self.question.ask is Ask.DISPUTE

    def take_unsaved(self) -> list[HouseToSave | Progress]:
        return self._history.take_unsaved()

    def expected(self) -> Expected:
        parser, call_word = self._history.parser, self.preferences.call_word
        if self._expected is None or self._expected[0] is not parser:
            numbers = len(self._prompt().numbers)
            self._expected = (
                parser,
                expected_at(parser, self.standing(), numbers, call_word=call_word),
            )
        return self._expected[1]

    def due_answers(self) -> Sequence[str]:
        is_closed = self._confirming or self.question.ask in (*YES_OR_NO, Ask.DOORS, Ask.OBJECTS)
        return answer_phrases(["yes_or_no"] * is_closed)

    def greet(self, now: float) -> list[Message]:
        troubles = (say("interview", "unreadable", cause=c) for c in self._agenda.memory.troubles)
        self.conversation.note_outcome(outcome := self._go_on(self._history.greeting), now)
        return [*(Notice("warning", text) for text in troubles), Notice("greeting", outcome.say)]

    def standing(self) -> str:
        return self._asking(Verdict.ASKED, "", self._prompt()).say

    def reminder(self) -> str:
        return sentences(wording.help_with(self.question), self.standing())

    def restate(self, text: str) -> Outcome:
        return self._asking(Verdict.ANSWERED, text, self._prompt())

    def interpret(self, given: Input) -> Decision:
        heard = given.utterance
        if not given.is_spoken:
            answer = self._parse(heard.text, given.source) if heard.text else self._switch_pressed()
            return Decision(given, self._candidate(heard.hypotheses[0], answer))
        weighed = weigh(hearing := self.hearing(given))
        chosen, sure = weighed.candidate, weighed.confidence is Confidence.APPLY
        if not chosen.intents:
            shorter = (self._heard_as(hypothesis, given) for hypothesis in less_a_word(heard))
            chosen = next((candidate for candidate in shorter if candidate.is_due), chosen)
        answer = self._parse(chosen.text, given.source) if chosen.intents else Answer()
        is_listed = sure and chosen in hearing.listed
        if is_listed and (named := self._listed_names(answer, given)):
            chosen, answer = named, self._parse(named.text, given.source)
        elif (free := self._transcribed(hearing, answer)) and isinstance(free.intents[0], Answer):
            chosen, answer = free, free.intents[0]
            sure = (
                bool(heard.transcript and heard.transcript.fit > WELL_HEARD)
                or free.upshot == weighed.candidate.upshot
            )
        if short := self._short_answer(hearing, given, answer):
            chosen, sure = short, True
            answer = self._parse(short.text, given.source, is_transcript=True)
        if heard.voiced < SHORTEST_DISPUTE and any(f.about is About.DISPUTE for f in answer.facts):
            sure = False
        if answer and not (sure or self._confirming or self.conversation.paused):
            text = say("interview_ask", "did_you_say", words=chosen.text.replace(",", ""))
            chosen = replace(chosen, intents=(self._confirmation(text, answer),))
        wait = wait_for_more(answer, self.question.ask, self.pause)
        is_doubtful = not (weighed.is_obvious and (answer.command or answer.number))
        return Decision(given, chosen, wait, weighed.why, is_doubtful, weighed.confidence)

    def hearing(self, given: Input) -> Hearing:
        heard = given.utterance
        listed = [self._heard_as(hypothesis, given) for hypothesis in heard.hypotheses]
        trimmed = (h for h in without_breaths(heard) if self._parse(h.text, given.source).command)
        listed += (self._heard_as(hypothesis, given) for hypothesis in trimmed)
        transcribed = mended = None
        if heard.transcript:
            # A name is better as it was transcribed than as the nearest one in a list.
            text = heard.transcript.text.rstrip(".!?")
            keeps = self.question.ask in (*FOR_PLAYERS, Ask.DISPUTE)
            terms = self._history.parser.terms
            texts = (text, text if keeps else with_known_names(text, heard.text, terms))
            transcribed, mended = (
                self._heard_as(Hypothesis(t), given, is_transcript=True) for t in texts
            )
        answers = [self._heard_as(hypothesis, given) for hypothesis in heard.answers]
        return Hearing(heard, listed, transcribed, mended, answers, is_asking=True, in_set_up=True)

    def _short_answer(self, hearing: Hearing, given: Input, listed: Answer) -> Candidate | None:
        """A yes or no in free words, if both listeners heard it or a confirmation is open."""
        free = hearing.mended
        if not (free and free.intents) or listed.command or listed.number:
            return None
        first, second = (
            self._parse(text, given.source, is_transcript=True).command
            for text in (given.utterance.text, free.text)
        )
        is_agreed = first == second and not listed
        is_due = self._confirming and second in ("yes", "no")
        return free if second in SHORT_ANSWERS and (is_agreed or is_due) else None

    def _listed_names(self, best: Answer, given: Input) -> Candidate | None:
        """The first listener's players, if the second took their names for ordinary words."""
        transcript = given.utterance.transcript
        names = [fact.value for fact in best.facts if fact.about is About.PLAYER]
        if not (transcript and names and self.question.ask in FOR_PLAYERS):
            return None
        count = garbled_names(transcript.text) or len(names) * (transcript.fit <= WELL_HEARD)
        if not 1 < count <= len(names):
            return None
        return self._heard_as(Hypothesis(f" {english.AND} ".join(names[:count])), given)

    def _transcribed(self, hearing: Hearing, listed: Answer) -> Candidate | None:
        """The second listener's answer, where it can hold names that no list has."""
        free = hearing.mended
        if not (free and free.intents and isinstance(answer := free.intents[0], Answer)):
            return None
        if listed.command or listed.number or not answer.facts:
            return None
        is_open = fits(answer, self.question) or any(
            f.about in (About.ROOM, About.FLOOR) for f in answer.facts
        )
        is_listed = (
            set(answer.facts) < set(listed.facts) and len(listed.facts) - len(answer.facts) == 1
        )
        is_free = self.question.ask in (*FOR_PLAYERS, *FOR_ROOMS, Ask.DISPUTE) or len(
            answer.facts
        ) >= len(listed.facts)
        return free if is_open and is_free and not is_listed else None

    def perform(self, intent: Intent) -> Outcome:
        if isinstance(intent, Prompt):
            return asked(intent)
        if isinstance(intent, Menu):
            prompt = self._fresh_prompt(intent.at)
            return Outcome(Verdict.ANSWERED, prompt.text, prompt)
        self._misses = 0
        try:
            match intent:
                case Request(command="pick"):
                    numbers = wording.numbered(self._prompt().numbers)
                    return self._asking(Verdict.ASKED, numbers, self._prompt())
                case Request():
                    return self.handlers[intent.command](self, intent)
                case Confirmed(Request(command="quit")):
                    self.leave(Leave.QUIT)
                    return answered(say("interview", "goodbye"))
                case Confirmed():
                    self._history.add(DraftStep(afresh(self._agenda)))
                    return self._go_on(say("interview", "cleared"))
                case Answer(is_exact=True):
                    return self._edit(intent)
                case Answer():
                    return self._take(intent)
        except RefusedError as refusal:
            return self._asking(Verdict.REFUSED, str(refusal))
        raise TypeError(intent)

    def reword(self, decision: Decision, messages: list[Message]) -> list[Message]:
        """Words that made no sense are asked for again, but talk that goes on is not nagged."""
        given, text, paused = decision.given, decision.chosen.text, self.conversation.paused
        if heeded(messages):
            return messages
        if not given.is_spoken:
            hint = sentences(say("interview", "hint"), wording.help_with(self.question))
            said = sentences(hint if text else "", self.standing())
            return [
                Reply(Verdict.IGNORED, say("interview", "time_out") if paused else said, None, text)
            ]
        self._misses += 1
        is_addressed = not self.preferences.call_word or after_call_word(text)
        if paused or self._misses > 2 or not is_addressed:
            return messages
        help_ = wording.help_with(self.question) * (self._misses == 2 and not self._confirming)
        said = sentences(say("interview", "pardon"), help_, self.standing())
        self.conversation.note_said(messages := [Reply(Verdict.ASKED, said, None, text)])
        return messages

    def take_as_answer(self, request: Request) -> Outcome:
        return self._take(Answer(request.command))

    def adjust(self, request: Request) -> Outcome:
        if request.command == "seated":
            return self.take_as_answer(request)
        return self.restate(self._history.adjust(request.command, request.player))

    def help(self, _: Request) -> Outcome:
        always = say("interview_help", "always")
        return self.restate(sentences(wording.help_with(self.question), always))

    def list_choices(self, _: Request) -> Outcome:
        numbers = wording.numbered(self._prompt().numbers)
        return self.restate(numbers or wording.help_with(self.question))

    @property
    def _confirming(self) -> bool:
        return bool(self.conversation.prompt and self.conversation.prompt.confirms)

    def _prompt(self) -> Prompt:
        """The open confirmation, or else the choices for the draft's question."""
        prompt = self.conversation.prompt
        return prompt if prompt and prompt.confirms else self._fresh_prompt()

    def _fresh_prompt(self, at: int | None = None) -> Prompt:
        """Without `at`, a scan stays where it is."""
        choices = tuple(wording.choices(self.question, self.draft, self._agenda))
        scans = (
            self._history.settings.scans(self.draft.people) and self.question.ask not in YES_OR_NO
        )
        menu = self.conversation.prompt and self.conversation.prompt.menu
        at = (menu.at if menu else 0) if at is None else at
        prompt = scanned(Menu(choices, at), "interview_ask") if scans and choices else Prompt("")
        return replace(prompt, numbers=choices)

    def _confirmation(self, text: str, answer: Answer) -> Prompt:
        is_final = answer.command in CONFIRMED_FIRST
        yes = (
            Confirmed(Request(answer.command)) if is_final else as_intent(answer, self.handlers),
        )
        labels = (choice.label for choice in wording.commands("yes", "no"))
        return Prompt(text, yes=yes, numbers=tuple(map(Choice, labels, (yes, (ASK_AGAIN,)))))

    def _asking(self, verdict: Verdict, said: str, prompt: Prompt | None = None) -> Outcome:
        """What was said, and then the question."""
        prompt = prompt or self._fresh_prompt()
        question = (
            "" if prompt.confirms else wording.prompt(self.question, self.draft, self._agenda)
        )
        return Outcome(verdict, sentences(said, question, prompt.text), prompt)

    def _switch_pressed(self) -> Answer:
        if self.question.ask is Ask.DISPUTE and not self._confirming:
            return Answer("done")
        if not self._history.settings.scans(self.draft.people):
            return Answer()
        return Answer("play_on" if self.conversation.paused else "yes")

    def _parse(self, text: str, source: Source, *, is_transcript: bool = False) -> Answer:
        if self.preferences.call_word:
            text = without_call_word(text)
        return self._history.parser.meaning(text, source, is_transcript=is_transcript)

    def _heard_as(
        self, hypothesis: Hypothesis, given: Input, *, is_transcript: bool = False
    ) -> Candidate:
        hypothesis = self.from_the_call_word(hypothesis)
        candidate = self._candidate(
            hypothesis, self._parse(hypothesis.text, given.source, is_transcript=is_transcript)
        )
        return self.addressed(candidate, given.utterance)

    def _candidate(self, hypothesis: Hypothesis, answer: Answer) -> Candidate:
        if not answer:
            return Candidate(hypothesis)
        ask = self.question.ask
        if answer.command in ("yes", "no"):
            is_due = ask in (*YES_OR_NO, *OFFERS, Ask.OBJECTS, Ask.CHANGES, Ask.DISPUTE) or bool(
                self._prompt().yes
            )
        elif ask is Ask.DISPUTE:  # any words fit, so only a command stands out
            is_due = bool(answer.command)
        else:
            is_short = answer.command in ("done", "unsure")
            is_due = is_short or answer.mends or fits(answer, self.question)
        intents = (as_intent(answer, self.handlers),)
        upshot = (
            Ask.DISPUTE
            if ask is Ask.DISPUTE and not answer.command
            else repr(replace(answer, adds=False, agrees=False))
        )
        return Candidate(hypothesis, intents, Effect.REQUEST, is_due=is_due, upshot=upshot)

    def _edit(self, answer: Answer) -> Outcome:
        if answer.command == "begin":
            self._history.add(DraftStep(touch.completed(self.draft, self._agenda)))
            return self._go_on("")
        if answer.command == "save":
            if lacking := touch.missing_from_house(self.draft):
                raise RefusedError(lacking[0])
            return answered(self._history.save_house(now=True) or say("interview", "is_saved"))
        if answer.command == "undo":
            if self.can_go_back:
                self._history.take_back()
        else:
            draft = self.draft.in_house(NO_HOUSE) if answer.command == "new_house" else self.draft
            self._history.add(DraftStep(touch.edited(draft, answer.facts, self._agenda)))
        return Outcome(Verdict.APPLIED, "", self._fresh_prompt(at=0))

    def _take(self, answer: Answer) -> Outcome:
        if answer.command in ("summary", "house_rules"):
            tell = wording.summary if answer.command == "summary" else wording.house_rules
            return self.restate(tell(self.draft))
        declines = self._confirming and answer.command in ("no", "cancel", "undo", "wrong")
        if declines or answer == ASK_AGAIN:
            return self._asking(Verdict.ASKED, "")
        return self._change(answer)

    def _change(self, answer: Answer) -> Outcome:
        command = answer.command
        parser = self._history.parser
        parser = parser.before if answer.mends and parser.before else parser
        draft, question, said = parser.draft, parser.question, ""
        if command in CONFIRMED_FIRST:
            return asked(self._confirmation(say("interview_ask", command), answer))
        if command == "cancel" and question.ask not in SPELLING:
            return self._cancel()
        if command == "fighter":
            names = fighters([*self.draft.names, *draft.house.room])
            name, self._names_offered = (
                names[self._names_offered % len(names)],
                self._names_offered + 1,
            )
            more = question.ask is not Ask.PLAYERS or not self._history.settings.scans(draft.people)
            joins = Answer("", (Fact(About.PLAYER, name),), mends=answer.mends, unfinished=more)
            return asked(self._confirmation(say("interview_ask", "fighter", name=name), joins))
        if command in ("seated", "imagined"):
            said = self._history.adjust("seated", None)
            if command == "seated" and (draft.house.rooms or question.ask not in FOR_ROOMS):
                return self._go_on(said)
            command = "imagined"
        if answer.facts:
            step: DraftStep | None = take_facts(draft, question, answer, self._agenda)
        else:
            step = take_command(draft, question, command, self._agenda)
        if step is None:
            return self._other(command)
        if command == "teach" and self._agenda.next(step.draft):
            said = say("interview", "lesson")
        self._history.add(step, mends=answer.mends)
        return self._go_on(sentences(said, wording.read_back(step.facts, step.draft)))

    def _other(self, command: str) -> Outcome:
        """A command that is no answer to the open question."""
        just_answered = command == "no" and self._history.parser.stated
        if command in ("undo", "cancel", "wrong") or just_answered:
            if not self.can_go_back:
                return self._asking(Verdict.REFUSED, say("interview", "at_start"))
            named = any(fact.about is About.PLAYER for fact in self._history.take_back())
            other_ways = say("interview", "other_ways") if named and command != "undo" else ""
            return self._go_on(sentences(say("interview", "went_back"), other_ways))
        if command == "for_the_match":
            return self._asking(Verdict.REFUSED, say("interview", "not_now"))
        return self._asking(Verdict.ASKED, wording.help_with(self.question))

    def _cancel(self) -> Outcome:
        if not self._agenda.presets.current:
            return self._asking(Verdict.REFUSED, say("interview", "no_match"))
        self.leave(Leave.BACK)
        self._history.close([e.name for e in self._agenda.presets.current.entrants if not e.bot])
        return answered(say("interview", "cancelled"))

    def _go_on(self, said: str) -> Outcome:
        """What was said, and then the next question, if there is one."""
        said = sentences(said, self._history.save_house())
        if self._agenda.next(self.draft):
            return self._asking(Verdict.APPLIED, said, self._fresh_prompt(at=0))
        self.lineup, note = self._history.finish()
        self.leave(Leave.LESSON if self.draft.lesson else Leave.START)
        return Outcome(Verdict.APPLIED, sentences(said, note))
