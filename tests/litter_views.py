"""Compares the litter views with the answers that are worked out from the records."""

import datetime as dt
from dataclasses import astuple

from mpstore.queries import amounts, items, records, trends


def _plain(value):
    return str(value) if isinstance(value, dt.date) else value


def assert_views_agree(store, *, listings=True):
    """Returns the rows of survey_groups that answers use, and those of region_assessment."""
    listed = {row["group"]: row["items"] for row in records.groups(store.database)}
    with store.database.reading() as connection:

        def view(query):
            rows = connection.exec_driver_sql(query)
            return [tuple(map(_plain, row)) for row in rows]

        counted = view(
            "SELECT site, date, survey, target, per_100m FROM survey_groups WHERE comparable"
        )
        series = trends.series(connection, *listed)
        assert sorted(counted) == sorted(
            (row.place.name, str(row.date), row.survey, row.target, row.per_100m) for row in series
        )
        for name in ("total", "macro"):
            own = f"SELECT survey_id, count, per_100m FROM survey_groups WHERE target = '{name}'"
            totals = (
                f"SELECT survey_id, {name}, {name}_per_100m FROM survey_totals WHERE {name} >= 0"
            )
            assert sorted(view(own)) == sorted(view(totals))

        assessed = {region: rest for region, *rest in view("SELECT * FROM region_assessment")}
        answer = amounts.assess(connection)
        assert assessed.keys() == {row.place.name for row in answer}
        for row in answer:
            assert assessed[row.place.name] == list(map(_plain, astuple(row)[1:]))

        if not listings:
            return counted, assessed
        catalogue = items.items(connection)
        names = {row.code: row.name for row in catalogue}
        members = {}
        for target, code, name in view("SELECT target, item, item_name FROM group_items"):
            members.setdefault(target, set()).add(code)
            assert name == names[code]
        assert all(names[c] == name for c, name in view("SELECT item, item_name FROM survey_items"))
        assert members.keys() == listed.keys()
        assert members.pop("macro") == {row.code for row in catalogue if row.macro}
        assert members.pop("total") >= {row.code for row in catalogue if not row.part_of}
        for group, codes in members.items():
            if listed[group] == "its items in the catalogue":
                assert codes == {row.code for row in items.items(connection, group)}
            else:
                assert codes == set(listed[group].split())
    return counted, assessed
