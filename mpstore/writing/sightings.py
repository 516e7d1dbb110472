"""Stores litter evidence that has no counts: found-or-not records and published tallies."""

from collections.abc import Sequence
from operator import itemgetter

import sqlalchemy as sa

from mpstore.database import schema
from mpstore.database.rows import Row, among, fetch
from mpstore.records.kinds import Finding, Tally
from mpstore.records.names import label_key
from mpstore.writing.policy import Writer
from mpstore.writing.vocabulary import target_links


def save_sightings(
    writer: Writer,
    findings: Sequence[Finding],
    tallies: Sequence[Tally],
    sites: dict[str, Row],
    campaigns: dict[str, Row],
) -> None:
    both: list[Finding | Tally] = [*findings, *tallies]
    links = target_links(writer, ((record.target, record.origin) for record in both))

    def shared(record: Finding | Tally) -> Row:
        group_id, item_id = links[record.target]
        return {
            "origin": record.origin,
            "about": f"{record.target} at {record.site}",
            "site_id": sites[record.site]["id"],
            "campaign_id": campaigns[record.campaign]["id"] if record.campaign else None,
            "group_id": group_id,
            "item_id": item_id,
        }

    def finding_row(record: Finding) -> Row:
        label = record.survey or ""
        own = {"date": record.date, "label": label, "key": label_key(label)}
        return shared(record) | own | {"present": record.present}

    def tally_row(record: Tally) -> Row:
        row = shared(record) | {"until": record.until, "surveys": record.surveys}
        return row | {"found": record.found, "campaign_key": row["campaign_id"] or 0}

    given = [finding_row(record) for record in findings if record.target in links]
    _save(writer, schema.findings, "finding", given, "date", "key")
    given = [tally_row(record) for record in tallies if record.target in links]
    _save(writer, schema.tallies, "tally", given, "until", "campaign_key")


def _save(writer: Writer, table: sa.Table, kind: str, given: list[Row], *key: str) -> None:
    if given:
        of_sites = among(table.c.site_id, {row["site_id"] for row in given})
        stored = fetch(writer.connection, table.select().where(of_sites))
        identity = itemgetter("site_id", "group_id", "item_id", *key)
        writer.reconcile(table, kind, given, stored, identity)
