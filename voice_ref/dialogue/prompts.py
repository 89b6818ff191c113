"""The referee's one open question: confirming, numbered choices and scanning."""

from dataclasses import dataclass, replace

from voice_ref.game.corrections import Correction
from voice_ref.game.plays import Action, Play
from voice_ref.language.meaning import Call, Request
from voice_ref.language.tagger import Asked
from voice_ref.language.wording import say, sentences

PAGE = 5  # numbered choices that are read at once
ROUNDS = 3  # of scanning, before it rests


class ModeIntent:
    """An intent that only one mode knows."""


@dataclass(frozen=True)
class Confirmed:
    """A request that has had its "yes"."""

    request: Request


@dataclass(frozen=True)
class Amendment(ModeIntent):
    """This call in place of the play at a step of the match."""

    index: int
    call: Call


@dataclass(frozen=True)
class Handover(ModeIntent):
    """Pass the turn to this player, and play the call as theirs."""

    player: str
    call: Call


@dataclass(frozen=True)
class Choice:
    label: str
    intents: "tuple[Intent, ...]"

    @property
    def choices(self) -> "tuple[Choice, ...]":
        """The further choices that it opens, such as where to."""
        return self.intents[0].choices if isinstance(self.intents[0], Menu) else ()


@dataclass(frozen=True)
class Menu:
    choices: tuple[Choice, ...]
    at: int = 0  # how many have been read
    nested: bool = False


@dataclass(frozen=True)
class Prompt:
    text: str
    call: Call | None = None  # what a bare answer completes
    yes: "tuple[Intent, ...]" = ()  # what "yes" does
    rest: "tuple[Intent, ...]" = ()  # what came after it in the same breath
    amends: int | None = None  # the step that the completed call replaces
    menu: Menu | None = None  # that it reads from
    numbers: tuple[Choice, ...] = ()  # what "one", "two" and so on pick
    following: Menu | None = None  # what a scan goes on to
    captures: Request | None = None  # whatever is said next is the word that this lacks
    asks: Asked = Asked.NOTHING  # if it is for neither a yes nor a part of a call
    asks_who: Request | None = None  # that a player's name completes
    is_aside: bool = False  # it is never asked again, and any other words close it
    asks_route: bool = False  # a room that answers it is on the way to the call's place

    @property
    def concedes(self) -> bool:
        return any(isinstance(one, Play) and one.action is Action.CONCEDE for one in self.yes)

    @property
    def confirms(self) -> bool:
        return bool(self.yes) and not self.menu

    @property
    def lapses(self) -> bool:
        """Whether it is dropped once the talk has moved on."""
        return not (self.call or self.menu or self.numbers)

    def answer(self, request: Request) -> "tuple[Intent, ...]":
        """What this request sets going, if it is an answer."""
        match request.command:
            case "yes" if self.yes:
                return (*self.yes, *self.rest)
            case "answer" if self.asks_who and request.call and request.call.target:
                return (replace(self.asks_who, player=request.call.target),)
            case "no" | "more" | "skip" if self.following:
                return (self.following,)
            case "more" if self.numbers:
                last = self.numbers[-1].intents[0]
                return (last,) if isinstance(last, Menu) and last.at else ()
            case "pick" if 0 < (request.number or 0) <= len(self.numbers):
                return self.numbers[(request.number or 0) - 1].intents
        return ()


Intent = Call | Request | Play | Correction | Confirmed | ModeIntent | Prompt | Menu


def choice_of(command: str) -> Choice:
    return Choice(say("choice", command), (Request(command),))


def yes_or_no(prompt: Prompt) -> tuple[Choice, ...]:
    yes = Choice(say("choice", "yes"), (*prompt.yes, *prompt.rest))
    return yes, Choice(say("choice", "no"), (Request("cancel"),))


def numbered(menu: Menu) -> Prompt:
    choices = menu.choices[menu.at :]
    if len(choices) > PAGE + 1:
        more = Choice(say("choice", "more"), (Menu(menu.choices, menu.at + PAGE),))
        choices = (*choices[:PAGE], more)
    texts = (say("choice", "numbered", number=n, label=c.label) for n, c in enumerate(choices, 1))
    return Prompt(sentences(*texts), menu=menu, numbers=choices)


def scanned(menu: Menu, section: str = "choice") -> Prompt:
    """One choice, for a "yes". After some rounds it rests, and a "yes" begins again."""
    if menu.at >= ROUNDS * len(menu.choices):
        return Prompt(say("choice", "resting"), yes=(Menu(menu.choices),), menu=menu)
    choice = menu.choices[menu.at % len(menu.choices)]
    text = say(section, "scanned", label=choice.label.rstrip("?"))
    return Prompt(text, yes=choice.intents, menu=menu, following=Menu(menu.choices, menu.at + 1))
