"""The referee as a service: no keyboard, no screen, and no end."""

import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from voice_ref.app.autosave import Autosave
from voice_ref.app.session import POLL, Session
from voice_ref.app.startup import new_engine
from voice_ref.app.voices import attach_voices, remembered_voice
from voice_ref.audio.device_manager import DeviceManager
from voice_ref.audio.devices.portaudio import sounddevice
from voice_ref.audio.loading import RecognizerChoice, RecognizerName, VoiceName
from voice_ref.dialogue.inputs import Source
from voice_ref.dialogue.messages import Notice, Reply, Verdict
from voice_ref.dialogue.preferences import Settings
from voice_ref.errors import UserError
from voice_ref.language.wording import say, sentences
from voice_ref.native import LibraryError, load_library
from voice_ref.service.notify import Notifier
from voice_ref.storage.fault_log import log_faults
from voice_ref.storage.folders import matches
from voice_ref.storage.journal import Journal, worth_offering
from voice_ref.storage.lock import only_referee
from voice_ref.storage.settings import set_aside_if_damaged
from voice_ref.storage.web_access import is_page_awaited
from voice_ref.terminal.lines import Lines, printable
from voice_ref.web.address_display import AddressDisplay
from voice_ref.web.startup import attach_web

RETRY = 3.0  # seconds between tries of a library
SPEAKER_WAIT = 20.0  # seconds, to say why it must stop


@dataclass(frozen=True)
class ServiceOptions:
    microphone: str | None
    speaker: str | None
    voice: VoiceName
    recognizer: RecognizerName | None
    model: Path | None
    web: bool
    port: int

    def options(self) -> list[str]:
        model = self.model and self.model.expanduser().absolute()
        chosen = vars(self) | {"model": model, "web": None, "port": None}
        page = ["--web"] * self.web + [f"--port={self.port}"]
        return [f"--{key}={value}" for key, value in chosen.items() if value is not None] + page


class Log(Lines):
    """Talk that was not for the referee is nobody's business, and would wear the SD card."""

    def reply(self, reply: Reply, came_by: Source, at: float | None) -> None:
        if reply.verdict is not Verdict.IGNORED:
            super().reply(reply, came_by, at)


def serve(options: ServiceOptions) -> None:
    notifier = Notifier()
    with only_referee():
        log_faults()
        try:
            _wait_for_libraries(options, notifier)
            _serve(options, notifier)
        except UserError as error:
            _say_alone(options, sentences(say("sleep", "must_stop"), str(error)))
            if not notifier.served:
                raise
            sys.exit(printable(str(error)))  # status 1: it did start, so a restart is worth having


def _wait_for_libraries(options: ServiceOptions, notifier: Notifier) -> None:
    """At boot the sound server may come later than the service. Each fault is told once."""
    told = ""
    while True:
        try:
            sounddevice()
            load_library(options.recognizer or RecognizerName.VOSK)
            return
        except LibraryError as error:
            notifier.alive(printable(f"waiting, because {error}"))
            if str(error) != told:
                told = str(error)
                print(printable(told), file=sys.stderr, flush=True)
                _say_alone(options, told)
        time.sleep(RETRY)


def _serve(options: ServiceOptions, notifier: Notifier) -> None:
    folder, news = matches(), [Notice("asleep", say("sleep", "ready"))]
    try:
        saved = worth_offering(folder)
    except UserError as error:
        saved = None
        print(printable(str(error)), file=sys.stderr)
        news.insert(0, Notice("notice", say("sleep", "unreadable")))
    if set_aside_if_damaged():
        news.insert(0, Notice("notice", say("sleep", "usual_settings")))
    engine = new_engine(sleeps=True)
    if saved:
        engine.modes.keep(saved.match)
    engine.modes.sleep(announces=False)
    autosave = Autosave(engine, saved.journal if saved else Journal(folder))
    choice = RecognizerChoice(options.recognizer, options.model)
    with Session(engine, Log(), choice, autosave) as session:
        sound = session.devices
        voice = remembered_voice(engine.preferences, options.voice)
        attach_voices(session, voice)
        sound.open_speaker(options.speaker, voice, chimes=True, wait=True)
        sound.open_microphone(options.microphone, wait=True)
        serve_page = attach_web(session, options.port, voice, AddressDisplay.NONE)
        try:
            if options.web or is_page_awaited():
                serve_page()
        except UserError as error:  # voice alone still works
            news.insert(0, Notice("notice", sentences(say("web", "not_served"), str(error))))

        def report() -> None:
            if news and sound.works:
                for notice in news if engine.modes.asleep else news[:-1]:
                    session.inbox.put(notice)  # behind any news of the devices
                news.clear()
            if not sound.stuck:  # or else the watchdog is left to restart it
                doing, notifier.served = "asleep" if engine.modes.asleep else "awake", True
                notifier.alive(doing if sound.works else "waiting for its microphone or speaker")

        session.periodic_jobs.append(report)
        session.run(typing=False)


def _say_alone(options: ServiceOptions, text: str) -> None:
    with suppress(UserError), DeviceManager(lambda _: None) as sound:
        sounddevice()
        sound.open_speaker(options.speaker, VoiceName.SYSTEM, chimes=False, wait=True)
        deadline = time.monotonic() + SPEAKER_WAIT
        while not sound.works and time.monotonic() < deadline:
            time.sleep(POLL)
            sound.check()
        sound.say(text, Settings())
        sound.finish_speaking()
