"""Utterances whose meaning is known, as both listeners hear them in random homes."""

import hashlib
import pickle
import random
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from itertools import product
from pathlib import Path

import numpy as np

from simulation import corpus, rooms
from simulation.corpus import Clip
from simulation.driver import Driver, refereeing, setting_up
from simulation.hearing import decoder_for, second_listener
from simulation.recordings import Recordings, read
from simulation.scenes import Scenes, add
from simulation.sounds import packaged
from simulation.voices import CACHE
from training import scripts
from training.listener.staging import said_anew
from training.tagged import FIRST_HOME, Line, names_in
from voice_ref.audio.listening.listener import Listener
from voice_ref.dialogue.candidates import Candidate, Effect
from voice_ref.dialogue.inputs import Input
from voice_ref.dialogue.match.interpret import UNFINISHED
from voice_ref.game import RULEBOOKS
from voice_ref.game.history import MatchHistory
from voice_ref.game.house import House
from voice_ref.language.expected import Expected
from voice_ref.language.phrases import name_words
from voice_ref.samples import RATE, Samples, silence
from voice_ref.utterance import Hypothesis, Utterance

NEAR = ("close", "close", "close", "across", "dishes")
ANYWHERE = ("close", "across", "across", "across", "next-room", "next-room")
LIVED_IN = ("dishes", "music", "music", "television", "television", "rowdy", "rowdy")
CORRECTION = next(iter(scripts.ANSWERS))
LEGAL_SHARE = 0.9  # of banter is said where its play can be made
HESITANT_SHARE = 0.08
TALK_AFTER = [("stun Bob",), ("stun Bob",), ("stun Bob",), (), (CORRECTION,), ("move",)]
LONGEST_TALK = 6 * RATE
# What is typed to bring about each question that the example lines answer.
BEFORE_IN_PLAY = {
    "confirm": (CORRECTION,),
    "block": ("stun Bob", "push Bob out the back door"),
    "which": ("move",),
    "refused": ("move to the office",),
}
SET_UP = ("Alice and Bob", "in the kitchen", "the back door here and the window in the hall")
BEFORE_IN_SET_UP = {
    asked: SET_UP[:at] for at, asked in enumerate(("players", "start", "exits", "cards"))
}
# For each place: seconds before the voice, and decibels from the voice down to the noise.
LEAD = {"television": 2.5, "music": 2.0, "rowdy": 1.8}
BELOW = {name: place.snr for name, place in rooms.DISTANCES.items()} | {"dishes": 18}


@dataclass(frozen=True)
class Trial:
    kind: str
    name: str
    referee: Callable[[], Driver]  # as it stands when this is said
    meant: str  # the words as they would be typed, none for talk
    dry: Callable[[], Samples]
    places: Sequence[str] = NEAR
    line: Line | None = None  # with its labels
    is_varied: bool = False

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
        return lead, lead + len(self.voice) / RATE

    @cached_property
    def voice(self) -> Samples:
        """A few synthetic voices must stand for many people."""
        scenes = Scenes(Recordings(), [], self.seed)
        return said_anew(self.dry(), scenes) if self.is_varied else self.dry()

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
            add(mix, scenes.heard_in(room, self.voice), start)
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

    def expected(self) -> Expected:
        return self.referee.expected()


def after(
    *typed: str, rooms: Sequence[str] = ("kitchen",) * 2, home: House | None = None
) -> Driver:
    game = RULEBOOKS["standard"](home or FIRST_HOME.house)
    seats = list(zip(scripts.PLAYERS, rooms, strict=True))
    return _typing(refereeing(MatchHistory(game, game.start(seats))), typed)


def _typing(referee: Driver, lines: Sequence[str]) -> Driver:
    referee.greet(-60.0)
    for line in lines:
        referee.read(line, -1.0)
    return referee


def _in_set_up(lines: Sequence[str]) -> Driver:
    return _typing(setting_up(), lines)


def _in_match(clip: Clip, home: str) -> Driver:
    return refereeing(clip.match(home))


def spoken(kind: str, referee: Callable[[], Driver], meant: str, clip: Clip) -> Trial:
    name = f"{clip.voice} {clip.speed} {clip.text} {clip.seats} {len(clip.before)}"
    return Trial(kind, name, referee, meant, lambda: clip.samples, is_varied=True)


