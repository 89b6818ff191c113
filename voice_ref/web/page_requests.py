"""What a page can ask of the referee. These cross from the server's thread to the referee's."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from voice_ref.game.house import FLOORS

Name = Annotated[str, Meta(max_length=500)]
Index = Annotated[int, Meta(ge=0)]


class _Sent(Struct, tag_field="ask", tag=str.lower, frozen=True): ...


class Sit(_Sent, frozen=True):
    player: Name | None  # None leaves the seat


class Press(_Sent, frozen=True):
    offer: int  # which set of buttons
    path: Annotated[tuple[Index, ...], Meta(min_length=1, max_length=8)]


class TypeLine(_Sent, tag="type", frozen=True):
    line: Annotated[str, Meta(max_length=500)]


class Switch(_Sent, frozen=True):
    setting: Name
    on: bool


class Edit(_Sent, frozen=True):
    """A change to the draft, from the house editor. "open" opens set-up."""

    what: Literal[
        "open", "begin", "save", "undo", "new_house", "kind", "house", "house_name", "room",
        "rename", "floor", "spots", "door", "object", "exit", "player", "bot", "start", "rules",
        "cards", "series", "team", "hand", "side", "dispute", "quick", "own_card", "yes", "no",
        "cancel", "lives", "line", "complete",
    ]  # fmt: skip
    name: Name = ""
    room: Name = ""
    on: bool = True
    number: Annotated[int, Meta(ge=0, le=9)] = 0  # of a team, of cards, or of matches
    text: Name = ""
    floor: Annotated[int, Meta(ge=FLOORS[0], le=FLOORS[-1])] = 0
    rooms: Annotated[tuple[Name, ...], Meta(max_length=100)] = ()  # of the classic line
    spots: dict[Name, tuple[int, int, int, int]] = field(default_factory=dict)


class Learn(_Sent, frozen=True):
    """A room next to the seated player's, or an object in it."""

    what: Literal["room", "object"]
    name: Name


class PlayVoice(_Sent, tag="voice", frozen=True):
    on: bool


@dataclass(frozen=True)
class SoundChunk:
    pcm: bytes  # mono, 16 bits, the low byte first
    rate: int
    end: float  # on the monotonic clock
    carried: bool


@dataclass(frozen=True)
class Arrive: ...


@dataclass(frozen=True)
class Depart: ...


Sent = Sit | Press | TypeLine | PlayVoice | Switch | Edit | Learn
PageRequest = Sent | SoundChunk | Arrive | Depart
