"""Who changed what, and when."""

from collections.abc import Iterator

import sqlalchemy as sa

from mpstore.database import lookup, schema, snapshots
from mpstore.database.columns import metadata
from mpstore.database.connection import Database
from mpstore.database.rows import Row, among, fetch
from mpstore.database.schema import changes, revisions
from mpstore.database.views import CAMPAIGN, NAMED_VISITS, SITE
from mpstore.errors import Refusal

_NAMED_LINKS = {
    "site_id": (schema.sites, "name"),
    "campaign_id": (schema.campaigns, "name"),
    "region_id": (schema.regions, "path"),
    "quadrant_id": (schema.quadrants, "label"),
    "group_id": (schema.item_groups, "name"),
    "item_id": (schema.items, "code"),
}
_UNSHOWN = {"id", "key", "change_id", "campaign_key", "pool_id", "parent_id"}
_UNSHOWN |= {"headers", "digest", "rejected"}


def history(database: Database, *, site: str | None = None, limit: int | None = None) -> list[Row]:
    """The changes, latest first. Times are UTC."""
    query = changes.select().order_by(changes.c.id.desc()).limit(limit)
    with database.reading() as connection:
        if site is not None:
            ids = _changes_at(connection, lookup.site(connection, site)["id"])
            query = query.where(among(changes.c.id, ids))
        return fetch(connection, query)


def _changes_at(connection: sa.Connection, site_id: int) -> set[int]:
    """Those that made or revised the site's records, including records that are now gone."""
    found: set[int | None] = set()
    owners = {"site_id": [site_id]}
    for table, link in (
        *((table, "site_id") for table in schema.RECORD_TABLES if "site_id" in table.c),
        (schema.quadrants, "visit_id"),
        (schema.identifications, "visit_id"),
        (schema.sites, "site_id"),
    ):
        held = among(table.c.get(link, table.c.id), owners[link])
        made = connection.execute(sa.select(table.c.id, table.c.change_id).where(held))
        ids: dict[int, int] = dict(made.all())
        revised = sa.select(*revisions.c["change_id", "made_by_id"]).where(
            revisions.c.table_name == table.name,
            among(revisions.c.record_id, ids) | among(revisions.c[link], owners[link]),
        )
        found.update(*connection.execute(revised))
        found.update(ids.values())
        if table is schema.visits:
            owners["visit_id"] = list(ids)
    return {change_id for change_id in found if change_id}


def change_details(database: Database, change_id: int) -> list[Row]:
    """What one change did: a row for each kind of record added, and for each value revised."""
    with database.reading() as connection:
        if not lookup.by_id(connection, changes, [change_id]):
            raise Refusal(f"There is no change {change_id}. `mpstore history` lists them.")
        rows = []
        for table in schema.RECORD_TABLES:
            if table is schema.sheet_entries:
                continue
            made = sa.select(sa.func.count()).where(table.c.change_id == change_id)
            if number := connection.scalar(made):
                rows.append(_detail(table, None, "added", "records", None, number))
        names = {
            link: lookup.by_column(connection, table, "id", name)
            for link, (table, name) in _NAMED_LINKS.items()
        }
        visits = sa.select(schema.visits.c.id, SITE, CAMPAIGN).select_from(NAMED_VISITS)
        names["visit_id"] = {key: f"{s} in {c}" for key, s, c in connection.execute(visits)}
        entries = revisions.select().filter_by(change_id=change_id).order_by(revisions.c.id)
        entries = entries.where(revisions.c.table_name != schema.sheet_entries.name)
        for entry in fetch(connection, entries):
            rows.extend(_revised(entry, names))
    return rows


def _detail(table: sa.Table, *values: object) -> Row:
    names = ("id", "what", "field", "old", "new")
    return {"record": schema.noun(table), **dict(zip(names, values, strict=True))}


def _revised(entry: Row, names: dict[str, dict[int, str]]) -> Iterator[Row]:
    table = metadata.tables[entry["table_name"]]
    old, new = (
        _flat(table, snapshots.from_text(table, entry[side]) or {}, names)
        for side in ("old_values", "new_values")
    )
    what = "edited" if old and new else "removed" if old else "restored"
    for field in old | new:
        if old.get(field) != new.get(field):
            yield _detail(table, entry["record_id"], what, field, old.get(field), new.get(field))


def _flat(table: sa.Table, snapshot: Row, names: dict[str, dict[int, str]]) -> Row:
    """A snapshot with names for its links, and a field for each of its parts."""
    flat = {}
    for field, value in snapshot.items():
        if field in names:
            flat[field.removesuffix("_id")] = names[field].get(value, value)
        elif field == "parts":
            for key, *rest in zip(*value, strict=True):
                name = (
                    key if table is schema.campaigns else names["item_id"].get(key, f"item {key}")
                )
                flat[name] = rest[0] if rest and rest[0] is not None else "member"
        elif field not in _UNSHOWN:
            flat[field] = value
    return flat
