"""Changing between the system's voice and the natural one, and offering that once."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress

from voice_ref.app.session import Delivery, Session
from voice_ref.audio.loading import (
    VoiceName,
    is_natural_voice_here,
    load_natural_voice,
    open_natural_voice,
)
from voice_ref.audio.speech.voice import Voice
from voice_ref.dialogue.messages import Notice
from voice_ref.dialogue.preferences import Preferences
from voice_ref.errors import UserError
from voice_ref.language.wording import say

QUICK_ENOUGH = 0.3  # seconds to render a ruling


def remembered_voice(preferences: Preferences, usual: VoiceName = VoiceName.SYSTEM) -> VoiceName:
    return VoiceName.PIPER if preferences.settings.natural_voice else usual


def attach_voices(session: Session, voice: VoiceName) -> None:
    """The natural voice is loaded on another thread, since it may have to be fetched first."""
    preferences, devices = session.engine.preferences, session.devices
    may_offer = voice is VoiceName.SYSTEM

    def in_background(job: Callable[[], None]) -> None:
        threading.Thread(target=job, daemon=True).start()

    def adopt() -> None:
        preferences.choose_voice(natural=True)
        devices.use_voice(VoiceName.PIPER)
        session.deliver([Notice("notice", say("voice", "natural"))])

    def load() -> None:
        try:
            load_natural_voice()
            session.inbox.put(adopt)
        except UserError as error:
            session.inbox.put(Notice("notice", str(error)))

    def use_natural() -> str:
        if not devices.speaker:
            preferences.choose_voice(natural=True)
            return say("voice", "no_speaker")
        in_background(load)
        return say("voice", "loading")

    def use_system() -> str:
        preferences.choose_voice(natural=False)
        devices.use_voice(VoiceName.SYSTEM)
        return say("voice", "system")

    def offer(is_quick: bool) -> None:
        if preferences.settings.natural_voice is None:
            preferences.choose_voice(natural=False)
            session.deliver([Notice("notice", say("voice", "offer"))] if is_quick else [])

    def time_it() -> None:
        with suppress(UserError):
            is_quick = _seconds_for_a_ruling(open_natural_voice()) <= QUICK_ENOUGH
            session.inbox.put(lambda: offer(is_quick))

    def after_a_match(_: Delivery) -> None:
        nonlocal may_offer
        state, is_new = session.engine.state, preferences.settings.natural_voice is None
        if may_offer and is_new and devices.speaker and state and state.winner:
            may_offer = False
            if is_natural_voice_here():
                in_background(time_it)

    session.engine.add_command("natural_voice", use_natural)
    session.engine.add_command("system_voice", use_system)
    session.watchers.append(after_a_match)


def _seconds_for_a_ruling(voice: Voice) -> float:
    voice.render(say("doctor", "one"), 1.0)  # the first is slower
    began = time.monotonic()
    voice.render(say("doctor", "two"), 1.0)
    return time.monotonic() - began
