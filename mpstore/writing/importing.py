"""The import: files in, one change to the store, and a report."""

import gc
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from mpstore.activity import stage, told_to
from mpstore.database import schema
from mpstore.database.connection import Database
from mpstore.database.targets import Vocabulary
from mpstore.errors import BadRecords, Problem, Refusal
from mpstore.reading.kinds import checked_options, read_table
from mpstore.reading.options import NeedsOptions, Options
from mpstore.reading.rejected_rows import write_rejected
from mpstore.reading.sheets import cell_text
from mpstore.reading.sites import check_sites
from mpstore.reading.sources import Source
from mpstore.reading.table import Table
from mpstore.records.conditions import Where, conditions
from mpstore.records.kinds import POLYMER_NAME
from mpstore.records.names import name_key, several
from mpstore.records.record import Batch, Record
from mpstore.records.tags import PREFIX
from mpstore.records.words import counted, own_word
from mpstore.writing.change import changing
from mpstore.writing.command_to_try import Request
from mpstore.writing.import_report import BadRows, FileReport, ImportReport
from mpstore.writing.memory import sheets_of
from mpstore.writing.save import save
from mpstore.writing.sheet_choice import Choice, File, memory_for, open_files
from mpstore.writing.succession import ReadAgain
from mpstore.writing.writer import Policy, Undecided
lazy from mpstore.writing.package import import_package

_OBJECTS_BETWEEN_COLLECTIONS = 1_000_000


