"""Compares the stored posteriors with what the records give."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

import sqlalchemy as sa

from mpstore.activity import stage
from mpstore.answers.columns import Answers
from mpstore.database import schema
from mpstore.database.connection import Database
from mpstore.database.lookup import by_column
from mpstore.database.views import CAMPAIGN, NAMED_VISITS, SITE
from mpstore.errors import Refusal
from mpstore.posteriors.refresh import Recomputed, recompute
from mpstore.posteriors.touched import Touched

# Sums taken in another order, or on another machine, differ in their last digits.
_TOLERANCE = 1e-6


@dataclass(frozen=True, slots=True)
class Difference:
    """A row for each stored value that the records do not give."""

    table: str
    about: str
    column: str
    stored: object
    recomputed: object


def check(database: Database, *, repair: bool = False) -> Answers[Difference]:
    """Recompute every posterior from the records, and return the differences: none, if all is well.

    With `repair`, the stored posteriors are also put right.
    """
    differences = Answers(Difference)
    with database.writing() if repair else database.reading() as connection:
        _require_sound_file(connection)
        visits = sa.select(schema.visits.c.id, SITE, CAMPAIGN).select_from(NAMED_VISITS)
        names: dict[str, dict[int, Any]] = {
            "visit_id": {key: f"{site}, {name}" for key, site, name in connection.execute(visits)},
            "site_id": by_column(connection, schema.sites, "id", "name"),
            "group_id": by_column(connection, schema.item_groups, "id", "name"),
        }
        everything = Touched(visits=set(names["visit_id"]), groups=set(names["group_id"]))
        for part in recompute(connection, everything):
            found = list(_differences(connection, part, names))
            if found and repair:
                part.store(connection)
            differences += found
    return differences


@stage("Checking the file")
def _require_sound_file(connection: sa.Connection) -> None:
    """SQLite checks links only when asked to, and other programs that open the file seldom ask."""
    if connection.dialect.name != "sqlite":
        return
    fault = connection.exec_driver_sql("PRAGMA quick_check(1)").scalar()
    if fault == "ok":
        orphan = connection.exec_driver_sql("PRAGMA foreign_key_check").first()
        fault = orphan and f"a row of {orphan[0]} refers to a missing row of {orphan[2]}"
    if fault:
        raise Refusal(f"The records themselves are damaged: {fault}. Go back to a backup.")


def _differences(
    connection: sa.Connection, part: Recomputed, names: dict[str, dict[int, Any]]
) -> Iterator[Difference]:
    key_names = [column.name for column in part.table.primary_key]
    columns = [*key_names, *(c.name for c in part.table.c if not c.primary_key)]
    fetched = connection.execute(sa.select(*part.table.c[*columns]).where(part.part)).all()
    stored, recomputed = (
        {row[: len(key_names)]: row for row in rows}
        for rows in (map(tuple, fetched), map(itemgetter(*columns), part.rows))
    )
    for key in stored | recomputed:
        old, new = stored.get(key), recomputed.get(key)
        if old == new:
            continue
        if old is None or new is None:
            faults = [("row", "present" if old else "missing", "present" if new else "missing")]
        else:
            faults = [one for one in zip(columns, old, new, strict=True) if not _same(*one[1:])]
        for column, was, now in faults:
            parts = zip(key_names, key, strict=True)
            about = (str(names.get(n, {}).get(v, v)) for n, v in parts if n != "pool_id")
            yield Difference(part.table.name, ", ".join(about), column, was, now)


def _same(one: Any, other: Any) -> bool:
    if isinstance(one, float) and isinstance(other, float):
        return math.isclose(one, other, rel_tol=_TOLERANCE, abs_tol=1e-12)
    return bool(one == other)
