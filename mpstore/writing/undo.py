"""Reversing one change. The reversal is itself a change, so nothing is lost by it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

import sqlalchemy as sa

from mpstore.database import schema, snapshots
from mpstore.database.connection import Database
from mpstore.database.lookup import by_id
from mpstore.database.rows import Row, among, fetch
from mpstore.database.schema import changes, revisions
from mpstore.errors import Refusal, some_of
from mpstore.writing.change import author, changing
from mpstore.writing.ledger import Change
from mpstore.writing.receipt import Receipt
from mpstore.writing.removal import dependants
from mpstore.writing.rules import broken_rules

_TABLES = {table.name: table for table in schema.RECORD_TABLES}
_IN_EFFECT = changes.c.undone_by_id.is_(None) & changes.c.undoes_id.is_(None)
# Made in passing by whichever change first needs them. They stay while anything uses them.
_SHARED = (schema.regions, schema.items, schema.checklists, schema.visits, schema.sheets)


def undo(database: Database, change_id: int | None = None) -> Receipt:
    """Reverse a change, by default your own latest. Undoing an undo brings its records back."""
    with changing(database, "undo") as change:
        change.restoring = True
        target = _target(change, change_id)
        reversal = _Reversal(change, target)
        reversal.revert_revisions()
        reversal.remove_additions()
        reversal.require_rules()
        mark = changes.update().values
        for statement in (
            mark(undoes_id=target["id"]).filter_by(id=change.id),
            mark(undone_by_id=change.id).filter_by(id=target["id"]),
            mark(undone_by_id=None).filter_by(undone_by_id=target["id"]),
        ):
            change.connection.execute(statement)
        change.receipt.summary = f"undid change {_described(target)}"
    return change.receipt


def _target(change: Change, change_id: int | None) -> Row:
    earlier = changes.select().where(changes.c.id < change.id).order_by(changes.c.id.desc())
    if change_id is None:
        own = earlier.where(_IN_EFFECT, changes.c.author == author()).limit(1)
        for row in fetch(change.connection, own):
            return row
        raise Refusal("You have no change to undo. For another's, give its number from `history`.")
    for row in fetch(change.connection, earlier.where(among(changes.c.id, [change_id]))):
        if row["undone_by_id"]:
            raise Refusal(f"Change {change_id} was already undone, by {row['undone_by_id']}.")
        undone = by_id(change.connection, changes, filter(None, [row["undoes_id"]]))
        if first := next((one["undoes_id"] for one in undone.values()), None):
            raise Refusal(f"Change {change_id} brought change {first} back. Undo {first} instead.")
        return row
    raise Refusal(f"There is no change {change_id}. `mpstore history` lists them.")


def _described(change: Row) -> str:
    source = f" from {change['source']}" if change["source"] else ""
    return f"{change['id']} ({change['action']}{source}: {change['summary']})"


class _Reversal:
    def __init__(self, change: Change, target: Row) -> None:
        self.change, self.connection, self.target = change, change.connection, target

    def revert_revisions(self) -> None:
        """Latest first, and a run of alike steps at once."""
        query = revisions.select().filter_by(change_id=self.target["id"])
        entries = fetch(self.connection, query.order_by(revisions.c.id.desc()))
        for (name, removed, restored), run in groupby(
            entries, lambda e: (e["table_name"], not e["new_values"], not e["old_values"])
        ):
            table = _TABLES[name]
            steps = [
                tuple(
                    snapshots.from_text(table, e[side]) or {}
                    for side in ("old_values", "new_values")
                )
                for e in run
            ]
            try:
                with self.connection.begin_nested():
                    if removed:
                        self.change.restore(table, [old for old, _ in steps])
                    elif restored:
                        ids = [new["id"] for _, new in steps]
                        self._delete(table, list(by_id(self.connection, table, ids).values()), ids)
                    else:
                        self._revert(table, steps)
            except sa.exc.IntegrityError:
                # A later record has taken the name, or what this one referred to is gone.
                raise self._refusal(self._later_writers(table)) from None

    def remove_additions(self) -> None:
        for table in reversed(schema.RECORD_TABLES):
            rows = fetch(self.connection, table.select().filter_by(change_id=self.target["id"]))
            gone = sa.select(revisions.c.record_id).where(
                revisions.c.table_name == table.name,
                revisions.c.change_id.between(self.target["id"] + 1, self.change.id - 1),
                revisions.c.new_values.is_(None),
                revisions.c.made_by_id == self.target["id"],
            )
            self._delete(table, rows, [r["id"] for r in rows] + list(self.connection.scalars(gone)))

    def require_rules(self) -> None:
        """A state that stood before is not refused, unless later records have joined it."""
        for breach in broken_rules(self.change):
            quadrants = schema.quadrants.select().filter_by(visit_id=breach.visit_id)
            classed = quadrants.with_only_columns(schema.class_counts).join(schema.quadrants)
            identified = schema.identifications.select().filter_by(visit_id=breach.visit_id)
            later = (
                self._later_than_target(schema.quadrants, fetch(self.connection, quadrants))
                | self._later_than_target(schema.class_counts, fetch(self.connection, classed))
                | self._later_than_target(
                    schema.identifications, fetch(self.connection, identified)
                )
            )
            if later:
                raise self._refusal(later, f"Without it, {breach.problem}.\n")

    def _revert(self, table: sa.Table, steps: Sequence[tuple[Row, ...]]) -> None:
        current = by_id(self.connection, table, (new["id"] for _, new in steps))
        snapshots.add_parts(self.connection, table, current.values())
        values: dict[int, Row] = {}
        for old, new in steps:
            key, changed = new["id"], snapshots.differing(old, new)
            now = current.get(key, {}) | values.get(key, {})
            if key not in current or snapshots.differing(
                now, {name: new[name] for name in changed}
            ):
                raise self._refusal(self._revisers(table, [key]))
            values[key] = values.get(key, {}) | {name: old[name] for name in changed}
        self.change.update(table, [(current[key], earlier) for key, earlier in values.items()])

    def _delete(self, table: sa.Table, rows: list[Row], ids: list[int]) -> None:
        """`ids` also holds those of the change's rows that something has since removed."""
        if not ids:
            return
        # A change that made visits and nothing else made them for their own sake.
        if table in _SHARED and (table is not schema.visits or self.change.steps):
            rows = self._hand_over(table, rows)
        else:
            later = self._revisers(table, ids)
            users = list(self._users(table, ids))
            for other in {other for other, _, _ in users}:
                later |= self._later_than_target(other, [r for o, r, _ in users if o is other])
            # An earlier entry has already done without its record.
            if later or any(other is not schema.sheet_entries for other, _, _ in users):
                raise self._refusal(later)
        self.change.delete(table, rows)

    def _hand_over(self, table: sa.Table, rows: list[Row]) -> list[Row]:
        """Pass the rows still in use to the earliest change that uses them; return the rest."""
        unused = {row["id"]: row for row in rows}
        while unused:
            heirs: dict[int, int] = {}
            for other, user, used in self._users(table, list(unused)):
                is_earlier = other is schema.sheet_entries and user["change_id"] < self.target["id"]
                if not is_earlier and (other is not table or user["id"] not in unused):
                    heir = user["change_id"] or self.change.id
                    heirs[used] = min(heirs.get(used, heir), heir)
            # So does one that a later change gave a name, an expectation or a budget.
            for key in unused if self._revisers(table, unused) else ():
                if revisers := self._revisers(table, [key]):
                    heirs.setdefault(key, min(revisers))
            if not heirs:
                break
            self.change.update(table, [(unused.pop(k), {"change_id": v}) for k, v in heirs.items()])
        return list(unused.values())

    def _users(self, table: sa.Table, ids: list[int]) -> Iterator[tuple[sa.Table, Row, int]]:
        """The records that refer to these, and the entries of sheets that hold them."""
        yield from dependants(self.connection, table, ids)
        entries = schema.sheet_entries
        holding = entries.select().filter_by(table_name=table.name)
        for row in fetch(self.connection, holding.where(among(entries.c.record_id, ids))):
            yield entries, row, row["record_id"]

    def _revisers(self, table: sa.Table, ids: Iterable[int] | None = None) -> set[int]:
        """The later changes, still in effect, that edited or removed these records."""
        query = (
            sa.select(changes.c.id)
            .join(revisions)
            .where(revisions.c.table_name == table.name, _IN_EFFECT)
            .where(changes.c.id > self.target["id"], changes.c.id < self.change.id)
        )
        if ids is not None:
            query = query.where(among(revisions.c.record_id, ids))
        return set(self.connection.scalars(query.distinct()))

    def _later_than_target(self, table: sa.Table, rows: Sequence[Row]) -> set[int]:
        made = {row["change_id"] for row in rows if (row["change_id"] or 0) > self.target["id"]}
        return made | self._revisers(table, (row["id"] for row in rows))

    def _later_writers(self, table: sa.Table) -> set[int]:
        made = sa.select(table.c.change_id).where(table.c.change_id > self.target["id"])
        related = {table, *(key.column.table for key in table.foreign_keys)} - {changes}
        return set(self.connection.scalars(made.distinct())).union(
            *(self._revisers(_TABLES[other.name]) for other in related)
        )

    def _refusal(self, later: set[int], reason: str = "") -> Refusal:
        rows = by_id(self.connection, changes, later - {self.change.id})
        named = some_of((_described(rows[k]) for k in sorted(rows, reverse=True)), 20, "\n  ")
        advice = f"Later changes depend on it. Undo these first:\n  {named}"
        if not rows:
            advice = "The records that it needs have changed since: see `mpstore history`."
        return Refusal(f"Change {_described(self.target)} cannot be undone. {reason}{advice}")
