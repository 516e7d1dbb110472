"""Numbers as people write them: 97.0, 0,0625, 1 250, 1.250,5."""

import re
from collections.abc import Iterable

POINT, COMMA = ".", ","
MARKS = {"point": POINT, "comma": COMMA}
AMBIGUOUS = (
    "is ambiguous: its mark could set off thousands or decimals. "
    "Retype it, or name the file's decimal mark with --decimal point|comma"
)

_PLAIN = re.compile(r"[+-]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][+-]?[0-9]{1,3})?")
_EITHER_WAY = re.compile(r"[+-]?[1-9][0-9]{0,2}([.,])[0-9]{3}")
_GROUPED = re.compile(
    r"(?P<whole>[+-]?[1-9][0-9]{0,2}(?P<gap>[.,'’\s])[0-9]{3}(?:(?P=gap)[0-9]{3})*)"
    r"(?:(?!(?P=gap))[.,](?P<fraction>[0-9]+))?"
)
_LONGEST = 40


class NotANumber(ValueError):
    """Text that is no number at all, unlike one that is ambiguous or out of range."""


def parse_number(text: str, decimal: str | None = None, thousands: str | None = None) -> float:
    """The number. One like 1,250 is read only if its mark is known as `decimal` or `thousands`."""
    text = text.replace("−", "-")
    if either := _EITHER_WAY.fullmatch(text):
        if either[1] == thousands:
            return float(text.replace(either[1], ""))
        if either[1] != decimal:
            raise ValueError(AMBIGUOUS)
    if len(text) <= _LONGEST:
        if _PLAIN.fullmatch(text):
            return float(text.replace(COMMA, POINT))
        if grouped := _GROUPED.fullmatch(text):
            return float(
                f"{grouped['whole'].replace(grouped['gap'], '')}.{grouped['fraction'] or 0}"
            )
    raise NotANumber("is not a number")


def decimal_marks(texts: Iterable[str]) -> set[str]:
    """The marks that these numbers use for decimals beyond doubt."""
    return {
        mark
        for text in texts
        for mark in (POINT, COMMA)
        if mark in text
        and len(text) <= _LONGEST
        and _PLAIN.fullmatch(text)
        and not _EITHER_WAY.fullmatch(text)
    }
