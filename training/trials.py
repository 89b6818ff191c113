"""Utterances whose meaning is known, as both listeners hear them in random homes."""

import hashlib
import pickle
import random
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache, partial
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks import corpus, interview, rooms
from benchmarks.contestants import second_listener
from benchmarks.corpus import Clip
from benchmarks.driver import Driver, refereeing
from benchmarks.recordings import Recordings, read
from benchmarks.voices import CACHE
from training import scripts
from training.marks import labelled_meaning
from training.scenes import Scenes, add
from training.sounds import packaged
from voice_ref.audio.listening.listener import Listener
from voice_ref.audio.loading import fit_grammar
from voice_ref.audio.recognition.recognizer import Decoder
from voice_ref.audio.samples import RATE, Samples, silence
from voice_ref.dialogue.candidates import Candidate, Effect
from voice_ref.dialogue.inputs import Input
from voice_ref.dialogue.match.interpret import UNFINISHED
from voice_ref.game import RULEBOOKS
from voice_ref.game.history import MatchHistory
from voice_ref.game.house import House
from voice_ref.language.expected import ANY_WORDS, Expected
from voice_ref.storage.houses import find_house, parse_house
from voice_ref.utterance import Hypothesis, Utterance

NEAR = ("close", "close", "close", "across", "dishes")
ANYWHERE = ("close", "across", "across", "across", "next-room", "next-room")
LIVED_IN = ("dishes", "music", "music", "television", "television", "rowdy", "rowdy")
CORRECTION = next(iter(scripts.ANSWERS))
LEGAL_SHARE = 0.9  # of banter is said where its play can be made
HESITANT_SHARE = 0.08
TALK_AFTER = [("stun Bob",), ("stun Bob",), ("stun Bob",), (), (CORRECTION,), ("move",)]
PIECE = 20 * RATE  # of recorded talk, heard in one room
# For each place: seconds before the voice, and decibels from the voice down to the noise.
LEAD = {"television": 2.5, "music": 2.0, "rowdy": 1.8}
BELOW = {name: place.snr for name, place in rooms.DISTANCES.items()} | {"dishes": 18}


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
    def span(self) -> tuple[float, float]:
        """Seconds into the sound."""
        lead = LEAD.get(self.place, rooms.LEAD)
        return lead, lead + len(self.dry()) / RATE

    @property
    def path(self) -> Path:
        return CACHE / "trials" / f"{hashlib.sha256(self.name.encode()).hexdigest()[:20]}.pickle"

    def heard(self, scenes: Scenes) -> list[Utterance]:
        """Each utterance, with its transcript, and without one as it stood at each pause."""
        if not self.path.is_file():
            sound, patient = self.sound(scenes), _Patient(self.referee())
            listener = Listener(decoder_for(patient.referee), patient, second=second_listener())
            end = len(sound) / RATE
            found = [*listener.feed(sound, end), *listener.flush(end), *patient.so_far]
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.write_bytes(pickle.dumps(found))
        return pickle.loads(self.path.read_bytes())

    def sound(self, scenes: Scenes) -> Samples:
        rng = scenes.rng = np.random.default_rng(self.seed)
        place, (start, end) = self.place, (int(time * RATE) for time in self.span)
        count, room = end + RATE, scenes.room(measured=0.7)
        if distance := rooms.DISTANCES.get(place):
            room = rooms.response(distance, rng.uniform(0.25, 0.6), rng)
        mix = scenes.noise(count, recorded=0.6)
        mix *= 10 ** (-(BELOW.get(place, 28) + rng.uniform(-1, 5)) / 20)
        if end > start:
            add(mix, scenes.heard_in(room, self.dry()), start)
        if place == "music":
            add(mix, scenes.music(count), 0, -rng.uniform(9, 15))
        elif place == "television":
            add(mix, scenes.heard_in(scenes.room(), scenes.talk(count)), 0, -rng.uniform(11, 18))
        elif place == "rowdy":
            dry, gap = scenes.outburst(), int(rng.uniform(0.05, 0.4) * RATE)
            at = end + gap if scenes.chance(0.5) else start - gap - len(dry)
            add(mix, scenes.heard_in(scenes.room(), dry), at, rng.uniform(-4, 2))
        if self.kind == "plain" and scenes.chance(HESITANT_SHARE):
            dry = scenes.any_of([clip.samples for clip in _hesitations()])
            at = start - len(dry) - int(rng.uniform(0.1, 0.5) * RATE)
            add(mix, scenes.heard_in(room, dry), at, -3)
        return np.clip(mix * 10 ** ((distance.level if distance else -28) / 20), -1, 1)


