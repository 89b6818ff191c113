"""`voice-ref demo`: a recorded match, heard by the real recogniser."""

import tomllib

from voice_ref.cli import options
from voice_ref.cli.opening import new_host, open_match
from voice_ref.cli.recognizers import RecognizerChoice
from voice_ref.cli.seating import given_by
from voice_ref.cli.session import Session
from voice_ref.cli.voices import VoiceName
from voice_ref.data import data_folder
from voice_ref.errors import UserError
from voice_ref.referee.preferences import Settings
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
    folder = data_folder("audio_fixtures") / "demo"
    script = tomllib.loads((folder / "match.toml").read_text(encoding="utf-8"))
    house = str(data_folder("houses") / script["house"])
    host, view = new_host(), JsonLines() if as_json else Lines()
    host.preferences.settings = Settings()  # the recording cannot answer a real Alice's settings
    open_match(host, given_by(house, "standard", script["players"], []), resume=False)
    with Session(host, view, RecognizerChoice(recognizer, model), keeper=None) as session:
        if not mute:
            try:
                session.sound.open_speaker(speaker, voice, chimes=True)
            except UserError:
                if speaker:
                    raise
                session.warn("There is no speaker, so here are the captions alone.")
        session.deliver(host.greet(session.now))
        view.ready(host.state)
        for line in script["lines"]:
            session.sound.finish_speaking()
            session.sound.play_aloud(folder / line["file"])
            session.hear_file(folder / line["file"])
        session.sound.finish_speaking()
    if not (host.state and host.state.winner):
        raise UserError("The recogniser lost track of the recorded match. Try another --model.")
