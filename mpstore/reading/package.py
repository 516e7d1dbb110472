"""Reads an exported package's sheets into rows, checking each value and each name."""

import csv
import json
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache, partial
from operator import itemgetter
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from mpstore.database import schema
from mpstore.database.package_layout import (
    DESCRIPTOR,
    LAYOUT,
    MARK,
    SHEETS,
    Column,
    Sheet,
    from_cell,
    linked,
)
from mpstore.database.rows import Row
from mpstore.errors import BadRecords, Origin, Problem, Refusal, some_of
from mpstore.output.csv_files import ENCODING, digest
from mpstore.records import items
from mpstore.records.fields import COUNT, RULES, SURVEY_RULES, Number, Rule
from mpstore.records.names import label_key, name_key, region_key
from mpstore.records.polymers import wording_key

_MOST_PROBLEMS = 1_000
_REMEMBERED = 65_536


class _Unusable(ValueError):
    """A header, its cell and what is wrong with it."""


class Package:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.problems: list[Problem] = []
        # Each sheet's rows so far, by their keys. A link's value is the row that it names.
        self.named: dict[Sheet, dict[Hashable, Row]] = {sheet: {} for sheet in SHEETS.values()}
        self._digests = _stated_digests(folder / DESCRIPTOR)

    def refuse(self, origin: Origin | None, field: str, value: object, reason: str) -> None:
        self.problems.append(Problem(origin, field, value, reason))
        if len(self.problems) >= _MOST_PROBLEMS:
            raise BadRecords(self.problems)

    def records(self, table: sa.Table) -> list[Row]:
        """A table's rows. Its parts are under "held", each by what tells it from the others."""
        sheet = SHEETS[table]
        names = [column.name for column in sheet.columns]
        rows = []
        for line, values in self._lines(sheet):
            row: Row = dict(
                zip(names, values, strict=True), origin=Origin(sheet.file, line), held={}
            )
            if sheet.key and self.named[sheet].setdefault(key_of(sheet, row), row) is not row:
                self._repeated(sheet, line)
            else:
                rows.append(row)
        if part := schema.PARTS.get(table):
            self._read_parts(SHEETS[part.table])
        return rows

    def require_unchanged(self) -> None:
        """A file that was cut short, or whose 007 a spreadsheet made 7, still reads as sound."""
        changed = [
            sheet.file
            for sheet in SHEETS.values()
            if self._digests.get(sheet.file) not in (None, digest(self.folder / sheet.file))
        ]
        if changed:
            raise Refusal(
                f"Nothing was imported, because {some_of(changed)} changed after the export. Use"
                f' an untouched copy; or, to accept your own edits, delete the file\'s "hash" line'
                f" from {DESCRIPTOR}."
            )

    def _read_parts(self, sheet: Sheet) -> None:
        for line, (owner, part, *rest) in self._lines(sheet):
            key = part["id"] if isinstance(part, dict) else part
            if key in owner["held"]:
                self._repeated(sheet, line)
            owner["held"][key] = rest[0] if rest else None

    def _repeated(self, sheet: Sheet, line: int) -> None:
        reason = "are those of an earlier row"
        self.refuse(Origin(sheet.file, line), ", ".join(sheet.key_headers), None, reason)

    def _lines(self, sheet: Sheet) -> Iterator[tuple[int, list[Any]]]:
        """Each row's values. One with a fault is kept if it has a key, for others to name."""
        lines = _cells(self.folder / sheet.file)
        _, headers = next(lines, (0, []))
        for mark, name in ((";", "semicolons"), ("\t", "tabs")):
            if len(headers) == 1 and mark in headers[0]:
                raise Refusal(
                    f"{sheet.file} has {name} between its cells, as if a spreadsheet had saved it"
                    " again. Use an untouched copy, or save it with commas."
                )
        if sorted(headers) != sorted(sheet.headers):
            raise Refusal(
                f"{sheet.file} should have the columns {', '.join(sheet.headers)}, between commas."
                f" It has: {some_of(headers, 40) or 'none'}."
            )
        readers = [
            (
                lru_cache(_REMEMBERED)(self._reader(sheet, column)),
                itemgetter(*map(headers.index, sheet.headers_of(column))),
            )
            for column in sheet.columns
        ]
        for line, cells in lines:
            if len(cells) != len(headers):
                reason = f"has {len(cells)} cells, not {len(headers)}"
                self.refuse(Origin(sheet.file, line), "the row", None, reason)
                continue
            try:
                values = [read(pick(cells)) for read, pick in readers]
            except _Unusable:
                values, is_named = [], bool(sheet.key)
                for column, (read, pick) in zip(sheet.columns, readers, strict=True):
                    try:
                        values.append(read(pick(cells)))
                    except _Unusable as fault:
                        self.refuse(Origin(sheet.file, line), *fault.args)
                        values.append(None)
                        is_named &= column.name not in sheet.key
                if not is_named:
                    continue
            yield line, values

    def _reader(self, sheet: Sheet, column: Column) -> Callable[[Any], Any]:
        other = linked(column)
        if other is None:
            return partial(_value, next(iter(sheet.headers_of(column))), column)

        def row_named(cells: str | tuple[str, ...]) -> Row | None:
            texts = dict(
                zip(other.key_headers, [cells] if isinstance(cells, str) else cells, strict=True)
            )
            last_header, last_cell = next(reversed(texts.items()))
            if column.nullable and not last_cell:
                return None
            if (row := self._find(other, texts)) is None:
                value = ", ".join(filter(None, texts.values()))
                raise _Unusable(last_header, value, f"is not in {other.file}")
            return row

        return row_named

    def _find(self, sheet: Sheet, texts: dict[str, str]) -> Row | None:
        key = {}
        for column in (sheet.table.c[name] for name in sheet.key):
            if other := linked(column):
                key[column.name] = self._find(other, texts)
            else:
                (header,) = sheet.headers_of(column)
                key[column.name] = _value(header, column, texts[header])
        return self.named[sheet].get(key_of(sheet, key))


