"""What an import did, or why it was refused, in words."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from mpstore.errors import BadRecords, Problem, some_of
from mpstore.records.polymers import CATEGORIES, WITHOUT_POLYMER, nearest_name, recognise
from mpstore.records.words import counted, lines_in_words, plural, value_in_words
from mpstore.writing.policy import DIFFERS, UNKNOWN_POLYMER
from mpstore.writing.receipt import Receipt

# Up to this many faults are listed one by one, unless many of them are alike.
_MOST_SINGLY = 25
_MOST_VALUES = 8
_MOST_GROUPS = 40
_MOST_NOTES = 25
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
    notes: list[str]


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

    def __repr__(self) -> str:
        return "\n".join(_summary(self))


class BadRows(BadRecords):
    """Every fault that stopped an import, with the ways forward."""

    def __init__(
        self, problems: Sequence[Problem], files: Sequence[FileReport], skipping: bool
    ) -> None:
        super().__init__(problems)
        self.args = ("\n".join(_refusal(self.problems, files, skipping)),)


def _summary(report: ImportReport) -> Iterator[str]:
    receipt = report.receipt
    for file in report.files:
        yield from _how_read(file)
    for heading, kinds in (
        ("Would add" if report.dry_run else "Added", receipt.added),
        ("Filled in gaps of", receipt.completed),
        ("Updated", receipt.updated),
        ("Already stored:", receipt.unchanged),
        ("Duplicates, counted once:", receipt.repeated),
    ):
        if kinds.total():
            yield f"{heading} {', '.join(counted(n, kind) for kind, n in kinds.items() if n)}."
    for kind, names in receipt.created.items():
        if names:
            yield f"New {plural(kind)}: {some_of(names, 30 if kind == 'site' else 12)}."
    if receipt.replaced:
        yield "Replaced:"
        yield from _listed([one._replace(reason="") for one in receipt.replaced])
    if report.left_empty:
        yield "Left empty, and the rest of the row kept:"
        yield from _listed(report.left_empty)
    if report.rejected:
        yield f"Rejected {counted(sum(file.rejected_rows for file in report.files), 'row')}:"
        yield from _listed(report.rejected)
    for path in report.rejected_files:
        yield f"The rejected rows are in {path}, each with its reason. Mend it and import it."
    if receipt.notes:
        yield some_of(receipt.notes, _MOST_NOTES, "\n")
    if report.dry_run:
        yield "This was a dry run: nothing was stored."
    elif receipt.change_id is None:
        yield "Nothing changed."
    else:
        yield f"This is change {receipt.change_id}: `mpstore undo {receipt.change_id}` reverses it."


def _how_read(file: FileReport) -> Iterator[str]:
    yield f"{file.name}: {counted(file.rows, 'row')}{f', in {file.format}' * bool(file.format)}."
    read = [
        name if name == header else f'{name} from "{header}"'
        for name, header in file.columns.items()
    ]
    read += [counted(file.item_columns, "item column")] * bool(file.item_columns)
    if read:
        yield f"  Read: {', '.join(read)}."
    if file.ignored:
        yield f"  Ignored columns: {some_of(map(_brief, file.ignored), 60)}."
    yield from (f"  {note}" for note in file.notes)


def _refusal(problems: list[Problem], files: Sequence[FileReport], skipping: bool) -> Iterator[str]:
    yield f"Nothing was imported, because of {counted(len(problems), 'problem')}:"
    yield from _listed(problems)
    if any(problem.reason == DIFFERS for problem in problems):
        yield "To replace the stored values with these, add --update."
    if any(p.reason == DIFFERS and p.field.startswith("count of ") for p in problems):
        yield (
            "If it is another survey of that day, import it by itself with --set survey=LABEL. "
            "If it is the rest of the stored one, import both of their files in one command."
        )
    if not skipping and any(
        p.origin and p.reason not in (DIFFERS, UNKNOWN_POLYMER) for p in problems
    ):
        yield "Mend the file, or add --skip-invalid to store the other rows."
    for file in files:
        faults = Counter(p.field for p in problems if p.origin and p.origin.file == file.name)
        for name, header in file.columns.items():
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
    likely = recognise(close) if (close := nearest_name(names[0])) else "OTHER"
    example = shlex.quote(f"{names[0]}={likely}")
    yield (
        f"  Say what each is, as in --map {example}; the store remembers. "
        f"The choices are {', '.join((*CATEGORIES, *WITHOUT_POLYMER))}. "
        "NPP is not plastic, and OTHER is any other plastic."
    )


def _brief(value: object) -> str:
    text = "" if value in (None, "") else value_in_words(value).replace("\n", " ")
    return text if len(text) <= 200 else text[:200] + "…"
