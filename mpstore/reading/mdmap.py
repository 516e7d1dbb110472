"""The cells of NOAA's MDMAP export, which has a row for each transect."""

from collections.abc import Sequence

from mpstore.reading.cells import without_point_zero
from mpstore.reading.vocabulary import header_key
from mpstore.records.catalogue import ENTRIES

_CODES = frozendict({header_key(e.code): e.code for e in ENTRIES.values() if e.list == "MDMAP"})
_MATERIALS = frozenset(header_key(code.partition(":")[0]) for code in _CODES.values())


def item_columns(headers: Sequence[str]) -> dict[int, str]:
    """A sub-item that the catalogue lacks is not read: it would be added to its parent."""
    found = {}
    for index, header in enumerate(headers):
        material, *rest = header.split(":")
        if code := _CODES.get(header_key(header)):
            found[index] = code
        elif len(rest) == 1 and header_key(material) in _MATERIALS:
            found[index] = header.lower()
    return found


def site(name: str, number: str) -> str:
    """With its number, as many beaches share a name."""
    number = without_point_zero(number)
    return f"{name} ({number})" if name and number else name or number


def whole_length(protocol: str, site_length: str) -> str:
    return site_length if _is_accumulation(protocol) else ""


def transect_width(protocol: str, width: str) -> str:
    return "" if _is_accumulation(protocol) else width


def _is_accumulation(protocol: str) -> bool:
    """That protocol clears the whole site. The others search transects."""
    return "accumulation" in protocol.lower()
