"""Which posteriors a write has made stale."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sa

from mpstore.database import schema
from mpstore.database.rows import Row, among
from mpstore.database.targets import BUILT_IN
from mpstore.records.catalogue import ENTRIES, entry_of
from mpstore.records.kinds import CLASS, GROUP, ITEM, KIND_OF_TABLE

# Sites without a region form one pool.
NO_REGION = 0
# Changing these moves no stored value, except in the kinds whose names are stored with results.
_WORDS = {"name", "key", "label", "notes", "tags", "closed", "latitude", "longitude", "change_id"}
_BY_NAME = (CLASS, ITEM, GROUP)


@dataclass
class Touched:
    visits: set[int] = field(default_factory=set)
    campaigns: set[int] = field(default_factory=set)
    # A blank moves the abundance of every site in its campaign.
    blanked_campaigns: set[int] = field(default_factory=set)
    # Sites whose counts changed, and those whose evidence of any kind did.
    counted_sites: set[int] = field(default_factory=set)
    searched_sites: set[int] = field(default_factory=set)
    pools: set[int] = field(default_factory=set)
    groups: set[int] = field(default_factory=set)
    # Whether the list of items and their names has changed.
    items: bool = False

    def note(
        self,
        connection: sa.Connection,
        table: sa.Table,
        rows: Sequence[Row],
        columns: set[str] | None = None,
    ) -> None:
        """These rows came or went, or had these columns changed."""
        kind = KIND_OF_TABLE.get(table.name)
        if kind is None or (columns is not None and columns <= _WORDS and kind not in _BY_NAME):
            return
        for name, column in kind.refreshes.items():
            ids = {row.get(column) for row in rows}
            # Regions and quadrants are followed now, as they may be gone by the end of the write.
            if name == "regions":
                self.pools.update(_linked(connection, schema.regions.c.pool_id, ids))
                if None in ids:
                    self.pools.add(NO_REGION)
            elif name == "items":
                self.items |= any(entry_of(r["code"], r) != ENTRIES.get(r["code"]) for r in rows)
                if any(map(_moves_groups, rows)) or "code" in (columns or ()):
                    self.groups.update(connection.scalars(sa.select(schema.item_groups.c.id)))
            elif name == "quadrants":
                self.visits.update(_linked(connection, schema.quadrants.c.visit_id, ids))
            else:
                getattr(self, name).update(ids)


def _moves_groups(item: Row) -> bool:
    """Whether an item has other classes than the catalogue's, or a built-in group's name."""
    shipped = entry_of(item["code"])
    stated = entry_of(item["code"], item)._replace(name=shipped.name)
    return stated != shipped or bool(item.get("same_as")) or item["key"] in BUILT_IN


def _linked(connection: sa.Connection, column: sa.ColumnElement[int], ids: set[Any]) -> set[int]:
    chosen = among(column.table.c.id, ids - {None})
    return set(connection.scalars(sa.select(column).where(chosen)))
