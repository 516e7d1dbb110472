"""Reads an exported package's files into records. They are then checked as any others are."""

import csv
import json
from collections.abc import Hashable, Iterator
from pathlib import Path

import sqlalchemy as sa

from mpstore.database import schema
from mpstore.database.package_layout import DESCRIPTOR, LAYOUT, MARK, RESOURCES, from_cell
from mpstore.errors import BadRecords, Origin, Problem, Refusal, some_of
from mpstore.output.csv_files import ENCODING, digest
from mpstore.records import items, kinds, tags
from mpstore.records.fields import COUNT
from mpstore.records.items import LookedFor
from mpstore.records.record import Batch, Kind, Record, Values

_MOST_PROBLEMS = 1_000
_REPEATED = "are those of an earlier row"
# Only layout 1 has it.
_UNREAD = ("imported",)
# An item's code decides these.
_OF_CODE = frozendict(list=items.list_of, in_total=items.in_total)


class Package:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.problems: list[Problem] = []
        self._layout, self._digests = _described(folder / DESCRIPTOR)

    def regions(self) -> list[Record]:
        return [Record(values, origin) for origin, values in self._rows(schema.regions)]

    def records(self) -> Batch:
        batch = {kind: self._records(kind) for kind in kinds.KINDS}
        for row in (*batch[kinds.FINDING], *batch[kinds.TALLY]):
            named = [row.values.pop(name) for name in ("group", "item") if name in row.values]
            if len(named) == 1:
                [row.values["target"]] = named
            else:
                self._refuse(row.origin, "the row", None, "needs either a group or an item")
        for kind, records in batch.items():
            if kind is not kinds.IDENTIFICATION:  # a further lab run may use the same ids
                batch[kind] = self._each_once(kind, records)
        self._check_items(batch[kinds.ITEM])
        self._add_parts(schema.campaigns, batch[kinds.CAMPAIGN], "categories")
        self._add_parts(schema.item_groups, batch[kinds.GROUP], "members")
        self._add_parts(schema.surveys, batch[kinds.SURVEY], "counts")
        self._add_checklists(batch[kinds.SURVEY])
        batch[kinds.GROUP] = list(self._listed_groups(batch[kinds.GROUP]))
        return batch

    def require_unchanged(self) -> None:
        """A file that was cut short, or whose 007 a spreadsheet made 7, still reads as sound."""
        changed = [
            resource.file
            for resource in RESOURCES.values()
            if (stated := self._digests.get(resource.file))
            and stated != digest(self.folder / resource.file)
        ]
        if changed:
            raise Refusal(
                f"Nothing was imported, because {some_of(changed)} changed after the export. Use"
                f' an untouched copy; or, to accept your own edits, delete the file\'s "hash" line'
                f" from {DESCRIPTOR}."
            )

    def _refuse(self, origin: Origin | None, field: str, value: object, reason: str) -> None:
        self.problems.append(Problem(origin, field, value, reason))
        if len(self.problems) >= _MOST_PROBLEMS:
            raise BadRecords(self.problems)

    def _records(self, kind: Kind) -> list[Record]:
        table = schema.table_of(kind)
        word, records = RESOURCES[table].word, []
        for origin, values in self._rows(table):
            if kind.label and word in values:
                values[kind.label.name] = values.pop(word)
            if text := values.pop("tags", None):
                try:
                    values |= tags.as_fields(kind, tags.from_text(text))
                except ValueError, AttributeError:
                    self._refuse(origin, "tags", text, 'must be JSON, such as {"zone": "dune"}')
            records.append(Record(values, origin))
        return records

    def _each_once(self, kind: Kind, records: list[Record]) -> list[Record]:
        first: dict[Hashable, Record] = {}
        for record in records:
            if first.setdefault(kind.key_of(record.values), record) is not record:
                self._refuse(record.origin, ", ".join(kind.key), None, _REPEATED)
        return list(first.values())

    def _check_items(self, records: list[Record]) -> None:
        for record in records:
            code = record.values.get("code")
            record.values.pop("in_macro", None)
            for name, rule in _OF_CODE.items():
                stated = record.values.pop(name, "")
                if code and stated.lower() != str(rule(code)).lower():
                    self._refuse(record.origin, name, stated, f"must be {rule(code)} for {code}")

    def _listed_groups(self, records: list[Record]) -> Iterator[Record]:
        """Every store already has the groups that take whatever a survey has."""
        for record in records:
            name, rule, members = map(record.values.get, ("group", "rule", "members"))
            if rule == "members":
                yield Record.of(record.origin, group=name, members=tuple(members or ()))
            elif members or name != rule or rule not in ("total", "macro"):
                self._refuse(record.origin, "rule", rule, "must be members")

    def _add_parts(self, table: sa.Table, owners: list[Record], name: str) -> None:
        """Give each record its parts, as a dictionary of what each part is and any value it has."""
        resource, parts = RESOURCES[table], RESOURCES[schema.PARTS[table].table]
        own_key, [part, *valued] = [*resource.key_headers], [*parts.headers][len(resource.key) :]
        held: dict[Hashable, Values] = {}
        for owner in owners:
            owner.values[name] = held.setdefault(tuple(map(owner.values.get, own_key)), {})
        for origin, values in self._rows(parts.table):
            key = tuple(map(values.get, own_key))
            value = values.get(valued[0]) if valued else None
            if key not in held:
                named = ", ".join(filter(None, key))
                self._refuse(origin, own_key[-1], named, f"is not in {resource.file}")
            elif part not in values:
                self._refuse(origin, part, None, "is missing")
            elif values[part] in held[key]:
                self._refuse(origin, ", ".join([*own_key, part]), None, _REPEATED)
            elif table is schema.surveys:
                try:
                    held[key][values[part]] = COUNT(value)
                except ValueError as error:
                    self._refuse(origin, "count", value, str(error))
            else:
                held[key][values[part]] = value

    def _add_checklists(self, surveys: list[Record]) -> None:
        checklists = [Record(values, origin) for origin, values in self._rows(schema.checklists)]
        self._add_parts(schema.checklists, checklists, "codes")
        by_number = {}
        for one in checklists:
            whole = one.values.get("whole_lists", "")
            lists = frozenset(whole.split(",")) - {""}
            if not lists.issubset(items.LISTS):
                self._refuse(one.origin, "whole_lists", whole, f"may hold {', '.join(items.LISTS)}")
            by_number[one.values.get("checklist")] = LookedFor(
                frozenset(one.values["codes"]), lists
            )
        for survey in surveys:
            if (number := survey.values.pop("checklist", None)) in by_number:
                survey.values["looked_for"] = by_number[number]
            else:
                self._refuse(survey.origin, "checklist", number, "is not in checklists.csv")

    def _rows(self, table: sa.Table) -> Iterator[tuple[Origin, Values]]:
        """Each row's texts, by header. An earlier release may have had fewer optional columns."""
        resource = RESOURCES[table]
        if resource.first_layout > self._layout:
            return
        lines = _cells(self.folder / resource.file)
        _, headers = next(lines, (0, []))
        needed = {header for header, column in resource.headers.items() if not column.nullable}
        if len(headers) == 1 and set(";\t") & set(headers[0]):
            raise Refusal(
                f"{resource.file} has semicolons or tabs between its cells, as if a spreadsheet had"
                " saved it again. Use an untouched copy, or save it with commas."
            )
        if not needed <= set(headers) <= {*resource.headers, *_UNREAD}:
            raise Refusal(
                f"{resource.file} should have the columns {', '.join(resource.headers)}, between"
                f" commas. It has: {some_of(headers, 40) or 'none'}."
            )
        read = [(n, h, resource.headers[h]) for n, h in enumerate(headers) if h not in _UNREAD]
        for line, cells in lines:
            origin = Origin(resource.file, line)
            if len(cells) == len(headers):
                yield origin, {h: from_cell(cells[n], column) for n, h, column in read if cells[n]}
            else:
                self._refuse(origin, "the row", None, f"has {len(cells)} cells, not {len(headers)}")


