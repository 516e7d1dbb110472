"""Writing a figure or a report: whole or not at all, and never over the store."""

import os
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from mpstore.errors import Refusal

if TYPE_CHECKING:
    from mpstore.database.connection import Database

Output = str | os.PathLike[str]


def checked_output(output: Output, endings: Sequence[str], database: "Database | None") -> Path:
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


def write_whole(path: Path, content: bytes) -> None:
    target = path.resolve()
    try:
        with tempfile.TemporaryDirectory(prefix=".mpstore-", dir=target.parent) as folder:
            draft = Path(folder, "draft")
            draft.write_bytes(content)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise Refusal(f"{path} was not written: {error.strerror}. Choose another place.") from None
