"""Opening a store, and its two kinds of transaction."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import cast

import sqlalchemy as sa

from mpstore.activity import stage
from mpstore.database import address, faults, sqlite_file
from mpstore.database.waiting import keep_trying
from mpstore.errors import Refusal

DEFAULT_LOCATION = "mpstore.db"
# The newest migration. It is repeated here so that everyday commands need not load Alembic.
REVISION = "0002"
VERSION_TABLE = "alembic_version"
_WAITING = "Waiting for another writer"
_WAIT_SECONDS = 60
_WRITER_LOCK = int.from_bytes(b"mpstore")
_UNDEFINED_TABLE = "42P01"
_LOCK_NOT_AVAILABLE = "55P03"

Location = str | os.PathLike[str] | None


class Database:
    """A SQLite file or a PostgreSQL database. Nothing is opened before the first transaction."""

    def __init__(self, location: Location = None) -> None:
        text = os.fspath(location or os.environ.get("MPSTORE_DB") or DEFAULT_LOCATION)
        self.path: Path | None = None
        if address.is_server(text):
            self.name, settings = address.server_address(text)
            self.engine = sa.create_engine(
                "postgresql+psycopg://",
                # Behind PgBouncer, the next transaction may not find what this one prepared.
                connect_args={**settings, "prepare_threshold": None},
                pool_pre_ping=True,
            )
        else:
            self.name, path = address.file_address(text)
            self.path = path
            self.engine = sa.create_engine(
                "sqlite://",
                creator=lambda: sqlite_file.connect(path, _WAIT_SECONDS),
                poolclass=sa.NullPool,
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
        with self.transaction(write=True, wal=True) as connection:
            self._require_current(connection)
            yield connection

    def use_wal(self) -> None:
        """Put a SQLite store of the current format in WAL mode, which the file remembers."""
        if self.path:
            with self.connected() as connection:
                self._use_wal(connection)

    @contextmanager
    def transaction(
        self, *, write: bool, foreign_keys: bool = True, wal: bool = False
    ) -> Iterator[sa.Connection]:
        """A transaction on a store of any format. `wal` first does as `use_wal` does."""
        with self.connected(write=write) as connection, connection.begin():
            run = connection.exec_driver_sql
            if self.path:
                if wal:
                    self._use_wal(connection)
                if write and not _file(connection).is_wal():
                    # A commit that had to wait for an unfinished query would stop new readers.
                    _file(connection).run_alone("BEGIN EXCLUSIVE; ROLLBACK")
                run(f"PRAGMA foreign_keys = {int(foreign_keys)}")
                with stage(_WAITING):
                    run("BEGIN IMMEDIATE" if write else "BEGIN")
            elif write:
                # At a stricter level, which a server may have as its default, a writer would read
                # the store as it was before it waited for the lock.
                with stage(_WAITING):
                    run(
                        "SET TRANSACTION ISOLATION LEVEL READ COMMITTED;"
                        f" SET LOCAL lock_timeout = '{_WAIT_SECONDS}s';"
                        f" SELECT pg_advisory_xact_lock({_WRITER_LOCK})"
                    )
            else:
                run(
                    "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY;"
                    f" SET LOCAL lock_timeout = '{_WAIT_SECONDS}s'"
                )
            yield connection

    @contextmanager
    def connected(self, *, write: bool = False) -> Iterator[sa.Connection]:
        """A connection whose errors become refusals."""
        connection = None
        try:
            with self.engine.connect() as connection:
                try:
                    yield connection
                finally:
                    if self.path:
                        self._leave_file(connection, wrote=write)
        except (sa.exc.DBAPIError, sqlite3.Error) as error:
            cause = getattr(error, "orig", error)
            if self.path:
                raise Refusal(faults.sqlite_fault(cause, self.name, self.path)) from error
            fault = faults.postgres_fault(cause, self.name, connected=connection is not None)
            raise Refusal(fault) from None  # the driver's frames hold the password

    def stored_format(self, connection: sa.Connection) -> str:
        """The store's format, which is this program's or an older one."""
        try:
            found = connection.exec_driver_sql(f"SELECT version_num FROM {VERSION_TABLE}").scalar()
        except sa.exc.DBAPIError as error:
            state = getattr(error.orig, "sqlstate", None)
            if state != _UNDEFINED_TABLE and "no such table" not in str(error.orig):
                raise
            found = None
        if found is None and self.path:
            raise Refusal(f"{self.name} is not an mpstore store: name the store with --db.")
        if found is None:
            raise Refusal(f"There is no store in {self.name}. Make one with `mpstore init`.")
        found = str(found)
        ours = found.isdecimal() and len(found) == len(REVISION)
        if not ours or found > REVISION:
            raise Refusal(
                f"The store {self.name} is newer than this program (format {found}, not {REVISION})"
                f"{'' if ours else ', unless it belongs to another'}: upgrade the mpstore program."
            )
        return found

    @staticmethod
    def is_current(stored_format: str) -> bool:
        return stored_format == REVISION

    def _use_wal(self, connection: sa.Connection) -> None:
        if not _file(connection).is_wal():
            self._require_current(connection)
            _file(connection).run_alone("PRAGMA journal_mode = WAL")

    def _leave_file(self, connection: sa.Connection, *, wrote: bool) -> None:
        connection.rollback()  # after Ctrl-C, SQLAlchemy reconnects only once this is done
        file = _file(connection)
        if file.was_overtaken():
            raise Refusal(f"The store {self.name} changed while it was being read: try again.")
        # Any other file is left as it is. Nor may a fault here pass for a failed write.
        with suppress(Refusal, sa.exc.DBAPIError, sqlite3.Error):
            self._require_current(connection)
            file.settle(wrote=wrote)

    def _require_current(self, connection: sa.Connection) -> None:
        if not self.is_current(found := self.stored_format(connection)):
            raise Refusal(
                f"The store {self.name} is older than this program (format {found}, not"
                f" {REVISION}): upgrade the store with `mpstore upgrade`."
            )


def lock_out_readers(connection: sa.Connection, names: list[str]) -> None:
    """Take PostgreSQL tables and views for the rest of the transaction, once nobody reads them.

    New readers queue behind a waiting lock, so it waits for only a moment at a time.
    """
    run = connection.exec_driver_sql

    def attempt() -> None:
        with connection.begin_nested():
            run(f"SET LOCAL lock_timeout = '100ms'; LOCK TABLE {', '.join(names)}")

    def is_busy(error: Exception) -> bool:
        return getattr(getattr(error, "orig", None), "sqlstate", None) == _LOCK_NOT_AVAILABLE

    keep_trying(attempt, is_busy, _WAIT_SECONDS, pause=0.4)
    run(f"SET LOCAL lock_timeout = '{_WAIT_SECONDS}s'")


def _file(connection: sa.Connection) -> sqlite_file.SqliteFile:
    return cast(sqlite_file.SqliteFile, connection.connection.driver_connection)
