"""The ring announcer, the sound effects and the natural voice."""

import random
import re
from collections import Counter
from dataclasses import replace
from string import Formatter

import numpy as np
import pytest
from commands import SEATS, TYPED, run
from table import Table

from simulation.driver import refereeing
from voice_ref.app.voices import remembered_voice
from voice_ref.audio.loading import VoiceName
from voice_ref.audio.speech.effects import EFFECTS, effect
from voice_ref.dialogue.match.score import PastMatch
from voice_ref.dialogue.messages import Notice, Reply
from voice_ref.dialogue.preferences import Commentary, Preferences
from voice_ref.game import RULEBOOKS
from voice_ref.game.bot import Bot
from voice_ref.game.cards import CARDS, objects_of
from voice_ref.game.evening import Bout, Entrant, Level, Series
from voice_ref.game.history import MatchHistory
from voice_ref.game.lineup import Lineup
from voice_ref.game.plays import Action
from voice_ref.game.result import Result
from voice_ref.language.phrases import load
from voice_ref.language.wording import full_call
from voice_ref.storage.houses import find_house
from voice_ref.storage.settings import read_settings

POOLS = load("show")["lines"]
LINES = [line for lines in POOLS.values() for line in lines]
SLOTS = {
    "actor": "Alice",
    "winner": "Alice",
    "player": "Bob",
    "target": "Bob",
    "loser": "Bob",
    "room": "the hallway",
    "object": "the refrigerator",
    "exit": "the back door",
    "things": "five attacks and one save",
    "name": "the Toast Tornado",
    "first": "Bob",
    "count": "three",
    "prop": "the rubber chicken",
}
POWER_STUN = "power stun Bob with the fridge"
PAIR = (Entrant("Alice", "kitchen"), Entrant("Bob", "kitchen"))
DEALT = tuple(replace(entrant, dealt=True) for entrant in PAIR)


class Show(Table):
    def __init__(self, entrants=PAIR, level=None, *, plain=False, past=(), seed=0, **lineup):
        house, rules = (
            find_house(lineup.pop("house", "two-storey")),
            lineup.pop("rules", "standard"),
        )
        lineup = Lineup(house, rules, tuple(entrants), **lineup)
        match = MatchHistory(*lineup.begin(seed), lineup.deck)
        preferences = Preferences(has_show=True, commentary=level, plain=plain)
        self.referee = refereeing(match, preferences, random.Random(seed))
        self.referee.announcer.recall = lambda: past
        self.now, self.messages = 100.0, []

    def greeted(self):
        self.messages = self.referee.greet(self.now)
        return self

    @property
    def kinds(self):
        return [m.kind if isinstance(m, Notice) else "reply" for m in self.messages]

    @property
    def colour(self):
        return self.told("commentary")

    def evening(self):
        """Play it out as the bot would, and give all that the announcer said."""
        said = [self.greeted().colour]
        while (match := self.referee.match).is_resumable:
            bot, state = Bot(match.game), match.state
            if state.winner:
                self.play("next match")
            else:
                play = bot.answer(state) if state.waiting else bot.play(state)
                is_discard = play.action is Action.DISCARD
                self.play(
                    f"discard {play.card}" if is_discard else full_call(play, match.game.house)
                )
            said.append(self.colour)
        return " ".join(said)


def pattern(line):
    parts = (
        re.escape(text) + ".{1,40}?" * bool(slot) for text, slot, *_ in Formatter().parse(line)
    )
    return "".join(parts).removeprefix(".{1,40}?")


def is_from(pool, text):
    return any(re.search(pattern(line), text) for line in POOLS[pool])


def slots_of(line):
    return {slot for _, slot, *_ in Formatter().parse(line) if slot}


def test_the_ruling_comes_first_and_is_the_same_as_with_no_show():
    show, quiet = Show(level=Commentary.FULL).greeted(), Show(level=Commentary.OFF).greeted()
    assert show.play(POWER_STUN) == quiet.play(POWER_STUN)
    assert (show.kinds, quiet.kinds) == (["reply", "sound", "commentary"], ["reply"])
    assert isinstance(show.messages[0], Reply) and show.state == quiet.state


def test_a_plain_move_earns_no_remark():
    show = Show().greeted()
    show.play("move to the hallway")
    assert show.kinds == ["reply"]


def test_nothing_comes_between_a_bots_attack_and_the_answer_to_it():
    show = Show((DEALT[0], Entrant("Bob", "kitchen", Level.FULL)))
    show.holding(Alice=["Move"] * 3, Bob=["Attack and Move"] * 3).greeted().play("end turn")
    while show.state.waiting:
        assert show.messages[-1].text.endswith("Block or no block?")
        show.play("no block")
    assert show.state.winner and "Bob says:" in show.colour


