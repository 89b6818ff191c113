"""Fetching a model on first use, with a progress bar."""

from pathlib import Path

from voice_ref.storage.models import Download, fetch


def fetched(download: Download) -> Path:
    if download.path.exists():
        return download.path
    from rich import progress  # slow to import, and seldom needed
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}"),
        progress.BarColumn(),
        progress.DownloadColumn(),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(f"Fetching {download.name}", total=download.size)
        fetch(download, lambda size: bar.update(task, completed=size))
    return download.path
