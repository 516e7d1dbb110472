"""From a text file, a workbook or a data frame to a sheet, starting at its header."""

import codecs
import csv
import datetime as dt
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, chain, islice
from pathlib import Path
from typing import Any

import numpy as np
lazy import pandas as pd
lazy import python_calamine as calamine

from mpstore.errors import Refusal, some_of
from mpstore.reading.options import Options
from mpstore.reading.sheets import Sheet, SheetBuilder, check_size
from mpstore.records.names import name_key

type Source = str | os.PathLike[str] | pd.DataFrame
# How many of a row's cells are headers that the import knows.
type HeaderScore = Callable[[Sequence[str]], int]
type Progress = Callable[[str], None]

MOST_TEXT_MB = 500
MOST_WORKBOOK_MB = 50
LINES_ABOVE_HEADER = 50
PROGRESS_ROWS = 250_000
_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_DELIMITERS = ",;\t|"
# Few enough rows to be freed before the garbage collector looks at them.
_CHUNK = 500
_LINE_BREAK = re.compile(r"\r\n|\r|\n")


def read_file(path: Path, name: str, options: Options, score: HeaderScore, say: Progress) -> Sheet:
    workbook = path.suffix.lower() in _WORKBOOKS
    most = MOST_WORKBOOK_MB if workbook else MOST_TEXT_MB
    try:
        if path.stat().st_size > most * 1_000_000:
            raise Refusal(f"{name} is over {most} MB, the most that one file may hold. Split it.")
        if workbook:
            return _read_workbook(path, name, options.sheet, score)
        return _read_text(path, name, options.encoding or "utf-8", score, say)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror or error}.") from None


