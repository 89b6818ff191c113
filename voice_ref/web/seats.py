"""Which browser holds which player's seat."""

from collections.abc import Collection, Mapping

AWAY = 300.0  # seconds; a seat whose page has been closed for this long is free again


class Seats:
    def __init__(self, stored: Mapping[str, str]) -> None:
        # Of each seated player, the digest of a browser's secret.
        self.holders = {name: holder for name, holder in stored.items() if holder}
        self._away = dict.fromkeys(self.holders, 0.0)

    def of(self, holder: str) -> str | None:
        return next((name for name, held in self.holders.items() if held == holder), None)

    def take(self, name: str, holder: str) -> bool:
        """Whether it was free. A browser holds one seat at most."""
        if self.holders.get(name, holder) != holder:
            return False
        self.leave(holder)
        self.holders[name], self._away[name] = holder, 0.0
        return True

    def leave(self, holder: str) -> None:
        self.holders.pop(self.of(holder) or "", None)

    def free_all(self) -> None:
        self.holders.clear()

    def lapse(self, present: Collection[str], passed: float) -> list[str]:
        """Let so many seconds pass, and free the seats whose holders have been away too long."""
        for name, holder in self.holders.items():
            self._away[name] = 0.0 if holder in present else self._away[name] + passed
        lapsed = [name for name in self.holders if self._away[name] >= AWAY]
        for name in lapsed:
            del self.holders[name]
        return lapsed
