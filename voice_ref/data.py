"""The data folders that sit beside the package in a checkout, and inside it in a wheel."""

from pathlib import Path


def data_folder(name: str) -> Path:
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name
