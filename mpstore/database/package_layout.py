"""How an exported package holds the records: a sheet for each table, with names in place of ids."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import sqlalchemy as sa

from mpstore.database import schema
from mpstore.records.formulas import guard_formula, unguard_formula

DESCRIPTOR = "datapackage.json"
# The descriptor's property that marks a package as ours, and the layout's number.
MARK, LAYOUT = "mpstore_layout", 1
# An identification's batch is empty both where it was logged and where a file named none.
IMPORTED = sa.Column(
    "imported", sa.Boolean, nullable=False, doc="Whether it came from a file, or was logged."
)

# An import works these out again.
_LEFT_OUT = {"id", "key", "change_id", "campaign_key", "pool_id", "parent_id"}
_MAY_BE_BLANK = {
    schema.surveys.c.label,
    schema.findings.c.label,
    schema.checklists.c.whole_lists,
    schema.identifications.c.wording,
    schema.polymer_names.c.name,
}
_APOSTROPHES = re.compile("'*")

type Column = sa.Column[Any]


@dataclass(frozen=True, eq=False)
class Sheet:
    table: sa.Table
    # The columns that pick one row out.
    key: tuple[str, ...]
    # What users call the row's name, label, path or code.
    word: str = ""

    @property
    def file(self) -> str:
        return f"{self.table.name}.csv"

    @cached_property
    def columns(self) -> list[Column]:
        kept = [c for c in self.table.c if c.name in self.key or c.name not in _LEFT_OUT]
        return kept + [IMPORTED] * (self.table is schema.identifications)

    def headers_of(self, column: Column) -> dict[str, Column]:
        """The headers that hold a column, each with the column that its values come from."""
        if other := linked(column):
            return other.key_headers
        return {
            self.word if column.name in self.key and self._is_word(column) else column.name: column
        }

    @cached_property
    def key_headers(self) -> dict[str, Column]:
        return self._headers([self.table.c[name] for name in self.key])

    @cached_property
    def headers(self) -> dict[str, Column]:
        return self._headers(self.columns)

    def _headers(self, columns: list[Column]) -> dict[str, Column]:
        return {name: c for column in columns for name, c in self.headers_of(column).items()}

    def _is_word(self, column: Column) -> bool:
        return bool(self.word) and column.name in ("name", "label", "path", "code", "id")


# Each comes after those that it names. A table's parts follow it at once.
SHEETS = {
    sheet.table: sheet
    for sheet in (
        Sheet(schema.regions, ("path",), "region"),
        Sheet(schema.sites, ("name",), "site"),
        Sheet(schema.site_aliases, ("name",), "alias"),
        Sheet(schema.campaigns, ("name",), "campaign"),
        Sheet(schema.campaign_polymers, ("campaign_id", "polymer")),
        Sheet(schema.visits, ("site_id", "campaign_id")),
        Sheet(schema.quadrants, ("visit_id", "label"), "quadrant"),
        Sheet(schema.class_counts, ("quadrant_id", "kind", "label"), "class"),
        Sheet(schema.blanks, ("campaign_id", "label"), "blank"),
        Sheet(schema.identifications, ()),
        Sheet(schema.polymer_names, ("name",), "wording"),
        Sheet(schema.items, ("code",), "item"),
        Sheet(schema.item_groups, ("name",), "group"),
        Sheet(schema.group_members, ("group_id", "item_id")),
        Sheet(schema.checklists, ("id",), "checklist"),
        Sheet(schema.checklist_items, ("checklist_id", "item_id")),
        Sheet(schema.surveys, ("site_id", "date", "label"), "survey"),
        Sheet(schema.survey_counts, ("survey_id", "item_id")),
        Sheet(schema.findings, ("site_id", "date", "label", "group_id", "item_id"), "survey"),
        Sheet(schema.tallies, ("site_id", "until", "campaign_id", "group_id", "item_id")),
    )
}


def linked(column: Column) -> Sheet | None:
    """The sheet whose rows a column refers to."""
    return next((SHEETS[key.column.table] for key in column.foreign_keys), None)


def may_be_blank(column: Column) -> bool:
    """Whether an empty cell is empty text, such as the label of a day's only survey."""
    return column in _MAY_BE_BLANK


def to_cell(value: object, column: Column) -> object:
    """Where an empty cell means "missing", empty text is an apostrophe, as in a spreadsheet."""
    if isinstance(value, str):
        is_empty = column.nullable and _APOSTROPHES.fullmatch(value)
        return f"'{value}" if is_empty else guard_formula(value)
    return str(value).lower() if isinstance(value, bool) else value


def from_cell(cell: str, column: Column) -> str | None:
    """The text that `to_cell` was given."""
    if not cell:
        return "" if may_be_blank(column) else None
    return cell[1:] if column.nullable and _APOSTROPHES.fullmatch(cell) else unguard_formula(cell)
