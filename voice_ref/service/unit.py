"""The unit file."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from voice_ref.errors import UserError

NAME = "voice-ref.service"
TEMPLATE = """\
# Written by `voice-ref service install`, which replaces it when it is run again.
[Unit]
Description=voice-ref, the referee for Not Under My Roof
StartLimitIntervalSec=0

[Service]
Type=notify
ExecStart={command}
Environment={home}
WorkingDirectory=/
StandardInput=null
TimeoutStartSec=300
WatchdogSec=60
Restart=always
RestartSec=5
# Status 2 is a fault that needs a person. It has been said aloud, and once is enough.
RestartPreventExitStatus=2
# A core dump would hold the last seconds of sound.
LimitCORE=0

[Install]
WantedBy=default.target
"""


def unit_path() -> Path:
    settings = os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config"
    return Path(settings) / "systemd/user" / NAME


def unit_text(program: str, arguments: Sequence[str], home: Path) -> str:
    if not program.isprintable() or set(program) & set("\"'\\"):
        raise UserError(
            f"systemd cannot run {program}, because of a quote or backslash in its path. "
            "Install voice-ref in another folder."
        )
    # Only in arguments does systemd take $ for a variable.
    words = [program, *(argument.replace("$", "$$") for argument in arguments)]
    return TEMPLATE.format(
        command=" ".join(map(_quoted, words)), home=_quoted(f"VOICE_REF_HOME={home}")
    )


def web_port(text: str) -> int | None:
    """The port of the page, if this unit serves it."""
    found = re.search(r'^ExecStart=.* "--web" "--port=(\d+)"$', text, re.MULTILINE)
    return int(found[1]) if found else None


def _quoted(word: str) -> str:
    return '"' + "".join(map(_escaped, word)) + '"'


def _escaped(letter: str) -> str:
    if not letter.isprintable():
        return "".join(f"\\x{byte:02x}" for byte in os.fsencode(letter))
    return {"\\": "\\\\", '"': '\\"', "%": "%%"}.get(letter, letter)
