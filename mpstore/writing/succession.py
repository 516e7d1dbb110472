"""Which stored sheets a file follows on from, besides the one of its own name."""

import shlex
from collections.abc import Collection, Iterable
from dataclasses import replace

import sqlalchemy as sa

from mpstore.database import schema
from mpstore.database.rows import Row
from mpstore.errors import Problem, some_of
from mpstore.records import kinds
from mpstore.records.record import Batch, Kind
from mpstore.records.words import counted
from mpstore.writing.ledger import Change
from mpstore.writing.matching import DAY, Match, key_of
from mpstore.writing.memory import (
    NO_SHEET,
    PACKAGE_IMPORT,
    Entry,
    Memory,
    entries_where,
    set_aside,
    sheets_of,
)
from mpstore.writing.naming import Naming
from mpstore.writing.plan import Plan
from mpstore.writing.writer import Undecided, Writer
lazy from mpstore.reading.options import Options

# Where more of a lab sheet than this is as it was, it is hardly all other particles.
_MOSTLY = 0.75


class ReadAgain(Exception):
    """The file is a new version of the sheet named, and is to be read with its options."""


def settle_succession(writer: Writer, batch: Batch, memory: Memory) -> Undecided | None:
    """Returns the question, where the files hold only a part of another sheet."""
    if not (writer.policy.add and kinds.IDENTIFICATION in batch):
        return _take_over(writer, batch, memory)
    if memory.earlier and not writer.policy.update:
        _start_further_run(writer, batch, memory)
    return None


def replace_or_add(names: Iterable[str], beside: str) -> list[str]:
    options = " ".join(f"--replaces {shlex.quote(name)}" for name in sorted(names))
    advice = f"If this file takes the place of those, add {options}."
    return [
        advice if options else "If one file is a copy, leave it out.",
        f"If it is {beside}, add --add.",
    ]


def holders(writer: Writer, kind: Kind, ids: set[int]) -> set[str]:
    """The names of the sheets that hold these records."""
    entries = entries_where(writer.connection, kind, "record_id", ids)
    names = {sheet["id"]: sheet["name"] for sheet in sheets_of(writer.connection)}
    unheld = {NO_SHEET} if ids - {entry.record_id for entry in entries} else set()
    return {names[entry.sheet_id] for entry in entries} | unheld


def _trial(
    writer: Writer,
    kind: Kind,
    batch: Batch,
    memory: Memory,
    sheets: Iterable[Row],
    adopts: bool = False,
) -> Plan:
    """As if the files followed on from these sheets. It leaves no trace."""
    unheard = Writer(Change(writer.connection, 0, ""), writer.policy)
    supposed = replace(memory, earlier={sheet["id"]: sheet for sheet in sheets}, adopts=adopts)
    plan = Plan(unheard, kind, supposed, Naming(writer.connection))
    plan.match([replace(record, values=dict(record.values)) for record in batch[kind]])
    return plan


def _take_over(writer: Writer, batch: Batch, memory: Memory) -> Undecided | None:
    """A new file takes over each sheet whose records it holds, all of them, by their keys."""
    new_files = {file for file in memory.sheets if memory.is_new(file)}
    stored = sheets_of(writer.connection, next(iter(memory.sheets.values()))["kind"])
    others = {sheet["id"]: sheet for sheet in stored if sheet["id"] not in memory.earlier}
    if not new_files or not (others or _is_from_a_package(writer)):
        return None
    problems, names = [], []
    for kind, records in batch.items():
        if kind.cell_of or all(record.incidental for record in records):
            continue
        met = _met(_trial(writer, kind, batch, memory, memory.earlier.values()), new_files)
        entries = entries_where(writer.connection, kind, "record_id", met)
        for key in sorted({entry.sheet_id for entry in entries} & others.keys()):
            sheet, plan = others[key], _trial(writer, kind, batch, memory, [others[key]])
            lacked, brought = _other_columns(plan, sheet)
            if not (_missing(plan) or (lacked and brought)):
                _require_same_options(memory, sheet, min(new_files))
            if shortfall := _shortfall(plan, () if brought else lacked):
                problems.append(Problem(None, "sheet", sheet["name"], shortfall))
                names.append(sheet["name"])
            elif not lacked:  # a lab's counts for the field's quadrants stand beside its sheet
                memory.take_over([others.pop(key)])
                writer.note(f'This takes over from the sheet "{sheet["name"]}".')
        if met - {entry.record_id for entry in entries} and not memory.adopts:
            plan = _trial(writer, kind, batch, memory, [], adopts=True)
            if _is_from_a_package(writer) and _missing(plan):
                problems.append(Problem(None, "the package", None, _shortfall(plan) or ""))
                names.append(NO_SHEET)
    digests = {memory.sheets[file]["digest"] for file in new_files} - {""}
    for sheet in others.values():
        if sheet["digest"] in digests and sheet["name"] not in names:
            problems.append(Problem(None, "sheet", sheet["name"], "this file has the same cells"))
            names.append(sheet["name"])
    if not problems or writer.policy.add:
        return None
    beside = "a further batch, or only corrects or completes some records"
    return Undecided(problems, replace_or_add(names, beside))


