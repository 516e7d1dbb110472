"""Stores a batch of records. Logs, imports, packages and the Python API all come here."""

from dataclasses import replace

from mpstore.activity import stage
from mpstore.records import kinds
from mpstore.records.record import Batch, Record
from mpstore.records.words import counted
from mpstore.writing.deciding import require_answers, require_update
from mpstore.writing.lab_counts import Origins, follow_tallies, tallies
from mpstore.writing.ledger import Change
from mpstore.writing.memory import Memory
from mpstore.writing.plan import Plan, Plans
from mpstore.writing.preparing import prepared
from mpstore.writing.proposal import propose
from mpstore.writing.rules import broken_rules
from mpstore.writing.storing import with_areas, write
from mpstore.writing.writer import Policy, Writer
lazy from mpstore.writing.remembering import remember
lazy from mpstore.writing.succession import settle_succession
lazy from mpstore.writing.withdrawing import withdraw

# The summary names the new ones.
_ANNOUNCED = (kinds.SITE, kinds.CAMPAIGN, kinds.ITEM, kinds.GROUP)


def save(
    change: Change, batch: Batch, policy: Policy | None = None, memory: Memory | None = None
) -> None:
    """Raises BadRecords with every fault at once, which ends the change with nothing stored."""
    writer, rest = Writer(change, policy or Policy(), memory=memory or Memory()), dict(batch)
    # They decide what the other records say, and belong to no sheet.
    if names := rest.pop(kinds.POLYMER_NAME, None):
        store(replace(writer, memory=Memory()), {kinds.POLYMER_NAME: names})
    store(writer, rest)
    # After a fault, what is gone from a sheet is still there, and would be blamed on the rest.
    if not (writer.problems and writer.memory.earlier):
        writer.problems.extend(breach.problem for breach in broken_rules(change))
    writer.require_sound()


def store(writer: Writer, batch: Batch) -> None:
    """As `save`, but it leaves faults with the writer, and checks no rule that spans records."""
    batch = prepared(writer, batch)
    of_sheets = settle_succession(writer, batch) if writer.memory.sheets else None
    plans = propose(writer, batch)
    require_answers(writer, plans, of_sheets)
    tallied = tallies(writer.connection, set(_lab_quadrants(plans)))
    for plan in plans.values():
        with stage(f"Storing {counted(len(plan.matches), plan.kind.name)}"):
            _write(plan)
    if writer.memory.sheets and not writer.problems:
        with stage("Remembering the sheet"):
            withdraw(writer, remember(writer, plans))
        require_update(writer, follow_tallies(writer, tallied, _lab_quadrants(plans)))


def _lab_quadrants(plans: Plans) -> Origins:
    """The stored quadrants that lab sheets name, or named last time."""
    plan = plans.get(kinds.QUADRANT)
    if not plan or not plan.memory.is_of_lab:
        return {}
    named = {match.record_id: match.origin for match in plan.matches}
    return dict.fromkeys(entry.record_id for entry in plan.left) | named


def _write(plan: Plan) -> None:
    writer, kind, receipt = plan.writer, plan.kind, plan.writer.change.receipt
    written = [match for match in plan.matches if match.result]
    edits = [
        (m.stored and m.stored.row, Record(m.result or {}, m.origin, m.incidental)) for m in written
    ]
    if kind is kinds.QUADRANT:
        edits = with_areas(writer, edits)
    for match, record_id in zip(written, write(writer, kind, edits), strict=True):
        match.record_id = record_id
        if not match.stored:
            receipt.added[kind.name] += 1
            if kind in _ANNOUNCED:
                receipt.created[kind.name].append(kind.about(match.now))
        elif match.stored.row["change_id"] != writer.change.id:
            (receipt.updated if match.replaced else receipt.completed)[kind.name] += 1
    standing = [m for m in plan.matches if not m.result and not m.incidental]
    out = sum(match.is_out for match in standing)
    if len(standing) > out:
        receipt.unchanged[kind.name] += len(standing) - out
    if out:
        writer.note(
            f"Removed by hand, and left out again: {counted(out, kind.name)}. To store all of"
            " the sheet afresh, first forget it with `mpstore remove sheet NAME`."
        )
