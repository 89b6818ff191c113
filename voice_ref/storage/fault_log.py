"""The log of the program's own faults. A match goes on past them, and this keeps the cause."""

import logging
from logging.handlers import RotatingFileHandler

from voice_ref.storage.folders import home

NAME = "faults.log"
LARGEST = 200_000  # bytes


def log_faults() -> None:
    handler = RotatingFileHandler(home() / NAME, "a", LARGEST, 1, "utf-8", True, "replace")
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    logging.getLogger("voice_ref").addHandler(handler)
    logging.raiseExceptions = False  # a full disk is told of elsewhere
