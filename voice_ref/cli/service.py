"""`voice-ref service`. What it needs is imported late, so other commands do not wait for it."""

from pathlib import Path
from typing import Annotated

import typer

from voice_ref.cli import options
from voice_ref.cli.voices import VoiceName

PORT = 8443

Web = Annotated[bool, typer.Option("--web", help="Serve the page for screens and phones.")]
Port = Annotated[int, typer.Option(min=1, max=65535, help="The page's port.")]

service = typer.Typer(help="Start at boot, and sleep until called.", no_args_is_help=True)


@service.command()
def install(
    microphone: options.MicrophoneName = None,
    speaker: options.SpeakerName = None,
    voice: options.ChosenVoice = VoiceName.SYSTEM,
    recognizer: options.Recognizer = None,
    model: options.Model = None,
    web: Web = False,
    port: Port = PORT,
) -> None:
    """Fetch the model, try the devices, and start the service. Run it again to change options."""
    from voice_ref.cli import appliance, installing

    installing.install(
        appliance.Equipment(microphone, speaker, voice, recognizer, model, web, port)
    )


@service.command()
def status(
    picture: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the page's QR code as a picture.")
    ] = None,
) -> None:
    """Say what the service is doing, and show the page's QR code."""
    from voice_ref.cli import installing

    if not installing.status(picture):
        raise typer.Exit(1)


@service.command()
def remove() -> None:
    """Stop and remove the service. Houses, matches and settings stay."""
    from voice_ref.cli import installing

    installing.remove()


@service.command(hidden=True)
def run(
    microphone: options.MicrophoneName = None,
    speaker: options.SpeakerName = None,
    voice: options.ChosenVoice = VoiceName.SYSTEM,
    recognizer: options.Recognizer = None,
    model: options.Model = None,
    web: Web = False,
    port: Port = PORT,
) -> None:
    """What the unit runs."""
    from voice_ref.cli import appliance

    appliance.serve(appliance.Equipment(microphone, speaker, voice, recognizer, model, web, port))
