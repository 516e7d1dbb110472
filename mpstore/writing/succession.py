"""Which stored sheets a file follows on from, besides the one of its own name."""

import shlex
from collections.abc import Collection, Iterable
from dataclasses import replace

import sqlalchemy as sa

from mpstore.database import schema
from mpstore.database.rows import Row
from mpstore.errors import Problem, some_of
from mpstore.reading.options import Options
from mpstore.records import kinds, tags
from mpstore.records.appearance import CLASS_KINDS
from mpstore.records.record import Batch, Kind, Record, Values
from mpstore.records.words import counted
from mpstore.writing.doubts import replace_or_add
from mpstore.writing.ledger import Change
from mpstore.writing.matching import DAY, key_of
from mpstore.writing.memory import NO_SHEET, PACKAGE_IMPORT, Entry, entries_where, sheets_of
from mpstore.writing.naming import Naming
from mpstore.writing.plan import Plan
from mpstore.writing.remembering import set_aside
from mpstore.writing.unlabelled import agree
from mpstore.writing.writer import Question, Writer

# Where more of a lab sheet than this is as it was, it is hardly all other particles.
_MOSTLY = 0.75


class ReadAgain(Exception):
    """The file is a new version of the sheet named, and is to be read with its options."""


def settle_succession(writer: Writer, batch: Batch) -> Question | None:
    """Returns the question, where only the user can tell."""
    memory, policy = writer.memory, writer.policy
    if question := _take_over(writer, batch):
        return question
    if policy.add and not policy.update and memory.is_of_lab and memory.earlier:
        return _start_further_run(writer, batch[kinds.IDENTIFICATION])
    return None


def _trial(
    writer: Writer, kind: Kind, records: list[Record], sheets: Iterable[Row], adopts: bool = False
) -> Plan:
    """As if the files followed on from these sheets. It leaves no trace."""
    memory = replace(writer.memory, earlier={sheet["id"]: sheet for sheet in sheets}, adopts=adopts)
    unheard = Writer(Change(writer.connection, 0, ""), writer.policy, memory=memory)
    plan = Plan(unheard, kind, Naming(writer.connection))
    plan.match(records)
    return plan


def _take_over(writer: Writer, batch: Batch) -> Question | None:
    """A new file takes over each sheet whose records it holds, all of them, by their keys."""
    memory, connection = writer.memory, writer.connection
    known = {sheet["name"] for sheet in memory.earlier.values()}
    new_files = {file for file, sheet in memory.sheets.items() if sheet["name"] not in known}
    stored = sheets_of(connection, memory.kind)
    others = {sheet["id"]: sheet for sheet in stored if sheet["id"] not in memory.earlier}
    if not new_files or not (others or _is_from_a_package(connection)):
        return None
    # By the name of each sheet that the files hold a part of.
    problems: dict[str, Problem] = {}
    for kind, records in batch.items():
        if kind.cell_of or all(record.incidental for record in records):
            continue
        met = _met(_trial(writer, kind, records, memory.earlier.values()), new_files)
        entries = entries_where(connection, kind, "record_id", met)
        for key in sorted({entry.sheet_id for entry in entries} & others.keys()):
            name, plan = others[key]["name"], _trial(writer, kind, records, [others[key]])
            lacked, brought = _other_columns(plan)
            if not (_missing(plan) or (lacked and brought) or memory.has_pattern):
                own = memory.options(min(new_files))
                if own.over(Options.from_text(others[key]["options"])) != own:
                    raise ReadAgain(name)
            if shortfall := _shortfall(plan, () if brought else lacked):
                problems[name] = Problem(None, "sheet", name, shortfall)
            elif not lacked:  # a lab's counts for the field's quadrants stand beside its sheet
                if writer.policy.add and memory.is_of_lab:
                    return _same_particles(name)
                memory.take_over([others.pop(key)])
                writer.note(f'This takes over from the sheet "{name}".')
        unheld = met - {entry.record_id for entry in entries}
        if unheld and not memory.adopts and _is_from_a_package(connection):
            plan = _trial(writer, kind, records, [], adopts=True)
            if _missing(plan):
                problems[NO_SHEET] = Problem(None, "the package", None, _shortfall(plan))
    digests = {memory.sheets[file]["digest"] for file in new_files} - {""}
    for name in (sheet["name"] for sheet in others.values() if sheet["digest"] in digests):
        problems.setdefault(name, Problem(None, "sheet", name, "this file has the same cells"))
    if not problems or writer.policy.add:
        return None
    if len(memory.earlier) > len(known):  # the rows of what it took over meet no other sheet
        return _take_over(writer, batch)
    beside = "a further batch, or only corrects or completes some records"
    return Question(list(problems.values()), replace_or_add(problems, beside))


def _same_particles(name: str) -> Question:
    reason = "this file has all of its particles, with the same ids and values"
    advice = [
        f"If they are the same particles, add --replaces {shlex.quote(name)} too.",
        "If they are others, name their run with --set batch=NAME.",
    ]
    return Question([Problem(None, "sheet", name, reason)], advice)


