"""What was said just before, and whether new words go on from it or stand alone."""

from dataclasses import dataclass, replace

from voice_ref.dialogue.inputs import Input
from voice_ref.dialogue.match.apply import rule_before
from voice_ref.dialogue.match.discovery import by_way_of, made
from voice_ref.dialogue.match.resolve import Refused, call_for
from voice_ref.dialogue.match.revision import last_card
from voice_ref.dialogue.messages import Outcome, Verdict
from voice_ref.dialogue.prompts import Amendment, Handover, Intent, Prompt
from voice_ref.game.history import MatchHistory
from voice_ref.game.plays import Play
from voice_ref.language.joining import join
from voice_ref.language.meaning import (
    VAGUE,
    Call,
    Link,
    Meaning,
    Reading,
    Request,
    Retraction,
    Verb,
)
from voice_ref.language.phrases import bare_words
from voice_ref.language.requests import phrases_of
from voice_ref.language.tagger import Asked
from voice_ref.language.understanding import understand
from voice_ref.language.vocabulary import Vocabulary

# Seconds from the end of one utterance to the start of the next.
LEAD_IN = 1.5  # unfinished words still lead into it
TAIL = 3.0  # a piece of a play still belongs to the last one
AMEND = 30.0  # "no, the hallway" is still about the last play
TAKEN_OBJECT = 6.0  # "I grab the lamp" still holds

LIKELY = 0.8  # a less probable reading of free speech gives way to what the context suggests


@dataclass(frozen=True)
class Said:
    """The last call, as it was put."""

    call: Call
    index: int | None  # its step in the match; None if it was refused
    end: float


@dataclass(frozen=True)
class Scene:
    """All else that words are understood against."""

    match: MatchHistory
    vocabulary: Vocabulary
    prompt: Prompt | None
    secret: frozenset[str]
    freely: bool = True  # free speech is read too, and not just plain calls


@dataclass(frozen=True)
class Context:
    said: Said | None = None
    lead_in: str = ""
    lead_in_until: float = 0.0
    asked_at: float = 0.0
    lead_in_voice: str = ""  # empty if any may go on from it

    @property
    def refused(self) -> Call | None:
        """The last call, if it was."""
        return self.said.call if self.said and self.said.index is None else None

    def intents(self, text: str, given: Input, scene: Scene) -> tuple[tuple[Intent, ...], Meaning]:
        """What these words ask for here."""
        vocabulary, start = scene.vocabulary, given.utterance.start
        alone = understand(text, vocabulary, asked=self._asked(scene), freely=scene.freely)
        # Words do not run on from the background into a louder voice, or from speech into typing.
        is_same_voice = self.lead_in_voice == _voice_of(given) or not self.lead_in_voice
        if self.lead_in and start <= self.lead_in_until and is_same_voice:
            led = replace(self, lead_in="").intents(f"{self.lead_in}, {text}", given, scene)
            # "No" may be a cry before a request, but "don't" must keep its hold on a play.
            if led[0] or any(isinstance(item, Call) for item in alone.items):
                return led
        if objection := self._objection(text, scene):
            return objection.items, objection
        if scene.prompt and alone.items == (Request("objection"),):  # "yes it is"
            return (Request("yes"),), alone
        if (prompt := scene.prompt) and prompt.call:
            joined = _answered(text, alone, prompt, scene)
            if joined.addition and isinstance(call := joined.items[0], Call):
                first = call if prompt.amends is None else Amendment(prompt.amends, call)
                return (first, *joined.items[1:], *prompt.rest), joined
            return alone.items, alone
        said = self._last(scene.match, prompt)
        is_to_someone = alone.addressee and alone.items  # so the name is no late target
        if said and not is_to_someone and (not given.is_spoken or start - said.end <= AMEND):
            joined = understand(text, vocabulary, said.call, freely=False)
            if prompt and not joined.items:
                joined = _with_answer(alone, said.call, Retraction.NO)
            goes_on = joined.addition and _goes_on(said, joined.addition, given)
            if goes_on and isinstance(call := joined.items[0], Call):
                if said.index is None:
                    return joined.items, joined
                stands = alone.items and alone.probability >= LIKELY and not _answers_in(alone)
                is_free = stands and not alone.is_plain
                if is_free and _adds_nothing(scene.match, said.index, call):
                    return alone.items, alone
                if not (stands and _is_new_play(scene.match, said.index, call, joined)):
                    return (Amendment(said.index, call), *joined.items[1:]), joined
        return alone.items, alone

    def _objection(self, text: str, scene: Scene) -> Meaning | None:
        """After a refusal "yes it is" is no yes, even if that ended in an offer."""
        if not (self.said and self.refused) or (scene.prompt and self.said.end != self.asked_at):
            return None
        if bare_words(text) in phrases_of("objection"):
            return Meaning((Request("objection"),), letters=len(text))
        meaning = understand(text, scene.vocabulary, asked=Asked.REFUSED, freely=scene.freely)
        return meaning if Request("objection") in meaning.items else None

    def _asked(self, scene: Scene) -> Asked:
        if (prompt := scene.prompt) and not prompt.menu:
            return prompt.asks or (Asked.WHICH if prompt.call else Asked.CONFIRM)
        if scene.match.state.waiting:
            return Asked.BLOCK
        return Asked.REFUSED if self.refused else Asked.NOTHING

    def after(self, intent: Intent, outcome: Outcome, match: MatchHistory, end: float) -> "Context":
        call = intent.call if isinstance(intent, Amendment | Handover) else intent
        said = self._said_after(intent, call, outcome, match, end)
        return Context(said, asked_at=end if outcome.prompt else self.asked_at)

    def leading_on(self, meaning: Meaning, given: Input, *, was_heeded: bool) -> "Context":
        """The context once a whole input has been dealt with."""
        holds = TAKEN_OBJECT if meaning.takes else LEAD_IN if given.is_spoken else 0.0
        spent = was_heeded and meaning.items == (Request("no"),)  # that "no" was an answer
        lead_in = meaning.lead_in if holds and not spent else ""
        voice = "" if meaning.takes else _voice_of(given)
        until = given.utterance.end + holds
        return replace(self, lead_in=lead_in, lead_in_until=until, lead_in_voice=voice)

    def _said_after(
        self, intent: Intent, call: Intent, outcome: Outcome, match: MatchHistory, end: float
    ) -> Said | None:
        applied = outcome.verdict is Verdict.APPLIED
        if not isinstance(call, Call):
            return None if applied else self.said
        if call.verb in (Verb.BLOCK, Verb.NO_BLOCK, Verb.END_TURN):  # they leave the last card be
            return None if applied and self.said and self.said.index is None else self.said
        if outcome.verdict is Verdict.REFUSED and not isinstance(intent, Amendment):
            return Said(call, None, end)
        if applied and call.verb is Verb.WEAPON_GRIP:
            return Said(call, len(match.steps) - 1, end)
        if applied or (isinstance(intent, Amendment) and outcome.verdict is Verdict.IGNORED):
            index = last_card(match)
            return None if index is None or outcome.prompt else Said(call, index, end)
        return self.said

    def _last(self, match: MatchHistory, prompt: Prompt | None) -> Said | None:
        """The call that "no, the hallway" would be about."""
        index = last_card(match)
        if self.said and self.said.index is None:
            return self.said
        if prompt:  # about the play that the referee is asking about, or about none
            asked = prompt.yes[0] if prompt.yes else None
            return Said(asked, None, self.asked_at) if isinstance(asked, Call) else None
        if self.said and self.said.index == index:
            return self.said
        if self.said and self.said.index == len(match.steps) - 1:
            return self.said
        act = None if index is None else match.steps[index].act
        return Said(call_for(act), index, float("-inf")) if isinstance(act, Play) else None


