"""`voice-ref doctor`."""

import typer

from voice_ref.app.doctor import Doctor
from voice_ref.audio.loading import RecognizerChoice, VoiceName
from voice_ref.cli import options
from voice_ref.terminal.lines import printable


def doctor(
    microphone: options.MicrophoneName = None,
    speaker: options.SpeakerName = None,
    voice: options.ChosenVoice = VoiceName.SYSTEM,
    recognizer: options.RecognizerOption = None,
    model: options.Model = None,
) -> None:
    """Check this machine, and give the cure for each fault. It speaks a few sentences."""
    faults = 0
    for finding in Doctor(microphone, speaker, voice, RecognizerChoice(recognizer, model)).run():
        faults += finding.mark == "FAULT"
        print(printable(f"{finding.mark:<7} {finding.topic:<11} {finding.text}"), flush=True)
    print(f"Faults: {faults}." if faults else "All is well.")
    if faults:
        raise typer.Exit(1)
