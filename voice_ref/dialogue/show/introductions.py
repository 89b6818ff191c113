"""Before a match: the fighters by their ring names, the champion, a streak and a grudge."""

import random
from collections.abc import Iterator, Sequence

from voice_ref.dialogue.house.names import number_word
from voice_ref.dialogue.match import evening
from voice_ref.dialogue.match.score import PastMatch, run_of
from voice_ref.dialogue.preferences import Commentary, Preferences
from voice_ref.dialogue.show.lines import Repertoire
from voice_ref.game.state import State
from voice_ref.language.narration import names_of
from voice_ref.language.phrases import load
from voice_ref.language.wording import listed

STREAK = 3  # wins in a row


def entrances(
    state: State, lines: Repertoire, preferences: Preferences, chance: random.Random
) -> Iterator[str]:
    """For those who have had none tonight."""
    for side in evening.sides_in(state):
        if not preferences.once_tonight(f"entrance {(player := names_of(side))}"):
            continue
        if side[1:]:
            yield lines.pick(("team_entrance",), {"player": player})
            continue
        is_known = bool(preferences.of(player).ring_name)
        slots = {"player": player, "name": _ring_name(player, preferences, chance)}
        yield lines.pick(("named_entrance",), slots, is_owed=True)
        if is_known and preferences.commentary is Commentary.FULL:
            yield lines.pick(("entrance",), slots)


def _ring_name(player: str, preferences: Preferences, chance: random.Random) -> str:
    if not preferences.of(player).ring_name:
        every = load("show")["ring_names"]
        taken = {profile.ring_name for profile in preferences.settings.players.values()}
        preferences.set(player, ring_name=chance.choice(sorted({*every} - taken) or every))
    return preferences.of(player).ring_name


def last_meeting(state: State, past: Sequence[PastMatch]) -> tuple[str, str] | None:
    """Who won and who lost it, if just these two have met before."""
    names = {player.name.casefold(): player.name for player in state.players}
    met = (r for r in past if r.losers and {*map(str.casefold, r.players)} == names.keys())
    if not (last := next(met, None)) or len(names) > 2:
        return None
    return names[last.winners[0].casefold()], names[last.losers[0].casefold()]


def record(state: State, past: Sequence[PastMatch], lines: Repertoire) -> Iterator[str]:
    """The champion, if they are here, and then a streak or a grudge."""
    here = {name.casefold(): name for name in evening.company(state)}
    last = next((match for match in past if match.losers or match.result.champions), None)
    best = (last.result.champions or last.winners) if last and not last.result.is_tie else ()
    if best and all(name.casefold() in here for name in best):
        player = listed(here[name.casefold()] for name in best)
        yield lines.pick(
            ("champions" if best[1:] else "champion",), {"player": player}, is_owed=True
        )
    count, player = max((run_of(past, player.name), player.name) for player in state.players)
    if count >= STREAK:
        yield lines.pick(("streak",), {"player": player, "count": number_word(count)})
    elif met := last_meeting(state, past):
        yield lines.pick(("grudge",), {"winner": met[0], "loser": met[1]})
