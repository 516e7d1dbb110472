"""`mpstore export`."""

import click

from mpstore.cli.common import database, note
from mpstore.records.words import counted
lazy from mpstore.queries.export import export


@click.command("export")
@click.argument("directory", metavar="DIR")
@click.option(
    "--layout",
    type=click.Choice(["package", "litteR"], case_sensitive=False),
    default="package",
    help="package (the default) is every record; litteR is the surveys, as that R package reads.",
)
def export_command(directory: str, layout: str) -> None:
    """Write every record as CSV, with a Frictionless datapackage.json, to a new or empty folder.

    `mpstore import package DIR` reads it into an empty store, on either database. The history of
    changes is not exported.

    \b
    mpstore export records-2026
    mpstore export for-litteR --layout litteR
    """
    done = export(database(), directory, layout=layout)
    filled = (f"  {file}: {counted(rows, 'row')}" for file, rows in done.rows.items() if rows)
    note(f"Wrote {counted(len(done.rows), 'CSV file')} to {done.directory}.", *filled, *done.notes)
