"""Whatever is said, the evening goes on, and a restart finds it as it was left."""

import random
from dataclasses import replace

import pytest

from simulation.driver import Driver
from voice_ref.app.autosave import Autosave
from voice_ref.app.evening_options import EveningOptions
from voice_ref.app.lineup_options import presets_from
from voice_ref.app.startup import new_engine, open_match
from voice_ref.dialogue.interview.draft import Presets
from voice_ref.dialogue.match.evening import verdict
from voice_ref.dialogue.messages import Notice
from voice_ref.language.phrases import expand, load
from voice_ref.language.wording import full_call
from voice_ref.storage.folders import matches
from voice_ref.storage.journal import latest_unfinished
from voice_ref.storage.results import past_matches
from voice_ref.utterance import Hypothesis, Transcript, Utterance

NAMES = ["Ann", "Ben", "Cleo", "Dev", "Eli"]
EVENINGS = {
    "one match": (3, {}),
    "best of": (3, {"best_of": 3}),
    "teams": (3, {"best_of": 5, "teams": ["Ann,Ben", "Cleo"]}),
    "tournament": (5, {"tournament": True}),
    "winner stays on": (4, {"winner_stays_on": True}),
    "classic": (3, {"tournament": True, "rules": "classic"}),
}
EVENTS = [
    *[["{name} concedes", "yes"], ["I concede", "yes"], ["next match"]] * 3,
    *[["{name} has to go home", "yes"], ["{name} joins", "yes"], ["undo"]] * 2,
    ["Flo takes over from {name}", "yes"],
    ["redo"],
    ["rematch", "yes"],
    ["make it best of five"],
    ["swap sides"],
    ["{name} stands for more cake"],
    ["end the evening", "yes"],
    ["deal {name} some cards"],
    ["paper cards for {name}"],
    ["there's also a lamp in here", "yes"],
    ["change the house", "the kitchen has a chair too", "done"],
    ["change the house", "rename the kitchen to galley", "yes", "done"],
    ["change the house", "remove the bathroom", "yes", "done", "the hallway", "the hallway"],
    ["change the house", "cancel"],
]


class Run:
    """The real engine, autosave and data folder."""

    def __init__(self, presets=None, seed=0):
        self.engine, self.settled = Driver(new_engine(seed)), []
        journal = open_match(self.engine, presets or Presets(), resume=presets is None)
        self.autosave = Autosave(self.engine, journal)
        self.engine.greet(0.0)
        assert self.autosave.save() == []

    @property
    def state(self):
        return self.engine.match.state

    def say(self, *lines):
        for line in lines:
            messages = self.engine.read(line, 0.0)
            assert self.autosave.save() == []
            self.settled += [
                m.text for m in messages if isinstance(m, Notice) and m.kind == "settled"
            ]
        return " ".join(message.text for message in messages)


def evening(count, rules=None, dealt=None, best_of=None, teams=(), names=NAMES, **series):
    series = {"tournament": False, "winner_stays_on": False} | series
    options = EveningOptions(best_of, **series, teams=[*teams], hands=[], dispute="pizza", sides=[])
    seats = [name if options.rotates else f"{name}:kitchen" for name in names[:count]]
    given = presets_from("two-storey", rules, seats, [], dealt=dealt, rotates=options.rotates)
    return Run(options.added_to(given))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("kind", EVENINGS)
def test_after_any_line_a_restart_finds_the_same_state_and_verdict(kind, seed):
    chance, (count, options) = random.Random(f"{kind}{seed}"), EVENINGS[kind]
    run = evening(count, dealt=bool(seed % 2), **options)
    for _ in range(40):
        match = run.engine.match
        plays = [[full_call(p, match.game.house)] for p in match.game.legal_plays(match.state)]
        lines, name = (
            chance.choice(chance.choice([EVENTS, EVENTS, plays or EVENTS])),
            chance.choice(NAMES),
        )
        for line in lines:
            told = len(run.settled)
            run.say(line.format(name=name))
            match, saved = run.engine.match, latest_unfinished(matches())
            assert not match.is_resumable or saved.match.state == match.state, line
            if run.settled[told:]:
                assert verdict(next(past_matches(matches())).result.settlement) == run.settled[-1]
        if not run.engine.playing:
            run.say("cancel")
        if run.engine.match.is_resumable and chance.random() < 0.2:
            run = Run()


def test_an_evening_outlasts_a_friendly_and_an_empty_journal_and_can_still_be_undone():
    run = evening(3, tournament=True)
    run.say("I concede", "yes")
    between = run.state
    evening(2, names=["Gus", "Hana"]).say("I concede", "yes")
    (matches() / "000003.jsonl").touch()
    Run().say("next match")
    evening(2, names=["Gus", "Hana"]).say("I concede", "yes")
    (run := Run()).say("undo", "redo")
    assert run.state == Run().state == between
    run.say("next match", "I concede", "yes")
    assert latest_unfinished(matches()) is None


def test_changing_the_house_keeps_the_match_and_asks_only_where_a_room_is_gone():
    run = evening(3, dealt=True, best_of=3)
    run.say("Ben is actually in the bathroom", "yes", "end turn", "change the house")
    before = run.state
    assert "Ben" in run.say("remove the bathroom", "yes", "done")
    run.say("the landing")
    assert [p.room for p in run.state.players] == ["kitchen", "landing", "kitchen"]
    assert [p.pockets for p in run.state.players] == [p.pockets for p in before.players]
    assert (run.state.clock, run.state.dispute, run.state.evening.best_of) == (1, "pizza", 3)
    run.say("undo")
    assert run.state == before


