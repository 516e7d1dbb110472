"""Stores what an import's sheets say now."""

from mpstore.database import schema
from mpstore.database.rows import Row
from mpstore.errors import some_of
from mpstore.records import kinds
from mpstore.records.record import Kind
from mpstore.writing.deciding import described
from mpstore.writing.matching import file_of
from mpstore.writing.memory import Entry, forget, said_text, set_aside
from mpstore.writing.plan import Plan
from mpstore.writing.proposal import Proposal


def remember(proposal: Proposal) -> dict[Kind, list[Entry]]:
    """Store what each sheet says now. Returns the entries whose records are to be withdrawn."""
    change, memory, policy = proposal.change, proposal.memory, proposal.policy
    staying = [entry for some in proposal.spared.values() for entry in some]
    memory.kept_for_rejected |= not all(entry.incidental for entry in staying)
    if spared := [described(e, e.values) for e in staying if e.present and not e.incidental]:
        proposal.writer.note(
            f"Kept while a rejected row may be theirs: {some_of(spared, 3, '; ')}."
        )
    memory.store_sheets(change)
    leaving: dict[Kind, list[Entry]] = {}
    batches: list[Entry] = []
    for kind, plan in proposal.plans.items():
        _store_entries(proposal, plan)
        emptied = set(proposal.emptied_cells(kind)) if policy.update else set()
        leaving[kind] = [
            e for e in proposal.gone[kind] if policy.sync or e in emptied or not e.present
        ]
        kept = set(proposal.gone[kind]).difference(leaving[kind])
        (batches if policy.add else staying).extend(e for e in proposal.gone[kind] if e in kept)
        forget(change, leaving[kind])
    if all(entry.incidental for entry in batches):
        staying, batches = staying + batches, []
    set_aside(change, memory, batches)
    memory.forget_taken_over(change, staying)
    return leaving


def _store_entries(proposal: Proposal, plan: Plan) -> None:
    new: list[Row] = []
    edits: list[tuple[Row, Row]] = []
    unused: list[Entry] = []
    for match in plan.matches:
        # What names an item or a group in passing never decides whether it stays.
        if match.as_before or (match.incidental and plan.kind in (kinds.ITEM, kinds.GROUP)):
            continue
        entries = [entry for entry in match.entries if entry.id]
        for record in match.given:
            row = {
                "sheet_id": proposal.memory.sheet_id(file_of(record)),
                "table_name": plan.kind.table,
                "record_id": match.record_id,
                "said": said_text(record.values),
                "incidental": record.incidental,
            }
            if entries:
                entries.sort(key=lambda entry: entry.sheet_id == row["sheet_id"])
                edits.append((entries.pop().row, row))
            else:
                new.append(row)
        unused += entries
    proposal.change.update(schema.sheet_entries, edits)
    proposal.change.insert(schema.sheet_entries, new)
    forget(proposal.change, unused)
