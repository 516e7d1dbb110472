"""Takes out the records that are gone from their sheets, unless something else still needs them."""

from collections import defaultdict
from collections.abc import Collection, Sequence

import sqlalchemy as sa

from mpstore.database import lookup, schema
from mpstore.database.rows import among
from mpstore.errors import some_of
from mpstore.records import kinds
from mpstore.records.measures import MEASURE_FIELDS
from mpstore.records.record import Kind, Record
from mpstore.records.words import plural
from mpstore.writing.comparing import Comparison, count_in
from mpstore.writing.lab_counts import tallies
from mpstore.writing.ledger import Change
from mpstore.writing.loading import Stored, load_ids
from mpstore.writing.memory import Entry, entries_where, sheets_of
from mpstore.writing.removal import DETAILS, dependants
from mpstore.writing.storing import write
from mpstore.writing.writer import Writer


def withdraw(writer: Writer, gone: dict[Kind, list[Entry]]) -> None:
    """The entries are already forgotten."""
    for kind in reversed(kinds.KINDS):
        if kind is kinds.ENROLMENT:
            _remove_emptied_visits(writer.change)
        if gone.get(kind):
            _withdraw(writer, kind, gone[kind])


def _withdraw(writer: Writer, kind: Kind, gone: Sequence[Entry]) -> None:
    """A record that stays loses the values that only these entries gave it."""
    change, table = writer.change, schema.table_of(kind)
    entries = {entry.record_id: entry for entry in sorted(gone, key=lambda e: not e.incidental)}
    stored = load_ids(writer.connection, kind, set(entries))
    holders = defaultdict(list)
    for entry in entries_where(writer.connection, kind, "record_id", set(stored)):
        holders[entry.record_id].append(entry)
    users = list(dependants(writer.connection, table, list(stored)))
    needed = {used for other, _, used in users if other not in DETAILS} | holders.keys()
    named_only = [key for key in stored if entries[key].incidental]
    needed |= _touched_by_hand(change, table, named_only)
    if kind is kinds.SITE:  # a merge stands, too
        owners = {row["id"]: of for t, row, of in users if t is schema.site_aliases}
        by_hand = _touched_by_hand(change, schema.site_aliases, owners)
        needed |= {owners[key] for key in by_hand if entries[owners[key]].incidental}
    needed |= {key for key, one in stored.items() if one.row["change_id"] is None}

    for details in DETAILS:
        change.delete(details, [row for t, row, of in users if t is details and of not in needed])
    removed = [one.row for key, one in stored.items() if key not in needed]
    change.delete(table, removed)
    change.receipt.removed[kind.name] += len(removed)

    staying = [key for key in stored if key in needed and not entries[key].incidental]
    if not staying:
        return
    tallied = tallies(writer.connection, set(staying)) if kind is kinds.QUADRANT else {}
    rest = {
        k: _without(kind, stored[k], entries[k], holders[k], (k, "") in tallied) for k in staying
    }
    edits = [
        (stored[k].row, record) for k, record in rest.items() if record.values != stored[k].values
    ]
    change.receipt.updated[kind.name] += len(edits)
    if kind is kinds.QUADRANT:
        change.withdrawn_quadrants.update(staying)
    write(writer, kind, edits)
    ids = {entry.sheet_id for key in staying for entry in holders[key]}
    names = [f'"{sheet["name"]}"' for sheet in sheets_of(writer.connection) if sheet["id"] in ids]
    why = f"{some_of(names, 3)} has them too" if names else "other records belong to them"
    which = some_of((kind.about(stored[key].values) for key in staying), 3, "; ")
    writer.note(f"These {plural(kind.name)} lose what the sheet said, but stay, as {why}: {which}.")


def _without(
    kind: Kind, stored: Stored, entry: Entry, holders: list[Entry], tallied: bool
) -> Record:
    """A value goes with its correction, unless that corrects another sheet too."""
    others = [holder.values for holder in holders]
    kept = {name for values in others for name in values} | ({"count"} if tallied else set())
    said = {n: v for n, v in entry.values.items() if n not in kept or stored.values.get(n) == v}
    if kind is kinds.SURVEY:  # item by item, as each sheet may hold a part of it
        held, codes = stored.values["counts"], entry.values["looked_for"].codes
        counts = {code: count_in(entry.values, code) for code in (*codes, *entry.values["counts"])}
        said["counts"] = {code: n for code, n in counts.items() if n == held.get(code, 0)}
        said |= {"looked_for": entry.values["looked_for"], "zeros_written": False}
    result = Comparison(kind, stored.values, said, {}, others).result
    needed = [field.name for field in kind.fields if field.required] + ["members"]
    if kind is kinds.QUADRANT and "count" in result and MEASURE_FIELDS.isdisjoint(result):
        needed += MEASURE_FIELDS
    return Record({name: stored.values[name] for name in needed if name in stored.values} | result)


def _touched_by_hand(change: Change, table: sa.Table, ids: Collection[int]) -> set[int]:
    """Those that were made or revised other than by an import, which alone has a source."""
    changes, revisions = schema.changes, schema.revisions
    made = sa.select(table.c.id).outerjoin(changes).where(among(table.c.id, ids))
    revised = sa.select(revisions.c.record_id).join(changes)
    revised = revised.where(revisions.c.table_name == table.name, among(revisions.c.record_id, ids))
    in_effect = revised.where(changes.c.undone_by_id.is_(None), changes.c.undoes_id.is_(None))
    # Outside a merge of sites, what is revised after a lab row only follows its tally.
    other = revisions.alias()
    of_sites = sa.select(other.c.change_id).filter_by(table_name=kinds.SITE.table)
    after_lab_row = sa.exists().where(
        other.c.change_id == revisions.c.change_id,
        other.c.id < revisions.c.id,
        other.c.table_name == kinds.IDENTIFICATION.table,
    )
    edited = in_effect.where(revisions.c.change_id.in_(of_sites) | ~after_lab_row)
    queries = (query.where(changes.c.source.is_(None)) for query in (made, edited))
    return set(change.connection.scalars(sa.union(*queries)))


def _remove_emptied_visits(change: Change) -> None:
    tables = (schema.quadrants, schema.identifications)
    left = {old["visit_id"] for t in tables for old, _ in change.steps.get(t, ()) if old}
    visits = lookup.by_id(change.connection, schema.visits, left)
    needed = {used for _, _, used in dependants(change.connection, schema.visits, list(visits))}
    if empty := [row for key, row in visits.items() if key not in needed]:
        by_hand = _touched_by_hand(change, schema.visits, [row["id"] for row in empty])
        change.delete(schema.visits, [row for row in empty if row["id"] not in by_hand])
