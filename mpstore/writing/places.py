"""Stores sites with their regions and aliases."""

from collections.abc import Iterable, Sequence

import sqlalchemy as sa

from mpstore.database import lookup, schema
from mpstore.database.rows import Row, fetch
from mpstore.records.kinds import Site
from mpstore.records.names import look_alikes, name_key, region_key, region_parts
from mpstore.writing.ledger import Change, next_id
from mpstore.writing.policy import Writer

# About 500 m: two fixes on one beach are no disagreement.
_SAME_PLACE_DEGREES = 0.005


def ensure_regions(change: Change, paths: Iterable[str]) -> dict[str, Row]:
    """Every region by key, after making those that these paths need."""
    known = {row["key"]: row for row in fetch(change.connection, schema.regions.select())}
    new: list[Row] = []
    first_id = next_id(change.connection, schema.regions)
    for path in paths:
        parent: Row | None = None
        for part in region_parts(path):
            full = f"{parent['path']}/{part}" if parent else part
            key = region_key(full)
            if key not in known:
                row_id = first_id + len(new)
                known[key] = {
                    "id": row_id,
                    "path": full,
                    "key": key,
                    "parent_id": parent["id"] if parent else None,
                    "pool_id": parent["pool_id"] if parent else row_id,
                }
                new.append(known[key])
                change.receipt.created["region"].append(full)
            parent = known[key]
    change.insert(schema.regions, new)
    return known


def save_sites(writer: Writer, records: Sequence[Site], named: Iterable[str]) -> dict[str, Row]:
    """Store the site records, and return the site of each name that the batch uses."""
    names = list(dict.fromkeys([*(record.site for record in records), *named]))
    if not names:
        return {}
    sites = lookup.sites_by_key(writer.connection, map(name_key, names))
    given = _one_each(writer, records)
    for name in names:
        if name_key(name) not in sites and name_key(name) not in given:
            if not writer.policy.importing:
                lookup.site(writer.connection, name)
            given[name_key(name)] = Site(site=name)
    if given:
        _add_and_complete(writer, given, sites)
        _add_aliases(writer, given, sites)
    return {name: sites[name_key(name)] for name in names}


def _one_each(writer: Writer, records: Sequence[Site]) -> dict[str, Site]:
    given: dict[str, Site] = {}
    for record in records:
        first = given.setdefault(name_key(record.site), record)
        if first is record:
            continue
        if first.region and record.region and region_key(first.region) != region_key(record.region):
            reason = "two beaches cannot share a name. Rename one of them"
            for one in (first, record):
                writer.refuse(one.origin, "site", f"{one.site} in {one.region}", reason)
        first.region = first.region or record.region
        first.notes = first.notes or record.notes
        first.aliases = (*first.aliases, *record.aliases)
        if first.latitude is None:
            first.latitude, first.longitude = record.latitude, record.longitude
    return given


def _add_and_complete(writer: Writer, given: dict[str, Site], sites: dict[str, Row]) -> None:
    change, receipt = writer.change, writer.change.receipt
    unplaced = {key for key in given if sites.get(key, {}).get("region_id") is None}
    regions = ensure_regions(
        change, dict.fromkeys(r.region for key, r in given.items() if r.region and key in unplaced)
    )
    paths = {row["id"]: row["path"] for row in regions.values()}
    new: list[Row] = []
    edits: dict[int, tuple[Row, Row]] = {}
    for key, record in given.items():
        region = regions[region_key(record.region)] if record.region and key in unplaced else {}
        values = {
            "region_id": region.get("id"),
            "latitude": record.latitude,
            "longitude": record.longitude,
            "notes": record.notes,
        }
        if (old := sites.get(key)) is None:
            sites[key] = {"name": record.site, "key": key, **values}
            new.append(sites[key])
            continue
        receipt.notes.extend(_differences(old, paths.get(old["region_id"]), record))
        gained = {name: v for name, v in values.items() if v is not None and old[name] is None}
        (receipt.completed if gained else receipt.unchanged)["site"] += 1
        if gained:
            edits.setdefault(old["id"], (old, gained))
    if new:
        names = [row["name"] for row in new]
        older = list(change.connection.scalars(sa.select(schema.sites.c.name)))
        receipt.notes.extend(
            f'The new site "{name}" looks like "{other}". If they are one beach, use'
            " `mpstore site merge`."
            for name, other in look_alikes(names, older)
        )
        receipt.created["site"].extend(names)
        receipt.added["site"] += len(new)
    change.insert(schema.sites, new)
    change.update(schema.sites, list(edits.values()))


def _differences(old: Row, path: str | None, record: Site) -> Iterable[str]:
    advice = "It stays there; `mpstore site edit` moves it."
    if path and record.region and not lookup.is_within(region_key(path), region_key(record.region)):
        yield f"{old['name']} is stored in {path}, not {record.region}. {advice}"
    stored, stated = (old["latitude"], old["longitude"]), (record.latitude, record.longitude)
    if None not in (*stored, *stated) and any(
        abs(one - other) > _SAME_PLACE_DEGREES for one, other in zip(stored, stated, strict=True)
    ):
        here, there = (f"{north:.4f}, {east:.4f}" for north, east in (stored, stated))
        yield f"{old['name']} is stored at {here}, not {there}. {advice}"


def _add_aliases(writer: Writer, given: dict[str, Site], sites: dict[str, Row]) -> None:
    wanted = [(alias.strip(), sites[key]) for key, one in given.items() for alias in one.aliases]
    taken = lookup.sites_by_key(writer.connection, (name_key(alias) for alias, _ in wanted))
    claims: dict[str, dict[int, str]] = {}
    for alias, site in wanted:
        claims.setdefault(name_key(alias), {}).setdefault(site["id"], alias)
    new = []
    for key, claimants in claims.items():
        site_id, alias = next(iter(claimants.items()))
        if len(claimants) > 1 or (key in taken and taken[key]["id"] != site_id):
            note = f'"{alias}" names more than one site, so it was not added as an alias.'
            writer.change.receipt.notes.append(note)
        elif key not in taken:
            new.append({"site_id": site_id, "name": alias, "key": key})
    writer.change.insert(schema.site_aliases, new)
    if new:
        writer.change.receipt.added["alias"] += len(new)
