"""What synthetic players say for the scorer to be fitted on, and their voices."""

import random
import re
import tomllib
from dataclasses import replace
from itertools import islice

from benchmarks import corpus
from benchmarks.corpus import Clip
from training import examples
from voice_ref.language.phrases import draw, parse
from voice_ref.language.requests import templates_of

HOUSE = str(examples.FOLDER.with_name("house.toml"))
PLAYERS = ["Alice", "Bob"]
OTHER_NAMES = re.compile(r"\b(Alice|Priya|Marcus|Mia|Dev|Grace|Kwame|Tom|Nadia)\b")
PLAIN_SETS = ("tuning", "tuning-cottage", "tuning-slips")
BANTER, MORE_BANTER = 640, 300
QUICK = [
    *(
        f"piper:en_US-{name}-medium{child}"
        for name in ("john", "ljspeech", "kristin")
        for child in ("", "", "+child")
    ),
    *(f"flite:{name}" for name in ("slt", "awb", "rms", "kal16", "slt+child")),
]
KOKORO_SHARE = 0.1  # it is the most natural, and by far the slowest
COMMANDS = "undo redo stop repeat whose_turn where_me where_everyone options help time_out rematch "
COMMANDS += "concede quit louder slower cards exits how_to_win what_happened teach choices go_on"
# A typed line that opens a prompt, and answers to it.
ANSWERS = {
    "Bob is actually in the porch": ["Yes.", "No.", "Yeah.", "Nope.", "Yes please.", "No!", "Yes!"],
    "I concede": ["Yes.", "No.", "Cancel.", "No, no."],
    "move": ["The hallway.", "Dining room.", "Hallway.", "To the dining room.", "The bedroom."],
    "push": ["The hallway.", "Into the dining room.", "The hall.", "Dining room."],
    "choices": ["One.", "Two.", "Three.", "Four.", "Number two.", "Five."],
    "push Bob into the hallway": ["No, the dining room.", "Block!", "Blocked.", "And follow."],
    "stun Bob and push him out the back door": ["Block!", "No block.", "I can't block.", "Undo."],
}
# Calls with a part missing or nothing to answer, and parts that come late.
PIECES = {
    "where am I": [
        "Power Attack!",
        "I push you.",
        "Push!",
        "Move.",
        "I move.",
        "Attack!",
        "Block!",
    ],
    "whose turn": ["Attack and Move!", "Push Bob.", "Weapon Grip!", "Knock Down!", "I attack Bob."],
    "power stun": ["With the lamp.", "With the table.", "With the TV."],
    "push Bob into the hallway": ["And I follow.", "No, the bedroom.", "No, the porch."],
}
HESITATIONS = ["Um.", "Uh.", "Er.", "Erm.", "Ah.", "Ha ha ha.", "Hmm.", "I, I"]
SOUND_ALIKES = (
    "Your tea.|I'm dumb.|A clock.|Black.|Good luck.|The garden.|Your son.|I'm fine.|It's done.|"
    "Have fun.|Your phone.|Any time.|And then.|Oh, you.|I pass out.|What a shock.|Lock it.|"
    "The sun.|I'm stuck.|Hands up.|You're gone.|You won.|I'm Finnish.|Nice movie.|A snack.|"
    "Over there.|Under you.|I know.|Oh no.|Not now.|I'm down.|Pushy.|Stunning.|I run a lot.|"
    "My tummy.|Your tongue.|We're tired.|Power cut.|That's mine.|No luck.|Ouch!|Boo!|Wow.|Mum!"
)


def voiced(clips: list[Clip], seed: int, share: float = KOKORO_SHARE) -> list[Clip]:
    chance = random.Random(seed)
    sets = (corpus.settings(name)["voices"] for name in corpus.NAMES if name != "held-out")
    kokoro = sorted({voice for voices in sets for voice in voices if voice.startswith("kokoro")})
    return [
        replace(
            clip,
            voice=chance.choice(kokoro if chance.random() < share else QUICK),
            speed=chance.uniform(0.9, 1.2),
        )
        for clip in clips
    ]


def said(text: str, kind: str = "play") -> Clip:
    return Clip(
        kind, text, "", "standard", tuple((name, "kitchen") for name in PLAYERS), (), None, 1
    )


def plain(name: str) -> list[Clip]:
    """The voice detector is fitted on the first set, which has more natural voices."""
    return voiced(corpus.clips(name), 1, 0.25 if name == PLAIN_SETS[0] else KOKORO_SHARE)


def banter() -> list[tuple[str, Clip]]:
    """Lines that the wording model was not fitted on, each with its marks."""
    lines = random.Random(2).sample(examples.lines(held_out=True), BANTER)
    talk = (line for line in examples.lines(held_out=True) if "[" not in line and line not in lines)
    lines = [OTHER_NAMES.sub("Bob", line) for line in (*lines, *islice(talk, MORE_BANTER))]
    clips = [said(examples.unmarked(line)) for line in lines]
    return list(zip(lines, voiced(clips[:BANTER], 2) + voiced(clips[BANTER:], 4, 0), strict=True))


def sound_alikes() -> list[Clip]:
    return voiced([said(text, "remark") for text in SOUND_ALIKES.split("|") * 2], 5, 0)


def hesitations() -> list[Clip]:
    return voiced([said(text) for text in HESITATIONS * 3], 6, 0)


def short() -> list[tuple[str, Clip]]:
    """Commands and answers, each with the line that is typed before it."""
    chance = random.Random(3)
    pairs = [(before, text) for before, texts in ANSWERS.items() for text in texts * 5]
    for command in COMMANDS.split() * 5:
        template = chance.choice([one for one in templates_of(command)[:2] if "{" not in one])
        pairs.append(("stun Bob", " ".join(draw(parse(template), chance)) + "."))
    pairs += [(before, text) for before, texts in PIECES.items() for text in texts * 4]
    clips = voiced([said(text) for _, text in pairs], 3)
    return [(before, clip) for (before, _), clip in zip(pairs, clips, strict=True)]


def interviews() -> list[list[Clip]]:
    homes = tomllib.loads((corpus.SETS / "interview.toml").read_text("utf-8"))["homes"].values()
    rounds = enumerate(home["answers"] for home in [*homes] * 2)
    return [voiced([said(answer) for answer in answers], seed) for seed, answers in rounds]
