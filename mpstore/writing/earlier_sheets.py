"""Works out the sheets of a store from before sheets were remembered, from its history."""

import re
from collections import defaultdict
from functools import partial
from operator import itemgetter
from pathlib import PurePath

import sqlalchemy as sa

from mpstore.database import lookup, schema, snapshots
from mpstore.database.rows import Row, among, fetch
from mpstore.database.schema import changes, revisions, sheet_entries
from mpstore.reading.options import Options
from mpstore.records import kinds
from mpstore.records.record import Kind, Values
from mpstore.writing.ledger import Change
from mpstore.writing.loading import Find, load, load_parts
from mpstore.writing.memory import FRAME, said_text
from mpstore.writing.naming import NAMED

# What an import was of, by the first of these that it wrote.
_SHEET_KINDS = frozendict(
    polymers={kinds.IDENTIFICATION},
    quadrants={kinds.QUADRANT, kinds.CLASS},
    blanks={kinds.BLANK},
    surveys={kinds.SURVEY, kinds.FINDING},
    tallies={kinds.TALLY},
    groups={kinds.GROUP},
    items={kinds.ITEM},
    sites={kinds.SITE, kinds.ALIAS},
)
# A package's source is its folder, which has no such ending.
_FILE_ENDING = re.compile(r"\.[a-z]{3,4}\b", re.I)
_MENDED_ROWS = re.compile(r"(.+?)(?:\.rejected(?:-[0-9]+)?)+\.csv")

# By record id: the record before and after one change.
type _Steps = dict[int, tuple[Row | None, Row | None]]


def remember_earlier_sheets(connection: sa.Connection) -> None:
    """Each import's entries are logged under its own change, so that undoing it keeps them true.

    The history has neither the options, nor the rows that changed nothing, nor which of a
    command's files held which record. Such files are one sheet, under all their names.
    """
    sheets = _Sheets(connection)
    imports = changes.select().where(
        changes.c.source.is_not(None), changes.c.undone_by_id.is_(None)
    )
    for row in fetch(connection, imports.order_by(changes.c.id)):
        if row["source"].startswith(FRAME):
            sheets.remember(Change(connection, row["id"], ""), f"{FRAME} {row['id']}")
        elif _FILE_ENDING.search(row["source"]):
            sheets.remember(Change(connection, row["id"], ""), row["source"])


class _Sheets:
    """The sheets and their entries, as the imports so far have left them."""

    def __init__(self, connection: sa.Connection) -> None:
        self._history = _History(connection)
        # By kind and name.
        self._sheets: dict[tuple[str, str], Row] = {}
        # By sheet: the changes that imported it.
        self._imports: dict[int, set[int]] = defaultdict(set)
        # By sheet, table and record.
        self._entries: dict[tuple[int, str, int], Row] = {}

    def remember(self, change: Change, name: str) -> None:
        history = self._history
        steps = {kind: some for kind in kinds.KINDS if (some := history.steps(kind, change.id))}
        sheet_kind = next((of for of, own in _SHEET_KINDS.items() if own & steps.keys()), None)
        if sheet_kind is None:
            return
        own = _SHEET_KINDS[sheet_kind]
        mended = self._mended_by(sheet_kind, name)
        sheet = mended or self._sheets.get((sheet_kind, name))
        if sheet is None:
            quadrants = steps.get(kinds.QUADRANT, {}) if sheet_kind == "polymers" else {}
            counts = any(new and new["count"] is not None for _, new in quadrants.values())
            sheet = {"name": name, "kind": sheet_kind, "options": Options(counts=counts).to_text()}
            sheet |= {"headers": "[]", "digest": "", "rejected": ""}
            self._sheets[sheet_kind, name] = sheet
            change.insert(schema.sheets, [sheet])
        self._imports[sheet["id"]].add(change.id)
        written = [new for kind in own for _, new in steps.get(kind, {}).values() if new]
        unwritten = history.named_by(written, change.id)
        if sheet_kind == "polymers" and not mended:
            unwritten[kinds.IDENTIFICATION] = history.rest_of_runs(written, change.id)
        for kind in (kind for kind in kinds.KINDS if kind in own or kind in NAMED):
            untouched: _Steps = {
                key: (row, row)
                for key, row in unwritten.get(kind, {}).items()
                if (sheet["id"], kind.table, key) not in self._entries
            }
            if held := untouched | steps.get(kind, {}):
                self._enter(change, sheet["id"], kind, held, own=kind in own)

    def _mended_by(self, sheet_kind: str, name: str) -> Row | None:
        """Rejected rows could be mended in a file of their own. They are their original's."""
        if match := _MENDED_ROWS.fullmatch(name):
            for (kind, original), sheet in reversed(self._sheets.items()):
                if kind == sheet_kind and match[1] in (
                    PurePath(file).stem for file in original.split(", ")
                ):
                    return sheet
        return None

    def _enter(self, change: Change, sheet_id: int, kind: Kind, steps: _Steps, own: bool) -> None:
        imports = self._imports[sheet_id]
        before, after = (
            _values(change.connection, kind, [step[side] for step in steps.values()], find, imports)
            for side, find in enumerate(self._history.around(change.id))
        )
        new, edits, gone = [], [], []
        for record_id in steps:
            key = sheet_id, kind.table, record_id
            known = self._entries.get(key)
            if record_id not in after:
                if known:
                    gone.append(self._entries.pop(key))
                continue
            said = _said(kind, known, before.get(record_id), after[record_id], own)
            entry = {"said": said_text(said), "values": said, "incidental": not own}
            if known:
                edits.append((known, entry))
                self._entries[key] = known | entry
            else:
                entry |= {"sheet_id": sheet_id, "table_name": kind.table, "record_id": record_id}
                new.append(self._entries.setdefault(key, entry))
        change.insert(sheet_entries, new)
        change.update(sheet_entries, edits)
        change.delete(sheet_entries, gone)


