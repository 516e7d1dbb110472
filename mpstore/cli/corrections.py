"""`list`, `edit`, `remove`, `history` and `undo`."""

from typing import Any

import click

from mpstore.cli.common import (
    database,
    format_option,
    insist_option,
    options,
    pairs,
    show,
    tag_option,
    with_records_option,
)
from mpstore.cli.receipts import confirm
from mpstore.database.listing import LISTED
from mpstore.output.tables import Rows
from mpstore.queries import history, records
from mpstore.records.words import value_in_words
lazy from mpstore.writing.corrections import edit_record, remove_record
lazy from mpstore.writing.undo import undo

_KINDS = "\b\nThe kinds, each with the words that pick a record out:\n" + "\n".join(
    f"  {name} {' '.join(word.upper() for word in kind.words)}" for name, kind in LISTED.items()
)
_KINDS_AND_SHEETS = f"{_KINDS}\n  sheet NAME"
_records = options(
    click.argument("kind"),
    click.argument("words", nargs=-1),
    click.option("--campaign", help="Only in this campaign."),
)
_id = click.option("--id", type=int, help="Pick the record by its id in `mpstore list`.")


def _unrounded(rows: Rows, style: str) -> Rows:
    """Records are checked against sheets, so the table shows them as they were typed."""
    if style != "table":
        return rows
    return [
        {n: value_in_words(v) if isinstance(v, float) else v for n, v in row.items()}
        for row in rows
    ]


@click.command("list", epilog=_KINDS_AND_SHEETS)
@_records
@format_option
def list_command(kind: str, words: tuple[str, ...], campaign: str | None, style: str) -> None:
    """Show records as stored, each with its id and the change and file that it came from.

    \b
    mpstore list quadrants "Playa Norte" --campaign spring
    mpstore list surveys
    mpstore list sheets
    """
    rows = records.records(database(), kind, *words, campaign=campaign)
    show(_unrounded(rows, style), style, empty="No record matches.")


@click.command("edit", epilog=_KINDS)
@_records
@_id
@tag_option
@insist_option
def edit_command(kind: str, words: tuple[str, ...], **chosen: Any) -> None:
    """Correct one record: name it, then give FIELD=VALUE for each field to set.

    The fields are those that `mpstore list` shows; an empty value empties one. For a survey, an
    item's code sets its count. The old values stay in `mpstore history`.

    \b
    mpstore edit quadrant "Playa Norte" Q1 --campaign spring count=32
    mpstore edit quadrant "Playa Norte" Q1 --campaign spring --tag zone=dune
    mpstore edit survey "Playa Norte" 2026-03-14 G27=21 length_m=100
    mpstore edit identification --id 7 polymer=PP
    """
    naming = [word for word in words if "=" not in word]
    values = dict(pairs((word for word in words if "=" in word), "count=25"))
    confirm(edit_record(database(), kind, *naming, values=values, **chosen), "edited")


@click.command("remove", epilog=_KINDS_AND_SHEETS)
@_records
@_id
@with_records_option
def remove_command(kind: str, words: tuple[str, ...], **chosen: Any) -> None:
    """Remove one record. `mpstore undo` brings it back.

    Removing a sheet makes the store forget it. Its records stay, unless --with-records is given.

    \b
    mpstore remove quadrant "Playa Norte" Q1 --campaign spring
    mpstore remove survey "Playa Norte" 2026-03-14
    """
    confirm(remove_record(database(), kind, *words, **chosen))


@click.command("history")
@click.argument("change", type=click.IntRange(1, 2**31 - 1), required=False)
@click.option("--site", help="Only the changes to this site and its records.")
@click.option("--limit", type=click.IntRange(1, 2**31 - 1), help="Only the latest so many.")
@format_option
def history_command(change: int | None, site: str | None, limit: int | None, style: str) -> None:
    """Who changed what, and when (UTC), latest first. With CHANGE, its old and new values.

    The author is MPSTORE_USER, else the login name.

    \b
    mpstore history --limit 10
    mpstore history 12
    """
    if change is None:
        show(history.history(database(), site=site, limit=limit), style, empty="No change yet.")
    else:
        rows = history.change_details(database(), change)
        show(_unrounded(rows, style), style, empty="Its records have since been removed or undone.")


@click.command("undo")
@click.argument("change", type=click.IntRange(1, 2**31 - 1), required=False)
def undo_command(change: int | None) -> None:
    """Reverse one change or a whole import; by default, your own latest.

    It is refused, naming them, when later changes depend on it. An undo can itself be undone, by
    its number.

    \b
    mpstore undo
    mpstore undo 12
    """
    confirm(undo(database(), change))
