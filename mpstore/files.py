"""Files and folders that appear whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mpstore.errors import Refusal

_STAGING_PREFIX = ".mpstore-unfinished-"


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """Yields a path to write to. It takes the name `path` once the block has succeeded."""
    _require_free(path)
    with _staging_folder(path, path.parent) as folder:
        draft = folder / "draft"
        yield draft
        _flush(draft)
        try:
            os.link(draft, path)  # unlike a rename, it fails if the name has since been taken
        except OSError:  # or if the disk, like many memory sticks, has no links
            _require_free(path)
            draft.rename(path)


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """Yields a folder to fill. Its files appear in `path`, which must be new or empty."""
    is_empty = path.is_dir() and all(name.startswith(_STAGING_PREFIX) for name in os.listdir(path))
    if not is_empty:
        _require_free(path)
    with _staging_folder(path, path if is_empty else path.parent) as folder:
        draft = folder / "draft"
        draft.mkdir()
        yield draft
        files = sorted(draft.iterdir())
        for file in files:
            _flush(file)
        if not is_empty:
            draft.rename(path)
            return
        # The folder itself stays, as it may be a drive or someone's working directory.
        for file in files:
            _require_free(path / file.name)
        for file in files:
            file.rename(path / file.name)


def write_whole(path: Path, content: bytes) -> None:
    """For a file that is made again and again, such as a figure: it does replace the last one."""
    target = path.resolve()
    with _staging_folder(path, target.parent) as folder:
        draft = folder / "draft"
        draft.write_bytes(content)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


def _require_free(path: Path) -> None:
    if os.path.lexists(path):
        raise Refusal(f"{path} already exists, and is left as it is. Choose another name.")


@contextmanager
def _staging_folder(path: Path, parent: Path) -> Iterator[Path]:
    """A hidden folder on the same disk. Only a killed process leaves it behind."""
    if not os.path.isdir(parent):
        raise Refusal(f"There is no folder {parent}. Make it first, or choose another.")
    try:
        with tempfile.TemporaryDirectory(prefix=_STAGING_PREFIX, dir=parent) as folder:
            yield Path(folder)
    except OSError as error:
        raise Refusal(f"{path} could not be written: {error.strerror or error}.") from error


def _flush(file: Path) -> None:
    with file.open("r+b") as opened:
        os.fsync(opened.fileno())
