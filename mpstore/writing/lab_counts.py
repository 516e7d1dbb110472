"""Quadrants' counts, in all and by shape, that are those of their rows in `--counts` sheets."""

from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from mpstore.database import schema
from mpstore.database.rows import Row, among, fetch
from mpstore.errors import Origin, Problem
from mpstore.records import kinds
from mpstore.records.names import name_key
from mpstore.records.record import Kind, Record, Values
from mpstore.writing.comparing import Difference
from mpstore.writing.loading import load, load_ids, load_near
from mpstore.writing.memory import entries_where, sheets_of
from mpstore.writing.storing import with_areas, write
from mpstore.writing.writer import Writer
lazy from mpstore.reading.options import Options

# By quadrant id, and a shape's key: the lab's first spelling of it, and its particles. The empty
# key has all of the quadrant's.
type Tallies = dict[tuple[int, str], tuple[str, int]]
# By quadrant id: where a sheet names it.
type Origins = dict[int, Origin | None]


def tallies(connection: sa.Connection, quadrant_ids: set[int]) -> Tallies:
    sheets = sheets_of(connection, "polymers") if quadrant_ids else []
    counting = [sheet["id"] for sheet in sheets if Options.from_text(sheet["options"]).counts]
    if not counting:
        return {}
    rows, entries = schema.identifications, schema.sheet_entries
    held = sa.exists().where(
        entries.c.table_name == rows.name,
        entries.c.record_id == rows.c.id,
        # Without the + 0, SQLite reads all of the sheet's entries for every row.
        among(entries.c.sheet_id + 0, counting),
    )
    key = rows.c.quadrant_id, rows.c.shape
    query = sa.select(*key, sa.func.sum(rows.c.count)).group_by(*key)
    query = query.where(among(rows.c.quadrant_id, quadrant_ids), held)
    found: Tallies = {}
    for quadrant_id, shape, count in connection.execute(query.order_by(sa.func.min(rows.c.id))):
        for part in dict.fromkeys(["", name_key(shape or "")]):
            name, so_far = found.get((quadrant_id, part), (shape, 0))
            found[quadrant_id, part] = name, so_far + int(count)
    return found


def follow_tallies(writer: Writer, before: Tallies, origins: Origins) -> list[Problem]:
    """Give these quadrants their new tallies. Returns the other counts that these replace.

    Only an import replaces a count that was not the last tally.
    """
    connection, table = writer.connection, schema.class_counts
    after = tallies(connection, set(origins))
    moved = {key for (key, _), _ in before.items() ^ after.items() if key in origins}
    if not moved:
        return []
    writer.change.withdrawn_quadrants.update(key for key in moved if (key, "") not in after)
    quadrants = load_ids(connection, kinds.QUADRANT, moved)
    query = table.select().where(among(table.c.quadrant_id, moved), table.c.kind == "shape")
    classes = load(connection, kinds.CLASS, fetch(connection, query))
    stored = {(key, ""): one for key, one in quadrants.items()}
    stored |= {(one.row["quadrant_id"], one.row["key"]): one for one in classes}
    edits: dict[Kind, list[tuple[Row | None, Record]]] = {kinds.QUADRANT: [], kinds.CLASS: []}
    # Where no rows are left to count, what another sheet says holds again.
    said = {
        (kind, entry.record_id): entry.values["count"]
        for kind, ids in ((kinds.QUADRANT, moved), (kinds.CLASS, {o.row["id"] for o in classes}))
        for entry in entries_where(connection, kind, "record_id", ids)
        if "count" in entry.values
    }
    changes, emptied = [], []
    for key, shape in (place for place in before | after if place[0] in quadrants):
        kind, quadrant = kinds.CLASS if shape else kinds.QUADRANT, quadrants[key].values
        (_, last), (name, count) = (one.get((key, shape), ("", None)) for one in (before, after))
        new = {field: quadrant[field] for field in kinds.QUADRANT.key}
        row, values = stored.get((key, shape), (None, new | {"kind": "shape", "name": name}))
        held = values.get("count")
        if count in (last, held) or (held != last and not (count and writer.policy.importing)):
            continue
        if held not in (None, last):
            difference = Difference(f"count of {name}" if shape else "count", held, count)
            changes.append(difference.as_problem(origins[key], kinds.QUADRANT.about(quadrant)))
        if row and count is None:
            count = said.get((kind, row["id"]))
        if row and shape and not count:
            emptied.append(row)
        else:
            edits[kind].append((row, Record.of(origins[key], **values | {"count": count})))
    writer.change.delete(table, emptied)
    write(writer, kinds.QUADRANT, with_areas(writer, edits[kinds.QUADRANT]))
    write(writer, kinds.CLASS, edits[kinds.CLASS])
    return changes


@contextmanager
def following(writer: Writer, *rows: Values) -> Iterator[None]:
    """While lab rows are corrected by hand, the counts that were their tallies stay so."""
    near = load_near(writer.connection, kinds.QUADRANT, [one for one in rows if "quadrant" in one])
    before = tallies(writer.connection, {row["id"] for row, _ in near})
    yield
    follow_tallies(writer, before, {key: None for key, _ in before})