@pytest.mark.parametrize(("answer", "names"), [("no", ["Ann", "Ben"]), ("yes", ["Gus", "Hana"])])
def test_a_match_is_set_aside_for_other_players_only_after_a_yes(answer, names):
    run = evening(2, dealt=False)
    assert "aside" in run.say("stun Ben", "change the players", "Gus and Hana")
    run.say(answer, *["the hallway", "the hallway", "no", "no dispute", "no"] * (answer == "yes"))
    assert [player.name for player in run.state.players] == names


def test_a_tie_settles_nothing_and_a_verdict_is_not_rewritten():
    run = evening(2, best_of=3)
    run.say("Ben concedes", "yes", "next match", "Ann concedes", "yes", "end the evening", "yes")
    assert run.settled == [] and not any(m.result.settlement for m in past_matches(matches()))
    (run := evening(2)).say("Ann stands for ham", "Ben stands for cheese", "Ben concedes", "yes")
    run.say("swap sides", "Ann stands for olives", "best of three", "swap sides")
    assert next(past_matches(matches())).result.settlement.side == "ham"


def test_going_home_erases_no_defeat_and_a_walk_over_is_stored():
    evening(3).say("Ben concedes", "yes", "Ben has to go home", "yes", "Cleo concedes", "yes")
    evening(2).say("Ben has to go home", "yes")
    walk_over, fought = (match.result for match in past_matches(matches()))
    assert fought.bout.losers == ("Ben", "Cleo")
    assert (walk_over.bout.left, walk_over.settlement.winners) == (("Ben",), ("Ann",))


@pytest.mark.parametrize("series", ["tournament", "winner_stays_on"])
@pytest.mark.parametrize("between", [(), ("I concede", "yes"), ("I concede", "yes", "next match")])
def test_a_waiting_player_leaves_and_comes_back(series, between):
    run = evening(5, **{series: True})
    name = run.state.evening.queue[2]
    run.say(f"{name} has to go home", "yes", *between)
    assert name not in run.state.evening_now.queue
    run.say(f"{name} joins", "yes")
    assert name in run.state.evening_now.queue


def phrases():
    words, found = (
        load("words"),
        ["monster", "the guardian", "kitchen", "lamp", "back door", *NAMES],
    )
    for section in ("titles", "card_verbs", "set_phrases", "parts"):
        found += [one for ways in words[section].values() for one in expand(ways)[:2]]
    return found, [one for row in load("commands").values() for one in expand(row["say"])[:2]]


@pytest.mark.parametrize("rules", ["standard", "classic"])
@pytest.mark.parametrize(
    "opening",
    ["stop", "I concede", "change the house", "new house", "teach us", "sound check", None],
)
def test_no_words_of_either_rulebook_cause_a_fault_in_any_mode(rules, opening):
    """A fault raises here, by the `strict` fixture."""
    chance, (parts, commands) = random.Random(f"{rules}{opening}"), phrases()
    slots = dict.fromkeys(["place", "card", "object", "room", "word", "meant", "side"], parts[:5])
    slots |= {
        "player": [*NAMES, "monster"],
        "name": [*NAMES, "monster"],
        "number": ["one", "three"],
    }
    for number in range(150):
        if not number % 15:
            engine = evening(3, rules, dealt=bool(number % 2), tournament=True).engine
            engine.read(opening, 0.0) if opening else engine.modes.sleep()
        command = chance.choice(commands).format(**{k: chance.choice(v) for k, v in slots.items()})
        actor = chance.choice(["monster", "I", *NAMES])
        line = " ".join(chance.choices(parts + parts[:10] * 10, k=chance.randint(1, 4)))
        line = chance.choice([command, line, f"{actor} {line}", f"{actor} moves to the hallway"])
        heard = Utterance((Hypothesis(line.lower()),), number * 9, number * 9 + 1, 30, 1)
        if number % 3:
            engine.read(line, number * 9.0)
        else:
            engine.hear(replace(heard, transcript=Transcript(line)))


@pytest.mark.parametrize("step", ["interpret", "perform"])
def test_a_fault_is_logged_and_said_and_play_goes_on(monkeypatch, strict, caplog, step):
    run = evening(2)
    with monkeypatch.context() as broken:
        broken.setattr(run.engine.mode, step, lambda *_: {}["fault"])
        with pytest.raises(KeyError):
            run.say("stun Ben")
        broken.setattr(strict, "emit", lambda record: None)
        assert "Sorry" in run.say("stun Ben")
    assert "KeyError" in caplog.text
    run.say("stun Ben")
    assert run.state.stunned(run.state.player("Ben"))


def test_undo_goes_back_past_a_rematch_that_someone_left():
    run = evening(3, best_of=5)
    run.say("Ann concedes", "yes", "Ben concedes", "yes", "next match", "Ann has to go home", "yes")
    run.say("rematch", "yes", "undo")
    assert not run.state.winner and Run().state == run.state


def test_a_walk_over_that_ends_the_evening_is_warned_of_and_stored():
    run = evening(2, best_of=3)
    assert "end the evening" in run.say("Ben concedes", "yes", "Ann has to go home")
    run.say("yes")
    assert next(past_matches(matches())).result.gave_up == ("Ann",)
