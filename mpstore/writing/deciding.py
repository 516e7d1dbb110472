"""Stops a write at what only its user can settle, and names the option that settles it."""

from collections.abc import Iterator

from mpstore.errors import BadRecords, Problem, some_of
from mpstore.records import kinds
from mpstore.writing.loading import load_ids
from mpstore.writing.plan import Plan, Plans
from mpstore.writing.writer import DIFFERS, GONE, Question, Undecided, Writer

_OTHER_RUN = "another lab run, of other particles"


def require_answers(writer: Writer, plans: Plans, of_sheets: Question | None) -> None:
    """Advises on one question at a time, as --add is an answer to several."""
    policy, receipt = writer.policy, writer.change.receipt
    changes = [problem for plan in plans.values() for problem in plan.changes()]
    gone = _gone(plans)
    if changes and not (policy.importing or policy.update):
        raise _already_logged(writer, plans, changes)
    if policy.update:
        receipt.replaced += changes
        changes = []
    if policy.sync:
        receipt.gone += gone
    if policy.sync or policy.add:
        gone = []
    doubts = [question for plan in plans.values() for question in plan.questions]
    if of_sheets:  # either answer also lets doubtful names pass, so they are shown with it
        slips = [problem for doubt in doubts if doubt.is_of_a_name for problem in doubt.problems]
        mend = ["First mend any of these names that is a slip."] if slips else []
        sync = ["To remove what is gone, add --sync too."] if gone else []
        raise Undecided([*of_sheets.problems, *slips, *gone], [*mend, *of_sheets.advice, *sync])
    problems = [*changes, *gone, *(problem for doubt in doubts for problem in doubt.problems)]
    if not problems:
        return
    writer.require_sound()  # a faulty row would pass for one that is gone
    if gone:
        raise Undecided(problems, _sync_or_add(writer, plans, bool(changes)))
    if changes:
        raise Undecided(problems, _update_or_add(writer))
    raise Undecided(problems, dict.fromkeys(line for doubt in doubts for line in doubt.advice))


def require_update(writer: Writer, changes: list[Problem]) -> None:
    """For the changes that show only once the records are written."""
    if changes and not writer.policy.update:
        writer.require_sound()
        raise Undecided(changes, _update_or_add(writer))
    writer.change.receipt.replaced += changes


def _already_logged(writer: Writer, plans: Plans, changes: list[Problem]) -> BadRecords:
    writer.require_sound()
    kind = next(kind for kind, plan in plans.items() if any(plan.changes()))
    command = "group edit" if kind is kinds.GROUP else f"edit {kind.name}"
    reason = f"{DIFFERS}. To correct the stored one, use `mpstore {command}`"
    return BadRecords([problem._replace(reason=reason) for problem in changes])


def _gone(plans: Plans) -> list[Problem]:
    """Those removed by hand are shown only with others, as they may be back under another name."""
    rows = [plan for plan in plans.values() if not plan.kind.cell_of]
    if any(entry.present and not entry.incidental for plan in rows for entry in plan.gone):
        return [Problem(None, p.kind.name, about, GONE) for p in rows for about in _described(p)]
    return []


def _described(plan: Plan) -> Iterator[str]:
    gone = [entry for entry in plan.gone if not entry.incidental]
    stored = load_ids(plan.writer.connection, plan.kind, {e.record_id for e in gone if e.revised})
    for entry in gone:
        said, now = entry.described(), entry.described(stored.get(entry.record_id, entry).values)
        if not entry.present:
            yield f"{said}, already removed by hand"
        else:
            yield said if now == said else f"{said}, since corrected to {now}"


def _sync_or_add(writer: Writer, plans: Plans, has_changes: bool) -> Iterator[str]:
    also = ", and replace the values shown" if has_changes else ""
    yield f"To remove what is gone{also}, add --sync."
    rows = (plan for plan in plans.values() if not plan.kind.cell_of)
    if new := [plan.kind.about(m.now) for plan in rows for m in plan.new if not m.incidental]:
        yield f"Do that too if it was moved or renamed. New: {some_of(new, 3, '; ')}."
    if writer.memory.is_of_lab:
        yield f"To keep it, as this file is {_OTHER_RUN}, add --add."
    else:
        options = "--add --update" if has_changes else "--add"
        yield f"To keep it, as this file is a further batch, add {options}."


def _update_or_add(writer: Writer) -> Iterator[str]:
    yield "To replace the stored values with these, add --update."
    if writer.memory.is_of_lab and writer.memory.earlier:
        yield f"If this file is {_OTHER_RUN}, add --add instead."
