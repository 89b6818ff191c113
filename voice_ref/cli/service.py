"""`voice-ref service`."""

from pathlib import Path
from typing import Annotated

import typer

from voice_ref.audio.loading import VoiceName
from voice_ref.cli import options
from voice_ref.errors import UserError
from voice_ref.service import installer
from voice_ref.service.loop import ServiceOptions, serve

service = typer.Typer(help="Start at boot, and sleep until called.", no_args_is_help=True)


@service.command()
def install(
    microphone: options.MicrophoneName = None,
    speaker: options.SpeakerName = None,
    voice: options.ChosenVoice = VoiceName.SYSTEM,
    recognizer: options.RecognizerOption = None,
    model: options.Model = None,
    web: options.Web = False,
    port: options.Port = options.PORT,
) -> None:
    """Fetch the model, try the devices, and start the service. Run it again to change options."""
    if not port:
        raise UserError("A service needs a fixed port, for its QR code. Name one, such as 8443.")
    installer.install(ServiceOptions(microphone, speaker, voice, recognizer, model, web, port))


@service.command()
def status(
    picture: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the page's QR code as a picture.")
    ] = None,
) -> None:
    """Say what the service is doing, and show the page's QR code."""
    if not installer.status(picture):
        raise typer.Exit(1)


@service.command()
def remove() -> None:
    """Stop and remove the service. Houses, matches and settings stay."""
    installer.remove()


@service.command(hidden=True)
def run(
    microphone: options.MicrophoneName = None,
    speaker: options.SpeakerName = None,
    voice: options.ChosenVoice = VoiceName.SYSTEM,
    recognizer: options.RecognizerOption = None,
    model: options.Model = None,
    web: options.Web = False,
    port: options.Port = options.PORT,
) -> None:
    """What the unit runs."""
    serve(ServiceOptions(microphone, speaker, voice, recognizer, model, web, port))
