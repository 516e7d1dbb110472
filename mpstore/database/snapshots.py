"""A record whole: its row with its parts, such as a survey with its counts.

A snapshot holds the parts under "parts", as one list for each of their columns.
"""

import datetime as dt
import json
from collections.abc import Iterable, Sequence
from typing import Any

import sqlalchemy as sa

from mpstore.database.rows import Row, among, insert_columns
from mpstore.database.schema import PARTS


def add_parts(connection: sa.Connection, table: sa.Table, rows: Iterable[Row]) -> None:
    """Give each stored row its parts."""
    part = PARTS.get(table)
    lacking = {row["id"]: row for row in rows if "parts" not in row} if part else {}
    if not part or not lacking:
        return
    for row in lacking.values():
        row["parts"] = [[] for _ in part.columns]
    owned = among(part.table.c[part.owner], lacking)
    query = sa.select(*part.table.c[part.owner, *part.columns]).where(owned)
    for owner, *values in connection.execute(query):
        for column, value in zip(lacking[owner]["parts"], values, strict=True):
            column.append(value)


def insert_parts(connection: sa.Connection, table: sa.Table, rows: Sequence[Row]) -> None:
    if (part := PARTS.get(table)) is None:
        return
    columns: dict[str, list[Any]] = {name: [] for name in (part.owner, *part.columns)}
    owners, *others = columns.values()
    for row in rows:
        if parts := row.get("parts"):
            owners.extend([row["id"]] * len(parts[0]))
            for column, values in zip(others, parts, strict=True):
                column.extend(values)
    if owners:
        insert_columns(connection, part.table, columns)


def differing(old: Row, new: Row) -> list[str]:
    """The names in `new` whose values are not those in `old`. Parts may come in any order."""
    return [
        name
        for name, value in new.items()
        if (_as_set(value) != _as_set(old[name]) if name == "parts" else value != old.get(name))
    ]


def _as_set(parts: list[list[Any]]) -> set[tuple[Any, ...]]:
    return set(zip(*parts, strict=True))


def to_text(snapshot: Row | None) -> str | None:
    return None if snapshot is None else json.dumps(snapshot, default=str, ensure_ascii=False)


def from_text(table: sa.Table, text: str | None) -> Row | None:
    if text is None:
        return None
    snapshot: Row = json.loads(text)
    for column in table.c:
        # One from an earlier format lacks the columns added since.
        value = snapshot.setdefault(column.name, None)
        if value and isinstance(column.type, sa.Date):
            snapshot[column.name] = dt.date.fromisoformat(value)
    return snapshot
