"""Putting every change on the disk before it is announced."""

from voice_ref.dialogue.engine import Engine
from voice_ref.dialogue.interview.draft import Progress
from voice_ref.dialogue.messages import Notice
from voice_ref.game.history import Entry
from voice_ref.game.house_changes import HouseToSave
from voice_ref.language.wording import say
from voice_ref.storage.house_writing import save_house
from voice_ref.storage.interviews import write_progress
from voice_ref.storage.journal import Journal
from voice_ref.storage.settings import write_settings


class Autosave:
    """What a failing disk refuses is kept, and tried again with the next reply."""

    def __init__(self, engine: Engine, journal: Journal) -> None:
        self._engine, self._journal = engine, journal
        self._settings = engine.preferences.settings
        self._entries: list[Entry] = []
        self._houses: list[HouseToSave] = []
        self._progress: Progress | None = None
        self._told: dict[str, str] = {}  # of each thing that is not saved, what was said

    def save(self) -> list[Notice]:
        """Write what has changed. Returns what to tell the players when that begins to fail."""
        for item in self._engine.modes.take_unsaved():
            if isinstance(item, HouseToSave):
                self._houses.append(item)
            elif isinstance(item, Progress):
                self._progress = item
            else:
                self._entries.append(item)
        notices = []
        jobs = {"match": self._match, "set-up": self._set_up, "settings": self._preferences}
        for what, job in jobs.items():
            try:
                job()
                self._told.pop(what, None)
            except OSError as error:
                section = "tell" if what == "match" else "interview"
                text = say(section, "cannot_save", what=what, cause=error.strerror)
                leaving = self._engine.finished and what == "match"
                if leaving or text != self._told.get(what):
                    self._told[what] = text
                    notices.append(Notice("warning", text))
        return notices

    def _match(self) -> None:
        entries, self._entries = self._entries, []
        self._journal.write(entries)  # which keeps what it could not write

    def _set_up(self) -> None:
        if self._progress and self._progress.drafts:
            write_progress(self._progress)
            self._progress = None
        while self._houses:
            save_house(self._houses[0].house, self._houses[0].replaces)
            del self._houses[0]
        # An interview is deleted last: until its house is saved, it is the only record of it.
        if self._progress:
            write_progress(self._progress)
            self._progress = None

    def _preferences(self) -> None:
        if (settings := self._engine.preferences.settings) != self._settings:
            write_settings(settings)
            self._settings = settings
