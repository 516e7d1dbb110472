"""Records as rows. Every record that is added or changed, by any route, is written here."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from operator import itemgetter

from mpstore.database import lookup, schema
from mpstore.database.rows import Row, among, fetch, fetch_keys
from mpstore.database.targets import Vocabulary
from mpstore.records import items, kinds, tags
from mpstore.records.catalogue import entry_of
from mpstore.records.fields import DEFAULT_MAX_DAYS_APART
from mpstore.records.items import LookedFor
from mpstore.records.measures import MEASURE_FIELDS
from mpstore.records.names import label_key, name_key, region_key, region_parts
from mpstore.records.polymers import wording_key
from mpstore.records.record import Kind, Record, Values
from mpstore.writing.ledger import Change, next_id
from mpstore.writing.writer import Writer


class _Unknown(Exception):
    """A field, the name in it that no record has, and what to say of that."""


def write(writer: Writer, kind: Kind, edits: Sequence[tuple[Row | None, Record]]) -> list[int]:
    """Put each record in place of its row, or in a new one. Returns their ids: 0 for a fault."""
    if not edits:
        return []
    links = _Links(writer, kind, [record.values for _, record in edits])
    rows: list[Row] = []
    for old, record in edits:
        row: Row = {}
        faults = list(kind.check(record.values))
        try:
            row = {} if faults else links.row_of(record.values, is_new=old is None)
        except _Unknown as unknown:
            faults.append(unknown.args)
        for fault in faults:
            writer.refuse(record.origin, *fault)
        if row:
            row["origin"], row["id"] = record.origin, old and old["id"]
        rows.append(row)
    change, table = writer.change, schema.table_of(kind)
    written = [(old, row) for (old, _), row in zip(edits, rows, strict=True) if row]
    change.update(table, [(old, row) for old, row in written if old])
    change.insert(table, [row for old, row in written if not old])
    for old, row in written if kind in _FOLLOWERS else ():
        if old:
            _FOLLOWERS[kind](change, old, row)
    return [row.get("id", 0) for row in rows]


def with_areas[Old](writer: Writer, edits: list[tuple[Old, Record]]) -> list[tuple[Old, Record]]:
    """A quadrant that states no area has its campaign's, unless a lab's sheet only names it.

    An area that nobody stated or planned with is only for a count that has no other measure.
    """
    if lacking := [record for _, record in edits if "area_m2" not in record.values]:
        keys = {name_key(record.values["campaign"]) for record in lacking}
        campaigns = {c["key"]: c for c in fetch_keys(writer.connection, schema.campaigns, keys)}
        for record in lacking:
            values, counted = record.values, "count" in record.values
            if (campaign := campaigns.get(name_key(values["campaign"]))) and campaign["area"]:
                by_area = not (campaign["mass"] or campaign["volume"])
                is_known = (by_area and campaign["expect"]) or not campaign["area_assumed"]
                is_needed = by_area and counted and MEASURE_FIELDS.isdisjoint(values)
                if is_needed or (is_known and (counted or not record.incidental)):
                    record.values = values | {"area_m2": campaign["area"]}
    return edits


def _move_identifications(change: Change, old: Row, quadrant: Row) -> None:
    if quadrant["visit_id"] != old["visit_id"]:
        table = schema.identifications
        held = fetch(change.connection, table.select().filter_by(quadrant_id=old["id"]))
        change.update(table, [(row, {"visit_id": quadrant["visit_id"]}) for row in held])


def _remap_identifications(change: Change, old: Row, mapping: Row) -> None:
    """When a mapping is corrected, so are the identifications that it had decided."""
    if mapping["polymer"] != old["polymer"]:
        table = schema.identifications
        rows = fetch(change.connection, table.select().filter_by(polymer=old["polymer"]))
        so_named = [row for row in rows if wording_key(row["wording"]) == old["key"]]
        change.update(table, [(row, {"polymer": mapping["polymer"]}) for row in so_named])
        change.receipt.updated["identification"] += len(so_named)


_FOLLOWERS: dict[Kind, Callable[[Change, Row, Row], None]] = {
    kinds.QUADRANT: _move_identifications,
    kinds.POLYMER_NAME: _remap_identifications,
}


class _Links:
    """Looks up all that some records name, and makes the visits, regions and checklists needed."""

    def __init__(self, writer: Writer, kind: Kind, records: Sequence[Values]) -> None:
        self.change, self.connection = writer.change, writer.connection
        self.kind, self.table, self.records = kind, schema.table_of(kind), records
        self.own = [(f.column, f.name, f.default) for f in kind.fields if not f.is_link]
        self.linked = {field.name for field in kind.fields if field.is_link}
        self.checklist_id, self.place = cache(self._checklist_id), cache(self._place)

    def row_of(self, values: Values, is_new: bool) -> Row:
        kind = self.kind
        row = {column: values.get(name, default) for column, name, default in self.own}
        if kind.label:
            row["key"] = kind.comparable(kind.label.name, row[kind.label.column])
        if kind.tagged:
            row["tags"] = tags.to_text(values)
        row |= self.place(values.get("site"), values.get("campaign"))
        if "quadrant" in self.linked:
            row["quadrant_id"] = self._quadrant_id(row["visit_id"], values)
        if "region" in self.linked:
            path = values.get("region")
            row["region_id"] = path and self._regions[region_key(path)]["id"]
        if "target" in self.linked:
            row["group_id"], row["item_id"] = self._vocabulary.link(values["target"])
        match kind:
            case kinds.SURVEY:
                counts = values["counts"]
                if 0 in counts.values():
                    counts = {code: count for code, count in counts.items() if count}
                row["parts"] = [self._item_ids(counts), list(counts.values())]
                row["checklist_id"] = self.checklist_id(values["looked_for"])
            case kinds.GROUP:
                row |= {"rule": "members", "parts": [sorted(self._item_ids(values["members"]))]}
            case kinds.ITEM:
                row["list"] = items.list_of(code := values["code"])
                row["in_total"] = items.in_total(code)
                row["in_macro"] = row["in_total"] and entry_of(code, values).macro
            case kinds.CAMPAIGN if is_new:
                row |= {"closed": False, "max_days_apart": DEFAULT_MAX_DAYS_APART}
                row |= values.get("settings", {"area_assumed": True})
        return row

    def _place(self, site: str | None, campaign: str | None) -> Row:
        row: Row = {}
        if "site" in self.linked:
            row["site_id"] = self._named("site", self._sites, site)
        if "campaign" in self.linked:
            row["campaign_id"] = self._named("campaign", self._campaigns, campaign)
            row["campaign_key"] = row["campaign_id"] or 0
        if "quadrant" in self.kind.by_name:
            return {"visit_id": self._visits[row["site_id"], row["campaign_id"]]}
        return row

    def _keys(self, name: str) -> set[str]:
        return set(map(name_key, {values[name] for values in self.records if name in values}))

    @cached_property
    def _sites(self) -> dict[str, Row]:
        return lookup.sites_by_key(self.connection, self._keys("site"))

    @cached_property
    def _campaigns(self) -> dict[str, Row]:
        found = fetch_keys(self.connection, schema.campaigns, self._keys("campaign"))
        return {row["key"]: row for row in found}

    @cached_property
    def _regions(self) -> dict[str, Row]:
        paths = (values["region"] for values in self.records if "region" in values)
        return ensure_regions(self.change, paths)

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self.connection)

    def _item_ids(self, codes: Iterable[str]) -> list[int]:
        return list(map(self._vocabulary.item_ids.__getitem__, codes))

    def _named(self, field: str, known: dict[str, Row], name: str | None) -> int | None:
        if name is None:
            return None
        if row := known.get(name_key(name)):
            return int(row["id"])
        raise _Unknown(field, name, f"is not among the {field}s")

    @cached_property
    def _visits(self) -> dict[tuple[int, int], int]:
        named = (
            (self._sites.get(name_key(site)), self._campaigns.get(name_key(campaign)))
            for site, campaign in dict.fromkeys(map(itemgetter("site", "campaign"), self.records))
        )
        pairs = dict.fromkeys((site["id"], of["id"]) for site, of in named if site and of)
        visits = schema.visits
        query = visits.select().where(
            among(visits.c.site_id, {site_id for site_id, _ in pairs}),
            among(visits.c.campaign_id, {campaign_id for _, campaign_id in pairs}),
        )
        known = {(row["site_id"], row["campaign_id"]): row for row in fetch(self.connection, query)}
        new = {key: {"site_id": key[0], "campaign_id": key[1]} for key in pairs if key not in known}
        self.change.insert(visits, list(new.values()))
        return {key: row["id"] for key, row in (known | new).items()}

    @cached_property
    def _quadrants(self) -> dict[tuple[int, str], int]:
        table = schema.quadrants
        query = table.select().with_only_columns(*table.c["visit_id", "key", "id"])
        found = self.connection.execute(query.where(among(table.c.visit_id, self._visits.values())))
        return {(visit_id, key): row_id for visit_id, key, row_id in found}

    def _quadrant_id(self, visit_id: int, values: Values) -> int | None:
        if (label := values.get("quadrant")) is None:
            return None
        if found := self._quadrants.get((visit_id, label_key(label))):
            return found
        reason = "is not among the site's quadrants. Mend the label, or log the quadrant first"
        raise _Unknown("quadrant", f"{label} at {values['site']}", reason)

    def _checklist_id(self, looked_for: LookedFor) -> int:
        content = repr((sorted(looked_for.lists), sorted(looked_for.codes)))
        key = hashlib.sha256(content.encode()).hexdigest()[:32]
        rows = fetch_keys(self.connection, schema.checklists, [key])
        if not rows:
            parts = [sorted(self._item_ids(looked_for.codes))]
            rows = [{"key": key, "whole_lists": ",".join(sorted(looked_for.lists)), "parts": parts}]
            self.change.insert(schema.checklists, rows)
        return int(rows[0]["id"])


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