def import_records(
    database: Database,
    kind: str,
    sources: Source | Sequence[Source],
    *,
    columns: Mapping[str, str | None] | None = None,
    values: Mapping[str, Any] | None = None,
    tags: Mapping[str, str | None] | None = None,
    where: Where | None = None,
    join: str | os.PathLike[str] | Sequence[str | os.PathLike[str]] = (),
    dry_run: bool = False,
    skip_invalid: bool = False,
    update: bool = False,
    sync: bool = False,
    add: bool = False,
    insist: bool = False,
    name: str | None = None,
    replaces: str | Iterable[str] = (),
    like: str | None = None,
    rejected_dir: str | os.PathLike[str] = ".",
    encoding: str | None = None,
    sheet: str | None = None,
    dates: str | None = None,
    decimal: str | None = None,
    items: str | Iterable[str] = (),
    repeats: str | None = None,
    counts: bool = False,
    unlisted: str | None = None,
    min_score: float | None = None,
    polymer_names: Mapping[str, str] | None = None,
    progress: Callable[[str], object] | None = None,
) -> ImportReport:
    """Read CSV, TSV or Excel files, or pandas frames, and store all of their records or none.

    The store remembers each sheet with its options, and follows its changes when it comes again.

    Args:
        kind: sites, quadrants, blanks, spikes, polymers, surveys, tallies, items or groups; or
            package, for a folder that `export` wrote.
        sources: A path or a frame, or a list of them.
        columns: The header that holds each field, where it is not a usual one: {"count": "added"}.
            "Line+Station" makes one field of two columns, and "Site#2" is the second of that
            header. None leaves the field out.
        values: Fields that have one value for every row: {"campaign": "spring"}.
        tags: The columns to keep as tags: {"zone": "Beach_Zone"}.
        where: Read only the rows that meet these conditions on the file's own headers:
            "Size_class=micro", "Type!=Blank", a list of those, or {"Zone": ["dune", "berm"]}.
        join: Files, or other sheets of the workbook, in which to look up further columns by the
            ones that they share.
        dry_run: Report what would happen, and store nothing.
        skip_invalid: Store the sound rows, and list the others in a file in `rejected_dir`.
        update: Let values that the sheet has changed replace the stored ones.
        sync: As `update`, and also remove the records that are gone from the sheet.
        add: The sheet is a further batch: keep what it lacks (unless `sync` is given too), and
            store what only looks stored.
        insist: Store measures that look as if they were in the wrong unit.
        name: The name to remember the sheet under. By default it is the file's, and a frame is a
            new sheet each time.
        replaces: Earlier sheets whose place this one takes.
        like: An earlier sheet, whose options it is read with. With "no-sheet", none is remembered.
        encoding: That of text files. Default: UTF-8.
        sheet: The sheet of a workbook that has several.
        dates: "dmy" or "mdy", for dates that read both ways.
        decimal: "point" or "comma", for numbers such as 1,250.
        items: What the surveys looked for: codes, groups, own items, or the lists G, J and OSPAR.
        repeats: For a quadrant's rows, or an item's within a survey: "add" them up, or count
            exact copies "once".
        counts: Take each quadrant's or blank's count from a sheet with a row for every particle.
        unlisted: With `counts`, the samples that only a joined file lists were "empty", or are
            left out with "skip".
        min_score: Matches below it count as analysed without a result. 0 to 1, or a percentage.
            It is needed if any score is under 0.7.
        polymer_names: The category of each unknown polymer name. The store remembers them.
        progress: Called with a line of text now and then during a long import.

    Returns:
        What was stored, rejected and ignored. Printing it gives the command's summary.

    Raises:
        Refusal: Nothing was stored. A `BadRecords` has every fault in its `problems`.
    """
    given: list[Any] = list(sources) if isinstance(sources, list | tuple) else [sources]
    if not given or not all(_is_source(source) for source in given):
        raise Refusal("Give a file's path or a pandas DataFrame to import, or a list of them.")
    named = items.split(",") if isinstance(items, str) else map(str, items)
    options = Options(
        columns={field: header or "" for field, header in (columns or {}).items()}
        | {PREFIX + tag: header or "" for tag, header in (tags or {}).items()},
        values={field: cell_text(value).strip() for field, value in (values or {}).items()},
        encoding=encoding,
        sheet=sheet,
        dates=dates,
        decimal=decimal,
        items=tuple(filter(None, map(str.strip, named))),
        repeats=repeats,
        unlisted=unlisted,
        counts=counts,
        min_score=min_score,
        where=tuple(word for condition in conditions(where) for word in condition.words()),
        join=tuple(map(str, [join] if isinstance(join, str | os.PathLike) else join)),
    )
    policy = Policy(importing=True, update=update or sync, sync=sync, add=add, insist=insist)
    kind = own_word(kind)
    choice = Choice(kind, name, several(replaces), like)
    if kind == "package":
        steered = policy != Policy(importing=True) or name or replaces or like
        if options != Options() or steered or skip_invalid or polymer_names:
            raise Refusal("A package is imported as it is. Only --dry-run applies to it.")
        return _import_package(database, given, dry_run)
    if polymer_names and kind != "polymers":
        raise Refusal(f"--map is for importing polymers, not {kind}.")
    options = checked_options(kind, options)
    flags = {"dry-run": dry_run, "skip-invalid": skip_invalid, "update": update, "sync": sync}
    flags |= {"add": add, "insist": insist}
    words = [f"--{flag}" for flag, is_given in flags.items() if is_given]
    words += ["--rejected-dir", os.fspath(rejected_dir)] if rejected_dir != "." else []
    request = Request(database, choice, given, options, polymer_names or {}, words)
    with database.reading() as connection:  # this also tells of a missing store before a long read
        options = replace(options, items=_with_groups_spelt_out(connection, options.items))
        stored = sheets_of(connection, kind)
    folder = None if dry_run else Path(rejected_dir)
    while True:
        try:
            with told_to(progress), _seldom_collecting():
                files = open_files(choice, given, options, stored)
                rows = sum(file.table.size for file in files)
                with stage(f"Importing {counted(rows, 'row')}"):
                    if len(files) > 1 and kind != "blanks" and files[0].table.has("site"):
                        check_sites(*(file.table for file in files))
                    report = _import(
                        database, choice, files, policy, polymer_names or {}, skip_invalid, folder
                    )
        except ReadAgain as again:
            choice = replace(choice, follows=str(again))
        except (NeedsOptions, BadRows) as refusal:
            if isinstance(refusal, NeedsOptions) or refusal.may_need_options:
                advice = replace(request, choice=choice).advice(stored)
                refusal.args = ("\n".join([str(refusal), *advice]),)
            raise
        else:
            if dry_run and any(file.wants_options for file in report.files):
                report.advice = replace(request, choice=choice).advice(stored)
            return report


