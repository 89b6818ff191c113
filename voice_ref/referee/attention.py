"""Listening as each player needs: for their own words, for numbers, and through long pauses."""

from dataclasses import replace

from voice_ref.game.state import Player
from voice_ref.heard import Heard
from voice_ref.language.expected import ANY_WORDS, Expected, expected_in_match
from voice_ref.language.meaning import Call, Request, Topic, Verb
from voice_ref.language.own_words import with_meanings
from voice_ref.language.phrases import load
from voice_ref.language.wording import say
from voice_ref.referee.clerk import Clerk
from voice_ref.referee.preferences import PAUSE_STEP, TOPICS
from voice_ref.referee.questions import Deed, Question

DRAWL = 2.0  # how much longer a slow speaker's words may last
ABOUT_THE_SPEAKER = TOPICS | {Topic.WHERE_ME, Topic.HAND, Topic.CONCEDE, Topic.OPTIONS}


class Attention:
    def __init__(self, clerk: Clerk) -> None:
        self._clerk = clerk
        self.topics: set[Topic] = set()  # listened for in this match, though not in every one
        self._expected: tuple[object, Expected] | None = None

    @property
    def pause(self) -> float:
        """The further seconds of quiet that the slowest of those who may speak needs."""
        return PAUSE_STEP * max(self._clerk.preferences.of(p.name).pause for p in self._speakers())

    @property
    def _numbered(self) -> bool:
        question = self._clerk.context.question
        return bool(question and question.numbers)

    def expected(self) -> Expected:
        clerk = self._clerk
        if clerk.learning:
            return ANY_WORDS
        if self._numbered:
            self.topics.add(Topic.PICK)
        own = [w for name in clerk.vocabulary.players for w in clerk.preferences.of(name).words]
        key = (clerk.vocabulary.dealt, frozenset(self.topics), own, clerk.preferences.plain)
        if self._expected is None or self._expected[0] != key:
            game, plain = clerk.match.game, clerk.preferences.plain
            self._expected = key, expected_in_match(game, clerk.vocabulary, self.topics, own, plain)
        return self._expected[1]

    def typed(self, line: str) -> str:
        meanings: dict[str, str] = {}
        for player in self._speakers():
            meanings = self._clerk.preferences.of(player.name).words | meanings
        return with_meanings(line, meanings)

    def heard(self, heard: Heard) -> Heard:
        slow = self.pause > 0
        numbers = load("things")["misheard_numbers"] if self._numbered else {}

        def fitted(text: str) -> str:
            return self.typed(numbers.get(text, text.replace(",", "") if slow else text))

        hearings = tuple(replace(hearing, text=fitted(hearing.text)) for hearing in heard.hearings)
        return replace(heard, hearings=hearings, voiced=heard.voiced / (DRAWL if slow else 1))

    def heeded(self, deeds: tuple[Deed, ...], carrier: str | None) -> tuple[Deed, ...]:
        """Whose phone heard it says who "I" is, and is reason to ask about another's play."""
        state, first = self._clerk.match.state, deeds[0] if deeds else None
        if isinstance(first, Request) and first.topic is Topic.PICK and not self._numbered:
            return ()
        if carrier not in self._clerk.vocabulary.players:
            return deeds
        if isinstance(first, Request) and first.topic in ABOUT_THE_SPEAKER:
            return (replace(first, player=first.player or carrier), *deeds[1:])
        discards = isinstance(first, Request) and first.topic is Topic.DISCARD
        if state.winner or not (discards or (isinstance(first, Call) and not first.actor)):
            return deeds
        defends = isinstance(first, Call) and first.verb in (Verb.BLOCK, Verb.NO_BLOCK)
        due = state.defender if defends else state.turn
        if due is None or due.name == carrier or due.bot:
            return deeds
        return (Question(say("ask", "was_it", player=due.name), yes=deeds),)

    def _speakers(self) -> list[Player]:
        state = self._clerk.match.state
        return [state.to_act, state.defender or state.turn]
