"""Getting a model onto this machine. One is either there whole or not there at all."""

import hashlib
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from voice_ref.data import data_table
from voice_ref.errors import UserError
from voice_ref.storage.folders import models_folder

STALL = 15.0  # seconds without a byte
CHUNK = 1 << 16

OnProgress = Callable[[int], None]  # told how many bytes have come so far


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
        with _workshop(target) as folder:
            _unpack(path, folder, target)
    return target


def fetch(download: Download, progress: OnProgress, stall: float = STALL) -> None:
    """From the first address that gives the right file. The error has the cause for each."""
    causes = []
    with _workshop(download.path) as folder:
        for url in download.urls:
            try:
                _download(download, url, folder / "file", progress, stall)
                break
            except UserError as error:
                causes.append(str(error))
        else:
            raise UserError(" ".join(causes))
        if download.zipped:
            _unpack(folder / "file", folder, download.path)
        else:
            (folder / "file").replace(download.path)


@contextmanager
def _workshop(target: Path) -> Iterator[Path]:
    """A folder beside the target, so that the last step is one rename."""
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        for stale in target.parent.glob(f".{target.name}-*"):  # left by a run that was killed
            shutil.rmtree(stale, ignore_errors=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=f".{target.name}-") as folder:
            yield Path(folder)
    except OSError as error:
        raise UserError(
            f"The model cannot be saved in {target.parent}: {error.strerror}."
        ) from error


def _download(download: Download, url: str, path: Path, progress: OnProgress, stall: float) -> None:
    import requests  # slow to import, and seldom needed

    digest, size = hashlib.sha256(), 0
    try:
        with (
            requests.get(url, stream=True, timeout=stall) as response,
            path.open("wb") as file,
        ):
            response.raise_for_status()
            for chunk in response.iter_content(CHUNK):
                size += len(chunk)
                if size > download.size:
                    break
                digest.update(chunk)
                file.write(chunk)
                progress(size)
    except requests.RequestException as error:
        raise UserError(f"{url} could not be fetched: {_cause(error)}.") from error
    if size < download.size:
        raise UserError(f"{url} was cut short, at {size:,} of {download.size:,} bytes.")
    if size > download.size or digest.hexdigest() != download.sha256:
        raise UserError(f"{url} has the wrong checksum, so it was thrown away.")


def _cause(error: Exception) -> str:
    causes = {
        "timed out": "it stalled",
        "IncompleteRead": "it was cut short",
        "CERTIFICATE": "the site's certificate is not valid",
        "Max retries": "there is no connection",
    }
    return next((cause for sign, cause in causes.items() if sign in str(error)), str(error))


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
