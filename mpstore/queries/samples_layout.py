"""Every sample in one flat table, for a journal's supplement."""

import statistics
from collections import Counter, defaultdict
from pathlib import Path

import sqlalchemy as sa

from mpstore.database import schema, views
from mpstore.database.rows import Row, fetch
from mpstore.errors import Refusal
from mpstore.output.csv_files import write_csv
from mpstore.queries.quality import controls
from mpstore.records import tags
from mpstore.records.appearance import class_key, class_name
from mpstore.records.formulas import guard_formula
from mpstore.records.polymers import NOT_ANALYSED
from mpstore.records.words import counted

FILE = "samples.csv"


def write_samples(connection: sa.Connection, folder: Path) -> tuple[dict[str, int], list[str]]:
    """Returns the number of rows in the file, and notes. A column that no row fills is left out."""
    quadrants, site_tags = schema.quadrants, schema.sites.c.tags.label("site_tags")
    query = views.quadrant_results().add_columns(
        quadrants.c.tags, site_tags, schema.visits.c.campaign_id
    )
    rows = fetch(connection, query.order_by(*schema.visits.c["campaign_id", "id"], quadrants.c.id))
    if not rows:
        raise Refusal("There is no quadrant to export. For litter surveys, use --layout litteR.")
    blanks, parts = controls(connection, schema.blanks), _parts(connection)
    zeros = {header: 0 for counts in parts.values() for header in counts}
    own_columns = list(views.quadrant_results().selected_columns.keys())
    for row in rows:
        row |= tags.from_text(row.pop("site_tags")) | tags.from_text(row.pop("tags"))
        if controlled := blanks.get(row.pop("campaign_id")):
            counts = [blank["count"] for blank in controlled.of([row["batch"]])]
            row |= {"blanks": len(counts), "blank_mean": statistics.fmean(counts)}
        row |= parts.get(row.pop("quadrant_id"), zeros if row["count"] == 0 else {})
    filled = {name for row in rows for name, value in row.items() if value is not None}
    headers = [name for name in (*own_columns, "blanks", "blank_mean") if name in filled]
    headers += sorted(filled.difference(headers), key=lambda n: (not n.startswith(tags.PREFIX), n))
    cells = ([_cell(row.get(name)) for name in headers] for row in rows)
    write_csv(folder / FILE, map(guard_formula, headers), cells)
    own = schema.identifications.c
    pooled = connection.scalar(
        sa.select(sa.func.sum(own["count"])).where(own.quadrant_id.is_(None))
    )
    note = f"Left out, as they belong to no one quadrant: {counted(pooled or 0, 'lab result')}."
    return {FILE: len(rows)}, [note] if pooled else []


def _cell(value: object) -> object:
    if isinstance(value, float):
        return f"{value:.10g}"
    return guard_formula(value) if isinstance(value, str) else value


def _parts(connection: sa.Connection) -> dict[int, Row]:
    """By quadrant id, its counts by class and by polymer, as in "shape:fibre".

    Where a quadrant has any of one kind, it has 0 of the others of that kind.
    """
    classes, lab = schema.class_counts.c, schema.identifications.c
    by_class = sa.select(*classes["quadrant_id", "kind", "label", "count"]).order_by(classes.id)
    by_polymer = sa.select(
        lab.quadrant_id, sa.literal("polymer"), lab.polymer, sa.func.sum(lab["count"])
    )
    by_polymer = by_polymer.where(lab.quadrant_id.is_not(None), lab.polymer != NOT_ANALYSED)
    by_polymer = by_polymer.group_by(lab.quadrant_id, lab.polymer)
    headers: dict[str, dict[str, str]] = defaultdict(dict)
    found: dict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    for query in (by_class, by_polymer):
        for quadrant_id, kind, label, count in connection.execute(query):
            key = class_key(kind, label)
            headers[kind].setdefault(key, f"{kind}:{class_name(kind, label)}")
            found[quadrant_id, kind][key] += int(count)
    parts: dict[int, Row] = defaultdict(dict)
    for (quadrant_id, kind), counts in found.items():
        parts[quadrant_id] |= {header: counts[key] for key, header in headers[kind].items()}
    return parts
