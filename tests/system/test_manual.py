"""Every line that the manual quotes is said, and does what the manual says."""

import re
import tomllib
from pathlib import Path

import pytest
from interviewing import Family
from table import Table, classic, together

from voice_ref.game.house import House, Room

ROOT = Path(__file__).parents[2]
EXAMPLES = tomllib.loads(Path(__file__).with_name("manual.toml").read_text())
NOT_SAID = EXAMPLES.pop("not said")
FOR_DEVELOPERS = ("architecture", "design-notes", "measurements")
APP_COMMANDS = ("score", "natural_voice", "system_voice", "show_board", "renew_token")
ROOMS = (Room("kitchen", exits=("back door",)), Room("hall", exits=("front door",)))
PLACES = {
    "dealt": lambda: together(dealt=True).holding(Alice=["Move", "Chair", "Table"]),
    "classic": classic,
    "unexplored": lambda: Table(
        "Alice:kitchen", "Bob:kitchen", house=House("Ours", ROOMS, complete=False)
    ),
}


def answer_to(line, situation):
    """All that the referee says, with a "yes" where the line alone gets a question."""
    place, _, before = situation.partition(": ")
    if place == "set-up":
        referee = Family().engine
    else:
        referee = PLACES.get(place, lambda: together(place))().referee
    vars(referee.preferences).update(_has_show="commentary" in line)
    referee.mode.shared.app_commands.update({name: name.upper for name in APP_COMMANDS})
    for earlier in filter(None, before.split("; ")):
        referee.read(earlier, 0)
    messages = referee.read(line, 0)
    if getattr(messages[-1], "verdict", "") == "asked":
        messages = [*messages, *referee.read("yes", 0)]
    return " ".join(f"{getattr(m, 'verdict', 'told')}: {m.text}" for m in messages)


@pytest.mark.parametrize(
    ("situation", "line"),
    [(situation, line) for situation in EXAMPLES for line in EXAMPLES[situation]],
)
def test_an_example_does_what_the_manual_says(situation, line):
    assert EXAMPLES[situation][line] in answer_to(line, situation)


def test_no_quotation_is_left_out():
    def bare(line):
        return " ".join(line.lower().split()).rstrip(".!?")

    known = {bare(line) for lines in (*EXAMPLES.values(), *NOT_SAID.values()) for line in lines}
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        prose = re.sub(r"```.*?```|`[^`]*`|<img.*?>", "", page.read_text(), flags=re.DOTALL)
        if page.stem not in FOR_DEVELOPERS:
            assert set(map(bare, re.findall(r'"([^"]+)"', prose))) <= known, page.name


def test_the_first_minute_goes_as_the_readme_shows():
    shown = re.findall(r"^(\w+): +(.*)", (ROOT / "README.md").read_text(), re.MULTILINE)
    family = Family()
    for speaker, words in shown:
        if speaker != "Referee":
            family.type(words)
        else:
            assert all(part.strip() in family.said for part in words.split("…")), family.said
