"""The open pages, on the referee's thread: doing what they ask, and keeping them up to date."""

import itertools
import time
from collections import deque
from collections.abc import Mapping
from dataclasses import replace

from voice_ref.app.session import Delivery, Session
from voice_ref.audio.loading import VoiceName
from voice_ref.dialogue.house.refusals import RefusedError
from voice_ref.dialogue.inputs import Input
from voice_ref.dialogue.interview.mode import InterviewMode
from voice_ref.dialogue.match import learning
from voice_ref.dialogue.match.buttons import buttons_for
from voice_ref.dialogue.match.menu import by_card
from voice_ref.dialogue.messages import Notice, Verdict
from voice_ref.dialogue.prompts import Choice, Intent
from voice_ref.dialogue.show.awards import awards
from voice_ref.errors import UserError
from voice_ref.game.result import is_decided
from voice_ref.language.meaning import Request
from voice_ref.language.wording import say
from voice_ref.storage.web_access import update_access
from voice_ref.web import page_requests
from voice_ref.web.access import Keys
from voice_ref.web.editor import draft_view, fact_for, intent_for
from voice_ref.web.phones import Phones
from voice_ref.web.routes import Routes
from voice_ref.web.seat_view import SWITCHES, Offer
from voice_ref.web.seats import Seats
from voice_ref.web.viewer import Viewer
from voice_ref.web.views import Caption, PageState, view

CAPTIONS = 24
SAVE_AGAIN = 1800.0  # seconds; the stored seats say when they were last in use
LONGEST_GAP = 5.0  # seconds between checks; more is the computer asleep, and no phone's fault


