"""`voice-ref demo`: a recorded match, heard by the real recogniser."""

from voice_ref.cli import options
from voice_ref.devices.portaudio import WITHOUT
from voice_ref.errors import UserError
from voice_ref.language.wording import say
from voice_ref.running.recognizers import RecognizerChoice
from voice_ref.running.recorded_match import recorded_match
from voice_ref.running.session import Session
from voice_ref.running.voices import VoiceName
from voice_ref.terminal.lines import JsonLines, Lines


def demo(
    mute: options.Mute = False,
    as_json: options.AsJson = False,
    recognizer: options.Recognizer = None,
    model: options.Model = None,
    speaker: options.SpeakerName = None,
    voice: options.ChosenVoice = VoiceName.SYSTEM,
) -> None:
    """Hear a recorded match. It needs no microphone."""
    (host, calls), view = recorded_match(), JsonLines() if as_json else Lines()
    with Session(host, view, RecognizerChoice(recognizer, model), keeper=None) as session:
        if not mute:
            try:
                session.sound.open_speaker(speaker, voice, chimes=True)
            except UserError as error:
                if speaker:
                    raise
                cause = str(error).removesuffix(f" {WITHOUT['output']}")
                session.warn(say("device", "captions_alone", cause=cause))
        session.deliver(host.greet(session.now))
        view.ready(host.state)
        for call in calls:
            session.sound.finish_speaking()
            session.sound.play_aloud(call)
            session.hear_file(call)
        session.sound.finish_speaking()
    if not (host.state and host.state.winner):
        raise UserError("The recogniser lost track of the recorded match. Try another --model.")
