"""Snapshots of a SQLite store."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mpstore.activity import stage
from mpstore.database.connection import Database
from mpstore.database.sidecars import Sidecars
from mpstore.errors import Refusal
from mpstore.files import new_file


@stage("Backing up")
def backup(database: Database, file: str | os.PathLike[str]) -> Path:
    """Write a snapshot of a SQLite store, history included, to a new file. Others may be writing.

    The snapshot is itself a store. It is a single file, and not in WAL mode until it is written to.
    """
    if database.path is None:
        raise Refusal(
            "`backup` is for SQLite files: on PostgreSQL, `mpstore export DIR` saves the records,"
            " and `pg_dump` saves them with their history."
        )
    target = Path(file).expanduser()
    with database.connected() as connection:
        database.stored_format(connection)
    with new_store_file(target) as draft, database.connected() as connection:
        # A private store's backup is private too.
        draft.touch(mode=database.path.stat().st_mode & 0o666 | 0o600)
        connection.exec_driver_sql("VACUUM INTO ?", (str(draft.absolute()),))
    return target


@contextmanager
def new_store_file(path: Path) -> Iterator[Path]:
    """As `new_file`. SQLite would replay a dead store's journal into a new one of its name."""
    with new_file(path) as draft:
        leftovers = Sidecars(path)
        if journals := leftovers.holding_data():
            raise Refusal(
                f"{journals[0]} is left from an earlier store of that name, and would damage a new"
                " one. Keep it with that store, or choose another name."
            )
        leftovers.remove()  # a program that still has the dead store open must not share them
        yield draft
