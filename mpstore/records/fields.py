"""What a field is, and the rules for what one may hold."""

import datetime as dt
import math
import re
from collections.abc import Callable, Hashable
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple

from mpstore.records.names import name_key, region_parts

MOST_COUNTED = 1_000_000_000
LONGEST_NAME = 200
LONGEST_NOTE = 10_000
DEEPEST_REGION = 10
EARLIEST_DATE = dt.date(1950, 1, 1)
# Field sheets are often dated ahead; anything later than this is a typing slip.
LATEST_DATE = dt.date(dt.date.today().year + 1, 12, 31)
DEFAULT_MAX_DAYS_APART = 14
_GROUPED = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


@dataclass(frozen=True)
class Number:
    """A number between two limits, both allowed."""

    low: float
    high: float
    unit: str = ""
    whole: bool = False

    def __call__(self, value: Any) -> float:
        if (
            isinstance(value, str)
            and (self.whole or self.unit == "m")
            and _GROUPED.fullmatch(value)
        ):
            raise ValueError("could be a decimal or hold a thousands mark. Write it without one")
        try:
            number = float(value)
        except TypeError, ValueError, OverflowError:
            number = math.nan
        if math.isnan(number) or isinstance(value, bool):
            raise ValueError("is not a number")
        if number < 0 <= self.low:
            raise ValueError("cannot be negative")
        if not self.low <= number <= self.high:
            limits = (f"{limit:,f}".rstrip("0").rstrip(".") for limit in (self.low, self.high))
            raise ValueError(f"must be between {' and '.join(limits)} {self.unit}".rstrip())
        if self.whole and not number.is_integer():
            raise ValueError("must be a whole number")
        return int(number) if self.whole else number


def as_text(value: Any, longest: int = LONGEST_NAME) -> str:
    text = str(value).strip()
    if len(text) > longest:
        raise ValueError(f"is longer than {longest:,} characters")
    if not text.isprintable() and any(c == "\0" or "\ud800" <= c <= "\udfff" for c in text):
        raise ValueError("holds bytes that are not text")
    return text


def as_name(value: Any) -> str:
    text = as_text(value)
    if not name_key(text):
        raise ValueError("is empty")
    return text


def as_note(value: Any) -> str:
    return as_text(value, LONGEST_NOTE)


def as_region(value: Any) -> str:
    parts = region_parts(as_text(value, 2 * LONGEST_NAME))
    if not 0 < len(parts) <= DEEPEST_REGION:
        raise ValueError(f"must have 1 to {DEEPEST_REGION} levels, such as Mexico/Sinaloa")
    return "/".join(parts)


def any_date(value: Any) -> dt.date:
    try:
        day = value if isinstance(value, dt.date) else dt.date.fromisoformat(str(value).strip())
    except ValueError:
        raise ValueError("is not a date. Write year-month-day, such as 2026-03-14") from None
    return day.date() if isinstance(day, dt.datetime) else day


def as_date(value: Any) -> dt.date:
    day = any_date(value)
    if not EARLIEST_DATE <= day <= LATEST_DATE:
        raise ValueError(f"must be between {EARLIEST_DATE} and {LATEST_DATE}")
    return day


def as_yes_or_no(value: Any) -> bool:
    answers = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}
    if (answer := answers.get(str(value).strip().lower())) is None:
        raise ValueError("must be yes or no")
    return answer


@dataclass(frozen=True)
class Choice:
    """One of a few words, in any spelling."""

    words: tuple[str, ...]

    def __call__(self, value: Any) -> str:
        for word in self.words:
            if name_key(word) == name_key(str(value)):
                return word
        raise ValueError(f"must be {' or '.join(self.words)}")


COUNT = Number(0, MOST_COUNTED, whole=True)

# Returns the value as it is stored, or raises ValueError with the reason.
type Rule = Callable[[Any], Any]


class OtherUnit(NamedTuple):
    """A name under which sheets may give a field, and how many of it make one of the field's."""

    name: str
    per_unit: float
    headers: str


@dataclass(frozen=True, eq=False)
class Field:
    name: str
    rule: Rule
    meaning: str
    # Its usual headers in a sheet. A semicolon ends a rank: a header of a later rank is taken only
    # where no earlier one is there.
    headers: str = ""
    _: KW_ONLY
    required: bool = False
    other_units: tuple[OtherUnit, ...] = ()
    # Of `mpstore log`, without its dashes.
    option: str = ""
    # Two spellings are the same value if this gives the same for both.
    same: Callable[[Any], Hashable] | None = None
    # Where the record's own label is kept, with its `same` form in the column "key".
    label_column: str = ""
    # It names another record, and is stored as a link to that.
    is_link: bool = False
    # What is stored where it is not stated.
    default: Any = None

    @property
    def column(self) -> str:
        return self.label_column or self.name

    @property
    def type(self) -> type:
        if isinstance(self.rule, Number):
            return int if self.rule.whole else float
        types: dict[Rule, type] = {as_date: dt.date, as_yes_or_no: bool}
        return types.get(self.rule, str)


def position_fault(latitude: float | None, longitude: float | None) -> str | None:
    if latitude is None or longitude is None:
        return None if latitude == longitude else "needs both a latitude and a longitude"
    if abs(latitude) < 0.01 and abs(longitude) < 0.01:
        return "is at (0, 0), in the open sea, where a device without a fix puts it"
    return None
