"""Imports run one way, as docs/architecture.md says."""

import ast
from pathlib import Path

import pytest

import voice_ref

PACKAGE = Path(voice_ref.__file__).parent
CORE = {"game", "language", "referee"}
MAY_IMPORT = {
    "game": set(),
    "language": {"game"},
    "referee": {"game", "language"},
    "hearing": set(),
    "speaking": set(),
    "devices": set(),
    "systemd": set(),
    "storage": CORE | {"setup"},
    "terminal": CORE,
    "printing": {"game", "language"},
    "web": CORE,
    "setup": CORE,
    "hosting": CORE | {"setup"},
}
PARTS = set(MAY_IMPORT)
MAY_IMPORT |= {
    "running": PARTS - {"printing", "systemd", "web"},
    "serving": PARTS | {"running"},
    "doctor": PARTS | {"running"},
    "appliance": PARTS | {"running", "serving", "doctor"},
}
MAY_IMPORT["cli"] = set(MAY_IMPORT)
DOES_IO = {"os", "pathlib", "subprocess", "sys", "threading", "time", "socket"}


def imports(folder):
    for path in (PACKAGE / folder).glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom):
                yield node.module.split(".")
            elif isinstance(node, ast.Import):
                yield from (alias.name.split(".") for alias in node.names)


def test_every_folder_has_its_place():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(MAY_IMPORT)


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_a_folder_imports_only_what_it_may(folder):
    ours = {name[1] for name in imports(folder) if name[0] == "voice_ref"}
    assert {name for name in ours if (PACKAGE / name).is_dir()} <= MAY_IMPORT[folder] | {folder}


@pytest.mark.parametrize("folder", sorted(CORE | {"setup", "hosting"}))
def test_the_rules_and_the_conversation_do_no_io(folder):
    assert DOES_IO.isdisjoint(name[0] for name in imports(folder))
