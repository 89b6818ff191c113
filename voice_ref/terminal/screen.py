"""The view for a person at a terminal: captions scroll above a prompt, the match stays below."""

import signal
import threading
from collections.abc import Callable
from contextlib import ExitStack

from prompt_toolkit import PromptSession
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.patch_stdout import patch_stdout
from prompt_toolkit.styles import Style

from voice_ref.dialogue.engine import Snapshot
from voice_ref.dialogue.match.hands import is_open
from voice_ref.game.state import Player, State
from voice_ref.language.wording import say
from voice_ref.terminal.completion import Plays
from voice_ref.terminal.lines import Lines, printable

METER = 20  # cells
METER_FLOOR = -70.0  # dBFS
METER_FALL = 1.0  # decibels a block, so that a peak is seen
STYLE = Style.from_dict({"bottom-toolbar": "noreverse", "turn": "bold", "meter": "ansigreen"})


class Screen(Lines):
    def __init__(self) -> None:
        super().__init__()
        self._snapshot = Snapshot()  # replaced whole, since the prompt has a thread of its own
        self._level: float | None = None
        self._prompt: PromptSession[str] = PromptSession(
            "> ",
            bottom_toolbar=self._status,
            refresh_interval=0.15,
            style=STYLE,
            completer=Plays(lambda: self._snapshot),
            reserve_space_for_menu=6,
        )
        self._reader: threading.Thread | None = None
        self._closing = False
        self._stack = ExitStack()

    def read_lines(self, deliver: Callable[[str | None], None]) -> None:
        self._stack.enter_context(patch_stdout())
        self._reader = threading.Thread(target=self._read, args=(deliver,), daemon=True)
        self._reader.start()

    def level(self, decibels: float) -> None:
        self._level = max(decibels, (self._level or METER_FLOOR) - METER_FALL)

    def close(self) -> None:
        self._closing = True
        self._stack.close()
        app = self._prompt.app
        while self._reader and self._reader.is_alive():  # until the terminal is back as it was
            if app.loop and app.is_running:
                app.loop.call_soon_threadsafe(lambda: app.is_done or app.exit(exception=EOFError))
            self._reader.join(timeout=0.05)

    def _read(self, deliver: Callable[[str | None], None]) -> None:
        try:
            while not self._closing:
                deliver(self._prompt.prompt(handle_sigint=False))
        except (EOFError, KeyboardInterrupt):
            if not self._closing:
                signal.raise_signal(signal.SIGINT)
                deliver(None)

    def _show_positions(self, state: State | None) -> None:
        """They are in the status bar."""

    def show(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot

    def _status(self) -> StyleAndTextTuples:
        rows: StyleAndTextTuples = []
        snapshot = self._snapshot
        if snapshot.match and (state := snapshot.match.state):
            for player in state.players:
                to_play = player == state.turn and not state.winner
                row = _row(state, player, is_open(player, snapshot.secret))
                rows.append(("class:turn" * to_play, f"\n{'▶' if to_play else ' '} {row}"))
        if self._level is not None:
            lit = max(0, min(METER, round(METER * (1 - self._level / METER_FLOOR))))
            rows += [
                ("", f"\n  {say('terminal', 'microphone')} "),
                ("class:meter", "█" * lit),
                ("", "·" * (METER - lit)),
            ]
        return rows


def _row(state: State, player: Player, shows_hand: bool) -> str:
    hand = " · ".join(player.pockets.hand) if player.pockets and shows_hand else ""
    marks = {
        "stunned": state.stunned(player),
        "down": player.down,
        "guardian": player.guardian,
        "waiting": state.waiting and state.defender == player,
        "wins": state.winner == player,
    }
    where = [player.room, say("terminal", "cards", cards=hand or player.cards_left)]
    where += (say("terminal", mark, room=player.guardian) for mark, on in marks.items() if on)
    where = [say("terminal", "out")] if player.out else where
    return printable(f"{player.name:{max(len(p.name) for p in state.players)}}  {', '.join(where)}")
