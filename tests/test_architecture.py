"""Imports run one way, and everyday commands load only what they need."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
# Each may import from those before it.
STAGES = [
    *("analysis", "errors", "files", "activity", "records", "answers", "planning", "database"),
    *("output", "reading", "posteriors", "writing", "queries", "pictures", "report", "frames"),
    *("boundary", "store", "cli"),
]


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


@pytest.mark.parametrize("stage", STAGES)
def test_a_stage_imports_only_from_earlier_ones(stage):
    folder = ROOT / ("analysis" if stage == "analysis" else f"mpstore/{stage}")
    paths = list(folder.glob("*.py")) or [folder.with_suffix(".py")]
    allowed = STAGES[: STAGES.index(stage) + 1]
    for path in paths:
        for name in imported(path):
            package, *rest = name.split(".")
            assert package != "mpstore" or rest[0] in allowed, f"{path.name} imports {name}"
            assert stage != "analysis" or package not in ("pandas", "sqlalchemy", "click")


HEAVY = {"pandas", "alembic", "matplotlib", "scipy.stats", "scipy.optimize", "sqlalchemy.orm"}
_LOADED = """
import sys
from mpstore.cli.main import cli
cli.main(sys.argv[1:], standalone_mode=False)
print("\\n", *sys.modules)
"""


@pytest.mark.parametrize(
    ("line", "unneeded"),
    [
        ("--help", {"sqlalchemy", "numpy"}),
        ("summary", {"numpy"}),
        ("abundance", {"numpy"}),
        ("site add North", set()),
        ("plan --expect 200 --budget-quadrants 12", {"sqlalchemy"}),
        ("log --help", set()),
    ],
)
def test_everyday_commands_leave_heavy_libraries_unloaded(new_sqlite, line, unneeded):
    command = [sys.executable, "-c", _LOADED, "--db", new_sqlite(), *line.split()]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    loaded = set(printed.splitlines()[-1].split())
    assert "click" in loaded
    assert not loaded & (HEAVY | unneeded)
