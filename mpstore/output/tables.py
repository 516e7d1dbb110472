"""Rows as aligned text, CSV or JSON. Users' text stays text in each."""

import csv
import datetime as dt
import io
import json
import re
from collections.abc import Mapping, Sequence
from functools import cache
from types import NoneType
from typing import Any

lazy import wcwidth

from mpstore.records.formulas import guard_formula

type Rows = Sequence[Mapping[str, Any]]

# Control codes and direction overrides, with which a name could repaint a terminal.
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# One long text runs over, and does not pad every other row.
_WIDEST = 100
# By significant digits: the least number that needs them all for its whole part, and the format.
_STYLES = {digits: (10**digits - 0.5, f",.{digits}g") for digits in range(1, 16)}


def printable(text: str) -> str:
    """The text with its control codes spelled out. Line breaks stay."""
    if _is_plain(text):
        return text
    return _CONTROL.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def _is_plain(text: str) -> bool:
    """Whether it surely has no control code. This is several times quicker than searching it."""
    return text.replace("\n", "").isprintable()


def figure(value: float, digits: int = 3) -> str:
    """A number for people: a few significant digits, with every whole digit kept."""
    least_whole, style = _STYLES[digits]
    return format(value, style if -least_whole < value < least_whole else ",.0f")


def plus_minus(error: float | None, unit: str) -> str | None:
    """A standard error, which is all that ± ever stands for. An interval is written "a to b"."""
    return None if error is None else f"±{figure(100 * error, 2)}{unit}"


def cell(value: object, digits: int = 3) -> str:
    if isinstance(value, str) and value.isprintable():
        return value
    if isinstance(value, float):
        return figure(value, digits)
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return f"{value:,}"
    return printable(str(value)).replace("\n", " ")


def as_text(rows: Rows, columns: Sequence[str] | None = None, digits: int = 3) -> str:
    """An aligned table, without the columns that are empty in every row."""
    names = columns or (list(rows[0]) if rows else [])
    return columns_as_text({name: [row.get(name) for row in rows] for name in names}, digits)


def columns_as_text(columns: Mapping[str, Sequence[Any]], digits: int = 3) -> str:
    laid_out = []
    for name, values in columns.items():
        if all(value in (None, "") for value in values):
            continue
        kinds = set(map(type, values)) - {NoneType}
        pad = str.ljust if kinds.isdisjoint((int, float)) else str.rjust
        if name in ("id", "latitude", "longitude") or name.endswith("_id"):
            values = [value if value is None else str(value) for value in values]
        elif kinds == {float}:
            values = [value if value is None else figure(value, digits) for value in values]
        elif kinds not in ({str}, {int}, {dt.date}):  # 1 and True are equal, and a list has no hash
            values = [cell(value, digits) for value in values]
        # Values recur, row after row, so each is laid out once.
        texts = {value: cell(value) for value in {name, *values}}
        widths = {t: len(t) if t.isascii() else wcwidth.width(t) for t in texts.values()}
        widest = min(max(widths.values()), _WIDEST)
        padded = {value: pad(t, len(t) + widest - widths[t]) for value, t in texts.items()}
        laid_out.append([padded[name], "-" * widest, *map(padded.__getitem__, values)])
    return "\n".join(map(str.rstrip, map("  ".join, zip(*laid_out, strict=True))))


def as_csv(rows: Rows) -> str:
    if not rows:
        return ""
    buffer = io.StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    guarded = cache(lambda text: guard_formula(printable(text)))  # names recur, row after row
    writer.writerow(map(guarded, rows[0]))
    writer.writerows(
        [guarded(v) if isinstance(v, str) else v for v in row.values()] for row in rows
    )
    return buffer.getvalue().removesuffix("\n")


def as_json(answer: object) -> str:
    text = json.dumps(answer, default=str, allow_nan=False, ensure_ascii=False)
    if _is_plain(text):
        return text
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
