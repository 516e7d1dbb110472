"""Finds the measures that are evidently in the wrong unit, such as grams given as kg."""

import statistics
from collections.abc import Iterator

import sqlalchemy as sa

from mpstore.database import schema
from mpstore.database.lookup import by_id
from mpstore.database.rows import Row, among, grouped
from mpstore.errors import Problem
from mpstore.records.words import value_in_words
from mpstore.writing.ledger import Change

# Units differ by 1,000 times or more. Cores and quadrats, or sieves, may well differ by 100.
_EVIDENT = frozendict(area_m2=200, dry_mass_kg=50, volume_l=50, mesh_um=200)


def unit_slips(change: Change) -> Iterator[tuple[int, Problem]]:
    """Each with its visit's id. A value is held against its campaign's earlier ones, if any."""
    steps = change.steps.get(schema.quadrants, ())
    for field, evident in () if change.insisted or change.restoring else _EVIDENT.items():
        written = {
            new["id"]: new
            for old, new in steps
            if new and new.get(field) and new[field] != (old and old.get(field))
        }
        if not written:
            continue
        visits = by_id(change.connection, schema.visits, (r["visit_id"] for r in written.values()))
        rows = (visits[row["visit_id"]] | row for row in written.values())
        for campaign_id, own in grouped(rows, "campaign_id").items():
            least, most = _usual(change.connection, field, campaign_id, own)
            reason = (
                "is far from the campaign's others, as if in another unit (they are about"
                f" {value_in_words(least)}{f' to {value_in_words(most)}' if most > least else ''})."
                " Convert it, or them; or, if all are right, add --insist"
            )
            for row in own:
                if not least / evident < row[field] < most * evident:
                    yield row["visit_id"], Problem(row.get("origin"), field, row[field], reason)


def _usual(
    connection: sa.Connection, field: str, campaign_id: int, written: list[Row]
) -> tuple[float, float]:
    quadrants, column = schema.quadrants, schema.quadrants.c[field]
    query = sa.select(sa.func.min(column), sa.func.max(column)).join_from(quadrants, schema.visits)
    is_earlier = ~among(quadrants.c.id, (row["id"] for row in written))
    query = query.where(schema.visits.c.campaign_id == campaign_id, is_earlier)
    least, most = connection.execute(query).one()
    middle = statistics.median_low(row[field] for row in written)
    return least or middle, most or middle
