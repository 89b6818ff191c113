"""Getting a model onto this machine. One is either there whole or not there at all."""

import hashlib
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from voice_ref.data import data_table
from voice_ref.errors import UserError
from voice_ref.storage.downloads import OnProgress, download_file
from voice_ref.storage.folders import make_folder, models_folder

VOSK_PARTS = ("am/final.mdl", "graph/HCLr.fst", "graph/Gr.fst")


@dataclass(frozen=True)
class Download:
    name: str
    urls: Sequence[str]
    sha256: str
    size: int
    licence: str
    zipped: bool = False  # a Vosk model, which is unpacked into a folder

    @property
    def path(self) -> Path:
        return models_folder() / self.name

    @property
    def is_there(self) -> bool:
        if self.zipped:
            parts = [self.path / part for part in VOSK_PARTS]
            return all(part.is_file() and part.stat().st_size for part in parts)
        return self.path.is_file() and self.path.stat().st_size == self.size


def manifest() -> dict[str, Download]:
    return {key: Download(**entry) for key, entry in data_table("models", "manifest.toml").items()}


def own_model(path: Path) -> Path:
    """The model in a folder, or in a zip, which is unpacked into the models' folder once."""
    if path.is_dir():
        return _model_in(path, path)
    if not path.is_file():
        raise UserError(f"There is no model at {path}. Name a Vosk model's folder or its zip.")
    with path.open("rb") as file:
        target = models_folder() / f"zip-{hashlib.file_digest(file, 'sha256').hexdigest()[:16]}"
    if not target.is_dir():
        with workshop(target) as folder:
            if not target.is_dir():
                _unpack(path, folder, target)
    return target


def fetch(download: Download, progress: OnProgress) -> None:
    """From the first address that gives the right file. The error has the cause for each."""
    causes, part = [], download.path.with_name(f".{download.name}.part")
    with workshop(download.path) as folder:
        if download.is_there:  # another process has just fetched it
            return
        for url in download.urls:
            try:
                download_file(url, part, download.size, download.sha256, progress)
                break
            except UserError as error:
                causes.append(str(error))
        else:
            raise UserError(" ".join(causes))
        if download.zipped:
            shutil.rmtree(download.path, ignore_errors=True)
            _unpack(part.replace(folder / "file"), folder, download.path)
        else:
            part.replace(download.path)


@contextmanager
def workshop(target: Path) -> Iterator[Path]:
    """A folder beside the target, so that the last step is one rename. Processes take turns."""
    from filelock import FileLock

    try:
        make_folder(target.parent)
        with FileLock(target.with_name(f".{target.name}.lock")):
            for stale in target.parent.glob(f".{target.name}-*"):  # left by a run that was killed
                shutil.rmtree(stale, ignore_errors=True)
            with tempfile.TemporaryDirectory(dir=target.parent, prefix=f".{target.name}-") as new:
                yield Path(new)
    except OSError as error:
        raise UserError(
            f"The model cannot be saved in {target.parent}: {error.strerror}."
        ) from error


def _unpack(archive: Path, folder: Path, target: Path) -> None:
    try:
        with zipfile.ZipFile(archive) as opened:
            opened.extractall(folder / "unpacked")
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise UserError(f"{archive} is not a whole zip file. Download it again.") from error
    _model_in(folder / "unpacked", archive).rename(target)


def _model_in(folder: Path, source: Path) -> Path:
    marks = [*folder.glob("am/final.mdl"), *folder.glob("*/am/final.mdl")]
    if not marks:
        raise UserError(f"{source} holds no Vosk model: am/final.mdl is missing.")
    model = marks[0].parent.parent
    if not (model / "graph/HCLr.fst").is_file() or not (model / "graph/Gr.fst").is_file():
        raise UserError(f"The model in {source} takes no grammar. Use one of Vosk's small models.")
    return model


def fetched(download: Download) -> Path:
    if download.is_there:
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
