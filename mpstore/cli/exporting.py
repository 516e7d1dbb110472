"""`mpstore export`."""

from typing import Any

import click

from mpstore.cli.common import database, note
from mpstore.records.words import counted
lazy from mpstore.queries.emodnet_layout import FILE
lazy from mpstore.queries.export import export


@click.command("export")
@click.argument("directory", metavar="DIR")
@click.option(
    "--layout",
    type=click.Choice(["package", "samples", "litteR", "emodnet"], case_sensitive=False),
    default="package",
    help="package (the default) is every record; samples is one table of the quadrants; litteR is"
    " the surveys, as that R package reads; emodnet is the workbook for EMODnet.",
)
@click.option("--title", help="The package's title.")
@click.option("--author", "authors", multiple=True, metavar="NAME", help="Repeatable.")
@click.option("--licence", "--license", help="An id, such as CC-BY-4.0, or a web address.")
def export_command(directory: str, **options: Any) -> None:
    """Write every record as CSV, with a Frictionless datapackage.json, to a new or empty folder.

    `mpstore import package DIR` reads it into an empty store, on either database. The history of
    changes is not exported.

    \b
    mpstore export records-2026 --title "Sinaloa, 2026" --author "A. Ruiz" --licence CC-BY-4.0
    mpstore export supplement --layout samples
    mpstore export for-litteR --layout litteR
    mpstore export submission --layout emodnet
    """
    done = export(database(), directory, **options)
    filled = (f"  {file}: {counted(rows, 'row')}" for file, rows in done.rows.items() if rows)
    what = FILE if options["layout"] == "emodnet" else counted(len(done.rows), "CSV file")
    note(f"Wrote {what} to {done.directory}.", *filled, *done.notes)
