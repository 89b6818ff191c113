"""Who may come in, and how often they may ask. Everything here is told the time."""

import hashlib
import secrets
from dataclasses import dataclass

CODE_DIGITS = 6
CODE_LIFE = 300.0  # seconds
GUESSES = 5
SECOND_TAP = 10.0  # seconds


def same(given: str, secret: str) -> bool:
    return secrets.compare_digest(digest(given), digest(secret))


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Code:
    """The spoken code. It lets one page in, and a few wrong guesses from anyone end it."""

    def __init__(self, now: float) -> None:
        self.digits = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
        self._until, self._guesses = now + CODE_LIFE, GUESSES
        self._admitted = ("", 0.0)  # which address, and until when it may come again

    def is_open(self, now: float) -> bool:
        return self._guesses > 0 and now < self._until

    def admits(self, guess: str, now: float, address: str = "") -> bool:
        """A second tap on Join replaces the first request, so the same address may come again."""
        is_again = bool(address) and self._admitted[0] == address and now < self._admitted[1]
        right = same("".join(filter(str.isalnum, guess)), self.digits)
        if right and self.is_open(now):
            self._guesses, self._admitted = 0, (address, now + SECOND_TAP)
            return True
        self._guesses, self._admitted = self._guesses - 1, self._admitted if right else ("", 0.0)
        return right and is_again


@dataclass
class Allowance:
    """So much a second, of which `most` can be saved up."""

    each_second: float
    most: float
    _spent: float = 0.0
    _at: float = 0.0

    def take(self, now: float, amount: float = 1.0) -> bool:
        self._spent, self._at = max(0.0, self._spent - (now - self._at) * self.each_second), now
        if self._spent + amount > self.most:
            return False
        self._spent += amount
        return True


class Keys:
    """What opens the page. The referee's thread replaces these, and the server's reads them."""

    def __init__(self, token: str) -> None:
        self.token = token
        self.code: Code | None = None
