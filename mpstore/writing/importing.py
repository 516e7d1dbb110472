"""The import: files in, one change to the store, and a report."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import sqlalchemy as sa

from mpstore.database import schema
from mpstore.database.connection import Database
from mpstore.database.targets import Vocabulary
from mpstore.errors import BadRecords, Problem, Refusal
from mpstore.reading.kinds import combine, open_tables, read_table
from mpstore.reading.options import Options
from mpstore.reading.particles import leave_out_copies
from mpstore.reading.rejected_rows import write_rejected
from mpstore.reading.sources import PROGRESS_ROWS, Progress, Source, cell_text
from mpstore.reading.table import Table
from mpstore.reading.vocabulary import AFTER_CHANGE
from mpstore.records.kinds import Batch, PolymerName, Survey
from mpstore.records.names import label_key, name_key
from mpstore.records.words import counted
from mpstore.writing.change import changing
from mpstore.writing.import_report import BadRows, FileReport, ImportReport
from mpstore.writing.ledger import Change
from mpstore.writing.policy import DIFFERS
from mpstore.writing.same_day import day_of, label_surveys, stored_by_day
from mpstore.writing.save import Policy, save
lazy from mpstore.writing.package import import_package


def import_records(
    database: Database,
    kind: str,
    sources: Source | Sequence[Source],
    *,
    columns: Mapping[str, str | None] | None = None,
    values: Mapping[str, Any] | None = None,
    dry_run: bool = False,
    skip_invalid: bool = False,
    update: bool = False,
    rejected_dir: str | os.PathLike[str] = ".",
    encoding: str = "utf-8",
    sheet: str | None = None,
    dates: str | None = None,
    decimal: str | None = None,
    items: str | Iterable[str] = (),
    repeats: str | None = None,
    counts: bool = False,
    min_score: float | None = None,
    polymer_names: Mapping[str, str] | None = None,
    progress: Progress | None = None,
) -> ImportReport:
    """Read CSV, TSV or Excel files, or pandas frames, and store all of their records or none.

    Args:
        kind: sites, quadrants, blanks, polymers, surveys, tallies, items or groups; or package,
            for a folder that `export` wrote.
        sources: A path or a frame, or a list of them.
        columns: The header that holds each field, where it is not a usual one: {"count": "added"}.
            None for a header leaves the field out.
        values: Fields that have one value for every row: {"campaign": "spring"}.
        dry_run: Report what would happen, and store nothing.
        skip_invalid: Store the sound rows, and write the others to a file in `rejected_dir`.
        update: Let values that differ from stored ones replace them.
        encoding: That of text files.
        sheet: The sheet of a workbook that has several.
        dates: "dmy" or "mdy", for dates that read both ways.
        decimal: "point" or "comma", for numbers such as 1,250.
        items: What the surveys looked for: codes, groups, own items, or the lists G, J and OSPAR.
        repeats: For an item that is repeated within a survey: "add" the rows up, or count exact
            copies "once".
        counts: Also take each quadrant's count from a sheet with a row for every particle.
        min_score: Matches below it count as analysed without a result. 0 to 1, or a percentage.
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
    words = items.split(",") if isinstance(items, str) else map(str, items)
    options = Options(
        columns={name: header or "" for name, header in (columns or {}).items()},
        values={name: cell_text(value).strip() for name, value in (values or {}).items()},
        encoding=encoding,
        sheet=sheet,
        dates=dates,
        decimal=decimal,
        items=tuple(filter(None, map(str.strip, words))),
        repeats=repeats,
        counts=counts,
        min_score=min_score / 100 if min_score and min_score > 1 else min_score,
    )
    if kind == "package":
        if options != Options() or skip_invalid or update or polymer_names:
            raise Refusal("A package is imported as it is. Only --dry-run applies to it.")
        return _import_package(database, given, dry_run)
    if polymer_names and kind != "polymers":
        raise Refusal(f"--map is for importing polymers, not {kind}.")
    with database.reading() as connection:  # this also tells of a missing store before a long read
        options = replace(options, items=_with_groups_spelt_out(connection, options.items))

    say = progress or (lambda line: None)
    tables = open_tables(kind, given, options, say)
    names = [PolymerName(polymer=one, category=to) for one, to in (polymer_names or {}).items()]
    policy = Policy(importing=True, update=update)
    refused: list[Problem] = []
    if (rows := sum(table.size for table in tables)) >= PROGRESS_ROWS:
        say(f"Checking and storing {rows:,} rows")
    while True:
        batches = [read_table(table) for table in tables]
        leave_out_copies(tables, batches)
        batch = combine([*batches, Batch(polymer_names=names)], options)
        problems = [problem for table in tables for problem in table.problems()] + refused
        report = ImportReport(
            files=[_file_report(table) for table in tables],
            rejected=problems,
            left_empty=[problem for table in tables for problem in table.problems(lenient=True)],
            dry_run=dry_run,
        )
        doomed = bool(problems) and (not skip_invalid or not any(len(t.kept()) for t in tables))
        source = ", ".join(table.sheet.name for table in tables)
        try:
            with changing(database, "import", source=source, dry_run=dry_run or doomed) as change:
                _match_stored_surveys(change, tables, batches)
                save(change, batch, policy)
                if not (dry_run or doomed):
                    _mark_lab_sheets(change, tables)
                    report.rejected_files = write_rejected(tables, problems, Path(rejected_dir))
        except BadRecords as error:
            if doomed or not skip_invalid or not _reject(tables, error.problems):
                raise BadRows(problems + error.problems, report.files, skip_invalid) from None
            refused = refused + error.problems
            continue
        if doomed:
            raise BadRows(problems, report.files, skip_invalid)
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
    by_name = {table.sheet.name: table for table in tables}
    for problem in problems:
        if problem.origin is None or problem.reason == DIFFERS:
            return False
    fresh = False
    for file, line in {problem.origin for problem in problems if problem.origin}:
        if (row := by_name[file].row_at(line)) is None:
            return False
        fresh |= not by_name[file].rejected[row]
        by_name[file].rejected[row] = True
    return fresh


