"""Which posteriors a write has made stale."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sa

from mpstore.database import schema
from mpstore.database.rows import Row, among
from mpstore.records.kinds import CLASS, KIND_OF_TABLE

# Sites without a region form one pool.
NO_REGION = 0
# Changing these moves no number, except the label of a shape.
_WORDS = {"name", "key", "label", "notes", "tags", "closed", "latitude", "longitude", "change_id"}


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

    def note(
        self,
        connection: sa.Connection,
        table: sa.Table,
        rows: Sequence[Row],
        columns: set[str] | None = None,
    ) -> None:
        """These rows came or went, or had these columns changed."""
        kind = KIND_OF_TABLE.get(table.name)
        if kind is None or (columns is not None and columns <= _WORDS and kind is not CLASS):
            return
        for name, column in kind.refreshes.items():
            ids = {row.get(column) for row in rows}
            # Regions and quadrants are followed now, as they may be gone by the end of the write.
            if name == "regions":
                self.pools.update(_linked(connection, schema.regions.c.pool_id, ids))
                if None in ids:
                    self.pools.add(NO_REGION)
            elif name == "items":  # only these two change what a stored group holds
                if any(row.get(n) is not None for row in rows for n in ("macro", "same_as")):
                    self.groups.update(connection.scalars(sa.select(schema.item_groups.c.id)))
            elif name == "quadrants":
                self.visits.update(_linked(connection, schema.quadrants.c.visit_id, ids))
            else:
                getattr(self, name).update(ids)


def _linked(connection: sa.Connection, column: sa.ColumnElement[int], ids: set[Any]) -> set[int]:
    chosen = among(column.table.c.id, ids - {None})
    return set(connection.scalars(sa.select(column).where(chosen)))
