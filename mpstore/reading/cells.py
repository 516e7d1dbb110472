"""From a cell's text to a field's value. A parser raises ValueError with the reason."""

import re
import unicodedata
from collections.abc import Callable
from typing import Any

from mpstore.reading.numbers import NotANumber, parse_number
from mpstore.reading.vocabulary import OTHER_UNITS, header_key, keys
from mpstore.records.fields import as_name

type Parser = Callable[[str], Any]

# Ids stay as written: a quadrant may be called NA.
IDS = frozenset(
    {"site", "campaign", "quadrant", "blank", "survey", "particle", "batch", "polymer", "alias"}
    | {"item", "target", "group", "region", "country", "blank_batch"}
)
_NOT_STATED = frozenset({"", "na", "n/a", "n.a.", "#n/a", "nan", "null", "<na>"})
_DASHES = frozenset({"-", "--", "–", "—"})
_YES = keys("yes, y, true, t, x, sí, oui, vrai, verdadero, found, present, presente, trouvé, ja")
_NO = keys("no, n, false, f, non, faux, falso, not found, absent, ausente, nein")
_EVENTS = dict.fromkeys(
    keys("monitoring, monitoreo, seguimiento, suivi, surveillance"), "monitoring"
) | dict.fromkeys(keys("clean-up, cleaning, limpieza, nettoyage, ramassage"), "clean-up")
_UNITS = {
    "m2": "m2|m²",
    "cm2": "cm2|cm²",
    "m3": "m3|m³",
    "um": "um|µm|μm",
    "l": "[lL]",
    "ml": "m[lL]",
}
# Stands in a workbook's cell whose formula has no saved result, before the cell's address.
NO_RESULT = "#NO RESULT in "
_ERROR = re.compile(
    rf"#(?:N/[AD]|NV|¡?(?:REF|VAL(?:UE|EUR|OR)|DIV/0|NUM|NULL|SPILL|CALC|BEZUG|WERT)!|¿?NAME\?"
    rf"|¿?NOM(?:BRE)?\?)|{NO_RESULT}\w+"
)
_RATIO = re.compile(r"[/%⁻]|\b(?:per|por|par|pro|je)\b|[a-z]\^?[-−][123]\b", re.I)
_PER_MEASURE = re.compile(
    r"(?:/|\b(?:per|por|par|pro|je)\b)\s*\d*\s*(?:k?g|c?m[23]|m?l|lit(?:re|er|ro)|square|sq)\b"
    r"|\b(?:k?g|c?m|m?l)\^?[-−][123]\b|concentra|konzentra|densi[td]",
    re.I,
)


def is_unstated(text: str, dashes: bool = True) -> bool:
    """Among counts a dash is not taken for a gap, as it is written for zero just as often."""
    return text.lower() in _NOT_STATED or (dashes and text in _DASHES)


def is_error(text: str) -> bool:
    """Whether a spreadsheet wrote it in place of a value."""
    return text[:1] == "#" and bool(_ERROR.fullmatch(text))


def error_in(text: str) -> ValueError:
    if text.startswith(NO_RESULT):
        return ValueError(
            "is a formula without a saved result. Open the workbook in a spreadsheet program, "
            "and save it again"
        )
    return NotANumber("is a spreadsheet's error. Mend its formula, or type the value")


def is_ratio(unit: str) -> bool:
    return bool(_RATIO.search(unit.replace("_", " "))) and not re.search(
        r"(?:/|per )\s*(?:sample|quadran?t|core|filter|blank|survey)s?$|^n/a$", unit, re.I
    )


def is_concentration(header: str) -> bool:
    plain = unicodedata.normalize("NFKC", header).replace("_", " ").replace(".", " ")
    return bool(_PER_MEASURE.search(plain))


def without_point_zero(text: str) -> str:
    """pandas writes 1 as 1.0 in a column that has gaps."""
    return re.sub(r"^(\d+)\.0$", r"\1", text)


def tag(text: str) -> str:
    return as_name(without_point_zero(" ".join(text.split())))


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
    per_unit = OTHER_UNITS[name][1].per_unit if name in OTHER_UNITS else 1
    return lambda text: parse_number(suffix.sub("", text).strip(), decimal, thousands) / per_unit


def share(texts: list[str], header: str, percentages: bool, surely: bool = False) -> Parser:
    """Reads a share of 1. With `percentages`, a column mostly above 1 is taken to hold them.

    If that is `surely` its scale, 0.8 is a small percentage and no slip.
    """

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
        if 0 < value < 1 and not surely if in_percent else percentages and 1 < value <= 100:
            advice = (
                ", or give --min-score as a percentage if all are"
                if percentages and in_percent
                else ""
            )
            raise ValueError(
                f"mixes percentages and shares of 1 in one column. Use one scale{advice}"
            )
        return value / 100 if in_percent else value

    return parse
