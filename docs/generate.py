"""Writes data-dictionary.md from the schema and commands.md from the commands. Run `make docs`."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import click
import sqlalchemy as sa

from mpstore.cli.main import COMMANDS, cli
from mpstore.database import stored
from mpstore.database.columns import metadata
from mpstore.database.views import VIEWS

_GENERATED = "<!-- Written by docs/generate.py. Edit the source, then run `make docs`. -->"
# The type column says as much.
_IS_WHOLE = re.compile(r" AND \w+ = CAST\(.*\)")
_TYPES = {
    "int": "integer",
    "float": "number",
    "str": "text",
    "bool": "yes or no",
    "date": "date",
    "datetime": "time",
}


def data_dictionary() -> Iterator[str]:
    yield "# Data dictionary"
    yield _GENERATED
    yield (
        "Build dashboards and scripts on the [views](#views): they have names in place of ids, and"
        " are the same on SQLite and PostgreSQL. The [tables](#tables-of-records) may change with"
        " the store's format, and only mpstore should write to them. SQLite gives dates as"
        " year-month-day text, and yes or no as 1 or 0. [Dashboards](dashboards.md) has queries."
    )
    yield "## Views"
    for name, view in VIEWS.items():
        yield f"### {name}"
        yield str(view.__doc__)
        columns = view().selected_columns
        yield _table(("column", "type", "meaning"), (_described(column) for column in columns))
    records = [table for table in metadata.tables.values() if table not in stored.TABLES]
    for heading, tables in (("records", records), ("stored posteriors", stored.TABLES)):
        yield f"## Tables of {heading}"
        for table in tables:
            yield from _table_section(table)


def _table_section(table: sa.Table) -> Iterator[str]:
    yield f"### {table.name}"
    yield table.info["doc"]
    rows = ((*_described(column), _rules(column)) for column in table.c)
    yield _table(("column", "type", "meaning", "rules"), rows)
    checks = (c for c in table.constraints if isinstance(c, sa.CheckConstraint))
    rules = sorted(f"`{_IS_WHOLE.sub('', str(check.sqltext))}`" for check in checks)
    unique = (c for c in table.constraints if isinstance(c, sa.UniqueConstraint))
    rules += sorted(f"unique `{', '.join(c.columns.keys())}`" for c in unique)
    if rules:
        yield f"Constraints: {'; '.join(rules)}."


def _described(column: Any) -> tuple[str, str, str]:
    """A column that a view only renames keeps its table's description."""
    doc = getattr(column, "doc", None) or column.element.doc
    assert doc, f"{column.name} has no description"
    return f"`{column.name}`", _TYPES[column.type.python_type.__name__], doc


def _rules(column: sa.Column[Any]) -> str:
    links = [f"[{key.column.table}](#{key.column.table})" for key in column.foreign_keys]
    need = ["key"] if column.primary_key else [] if column.nullable else ["required"]
    return ", ".join(need + links)


def _table(headers: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    headers = list(headers)
    lines = (headers, ["---"] * len(headers), *rows)
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def commands() -> Iterator[str]:
    yield "# Commands"
    yield _GENERATED
    yield (
        "`mpstore [--db PATH_OR_URL] COMMAND`. The store is `--db`, else `MPSTORE_DB`, else"
        " `mpstore.db`. Each section below is that command's `--help`."
    )
    yield _table(
        ("command", "what it does"),
        (
            (f"[`{name}`](#mpstore-{name})", summary)
            for group in COMMANDS.values()
            for name, (_, summary) in group.items()
        ),
    )
    root = click.Context(cli, info_name="mpstore", terminal_width=100, **cli.context_settings)
    for heading, group in COMMANDS.items():
        yield f"## {heading}"
        for name in group:
            yield from _command_sections(root, name)


def _command_sections(parent: click.Context, name: str) -> Iterator[str]:
    assert isinstance(parent.command, click.Group)
    command = parent.command.get_command(parent, name)
    assert command is not None
    context = click.Context(command, parent, name)
    yield f"### {context.command_path}"
    yield f"```text\n{command.get_help(context)}\n```"
    if isinstance(command, click.Group):
        for inner in command.list_commands(context):
            yield from _command_sections(context, inner)


PAGES = {"data-dictionary.md": data_dictionary, "commands.md": commands}


def text_of(page: str) -> str:
    return "\n\n".join(PAGES[page]()) + "\n"


if __name__ == "__main__":
    for page in PAGES:
        Path(__file__).with_name(page).write_text(text_of(page), encoding="utf-8")
