"""The files that SQLite keeps beside a store.

Never open the store or its -shm file other than through SQLite: on POSIX, closing either drops
every lock that this process has on it.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path


class Sidecars:
    def __init__(self, path: Path) -> None:
        # SQLite puts them beside a link's target.
        self.store = Path(os.path.realpath(path)) if os.path.islink(path) else path
        self.wal, self.shm, self.journal = (
            Path(f"{self.store}-{ending}") for ending in ("wal", "shm", "journal")
        )
        self.pair = (self.wal, self.shm)

    def exist(self) -> bool:
        return all(map(os.path.exists, self.pair))

    def holding_data(self) -> list[Path]:
        """Those without which the store's own file may not be whole."""
        return [file for file in (self.wal, self.journal) if _size(file)]

    def unwritable(self) -> list[Path]:
        return [file for file in self.pair if os.path.exists(file) and not os.access(file, os.W_OK)]

    def copy_permissions(self) -> None:
        """People change the store's mode or group, and overlook these."""
        if sys.platform == "win32":
            return
        for file in self.pair:
            # Only their owner may, and a link is not ours to change.
            with suppress(OSError, NotImplementedError):
                wanted, found = self.store.stat(), file.lstat()
                if found.st_mode != wanted.st_mode:
                    file.chmod(wanted.st_mode & 0o777, follow_symlinks=False)
                if found.st_gid != wanted.st_gid:
                    os.chown(file, -1, wanted.st_gid, follow_symlinks=False)

    def remove(self) -> None:
        for file in self.pair:
            file.unlink(missing_ok=True)


def _size(file: Path) -> int:
    try:
        return file.stat().st_size
    except OSError:
        return 0
