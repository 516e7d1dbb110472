"""An exported package: a CSV file, or resource, for each table, with names in place of ids."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import sqlalchemy as sa

from mpstore.database import schema
from mpstore.records.formulas import guard_formula, unguard_formula

DESCRIPTOR = "datapackage.json"
# The descriptor's property that marks a package as ours, and the layout's number.
MARK, LAYOUT = "mpstore_layout", 2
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
class Resource:
    table: sa.Table
    # The columns that pick one row out.
    key: tuple[str, ...]
    # What users call the row's name, label, path or code.
    word: str = ""
    # Packages of earlier layouts lack it.
    first_layout: int = 1

    @property
    def file(self) -> str:
        return f"{self.table.name}.csv"

    @cached_property
    def columns(self) -> list[Column]:
        """In the order of the table, but with the key first."""
        others = (c for c in self.table.c if c.name not in (*self.key, *_LEFT_OUT))
        return [*(self.table.c[name] for name in self.key), *others]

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
RESOURCES = {
    resource.table: resource
    for resource in (
        Resource(schema.regions, ("path",), "region"),
        Resource(schema.sites, ("name",), "site"),
        Resource(schema.site_aliases, ("name",), "alias"),
        Resource(schema.campaigns, ("name",), "campaign"),
        Resource(schema.campaign_polymers, ("campaign_id", "polymer")),
        Resource(schema.visits, ("site_id", "campaign_id")),
        Resource(schema.quadrants, ("visit_id", "label"), "quadrant"),
        Resource(schema.class_counts, ("quadrant_id", "kind", "label"), "class"),
        Resource(schema.blanks, ("campaign_id", "label"), "blank"),
        Resource(schema.spikes, ("campaign_id", "label"), "spike", first_layout=2),
        Resource(schema.identifications, ()),
        Resource(schema.polymer_names, ("name",), "wording"),
        Resource(schema.items, ("code",), "item"),
        Resource(schema.item_groups, ("name",), "group"),
        Resource(schema.group_members, ("group_id", "item_id")),
        Resource(schema.checklists, ("id",), "checklist"),
        Resource(schema.checklist_items, ("checklist_id", "item_id")),
        Resource(schema.surveys, ("site_id", "date", "label"), "survey"),
        Resource(schema.survey_counts, ("survey_id", "item_id")),
        Resource(schema.findings, ("site_id", "date", "label", "group_id", "item_id"), "survey"),
        Resource(schema.tallies, ("site_id", "until", "campaign_id", "group_id", "item_id")),
    )
}


def linked(column: Column) -> Resource | None:
    """The resource whose rows a column refers to."""
    return next((RESOURCES[key.column.table] for key in column.foreign_keys), None)


def may_be_blank(column: Column) -> bool:
    """Whether an empty cell is empty text, such as the label of a day's only survey."""
    return column in _MAY_BE_BLANK


def to_cell(value: object, column: Column) -> object:
    """Where an empty cell means "missing", empty text is an apostrophe, as in a spreadsheet."""
    if isinstance(value, str):
        is_empty = column.nullable and _APOSTROPHES.fullmatch(value)
        return f"'{value}" if is_empty else guard_formula(value)
    return str(value).lower() if isinstance(value, bool) else value


def from_cell(cell: str, column: Column) -> str:
    """The text that `to_cell` was given, from a cell that is not empty."""
    return cell[1:] if column.nullable and _APOSTROPHES.fullmatch(cell) else unguard_formula(cell)
