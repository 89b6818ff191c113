"""`voice-ref play`."""

from typing import Annotated

import typer

from voice_ref.cli import options
from voice_ref.cli.keeper import Keeper
from voice_ref.cli.opening import Cards, check_started, new_host, open_match, view_for
from voice_ref.cli.recognizers import RecognizerChoice
from voice_ref.cli.seating import given_by
from voice_ref.cli.session import Session
from voice_ref.cli.voices import VoiceName
from voice_ref.cli.web import PORT, attach_web
from voice_ref.game.state import Level


def play(
    house: Annotated[
        str | None,
        typer.Option(metavar="NAME_OR_FILE", help="A saved or sample house, or a house file."),
    ] = None,
    rules: Annotated[
        options.Rules | None, typer.Option(help="The rulebook. [default: standard]")
    ] = None,
    player: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME[:ROOM]", help="Once for each player, in turn order."),
    ] = None,
    bot: Annotated[
        list[str] | None, typer.Option(metavar="NAME[:ROOM]", help="A seat that the program plays.")
    ] = None,
    level: Annotated[Level, typer.Option(help="How well bots play.")] = Level.FULL,
    cards: Annotated[
        Cards | None, typer.Option(help="Paper cards of your own, or dealt by the referee.")
    ] = None,
    deck: Annotated[
        list[str] | None,
        typer.Option(metavar="[NAME:]FILE", help="A deck file to deal from, or a player's own."),
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Repeats a deal.")] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with the latest unfinished match.")
    ] = False,
    text: Annotated[
        bool, typer.Option("--text", help="Take typed lines, with no microphone.")
    ] = False,
    mute: options.Mute = False,
    no_sounds: Annotated[bool, typer.Option("--no-sounds", help="Speak, with no chimes.")] = False,
    call_word: Annotated[
        bool, typer.Option("--call-word", help='Heed only what begins with "Referee".')
    ] = False,
    scan: Annotated[
        bool, typer.Option("--scan", help='Read out the choices; Enter or "yes" picks one.')
    ] = False,
    plain: Annotated[
        bool, typer.Option("--plain", help="One line for each event, for screen readers.")
    ] = False,
    web: Annotated[
        bool, typer.Option("--web", help="Serve the page for screens and phones.")
    ] = False,
    port: Annotated[
        int,
        typer.Option(min=0, max=65535, metavar="N", help="The page's port; 0 takes a free one."),
    ] = PORT,
    as_json: options.AsJson = False,
    recognizer: options.Recognizer = None,
    model: options.Model = None,
    microphone: options.MicrophoneName = None,
    speaker: options.SpeakerName = None,
    voice: options.ChosenVoice = VoiceName.SYSTEM,
) -> None:
    """Referee a match. What the options leave open is asked for."""
    host = new_host(seed, call_word=call_word, scan=scan, plain=plain)
    dealt = None if cards is None else cards is Cards.DEALT
    given = given_by(house, rules, player or [], bot or [], level, dealt, deck or [])
    keeper = Keeper(host, open_match(host, given, resume=resume))
    view = view_for(host, as_json=as_json, plain=plain)
    with Session(host, view, RecognizerChoice(recognizer, model), keeper) as session:
        if not mute:
            session.sound.open_speaker(speaker, voice, chimes=not no_sounds)
        if not text:
            session.sound.open_microphone(microphone)
        attach_web(session, port=port, at_once=web, plain=plain, voice=voice)
        session.run()
    check_started(host, given)
