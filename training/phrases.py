"""Writes models/phrases.txt: example lines, from which Vosk learns how free speech runs."""

import random
import re

from training.tagged import FIRST_HOME, in_the_first_home, written_lines
from voice_ref.data import data_folder
from voice_ref.language.phrases import spoken

COUNT = 4500  # more make listening start later
IN_A_MATCH = ("", "confirm", "block", "which", "refused")


def main() -> None:
    house, chance = FIRST_HOME.house, random.Random(0)
    slots = {spoken(way.name): "{exit}" for way in house.exits}
    slots |= {spoken(room): "{room}" for room in house.room}
    slots |= dict.fromkeys(("alice", "bob"), "{player}")
    names = re.compile(rf"\b({'|'.join(sorted(slots, key=len, reverse=True))})\b(?!')")
    lines = [line for line in written_lines(held_out=False) if line.asked in IN_A_MATCH]
    said = (
        spoken(in_the_first_home(line, chance, ("player", "room", "exit")).text)
        for line in chance.sample(lines, COUNT)
    )
    phrases = sorted(names.sub(lambda name: slots[name[0]], words) for words in said)
    (data_folder("models") / "phrases.txt").write_text("".join(f"{p}\n" for p in phrases), "utf-8")


if __name__ == "__main__":
    main()
