"""A connection to a SQLite store in WAL mode, in which readers and writers never block each other.

WAL costs two things, which are made up for here. The store's own file lacks the latest writes
until a checkpoint. And an account that cannot write to the folder can only read the store if its
-wal and -shm files are there already.
"""

import logging
import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from mpstore.database import checkpoint
from mpstore.database.sidecars import Sidecars
from mpstore.database.waiting import keep_trying

_NO_ACCESS = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)
_DISK_FAULTS = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
_PAUSE_SECONDS = 0.02


class SqliteFile(sqlite3.Connection):
    def __init__(self, files: Sidecars, wait: float, *, unlocked: bool = False) -> None:
        """`unlocked` reads the store's own file and nothing else, so it needs no sidecars."""
        access = "mode=ro&immutable=1" if unlocked else "mode=rw"
        # The driver's own transactions lose read-then-write updates, so they are turned off.
        super().__init__(
            f"{checkpoint.uri(files.store)}?{access}", uri=True, isolation_level=None, timeout=wait
        )
        self._files, self._wait = files, wait
        self.disk_fault: sqlite3.Error | None = None
        self._stamp = _stamp(files.store) if unlocked else None
        # Until the file is known to be a store of ours, closing leaves things as they were found.
        self.setconfig(sqlite3.SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, os.path.exists(files.wal))

    def close(self) -> None:
        # After Ctrl-C, a cursor in the traceback would keep the writer's lock past closing.
        self.rollback()
        super().close()

    def is_wal(self) -> bool:
        return bool(self.execute("PRAGMA journal_mode").fetchone()[0] == "wal")

    def run_alone(self, script: str) -> None:
        """Without WAL, run what needs the file to itself. Readers go on while it waits."""
        if self.disk_fault:
            raise self.disk_fault
        self.execute("PRAGMA busy_timeout = 0")
        try:
            keep_trying(
                lambda: self.executescript(script), checkpoint.is_busy, self._wait, _PAUSE_SECONDS
            )
        finally:
            self.execute(f"PRAGMA busy_timeout = {int(1000 * self._wait)}")

    def was_overtaken(self) -> bool:
        """Whether another account wrote to the file while it was read without a lock."""
        return self._stamp is not None and self._stamp != _stamp(self._files.store)

    def settle(self, *, wrote: bool) -> None:
        """Before closing: leave the store's own file whole, and its sidecars in place."""
        files = self._files
        self.setconfig(sqlite3.SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE)
        if not os.access(files.store, os.W_OK):
            return
        files.copy_permissions()
        try:
            if files.wal not in files.holding_data() or checkpoint.attempt(self):
                return
        except sqlite3.OperationalError as error:
            code = error.sqlite_errorcode & 0xFF
            if code in _NO_ACCESS:
                return
            if code in _DISK_FAULTS:  # no refusal, which would say that nothing was changed
                logging.getLogger("mpstore").warning(
                    "The disk is full or failing. Your records are stored, but partly in %s: make"
                    " room and run `mpstore check` before you copy or move the store.",
                    files.wal,
                )
        if wrote:
            checkpoint.finish_later(files.store, files.wal)


def connect(path: Path, wait: float) -> SqliteFile:
    """Open a file for writing if this account may, and otherwise for reading."""
    files = Sidecars(path)
    if os.access(path, os.W_OK):
        _reclaim(files)
    elif not files.exist() and (alone := _file_alone(files, wait)):
        return alone  # SQLite would make sidecars that the store's writers could not write
    opened = SqliteFile(files, wait)
    try:
        # Some builds default to less in WAL mode. As the first read, it also opens the sidecars.
        opened.execute("PRAGMA synchronous = FULL")
    except sqlite3.Error as error:
        opened.close()
        code = error.sqlite_errorcode & 0xFF
        if code in (*_NO_ACCESS, *_DISK_FAULTS) and (alone := _file_alone(files, wait)):
            if code in _DISK_FAULTS:  # no room for the -shm file, which only a writer must hear of
                alone.disk_fault = error
            return alone
        raise
    return opened


def _file_alone(files: Sidecars, wait: float) -> SqliteFile | None:
    # Opened first, so that any write which the check misses changes the stamp.
    opened = SqliteFile(files, wait, unlocked=True)
    if files.holding_data():
        opened.close()
        return None
    return opened


def _reclaim(files: Sidecars) -> None:
    """Sidecars that we cannot write would make a writable store read-only."""
    files.copy_permissions()
    if not files.unwritable():
        return
    with suppress(sqlite3.Error, OSError), closing(SqliteFile(files, wait=0)) as only:
        # This fails if any other program has the store open, and keeps them out if not.
        only.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA schema_version")
        if not files.holding_data():
            files.remove()


def _stamp(file: Path) -> tuple[int, ...]:
    try:
        found = file.stat()
    except OSError:
        return ()
    return found.st_mtime_ns, found.st_size
