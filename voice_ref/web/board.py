"""The open pages, on the referee's thread: doing what they ask, and keeping them up to date."""

import itertools
import time
from collections import deque
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from voice_ref.app.session import Delivery, Session
from voice_ref.audio.loading import VoiceName
from voice_ref.dialogue.inputs import Input
from voice_ref.dialogue.interview.checks import RefusedError
from voice_ref.dialogue.interview.mode import InterviewMode
from voice_ref.dialogue.messages import Notice, Verdict
from voice_ref.dialogue.prompts import Choice, Intent
from voice_ref.errors import UserError
from voice_ref.language.meaning import Request
from voice_ref.language.wording import say
from voice_ref.storage.web_access import update_access
from voice_ref.web import page_requests
from voice_ref.web.access import Keys
from voice_ref.web.editor import answer_for, draft_view
from voice_ref.web.phones import Phones
from voice_ref.web.routes import Routes
from voice_ref.web.seat_view import SWITCHES, Offer
from voice_ref.web.seats import Seats
from voice_ref.web.viewer import Viewer
from voice_ref.web.views import Caption, PageState, view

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
        self._refusals: deque[tuple[int, str]] = deque(maxlen=CAPTIONS)
        self._notices: list[str] = []
        self._sat = dict(seats.holders)  # who last held each seat
        self._start: object = None  # of the match that those two are of
        self._is_set_up_here = False  # so its players have phones, and may want secret hands
        self._keep_secret()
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
        self._keep_secret()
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
        if (now := self._seats.of(viewer.holder)) != was:
            if now and (was or self._sat.get(now, viewer.holder) != viewer.holder):
                self._notices.append(
                    say("web", "changed_seats" if was else "new_phone", player=now, other=was)
                )
            if was and now:  # that hand is not to be read aloud for it
                self._seats.lapsed.add(was)
            self._sat |= {now: viewer.holder} if now else {}
            self._seats_changed({was: "left"} if was and not now else {}, took=now)

    def _seats_changed(self, left: Mapping[str, str], took: str | None = None) -> None:
        """Where a hand is at stake, all are told, so that nobody looks at another's unnoticed."""
        self._keep_secret()
        self._save()
        real = self._engine.modes.match  # even while a lesson or set-up runs
        dealt = [player.name for player in real.state.players if player.pockets] if real else []
        if took in dealt:
            self._captions.clear()
        news = [*((key, name) for name, key in left.items()), ("seated", took)]
        self._session.deliver(
            [Notice("notice", say("web", key, player=name)) for key, name in news if name in dealt]
        )
        self._publish()

    def _keep_secret(self) -> None:
        self._engine.keep_secret(self._seats.stored, self._seats.holders)

    def _save(self) -> None:
        seats, self._saved, self._played = self._seats.stored, time.monotonic(), False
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
        command, steps = (
            SWITCHES[switch.setting][not switch.on],
            self._engine.preferences.of(seat).pause,
        )
        count = max(steps, 1) if command == "shorter_pauses" else 1
        self._do(viewer, *[Request(command, seat)] * count)

    def _edit(self, viewer: Viewer, edit: page_requests.Edit) -> None:
        if isinstance(mode := self._engine.mode, InterviewMode):
            try:
                self._do(viewer, answer_for(edit, mode))
            except RefusedError as refusal:
                viewer.send("note", str(refusal))
        elif edit.what == "open" and self._engine.playing:
            self._do(viewer, Request("change_house"))
        elif edit.what == "open":
            self._handle(viewer, Input.typed("", self._session.now))  # as a switch wakes it

    def _do(self, viewer: Viewer, *intents: Intent) -> None:
        self._handle(viewer, Input.pressed(Choice("", intents), self._session.now))

    def _handle(self, viewer: Viewer, given: Input) -> None:
        self._is_set_up_here |= isinstance(self._engine.mode, InterviewMode)
        self._publish()
        barred = self._barred(viewer.holder)
        self._session.handle(replace(given, barred=barred), source=viewer.holder)

    def _barred(self, holder: str) -> frozenset[str]:
        """A page acts for nobody whose seat is, or until lately was, on another."""
        state, seats = self._engine.state, self._seats
        dealt = {player.name for player in state.players if player.pockets} if state else set()
        seated = frozenset(name for name, held in seats.holders.items() if held != holder)
        return seated | (seats.lapsed & self._engine.preferences.secret & dealt)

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

    def _follow_set_up(self) -> dict[str, Any] | None:
        """The draft, if there is one. Hands that its players may want on phones are kept back."""
        mode, seats = self._engine.mode, self._seats
        seats.lapsed &= self._engine.preferences.secret  # the others have asked to hear theirs
        if not isinstance(mode, InterviewMode):
            self._routes.draft, self._is_set_up_here = None, False
            return None
        if self._is_set_up_here:
            real = self._engine.modes.match  # which set-up may yet go back to
            away = seats.lapsed & {p.name for p in real.state.players} if real else set()
            seats.lapsed = {*away, *mode.draft.people} - seats.holders.keys()
            self._keep_secret()
        self._routes.draft = mode.draft.house
        return draft_view(mode)

    def _publish(self) -> None:
        playing, snapshot = self._engine.playing, self._engine.snapshot()
        draft = self._follow_set_up()
        if snapshot.match and snapshot.match.start is not self._start:
            self._start, self._notices = snapshot.match.start, []
            self._refusals.clear()
        if snapshot.match != self._routes.record:
            self._routes.record, self._offers = snapshot.match, {}
        for name in self._seats.holders.keys() & self._people():
            assert playing
            barred = self._barred(self._seats.holders[name])
            choices = tuple(
                one
                for one in playing.buttons_for(name)
                if not playing.why_barred(one.intents[0], barred)
            )
            if name not in self._offers or self._offers[name].choices != choices:
                self._offers[name] = Offer(next(self._numbers), choices)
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
        )
        for viewer, last in self._sent.items():
            if (seen := view(scene, viewer.holder)) != last:
                self._sent[viewer] = seen
                viewer.send("view", seen)
