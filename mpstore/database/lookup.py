"""Finding records by the names that users type. An unknown name is refused with the nearest."""

import re
from collections.abc import Iterable
from typing import Any

import sqlalchemy as sa

from mpstore.database import schema
from mpstore.database.rows import Row, among, fetch, fetch_keys
from mpstore.errors import Refusal, some_of
from mpstore.records.names import label_key, name_key, region_key, suggestion


def sites_by_key(connection: sa.Connection, keys: Iterable[str]) -> dict[str, Row]:
    """The sites that have these keys as their name or as an alias."""
    wanted = set(keys)
    found = {row["key"]: row for row in fetch_keys(connection, schema.sites, wanted)}
    if aliases := fetch_keys(connection, schema.site_aliases, wanted - found.keys()):
        named = by_id(connection, schema.sites, (alias["site_id"] for alias in aliases))
        found |= {alias["key"]: named[alias["site_id"]] for alias in aliases}
    return found


def by_id(connection: sa.Connection, table: sa.Table, ids: Iterable[int]) -> dict[int, Row]:
    wanted = set(ids)
    rows = fetch(connection, table.select().where(among(table.c.id, wanted))) if wanted else []
    return {row["id"]: row for row in rows}


def by_column(connection: sa.Connection, table: sa.Table, key: str, value: str) -> dict[Any, Any]:
    """One column of a whole table, by another."""
    return dict(connection.execute(sa.select(*table.c[key, value])).all())


def first_aliases(connection: sa.Connection) -> dict[int, str]:
    """By site id."""
    latest_first = schema.site_aliases.select().order_by(schema.site_aliases.c.id.desc())
    return {row["site_id"]: row["name"] for row in fetch(connection, latest_first)}


def site(connection: sa.Connection, name: str) -> Row:
    if found := sites_by_key(connection, [name_key(name)]):
        return found[name_key(name)]
    known = sa.union(sa.select(schema.sites.c.name), sa.select(schema.site_aliases.c.name))
    advice = suggestion(name, connection.scalars(known), "Add a new one with `mpstore site add`.")
    raise Refusal(f'There is no site "{name}". {advice}')


def campaign(connection: sa.Connection, name: str) -> Row:
    return _named(connection, schema.campaigns, "campaign", name)


def group(connection: sa.Connection, name: str) -> Row:
    return _named(connection, schema.item_groups, "group", name)


def _named(connection: sa.Connection, table: sa.Table, kind: str, name: str) -> Row:
    for row in fetch_keys(connection, table, [name_key(name)]):
        return row
    known = connection.scalars(sa.select(table.c.name))
    advice = suggestion(name, known, f"Add a new one with `mpstore {kind} add`.")
    raise Refusal(f'There is no {kind} "{name}". {advice}')


def region(connection: sa.Connection, path: str) -> Row:
    """The region with this path, or the only one whose path ends so."""
    first, *others = matches = regions_called(connection, path)
    if others:
        paths = some_of(row["path"] for row in matches)
        raise Refusal(f'Several regions are called "{path}": {paths}. Give the whole path.')
    return first


def regions_called(connection: sa.Connection, path: str) -> list[Row]:
    """The one with this path, or all whose paths end so, such as each country's part of a sea."""
    key = region_key(path)
    regions = fetch(connection, schema.regions.select().order_by(schema.regions.c.id))
    # OSPAR numbers its seas, as in "3. Southern North Sea".
    ending = re.compile(rf"(?:^|/)(?:[0-9]+\.)?{re.escape(key)}$")
    matches = [row for row in regions if row["key"] == key]
    if matches := matches or [row for row in regions if ending.search(row["key"])]:
        return matches
    names = [name for row in regions for name in (row["path"], row["path"].rpartition("/")[2])]
    advice = suggestion(path, names, "`mpstore site list` shows the regions.")
    raise Refusal(f'There is no region "{path}". {advice}')


def is_within(path: str | None, region_path: str) -> bool:
    return f"{path}/".startswith(f"{region_path}/") if path else False


def visit(connection: sa.Connection, site_row: Row, campaign_row: Row) -> Row | None:
    visits = schema.visits
    match = (visits.c.site_id == site_row["id"]) & (visits.c.campaign_id == campaign_row["id"])
    return next(iter(fetch(connection, visits.select().where(match))), None)


def quadrant(connection: sa.Connection, site_name: str, campaign_name: str, label: str) -> Row:
    site_row, campaign_row = site(connection, site_name), campaign(connection, campaign_name)
    visited = visit(connection, site_row, campaign_row)
    of_visit = schema.quadrants.c.visit_id == (visited["id"] if visited else None)
    place = f"at {site_row['name']} in {campaign_row['name']}"
    return _labelled(connection, schema.quadrants, of_visit, "quadrant", label, place)


def blank(connection: sa.Connection, campaign_name: str, label: str) -> Row:
    campaign_row = campaign(connection, campaign_name)
    of_campaign = schema.blanks.c.campaign_id == campaign_row["id"]
    place = f"in {campaign_row['name']}"
    return _labelled(connection, schema.blanks, of_campaign, "blank", label, place)


def _labelled(
    connection: sa.Connection,
    table: sa.Table,
    among_these: sa.ColumnElement[bool],
    kind: str,
    label: str,
    place: str,
) -> Row:
    rows = fetch(connection, table.select().where(among_these).order_by(table.c.id))
    for row in rows:
        if row["key"] == label_key(label.strip()):
            return row
    advice = suggestion(
        label, (row["label"] for row in rows), f"Log a new one with `mpstore log {kind}`."
    )
    raise Refusal(f'There is no {kind} "{label}" {place}. {advice}')
