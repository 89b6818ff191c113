"""The commands."""

import errno
import io
import os
import sys
from contextlib import suppress
from typing import Annotated

import typer

from voice_ref.cli.cards import cards
from voice_ref.cli.demo import demo
from voice_ref.cli.doctor import doctor
from voice_ref.cli.history import history
from voice_ref.cli.house_report import house_report
from voice_ref.cli.models import models
from voice_ref.cli.play import play
from voice_ref.cli.replay import replay
from voice_ref.cli.service import service
from voice_ref.cli.termination import end_on_sigterm
from voice_ref.errors import UserError
from voice_ref.storage.houses import find_house
from voice_ref.terminal.lines import cannot_write, printable

UNWRITABLE = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EPIPE}

app = typer.Typer(
    help="A hands-free referee for Not Under My Roof. With no command, it plays.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(play)
app.command()(demo)
app.command()(replay)
app.command()(history)
app.command()(cards)
app.command()(doctor)
app.add_typer(service, name="service")
app.add_typer(models, name="models")
houses = typer.Typer(help="House files.", no_args_is_help=True)
app.add_typer(houses, name="house")


@houses.command()
def check(file: Annotated[str, typer.Argument(help="A house file, or a house's name.")]) -> None:
    """Read a house file and report on it."""
    for line in house_report(find_house(file)):
        print(printable(line))


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"voice-ref {version('voice-ref')}")
        raise typer.Exit


@app.callback()
def _before_any_command(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or (arguments[0][:1] == "-" and arguments[0] not in ("--help", "--version")):
        arguments.insert(0, "play")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    end_on_sigterm()
    try:
        try:
            app(arguments, prog_name="voice-ref")
        finally:
            print(end="", flush=True)
    except UserError as error:
        _fail(str(error))
    except OSError as error:
        if error.errno not in UNWRITABLE:
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python tries again as it ends
        _fail(cannot_write(error))


def _fail(message: str) -> None:
    with suppress(OSError):
        print(f"voice-ref: {printable(message)}", file=sys.stderr)
    sys.exit(2)