class Board:
    def __init__(
        self, session: Session, routes: Routes, keys: Keys, seats: Seats, voice: VoiceName
    ) -> None:
        self._session, self._engine = session, session.engine
        self._routes, self._keys, self._seats = routes, keys, seats
        self._phones = Phones(session, voice)
        self._sent: dict[Viewer, object] = {}  # each open page, with the last view that it got
        self._captions: deque[Caption] = deque(maxlen=CAPTIONS)
        self._offers: dict[str, Offer] = {}
        self._numbers = itertools.count(int(time.time() * 1000))  # never those of an earlier run
        self._checked = self._saved = time.monotonic()
        self._played = False  # since the seats were saved; an idle referee writes nothing
        self._refusals: deque[tuple[int, str]] = deque(maxlen=CAPTIONS)
        self._notices: list[str] = []
        self._last_holder = dict(seats.holders)  # of each seat
        self._last_seat = {holder: name for name, holder in seats.holders.items()}
        self._start: object = None  # of the match that the refusals and notices are of
        self._names: tuple[str, ...] = ()  # of its players, by seat
        self._engine.note_seats(seats.holders)
        session.watchers.append(self._caption)
        session.periodic_jobs.append(self._check)

    def take(self, viewer: Viewer, ask: page_requests.PageRequest) -> None:
        if isinstance(ask, page_requests.Depart):
            self._drop(viewer)
        elif viewer.token != self._keys.token:  # it was on its way when the board was locked
            viewer.close()
        elif isinstance(ask, page_requests.Arrive):
            if not self._sent:
                self._save()
            self._sent[viewer] = None
            self._publish()
        elif viewer in self._sent:
            self._grant(viewer, ask)

    def clear(self) -> None:
        """Send every page away, and free the seats. Their hands stay secret."""
        for viewer in list(self._sent):
            self._drop(viewer)
        self._seats.free_all()
        self._engine.note_seats(())
        self._save()

    def close(self) -> None:
        for viewer in self._sent:
            viewer.send("stopped", None)
        self._phones.close()

    def _drop(self, viewer: Viewer) -> None:
        viewer.close()
        self._sent.pop(viewer, None)
        self._phones.drop(viewer)

    def _grant(self, viewer: Viewer, ask: page_requests.PageRequest) -> None:
        seat = self._seats.of(viewer.holder)
        seat = seat if seat in self._people() else None
        match ask:
            case page_requests.SoundChunk():
                self._phones.hear(viewer, ask, seat)
            case page_requests.PlayVoice():
                self._phones.speak_on(viewer, on=ask.on)
            case page_requests.Sit():
                self._sit(viewer, ask.player)
            case page_requests.Press():
                self._press(viewer, seat, ask)
            case page_requests.TypeLine() if line := " ".join(ask.line.split()):
                self._handle(viewer, Input.typed(line, self._session.now, seat))
            case page_requests.Switch() if seat and ask.setting in SWITCHES:
                self._switch(viewer, seat, ask)
            case page_requests.Learn() if seat:
                self._learn(viewer, seat, ask)
            case page_requests.Edit():
                self._edit(viewer, ask)

    def _people(self) -> list[str]:
        state = self._engine.state
        return [p.name for p in state.players if not (p.bot or p.left)] if state else []

    def _sit(self, viewer: Viewer, player: str | None) -> None:
        was = self._seats.of(viewer.holder)
        if player is None:
            self._seats.leave(viewer.holder)
        elif not (player in self._people() and self._seats.take(player, viewer.holder)):
            viewer.send("note", say("web", "seat_taken"))
        if (now := self._seats.of(viewer.holder)) == was:
            return
        if now:
            other = self._last_seat.get(viewer.holder, now)
            if other != now and other in self._people():
                self._notices.append(say("web", "changed_seats", player=now, other=other))
            elif self._last_holder.get(now, viewer.holder) != viewer.holder:
                self._notices.append(say("web", "new_phone", player=now))
            self._last_holder[now], self._last_seat[viewer.holder] = viewer.holder, now
        self._seats_changed({was: "left"} if was and not now else {}, took=now)

    def _seats_changed(self, left: Mapping[str, str], took: str | None = None) -> None:
        """Where a hand is at stake, all are told, so that nobody looks at another's unnoticed."""
        self._engine.note_seats(self._seats.holders)
        fresh = self._engine.conceal(took) if took else []
        self._save()
        news = [*((key, name) for name, key in left.items()), ("seated", took)]
        told = (say("web", key, player=name) for key, name in news if name in self._secret)
        self._session.deliver([*(Notice("notice", text) for text in told), *fresh])
        self._publish()

    @property
    def _secret(self) -> frozenset[str]:
        real = self._engine.modes.match  # even while a lesson or set-up runs
        return real.match.secret if real else frozenset()

    def _save(self) -> None:
        seats, self._saved, self._played = dict(self._seats.holders), time.monotonic(), False
        try:
            now = time.time()
            update_access(lambda old: replace(old, seats=seats, seated_at=now, watched_at=now))
        except UserError as error:
            self._session.warn(str(error))

    def _press(self, viewer: Viewer, seat: str | None, press: page_requests.Press) -> None:
        self._publish()
        offer = self._offers.get(seat or "")
        if seat and offer and offer.number == press.offer and (choice := offer.at(press.path)):
            del self._offers[seat]  # so a doubled press is stale, even if this one changes nothing
            self._handle(viewer, Input.pressed(choice, self._session.now))
            self._publish()
        else:
            viewer.send("note", say("web", "stale"))

    def _switch(self, viewer: Viewer, seat: str, switch: page_requests.Switch) -> None:
        request = replace(SWITCHES[switch.setting][not switch.on], player=seat)
        steps = self._engine.preferences.of(seat).pause
        self._do(viewer, *[request] * (max(steps, 1) if request.command == "shorter_pauses" else 1))

    def _learn(self, viewer: Viewer, seat: str, learn: page_requests.Learn) -> None:
        playing = self._engine.playing
        assert playing
        try:
            fact = fact_for(learn, playing.vocabulary)
            if not (learnt := learning.stated(playing.match, [fact], seat)):
                raise RefusedError(say("tell", "had_that"))
            self._do(viewer, learnt)
        except RefusedError as refusal:
            viewer.send("note", str(refusal))

    def _edit(self, viewer: Viewer, edit: page_requests.Edit) -> None:
        if isinstance(mode := self._engine.mode, InterviewMode):
            try:
                self._do(viewer, intent_for(edit, mode))
            except RefusedError as refusal:
                viewer.send("note", str(refusal))
        elif edit.what == "open" and self._engine.playing:
            self._do(viewer, Request("change_house"))
        elif edit.what == "open":
            self._handle(viewer, Input.typed("", self._session.now))  # as a switch wakes it

    def _do(self, viewer: Viewer, *intents: Intent) -> None:
        self._handle(viewer, Input.pressed(Choice("", intents), self._session.now))

    def _handle(self, viewer: Viewer, given: Input) -> None:
        self._publish()
        barred = self._barred(viewer.holder)
        self._session.handle(replace(given, barred=barred), source=viewer.holder)

    def _barred(self, holder: str) -> frozenset[str]:
        """A page acts for nobody whose seat is on another, or whose hand it may not see."""
        seats = self._seats
        return frozenset({*seats.holders, *self._secret} - {seats.of(holder)})

    def _caption(self, delivery: Delivery) -> None:
        self._played = True
        source = self._phones.holder_of(delivery.source) or delivery.source
        batch = next(self._numbers)
        for message in delivery.messages:
            number = next(self._numbers)
            if isinstance(message, Notice):
                # It would still be there to read after its player had taken a seat.
                text = say("web", "hand_read") if message.kind == "hand" else message.text
                text = say("sound_caption", message.sound) if message.sound else text
                self._captions.append(
                    Caption(number, batch, text, message.kind, sound=message.sound)
                )
            elif message.say and (message.verdict is not Verdict.IGNORED or source):
                hint = message.verdict is Verdict.IGNORED or message.is_private
                if message.verdict is Verdict.REFUSED and self._routes.record and not hint:
                    self._refusals.append((len(self._routes.record.steps), message.say))
                self._captions.append(
                    Caption(
                        number, batch, message.say, message.verdict, message.heard, source, hint
                    )
                )
        self._publish()

    def _check(self) -> None:
        now = time.monotonic()
        passed, self._checked = min(now - self._checked, LONGEST_GAP), now
        self._phones.watch(now)
        if lapsed := self._seats.lapse({viewer.holder for viewer in self._sent}, passed):
            self._seats_changed(dict.fromkeys(lapsed, "lapsed"))
        elif (
            (self._seats.holders or self._sent) and self._played and now - self._saved > SAVE_AGAIN
        ):
            self._save()

    def _follow_take_overs(self, names: tuple[str, ...]) -> None:
        """A substitute's hand is the one that the last phone at that seat has seen."""
        for old, new in zip(self._names, names, strict=False):
            if old != new and old not in names and old in self._last_holder:
                self._last_holder[new] = self._last_holder[old]
        self._names = names

    def _awards(self) -> list[str]:
        playing = self._engine.playing
        if not (playing and playing.state.evening and is_decided(playing.state)):
            return []
        return list(awards(playing.match, self._engine.announcer.props).values())

    def _publish(self) -> None:
        playing, snapshot, mode = self._engine.playing, self._engine.snapshot(), self._engine.mode
        draft = draft_view(mode) if isinstance(mode, InterviewMode) else None
        self._routes.draft = mode.draft.house if isinstance(mode, InterviewMode) else None
        if snapshot.match and snapshot.match.start is not self._start:
            self._start, self._notices, self._names = snapshot.match.start, [], ()
            self._refusals.clear()
        if snapshot.match:
            self._follow_take_overs(tuple(p.name for p in snapshot.match.state.players))
        if snapshot.match != self._routes.record:
            self._routes.record, self._offers = snapshot.match, {}
            steps = len(snapshot.match.steps) if snapshot.match else 0
            while self._refusals and self._refusals[-1][0] > steps:  # what led to it was undone
                self._refusals.pop()
        for name in self._seats.holders.keys() & self._people():
            assert playing
            barred = self._barred(self._seats.holders[name])
            every = buttons_for(playing, name)
            choices = tuple(one for one in every if not playing.why_barred(one.intents[0], barred))
            cards = by_card(playing.match, name, choices)
            if (was := self._offers.get(name)) is None or (was.choices, was.cards) != (
                choices,
                cards,
            ):
                self._offers[name] = Offer(next(self._numbers), choices, cards)
        held = self._captions, self._seats.holders, self._offers
        scene = PageState(
            snapshot.match,
            *held,
            self._engine.preferences,
            snapshot.question,
            snapshot.paused,
            draft,
            self._refusals,
            self._notices,
            self._awards(),
        )
        for viewer, last in self._sent.items():
            if (seen := view(scene, viewer.holder)) != last:
                self._sent[viewer] = seen
                viewer.send("view", seen)
