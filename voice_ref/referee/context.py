"""What was said just before, and whether new words go on from it or stand alone."""

from dataclasses import dataclass, replace

from voice_ref.game.plays import Play
from voice_ref.language.meaning import VAGUE, Call, Link, Meaning, Mend, Reading, Verb
from voice_ref.language.understanding import understand
from voice_ref.language.vocabulary import Vocabulary
from voice_ref.referee.match import Match
from voice_ref.referee.questions import Amendment, Deed, Question, Refused
from voice_ref.referee.readings import call_for
from voice_ref.referee.rewinding import last_card
from voice_ref.referee.ruling import rule

# Seconds from the end of one utterance to the start of the next.
BREATH = 1.0  # it is the same breath
LEAD_IN = 1.5  # unfinished words still lead into it
TAIL = 3.0  # a piece of a play still belongs to the last one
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
        if said := self._last(match):
            joined = understand(text, vocabulary, said.call)
            fresh = not typed and start - said.end <= TAIL
            goes_on = joined.addition and _goes_on(said, joined.addition, fresh=fresh, typed=typed)
            if goes_on and isinstance(call := joined.items[0], Call):
                if said.index is None:
                    return joined.items, joined
                if not (alone.items and _is_new_play(match, said.index, call, joined)):
                    return (Amendment(said.index, call), *joined.items[1:]), joined
        return alone.items, alone

    def _last(self, match: Match) -> Said | None:
        index = last_card(match)
        if self.said and self.said.index in (None, index):
            return self.said
        if self.said and self.said.index == len(match.steps) - 1:
            return self.said
        act = None if index is None else match.steps[index].act
        return Said(call_for(act), index, -TAIL * 2) if isinstance(act, Play) else None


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
