"""A sheet read by field, with the faults found in it so far."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from mpstore.errors import Origin, Problem, Refusal
from mpstore.reading import cells
from mpstore.reading.coordinates import parse_coordinate
from mpstore.reading.dates import UnclearOrder, column_order, parse_date
from mpstore.reading.formats import DIVERTED
from mpstore.reading.headers import lay_out
from mpstore.reading.numbers import MARKS, POINT, decimal_marks, parse_number
from mpstore.reading.options import Options
from mpstore.reading.sheets import Column, Integers, Mask, Sheet, constant, group_rows
from mpstore.reading.vocabulary import SHEET_KINDS, header_key, stored_as
from mpstore.records.fields import COUNT, Number, Rule, as_date, as_note, as_yes_or_no
from mpstore.records.kinds import KINDS
from mpstore.records.names import label_key, name_key
from mpstore.records.record import Record, Values
from mpstore.records.words import lines_in_words

ROW = "row"
_TOTAL = r"(?:grand|gran|sub|sous)?(?:total(?:s|e|es)?|totaux|sum|suma|somme)(?:general|items)?"
_SUMMARY = re.compile(f"{_TOTAL}|average|mean|promedio|moyenne")
_SUBTOTAL = re.compile(f"{_TOTAL}(.+)|(.+?){_TOTAL}")
_TOTAL_WORD = re.compile(r"(?:sub)?(?:total(?:s|es)?|totaux)")
_ALL = re.compile(r"all(?:items|litter|beaches|sites|quadrants|polymers)?")
# A beach or a campaign may have "Total" in its name, but not among these words alone.
_PLAIN_WORDS = frozenset(
    """all of for the grand overall count counts number items litter plastic plastics beach beaches
    site sites survey surveys year de des las les playas plages""".split()  # noqa: SIM905
)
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

    def __init__(self, kind: str, sheet: Sheet, options: Options) -> None:
        self.kind, self.sheet, self.options = kind, sheet, options
        self._fields = SHEET_KINDS[kind].fields
        self.layout = lay_out(kind, sheet, options)
        self.size = len(sheet.lines)
        self.rejected = np.zeros(self.size, dtype=bool)
        self.used: set[int] = set()
        # By subject, so that reading the table again replaces them.
        self.notes: dict[str, str] = {}
        self._names = {stored_as(name): name for name in (*self.layout.fields, *options.values)}
        self._faults: dict[_Fault, Mask] = {}
        self._refused: set[tuple[int, str]] = set()
        self._texts: dict[str, Column] = {}
        self._parsed: dict[str, Column] = {}
        self.fault(
            sheet.overlong,
            ROW,
            "has more cells than the header, so its values may have shifted. "
            f'Quote any cell that holds a "{sheet.delimiter}"',
        )
        self._refuse_totals()

    def has(self, field: str) -> bool:
        return field in self._names

    def header(self, field: str) -> str:
        index = self._index(field)
        return field if index is None else self.sheet.headers[index]

    def kept(self) -> Integers:
        return np.flatnonzero(~self.rejected)

    def row_at(self, line: int) -> int | None:
        row = int(np.searchsorted(self.sheet.lines, line))
        return row if row < self.size and self.sheet.lines[row] == line else None

    def origins(self, rows: Integers) -> list[Origin]:
        return [Origin(self.sheet.name, line) for line in self.sheet.lines[rows].tolist()]

    def records(self, rows: Integers, *fields: str) -> list[Record]:
        """A record for each row, with those of these fields that it states."""
        names = list(filter(self.has, fields))
        columns = (self.read(name).at(rows) for name in names)
        return [
            Record({n: v for n, v in zip(names, values, strict=True) if v is not None}, origin)
            for origin, *values in zip(self.origins(rows), *columns, strict=True)
        ]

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
            if (index := self._index(field)) is not None:
                self._texts[field] = self.sheet.column(index)
            else:
                stated = self.options.values.get(self._names.get(field, ""), "")
                self._texts[field] = constant(stated, self.size)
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
                header = self.header(fault.field)
                for origin, text in zip(
                    self.origins(rows), self.texts(fault.field).at(rows), strict=True
                ):
                    found.append(Problem(origin, header, text, fault.reason))
                if fault.field == ROW or fault.reason == _TOTALS_ROW:
                    explained |= mask
        return found

    def ignored(self) -> list[int]:
        """The columns that hold something, and were not read."""
        filled = self.sheet.cells.any(axis=0)
        return [index for index in np.flatnonzero(filled).tolist() if index not in self.used]

    def unused(self) -> list[str]:
        """The fields that the user gave, and that this kind of sheet had no use for."""
        given = [*self.options.values, *(n for n, header in self.options.columns.items() if header)]
        return [name for name in given if ":" not in name and stored_as(name) not in self._parsed]

    def _index(self, field: str) -> int | None:
        if field.startswith("item:"):
            return self.layout.items[field.removeprefix("item:")]
        return self.layout.fields.get(self._names.get(field, ""))

    def _parse(
        self, field: str, required: bool, lenient: type[ValueError] | tuple[()], among: Mask | bool
    ) -> Column:
        texts, index = self.texts(field), self._index(field)
        parse = self._parser(field, texts)
        counted = self._is_count(field)
        values: list[Any] = [None] * len(texts.values)
        faults: dict[tuple[str, bool], list[int]] = {}
        for code, text in enumerate(texts.values):
            try:
                if text and (field in cells.IDS or not cells.is_unstated(text, not counted)):
                    values[code] = parse(text)
                elif required:
                    raise ValueError("is missing")
            except ValueError as error:
                if index is None:
                    raise Refusal(
                        f"--set {self._names[field]}={text}: the value {error}."
                    ) from None
                faults.setdefault((str(error), isinstance(error, lenient)), []).append(code)
        for (reason, keeps_row), codes in faults.items():
            self.fault(np.isin(texts.codes, codes) & among, field, reason, keeps_row)
        if index is not None:
            self.used.add(index)
            if counted and index in self.sheet.merged:
                merged = np.isin(self.sheet.lines, self.sheet.merged[index])
                self.fault(merged, field, "is merged with the cell above. Give each row its own")
        return Column(values, texts.codes).map(lambda value: value)

    def _rule(self, field: str) -> Rule:
        if field == DIVERTED:
            return as_yes_or_no
        if ":" in field:
            return COUNT
        return self._fields[field].rule if field in self._fields else as_note  # it has no cells

    def _is_count(self, field: str) -> bool:
        return isinstance(rule := self._rule(field), Number) and rule.whole

    def _parser(self, field: str, texts: Column) -> cells.Parser:
        rule = self._rule(field)
        if rule is as_yes_or_no:
            return cells.yes_or_no
        if rule is as_date:
            order = self._date_order(field, texts)
            return lambda text: rule(parse_date(text, order))
        if field in ("latitude", "longitude"):
            return lambda text: rule(parse_coordinate(text, field))
        if not isinstance(rule, Number):
            if field == "event":
                return lambda text: rule(cells.event(text))
            return rule if rule is as_note else lambda text: rule(" ".join(text.split()))
        if field in ("score", "fraction_counted"):
            parse = cells.share(texts.values, self.header(field), percentages=field == "score")
        elif rule.whole:
            marks = self._marks(texts, whole=True)
            return lambda text: rule(parse_number(text, *marks))
        else:
            parse = cells.measure(self._names.get(field, field), *self._marks(texts, whole=False))
        return lambda text: rule(parse(text))

    def _marks(self, texts: Column, whole: bool) -> tuple[str | None, str | None]:
        """The decimal and the thousands mark, as far as they are known."""
        if stated := self.options.decimal:
            return MARKS[stated], next(mark for name, mark in MARKS.items() if name != stated)
        marks = decimal_marks(texts.values)
        if not marks and not whole:
            if self.sheet.delimiter in (",", None):
                return POINT, None
            numeric = (name for name in self._names if isinstance(self._rule(name), Number))
            marks = decimal_marks(text for name in numeric for text in self.texts(name).values)
        return marks.pop() if len(marks) == 1 else None, None

    def _date_order(self, field: str, texts: Column) -> str | None:
        if self._index(field) is None:
            return self.options.dates
        for stated in dict.fromkeys(
            (self.options.dates, self.options.dates or self.layout.format.dates)
        ):
            try:
                return column_order(texts.values, stated, workbook=self.sheet.delimiter is None)
            except UnclearOrder as error:
                unclear = error
        listed = (
            f"  {text}: {lines_in_words(self.sheet.lines[texts.codes == code].tolist(), 20)}"
            for code, text in [
                pair for pair in enumerate(texts.values) if pair[1] in unclear.texts
            ][:20]
        )
        more = [f"  and {len(unclear.texts) - 20:,} more dates"] if len(unclear.texts) > 20 else []
        heading = f'{self.sheet.name}: the column "{self.header(field)}" {unclear}:'
        raise Refusal("\n".join([heading, *listed, *more]))

    def _refuse_totals(self) -> None:
        labels = [field for field in _LABELS if self._index(field) is not None]
        if self.size and 0 not in (*self.layout.fields.values(), *self.layout.items.values()):
            first = self.sheet.column(0)
            self.fault(first.where(_totals_among(first.values, ROW)), ROW, _TOTALS_ROW)
        for field in labels:
            texts = self.texts(field)
            self.fault(texts.where(_totals_among(texts.values, field)), field, _TOTALS_ROW)


_TOTALS_ROW = "looks like a totals row, which would count everything twice. Delete the row"


def _totals_among(labels: list[str], field: str) -> Callable[[str], bool]:
    """Tells "Total", "Total litter", and "Total Amphion" in a column that also has "Amphion"."""
    suspects = {
        text for text in labels if re.search("tota|sum|somm|aver|mean|prom|moy|^all", text, re.I)
    }
    others = set(map(header_key, labels)) if suspects else set()

    def is_total(text: str) -> bool:
        words = re.findall(r"[^\W\d_]+", text.lower())
        rest = [word for word in words if not _TOTAL_WORD.fullmatch(word)]
        is_name = field in (ROW, "site", "campaign", "survey")
        if len(rest) < len(words) and (not is_name or _PLAIN_WORDS.issuperset(rest)):
            return True
        if field not in (ROW, "campaign", "survey") and _ALL.fullmatch(header_key(text)):
            return True
        part = _SUBTOTAL.fullmatch(header_key(text))
        return bool(
            _SUMMARY.fullmatch(header_key(text)) or (part and (part[1] or part[2]) in others)
        )

    return set(filter(is_total, suspects)).__contains__
