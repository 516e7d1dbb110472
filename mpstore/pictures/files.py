"""Where a figure or a report may be written: never over the store."""

import os
from collections.abc import Sequence
from pathlib import Path

from mpstore.errors import Refusal
lazy from mpstore.database.connection import Database

type Output = str | os.PathLike[str]


def checked_output(output: Output, endings: Sequence[str], database: Database | None) -> Path:
    """Refuses before any work is done."""
    path = Path(output).expanduser()
    store = database.path if database else None
    if store and store.exists() and path.exists() and path.samefile(store):
        raise Refusal(f"{path} is the store itself. Give the output another name.")
    if path.exists() and not path.is_file():
        raise Refusal(f"{path} is not a file. Give a file name that ends in {endings[0]}.")
    if path.suffix.lower() not in endings:
        raise Refusal(f"The name {path} must end in {' or '.join(endings)}.")
    if not path.parent.is_dir():
        raise Refusal(f"There is no folder {path.parent}. Make it first, or choose another.")
    return path
