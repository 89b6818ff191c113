"""Drafts that no further answer could make a match of."""

from collections import Counter

from voice_ref.dialogue.interview import building
from voice_ref.dialogue.interview.building import minus
from voice_ref.dialogue.interview.draft import Draft
from voice_ref.dialogue.interview.names import why_not_named
from voice_ref.game.cards import CARDS, LONGEST_CARD_NAME, MOST_OWN_CARDS, objects_of
from voice_ref.game.evening import ENTRANTS
from voice_ref.game.house import MOST_IN_A_LIST, MOST_ROOMS
from voice_ref.language.card_names import written_cards
from voice_ref.language.phrases import name_words
from voice_ref.language.vocabulary import is_card_word
from voice_ref.language.wording import say, the

LONGEST_NAME = 50  # letters; a file allows ten more, for the name of a house's copy


class RefusedError(Exception):
    """An answer that cannot be taken. Its text says why."""


def refusal(key: str, **slots: object) -> RefusedError:
    return RefusedError(say("interview_refused", key, **slots))


def check(draft: Draft) -> None:
    house = draft.house
    for index, name in enumerate(draft.names):
        if why := why_not_named(name, house, draft.names[:index]):
            raise RefusedError(why)
    if len(draft.entrants) > ENTRANTS[-1]:
        raise refusal("too_many_for_all", most=ENTRANTS[-1])
    teams = Counter(entrant.team for entrant in draft.entrants if entrant.team is not None)
    if teams and (draft.rotates or max(teams.values()) > 2 or draft.rulebook.most_players == 2):
        raise refusal("no_such_teams")
    lists = (house.weapons, *(items for r in house.rooms for items in (r.objects, r.exits)))
    if len(house.rooms) > MOST_ROOMS or max(map(len, lists)) > MOST_IN_A_LIST:
        raise refusal("full")
    rooms = [name_words(room) for room in house.room]
    twice = [room for room in house.room if rooms.count(name_words(room)) > 1]
    if taken := twice + [way.name for way in house.exits if name_words(way.name) in rooms]:
        raise refusal("taken", name=taken[0])
    if draft.left_out:
        _check_left_out(draft)


def may_have_a_card(thing: str, draft: Draft) -> bool:
    """Whether the house has it, no card uses it, and it could be a card's name."""
    house = draft.house
    used = {*objects_of(CARDS), *house.weapons, *(o for card in house.cards for o in card.objects)}
    is_there = any(thing in room.objects for room in house.rooms)
    is_name = len(thing) <= LONGEST_CARD_NAME and not (
        written_cards(thing) or is_card_word(name_words(thing))
    )
    has_room = len(house.cards) < MOST_OWN_CARDS and draft.rulebook.takes_own_cards
    return is_there and is_name and has_room and thing not in used


def _check_left_out(draft: Draft) -> None:
    whole, rest = draft.house, building.without_rooms(draft.house, *draft.left_out)
    room = the(draft.left_out[-1])
    if len(rest.rooms) < 2:
        raise refusal("few_rooms", room=room)
    # A room that is new has no doors yet, which is asked about in its turn.
    if apart := minus(tuple(building.cut_off(rest)), *building.cut_off(whole)):
        raise refusal("falls_apart", room=room, apart=the(apart[0]))
    if draft.rulebook.on_a_line and len(rest.classic_line()) < draft.rulebook.least_rooms:
        raise refusal("short_line", room=room)
    if len(rest.exits) < draft.rulebook.least_exits:
        raise refusal("few_exits", room=room)