def test_the_introduction_names_the_fighters_and_their_sides():
    entrants = (replace(PAIR[0], side="cats rule"), replace(PAIR[1], side="dogs rule"))
    show = Show(entrants, dispute="cats or dogs").greeted()
    assert show.kinds[:3] == ["greeting", "sound", "commentary"]
    assert is_from("named_entrance", show.colour)
    assert "If Alice wins, cats rule. If Bob wins, dogs rule." in show.colour


def test_the_introduction_comes_before_a_bots_first_turn():
    kinds = Show((Entrant("Bob", "bedroom", Level.EASY), PAIR[0])).greeted().kinds
    assert kinds[:2] == ["greeting", "sound"] and {*kinds[2 : kinds.index("bot")]} == {"commentary"}


def test_the_introduction_is_not_lost_to_a_dead_hand():
    show = Show(DEALT).holding(Alice=["Block"] * 3).greeted()
    assert show.colour and show.kinds[-1] == "offer"


def test_it_knows_a_stun_by_an_exit_a_narrow_escape_and_a_comeback():
    show = Show(level=Commentary.FULL).greeted()
    for pool, *lines in (
        ("stunned_by_an_exit", POWER_STUN),
        ("saved_at_the_exit", "push Bob through the back door", "block"),
        ("comeback", "end turn", "stun Alice"),
        ("comeback_win", "push Alice through the back door", "no block"),
    ):
        show.play(*lines)
        assert is_from(pool, show.colour), (pool, show.colour)


def test_it_remembers_who_won_last_time():
    last = PastMatch(1, "", "", "standard", Result(Bout(("Bob",), ("Alice",))))
    show = Show(past=[last]).greeted()
    assert is_from("grudge", show.colour)
    show.play("stun Bob", "push Bob through the back door", "no block")
    assert is_from("revenge", show.colour)


@pytest.mark.parametrize("attack", ["push Bob through the back door", "push Bob into the hallway"])
def test_it_names_a_substitute_who_came_in_before_the_attack_landed(attack):
    show = Show(level=Commentary.FULL).greeted()
    show.referee.preferences.set("Bob", always_ask=True)
    show.play("stun Bob", "no block", attack)
    show.asks("Maya stands in for Bob")
    show.play("yes", "no block")
    assert not show.state.waiting and "Bob" not in show.told()


def test_redo_earns_no_second_remark():
    show = Show(level=Commentary.FULL).greeted()
    show.play(POWER_STUN, "undo", "redo")
    assert not show.colour


SIXTEEN = "Dave Priya Jess Kwame Maya Tom Alice Bob Carmen Omar Ruth Yusuf Nina Leo Zara Hugo"
QUICK = RULEBOOKS["standard"].named_deck(quick=True)
EVENINGS = {
    "tournament": {"entrants": [*map(Entrant, SIXTEEN.split())], "series": Series.TOURNAMENT},
    "against a bot": {
        "entrants": (DEALT[0], Entrant("Bob", None, Level.EASY)),
        "series": Series.BEST_OF,
        "best_of": 9,
        "deck": QUICK,
    },
    "teams": {
        "entrants": [
            Entrant(name, "kitchen", dealt=True, team=at % 2)
            for at, name in enumerate(SIXTEEN.split()[:4])
        ],
        "series": Series.BEST_OF,
        "best_of": 5,
        "deck": QUICK,
    },
}


@pytest.mark.parametrize("name", EVENINGS)
def test_no_line_is_said_twice_in_an_evening(name):
    said = Show(house="flat", **EVENINGS[name]).evening()
    jokes = (line for line in LINES if line not in POOLS["named_entrance"])
    counts = Counter({line: len(re.findall(pattern(line), said)) for line in jokes})
    assert counts.total() > 15
    assert [line for line, count in counts.items() if count > 1] == []


def test_the_whole_show_remarks_on_every_power_play_even_when_the_lines_run_out():
    show = Show(level=Commentary.FULL).greeted()
    for _ in range(90):
        show.play("power attack Bob into the hallway with the fridge")
        assert show.colour
        show.play("undo")


@pytest.mark.parametrize("before", [(), ("stun Bob", "push Bob through the back door")])
def test_no_line_that_is_heard_back_is_taken_for_a_play(before):
    show = Show(level=Commentary.OFF)
    for line in before:
        show.play(line)
    for line in LINES:
        words = re.sub(r"[^a-z' ]", "", line.format(**SLOTS).lower())
        # While a Block is due, any talk may get that question once more.
        said = [(reply.verdict, reply.say) for reply in show.hear(words)]
        assert said in ([("ignored", "")], [("asked", "Sorry? Block or no block?")]), line


