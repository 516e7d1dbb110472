"""Every record, as a Frictionless data package."""

import datetime as dt
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from mpstore.activity import each
from mpstore.database.package_layout import (
    DESCRIPTOR,
    LAYOUT,
    MARK,
    RESOURCES,
    Column,
    Resource,
    linked,
    may_be_blank,
    to_cell,
)
from mpstore.errors import Refusal
from mpstore.output.csv_files import digest, write_csv
from mpstore.records.fields import as_note
from mpstore.records.kinds import checked

_TYPES = {int: "integer", float: "number", bool: "boolean", str: "string", dt.date: "date"}
_ROWS_AT_ONCE = 20_000
_TEXTS = frozendict(title=as_note, author=as_note)

# For each resource that others refer to: the cells that name each id.
type Names = dict[Resource, dict[int | None, tuple[object, ...]]]


def credits_of(title: str | None, authors: Sequence[str], licence: str | None) -> dict[str, Any]:
    """As a descriptor states them. A licence is an id, such as CC-BY-4.0, or an address."""
    credit: dict[str, Any] = {"title": checked("title", title, _TEXTS)} if title else {}
    if authors:
        credit["contributors"] = [
            {"title": checked("author", a, _TEXTS), "role": "author"} for a in authors
        ]
    if licence and re.fullmatch(r"https?://\S+", licence):
        credit["licenses"] = [{"path": licence}]
    elif licence and re.fullmatch(r"[-\w.]+", name := "-".join(licence.split()), re.ASCII):
        credit["licenses"] = [{"name": name}]
    elif licence:
        raise Refusal(f'"{licence}" is no licence\'s id, such as CC-BY-4.0, nor its web address.')
    return credit


def write_package(
    connection: sa.Connection, folder: Path, credit: dict[str, Any]
) -> dict[str, int]:
    """Returns the number of rows in each file."""
    referred_to = {linked(column) for resource in RESOURCES.values() for column in resource.columns}
    names: Names = {s: {None: (None,) * len(s.key_headers)} for s in referred_to if s}
    resources, sizes = [], {}
    for resource in RESOURCES.values():
        path = folder / resource.file
        count = sa.select(sa.func.count()).select_from(resource.table)
        size = sizes[resource.file] = connection.execute(count).scalar_one()
        rows = each(f"Writing {path.name}", _rows(connection, resource, names), size)
        write_csv(path, resource.headers, rows)
        resources.append(_described(resource, digest(path)))
    descriptor = {
        "profile": "tabular-data-package",
        "name": "mpstore-records",
        "title": "Beach plastic monitoring records, exported from mpstore",
        "description": (
            "Text that starts like a spreadsheet formula has an apostrophe put before it."
            " A lone apostrophe is empty text, as distinct from a missing value."
        ),
        **credit,
        MARK: LAYOUT,
        "resources": resources,
    }
    text = json.dumps(descriptor, indent=2, ensure_ascii=False)
    (folder / DESCRIPTOR).write_text(text + "\n", encoding="utf-8")
    return sizes


def _rows(connection: sa.Connection, resource: Resource, names: Names) -> Iterator[list[object]]:
    """In the order in which they were stored, which tells a site's latest undated campaign."""
    table = resource.table
    # Where two links bring the same header, as a visit and its quadrant do, the first holds it.
    brought = [header for column in resource.columns for header in resource.headers_of(column)]
    places = [brought.index(header) for header in resource.headers]
    key_places = [brought.index(header) for header in resource.key_headers]
    sources = [(c, names[other] if (other := linked(c)) else None) for c in resource.columns]
    query = sa.select(table.c.get("id", sa.null()), *(c.label(None) for c in resource.columns))
    query = query.order_by(*table.primary_key).execution_options(yield_per=_ROWS_AT_ONCE)
    own_names = names.get(resource)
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


def _described(resource: Resource, file_digest: str) -> dict[str, Any]:
    fields: dict[str, dict[str, Any]] = {}
    foreign_keys = []
    for column in resource.columns:
        headers = resource.headers_of(column)
        for header, source in headers.items():
            fields.setdefault(header, _field(header, source, column, alone=len(headers) == 1))
        # A foreign key cannot be partly empty, as that of a particle without a quadrant would be.
        if (other := linked(column)) and (len(headers) == 1 or not column.nullable):
            reference = {"resource": other.table.name, "fields": list(headers)}
            foreign_keys.append({"fields": list(headers), "reference": reference})
    described: dict[str, Any] = {"fields": list(fields.values())}
    if resource.key and not any(resource.table.c[name].nullable for name in resource.key):
        described["primaryKey"] = list(resource.key_headers)
    if foreign_keys:
        described["foreignKeys"] = foreign_keys
    return {
        "profile": "tabular-data-resource",
        "name": resource.table.name,
        "description": resource.table.info["doc"],
        "path": resource.file,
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
    if may_be_blank(source):
        field["missingValues"] = []
    elif not column.nullable:
        field["constraints"] = {"required": True}
    return field
