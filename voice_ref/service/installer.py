"""Installing, inspecting and removing the service."""

import sys
from contextlib import suppress
from pathlib import Path

from voice_ref.app.doctor import try_voice
from voice_ref.audio.devices.portaudio import NAMES, Direction
from voice_ref.audio.devices.probe import probe
from voice_ref.audio.loading import RecognizerChoice, RecognizerName, load_moonshine
from voice_ref.errors import UserError
from voice_ref.language.wording import say
from voice_ref.service import control
from voice_ref.service.control import systemctl
from voice_ref.service.loop import ServiceOptions
from voice_ref.service.unit import NAME, unit_path, unit_text, web_port
from voice_ref.storage.folders import home, replace_file
from voice_ref.storage.lock import only_referee
from voice_ref.terminal.lines import printable
from voice_ref.web.startup import check_extra, show_address

INSTALL = "`voice-ref service install`"


def install(options: ServiceOptions) -> None:
    command = ["-m", "voice_ref", "service", "run", *options.options()]
    text = unit_text(sys.executable, command, home().absolute())
    was_running = control.unit_state().get("ActiveState") in ("active", "activating")
    # Naming Vosk makes a failed download an error, and not Moonshine alone for good.
    RecognizerChoice(options.recognizer or RecognizerName.VOSK, options.model).load(_tell)
    _tell("The speech model loads.")
    try:
        load_moonshine()  # now, since the machine may be offline later
    except UserError as error:
        _tell(f"{error} {say('device', 'no_second_listener')}")
    _tell(try_voice(options.voice))
    if options.web:
        check_extra()
    if was_running:
        systemctl("stop", NAME)  # it holds the devices
    try:
        with only_referee():
            _try_device("input", options.microphone)
            _try_device("output", options.speaker)
        _write(text)
    except BaseException:
        if was_running:
            with suppress(UserError):
                systemctl("start", NAME)
        raise
    systemctl("daemon-reload")
    systemctl("enable", NAME)
    systemctl("restart", NAME, cure=f"`{control.LOG}` says why, and so may `voice-ref doctor`.")
    _tell('The service is running. Say "Referee, let\'s play".')
    control.enable_lingering()
    _tell("It starts at boot, with nobody logged in.")


def status(picture: Path | None) -> bool:
    """Whether all is well."""
    try:
        port = web_port(unit_path().read_text(encoding="utf-8", errors="replace"))
    except OSError:
        _tell(f"The service is not installed. {INSTALL} does that.")
        return False
    if picture and port is None:
        raise UserError(f"The service has no page, and so no QR code. Run {INSTALL} with --web.")
    state = control.unit_state()
    running, enabled = state.get("ActiveState") == "active", state.get("UnitFileState") == "enabled"
    if running:
        _tell(f"The service is running, and is {state.get('StatusText') or 'starting'}.")
    else:
        _tell(f"The service is not running ({state.get('ActiveState')}). `{control.LOG}` says why.")
        _tell(f"To start it: systemctl --user restart {NAME}")
    if (restarts := state.get("NRestarts", "0")) != "0":
        _tell(f"Restarts after a fault: {restarts}. See `{control.LOG}`.")
    lingers = control.lingers()
    if not enabled:
        _tell(f"It does not start at boot. Run {INSTALL} again.")
    else:
        _tell("It starts at boot." if lingers else control.linger_cure())
    if port is not None:
        show_address(port, picture)
    return running and enabled and lingers


def remove() -> None:
    path = unit_path()
    if not path.exists():
        _tell("The service is not installed.")
        return
    systemctl("disable", "--now", NAME)
    try:
        path.unlink()
    except OSError as error:
        raise UserError(f"{path} cannot be removed: {error.strerror}.") from error
    systemctl("daemon-reload")
    _tell(f"The service is removed. Houses, matches and settings stay in {home()}.")
    _tell("Lingering stays on, as other services may need it. `loginctl disable-linger` ends it.")


def _try_device(direction: Direction, name: str | None) -> None:
    found = probe(direction, name)
    if found.fault:
        raise UserError(found.fault)
    _tell(f"The {NAMES[direction]} is {found.name!r}.")
    if direction == "input" and not found.sounded:
        _tell("It gave only zeros. If it has no noise gate, it is muted: see `voice-ref doctor`.")


def _write(text: str) -> None:
    try:
        replace_file(unit_path(), text.encode())
    except OSError as error:
        raise UserError(f"{unit_path()} cannot be written: {error.strerror}.") from error


def _tell(text: str) -> None:
    print(printable(text), flush=True)
