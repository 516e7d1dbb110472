"""The three ways in which records change, each logged so that it can be reversed."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import batched

import sqlalchemy as sa

from mpstore.database import snapshots
from mpstore.database.rows import Row, among, insert_rows
from mpstore.database.schema import PARTS, revisions
from mpstore.posteriors.touched import Touched
from mpstore.writing.receipt import Receipt

# A row before and after. One that is new has no before; one that is removed has no after.
type Step = tuple[Row | None, Row | None]
# Rows are laid out for the database this many at a time, which bounds the memory that it takes.
_AT_ONCE = 2_000


def next_id(connection: sa.Connection, table: sa.Table) -> int:
    """An id that no row has, nor had: the history refers to removed rows by theirs."""
    past = sa.select(sa.func.max(revisions.c.record_id)).where(revisions.c.table_name == table.name)
    present = sa.select(sa.func.max(table.c.id))
    highest = connection.execute(sa.select(past.scalar_subquery(), present.scalar_subquery())).one()
    return 1 + max(int(value or 0) for value in highest)


class Change:
    """One write in progress. A row may carry "origin", its place in a file, and "parts"."""

    def __init__(self, connection: sa.Connection, change_id: int, summary: str) -> None:
        self.connection = connection
        self.id = change_id
        self.receipt = Receipt(summary=summary)
        self.touched = Touched()
        self.steps: defaultdict[sa.Table, list[Step]] = defaultdict(list)
        self.rules_checked = True
        # The user stands by values that look like slips of the unit.
        self.insisted = False
        # Its records were accepted once, and come back by an undo or in a package.
        self.restoring = False
        # A sheet that loses a quadrant takes its count away, even from under identifications.
        self.withdrawn_quadrants: set[int] = set()

    def insert(self, table: sa.Table, rows: Sequence[Row]) -> None:
        """Add new records, and give each row its id. Each names its change, so none is logged."""
        if rows:
            for row_id, row in enumerate(rows, next_id(self.connection, table)):
                row.update(id=row_id, change_id=self.id)
            self._put(table, rows)

    def restore(self, table: sa.Table, rows: Sequence[Row]) -> None:
        """Bring back removed records as they were, ids and all."""
        self._put(table, sorted(rows, key=lambda row: row["id"]))
        self._log(table, [(None, row) for row in rows])

    def update(self, table: sa.Table, edits: Sequence[tuple[Row, Row]]) -> None:
        """Give stored rows new values: pairs of a whole row and the values to set."""
        snapshots.add_parts(self.connection, table, (row for row, _ in edits))
        steps: list[tuple[Row, Row]] = []
        columns: set[str] = set()
        for row, values in edits:
            changed = {n for n in snapshots.differing(row, values) if n in table.c or n == "parts"}
            if changed:
                steps.append((row, row | values))
                columns |= changed
        if not steps:
            return
        after = [new for _, new in steps]
        if plain := columns - {"parts"}:
            self.connection.execute(
                table.update().where(table.c.id == sa.bindparam("row_id")),
                [{"row_id": row["id"], **{name: row.get(name) for name in plain}} for row in after],
            )
        if "parts" in columns:
            part = PARTS[table]
            owned = among(part.table.c[part.owner], (row["id"] for row in after))
            self.connection.execute(part.table.delete().where(owned))
            snapshots.insert_parts(self.connection, table, after)
        self._note(table, steps, columns)
        self._log(table, steps)

    def delete(self, table: sa.Table, rows: Sequence[Row]) -> None:
        if rows:
            snapshots.add_parts(self.connection, table, rows)
            steps = [(row, None) for row in rows]
            self._note(table, steps)
            self._log(table, steps)
            self.connection.execute(
                table.delete().where(among(table.c.id, (r["id"] for r in rows)))
            )

    def _put(self, table: sa.Table, rows: Sequence[Row]) -> None:
        for some in batched(rows, _AT_ONCE, strict=False):
            insert_rows(self.connection, table, some)
            snapshots.insert_parts(self.connection, table, some)
        self._note(table, [(None, row) for row in rows])

    def _note(
        self, table: sa.Table, steps: Sequence[Step], columns: set[str] | None = None
    ) -> None:
        self.steps[table].extend(steps)
        self.rules_checked = False
        rows = [row for step in steps for row in step if row]
        self.touched.note(self.connection, table, rows, columns)

    def _log(self, table: sa.Table, steps: Sequence[Step]) -> None:
        names = [*table.c.keys(), *(["parts"] if table in PARTS else [])]

        def text(row: Row | None) -> str | None:
            return snapshots.to_text(row and {name: row.get(name) for name in names})

        entries = [
            {
                "id": entry_id,
                "change_id": self.id,
                "table_name": table.name,
                "record_id": (old or new or {})["id"],
                "old_values": text(old),
                "new_values": text(new),
                "made_by_id": old and old["change_id"],
                "site_id": old and old.get("site_id"),
                "visit_id": old and old.get("visit_id"),
            }
            for entry_id, (old, new) in enumerate(steps, next_id(self.connection, revisions))
        ]
        insert_rows(self.connection, revisions, entries)
