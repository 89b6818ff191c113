"""Choosing what the ring announcer says. The lines are in grammars/en/show/."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from string import Formatter

from voice_ref.dialogue.match import evening
from voice_ref.dialogue.match.score import Result
from voice_ref.dialogue.messages import Notice
from voice_ref.dialogue.preferences import Commentary
from voice_ref.dialogue.show.moments import Moment, Size, moment_at
from voice_ref.game.history import MatchHistory, Step
from voice_ref.game.plays import ATTACKS, Action, Play
from voice_ref.game.state import Player, State
from voice_ref.language.narration import names_of
from voice_ref.language.phrases import load
from voice_ref.language.wording import listed, say, sentences, the

# For each size of moment, the steps that must have passed since the last remark.
RESTS = {
    Commentary.SOME: {Size.POWER: 4, Size.BIG: 2, Size.FINISH: 0},
    Commentary.FULL: {Size.SMALL: 3, Size.POWER: 0, Size.BIG: 0, Size.FINISH: 0},
}
APT = 0.7  # the chance of taking a line from a pool, and not from a more general one
TAUNT = 0.5
EGG_ON = 4  # one in so many remarks on a Power play asks for a noise
WORTH_A_RECAP = 4  # attacks


class Announcer:
    """No line is used twice in an evening, unless a remark is owed and all that fit are spent."""

    def __init__(self, chance: random.Random) -> None:
        self.recall: Callable[[], Sequence[Result]] = list  # past matches, the newest first
        self._chance, self._used = chance, set[str]()
        self._tonight = set[str]()  # those of `_used` that belong to this evening
        self._told = set[tuple[str, str]]()  # the big moments of this match, and whose they were
        self._match: MatchHistory | None = None
        self._seen: list[Step] = []  # also those that were undone, so that redo earns nothing
        self._remarked_at, self._power_plays = -99, 0
        self._beaten_by: dict[str, tuple[str, ...]] = {}

    def remarks(self, match: MatchHistory, level: Commentary) -> list[Notice]:
        """For all that has happened since the last call."""
        is_new = match is not self._match
        if is_new:  # a match that is resumed gets no remarks on its past
            self._match, self._remarked_at, self._beaten_by = match, -99, {}
            self._told.clear()
            if not (match.start.evening and match.start.evening.bouts):
                self._tonight.clear()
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
        if level is not Commentary.FULL or all(moment.size < Size.POWER for _, moment in moments):
            moments = [max(reversed(moments), key=lambda pair: pair[1].size)] if moments else []
        else:
            moments = [pair for pair in moments if pair[1].size >= Size.POWER]
        for at, moment in moments:
            is_overtaken = any(_is_a_block(step) for step in match.steps[at + 1 : at + 2])
            if not (is_overtaken and level is Commentary.SOME):
                told += self._on(match, at, moment, level)
        return told

    def _on(self, match: MatchHistory, at: int, moment: Moment, level: Commentary) -> list[Notice]:
        rest = RESTS[level].get(moment.size)
        is_due = rest is not None and abs(at - self._remarked_at) >= rest
        feat = (moment.pools[0], moment.slots.get("target", ""))
        if level is Commentary.SOME and moment.size is Size.BIG:
            is_due = (is_due or feat[0] == "ousted") and feat not in self._told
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
            self._line(pools, moment.slots, is_sure=is_sure, is_owed=is_owed)
        )

    def _introduction(self, match: MatchHistory) -> list[Notice]:
        state, sides = match.start, evening.sides_in(match.start)
        so_far = state.evening
        is_first = not (so_far and so_far.bouts)
        entrances = [
            self._line(("team_entrance" if side[1:] else "entrance",), {"player": names_of(side)})
            for side in sides
        ]
        rivalry = self._rivalry(state) if is_first else ""
        bots = (self._taunt(p, "start", {}) for p in state.players if p.bot)
        has_stakes = is_first and (match.dispute or any(player.side for player in state.players))
        stakes = evening.stakes(state, match.dispute) if has_stakes else ""
        needs_names = is_first or (so_far and so_far.rotates)
        told = sentences(
            *(entrances if needs_names else []),
            rivalry,
            stakes,
            self._line(("begin",), {}),
            next(bots, ""),  # last, since nothing marks where a bot's words end
        )
        return [*_sound("bell"), *_commentary(told)]

    def _rivalry(self, state: State) -> str:
        names = {player.name.casefold(): player.name for player in state.players}
        met = (r for r in self.recall() if {name.casefold() for name in r.players} == names.keys())
        if not (last := next(met, None)) or len(names) > 2:
            return ""
        winner, loser = (names[side[0].casefold()] for side in (last.winners, last.losers))
        self._beaten_by = {loser: (winner,)}
        return self._line(("grudge",), {"winner": winner, "loser": loser})

    def _finish(self, match: MatchHistory, moment: Moment) -> str:
        winner = match.state.winners[0].name
        is_revenge = winner in self._beaten_by and "conceded" not in moment.pools
        pools = ("revenge",) * is_revenge + moment.pools
        is_sure = pools[0] in ("revenge", "comeback_win")
        line = self._line(pools, moment.slots, is_sure=is_sure, is_owed=True)
        taunt = self._taunt(moment.speaker, "win", moment.slots) if moment.speaker else ""
        beaten = (p for p in match.state.players if p.bot and p.out and not moment.speaker)
        return sentences(
            line,
            self._recap(match, line),
            taunt,
            *(self._taunt(p, "lose", {}) for p in list(beaten)[:1]),
        )

    def _recap(self, match: MatchHistory, finish: str) -> str:
        plays = [step.act for step in match.steps if isinstance(step.act, Play)]
        attacks = sum(play.action in ATTACKS for play in plays)
        blocks = sum(play.action is Action.BLOCK for play in plays)
        if attacks < WORTH_A_RECAP:
            return ""
        things = [say("show", "attacks", count=_in_words(attacks))]
        if blocks:
            things += [say("show", "blocks" if blocks > 1 else "block", count=_in_words(blocks))]
        used = Counter(the(play.object) for play in plays if play.object).most_common(1)
        is_news = used and used[0][0].casefold() not in finish.casefold()
        return sentences(
            self._line(("recap",), {"things": listed(things)}),
            self._line(("favourite",), {"object": used[0][0]}) if is_news else "",
        )

    def _taunt(self, bot: Player, occasion: str, slots: Mapping[str, str]) -> str:
        """Each level of bot is a character."""
        line = self._line((f"{bot.bot}_{occasion}",), slots)
        return say("show", "taunt", player=bot.name, line=line) if line else ""

    def _line(
        self,
        pools: Iterable[str],
        slots: Mapping[str, str],
        *,
        is_sure: bool = False,
        is_owed: bool = False,
    ) -> str:
        """With `is_sure`, from the first pool that has a line left."""
        lists = (load("show")["lines"].get(pool, ()) for pool in pools)
        fitting = [
            some for lines in lists if (some := [x for x in lines if _fields(x) <= slots.keys()])
        ]
        every = {line for lines in fitting for line in lines}
        if every <= self._used:
            self._used -= (every - self._tonight) or (every if is_owed else set())
        unused = [some for lines in fitting if (some := [x for x in lines if x not in self._used])]
        if not unused:
            return ""
        lines = next(
            (some for some in unused if is_sure or self._chance.random() < APT), unused[-1]
        )
        self._used.add(line := self._chance.choice(lines))
        self._tonight.add(line)
        return _with_capitals(line, slots)


def _fields(line: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(line) if name}


def _with_capitals(line: str, slots: Mapping[str, str]) -> str:
    """ "The lamp", where it begins a sentence."""
    text = ""
    for literal, name, _, _ in Formatter().parse(line):
        text, value = text + literal, slots[name] if name else ""
        begins = not text or text.rstrip()[-1] in ".!?"
        text += value[:1].upper() + value[1:] if begins else value
    return text


def _in_words(count: int) -> str:
    numbers = load("things")["numbers"]
    return str(numbers[count] if count < len(numbers) else count)


def _is_a_block(step: Step) -> bool:
    return isinstance(step.act, Play) and step.act.action is Action.BLOCK


def _commentary(text: str) -> list[Notice]:
    return [Notice("commentary", text)] if text else []


def _sound(name: str) -> list[Notice]:
    return [Notice("sound", say("sound", name), is_silent=True, sound=name)] if name else []
