"""Opening a store, and its two kinds of transaction."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from mpstore.errors import Refusal

DEFAULT_LOCATION = "mpstore.db"
# The newest migration. It is repeated here so that everyday commands need not load Alembic.
REVISION = "0001"
_WAIT_SECONDS = 60
_WRITER_LOCK = int.from_bytes(b"mpstore")

Location = str | os.PathLike[str] | None


class Database:
    """A SQLite file or a PostgreSQL database. Nothing is opened before the first transaction."""

    def __init__(self, location: Location = None) -> None:
        text = os.fspath(location or os.environ.get("MPSTORE_DB") or DEFAULT_LOCATION)
        self.path: Path | None = None
        if "://" in text and not text.startswith("sqlite"):
            url = sa.make_url(text).set(drivername="postgresql+psycopg")
            self.name = url.set(drivername="postgresql", query={}).render_as_string()
            self.engine = sa.create_engine(url, pool_pre_ping=True)
        else:
            self.name = text.removeprefix("sqlite:///")
            self.path = Path(self.name).expanduser().absolute()
            self.engine = sa.create_engine(
                "sqlite://", creator=self._connect_sqlite, poolclass=sa.NullPool
            )

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """One consistent view of the store."""
        with self.transaction(write=False) as connection:
            self._require_current(connection)
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """All or nothing, and one writer at a time: two would each miss the other's record."""
        with self.transaction(write=True) as connection:
            self._require_current(connection)
            yield connection

    @contextmanager
    def transaction(self, *, write: bool, foreign_keys: bool = True) -> Iterator[sa.Connection]:
        """A transaction on a store of any format."""
        if self.path and not self.path.exists():
            raise Refusal(f"There is no store at {self.name}. Make one with `mpstore init`.")
        try:
            with self.engine.begin() as connection:
                run = connection.exec_driver_sql
                if self.path:
                    run(f"PRAGMA foreign_keys = {int(foreign_keys)}")
                    run("BEGIN IMMEDIATE" if write else "BEGIN")
                elif write:
                    run(f"SELECT pg_advisory_xact_lock({_WRITER_LOCK})")
                else:
                    run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                yield connection
        except sa.exc.DBAPIError as error:
            raise Refusal(f"The store {self.name} refused: {error.orig}") from error

    def _connect_sqlite(self) -> sqlite3.Connection:
        assert self.path is not None
        # The driver's own transactions lose read-then-write updates, so they are turned off.
        return sqlite3.connect(
            f"{self.path.as_uri()}?mode=rw", uri=True, isolation_level=None, timeout=_WAIT_SECONDS
        )

    def _require_current(self, connection: sa.Connection) -> None:
        found = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
        if found != REVISION:
            raise Refusal(f"The store {self.name} has format {found}. Run `mpstore upgrade`.")
