"""What an import did, or why it was refused, in words."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from mpstore.errors import BadRecords, Problem, some_of
from mpstore.reading.numbers import AMBIGUOUS
from mpstore.reading.options import Options
from mpstore.reading.table import Table
from mpstore.reading.vocabulary import stored_as
from mpstore.records.items import is_published
from mpstore.records.measures import MEASURE_FIELDS
from mpstore.records.polymers import CATEGORIES, WITHOUT_POLYMER, nearest_name, recognise
from mpstore.records.words import counted, lines_in_words, plural, value_in_words
from mpstore.writing.receipt import Receipt
from mpstore.writing.sheet_choice import ANOTHER_PART, REMEMBERED
from mpstore.writing.writer import UNKNOWN_POLYMER

# Up to this many faults are listed one by one, unless many of them are alike.
_MOST_SINGLY = 25
_MOST_VALUES = 8
_MOST_GROUPS = 40
_MOST_NOTES = 8
_MOST_POLYMERS = 200


@dataclass(kw_only=True)
class FileReport:
    """How one file was read."""

    name: str
    rows: int
    rejected_rows: int
    format: str  # empty unless it is a known export
    columns: dict[str, str]  # field -> header
    item_columns: int
    ignored: list[str]
    notes: dict[str, str]  # by subject
    # Whether a further option would mend its faults, or read more of it.
    wants_options: bool = False

    @classmethod
    def of(cls, table: Table) -> FileReport:
        headers, layout = table.sheet.headers, table.layout
        notes = {note.partition(":")[0]: note for note in table.sheet.notes} | table.notes
        if unused := table.unused():
            notes["unused"] = f"Not used for this kind of sheet: {', '.join(unused)}."
        return cls(
            name=table.sheet.name,
            rows=table.size,
            rejected_rows=int(table.rejected.sum()),
            format=layout.format.name,
            columns={name: table.header(stored_as(name)) for name in table.fields_read()},
            item_columns=len(table.used.intersection(layout.items.values())),
            ignored=[headers[index] or f"column {index + 1}" for index in table.ignored()],
            notes={subject: note for subject, note in notes.items() if note},
            wants_options=table.wanted != Options(),
        )


@dataclass(kw_only=True, repr=False)
class ImportReport:
    """What an import did. `receipt.added`, `receipt.created` and so on say what was stored."""

    receipt: Receipt = field(default_factory=Receipt)
    files: list[FileReport] = field(default_factory=list)
    # Why rows were left out, and the files that hold those rows.
    rejected: list[Problem] = field(default_factory=list)
    rejected_files: list[Path] = field(default_factory=list)
    # Unusable values that did not cost their row.
    left_empty: list[Problem] = field(default_factory=list)
    dry_run: bool = False
    # After a dry run, a command that would read more of the files.
    advice: list[str] = field(default_factory=list)

    def __repr__(self) -> str:
        return "\n".join(_summary(self))


class BadRows(BadRecords):
    """Every fault that stopped an import, with the ways forward."""

    def __init__(
        self,
        faults: Sequence[Problem],
        refused: Sequence[Problem],
        files: Sequence[FileReport],
        skipping: bool,
        advice: Sequence[str] | None,
    ) -> None:
        """With `advice`, the problems that the store `refused` are questions for the user."""
        super().__init__([*faults, *refused])
        lines = [f"Nothing was imported, because of {counted(len(self.problems), 'problem')}:"]
        lines += [*_listed(self.problems), *(advice or ())]
        read = {stored_as(name) for file in files for name in file.columns}
        wanting = any(file.wants_options for file in files) or (
            MEASURE_FIELDS.isdisjoint(read)
            and any((p.field, p.value) == ("area_m2", None) for p in self.problems)
        )
        self.may_need_options = wanting or any(
            p.reason in (UNKNOWN_POLYMER, AMBIGUOUS) for p in self.problems
        )
        # Skipping would keep an arbitrary part of such a file, such as its empty quadrants.
        unskippable = wanting or any(
            "given twice" in p.reason or "is repeated" in p.reason for p in self.problems
        )
        lines += _ways_to_mend(faults if advice else self.problems, files, skipping or unskippable)
        lines += (f.notes[ANOTHER_PART] for f in files[:1] if advice and ANOTHER_PART in f.notes)
        lines += (f"{f.name}: {f.notes[REMEMBERED]}" for f in files[:3] if REMEMBERED in f.notes)
        self.args = ("\n".join(lines),)


def _summary(report: ImportReport) -> Iterator[str]:
    """What changed comes first. A dry run lists more of how the files were read."""
    receipt, dry_run = report.receipt, report.dry_run
    done = [
        f"{would if dry_run else did} {_by_kind(kinds)}."
        for did, would, kinds in (
            ("Added", "Would add", receipt.added),
            ("Filled in gaps of", "Would fill in gaps of", receipt.completed),
            ("Updated", "Would update", receipt.updated),
            ("Removed", "Would remove", receipt.removed),
        )
        if kinds.total()
    ]
    others = {"Already stored:": receipt.unchanged, "Duplicates, counted once:": receipt.repeated}
    besides = [
        f"{heading} {_by_kind(kinds)}." for heading, kinds in others.items() if kinds.total()
    ]
    yield " ".join([*(done or ["Nothing changed."]), *besides])
    for kind, names in receipt.created.items():
        if names and (kind != "item" or any(map(_is_own_item, names))):
            shown = filter(_is_own_item, names) if kind == "item" else names
            yield f"New {plural(kind)}: {some_of(shown, 30 if dry_run else 8)}."
    for heading, problems in (
        ("Replaced:", [one._replace(reason="") for one in receipt.replaced]),
        ("Gone from the sheet:", [one._replace(reason="") for one in receipt.gone]),
        ("Left empty, and the rest of the row kept:", report.left_empty),
        (
            f"Rejected {counted(sum(f.rejected_rows for f in report.files), 'row')}:",
            report.rejected,
        ),
    ):
        if problems:
            yield heading
            yield from _listed(problems) if dry_run else _in_brief(problems)
    if report.rejected_files:
        paths = some_of(report.rejected_files, 3)
        yield f"The rejected rows are listed in {paths}. Mend the sheet, and import it again."
    if receipt.notes:
        yield some_of(dict.fromkeys(receipt.notes), _MOST_NOTES, "\n")
    if report.files:
        yield from _how_read(report.files, 60 if dry_run else 12)
    if dry_run:
        yield from report.advice
        yield "This was a dry run: nothing was stored."
    elif receipt.change_id is not None:
        what = "This is" if done else "What the store remembers of the sheet is"
        yield f"{what} change {receipt.change_id}: `mpstore undo {receipt.change_id}` reverses it."


def _by_kind(kinds: Counter[str]) -> str:
    return ", ".join(counted(number, kind) for kind, number in kinds.items() if number)


def _is_own_item(code: str) -> bool:
    """A new name may be a slip, where a published code is not."""
    return not is_published(code)


def _in_brief(problems: Sequence[Problem]) -> Iterator[str]:
    """Each of a few, or else a line for each kind of problem, over all the files."""
    if len(problems) <= _MOST_VALUES:
        yield from _listed(problems)
        return
    alike: dict[tuple[str, str], list[Problem]] = defaultdict(list)
    for problem in problems:
        alike[problem.field.partition(" of ")[0], problem.reason].append(problem)
    for first, *rest in list(alike.values())[:_MOST_VALUES]:
        more = f" (and {len(rest):,} more like it)" if rest else ""
        yield f"  {first._replace(value=_brief(first.value))}".removesuffix(": ") + more
    if len(alike) > _MOST_VALUES:
        yield f"  and {len(alike) - _MOST_VALUES:,} more kinds, which --dry-run lists"


def _how_read(files: Sequence[FileReport], most_ignored: int) -> Iterator[str]:
    formats = " and ".join(dict.fromkeys(file.format for file in files if file.format))
    names, rows = (
        some_of(dict.fromkeys(file.name for file in files), 3),
        sum(file.rows for file in files),
    )
    yield f"{names}: {counted(rows, 'row')}{formats and f', in {formats}'}."
    columns = dict.fromkeys(pair for file in files for pair in file.columns.items())
    read = [name if name == header else f'{name} from "{header}"' for name, header in columns]
    if most := max(file.item_columns for file in files):
        read.append(counted(most, "item column"))
    if read:
        yield f"  Read: {', '.join(read)}."
    if ignored := dict.fromkeys(header for file in files for header in file.ignored):
        yield f"  Ignored columns: {some_of(map(_brief, ignored), most_ignored)}."
    for subject in dict.fromkeys(subject for file in files for subject in file.notes):
        first, *rest = having = [file for file in files if subject in file.notes]
        note = first.notes[subject]
        if len({one.name for one in having}) < len({one.name for one in files}) or any(
            file.notes[subject] != note for file in rest
        ):
            note = f"{first.name}: {note}"
            note += f" ({counted(len(rest), 'other file')} likewise.)" if rest else ""
        yield f"  {note}"


def _ways_to_mend(
    problems: Sequence[Problem], files: Sequence[FileReport], skipping: bool
) -> Iterator[str]:
    if not skipping and any(p.origin and p.reason != UNKNOWN_POLYMER for p in problems):
        yield "Mend the file, or add --skip-invalid to store the other rows."
    for file in {file.name: file for file in reversed(files)}.values():  # not its blanks again
        faults = Counter(p.field for p in problems if p.origin and p.origin.file == file.name)
        for name, header in () if file.wants_options else file.columns.items():
            if faults[header] > max(3, file.rows / 2):
                yield (
                    f'If "{header}" is not the {name}, name the right column with '
                    f"--column {name}=HEADER, or leave it out with --column {name}="
                )


def _listed(problems: Sequence[Problem]) -> Iterator[str]:
    others = [problem for problem in problems if problem.reason != UNKNOWN_POLYMER]
    others.sort(key=lambda problem: problem.origin or ("", 0))
    alike = Counter((problem.field, problem.reason) for problem in others)
    if len(others) <= _MOST_SINGLY and max(alike.values(), default=0) <= _MOST_VALUES:
        for problem in others:
            yield f"  {problem._replace(value=_brief(problem.value))}".removesuffix(": ")
    else:
        yield from _grouped(others)
    if len(others) < len(problems):
        yield from _unknown_polymers([p for p in problems if p.reason == UNKNOWN_POLYMER])


def _grouped(problems: Sequence[Problem]) -> Iterator[str]:
    groups: dict[tuple[str, str, str], dict[object, list[int]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for origin, name, value, reason in problems:
        file, line = origin or ("", 0)
        groups[file, name, reason][value].append(line)
    for (file, name, reason), values in list(groups.items())[:_MOST_GROUPS]:
        lines = [line for found in values.values() for line in found]
        place = f"{file}, {counted(len(set(lines)), 'row')}: " if file else ""
        yield f"  {place}{name}: {reason}".removesuffix(": ")
        shown = list(values.items())[: _MOST_SINGLY if len(groups) == 1 else _MOST_VALUES]
        for value, found in shown:
            where = lines_in_words(found) if file else ""
            yield "    " + ": ".join(filter(None, [where, _brief(value)]))
        if rest := [line for found in list(values.values())[len(shown) :] for line in found]:
            yield f"    and other values on {lines_in_words(rest, 20)}"
    if len(groups) > _MOST_GROUPS:
        yield f"  and {len(groups) - _MOST_GROUPS:,} more kinds of problem"


def _unknown_polymers(problems: Sequence[Problem]) -> Iterator[str]:
    by_name: dict[str, list[int]] = defaultdict(list)
    for problem in problems:
        by_name[str(problem.value)].append(problem.origin.line if problem.origin else 0)
    names = sorted(by_name, key=lambda name: -len(by_name[name]))
    yield "  Unknown polymer names:"
    for name in names[:_MOST_POLYMERS]:
        close = nearest_name(name)
        hint = f'; like "{close}", which is {recognise(close)}' if close else ""
        rows = by_name[name]
        yield f'    "{name}": {counted(len(rows), "row")} ({lines_in_words(rows, 2)}){hint}'
    if len(names) > _MOST_POLYMERS:
        yield f"    and {len(names) - _MOST_POLYMERS:,} more"
    likely = recognise(close) if (close := nearest_name(names[0])) else "CATEGORY"
    example = shlex.quote(f"{names[0]}={likely}")
    yield (
        f"  Say what each is, as in --map {example}; the store remembers. "
        f"The choices are {', '.join((*CATEGORIES, *WITHOUT_POLYMER))}. "
        "NPP is not plastic, and OTHER is any other plastic."
    )


def _brief(value: object) -> str:
    text = "" if value in (None, "") else value_in_words(value).replace("\n", " ")
    return text if len(text) <= 200 else text[:200] + "…"
