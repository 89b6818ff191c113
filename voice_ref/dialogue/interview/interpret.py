"""What words would do at the open question, and how long to wait for more. Nothing changes."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from voice_ref.dialogue.candidates import Candidate, Effect
from voice_ref.dialogue.interview import spelling
from voice_ref.dialogue.interview.answering import facts_in_answer, fits
from voice_ref.dialogue.interview.commands import SHORT_ANSWERS
from voice_ref.dialogue.interview.draft import AS_ASKED, FOR_PLAYERS, SPELLING, Ask, Question
from voice_ref.language.facts import Fact
from voice_ref.language.meaning import Meaning, Request, stating
from voice_ref.language.tagger import Asked
from voice_ref.language.understanding import understand
from voice_ref.language.vocabulary import Vocabulary
from voice_ref.utterance import UNKNOWN, Hypothesis

# Seconds of quiet that finish an utterance.
COMPLETE, MAY_GO_ON, IN_A_LIST, AFTER_AND = 0.3, 0.8, 1.1, 2.5
LISTS = {*FOR_PLAYERS, *SPELLING, Ask.LINE, Ask.EXITS, Ask.CHANGES, Ask.DISPUTE}
FOR_THE_MATCH = Request("for_the_match")


@dataclass(frozen=True)
class AnswerInterpreter:
    question: Question
    vocabulary: Vocabulary
    stated: tuple[Fact, ...]  # by the last answer
    commands: Collection[str]  # that set-up takes
    is_confirming: bool
    is_typed: bool

    def candidate(self, words: Hypothesis, *, freely: bool = True) -> Candidate:
        meaning = self._meaning(words.text, freely=freely)
        if not (intents := tuple(self._requests(meaning))):
            return Candidate(words, meaning=meaning)
        is_due = any(
            one.command in (*SHORT_ANSWERS, "pick") or fits(one.facts, self.question)
            for one in intents
        )
        upshot = tuple(frozenset(one.facts) or one for one in intents)
        return Candidate(words, intents, Effect.REQUEST, meaning, is_due=is_due, upshot=upshot)

    def _meaning(self, text: str, *, freely: bool) -> Meaning:
        ask = self.question.ask
        asked = Asked.CONFIRM if self.is_confirming else AS_ASKED.get(ask, Asked.CHANGES)
        is_spelling = ask in SPELLING and not self.is_confirming
        meaning = understand(text, self.vocabulary, asked=asked, freely=freely and not is_spelling)
        if UNKNOWN in text and any(UNKNOWN in name for name in meaning.new_names):
            return Meaning(probability=0.0)
        word = spelling.spelled(text) if is_spelling or ask in FOR_PLAYERS else ""
        if (
            is_spelling and self.is_typed and not (word or meaning.items)
        ):  # there is no need for letters
            word = text.strip()
        if len(word) < (1 if is_spelling else 3):
            return meaning
        fact = spelling.fact_of(word, ask if is_spelling else Ask.SPELL_PLAYER, self.stated)
        return Meaning((stating(fact),), letters=len(text))

    def _requests(self, meaning: Meaning) -> Iterator[Request]:
        for item in meaning.items:
            if isinstance(item, Request) and item.command == "answer" and item.call:
                facts = facts_in_answer(item.call, self.question)
                yield from [stating(*facts)] if facts else ()
            elif isinstance(item, Request) and item.command in self.commands:
                yield item
            elif self.is_typed and meaning.is_plain:
                yield FOR_THE_MATCH


def wait_after(chosen: Candidate, ask: Ask) -> float:
    last = chosen.intents[-1] if chosen.intents else None
    command = last.command if isinstance(last, Request) and not last.facts else ""
    if command in ("yes", "no"):  # the answer itself often follows
        return MAY_GO_ON
    if command and chosen.meaning.is_plain:
        return 0.0 if command == "stop" else COMPLETE
    if last and chosen.meaning.lead_in:
        return AFTER_AND
    return IN_A_LIST if ask in LISTS else MAY_GO_ON