def _mark_lab_sheets(change: Change, tables: Sequence[Table]) -> None:
    """Say which stored particles the rejected rows are known not to be."""
    latest = change.id if change.steps else change.id - 1
    for table in tables:
        if table.kind == "polymers":
            # With --counts a quadrant is rejected whole, so some of its rows may be stored.
            table.to_carry[AFTER_CHANGE] = str(0 if table.options.counts else latest)


def _match_stored_surveys(
    change: Change, tables: Sequence[Table], batches: Sequence[Batch]
) -> None:
    surveys = [survey for batch in batches for survey in batch.surveys]
    stored = stored_by_day(change.connection, surveys)
    unlabelled: list[Survey] = []
    for table, batch in zip(tables, batches, strict=True):
        if table.layout.items and table.layout.format.several_a_day:
            unlabelled += [survey for survey in batch.surveys if survey.survey is None]
    if unlabelled and (sharing := label_surveys(change.connection, unlabelled, stored)):
        change.receipt.notes.append(
            f"{counted(sharing, 'survey')} share a beach and a day with another. They are kept "
            "apart, with the labels 2, 3 and so on after the first."
        )
    beside = [
        survey
        for survey in (surveys if stored else ())
        if (rows := stored.get(day_of(survey)))
        and all(row["key"] != label_key(survey.survey or "") for row in rows)
    ]
    if beside:
        change.receipt.notes.append(
            f"{counted(len(beside), 'new survey')} joined a stored one of the same beach and day, "
            f"such as at {beside[0].site} on {beside[0].date}. If they are the same surveys under "
            "other labels, use `mpstore undo`."
        )


def _file_report(table: Table) -> FileReport:
    headers = table.sheet.headers
    notes = [*table.sheet.notes, *filter(None, table.notes.values())]
    if unused := table.unused():
        notes.append(f"Not used for this kind of sheet: {', '.join(unused)}.")
    return FileReport(
        name=table.sheet.name,
        rows=table.size,
        rejected_rows=int(np.count_nonzero(table.rejected)),
        format=table.layout.format.name,
        columns={name: headers[i] for name, i in table.layout.fields.items() if i in table.used},
        item_columns=len(table.used.intersection(table.layout.items.values())),
        ignored=[headers[index] or f"column {index + 1}" for index in table.ignored()],
        notes=notes,
    )
