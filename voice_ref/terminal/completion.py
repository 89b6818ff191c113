"""Completing a typed line: first to the legal plays, then to questions and commands."""

from collections.abc import Callable, Iterator
from functools import cache

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from voice_ref.dialogue.engine import Snapshot
from voice_ref.dialogue.match.hands import aloud
from voice_ref.dialogue.match.menu import label, useful_plays
from voice_ref.game.history import MatchSnapshot
from voice_ref.game.plays import Action, Play
from voice_ref.language.phrases import expand, load
from voice_ref.language.requests import commands_with, templates_of
from voice_ref.language.wording import hand_card, say
from voice_ref.terminal.lines import printable


class Plays(Completer):
    def __init__(self, latest: Callable[[], Snapshot]) -> None:
        self._latest = latest

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        """The lines in which each typed word begins some word."""
        typed, snapshot = document.text_before_cursor, self._latest()
        for line in map(
            printable, _lines(snapshot.match, snapshot.secret) if snapshot.match else ()
        ):
            words = line.casefold().replace(":", "").split()
            if all(any(w.startswith(piece) for w in words) for piece in typed.casefold().split()):
                yield Completion(line, -len(typed))


def _lines(match: MatchSnapshot, secret: frozenset[str]) -> Iterator[str]:
    game, state = match.game, aloud(match.state, secret)
    shared = (Play(action) for action in (Action.BLOCK, Action.NO_BLOCK, Action.END_TURN))
    plays = [play for kind in useful_plays(game, state) for play in kind]
    yield from (label(game, p) for p in (*plays, *shared) if not game.why_not(state, p))
    if state.turn.pockets and not state.waiting:
        cards = dict.fromkeys(state.turn.pockets.hand)
        yield from (f"{say('play', Action.DISCARD)} {hand_card(card)}" for card in cards)
    yield from _requests()


@cache
def _requests() -> list[str]:
    """The shortest form of the first phrase of each."""
    usual = (name for name in load("commands") if name not in commands_with("on_demand") - {"hand"})
    firsts = (expand(templates_of(name)[:1]) for name in usual)
    phrases = (min((p for p in options if "{" not in p), key=len, default="") for options in firsts)
    return [phrase for phrase in phrases if phrase]
