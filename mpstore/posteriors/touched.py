"""Which posteriors a write has made stale."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import sqlalchemy as sa

from mpstore.database import schema
from mpstore.database.rows import Row, among

# Sites without a region form one pool.
NO_REGION = 0
# Changing these moves no number, except the label of a shape.
_WORDS = {"name", "key", "label", "notes", "closed", "latitude", "longitude", "change_id"}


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
        if columns is not None and columns <= _WORDS and table is not schema.class_counts:
            return

        def values(name: str) -> set[int]:
            return {row[name] for row in rows if row.get(name) is not None}

        match table.name:
            case "visits":
                self.visits |= values("id")
            case "quadrants" | "identifications":
                self.visits |= values("visit_id")
            case "class_counts":
                held = among(schema.quadrants.c.id, values("quadrant_id"))
                visit_ids = sa.select(schema.quadrants.c.visit_id).where(held)
                self.visits.update(connection.scalars(visit_ids))
            case "campaigns":
                self.campaigns |= values("id")
            case "blanks":
                self.blanked_campaigns |= values("campaign_id")
            case "surveys":
                self.counted_sites |= values("site_id")
                self.searched_sites |= values("site_id")
            case "findings" | "tallies":
                self.searched_sites |= values("site_id")
            case "item_groups":
                self.groups |= values("id")
            case "sites":
                # Asked now, as the region may be gone by the end of the write.
                held = among(schema.regions.c.id, values("region_id"))
                self.pools.update(
                    connection.scalars(sa.select(schema.regions.c.pool_id).where(held))
                )
                if any(row.get("region_id") is None for row in rows):
                    self.pools.add(NO_REGION)
