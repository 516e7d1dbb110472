"""Stores a batch of records. Logs, imports, packages and the Python API all come here."""

from collections import defaultdict
from itertools import count

from mpstore.errors import Origin
from mpstore.records import kinds
from mpstore.records.names import label_key
from mpstore.records.record import Batch, Record
from mpstore.records.words import counted
from mpstore.writing import lab_counts
from mpstore.writing.deciding import missing, require_decisions
from mpstore.writing.ledger import Change
from mpstore.writing.loading import load_near
from mpstore.writing.matching import DAY
from mpstore.writing.memory import Memory
from mpstore.writing.plan import Plan
from mpstore.writing.preparing import prepared
from mpstore.writing.proposal import Proposal
from mpstore.writing.rules import broken_rules
from mpstore.writing.storing import with_areas, write
from mpstore.writing.writer import Policy, Undecided, Writer
lazy from mpstore.writing.remembering import remember
lazy from mpstore.writing.succession import settle_succession
lazy from mpstore.writing.withdrawing import withdraw_all

# The summary names the new ones.
_ANNOUNCED = (kinds.SITE, kinds.CAMPAIGN, kinds.ITEM, kinds.GROUP)


def save(
    change: Change, batch: Batch, policy: Policy | None = None, memory: Memory | None = None
) -> None:
    """Raises BadRecords with every fault at once, which ends the change with nothing stored."""
    writer = Writer(change, policy or Policy())
    store(writer, batch, memory or Memory())
    # After a fault, what is gone from a sheet is still there, and would be blamed on the rest.
    if not (writer.problems and memory and memory.earlier):
        writer.problems.extend(breach.problem for breach in broken_rules(change))
    writer.require_sound()


def store(writer: Writer, batch: Batch, memory: Memory) -> None:
    """As `save`, but it leaves faults with the writer, and checks no rule that spans records."""
    if names := batch.get(kinds.POLYMER_NAME):  # they decide what the other records say
        _carry_out(Proposal(writer, prepared(writer, {kinds.POLYMER_NAME: names}), Memory()))
    batch = prepared(
        writer, {k: records for k, records in batch.items() if k is not kinds.POLYMER_NAME}
    )
    question = settle_succession(writer, batch, memory) if memory.sheets else None
    proposal = Proposal(writer, batch, memory)
    if question:  # either answer also lets doubtful names pass, so they are shown with it
        slips = [doubt.problem for doubt in proposal.doubts if doubt.settled_by_sync]
        mend = ["First mend any of these names that is a slip."] if slips else []
        raise Undecided([*question.problems, *slips], [*mend, *question.advice])
    _carry_out(proposal)


def _carry_out(proposal: Proposal) -> None:
    emptied, gone = missing(proposal)
    changes = [problem for plan in proposal.plans.values() for problem in plan.changes]
    require_decisions(proposal, changes + emptied, gone)
    proposal.bring_back_what_is_needed()
    origins = _lab_quadrants(proposal)
    before = lab_counts.tallies(proposal.writer.connection, set(origins))
    for plan in proposal.plans.values():
        _write(proposal, plan)
    if proposal.memory.sheets and not proposal.writer.problems:
        changes = withdraw_all(
            proposal.writer, remember(proposal), before, origins | _lab_quadrants(proposal)
        )
        require_decisions(proposal, changes, [])


def _lab_quadrants(proposal: Proposal) -> dict[int, Origin | None]:
    """The stored quadrants that lab sheets name, or named last time."""
    if not proposal.is_lab_sheet:
        return {}
    plan = proposal.plans.get(kinds.QUADRANT)
    left = dict.fromkeys(entry.record_id for entry in (plan.left if plan else ()))
    return left | {m.record_id: m.given[0].origin for m in (plan.matches if plan else ())}


def _write(proposal: Proposal, plan: Plan) -> None:
    kind, receipt = plan.kind, proposal.change.receipt
    if kind is kinds.SURVEY:
        _number_surveys(plan)
    written = [match for match in plan.matches if match.result]
    edits = [
        (m.stored and m.stored.row, Record(m.result or {}, m.given[0].origin, m.incidental))
        for m in written
    ]
    if kind is kinds.QUADRANT:
        edits = with_areas(proposal.writer, edits)
    for match, record_id in zip(written, write(proposal.writer, kind, edits), strict=True):
        match.record_id = record_id
        if not match.stored:
            receipt.added[kind.name] += 1
            if kind in _ANNOUNCED:
                receipt.created[kind.name].append(kind.about(match.now))
        elif match.stored.row["change_id"] != proposal.change.id:
            (receipt.updated if match in plan.changed else receipt.completed)[kind.name] += 1
    standing = [m for m in plan.matches if not m.result and not m.incidental]
    out = sum(match.is_out for match in standing)
    if len(standing) > out:
        receipt.unchanged[kind.name] += len(standing) - out
    if out:
        proposal.writer.note(
            f"Removed by hand, and left out again: {counted(out, kind.name)}. To store all of"
            " the sheet afresh, first forget it with `mpstore remove sheet NAME`."
        )
    for match, _ in plan.overruled if kind is kinds.GROUP else ():
        proposal.writer.note(
            f"{match.now['group']} stays as it was stored, though this file gives it other"
            " items. To replace them, add --update."
        )
    if plan.lists_kept:
        proposal.writer.note(
            f"What {counted(plan.lists_kept, 'stored survey')} looked for stays as it was,"
            " though the sheet now suggests a longer list. To change it, state it with --items."
        )


def _number_surveys(plan: Plan) -> None:
    """A day's new surveys get the free labels of "", 2, 3 and so on, in an order of their own."""
    kind, by_day = plan.kind, defaultdict(list)
    for match in plan.matches:
        if match.result and not match.stored and match.now.get("numbered"):
            by_day[kind.key_of(match.now, DAY)].append(match)
    taken = defaultdict(set)
    stored = load_near(plan.writer.connection, kind, [some[0].now for some in by_day.values()])
    for values in (
        *(one.values for one in stored),
        *(m.now for m in plan.matches if "survey" in m.now),
    ):
        taken[kind.key_of(values, DAY)].add(label_key(values.get("survey", "")))
    sharing = 0
    for day, matches in by_day.items():
        if len(matches) > 1 or taken[day]:
            sharing += len(matches)
            matches.sort(key=lambda m: (sorted(m.now["counts"].items()), m.now.get("length_m", 0)))
            labels = (str(number) if number > 1 else "" for number in count(1))
            for match, label in zip(
                matches, (one for one in labels if one not in taken[day]), strict=False
            ):
                match.result = match.now | {"survey": label}
    if sharing:
        plan.writer.note(
            f"{counted(sharing, 'survey')} share a beach and a day with another. They are kept "
            "apart, with the labels 2, 3 and so on after the first."
        )
