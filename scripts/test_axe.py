"""Fetches axe-core, with which the tests check the page's accessibility, unless it is there."""

import hashlib
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

PACKAGE = "axe-core@4.10.3"
SHA256 = "0f2b4d7dcdf7d1219df8d1959ad68e565f51d14c3f0d88bb71cd59abeb956292"
AXE = Path(__file__).resolve().parent.parent / ".cache" / f"{PACKAGE}.js"


def fetch() -> None:
    AXE.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=AXE.parent) as folder:
        pack = ["npm", "pack", "--silent", "--ignore-scripts", "--no-update-notifier", PACKAGE]
        subprocess.run(pack, check=True, cwd=folder, stdout=sys.stderr)
        (packed,) = Path(folder).glob("*.tgz")
        if hashlib.sha256(packed.read_bytes()).hexdigest() != SHA256:
            sys.exit(f"{packed.name} has the wrong checksum.")
        script = Path(folder) / "axe.js"
        with tarfile.open(packed) as archive:
            script.write_bytes(archive.extractfile("package/axe.min.js").read())
        script.rename(AXE)


if __name__ == "__main__" and not AXE.is_file():
    fetch()
