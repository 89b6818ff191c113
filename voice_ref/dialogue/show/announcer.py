"""Choosing what the ring announcer says. The lines are in grammars/en/show/."""

import random
from collections.abc import Callable, Mapping, Sequence

from voice_ref.dialogue.house.names import number_word
from voice_ref.dialogue.match import evening
from voice_ref.dialogue.match.score import PastMatch
from voice_ref.dialogue.messages import Notice
from voice_ref.dialogue.preferences import Commentary, Preferences
from voice_ref.dialogue.show import introductions
from voice_ref.dialogue.show.lines import Repertoire
from voice_ref.dialogue.show.moments import Moment, Size, moment_at, onlookers
from voice_ref.game.history import MatchHistory, Step
from voice_ref.game.plays import ATTACKS, DEFENCES, Action, Play
from voice_ref.game.state import Player
from voice_ref.language.wording import listed, say, sentences

# For each size of moment, the steps that must have passed since the last remark.
RESTS = {
    Commentary.SOME: {Size.POWER: 8, Size.BIG: 3, Size.FINISH: 0},
    Commentary.FULL: {Size.SMALL: 3, Size.POWER: 0, Size.BIG: 0, Size.FINISH: 0},
}
TAUNT = 0.5
EGG_ON = 4  # one in so many remarks on a Power play asks for a noise
JOB = 2  # the same for any remark, while someone looks on
PROP_REST = 2  # steps, at less than the whole show
WORTH_A_RECAP = 8  # attacks


