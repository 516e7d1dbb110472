"""Merging two sites that are one beach."""

from collections.abc import Hashable
from operator import itemgetter

import sqlalchemy as sa

from mpstore.database import lookup, schema
from mpstore.database.connection import Database
from mpstore.database.rows import Row, fetch
from mpstore.errors import Refusal, some_of
from mpstore.records import kinds, tags
from mpstore.records.record import Kind, Values
from mpstore.records.words import counted
from mpstore.writing.change import changing
from mpstore.writing.comparing import contradictions, found_in
from mpstore.writing.ledger import Change
from mpstore.writing.loading import Stored, load, load_ids
from mpstore.writing.memory import entries_where
from mpstore.writing.receipt import Receipt
from mpstore.writing.sites import give_aliases

# What refers to a site, to its visits and to their quadrants; and what tells two of each apart.
_HELD: dict[Kind, list[tuple[Kind, str, tuple[str, ...]]]] = {
    kinds.SITE: [
        (kinds.ALIAS, "site_id", ("id",)),
        (kinds.ENROLMENT, "site_id", ("campaign_id",)),
        (kinds.SURVEY, "site_id", ("date", "key")),
        (kinds.FINDING, "site_id", ("date", "key", "group_id", "item_id")),
        (kinds.TALLY, "site_id", ("until", "campaign_key", "group_id", "item_id")),
    ],
    kinds.ENROLMENT: [
        (kinds.IDENTIFICATION, "visit_id", ("id",)),
        (kinds.QUADRANT, "visit_id", ("key",)),
    ],
    kinds.QUADRANT: [
        (kinds.IDENTIFICATION, "quadrant_id", ("id",)),
        (kinds.CLASS, "quadrant_id", ("kind", "key")),
    ],
}


def merge_sites(database: Database, site: str, into: str, *, add: bool = False) -> Receipt:
    """Move a site's records to another, which keeps the first one's name as an alias.

    A record that both have is kept once if the two agree; if they differ, nothing is merged. Nor is
    it where both have lab rows that cannot be told apart, unless `add` says they are others.
    """
    with changing(database, "merge sites") as change:
        source, target = (lookup.site(change.connection, name) for name in (site, into))
        if source["id"] == target["id"]:
            raise Refusal(f'"{site}" and "{into}" are already one site.')
        _merge(change, kinds.SITE, source, target, add)
        give_aliases(change, target, [source["name"]])
        change.receipt.summary = f"{source['name']} into {target['name']}"
    return change.receipt


def _merge(change: Change, kind: Kind, source: Row, target: Row, add: bool) -> None:
    """Pass all that one record holds to its twin, which also gains the values that it lacks."""
    if kind is kinds.ENROLMENT and not add:
        _merge_particles(change, source, target)
    for held, link, key in _HELD.get(kind, ()):
        table = schema.table_of(held)
        moving, staying = (_held(change, table, link, row) for row in (source, target))
        twins = {itemgetter(*key)(row): row for row in staying}
        pairs = [(row, twins.get(itemgetter(*key)(row))) for row in moving]
        change.update(table, [(row, {link: target["id"]}) for row, twin in pairs if twin is None])
        for row, twin in pairs:
            if twin is not None:
                if held is not kinds.ENROLMENT:  # where their plans differ, the target's stands
                    _require_agreement(change, held, row, twin)
                _merge(change, held, row, twin, add)
    table = schema.table_of(kind)
    gained = {column.name: source[column.name] for column in table.c if target[column.name] is None}
    if kind.tagged:
        gained["tags"] = tags.to_text(
            tags.from_text(source["tags"]) | tags.from_text(target["tags"])
        )
    entries = entries_where(change.connection, kind, "record_id", {source["id"]})
    change.update(schema.sheet_entries, [(e.row, {"record_id": target["id"]}) for e in entries])
    change.delete(table, [source])
    change.update(table, [(target, gained)])


def _held(change: Change, table: sa.Table, link: str, holder: Row) -> list[Row]:
    return fetch(change.connection, table.select().where(table.c[link] == holder["id"]))


def _merge_particles(change: Change, source: Row, target: Row) -> None:
    """One lab sheet may have been imported under both names. Only ids can tell."""
    kind, connection = kinds.IDENTIFICATION, change.connection
    moving, staying = (
        load(connection, kind, _held(change, schema.identifications, "visit_id", visit))
        for visit in (source, target)
    )
    entries = entries_where(connection, kind, "record_id", {o.row["id"] for o in moving + staying})
    sheet_of = {entry.record_id: entry.sheet_id for entry in entries}

    def places(rows: list[Stored]) -> set[tuple[Hashable, int | None, bool]]:
        return {
            (kind.key_of(v, ["quadrant"])[0], sheet_of.get(row["id"]), "particle" in v)
            for row, v in rows
        }

    for quadrant, sheet, has_id in places(moving):
        for other, other_sheet, other_has_id in places(staying):
            overlap = quadrant == other or None in (quadrant, other)
            one_sheet = sheet is not None and sheet == other_sheet
            if overlap and not one_sheet and not (has_id and other_has_id and quadrant == other):
                raise Refusal(
                    f"Both sites have identifications in {moving[0].values['campaign']} that cannot"
                    " be told apart, for lack of particle ids. If they are other particles, add"
                    " --add. If one sheet was imported under both names, first take one out with"
                    " `mpstore remove sheet NAME --with-records`."
                )

    def particle(values: Values) -> Hashable:
        return kind.key_of(values, ("quadrant", "batch", "particle"))

    twins = {particle(one.values): one.row for one in staying if "particle" in one.values}
    repeated = [
        (row, twins[particle(values)]) for row, values in moving if particle(values) in twins
    ]
    for row, twin in repeated:
        _require_agreement(change, kind, row, twin)
        _merge(change, kind, row, twin, add=False)
    if repeated:
        both = counted(len(repeated), "identification")
        change.receipt.notes.append(f"{both} stood under both names, and now stand once.")


def _require_agreement(change: Change, kind: Kind, row: Row, twin: Row) -> None:
    loaded = load_ids(change.connection, kind, {row["id"], twin["id"]})
    one, other = (loaded[each["id"]].values | {"zeros_written": True} for each in (row, twin))
    differing = [difference.name for difference in contradictions(kind, one, other)]
    if kind is kinds.SURVEY and not differing:
        differing += ["counts"] if found_in(one) != found_in(other) else []
        differing += ["items"] if one["looked_for"] != other["looked_for"] else []
    if differing:
        are_runs = " If they are other particles, add --add." if "particle" in one else ""
        raise Refusal(
            f"Both sites have the {kind.name} {kind.about(other)} (ids {row['id']} and"
            f" {twin['id']}), with different {some_of(differing, 3)}. Correct or relabel one with"
            f" `mpstore edit`, or drop one with `mpstore remove`.{are_runs}"
        )
