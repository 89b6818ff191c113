"""What was said just before, and whether new words go on from it or stand alone."""

from dataclasses import dataclass, replace

from voice_ref.game.plays import Play
from voice_ref.language.meaning import (
    VAGUE,
    Call,
    Link,
    Meaning,
    Mend,
    Reading,
    Request,
    Topic,
    Verb,
)
from voice_ref.language.understanding import understand
from voice_ref.language.vocabulary import Vocabulary
from voice_ref.referee.match import Match
from voice_ref.referee.messages import Verdict
from voice_ref.referee.questions import Amendment, Deed, Handover, Question, Refused
from voice_ref.referee.readings import call_for
from voice_ref.referee.rewinding import last_card
from voice_ref.referee.ruling import rule
from voice_ref.referee.umpire import Outcome

# Seconds from the end of one utterance to the start of the next.
BREATH = 1.0  # it is the same breath
LEAD_IN = 1.5  # unfinished words still lead into it
TAIL = 3.0  # a piece of a play still belongs to the last one
AMEND = 30.0  # "no, the hallway" is still about the last play
STALE = 10.0  # other talk drops a question that wants a yes or a no
TAKEN_OBJECT = 6.0  # "I grab the lamp" still holds


@dataclass(frozen=True)
class Said:
    """The last call, as it was put."""

    call: Call
    index: int | None  # its step in the match; None if it was refused
    end: float


@dataclass(frozen=True)
class Context:
    question: Question | None = None
    said: Said | None = None
    asked_at: float = 0.0
    lead_in: str = ""
    lead_in_until: float = 0.0

    def deeds(
        self, text: str, start: float, match: Match, vocabulary: Vocabulary, *, typed: bool
    ) -> tuple[tuple[Deed, ...], Meaning]:
        """What these words ask for here. It changes nothing, so it may be tried on any hearing."""
        if self.lead_in and start <= self.lead_in_until:
            led = replace(self, lead_in="").deeds(
                f"{self.lead_in}, {text}", start, match, vocabulary, typed=typed
            )
            # "No" may be a cry before a request, but "don't" must keep its hold on a play.
            if led[0] or any(isinstance(item, Call) for item in understand(text, vocabulary).items):
                return led
        alone = understand(text, vocabulary)
        if (question := self.question) and question.call:
            joined = understand(text, vocabulary, question.call)
            if joined.addition and isinstance(call := joined.items[0], Call):
                first = call if question.amends is None else Amendment(question.amends, call)
                return (first, *joined.items[1:], *question.rest), joined
            return alone.items, alone
        said = self._last(match)
        if said and (typed or start - said.end <= AMEND):
            joined = understand(text, vocabulary, said.call)
            fresh = not typed and start - said.end <= TAIL
            goes_on = joined.addition and _goes_on(said, joined.addition, fresh=fresh, typed=typed)
            if goes_on and isinstance(call := joined.items[0], Call):
                if said.index is None:
                    return joined.items, joined
                if not (alone.items and _is_new_play(match, said.index, call, joined)):
                    return (Amendment(said.index, call), *joined.items[1:]), joined
        return alone.items, alone

    def after(
        self, deed: Deed, outcome: Outcome, rest: tuple[Deed, ...], match: Match, end: float
    ) -> "Context":
        """The context once this deed has had its outcome. `rest` is what followed in its breath."""
        call = deed.call if isinstance(deed, Amendment | Handover) else deed
        said = self._said_after(deed, call, outcome, match, end)
        if outcome.question:
            rest = () if outcome.verdict is Verdict.REFUSED else rest
            return Context(replace(outcome.question, rest=rest), said, end)
        asked_about = self.question and self.question.call
        # A wrong answer leaves the question open for a right one.
        answers = asked_about and isinstance(call, Call) and asked_about.verb is call.verb
        closes = outcome.verdict is Verdict.APPLIED or (
            outcome.verdict is Verdict.REFUSED and not answers
        )
        return Context(None if closes else self.question, said, self.asked_at)

    def leading_on(
        self, meaning: Meaning, start: float, end: float, *, heeded: bool, typed: bool
    ) -> "Context":
        """The context once a whole utterance has been dealt with."""
        stale = (
            not heeded
            and self.question
            and not (self.question.call or self.question.menu)
            and start - self.asked_at > STALE
        )
        holds = TAKEN_OBJECT if meaning.takes else 0.0 if typed else LEAD_IN
        spent = heeded and meaning.items == (Request(Topic.NO),)  # that "no" was an answer
        return replace(
            self,
            question=None if stale else self.question,
            lead_in=meaning.lead_in if holds and not spent else "",
            lead_in_until=end + holds,
        )

    def _said_after(
        self, deed: Deed, call: Deed, outcome: Outcome, match: Match, end: float
    ) -> Said | None:
        applied = outcome.verdict is Verdict.APPLIED
        if not isinstance(call, Call):
            return None if applied else self.said
        if call.verb in (Verb.BLOCK, Verb.NO_BLOCK, Verb.END_TURN):  # they leave the last card be
            return None if applied and self.said and self.said.index is None else self.said
        if outcome.verdict is Verdict.REFUSED and not isinstance(deed, Amendment):
            return Said(call, None, end)
        if applied and call.verb is Verb.WEAPON_GRIP:
            return Said(call, len(match.steps) - 1, end)
        if applied or (isinstance(deed, Amendment) and outcome.verdict is Verdict.IGNORED):
            index = last_card(match)
            return None if index is None or outcome.question else Said(call, index, end)
        return self.said

    def _last(self, match: Match) -> Said | None:
        """The call that "no, the hallway" would be about."""
        index = last_card(match)
        if self.said and self.said.index is None:
            return self.said
        if self.question:  # about the play that the referee is asking about, or about none
            asked = self.question.yes[0] if self.question.yes else None
            return Said(asked, None, self.asked_at) if isinstance(asked, Call) else None
        if self.said and self.said.index == index:
            return self.said
        if self.said and self.said.index == len(match.steps) - 1:
            return self.said
        act = None if index is None else match.steps[index].act
        return Said(call_for(act), index, float("-inf")) if isinstance(act, Play) else None


def _goes_on(said: Said, addition: Reading, *, fresh: bool, typed: bool) -> bool:
    earlier, more = said.call, addition.call
    if more.verb is None:
        late = typed and said.index is not None and not more.places
        return not addition.takes and (fresh or late or more.mend > Mend.NONE or more.card_line)
    if more.mend is Mend.NO:
        return True
    only_named = earlier.titled and not earlier.acted and not more.titled
    if only_named and more.card_line:
        return True  # the rest of the card, however long the pause
    if said.index is None:
        return False
    if more.verb is Verb.FOLLOW or (more.verb is Verb.MOVE and addition.link is Link.AND):
        return fresh or addition.link is Link.AND
    timed = more.verb is Verb.STUN and more.power is not None and not earlier.target
    bare = earlier == Call(Verb.STUN, acted=True)
    return fresh and (
        (only_named and not earlier.places and more.verb not in VAGUE) or (timed and bare)
    )


def _is_new_play(match: Match, index: int, call: Call, joined: Meaning) -> bool:
    """Whether words that could stand alone make no sense as more of the play before."""
    mends = joined.addition is not None and joined.addition.call.mend is Mend.NO
    return not mends and isinstance(rule(match.game, match.before(index), call), Refused)
