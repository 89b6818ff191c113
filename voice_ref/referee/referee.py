"""The referee: takes what was heard or typed and the time, and returns what to say.

Words become deeds (`context`), deeds become outcomes (`umpire`), and this module keeps what lasts
from one utterance to the next: the open question, the last call, and the clock.
"""

import random
from collections.abc import Callable, Collection
from dataclasses import replace

from voice_ref.game.corrections import Correction
from voice_ref.game.plays import Play
from voice_ref.game.standard import Standard
from voice_ref.heard import Heard
from voice_ref.language.expected import Expected, expected_in_match
from voice_ref.language.meaning import Call, Meaning, Request, Topic
from voice_ref.language.requests import after_call_word
from voice_ref.language.vocabulary import Vocabulary
from voice_ref.language.wording import listed, say, sentences
from voice_ref.referee import answers, umpire
from voice_ref.referee.context import BREATH, Context
from voice_ref.referee.doubt import Taken, patience, weigh
from voice_ref.referee.match import Abandon, Entry, Match
from voice_ref.referee.messages import Message, Notice, Reply, Verdict
from voice_ref.referee.preferences import TOPICS, Preferences
from voice_ref.referee.questions import Amendment, Confirmed, Deed, Handover, Question
from voice_ref.referee.repeats import Applied, unless_repeated
from voice_ref.referee.rewinding import last_card
from voice_ref.referee.umpire import Outcome, asked

REMINDER = 30.0  # quiet seconds
CALLED = 5.0  # seconds for which the call word alone holds
IN_TIME_OUT = {Topic.STOP, Topic.PLAY_ON, Topic.QUIT}


def answered(text: str) -> Outcome:
    return Outcome(Verdict.ANSWERED, text)


Errands = dict[Topic, Callable[[], str]]  # requests that only the program outside can answer


