"""An award for each player at the end of an evening, for what they did more of than anyone else."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from voice_ref.dialogue.house.names import number_word
from voice_ref.game.history import MatchHistory
from voice_ref.game.plays import ATTACKS, POWER, STUNS, Action, Play
from voice_ref.language.wording import say

FEWEST = 2  # of a deed, for an award
DEEDS = ("power", "saves", "stuns", "travels", "wins", "attacks", "endured")  # the rarest first


def awards(match: MatchHistory, props: Mapping[str, str]) -> dict[str, str]:
    """By player. `props` has each one's latest."""
    evening, counts = match.state.evening_now, defaultdict[str, Counter[str]](Counter)
    names = [e.name for e in evening.entrants if e.name not in match.state.gone] if evening else []
    counts["travels"].update(name for _, name in set(_visits(match)))
    for deed, name in _deeds(match):
        counts[deed][name] += 1
    counts["wins"].update(evening.wins if evening else {})
    given = {n: say("award", "prop", player=n, prop=props[n]) for n in names if n in props}
    given = dict(list(given.items())[:1])
    for deed in DEEDS:
        (best, most), (_, runner_up) = [*counts[deed].most_common(2), ("", 0), ("", 0)][:2]
        if best in names and best not in given and most >= max(FEWEST, runner_up + 1):
            given[best] = say("award", deed, player=best, count=number_word(most))
    return {name: given.get(name) or say("award", "spirit", player=name) for name in names}


def _matches(last: MatchHistory | None) -> Iterator[MatchHistory]:
    while last:
        yield last
        last = last.previous


def _visits(last: MatchHistory) -> Iterator[tuple[str, str]]:
    steps = (step for match in _matches(last) for step in match.steps)
    return ((player.room, player.name) for step in steps for player in step.state.players)


def _deeds(last: MatchHistory) -> Iterator[tuple[str, str]]:
    for match in _matches(last):
        for at, step in enumerate(match.steps):
            before, play = match.before(at), step.act
            if isinstance(play, Play) and play.action is Action.BLOCK and before.defender:
                yield "saves", before.defender.name
            elif isinstance(play, Play) and play.action in ATTACKS:
                kinds = {"attacks": ATTACKS, "power": POWER, "stuns": STUNS}
                yield from (
                    (kind, before.turn.name) for kind in kinds if play.action in kinds[kind]
                )
                yield "endured", play.target or ""
