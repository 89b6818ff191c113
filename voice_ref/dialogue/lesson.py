"""A short first match in an imagined house, in which the players say each kind of play."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from msgspec import convert

from voice_ref.dialogue.match.apply import play_call
from voice_ref.dialogue.match.mode import MatchMode
from voice_ref.dialogue.match.revision import TableManners
from voice_ref.dialogue.messages import Message, Notice, Outcome, answered, refused
from voice_ref.dialogue.mode import Handler, Leave, Shared
from voice_ref.dialogue.preferences import Commentary
from voice_ref.dialogue.prompts import Choice, Intent
from voice_ref.game import RULEBOOKS
from voice_ref.game.history import MatchHistory, Undo
from voice_ref.game.house import House, Room
from voice_ref.game.state import State
from voice_ref.language.meaning import Call, Request
from voice_ref.language.phrases import load
from voice_ref.language.understanding import understand
from voice_ref.language.wording import say, sentences


class LessonMode(MatchMode):
    """The first two people take part. With only one, the referee says the other's lines."""

    on_demand = frozenset({"skip", "end_lesson"})

    def __init__(self, shared: Shared, handlers: Mapping[str, Handler], real: MatchHistory) -> None:
        rules, players = real.game.name, real.state.players
        self._script = load("lesson")[rules]
        pair = sorted(players, key=lambda player: bool(player.bot))[:2]
        self._names = [player.name for player in pair]
        self._absent = {number for number, player in enumerate(pair) if player.bot}
        rooms = (convert(room, Room) for room in self._script["rooms"])
        game = RULEBOOKS[rules](House("", tuple(rooms)))
        start = game.start(
            list(zip(self._names, self._script.get("starts", [None] * 2), strict=True))
        )
        super().__init__(shared, handlers, MatchHistory(game, start))
        model = MatchHistory(game, start)
        for _, _, words in self._script["steps"]:
            (call,) = understand(words, self.vocabulary).items
            assert isinstance(call, Call)
            play_call(model, TableManners(), call)
        self._model = model.steps
        for player in pair:  # the other plays are taught by hints, as they come to matter
            self.preferences.set(player.name, hints=not player.bot)

    @property
    def chooser(self) -> str:
        return self._names[self._step[0]]

    @property
    def manners(self) -> TableManners:
        return TableManners()

    @property
    def commentary(self) -> Commentary:
        return Commentary.OFF

    @property
    def _step(self) -> tuple[int, str, str]:
        """Who is to speak, why, and what to say."""
        steps = self._script["steps"]
        return tuple(steps[min(len(self.match.steps), len(steps) - 1)])

    def greeting(self) -> str:
        return sentences(say("lesson", "welcome"), self._script["scene"].format(*self._names))

    def choices_for(self, player: str, *, blind: bool = False) -> tuple[Choice, ...]:
        step = Choice(self._step[2].rstrip(".!"), (Request("skip"),))
        return (
            *([step] if player == self.chooser else []),
            *super().choices_for(player, blind=blind),
        )

    def end(self, _: Request) -> Outcome:
        self.leave(Leave.BACK)
        return answered(say("lesson", "left"))

    def say_step(self, _: Request | None = None) -> Outcome:
        why, call = self._step[1:]
        return answered(say("lesson", "step", why=why, player=self.chooser, call=call).strip())

    def skip(self, _: Request) -> Outcome:
        return self.perform(self._model[len(self.match.steps)].act)

    def carry_out(self, intent: Intent) -> Outcome:
        outcome = super().carry_out(intent)
        if self._on_script():
            return outcome
        while not self._on_script():
            self.match.enter(Undo())
        return refused(sentences(say("lesson", "not_that"), self.say_step().say))

    def remarks(self, before: State | None) -> Iterator[Message]:
        match = self.match
        while not match.finished and self._step[0] in self._absent:
            yield Notice("bot", self.carry_out(self._model[len(match.steps)].act).say, match.state)
        if match.finished:
            self.leave(Leave.BACK)
            yield Notice("lesson", say("lesson", "over"))
            return
        if before:
            yield Notice("lesson", self.say_step().say)
        yield from super().remarks(None)

    def _on_script(self) -> bool:
        steps = zip(self.match.steps, self._model, strict=False)
        return all(
            replace(step.state, attack=None) == replace(model.state, attack=None)
            for step, model in steps
        )
