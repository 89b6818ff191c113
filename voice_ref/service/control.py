"""systemctl and loginctl, with the cure for each way that they fail."""

import getpass
import subprocess

from voice_ref.errors import UserError
from voice_ref.service.unit import NAME

PATIENCE = 330  # seconds; longer than the unit has to start
LOG = f"journalctl --user-unit {NAME} -e"
NO_SESSION = "Run this as yourself, without sudo or su, after logging in directly or by ssh."


def systemctl(*words: str, cure: str = NO_SESSION) -> str:
    return _run(["systemctl", "--user", *words], cure)


def unit_state() -> dict[str, str]:
    shown = systemctl("show", NAME, "--property=ActiveState,UnitFileState,StatusText,NRestarts")
    return dict(line.split("=", 1) for line in shown.splitlines() if "=" in line)


def linger_cure() -> str:
    return f"To have it start with nobody logged in: sudo loginctl enable-linger {_user()}"


def lingers() -> bool:
    try:
        return _run(["loginctl", "show-user", _user(), "--property=Linger"], "") == "Linger=yes"
    except UserError:
        return False


def enable_lingering() -> None:
    if not lingers():
        _run(["loginctl", "--no-ask-password", "enable-linger", _user()], linger_cure())


def _user() -> str:
    return getpass.getuser()


def _run(command: list[str], cure: str) -> str:
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=PATIENCE,
        )
    except OSError as error:
        raise UserError(
            f"There is no {command[0]} here. The service needs Linux with systemd, such as "
            "Raspberry Pi OS. `voice-ref play` needs neither."
        ) from error
    except subprocess.TimeoutExpired as error:
        raise UserError(f"`{' '.join(command)}` does not answer. {cure}") from error
    if done.returncode:
        cause = done.stderr.strip().partition("\n")[0].rstrip(".") or f"status {done.returncode}"
        raise UserError(f"`{' '.join(command)}` failed: {cause}. {cure}")
    return done.stdout.strip()
