"""The data folders that sit beside the package in a checkout, and inside it in a wheel."""

import tomllib
from pathlib import Path
from typing import Any


def data_folder(name: str) -> Path:
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name


def data_table(folder: str, file: str) -> dict[str, Any]:
    return tomllib.loads((data_folder(folder) / file).read_text(encoding="utf-8"))
