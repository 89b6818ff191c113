"""Set-up that was opened from a match: whether that match goes on afterwards."""

from collections.abc import Callable
from dataclasses import replace

from voice_ref.dialogue.interview.draft import Draft, Presets
from voice_ref.game.evening import Entrant
from voice_ref.game.history import MatchHistory
from voice_ref.game.lineup import following, lineup_of
from voice_ref.language.meaning import Request


def presets_of(match: MatchHistory, opening: Request | None) -> Presets:
    """Players in an unfinished fight are where they now stand."""
    state, evening = match.state, match.state.evening_now
    lineup = (following if evening else lineup_of)(match.game, match.start, state)
    entrants = lineup.entrants
    if evening:
        lineup = replace(lineup, series=evening.series, best_of=evening.best_of, evening=None)
    if evening and not evening.is_over:
        entrants = tuple(e for e in entrants if e.name in evening.queue)
    if not state.is_over:
        rooms = {player.name: player.room for player in state.inside}
        entrants = tuple(replace(e, room=rooms.get(e.name, e.room)) for e in entrants)
    return Presets(
        opening=opening,
        current=replace(lineup, entrants=entrants, deck=match.deck),
        unfinished=state if match.is_resumable else None,
        has_plays=match.can_undo or bool(evening and evening.bouts),
    )


def goes_on(draft: Draft, presets: Presets, is_dealt: Callable[[str], bool | None]) -> bool:
    """Whether no more has changed than the house, the dispute and where players stand."""
    current = presets.current
    if not (current and presets.unfinished) or draft.quick:
        return False

    def seat(entrant: Entrant, dealt: bool | None) -> object:
        held = entrant.hand, entrant.lives
        return entrant.name, entrant.bot, entrant.team, held, bool(entrant.bot or dealt)

    seats = [seat(entrant, is_dealt(entrant.name)) for entrant in draft.entrants]
    was = (
        current.rules,
        current.series,
        current.best_of,
        [seat(e, e.dealt) for e in current.entrants],
    )
    return (draft.rulebook.name, draft.series, draft.best_of, seats) == was


def with_same_company(draft: Draft, presets: Presets) -> Draft:
    """Of all that was changed, just the house is kept."""
    if not (current := presets.current):
        return draft
    entrants = (replace(e, room=draft.house.now_called(e.room)) for e in current.entrants)
    draft = replace(draft, series=current.series, best_of=current.best_of, quick=False)
    return replace(draft, rules=current.rules, entrants=tuple(entrants), dealt={})
