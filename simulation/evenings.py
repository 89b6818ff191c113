"""Whole evenings, as the lines that a family of bots would say."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace

from simulation.driver import Driver
from voice_ref.app.evening_options import EveningOptions
from voice_ref.app.lineup_options import lineup_from, presets_from
from voice_ref.dialogue.engine import Engine
from voice_ref.dialogue.messages import Message
from voice_ref.dialogue.preferences import Preferences
from voice_ref.game.bot import Bot
from voice_ref.game.cards import Pockets, shuffled
from voice_ref.game.plays import Action, Play
from voice_ref.game.state import State
from voice_ref.language.wording import full_call, hand_card

MOST_LINES = 400
DISPUTE = "who does the washing up"


@dataclass(frozen=True)
class Evening:
    """Best of three for two, or a tournament for three."""

    seed: int
    is_dealt: bool

    @property
    def house(self) -> str:
        return ("two-storey", "flat")[self.seed % 2]

    @property
    def is_tournament(self) -> bool:
        return self.seed % 3 == 2

    @property
    def players(self) -> list[str]:
        return ["Maya", "Tom", "Ruth"] if self.is_tournament else ["Maya:bedroom", "Tom:bathroom"]

    @property
    def options(self) -> list[str]:
        return [
            *("--house", self.house, "--seed", str(self.seed), "--dispute", DISPUTE),
            *("--cards", "dealt" if self.is_dealt else "own"),
            *(["--tournament"] if self.is_tournament else ["--best-of", "3"]),
            *(f"--player={player}" for player in self.players),
        ]

    def played(self, preferences: Preferences) -> Iterator[tuple[str, list[Message]]]:
        """Each line with what is said to it, after the greeting."""
        engine, rotates = Engine(preferences, None, random.Random(self.seed)), self.is_tournament
        given = presets_from(
            self.house, None, self.players, [], dealt=self.is_dealt, rotates=rotates
        )
        options = EveningOptions(None if rotates else 3, rotates, False, [], [], DISPUTE, [])
        engine.modes.open_lineup(lineup_from(options.added_to(given), preferences))
        referee, chance = Driver(engine), random.Random(self.seed)
        yield "", referee.greet(0)
        for _ in range(MOST_LINES):
            if not referee.match.is_resumable:
                return
            for line in _next_lines(referee, chance):
                yield line, referee.read(line, 0)


def _next_lines(referee: Driver, chance: random.Random) -> list[str]:
    game, state = referee.match.game, referee.state
    if state.winner:
        return ["next match"]
    bot, held = Bot(game), _with_paper_cards(referee, state, chance)
    if answer := bot.answer(held):
        return [full_call(answer, game.house)]
    if (play := bot.play(held)).action is not Action.DISCARD:
        return [full_call(replace(play, card=None), game.house)]
    spare = []
    while play.action is Action.DISCARD and state.turn.pockets:
        spare.append(hand_card(play.card))
        play = bot.play(held := game.apply(held, play))
    ends = full_call(Play(Action.END_TURN), game.house)
    return [f"discard {', '.join(spare)}", ends] if spare else [ends]


def _with_paper_cards(referee: Driver, state: State, chance: random.Random) -> State:
    """What the players might be holding, as many as they have left."""
    for player in (player for player in state.players if not player.pockets):
        pile = shuffled(referee.match.game.default_deck(), chance.getrandbits(30))[0]
        state = state.with_pockets(player.name, Pockets(pile[: player.cards_left], pile[-9:]))
    return state
