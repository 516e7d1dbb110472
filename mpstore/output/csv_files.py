"""CSV files for spreadsheets and other programs."""

import csv
import hashlib
from collections.abc import Iterable
from pathlib import Path

# With the byte-order mark, without which Excel garbles accents.
ENCODING = "utf-8-sig"


def write_csv(path: Path, headers: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    with path.open("w", encoding=ENCODING, newline="") as file:
        writer = csv.writer(file)
        writer.writerow(headers)
        writer.writerows(rows)


def digest(path: Path) -> str:
    """As a Frictionless descriptor states it."""
    with path.open("rb") as file:
        return f"sha256:{hashlib.file_digest(file, 'sha256').hexdigest()}"