def _is_from_a_package(writer: Writer) -> bool:
    """A package brings no sheets, so a file may be a later version of one that it came from."""
    changes = schema.changes.c
    query = sa.exists().where(changes.action == PACKAGE_IMPORT, changes.undone_by_id.is_(None))
    return bool(writer.connection.scalar(sa.select(query)))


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
        keys = {match.key for match in arriving}
        met |= {one.row["id"] for one in plan.neighbours if kind.key_of(one.values) in keys}
    if days := {kind.key_of(match.now, DAY) for match in arriving if match.now.get("numbered")}:
        met |= {one.row["id"] for one in plan.neighbours if kind.key_of(one.values, DAY) in days}
    return met


def _missing(plan: Plan) -> list[Entry]:
    return [e for e in plan.left if e.present and not plan.memory.may_be_rejected(plan.kind, e)]


def _shortfall(plan: Plan, lacked_columns: Collection[str] = ()) -> str | None:
    """Why the files are not evidently a new version of the sheet."""
    kind, held = plan.kind, [match for match in plan.matches if match.entries]
    if missing := _missing(plan):
        lacked = some_of((kind.about(entry.values) for entry in missing), 3, "; ")
        own = counted(len(held) + len(missing), kind.name)
        return f"this file holds {len(held):,} of its {own}, and not: {lacked}"
    if lacked_columns:
        return f"this file has its records, but not their {some_of(sorted(lacked_columns))}"
    if kind is kinds.IDENTIFICATION or any(match.now.get("numbered") for match in held):
        plan.compare()
        if kind is kinds.SURVEY:
            others = plan.changed == set(held)
            return "this file has other counts for the same beaches and days" if others else None
        if plan.changed:
            return "this file has the same particle ids with other values, as if they start again"
        if any("particle" not in entry.values for match in held for entry in match.entries):
            return "it has rows without ids, which may or may not be this file's"
    return None


def _other_columns(plan: Plan, sheet: Row) -> tuple[set[str], set[str]]:
    """What the sheet stated and the files have no column for, and what only the files state."""
    fields = plan.kind.by_name.keys() - plan.kind.key
    classes = entries_where(plan.writer.connection, kinds.CLASS, "sheet_id", {sheet["id"]})
    before = {name for match in plan.matches for entry in match.entries for name in entry.values}
    before = before & fields | {entry.values["kind"] for entry in classes}
    now = {name for match in plan.matches for name in match.now} & fields
    columns = plan.memory.columns
    return before - now - columns - {"wording"}, (now | columns & {"shape", "size"}) - before


def _require_same_options(memory: Memory, sheet: Row, file: str) -> None:
    own = memory.options(file)
    if not memory.has_pattern and own.over(Options.from_text(sheet["options"])) != own:
        raise ReadAgain(sheet["name"])


def _start_further_run(writer: Writer, batch: Batch, memory: Memory) -> None:
    """Under --add, a known lab sheet that has lost rows and gained others is another run.

    All of its rows are then other particles, unless ids tell which are not.
    """
    plan = _trial(writer, kinds.IDENTIFICATION, batch, memory, memory.earlier.values())
    plan.compare()
    keyless = any(match.key is None for match in plan.matches)
    if not plan.changed and not (plan.new and keyless):
        return
    known: list[Match] = [match for match in plan.matches if match.entries]
    alike = len(known) - len(plan.changed)
    if alike >= _MOSTLY * (len(known) + len(plan.left)):
        reason = f"{alike:,} of its rows are as they were, so --add could count them twice"
        advice = [
            "If it is the same sheet, mended or grown, add --sync too.",
            "If all of its rows are other particles, give it a name of its own with --as NAME.",
        ]
        raise Undecided([Problem(None, "sheet", plan.matches[0].file, reason)], advice)
    ids = set(memory.earlier)
    entries = [e for k in kinds.KINDS for e in entries_where(writer.connection, k, "sheet_id", ids)]
    set_aside(writer.change, memory, entries)
