import doctest
import random
from pathlib import Path

import pytest

from voice_ref.api import Match
from voice_ref.errors import UserError


def test_the_example_in_the_docs():
    page = Path(__file__).parents[2] / "docs/python.md"
    failed, tried = doctest.testfile(str(page), module_relative=False)
    assert (failed, tried) == (0, 6)


@pytest.mark.parametrize("rules", ["standard", "classic"])
def test_every_legal_play_is_applied_and_nothing_is_stored(rules, home):
    match = Match("line", ["Al:hallway"], rules=rules, bots=["Robo"], dealt=True, seed=1)
    chance = random.Random(1)
    for _ in range(40):
        if plays := match.legal_plays():
            assert match.say(chance.choice(plays))[0]["verdict"] == "applied"
    assert not home.exists()


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (("flat", ["Al:kitchen"]), {}, "two players"),
        (("flat", ["Al", "Bo"]), {"rules": "modern"}, "standard, classic"),
        (("castle", ["Al", "Bo"]), {}, "no house"),
    ],
)
def test_bad_arguments_name_the_cause(arguments, options, message):
    with pytest.raises(UserError, match=message):
        Match(*arguments, **options)
