"""Writing the records out."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from mpstore.activity import stage
from mpstore.database.connection import Database
from mpstore.errors import Refusal
from mpstore.files import new_folder
from mpstore.queries.emodnet_layout import write_emodnet
from mpstore.queries.litter_layout import write_litter
from mpstore.queries.package import credits_of, write_package
from mpstore.queries.samples_layout import write_samples
from mpstore.records.names import several

_LAYOUTS = frozendict(litter=write_litter, samples=write_samples, emodnet=write_emodnet)


class Export(NamedTuple):
    directory: Path
    # The number of rows in each CSV file, or in each sheet of a workbook.
    rows: dict[str, int]
    notes: list[str]


def export(
    database: Database,
    directory: str | os.PathLike[str],
    *,
    layout: str = "package",
    title: str | None = None,
    authors: Iterable[str] = (),
    licence: str | None = None,
) -> Export:
    """Write files to a new or empty folder: all of them, as of one moment, or none.

    The layout "package" is every record, with a Frictionless datapackage.json; "samples" is one
    table with a row for each quadrant; "litteR" is the counting surveys, as that R package reads
    them; "emodnet" is those surveys as the workbook that EMODnet takes.
    """
    if layout.lower() not in ("package", *_LAYOUTS):
        raise Refusal(f'There is no layout "{layout}". Choose package, samples, litteR or emodnet.')
    credit = credits_of(title, several(authors), licence)
    if credit and layout.lower() != "package":
        raise Refusal(f"Only a package has a title, authors and a licence. {layout} has none.")
    target = Path(directory).expanduser()
    with stage("Exporting"), new_folder(target) as folder, database.reading() as connection:
        if layout.lower() == "package":
            return Export(target, write_package(connection, folder, credit), [])
        return Export(target, *_LAYOUTS[layout.lower()](connection, folder))
