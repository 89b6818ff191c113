"""All that is settled before a match, and the deal that begins it."""

from collections.abc import Mapping
from dataclasses import dataclass

from voice_ref.game import RULEBOOKS
from voice_ref.game.cards import HAND, Deck, Pockets, shuffled
from voice_ref.game.game import Game, Seat
from voice_ref.game.house import House
from voice_ref.game.plays import SetupError
from voice_ref.game.state import Level, Player, State


@dataclass(frozen=True)
class Entrant:
    name: str
    room: str | None = None  # the classic rules choose it themselves
    bot: Level | None = None
    dealt: bool = False  # a bot's cards always are
    deck: Deck = ()  # their own, under the classic rules


@dataclass(frozen=True)
class Lineup:
    house: House
    rules: str
    entrants: tuple[Entrant, ...]  # in turn order
    deck: Deck = ()  # in place of the rulebook's
    dispute: str = ""

    def begin(self, seed: int) -> tuple[Game, State]:
        """Raises SetupError if no match can be made of this."""
        game = RULEBOOKS[self.rules](self.house)
        state = game.start(self._seats())
        deck, count = self.deck or game.default_deck(), len(self.entrants)
        if game.shares_deck:
            if any(entrant.deck for entrant in self.entrants):
                raise SetupError(f"Under the {game.name} rules all players share one deck.")
            pile, seed = shuffled(deck, seed)
            decks = [pile[index::count] for index in range(count)]
        else:
            decks = [entrant.deck or deck for entrant in self.entrants]
        held = {e.name: d for e, d in zip(self.entrants, decks, strict=True) if e.dealt or e.bot}
        for name, cards in held.items():
            _check(game, name, cards)
        for entrant in self.entrants:
            state = state.with_player(entrant.name, bot=entrant.bot)
        return game, _deal(state, held, seed)

    def _seats(self) -> list[Seat]:
        """A bot that was given no room starts away from the Exits, and then from the others."""
        house, taken = self.house, [entrant.room for entrant in self.entrants if entrant.room]

        def safety(room: str) -> tuple[bool, int]:
            routes = house.routes_from(room)
            return not house.room[room].exits, min((len(routes[r]) for r in taken), default=0)

        seats: list[Seat] = []
        for entrant in self.entrants:
            if entrant.bot and not entrant.room:
                taken.append(max(house.room, key=safety))
            seats.append((entrant.name, entrant.room or (taken[-1] if entrant.bot else None)))
        return seats


def lineup_of(game: Game, start: State) -> Lineup:
    """The lineup that led to this start, but for its shared deck and its dispute."""

    def entrant(player: Player) -> Entrant:
        own = player.pockets.cards if player.pockets and not game.shares_deck else ()
        return Entrant(player.name, player.room, player.bot, player.pockets is not None, own)

    return Lineup(game.house, game.name, tuple(map(entrant, start.players)))


def _deal(state: State, decks: Mapping[str, Deck], seed: int) -> State:
    for name, deck in decks.items():
        draw, seed = shuffled(deck, seed)
        state = state.with_pockets(name, Pockets((), draw, (), seed + 1).filled())
    return state


def _check(game: Game, name: str, cards: Deck) -> None:
    if foreign := sorted(set(cards) - set(game.deck)):
        raise SetupError(f"The {game.name} rules have no {foreign[0]} card. Use another deck.")
    if len(cards) < HAND:
        raise SetupError(f"{name} would get {len(cards)} cards, and needs {HAND}. Add to the deck.")
