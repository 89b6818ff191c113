"""How the page's address is shown."""

from enum import Enum, auto


class AddressDisplay(Enum):
    QR_CODE = auto()
    TEXT = auto()  # for a screen reader
    NONE = auto()  # the address holds the token, which is not for a log
