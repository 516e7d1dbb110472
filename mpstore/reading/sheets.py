"""A sheet in memory. Each distinct text is held once, so that it is also parsed only once."""

import datetime as dt
import hashlib
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, count, islice
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mpstore.errors import Refusal
from mpstore.records.formulas import unguard_formula

MOST_ROWS = 5_000_000
MOST_COLUMNS = 2_000
MOST_CELLS = 100_000_000
# Few enough rows to be freed before the garbage collector looks at them.
CHUNK = 500
SHIFTED = "has more cells than the header, so its values may have shifted"

type Integers = NDArray[np.integer[Any]]
type Mask = NDArray[np.bool_]


class Column(NamedTuple):
    """The distinct values of a column, and which of them each row holds."""

    values: list[Any]
    codes: Integers

    def at(self, rows: Integers) -> list[Any]:
        values: list[Any] = np.fromiter(self.values, dtype=object)[self.codes[rows]].tolist()
        return values

    def where(self, test: Callable[[Any], object]) -> Mask:
        answers = [bool(test(value)) for value in self.values]
        if len(set(answers)) == 1:
            return np.full(len(self.codes), answers[0])
        return np.asarray(np.array(answers, dtype=bool)[self.codes])

    def map(self, change: Callable[[Any], Any]) -> Column:
        """Each value changed, and those that became equal merged. None stays None."""
        ids: dict[Hashable, int] = defaultdict(count().__next__)
        merged = [ids[None if value is None else change(value)] for value in self.values]
        if len(ids) == len(merged):
            return Column(list(ids), self.codes)
        return Column(list(ids), np.array(merged, dtype=np.int32)[self.codes])


def constant(value: object, rows: int) -> Column:
    return Column([value], np.zeros(rows, dtype=np.int32))


def group_rows(*columns: Column) -> tuple[Integers, Integers]:
    """Number the combinations of values. Returns each group's first row, and each row's group."""
    rows = len(columns[0].codes)
    varied = [column for column in columns if len(column.values) > 1]
    # Like rows mostly come in runs, and sorting one row of each run is enough.
    changes = np.zeros(rows, dtype=bool)
    changes[:1] = True
    for column in varied:
        changes[1:] |= column.codes[1:] != column.codes[:-1]
    starts = np.flatnonzero(changes)
    groups = np.zeros(len(starts), dtype=np.int64)
    first = np.arange(min(rows, 1))
    for column in varied:
        key = groups * len(column.values) + column.codes[starts]
        _, first, groups = np.unique(key, return_index=True, return_inverse=True)
    return starts[first], np.repeat(groups, np.diff(starts, append=rows))


def paired(*columns: Column) -> Column:
    """Each row's values, as a tuple."""
    first, groups = group_rows(*columns)
    return Column(list(zip(*(column.at(first) for column in columns), strict=True)), groups)


def tidy(text: str) -> str:
    return unguard_formula(text.strip().strip("\ufeff\u200b").strip())


class Joined(NamedTuple):
    """Where a column was looked up."""

    name: str
    delimiter: str | None
    # Whether one of its rows serves several, so that a count from it would be multiplied.
    repeated: bool


