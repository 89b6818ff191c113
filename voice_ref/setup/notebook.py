"""The drafts of one interview, and what must be saved of them."""

from collections.abc import Collection
from dataclasses import replace

from voice_ref.game.lineup import Lineup
from voice_ref.game.plays import SetupError
from voice_ref.language.meaning import Topic
from voice_ref.language.wording import say
from voice_ref.setup.agenda import AFTER_THE_HOUSE, Agenda
from voice_ref.setup.answering import Step
from voice_ref.setup.beginning import beginning
from voice_ref.setup.draft import Ask, Draft, HouseToSave, Progress, Question
from voice_ref.setup.facts import Fact
from voice_ref.setup.manner import Manner
from voice_ref.setup.meanings import Moment

KEPT_DRAFTS = 20  # on the disk


class Notebook:
    def __init__(self, agenda: Agenda, errands: Collection[Topic]) -> None:
        self._agenda, self._errands = agenda, errands
        begun, progress, given = beginning(agenda), agenda.memory.progress, agenda.given
        self._steps, self.greeting = [Step(draft) for draft in begun.drafts], begun.greeting
        self.manner = Manner(agenda.preferences, progress.wishes if begun.resumes else ())
        # An interrupted interview about some other house is left for another day.
        self._is_stored = begun.resumes or not (progress.drafts and (given.house or given.current))
        self.unsaved: list[object] = []
        self.moment = self._moment()

    @property
    def draft(self) -> Draft:
        return self._steps[-1].draft

    def add(self, step: Step, *, mends: bool = False) -> None:
        self._steps[len(self._steps) - mends :] = [step]
        self._changed()

    def take_back(self) -> tuple[Fact, ...]:
        """Drop the last answer, and return what it stated."""
        facts = self._steps.pop().facts
        self._steps[-1] = Step(self.draft)  # so that a second "no" takes back no more
        self._changed()
        return facts

    def adjust(self, topic: Topic, player: str | None) -> str:
        """Change a setting, and return what to say."""
        draft = replace(self.draft, newcomers=tuple(self._agenda.newcomers(self.draft)))
        self._steps[-1] = replace(self._steps[-1], draft=draft)
        said = self.manner.adjust(topic, player, draft.people)
        self._changed()
        return said

    def save_house(self) -> str:
        """Save a house that is whole and has changed, and return what to say of that."""
        house, key, saved = self.draft.house, self.draft.saved_as, self._agenda.memory.saved
        if not key or house == saved.get(key) or self.moment.question.ask not in AFTER_THE_HOUSE:
            return ""
        self.unsaved.append(HouseToSave(house, saved.get(key)))
        saved[key] = house
        return say("interview", "saved", house=house.name)

    def finish(self) -> tuple[Lineup, str]:
        """The lineup, and what to say of it. What the players chose is theirs from now on."""
        draft, preferences, said = self.draft, self._agenda.preferences, ""
        lineup = self._agenda.lineup(draft)
        try:
            lineup.begin(0)
        except SetupError:  # all but the decks was checked as it was said
            entrants = tuple(replace(entrant, deck=()) for entrant in lineup.entrants)
            lineup = replace(lineup, deck=(), entrants=entrants)
            said = say("interview", "deck_dropped")
        for name in self._agenda.newcomers(draft):
            preferences.set(name, hints=True)
        for name in draft.people:
            if (dealt := draft.dealt.get(name, draft.dealt.get(""))) is not None:
                preferences.set(name, dealt=dealt)
        self.close(draft.people)
        return lineup, said

    def close(self, people: list[str]) -> None:
        self.manner.grant(people)
        self.unsaved += [Progress()] * self._is_stored

    def _changed(self) -> None:
        self.moment = self._moment()
        drafts = tuple(step.draft for step in self._steps[-KEPT_DRAFTS:])
        self.unsaved += [Progress(drafts, tuple(self.manner.wishes))] * self._is_stored

    def _moment(self) -> Moment:
        moment, agenda = None, self._agenda
        for step in self._steps[-2:]:
            question = agenda.next(step.draft) or Question(Ask.LESSON)
            moment = Moment(step.draft, question, agenda.memory, self._errands, moment, step.facts)
        assert moment
        return moment
