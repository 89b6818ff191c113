"""Utterances whose meaning is known, as both listeners hear them in simulated rooms."""

import hashlib
import pickle
import random
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache, partial
from pathlib import Path

import numpy as np
import soundfile

from benchmarks import corpus, interview, rooms
from benchmarks.contestants import second_listener
from benchmarks.corpus import Clip
from benchmarks.driver import Driver, refereeing
from benchmarks.voices import CACHE
from training import scripts
from training.marks import labelled_meaning
from voice_ref.audio.listening.listener import Listener
from voice_ref.audio.loading import fit_grammar
from voice_ref.audio.recognition.recognizer import Decoder
from voice_ref.audio.samples import RATE, Samples, resample
from voice_ref.dialogue.candidates import Candidate, Effect
from voice_ref.dialogue.inputs import Input
from voice_ref.dialogue.match.interpret import UNFINISHED
from voice_ref.game import RULEBOOKS
from voice_ref.game.history import MatchHistory
from voice_ref.game.house import House
from voice_ref.language.expected import ANY_WORDS, Expected
from voice_ref.storage.houses import find_house, parse_house
from voice_ref.utterance import Hypothesis, Utterance

NOISES = ("fan", "tap", "traffic", "dishwasher", "clatter", "frying", "music", "rain", "washer")
NEAR = ("close", "close", "across")
ANYWHERE = ("close", "close", "across", "across", "across", "next-room", "next-room")
CORRECTION = next(iter(scripts.ANSWERS))
LEGAL_SHARE = 0.9  # of banter is said where its play can be made
TALK_AFTER = [("stun Bob",), ("stun Bob",), (), (CORRECTION,), ("move",), ("end turn",)]


@dataclass(frozen=True)
class Trial:
    kind: str
    name: str
    referee: Callable[[], Driver]  # as it stands when this is said
    meant: str  # the words as they would be typed, with marks if `kind` is banter; none for talk
    dry: Callable[[], Samples]
    places: Sequence[str] = NEAR

    @property
    def seed(self) -> int:
        return zlib.crc32(f"{self.kind} {self.name}".encode())

    @property
    def place(self) -> str:
        return random.Random(self.seed).choice(self.places)

    @property
    def path(self) -> Path:
        return CACHE / "trials" / f"{hashlib.sha256(self.name.encode()).hexdigest()[:20]}.pickle"

    def heard(self) -> list[Utterance]:
        """Each utterance, with its transcript, and without one as it stood at each pause."""
        if not self.path.is_file():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.write_bytes(pickle.dumps(self._listen()))
        return pickle.loads(self.path.read_bytes())

    def _listen(self) -> list[Utterance]:
        sound, so_far = self.sound(), list[Utterance]()

        def wait_after(heard: Utterance) -> float:
            so_far.append(heard)
            return UNFINISHED

        listener = Listener(decoder_for(self.referee()), wait_after, second=second_listener())
        end = len(sound) / RATE
        return [*listener.feed(sound, end), *listener.flush(end), *so_far]

    def sound(self) -> Samples:
        rng, dry, place = np.random.default_rng(self.seed), self.dry(), rooms.DISTANCES[self.place]
        count = len(dry) + int((rooms.LEAD + rooms.TAIL) * RATE)
        noise = rooms.noise(str(rng.choice(NOISES)), count, rng, [])
        snr, reverberation = place.snr + rng.uniform(-1, 5), rng.uniform(0.25, 0.6)
        return rooms.stage(dry, place, reverberation, noise, snr, rng)


def decoder_for(referee: Driver) -> Decoder:
    expected = referee.expected()
    return _decoder(_Grammar(hash(tuple(expected.others)), expected))


@dataclass(frozen=True)
class _Grammar:
    key: int
    expected: Expected = field(default=ANY_WORDS, compare=False)


@lru_cache(4)
def _decoder(grammar: _Grammar) -> Decoder:
    return fit_grammar(interview.recognizer(), grammar.expected)[0].decoder()


@cache
def house() -> House:
    return find_house(scripts.HOUSE)