def free(line: Line, clip: Clip) -> Trial:
    if line.asked in BEFORE_IN_SET_UP:
        kind, referee = "set-up", partial(_in_set_up, BEFORE_IN_SET_UP[line.asked])
    elif line.asked:
        kind, referee = "reply", partial(after, *BEFORE_IN_PLAY[line.asked])
    else:
        kind, referee = "banter", partial(_somewhere_legal, line)
    return replace(spoken(kind, referee, line.text if line.labels else "", clip), line=line)


def synthetic() -> Iterator[Trial]:
    for name in scripts.PLAIN_SETS:
        home = corpus.settings(name)["house"]
        for clip in scripts.plain(name):
            kind, meant = ("remark", "") if clip.kind == "remark" else ("plain", clip.text)
            trial = spoken(kind, partial(_in_match, clip, home), meant, clip)
            yield replace(trial, places=ANYWHERE)
            yield replace(trial, name=f"{trial.name} again", places=LIVED_IN)
    for line, clip in scripts.free_speech():
        yield (trial := free(line, clip))
        if trial.kind != "banter" or not line.labels:
            yield replace(trial, name=f"{trial.name} again", places=(*ANYWHERE[1:-1], *LIVED_IN))
    for at, clip in enumerate(scripts.sound_alikes()):
        yield spoken("remark", partial(after, *TALK_AFTER[at % len(TALK_AFTER)]), "", clip)
    for at, (before, clip) in enumerate(scripts.short()):
        trial = spoken("short", partial(after, before), clip.text, clip)
        yield replace(trial, places=(*ANYWHERE[:-1], *LIVED_IN[::2]))
        if at % 3 == 0 and before == "stun Bob":  # a command, though a question is open
            referee = partial(after, before, CORRECTION)
            yield replace(trial, name=f"{trial.name} again", referee=referee)


def _talk(name: str, at: int, sound: Samples, places: Sequence[str]) -> Trial:
    referee = partial(after, *TALK_AFTER[at % len(TALK_AFTER)])
    referee = partial(_in_set_up, ()) if at % 20 == 19 else referee
    return Trial("talk", name, referee, "", lambda: sound, places)


def recorded(recordings: Recordings) -> Iterator[Trial]:
    for again, (number, path) in product(range(2), enumerate(recordings.paths("speech"))):
        name, places = path.name + " again" * again, (*NEAR[1:], "dishes")
        yield _talk(name, number + 3 * again, read(path)[:LONGEST_TALK], places)
    for number, sound in enumerate(packaged("shouts")[::3]):
        yield _talk(f"shout {number}", 4 * number % 3, sound, NEAR)
    for number in range(150):
        yield _talk(f"nobody {number}", number, silence(0), ("rowdy", "rowdy", "across", "music"))
    for word, again in product(("yes", "no"), range(6)):
        for path in recordings.paths(f"answers/{word}"):
            name, places = f"{word} {path.name}{' again' * again}", (*NEAR[2:], *LIVED_IN[:4])
            yield Trial(
                "answer", name, partial(after, CORRECTION), word, partial(read, path), places
            )


def wanted(trial: Trial, referee: Driver) -> Candidate:
    if trial.line and not trial.line.asked:
        return _by_its_labels(trial.line, referee)
    typed = Input.typed(trial.meant, 0.0)
    return referee.interpret(typed).chosen if trial.meant else Candidate(Hypothesis(""))


def _by_its_labels(line: Line, referee: Driver) -> Candidate:
    meaning, given = line.meaning(referee.mode.vocabulary), Input.typed(line.text, 0.0)
    return referee.mode.interpreter(given).judged(Hypothesis(line.text), meaning.items, meaning)


def _somewhere_legal(line: Line) -> Driver:
    """If it names a room that the house lacks, the house is still being learnt."""
    chance, home = random.Random(line.text), FIRST_HOME.house
    if not line.labels:
        return after(*chance.choice(TALK_AFTER[:4]))
    rooms = (name for name, (sort, _) in names_in(line).items() if sort in ("room", "exit"))
    home = replace(home, complete=all(name_words(name) in FIRST_HOME.kinds for name in rooms))
    referee = after(home=home)
    for _ in range(60 if chance.random() < LEGAL_SHARE else 0):
        if _by_its_labels(line, referee).effect not in (Effect.REFUSAL, Effect.NOTHING):
            break
        room = chance.choice(list(home.room))
        before = chance.choice([(), ("stun Bob",), ("stun Bob", "push Bob outside")])
        seats = (room, chance.choice([room] * 5 + [*home.adjacent[room]]))
        referee = after(*before, rooms=seats, home=home)
    return referee
