"""A voice on one output, which gives way to the system's voice if it hangs."""

from collections.abc import Callable

from voice_ref.referee.preferences import Settings
from voice_ref.speaking.mouth import Mouth, Output
from voice_ref.speaking.voice import SystemVoice, Voice


class Speech:
    def __init__(self, voice: Voice, output: Output, warn: Callable[[str], None]) -> None:
        self._output, self._warn = output, warn
        self.mouth = Mouth(voice, output, warn)
        self._settings = Settings()

    def say(self, text: str, settings: Settings) -> None:
        self._settings = settings
        if text:
            self.mouth.say(text, settings.volume, settings.speed)

    def recover(self) -> bool:
        """Whether the engine has failed since the last call."""
        mouth = self.mouth
        stumbled, mouth.stumbles = mouth.stumbles, 0
        if not mouth.stuck:
            return bool(stumbled)
        unsaid = mouth.hush()
        mouth.close()
        self.mouth = Mouth(SystemVoice(), self._output, self._warn)
        self.say(unsaid, self._settings)
        return True
