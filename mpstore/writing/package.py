"""Brings an exported package into an empty store."""

import itertools
import os
from collections.abc import Iterator
from pathlib import Path

import sqlalchemy as sa

from mpstore.database import images, schema
from mpstore.database.connection import Database
from mpstore.database.package_layout import SHEETS, linked
from mpstore.database.rows import Row, fetch
from mpstore.errors import BadRecords, Refusal, some_of
from mpstore.planning import settings
from mpstore.reading.package import Package, key_of, text_key
from mpstore.records import items, kinds, polymers
from mpstore.records.items import LookedFor
from mpstore.records.validation import Fault, joint_faults
from mpstore.records.words import counted
from mpstore.writing.campaigns import checked_settings
from mpstore.writing.change import changing
from mpstore.writing.checklists import ensure_checklists
from mpstore.writing.ledger import Change
from mpstore.writing.places import ensure_regions
from mpstore.writing.receipt import Receipt
from mpstore.writing.rules import broken_rules

_MOST_SHOWN = 50


def import_package(
    database: Database, directory: str | os.PathLike[str], dry_run: bool = False
) -> Receipt:
    """Store every record of a folder that `export` wrote, as one change."""
    folder = Path(directory).expanduser()
    package = Package(folder)
    try:
        with changing(database, "import", source=folder.resolve().name, dry_run=dry_run) as change:
            _require_empty(change.connection)
            arrival = _Arrival(change, package)
            for table in SHEETS:
                if table in schema.RECORD_TABLES:
                    arrival.bring(table)
            if package.problems:
                raise BadRecords(package.problems)
            # A store may hold a site's identifications while its counts are still coming.
            if breaches := [b.problem for b in broken_rules(change) if b.problem.field != "site"]:
                raise BadRecords(breaches)
            package.require_unchanged()
    except BadRecords as error:
        listed = some_of(error.problems, _MOST_SHOWN, "\n  ")
        error.args = (f"Nothing was imported. Mend these, or export again:\n  {listed}",)
        raise
    return change.receipt


def _require_empty(connection: sa.Connection) -> None:
    """The built-in items and groups belong to no change."""
    sizes = [
        sa.select(sa.func.count(t.c.change_id)).scalar_subquery() for t in schema.RECORD_TABLES
    ]
    found = zip(schema.RECORD_TABLES, connection.execute(sa.select(*sizes)).one(), strict=True)
    if held := [counted(size, schema.noun(table)) for table, size in found if size]:
        raise Refusal(
            f"A package goes only into an empty store, and this one is not empty ({some_of(held)})."
            " Make another with `mpstore --db NEW init`."
        )


class _Arrival:
    """After the first fault nothing more is stored, but the rest is still read for its faults."""

    def __init__(self, change: Change, package: Package) -> None:
        self.change, self.package = change, package
        self._stand_ins = itertools.count(-1, -1)
        self._codes: dict[int, str] = {}

    def bring(self, table: sa.Table) -> None:
        package = self.package
        known_faults = len(package.problems)
        rows = package.records(table)
        faulty = {problem.origin for problem in package.problems[known_faults:]}
        parts_are_sound = all(origin and origin.file == SHEETS[table].file for origin in faulty)
        for row in rows:
            if parts_are_sound and row["origin"] not in faulty:
                for fault in self._faults(table, row):
                    package.refuse(row["origin"], *fault)
        if table is schema.checklists:
            for row in rows:
                row["looked_for"] = self._looked_for(row)
        for row in rows:
            _put_in_stored_form(table, row)
        new = self._without_built_ins(table, rows)
        if package.problems:
            for row in new:
                row["id"] = next(self._stand_ins)
        elif new:
            self._store(table, new)
        if table is schema.items:
            self._codes = {row["id"]: row["code"] for row in package.named[SHEETS[table]].values()}

    def _store(self, table: sa.Table, rows: list[Row]) -> None:
        if table is schema.regions:
            regions = ensure_regions(self.change, (row["path"] for row in rows))
            for row in rows:
                row["id"] = regions[row["key"]]["id"]
        elif table is schema.checklists:
            ids = ensure_checklists(self.change, (row["looked_for"] for row in rows))
            for row in rows:
                row["id"] = ids[row["looked_for"]]
        else:
            self.change.insert(table, rows)
            self.change.receipt.added[schema.noun(table)] += len(rows)

    def _without_built_ins(self, table: sa.Table, rows: list[Row]) -> list[Row]:
        """Every store has them. An item may have been given a name; a group never changes."""
        if table not in (schema.items, schema.item_groups):
            return rows
        sheet, connection = SHEETS[table], self.change.connection
        built_ins = fetch(connection, table.select())
        images.add_parts(connection, table, built_ins)
        for stored in built_ins:
            row = self.package.named[sheet].setdefault(key_of(sheet, stored), stored)
            row["id"] = stored["id"]
            if table is schema.items:
                self.change.update(table, [(stored, {n: row[n] for n in ("name", "category")})])
            elif images.differing(stored, {name: row[name] for name in ("rule", "parts")}):
                self.package.refuse(row["origin"], "group", row["name"], "is not as built in")
        new = [row for row in rows if "id" not in row]
        for row in new:
            if row.get("rule", "members") not in ("members", None):
                self.package.refuse(row["origin"], "rule", row["rule"], "must be members")
        return new

    def _looked_for(self, row: Row) -> LookedFor:
        lists = frozenset((row["whole_lists"] or "").split(",")) - {""}
        return LookedFor(frozenset(map(self._codes.__getitem__, row["held"])), lists)

    def _faults(self, table: sa.Table, row: Row) -> Iterator[Fault]:
        """Those that no single value shows."""
        if record := _as_record(table, row):
            yield from joint_faults(record)
        if "group_id" in row and (row["group_id"] is None) == (row["item_id"] is None):
            yield "the row", None, "needs either a group or an item"
        match table:
            case schema.campaigns | schema.visits:
                yield from _design_faults(table, row)
            case schema.quadrants if row["count"] is not None and row["area_m2"] is None:
                yield "area_m2", None, "is missing, and a count needs it"
            case schema.identifications | schema.polymer_names:
                # Any other word would pass for a plastic of the campaign's own.
                usual = polymers.recognise(row["polymer"])
                if usual not in (None, polymers.OTHER, row["polymer"]):
                    yield "polymer", row["polymer"], f"must be written {usual}"
            case schema.items:
                yield from _item_faults(row)
            case schema.checklists if not self._looked_for(row).lists.issubset(items.LISTS):
                yield "whole_lists", row["whole_lists"], f"may hold {', '.join(items.LISTS)}"
            case schema.surveys:
                looked_for = row["checklist_id"]["looked_for"]
                found = {self._codes[item] for item, count in row["held"].items() if count}
                if outside := [c for c in found - looked_for.codes if not looked_for.covers(c)]:
                    yield "item", some_of(sorted(outside)), "is counted, but not on its checklist"


