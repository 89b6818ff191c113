"""The drafts of one interview, the settings that were asked for in it, and what must be saved."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product

from voice_ref.dialogue.house.names import unused
from voice_ref.dialogue.interview.agenda import Agenda
from voice_ref.dialogue.interview.answering import DraftStep
from voice_ref.dialogue.interview.beginning import beginning
from voice_ref.dialogue.interview.draft import SPELLING, Ask, Draft, Progress, Question
from voice_ref.dialogue.interview.touch import missing_from_house
from voice_ref.dialogue.preferences import STEPS, SWITCHES, Preferences, Profile
from voice_ref.game.house_changes import HouseToSave, Loss, losses
from voice_ref.game.lineup import Lineup
from voice_ref.game.plays import SetupError
from voice_ref.language.facts import Fact
from voice_ref.language.wording import say

KEPT_DRAFTS = 20  # on the disk


class DraftHistory:
    def __init__(self, agenda: Agenda) -> None:
        self._agenda = agenda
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
        self.question = self._question_at(self.last)

    @property
    def last(self) -> DraftStep:
        return self._steps[-1]

    @property
    def draft(self) -> Draft:
        return self.last.draft

    @property
    def stated(self) -> tuple[Fact, ...]:
        """By the last answer. Asking to spell a name does not count as one."""
        is_spelling = self.question.ask in SPELLING and self.can_go_back
        return self._steps[-2 if is_spelling else -1].facts

    @property
    def can_go_back(self) -> bool:
        return len(self._steps) > 1

    @property
    def before(self) -> tuple[DraftStep, Question]:
        """Where things stood before the last answer."""
        return self._steps[-2], self._question_at(self._steps[-2])

    def take_unsaved(self) -> list[HouseToSave | Progress]:
        unsaved, self._unsaved = self._unsaved, []
        return unsaved

    def add(self, step: DraftStep, *, mends: bool = False) -> None:
        self._steps[len(self._steps) - mends :] = [step]
        self._changed()

    def take_back(self) -> tuple[Fact, ...]:
        """Drop the last answer, and return what it stated."""
        facts = self._steps.pop().facts
        # With no facts, so that a second "no" takes back no more.
        self._steps[-1] = DraftStep(self.agreed(self.draft))
        self._changed()
        return facts

    def unagreed(self, draft: Draft) -> list[Loss]:
        """What this draft would take out of the saved house, with nobody's yes."""
        if not (saved := self._agenda.memory.files.get(draft.saved_as)):
            return []
        lost = [loss for loss in losses(saved, draft.house) if loss not in draft.given_up]
        # What the last answer added may be corrected freely, though it is saved already.
        earlier = self._steps[-2].draft if self._steps[1:] else self.draft
        is_same = earlier.saved_as == draft.saved_as
        new = set(losses(saved, earlier.house)) if is_same and saved == self.draft.house else ()
        return [loss for loss in lost if loss not in new]

    def agreed(self, draft: Draft) -> Draft:
        saved = self._agenda.memory.files.get(draft.saved_as)
        return replace(draft, given_up=tuple(losses(saved, draft.house))) if saved else draft

    def adjust(self, command: str, player: str | None) -> str:
        """Change a setting, and return what to say."""
        draft = replace(self.draft, newcomers=tuple(self._agenda.newcomers(self.draft)))
        self._steps[-1] = replace(self._steps[-1], draft=draft)
        said = self.settings.adjust(command, player, draft.people)
        self._changed()
        return said

    def save_house(self, *, now: bool = False) -> str:
        """Save a house that is whole and has changed, and return what to say of that."""
        house, key, memory = self.draft.house, self.draft.saved_as, self._agenda.memory
        draft = self.draft
        is_whole = now or not (draft.changing or draft.by_touch or missing_from_house(draft))
        if not (key and is_whole) or house == (was := memory.files.get(key)):
            return ""
        self._unsaved.append(HouseToSave(house, was))
        memory.files[key] = house
        for name in [name for name, one in memory.saved.items() if was and one.file == was.file]:
            del memory.saved[name]
        memory.saved[unused(house.name, memory.saved)] = house
        is_news = now or draft.is_described or Question(Ask.CHANGES) in draft.answered
        return say("interview", "saved", house=house.name) if is_news else ""

    def finish(self) -> tuple[Lineup, str]:
        """The lineup, and what to say of it. What the players chose is theirs from now on."""
        draft, preferences, said = self.draft, self._agenda.preferences, ""
        lineup = self._agenda.lineup(draft)
        try:
            if not self._agenda.goes_on(draft):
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
        for fact in draft.aliases:
            preferences.note_alias(fact)
        self.close(draft.people)
        return lineup, said

    def close(self, people: list[str]) -> None:
        self.settings.grant(people)
        if self._is_stored:
            self._unsaved.append(Progress())

    def _changed(self) -> None:
        self.question = self._question_at(self.last)
        drafts = tuple(step.draft for step in self._steps[-KEPT_DRAFTS:])
        if self._is_stored:
            self._unsaved.append(Progress(drafts, tuple(self.settings.wishes)))

    def _question_at(self, step: DraftStep) -> Question:
        return self._agenda.next(step.draft) or Question(Ask.READY)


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
