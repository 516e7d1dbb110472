"""Stores polymer identifications, and the user's names for polymers."""

from collections.abc import Hashable, Sequence
from functools import cache
from operator import itemgetter

import sqlalchemy as sa

from mpstore.database import schema
from mpstore.database.lookup import by_column
from mpstore.database.rows import Row, among, fetch, fetch_keys
from mpstore.records import polymers
from mpstore.records.kinds import Identification, PolymerName
from mpstore.records.names import label_key, suggestion
from mpstore.records.polymers import wording_key
from mpstore.writing.lab_runs import DESCRIPTION, save_runs
from mpstore.writing.ledger import Change
from mpstore.writing.policy import UNKNOWN_POLYMER, Writer
from mpstore.writing.samples import QUADRANT_IDENTITY, Quadrants, Visits

_TABLE = schema.identifications


class PolymerNames:
    """A wording's category: by the campaign's own, then the user's mappings, then the usual."""

    def __init__(self, connection: sa.Connection) -> None:
        own = connection.execute(sa.select(*schema.campaign_polymers.c["campaign_id", "polymer"]))
        self._own = {(campaign_id, wording_key(name)): name for campaign_id, name in own}
        self._mapped = by_column(connection, schema.polymer_names, "key", "polymer")
        self.category = cache(self._category)

    def _category(self, campaign_id: int, wording: str) -> str | None:
        key = wording_key(wording)
        found = self._own.get((campaign_id, key)) or self._mapped.get(key)
        return found or polymers.recognise(wording)

    def mappable(self, name: str) -> str | None:
        own = (category for (_, key), category in self._own.items() if key == wording_key(name))
        return next(own, None) or polymers.recognise(name)


def save_polymer_names(writer: Writer, records: Sequence[PolymerName]) -> None:
    if not records:
        return
    names = PolymerNames(writer.connection)
    given = []
    for record in records:
        if (category := names.mappable(record.category)) is None:
            choices = ", ".join((*polymers.CATEGORIES, *polymers.WITHOUT_POLYMER))
            writer.refuse(record.origin, "category", record.category, f"must be one of {choices}")
            continue
        key, about = wording_key(record.polymer), f'"{record.polymer}"'
        given.append({"origin": record.origin, "about": about, "key": key, "polymer": category})
    spellings = {wording_key(record.polymer): record.polymer for record in reversed(records)}
    stored = fetch_keys(writer.connection, schema.polymer_names, spellings)

    def named(row: Row) -> bool:
        row.setdefault("name", spellings[row["key"]])
        return True

    known = writer.reconcile(
        schema.polymer_names, "polymer name", given, stored, itemgetter("key"), prepare=named
    )
    for old in stored:
        follow_mapping(writer.change, old, known[old["key"]]["polymer"])


def follow_mapping(change: Change, mapping: Row, category: str) -> None:
    """When a mapping is corrected, so are the identifications that it had decided."""
    if category != mapping["polymer"]:
        rows = fetch(change.connection, _TABLE.select().filter_by(polymer=mapping["polymer"]))
        so_named = [row for row in rows if wording_key(row["wording"]) == mapping["key"]]
        change.update(_TABLE, [(row, {"polymer": category}) for row in so_named])
        change.receipt.updated["identification"] += len(so_named)


def save_identifications(
    writer: Writer, records: Sequence[Identification], visits: Visits, quadrants: Quadrants
) -> None:
    if not records:
        return
    _add_quadrants_named(writer, records, visits, quadrants)
    given = _rows(writer, records, visits, quadrants)
    of_visits = among(_TABLE.c.visit_id, {row["visit_id"] for row in given})
    stored = fetch(writer.connection, _TABLE.select().where(of_visits).order_by(_TABLE.c.id))
    save_runs(writer, given, stored)


def _add_quadrants_named(
    writer: Writer, records: Sequence[Identification], visits: Visits, quadrants: Quadrants
) -> None:
    """A lab's sheet may come before the field's. Once a site has counts, a new label is a slip."""
    if not writer.policy.importing:
        return
    counted = {row["visit_id"] for row in quadrants.values() if row["count"] is not None}
    new: dict[Hashable, Row] = {}
    for record in records:
        visit = visits[record.site, record.campaign]
        if record.quadrant and visit["id"] not in counted:
            row = {
                "visit_id": visit["id"],
                "label": record.quadrant,
                "key": label_key(record.quadrant),
                "area_m2": None,
                "count": None,
            }
            if QUADRANT_IDENTITY(row) not in quadrants:
                new.setdefault(QUADRANT_IDENTITY(row), row)
    writer.change.insert(schema.quadrants, list(new.values()))
    quadrants |= new
    if new:
        writer.change.receipt.added["quadrant"] += len(new)


def _rows(
    writer: Writer, records: Sequence[Identification], visits: Visits, quadrants: Quadrants
) -> list[Row]:
    names = PolymerNames(writer.connection)
    rows = []
    for record in records:
        visit = visits[record.site, record.campaign]
        polymer = names.category(visit["campaign_id"], record.polymer)
        if record.poor_match and polymer != polymers.NOT_ANALYSED:
            polymer = polymers.NO_RESULT
        if polymer is None:
            reason = UNKNOWN_POLYMER
            if not writer.policy.importing:
                known = f"The categories are {', '.join(polymers.CATEGORIES)}"
                reason += f". {suggestion(record.polymer, polymers.CATEGORIES, known)}"
            writer.refuse(record.origin, "polymer", record.polymer, reason)
        quadrant = record.quadrant and quadrants.get((visit["id"], label_key(record.quadrant)))
        if record.quadrant and not quadrant:
            reason = "is not among the site's quadrants. Mend the label, or log the quadrant first"
            writer.refuse(record.origin, "quadrant", f"{record.quadrant} at {record.site}", reason)
        elif polymer:
            rows.append(
                {
                    "origin": record.origin,
                    "about": f"{record.particle or record.quadrant or 'the pool'} at {record.site}",
                    "place": record.site,
                    "visit_id": visit["id"],
                    "quadrant_id": quadrant["id"] if quadrant else None,
                    "polymer": polymer,
                    "wording": record.polymer,
                    "count": record.count,
                    "particle": record.particle or None,
                    "batch": (record.batch or "") if writer.policy.importing else None,
                    "mended": record.mended,
                    "rejected_after": record.rejected_after,
                    **{name: getattr(record, name) for name in DESCRIPTION},
                }
            )
    return rows
