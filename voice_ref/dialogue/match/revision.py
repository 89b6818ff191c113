"""Rewind, and play again: the one mechanism behind amendments, handovers and late Blocks."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from voice_ref.dialogue.match.discovery import TeachingPlay, made, news_in
from voice_ref.game.game import Game
from voice_ref.game.history import Change, MatchHistory, Step
from voice_ref.game.plays import ATTACKS, DEFENCES, FORCING, GUARDIAN, STUNS, Action, Play
from voice_ref.game.state import State
from voice_ref.language.meaning import FORCES, Verb
from voice_ref.language.narration import narrate
from voice_ref.language.wording import card_name, say, sentences

NAMED_BY = dict.fromkeys(FORCES, FORCING) | {
    Verb.STUN: STUNS,
    Verb.KNOCK_DOWN: frozenset({Action.KNOCK_DOWN}),
}


@dataclass(frozen=True)
class TableManners:
    secret: frozenset[str] = frozenset()  # players whose hands nobody is told of
    asked: frozenset[str] = frozenset()  # players on whom an attack waits for an answer


@dataclass
class Revision:
    """The match from one of its steps on, played anew. Nothing changes until `commit`."""

    match: MatchHistory
    manners: TableManners
    index: int
    steps: list[Step] = field(default_factory=list)
    told: list[str] = field(default_factory=list)

    @property
    def state(self) -> State:
        return self.steps[-1].state if self.steps else self.match.before(self.index)

    @property
    def game(self) -> Game:
        return self.match.game_at(self.state)

    def play(self, play: Play, *, runs_on: bool = False, tell: bool = True) -> None:
        """The play must be legal and whole."""
        before = self.state
        game, after = made(self.game, before, play, self.manners.asked)
        plain = play.plain if isinstance(play, TeachingPlay) else play
        self.steps.append(Step(plain, after, runs_on))
        if tell:
            self.told.append(sentences(news_in(play), narrate(game, before, plain, after)))

    def replay(self, steps: Sequence[Step]) -> None:
        """Judge these steps again, and say only what comes out otherwise than it did."""
        first = len(self.match.steps) - len(steps)
        for index, step in enumerate(steps, first):
            if not isinstance(play := step.act, Play):
                continue
            game, before = self.match.game_at(step.state), self.match.before(index)
            choices = self._choices(play, game if step.state.house != before.house else None)
            if len(choices) != 1:
                self.told.append(say("did", "dropped", card=card_name(play)))
                continue
            was = narrate(game, before, play, step.state)
            self.play(choices[0], runs_on=step.runs_on)
            if self.told[-1] == was and play.action is not Action.END_TURN:
                self.told.pop()

    def _choices(self, play: Play, taught: Game | None) -> Sequence[Play]:
        """What a play has taught of the house holds for it again."""
        game, state = taught or self.game, self.state
        if any(player.room not in game.house.room for player in state.players):
            return []
        found = game.choices(state, play) or game.choices(state, replace(play, via=None))
        return (
            [TeachingPlay(**vars(one), facts=(), game=game) for one in found] if taught else found
        )

    def commit(self, *, amends: bool = False) -> str:
        """Make it so, and return what to say. An amendment leaves no trace for undo."""
        match = self.match
        rewound = len(match.steps) - self.index
        last = match.done[-1][0] if match.done else None
        if amends and last and len(last.steps) == rewound:
            match.enter(Change(tuple(self.steps), last.rewound, amends=True))
        else:
            match.enter(Change(tuple(self.steps), rewound))
        return sentences(*self.told)


def last_breath(match: MatchHistory) -> range:
    """The steps of the last breath, with any Blocks that have answered it."""
    first = len(match.steps) - 1
    while first > 0 and (match.steps[first].runs_on or _action(match.steps[first]) in DEFENCES):
        first -= 1
    return range(max(first, 0), len(match.steps))


def last_card(match: MatchHistory) -> int | None:
    """The last card that a person played in the last breath, Blocks apart."""
    silent = {*DEFENCES, Action.END_TURN, Action.WEAPON_GRIP, Action.DISCARD, Action.CONCEDE, None}
    cards = (i for i in reversed(last_breath(match)) if _action(match.steps[i]) not in silent)
    last = next(cards, None)
    return None if last is None or match.before(last).turn.bot else last


def where_to_block(match: MatchHistory, named: Verb | None) -> int:
    """The step before which a Block belongs: now, unless the breath ran on past its attack."""
    steps, breath = match.steps, last_breath(match)
    attacks = [i for i in breath if _action(steps[i]) in ATTACKS and _target(steps[i]) != GUARDIAN]
    meant = [i for i in attacks if named and _action(steps[i]) in NAMED_BY.get(named, ATTACKS)]
    if not attacks:
        return len(steps)
    index = (meant or attacks)[-1] + 1
    while index < len(steps) and _action(steps[index]) in {*DEFENCES, Action.WEAPON_GRIP}:
        index += 1
    return index


def names_an_earlier_attack(match: MatchHistory, named: Verb, index: int) -> bool:
    """Whether a Block before this step names an attack of this turn that a later card closed."""
    state, kinds = match.before(index), NAMED_BY.get(named, ATTACKS)
    if not state.attack or state.attack.action in kinds:
        return False
    steps = match.steps[:index]
    return any(_action(step) in kinds for step in steps if step.state.clock == state.clock)


def was_just_blockable(match: MatchHistory) -> bool:
    """Whether nothing but a person's end of turn has closed an attack. It tells of no hand."""
    last = match.done[-1][0] if match.done else None
    if not last or last.by_bot or [_action(step) for step in last.steps] != [Action.END_TURN]:
        return False
    before = match.before(len(match.steps) - 1)
    is_persons = before.defender is not None and not before.defender.bot
    return is_persons and not match.game.why_not(before.seen_by(None), Play(Action.BLOCK))


def _action(step: Step) -> Action | None:
    return step.act.action if isinstance(step.act, Play) else None


def _target(step: Step) -> str | None:
    return step.act.target if isinstance(step.act, Play) else None
