"""`voice-ref replay`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from voice_ref.app.replay import Comparison, Replay
from voice_ref.audio.loading import RecognizerChoice
from voice_ref.cli import options
from voice_ref.terminal.lines import explanation_lines, printable


def replay(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder made by --record.")],
    recognizer: options.RecognizerOption = None,
    model: options.Model = None,
) -> None:
    """Hear a recording again, with the reason for each ruling, and say which now differ."""
    found = Replay(folder.expanduser(), RecognizerChoice(recognizer, model)).run()
    for line in (line for one in found for line in _lines(one)):
        print(printable(line))
    print(f"{sum(one.differs for one in found)} of {len(found)} rulings differ.")
    if labelled := [one.is_right for one in found if one.is_right is not None]:
        print(f"{sum(labelled)} of {len(labelled)} labelled rulings are right.")
        raise typer.Exit(not all(labelled))


def _lines(one: Comparison) -> Iterator[str]:
    time = f"{int(one.at // 60)}:{one.at % 60:04.1f}"
    if one.now:
        yield f"{time}  “{one.now[0].heard}”  {one.now[0].verdict}  {one.say}".rstrip()
        yield from explanation_lines(one.now[0])
    else:
        yield f"{time}  Nothing is heard here."
    if one.differs and one.then:
        yield f"  DIFFERS. It was “{one.then.heard}”: {one.then.say or 'ignored'}"
    elif one.differs:
        yield "  DIFFERS. Nothing was heard here."
    if one.then and one.is_right is False:
        yield f"  WRONG. The label is {f'“{one.then.meant}”' if one.then.meant else 'talk'}."