@contextmanager
def _seldom_collecting() -> Iterator[None]:
    """Records make no garbage, and searching them for it would take a quarter of the time."""
    usual = gc.get_threshold()[0]
    gc.set_threshold(usual and max(usual, _OBJECTS_BETWEEN_COLLECTIONS))
    try:
        yield
    finally:
        if usual < _OBJECTS_BETWEEN_COLLECTIONS:  # else another thread's import may have set it
            gc.set_threshold(usual)


def _import(
    database: Database,
    choice: Choice,
    files: Sequence[File],
    policy: Policy,
    polymer_names: Mapping[str, str],
    skip_invalid: bool,
    rejected_dir: Path | None,
) -> ImportReport:
    """Tries again without the rows that the store refuses, where rows may be left out.

    That takes `skip_invalid`, except for rows that were left out last time. A dry run has no
    `rejected_dir`.
    """
    tables = [table for file in files for table in file.tables]
    source = ", ".join(file.table.sheet.name for file in files)
    refused: list[Problem] = []
    while True:
        names = [Record.of(name=name, polymer=to) for name, to in polymer_names.items()]
        batch: Batch = {POLYMER_NAME: names}
        for table in tables:
            for kind, records in read_table(table).items():
                batch.setdefault(kind, []).extend(records)
        problems = [problem for table in tables for problem in table.problems()] + refused
        report = ImportReport(
            files=[FileReport.of(table) for table in tables],
            rejected=problems,
            left_empty=[problem for table in tables for problem in table.problems(lenient=True)],
            dry_run=rejected_dir is None,
        )
        may_retry = False
        try:
            with changing(
                database, "import", source=source, dry_run=report.dry_run, insist=policy.insist
            ) as change:
                stored = sheets_of(change.connection, choice.kind)
                memory = memory_for(choice, files, stored, change.id)
                may_skip = skip_invalid or not memory.rejected
                doomed = problems and not (may_skip and any(len(table.kept()) for table in tables))
                may_retry = not doomed and (skip_invalid or bool(memory.known_rejections))
                save(change, batch, policy, memory)
                if doomed:
                    raise BadRecords([])
                if rejected_dir:
                    report.rejected_files = write_rejected(tables, problems, rejected_dir)
        except BadRecords as error:
            advice = error.advice if isinstance(error, Undecided) else None
            if advice or not may_retry or not _reject(tables, error.problems):
                faults = problems if doomed or not advice else []
                raise BadRows(faults, error.problems, report.files, skip_invalid, advice) from None
            refused = refused + error.problems
        else:
            report.receipt = change.receipt
            return report


def _is_source(source: object) -> bool:
    return isinstance(source, str | os.PathLike) or (
        hasattr(source, "iloc") and hasattr(source, "columns")
    )


def _with_groups_spelt_out(connection: sa.Connection, words: Sequence[str]) -> tuple[str, ...]:
    groups = set(connection.scalars(sa.select(schema.item_groups.c.key)))
    spelt: list[str] = []
    for word in words:
        if name_key(word) not in groups:
            spelt.append(word)
        elif (target := Vocabulary(connection).target(word)).rule == "members":
            spelt += sorted(target.codes)
        else:
            raise Refusal(f'"{word}" is no list of items. Give --items codes, or G, J or OSPAR.')
    return tuple(spelt)


def _import_package(database: Database, sources: Sequence[object], dry_run: bool) -> ImportReport:
    if len(sources) > 1 or not isinstance(directory := sources[0], str | os.PathLike):
        raise Refusal("Give the one folder that `mpstore export` wrote.")
    return ImportReport(
        receipt=import_package(database, Path(directory), dry_run=dry_run), dry_run=dry_run
    )


def _reject(tables: Sequence[Table], problems: Sequence[Problem]) -> bool:
    """Reject the rows that the store refused. False if leaving out rows is no answer."""
    rows = []
    for origin, field, _, _ in problems:
        own = (t for t in tables if origin and t.sheet.name == origin.file)
        found = [
            (t, row, field) for t in own if origin and (row := t.row_at(origin.line)) is not None
        ]
        if not found:
            return False
        rows += found
    fresh = any(not table.rejected[row] for table, row, _ in rows)
    for table, row, field in rows:
        table.reject(row, field)
        if field == "site":
            sites = table.groups("site")[1]
            others = (sites == sites[row]) & ~table.rejected
            table.fault(others, field, "is the site of another row that is rejected for it")
    return fresh
