"""A sheet read by field, with the faults found in it so far."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from mpstore.errors import Origin, Problem, Refusal
from mpstore.reading import cells
from mpstore.reading.columns import strung, summed
from mpstore.reading.formats import SITE_TAG
from mpstore.reading.headers import Layout, lay_out
from mpstore.reading.options import Options
from mpstore.reading.parsers import is_count, parser
from mpstore.reading.sheets import Column, Integers, Joined, Mask, Sheet, constant, group_rows
from mpstore.reading.totals import ROW, TOTALS_ROW, totals_among
from mpstore.reading.vocabulary import SHEET_KINDS, stored_as
from mpstore.records import tags
from mpstore.records.kinds import KINDS
from mpstore.records.names import label_key, name_key
from mpstore.records.record import Record, Values, state

_LABELS = ("site", "campaign", "quadrant", "blank", "date", "item", "polymer", "particle", "survey")
_NAMING = {"item", *(name for kind in KINDS for name in kind.key)}
_KEYS: dict[str, Callable[[str], str]] = {
    **dict.fromkeys(("site", "campaign"), name_key),
    **dict.fromkeys(("quadrant", "survey"), label_key),
}


class _Fault(NamedTuple):
    field: str
    reason: str
    # A lenient fault leaves its value empty, and keeps the row.
    lenient: bool


class Table:
    """Readers take whole columns from it, and build records from the rows that are `kept`."""

    def __init__(
        self, kind: str, sheet: Sheet, options: Options, layout: Layout | None = None
    ) -> None:
        self.kind, self.sheet, self.options = kind, sheet, options
        self.layout = layout or lay_out(kind, sheet, options)
        # It holds the blanks of another table's file, and its options are not the user's.
        self.is_part = False
        # The options most likely to mend its faults, or to read more of it.
        self.wanted = Options()
        self.size = len(sheet.lines)
        self.rejected = np.zeros(self.size, dtype=bool)
        self.used: set[int] = set()
        # By subject, so that reading the table again replaces them.
        self.notes: dict[str, str] = {}
        # By the field that is stored, its name in the unit that the sheet has.
        self.names = {stored_as(name): name for name in (*self.layout.fields, *options.values)}
        self._faults: dict[_Fault, Mask] = {}
        self._refused: set[tuple[int, str]] = set()
        self._texts: dict[str, Column] = {}
        self._parsed: dict[str, Column] = {}
        for reason, rows in sheet.faults.items():
            self.fault(rows, ROW, reason)
        self._refuse_totals()
        if row_fault := self.layout.format.row_fault:
            reasons = row_fault.texts(sheet)
            for code, reason in enumerate(reasons.values):
                if reason:
                    self.fault(reasons.codes == code, ROW, reason)

    @property
    def tags(self) -> list[str]:
        of_sites = self.site_tags
        return [n for n in self.names if n.startswith(tags.PREFIX) and n not in of_sites]

    @property
    def site_tags(self) -> list[str]:
        return [n for n in self.layout.format.headers if n.startswith(SITE_TAG) and self.has(n)]

    def has(self, field: str) -> bool:
        return field in self.names

    def place(self, field: str, index: int) -> None:
        """For a field that is known by its cells, whatever its header."""
        self.layout.fields[field], self.names[field] = index, field

    def want(self, options: Options) -> None:
        self.wanted = options.over(self.wanted)

    def columns_of(self, field: str) -> tuple[int, ...]:
        name = self.names.get(field, field)
        if name in self.layout.parts:
            return self.layout.parts[name]
        if field.startswith("item:"):
            return (self.layout.items[field.removeprefix("item:")],)
        return (self.layout.fields[name],) if name in self.layout.fields else ()

    def joined_from(self, field: str) -> Joined | None:
        return next(filter(None, map(self.sheet.joined.get, self.columns_of(field))), None)

    def header(self, field: str) -> str:
        return "+".join(self.sheet.headers[index] for index in self.columns_of(field)) or field

    def kept(self) -> Integers:
        return np.flatnonzero(~self.rejected)

    def row_at(self, line: int) -> int | None:
        row = int(np.searchsorted(self.sheet.lines, line))
        return row if row < self.size and self.sheet.lines[row] == line else None

    def origins(self, rows: Integers) -> list[Origin]:
        return [Origin(self.sheet.name, line) for line in self.sheet.lines[rows].tolist()]

    def records(self, rows: Integers, *fields: str) -> list[Record]:
        """A record for each row, with those of these fields that it states."""
        records = [Record({}, origin) for origin in self.origins(rows)]
        for name in filter(self.has, fields):
            state(records, name, self.read(name).at(rows))
        return records

    def rejected_rows(self) -> Iterator[tuple[str, Values]]:
        """What tells each rejected row from the others, and its values that are not at fault.

        Only what names a record does, as a totals row stays one whatever its total.
        """
        rows = np.flatnonzero(self.rejected)
        fields = [field for field in self._parsed if ":" not in field]
        faulty = {field: self.at_fault(field) for field in fields}
        seen: Counter[str] = Counter()
        for row, record in zip(rows.tolist(), self.records(rows, *fields), strict=True):
            sound = {
                name: v
                for name, v in record.values.items()
                if not faulty[name][row] and (row, name) not in self._refused
            }
            names = repr(sorted((name, v) for name, v in sound.items() if name in _NAMING))
            seen[names] += 1
            yield (
                hashlib.blake2s(f"{names}{seen[names]}".encode(), digest_size=8).hexdigest(),
                sound,
            )

    def texts(self, field: str) -> Column:
        """A field as it was written."""
        if field not in self._texts:
            columns = self.columns_of(field)
            if not columns:
                stated = self.options.values.get(self.names.get(field, ""), "")
                self._texts[field] = constant(stated, self.size)
            elif derived := self.layout.derived.get(field):
                self._texts[field] = derived.texts(self.sheet)
            elif len(columns) == 1:
                self._texts[field] = self.sheet.column(*columns)
            elif is_count(self.kind, field):
                self._texts[field] = summed(self.sheet, columns)
            else:
                self._texts[field] = strung(self.sheet, field, columns, _KEYS.get(field, label_key))
        return self._texts[field]

    def read(
        self,
        field: str,
        *,
        required: bool | None = None,
        lenient: type[ValueError] | tuple[()] = (),
        among: Mask | bool = True,
    ) -> Column:
        """A field's values; None where it is empty or at fault.

        Errors of the `lenient` type keep their row. Faults count only `among` the rows given.
        """
        if field not in self._parsed:
            required = field in SHEET_KINDS[self.kind].required if required is None else required
            self._parsed[field] = self._parse(field, required, lenient, among)
        return self._parsed[field]

    def counts(self, field: str) -> Integers:
        """0 where there is none."""
        column = self.read(field)
        return np.array([count or 0 for count in column.values], dtype=np.int64)[column.codes]

    def check(self, *fields: str) -> None:
        """Find these fields' faults, so that their rows are no longer kept."""
        for field in filter(self.has, fields):
            self.read(field)

    def at_fault(self, field: str) -> Mask:
        rows = np.zeros(self.size, dtype=bool)
        for fault, mask in self._faults.items():
            if fault.field == field:
                rows |= mask
        return rows

    def groups(self, *fields: str) -> tuple[Integers, Integers]:
        """As `group_rows`, with the spellings of one name taken together."""
        columns = (self.read(f).map(_KEYS[f]) if f in _KEYS else self.read(f) for f in fields)
        return group_rows(*columns)

    def shared(
        self, field: str, groups: Integers, reason: str, among: Mask | bool = True
    ) -> Column:
        """By group, the one value that its rows state. Rows that disagree are at fault."""
        column = self.read(field)
        same = column.map(_KEYS.get(field, lambda value: value)).codes
        rows = np.flatnonzero(column.where(lambda value: value is not None) & among)
        source = np.zeros(groups.max(initial=-1) + 1, dtype=np.int64)
        codes = np.full(len(source), len(column.values))
        source[groups[rows[::-1]]] = rows[::-1]
        codes[groups[rows]] = column.codes[source[groups[rows]]]
        if len(torn := groups[rows[same[rows] != same[source[groups[rows]]]]]):
            self.fault(rows[np.isin(groups[rows], torn)], field, reason)
        return Column([*column.values, None], codes)

    def fault(self, rows: Integers | Mask, field: str, reason: str, lenient: bool = False) -> None:
        if rows.any() if rows.dtype == bool else len(rows):
            fault = _Fault(field, reason, lenient)
            self._faults.setdefault(fault, np.zeros(self.size, dtype=bool))[rows] = True
            if not lenient:
                self.rejected[rows] = True

    def reject(self, row: int, field: str) -> None:
        """For a fault that the store has found, and reports itself."""
        self.rejected[row] = True
        self._refused.add((row, field))

    def reject_together(self, groups: Integers, reason: str) -> None:
        """Reject the rest of each group that has lost a row, as a part would pass for the whole."""
        if self.rejected.any():
            self.fault(np.isin(groups, groups[self.rejected]) & ~self.rejected, ROW, reason)

    def problems(self, lenient: bool = False) -> list[Problem]:
        """The faults that cost their rows, or else those that only left a value empty."""
        found = []
        # One fault says all there is to say of a shifted row or a totals row.
        explained = np.zeros(self.size, dtype=bool)
        for fault, mask in self._faults.items():
            if fault.lenient == lenient:
                rows = np.flatnonzero(mask & ~(self.rejected if lenient else explained))
                header, reason = self.header(fault.field), fault.reason
                if joined := self.joined_from(fault.field):
                    reason += f" (looked up in {joined.name})"
                for origin, text in zip(
                    self.origins(rows), self.texts(fault.field).at(rows), strict=True
                ):
                    found.append(Problem(origin, header, text, reason))
                if fault.field == ROW or fault.reason == TOTALS_ROW:
                    explained |= mask
        return found

    def fields_read(self) -> list[str]:
        """Without an export's own tags, which may be dozens."""
        own = [name for name in self.layout.format.headers if name.startswith(tags.PREFIX)]
        read = (name for name in self.layout.fields if stored_as(name) in self._parsed)
        return [name for name in read if name not in own]

    def ignored(self) -> list[int]:
        """The columns that hold something, and were not read."""
        filled = self.sheet.cells.any(axis=0)
        return [index for index in np.flatnonzero(filled).tolist() if index not in self.used]

    def unused(self) -> list[str]:
        """The fields that the user gave, and that this kind of sheet had no use for."""
        given = [*self.options.values, *(n for n, header in self.options.columns.items() if header)]
        return [
            name
            for name in given
            if not self.is_part and ":" not in name and stored_as(name) not in self._parsed
        ]

    def _parse(
        self, field: str, required: bool, lenient: type[ValueError] | tuple[()], among: Mask | bool
    ) -> Column:
        texts, columns = self.texts(field), self.columns_of(field)
        parse, counted = parser(self, field), is_count(self.kind, field)
        values: list[Any] = [None] * len(texts.values)
        faults: dict[tuple[str, bool], list[int]] = {}
        for code, text in enumerate(texts.values):
            try:
                if text and (field in cells.IDS or not cells.is_unstated(text, not counted)):
                    if text[0] == "#" and cells.is_error(text):
                        raise cells.error_in(text)
                    values[code] = parse(text)
                elif required:
                    raise ValueError("is missing")
            except ValueError as error:
                if not columns:
                    raise Refusal(f"--set {self.names[field]}={text}: the value {error}.") from None
                faults.setdefault((str(error), isinstance(error, lenient)), []).append(code)
        for (reason, keeps_row), codes in faults.items():
            self.fault(np.isin(texts.codes, codes) & among, field, reason, keeps_row)
        self.used.update(columns)
        for index in columns if counted else ():
            self._require_own_counts(field, index)
        return Column(values, texts.codes).map(lambda value: value)

    def _require_own_counts(self, field: str, index: int) -> None:
        if (joined := self.sheet.joined.get(index)) and joined.repeated:
            raise Refusal(
                f'"{self.header(field)}" is a count from {joined.name}, one of whose rows serves '
                f"several here, so it would count more than once. Import {joined.name} itself."
            )
        if index in self.sheet.merged:
            merged = np.isin(self.sheet.lines, self.sheet.merged[index])
            self.fault(merged, field, "is merged with another cell. Give each count its own")

    def _refuse_totals(self) -> None:
        labels = [field for field in _LABELS if self.columns_of(field)]
        if self.size and 0 not in self.layout.columns:
            first = self.sheet.column(0)
            self.fault(first.where(totals_among(first.values, ROW)), ROW, TOTALS_ROW)
        for field in labels:
            texts = self.texts(field)
            self.fault(texts.where(totals_among(texts.values, field)), field, TOTALS_ROW)
