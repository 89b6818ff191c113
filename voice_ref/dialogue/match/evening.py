"""Telling of the evening and the dispute."""

from collections.abc import Iterable

from voice_ref.game.cards import HAND, Card
from voice_ref.game.evening import Entrant, Evening, Names, Series
from voice_ref.game.game import Game
from voice_ref.game.result import Settlement
from voice_ref.game.state import Player, State
from voice_ref.language.disputes import stake_of
from voice_ref.language.narration import names_of
from voice_ref.language.wording import cards, listed, lives, say, sentences


def company(state: State) -> Names:
    """All who can be named: the fighters, and then the rest of the evening's players."""
    others = state.evening.wins if state.evening else ()
    return tuple(dict.fromkeys((*(player.name for player in state.players), *others)))


def seat_of(state: State, name: str) -> Entrant:
    """With the hand that they will draw to, and their lives. They may be waiting to play."""
    if state.has(name):
        player = state.player(name)
        return Entrant(name, hand=player.next_hand or player.hand, lives=player.lives)
    entrants = state.evening.entrants if state.evening else ()
    return next((entrant for entrant in entrants if entrant.name == name), Entrant(name))


def sides_in(state: State) -> list[tuple[Player, ...]]:
    """Each team, or each player who is in none."""
    playing = [player for player in state.players if not player.left]
    return list(dict.fromkeys(tuple(filter(player.is_with, playing)) for player in playing))


def versus(sides: Iterable[str]) -> str:
    text, *rest = sides
    for side in rest:
        text = say("evening", "against", first=text, last=side)
    return text


def billing(state: State) -> str:
    """What is special about a match that is about to begin."""
    evening, players = state.evening, versus(map(names_of, sides_in(state)))
    told = [] if state.turn.team is None else [say("evening", "teams", players=players)]
    if evening:
        count = evening.best_of or len(evening.entrants)
        is_final = evening.series is Series.TOURNAMENT and len(evening.queue) == 2
        key, names_them = "final" if is_final else "match", evening.rotates or bool(told)
        told = [
            "" if evening.bouts else say("evening", evening.series, count=count),
            say("evening", key, number=len(evening.bouts) + 1, players=players)
            if names_them
            else "",
        ]
    if evening and evening.bouts and not evening.rotates:
        return say("evening", "again", number=len(evening.bouts) + 1)
    uneven = (player for player in state.players if player.hand != HAND)
    told += (say("evening", "handicap", player=p.name, cards=cards(p.hand)) for p in uneven)
    if len({player.lives for player in state.players}) == 1 < state.turn.lives:
        return sentences(*told, say("evening", "lives_each", lives=lives(state.turn.lives)))
    spare = (player for player in state.players if player.lives > 1)
    return sentences(
        *told, *(say("evening", "lives", player=p.name, lives=lives(p.lives)) for p in spare)
    )


def score(evening: Evening) -> str:
    """Whoever went home with a win is still in it."""
    won, sides = evening.wins, dict[str, int]()
    for side in evening.sides:
        names = [name for name in side if won[name] or name in evening.queue]
        if (count := max(won[name] for name in side)) or (names and not evening.rotates):
            sides[listed(names)] = count
    ranked = sorted(sides.items(), key=lambda pair: -pair[1])
    wins = (say("evening", "wins", player=side, count=count) for side, count in ranked)
    # "Jess and Kwame 1 and Dave 0" is hard to follow.
    told = ", ".join(wins) if any(side[1:] for side in evening.sides) else listed(wins)
    return say("evening", "score", wins=told) if any(won.values()) else say("evening", "no_score")


def standings(state: State, *, is_brief: bool = False) -> str:
    """The score or the bracket, and what comes next. A brief one says how to go on just once."""
    if not (evening := state.evening_now):
        return ""
    told = score(evening)
    if evening.series is Series.TOURNAMENT:
        is_news = len(evening.queue) > 2 and not evening.is_over
        told = say("evening", "still_in", players=listed(evening.queue)) if is_news else ""
    if evening.is_over:
        names = evening.champions
        key = "champions" if names[1:] else "champion" if names else "no_champion"
        key = "tie" if evening.is_tie else key
        return sentences(told, say("evening", key, player=listed(names)))
    if state.winner:
        players = (
            versus(evening.next)
            if evening.rotates
            else say("evening", "ordinal", number=len(evening.bouts) + 1)
        )
        is_final = evening.series is Series.TOURNAMENT and len(evening.queue) == 2
        following = say("evening", "next_final" if is_final else "next", players=players)
        return sentences(
            told, following, "" if is_brief and evening.bouts[1:] else say("evening", "go_on")
        )
    if evening.series is Series.TOURNAMENT:
        key = ("is_final", "winner_meets", "after_this")[len(rest := evening.queue[2:4])]
        return sentences(told, say("evening", key, players=versus(rest or evening.queue)))
    waiting = evening.queue[2:] if evening.rotates else ()
    return sentences(told, say("evening", "waiting", players=listed(waiting)) if waiting else "")


def stakes(state: State) -> str:
    """The dispute, and who stands for what."""
    sides, dispute = [side for side in sides_in(state) if side[0].side], state.dispute
    if not (dispute or sides):
        return say("dispute", "none")
    held = (
        say(
            "dispute", "team_side" if side[1:] else "side", player=names_of(side), side=side[0].side
        )
        for side in sides
    )
    about = say("dispute", "about", dispute=dispute) if dispute else ""
    stake = stake_of(dispute)
    return sentences(
        about, *held, "" if sides else say("dispute", stake.kind if stake else "no_sides")
    )


def verdict(settled: Settlement) -> str:
    is_team, winners = bool(settled.winners[1:]), listed(settled.winners)
    if settled.side:
        return say(
            "dispute", "team_verdict" if is_team else "verdict", player=winners, side=settled.side
        )
    if (stake := stake_of(settled.dispute)) and (names := _bound_by(stake.kind, settled)):
        deed = stake.of_several if names[1:] else stake.of_one
        return say("dispute", "deed", player=listed(names), deed=deed)
    key = "settled_by_team" if is_team else "settled"
    return say("tell", key, dispute=settled.dispute, player=winners)


def _bound_by(kind: str, settled: Settlement) -> Names:
    return settled.losers if kind == "chore" else settled.winners


def deck_warnings(game: Game, state: State, deck: tuple[Card, ...]) -> list[str]:
    """A shared deck is judged whole, since each player's share of it is a secret."""
    if game.shares_deck:
        lack = game.why_no_win(deck) if deck else ""
        return [say("no_win", "deck", why=say("no_win", lack))] if lack else []
    lacks = {p.name: game.why_no_win(p.pockets.cards) for p in state.players if p.pockets}
    return [
        say("no_win", "player", player=n, why=say("no_win", lack))
        for n, lack in lacks.items()
        if lack
    ]
