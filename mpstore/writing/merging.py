"""Merging two sites that are one beach."""

from collections.abc import Hashable
from itertools import product

from mpstore.database import lookup, schema
from mpstore.database.connection import Database
from mpstore.database.rows import fetch
from mpstore.errors import Refusal, some_of
from mpstore.records import kinds
from mpstore.records.record import Kind, Record
from mpstore.records.words import counted
from mpstore.writing.change import changing
from mpstore.writing.comparing import contradictions, found_in
from mpstore.writing.loading import Stored, load, load_parts
from mpstore.writing.memory import entries_where
from mpstore.writing.receipt import Receipt
from mpstore.writing.sites import give_aliases
from mpstore.writing.storing import write
from mpstore.writing.writer import Policy, Writer

# By the id of a record that is to move: it, and the one that it becomes.
type _Twins = dict[int, tuple[Stored, Stored]]


def merge_sites(database: Database, site: str, into: str, *, add: bool = False) -> Receipt:
    """Move a site's records to another, which keeps the first one's name as an alias.

    A record that both have is kept once if the two agree; if they differ, nothing is merged. Nor is
    it where both have lab rows that cannot be told apart, unless `add` says they are others.
    """
    with changing(database, "merge sites") as change:
        source, target = (lookup.site(change.connection, name) for name in (site, into))
        if source["id"] == target["id"]:
            raise Refusal(f'"{site}" and "{into}" are already one site.')
        writer = Writer(change, Policy(add=add))
        _merge(writer, kinds.SITE, *load(change.connection, kinds.SITE, [source, target]))
        give_aliases(writer, target, [source["name"]])
        writer.require_sound()
        change.receipt.summary = f"{source['name']} into {target['name']}"
    return change.receipt


def _merge(writer: Writer, kind: Kind, source: Stored, target: Stored) -> None:
    """Pass all that one record holds to its twin, which also gains the values that it lacks."""
    change, table = writer.change, schema.table_of(kind)
    if kind not in (kinds.SITE, kinds.ENROLMENT):  # where those differ, the target's values stand
        _require_agreement(writer, kind, source, target)
    for held in reversed(kinds.KINDS):
        for column in schema.table_of(held).c:
            if column.references(table.c.id):
                _pass_on(writer, held, column.name, source.row["id"], target.row["id"])
    entries = entries_where(writer.connection, kind, "record_id", {source.row["id"]})
    change.update(schema.sheet_entries, [(e.row, {"record_id": target.row["id"]}) for e in entries])
    change.delete(table, [source.row])
    if (whole := source.values | target.values) != target.values:
        write(writer, kind, [(target.row, Record(whole))])


def _pass_on(writer: Writer, kind: Kind, link: str, source_id: int, target_id: int) -> None:
    """Records that would then have one key become one."""
    connection, table = writer.connection, schema.table_of(kind)
    moving, staying = (
        load(connection, kind, fetch(connection, table.select().where(table.c[link] == holder)))
        for holder in (source_id, target_id)
    )
    if kind is kinds.IDENTIFICATION:
        twins = _twin_particles(writer, moving, staying) if link == "visit_id" else {}
    else:
        twins = _twins(kind, moving, staying)
    edits = [(row, {link: target_id}) for row, _ in moving if row["id"] not in twins]
    writer.change.update(table, edits)
    for pair in twins.values():
        _merge(writer, kind, *pair)


def _twins(kind: Kind, moving: list[Stored], staying: list[Stored]) -> _Twins:
    names = [name for name in kind.key if name != "site"]
    by_key = {kind.key_of(one.values, names): one for one in staying}
    pairs = ((one, by_key.get(kind.key_of(one.values, names))) for one in moving)
    return {one.row["id"]: (one, twin) for one, twin in pairs if twin}


def _twin_particles(writer: Writer, moving: list[Stored], staying: list[Stored]) -> _Twins:
    """One lab sheet may have been imported under both names. Only ids can tell."""
    if writer.policy.add:
        return {}
    kind, ids = kinds.IDENTIFICATION, {one.row["id"] for one in moving + staying}
    entries = entries_where(writer.connection, kind, "record_id", ids)
    sheet_of = {entry.record_id: entry.sheet_id for entry in entries}

    def places(rows: list[Stored]) -> set[tuple[Hashable, int | None, bool]]:
        return {
            (kind.key_of(v, ["quadrant"])[0], sheet_of.get(row["id"]), "particle" in v)
            for row, v in rows
        }

    for (quadrant, sheet, has_id), (other, other_sheet, other_has_id) in product(
        places(moving), places(staying)
    ):
        overlap = quadrant == other or None in (quadrant, other)
        one_sheet = sheet is not None and sheet == other_sheet
        if overlap and not one_sheet and not (has_id and other_has_id and quadrant == other):
            raise Refusal(
                f"Both sites have identifications in {moving[0].values['campaign']} that cannot"
                " be told apart, for lack of particle ids. If they are other particles, add"
                " --add. If one sheet was imported under both names, first take one out with"
                " `mpstore remove sheet NAME --with-records`."
            )
    if twins := _twins(kind, moving, [one for one in staying if "particle" in one.values]):
        both = counted(len(twins), "identification")
        writer.note(f"{both} stood under both names, and now stand once.")
    return twins


def _require_agreement(writer: Writer, kind: Kind, source: Stored, target: Stored) -> None:
    load_parts(writer.connection, kind, [source, target])
    one, other = (each.values | {"zeros_written": True} for each in (source, target))
    differing = [difference.name for difference in contradictions(kind, one, other)]
    if kind is kinds.SURVEY and not differing:
        differing += ["counts"] if found_in(one) != found_in(other) else []
        differing += ["items"] if one["looked_for"] != other["looked_for"] else []
    if differing:
        are_runs = " If they are other particles, add --add." if "particle" in one else ""
        raise Refusal(
            f"Both sites have the {kind.name} {kind.about(other)} (ids {source.row['id']} and"
            f" {target.row['id']}), with different {some_of(differing, 3)}. Correct or relabel one"
            f" with `mpstore edit`, or drop one with `mpstore remove`.{are_runs}"
        )
