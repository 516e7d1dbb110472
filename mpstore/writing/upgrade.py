"""Bringing a store up to this version's format."""

import itertools
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import sqlalchemy as sa

from mpstore.activity import stage
from mpstore.database import migrate, schema, stored
from mpstore.database.backup import backup
from mpstore.database.connection import Database
from mpstore.errors import Refusal
from mpstore.posteriors.refresh import refresh
from mpstore.posteriors.touched import Touched
from mpstore.writing.earlier_sheets import remember_earlier_sheets


class Upgrade(NamedTuple):
    """The two formats are the same where there was nothing to do."""

    old_format: str
    new_format: str
    backup: Path | None


def upgrade(database: Database) -> Upgrade:
    """Bring a store up to this version's format, and recompute its posteriors: all or nothing.

    A SQLite store is first backed up beside itself.
    """
    done = _upgrade_format(database)
    # Last, so that a refused upgrade leaves the file as it was. Failing that, a write does it.
    with suppress(Refusal):
        database.use_wal()
    return done


def _upgrade_format(database: Database) -> Upgrade:
    with database.transaction(write=True, foreign_keys=False) as connection:
        old = database.stored_format(connection)
        if database.is_current(old):
            return Upgrade(old, old, None)
        # Taken under the writer's lock, so that it holds exactly what is upgraded.
        snapshot = backup(database, _backup_name(database.path, old)) if database.path else None
        with stage("Changing the tables"):
            migrate.migrate(connection)
        if old == "0001":
            with stage("Working out the sheets from the history"):
                remember_earlier_sheets(connection)
        for table in stored.TABLES:
            connection.execute(table.delete())
        visits, groups = (
            set(connection.scalars(sa.select(table.c.id)))
            for table in (schema.visits, schema.item_groups)
        )
        with stage("Updating the estimates"):
            refresh(connection, Touched(visits=visits, groups=groups))
        return Upgrade(old, database.stored_format(connection), snapshot)


def _backup_name(store: Path, old_format: str) -> Path:
    endings = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    names = (store.with_stem(f"{store.stem}-format-{old_format}{end}") for end in endings)
    return next(name for name in names if not os.path.lexists(name))
