"""The cells of Ocean Conservancy's TIDES export, which has a row for each clean-up."""

import re
from collections.abc import Sequence

from mpstore.reading.cells import is_unstated
from mpstore.reading.vocabulary import header_key, keys
from mpstore.records.catalogue import ENTRIES

TOTAL = "Total Items Collected"
_PREFIX = "tides:"
# By the headers of the cards before 2022.
_RENAMED = {
    "Take Out/Away Containers (Plastic)": "food-containers-plastic",
    "Take Out/Away Containers (Foam)": "food-containers-foam",
    "Straws, Stirrers": "straws-stirrers-plastic",
    "Forks, Knives, Spoons": "utensils-plastic",
    "Other Plastic Bags": "other-bags-plastic",
    "Tampons/Tampon Applicators": "tampons-applicators",
}
_CODES = frozendict(
    {
        header_key(e.code.removeprefix(_PREFIX)): e.code
        for e in ENTRIES.values()
        if e.list == "TIDES"
    }
    | {header_key(header): _PREFIX + code for header, code in _RENAMED.items()}
)
_EXPLANATION = re.compile(r"\(.*\)|\betc\b", re.I)
_NOT_ITEMS = keys(
    f"""Cleanup ID, Zone, State, Country, GPS, Cleanup Type, Environment, Cleanup Date, Group Name,
    Email, Adults, Children, People, Pounds, Kilograms, Miles, Kilometers, Distance mi, Distance km,
    Area mi, Area km, # of bags, {TOTAL}"""
)
_DEGREES = r"([+-]?[0-9]+(?:\.[0-9]*)?)"
_POSITION = re.compile(rf"{_DEGREES}\s*[,; ]\s*{_DEGREES}")


def item_columns(headers: Sequence[str]) -> dict[int, str]:
    """The card changes over the years, so an unknown column among the items is one too."""
    plain = [header_key(header) for header in headers]
    found = {
        index: code
        for index, header in enumerate(headers)
        if (
            code := _CODES.get(plain[index]) or _CODES.get(header_key(_EXPLANATION.sub("", header)))
        )
    }
    if found:
        total = [index for index, key in enumerate(plain) if key == header_key(TOTAL)]
        bags = [index for index, key in enumerate(plain) if key == header_key("# of bags")]
        for index in range(min(*found, *bags, len(plain)), max(*found, *total, 0)):
            if index not in found and plain[index] and plain[index] not in _NOT_ITEMS:
                found[index] = _PREFIX + "-".join(re.findall(r"\w+", headers[index].lower()))
    return found


def site(gps: str, zone: str, state: str) -> str:
    """Clean-ups within one hundredth of a degree, about 1 km, are at one site.

    The name depends on the row alone, so that every export gives the same.
    """
    place = "" if is_unstated(zone) else zone
    if not (position := _position(gps)):
        return (place or state) and f"{place or state} (no position)"
    north, east = position
    degrees = f"{abs(north):.2f}{'NS'[north < 0]} {abs(east):.2f}{'EW'[east < 0]}"
    return f"{_innermost(place or state)} {degrees}".strip()


def region(state: str, zone: str) -> str:
    return "/".join(filter(None, dict.fromkeys(map(_innermost, (state, zone)))))


def latitude(gps: str) -> str:
    return f"{position[0]:.2f}" if (position := _position(gps)) else ""


def longitude(gps: str) -> str:
    return f"{position[1]:.2f}" if (position := _position(gps)) else ""


def row_fault(kind: str, gps: str, total: str, pounds: str, kilograms: str) -> str:
    if not is_unstated(kind) and not header_key(kind).startswith("land"):
        return f'is no beach survey, as its Cleanup Type is "{kind}" and not land'
    if not is_unstated(gps) and not _POSITION.fullmatch(gps):
        return "has a GPS that is no position. Write it as 37.65, -122.49"
    # Some exports write 0 for each item where the litter was only weighed.
    if total in ("0", "0.0") and re.search("[1-9]", pounds + kilograms):
        return "has a weight but no item, so its litter was not counted"
    return ""


def _position(gps: str) -> tuple[float, float] | None:
    found = _POSITION.fullmatch(gps)
    position = found and (round(float(found[1]), 2), round(float(found[2]), 2))
    return position if position and any(position) else None


def _innermost(place: str) -> str:
    """Of "Marin County, CA, USA"."""
    return "" if is_unstated(place) else place.partition(",")[0].strip()
