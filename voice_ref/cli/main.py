"""The commands and their options."""

import io
import signal
import sys
from enum import StrEnum, auto
from pathlib import Path
from typing import Annotated

import typer

from voice_ref.cli.demo import run_demo
from voice_ref.cli.house_report import house_report
from voice_ref.cli.recognizers import Engine, RecognizerChoice
from voice_ref.cli.seating import new_match
from voice_ref.cli.session import Session
from voice_ref.cli.voices import VoiceName
from voice_ref.errors import UserError
from voice_ref.referee.referee import Referee
from voice_ref.storage.folders import home
from voice_ref.storage.houses import find_house
from voice_ref.storage.journal import Journal, latest_unfinished
from voice_ref.storage.settings import read_settings
from voice_ref.terminal.lines import JsonLines, Lines, printable
from voice_ref.terminal.view import View

app = typer.Typer(
    help="A hands-free referee for Not Under My Roof. With no command, it plays.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
houses = typer.Typer(help="House files.", no_args_is_help=True)
app.add_typer(houses, name="house")


class Rules(StrEnum):
    STANDARD = auto()
    CLASSIC = auto()


Mute = Annotated[bool, typer.Option("--mute", help="Play no sound.")]
AsJson = Annotated[bool, typer.Option("--json", help="Write JSON lines, for programs.")]
Recognizer = Annotated[Engine | None, typer.Option(help="Use just this one.")]
Model = Annotated[
    Path | None, typer.Option(envvar="VOICE_REF_MODEL", help="A Vosk model's folder or zip.")
]
ChosenVoice = Annotated[VoiceName, typer.Option(help="piper needs the extra voice-ref[piper].")]
SpeakerName = Annotated[
    str | None, typer.Option(metavar="NAME", help="Part of the speaker's name.")
]


@app.command()
def play(
    house: Annotated[
        str | None,
        typer.Option(metavar="NAME_OR_FILE", help="A saved or sample house, or a house file."),
    ] = None,
    rules: Annotated[Rules, typer.Option(help="The rulebook.")] = Rules.STANDARD,
    player: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME[:ROOM]", help="Once for each player, in turn order."),
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with the latest unfinished match.")
    ] = False,
    text: Annotated[
        bool, typer.Option("--text", help="Take typed lines, with no microphone.")
    ] = False,
    mute: Mute = False,
    no_sounds: Annotated[bool, typer.Option("--no-sounds", help="Speak, with no chimes.")] = False,
    call_word: Annotated[
        bool, typer.Option("--call-word", help='Heed only what begins with "Referee".')
    ] = False,
    as_json: AsJson = False,
    recognizer: Recognizer = None,
    model: Model = None,
    microphone: Annotated[
        str | None, typer.Option(metavar="NAME", help="Part of the microphone's name.")
    ] = None,
    speaker: SpeakerName = None,
    voice: ChosenVoice = VoiceName.SYSTEM,
) -> None:
    """Referee a match."""
    folder = home() / "matches"
    if not resume:
        match, journal = new_match(house, rules, player or []), Journal(folder)
    elif saved := latest_unfinished(folder):
        match, journal = saved.match, saved.journal
    else:
        raise UserError(f"There is no unfinished match in {folder}. Start one without --resume.")
    referee = Referee(match, read_settings(home() / "settings.json"))
    referee.call_word = call_word
    with Session(referee, _view(as_json), RecognizerChoice(recognizer, model), journal) as session:
        if not mute:
            session.open_speaker(speaker, voice, sounds=not no_sounds)
        if not text:
            session.open_microphone(microphone)
        session.run(resumed=resume)


@app.command()
def demo(
    mute: Mute = False,
    as_json: AsJson = False,
    recognizer: Recognizer = None,
    model: Model = None,
    speaker: SpeakerName = None,
    voice: ChosenVoice = VoiceName.SYSTEM,
) -> None:
    """Hear a recorded match. It needs no microphone."""
    run_demo(
        JsonLines() if as_json else Lines(),
        RecognizerChoice(recognizer, model),
        speaker,
        voice,
        mute=mute,
    )


@houses.command()
def check(file: Annotated[str, typer.Argument(help="A house file, or a house's name.")]) -> None:
    """Read a house file and report on it."""
    for line in house_report(find_house(file)):
        print(printable(line))


def _view(as_json: bool) -> View:
    if as_json:
        return JsonLines()
    if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        from voice_ref.terminal.screen import Screen

        return Screen()
    return Lines()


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
