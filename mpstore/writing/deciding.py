"""Stops a write at what only its user can settle, and names the option that settles it."""

from mpstore.errors import BadRecords, Problem, some_of
from mpstore.records import kinds
from mpstore.records.record import Values
from mpstore.writing.doubts import Doubt
from mpstore.writing.loading import load_ids
from mpstore.writing.memory import Entry
from mpstore.writing.proposal import Proposal
from mpstore.writing.writer import DIFFERS, GONE, Undecided


def missing(proposal: Proposal) -> tuple[list[Problem], list[Problem]]:
    """The cells that were emptied, and the records that are gone."""
    emptied: list[Problem] = []
    gone: list[Problem] = []
    out: list[Problem] = []
    for kind in proposal.plans:
        entries = proposal.emptied_cells(kind) if kind.cell_of else proposal.gone[kind]
        revised = {entry.record_id for entry in entries if entry.revised}
        stored = load_ids(proposal.writer.connection, kind, revised)
        for entry in (entry for entry in entries if not entry.incidental):
            about = described(entry, stored.get(entry.record_id, entry).values)
            if not kind.cell_of:
                if about != (said := described(entry, entry.values)):
                    about = f"{said}, since corrected to {about}"
                about += "" if entry.present else ", already removed by hand"
                (gone if entry.present else out).append(Problem(None, kind.name, about, GONE))
            elif entry.present and (proposal.policy.update or not proposal.policy.add):
                emptied.append(Problem(None, kind.name, f"empty for {about}", DIFFERS))
    # Those removed by hand are shown with the rest, as they may be back under another name.
    return emptied, gone and gone + out


def require_decisions(proposal: Proposal, changes: list[Problem], gone: list[Problem]) -> None:
    policy = proposal.policy
    if policy.update:
        proposal.change.receipt.replaced += changes
    if policy.sync:
        proposal.change.receipt.gone += gone
    changes, gone = [] if policy.update else changes, [] if policy.sync or policy.add else gone
    doubts = [
        doubt
        for doubt in proposal.doubts
        if not ((policy.add and doubt.settled_by_add) or (policy.sync and doubt.settled_by_sync))
    ]
    if changes or gone or doubts:
        _stop(proposal, changes, gone, doubts)


def _stop(
    proposal: Proposal, changes: list[Problem], gone: list[Problem], doubts: list[Doubt]
) -> None:
    proposal.writer.require_sound()  # a faulty row would pass for one that is gone
    if not proposal.policy.importing:
        kind = next(kind for kind, plan in proposal.plans.items() if plan.changes)
        command = "group edit" if kind is kinds.GROUP else f"edit {kind.name}"
        reason = f"{DIFFERS}. To correct the stored one, use `mpstore {command}`"
        raise BadRecords([problem._replace(reason=reason) for problem in changes])
    advice = []
    further = "a further batch"
    if proposal.is_lab_sheet:
        further = "another lab run, of other particles"
    if gone:
        also = ", and replace the values shown" if changes else ""
        advice.append(f"To remove what is gone{also}, add --sync.")
        if new := [
            p.kind.about(m.now)
            for p in proposal.plans.values()
            for m in p.new
            if not (m.incidental or p.kind.cell_of)
        ]:
            advice.append(f"Do that too if it was moved or renamed. New: {some_of(new, 3, '; ')}.")
        keep = "--add --update" if changes and not proposal.is_lab_sheet else "--add"
        advice.append(f"To keep it, as this file is {further}, add {keep}.")
    elif changes:
        advice.append("To replace the stored values with these, add --update.")
        if proposal.is_lab_sheet and proposal.memory.earlier:
            advice.append(f"If this file is {further}, add --add instead.")
    else:  # one question at a time, as --add is an answer to each
        # For lab rows, --add says more: that they are all other particles.
        option = "--sync" if proposal.is_lab_sheet else "--add"
        advice += dict.fromkeys(
            line.format(option) if doubt.settled_by_sync else line
            for doubt in doubts
            for line in doubt.advice
        )
    raise Undecided([*changes, *gone, *(doubt.problem for doubt in doubts)], advice)


def described(entry: Entry, values: Values) -> str:
    kind = kinds.KIND_OF_TABLE[entry.table_name]
    size = sum(values["counts"].values()) if kind is kinds.SURVEY else values.get("count")
    return kind.about(values) + ("" if size is None else f" (count {size:,})")