def text_key(table: sa.Table, column: str) -> Callable[[str], str]:
    """What makes two of a table's names the same."""
    if table is schema.polymer_names:
        return wording_key
    return {"label": label_key, "path": region_key}.get(column, name_key)


def key_of(sheet: Sheet, row: Row) -> Hashable:
    def part(name: str, value: Any) -> Hashable:
        if isinstance(value, str):
            return text_key(sheet.table, name)(value)
        return id(value) if isinstance(value, dict) else value

    return tuple(part(name, row[name]) for name in sheet.key)


def _value(header: str, column: Column, cell: str) -> Any:
    text = from_cell(cell, column)
    try:
        if text is None and not column.nullable:
            raise ValueError("is missing")
        return None if text is None else _rule(header, column)(text)
    except ValueError as error:
        raise _Unusable(header, cell, str(error)) from None


def _rule(header: str, column: Column) -> Rule:
    kind = column.type.python_type
    if kind is bool:
        return RULES["present"]
    if header == "item":
        return lambda text: items.item_code(RULES["item"](text))
    if rule := (SURVEY_RULES if column.table is schema.surveys else RULES).get(header):
        return rule
    if kind is str:
        return RULES[
            "name" if column.name in ("name", "label") and header != "wording" else "polymer"
        ]
    # A design's settings are checked together, later.
    return COUNT if kind is int else Number(0, 1e18)


def _cells(path: Path) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not blank, with the line that it starts on."""
    line = 1
    try:
        with path.open(encoding=ENCODING, newline="") as file:
            reader = csv.reader(file, strict=True)
            for cells in reader:
                if any(cells):
                    yield line, cells
                line = reader.line_num + 1
    except FileNotFoundError:
        raise Refusal(f"The package lacks {path.name}. Get a whole copy of it.") from None
    except UnicodeDecodeError:
        raise Refusal(f"{path.name} is not UTF-8. Use the file as it was exported.") from None
    except csv.Error as error:
        raise Refusal(f"{path.name}, line {line}: is not sound CSV ({error}).") from None


def _stated_digests(path: Path) -> dict[str, str | None]:
    """The files are always ours by name: no path or address in the descriptor is followed."""
    if not path.is_file():
        raise Refusal(f"There is no {path}. Give the folder that `mpstore export` wrote.")
    try:
        descriptor = json.loads(path.read_text(encoding=ENCODING))
        layout = descriptor[MARK]
        digests = {one["path"]: one.get("hash") for one in descriptor["resources"]}
    except ValueError as error:
        raise Refusal(f"{path} is not sound JSON: {error}.") from None
    except KeyError, TypeError:
        raise Refusal(
            f"{path} was not written by `mpstore export`. Import its CSV files one by one, as with"
            " `mpstore import surveys FILE`."
        ) from None
    if layout != LAYOUT:
        raise Refusal(f"{path} is from a newer mpstore: upgrade the mpstore program.")
    return digests
