"""Stores what a microplastics campaign counts: quadrants, their classes, and blanks."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from operator import itemgetter

import sqlalchemy as sa

from mpstore.database import schema
from mpstore.database.rows import Row, among, fetch
from mpstore.records.kinds import Blank, ClassCount, Quadrant
from mpstore.records.names import label_key, loose_label_key, name_key
from mpstore.writing.policy import Comparison, Writer, compare_values

# A visit's row, with its campaign's under "campaign", by the site and campaign names as given.
type Visits = dict[tuple[str, str], Row]
type Quadrants = dict[Hashable, Row]

QUADRANT_IDENTITY = itemgetter("visit_id", "key")
_QUADRANT_FIELDS = (
    *("date", "area_m2", "count", "fraction_counted"),
    *("dry_mass_kg", "depth_cm", "mesh_um", "notes"),
)


def ensure_visits(
    writer: Writer,
    pairs: Iterable[tuple[str, str]],
    sites: dict[str, Row],
    campaigns: dict[str, Row],
) -> Visits:
    ids = {pair: (sites[pair[0]]["id"], campaigns[pair[1]]["id"]) for pair in pairs}
    if not ids:
        return {}
    visits = schema.visits
    query = visits.select().where(
        among(visits.c.site_id, {site_id for site_id, _ in ids.values()}),
        among(visits.c.campaign_id, {campaign_id for _, campaign_id in ids.values()}),
    )
    known = {(row["site_id"], row["campaign_id"]): row for row in fetch(writer.connection, query)}
    new = {
        key: {"site_id": key[0], "campaign_id": key[1]} for key in ids.values() if key not in known
    }
    writer.change.insert(visits, list(new.values()))
    known |= new
    return {pair: known[key] | {"campaign": campaigns[pair[1]]} for pair, key in ids.items()}


def save_quadrants(writer: Writer, records: Sequence[Quadrant], visits: Visits) -> Quadrants:
    """Store the records, and return every quadrant of the batch's visits."""
    if not visits:
        return {}
    areas = {visit["id"]: visit["campaign"]["area"] for visit in visits.values()}
    of_visits = among(schema.quadrants.c.visit_id, areas)
    stored = fetch(writer.connection, schema.quadrants.select().where(of_visits))
    given = (
        {
            "origin": record.origin,
            "about": f"{record.quadrant} at {record.site}",
            "visit_id": visits[record.site, record.campaign]["id"],
            "label": record.quadrant,
            "key": label_key(record.quadrant),
            **{name: getattr(record, name) for name in _QUADRANT_FIELDS},
        }
        for record in records
    )

    def with_area(row: Row) -> bool:
        row["area_m2"] = row["area_m2"] or areas[row["visit_id"]]
        if row["area_m2"] is None and row["count"] is not None:
            option = "--set area_m2=0.0625" if writer.policy.importing else "--area 0.0625"
            reason = f"is missing, and the campaign has none. State it in m², as in {option}"
            writer.refuse(row["origin"], "area_m2", None, reason)
            return False
        return True

    # A count that is the number of a lab sheet's rows grows with that sheet.
    listed = _particles_listed(writer, stored) if any(one.tallied for one in records) else {}
    for row in stored:
        row["may_grow"] = row["id"] in listed and listed[row["id"]] == row["count"]
    known = writer.reconcile(
        schema.quadrants, "quadrant", given, stored, QUADRANT_IDENTITY, _compare, with_area
    )
    first: dict[Hashable, Row] = {}
    for row in known.values():
        other = first.setdefault((row["visit_id"], loose_label_key(row["label"])), row)
        if other is not row and row["change_id"] == writer.change.id:
            writer.change.receipt.notes.append(
                f'The new quadrant {row["about"]} looks like "{other["label"]}". If they are one'
                " sample, use `mpstore undo`."
            )
    return known


def _particles_listed(writer: Writer, quadrants: list[Row]) -> dict[int, int]:
    columns = schema.identifications.c
    query = (
        sa.select(columns.quadrant_id, sa.func.sum(columns["count"]))
        .where(among(columns.quadrant_id, {row["id"] for row in quadrants}))
        .group_by(columns.quadrant_id)
    )
    return {row[0]: row[1] for row in writer.connection.execute(query)}


def _compare(stored: Row, given: Row) -> Comparison:
    values, contradictions = compare_values(stored, given)
    if stored.get("may_grow") and values.get("count", 0) > stored["count"]:
        contradictions = [one for one in contradictions if one[0] != "count"]
    return Comparison(values, contradictions)


def save_class_counts(
    writer: Writer, records: Sequence[ClassCount], visits: Visits, quadrants: Quadrants
) -> None:
    given = []
    refused = {problem.origin for problem in writer.problems}
    for record in records:
        key = visits[record.site, record.campaign]["id"], label_key(record.quadrant)
        if key in quadrants:
            given.append(
                {
                    "origin": record.origin,
                    "about": f"{record.name} in {record.quadrant} at {record.site}",
                    "quadrant_id": quadrants[key]["id"],
                    "kind": record.kind,
                    "label": record.name,
                    "key": name_key(record.name),
                    "count": record.count,
                }
            )
        elif record.origin not in refused:
            writer.refuse(record.origin, "quadrant", record.quadrant, "has not been logged")
    if given:
        table = schema.class_counts
        of_quadrants = among(table.c.quadrant_id, {row["quadrant_id"] for row in given})
        stored = fetch(writer.connection, table.select().where(of_quadrants))
        identity = itemgetter("quadrant_id", "kind", "key")
        growing = {row["id"] for row in quadrants.values() if row.get("may_grow")}
        for row in stored:
            row["may_grow"] = row["quadrant_id"] in growing
        writer.reconcile(table, "class", given, stored, identity, _compare)
        if writer.policy.update:
            named = set(map(identity, given))
            unnamed = [row for row in stored if identity(row) not in named]
            writer.change.delete(table, _crowded_out(unnamed, given, quadrants))


def _crowded_out(stored: list[Row], given: list[Row], quadrants: Quadrants) -> list[Row]:
    """Where the given classes make up a quadrant's whole count, no other can still hold."""
    totals: Counter[Hashable] = Counter()
    for row in given:
        totals[row["quadrant_id"], row["kind"]] += row["count"]
    counts = {row["id"]: row["count"] for row in quadrants.values()}
    return [
        r for r in stored if totals.get((r["quadrant_id"], r["kind"])) == counts[r["quadrant_id"]]
    ]


def save_blanks(writer: Writer, records: Sequence[Blank], campaigns: dict[str, Row]) -> None:
    given = [
        {
            "origin": record.origin,
            "about": f"blank {record.blank}",
            "campaign_id": campaigns[record.campaign]["id"],
            "label": record.blank,
            "key": label_key(record.blank),
            "count": record.count,
        }
        for record in records
    ]
    if given:
        of_campaigns = among(schema.blanks.c.campaign_id, {row["campaign_id"] for row in given})
        stored = fetch(writer.connection, schema.blanks.select().where(of_campaigns))
        writer.reconcile(schema.blanks, "blank", given, stored, itemgetter("campaign_id", "key"))