def _answered(text: str, alone: Meaning, prompt: Prompt, scene: Scene) -> Meaning:
    """The prompt's call, with the part that these words give."""
    assert prompt.call
    if prompt.asks_route:
        plain = understand(text, scene.vocabulary, Call(Verb.SEND, power=True), freely=False)
        found = plain if plain.addition else _with_answer(alone, Call(Verb.SEND, power=True))
        way = found.items[0] if found.addition else None
        if not (isinstance(way, Call) and (way.places or way.via or way.elsewhere)):
            return alone
        return replace(
            found, items=(by_way_of(prompt.call, way, scene.match.state), *found.items[1:])
        )
    joined = understand(text, scene.vocabulary, prompt.call, freely=False)
    return joined if joined.items else _with_answer(alone, prompt.call)


def _with_answer(alone: Meaning, call: Call, mend: Retraction = Retraction.NONE) -> Meaning:
    """The call, with the part that the tagger has found in free speech."""
    if not ((answers := _answers_in(alone)) and (part := answers[0].call)):
        return Meaning()
    piece = Reading(replace(part, letters=alone.letters, mend=mend), Link.NONE, stands=False)
    calls, addition = join([piece], call)
    rest = (one for one in alone.items if one not in (answers[0], Request("no")))
    return replace(alone, items=(*calls, *rest), addition=addition)


def _answers_in(meaning: Meaning) -> list[Request]:
    return [one for one in meaning.items if isinstance(one, Request) and one.command == "answer"]


def _voice_of(given: Input) -> str:
    return f"{given.source.name} {given.utterance.is_above_talk}"


def _goes_on(said: Said, addition: Reading, given: Input) -> bool:
    fresh = given.is_spoken and given.utterance.start - said.end <= TAIL
    earlier, more = said.call, addition.call
    if more.verb is None:
        late = not given.is_spoken and said.index is not None and not more.places
        return not addition.takes and (
            fresh or late or more.mend > Retraction.NONE or more.card_line
        )
    if more.mend is Retraction.NO:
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


def _is_new_play(match: MatchHistory, index: int, call: Call, joined: Meaning) -> bool:
    """Whether words that could stand alone make no sense as more of the play before."""
    mends = joined.addition is not None and joined.addition.call.mend is Retraction.NO
    return not mends and isinstance(rule_before(match, index, call, ()), Refused)


def _adds_nothing(match: MatchHistory, index: int, call: Call) -> bool:
    ruling, before = rule_before(match, index, call, ()), match.before(index)
    after = isinstance(ruling, Play) and made(match.game_at(before), before, ruling)[1]
    return after == match.steps[index].state
