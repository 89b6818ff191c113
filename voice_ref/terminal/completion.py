"""Completing a typed line: first to the legal plays, then to questions and commands."""

from collections.abc import Callable, Iterator
from functools import cache

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from voice_ref.game.plays import Action, Play
from voice_ref.language.expected import OCCASIONAL
from voice_ref.language.meaning import Topic
from voice_ref.language.phrases import expand, load
from voice_ref.language.wording import hand_card, say
from voice_ref.referee.menu import label, useful_plays
from voice_ref.referee.referee import Referee
from voice_ref.terminal.lines import printable


class Plays(Completer):
    def __init__(self, playing: Callable[[], Referee | None]) -> None:
        self._playing = playing

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        """The lines in which each typed word begins some word."""
        typed, referee = document.text_before_cursor, self._playing()
        for line in map(printable, _lines(referee) if referee else ()):
            words = line.casefold().replace(":", "").split()
            if all(any(w.startswith(piece) for w in words) for piece in typed.casefold().split()):
                yield Completion(line, -len(typed))


def _lines(referee: Referee) -> Iterator[str]:
    game, state = referee.match.game, referee.clerk.aloud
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
    topics = (topic for topic in Topic if topic not in OCCASIONAL - {Topic.HAND})
    firsts = (expand(load("requests")[topic][:1]) for topic in topics)
    phrases = (min((p for p in options if "{" not in p), key=len, default="") for options in firsts)
    return [phrase for phrase in phrases if phrase]
