"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from voice_ref.audio.loading import RecognizerName, VoiceName
from voice_ref.game import RULEBOOKS

PORT = 8443


Rules = StrEnum("Rules", list(RULEBOOKS))  # type: ignore[misc]
Mute = Annotated[bool, typer.Option("--mute", help="Play no sound.")]
AsJson = Annotated[bool, typer.Option("--json", help="Write JSON lines, for programs.")]
Web = Annotated[bool, typer.Option("--web", help="Serve the page for screens and phones.")]
Port = Annotated[
    int, typer.Option(min=0, max=65535, metavar="N", help="The page's port; 0 takes a free one.")
]
PortOrLast = Annotated[
    int | None,
    typer.Option(
        min=0,
        max=65535,
        metavar="N",
        help=f"The page's port; 0 takes a free one. [default: {PORT}]",
    ),
]
RecognizerOption = Annotated[RecognizerName | None, typer.Option(help="Use just this one.")]
Model = Annotated[
    Path | None, typer.Option(envvar="VOICE_REF_MODEL", help="A Vosk model's folder or zip.")
]
VOICE_HELP = "piper is the natural voice, and needs the extra voice-ref[piper]."
ChosenVoice = Annotated[VoiceName, typer.Option(help=VOICE_HELP)]
SpeakerName = Annotated[
    str | None, typer.Option(metavar="NAME", help="Part of the speaker's name.")
]
MicrophoneName = Annotated[
    str | None, typer.Option(metavar="NAME", help="Part of the microphone's name.")
]
