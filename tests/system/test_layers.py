"""Imports run one way, and each kind of knowledge has one home, as docs/architecture.md says."""

import ast
import re
from collections import Counter
from pathlib import Path

import pytest

import voice_ref
from voice_ref.dialogue.commands import COMMANDS
from voice_ref.language.free_speech import PLAYS
from voice_ref.language.phrases import load
from voice_ref.language.statements import STATEMENTS
from voice_ref.language.tagger import tagger

PACKAGE = Path(voice_ref.__file__).parent
SOURCES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts).removesuffix(
        ".__init__"
    ): path.read_text()
    for path in PACKAGE.rglob("*.py")
}
BASE = {"__init__", "data", "errors", "native", "onnx_models", "samples", "scratch", "utterance"}
CORE = {"game", "language", "dialogue"}
STAGES = {"language.english", "language.phrases"}
PAGE = {
    f"web.{name}" for name in ("startup", "site", "board", "phones", "library")
}  # on the main thread
# A module has the longest row that its name begins with. All may import BASE and their own row.
MAY_IMPORT = {
    **{name: set() for name in (*BASE, "game")},
    "language": {"game"},
    "dialogue": {"game", "language"},
    "events": CORE,
    "printing": {"game", "language"},
    "storage": CORE,
    "terminal": CORE | {"events"},
    "audio.devices": STAGES,
    "audio.recognition": STAGES | {"audio.listening.level"},
    "audio.listening": STAGES | {"audio.recognition"},
    "audio.speech": STAGES,
    "audio": CORE | {"storage"},
    "app": CORE | {"audio", "storage", "terminal"},
    "web": CORE | {"events"},
    **{name: CORE | {"app", "audio", "storage", "terminal", "web", "printing"} for name in PAGE},
    "service": CORE | {"app", "audio", "storage", "terminal", "web.startup", "web.address_display"},
    "api": CORE | {"app.lineup_options", "events", "terminal.lines"},
    "cli": CORE
    | {
        "app",
        "audio",
        "printing",
        "service",
        "storage",
        "terminal",
        "web.startup",
        "web.address_display",
    },
    "__main__": {"cli"},
}
DOES_IO = {"os", "pathlib", "subprocess", "sys", "threading", "time", "socket"}


def within(name, prefixes):
    return [prefix for prefix in prefixes if f"{name}.".startswith(f"{prefix}.")]


def imports(module):
    for node in ast.walk(ast.parse(SOURCES[module])):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


@pytest.mark.parametrize("module", sorted(SOURCES))
def test_a_module_imports_only_what_it_may(module):
    row = max(within(module, MAY_IMPORT), key=len)
    ours = [
        name.removeprefix("voice_ref.") for name in imports(module) if within(name, ["voice_ref"])
    ]
    assert [name for name in ours if not within(name, {row, *BASE, *MAY_IMPORT[row]})] == []
    assert row != "web" or not any(within(name, PAGE) for name in ours)
    assert row not in CORE or not any(within(name, DOES_IO) for name in imports(module))


def test_no_two_public_types_share_a_name():
    classes = (node for text in SOURCES.values() for node in ast.parse(text).body)
    names = Counter(node.name for node in classes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and name[0] != "_"] == []


def test_only_the_game_knows_the_rulebooks_by_name():
    named = re.compile(r"""game\.(classic|standard)\b|(?<!b)["'](classic|standard)["']""")
    outside = {name for name, text in SOURCES.items() if named.search(text)}
    assert {name for name in outside if not within(name, ["game"])} == {"api"}  # its default


def test_all_that_can_be_said_has_a_handler_or_is_a_play_or_a_statement():
    phrased = {*load("commands"), *load("set_up")["commands"]}
    assert phrased | set(tagger().labels[1:]) <= {*COMMANDS, *PLAYS, *STATEMENTS}
    assert COMMANDS.keys() - phrased == {
        "statement",
        "answer",
        "vote",
        "repeat_question",
        "for_the_match",
    }


def test_simulation_training_and_benchmarks_import_one_way():
    order = ["simulation", "training", "benchmarks"]
    for at, package in enumerate(order):
        texts = (path.read_text() for path in (Path(__file__).parents[2] / package).rglob("*.py"))
        used = {
            name for text in texts for name in re.findall(r"(?m)^ *(?:from|import) (\w+)", text)
        }
        assert used.isdisjoint(order[at + 1 :]), package