def test_the_colour_is_the_same_whatever_the_hands_hold():
    def colour(**hands):
        show = Show(DEALT, Commentary.FULL).holding(**hands).greeted()
        said = [show.colour]
        for line in (POWER_STUN, "block", "push Bob into the hallway", "end turn"):
            show.play(line)
            said.append(show.colour)
        return said

    alice, bob = ["Refrigerator", "Attack and Move"], ["Block"]
    one = colour(Alice=[*alice, "Block"], Bob=[*bob, "Block", "Move"])
    assert one == colour(Alice=[*alice, "Lamp"], Bob=[*bob, "Move", "Table"])
    assert all(one[:2])


def test_less_and_more_commentary_step_through_the_levels():
    show = Show().greeted()
    for line, level in (("more", "full"), ("more", "full"), ("less", "some"), ("less", "off")):
        show.type(f"{line} commentary")
        assert show.referee.preferences.settings.commentary == level
    show.play(POWER_STUN)
    assert show.kinds == ["reply"]


@pytest.mark.parametrize("is_plain", [False, True])
def test_say_less_and_plain_lines_have_no_show_until_it_is_asked_for(is_plain):
    show = Show(plain=is_plain).greeted()
    if not is_plain:
        show.type("say less")
    show.play(POWER_STUN)
    assert show.kinds == ["reply"]
    show.type("more commentary")
    show.play("push Bob through the back door", "no block")
    assert show.colour


def test_there_are_hundreds_of_lines_all_different_and_short():
    assert len(set(LINES)) == len(LINES) > 300
    assert [line for line in LINES if len(line.format(**SLOTS).split()) > 18] == []
    assert [line for line in LINES if re.search(r"\b(he|she|his|her|him)\b", line, re.I)] == []


def test_every_line_has_only_slots_that_its_moment_can_fill():
    attack = {"actor", "target", "room", "object", "exit"}
    offered = {
        r"(team_)?entrance|champions?|job|vote": {"player"},
        r"named_entrance": {"player", "name"},
        r"streak": {"player", "count"},
        r"prop": {"prop", "actor"},
        r"story_prop": {"prop"},
        r"story_\w+": {"first", "winner"},
        r"life_lost": {"target"},
        r"begin|(easy|full)_(start|lose)": set(),
        r"grudge|conceded": {"winner", "loser"},
        r"recap": {"things"},
        r"(\w+_)?win|revenge": {"winner", "loser", *attack},
        r"guardian|guardian_killed|weapon_grip|stand_up": {"actor", "room"},
        r"(\w+_)?block|saved_at_the_exit": {"actor", "target", "room"},
        r".*": attack,
    }
    for pool, lines in POOLS.items():
        slots = next(slots for name, slots in offered.items() if re.fullmatch(name, pool))
        assert [line for line in lines if slots_of(line) - slots] == [], pool


def test_lines_for_an_object_name_one_that_a_card_uses():
    named = {pool.split("_", 2)[2] for pool in POOLS if re.match("power_(attack|stun)_", pool)}
    assert {"lamp"} < named <= set(objects_of(CARDS))


@pytest.mark.parametrize("rate", [16000, 22050, 48000])
@pytest.mark.parametrize("name", EFFECTS)
def test_an_effect_is_short_audible_unclipped_and_captioned(name, rate):
    sound = effect(name, rate)
    assert len(sound) <= 2 * rate and np.isfinite(sound).all()
    assert np.sqrt(np.mean(sound**2)) > 0.03 and np.abs(sound).max() < 1
    assert max(abs(sound[0]), abs(sound[-1])) < 0.01
    assert re.fullmatch(r"\[.+\]", load("replies")["sound"][name])


def test_a_sound_fits_the_play_and_its_caption_is_not_spoken():
    show = Show().greeted()
    sounds = [show.messages[1]]
    for lines in ([POWER_STUN], ["push Bob through the back door", "no block"]):
        show.play(*lines)
        sounds.append(show.messages[1])
    assert [sound.sound for sound in sounds] == ["bell", "stars", "crowd"]
    assert all(sound.is_silent for sound in sounds)


@pytest.mark.slow
def test_no_sounds_drops_the_effects_and_keeps_the_commentary():
    usual, silent = (
        run(*SEATS, *TYPED, "--json", *more, lines=[POWER_STUN]).stdout
        for more in ((), ("--no-sounds",))
    )
    assert "[stars]" in usual and '"event": "sound"' not in silent
    assert '"event": "commentary"' in silent


@pytest.mark.slow
def test_the_choice_of_voice_is_remembered():
    for line, voice in (("natural", VoiceName.PIPER), ("usual", VoiceName.SYSTEM)):
        assert remembered_voice(Preferences(read_settings())) is not voice
        run(*SEATS, *TYPED, lines=[f"use the {line} voice"])
        assert remembered_voice(Preferences(read_settings())) is voice
