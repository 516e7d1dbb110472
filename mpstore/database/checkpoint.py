"""Moving what was written from a SQLite store's -wal file into the store's own file.

An unfinished query puts that off, and a read-only program cannot do it on closing. So this file
is also a program that stays behind to do it. It imports only the standard library.
"""

import os
import sqlite3
import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote
lazy import subprocess
lazy import threading

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

_PAUSE_SECONDS = 0.02
_PAUSE_AFTER_FAULT_SECONDS = 5


def uri(store: Path) -> str:
    """Path.as_uri loads urllib.request, which would add 20 ms to every command."""
    return "file:///" + quote(os.fsencode(store.as_posix().removeprefix("/")), safe="/:")


def is_busy(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY


def attempt(connection: sqlite3.Connection) -> bool:
    """Whether the -wal file could be emptied without waiting for anyone."""
    connection.execute("PRAGMA busy_timeout = 0")
    try:
        # Not beside a writer: before SQLite 3.51.3, that can lose pages (the "WAL-reset bug").
        connection.executescript("BEGIN IMMEDIATE; ROLLBACK")
        return not connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    except sqlite3.OperationalError as error:
        if is_busy(error):
            return False
        raise


def finish_later(store: Path, wal: Path) -> None:
    """Start this file as a program that outlives ours, unless the store already has one."""
    with suppress(OSError):  # the write is stored all the same, and the next command tries again
        with wal.open("rb") as claim:
            if not _lock(claim):
                return
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
        process = subprocess.Popen(
            [sys.executable, "-I", "-S", __file__, store, wal],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            cwd=os.path.abspath(os.sep),
            start_new_session=True,
            creationflags=flags,
        )
        # Unless something waits for it, it leaves a ResourceWarning and a zombie.
        threading.Thread(target=process.wait, daemon=True).start()


def _finish(store: Path, wal: Path) -> None:
    """Keep trying, until the -wal file is empty or either file is gone or replaced."""
    originals = {file: file.stat() for file in (store, wal)}

    def is_needed() -> bool:
        same = all(os.path.samestat(file.stat(), was) for file, was in originals.items())
        return same and wal.stat().st_size > 0

    with (
        suppress(FileNotFoundError),
        closing(sqlite3.connect(f"{uri(store)}?mode=rw", uri=True, autocommit=True)) as opened,
    ):
        opened.setconfig(sqlite3.SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE)
        opened.execute("PRAGMA synchronous = FULL")
        # Asked again after the lock is given up, as a writer that found it taken relies on us.
        while is_needed():
            with wal.open("rb") as claim:
                if not _lock(claim):
                    return
                while is_needed():
                    try:
                        if not attempt(opened):
                            time.sleep(_PAUSE_SECONDS)
                    except sqlite3.OperationalError:  # a full disk, say
                        time.sleep(_PAUSE_AFTER_FAULT_SECONDS)


def _lock(wal: BinaryIO) -> bool:
    """Lasts until the file is closed. SQLite itself never locks a -wal file."""
    try:
        if sys.platform == "win32":
            wal.seek(2**40)  # a lock there stops others' reads, so it lies far past the end
            msvcrt.locking(wal.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            fcntl.flock(wal, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError, PermissionError:
        return False
    return True


if __name__ == "__main__":
    _finish(*map(Path, sys.argv[1:]))
