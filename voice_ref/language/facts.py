"""What can be stated about the house, the players and the evening."""

from dataclasses import dataclass
from enum import StrEnum, auto

# The brackets keep these apart from any name.
HERE, EVERYONE, ALSO, ANEW = "<here>", "<everyone>", "<also>", "<anew>"


class About(StrEnum):
    """The comments say what a fact's `value` is, and then what it is said `of`."""

    RULES = auto()
    PLAYER = auto()  # a name; ALSO for one who joins the rest
    STANDS_IN = auto()  # a newcomer; a player
    BOT = auto()
    LEVEL = auto()
    FIRST = auto()
    RENAMED = auto()  # a new name; a room or player
    ALIAS = auto()  # the same
    START = auto()  # a room; a player
    CARDS = auto()  # a player, or all. It holds if they are dealt
    QUICK = auto()  # the deck
    SERIES = auto()  # its kind; its number of matches
    TEAM = auto()  # a player; the team's number
    HAND = auto()  # a count, or with a sign a change in it; a player
    LIVES = auto()  # the same
    DISPUTE = auto()
    SIDE = auto()  # its words; a player
    HOUSE = auto()
    KIND = auto()  # of home, to start from
    HOUSE_NAME = auto()
    HOUSE_RULE = auto()
    COMPLETE = auto()
    ROOM = auto()  # its name; its floor, unless the name tells of one
    LINE = auto()  # the next room of it; ANEW for the first
    SAME_ROOM = auto()  # a room; its twin, which stays
    LEFT_OUT = auto()
    FLOOR = auto()  # its number; a room
    SPOT = auto()  # x, y, width and height on the plan; a room
    DOOR = auto()  # a room; the room that leads to it
    OBJECT = auto()  # its name; a room
    EXIT = auto()  # the same
    WEAPON = auto()
    OWN_CARD = auto()  # an object; its reach


@dataclass(frozen=True)
class Fact:
    """A room or player that was not named is empty."""

    about: About
    value: str = ""
    of: str = ""
    holds: bool = True


def amount(fact: Fact, had: int) -> int | None:
    """The count that it leads to, if it has one."""
    if not fact.value:
        return None
    return int(fact.value) + (had if fact.value[0] in "+-" else 0)


IN_A_ROOM = (About.DOOR, About.OBJECT, About.EXIT)
