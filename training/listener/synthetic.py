"""The listener's synthetic speech. It takes up to two hours to say, and is kept."""

import json
import random
import sys

from simulation.voices import BLEND, CACHE, VOICES, kept_speech
from training.listener.lines import line

# For each engine: its clips, their most words, and their share of free speech. Kokoro is the most
# natural, and by far the slowest.
SHARES = {
    "kokoro": (1200, 14, 0.55),
    "piper": (3200, 24, 0.65),
    "flite": (2400, 24, 0.65),
    "espeak": (1200, 18, 0.65),
}


def script() -> list[tuple[str, str, float]]:
    """Each clip's voice, words and speed. It is kept, so that new examples cost no new clips."""
    if not (path := CACHE / "listener" / "script.json").is_file():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(_new_script()))
    return [tuple(clip) for clip in json.loads(path.read_text())]


def _new_script() -> list[tuple[str, str, float]]:
    found = []
    for engine, (count, most_words, free_share) in SHARES.items():
        chance, voices = random.Random(engine), VOICES["listener"][engine]
        for _ in range(count):
            is_blend = engine == "kokoro" and chance.random() < 0.6
            voice = f"{engine}:{BLEND.join(chance.sample(voices, 2 if is_blend else 1))}"
            found.append(
                (voice, line(chance, most_words, free_share), round(chance.uniform(0.9, 1.25), 2))
            )
    return found


if __name__ == "__main__":
    for clip in script()[:: -1 if "--backwards" in sys.argv else 1]:
        kept_speech(*clip)
