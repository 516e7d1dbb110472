"""Dates in their usual spellings. Whether the day or the month comes first is never guessed.

General date parsers fill in missing parts and swap day and month value by value, so none is used.
"""

import datetime as dt
import re
from collections.abc import Iterable
from typing import NamedTuple

from mpstore.records.fields import LATEST_DATE
from mpstore.records.names import name_key

DAY_FIRST, MONTH_FIRST = "dmy", "mdy"
ORDERS = (DAY_FIRST, MONTH_FIRST)

_MONTH_NAMES = (
    "january jan enero ene janvier janv januar",
    "february feb febrero fevrier fevr fev februar",
    "march mar marzo mars marz mrz",
    "april apr abril abr avril avr",
    "may mayo mai",
    "june jun junio juin juni",
    "july jul julio juillet juil juli",
    "august aug agosto ago aout",
    "september sep sept septiembre setiembre septembre",
    "october oct octubre octobre oktober okt",
    "november nov noviembre novembre",
    "december dec diciembre dic decembre dezember dez",
)
_MONTHS = {name: month for month, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_FILLERS = frozenset(
    "st nd rd th er o of the de del le "  # noqa: SIM905
    "monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun "
    "lunes martes miercoles jueves viernes sabado domingo "
    "lundi mardi mercredi jeudi vendredi samedi dimanche".split()
)
_TIME = re.compile(
    r"(?:T|,? )[0-9]{1,2}[:h][0-9]{2}(?::[0-9]{2}(?:[.,][0-9]+)?)?(?: ?[ap]\.? ?m\.?)?"
    r"(?: ?(?:Z|UTC|GMT|[+-][0-9]{2}(?::?[0-9]{2})?))?$",
    re.I,
)
_YEAR_FIRST = re.compile(r"([0-9]{4})([-/. ])([0-9]{1,2})\2([0-9]{1,2})")
_COMPACT = re.compile(r"((?:19|20)[0-9]{2})()([0-9]{2})([0-9]{2})(?:\.0)?")
_YEAR_LAST = re.compile(r"([0-9]{1,2})([-/. ]) ?([0-9]{1,2})\2 ?([0-9]{4}|[0-9]{2})\.?")
_SERIAL = re.compile(r"[0-9]{5}(?:[.,][0-9]+)?")
_WORDS = re.compile(r"[0-9]+|[^\W\d_]+")


class _Numeric(NamedTuple):
    """A date such as 01/02/2022, whose reading depends on the order."""

    first: int
    second: int
    year: str
    separator: str

    @property
    def proven_order(self) -> str | None:
        if self.second <= 12 < self.first <= 31:
            return DAY_FIRST
        return MONTH_FIRST if self.first <= 12 < self.second <= 31 else None

    @property
    def reads_both_ways(self) -> bool:
        return self.first != self.second and 0 < self.first <= 12 and 0 < self.second <= 12

    @property
    def may_start_with_year(self) -> bool:
        return len(self.year) == 2 and self.second <= 12 and _year(f"{self.first:02}") > 1999


class UnclearOrder(Exception):
    """A column whose order is not settled. `texts` are the dates to look at."""

    def __init__(self, reason: str, texts: Iterable[str]) -> None:
        super().__init__(reason)
        self.texts = set(texts)


def parse_date(text: str, order: str | None = None) -> dt.date:
    """One date. `order` is needed only for one that reads both ways."""
    text = _without_time(text)
    if found := _YEAR_FIRST.fullmatch(text) or _COMPACT.fullmatch(text):
        return _date(found[1], int(found[3]), int(found[4]))
    if numeric := _numeric(text):
        if numeric.reads_both_ways and not order:
            raise ValueError("reads both day first and month first. Write year-month-day")
        if (order or numeric.proven_order) == MONTH_FIRST:
            return _date(numeric.year, numeric.first, numeric.second)
        return _date(numeric.year, numeric.second, numeric.first)
    if _SERIAL.fullmatch(text):
        raise ValueError("looks like a spreadsheet's day number. Format the column as dates")
    return _with_month_name(text)


def column_order(texts: Iterable[str], stated: str | None, workbook: bool = False) -> str | None:
    """The order of a column's dates, from those that can be read only one way."""
    texts = list(texts)
    dates = {text: numeric for text in texts if (numeric := _numeric(_without_time(text)))}
    proofs = {o: [text for text, date in dates.items() if date.proven_order == o] for o in ORDERS}
    rarer, usual = sorted(ORDERS, key=lambda order: len(proofs[order]))
    # Dates typed with another separator came from another hand, and prove nothing of the rest.
    proven = {dates[text].separator for text in proofs[usual]}
    doubtful = [t for t, d in dates.items() if d.reads_both_ways and d.separator not in proven]
    if proofs[rarer]:
        raise UnclearOrder(
            f"mixes day-first and month-first dates, such as {proofs[DAY_FIRST][0]} and "
            f"{proofs[MONTH_FIRST][0]}. No option can settle that: retype these as year-month-day",
            proofs[rarer] + doubtful,
        )
    if stated and proofs[usual] and stated != usual:
        raise UnclearOrder(f"has dates that cannot be in the order {stated}", proofs[usual])
    if workbook and dates:
        _refuse_half_converted(texts, dates)
    if stated:
        return stated
    if doubtful:
        raise UnclearOrder(
            "has dates that read both day first and month first. Say which with --dates dmy or "
            "--dates mdy, or retype them as year-month-day",
            doubtful,
        )
    dashed = [text for text, date in dates.items() if date.separator == "-"]
    if dashed and all(dates[text].may_start_with_year for text in dashed):
        raise UnclearOrder(
            "has dates whose year could come first or last. Write the year in full, or if it "
            "comes last say --dates dmy or --dates mdy",
            dashed,
        )
    return usual if proofs[usual] else None


def _refuse_half_converted(texts: list[str], typed: dict[str, _Numeric]) -> None:
    """A spreadsheet set to the other order converts what it can, swapped, and leaves the rest."""
    cells = [found for text in texts if (found := _YEAR_FIRST.fullmatch(text))]
    swappable = [found[0] for found in cells if int(found[3]) != int(found[4])]
    if (
        swappable
        and all(int(found[4]) <= 12 for found in cells)
        and all(date.proven_order for date in typed.values())
    ):
        raise UnclearOrder(
            "mixes date cells with dates left as text, so the spreadsheet may have swapped day "
            "and month in these. Check them, and retype the text ones as year-month-day",
            swappable,
        )


def _without_time(text: str) -> str:
    return _TIME.sub("", " ".join(text.split()))


def _numeric(text: str) -> _Numeric | None:
    found = _YEAR_LAST.fullmatch(text)
    return _Numeric(int(found[1]), int(found[3]), found[4], found[2]) if found else None


def _with_month_name(text: str) -> dt.date:
    words = [word for word in map(name_key, _WORDS.findall(text)) if word not in _FILLERS]
    months = [_MONTHS[word] for word in words if word in _MONTHS]
    numbers = [word for word in words if word.isdecimal()]
    if (len(words), len(months), len(numbers)) == (3, 1, 2):
        day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
        if len(day) <= 2 and len(year) in (2, 4):
            return _date(year, months[0], int(day))
    raise ValueError("is not a date. Write year-month-day, such as 2026-03-14")


def _year(text: str) -> int:
    if len(text) == 4:
        return int(text)
    return int(text) + (2000 if 2000 + int(text) <= LATEST_DATE.year else 1900)


def _date(year: str, month: int, day: int) -> dt.date:
    try:
        return dt.date(_year(year), month, day)
    except ValueError:
        raise ValueError("is no day of the calendar") from None
