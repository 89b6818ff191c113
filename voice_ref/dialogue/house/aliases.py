"""Other names by which a family calls a player."""

from collections.abc import Collection
from dataclasses import replace

from voice_ref.dialogue.house.names import why_not_named
from voice_ref.dialogue.house.refusals import RefusedError, refusal
from voice_ref.game.house import House
from voice_ref.language.facts import Fact
from voice_ref.language.names import as_player_name


def checked_alias(fact: Fact, players: Collection[str], house: House) -> Fact:
    """With the player and the other name each in its place. Raises RefusedError."""
    if fact.value in players and fact.of not in players:  # "Daddy is Bob"
        fact = replace(fact, value=fact.of, of=fact.value)
    fact = replace(fact, value=as_player_name(fact.value))
    if not fact.holds:
        return fact
    if fact.of not in players:
        raise refusal("no_player", name=fact.of) if fact.of else refusal("who")
    if why := why_not_named(fact.value, house, players):
        raise RefusedError(why)
    return fact
