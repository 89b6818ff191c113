"""Writes models/phrases.txt: example lines, from which Vosk learns how free speech runs."""

import random
import re

from training import examples
from training.scripts import HOUSE, OTHER_NAMES
from voice_ref.data import data_folder
from voice_ref.language.phrases import spoken
from voice_ref.storage.houses import find_house

COUNT = 4500  # more make listening start later


def main() -> None:
    house = find_house(HOUSE)
    slots = {spoken(way.name): "{exit}" for way in house.exits}
    slots |= {spoken(room): "{room}" for room in house.room} | {"bob": "{player}"}
    names = re.compile(rf"\b({'|'.join(sorted(slots, key=len, reverse=True))})\b(?!')")
    lines = random.Random(0).sample(examples.lines(held_out=False), COUNT)
    said = (spoken(OTHER_NAMES.sub("Bob", examples.unmarked(line))) for line in lines)
    phrases = sorted(names.sub(lambda name: slots[name[0]], words) for words in said)
    (data_folder("models") / "phrases.txt").write_text("".join(f"{p}\n" for p in phrases), "utf-8")


if __name__ == "__main__":
    main()
