"""Every record, as a Frictionless data package."""

import datetime as dt
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from mpstore.database import schema
from mpstore.database.package_layout import (
    DESCRIPTOR,
    IMPORTED,
    LAYOUT,
    MARK,
    SHEETS,
    Column,
    Sheet,
    linked,
    may_be_blank,
    to_cell,
)
from mpstore.output.csv_files import digest, write_csv

_TYPES = {int: "integer", float: "number", bool: "boolean", str: "string", dt.date: "date"}
_ROWS_AT_ONCE = 20_000

# For each sheet that others refer to: the cells that name each id.
type Names = dict[Sheet, dict[int | None, tuple[object, ...]]]


def write_package(connection: sa.Connection, folder: Path) -> dict[str, int]:
    """Returns the number of rows in each file."""
    referred_to = {linked(column) for sheet in SHEETS.values() for column in sheet.columns}
    names: Names = {s: {None: (None,) * len(s.key_headers)} for s in referred_to if s}
    resources, sizes = [], {}
    for sheet in SHEETS.values():
        path = folder / sheet.file
        write_csv(path, sheet.headers, _rows(connection, sheet, names))
        count = sa.select(sa.func.count()).select_from(sheet.table)
        sizes[sheet.file] = connection.execute(count).scalar_one()
        resources.append(_resource(sheet, digest(path)))
    descriptor = {
        "profile": "tabular-data-package",
        "name": "mpstore-records",
        "title": "Beach plastic monitoring records, exported from mpstore",
        "description": (
            "Text that starts like a spreadsheet formula has an apostrophe put before it."
            " A lone apostrophe is empty text, as distinct from a missing value."
        ),
        MARK: LAYOUT,
        "resources": resources,
    }
    text = json.dumps(descriptor, indent=2, ensure_ascii=False)
    (folder / DESCRIPTOR).write_text(text + "\n", encoding="utf-8")
    return sizes


def _rows(connection: sa.Connection, sheet: Sheet, names: Names) -> Iterator[list[object]]:
    """In the order in which they were stored, which tells a site's latest undated campaign."""
    table = sheet.table
    # Where two links bring the same header, as a visit and its quadrant do, the first holds it.
    brought = [header for column in sheet.columns for header in sheet.headers_of(column)]
    places = [brought.index(header) for header in sheet.headers]
    key_places = [brought.index(header) for header in sheet.key_headers]
    sources = [(c, names[other] if (other := linked(c)) else None) for c in sheet.columns]
    query = sa.select(table.c.get("id", sa.null()), *map(_value, sheet.columns))
    query = query.order_by(*table.primary_key).execution_options(yield_per=_ROWS_AT_ONCE)
    own_names = names.get(sheet)
    for row_id, *values in connection.execute(query):
        cells: list[object] = []
        for value, (column, named) in zip(values, sources, strict=True):
            if named is None:
                cells.append(to_cell(value, column))
            else:
                cells += named[value]
        if own_names is not None:
            own_names[row_id] = tuple(cells[place] for place in key_places)
        yield cells if len(cells) == len(places) else [cells[place] for place in places]


def _value(column: Column) -> sa.ColumnElement[Any]:
    batch = schema.identifications.c.batch
    if column is IMPORTED:
        return batch.is_not(None)
    return sa.func.nullif(batch, "") if column is batch else column.label(None)


def _resource(sheet: Sheet, file_digest: str) -> dict[str, Any]:
    fields: dict[str, dict[str, Any]] = {}
    foreign_keys = []
    for column in sheet.columns:
        headers = sheet.headers_of(column)
        for header, source in headers.items():
            fields.setdefault(header, _field(header, source, column, alone=len(headers) == 1))
        # A foreign key cannot be partly empty, as that of a particle without a quadrant would be.
        if (other := linked(column)) and (len(headers) == 1 or not column.nullable):
            reference = {"resource": other.table.name, "fields": list(headers)}
            foreign_keys.append({"fields": list(headers), "reference": reference})
    described: dict[str, Any] = {"fields": list(fields.values())}
    if sheet.key and not any(sheet.table.c[name].nullable for name in sheet.key):
        described["primaryKey"] = list(sheet.key_headers)
    if foreign_keys:
        described["foreignKeys"] = foreign_keys
    return {
        "profile": "tabular-data-resource",
        "name": sheet.table.name,
        "description": sheet.table.info["doc"],
        "path": sheet.file,
        "hash": file_digest,
        "format": "csv",
        "mediatype": "text/csv",
        "encoding": "utf-8",
        "dialect": {"delimiter": ",", "doubleQuote": True, "skipInitialSpace": False},
        "schema": described,
    }


def _field(header: str, source: Column, column: Column, alone: bool) -> dict[str, Any]:
    field: dict[str, Any] = {
        "name": header,
        "type": _TYPES[source.type.python_type],
        "description": column.doc if alone else f"The {header}: see {source.table.name}.csv.",
    }
    if column is schema.identifications.c.batch:
        field["description"] = "The lab run of an imported row, if it was named."
    if may_be_blank(source):
        field["missingValues"] = []
    elif not column.nullable:
        field["constraints"] = {"required": True}
    return field