def _values(
    connection: sa.Connection, kind: Kind, rows: list[Row | None], find: Find, imports: set[int]
) -> dict[int, Values]:
    """`imports` are the changes that imported the sheet."""
    loaded = load(connection, kind, [row for row in rows if row], find)
    load_parts(connection, kind, loaded, find)
    if kind is kinds.QUADRANT:  # an area may be its campaign's, unless the sheet made the campaign
        visits = find(schema.visits, {row["visit_id"] for row, _ in loaded})
        campaigns = find(schema.campaigns, {visit["campaign_id"] for visit in visits.values()})
        for row, values in loaded:
            campaign = campaigns[visits[row["visit_id"]]["campaign_id"]]
            if row["area_m2"] == campaign["area"] and campaign["change_id"] not in imports:
                values["perhaps"] = {"area_m2": values.pop("area_m2", None)}
    return {row["id"]: values for row, values in loaded}


def _said(kind: Kind, known: Row | None, before: Values | None, after: Values, own: bool) -> Values:
    """The record's key, and the values that the sheet is seen to have set."""
    if kind is kinds.IDENTIFICATION and "particle" not in after:
        return after  # it is known by nothing else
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

    def steps(self, kind: Kind, change_id: int) -> _Steps:
        table = schema.table_of(kind)
        made = sa.select(table.c.id).filter_by(change_id=change_id)
        ids = self._written[table.name, change_id].union(self._connection.scalars(made))
        before, after = (find(table, ids) for find in self.around(change_id))
        return {key: (before.get(key), after.get(key)) for key in sorted(before | after)}

    def named_by(self, rows: list[Row], change_id: int) -> dict[Kind, dict[int, Row]]:
        """The sites, campaigns and quadrants that these rows belong to."""

        def linked(rows: list[Row], column: str, table: sa.Table) -> dict[int, Row]:
            return self._at(change_id, table, {row[column] for row in rows if row.get(column)})

        quadrants = linked(rows, "quadrant_id", schema.quadrants)
        placed = [*rows, *linked([*rows, *quadrants.values()], "visit_id", schema.visits).values()]
        return {
            kinds.SITE: linked(placed, "site_id", schema.sites),
            kinds.CAMPAIGN: linked(placed, "campaign_id", schema.campaigns),
            kinds.QUADRANT: quadrants,
        }

    def rest_of_runs(self, rows: list[Row], change_id: int) -> dict[int, Row]:
        """Imported lab rows without ids, of the same quadrants and batches as these.

        They were matched as a set, so a file that added to them held them all, whatever its name.
        Logged rows, which have no batch, may or may not have been in it.
        """
        table, run_of = schema.identifications, itemgetter("visit_id", "quadrant_id", "batch")
        runs = {run_of(row) for row in rows if not row["particle"]}
        now = sa.select(table.c.id).where(among(table.c.visit_id, {run[0] for run in runs}))
        ids = {*self._connection.scalars(now), *self._before[table.name]} if runs else set()
        then = self._at(change_id, table, ids)
        return {
            key: row for key, row in then.items() if not row["particle"] and run_of(row) in runs
        }

    def _at(self, change_id: int, table: sa.Table, ids: set[int]) -> dict[int, Row]:
        """The rows as that change left them."""
        rows = lookup.by_id(self._connection, table, ids)
        for key in ids & self._before[table.name].keys():
            if later := [text for by, text in self._before[table.name][key] if by > change_id]:
                rows[key] = snapshots.from_text(table, later[0]) or {}
        return {
            key: row for key, row in rows.items() if row and (row["change_id"] or 0) <= change_id
        }