def read_frame(frame: pd.DataFrame, name: str) -> Sheet:
    """Lines are numbered as in the frame's CSV file: its first row is line 2."""
    if any(frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    check_size(name, *frame.shape)
    columns = []
    for _, series in frame.items():
        codes, values = series.factorize()
        texts = [*map(cell_text, values.tolist()), ""]  # a missing value is -1
        columns.append(map(texts.__getitem__, codes.tolist()))
    header = [cell_text(label) for label in frame.columns]
    return _typed_sheet(name, header, 1, zip(*columns, strict=True))


def cell_text(value: object) -> str:
    """A typed value as a clean file would write it."""
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{value:.15g}"
    if isinstance(value, dt.datetime):
        return value.date().isoformat()
    return "" if value is None else str(value)


def _read_text(path: Path, name: str, encoding: str, score: HeaderScore, say: Progress) -> Sheet:
    try:
        utf8 = codecs.lookup(encoding).name == "utf-8"
        with path.open(encoding="utf-8-sig" if utf8 else encoding, newline="") as file:
            return _read_lines(file, name, score, say)
    except LookupError:
        raise Refusal(f"--encoding {encoding} is unknown. Try cp1252 or utf-16.") from None
    except UnicodeError:
        raise Refusal(
            f"{name} is not {encoding} text. Save it as CSV UTF-8 or as .xlsx, or name its "
            "encoding: --encoding cp1252 for Excel's plain CSV, --encoding utf-16 for "
            '"Unicode text".'
        ) from None


def _read_lines(file: Iterator[str], name: str, score: HeaderScore, say: Progress) -> Sheet:
    head = list(islice(file, LINES_ABOVE_HEADER + 1))
    if any("\0" in line for line in head):
        raise UnicodeError
    if head and head[0].startswith(codecs.BOM_UTF8.decode("latin-1")):
        raise Refusal(f"{name} is marked as UTF-8 text. Import it without --encoding.")
    delimiter, above = _find_header_line(head, name, score)
    reader = csv.reader(
        chain(head[above:], file), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    rows: list[list[str]] = []
    done = above
    try:
        builder = SheetBuilder(name, next(reader, []), above + 1)
        while True:
            done, rows = above + reader.line_num, []
            rows.extend(islice(reader, _CHUNK))
            if not rows:
                break
            one_line_each = above + reader.line_num - done == len(rows)
            lines = np.arange(done + 1, done + 1 + len(rows))
            builder.add(rows, lines if one_line_each else np.array(_first_lines(rows, done)[:-1]))
            if builder.rows % PROGRESS_ROWS == 0:
                say(f"{name}: read {builder.rows:,} rows")
    except csv.Error as error:
        raise Refusal(
            f"{name}, line {_first_lines(rows, done)[-1]}: a quotation mark is not closed where "
            f"its cell ends, or the cell is far too long ({error}). Mend that line."
        ) from None
    return _noting_title(
        builder.finish(delimiter), (line.strip(_DELIMITERS + ' "\r\n') for line in head[:above])
    )


def _find_header_line(head: list[str], name: str, score: HeaderScore) -> tuple[str, int]:
    """The delimiter and the line that give the most known headers; failing that, the most cells."""
    best, found = (0, 0), (_DELIMITERS[0], 0)
    for above, line in enumerate(head):
        for delimiter in _DELIMITERS:
            check_size(name, 0, line.count(delimiter) // 2)
            try:
                cells = next(csv.reader(head[above:], delimiter=delimiter, skipinitialspace=True))
            except csv.Error:
                continue
            if (merit := _merit(cells, score)) > best:
                best, found = merit, (delimiter, above)
    return found


def _merit(cells: Sequence[str], score: HeaderScore) -> tuple[int, int]:
    known = score(cells)
    return known, 0 if known else sum(bool(cell.strip()) for cell in cells)


def _first_lines(rows: list[list[str]], done: int) -> list[int]:
    """Where each row starts, and the next one, when cells hold line breaks."""
    heights = (1 + len(_LINE_BREAK.findall(" ".join(row))) for row in rows)
    return list(accumulate(heights, initial=done + 1))


def _noting_title(sheet: Sheet, above: Iterable[str]) -> Sheet:
    if skipped := sum(map(bool, above)):
        sheet.notes.append(
            f"The header is on line {sheet.header_line}. Lines of text above it were not read: "
            f"{skipped}."
        )
    return sheet


def _read_workbook(path: Path, name: str, wanted: str | None, score: HeaderScore) -> Sheet:
    merges = path.suffix.lower() != ".ods"  # calamine cannot tell the merged cells of that format

    try:
        with calamine.CalamineWorkbook.from_path(path) as workbook:
            titles = [
                about.name
                for about in workbook.sheets_metadata
                if about.typ == calamine.SheetTypeEnum.WorkSheet
                and (wanted or about.visible == calamine.SheetVisibleEnum.Visible)
            ]
            chosen = [t for t in titles if not wanted or name_key(t) == name_key(wanted)]
            if not chosen:
                raise Refusal(f'{name} has no sheet "{wanted}". It has: {some_of(titles)}.')
            pages = {
                title: workbook.get_sheet_by_name(title, load_merged_cells=merges)
                for title in chosen
            }
            heads = {
                title: _page_rows(page, name, LINES_ABOVE_HEADER + 1)
                for title, page in pages.items()
            }
            title = _only_table(name, heads, score)
            rows = _page_rows(pages[title], name)
            ranges = pages[title].merged_cell_ranges if merges else []
    except calamine.CalamineError as error:
        raise Refusal(
            f"{name} cannot be read as a workbook ({error}). Save it again as .xlsx, without a "
            "password or stray cells far from the table. If it is text, give it the ending .csv."
        ) from None
    head = heads[title] or [[]]
    above = max(range(len(head)), key=lambda index: _merit(head[index], score))
    merged = _fill_merged(rows, [span for span in ranges if span[0][0] > above])
    sheet = _typed_sheet(name, head[above], above + 1, iter(rows[above + 1 :]))
    sheet.merged = merged
    if others := [other for other in titles if other != title]:
        sheet.notes.append(f'Read the sheet "{title}", and not: {some_of(others)}.')
    return _noting_title(sheet, ("".join(row) for row in head[:above]))


def _page_rows(page: Any, name: str, most: int | None = None) -> list[list[str]]:
    check_size(name, page.total_height, page.total_width)
    # An error such as #DIV/0! would otherwise pass for an empty cell.
    rows = page.to_python(skip_empty_area=False, nrows=most, preserve_errors=True)
    return [[cell_text(getattr(cell, "value", cell)) for cell in row] for row in rows]


def _only_table(name: str, heads: dict[str, list[list[str]]], score: HeaderScore) -> str:
    merits = {
        title: max((_merit(row, score) for row in rows), default=(0, 0))
        for title, rows in heads.items()
    }
    tables = [title for title, (known, _) in merits.items() if known > 1]
    if len(tables) > 1:
        raise Refusal(
            f"{name} has several sheets that could be meant: {some_of(tables)}. "
            f'Import each by itself, such as with --sheet "{tables[0]}".'
        )
    return max(merits, key=merits.__getitem__)


def _fill_merged(
    rows: list[list[str]], ranges: list[tuple[tuple[int, int], tuple[int, int]]]
) -> dict[int, list[int]]:
    """Give a cell that is merged downwards to each of its rows. Returns their lines, by column."""
    lines: dict[int, list[int]] = {}
    for (top, left), (bottom, _) in ranges:
        for index in range(top + 1, min(bottom + 1, len(rows))):
            if left < len(rows[top]) and rows[top][left]:
                rows[index][left] = rows[top][left]
                lines.setdefault(left, []).append(index + 1)
    return lines


def _typed_sheet(name: str, header: list[str], line: int, rows: Iterator[Sequence[str]]) -> Sheet:
    builder = SheetBuilder(name, header, line)
    while chunk := list(islice(rows, _CHUNK)):
        first = line + builder.rows + 1
        builder.add(chunk, np.arange(first, first + len(chunk)))
    return builder.finish()
