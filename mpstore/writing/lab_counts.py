"""Quadrants' counts, in all and by shape, that are those of their rows in `--counts` sheets."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from mpstore.database import schema
from mpstore.database.rows import among, fetch
from mpstore.errors import Origin, Problem
from mpstore.records import kinds
from mpstore.records.names import name_key
from mpstore.records.record import Record, Values
from mpstore.writing.comparing import Difference
from mpstore.writing.loading import load, load_ids, load_near
from mpstore.writing.memory import entries_where, sheets_of
from mpstore.writing.plan import problems_of
from mpstore.writing.storing import with_areas, write
from mpstore.writing.writer import Writer
lazy from mpstore.reading.options import Options

# By quadrant id: its particles by the lab's word for their shape, or None.
type Tallies = dict[int, Counter[str | None]]
# By quadrant id: where a sheet names it.
type Origins = dict[int, Origin | None]


def tallies(connection: sa.Connection, quadrant_ids: set[int]) -> Tallies:
    sheets = sheets_of(connection, "polymers") if quadrant_ids else []
    counting = [sheet["id"] for sheet in sheets if Options.from_text(sheet["options"]).counts]
    found: Tallies = defaultdict(Counter)
    if not counting:
        return {}
    rows, entries = schema.identifications, schema.sheet_entries
    held = sa.exists().where(
        entries.c.table_name == rows.name,
        entries.c.record_id == rows.c.id,
        among(entries.c.sheet_id, counting),
    )
    key = rows.c.quadrant_id, rows.c.shape
    query = sa.select(*key, sa.func.sum(rows.c.count)).group_by(*key)
    query = query.where(among(rows.c.quadrant_id, quadrant_ids), held)
    for quadrant_id, shape, count in connection.execute(query.order_by(sa.func.min(rows.c.id))):
        found[quadrant_id][shape] += int(count)
    return found


def follow_tallies(writer: Writer, before: Tallies, origins: Origins) -> list[Problem]:
    """Give these quadrants their new tallies. Returns the other counts that these replace."""
    connection, table = writer.connection, schema.class_counts
    after = tallies(connection, set(origins))
    moved = {key for key in origins if before.get(key) != after.get(key)}
    query = table.select().where(among(table.c.quadrant_id, moved), table.c.kind == "shape")
    stored = fetch(connection, query) if moved else []
    classes = {
        (one.row["quadrant_id"], one.row["key"]): one
        for one in load(connection, kinds.CLASS, stored)
    }
    # Where no rows are left to count, what another sheet says holds again.
    said = {
        (kind, entry.record_id): entry.values["count"]
        for kind, ids in ((kinds.QUADRANT, moved), (kinds.CLASS, {row["id"] for row in stored}))
        for entry in entries_where(connection, kind, "record_id", ids)
        if "count" in entry.values
    }
    quadrants, shapes, emptied = [], [], []
    changes: list[Problem] = []
    for key, (row, values) in load_ids(connection, kinds.QUADRANT, moved).items():
        was, now = _by_key(before.get(key)), _by_key(after.get(key))
        differences = []
        for shape, (name, tally) in ({s: (n, None) for s, (n, _) in was.items()} | now).items():
            old = classes.get((key, shape)) if shape else None
            held = (old and old.values["count"]) if shape else values.get("count")
            last = was.get(shape, (name, None))[1]
            if tally in (last, held) or (tally is None and held != last):
                continue
            count = tally or said.get(
                (kinds.CLASS, old.row["id"]) if old else (kinds.QUADRANT, key)
            )
            if held not in (None, last):
                differences.append(
                    Difference(f"count of {name}" if shape else "count", held, count)
                )
            if not shape:
                quadrants.append((row, Record.of(origins[key], **values | {"count": count})))
            elif count:
                own = {"kind": "shape", "name": old.values["name"] if old else name, "count": count}
                whose = {field: values[field] for field in kinds.QUADRANT.key}
                shapes.append((old.row if old else None, Record(whose | own, origins[key])))
            elif old:
                emptied.append(old.row)
        changes += problems_of(kinds.QUADRANT, origins[key], values, differences)
    writer.change.delete(table, emptied)
    writer.change.withdrawn_quadrants.update(moved - after.keys())
    write(writer, kinds.QUADRANT, with_areas(writer, quadrants))
    write(writer, kinds.CLASS, shapes)
    return changes


@contextmanager
def following(writer: Writer, *rows: Values) -> Iterator[None]:
    """While lab rows are corrected by hand, the counts that were their tallies stay so."""
    near = load_near(writer.connection, kinds.QUADRANT, [one for one in rows if "quadrant" in one])
    counts = {row["id"]: row["count"] for row, _ in near}
    before = tallies(writer.connection, set(counts))
    yield
    tallied = [key for key, tally in before.items() if tally.total() == counts[key]]
    follow_tallies(writer, before, dict.fromkeys(tallied))


def _by_key(tally: Counter[str | None] | None) -> dict[str, tuple[str, int | None]]:
    """By each shape's key, its first spelling and its count. The empty key has the whole count."""
    if not tally:
        return {}
    shapes: dict[str, tuple[str, int | None]] = {"": ("", tally.total())}
    for shape, count in tally.items():
        if key := name_key(shape or ""):
            name, so_far = shapes.get(key, (shape or "", 0))
            shapes[key] = name, (so_far or 0) + count
    return shapes