def _is_from_a_package(connection: sa.Connection) -> bool:
    """A package brings no sheets, so a file may be a later version of one that it came from."""
    changes = schema.changes.c
    query = sa.exists().where(changes.action == PACKAGE_IMPORT, changes.undone_by_id.is_(None))
    return bool(connection.scalar(sa.select(query)))


def _met(plan: Plan, new_files: set[str]) -> set[int]:
    """The ids of the records whose keys the new files hold, as they are stored or were said."""
    kind, connection, revisions = plan.kind, plan.writer.connection, schema.revisions.c
    arriving = [m for m in plan.matches if m.file in new_files and not (m.entries or m.incidental)]
    met = {match.record_id for match in arriving if match.stored}
    keys = {match.key or kind.key_of(match.now) for match in arriving}
    revised = connection.scalars(sa.select(revisions.record_id).filter_by(table_name=kind.table))
    for entry in entries_where(connection, kind, "record_id", set(revised)):
        if (key_of(kind, entry.values) or kind.key_of(entry.values)) in keys:
            met.add(entry.record_id)
    if kind is kinds.IDENTIFICATION:
        keys = keys if met else {match.key for match in arriving}  # a question names them all
        met |= {one.row["id"] for one in plan.neighbours if kind.key_of(one.values) in keys}
    if days := {kind.key_of(match.now, DAY) for match in arriving if match.now.get("numbered")}:
        met |= {one.row["id"] for one in plan.neighbours if kind.key_of(one.values, DAY) in days}
    return met


def _missing(plan: Plan) -> list[Entry]:
    return [entry for entry in plan.gone if entry.present]


def _shortfall(plan: Plan, lacked_columns: Collection[str] = ()) -> str:
    """Why the files are not evidently a new version of the sheet. Empty if they are."""
    kind, held = plan.kind, [match for match in plan.matches if match.entries]
    if missing := _missing(plan):
        lacked = some_of((kind.about(entry.values) for entry in missing), 3, "; ")
        own = counted(len(held) + len(missing), kind.name)
        return f"this file holds {len(held):,} of its {own}, and not: {lacked}"
    if lacked_columns:
        return f"this file has its records, but not their {some_of(sorted(lacked_columns))}"
    if any(match.now.get("numbered") for match in held):
        if not any(agree(entry.values, match.now) for match in held for entry in match.entries):
            return "this file has other counts for the same beaches and days"
    elif kind is kinds.IDENTIFICATION:
        plan.compare()
        if any(plan.changes()):
            return "this file has the same particle ids with other values, as if they start again"
        if any("particle" not in entry.values for match in held for entry in match.entries):
            return "it has rows without ids, which may or may not be this file's"
    return ""


def _other_columns(plan: Plan) -> tuple[set[str], set[str]]:
    """What the sheet stated and the files have no column for, and what only the files state."""
    fields = plan.kind.by_name.keys() - {*plan.kind.key, "wording"}

    def stated(records: Iterable[Values]) -> set[str]:
        return {n for n in set().union(*records) if n in fields or n.startswith(tags.PREFIX)}

    sheet = set(plan.memory.earlier)
    classes = entries_where(plan.writer.connection, kinds.CLASS, "sheet_id", sheet)
    before = stated(entry.values for match in plan.matches for entry in match.entries)
    before |= {entry.values["kind"] for entry in classes}
    now = stated(match.now for match in plan.matches)
    columns = plan.memory.columns
    classed = {name.partition(":")[0] for name in columns} & set(CLASS_KINDS)
    return before - now - columns - classed, (now | classed) - before


def _start_further_run(writer: Writer, rows: list[Record]) -> Question | None:
    """Under --add, a known lab sheet that has lost rows and gained others is another run.

    All of its rows are then other particles, unless ids tell which are not.
    """
    sheets = writer.memory.earlier
    plan = _trial(writer, kinds.IDENTIFICATION, rows, sheets.values())
    plan.compare()
    keyless = any(match.key is None for match in plan.matches)
    if not any(plan.changes()) and not (plan.new and keyless):
        return None
    known = [match for match in plan.matches if match.entries]
    alike = sum(not match.replaced for match in known)
    if alike >= _MOSTLY * (len(known) + len(_missing(plan))):
        reason = f"{alike:,} of its rows are as they were, so --add could count them twice"
        advice = [
            "If it is the same sheet, mended or grown, add --sync too.",
            "If all of its rows are other particles, give it a name of its own with --as NAME.",
        ]
        return Question([Problem(None, "sheet", plan.matches[0].file, reason)], advice)
    connection, ids = writer.connection, set(sheets)
    set_aside(
        writer, [e for k in kinds.KINDS for e in entries_where(connection, k, "sheet_id", ids)]
    )
    return None