@dataclass
class Sheet:
    """The rows below a header, without the empty ones."""

    name: str
    headers: list[str]
    header_line: int
    texts: list[str]  # the first is ""
    cells: Integers  # rows × columns, as indexes into `texts`
    lines: Integers
    delimiter: str | None = None  # None where the cells had types of their own
    # The rows that cannot be trusted, by the reason.
    faults: dict[str, Mask] = field(default_factory=dict)
    # The row, and its number of cells, that alone has fewer than the header.
    cut_short: tuple[int, int] | None = None
    # The lines whose cell shares its value with others that it is merged with, by column.
    merged: dict[int, list[int]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    joined: dict[int, Joined] = field(default_factory=dict)
    # The columns in which a frame has missing values, which may have been empty or NA.
    gaps: frozenset[int] = frozenset()
    # The lines that stand for a sample with no particle.
    without_particles: tuple[int, ...] = ()
    # The titles of a workbook's other sheets.
    other_pages: list[str] = field(default_factory=list)

    def only(self, rows: Mask) -> Sheet:
        cut = self.cut_short
        return replace(
            self,
            cells=self.cells[rows],
            lines=self.lines[rows],
            faults={reason: mask[rows] for reason, mask in self.faults.items()},
            cut_short=(int(rows[: cut[0]].sum()), cut[1]) if cut and rows[cut[0]] else None,
            notes=list(self.notes),
        )

    def column(self, index: int) -> Column:
        cells = np.ascontiguousarray(self.cells[:, index])
        if len(cells) < len(self.texts):
            used, codes = np.unique(cells, return_inverse=True)
        else:
            present = np.zeros(len(self.texts), dtype=bool)
            present[cells] = True
            used, codes = np.flatnonzero(present), (present.cumsum() - 1)[cells]
        return Column([self.texts[text] for text in used.tolist()], codes)

    def digest(self) -> str:
        content = hashlib.sha256("\0".join(self.texts).encode(errors="replace"))
        content.update(np.ascontiguousarray(self.cells).tobytes())
        return content.hexdigest()[:32] if self.cells.size else ""

    def row(self, index: int) -> list[str]:
        return [self.texts[text] for text in self.cells[index].tolist()]


class SheetBuilder:
    """Takes rows a few at a time, so that a long file never exists as Python lists."""

    def __init__(self, name: str, header: Sequence[str], header_line: int) -> None:
        self.name, self.header, self.header_line = name, list(header), header_line
        self._ids: dict[str, int] = defaultdict(count(1).__next__, {"": 0})
        self._cells: list[Integers] = []
        self._lengths: list[Integers] = []
        self._lines: list[Integers] = []
        self._width = len(header)
        self.rows = 0

    def add(self, rows: Sequence[Sequence[str]], lines: Integers) -> None:
        lengths = np.fromiter(map(len, rows), np.int32, len(rows))
        self.add_cells(list(chain.from_iterable(rows)), lengths, lines)

    def add_cells(self, cells: Sequence[str], lengths: Integers, lines: Integers) -> None:
        """Rows of these lengths, end to end."""
        self.rows += len(lengths)
        self._width = max(self._width, int(lengths.max()))
        check_size(self.name, self.rows, self._width)
        # The quickest way to look up many. With fewer than two, it would give no tuple.
        ids = itemgetter(*cells, "", "")(self._ids)
        self._cells.append(np.fromiter(ids, np.int32, len(cells)))
        self._lengths.append(lengths)
        self._lines.append(lines)

    def finish(self, delimiter: str | None = None) -> Sheet:
        none = np.zeros(0, dtype=np.int32)
        flat, lengths, lines = (
            np.concatenate([none, *parts]) for parts in (self._cells, self._lengths, self._lines)
        )
        self._cells.clear()
        texts, flat = Column(list(self._ids), flat).map(tidy)
        if len(flat) == self.rows * self._width:
            cells = flat.reshape(self.rows, self._width)
        else:
            cells = np.zeros((self.rows, self._width), dtype=np.int32)
            cells[np.arange(self._width) < lengths[:, None]] = flat
        headers = [tidy(header) for header in self.header]
        keep = cells.any(axis=1) & ~_repeats_of(headers, texts, cells)
        if not keep.all():
            cells, lengths, lines = cells[keep], lengths[keep], lines[keep]
        # A delimiter at the end of every row is harmless; one more cell in a few rows is not.
        usual = max(len(headers), int(np.bincount(lengths, minlength=1).argmax()))
        overlong = cells[:, len(headers) :].any(axis=1) | (lengths > usual)
        shifted = f'{SHIFTED}. Quote any cell that holds a "{delimiter}"'
        short = np.flatnonzero(lengths < len(headers)).tolist()
        headers += [""] * (self._width - len(headers))
        return Sheet(
            self.name,
            headers,
            self.header_line,
            texts,
            cells,
            lines,
            delimiter,
            {shifted: overlong},
            (short[0], int(lengths[short[0]])) if len(short) == 1 else None,
        )


def typed_sheet(name: str, header: list[str], line: int, rows: Iterator[Sequence[str]]) -> Sheet:
    builder = SheetBuilder(name, header, line)
    while chunk := list(islice(rows, CHUNK)):
        first = line + builder.rows + 1
        builder.add(chunk, np.arange(first, first + len(chunk)))
    return builder.finish()


def cell_text(value: object) -> str:
    """A typed value as a clean file would write it."""
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{value:.15g}"
    if isinstance(value, dt.datetime):
        return value.date().isoformat()
    return "" if value is None else str(value)


def _repeats_of(headers: list[str], texts: list[str], cells: Integers) -> Mask:
    """The header again, as where files were pasted together."""
    wanted = set(headers)
    ids = {text: index for index, text in enumerate(texts) if text in wanted}
    if len(ids) < len(wanted):
        return np.zeros(len(cells), dtype=bool)
    same: Mask = (cells[:, : len(headers)] == [ids[header] for header in headers]).all(axis=1)
    return same


def check_size(name: str, rows: int, columns: int) -> None:
    for size, most, what in (
        (rows, MOST_ROWS, "rows"),
        (columns, MOST_COLUMNS, "columns"),
        (rows * columns, MOST_CELLS, "cells"),
    ):
        if size > most:
            raise Refusal(
                f"{name} has more than {most:,} {what}, the most that one file may hold. "
                "Delete what is not needed, or split it."
            )