def _cells(path: Path) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not blank, with the line that it starts on."""
    line = 1
    try:
        with path.open(encoding=ENCODING, newline="") as file:
            reader = csv.reader(file, strict=True)
            for cells in reader:
                if any(cells):
                    yield line, cells
                line = reader.line_num + 1
    except FileNotFoundError:
        raise Refusal(f"The package lacks {path.name}. Get a whole copy of it.") from None
    except UnicodeDecodeError:
        raise Refusal(f"{path.name} is not UTF-8. Use the file as it was exported.") from None
    except csv.Error as error:
        raise Refusal(f"{path.name}, line {line}: is not sound CSV ({error}).") from None


def _described(path: Path) -> tuple[int, dict[str, str | None]]:
    """The layout and the files' digests. No path or address in the descriptor is followed."""
    if not path.is_file():
        raise Refusal(f"There is no {path}. Give the folder that `mpstore export` wrote.")
    try:
        descriptor = json.loads(path.read_text(encoding=ENCODING))
        layout = descriptor[MARK]
        digests = {one["path"]: one.get("hash") for one in descriptor["resources"]}
    except ValueError as error:
        raise Refusal(f"{path} is not sound JSON: {error}.") from None
    except KeyError, TypeError:
        raise Refusal(
            f"{path} was not written by `mpstore export`. Import its CSV files one by one, as with"
            " `mpstore import surveys FILE`."
        ) from None
    if layout not in range(1, LAYOUT + 1):
        raise Refusal(f"{path} is from a newer mpstore: upgrade the mpstore program.")
    return layout, digests
