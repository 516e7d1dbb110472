"""From a cell's text to a field's value. A parser raises ValueError with the reason."""

import re
from collections.abc import Callable
from typing import Any

from mpstore.reading.numbers import parse_number
from mpstore.reading.vocabulary import OTHER_UNITS, header_key, keys

type Parser = Callable[[str], Any]

# Ids stay as written: a quadrant may be called NA.
IDS = frozenset(
    {"site", "campaign", "quadrant", "blank", "survey", "particle", "batch", "polymer", "alias"}
    | {"item", "target", "group", "region", "country"}
)
_NOT_STATED = frozenset({"", "na", "n/a", "n.a.", "#n/a", "nan", "null", "<na>"})
_DASHES = frozenset({"-", "--", "–", "—"})
_YES = keys("yes, y, true, t, x, sí, oui, vrai, verdadero, found, present, presente, trouvé")
_NO = keys("no, n, false, f, non, faux, falso, not found, absent, ausente")
_EVENTS = dict.fromkeys(
    keys("monitoring, monitoreo, seguimiento, suivi, surveillance"), "monitoring"
) | dict.fromkeys(keys("clean-up, limpieza, nettoyage, ramassage"), "clean-up")
_UNITS = {"m2": "m2|m²", "cm2": "cm2|cm²", "um": "um|µm|μm"}


def is_unstated(text: str, dashes: bool = True) -> bool:
    """Among counts a dash is not taken for a gap, as it is written for zero just as often."""
    return text.lower() in _NOT_STATED or (dashes and text in _DASHES)


def yes_or_no(text: str) -> bool:
    if text in ("0", "0.0", "0,0") or header_key(text) in _NO:
        return False
    if text in ("1", "1.0", "1,0") or header_key(text) in _YES:
        return True
    raise ValueError("must be yes or no, or 1 or 0")


def event(text: str) -> str:
    return _EVENTS.get(header_key(text), text)


def measure(name: str, decimal: str | None, thousands: str | None) -> Parser:
    """Reads a number, which may repeat the unit that ends the field's name."""
    unit = name.rpartition("_")[2]
    suffix = re.compile(f"(?:{_UNITS.get(unit, re.escape(unit))})$")
    other = OTHER_UNITS[name].other_unit if name in OTHER_UNITS else None
    per_unit = other.per_unit if other else 1
    return lambda text: parse_number(suffix.sub("", text).strip(), decimal, thousands) / per_unit


def share(texts: list[str], header: str, percentages: bool) -> Parser:
    """Reads a share of 1. With `percentages`, a column mostly above 1 is taken to hold them."""

    def number(text: str) -> float:
        text = text.removesuffix("%").strip()
        return parse_number(text, decimal="," if "," in text else ".")

    bare = []
    for text in texts:
        try:
            bare += [] if text.endswith("%") else [number(text)]
        except ValueError:
            continue
    above_one = sum(value > 1 for value in bare)
    headed = "%" in header or "percent" in header.lower()
    in_percent = (percentages or headed) and 2 * above_one >= max(1, sum(v > 0 for v in bare))

    def parse(text: str) -> float:
        value = number(text)
        if text.endswith("%"):
            return value / 100
        if (in_percent and 0 < value < 1) or (percentages and not in_percent and 1 < value <= 100):
            raise ValueError("mixes percentages and shares of 1 in one column. Use one scale")
        return value / 100 if in_percent else value

    return parse
