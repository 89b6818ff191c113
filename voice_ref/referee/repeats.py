"""People say a play again when they think that it was not heard."""

from dataclasses import dataclass, replace

from voice_ref.game.plays import Action, Play
from voice_ref.language.meaning import Call, Request, Topic
from voice_ref.language.wording import say
from voice_ref.referee.context import BREATH
from voice_ref.referee.doubt import Taken
from voice_ref.referee.questions import Question

WINDOW = 3.0  # seconds


@dataclass(frozen=True)
class Applied:
    """The last thing that was heard and applied."""

    text: str
    plays: tuple[Play, ...]
    end: float


def unless_repeated(taken: Taken, start: float, last: Applied | None) -> Taken:
    """The same, or a question in its place if it would play the last play a second time."""
    if not (last and taken.deeds and start - last.end <= WINDOW):
        return taken
    call = taken.deeds[0]
    if isinstance(call, Request) and call.topic is Topic.PICK and taken.text == last.text:
        return replace(taken, deeds=(replace(call, number=None),))  # the choices are new: read them
    if not taken.play:
        return taken
    if (
        not isinstance(call, Call)
        or call.again
        or (taken.play not in last.plays[-1:] and taken.text != last.text)
    ):
        return taken
    if (
        taken.play.action is Action.END_TURN
        and taken.text != last.text
        and start - last.end <= BREATH
    ):
        return replace(taken, deeds=())  # "I'm done. Your turn."
    return replace(taken, deeds=(Question(say("ask", "again"), yes=taken.deeds),))
