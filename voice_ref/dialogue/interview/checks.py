"""Drafts that no further answer could make a match of."""

from collections import Counter

from voice_ref.dialogue.house import edits
from voice_ref.dialogue.house.names import why_not_named
from voice_ref.dialogue.house.refusals import RefusedError, refusal
from voice_ref.dialogue.interview.draft import Draft
from voice_ref.game.building import minus
from voice_ref.game.evening import ENTRANTS
from voice_ref.language.wording import the


def check(draft: Draft) -> None:
    edits.check(draft.house)
    for index, name in enumerate(draft.names):
        if why := why_not_named(name, draft.house, draft.names[:index]):
            raise RefusedError(why)
    if len(draft.entrants) > ENTRANTS[-1]:
        raise refusal("too_many_for_all", most=ENTRANTS[-1])
    teams = Counter(entrant.team for entrant in draft.entrants if entrant.team is not None)
    if teams and (draft.rotates or max(teams.values()) > 2 or draft.rulebook.most_players == 2):
        raise refusal("no_such_teams")
    if draft.left_out:
        _check_left_out(draft)


def _check_left_out(draft: Draft) -> None:
    whole, rest, room = draft.house, draft.house_in_play, the(draft.left_out[-1])
    if len(rest.rooms) < 2:
        raise refusal("few_rooms", room=room)
    # A room that is new has no doors yet, which is asked about in its turn.
    if apart := minus(rest.cut_off, *whole.cut_off):
        raise refusal("falls_apart", room=room, apart=the(apart[0]))
    if draft.rulebook.on_a_line and len(rest.classic_line()) < draft.rulebook.least_rooms:
        raise refusal("short_line", room=room)
    if len(rest.exits) < draft.rulebook.least_exits:
        raise refusal("few_exits", room=room)
