"""All that a batch would do to the store: a plan for each kind, and what is in doubt."""

from collections import defaultdict

from mpstore.database import lookup
from mpstore.records import kinds
from mpstore.records.names import name_key
from mpstore.records.record import Batch, Kind
from mpstore.writing.doubts import DOUBTS, Doubt
from mpstore.writing.matching import VISIT
from mpstore.writing.memory import Entry, Memory, tables_held
from mpstore.writing.naming import NAMED, Naming
from mpstore.writing.plan import Plan
from mpstore.writing.preparing import SHARED_ALIAS
from mpstore.writing.writer import Writer
lazy from mpstore.writing.lab_doubts import lab_doubts


class Proposal:
    def __init__(self, writer: Writer, batch: Batch, memory: Memory) -> None:
        self.writer, self.change, self.policy = writer, writer.change, writer.policy
        self.is_lab_sheet = bool(memory.sheets) and kinds.IDENTIFICATION in batch
        self.memory, naming = memory, Naming(writer.connection)
        self.plans: dict[Kind, Plan] = {}
        self.doubts: list[Doubt] = []
        held = tables_held(writer.connection, memory.earlier)
        for kind in kinds.KINDS:
            if batch.get(kind) or kind.table in held:
                plan = self.plans[kind] = Plan(writer, kind, memory, naming)
                plan.match(batch.get(kind, []))
                self._drop_unusable(plan)
                if kind.cell_of and kind.cell_of in self.plans:
                    plan.follow_rows(self.plans[kind.cell_of])
                if kind is kinds.IDENTIFICATION and memory.sheets:  # it pairs rows for comparing
                    self.doubts += lab_doubts(plan)
                plan.compare()
                if kind in DOUBTS:
                    self.doubts += DOUBTS[kind](plan)
        # By kind: entries whose records are gone from the sheet, and those kept for a rejected row.
        self.gone: dict[Kind, list[Entry]] = defaultdict(list)
        self.spared: dict[Kind, list[Entry]] = defaultdict(list)
        for kind, plan in self.plans.items():
            for entry in plan.left:
                is_spared = memory.may_be_rejected(kind, entry)
                (self.spared if is_spared else self.gone)[kind].append(entry)

    def _drop_unusable(self, plan: Plan) -> None:
        connection, unusable = self.writer.connection, set()
        if plan.kind is kinds.ALIAS and self.memory.sheets:
            own = {name_key(match.now["site"]) for match in self.plans[kinds.SITE].matches}
            named = lookup.sites_by_key(
                connection, (name_key(m.now["alias"]) for m in plan.matches)
            )
            for match in plan.matches:
                key, site = name_key(match.now["alias"]), name_key(match.now["site"])
                owner = key if key in own else named.get(key, {}).get("key", site)
                if key == site or (owner != site and not (match.entries and match.stored)):
                    unusable.add(match)
                    if owner != site:
                        self.writer.note(SHARED_ALIAS.format(match.now["alias"]))
        if plan.kind is kinds.QUADRANT and self.is_lab_sheet:
            # A lab's sheet may come first. But once a site has counts, a new label is a slip.
            counted_at = {
                plan.kind.key_of(o.values, VISIT) for o in plan.neighbours if "count" in o.values
            }
            counted_at |= {
                plan.kind.key_of(match.now, VISIT)
                for match in plan.matches
                if match.stored and "count" in match.stored.values
            }
            unusable = {
                match
                for match in plan.new
                if not self.memory.options(match.file).counts
                and plan.kind.key_of(match.now, VISIT) in counted_at
            }
        plan.left += [entry for match in unusable for entry in match.entries]
        plan.matches = [match for match in plan.matches if match not in unusable]

    def emptied_cells(self, kind: Kind) -> list[Entry]:
        """Those of a kind's gone records that were a cell in a row which is still there."""
        if not (row_kind := kind.cell_of):
            return []
        rows_gone = {row_kind.key_of(entry.values) for entry in self.gone[row_kind]}
        return [
            entry for entry in self.gone[kind] if row_kind.key_of(entry.values) not in rows_gone
        ]

    def bring_back_what_is_needed(self) -> None:
        """A site, say, that was removed by hand comes back for a record that is new."""
        for kind in reversed(NAMED):
            matches = self.plans[kind].matches if kind in self.plans else ()
            if absent := [m for m in matches if m.incidental and not m.stored and not m.result]:
                results = (
                    m.result for plan in self.plans.values() for m in plan.matches if m.result
                )
                needed = {kind.key_of(values) for values in results}
                for match in absent:
                    if match.key in needed:
                        match.result, match.as_before = match.now, False
