"""The sheets that the store remembers, and what each last said of its records."""

import datetime as dt
import json
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache

import sqlalchemy as sa

from mpstore.database import schema
from mpstore.database.rows import Row, among, fetch
from mpstore.database.schema import revisions, sheet_entries
from mpstore.database.views import Query
from mpstore.errors import Refusal, some_of
from mpstore.records import kinds
from mpstore.records.items import LookedFor
from mpstore.records.names import suggestion
from mpstore.records.record import Kind, Values
from mpstore.writing.ledger import Change
lazy from mpstore.reading.options import Options

# For --replaces: the records that were logged, or came in a package, and so are in no sheet.
NO_SHEET = "no-sheet"
PACKAGE_IMPORT = "import package"
FRAME = "data frame"

# Thousands of surveys share one set of items.
_in_order = lru_cache(64)(sorted)
said_text = json.JSONEncoder(
    ensure_ascii=False,
    check_circular=False,
    separators=(",", ":"),
    default=lambda value: _in_order(value) if isinstance(value, frozenset) else value.isoformat(),
).encode


@dataclass(eq=False)
class Entry:
    """A row of `sheet_entries`. One with the id 0 is not stored, and stands for NO_SHEET's."""

    id: int
    sheet_id: int
    table_name: str
    record_id: int
    said: str
    incidental: bool
    change_id: int | None
    # Whether its record is still there, and whether that has ever been changed.
    present: bool = True
    revised: bool = False

    @cached_property
    def values(self) -> Values:
        values: Values = json.loads(self.said)
        for one in kinds.KIND_OF_TABLE[self.table_name].fields:
            if one.type is dt.date and one.name in values:
                values[one.name] = dt.date.fromisoformat(values[one.name])
        if "looked_for" in values:
            values["looked_for"] = LookedFor(*map(frozenset, values["looked_for"]))
        if "members" in values:
            values["members"] = tuple(values["members"])
        return values

    @property
    def row(self) -> Row:
        return {column.name: getattr(self, column.name) for column in sheet_entries.c}

    def described(self, values: Values | None = None) -> str:
        """Its record in a message: as the sheet had it, or with these values."""
        kind, values = kinds.KIND_OF_TABLE[self.table_name], values or self.values
        size = sum(values["counts"].values()) if kind is kinds.SURVEY else values.get("count")
        return kind.about(values) + ("" if size is None else f" (count {size:,})")


def entries_where(connection: sa.Connection, kind: Kind, column: str, ids: set[int]) -> list[Entry]:
    """A kind's entries, by their "sheet_id" or "record_id"."""
    if not ids:
        return []
    query = _entries_of(kind).where(among(sheet_entries.c[column], ids))
    return [Entry(*row) for row in connection.execute(query).all()]


@cache
def _entries_of(kind: Kind) -> Query:
    table, own = schema.table_of(kind), sheet_entries.c
    revised = sa.exists().where(
        revisions.c.table_name == table.name, revisions.c.record_id == own.record_id
    )
    query = sa.select(sheet_entries, table.c.id.is_not(None), revised)
    query = query.outerjoin_from(sheet_entries, table, table.c.id == own.record_id)
    return query.where(own.table_name == table.name).order_by(own.id)


def tables_held(connection: sa.Connection, sheet_ids: Collection[int]) -> set[str]:
    query = sa.select(sheet_entries.c.table_name).where(among(sheet_entries.c.sheet_id, sheet_ids))
    return set(connection.scalars(query.distinct()) if sheet_ids else ())


def sheets_of(connection: sa.Connection, kind: str | None = None) -> list[Row]:
    query = schema.sheets.select().order_by(schema.sheets.c.id)
    return fetch(connection, query if kind is None else query.filter_by(kind=kind))


