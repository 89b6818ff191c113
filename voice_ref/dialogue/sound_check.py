"""The sound check: how many of a few calls are understood from each room."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from voice_ref.dialogue.candidates import Candidate
from voice_ref.dialogue.inputs import Input
from voice_ref.dialogue.match.mode import MatchMode
from voice_ref.dialogue.messages import Message, Notice, Outcome, Reply, Verdict, answered
from voice_ref.dialogue.mode import Decision, Leave, Shared
from voice_ref.dialogue.phrase_list import PhraseList, PhraseMode
from voice_ref.dialogue.prompts import Intent
from voice_ref.game.history import MatchHistory
from voice_ref.game.plays import Action
from voice_ref.game.state import State
from voice_ref.language.expected import Expected
from voice_ref.language.meaning import Request
from voice_ref.language.phrases import expand, load, spoken
from voice_ref.language.wording import listed, say, sentences, the
from voice_ref.utterance import CLEAR, FAINT

LONG_QUIET = 90.0  # seconds; enough to try two rooms that are out of earshot
LAST_QUIET = 12.0  # once every room has been tried
DONE, TEST = Request("done"), Request("test")


@dataclass
class _Visit:
    """One player in one room."""

    player: str | None
    room: str | None  # None where players stay seated
    snr: float
    understood: set[int] = field(default_factory=set)


def _grade(snr: float) -> str:
    return "clear" if snr >= CLEAR else "fair" if snr >= FAINT else "faint"


class SoundCheckMode(PhraseMode):
    """Rooms come in any order, since a player who is far off cannot hear which is next."""

    def __init__(self, shared: Shared, match: MatchHistory) -> None:
        self._state, self._seated = match.state, shared.preferences.settings.seated
        self._rooms = list(match.game.house.room)
        self._people = [player.name for player in match.state.players if not player.bot]
        super().__init__(shared, self._announcements())
        # The calls are heard and scored as in a match, in one that never changes.
        game, names = match.game, [player.name for player in match.start.players[:2]]
        start = game.start([(name, None if game.on_a_line else self._rooms[0]) for name in names])
        self._practice = MatchMode(shared, {}, MatchHistory(game, start))
        room = next(str(p.place) for p in game.legal_plays(start) if p.action is Action.MOVE)
        attack = "stun" if Action.STUN in game.actions else "attack"
        self._calls = [_say(attack), _say("move", room=the(room)), _say("end_turn")]
        typed = (self._practice.interpret(Input.typed(call, 0.0)) for call in self._calls)
        self._upshots = [decision.chosen.upshot for decision in typed]
        usual, own = self._practice.expected(), self.phrases.expected
        self._expected = replace(usual, others=[*usual.others, *own.likeliest])
        self._visits: list[_Visit] = []
        self._latest_snr, self._until = 0.0, float("inf")

    @property
    def state(self) -> State:
        return self._state

    def expected(self) -> Expected:
        return self._expected

    def greet(self, now: float) -> list[Message]:
        self._until = now + LONG_QUIET
        how = _say("seated" if self._seated else "standing", calls=listed(self._calls))
        return [Notice("sound_check", how)]

    def typed(self, line: str) -> Request | None:
        return DONE if not line or self.phrases.typed(line) == DONE else None

    def interpret(self, given: Input) -> Decision:
        decision = super().interpret(given)
        if decision.chosen.intents or not (given.is_spoken and self._visits):
            return decision
        call = self._practice.interpret(given)
        is_test = call.chosen.upshot in self._upshots and not call.is_unsure
        number = self._upshots.index(call.chosen.upshot) if is_test else None
        intents = (Request("call", number=number),) if is_test else ()
        return replace(call, chosen=Candidate(call.chosen.hypothesis, intents))

    def begin(self, decision: Decision) -> tuple[Intent, ...]:
        if decision.chosen.intents:
            self._latest_snr = decision.given.utterance.snr
        return decision.chosen.intents

    def perform(self, intent: Intent) -> Outcome:
        if not isinstance(intent, Request) or intent == DONE:
            return answered(self._finish())
        if intent.number is not None:
            (understood := self._visits[-1].understood).add(intent.number)
            is_last = len(understood) == len(self._calls) and self._is_all_tried
            return answered(
                sentences(_say("count", count=len(understood)), self._finish() if is_last else "")
            )
        grade = _grade(self._latest_snr)
        if intent.command == "test" and not self._seated:
            return answered(sentences(_say(f"here_{grade}"), _say("which_room")))
        room = None if self._seated else str(intent.places[0])
        self._visits = [v for v in self._visits if (v.player, v.room) != (intent.player, room)]
        self._visits.append(_Visit(intent.player, room, self._latest_snr))
        return answered(_say(grade, room=the(room)) if room else _say(f"here_{grade}"))

    def reword(self, decision: Decision, messages: list[Message]) -> list[Message]:
        if decision.chosen.intents:
            quiet = LAST_QUIET if self._is_all_tried else LONG_QUIET
            self._until = decision.given.utterance.end + quiet
        if decision.chosen.intents or decision.given.is_spoken:
            return messages
        return [Reply(Verdict.IGNORED, _say("hint"), self._state, decision.chosen.text)]

    def on_quiet(self, now: float) -> list[Message]:
        return [Notice("sound_check", self._finish())] if now > self._until else []

    @property
    def _is_all_tried(self) -> bool:
        """By everyone, if they have been giving their names."""
        tried = {(visit.player, visit.room) for visit in self._visits}
        people = self._people if any(player for player, _ in tried) else [None]
        rooms = [None] if self._seated else self._rooms
        return all((player, room) in tried for player in people for room in rooms)

    def _announcements(self) -> PhraseList:
        ways = {key: expand(ways) for key, ways in load("appliance")["sound_check"].items()}
        phrases = {TEST: ways["test"], DONE: ways["done"]}
        for player in (None, *self._people):
            forms = (
                [form.format(player=spoken(player)) for form in ways["named"]] if player else [""]
            )
            if player:
                phrases[Request("test", player)] = [f"{f} {w}" for f in forms for w in ways["test"]]
            for room in [] if self._seated else self._rooms:
                said = (f"{f} {w.format(room=spoken(room))}" for f in forms for w in ways["room"])
                phrases[Request("room", player, (room,))] = [words.strip() for words in said]
        return PhraseList(phrases, self._rooms)

    def _finish(self) -> str:
        self.leave(Leave.BACK)
        visits = self._visits
        if not visits:
            return _say("none_heard")
        has_calls = any(visit.understood for visit in visits)
        weak = [
            visit
            for visit in visits
            if (len(visit.understood) < len(self._calls) if has_calls else visit.snr < FAINT)
        ]
        players = dict.fromkeys(visit.player for visit in visits) if has_calls else ()
        told = [
            self._score(player, (v for v in visits if v.player == player)) for player in players
        ]
        if self._seated:
            return sentences(*told, _say("cure_seated") if weak else "")
        tried, poor = ({visit.room for visit in some} for some in (visits, weak))
        groups = {
            "heard": [room for room in self._rooms if room in tried - poor],
            "unheard": [room for room in self._rooms if room not in tried],
            "needs_a_phone": [room for room in self._rooms if room in poor or room not in tried],
        }
        found = (_say(key, rooms=listed(map(the, rooms))) for key, rooms in groups.items() if rooms)
        return sentences(*told, *found)

    def _score(self, player: str | None, visits: Iterable[_Visit]) -> str:
        counts = [len(visit.understood) for visit in visits]
        total = len(counts) * len(self._calls)
        return _say(
            "score_of" if player else "score", count=sum(counts), total=total, player=player
        )


def _say(key: str, **slots: object) -> str:
    return say("sound_check", key, **slots)
