"""Options and printing that the commands share."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import click

from mpstore.errors import Refusal
from mpstore.output import tables
lazy from mpstore.database.connection import Database

type Decorator = Callable[[Any], Any]

format_option = click.option(
    "--format",
    "style",
    type=click.Choice(["table", "csv", "json"]),
    default="table",
    help="How to print the answer. CSV and JSON hold every column, unrounded.",
)
level_option = click.option(
    "--level", type=float, default=0.9, show_default=True, help="The intervals' probability."
)


def options(*decorators: Decorator) -> Decorator:
    """Several click options as one, in the order given."""

    def decorate(function: Any) -> Any:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


with_records_option = click.option(
    "--with-records", is_flag=True, help="Also remove the records that belong to it."
)
filter_options = options(
    click.option("--site", help="Show only this site. It changes no number."),
    click.option("--region", help="Show only this region. It changes no number."),
    click.option("--campaign", help="Use only this campaign's records."),
    click.option("--since", metavar="YYYY-MM-DD", help="Use only records from this day on."),
    click.option("--until", metavar="YYYY-MM-DD", help="Use only records up to this day."),
)


def given(values: Mapping[str, Any]) -> dict[str, Any]:
    """The options that the user stated."""
    return {name: value for name, value in values.items() if value is not None and value != ()}


def pairs(words: Iterable[str], example: str) -> list[tuple[str, str]]:
    """Split each NAME=VALUE."""
    found = []
    for word in words:
        name, equals, value = word.partition("=")
        if not equals or not name.strip():
            raise Refusal(f'"{word}" should be a name and a value, such as {example}.')
        found.append((name.strip(), value.strip()))
    return found


def location() -> str | None:
    """The store that --db or MPSTORE_DB names."""
    stated: str | None = click.get_current_context().find_root().obj
    return stated


def database() -> Database:
    """The open store. It closes with the command."""
    opened = Database(location())
    click.get_current_context().call_on_close(opened.close)
    return opened


def say(*lines: str) -> None:
    """Print a result."""
    for line in lines:
        click.echo(tables.printable(line))


def note(*lines: str) -> None:
    """Print a message or progress, apart from the results."""
    for line in lines:
        click.echo(tables.printable(line), err=True)


def show(
    rows: tables.Rows,
    style: str,
    columns: Sequence[str] | None = None,
    empty: str = "Nothing to show yet.",
    digits: int = 3,
) -> None:
    """Print rows. `columns` picks those that the table for people shows."""
    if not rows:
        note(empty)
    if style == "json":
        click.echo(tables.as_json(rows))
    elif rows:
        click.echo(tables.as_csv(rows) if style == "csv" else tables.as_text(rows, columns, digits))


def show_object(answer: Mapping[str, Any], style: str, sentences: Iterable[str]) -> None:
    """Print one answer: as sentences, as a JSON object, or its plain values as a CSV row."""
    if style == "json":
        click.echo(tables.as_json(answer))
    elif style == "csv":
        show([{k: v for k, v in answer.items() if not isinstance(v, list | dict)}], style)
    else:
        say(*sentences)