_hesitations = cache(scripts.hesitations)


@dataclass
class _Patient:
    """A dialogue that waits for more after every burst, and doubts everything."""

    referee: Driver
    so_far: list[Utterance] = field(default_factory=list)

    def wait_after(self, heard: Utterance) -> float:
        self.so_far.append(heard)
        return UNFINISHED

    def is_doubtful(self, heard: Utterance) -> bool:
        return True

    def due_answers(self, *, interrupts: bool) -> Sequence[str]:
        return self.referee.engine.due_answers(interrupts=interrupts)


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
            yield replace(trial, name=f"{trial.name} again", places=LIVED_IN)
    for line, clip in scripts.banter():
        yield spoken("banter", after, line, clip)
    for at, clip in enumerate(scripts.sound_alikes()):
        yield spoken("remark", partial(after, *TALK_AFTER[at % len(TALK_AFTER)]), "", clip)
    for at, (before, clip) in enumerate(scripts.short()):
        trial = spoken("short", partial(after, before), clip.text, clip)
        yield replace(trial, places=(*ANYWHERE[:-1], *LIVED_IN[::2]))
        if at % 3 == 0 and before == "stun Bob":  # a command, though a question is open
            referee = partial(after, before, CORRECTION)
            yield replace(trial, name=f"{trial.name} again", referee=referee)
    for clips in scripts.interviews():
        for at, clip in enumerate(clips):
            referee = partial(_in_set_up, [c.text for c in clips[:at]])
            yield spoken("set-up", referee, clip.text, clip)


def _talk(name: str, at: int, sound: Samples, places: Sequence[str]) -> Trial:
    referee = partial(after, *TALK_AFTER[at % len(TALK_AFTER)])
    referee = partial(_in_set_up, ()) if at % 20 == 19 else referee
    return Trial("talk", name, referee, "", lambda: sound, places)


def recorded(recordings: Recordings) -> Iterator[Trial]:
    paths = recordings.paths("talk") + recordings.paths("television")
    pieces = ((p, at) for p in paths for at in range(0, max(len(read(p)) - RATE, 1), PIECE))
    for number, (path, at) in enumerate(pieces):
        places = ("dishes", "dishes", "dishes", "across") if len(read(path)) > 2 * PIECE else NEAR
        yield _talk(f"{path.name} {at}", number, read(path)[at : at + PIECE], places)
    for number, sound in enumerate(packaged("shouts")[::3]):
        yield _talk(f"shout {number}", 4 * number % 3, sound, NEAR)
    for number in range(150):
        yield _talk(f"nobody {number}", number, silence(0), ("rowdy", "rowdy", "across", "music"))
    words = sorted({path.name for f in recordings.folders for path in f.glob("answers/*")})
    named = "".join(f'[rooms."{w}"]\ndoors = ["hall"]\n' for w in words if w not in ("yes", "no"))
    home = parse_house(f'[rooms.hall]\nexits = ["front door", "window"]\n{named}', "answers")
    for word in words:
        referee, names = partial(after, CORRECTION), ("", " again", " again again")
        if word in home.room:
            referee, names = partial(after, "move", rooms=("hall",) * 2, home=home), names[:1]
        for path, again in product(recordings.paths(f"answers/{word}"), names):
            name, sound = f"{word} {path.name}{again}", partial(read, path)
            yield Trial("answer", name, referee, word, sound, (*NEAR[2:], "dishes", "music"))


def wanted(trial: Trial, referee: Driver) -> Candidate:
    given, words = Input.typed(trial.meant, 0.0), Hypothesis(trial.meant)
    if trial.kind == "banter":
        meaning = labelled_meaning(trial.meant, referee.mode.vocabulary)
        return referee.mode.interpreter(given).judged(words, meaning.items, meaning)
    return referee.interpret(given).chosen if trial.meant else Candidate(words)


def somewhere_legal(trial: Trial, chance: random.Random) -> Driver:
    home, referee = house(), trial.referee()
    if not labelled_meaning(trial.meant, referee.mode.vocabulary).items:
        return after(*chance.choice(TALK_AFTER[:4]))
    for _ in range(60 if chance.random() < LEGAL_SHARE else 0):
        if wanted(trial, referee).effect in (Effect.PLAY, Effect.REQUEST):
            break
        room = chance.choice(list(home.room))
        before = chance.choice([(), ("stun Bob",), ("stun Bob", "push Bob outside")])
        referee = after(*before, rooms=(room, chance.choice([room] * 5 + [*home.adjacent[room]])))
    return referee