class Referee:
    def __init__(
        self,
        match: Match,
        preferences: Preferences | None = None,
        chance: random.Random | None = None,
        errands: Errands | None = None,
        secret: Collection[str] = (),
    ) -> None:
        self.match, self.preferences = match, preferences or Preferences()
        self._chance, self._errands, self.secret = chance or random.Random(), errands, secret
        self.vocabulary = Vocabulary(match.game.house, [p.name for p in match.start.players])
        self.paused = self.finished = False
        self._wish: Topic | None = None
        self._expected: Expected | None = None
        self.unsaid = ""  # what was cut short, for "go on"
        self._applied: Applied | None = None
        self.wake_at: float | None = None
        self._context = Context()
        self._last_said = ""
        self._heard_until = self._called_until = float("-inf")
        self._unsaved: list[Entry] = []  # of matches before this one

    def take_unsaved(self) -> list[Entry]:
        """What must be in the journal before the replies are announced."""
        entries = self._unsaved + self.match.unsaved
        self._unsaved, self.match.unsaved = [], []
        return entries

    def take_wish(self) -> Topic | None:
        """A request to leave the match for another conversation."""
        wish, self._wish = self._wish, None
        return wish

    def expected(self) -> Expected:
        self._expected = self._expected or expected_in_match(self.match.game, self.vocabulary)
        return self._expected

    def greet(self, now: float) -> list[Message]:
        self.wake_at = now + REMINDER
        opening = self._opening(resumed=bool(self.match.steps))
        self._last_said = sentences(say("tell", "greeting"), opening)
        return [Notice("greeting", self._last_said)]

    def read(self, line: str, now: float) -> list[Message]:
        if not line:
            return []
        deeds, meaning = self._context.deeds(line, now, self.match, self.vocabulary, typed=True)
        replies = self._act(Taken(line, deeds, meaning), now, now, typed=True)
        if spoken := [reply for reply in replies if reply.verdict is not Verdict.IGNORED]:
            return [*spoken]
        key = "hint_paused" if self.paused else "hint_same" if meaning.addition else "hint"
        hint = replies[0].say or say("tell", key, example=answers.example(self.match))
        return [replace(replies[0], say=hint)]

    def hear(self, heard: Heard) -> list[Message]:
        taken = unless_repeated(self._weigh(heard), heard.start, self._applied)
        steps = len(self.match.steps)
        replies = self._act(taken, heard.start, heard.end, typed=False)
        if plays := tuple(s.act for s in self.match.steps[steps:] if isinstance(s.act, Play)):
            self._applied = Applied(taken.text, plays, heard.end)
        if not (taken.deeds or self.paused) and len(after_call_word(heard.text) or ()) > 1:
            return [Reply(Verdict.ASKED, say("tell", "pardon"), self.match.state, heard.text)]
        if after_call_word(taken.text) == ():
            self._called_until = heard.end + CALLED
        elif any(reply.verdict is Verdict.APPLIED for reply in replies):
            self._called_until = heard.end + BREATH
        return [replace(r, say="") if r.verdict is Verdict.IGNORED else r for r in replies]

    def patience(self, heard: Heard) -> float:
        """How many seconds of quiet should follow these words before they count as finished."""
        return patience(self._weigh(heard))

    def tick(self, now: float) -> list[Message]:
        if self.wake_at is None or now < self.wake_at:
            return []
        self.wake_at = None
        if self.paused or self.match.finished:
            return []
        question = self._context.question
        prompt = question.prompt if question and question.call else ""
        return [Notice("reminder", sentences(answers.standing(self.match.state), prompt))]

    def _weigh(self, heard: Heard) -> Taken:
        call_word = self.preferences.call_word and heard.start > self._called_until
        return weigh(heard, self._context, self.match, self.vocabulary, call_word=call_word)

    def _opening(self, *, resumed: bool = False) -> str:
        game, state = self.match.game, self.match.state
        if resumed:
            return sentences(
                say("tell", "resumed"), answers.positions(state), answers.standing(state)
            )
        if not isinstance(game, Standard):
            return sentences(
                answers.positions(state), answers.ends(self.match), answers.standing(state)
            )
        names = listed(player.name for player in game.exposed(state))
        warning = say("tell", "exposed", players=names, first=state.turn.name) if names else ""
        return sentences(warning, answers.standing(state))

    def _act(self, taken: Taken, start: float, end: float, *, typed: bool) -> list[Reply]:
        runs_on = not typed and start - self._heard_until <= BREATH
        deeds = list(taken.deeds)
        if self.paused and deeds and not self._heeded_in_time_out(deeds[0]):
            deeds = []
        replies: list[Reply] = []
        while deeds:
            deed = deeds.pop(0)
            question = self._context.question
            if isinstance(deed, Request) and deed.topic is Topic.YES and question and question.yes:
                deeds[:0] = [*question.yes, *question.rest]
                self._context = replace(self._context, question=None)
                continue
            outcome = self._do(deed, runs_on=runs_on)
            self._context = self._context.after(deed, outcome, tuple(deeds), self.match, end)
            replies.append(Reply(outcome.verdict, outcome.say, self.match.state, taken.text))
            runs_on |= outcome.verdict is Verdict.APPLIED
            if outcome.question or outcome.verdict is Verdict.REFUSED:
                break
        self._note_time(replies, taken.meaning, start, end, typed=typed)
        return replies or [Reply(Verdict.IGNORED, "", self.match.state, taken.text)]

    def _heeded_in_time_out(self, deed: Deed) -> bool:
        answers_question = self._context.question is not None
        topics = IN_TIME_OUT | ({Topic.YES, Topic.NO} if answers_question else set())
        return isinstance(deed, Request) and deed.topic in topics

    def _note_time(
        self, replies: list[Reply], meaning: Meaning, start: float, end: float, *, typed: bool
    ) -> None:
        heeded = [reply for reply in replies if reply.verdict is not Verdict.IGNORED]
        self._last_said = sentences(*(reply.say for reply in heeded)) or self._last_said
        if heeded or self.wake_at is not None:
            self.wake_at = end + REMINDER
        applied = any(reply.verdict is Verdict.APPLIED for reply in replies)
        if applied:
            self._applied = None
        if heeded or typed:
            self._heard_until = end if applied and not typed else float("-inf")
        self._context = self._context.leading_on(
            meaning, start, end, heeded=bool(heeded), typed=typed
        )

    def _do(self, deed: Deed, *, runs_on: bool) -> Outcome:
        match deed:
            case Call():
                return umpire.play_call(self.match, deed, runs_on=runs_on)
            case Play():
                return umpire.play(self.match, deed)
            case Amendment():
                return umpire.amend(self.match, deed)
            case Handover():
                return umpire.hand_over(self.match, deed.player, [deed.call])
            case Correction():
                return umpire.apply_correction(self.match, deed)
            case Question():
                return asked(deed)
            case Confirmed():
                return self._rematch() if deed.request.topic is Topic.REMATCH else self._quit()
            case Request():
                return self._grant(deed)

    def _grant(self, request: Request) -> Outcome:
        topic, match = request.topic, self.match
        if topic in answers.ANSWERS:
            return answered(answers.ANSWERS[topic](match, request))
        if topic in umpire.FACTS:
            return umpire.propose_correction(match, request)
        if topic in TOPICS:
            player = request.player or match.state.to_act.name
            return answered(self.preferences.adjust(topic, player))
        if self._errands and topic in self._errands:
            return answered(self._errands[topic]())
        match topic:
            case Topic.UNDO | Topic.REDO:
                self._context = Context()
                return umpire.undo(match) if topic is Topic.UNDO else umpire.redo(match)
            case Topic.THAT_WAS:
                return self._that_was(request.player or "")
            case Topic.REPEAT:
                return answered(self._last_said or answers.standing(match.state))
            case Topic.STOP:
                return answered("")
            case Topic.GO_ON:
                unsaid, self.unsaid = self.unsaid, ""
                return (
                    answered(unsaid)
                    if unsaid
                    else Outcome(Verdict.IGNORED, say("tell", "all_said"))
                )
            case Topic.CALL_WORD_ON | Topic.CALL_WORD_OFF:
                self.preferences.call_word = topic is Topic.CALL_WORD_ON
                return answered(say("tell", topic))
            case Topic.TIME_OUT:
                self.paused, self._context = True, Context()
                return answered(say("tell", "time_out"))
            case Topic.PLAY_ON:
                self.paused = False
                return answered(sentences(say("tell", "play_on"), answers.standing(match.state)))
            case Topic.CONCEDE:
                return umpire.propose_concession(match, request)
            case Topic.REMATCH | Topic.QUIT:
                return asked(Question(say("ask", topic), yes=(Confirmed(request),)))
        return self._drop_question(topic)

    def _drop_question(self, topic: Topic) -> Outcome:
        """Cancel, "no", or a "yes" with nothing to agree to."""
        question = self._context.question
        if topic is Topic.CANCEL:
            self._context = Context()
            return answered(say("tell", "cancelled" if question else "nothing_open"))
        if topic is Topic.NO and question:
            self._context = Context()
            return answered(say("tell", "okay"))
        if self.match.state.waiting:  # a cry of "no!" must not lose the match
            return Outcome(Verdict.ASKED, say("ask", "block"))
        return Outcome(Verdict.IGNORED)

    def _that_was(self, player: str) -> Outcome:
        question, said = self._context.question, self._context.said
        unplayed = question.call if question and question.amends is None else None
        unplayed = unplayed or (said.call if said and said.index is None else None)
        self._context = Context()
        if unplayed and player != self.match.state.turn.name:
            return umpire.hand_over(self.match, player, [unplayed])
        current = said and said.index is not None and said.index == last_card(self.match)
        return umpire.that_was(self.match, player, said.call if said and current else None)

    def _rematch(self) -> Outcome:
        old = self.match
        if not old.finished:
            old.enter(Abandon())
        self._unsaved += old.unsaved
        start = replace(old.start, clock=(old.start.clock + 1) % len(old.start.players))
        self.match = Match(old.game, start)
        where = answers.positions(start) if isinstance(old.game, Standard) else ""
        return Outcome(Verdict.APPLIED, sentences(say("tell", "rematch"), where, self._opening()))

    def _quit(self) -> Outcome:
        self.finished = True
        return answered(say("tell", "goodbye"))
