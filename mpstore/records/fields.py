"""What each field may hold. Every way into the store checks its values here."""

import datetime as dt
import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from mpstore.errors import BadRecords, Problem
from mpstore.records.names import name_key, region_parts

MOST_COUNTED = 1_000_000_000
LONGEST_NAME = 200
LONGEST_NOTE = 10_000
DEEPEST_REGION = 10
EARLIEST_DATE = dt.date(1950, 1, 1)
# Field sheets are often dated ahead; anything later than this is a typing slip.
LATEST_DATE = dt.date(dt.date.today().year + 1, 12, 31)
EVENTS = ("monitoring", "clean-up")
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


def _text(value: Any, longest: int = LONGEST_NAME) -> str:
    text = str(value).strip()
    if len(text) > longest:
        raise ValueError(f"is longer than {longest:,} characters")
    if not text.isprintable() and any(c == "\0" or "\ud800" <= c <= "\udfff" for c in text):
        raise ValueError("holds bytes that are not text")
    return text


def _name(value: Any) -> str:
    text = _text(value)
    if not name_key(text):
        raise ValueError("is empty")
    return text


def _note(value: Any) -> str:
    return _text(value, LONGEST_NOTE)


def _region(value: Any) -> str:
    parts = region_parts(_text(value, 2 * LONGEST_NAME))
    if not 0 < len(parts) <= DEEPEST_REGION:
        raise ValueError(f"must have 1 to {DEEPEST_REGION} levels, such as Mexico/Sinaloa")
    return "/".join(parts)


def any_date(value: Any) -> dt.date:
    try:
        day = value if isinstance(value, dt.date) else dt.date.fromisoformat(str(value).strip())
    except ValueError:
        raise ValueError("is not a date. Write year-month-day, such as 2026-03-14") from None
    return day.date() if isinstance(day, dt.datetime) else day


def _date(value: Any) -> dt.date:
    day = any_date(value)
    if not EARLIEST_DATE <= day <= LATEST_DATE:
        raise ValueError(f"must be between {EARLIEST_DATE} and {LATEST_DATE}")
    return day


def _event(value: Any) -> str:
    for event in EVENTS:
        if name_key(event) == name_key(str(value)):
            return event
    raise ValueError(f"must be {' or '.join(EVENTS)}")


def _yes_or_no(value: Any) -> bool:
    answers = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}
    if (answer := answers.get(str(value).strip().lower())) is None:
        raise ValueError("must be yes or no")
    return answer


COUNT = Number(0, MOST_COUNTED, whole=True)

type Rule = Callable[[Any], Any]

# Each rule returns the value as it is stored, or raises ValueError with the reason.
RULES: dict[str, Rule] = {
    **dict.fromkeys(("site", "campaign", "quadrant", "blank", "target", "item", "name"), _name),
    **dict.fromkeys(("survey", "particle", "batch", "polymer", "category"), _text),
    **dict.fromkeys(("shape", "colour", "method", "kind"), _text),
    **dict.fromkeys(("count", "found"), COUNT),
    "surveys": Number(1, 1_000_000, whole=True),
    "region": _region,
    "notes": _note,
    "date": _date,
    "until": _date,
    "event": _event,
    "present": _yes_or_no,
    "latitude": Number(-90, 90, "degrees"),
    "longitude": Number(-180, 180, "degrees"),
    "area_m2": Number(0.000001, 100, "m² (25 cm × 25 cm is 0.0625)"),
    "fraction_counted": Number(0.000001, 1),
    "dry_mass_kg": Number(0.000001, 10_000, "kg"),
    "depth_cm": Number(0, 1_000, "cm"),
    "mesh_um": Number(0.01, 100_000, "µm"),
    "size_mm": Number(0.000001, 1_000, "mm"),
    "score": Number(0, 1),
    "length_m": Number(0.1, 50_000, "m"),
    "max_days_apart": Number(0, 36_500, "days", whole=True),
    "gamma_shape": Number(0.001, 1_000_000),
    "gamma_rate": Number(0, 1_000_000, "m²"),
    "prior_weight": Number(0.000001, 1_000_000),
}
# A survey covers a stretch of beach, not a frame.
SURVEY_RULES: dict[str, Rule] = {**RULES, "area_m2": Number(0.01, 100_000_000, "m²")}


def checked(field: str, value: Any, rules: dict[str, Rule] = RULES) -> Any:
    """One value as it is stored, or a refusal."""
    try:
        return None if value is None else rules[field](value)
    except ValueError as error:
        raise BadRecords([Problem(None, field, value, str(error))]) from None


def position_fault(latitude: float | None, longitude: float | None) -> str | None:
    if latitude is None or longitude is None:
        return None if latitude == longitude else "needs both a latitude and a longitude"
    if abs(latitude) < 0.01 and abs(longitude) < 0.01:
        return "is at (0, 0), in the open sea, where a device without a fix puts it"
    return None
