"""What a release stored opens, whole, in every later one. The samples must never be rewritten."""

import json
import shutil
from pathlib import Path

import pytest

from voice_ref.dialogue.preferences import Profile, Settings
from voice_ref.errors import UserError
from voice_ref.storage.houses import read_house
from voice_ref.storage.journal import read_journal
from voice_ref.storage.settings import read_settings

STORED = Path(__file__).parents[1] / "stored"


def test_settings_of_format_1(home):
    home.mkdir()
    shutil.copy(STORED / "settings-1.json", home / "settings.json")
    bob = Profile(True, 2, True, hints=True, practice={"block": 3}, words={"banana": "end turn"})
    assert read_settings() == Settings(1, -2, -1, True, {"bob": bob})


@pytest.mark.parametrize(
    ("record", "message"), [({"version": 2}, "newer"), ({"version": 1, "volume": 9}, "volume")]
)
def test_newer_or_impossible_settings_are_refused_and_left_alone(home, record, message):
    home.mkdir()
    (path := home / "settings.json").write_text(json.dumps(record))
    with pytest.raises(UserError, match=message):
        read_settings()
    assert json.loads(path.read_text()) == record


def test_a_house_of_format_1():
    house = read_house(STORED / "house-1.toml")
    assert (house.name, house.weapons, house.line) == ("Ours", ("umbrella",), ("den", "hall"))
    assert house.rules.objects_break and house.adjacent["den"] == ("hall",)
    assert house.room["hall"].objects == ("refrigerator",)
    assert [way.name for way in house.exits] == ["front door", "window"]


def test_a_journal_of_format_1_with_dealt_cards_and_a_bot():
    match = read_journal(STORED / "match-1-dealt.jsonl").match
    alice, bob = match.state.players
    assert (match.state.dispute, bob.bot, match.state.waiting) == ("the last biscuit", "full", True)
    assert len(alice.pockets.cards) == len(bob.pockets.cards) == 24
    assert match.done[-1][0].by_bot and match.can_undo


def test_a_journal_of_format_2_with_lives_and_a_learnt_room():
    match = read_journal(STORED / "match-2.jsonl").match
    assert (match.state.player("Bob").room, match.state.player("Bob").lives_left) == ("den", 2)
    assert match.game.house.adjacent["den"] == ("kitchen",) and not match.game.house.complete
