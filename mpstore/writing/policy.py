"""What happens when a record meets one that is already stored."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import sqlalchemy as sa

from mpstore.database import images
from mpstore.database.lookup import by_id
from mpstore.database.rows import Row, fetch, grouped
from mpstore.database.schema import campaigns, changes, quadrants, revisions
from mpstore.errors import Origin, Problem
from mpstore.writing.ledger import Change

DIFFERS = "differs from what is stored"
UNKNOWN_POLYMER = "is not a polymer name that mpstore knows"


class Policy(NamedTuple):
    # An import creates the sites, campaigns and items that it names; a log refuses unknown ones.
    importing: bool = False
    # Whether values that differ from the stored ones replace them.
    update: bool = False


class Comparison(NamedTuple):
    """A given record beside a stored one: the values to set, and those that contradict it."""

    values: Row
    contradictions: list[tuple[str, Any, Any]]  # field, stored, given


# They identify a record, or say where it came from: the first spelling stays.
_NOT_COMPARED = {"origin", "about", "place", "label", "key", "code"}
_LINKS = {"campaign_id": (campaigns, "name"), "quadrant_id": (quadrants, "label")}


def compare_values(stored: Row, given: Row) -> Comparison:
    """A value not stated leaves the stored one alone; one that was empty is filled in."""
    values = {
        name: value
        for name, value in given.items()
        if value is not None and name not in _NOT_COMPARED and value != stored.get(name)
    }
    contradicted = [name for name in values if stored.get(name) is not None]
    return Comparison(values, [(name, stored[name], values[name]) for name in contradicted])


@dataclass
class Writer:
    """A batch on its way into the store."""

    change: Change
    policy: Policy
    problems: list[Problem] = field(default_factory=list)

    @property
    def connection(self) -> sa.Connection:
        return self.change.connection

    def refuse(self, origin: Origin | None, name: str, value: object, reason: str) -> None:
        self.problems.append(Problem(origin, name, value, reason))

    def may_replace(self, origin: Origin | None, kind: str, name: str, value: str) -> bool:
        """Report a value that contradicts a stored one, and say whether it wins."""
        if self.policy.update:
            self.change.receipt.replaced.append(Problem(origin, name, value, DIFFERS))
        elif self.policy.importing:
            self.refuse(origin, name, value, DIFFERS)
        else:
            advice = "To correct the stored one, use"
            command = "group edit" if kind == "group" else f"edit {kind}"
            self.refuse(origin, name, value, f"{DIFFERS}. {advice} `mpstore {command}`")
        return self.policy.update

    def reconcile(
        self,
        table: sa.Table,
        kind: str,
        given: Iterable[Row],
        stored: Iterable[Row],
        identity: Callable[[Row], Hashable],
        compare: Callable[[Row, Row], Comparison] = compare_values,
        prepare: Callable[[Row], bool] = lambda row: True,
    ) -> dict[Hashable, Row]:
        """Add the new rows and complete the stored ones. Returns them all, by identity.

        Each given row has "origin" and "about", its name in messages. `prepare` has the last
        word on a row about to be written: it may fill in defaults, or refuse it.
        """
        receipt = self.change.receipt
        known = {identity(row): row for row in stored}
        retired = grouped(
            (row | {"identity": identity(row)} for row in self.corrected_away(table)), "identity"
        )
        new: list[Row] = []
        edits: list[tuple[Row, Row]] = []
        for key, row in self._distinct(kind, given, identity, compare).items():
            old = known.get(key)
            if old is None:
                if prepare(row) and not self._stays_away(table, row, retired.get(key, ())):
                    new.append(row)
                    known[key] = row
                continue
            values, contradictions = compare(old, row)
            contradictions = [self._with_names(*one) for one in contradictions]
            verdicts = [
                self.may_replace(
                    row["origin"], kind, name, f"{now} for {row['about']} (stored: {was})"
                )
                for name, was, now in contradictions
            ]
            merged = old | values | {"origin": row["origin"], "about": row["about"]}
            if not values:
                receipt.unchanged[kind] += 1
            elif all(verdicts) and prepare(merged):
                (receipt.updated if verdicts else receipt.completed)[kind] += 1
                edits.append((old, merged))
                known[key] = merged
        self.change.insert(table, new)
        self.change.update(table, edits)
        if new:
            receipt.added[kind] += len(new)
        return known

    def corrected_away(self, table: sa.Table) -> list[Row]:
        """Records as they were before `edit` or `remove`, which an old file still holds so."""
        if not self.policy.importing:
            return []
        by_hand = changes.c.action.startswith("edit ") | changes.c.action.startswith("remove ")
        query = sa.select(revisions).join(changes).where(by_hand, changes.c.undone_by_id.is_(None))
        return [
            old | {"corrected_by": entry["change_id"], "removed": entry["new_values"] is None}
            for entry in fetch(self.connection, query.where(revisions.c.table_name == table.name))
            if (old := images.from_text(table, entry["old_values"]))
        ]

    def _stays_away(self, table: sa.Table, row: Row, earlier: Iterable[Row]) -> bool:
        """A row that was relabelled, moved or removed would otherwise come back with its file."""
        for old in earlier:
            stated = {name: row.get(name) for name in table.c.keys()}  # noqa: SIM118
            same_parts = "parts" not in row or not images.differing(old, {"parts": row["parts"]})
            if same_parts and not compare_values(old, stated).values:
                self.change.receipt.notes.append(
                    f"{row['about']} is left out: change {old['corrected_by']}"
                    f" {'removed' if old['removed'] else 'relabelled or moved'} it."
                )
                return True
        return False

    def _with_names(self, name: str, *values: Any) -> tuple[str, Any, Any]:
        if name not in _LINKS:
            return name, values[0], values[1]
        table, column = _LINKS[name]
        rows = by_id(self.connection, table, values)
        return name.removesuffix("_id"), rows[values[0]][column], rows[values[1]][column]

    def _distinct(
        self,
        kind: str,
        given: Iterable[Row],
        identity: Callable[[Row], Hashable],
        compare: Callable[[Row, Row], Comparison],
    ) -> dict[Hashable, Row]:
        """One row for each identity. Where two disagree, neither is believed."""
        distinct: dict[Hashable, Row] = {}
        disputed = set()
        for row in given:
            key = identity(row)
            first = distinct.setdefault(key, row)
            if first is row:
                continue
            values, contradictions = compare(first, row)
            for name, one, other in contradictions:
                disputed.add(key)
                reason = f"the same {kind} is given twice, with different values"
                self.refuse(first["origin"], name, f"{one} for {row['about']}", reason)
                self.refuse(row["origin"], name, f"{other} for {row['about']}", reason)
            if not contradictions:
                first.update(values)
                # Rows that each hold a part of the record are no duplicates.
                if not values:
                    self.change.receipt.repeated[kind] += 1
        return {key: row for key, row in distinct.items() if key not in disputed}
