"""Telling of the evening and the dispute."""

from collections.abc import Iterable

from voice_ref.game.cards import HAND, Card
from voice_ref.game.evening import Evening, Series
from voice_ref.game.game import Game
from voice_ref.game.state import Player, State
from voice_ref.language.narration import names_of
from voice_ref.language.wording import cards, listed, say, sentences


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
    told = [say("evening", "teams", players=players)] * (state.turn.team is not None)
    if evening:
        count = evening.best_of or len(evening.entrants)
        is_final = evening.series is Series.TOURNAMENT and len(evening.queue) == 2
        told = [
            "" if evening.bouts else say("evening", evening.series, count=count),
            say(
                "evening",
                "final" if is_final else "match",
                number=len(evening.bouts) + 1,
                players=players,
            ),
        ]
    uneven = (player for player in state.players if player.hand != HAND)
    return sentences(
        *told, *(say("evening", "handicap", player=p.name, cards=cards(p.hand)) for p in uneven)
    )


def score(evening: Evening) -> str:
    here = [e for e in evening.entrants if evening.rotates or e.name in evening.queue]
    teams = {e.name: e.name if e.team is None else e.team for e in here}
    sides = {
        listed(name for name in teams if teams[name] == teams[player]): count
        for player, count in sorted(evening.wins.items(), key=lambda pair: -pair[1])
        if player in teams and (count or not evening.rotates)
    }
    wins = (say("evening", "wins", player=side, count=count) for side, count in sides.items())
    # "Jess and Kwame 1 and Dave 0" is hard to follow.
    told = ", ".join(wins) if any(e.team is not None for e in here) else listed(wins)
    return say("evening", "score", wins=told) if evening.bouts else say("evening", "no_score")


def standings(state: State, *, is_brief: bool = False) -> str:
    """The score or the bracket, and what comes next. A brief one says how to go on just once."""
    if not (evening := state.evening_now):
        return ""
    told = score(evening)
    if evening.series is Series.TOURNAMENT:
        is_news = len(evening.queue) > 2 and not evening.is_over
        told = say("evening", "still_in", players=listed(evening.queue)) * is_news
    if evening.is_over:
        names = evening.champions
        key = "champions" if names[1:] else "champion" if names else "no_champion"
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
            told, following, say("evening", "go_on") * (not (is_brief and evening.bouts[1:]))
        )
    if evening.series is Series.TOURNAMENT:
        key = ("is_final", "winner_meets", "after_this")[len(rest := evening.queue[2:4])]
        return sentences(told, say("evening", key, players=versus(rest or evening.queue)))
    waiting = evening.queue[2:] * evening.rotates
    return sentences(told, say("evening", "waiting", players=listed(waiting)) * bool(waiting))


def stakes(state: State, dispute: str) -> str:
    """The dispute, and who stands for what."""
    sides = [side for side in sides_in(state) if side[0].side]
    if not (dispute or sides):
        return say("dispute", "none")
    held = (
        say(
            "dispute", "team_side" if side[1:] else "side", player=names_of(side), side=side[0].side
        )
        for side in sides
    )
    about = say("dispute", "about", dispute=dispute) * bool(dispute)
    return sentences(about, *held, say("dispute", "no_sides") * (not sides))


def verdict(state: State, dispute: str) -> str:
    """Once the match is won, or the evening if it is part of one."""
    evening = state.evening_now
    names = evening.champions if evening else [player.name for player in state.winners]
    winners = [player for player in state.players if player.name in names]
    if not names or (names[1:] and not (winners[1:] and winners[0].is_with(winners[1]))):
        return ""
    if side := winners[0].side if winners else "":
        return say(
            "dispute", "team_verdict" if names[1:] else "verdict", player=listed(names), side=side
        )
    key = "settled_by_team" if names[1:] else "settled"
    return say("tell", key, dispute=dispute, player=listed(names)) if dispute else ""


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
