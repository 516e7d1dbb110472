"""Works out the sheets of a store from before sheets were remembered, from its history."""

from collections import defaultdict
from functools import partial

import sqlalchemy as sa

from mpstore.database import lookup, schema, snapshots
from mpstore.database.rows import Row, fetch
from mpstore.database.schema import changes, revisions, sheet_entries
from mpstore.reading.options import Options
from mpstore.records import kinds
from mpstore.records.record import Kind, Values
from mpstore.writing.ledger import Change
from mpstore.writing.loading import Find, load, load_parts
from mpstore.writing.memory import FRAME, said_text

# What an import was of, by the first of these that it wrote; and what it named in passing.
_SHEET_KINDS: tuple[tuple[str, set[Kind], set[Kind]], ...] = (
    ("polymers", {kinds.IDENTIFICATION}, {kinds.SITE, kinds.CAMPAIGN, kinds.QUADRANT}),
    ("quadrants", {kinds.QUADRANT, kinds.CLASS}, {kinds.SITE, kinds.CAMPAIGN}),
    ("blanks", {kinds.BLANK}, {kinds.CAMPAIGN}),
    ("surveys", {kinds.SURVEY, kinds.FINDING}, {kinds.SITE, kinds.CAMPAIGN}),
    ("tallies", {kinds.TALLY}, {kinds.SITE, kinds.CAMPAIGN}),
    ("groups", {kinds.GROUP}, set()),
    ("items", {kinds.ITEM}, set()),
    ("sites", {kinds.SITE, kinds.ALIAS}, set()),
)

# A record before and after one change.
type _Step = tuple[Row | None, Row | None]


def remember_earlier_sheets(connection: sa.Connection) -> None:
    """Each import's entries are logged under its own change, so that undoing it keeps them true.

    The history has neither the options, nor the rows that changed nothing, nor which of a
    command's files held which record. Such files are one sheet, under all their names.
    """
    history = _History(connection)
    sheets: dict[tuple[str, str], Row] = {}
    entries: dict[tuple[int, str, int], Row] = {}
    imports = changes.select().where(
        changes.c.source.is_not(None), changes.c.undone_by_id.is_(None)
    )
    for row in fetch(connection, imports.order_by(changes.c.id)):
        steps = {kind: some for kind in kinds.KINDS if (some := history.steps(kind, row["id"]))}
        of = next((one for one in _SHEET_KINDS if one[1] & steps.keys()), None)
        if of is None:
            continue
        sheet_kind, own, in_passing = of
        change = Change(connection, row["id"], "")
        name = f"{FRAME} {row['id']}" if row["source"] == FRAME else row["source"]
        counts = sheet_kind == "polymers" and any(
            new and new["count"] is not None for _, new in steps.get(kinds.QUADRANT, {}).values()
        )
        if (sheet := sheets.get((sheet_kind, name))) is None:
            options = Options(counts=counts).to_text()
            sheet = {"name": name, "kind": sheet_kind, "options": options}
            sheets[sheet_kind, name] = sheet = sheet | {"headers": "[]", "rejected": ""}
            change.insert(schema.sheets, [sheet])
        for kind in (kind for kind in steps if kind in own | in_passing):
            before, after = (
                _values(connection, kind, [step[side] for step in steps[kind].values()], find)
                for side, find in enumerate(history.around(row["id"]))
            )
            new, edits, gone = [], [], []
            for record_id in steps[kind]:
                key = sheet["id"], kind.table, record_id
                known = entries.get(key)
                if record_id not in after:
                    gone += [entries.pop(key)] if known else []
                    continue
                said = _said(kind, known, before.get(record_id), after[record_id], kind in own)
                entry = {"said": said_text(said), "values": said, "incidental": kind not in own}
                if known:
                    edits.append((known, entry))
                    entries[key] = known | entry
                else:
                    entry |= {"sheet_id": key[0], "table_name": key[1], "record_id": key[2]}
                    new.append(entries.setdefault(key, entry))
            change.insert(sheet_entries, new)
            change.update(sheet_entries, edits)
            change.delete(sheet_entries, gone)


def _values(
    connection: sa.Connection, kind: Kind, rows: list[Row | None], find: Find
) -> dict[int, Values]:
    loaded = load(connection, kind, [row for row in rows if row], find)
    load_parts(connection, kind, loaded, find)
    if kind is kinds.QUADRANT:  # its campaign's area is no value of the sheet's
        visits = find(schema.visits, {row["visit_id"] for row, _ in loaded})
        campaigns = find(schema.campaigns, {visit["campaign_id"] for visit in visits.values()})
        for row, values in loaded:
            if row["area_m2"] == campaigns[visits[row["visit_id"]]["campaign_id"]]["area"]:
                values.pop("area_m2", None)
    return {row["id"]: values for row, values in loaded}


def _said(kind: Kind, known: Row | None, before: Values | None, after: Values, own: bool) -> Values:
    """The record's key, and the values that the sheet is seen to have set."""
    unmoved = {name for name in after if before and before.get(name) == after[name]}
    earlier = known["values"] if known else {}
    needed = {*kind.key, *(field.name for field in kind.fields if field.required)}
    needed |= {"counts", "looked_for", "members"}
    said = {name: v for name, v in after.items() if name in needed or name not in unmoved}
    if kind is kinds.QUADRANT and not own:
        said.pop("count", None)  # it follows the sheet's rows
    return {name: value for name, value in earlier.items() if name in unmoved} | said


class _History:
    def __init__(self, connection: sa.Connection) -> None:
        self._connection = connection
        # By table and record: each change that revised it, with the record as it was before.
        self._before: dict[str, dict[int, list[tuple[int, str | None]]]] = defaultdict(dict)
        # By table and change: the records that it revised, or made and lost since.
        self._written: dict[tuple[str, int], set[int]] = defaultdict(set)
        for row in fetch(connection, revisions.select().order_by(revisions.c.id)):
            table, record_id = row["table_name"], row["record_id"]
            self._before[table].setdefault(record_id, []).append(
                (row["change_id"], row["old_values"])
            )
            for change_id in (row["change_id"], row["made_by_id"]):
                self._written[table, change_id].add(record_id)

    def around(self, change_id: int) -> tuple[Find, Find]:
        return partial(self._at, change_id - 1), partial(self._at, change_id)

    def steps(self, kind: Kind, change_id: int) -> dict[int, _Step]:
        table = schema.table_of(kind)
        made = sa.select(table.c.id).filter_by(change_id=change_id)
        ids = self._written[table.name, change_id].union(self._connection.scalars(made))
        before, after = (find(table, ids) if ids else {} for find in self.around(change_id))
        return {key: (before.get(key), after.get(key)) for key in sorted(before | after)}

    def _at(self, change_id: int, table: sa.Table, ids: set[int]) -> dict[int, Row]:
        """The rows as that change left them."""
        rows = lookup.by_id(self._connection, table, ids)
        for key in ids & self._before[table.name].keys():
            if later := [text for by, text in self._before[table.name][key] if by > change_id]:
                rows[key] = snapshots.from_text(table, later[0]) or {}
        return {
            key: row for key, row in rows.items() if row and (row["change_id"] or 0) <= change_id
        }
