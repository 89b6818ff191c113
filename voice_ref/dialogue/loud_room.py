"""Noticing that the room is too loud to referee in."""

from collections import deque

from voice_ref.dialogue.mode import Decision
from voice_ref.utterance import FAINT

SPELL = 120.0  # seconds
TOO_MANY = 3  # calls within that time


class LoudRoom:
    def __init__(self) -> None:
        self._hidden: deque[float] = deque(maxlen=TOO_MANY)
        self._is_told = False

    def is_news(self, decision: Decision) -> bool:
        """True once, when several calls could not be made out through noise or other talk."""
        heard = decision.given.utterance
        if self._is_told or not (decision.is_unsure and (heard.is_above_talk or heard.snr < FAINT)):
            return False
        self._hidden.append(heard.end)
        self._is_told = len(self._hidden) == TOO_MANY and heard.end - self._hidden[0] < SPELL
        return self._is_told
