"""Putting every change on the disk before it is announced."""

from voice_ref.hosting.host import Host
from voice_ref.language.wording import say
from voice_ref.referee.match import Entry
from voice_ref.referee.messages import Notice
from voice_ref.storage.journal import Journal
from voice_ref.storage.settings import write_settings


class Keeper:
    def __init__(self, host: Host, journal: Journal) -> None:
        self._host, self._journal = host, journal
        self._settings = host.preferences.settings
        self._told: set[str] = set()

    def save(self) -> list[Notice]:
        """Write what has changed. Returns what to tell the players the first time that fails."""
        unsaved = self._host.take_unsaved()
        try:
            self._journal.write([entry for entry in unsaved if isinstance(entry, Entry)])
            if self._host.preferences.settings != self._settings:
                self._settings = self._host.preferences.settings
                write_settings(self._settings)
        except OSError as error:
            text = say("tell", "cannot_save", cause=error.strerror)
            if text not in self._told:
                self._told.add(text)
                return [Notice("warning", text)]
        return []
