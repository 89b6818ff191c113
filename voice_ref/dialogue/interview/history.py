"""The drafts of one interview, the settings that were asked for in it, and what must be saved."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import product

from voice_ref.dialogue.interview.agenda import AFTER_THE_HOUSE, Agenda
from voice_ref.dialogue.interview.answer_parser import AnswerParser
from voice_ref.dialogue.interview.answering import DraftStep
from voice_ref.dialogue.interview.beginning import beginning
from voice_ref.dialogue.interview.draft import Ask, Draft, Fact, HouseToSave, Progress, Question
from voice_ref.dialogue.preferences import STEPS, SWITCHES, Preferences, Profile
from voice_ref.game.lineup import Lineup
from voice_ref.game.plays import SetupError
from voice_ref.language.wording import say

KEPT_DRAFTS = 20  # on the disk


class DraftHistory:
    def __init__(self, agenda: Agenda, commands: Collection[str]) -> None:
        self._agenda, self._commands = agenda, commands
        begun, progress, presets = beginning(agenda), agenda.memory.progress, agenda.presets
        self._steps, self.greeting = [DraftStep(draft) for draft in begun.drafts], begun.greeting
        self.settings = PendingSettings(
            agenda.preferences, progress.wishes if begun.resumes else ()
        )
        # An interrupted interview about some other house is left for another day.
        self._is_stored = begun.resumes or not (
            progress.drafts and (presets.house or presets.current)
        )
        self._unsaved: list[HouseToSave | Progress] = []
        self.parser = self._parser()

    @property
    def draft(self) -> Draft:
        return self._steps[-1].draft

    def take_unsaved(self) -> list[HouseToSave | Progress]:
        unsaved, self._unsaved = self._unsaved, []
        return unsaved

    def add(self, step: DraftStep, *, mends: bool = False) -> None:
        self._steps[len(self._steps) - mends :] = [step]
        self._changed()

    def take_back(self) -> tuple[Fact, ...]:
        """Drop the last answer, and return what it stated."""
        facts = self._steps.pop().facts
        self._steps[-1] = DraftStep(self.draft)  # so that a second "no" takes back no more
        self._changed()
        return facts

    def adjust(self, command: str, player: str | None) -> str:
        """Change a setting, and return what to say."""
        draft = replace(self.draft, newcomers=tuple(self._agenda.newcomers(self.draft)))
        self._steps[-1] = replace(self._steps[-1], draft=draft)
        said = self.settings.adjust(command, player, draft.people)
        self._changed()
        return said

    def save_house(self, *, now: bool = False) -> str:
        """Save a house that is whole and has changed, and return what to say of that."""
        house, key, saved = self.draft.house, self.draft.saved_as, self._agenda.memory.saved
        is_whole = now or self.parser.question.ask in AFTER_THE_HOUSE
        if not (key and is_whole) or house == saved.get(key):
            return ""
        self._unsaved.append(HouseToSave(house, saved.get(key)))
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
        self.settings.grant(people)
        self._unsaved += [Progress()] * self._is_stored

    def _changed(self) -> None:
        self.parser = self._parser()
        drafts = tuple(step.draft for step in self._steps[-KEPT_DRAFTS:])
        self._unsaved += [Progress(drafts, tuple(self.settings.wishes))] * self._is_stored

    def _parser(self) -> AnswerParser:
        parser, agenda = None, self._agenda
        for step in self._steps[-2:]:
            question = agenda.next(step.draft) or Question(Ask.LESSON)
            parser = AnswerParser(
                step.draft, question, agenda.memory, self._commands, parser, step.facts
            )
        assert parser
        return parser


class PendingSettings:
    def __init__(self, preferences: Preferences, wishes: Iterable[str]) -> None:
        self._preferences = preferences
        self.wishes = list(wishes)  # for all the players, once it is certain who they are

    def adjust(self, command: str, player: str | None, people: list[str]) -> str:
        """A personal setting that names nobody is for everyone, since nobody knows who spoke."""
        key, _ = SWITCHES.get(command) or STEPS[command]
        if player or not hasattr(Profile(), key):
            return self._preferences.adjust(command, player or "")
        self._preferences.note(command)
        everyone = say("interview", "everyone")
        trial = self._granted([everyone])
        trial.set(everyone, pause=self.pause(people))
        self.wishes.append(command)
        return trial.adjust(command, everyone)

    def pause(self, people: list[str]) -> int:
        granted = self._granted(people or [""])
        return max(granted.of(name).pause for name in people or [""])

    def scans(self, people: list[str]) -> bool:
        return any(map(self._granted(people or [""]).scans, people or [""]))

    def grant(self, people: list[str]) -> None:
        for command, name in product(self.wishes, people):
            self._preferences.adjust(command, name)

    def _granted(self, people: list[str]) -> Preferences:
        granted = Preferences(self._preferences.settings, scan_all=self._preferences.scan_all)
        for command in self.wishes:
            for name in people:
                granted.adjust(command, name)
        return granted
