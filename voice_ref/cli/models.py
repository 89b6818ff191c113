"""`voice-ref models`."""

from typing import Annotated

import typer

from voice_ref.errors import UserError
from voice_ref.storage.folders import models_folder
from voice_ref.storage.models import fetched, manifest
from voice_ref.terminal.lines import printable

models = typer.Typer(help="The speech models and the natural voice.", no_args_is_help=True)


@models.command()
def fetch(
    voice: Annotated[bool, typer.Option("--voice", help="Just the natural voice.")] = False,
) -> None:
    """Fetch every model now, for a machine that will be offline."""
    faults = []
    for download in (d for key, d in manifest().items() if key.startswith("piper") or not voice):
        try:
            fetched(download)
        except UserError as error:
            faults.append(str(error))
    show()
    if faults:
        raise UserError(" ".join(faults))


@models.command("list")
def show() -> None:
    """Say which models are there."""
    print(printable(f"In {models_folder()}:"))
    for download in manifest().values():
        mark = "there" if download.is_there else "damaged" if download.path.exists() else "missing"
        print(f"{mark:<8} {download.size / 1e6:5.1f} MB  {download.name} ({download.licence})")
