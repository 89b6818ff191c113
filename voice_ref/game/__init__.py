"""Houses, states, plays and the two rulebooks. No words, sound or files."""

from voice_ref.game.classic import Classic
from voice_ref.game.game import Game
from voice_ref.game.standard import Standard

RULEBOOKS: dict[str, type[Game]] = {"standard": Standard, "classic": Classic}
DEFAULT_RULES = "standard"
