"""What the page can fetch besides the match: past matches, the QR code and the cards' pictures."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from itertools import islice
from typing import Any

from voice_ref.dialogue.match.score import PastMatch
from voice_ref.errors import UserError
from voice_ref.game.cards import CARDS
from voice_ref.game.history import MatchSnapshot
from voice_ref.storage.folders import matches
from voice_ref.storage.journal import journals, read_journal
from voice_ref.storage.results import won_matches
from voice_ref.web.address import qr_picture

MOST_LISTED = 30


class StoredLibrary:
    def __init__(self, url: Callable[[], str]) -> None:
        self._url = url

    def past_matches(self) -> list[dict[str, Any]]:
        ended = {int(path.stem): path for path in journals(matches())}
        return [
            _listed(one)
            | {"time": f"{datetime.fromtimestamp(ended[one.number].stat().st_mtime):%H:%M}"}
            for one in islice(won_matches(matches()), MOST_LISTED)
            if one.number in ended
        ]

    def past_match(self, number: int) -> MatchSnapshot | None:
        with suppress(UserError):
            for path in journals(matches()):
                if int(path.stem) == number and (saved := read_journal(path)):
                    return saved.match.snapshot() if saved.match.state.winner else None
        return None

    def qr_code(self) -> bytes:
        return qr_picture(self._url(), "svg")

    def picture(self, card: str) -> str | None:
        from voice_ref.printing.pictures import PICTURES, picture_of  # slow to import
        from voice_ref.printing.shapes import as_svg

        # A family's own card has the picture of its reach.
        drawings = {str(one): picture_of(one) for one in CARDS if one == card} or PICTURES
        return as_svg(drawings[card]) if card in drawings else None


def _listed(match: PastMatch) -> dict[str, Any]:
    settlement = match.result.settlement
    keys = ("number", "date", "house", "rules", "players", "winners", "losers", "dispute")
    return {key: getattr(match, key) for key in keys} | {
        "side": settlement.side if settlement else ""
    }
