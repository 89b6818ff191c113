"""The Python API: a match with no sound and no storage. No other module is public."""

import random
from collections.abc import Sequence
from os import PathLike, fspath
from typing import Any

from voice_ref.app.lineup_options import lineup_from, missing_from, presets_from
from voice_ref.dialogue.engine import Engine
from voice_ref.dialogue.inputs import Input
from voice_ref.dialogue.preferences import Preferences
from voice_ref.errors import UserError
from voice_ref.events import message_json, state_json
from voice_ref.game import RULEBOOKS
from voice_ref.game.plays import SetupError
from voice_ref.language.wording import full_call
from voice_ref.terminal.lines import LONGEST_LINE, is_too_long

__all__ = ["Match", "UserError"]


class Match:
    """The arguments are those of `voice-ref play`. Raises UserError if they make no match."""

    def __init__(
        self,
        house: str | PathLike[str],
        players: Sequence[str],
        *,
        rules: str = "standard",
        bots: Sequence[str] = (),
        dealt: bool = False,
        seed: int | None = None,
    ) -> None:
        if rules not in RULEBOOKS:
            raise UserError(f"There are no {rules!r} rules. Choose from: {', '.join(RULEBOOKS)}.")
        presets = presets_from(fspath(house), rules, list(players), list(bots), dealt=dealt)
        if not (lineup := lineup_from(presets, Preferences())):
            raise UserError(missing_from(presets))
        self._engine = Engine(Preferences(), None, random.Random(seed))
        try:
            self._engine.modes.open_lineup(lineup)
        except SetupError as error:
            raise UserError(str(error)) from error

    @property
    def state(self) -> dict[str, Any]:
        """As in the JSON lines."""
        return state_json(self._engine.state)

    def legal_plays(self) -> list[str]:
        """Each as a line for `say`, discarding and conceding apart."""
        match = self._engine.snapshot().match
        assert match
        game, state = match.game, match.state
        return list(dict.fromkeys(full_call(play, game.house) for play in game.legal_plays(state)))

    def say(self, line: str) -> list[dict[str, Any]]:
        """Take a typed line, and return the events that it leads to, as in the JSON lines."""
        if is_too_long(line):
            raise UserError(f"A line has at most {LONGEST_LINE} bytes.")
        messages = self._engine.handle(Input.typed(line.strip(), 0.0)).messages
        self._engine.modes.take_unsaved()
        return [message_json(message) for message in messages]
