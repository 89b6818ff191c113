"""`voice-ref demo`: a recorded match, heard by the real recogniser."""

import tomllib

from voice_ref.cli.recognizers import RecognizerChoice
from voice_ref.cli.seating import new_match
from voice_ref.cli.session import Session
from voice_ref.cli.voices import VoiceName
from voice_ref.data import data_folder
from voice_ref.errors import UserError
from voice_ref.referee.referee import Referee
from voice_ref.terminal.view import View


def run_demo(
    view: View, choice: RecognizerChoice, speaker: str | None, voice: VoiceName, *, mute: bool
) -> None:
    folder = data_folder("audio_fixtures") / "demo"
    script = tomllib.loads((folder / "match.toml").read_text(encoding="utf-8"))
    house = str(data_folder("houses") / script["house"])
    referee = Referee(new_match(house, "standard", script["players"]))
    with Session(referee, view, choice, journal=None) as session:
        if not mute:
            try:
                session.open_speaker(speaker, voice, sounds=True)
            except UserError:
                if speaker:
                    raise
                session.warn("There is no speaker, so here are the captions alone.")
        session.announce(referee.greet(session.now))
        view.ready(referee.match.state)
        for line in script["lines"]:
            session.finish_speaking()
            session.play_aloud(folder / line["file"])
            session.hear_file(folder / line["file"])
        session.finish_speaking()
    if not referee.match.state.winner:
        raise UserError("The recogniser lost track of the recorded match. Try another --model.")
