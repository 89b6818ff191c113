"""What synthetic players say for the scorer to be fitted on, and their voices."""

import random
from dataclasses import replace

from simulation import corpus
from simulation.corpus import Clip
from simulation.voices import BLEND, VOICES
from training.phrases import IN_A_MATCH
from training.tagged import Line, in_the_first_home, written_lines
from training.tagger_report import is_read_rightly
from voice_ref.language.phrases import draw, parse
from voice_ref.language.requests import templates_of

PLAYERS = ["Alice", "Bob"]
PLAIN_SETS = ("tuning", "tuning-slips")
IN_PLAY, IN_SET_UP = 750, 250  # lines of free speech
MOST_WORDS = 18
NEW_ROOMS = 0.25  # of those in play keep their writer's rooms, which the house then lacks
ENGINES = {"kokoro": 0.2, "piper": 0.55, "flite": 0.25}  # the first is by far the slowest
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


def voiced(clips: list[Clip], seed: int) -> list[Clip]:
    """In voices that the listener was not fitted on."""
    chance = random.Random(seed)

    def voice() -> str:
        engine = chance.choices(list(ENGINES), list(ENGINES.values()))[0]
        count = chance.choice((1, 2, 2)) if engine == "kokoro" else 1
        return f"{engine}:{BLEND.join(chance.sample(VOICES['scorer'][engine], count))}"

    return [replace(c, voice=voice(), speed=round(chance.uniform(0.9, 1.2), 2)) for c in clips]


def said(text: str, kind: str = "play") -> Clip:
    return Clip(
        kind, text, "", "standard", tuple((name, "kitchen") for name in PLAYERS), (), None, 1
    )


def plain(name: str) -> list[Clip]:
    return voiced(corpus.clips(name), 1)


def free_speech() -> list[tuple[Line, Clip]]:
    """Lines that the tagger was not fitted on. The sample does not depend on its weights."""
    chance, lines = random.Random(2), written_lines(held_out=True)
    lines = [line for line in lines if len(line.text.split()) <= MOST_WORDS]
    in_play = [line for line in lines if line.asked in IN_A_MATCH]
    chosen = [
        in_the_first_home(
            line, chance, ["player"] if chance.random() < NEW_ROOMS else ["player", "room", "exit"]
        )
        for line in chance.sample(in_play, IN_PLAY)
    ]
    in_set_up = [line for line in lines if line.asked in ("players", "start", "exits", "cards")]
    chosen += (
        line if line.asked == "players" else in_the_first_home(line, chance, ["player"])
        for line in chance.sample(in_set_up, IN_SET_UP)
    )
    pairs = zip(chosen, voiced([said(line.text) for line in chosen], 2), strict=True)
    # What an answer comes to is taken from the typed words, so those must be read rightly.
    return [(line, clip) for line, clip in pairs if not line.asked or is_read_rightly(line)]


def sound_alikes() -> list[Clip]:
    return voiced([said(text, "remark") for text in SOUND_ALIKES.split("|") * 2], 5)


def hesitations() -> list[Clip]:
    return voiced([said(text) for text in HESITATIONS * 3], 6)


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
