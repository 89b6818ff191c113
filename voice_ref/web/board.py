"""The open pages, on the referee's thread: doing what they ask, and keeping them up to date."""

import itertools
import time
from collections import deque
from dataclasses import replace

from voice_ref.app.session import Delivery, Session
from voice_ref.audio.loading import VoiceName
from voice_ref.dialogue.inputs import Input
from voice_ref.dialogue.messages import Notice, Verdict
from voice_ref.errors import UserError
from voice_ref.language.wording import say
from voice_ref.storage.web_access import update_access
from voice_ref.web import page_requests
from voice_ref.web.access import Keys
from voice_ref.web.phones import Phones
from voice_ref.web.routes import Routes
from voice_ref.web.seats import Seats
from voice_ref.web.viewer import Viewer
from voice_ref.web.views import Caption, Offer, PageState, view

CAPTIONS = 12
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
        self._engine.keep_secret(seats.holders)
        session.watchers.append(self._caption)
        session.periodic_jobs.append(self._check)

    def take(self, viewer: Viewer, ask: page_requests.PageRequest) -> None:
        if isinstance(ask, page_requests.Depart):
            self._drop(viewer)
        elif viewer.token != self._keys.token:  # it was on its way when the board was locked
            viewer.close()
        elif isinstance(ask, page_requests.Arrive):
            self._sent[viewer] = None
            self._publish()
        elif viewer in self._sent:
            self._grant(viewer, ask)

    def clear(self) -> None:
        """Send every page away, and free the seats."""
        for viewer in list(self._sent):
            self._drop(viewer)
        self._seats.holders.clear()
        self._engine.keep_secret(())

    def close(self) -> None:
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
                self._type(viewer, seat, line)

    def _people(self) -> list[str]:
        state = self._engine.state
        return [player.name for player in state.players if not player.bot] if state else []

    def _sit(self, viewer: Viewer, player: str | None) -> None:
        was = self._seats.of(viewer.holder)
        if player is None:
            self._seats.leave(viewer.holder)
        elif not (player in self._people() and self._seats.take(player, viewer.holder)):
            viewer.send("note", say("web", "seat_taken"))
        if (now := self._seats.of(viewer.holder)) != was:
            self._seats_changed(left=[was] if was else [], took=now)

    def _seats_changed(self, left: list[str], took: str | None = None) -> None:
        """Where a hand is at stake, all are told, so that nobody looks at another's unnoticed."""
        self._engine.keep_secret(self._seats.holders)
        self._save()
        real = self._engine.modes.match  # even while a lesson or set-up runs
        dealt = [player.name for player in real.state.players if player.pockets] if real else []
        if took in dealt:
            self._captions.clear()
        news = [("left", name) for name in left] + [("seated", took)]
        self._session.deliver(
            [Notice("notice", say("web", key, player=name)) for key, name in news if name in dealt]
        )
        self._publish()

    def _save(self) -> None:
        seats, self._saved, self._played = dict(self._seats.holders), time.monotonic(), False
        try:
            update_access(lambda old: replace(old, seats=seats, seated_at=time.time()))
        except UserError as error:
            self._session.warn(str(error))

    def _press(self, viewer: Viewer, seat: str | None, press: page_requests.Press) -> None:
        self._publish()
        offer = self._offers.get(seat or "")
        if seat and offer and offer.number == press.offer and (choice := offer.at(press.path)):
            del self._offers[seat]  # so a doubled press is stale, even if this one changes nothing
            self._session.handle(Input.pressed(choice, self._session.now), source=viewer.holder)
            self._publish()
        else:
            viewer.send("note", say("web", "stale"))

    def _type(self, viewer: Viewer, seat: str | None, line: str) -> None:
        self._session.handle(Input.typed(line, self._session.now, seat), source=viewer.holder)

    def _caption(self, delivery: Delivery) -> None:
        self._played = True
        source = self._phones.holder_of(delivery.source) or delivery.source
        batch = next(self._numbers)
        for message in delivery.messages:
            number = next(self._numbers)
            if isinstance(message, Notice):
                # It would still be there to read after its player had taken a seat.
                text = say("web", "hand_read") if message.kind == "hand" else message.text
                self._captions.append(Caption(number, batch, text, message.kind))
            elif message.say and (message.verdict is not Verdict.IGNORED or source):
                hint = message.verdict is Verdict.IGNORED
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
            self._seats_changed(left=lapsed)
        elif self._seats.holders and self._played and now - self._saved > SAVE_AGAIN:
            self._save()

    def _publish(self) -> None:
        playing, snapshot = self._engine.playing, self._engine.snapshot()
        if snapshot.match != self._routes.record:
            self._routes.record, self._offers = snapshot.match, {}
        for name in self._seats.holders.keys() & self._people():
            assert playing
            choices = playing.buttons_for(name)
            if name not in self._offers or self._offers[name].choices != choices:
                self._offers[name] = Offer(next(self._numbers), choices)
        held = self._captions, self._seats.holders, self._offers
        scene = PageState(snapshot.match, *held, snapshot.question, snapshot.paused)
        for viewer, last in self._sent.items():
            if (seen := view(scene, viewer.holder)) != last:
                self._sent[viewer] = seen
                viewer.send("view", seen)
