"""A short first match in an imagined house, in which the players say each kind of play."""

from collections.abc import Iterator
from dataclasses import replace

from voice_ref.game import RULEBOOKS
from voice_ref.game.house import House, Room
from voice_ref.game.state import State
from voice_ref.language.meaning import Request, Topic
from voice_ref.language.phrases import load
from voice_ref.language.wording import say, sentences
from voice_ref.referee.clerk import ASIDES, SET_UP
from voice_ref.referee.match import Entry, Match, Undo
from voice_ref.referee.messages import Message, Notice, Verdict
from voice_ref.referee.questions import Choice, Deed
from voice_ref.referee.referee import Referee
from voice_ref.referee.umpire import Outcome, answered

LEAVING = (Topic.END_LESSON, Topic.QUIT, Topic.PLAY_ON, Topic.REMATCH)


class Lesson(Referee):
    """The first two people take part. With only one, the referee says the other's lines."""

    def __init__(self, real: Referee) -> None:
        rules, players = real.match.game.name, real.match.start.players
        self._script = load("lesson")[rules]
        pair = sorted(players, key=lambda player: bool(player.bot))[:2]
        self._names = [player.name for player in pair]
        self._absent = {number for number, player in enumerate(pair) if player.bot}
        rooms = (
            Room(room["name"], *(tuple(room.get(key, ())) for key in ("doors", "objects", "exits")))
            for room in self._script["rooms"]
        )
        game = RULEBOOKS[rules](House("", tuple(rooms)))
        start = game.start(
            list(zip(self._names, self._script.get("starts", [None] * 2), strict=True))
        )
        model = Referee(Match(game, start))
        for _, _, call in self._script["steps"]:
            model.read(call, 0)
        self._model = model.match.steps
        super().__init__(Match(game, start), real.preferences, errands=real.clerk.errands)
        self.clerk.due = self._names[0]
        self.attention.topics |= {Topic.SKIP, Topic.END_LESSON}

    def take_unsaved(self) -> list[Entry]:
        return []

    def _greeting(self) -> str:
        return sentences(say("lesson", "welcome"), self._script["scene"].format(*self._names))

    def _do(self, deed: Deed, *, runs_on: bool) -> Outcome:
        topic = deed.topic if isinstance(deed, Request) else None
        if topic in LEAVING and not self.clerk.paused:
            self.clerk.finished = True
            return answered(say("lesson", "left"))
        if topic is Topic.OPTIONS and not self.match.finished:
            return answered(self._prompt())
        match = self.match
        if topic is Topic.SKIP and not match.finished:
            deed = self._model[len(match.steps)].act
        if topic in SET_UP | ASIDES:
            return answered(say("tell", "not_here"))
        outcome = super()._do(deed, runs_on=runs_on)
        if outcome.verdict is Verdict.APPLIED and not self._on_script():
            while not self._on_script():
                match.enter(Undo())
            return Outcome(Verdict.REFUSED, sentences(say("lesson", "not_that"), self._prompt()))
        return outcome

    def _follow_up(self, before: State | None) -> Iterator[Message]:
        match, steps = self.match, self._script["steps"]
        while not match.finished and steps[len(match.steps)][0] in self._absent:
            told = self.clerk.do(self._model[len(match.steps)].act).say
            yield Notice("bot", told, match.state)
        if match.finished:
            self.clerk.finished = True
            yield Notice("lesson", say("lesson", "over"))
            return
        if before:
            yield Notice("lesson", self._prompt())
        yield from super()._follow_up(None)

    def _on_script(self) -> bool:
        steps = zip(self.match.steps, self._model, strict=False)
        return all(
            replace(step.state, attack=None) == replace(model.state, attack=None)
            for step, model in steps
        )

    def _prompt(self) -> str:
        number, why, call = self._script["steps"][len(self.match.steps)]
        self.clerk.due = self._names[number]
        self.clerk.lesson = (Choice(call.rstrip(".!"), (Request(Topic.SKIP),)),)
        return say("lesson", "step", why=why, player=self._names[number], call=call)
