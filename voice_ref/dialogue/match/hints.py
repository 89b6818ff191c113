"""Hints for a new player, which fade as they show that they know a play."""

from voice_ref.dialogue.match.menu import label, useful_plays
from voice_ref.dialogue.preferences import Preferences
from voice_ref.game.history import MatchHistory
from voice_ref.game.plays import DEFENCES, Action, Play
from voice_ref.game.state import State
from voice_ref.language.phrases import load
from voice_ref.language.wording import say, sentences

# Points of practice with one kind of play.
HINTED, PLAYED = 1, 2
KNOWN = 2


def practise(preferences: Preferences, before: State, play: Play) -> None:
    player = before.defender if play.action in DEFENCES and before.defender else before.turn
    if preferences.of(player.name).hints and not player.bot:
        _add(preferences, player.name, play, PLAYED)


def hint(preferences: Preferences, match: MatchHistory, before: State) -> str:
    """At most one, for what has just become possible. None is given for a secret hand."""
    game = match.game
    for player, play in _occasions(preferences, match, before):
        points = preferences.of(player).practice.get(_kind(play), 0)
        if points < KNOWN:
            _add(preferences, player, play, HINTED)
            explain = load("replies")["explain"]
            meaning = (explain["both"] | explain[game.name]).get(_kind(play), "")
            is_news = meaning and not points and preferences.once_tonight(_kind(play))
            first = meaning.partition(". ")[0].rstrip(".") + "." if is_news else ""
            return sentences(say("hint", "could", player=player, play=label(game, play)), first)
    return ""


def _occasions(
    preferences: Preferences, match: MatchHistory, before: State
) -> list[tuple[str, Play]]:
    game, state = match.game, match.state
    me, defender, block = state.turn, state.defender, Play(Action.BLOCK)
    found = []
    if defender and not defender.bot and before.attack is None and not game.why_not(state, block):
        found.append((defender.name, block))
    if preferences.of(me.name).hints and not me.bot:
        if not me.cards_left and before.turn.cards_left:
            found.append((me.name, Play(Action.END_TURN)))
        elif state.clock != before.clock or state == before:
            plays = [kind[0] for kind in useful_plays(game, state)[:1]]
            found += [
                (me.name, play) for play in plays or [Play(Action.END_TURN)] * game.house.complete
            ]
    hidden = match.secret
    wanted = (pair for pair in found if preferences.of(pair[0]).hints)
    return [
        (name, play)
        for name, play in wanted
        if name not in hidden or play.action is Action.END_TURN
    ]


def _kind(play: Play) -> str:
    return str(play.combination or play.action)


def _add(preferences: Preferences, player: str, play: Play, points: int) -> None:
    practice, kind = preferences.of(player).practice, _kind(play)
    preferences.set(player, practice=practice | {kind: min(KNOWN, practice.get(kind, 0) + points)})
