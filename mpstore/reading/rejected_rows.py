"""The rows that an import left out, as a report: each with its line and its fault."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from pathlib import Path

import numpy as np

from mpstore.errors import Origin, Problem, Refusal
from mpstore.output.csv_files import ENCODING
from mpstore.reading.table import Table
from mpstore.records.formulas import guard_formula

LINE, PROBLEM = "mpstore_line", "mpstore_problem"
_NEGATIVE = re.compile(r"-[0-9.,]+")


def write_rejected(
    tables: Sequence[Table], problems: Sequence[Problem], folder: Path
) -> list[Path]:
    """One file for each table that lost rows. No file is overwritten."""
    reasons: dict[Origin | None, list[str]] = defaultdict(list)
    for problem in problems:
        reasons[problem.origin].append(str(problem._replace(origin=None)))
    return [
        _write_new(folder, Path(table.sheet.name).stem, _as_csv(table, reasons))
        for table in tables
        if table.rejected.any()
    ]


def _as_csv(table: Table, reasons: dict[Origin | None, list[str]]) -> bytes:
    sheet, rows = table.sheet, np.flatnonzero(table.rejected)
    text = io.StringIO()
    writer = csv.writer(text, delimiter=sheet.delimiter or ",")
    writer.writerow(map(guard_formula, [LINE, PROBLEM, *sheet.headers]))
    for row, origin in zip(rows.tolist(), table.origins(rows), strict=True):
        values = [str(origin.line), "; ".join(reasons[origin]), *sheet.row(row)]
        writer.writerow(v if _NEGATIVE.fullmatch(v) else guard_formula(v) for v in values)
    return text.getvalue().encode(ENCODING)


def _write_new(folder: Path, stem: str, content: bytes) -> Path:
    for number in count(1):
        path = folder / f"{stem}.rejected{f'-{number}' if number > 1 else ''}.csv"
        try:
            with path.open("xb") as file:
                file.write(content)
            break
        except FileExistsError:
            if path.is_file() and path.read_bytes() == content:
                break
        except OSError as error:
            raise Refusal(
                f"Cannot write the rejected rows to {path}: {error.strerror}. Nothing was stored. "
                "Choose another folder with --rejected-dir."
            ) from None
    return path