def after(
    *typed: str, rooms: Sequence[str] = ("kitchen",) * 2, home: House | None = None
) -> Driver:
    game = RULEBOOKS["standard"](home or house())
    seats = list(zip(scripts.PLAYERS, rooms, strict=True))
    return _typing(refereeing(MatchHistory(game, game.start(seats))), typed)


def _typing(referee: Driver, lines: Sequence[str]) -> Driver:
    referee.greet(-60.0)
    for line in lines:
        referee.read(line, -1.0)
    return referee


def _in_set_up(lines: Sequence[str]) -> Driver:
    return _typing(interview.new_interview(), lines)


def _in_match(clip: Clip, home: str) -> Driver:
    return refereeing(clip.match(home))


def spoken(kind: str, referee: Callable[[], Driver], meant: str, clip: Clip) -> Trial:
    return Trial(kind, clip.path.stem, referee, meant, lambda: clip.samples)


def synthetic() -> Iterator[Trial]:
    for name in scripts.PLAIN_SETS:
        home = corpus.settings(name)["house"]
        for clip in scripts.plain(name):
            kind, meant = ("remark", "") if clip.kind == "remark" else ("plain", clip.text)
            trial = spoken(kind, partial(_in_match, clip, home), meant, clip)
            yield replace(trial, places=ANYWHERE)
            if meant:
                yield replace(trial, name=f"{trial.name} again", places=ANYWHERE[2:])
    for line, clip in scripts.banter():
        yield spoken("banter", after, line, clip)
    for before, clip in scripts.short():
        trial = spoken("short", partial(after, before), clip.text, clip)
        yield replace(trial, places=ANYWHERE[:-1])
    for clips in scripts.interviews():
        for at, clip in enumerate(clips):
            yield spoken(
                "set-up", partial(_in_set_up, [c.text for c in clips[:at]]), clip.text, clip
            )


def _recording(path: Path) -> Samples:
    sound, rate = soundfile.read(path, dtype="float32", always_2d=True)
    return resample(sound.mean(axis=1), rate, RATE)


def recorded(talk: Sequence[Path], answers: Sequence[Path]) -> Iterator[Trial]:
    """Every second recording of each folder. The others are left to be tested on."""
    for folder in talk:
        for at, path in enumerate(sorted(folder.iterdir())[1::2]):
            sound = partial(_recording, path)
            yield Trial("talk", path.name, partial(after, "stun Bob"), "", sound)
            if at % 10 == 9:
                yield Trial("talk", f"{path.name} in set-up", partial(_in_set_up, ()), "", sound)
    for folder in answers:
        words = sorted(path.name for path in folder.iterdir())
        rooms_named = "".join(f'[rooms."{word}"]\ndoors = ["hall"]\n' for word in words)
        home = parse_house(
            f'[rooms.hall]\nexits = ["front door", "window"]\n{rooms_named}', "answers"
        )
        for word in words:
            referee = partial(after, CORRECTION)
            if word not in ("yes", "no"):
                referee = partial(after, "move", rooms=("hall",) * 2, home=home)
            for path in sorted((folder / word).iterdir())[1::2]:
                yield Trial(
                    "answer", f"{word} {path.name}", referee, word, partial(_recording, path)
                )


def wanted(trial: Trial, referee: Driver) -> Candidate:
    given, words = Input.typed(trial.meant, 0.0), Hypothesis(trial.meant)
    if trial.kind == "banter":
        meaning = labelled_meaning(trial.meant, referee.mode.vocabulary)
        return referee.mode.interpreter(given).judged(words, meaning.items, meaning)
    return referee.interpret(given).chosen if trial.meant else Candidate(words)


def somewhere_legal(trial: Trial, chance: random.Random) -> Driver:
    home, referee = house(), trial.referee()
    if not labelled_meaning(trial.meant, referee.mode.vocabulary).items:
        return after(*chance.choice(TALK_AFTER))
    for _ in range(60 if chance.random() < LEGAL_SHARE else 0):
        if wanted(trial, referee).effect in (Effect.PLAY, Effect.REQUEST):
            break
        room = chance.choice(list(home.room))
        before = chance.choice([(), ("stun Bob",), ("stun Bob", "push Bob outside")])
        referee = after(*before, rooms=(room, chance.choice([room] * 5 + [*home.adjacent[room]])))
    return referee