class Announcer:
    def __init__(self, chance: random.Random, preferences: Preferences) -> None:
        self.recall: Callable[[], Sequence[PastMatch]] = list  # past matches, the newest first
        self.props: dict[str, str] = {}  # each player's latest of this evening
        self._chance, self._preferences = chance, preferences
        self._lines = Repertoire(chance, preferences)
        self._flourishes: list[tuple[Step, str]] = []  # of this match, each with its prop
        self._told = set[str]()  # the kinds of big moment that this evening has had
        self._match: MatchHistory | None = None
        self._seen: list[Step] = []  # also those that were undone, so that redo earns nothing
        self._remarked_at, self._power_plays, self._watched = -99, 0, 0
        self._beaten_by: dict[str, tuple[str, ...]] = {}

    def note_prop(self, match: MatchHistory, prop: str) -> None:
        """Of the play that has just been made."""
        self._flourishes.append((match.steps[-1], prop))
        self.props[_maker(match, len(match.steps) - 1).name] = prop

    def on_a_vote(self, player: str) -> str:
        return self._lines.pick(
            ("vote" if player else "opinion",), {"player": player}, is_owed=True
        )

    def remarks(self, match: MatchHistory, level: Commentary) -> list[Notice]:
        """For all that has happened since the last call."""
        is_new = match is not self._match
        if is_new:  # a match that is resumed gets no remarks on its past
            self._match, self._remarked_at, self._beaten_by = match, -99, {}
            self._flourishes.clear()
            if not (match.start.evening and match.start.evening.bouts):
                self._lines.begin_an_evening()
                self.props.clear()
                self._told.clear()
            self._seen = [
                s
                for change, _ in match.done
                if not change.by_bot or match.can_undo
                for s in change.steps
            ]
        seen = set(map(id, self._seen))
        fresh = [at for at, step in enumerate(match.steps) if id(step) not in seen]
        self._seen += (match.steps[at] for at in fresh)
        # Nothing comes between "Block or no block?" and its answer, short of the whole show.
        if level is Commentary.OFF or (level is Commentary.SOME and match.state.waiting):
            return []
        told = self._introduction(match) if is_new and not match.can_undo else []
        moments = [(at, moment) for at in fresh if (moment := moment_at(match, at))]
        if echoes := [said for at in fresh if (said := self._on_a_prop(match, at, level))]:
            sounds = (m.sound for _, m in moments[-1:] if m.size is not Size.FINISH)
            told += [*(one for name in sounds for one in _sound(name)), *_commentary(*echoes)]
            moments = [pair for pair in moments if pair[1].size is Size.FINISH]
        if level is not Commentary.FULL or all(moment.size < Size.POWER for _, moment in moments):
            moments = [max(reversed(moments), key=lambda pair: pair[1].size)] if moments else []
        else:
            moments = [pair for pair in moments if pair[1].size >= Size.POWER]
        for at, moment in moments:
            is_overtaken = any(_is_a_block(step) for step in match.steps[at + 1 : at + 2])
            if not (is_overtaken and level is Commentary.SOME):
                told += self._on(match, at, moment, level)
        return told

    def _prop_of(self, step: Step) -> str:
        return next((prop for its, prop in self._flourishes if its is step), "")

    def _on_a_prop(self, match: MatchHistory, at: int, level: Commentary) -> str:
        is_full, prop = level is Commentary.FULL, self._prop_of(step := match.steps[at])
        if not prop or not (is_full or at - self._remarked_at >= PROP_REST):
            return ""
        self._remarked_at, slots = at, {"prop": prop}
        if isinstance(step.act, Play) and step.act.action not in DEFENCES:
            slots["actor"] = match.before(at).turn.name
        return self._lines.pick(("prop",), slots, is_owed=is_full)

    def _on(self, match: MatchHistory, at: int, moment: Moment, level: Commentary) -> list[Notice]:
        rest = RESTS[level].get(moment.size)
        is_due = rest is not None and abs(at - self._remarked_at) >= rest
        feat = moment.pools[0]
        if level is Commentary.SOME and moment.size is Size.BIG:  # each kind once in an evening
            is_due = feat == "ousted" or (is_due and feat not in self._told)
        sound = (
            _sound(moment.sound)
            if is_due or moment.size >= Size.POWER or level is Commentary.FULL
            else []
        )
        if not is_due:
            return sound
        self._remarked_at, pools = at, moment.pools
        self._told.add(feat)
        if moment.size is Size.FINISH:
            return sound + _commentary(self._finish(match, moment))
        if (idle := onlookers(match.before(at))) and moment.sound:
            self._watched += 1
            player = idle[self._watched // JOB % len(idle)]
            if self._watched % JOB and (job := self._lines.pick(("job",), {"player": player})):
                return _commentary(job)
        bot = moment.speaker if moment.size <= Size.POWER else None
        if (
            bot
            and self._chance.random() < TAUNT
            and (said := self._taunt(bot, "attack", moment.slots))
        ):
            return sound + _commentary(said)
        self._power_plays += "power" in pools
        eggs_on = "power" in pools and moment.size is Size.POWER and self._power_plays % EGG_ON == 1
        pools = ("egg_on_stun" if Action.POWER_STUN in pools else "egg_on",) * eggs_on + pools
        is_sure = eggs_on or moment.size is Size.BIG
        is_owed = level is Commentary.FULL and "power" in pools
        return sound + _commentary(
            self._lines.pick(pools, moment.slots, is_sure=is_sure, is_owed=is_owed)
        )

    def _introduction(self, match: MatchHistory) -> list[Notice]:
        state, preferences = match.start, self._preferences
        is_first = not (state.evening and state.evening.bouts)
        named = sentences(*introductions.entrances(state, self._lines, preferences, self._chance))
        past = self.recall() if is_first else []
        if met := introductions.last_meeting(state, past):
            self._beaten_by = {met[1]: met[:1]}
        has_stakes = is_first and (state.dispute or any(player.side for player in state.players))
        bots = (self._taunt(p, "start", {}) for p in state.players if p.bot and named)
        told = (
            named,
            sentences(*introductions.record(state, past, self._lines)) if named else "",
            evening.stakes(state) if has_stakes else "",
            self._lines.pick(("begin",), {}) if preferences.commentary is Commentary.FULL else "",
            next(bots, ""),  # last, since nothing marks where a bot's words end
        )
        return [*_sound("bell"), *(one for text in told for one in _commentary(text))]

    def _finish(self, match: MatchHistory, moment: Moment) -> str:
        winner = match.state.winners[0].name
        is_revenge = winner in self._beaten_by and "conceded" not in moment.pools
        pools = ("revenge", *moment.pools) if is_revenge else moment.pools
        is_sure = pools[0] in ("revenge", "comeback_win")
        line = self._lines.pick(pools, moment.slots, is_sure=is_sure, is_owed=True)
        taunt = self._taunt(moment.speaker, "win", moment.slots) if moment.speaker else ""
        beaten = (p for p in match.state.players if p.bot and p.out and not moment.speaker)
        return sentences(
            self._story(match, moment.slots),
            line,
            taunt,
            *(self._taunt(p, "lose", {}) for p in list(beaten)[:1]),
        )

    def _story(self, match: MatchHistory, slots: Mapping[str, str]) -> str:
        """The first sentence of the summing-up: a prop, a long fight, or who began it."""
        won = {player.name for player in match.state.winners}
        steps = (s for at, s in enumerate(match.steps) if _maker(match, at).name in won)
        if props := [prop for step in steps if (prop := self._prop_of(step))]:
            return self._lines.pick(("story_prop",), {"prop": props[-1]}, is_owed=True)
        plays = [(at, s.act) for at, s in enumerate(match.steps) if isinstance(s.act, Play)]
        attacks = [at for at, play in plays if play.action in ATTACKS]
        things = [say("show", "attacks", count=number_word(len(attacks)))]
        if blocks := sum(play.action is Action.BLOCK for _, play in plays):
            things += [say("show", "blocks" if blocks > 1 else "block", count=number_word(blocks))]
        if not attacks:
            return ""
        landed = (at for at in attacks if not any(map(_is_a_block, match.steps[at + 1 : at + 2])))
        first = match.before(next(landed, attacks[0])).turn.name
        pools = ["story_led" if first in won else "story_turned"]
        pools = ["recap"] * (len(attacks) >= WORTH_A_RECAP) + pools * (len(won) == 1)
        return self._lines.pick(pools, {**slots, "first": first, "things": listed(things)})

    def _taunt(self, bot: Player, occasion: str, slots: Mapping[str, str]) -> str:
        """Each level of bot is a character."""
        line = self._lines.pick((f"{bot.bot}_{occasion}",), slots)
        return say("show", "taunt", player=bot.name, line=line) if line else ""


def _maker(match: MatchHistory, at: int) -> Player:
    before, act = match.before(at), match.steps[at].act
    is_defence = isinstance(act, Play) and act.action in DEFENCES and before.defender
    return is_defence or before.turn


def _is_a_block(step: Step) -> bool:
    return isinstance(step.act, Play) and step.act.action is Action.BLOCK


def _commentary(*texts: str) -> list[Notice]:
    return [Notice("commentary", text)] if (text := sentences(*texts)) else []


def _sound(name: str) -> list[Notice]:
    return [Notice("sound", say("sound", name), is_silent=True, sound=name)] if name else []
