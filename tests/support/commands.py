"""Running voice-ref as a user would."""

import os
import subprocess

from benchmarks.running import COMMAND

SEATS = ("--house", "two-storey", "--player", "Alice:kitchen", "--player", "Bob:kitchen")
NO_DEVICES = "pcm.none { type empty }"  # as the whole of ALSA's configuration
TYPED = ("--text", "--mute")


def run(*arguments, lines=(), **env):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input="".join(f"{line}\n" for line in lines),
        capture_output=True,
        text=True,
        env={key: value for key, value in (os.environ | env).items() if value is not None},
        timeout=120,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def fails(*arguments, **env):
    """The message of a command that must end with status 2."""
    done = run(*arguments, **env)
    assert done.returncode == 2, done.stdout
    return done.stderr
