"""From one page of a workbook to a sheet."""

import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile, is_zipfile

lazy import python_calamine as calamine

from mpstore.errors import Refusal, some_of
from mpstore.reading.cells import NO_RESULT
from mpstore.reading.formats import recognise_format
from mpstore.reading.header_row import LINES_ABOVE_HEADER, HeaderScore, merit, noting_title
from mpstore.reading.options import NeedsOptions, Options
from mpstore.reading.sheets import Sheet, cell_text, check_size, typed_sheet
from mpstore.reading.vocabulary import header_key
from mpstore.reading.xlsx_cells import WORKBOOK_PART, unsaved_formulas
from mpstore.records.names import name_key

type Span = tuple[tuple[int, int], tuple[int, int]]


def read_workbook(path: Path, name: str, options: Options, score: HeaderScore, kind: str) -> Sheet:
    try:
        with path.open("rb") as file, calamine.CalamineWorkbook.from_filelike(file) as workbook:
            return _read(workbook, path, name, options, score, kind)
    except (calamine.CalamineError, BadZipFile, ParseError, zlib.error) as error:
        raise Refusal(
            f"{name} cannot be read as a workbook ({error}). Save it again as .xlsx, without a "
            "password or stray cells far from the table."
        ) from None


class _Page:
    def __init__(
        self, workbook: Any, path: Path, title: str, name: str, score: HeaderScore
    ) -> None:
        self._name, self._unsaved, merges = name, {}, True
        if is_zipfile(path):
            with ZipFile(path) as archive:
                # calamine cannot tell the merged cells of .ods.
                merges = "content.xml" not in archive.namelist()
                if WORKBOOK_PART in archive.namelist():
                    self._unsaved = unsaved_formulas(archive, title, name)
        self._page = workbook.get_sheet_by_name(title, load_merged_cells=merges)
        self.merged: list[Span] = self._page.merged_cell_ranges if merges else []
        self.size = self._page.height, self._page.width
        self.head = self.rows(LINES_ABOVE_HEADER + 1) or [[]]
        self.merit, above = max((merit(row, score), -line) for line, row in enumerate(self.head))
        self.above, self.headers = -above, self.head[-above]

    def rows(self, most: int | None = None) -> list[list[str]]:
        check_size(self._name, self._page.total_height, self._page.total_width)
        # An error such as #DIV/0! would otherwise pass for an empty cell.
        cells = self._page.to_python(skip_empty_area=False, nrows=most, preserve_errors=True)
        rows = [[cell_text(getattr(cell, "value", cell)) for cell in row] for row in cells]
        for (row, column), address in self._unsaved.items():
            if row < len(rows) and column < len(rows[row]):
                rows[row][column] = NO_RESULT + address
        return rows


def _read(
    workbook: Any, path: Path, name: str, options: Options, score: HeaderScore, kind: str
) -> Sheet:
    kinds = {
        about.name: about.visible == calamine.SheetVisibleEnum.Visible
        for about in workbook.sheets_metadata
        if about.typ == calamine.SheetTypeEnum.WorkSheet
    }
    joined = set(map(name_key, options.join))
    titles = [
        title for title, visible in kinds.items() if visible and name_key(title) not in joined
    ]
    chosen = titles
    if wanted := options.sheet:
        chosen = [title for title in kinds if name_key(title) == name_key(wanted)]
    if not chosen:
        raise Refusal(f'{name} has no sheet "{wanted or "to read"}". It has: {some_of(kinds)}.')
    pages = {title: _Page(workbook, path, title, name, score) for title in chosen}
    joins = {title: recognise_format(kind, page.headers).joins for title, page in pages.items()}
    title = _only_table(name, {t: pages[t] for t in pages if joins[t]} or pages, options)
    joined.update(map(name_key, joins[title]))
    page = pages[title]
    rows = page.rows()
    merged = _fill_merged(rows, [span for span in page.merged if span[0][0] > page.above])
    sheet = typed_sheet(name, page.headers, page.above + 1, iter(rows[page.above + 1 :]))
    sheet.merged = merged
    sheet.other_pages = [other for other in kinds if other != title]
    if others := [other for other in titles if other != title and name_key(other) not in joined]:
        sheet.notes.append(f'Read the sheet "{title}", and not: {some_of(others)}.')
    return noting_title(sheet, ("".join(row) for row in page.head[: page.above]))


def _only_table(name: str, pages: dict[str, _Page], options: Options) -> str:
    """Among those that have the columns that the user names, if any does."""
    named = set(filter(None, map(header_key, options.columns.values())))
    having = {t: page for t, page in pages.items() if named <= set(map(header_key, page.headers))}
    pages = having or pages
    tables = [title for title, page in pages.items() if page.merit[0] > 1]
    if len(tables) > 1:
        largest = max(tables, key=lambda title: pages[title].size)
        raise NeedsOptions(
            f"{name} has several sheets that could be meant: {some_of(tables)}. "
            f'Import each by itself, such as with --sheet "{largest}".',
            Options(sheet=largest),
        )
    return max(pages, key=lambda title: pages[title].merit)


def _fill_merged(rows: list[list[str]], spans: Sequence[Span]) -> dict[int, list[int]]:
    """Give a cell that is merged downwards to each of its rows.

    Returns, by column, the lines of the cells that have no value of their own alone.
    """
    lines: dict[int, list[int]] = {}
    for (top, left), (bottom, right) in spans:
        if top < len(rows) and left < len(rows[top]) and rows[top][left]:
            below = range(top + 1, min(bottom + 1, len(rows)))
            for index in below:
                rows[index][left] = rows[top][left]
            for column in range(left, min(right + 1, len(rows[top]))):
                shared = (top, *below) if right > left else below
                lines.setdefault(column, []).extend(index + 1 for index in shared)
    return lines
