"""Writing the records out."""

import os
from pathlib import Path
from typing import NamedTuple

from mpstore.database.connection import Database
from mpstore.errors import Refusal
from mpstore.files import new_folder
from mpstore.queries.litter_layout import write_litter
from mpstore.queries.package import write_package


class Export(NamedTuple):
    directory: Path
    # The number of rows in each CSV file.
    rows: dict[str, int]
    notes: list[str]


def export(
    database: Database, directory: str | os.PathLike[str], *, layout: str = "package"
) -> Export:
    """Write CSV files to a new or empty folder: all of them, as of one moment, or none.

    The layout "package" is every record, with a Frictionless datapackage.json; "litteR" is the
    counting surveys, as that R package reads them.
    """
    if layout.lower() not in ("package", "litter"):
        raise Refusal(f'There is no layout "{layout}". Choose package or litteR.')
    target = Path(directory).expanduser()
    with new_folder(target) as folder, database.reading() as connection:
        if layout.lower() == "package":
            return Export(target, write_package(connection, folder), [])
        return Export(target, *write_litter(connection, folder))
