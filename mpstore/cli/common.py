"""Options and printing that the commands share."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Concatenate

import click
lazy import sqlalchemy as sa

from mpstore.activity import stage
from mpstore.cli.status_line import status_line
from mpstore.errors import Refusal
from mpstore.output import tables
lazy from mpstore.answers.columns import Answers, as_dict
lazy from mpstore.database.connection import Database
lazy from mpstore.output.across import typical_lines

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
insist_option = click.option(
    "--insist", is_flag=True, help="Store a measure that looks as if it were in the wrong unit."
)
tag_option = click.option(
    "--tag",
    "tags",
    multiple=True,
    metavar="NAME=VALUE",
    callback=lambda _context, _option, words: dict(pairs(words, "zone=strandline")),
    help="A label of your own, such as zone=strandline. Repeatable.",
)
where_option = click.option(
    "--where",
    multiple=True,
    metavar="TAG=VALUE",
    help="Use only the records with this tag, field, year, month or season. Also !=. Repeatable.",
)
include_option = click.option(
    "--include",
    type=click.Choice(["clean-ups", "short"]),
    multiple=True,
    help="Also use clean-ups, or stretches of 10 m or less, in figures per 100 m.",
)
per_option = click.option(
    "--per",
    type=click.Choice(["m2", "kg", "l"], case_sensitive=False),
    help="The unit. Default: the first that every sample has a measure in.",
)
allow_mixed_option = click.option(
    "--allow-mixed", is_flag=True, help="Pool or compare samples whose meshes or depths differ."
)
sizes_option = click.option(
    "--sizes",
    metavar="MM,...",
    callback=lambda _context, _option, text: tuple(text.split(",")) if text else (),
    help="The edges of the classes of measured sizes. Default: 0.1,0.3,1,5,25.",
)
BY_TAG = "region, campaign, year, season, any tag, or all: each one's typical beach."
rate_prior_option = click.option(
    "--prior",
    type=click.Choice(["own", "learned"]),
    default="own",
    help="learned lets a site with few samples lean on the others.",
)
contrast_options = options(
    click.option("--reference", metavar="VALUE", help="For --by: what to compare the others with."),
    click.option("--change-on", metavar="YYYY-MM-DD", help="Compare from this day on with before."),
    click.option("--control", metavar="REGION", help="For --change-on: allow for its change."),
)
period_options = options(
    click.option("--since", metavar="YYYY-MM-DD", help="Use only records from this day on."),
    click.option("--until", metavar="YYYY-MM-DD", help="Use only records up to this day."),
)
filter_options = options(
    click.option("--site", help="Only this site. Its own numbers stay the same."),
    click.option("--region", help="Only this region. Its own numbers stay the same."),
    click.option("--campaign", help="Use only this campaign's records."),
    period_options,
    where_option,
)


def given(values: Mapping[str, Any]) -> dict[str, Any]:
    """The options that the user stated."""
    return {
        name: value
        for name, value in values.items()
        if value not in (None, ()) and value is not False
    }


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


def ask[**Arguments, Answer](
    question: Callable[Concatenate[sa.Connection, Arguments], Answer],
    /,
    *args: Arguments.args,
    **kwargs: Arguments.kwargs,
) -> Answer:
    """The answer to a command's one question. The transaction ends before anything is printed."""
    with stage("Working out the answer"), database().reading() as connection:
        return question(connection, *args, **kwargs)


def echo(text: str, *, err: bool = False, nl: bool = True) -> None:
    """All that a command prints goes through here, so that it never meets the status line."""
    with status_line.wiped():
        click.echo(text, err=err, nl=nl)


def say(*lines: str) -> None:
    """Print a result."""
    for line in lines:
        echo(tables.printable(line))


def note(*lines: str) -> None:
    """Print a message, apart from the results."""
    for line in lines:
        echo(tables.printable(line), err=True)


def show(
    answer: Answers[Any] | tables.Rows,
    style: str,
    columns: Sequence[str] | None = None,
    empty: str = "Nothing to show yet.",
    digits: int = 3,
) -> None:
    """Print rows. `columns` picks those that the table for people shows."""
    if not answer:
        note(empty)
    elif style == "table" and isinstance(answer, Answers) and not columns:
        echo(tables.columns_as_text(answer.columns(), digits))
        return
    rows = answer.dicts() if isinstance(answer, Answers) else answer
    if style == "json":
        echo(tables.as_json(rows))
    elif rows:
        echo(tables.as_csv(rows) if style == "csv" else tables.as_text(rows, columns, digits))


def show_typical(rows: Answers[Any], style: str, level: float, empty: str) -> None:
    if style == "table" and rows:
        say(*typical_lines(rows, level))
    else:
        show(rows, style, empty=empty)


def show_object(answer: object, style: str, sentences: Iterable[str]) -> None:
    """Print one answer: as sentences, as a JSON object, or its plain values as a CSV row."""
    if style == "json":
        echo(tables.as_json(as_dict(answer)))
    elif style == "csv":
        show([{k: v for k, v in as_dict(answer).items() if not isinstance(v, list)}], style)
    else:
        say(*sentences)
