"""`voice-ref demo`: a recorded match, heard by the real recogniser."""

from voice_ref.app.recorded_match import recorded_match
from voice_ref.app.session import Session
from voice_ref.audio.devices.portaudio import WITHOUT
from voice_ref.audio.loading import RecognizerChoice, VoiceName
from voice_ref.cli import options
from voice_ref.errors import UserError
from voice_ref.language.wording import say
from voice_ref.terminal.lines import JsonLines, Lines


def demo(
    mute: options.Mute = False,
    as_json: options.AsJson = False,
    recognizer: options.RecognizerOption = None,
    model: options.Model = None,
    speaker: options.SpeakerName = None,
    voice: options.ChosenVoice = VoiceName.SYSTEM,
) -> None:
    """Hear a recorded match. It needs no microphone."""
    (engine, calls), view = recorded_match(), JsonLines() if as_json else Lines()
    with Session(engine, view, RecognizerChoice(recognizer, model), autosave=None) as session:
        if not mute:
            try:
                session.devices.open_speaker(speaker, voice, chimes=True)
            except UserError as error:
                if speaker:
                    raise
                cause = str(error).removesuffix(f" {WITHOUT['output']}")
                session.warn(say("device", "captions_alone", cause=cause))
        session.deliver(engine.greet(session.now))
        view.ready(engine.state)
        for call in calls:
            session.devices.finish_speaking()
            session.devices.play_aloud(call)
            session.hear_file(call)
        session.devices.finish_speaking()
    if not (engine.state and engine.state.winner):
        raise UserError("The recogniser lost track of the recorded match. Try another --model.")
