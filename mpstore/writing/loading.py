"""Stored rows as records: with names in place of ids, as users give them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import sqlalchemy as sa

from mpstore.database import lookup, schema, snapshots
from mpstore.database.rows import Row, among, fetch, fetch_keys
from mpstore.records import items, kinds, tags
from mpstore.records.items import LookedFor
from mpstore.records.names import name_key
from mpstore.records.record import Kind, Values

# A table's rows by id: as they are, or as they were at some time.
type Find = Callable[[sa.Table, set[int]], dict[int, Row]]

# Beyond this, it is quicker to fetch all of the sites' records.
_MOST_DAYS = 20


class Stored(NamedTuple):
    row: Row
    values: Values


def load(
    connection: sa.Connection, kind: Kind, rows: Sequence[Row], find: Find | None = None
) -> list[Stored]:
    """Without a survey's counts and a group's members, which `load_parts` adds."""
    if not rows:
        return []
    find = find or partial(lookup.by_id, connection)

    def follow(rows: Sequence[Row], column: str, table: sa.Table) -> list[Row]:
        found = find(table, {row[column] for row in rows if row[column]})
        return [found.get(row[column], {}) for row in rows]

    def names(rows: Sequence[Row], column: str, table: sa.Table, name: str) -> list[str | None]:
        return [row.get(name) for row in follow(rows, column, table)]

    placed = follow(rows, "quadrant_id", schema.quadrants) if kind is kinds.CLASS else rows
    placed = follow(placed, "visit_id", schema.visits) if "visit_id" in placed[0] else placed
    links: dict[str, Callable[[], list[str | None]]] = {
        "site": lambda: names(placed, "site_id", schema.sites, "name"),
        "campaign": lambda: names(placed, "campaign_id", schema.campaigns, "name"),
        "quadrant": lambda: names(rows, "quadrant_id", schema.quadrants, "label"),
        "region": lambda: names(rows, "region_id", schema.regions, "path"),
        "target": lambda: [
            group or item
            for group, item in zip(
                names(rows, "group_id", schema.item_groups, "name"),
                names(rows, "item_id", schema.items, "code"),
                strict=True,
            )
        ],
    }
    loaded = [Stored(row, tags.from_text(row.get("tags"))) for row in rows]
    for field in kind.fields:
        column = links[field.name]() if field.is_link else [row[field.column] for row in rows]
        unstated = (None, "" if field.name in kind.key else field.default)
        for one, value in zip(loaded, column, strict=True):
            if value not in unstated:
                one.values[field.name] = value
    return loaded


def load_parts(
    connection: sa.Connection, kind: Kind, loaded: Sequence[Stored], find: Find | None = None
) -> None:
    if kind not in (kinds.SURVEY, kinds.GROUP) or not loaded:
        return
    find = find or partial(lookup.by_id, connection)
    rows = [one.row for one in loaded]
    checklists = find(schema.checklists, {row.get("checklist_id", 0) for row in rows})
    snapshots.add_parts(connection, schema.table_of(kind), rows)
    snapshots.add_parts(connection, schema.checklists, checklists.values())
    used = set().union(*(row["parts"][0] for row in (*rows, *checklists.values())))
    code = {key: item["code"] for key, item in find(schema.items, used).items()}.__getitem__
    looked_for = {
        key: LookedFor(
            frozenset(map(code, row["parts"][0])), frozenset(row["whole_lists"].split(",")) - {""}
        )
        for key, row in checklists.items()
    }
    for row, values in loaded:
        codes = map(code, row["parts"][0])
        if kind is kinds.GROUP:
            values["members"] = tuple(sorted(codes, key=items.code_order))
        else:
            values["counts"] = dict(zip(codes, row["parts"][1], strict=True))
            values["looked_for"] = looked_for[row["checklist_id"]]


def load_ids(connection: sa.Connection, kind: Kind, ids: set[int]) -> dict[int, Stored]:
    """Whole records, parts and all."""
    rows = lookup.by_id(connection, schema.table_of(kind), ids)
    loaded = load(connection, kind, list(rows.values()))
    load_parts(connection, kind, loaded)
    return dict(zip(rows, loaded, strict=True))


def load_near(
    connection: sa.Connection, kind: Kind, given: Sequence[Values], *, any_day: bool = False
) -> list[Stored]:
    """At least the stored records that share a site, campaign and day with any of these."""
    table = schema.table_of(kind)
    if not given:
        return []
    if kind.label and kind.key == (kind.label.name,):
        keys = {str(kind.key_of(values)[0]) for values in given}
        return load(connection, kind, fetch_keys(connection, table, keys))
    joined: sa.FromClause = table.join(schema.quadrants) if kind is kinds.CLASS else table
    placed = table
    if kind is kinds.CLASS or "visit_id" in table.c:
        holder = schema.quadrants if kind is kinds.CLASS else table
        placed = schema.visits
        joined = joined.join(placed, placed.c.id == holder.c.visit_id)
    query = sa.select(table).select_from(joined).order_by(table.c.id)
    for name, named in (("site", schema.sites), ("campaign", schema.campaigns)):
        if name in kind.key and kind.by_name[name].required:
            found = fetch_keys(connection, named, {name_key(values[name]) for values in given})
            query = query.where(among(placed.c[f"{name}_id"], (row["id"] for row in found)))
    days = {values["date"] for values in given} if "date" in kind.key and not any_day else ()
    if 0 < len(days) <= _MOST_DAYS:
        query = query.where(table.c.date.in_(days))
    return load(connection, kind, fetch(connection, query))
