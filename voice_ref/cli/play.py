"""`voice-ref play`."""

import sys
from enum import StrEnum, auto
from pathlib import Path
from typing import Annotated

import typer

from voice_ref.app.autosave import Autosave
from voice_ref.app.evening_options import EveningOptions
from voice_ref.app.lineup_options import presets_from
from voice_ref.app.recorder import Recorder
from voice_ref.app.session import Session
from voice_ref.app.startup import check_started, new_engine, open_match
from voice_ref.app.voices import attach_voices, remembered_voice
from voice_ref.audio.loading import RecognizerChoice, VoiceName
from voice_ref.cli import options
from voice_ref.dialogue.engine import Engine
from voice_ref.dialogue.interview.mode import InterviewMode
from voice_ref.dialogue.messages import Notice
from voice_ref.dialogue.preferences import Commentary, Preferences
from voice_ref.game.evening import LONGEST_SERIES, Level
from voice_ref.language.wording import say
from voice_ref.native import LibraryError
from voice_ref.storage.fault_log import log_faults
from voice_ref.storage.folders import matches
from voice_ref.storage.houses import saved_paths
from voice_ref.storage.journal import journals
from voice_ref.storage.lock import only_referee
from voice_ref.storage.settings import read_settings, set_aside_if_damaged
from voice_ref.storage.web_access import is_page_awaited, last_port
from voice_ref.terminal.lines import JsonLines, Lines, PlainLines
from voice_ref.terminal.view import View
from voice_ref.web.address_display import AddressDisplay
from voice_ref.web.startup import attach_web


class Cards(StrEnum):
    OWN = auto()
    DEALT = auto()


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
        typer.Option(metavar="[NAME:]FILE", help="A deck file to deal from, or quick."),
    ] = None,
    best_of: Annotated[
        int | None,
        typer.Option(min=1, max=LONGEST_SERIES, metavar="N", help="A series of matches."),
    ] = None,
    tournament: Annotated[
        bool, typer.Option("--tournament", help="A knock-out for 3 to 16.")
    ] = False,
    winner_stays_on: Annotated[
        bool, typer.Option("--winner-stays-on", help="The loser goes to the back of the queue.")
    ] = False,
    team: Annotated[
        list[str] | None, typer.Option(metavar="NAME,NAME", help="Once for each team.")
    ] = None,
    hand: Annotated[
        list[str] | None, typer.Option(metavar="NAME:N", help="A handicap: they draw to N cards.")
    ] = None,
    lives: Annotated[
        list[str] | None, typer.Option(metavar="NAME:N", help="They have N lives, from 1 to 3.")
    ] = None,
    dispute: Annotated[str, typer.Option(metavar="TEXT", help="What the match settles.")] = "",
    side: Annotated[
        list[str] | None, typer.Option(metavar="NAME:TEXT", help="What is true if they win.")
    ] = None,
    commentary: Annotated[
        Commentary | None, typer.Option(help="How much of a show. [default: some]")
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Repeats a deal.")] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with the latest unfinished match.")
    ] = False,
    text: Annotated[
        bool, typer.Option("--text", help="Take typed lines, with no microphone.")
    ] = False,
    mute: options.Mute = False,
    no_sounds: Annotated[
        bool, typer.Option("--no-sounds", help="Speak, with no chimes or effects.")
    ] = False,
    call_word: Annotated[
        bool, typer.Option("--call-word", help='Heed only what begins with "Referee".')
    ] = False,
    scan: Annotated[
        bool, typer.Option("--scan", help='Read out the choices; Enter or "yes" picks one.')
    ] = False,
    plain: Annotated[
        bool, typer.Option("--plain", help="One line for each event, for screen readers.")
    ] = False,
    explain: Annotated[
        bool,
        typer.Option("--explain", help="Show why each call was applied, asked about or ignored."),
    ] = False,
    record: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Keep this run's sound and rulings in a new folder."),
    ] = None,
    web: options.Web = False,
    port: options.PortOrLast = None,
    as_json: options.AsJson = False,
    recognizer: options.RecognizerOption = None,
    model: options.Model = None,
    microphone: options.MicrophoneName = None,
    speaker: options.SpeakerName = None,
    voice: Annotated[VoiceName | None, typer.Option(help=options.VOICE_HELP)] = None,
) -> None:
    """Referee a match. What the options leave open is asked for."""
    dealt = None if cards is None else cards is Cards.DEALT
    evening = EveningOptions(
        best_of,
        tournament,
        winner_stays_on,
        team or [],
        hand or [],
        dispute,
        side or [],
        lives or [],
    )
    seats = (player or [], bot or [], level, dealt, deck or [])
    presets = evening.added_to(presets_from(house, rules, *seats, rotates=evening.rotates))
    with only_referee():
        log_faults()
        damaged = set_aside_if_damaged()
        preferences = Preferences(
            read_settings(),
            call_word=call_word,
            scan_all=scan,
            plain=plain,
            has_show=True,
            commentary=commentary,
        )
        engine = new_engine(seed, preferences)
        autosave = Autosave(engine, open_match(engine, presets, resume=resume))
        voice = voice or remembered_voice(preferences)
        view = _view(as_json=as_json, plain=plain)
        view.explains = explain
        with Session(engine, view, RecognizerChoice(recognizer, model), autosave) as session:
            session.has_effects = not no_sounds
            attach_voices(session, voice)
            try:
                if not mute:
                    session.devices.open_speaker(speaker, voice, chimes=not no_sounds)
            except LibraryError as error:
                if not text:
                    raise
                session.warn(say("device", "captions_alone", cause=error))
            if damaged:
                session.deliver([Notice("notice", say("sleep", "usual_settings"))])
            if not text:
                session.devices.open_microphone(microphone)
            if record:
                Recorder(session, record.expanduser())
            if port is None:
                port = (resume and last_port()) or options.PORT
            serve_page = attach_web(
                session, port, voice, AddressDisplay.TEXT if plain else AddressDisplay.QR_CODE
            )
            if web or (resume and is_page_awaited()):
                serve_page()
            elif sys.stdin and sys.stdin.isatty() and not as_json and _is_first_run(engine):
                session.inbox.put(Notice("notice", say("interview", "offer_page")))
            session.run()
    check_started(engine, presets)


def _is_first_run(engine: Engine) -> bool:
    return isinstance(engine.mode, InterviewMode) and not (saved_paths() or journals(matches()))


def _view(*, as_json: bool, plain: bool) -> View:
    if as_json:
        return JsonLines()
    if plain:
        return PlainLines()
    if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        from voice_ref.terminal.screen import Screen

        return Screen()
    return Lines()
