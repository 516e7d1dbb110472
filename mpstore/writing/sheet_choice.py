"""Which sheet each of an import's files is, and so the options that it is read with."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mpstore.database.rows import Row
from mpstore.errors import Refusal
from mpstore.reading.kinds import for_new_columns, open_tables
from mpstore.reading.options import Options
from mpstore.reading.sources import Source, open_sheet, readable
from mpstore.reading.table import Table
from mpstore.reading.vocabulary import stored_as
from mpstore.records.kinds import checked
from mpstore.records.names import label_key, name_key
from mpstore.writing.memory import FRAME, NO_SHEET, Memory, sheet_named

REMEMBERED = "Read with the options that it had"
ANOTHER_PART = "Other rows of this file are stored as a sheet of their own"


@dataclass(frozen=True)
class Choice:
    """What the user has said of the files' place among the stored sheets of their kind."""

    kind: str
    name: str | None
    replaces: Sequence[str]
    like: str | None
    # The sheet that a new file has turned out to take over.
    follows: str | None = None

    @property
    def patterns(self) -> list[str]:
        """A new file is read with the options of the first."""
        return [name for name in (self.like, *self.replaces, self.follows) if name]


@dataclass(frozen=True)
class File:
    # That of the sheet's kind, and then one of any blanks among its rows.
    tables: list[Table]
    # Its sheet's name. A frame that was given none is a new sheet every time.
    name: str | None
    options: Options
    # The --set values that it has only from the sheet of its name.
    inherited: dict[str, str]

    @property
    def table(self) -> Table:
        return self.tables[0]


def open_files(
    choice: Choice, sources: Sequence[Source], stated: Options, stored: list[Row]
) -> list[File]:
    if choice.name is not None and len(sources) > 1:
        raise Refusal("--as names one sheet. Import the files one at a time, or leave it out.")
    if choice.name == NO_SHEET:
        raise Refusal(f'"{NO_SHEET}" stands for records that are in no sheet. Choose another name.')
    by_name = {sheet["name"]: sheet for sheet in stored}
    patterns = [None if name == NO_SHEET else sheet_named(stored, name) for name in choice.patterns]
    files = []
    for source, shown in zip(sources, _names(sources, by_name), strict=True):
        is_file = isinstance(source, str | os.PathLike)
        name = checked("name", choice.name) or (
            _name_of_part(shown, stated, by_name) if is_file else None
        )
        known = by_name.get(name)
        pattern = patterns[0] if patterns and (choice.like or not known) else known
        earlier = Options.from_text(pattern["options"]) if pattern else Options()
        try:  # it may have been saved as UTF-8 since
            plain = replace(earlier, encoding=None)
            sheet, earlier = open_sheet(choice.kind, source, shown, stated.over(plain)), plain
        except Refusal:
            if not earlier.encoding:
                raise
            sheet = open_sheet(choice.kind, source, shown, stated.over(earlier))
        if pattern and (headers := json.loads(pattern["headers"])):
            earlier = for_new_columns(choice.kind, earlier, headers, sheet.headers)
        options = stated.over(earlier)
        if options != stated:
            sheet.notes.append(f"{REMEMBERED}: {options}")
        if stated.where and is_file and not known and name not in (shown, choice.name):
            sheet.notes.append(
                f"{ANOTHER_PART}: {shown}. If these rows are further samples, give them their own"
                " labels or campaign. If they add to the same ones, read both with --repeats add."
            )
        unstated = {n: v for n, v in options.values.items() if v and n not in stated.values}
        tables = open_tables(choice.kind, sheet, options)
        files.append(File(tables, name, options, unstated if pattern is known else {}))
    return files


def _names(sources: Sequence[Source], known: dict[str, Row]) -> list[str]:
    """What messages call each source. Files with one name are told apart by their folders."""
    paths = [Path(s).expanduser().absolute() for s in sources if isinstance(s, str | os.PathLike)]
    if len(set(paths)) < len(paths):
        raise Refusal("A file is given twice. Give each once.")
    names = {}
    for path in paths:
        endings = [Path(*path.parts[-n:]).as_posix() for n in range(1, len(path.parts) + 1)]
        others = [other for other in paths if other.name == path.name and other != path]
        own = [e for e in endings if not any(o.as_posix().endswith(f"/{e}") for o in others)]
        own = list(map(readable, own))
        names[path] = next((ending for ending in reversed(own) if ending in known), own[0])
    frames = (FRAME if len(sources) == 1 else f"{FRAME} ({n})" for n in range(1, len(sources) + 1))
    in_order = iter(names.values())
    return [next(in_order if isinstance(s, str | os.PathLike) else frames) for s in sources]


def _name_of_part(name: str, stated: Options, known: dict[str, Row]) -> str:
    """Another page of a workbook, other rows of a file, or another run, is another sheet."""
    if name not in known:
        return name
    earlier = Options.from_text(known[name]["options"])
    parts = [
        (stated.sheet, earlier.sheet),
        *((stated.values.get(n), earlier.values.get(n)) for n in ("batch", "survey")),
    ]
    others = [part for part, was in parts if part and name_key(part) != name_key(was or "")]
    if stated.where and set(map(label_key, stated.where)) != set(map(label_key, earlier.where)):
        others += sorted(map(readable, stated.where))
    return (
        f"{name} ({', '.join(others)})" if others and json.loads(known[name]["headers"]) else name
    )


def memory_for(choice: Choice, files: Sequence[File], stored: list[Row], change_id: int) -> Memory:
    memory, by_name = Memory(adopts=NO_SHEET in choice.replaces), {s["name"]: s for s in stored}
    memory.has_pattern = bool(choice.patterns)
    for file in files:
        table = file.table
        name = file.name or f"{table.sheet.name} {change_id}"
        sheet = memory.sheets[table.sheet.name] = {
            "name": name,
            "kind": choice.kind,
            "options": file.options.to_text(),
            "headers": json.dumps(table.sheet.headers, ensure_ascii=False),
            "digest": table.sheet.digest(),
        }
        memory.inherited |= file.inherited
        memory.columns |= set(map(stored_as, table.layout.fields))
        if name in by_name:
            sheet["id"] = by_name[name]["id"]
            memory.earlier[sheet["id"]] = by_name[name]
    replaced = (sheet_named(stored, name) for name in choice.replaces if name != NO_SHEET)
    memory.take_over(sheet for sheet in replaced if sheet["id"] not in memory.earlier)
    known = memory.known_rejections
    for file in files:
        for digest, values in (row for table in file.tables for row in table.rejected_rows()):
            memory.rejections.setdefault(file.table.sheet.name, set()).add(digest)
            if digest not in known:
                named = {"code": values.get("item"), **values}
                memory.rejected.append({n: v for n, v in named.items() if v is not None})
    return memory
