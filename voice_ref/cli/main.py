"""The commands."""

import io
import signal
import sys
from typing import Annotated

import typer

from voice_ref.cli.cards import cards
from voice_ref.cli.demo import demo
from voice_ref.cli.doctor import doctor
from voice_ref.cli.history import history
from voice_ref.cli.house_report import house_report
from voice_ref.cli.play import play
from voice_ref.cli.service import service
from voice_ref.errors import UserError
from voice_ref.storage.houses import find_house
from voice_ref.terminal.lines import printable

app = typer.Typer(
    help="A hands-free referee for Not Under My Roof. With no command, it plays.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(play)
app.command()(demo)
app.command()(history)
app.command()(cards)
app.command()(doctor)
app.add_typer(service, name="service")
houses = typer.Typer(help="House files.", no_args_is_help=True)
app.add_typer(houses, name="house")


@houses.command()
def check(file: Annotated[str, typer.Argument(help="A house file, or a house's name.")]) -> None:
    """Read a house file and report on it."""
    for line in house_report(find_house(file)):
        print(printable(line))


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] != "--help"):
        arguments.insert(0, "play")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))  # so that devices are closed
    try:
        app(arguments, prog_name="voice-ref")
    except UserError as error:
        print(f"voice-ref: {printable(str(error))}", file=sys.stderr)
        sys.exit(2)