def sheet_named(sheets: Sequence[Row], name: str) -> Row:
    found = [sheet for sheet in sheets if sheet["name"] == name]
    if len(found) > 1:
        choices = some_of(f"--id {sheet['id']} ({sheet['kind']})" for sheet in found)
        raise Refusal(f'"{name}" was imported as several kinds. Choose one: {choices}.')
    if not found:
        known = (sheet["name"] for sheet in sheets)
        advice = suggestion(name, known, "`mpstore list sheets` shows them.")
        raise Refusal(f'No sheet of that kind is called "{name}". {advice}')
    return found[0]


@dataclass
class Memory:
    """What an import follows on from. A log has an empty one, and leaves nothing in it."""

    # By the name that messages give each file: its sheet, as it is to be stored.
    sheets: dict[str, Row] = field(default_factory=dict)
    # The stored sheets that these files stand for, by id.
    earlier: dict[int, Row] = field(default_factory=dict)
    # Whether they also stand for what no sheet holds, at their sites.
    adopts: bool = False
    # Whether it is settled whose options a new file is read with.
    has_pattern: bool = False
    # The fields that the files have columns for, and the --set values that only their sheets give.
    columns: set[str] = field(default_factory=set)
    inherited: dict[str, str] = field(default_factory=dict)
    # What can be read of the rows that are newly rejected, and whether a record was kept for one.
    rejected: list[Values] = field(default_factory=list)
    kept_for_rejected: bool = False
    # By file: a digest of each row that is rejected now.
    rejections: dict[str, set[str]] = field(default_factory=dict)
    _rejected_keys: dict[Kind, dict[tuple[str, ...], set[Hashable]]] = field(default_factory=dict)

    @property
    def kind(self) -> str | None:
        return next((sheet["kind"] for sheet in self.sheets.values()), None)

    @property
    def is_of_lab(self) -> bool:
        return self.kind == "polymers"

    def sheet_id(self, file: str) -> int | None:
        return self.sheets[file].get("id") if self.sheets else None

    def options(self, file: str) -> Options:
        return Options.from_text(self.sheets[file]["options"])

    def files_setting(self, name: str) -> set[str]:
        """Those that are read with one value of this field for every row."""
        return {file for file in self.sheets if name in self.options(file).values}

    @property
    def known_rejections(self) -> set[str]:
        """Rows that were rejected before, when no record was missing that they could have been."""
        return {digest for sheet in self.earlier.values() for digest in sheet["rejected"].split()}

    def is_from_history(self, file: str) -> bool:
        """An upgrade worked the sheet out, so it may have held more than its entries."""
        return self._headers_before(file) == []

    def has_renamed_header(self, file: str) -> bool:
        before, now = self._headers_before(file) or [], json.loads(self.sheets[file]["headers"])
        return len(before) == len(now) and set(before) != set(now)

    def _headers_before(self, file: str) -> list[str] | None:
        sheet = self.earlier.get(self.sheet_id(file) or 0)
        return json.loads(sheet["headers"]) if sheet else None

    def may_be_rejected(self, kind: Kind, entry: Entry) -> bool:
        """A row that is rejected is not gone, though its fault may hide which record it is."""
        kind = kind.cell_of or kind  # a cell is rejected only with its row
        if kind not in self._rejected_keys:
            patterns = self._rejected_keys[kind] = {}
            for values in self.rejected:
                names = tuple(name for name in kind.key if name in values)
                patterns.setdefault(names, set()).add(kind.key_of(values, names))
        patterns = self._rejected_keys[kind]
        return any(kind.key_of(entry.values, names) in keys for names, keys in patterns.items())

    def take_over(self, sheets: Iterable[Row]) -> None:
        """A new file takes the row of a sheet that it takes over, so that its entries can stay."""
        for sheet in sheets:
            self.earlier[sheet["id"]] = sheet
            if heir := next((own for own in self.sheets.values() if "id" not in own), None):
                heir["id"] = sheet["id"]


def forget(change: Change, entries: Iterable[Entry]) -> None:
    change.delete(sheet_entries, [entry.row for entry in entries if entry.id])
