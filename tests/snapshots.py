"""A store's contents as plain values, for comparing one state with another."""

import pytest

from mpstore.database import schema, stored
from mpstore.database.rows import fetch
from mpstore.database.views import VIEWS

_PARTS = [part.table for part in schema.PARTS.values()]
_QUERIES = {t.name: t.select() for t in (*schema.RECORD_TABLES, *_PARTS, *stored.TABLES)}


def _sorted(rows, left_out=()):
    kept = [{name: value for name, value in row.items() if name not in left_out} for row in rows]
    return sorted(kept, key=lambda row: [str(v) for v in row.values() if not isinstance(v, float)])


def tables(database):
    """Every record and stored posterior, ids and all."""
    with database.reading() as connection:
        return {name: _sorted(fetch(connection, query)) for name, query in _QUERIES.items()}


def views(database):
    """What the SQL views hold, without the ids that depend on the order of writing."""
    with database.reading() as connection:
        return {
            name: _sorted(
                connection.exec_driver_sql(f"SELECT * FROM {name}").mappings(),
                ["survey_id", "quadrant_id"],
            )
            for name in VIEWS
        }


def _nearly(value):
    return pytest.approx(value, rel=1e-9) if isinstance(value, float) else value


def assert_same(one, other):
    assert one.keys() == other.keys()
    for name in one:
        assert len(one[name]) == len(other[name]), name
        for mine, theirs in zip(one[name], other[name], strict=True):
            if mine != theirs:
                assert mine == {field: _nearly(value) for field, value in theirs.items()}, name