def _as_record(table: sa.Table, row: Row) -> kinds.Record | None:
    """As much of the row as the rules for every other way in look at."""
    match table:
        case schema.sites:
            return kinds.Site(site="", latitude=row["latitude"], longitude=row["longitude"])
        case schema.class_counts:
            named = dict.fromkeys(("site", "campaign", "quadrant", "name"), "")
            return kinds.ClassCount(**named, kind=row["kind"], count=row["count"], origin=None)
        case schema.identifications:
            return kinds.Identification(
                site="", campaign="", polymer="", particle=row["particle"], count=row["count"]
            )
        case schema.item_groups if row["rule"] == "members":
            return kinds.Group(name=row["name"], members=tuple(row["held"]))
        case schema.tallies:
            return kinds.Tally(
                site="", target="", surveys=row["surveys"], found=row["found"], until=row["until"]
            )
    return None


def _design_faults(table: sa.Table, row: Row) -> Iterator[Fault]:
    try:
        if table is schema.campaigns:
            checked_settings(row | {"parts": [[], []]}, {"categories": row["held"] or None})
            return
        campaign = row["campaign_id"]
        unit = "budget_quadrants" if campaign["budget_quadrants"] is not None else "budget"
        for name, setting in (("expect", "expect"), ("patchiness", "patchiness"), ("budget", unit)):
            if row[name] is not None:
                settings.checked(setting, row[name])
    except Refusal as refusal:
        yield "the design", None, str(refusal)


def _item_faults(row: Row) -> Iterator[Fault]:
    code = row["code"]
    if code in items.NOT_COUNTS:
        yield "item", code, "is one of OSPAR's estimates or remarks, not a count"
    for name, rule in (
        ("list", items.list_of),
        ("in_total", items.in_total),
        ("in_macro", items.in_macro),
    ):
        if row[name] != rule(code):
            yield name, row[name], f"must be {rule(code)} for {code}"


def _put_in_stored_form(table: sa.Table, row: Row) -> None:
    """Links become ids, and the row gains what the package leaves out."""
    sheet = SHEETS[table]
    for column in sheet.columns:
        value = row[column.name]
        if value and linked(column):
            row[column.name] = value["id"]
        elif column.name in sheet.key and column.name in ("name", "label", "path", "code"):
            row["key"] = text_key(table, column.name)(value)
    held = row.pop("held")
    if part := schema.PARTS.get(table):
        row["parts"] = [list(held), list(held.values())][: len(part.columns)]
    if table is schema.tallies:
        row["campaign_key"] = row["campaign_id"] or 0
    if table is schema.identifications and row["imported"]:
        row["batch"] = row["batch"] or ""
