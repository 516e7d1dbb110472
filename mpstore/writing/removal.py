"""Removing records, with those that depend on them."""

from collections.abc import Iterator, Sequence

import sqlalchemy as sa

from mpstore.database import schema
from mpstore.database.lookup import by_id
from mpstore.database.rows import Row, among, fetch
from mpstore.errors import Refusal
from mpstore.records import kinds
from mpstore.records.words import counted
from mpstore.writing.ledger import Change

# They only describe the record that they refer to, and go with it unasked.
DETAILS = tuple(schema.table_of(kind) for kind in kinds.KINDS if kind.cell_of)
_OWNERS = {part.table: (owner, part.owner) for owner, part in schema.PARTS.items()}


def dependants(
    connection: sa.Connection, table: sa.Table, ids: Sequence[int]
) -> Iterator[tuple[sa.Table, Row, int]]:
    """Each record that refers to one of these, with its table and the id that it refers to.

    A survey refers to an item through its counts; of all that do, the earliest stands for them.
    """
    for other in (*schema.RECORD_TABLES, *_OWNERS):
        for column in other.c:
            if not ids or not column.references(table.c.id):
                continue
            if other not in _OWNERS:
                rows = fetch(connection, other.select().where(among(column, ids)))
                yield from ((other, row, row[column.name]) for row in rows)
            elif column.name != _OWNERS[other][1]:
                owner, link = _OWNERS[other]
                query = sa.select(column, sa.func.min(other.c[link])).where(among(column, ids))
                first_users = connection.execute(query.group_by(column)).all()
                owners = by_id(connection, owner, (owner_id for _, owner_id in first_users))
                yield from ((owner, owners[owner_id], used) for used, owner_id in first_users)


def remove(change: Change, table: sa.Table, row: Row, about: str, with_records: bool) -> None:
    doomed: dict[sa.Table, dict[int, Row]] = {table: {row["id"]: row}}
    for holder in schema.RECORD_TABLES:
        for other, dependant, _ in dependants(
            change.connection, holder, list(doomed.get(holder, ()))
        ):
            doomed.setdefault(other, {})[dependant["id"]] = dependant
    unasked = (table, schema.visits, *DETAILS)
    others = {schema.noun(t): len(rows) for t, rows in doomed.items() if t not in unasked}
    listed = ", ".join(counted(number, noun) for noun, number in others.items())
    if others and table is schema.items:
        raise Refusal(f"{about} is used by surveys or groups, so it cannot be removed.")
    if others and not with_records:
        raise Refusal(f"{about} has {listed}. Add --with-records to remove them too.")
    for holder in reversed(schema.RECORD_TABLES):
        change.delete(holder, list(doomed.get(holder, {}).values()))
    change.receipt.summary = f"removed {about}" + (f", with {listed}" if others else "")
