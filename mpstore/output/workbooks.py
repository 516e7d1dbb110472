"""Workbooks for other programs."""

import io
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

lazy import xlsxwriter

from mpstore.errors import Refusal

MOST_ROWS = 1_048_576


def write_workbook(path: Path, sheets: Mapping[str, Iterable[Sequence[object]]]) -> None:
    """Each sheet's first row is its header. Text stays text, whatever it looks like."""
    content = io.BytesIO()  # so that a failed write is an OSError, as for any other file
    with xlsxwriter.Workbook(content, {"constant_memory": True}) as workbook:
        for title, rows in sheets.items():
            sheet = workbook.add_worksheet(title)
            sheet.freeze_panes(1, 0)
            for line, row in enumerate(rows):
                if line == MOST_ROWS:
                    raise Refusal(
                        f"{title} would have over {line:,} rows, more than a sheet holds."
                    )
                for column, value in enumerate(row):
                    if isinstance(value, int | float):
                        sheet.write_number(line, column, value)
                    elif value:
                        sheet.write_string(line, column, str(value))
    path.write_bytes(content.getvalue())
