"""The real listeners, loaded once, for a referee that is driven from within."""

import os
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path

from simulation.driver import Driver
from voice_ref.audio.listening.listener import Listener
from voice_ref.audio.listening.second_listener import SecondListener
from voice_ref.audio.loading import fit_grammar, load_moonshine
from voice_ref.audio.recognition.recognizer import Decoder
from voice_ref.audio.recognition.vosk_recognizer import VoskRecognizer
from voice_ref.language.expected import ANY_WORDS, Expected


@cache
def recognizer() -> VoskRecognizer:
    return VoskRecognizer(Path(os.environ["VOICE_REF_MODEL"]))


@cache
def second_listener() -> SecondListener:
    return SecondListener(load_moonshine)


def listener_for(referee: Driver) -> Listener:
    return Listener(decoder_for(referee), referee.engine, None, second_listener())


def decoder_for(referee: Driver) -> Decoder:
    expected = referee.expected()
    decoder = _decoder(_Grammar(hash(tuple(expected.others)), expected))
    decoder.finish()  # whatever the last clip left
    return decoder


@dataclass(frozen=True)
class _Grammar:
    key: int
    expected: Expected = field(default=ANY_WORDS, compare=False)


@lru_cache(8)
def _decoder(grammar: _Grammar) -> Decoder:
    return fit_grammar(recognizer(), grammar.expected)[0].decoder()
