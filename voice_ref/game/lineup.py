"""All that is settled before a match, and the deal that begins it."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest

from voice_ref.game import RULEBOOKS
from voice_ref.game.cards import Deck, Pockets, shuffled
from voice_ref.game.evening import ENTRANTS, Entrant, Evening, Series
from voice_ref.game.game import Game, Seat
from voice_ref.game.house import House, safest_room
from voice_ref.game.plays import SetupError
from voice_ref.game.state import Player, State


@dataclass(frozen=True)
class Lineup:
    house: House
    rules: str
    entrants: tuple[Entrant, ...]  # in turn order
    deck: Deck = ()  # in place of the rulebook's
    dispute: str = ""
    series: Series | None = None
    best_of: int = 0
    evening: Evening | None = None  # one that is under way, in place of those two

    def begin(self, seed: int) -> tuple[Game, State]:
        """Raises SetupError if no match can be made of this."""
        own = {card.own: None for card in self.deck if card.own}
        others = (card for card in self.house.cards if all(card.name != one.name for one in own))
        game = RULEBOOKS[self.rules](
            replace(self.house, cards=(*others, *own)) if own else self.house
        )
        evening = self.evening or self._new_evening(seed)
        if evening:
            by_name = {entrant.name: entrant for entrant in evening.entrants}
            entrants = [by_name[name] for name in evening.next]
        else:
            entrants = _alternating(self.entrants, game)
        state = replace(game.start(self._seats(entrants)), evening=evening, dispute=self.dispute)
        deck, count = self.deck or game.default_deck(), len(entrants)
        if game.shares_deck:
            if any(entrant.deck for entrant in entrants):
                raise SetupError(f"Under the {game.name} rules all players share one deck.")
            pile, seed = shuffled(deck, seed)
            decks = [pile[index::count] for index in range(count)]
        else:
            decks = [entrant.deck or deck for entrant in entrants]
        held = {e.name: d for e, d in zip(entrants, decks, strict=True) if e.dealt or e.bot}
        for e in entrants:
            state = state.with_player(e.name, bot=e.bot, team=e.team, side=e.side)
            state = state.with_player(e.name, hand=e.hand, cards_left=e.hand, lives=e.lives)
            if e.name in held:
                _check(game, e, held[e.name])
        return game, _deal(state, held, seed)

    def _new_evening(self, seed: int) -> Evening | None:
        if self.series is None:
            return None
        entrants = _alternating(self.entrants, RULEBOOKS[self.rules])
        queue = [entrant.name for entrant in entrants]
        evening = Evening(self.series, tuple(entrants), tuple(queue), self.best_of)
        if not evening.rotates:
            return evening
        check_rotation(entrants)
        if self.series is Series.TOURNAMENT:  # the byes fall by chance
            random.Random(seed).shuffle(queue)
        return replace(evening, queue=tuple(queue))

    def _seats(self, entrants: Sequence[Entrant]) -> list[Seat]:
        """Whoever was given no room gets a safe one."""
        taken, seats = [entrant.room for entrant in entrants if entrant.room], list[Seat]()
        for entrant in entrants:
            if not entrant.room:
                taken.append(safest_room(self.house, taken))
            seats.append((entrant.name, entrant.room or taken[-1]))
        return seats


def check_rotation(entrants: Sequence[Entrant]) -> None:
    """For an evening whose matches are each between two of these."""
    if len(entrants) not in ENTRANTS:
        raise SetupError(
            f"A tournament or winner stays on takes {ENTRANTS[0]} to {ENTRANTS[-1]} players, "
            f"not {len(entrants)}."
        )
    if any(entrant.team is not None for entrant in entrants):
        raise SetupError(
            "A tournament or winner stays on is played one against one, with no teams."
        )
    if sum(bool(entrant.bot) for entrant in entrants) > 1:
        raise SetupError("Two bots could meet with nobody to watch them. Enter one at most.")


def _alternating(entrants: Sequence[Entrant], rulebook: Game | type[Game]) -> list[Entrant]:
    """Turns go from team to team, as far as they can."""
    if all(entrant.team is None for entrant in entrants):
        return list(entrants)
    sizes = Counter(entrant.team for entrant in entrants)
    if rulebook.most_players == 2:
        raise SetupError(f"The {rulebook.name} rules are for two players, with no teams.")
    if None in sizes or sorted(sizes.values()) not in ([1, 2], [2, 2]):
        raise SetupError("Teams are two against two or two against one, with everyone in a team.")
    teams = ([e for e in entrants if e.team == team] for team, _ in sizes.most_common())
    return [entrant for entrant in chain(*zip_longest(*teams)) if entrant]


def lineup_of(game: Game, start: State, now: State | None = None) -> Lineup:
    """Those who are here now, from where their seats started. It lacks the deck."""
    now = now or start
    firsts = start.players + now.players[len(start.players) :]
    everyone = [entrant_of(game, p, first) for p, first in zip(now.players, firsts, strict=True)]
    entrants = [entrant for entrant in everyone if entrant.name not in now.gone]
    if len(entrants) < 2 or all(one.bot for one in entrants):  # nobody is left to play against
        entrants = everyone
    if len({one.team for one in entrants}) in (1, len(entrants)):
        entrants = [replace(one, team=None) for one in entrants]
    return Lineup(game.house, game.name, tuple(entrants), dispute=now.dispute)


def entrant_of(game: Game, player: Player, first: Player) -> Entrant:
    """`first` is their seat as it started."""
    own = first.pockets.cards if first.pockets and not game.shares_deck else ()
    room, dealt = game.house.now_called(first.room), player.pockets is not None
    hand = player.next_hand or player.hand
    entrant = Entrant(player.name, room, player.bot, dealt, own, player.team, hand, player.side)
    return replace(entrant, lives=player.lives)


def following(game: Game, start: State, now: State) -> Lineup:
    """The next match of an evening that is under way, or the same evening afresh if it is over."""
    lineup, evening = lineup_of(game, start, now), now.evening_now
    if not evening:
        return lineup
    firsts = start.players + now.players[len(start.players) :]
    played = {
        p.name: entrant_of(game, p, first) for p, first in zip(now.players, firsts, strict=True)
    }
    entrants = []
    for entrant in evening.entrants:
        # Those who take turns to play keep the room that they chose, or else get a safe one.
        room = game.house.now_called(entrant.room)
        entrant = played.get(entrant.name, entrant)
        keeps_room = entrant.name in played and not evening.rotates
        entrants.append(entrant if keeps_room else replace(entrant, room=room))
    evening = replace(evening, entrants=tuple(entrants))
    if not evening.is_over:
        return replace(lineup, entrants=evening.entrants, evening=evening)
    if not evening.rotates:
        return replace(lineup, series=evening.series, best_of=evening.best_of)
    here = [e for e in entrants if e.name not in now.gone and _has_stayed(evening, e.name)]
    if len(here) in ENTRANTS:
        return replace(lineup, entrants=tuple(here), series=evening.series)
    return replace(lineup, entrants=tuple(here)) if here[1:] else lineup


def _has_stayed(evening: Evening, name: str) -> bool:
    return name in evening.queue or evening.is_knocked_out(name)


def with_own_hand(game: Game, state: State, name: str, deck: Deck, seed: int) -> State:
    """Deal to one player before the first play. Nobody else's cards change."""
    player, cards = state.player(name), deck or game.default_deck()
    others = [p.pockets for p in state.players if p.pockets]
    seed = sum(pockets.seed for pockets in others) or seed  # asking twice gives no other hand
    if game.shares_deck:
        rest = Counter(cards) - Counter(card for pockets in others for card in pockets.cards)
        share = rest.total() // (len(state.players) - len(others))
        cards = shuffled(rest.elements(), seed)[0][:share]
    _check(game, Entrant(name, hand=player.hand), cards)
    return _deal(state, {name: cards}, seed)


def _deal(state: State, decks: Mapping[str, Deck], seed: int) -> State:
    for name, deck in decks.items():
        draw, seed = shuffled(deck, seed)
        pockets = Pockets((), draw, (), seed + 1)
        state = state.with_pockets(name, pockets.filled(state.player(name).hand))
    return state


def _check(game: Game, entrant: Entrant, cards: Deck) -> None:
    if foreign := sorted(set(cards) - set(game.deck)):
        raise SetupError(f"The {game.name} rules have no {foreign[0]} card. Use another deck.")
    if len(cards) < entrant.hand:
        raise SetupError(
            f"{entrant.name} would get {len(cards)} cards, and needs {entrant.hand}. "
            "Add to the deck."
        )
