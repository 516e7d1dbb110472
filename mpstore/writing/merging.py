"""Merging two sites that are one beach."""

from collections import Counter
from collections.abc import Hashable
from operator import itemgetter

import sqlalchemy as sa

from mpstore.database import images, lookup, schema
from mpstore.database.connection import Database
from mpstore.database.rows import Row, fetch, grouped
from mpstore.errors import Refusal
from mpstore.records.names import label_key
from mpstore.records.words import counted
from mpstore.writing.change import changing
from mpstore.writing.lab_runs import content
from mpstore.writing.ledger import Change
from mpstore.writing.policy import compare_values
from mpstore.writing.receipt import Receipt
from mpstore.writing.sites import give_aliases

# What refers to a site, to its visits and to their quadrants; and what tells two of each apart.
_HELD: dict[sa.Table, list[tuple[sa.Table, str, tuple[str, ...]]]] = {
    schema.sites: [
        (schema.site_aliases, "site_id", ("id",)),
        (schema.visits, "site_id", ("campaign_id",)),
        (schema.surveys, "site_id", ("date", "key")),
        (schema.findings, "site_id", ("date", "key", "group_id", "item_id")),
        (schema.tallies, "site_id", ("until", "campaign_key", "group_id", "item_id")),
    ],
    schema.visits: [
        (schema.identifications, "visit_id", ("id",)),
        (schema.quadrants, "visit_id", ("key",)),
    ],
    schema.quadrants: [
        (schema.identifications, "quadrant_id", ("id",)),
        (schema.class_counts, "quadrant_id", ("kind", "key")),
    ],
}


def merge_sites(database: Database, site: str, into: str) -> Receipt:
    """Move a site's records to another, which keeps the first one's name as an alias.

    A record that both have is kept once if the two agree; if they differ, nothing is merged.
    """
    with changing(database, "merge sites") as change:
        source, target = (lookup.site(change.connection, name) for name in (site, into))
        if source["id"] == target["id"]:
            raise Refusal(f'"{site}" and "{into}" are already one site.')
        _merge(change, schema.sites, source, target)
        give_aliases(change, target, [source["name"]])
        change.receipt.summary = f"{source['name']} into {target['name']}"
    return change.receipt


def _merge(change: Change, table: sa.Table, source: Row, target: Row) -> None:
    """Pass all that one record holds to its twin, which also gains the values that it lacks."""
    for held, link, key in _HELD.get(table, ()):
        moving, staying = (
            fetch(change.connection, held.select().where(held.c[link] == row["id"]))
            for row in (source, target)
        )
        twins = {itemgetter(*key)(row): row for row in staying}
        pairs = [(row, twins.get(itemgetter(*key)(row))) for row in moving]
        change.update(held, [(row, {link: target["id"]}) for row, twin in pairs if twin is None])
        for row, twin in pairs:
            if twin is not None:
                if held is schema.visits:  # where their plans differ, the target's stands
                    _drop_repeated_identifications(change, row, twin)
                else:
                    _require_agreement(change, held, row, twin)
                _merge(change, held, row, twin)
    gained = {name: source[name] for name in table.c.keys() if target[name] is None}  # noqa: SIM118
    change.delete(table, [source])
    change.update(table, [(target, gained)])


def _drop_repeated_identifications(change: Change, source: Row, target: Row) -> None:
    """One lab sheet may have been imported under both names."""
    table = schema.identifications
    query = sa.select(table, schema.quadrants.c.key.label("quadrant")).outerjoin(schema.quadrants)
    moving, staying = (
        fetch(change.connection, query.where(table.c.visit_id == visit["id"]))
        for visit in (source, target)
    )

    def particle(row: Row) -> Hashable:
        return row["quadrant"], row["batch"] or "", label_key(row["particle"])

    twins = {particle(row): row for row in staying if row["particle"]}
    repeated = [row for row in moving if row["particle"] and particle(row) in twins]
    for row in repeated:
        _require_agreement(change, table, row, twins[particle(row)])
    tallies, others = (
        grouped((row for row in rows if not row["particle"]), "quadrant")
        for rows in (moving, staying)
    )
    for quadrant, rows in tallies.items():
        if Counter(map(content, rows)) == Counter(map(content, others.get(quadrant, ()))):
            repeated += rows
    change.delete(table, repeated)
    if repeated:
        both = counted(len(repeated), "identification")
        change.receipt.notes.append(f"{both} stood under both names, and now stand once.")


def _require_agreement(change: Change, table: sa.Table, row: Row, twin: Row) -> None:
    images.add_parts(change.connection, table, (row, twin))
    ids = ("id", "change_id", "parts", "site_id", "visit_id", "quadrant_id", "particle", "wording")
    compared = {name: value for name, value in row.items() if name not in ids}
    differing = [name for name, _, _ in compare_values(twin, compared).contradictions]
    if "parts" in row and images.differing(twin, {"parts": row["parts"]}):
        differing.append("counts")
    if differing:
        about = next(row[name] for name in ("label", "particle", "date", "until") if row.get(name))
        raise Refusal(
            f"Both sites have the {schema.noun(table)} {about} (ids {row['id']} and {twin['id']}),"
            f" with different {' and '.join(differing)}. Correct or relabel one with"
            " `mpstore edit`, or drop one with `mpstore remove`."
        )
