"""The rows that an import left out, as a file to mend and import again."""

import codecs
import csv
import io
import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from pathlib import Path

import numpy as np

from mpstore.errors import Origin, Problem, Refusal
from mpstore.reading.table import Table
from mpstore.reading.vocabulary import ADDED_TO_REJECTED, LINE, PROBLEM
from mpstore.records.formulas import guard_formula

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
    places = [
        index for index, header in enumerate(sheet.headers) if header not in ADDED_TO_REJECTED
    ]
    text = io.StringIO()
    # The delimiter bears on what 1.250 means, so it stays.
    writer = csv.writer(text, delimiter=sheet.delimiter or ",")
    # The added columns come first: a row that was too long must stay too long.
    headers = [sheet.headers[index] for index in places if index < sheet.header_width]
    added = [LINE, PROBLEM, *table.to_carry]
    writer.writerow(map(guard_formula, [*added, *headers]))
    for row, origin in zip(rows.tolist(), table.origins(rows), strict=True):
        cells = sheet.row(row)
        values = [str(origin.line), "; ".join(reasons[origin]), *table.to_carry.values()]
        cut = sheet.cut_short[1] if sheet.cut_short and sheet.cut_short[0] == row else len(cells)
        values += [cells[index] for index in places if index < cut]
        while len(values) > len(added) + len(headers) and not values[-1]:
            values.pop()
        writer.writerow(v if _NEGATIVE.fullmatch(v) else guard_formula(v) for v in values)
    # It is imported with the options of the original, so it must be in the same encoding.
    if sheet.delimiter and codecs.lookup(table.options.encoding).name != "utf-8":
        return text.getvalue().encode(table.options.encoding, errors="replace")
    # Excel takes a file for UTF-8 only if it starts with this mark.
    return text.getvalue().encode("utf-8-sig")


def _write_new(folder: Path, stem: str, content: bytes) -> Path:
    for number in count(1):
        path = folder / f"{stem}.rejected{f'-{number}' * (number > 1)}.csv"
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
