"""What hearing needs of a speech recogniser."""

from collections.abc import Sequence
from typing import Protocol

from voice_ref.samples import Samples
from voice_ref.utterance import Hypothesis


class Decoder(Protocol):
    """Hears one stream of sound, by one grammar."""

    def feed(self, samples: Samples) -> None: ...

    def finish(self) -> list[Hypothesis]:
        """The ways to hear all that was fed since the last call, the best first."""

    def among(self, phrases: Sequence[str]) -> list[Hypothesis]:
        """The same sound again, heard as one of a few of its phrases, or as unknown."""


class Recognizer(Protocol):
    name: str

    def knows(self, word: str) -> bool: ...

    def lexicon(self) -> list[str]: ...

    def decoder(self, phrases: Sequence[str], likeliest: Sequence[str]) -> Decoder:
        """A decoder for these phrases, whose words are all known. `likeliest` is some of them."""
